//! Rewrites every form into the core kinds of the tree. Nodes that are core already pass through unchanged, so a
//! rewrite may mix them into new forms and desugar those.

mod arrays;
mod assignment;
mod broadcast;
mod calls;
mod control;
mod declarations;
mod destructuring;
mod foreign;
mod generated;
mod generators;
mod keywords;
mod methods;
mod signature;
mod structs;
mod types;

use foldhash::HashMap;
use limpid_object::{JuliaString, Module, Symbol};

use crate::Host;
use crate::build::*;
use crate::code::Flags;
use crate::context::{Context, Layer, Lowered, Origin, fault};
use crate::export::{to_value, with_hygienic_scopes};
use crate::head::Head;
use crate::tree::{Kind, Name, Node};
use crate::unit::{Function, FunctionId, LabelId, TOPLEVEL, Unit};

struct Desugarer<'a> {
    host: &'a dyn Host,
    context: &'a mut Context,
    unit: &'a mut Unit,
    /// Of the form being rewritten.
    origin: Origin,
    layer: Layer,
    body: Body,
    /// The hints for the definition that comes next.
    pending_flags: Flags,
    indexing: Option<arrays::Indexing>,
    construction: Option<structs::Construction>,
}

/// What is known of the function whose body is being rewritten.
#[derive(Default)]
struct Body {
    is_method: bool,
    parameters: Vec<Name>,
    flags: Flags,
    return_type: Option<Node>,
    innermost_loop: Option<control::Loop>,
    labels: HashMap<Name, UserLabel>,
}

struct UserLabel {
    id: LabelId,
    is_placed: bool,
    origin: Origin,
}

impl<'a> Desugarer<'a> {
    fn new(host: &'a dyn Host, context: &'a mut Context, unit: &'a mut Unit) -> Desugarer<'a> {
        let origin = unit[TOPLEVEL].origin;
        Desugarer {
            host,
            context,
            unit,
            origin,
            layer: Layer::CALLER,
            body: Body::default(),
            pending_flags: Flags::default(),
            indexing: None,
            construction: None,
        }
    }
}

pub fn desugar_toplevel(host: &dyn Host, context: &mut Context, unit: &mut Unit, node: Node) -> Lowered<()> {
    let mut desugarer = Desugarer::new(host, context, unit);
    let body = desugarer.lower(node)?;
    let uses_goto = desugarer.check_labels()?;
    unit[TOPLEVEL] = Function { body, uses_goto, origin: unit[TOPLEVEL].origin, ..Function::default() };
    Ok(())
}

/// Desugars the body of a function whose parameters are plain names.
pub fn desugar_function(
    host: &dyn Host,
    context: &mut Context,
    unit: &mut Unit,
    function: Function,
) -> Lowered<FunctionId> {
    Desugarer::new(host, context, unit).function(function, None)
}

impl Desugarer<'_> {
    fn fail<T>(&self, message: impl Into<String>) -> Lowered<T> {
        fault(self.origin, message)
    }

    /// A node in quotes, as the library prints it. That runs Julia code, so it is only for a fault that ends lowering.
    fn shown(&self, node: &Node) -> String {
        let printed = Some(node).filter(|node| node.is_source()).and_then(|node| {
            let arguments = [Module::base().constant(Symbol::new("string"))?, self.context.keep(to_value(node))];
            JuliaString::bytes_of(limpid_object::errors::attempt(|| self.host.call_latest(&arguments))?)
        });
        format!("\"{}\"", printed.map_or("…".into(), String::from_utf8_lossy))
    }

    fn invalid<T>(&self, what: &str, node: &Node) -> Lowered<T> {
        self.fail(format!("invalid {what} {}", self.shown(node)))
    }

    fn malformed<T>(&self, head: Head) -> Lowered<T> {
        self.fail(format!("malformed \"{}\" expression", head.text()))
    }

    fn exactly<const N: usize>(&self, head: Head, children: Vec<Node>) -> Lowered<[Node; N]> {
        children.try_into().or_else(|_| self.malformed(head))
    }

    fn require_toplevel(&self, what: &str) -> Lowered<()> {
        if self.body.is_method { self.fail(format!("\"{what}\" expression not at top level")) } else { Ok(()) }
    }

    fn module(&self) -> Node {
        constant(self.unit.module.value())
    }

    /// A name as if it were written in the form being rewritten.
    fn operator(&self, text: &str) -> Node {
        Name { symbol: Symbol::new(text), layer: self.layer }.into()
    }

    /// A name that no other code can mention.
    fn private_name(&mut self, text: &str) -> Name {
        Name { symbol: Symbol::new(text), layer: self.context.new_layer(self.unit.module, Layer::CALLER) }
    }

    fn lower_all(&mut self, nodes: impl IntoIterator<Item = Node>) -> Lowered<Vec<Node>> {
        nodes.into_iter().map(|node| self.lower(node)).collect()
    }

    /// Lowers a node, and makes its result cheap to use again.
    fn lower_shared(&mut self, node: Node, statements: &mut Vec<Node>) -> Lowered<Node> {
        let lowered = self.lower(node)?;
        Ok(self.unit.share(lowered, statements))
    }

    fn lower(&mut self, node: Node) -> Lowered<Node> {
        match node.kind {
            Kind::Form(head) => {
                let outer = (self.origin, self.layer);
                (self.origin, self.layer) = (node.origin.or(self.origin), node.layer);
                let lowered = self.form(head, node.children)?.at(self.origin);
                (self.origin, self.layer) = outer;
                Ok(lowered)
            }
            Kind::Name(name) => Ok(self.index_limit(name).unwrap_or(node)),
            Kind::Quoted(value) => Ok(constant(value)),
            Kind::Line(..) => Ok(nothing()),
            _ => Ok(node),
        }
    }

    fn form(&mut self, head: Head, children: Vec<Node>) -> Lowered<Node> {
        match head {
            Head::Call => self.call(children),
            Head::Dot => self.dot(children),
            Head::Do => self.do_block(children),
            Head::Tuple => self.tuple(children),
            Head::Comparison => self.comparison(children),
            Head::Adjoint => self.call_with(self.operator("'"), children),
            Head::String => self.call_with(base("string"), children),
            Head::CopyAst => self.call_with(primitive("copy_ast"), children),
            Head::New => self.call_with(primitive("new"), children),
            Head::SplatNew => self.call_with(primitive("new_from_tuple"), children),
            Head::Subtype | Head::Supertype | Head::RightArrow => self.call_with(self.operator(head.text()), children),
            Head::Typed if children.len() == 2 => self.call_with(primitive("typeassert"), children),
            Head::Core | Head::Top => self.library_name(head, &children),

            Head::Assign => self.assignment(children),
            Head::DotAssign => self.broadcast_assignment(children),
            Head::DotAnd | Head::DotOr => self.materialize(form(head, children)),
            Head::Other(operator) if operator.text().ends_with('=') => self.update(operator, children),
            Head::Local | Head::Global | Head::Const => self.declaration(head, children),
            Head::Doc => self.documented(children),

            Head::Block => self.block(children),
            Head::If | Head::ElseIf => self.conditional(children),
            Head::And | Head::Or => self.short_circuit(head == Head::And, children),
            Head::While => self.while_loop(children),
            Head::For => self.for_loop(children, false),
            Head::Simd => self.simd_loop(children),
            Head::Break | Head::Continue => self.loop_exit(head),
            Head::Label | Head::Goto => self.user_label(head, &children),
            Head::Return => self.return_statement(children),
            Head::Let => self.let_block(children),
            Head::Try => self.try_block(children),
            Head::TryFinally if children.len() == 2 => Ok(Node::new(Kind::Finally, self.lower_all(children)?)),

            Head::Function | Head::Arrow => self.function_form(head, children),
            Head::Macro => self.macro_definition(children),
            Head::GeneratedFunction => self.generated_function(children),
            Head::Annotate => self.annotated(children),
            Head::Meta => self.meta(&children),

            Head::Curly => self.curly(children),
            Head::Where => self.where_type(children),
            Head::Struct => self.struct_definition(children),
            Head::Abstract | Head::Primitive => self.fieldless_type(head, children),

            Head::Ref => self.index(base("getindex"), children),
            Head::Vect | Head::Hcat | Head::Vcat | Head::Ncat => self.array_literal(head, None, children),
            Head::TypedHcat | Head::TypedVcat | Head::TypedNcat => self.typed_array_literal(head, children),
            Head::Generator | Head::Flatten => self.generator(form(head, children)),
            Head::Comprehension | Head::TypedComprehension => self.comprehension(head, children),

            Head::GcPreserve => self.preserving(children),
            Head::InboundsBlock => self.wrapped(head, Kind::Inbounds, children),
            Head::IsDefined => self.is_defined(children),
            Head::BoundsCheck => Ok(Node::leaf(Kind::BoundsCheck)),
            Head::Locals => Ok(Node::leaf(Kind::Locals)),
            Head::LatestWorld if !self.body.is_method => Ok(latest_world()),
            Head::LatestWorld | Head::Inbounds | Head::LoopInfo | Head::Line => Ok(nothing()),
            Head::SoftScope => {
                self.unit.is_interactive = children.first().and_then(Node::as_bool) == Some(true);
                Ok(nothing())
            }
            _ if head.is_toplevel_only() => self.evaluated_later(head, children),
            _ => self.misplaced(head, &children),
        }
    }

    fn misplaced(&self, head: Head, children: &[Node]) -> Lowered<Node> {
        match head {
            Head::Splat => self.fail("\"...\" expression outside call"),
            Head::Interpolate => self.fail("\"$\" expression outside quote"),
            Head::Typed => self.fail("invalid \"::\" syntax"),
            Head::Parameters => self.fail("unexpected semicolon"),
            Head::Braces => self.fail("{ } vector syntax is discontinued"),
            Head::BracesCat => self.fail("{ } matrix syntax is discontinued"),
            Head::Generated => self.fail("\"@generated\" may only be the condition of an \"if\" in a function"),
            Head::Error | Head::Incomplete => {
                let text = children.first().and_then(Node::constant).and_then(JuliaString::bytes_of);
                self.fail(String::from_utf8_lossy(text.unwrap_or(b"the expression holds a parse error")))
            }
            _ => self.fail(format!("invalid syntax ({} ...)", head.text())),
        }
    }

    fn wrapped(&mut self, head: Head, kind: Kind, children: Vec<Node>) -> Lowered<Node> {
        let [inner] = self.exactly(head, children)?;
        Ok(Node::new(kind, [self.lower(inner)?]))
    }

    fn is_defined(&mut self, children: Vec<Node>) -> Lowered<Node> {
        match children.as_slice() {
            [name] if name.spelling().is_some() => Ok(Node::new(Kind::IsDefined, children)),
            _ => self.malformed(Head::IsDefined),
        }
    }

    fn library_name(&self, head: Head, children: &[Node]) -> Lowered<Node> {
        let Some(name) = children.first().and_then(Node::symbol) else { return self.malformed(head) };
        Ok(global(if head == Head::Core { Module::core() } else { Module::base() }, name))
    }

    /// Hands a form that only the top-level driver knows back to it, when the code around it runs.
    fn evaluated_later(&mut self, head: Head, children: Vec<Node>) -> Lowered<Node> {
        self.require_toplevel(head.text())?;
        let node =
            with_hygienic_scopes(self.context, self.unit.module, Node { layer: self.layer, ..form(head, children) });
        self.unit.declares_constants = true;
        Ok(self.then_latest_world(call_builtin("eval", [self.module(), constant(to_value(&node))])))
    }

    fn then_latest_world(&mut self, action: Node) -> Node {
        let mut statements = Vec::new();
        let result = self.unit.hold(action, &mut statements);
        statements.push(latest_world());
        after(statements, result)
    }
}
