//! Code that is ready to run: a method's body unpacked, or a generated method's made.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;
use limpid_builtins::{Builtin, engine};
use limpid_heap::{Value, pin};
use limpid_lower::code::{Code, GlobalName, Label, Operand, Statement};
use limpid_object::errors::Frame;
use limpid_object::*;
use smallvec::SmallVec;

pub struct Body {
    pub code: Code,
    /// None for top-level code.
    pub method: Option<Method>,
    /// The active handler of each statement; empty if there is none.
    handlers: Vec<Option<Label>>,
    /// Whether a call from within `@inbounds` runs differently.
    pub observes_bounds: bool,
    /// A method that measures. The protected region that it measures is compiled, or the interpreter's boxes would count.
    pub(crate) measures: bool,
    pub has_run: Cell<bool>,
    /// What the global of each statement meant when it last ran, and in which world.
    pub(crate) globals: Box<[Cell<(World, Resolved)>]>,
}

/// A body that only passes its arguments on, and so needs no frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Forward {
    Return(Source),
    Builtin(Builtin, SmallVec<[Source; 4]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Argument(u32),
    Constant(Value),
}

thread_local! {
    /// By method, and for a generated one by signature too.
    static BODIES: RefCell<HashMap<(Method, Value), &'static Body>> = RefCell::default();
}

impl Body {
    pub(crate) fn new(code: Code, method: Option<Method>) -> Body {
        let has = |test: fn(&Statement) -> bool| code.statements.iter().any(test);
        Body {
            handlers: if has(|each| matches!(each, Statement::Enter { .. })) { code.handlers() } else { Vec::new() },
            observes_bounds: code.flags.propagate_inbounds || has(|each| matches!(each, Statement::BoundsCheck { .. })),
            globals: vec![Cell::new((0, Resolved::Undefined)); code.statements.len()].into(),
            measures: method.is_some()
                && code.constants.iter().any(|&constant| Builtin::of(constant) == Some(Builtin::Measuring)),
            has_run: Cell::new(false),
            method,
            code,
        }
    }

    /// The body for a call of this tuple type, which must be a leaf if the method is generated.
    pub fn of(method: Method, signature: Value, static_parameters: &[Value]) -> Outcome<&'static Body> {
        let is_generated = method.generator() != Value::NOTHING;
        let key = (method, if is_generated { signature } else { Value::NOTHING });
        if let Some(body) = BODIES.with_borrow(|bodies| bodies.get(&key).copied()) {
            return Ok(body);
        }
        let mut code = Code::unpack(method.source());
        if is_generated {
            let types = DataType::from_field(signature).parameters();
            let call = limpid_heap::Roots::from([&[method.generator()], static_parameters, types].concat());
            let expression = call.with(|call| engine().call(call))?;
            code = limpid_lower::lower_generated(engine(), method.module(), &code, expression)?;
            code.constants.iter().for_each(|&constant| _ = pin(constant));
        }
        let body = Box::leak(Box::new(Body::new(code, Some(method))));
        Ok(BODIES.with_borrow_mut(|bodies| *bodies.entry(key).or_insert(body)))
    }

    #[inline]
    pub fn handler(&self, statement: usize) -> Option<Label> {
        self.handlers.get(statement).copied().flatten()
    }

    pub fn constant<T: Handle>(&self, index: u32) -> T {
        T::from_field(self.code.constants[index as usize])
    }

    pub fn global(&self, name: GlobalName) -> (Module, Symbol) {
        (self.constant(name.module), self.constant(name.name))
    }

    /// Where a statement stands, as a trace shows it.
    pub fn frame(&self, statement: usize) -> Frame {
        let mut location = self.code.locations[self.code.origins[statement] as usize];
        while let Some(outer) = location.expanded_from {
            let call = self.code.locations[outer as usize];
            if call.file == location.file {
                break;
            }
            location = call;
        }
        Frame {
            method: self.method,
            file: self.constant(location.file),
            line: location.line,
            span: location.span,
            is_inlined: false,
        }
    }

    /// `constant` gives the value of a global that is one.
    pub fn forward(
        &self,
        static_parameters: &[Value],
        mut constant: impl FnMut(Module, Symbol) -> Option<Value>,
    ) -> Option<Forward> {
        let code = &self.code;
        let is_simple = |each: &Statement| {
            matches!(each, Statement::Global { .. } | Statement::StaticParameter { .. } | Statement::Move { .. })
        };
        let calls = code.statements.iter().filter(|each| !is_simple(each)).count();
        if code.is_vararg || code.statements.len() > 12 || calls > 2 {
            return None;
        }
        let mut slots: SmallVec<[Option<Source>; 16]> = (0..code.slot_names.len() as u32)
            .map(|slot| (slot < code.argument_count).then_some(Source::Argument(slot)))
            .collect();
        let mut call = None;
        for statement in &code.statements {
            let source = |operand: Operand| match operand {
                Operand::Slot(slot) => slots[slot as usize],
                Operand::Constant(index) => Some(Source::Constant(code.constants[index as usize])),
            };
            let (to, value) = match *statement {
                Statement::Return { value } => {
                    return match call {
                        Some((to, forward)) => (value == Operand::Slot(to)).then_some(forward),
                        None => source(value).map(Forward::Return),
                    };
                }
                _ if call.is_some() => return None,
                Statement::Move { to, from } => (to, source(from)?),
                Statement::Global { to, name } => {
                    (to, Source::Constant(constant(self.global(name).0, self.global(name).1)?))
                }
                Statement::StaticParameter { to, index } => (
                    to,
                    Source::Constant(
                        Some(static_parameters[index as usize]).filter(|&value| !has_free_variables(value))?,
                    ),
                ),
                Statement::Call { to, ref arguments, inbounds: false, .. } => {
                    let Source::Constant(function) = source(arguments[0])? else { return None };
                    let sources = arguments[1..].iter().map(|&argument| source(argument)).collect::<Option<_>>()?;
                    // A throw needs its frame, for the trace.
                    let builtin =
                        Builtin::of(function).filter(|&builtin| !matches!(builtin, Builtin::Throw | Builtin::Splat))?;
                    call = Some((to, Forward::Builtin(builtin, sources)));
                    continue;
                }
                _ => return None,
            };
            slots[to as usize] = Some(value);
        }
        None
    }
}
