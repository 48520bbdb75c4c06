//! Code as data: what macros take and give, and lowered code as it is stored.

use limpid_heap::Value;

use crate::{Array, JuliaString, Module, SimpleVector, Symbol};

handle! {
    Expr {
        0 pub head: Symbol,
        1 pub args: Array,
    }
}

handle! {
    QuoteNode {
        0 pub quoted: Value,
    }
}

handle! {
    LineNumberNode {
        0 pub line: i64,
        /// A symbol, or `nothing`.
        1 pub file: Value,
    }
}

handle! {
    GlobalRef {
        0 pub module: Module,
        1 pub name: Symbol,
    }
}

handle! {
    /// Lowered code, packed until it first runs.
    CodeInfo {
        0 packed: JuliaString,
        1 constant_list: SimpleVector,
    }
}

impl Expr {
    pub fn new(head: Symbol, arguments: &[Value]) -> Expr {
        Expr::allocate(head, Array::of_any(arguments))
    }

    pub fn arguments(self) -> &'static [Value] {
        self.args().references().expect("the arguments are a `Vector{Any}`")
    }
}

impl QuoteNode {
    pub fn new(quoted: Value) -> QuoteNode {
        QuoteNode::allocate(quoted)
    }
}

impl LineNumberNode {
    pub fn new(line: i64, file: Value) -> LineNumberNode {
        LineNumberNode::allocate(line, file)
    }
}

impl GlobalRef {
    pub fn new(module: Module, name: Symbol) -> GlobalRef {
        GlobalRef::allocate(module, name)
    }
}

impl CodeInfo {
    pub fn new(bytes: &[u8], constants: &[Value]) -> CodeInfo {
        CodeInfo::allocate(JuliaString::new(bytes), SimpleVector::new(constants))
    }

    pub fn bytes(self) -> &'static [u8] {
        self.packed().bytes()
    }

    pub fn constants(self) -> &'static [Value] {
        self.constant_list().values()
    }
}
