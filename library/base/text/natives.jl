# The C functions that text calls on its hot paths. The caller keeps the owner of each pointer alive.

const BytePointer = Ptr{UInt8}

# `@native f(a::A, ...)::R = c_name` defines `f` as a C call that converts nothing, and so runs with no frame.
macro native(definition::Expr)
    head, target = definition.args
    call, result = head.args
    target isa Expr && (target = target.args[end])
    names, types = Any[], Any[]
    for i in 2:length(call.args)
        push!(names, call.args[i].args[1])
        push!(types, Core.eval(__module__, call.args[i].args[2]))
    end
    signature = (QuoteNode(target), Core.eval(__module__, result), Tuple{types...})
    return esc(Expr(:(=), call, Expr(:call, Core.foreign_call, signature..., -1, names...)))
end

@native put_bytes!(to::BytePointer, from::BytePointer, n::Int)::BytePointer = limpid_put_bytes
@native put_decimal!(to::BytePointer, value::Int)::BytePointer = limpid_put_decimal
@native decimal_size(value::Int)::Int = limpid_decimal_size
@native thread_scratch()::BytePointer = limpid_scratch
@native fill_bytes!(to::BytePointer, byte::Int32, n::Int)::BytePointer = memset
@native compare_bytes(a::BytePointer, b::BytePointer, n::Int)::Int32 = memcmp
@native c_string_length(text::BytePointer)::Int = strlen
@native hash_text_bytes(text::BytePointer, n::Int, seed::UInt)::UInt = limpid_hash_bytes
@native find_byte(text::BytePointer, n::Int, byte::UInt8)::Int = limpid_find_byte
@native find_bytes(text::BytePointer, n::Int, needle::BytePointer, size::Int)::Int = limpid_find_bytes
@native find_last_bytes(text::BytePointer, n::Int, needle::BytePointer, size::Int)::Int = limpid_find_last_bytes
@native are_ascii(text::BytePointer, n::Int)::Bool = limpid_is_ascii
@native are_utf8(text::BytePointer, n::Int)::Bool = limpid_is_utf8
@native count_chars(text::BytePointer, n::Int)::Int = limpid_count_chars
@native map_ascii_case!(text::BytePointer, n::Int, upper::Bool)::Nothing = limpid_map_ascii_case
@native write_descriptor(fd::Int32, from::BytePointer, n::Int)::Int32 = limpid_write
@native flush_descriptor(fd::Int32)::Int32 = limpid_flush
@native close_descriptor(fd::Int32)::Int32 = limpid_close
@native read_descriptor(fd::Int32, to::BytePointer, n::Int)::Int = limpid_read
@native seek_descriptor(fd::Int32, offset::Int, origin::Int)::Int = limpid_seek
@native found_text_pointer()::BytePointer = limpid_found_text
