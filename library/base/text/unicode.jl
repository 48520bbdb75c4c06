# The classes, cases and widths of characters. ASCII is decided here, and the rest by utf8proc's tables.

export isletter, isuppercase, islowercase, isdigit, isxdigit, isnumeric, isspace, ispunct, iscntrl, isprint,
    uppercase, lowercase, titlecase, uppercasefirst, lowercasefirst, textwidth

@native unicode_category(code::UInt32)::Int32 = utf8proc_category
@native unicode_width(code::UInt32)::Int32 = utf8proc_charwidth
@native unicode_is_upper(code::UInt32)::Int32 = utf8proc_isupper
@native unicode_is_lower(code::UInt32)::Int32 = utf8proc_islower
@native unicode_upper(code::UInt32)::UInt32 = utf8proc_toupper
@native unicode_lower(code::UInt32)::UInt32 = utf8proc_tolower
@native unicode_title(code::UInt32)::UInt32 = utf8proc_totitle

# In the order of utf8proc's codes, from 0, and then two for what is not Unicode.
const CATEGORIES = (
    "Cn: Other, not assigned", "Lu: Letter, uppercase", "Ll: Letter, lowercase", "Lt: Letter, titlecase",
    "Lm: Letter, modifier", "Lo: Letter, other", "Mn: Mark, nonspacing", "Mc: Mark, spacing combining",
    "Me: Mark, enclosing", "Nd: Number, decimal digit", "Nl: Number, letter", "No: Number, other",
    "Pc: Punctuation, connector", "Pd: Punctuation, dash", "Ps: Punctuation, open", "Pe: Punctuation, close",
    "Pi: Punctuation, initial quote", "Pf: Punctuation, final quote", "Po: Punctuation, other", "Sm: Symbol, math",
    "Sc: Symbol, currency", "Sk: Symbol, modifier", "So: Symbol, other", "Zs: Separator, space",
    "Zl: Separator, line", "Zp: Separator, paragraph", "Cc: Other, control", "Cf: Other, format",
    "Cs: Other, surrogate", "Co: Other, private use", "In: Invalid, too high", "Ma: Malformed, bad data",
)
const CASED_LETTERS = 1:3
const LETTERS = 1:5
const NUMBERS = 9:11
const PUNCTUATION = 12:18
const SPACE_SEPARATOR = 23
const PRINTABLE = 1:23

category_code(code::Integer) = code <= 0x10ffff ? Int(unicode_category(UInt32(code))) : 30
category_code(c::AbstractChar) = has_codepoint(c) ? category_code(codepoint(c)) : 31

"Whether a character is one of `0` to `9`."
isdigit(c::AbstractChar) = ('0' <= c) & (c <= '9')

"Whether a character is a hexadecimal digit."
isxdigit(c::AbstractChar) = hex_digit_value(Char(c)) < 16

"Whether a character is a letter of any script."
isletter(c::AbstractChar) = isascii(c) ? 'a' <= c <= 'z' || 'A' <= c <= 'Z' : category_code(c) in LETTERS

"Whether a character stands for a number, as `7` and `½` do."
isnumeric(c::AbstractChar) = isascii(c) ? isdigit(c) : category_code(c) in NUMBERS

"Whether a character is punctuation. Symbols such as `+` are not."
ispunct(c::AbstractChar) = category_code(c) in PUNCTUATION

"Whether a character is white space."
function isspace(c::AbstractChar)
    isascii(c) && return c <= ' ' && (c == ' ' || '\t' <= c <= '\r')
    return c == '\u85' || category_code(c) == SPACE_SEPARATOR
end

"Whether a character is a control character of Latin-1."
iscntrl(c::AbstractChar) = c < ' ' || '\x7f' <= c <= '\u9f'

"Whether a character shows as itself, as a space does and a control character does not."
isprint(c::AbstractChar) = isascii(c) ? ' ' <= c <= '~' : category_code(c) in PRINTABLE

"Whether a character is an upper-case letter."
isuppercase(c::AbstractChar) = isascii(c) ? 'A' <= c <= 'Z' : has_codepoint(c) && unicode_is_upper(UInt32(c)) != 0

"Whether a character is a lower-case letter."
islowercase(c::AbstractChar) = isascii(c) ? 'a' <= c <= 'z' : has_codepoint(c) && unicode_is_lower(UInt32(c)) != 0

swap_ascii_case(c::Char) = xor_int(c, ' ')

"A character or string in upper case."
uppercase(c::Char) = 'a' <= c <= 'z' ? swap_ascii_case(c) : isascii(c) ? c : Char(unicode_upper(codepoint(c)))
uppercase(s::AbstractString) = s isa ByteString && isascii(s) ? with_ascii_case(s, true) : map(uppercase, s)

"A character or string in lower case."
lowercase(c::Char) = 'A' <= c <= 'Z' ? swap_ascii_case(c) : isascii(c) ? c : Char(unicode_lower(codepoint(c)))
lowercase(s::AbstractString) = s isa ByteString && isascii(s) ? with_ascii_case(s, false) : map(lowercase, s)

"A character as it starts a word, or a string with each word started so. If `strict`, the rest goes to lower case."
titlecase(c::Char) = isascii(c) ? uppercase(c) : Char(unicode_title(codepoint(c)))

for f in (:uppercase, :lowercase, :titlecase)
    @eval $f(c::T) where {T<:AbstractChar} = T($f(Char(c)))
end

function with_ascii_case(s::ByteString, upper::Bool)
    result = GC.@preserve s copy_text(pointer(s), ncodeunits(s))
    GC.@preserve result map_ascii_case!(pointer(result), ncodeunits(result), upper)
    return result
end

function titlecase(s::AbstractString; wordsep::Function=!isletter, strict::Bool=true)
    io = IOBuffer()
    state = Ref(Int32(0))
    previous, starts_word = '\0', true
    for c in s
        if isgraphemebreak!(state, previous, c) && wordsep(c)
            print(io, c)
            starts_word = true
        else
            print(io, starts_word ? titlecase(c) : strict ? lowercase(c) : c)
            starts_word = false
        end
        previous = c
    end
    return take_string!(io)
end

# Whether a new grapheme starts at `b`. `state` starts as zero, and carries what came before `a`.
function isgraphemebreak!(state::Ref{Int32}, a::AbstractChar, b::AbstractChar)
    if !has_codepoint(a) || !has_codepoint(b)
        state[] = 0
        return true
    end
    return ccall(:utf8proc_grapheme_break_stateful, Bool, (UInt32, UInt32, Ref{Int32}), a, b, state)
end

with_first(f, s::AbstractString) = isempty(s) ? "" : string(f(s[1]), span_view(s, nextind(s, 1), ncodeunits(s) + 1))

"A string with its first character in title case."
uppercasefirst(s::AbstractString) = with_first(titlecase, s)

"A string with its first character in lower case."
lowercasefirst(s::AbstractString) = with_first(lowercase, s)

"How many columns of a terminal a character or string takes."
function textwidth(c::AbstractChar)
    isascii(c) && return ' ' <= c <= '~' ? 1 : 0
    return has_codepoint(c) ? Int(unicode_width(UInt32(c))) : 1
end

function textwidth(s::AbstractString)
    width = 0
    for c in s
        width += textwidth(c)
    end
    return width
end
