//! Shorthands that make nodes.

use limpid_heap::Value;
use limpid_object::{BOTTOM, Module, SimpleVector, Symbol, builtin, new_tuple};

use crate::head::Head;
use crate::tree::{Declaration, Hardness, Kind, Node};
use crate::unit::{LabelId, Unit};

pub fn form(head: Head, children: impl Into<Vec<Node>>) -> Node {
    Node::new(Kind::Form(head), children)
}

pub fn constant(value: Value) -> Node {
    Node::leaf(Kind::Constant(value))
}

pub fn nothing() -> Node {
    constant(Value::NOTHING)
}

pub fn boolean(value: bool) -> Node {
    constant(Value::bool(value))
}

pub fn integer(value: usize) -> Node {
    constant(Value::int(value as i64))
}

pub fn symbol(symbol: Symbol) -> Node {
    constant(symbol.value())
}

pub fn global(module: Module, name: Symbol) -> Node {
    Node::leaf(Kind::Global(module, name))
}

pub fn core(name: &str) -> Node {
    global(Module::core(), Symbol::new(name))
}

pub fn base(name: &str) -> Node {
    global(Module::base(), Symbol::new(name))
}

/// A name in a submodule of `Base`.
pub fn base_member(module: &str, name: &str) -> Node {
    Node::new(Kind::Property(Symbol::new(name)), [base(module)])
}

/// A name that nothing else has, for a closure's type or a helper function.
pub fn hidden_name(stem: &str) -> Symbol {
    Symbol::new(&format!("#{stem}#{}", Module::next_counter()))
}

pub fn primitive(name: &str) -> Node {
    constant(builtin(name))
}

pub fn prepend(first: Node, rest: impl IntoIterator<Item = Node>) -> Vec<Node> {
    std::iter::once(first).chain(rest).collect()
}

pub fn call(function: Node, arguments: impl IntoIterator<Item = Node>) -> Node {
    Node::new(Kind::Call, prepend(function, arguments))
}

pub fn call_builtin(name: &str, arguments: impl IntoIterator<Item = Node>) -> Node {
    call(primitive(name), arguments)
}

pub fn call_base(name: &str, arguments: impl IntoIterator<Item = Node>) -> Node {
    call(base(name), arguments)
}

/// A call that is still to be desugared.
pub fn call_form(function: Node, arguments: impl IntoIterator<Item = Node>) -> Node {
    form(Head::Call, prepend(function, arguments))
}

fn constants(nodes: &[Node]) -> Option<Vec<Value>> {
    nodes.iter().map(Node::constant).collect()
}

pub fn tuple(elements: Vec<Node>) -> Node {
    match constants(&elements) {
        Some(elements) => constant(new_tuple(&elements)),
        None => call_builtin("tuple", elements),
    }
}

pub fn simple_vector(elements: impl IntoIterator<Item = Node>) -> Node {
    let elements: Vec<Node> = elements.into_iter().collect();
    match constants(&elements) {
        Some(elements) => constant(SimpleVector::new(&elements).value()),
        None => call_builtin("svec", elements),
    }
}

pub fn apply_type(wrapper: Node, parameters: impl IntoIterator<Item = Node>) -> Node {
    call_builtin("apply_type", prepend(wrapper, parameters))
}

pub fn type_variable(name: Symbol, lower: Option<Node>, upper: Option<Node>) -> Node {
    let lower = lower.unwrap_or_else(|| constant(BOTTOM));
    call_builtin("type_var", [symbol(name), lower, upper.unwrap_or_else(|| core("Any"))])
}

pub fn field(object: Node, index: usize) -> Node {
    call_builtin("getfield", [object, integer(index)])
}

pub fn is_identical(left: Node, right: Node) -> Node {
    call_builtin("===", [left, right])
}

pub fn block(statements: impl Into<Vec<Node>>) -> Node {
    Node::new(Kind::Block, statements)
}

/// The statements, and then the result.
pub fn after(mut statements: Vec<Node>, result: Node) -> Node {
    if statements.is_empty() {
        return result;
    }
    statements.push(result);
    block(statements)
}

pub fn assign(place: Node, value: Node) -> Node {
    Node::new(Kind::Assign, [place, value])
}

pub fn branch(condition: Node, then: Node, otherwise: Node) -> Node {
    Node::new(Kind::If, [condition, then, otherwise])
}

pub fn if_used(value: Node) -> Node {
    Node::new(Kind::IfUsed, [value])
}

pub fn label(label: LabelId) -> Node {
    Node::leaf(Kind::Label(label))
}

pub fn goto(label: LabelId) -> Node {
    Node::leaf(Kind::Goto(label))
}

pub fn latest_world() -> Node {
    Node::leaf(Kind::LatestWorld)
}

pub fn scope(hardness: Hardness, body: Node) -> Node {
    Node::new(Kind::Scope(hardness), [body])
}

pub fn declare(declaration: Declaration, name: impl Into<Node>) -> Node {
    Node::new(Kind::Declare(declaration), [name.into()])
}

impl Unit {
    /// Evaluates `value` among `statements`, and gives a node that stands for the result from then on.
    pub fn hold(&mut self, value: Node, statements: &mut Vec<Node>) -> Node {
        if matches!(value.kind, Kind::Constant(_)) {
            return value;
        }
        let temporary = self.temporary();
        let origin = value.origin;
        statements.push(assign(temporary.clone(), value).at(origin));
        temporary
    }

    /// As `hold`, but a name is read again at each use.
    pub fn share(&mut self, value: Node, statements: &mut Vec<Node>) -> Node {
        match value.kind {
            Kind::Name(_) | Kind::Global(..) | Kind::Variable(_) => value,
            _ => self.hold(value, statements),
        }
    }

    /// The value as an instance of `wanted`, which calls `convert` only if it is not one already.
    pub fn converted(&mut self, wanted: Node, value: Node) -> Node {
        let mut statements = Vec::new();
        let value = self.share(value, &mut statements);
        let wanted = self.share(wanted, &mut statements);
        let conversion = call_base("convert", [wanted.clone(), value.clone()]);
        let checked = call_builtin("typeassert", [conversion, wanted.clone()]);
        after(statements, branch(call_builtin("isa", [value.clone(), wanted]), value, checked))
    }
}
