//! The tree that the parser gives. It has the shape of Julia's `Expr`, with a span on every node.

/// A range of bytes in the source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub kind: NodeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NodeKind {
    Symbol(String),
    Literal(Literal),
    /// `Expr(head, args...)`.
    Expr(&'static str, Vec<Node>),
    /// A `QuoteNode`.
    Quote(Box<Node>),
    /// A `LineNumberNode` of the file being parsed.
    Line(u32),
    /// `GlobalRef(Core, name)`, as in `Core.@doc`, `Core.@cmd` and `Core.@big_str`.
    CoreName(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Nothing,
    Bool(bool),
    Int64(i64),
    UInt8(u8),
    UInt16(u16),
    UInt32(u32),
    UInt64(u64),
    Float32(f32),
    Float64(f64),
    /// The bits of a Julia `Char`: its UTF-8 bytes, from the most significant byte down.
    Char(u32),
    /// Bytes, which need not be valid UTF-8.
    String(Vec<u8>),
}
