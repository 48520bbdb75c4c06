//! The heads of `Expr`s, as an enum that can be matched.

use limpid_object::Symbol;

macro_rules! heads {
    ($($variant:ident $text:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Head {
            $($variant,)*
            /// An updating operator such as `+=`, or a head that only a macro understands.
            Other(Symbol),
        }

        impl Head {
            pub fn new(text: &str) -> Head {
                match text {
                    $($text => Head::$variant,)*
                    _ => Head::Other(Symbol::new(text)),
                }
            }

            pub fn text(self) -> &'static str {
                match self {
                    $(Head::$variant => $text,)*
                    Head::Other(symbol) => symbol.text(),
                }
            }
        }
    };
}

heads! {
    Abstract "abstract",
    Adjoint "'",
    And "&&",
    Annotate "annotate",
    Arrow "->",
    As "as",
    Assign "=",
    Atomic "atomic",
    Block "block",
    BoundsCheck "boundscheck",
    Braces "braces",
    BracesCat "bracescat",
    Break "break",
    Call "call",
    Comparison "comparison",
    Comprehension "comprehension",
    Const "const",
    Continue "continue",
    CopyAst "copyast",
    Core "core",
    Curly "curly",
    Do "do",
    Doc "doc",
    Dot ".",
    DotAnd ".&&",
    DotAssign ".=",
    DotOr ".||",
    ElseIf "elseif",
    Error "error",
    Escape "escape",
    Export "export",
    Filter "filter",
    Flatten "flatten",
    For "for",
    Function "function",
    GcPreserve "gc_preserve",
    Generated "generated",
    GeneratedFunction "generated_function",
    Generator "generator",
    Global "global",
    Goto "symbolicgoto",
    Hcat "hcat",
    HygienicScope "hygienic-scope",
    If "if",
    Import "import",
    Inbounds "inbounds",
    InboundsBlock "inbounds_block",
    Incomplete "incomplete",
    Inert "inert",
    Interpolate "$",
    IsDefined "isdefined",
    Keyword "kw",
    Label "symboliclabel",
    LatestWorld "latestworld",
    Let "let",
    Line "line",
    Local "local",
    Locals "locals",
    LoopInfo "loopinfo",
    Macro "macro",
    MacroCall "macrocall",
    Meta "meta",
    Module "module",
    Ncat "ncat",
    New "new",
    Nrow "nrow",
    Or "||",
    Outer "outer",
    Parameters "parameters",
    Primitive "primitive",
    Public "public",
    Quote "quote",
    Ref "ref",
    Return "return",
    RightArrow "-->",
    Row "row",
    Selection ":",
    Simd "simd",
    SoftScope "softscope",
    Splat "...",
    SplatNew "splatnew",
    String "string",
    Struct "struct",
    Subtype "<:",
    Supertype ">:",
    Thunk "thunk",
    Top "top",
    Toplevel "toplevel",
    Try "try",
    TryFinally "tryfinally",
    Tuple "tuple",
    Typed "::",
    TypedComprehension "typed_comprehension",
    TypedHcat "typed_hcat",
    TypedNcat "typed_ncat",
    TypedVcat "typed_vcat",
    Using "using",
    Vcat "vcat",
    Vect "vect",
    Where "where",
    While "while",
}

impl Head {
    /// Whether only the driver of top-level evaluation can carry the form out.
    pub fn is_toplevel_only(self) -> bool {
        use Head::{Export, Import, Module, Public, Thunk, Toplevel, Using};
        matches!(self, Toplevel | Module | Using | Import | Export | Public | Thunk)
    }
}
