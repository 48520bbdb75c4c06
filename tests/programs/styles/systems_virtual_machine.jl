# A C programmer's style: fixed widths, bit tricks, enums, @goto, byte buffers and preallocation.
const LOAD = isempty(ARGS) ? 1 : parse(Int, ARGS[1])

@enum Op::UInt8 HALT PUSH ADD MUL AND DUP SWAP OVER DEC JNZ POP

mutable struct Machine
    stack::Vector{Int32}
    top::Int32
    cycles::UInt64
end

function execute!(m::Machine, code::Vector{UInt8})::Int32
    pc::Int = 1
    s = m.stack
    @label fetch
    op = Op(code[pc])
    pc += 1
    m.cycles += 1
    if op == PUSH
        s[m.top+=1] = reinterpret(Int32, UInt32(code[pc]) | UInt32(code[pc+1]) << 8)
        pc += 2
    elseif op == ADD || op == MUL || op == AND
        a, b = s[m.top-1], s[m.top]
        s[m.top-=1] = op == ADD ? a + b : op == MUL ? a * b : a & b
    elseif op == DUP || op == OVER
        s[m.top+1] = s[m.top-(op==OVER)]
        m.top += 1
    elseif op == SWAP
        s[m.top], s[m.top-1] = s[m.top-1], s[m.top]
    elseif op == DEC
        s[m.top] -= one(Int32)
    elseif op == JNZ
        pc = s[m.top] != 0 ? Int(code[pc]) : pc + 1
    elseif op == POP
        m.top -= 1
    else
        @goto done
    end
    @goto fetch
    @label done
    return s[m.top]
end

const CRC_TABLE = let table = Vector{UInt32}(undef, 256)
    for n in 0x00:0xff
        c = UInt32(n)
        for _ in 1:8
            c = isodd(c) ? 0xedb88320 ⊻ (c >> 1) : c >> 1
        end
        table[n+1] = c
    end
    table
end

function crc32(bytes::AbstractVector{UInt8})
    crc = typemax(UInt32)
    @inbounds for b in bytes
        crc = CRC_TABLE[(crc⊻b)&0xff+1] ⊻ (crc >> 8)
    end
    return ~crc
end

function write_varint(io::IO, x::UInt64)
    while x >= 0x80
        write(io, (x % UInt8) | 0x80)
        x >>= 7
    end
    write(io, x % UInt8)
end

function read_varint(io::IO)
    x, shift = UInt64(0), 0
    while true
        b = read(io, UInt8)
        x |= UInt64(b & 0x7f) << shift
        b < 0x80 && return x
        shift += 7
    end
end

function main()
    program = UInt8[UInt8(PUSH), 1, 0, UInt8(PUSH), 200, 0, UInt8(SWAP), UInt8(OVER), UInt8(ADD), UInt8(PUSH), 31, 0,
                    UInt8(MUL), UInt8(SWAP), UInt8(DEC), UInt8(JNZ), 7, UInt8(POP), UInt8(HALT)]
    m = Machine(zeros(Int32, 16), 0, 0)
    result = Int32(0)
    io, x, total = IOBuffer(), 0x9e3779b97f4a7c15, UInt64(0)
    for _ in 1:LOAD
        m.top = 0
        result += execute!(m, program)
        for _ in 1:100
            x ⊻= x << 13; x ⊻= x >> 7; x ⊻= x << 17
            write_varint(io, x >> (x & 63))
        end
    end
    seekstart(io)
    while !eof(io)
        total += bitrotate(read_varint(io), count_ones(total))
    end
    println(result, " after ", m.cycles, " cycles; ", repr(total), " crc ", string(crc32(take!(io)); base=16, pad=8))
end

main()
