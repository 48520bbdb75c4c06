using DelimitedFiles

table(text, args...; options...) = println(try readdlm(IOBuffer(text), args...; options...) catch e; e.msg end)

table("1 2\t3\n\n  4 5 6.5  \n")
table("1,2\r\n3,4\r\n", ',', Int)
table("name;n\n\"a;\"\"b\"\"\nc\";1\né;\n", ';'; header=true)
table("skipped\n# note\n1 true # more\n2\n"; skipstart=1, comments=true)
table("a|b/c|d", '|', String, '/')
table("1,x", ',', Int)
table("1,2\n3", ',', Int)
table("\"open", ',')
writedlm(stdout, [1 2.5; 3 4])
writedlm(stdout, [("a,b", :c), ("say \"hi\"", 1)], ',')
writedlm(stdout, ["one", "two"])
