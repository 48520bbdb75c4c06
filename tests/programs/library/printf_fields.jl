# Printf's flags on each kind of conversion, and its faults.
using Printf
println(@sprintf("%.0d|%#o|%#x|%05.2d|%+x|%#08x|%-#8X|% 05d", 0, 8, 0, 3, 3, 255, 255, 3))
println(@sprintf("%#s|%.3s|%5s|%5c|%-4s|%p", "a", "日本語", "日本", '日', :b, 255))
println(@sprintf("%#.0e|%#.3g|%.0g|%g|%g|%010.2e|%.30f", 1.0, 100.0, 25.0, -0.0, 1e100, -12.5, 1 // 3))
println(@sprintf("%a|%.0a|%#.0a|%.1a|%020a|%F|% f|%-6f|", 5e-324, 1.5, 1.0, 1.99, 1.5, Inf, NaN, Inf))
println(@sprintf("%e|%g|%.2f|%8.0f|%d|%x", big(1234.5), big(1234.5), big"0.005", big(2.5), 2.5, big(2)^70))
println(@sprintf("100%% é%dé", 1), " ", length(@sprintf("%.2000f", 0.1)), " ", @sprintf("plain"))
written = Ref(0)
println(@sprintf("abc%n", written), written[])
for text in ("%", "%z", "%5y")
    println(try Printf.Format(text) catch e; e.message end)
end
