# Indexing, searching, splitting and replacing, on strings, views and a string type of the program's own.
t(f) = try f() catch e; sprint(showerror, e) end
struct Wide <: AbstractString
    chars::Vector{Char}
end
Base.ncodeunits(s::Wide) = length(s.chars)
Base.codeunit(::Wide) = UInt32
Base.codeunit(s::Wide, i::Int) = codepoint(s.chars[i])
Base.isvalid(s::Wide, i::Int) = 1 <= i <= ncodeunits(s)
Base.iterate(s::Wide, i::Int=1) = i > ncodeunits(s) ? nothing : (s.chars[i], i + 1)

text = " aé,∑b,,aé \r\n"
for s in (text, SubString("∑$(text)∑", 4, 3 + lastindex(text)), Wide(collect(text)))
    println((length(s), lastindex(s), nextind(s, 3), prevind(s, ncodeunits(s) + 1, 4), s[2:3], first(s, 3), last(s, 40)))
    println((findfirst("aé", s), findlast("aé", s), findlast(',', s), findall(",", s), findprev(isletter, s, 3), count("é", s)))
    println((startswith(s, " aé"), endswith(s, "é \r\n"), occursin("b,,", s), s == text, hash(s) == hash(text), cmp(s, " aéa")))
    println(map(String, split(s, ',')), map(String, rsplit(s, ","; limit=2)), map(String, split(s)), length(split(s, "")))
    println((strip(s), chomp(s), chop(s; head=2, tail=4), chopprefix(s, " a"), chopsuffix(s, "\n"), reverse(String(s)), uppercase(s)))
    println(repr(replace(s, "aé" => "x", ',' => ';', isspace => "")), repr(replace(s, "" => "."; count=3)))
end
for f in (() -> "é"[2], () -> "aéb"[3], () -> "abc"[4], () -> "abc"[2:7], () -> nextind("a", 3), () -> first("a", -1))
    println(t(f))
end
println(string(-1, typemin(Int), 0x10, true, 'é', :s, SubString("abc", 2), nothing, 1.5, 9, 10, 99, 100, 'z'))
println(("ab"^3, '∑'^3, ""^5, "x"^0, "abc"^5 == join(fill("abc", 5)), 'a' * "b" * 'c' * "d"))
println((lpad("a", 6, "xy"), rpad(1.5, 5, '0'), lpad("long", 2), ctruncate("abcdefghij", 6), rtruncate("中文字符", 5)))
println((rsplit("a,b,,c", ','; keepempty=false), split("a,b,,c", ','; keepempty=false, limit=3), rsplit("abc", ""), split(",", ',')))
println((occursin("\x88", "∈"), startswith("∈", "\xe2"), findfirst([0x02, 0x03], UInt8[1, 2, 3]), lazy"a$(1 + 1)b" == "a2b"))
println((escape_string("\0" * "7\u00adf\e\x7f"), escape_string("é\n"; ascii=true, keep='\n'), unescape_string("\\101\\u00e9\\e"), b"a\xff", raw"\n$"))
println(sort([v"1.0.0+b", v"1.0.0", v"1.0.0-rc.10", v"1.0.0-rc.2", v"1.0.0-", v"1.0.0-1", v"0.9", v"1.0.0+"]), tryparse(VersionNumber, "1.x"))
