# Prints the structure of a value, field by field.

export dump

struct Dumper
    io::IO
    # The objects whose fields are being printed, outermost first.
    owners::Vector{Any}
    depth_limit::Int
end

"Prints the type of `x` and of each of its parts, with their values, down to `maxdepth` levels."
function dump(io::IO, @nospecialize(x); maxdepth::Integer=8)
    dump_value(Dumper(io, Any[], maxdepth), x)
    println(io)
end

dump(@nospecialize(x); maxdepth::Integer=8) = dump(IOContext(stdout, :limit => true), x; maxdepth)

start_part(d::Dumper) = print(d.io, '\n', "  "^length(d.owners))

function dump_parts(print_parts::Function, d::Dumper, @nospecialize(owner))
    position = findlast(other -> other === owner, d.owners)
    if position !== nothing
        print(d.io, "#= circular reference @-", length(d.owners) + 1 - position, " =#")
    elseif length(d.owners) < d.depth_limit
        push!(d.owners, owner)
        print_parts()
        pop!(d.owners)
    end
end

function dump_value(d::Dumper, @nospecialize(x))
    T = typeof(x)
    x isa Function ? print(d.io, x, " (function of type ", T, ')') : print(d.io, T)
    if nfields(x) == 0
        x isa Function || print(d.io, ' ', repr(x; context=d.io))
        return
    end
    dump_parts(d, x) do
        for i in 1:nfields(x)
            start_part(d)
            print(d.io, fieldname(T, i), ": ")
            isdefined(x, i) ? dump_value(d, getfield(x, i)) : print(d.io, "#undef")
        end
    end
end

dump_value(d::Dumper, x::Symbol) = print(d.io, "Symbol ", x)
dump_value(d::Dumper, x::String) = print(d.io, "String ", repr(x))
dump_value(d::Dumper, x::Module) = print(d.io, "Module ", x)
dump_value(d::Dumper, x::Union{Union,Ptr,TypeofBottom}) = print(d.io, x)

function dump_elements(d::Dumper, elements)
    count = length(elements)
    dump_parts(d, elements) do
        for i in (count > 10 && get(d.io, :limit, false) ? [1:5; 0; count-4:count] : 1:count)
            start_part(d)
            if i == 0
                print(d.io, "...")
            else
                print(d.io, i, ": ")
                elements isa Array && !isassigned(elements, i) ? print(d.io, "#undef") : dump_value(d, elements[i])
            end
        end
    end
end

function dump_value(d::Dumper, x::SimpleVector)
    print(d.io, length(x) == 0 ? "empty SimpleVector" : "SimpleVector")
    dump_elements(d, x)
end

function dump_value(d::Dumper, x::Array)
    print(d.io, "Array{", eltype(x), "}(", size(x), ')')
    eltype(x) <: Number ? print(d.io, ' ', repr(x; context=d.io)) : dump_elements(d, x)
end

function dump_value(d::Dumper, T::DataType)
    keyword = T <: Tuple ? "" : isabstracttype(T) ? "abstract type " : isprimitivetype(T) ? "primitive type " :
              ismutabletype(T) ? "mutable struct " : "struct "
    print(d.io, keyword, T)
    T === Any || print(d.io, " <: ", supertype(T))
    T <: Tuple || known_field_count(T) === nothing || dump_parts(d, T) do
        for i in 1:fieldcount(T)
            start_part(d)
            print(d.io, isconst(T, i) && ismutabletype(T) ? "const " : "", fieldname(T, i), "::", fieldtype(T, i))
        end
    end
end
