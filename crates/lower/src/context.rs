//! What the trees of one top-level statement refer to: macro expansions, source lines and heap values.

use limpid_heap::{Roots, Value};
use limpid_object::errors::error;
use limpid_object::{Module, Outcome, Symbol};
use limpid_syntax::Span;

/// How deep expressions and macro expansions may nest. Every pass recurses, so this bounds their stack.
pub const NESTING_LIMIT: u32 = 2 * limpid_syntax::MAX_NESTING;

/// One macro expansion.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layer(u32);

impl Layer {
    /// Code that no macro wrote.
    pub const CALLER: Layer = Layer(0);
}

/// A span of bytes, and the index of its `Place`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Origin {
    pub span: Span,
    place: u32,
}

impl Origin {
    /// The origin of a node that lowering made: it stands where its parent does.
    pub const INHERITED: Origin = Origin { span: Span { start: 0, end: 0 }, place: u32::MAX };

    pub fn or(self, other: Origin) -> Origin {
        if self.place == u32::MAX { other } else { self }
    }
}

#[derive(Clone, Copy)]
pub struct Place {
    pub file: Symbol,
    pub line: u32,
    /// The macro call that this line was expanded from.
    pub expanded_from: Option<Origin>,
}

/// A mistake in the program's syntax.
pub struct Fault {
    pub message: String,
    pub origin: Origin,
}

pub type Lowered<T> = Result<T, Box<Fault>>;

pub fn fault<T>(origin: Origin, message: impl Into<String>) -> Lowered<T> {
    Err(Box::new(Fault { message: message.into(), origin }))
}

struct Expansion {
    module: Module,
    caller: Layer,
}

#[derive(Default)]
pub struct Context {
    expansions: Vec<Expansion>,
    places: Vec<Place>,
    roots: Roots,
}

impl Context {
    /// Keeps a value alive while trees refer to it.
    pub fn keep(&self, value: Value) -> Value {
        if value.object().is_some() { self.roots.push(value) } else { value }
    }

    /// Starts the expansion of a macro of `module`.
    pub fn new_layer(&mut self, module: Module, caller: Layer) -> Layer {
        self.expansions.push(Expansion { module, caller });
        Layer(self.expansions.len() as u32)
    }

    fn expansion(&self, layer: Layer) -> Option<&Expansion> {
        self.expansions.get(layer.0.checked_sub(1)? as usize)
    }

    /// The layer that `esc` leads to.
    pub fn caller(&self, layer: Layer) -> Option<Layer> {
        self.expansion(layer).map(|expansion| expansion.caller)
    }

    /// Where the globals of a layer are, for code that runs in `current`.
    pub fn module(&self, layer: Layer, current: Module) -> Module {
        self.expansion(layer).map_or(current, |expansion| expansion.module)
    }

    pub fn new_origin(&mut self, place: Place) -> Origin {
        self.places.push(place);
        Origin { span: Span::default(), place: self.places.len() as u32 - 1 }
    }

    pub fn origin_at(&mut self, file: Symbol, line: u32) -> Origin {
        self.new_origin(Place { file, line, expanded_from: None })
    }

    pub fn place(&self, origin: Origin) -> Place {
        let unknown = || Place { file: Symbol::new("none"), line: 0, expanded_from: None };
        self.places.get(origin.place as usize).copied().unwrap_or_else(unknown)
    }

    /// Turns a fault into an `ErrorException`.
    pub fn throwing<T>(&self, result: Lowered<T>) -> Outcome<T> {
        result.map_err(|fault| match self.place(fault.origin) {
            Place { line: 0, .. } => error(format!("syntax: {}", fault.message)),
            Place { file, line, .. } => error(format!("syntax: {} around {file}:{line}", fault.message)),
        })
    }
}
