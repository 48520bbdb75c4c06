using TOML, Dates

document = TOML.parse("""
    title = "A \\"quoted\\" caf\\u00e9" # comment\r
    numbers = [1, -2_000, +3,]
    mixed = [1.5e3, 0xff, true, 'raw\\n', { x.y = inf }]
    when = 1979-05-27 07:32:00.5Z
    lines = \"\"\"
    one \\
       two
    three\"\"\"

    [owner."full name"]
    born = 1979-05-27
    wakes = 07:30:00

    [[items]]
    id = 1
    [items.size]
    width = 2
    [[items]]
    id = 99999999999999999999
    """)
println(typeof(document["numbers"]), " ", document["items"][1]["size"]["width"], " ", document["when"])
TOML.print(document; sorted=true)
println(TOML.parse(sprint(TOML.print, document)) == document)
TOML.print(string, Dict("symbol" => :a))
faulty = ["a = ", "a = 1\na = 2", "[a]\n[a]", "a = 01", "a = \"b", "a = [1 2]", "a = {b = 1}\n[a.c]", "a = 1 b = 2", "a = 2020-02-30"]
println([TOML.tryparse(text) isa TOML.ParserError for text in faulty], TOML.tryparse("a = 1\n\nb = ?").line)
