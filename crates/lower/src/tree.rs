//! The one tree that all passes work on. It starts as `Form`s, which desugaring replaces with a few core kinds.

use limpid_heap::Value;
use limpid_object::{Cast, Module, Symbol};

use crate::code::Inlining;
use crate::context::{Layer, Origin};
use crate::head::Head;
use crate::unit::{DefinitionId, FunctionId, LabelId, VariableId};

#[derive(Clone)]
pub struct Node {
    pub kind: Kind,
    pub children: Vec<Node>,
    /// The macro expansion that wrote this node.
    pub layer: Layer,
    pub origin: Origin,
}

/// Two names are the same variable only if the same macro expansion wrote them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name {
    pub symbol: Symbol,
    pub layer: Layer,
}

/// The children of a core kind are listed in brackets, and are never `Form`s.
#[derive(Clone, Copy)]
pub enum Kind {
    Name(Symbol),
    Global(Module, Symbol),
    Constant(Value),

    /// An `Expr`.
    Form(Head),
    /// A `QuoteNode`.
    Quoted(Value),
    Line(u32, Option<Symbol>),

    /// A temporary, or once scopes are resolved any local variable.
    Variable(VariableId),
    /// [function, arguments...]
    Call,
    /// [place, value]
    Assign,
    /// [statements...]
    Block,
    /// [condition, then, else]
    If,
    Label(LabelId),
    Goto(LabelId),
    /// [value]
    Return,
    /// [value], which is evaluated once every `try` around it is left.
    ReturnOutside,
    /// [body, handler], and the `else` block if there is one.
    Catch,
    /// [body, cleanup]
    Finally,
    /// [body, action]. The action follows each way out of the body but a throw.
    OnExit,
    CurrentException,
    /// [place]
    IsDefined,
    /// [value], which is evaluated only if something uses it.
    IfUsed,
    BoundsCheck,
    /// [body]
    Inbounds,
    /// [body]
    Inlining(Inlining),
    SimdLoop,
    LatestWorld,
    /// [function], which names what gets the methods. It is `nothing` for an anonymous function.
    Define(DefinitionId),
    /// In a definition: the code of a method.
    Lambda(FunctionId),
    /// In a definition: the type of the function that gets the methods.
    OwnType,
    /// In a definition: [variables...] as a `SimpleVector`, after those for captured static parameters.
    TypeVariables,
    /// Brings a variable into being, without a value.
    Fresh(VariableId),

    // Resolving scopes removes the rest.
    /// [body]
    Scope(Hardness),
    /// [name], and for `Type` and `Constant` a value.
    Declare(Declaration),
    /// [name, value]: an assignment that declares nothing, as `x += 1` is where a macro wrote it.
    Update,
    /// [object]
    Property(Symbol),
    Locals,
}

/// In a soft scope at an interactive top level, assignment reaches a global that exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hardness {
    Hard,
    Soft,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declaration {
    Local,
    /// A local for `where`, which may be read even if its name is all underscores.
    TypeVariable,
    /// A global that is about to be assigned or defined.
    Global,
    /// `global x` alone, which at top level creates the binding.
    BareGlobal,
    Type,
    Constant,
    /// `A{T} = ...`, which is constant only if it is global.
    TypeAlias,
    /// A keyword parameter, which hygiene does not hide from the macro's caller.
    Keyword,
    /// `for outer x`, which needs a local to exist.
    Outer,
}

impl Default for Node {
    fn default() -> Node {
        Node::leaf(Kind::Constant(Value::NOTHING))
    }
}

impl From<Name> for Node {
    fn from(name: Name) -> Node {
        Node { layer: name.layer, ..Node::leaf(Kind::Name(name.symbol)) }
    }
}

impl Node {
    pub fn new(kind: Kind, children: impl Into<Vec<Node>>) -> Node {
        Node { kind, children: children.into(), layer: Layer::CALLER, origin: Origin::INHERITED }
    }

    pub fn leaf(kind: Kind) -> Node {
        Node::new(kind, Vec::new())
    }

    /// Gives the node an origin, unless it has one.
    pub fn at(mut self, origin: Origin) -> Node {
        self.origin = self.origin.or(origin);
        self
    }

    pub fn take(&mut self) -> Node {
        std::mem::take(self)
    }

    pub fn head(&self) -> Option<Head> {
        match self.kind {
            Kind::Form(head) => Some(head),
            _ => None,
        }
    }

    pub fn is(&self, head: Head) -> bool {
        self.head() == Some(head)
    }

    /// The children, if this is a form with that head and so many of them.
    pub fn parts<const N: usize>(&self, head: Head) -> Option<&[Node; N]> {
        self.children.as_slice().try_into().ok().filter(|_| self.is(head))
    }

    /// As `parts`, but takes them out.
    pub fn take_parts<const N: usize>(&mut self, head: Head) -> Option<[Node; N]> {
        self.parts::<N>(head)?;
        std::mem::take(&mut self.children).try_into().ok()
    }

    pub fn name(&self) -> Option<Name> {
        self.symbol().map(|symbol| Name { symbol, layer: self.layer })
    }

    pub fn symbol(&self) -> Option<Symbol> {
        match self.kind {
            Kind::Name(symbol) => Some(symbol),
            _ => None,
        }
    }

    /// The symbol of a bare name or of a `GlobalRef`.
    pub fn spelling(&self) -> Option<Symbol> {
        match self.kind {
            Kind::Name(symbol) | Kind::Global(_, symbol) => Some(symbol),
            _ => None,
        }
    }

    /// The last part of a name that may be qualified.
    pub fn last_name(&self) -> Option<Symbol> {
        match self.parts(Head::Dot) {
            Some([_, field]) => field.quoted_symbol(),
            None => self.spelling(),
        }
    }

    pub fn is_spelled(&self, text: &str) -> bool {
        self.spelling().is_some_and(|symbol| symbol.bytes() == text.as_bytes())
    }

    pub fn quoted_symbol(&self) -> Option<Symbol> {
        match self.kind {
            Kind::Quoted(value) => value.cast(),
            _ => None,
        }
    }

    pub fn constant(&self) -> Option<Value> {
        match self.kind {
            Kind::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn variable(&self) -> Option<VariableId> {
        match self.kind {
            Kind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        self.constant()?.as_bool()
    }

    pub fn as_int(&self) -> Option<i64> {
        self.constant()?.as_int()
    }

    pub fn is_line(&self) -> bool {
        matches!(self.kind, Kind::Line(..) | Kind::Form(Head::Line))
    }

    /// Whether the test holds for this node or one below it.
    pub fn any(&self, test: &impl Fn(&Node) -> bool) -> bool {
        test(self) || self.children.iter().any(|child| child.any(test))
    }

    /// Whether nothing in it has been desugared, so that it can be an `Expr`.
    pub fn is_source(&self) -> bool {
        use Kind::{Constant, Form, Global, Line, Name, Quoted};
        !self.any(&|node| !matches!(node.kind, Name(_) | Global(..) | Constant(_) | Form(_) | Quoted(_) | Line(..)))
    }

    pub fn mentions(&self, name: Name) -> bool {
        self.any(&|node| node.name() == Some(name))
    }

    /// Whether this is the left side of a short method definition.
    pub fn is_signature(&self) -> bool {
        match self.head() {
            Some(Head::Call) => true,
            Some(Head::Where) => self.children.first().is_some_and(Node::is_signature),
            Some(Head::Typed) => self.children.len() == 2 && self.children[0].is_signature(),
            _ => false,
        }
    }

    /// Visits the names that an assignment to this pattern binds.
    pub fn each_bound_name(&self, visit: &mut impl FnMut(Name)) {
        match (self.kind, self.children.as_slice()) {
            (Kind::Name(symbol), _) => visit(Name { symbol, layer: self.layer }),
            (Kind::Form(Head::Tuple | Head::Parameters), parts) => {
                parts.iter().for_each(|part| part.each_bound_name(visit));
            }
            (Kind::Form(Head::Typed | Head::Keyword | Head::Assign), [inner, _])
            | (Kind::Form(Head::Splat | Head::Call | Head::Where | Head::Curly), [inner, ..]) => {
                inner.each_bound_name(visit);
            }
            _ => {}
        }
    }

    pub fn bound_names(&self) -> Vec<Name> {
        let mut names = Vec::new();
        self.each_bound_name(&mut |name| names.push(name));
        names
    }
}

/// Whether the name is only underscores, so that it can be assigned but not read.
pub fn is_placeholder(symbol: Symbol) -> bool {
    !symbol.bytes().is_empty() && symbol.bytes().iter().all(|&byte| byte == b'_')
}
