# What a macro's names refer to, in each place where a name can stand.
module Kit
helper(x) = (:kit, x)
macro define_all()
    quote
        global made = 1
        struct Made; field::Int; end
        Made() = Made(7)
        hidden(x) = 2x
        const HIDDEN = 3
        $(esc(:shown))(x; scale=2) = (hidden(x), HIDDEN, $(esc(:scale)))
    end
end
macro labels()
    :(let a = 1, b = 2; ((a=a, c=b), (; a, b), (x -> x.a)((; a)), helper(a)) end)
end
macro loop(body)
    quote
        n = 0
        @label top
        n += 1
        $(esc(body))
        n < 2 && @goto top
        n
    end
end
macro inner(x) :(helper($(esc(x)))) end
macro outer(x) :(let y = 1; (@inner(y), @inner($(esc(x)))) end) end
macro statements(name) Expr(:toplevel, :($(esc(name))() = helper(1)), :(println(helper(2)))) end
macro maker(name) :(macro $(esc(name))(x) :(helper($(esc(x)))) end) end
macro module_of(name) esc(Expr(:toplevel, :(module $name value = 5 end))) end
end
Kit.@define_all
println((made, Made(1).field, shown(1), shown(1; scale=5), @isdefined(hidden), @isdefined(HIDDEN)))
println(Kit.@labels)
function twice()
    n = 10
    (Kit.@loop(n += 1), Kit.@loop(n += 1), n)
end
y = :mine
println(twice(), " ", Kit.@outer y)
Kit.@statements first_made
if true; Kit.@statements second_made end
println((first_made(), second_made()))
Kit.@module_of Inner
println(Inner.value)
println(eval(macroexpand(Main, :(Kit.@labels))), " ", @macroexpand(Kit.@inner z))
macro with_block(f, x) :($(esc(f))($(esc(x)))) end
println(@with_block(2) do x; x + 1 end)
xs = [:a, :b]
a, b = 1, 2
println(eval(:(:(f($($(xs...)))))), " ", :(p.$(xs[1])), " ", :(:s), " ", :($(x = 3)))
tally = 0
macro count() :(tally += 1) end
macro doubler() :(double($(esc(:arg))) = 2arg) end
counting() = @count
println((counting(), counting(), tally, (@doubler)(4)))
