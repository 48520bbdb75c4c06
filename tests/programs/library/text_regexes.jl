# Regexes: empty matches, views, groups that take no part, and substitutions.
t(f) = try f() catch e; sprint(showerror, e) end
println([m.offset for m in eachmatch(r"|é", "aéb")], [m.match for m in eachmatch(r"\b\w*", "ab cd")])
println(replace("abcd", r"b?" => "^"), " ", replace("aéc", r"(?<v>é)|(x)" => s"[\g<v>\2\\]"), " ", replace("ab", "a" => s"<\0>"))
println(match(r"(a)|(b)", "b"), Dict(match(r"(?<k>.)", "z")))
println(match(r"\d+$", SubString("a12345", 2, 4)), findall(r"é+", "éaéé"), occursin(r"a", "\xffa"), chopsuffix("a12", r"\d+"))
println((r"a"i * r"b"i, r"a" * "." * r"b"s, r"x"a, r"\""^2, hash(r"a") == hash(Regex("a"))))
println(length(match(r"(?:a|b)*", "ab"^10_000).match))
for f in (() -> Regex("("), () -> Regex("a", "q"), () -> match(r"a", "a")[:x], () -> replace("a", r"a" => s"\g<x>"))
    println(t(f))
end
