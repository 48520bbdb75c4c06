# Prints the forms that start with a keyword.

statements_of(@nospecialize(body)) = isexpr(body, :block) || isexpr(body, :quote) ? body.args : Any[body]

# Prints all of a block but its closing word.
function put_block(p::CodePrinter, keyword::String, @nospecialize(body), header::Vector{Any}=Any[])
    print(p.io, keyword)
    if !isempty(header)
        print(p.io, ' ')
        put_items(p, header, ", ", keyword == "elseif" ? STATEMENT_LEVEL : ITEM_LEVEL)
    end
    inner = keyword == "module" || keyword == "baremodule" ? p : deeper(p)
    for statement in statements_of(body)
        print(p.io, '\n', " "^inner.indent)
        put_code(inner, statement, STATEMENT_LEVEL)
    end
    print(p.io, '\n', " "^p.indent)
end

function put_closed_block(p::CodePrinter, keyword::String, @nospecialize(body), header::Vector{Any})
    put_block(indexing(p, false), keyword, body, header)
    print(p.io, "end")
end

prints_forms(:block) do p, head, args, level
    p.indexing || return put_closed_block(p, "begin", Expr(:block, args...), Any[])
    print(p.io, '(')
    for (i, statement) in enumerate(args)
        i > 1 && print(p.io, i == 2 && args[1] isa LineNumberNode ? "\n" : ";\n", " "^(p.indent + 4))
        put_code(deeper(p), statement, STATEMENT_LEVEL)
    end
    print(p.io, isempty(args) ? ";;)" : length(args) == 1 ? ";)" : ")")
end

prints_forms(:for, :while, :let, :function, :macro) do p, head, args, level
    if (head === :function || head === :macro) && length(args) == 1
        print(p.io, head, ' ')
        put_code(p, args[1])
        return print(p.io, " end")
    end
    length(args) == 2 || return false
    if head === :function && isexpr(args[1], :call) && !isempty(args[1].args)
        print(p.io, "function ")
        put_call(deeper(p), args[1].args[1], args[1].args[2:end], "(", ")")
        return put_closed_block(p, "", args[2], Any[])
    end
    header = isexpr(args[1], :block) ? args[1].args : isexpr(args[1], :...) ? Any[Expr(:tuple, args[1])] : args[1:1]
    put_closed_block(p, String(head), args[2], header)
end

prints_forms(:if, :elseif) do p, head, args, level
    2 <= length(args) <= 3 || return false
    p = indexing(p, false)
    while true
        condition = args[1]
        if head === :elseif && isexpr(condition, :block, 2) && condition.args[1] isa LineNumberNode
            print(p.io, "elseif ")
            put_code(p, condition.args[1])
            put_block(p, "", args[2], condition.args[2:2])
        else
            put_block(p, String(head), args[2], isexpr(condition, :block) ? condition.args : args[1:1])
        end
        length(args) == 3 && isexpr(args[3], :elseif) && 2 <= length(args[3].args) <= 3 || break
        head, args = :elseif, args[3].args
    end
    length(args) == 3 && put_block(p, "else", args[3])
    print(p.io, "end")
end

prints_forms(:try) do p, head, args, level
    3 <= length(args) <= 5 || return false
    p = indexing(p, false)
    put_block(p, "try", args[1])
    isexpr(args[3], :block) && put_block(p, "catch", args[3], args[2] === false ? Any[] : args[2:2])
    length(args) == 5 && isexpr(args[5], :block) && put_block(p, "else", args[5])
    length(args) >= 4 && isexpr(args[4], :block) && put_block(p, "finally", args[4])
    print(p.io, "end")
end

prints_forms(:do) do p, head, args, level
    length(args) == 2 && isexpr(args[2], :(->), 2) && isexpr(args[2].args[1], :tuple) || return false
    put_code(indexing(p, false), args[1], STATEMENT_LEVEL)
    put_closed_block(p, " do", args[2].args[2], args[2].args[1].args)
end

prints_forms(:struct, :module) do p, head, args, level
    length(args) == 3 && args[1] isa Bool || return false
    keyword = head === :struct ? (args[1] ? "mutable struct" : "struct") : (args[1] ? "module" : "baremodule")
    put_closed_block(p, keyword, args[3], args[2:2])
end

prints_forms(:abstract, :primitive) do p, head, args, level
    length(args) == (head === :abstract ? 1 : 2) || return false
    print(p.io, head, " type ")
    put_items(p, args, " ")
    print(p.io, " end")
end

prints_forms(:break, :continue) do p, head, args, level
    isempty(args) && print(p.io, head)
end

prints_forms(:return, :const, :global, :local) do p, head, args, level
    length(args) == 1 || head === :global || head === :local || return false
    head === :return && args[1] === nothing && return print(p.io, head)
    print(p.io, head, ' ')
    put_items(p, args, ", ")
end

prints_forms(:export, :public) do p, head, args, level
    print(p.io, head, ' ')
    for (i, name) in enumerate(args)
        i > 1 && print(p.io, ", ")
        put_listed_name(p, name)
    end
end

function is_import_path(@nospecialize(ex))
    isexpr(ex, :as, 2) && return is_import_path(ex.args[1])
    return isexpr(ex, :.) && !isempty(ex.args) && all(part -> part isa Symbol, ex.args)
end

function put_import_paths(p::CodePrinter, paths::Vector{Any})
    for (i, path) in enumerate(paths)
        i > 1 && print(p.io, ", ")
        after_name = false
        for part in (path.head === :as ? path.args[1].args : path.args)
            after_name && print(p.io, '.')
            if part === :.
                print(p.io, '.')
            else
                put_enclosed(() -> put_listed_name(p, part), p, part === :..)
                after_name = true
            end
        end
        if path.head === :as
            print(p.io, " as ")
            put_code(p, path.args[2])
        end
    end
end

prints_forms(:import, :using) do p, head, args, level
    is_selective = length(args) == 1 && isexpr(args[1], :(:)) && length(args[1].args) >= 2
    paths = is_selective ? args[1].args : args
    !isempty(paths) && all(is_import_path, paths) || return false
    print(p.io, head, ' ')
    if is_selective
        put_import_paths(p, paths[1:1])
        print(p.io, ": ")
    end
    put_import_paths(p, is_selective ? paths[2:end] : paths)
end

prints_forms(:as) do p, head, args, level
    ex = Expr(head, args...)
    is_import_path(ex) && put_import_paths(p, Any[ex])
end

prints_forms(:line) do p, head, args, level
    1 <= length(args) <= 2 && put_line(p, args[1], get(args, 2, nothing))
end
