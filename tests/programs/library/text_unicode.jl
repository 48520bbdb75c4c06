# Graphemes and normal forms.
using Unicode
println(collect(graphemes("e\u0301🇫🇷🇩🇪\r\nx\xff")), graphemes("añb", 2:3), " ", graphemes("ab"))
println([length(Unicode.normalize("é\ufb01", form)) for form in (:NFC, :NFD, :NFKC, :NFKD)])
println(repr(Unicode.normalize("A\r\nß"; newline2lf=true, casefold=true)), Unicode.isassigned('a'), Unicode.isassigned(0x378))
println((isequal_normalized("é", "e\u0301"), isequal_normalized("É", "e"; casefold=true, stripmark=true), isequal_normalized("é", "e")))
