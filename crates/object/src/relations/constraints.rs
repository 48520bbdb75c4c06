//! What a proof of subtyping knows about its variables.
//!
//! No type is rewritten: a term travels with the scope that gives its variables meaning. Facts are only ever appended,
//! so going back on a choice is a truncation. Each step takes the rest of the proof as a closure, and so can try
//! another choice when the rest fails.

use limpid_heap::Value;
use smallvec::SmallVec;

use super::occurrence::Occurrences;
use crate::types::any_free;
use crate::*;

/// Bounds that lead to further bounds this many times are taken to be circular.
const LONGEST_CHAIN: u8 = 40;

/// The number of an opened `where`, from one. It also names the scope in which that `where` is innermost.
pub(super) type Slot = u32;
pub(super) const OUTSIDE: Slot = 0;

/// The rest of the proof.
pub(super) type Rest<'a> = &'a mut dyn FnMut(&mut Solver) -> bool;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Scoped {
    pub term: Value,
    pub scope: Slot,
    /// Added to a variable that is a length.
    pub offset: i32,
}

impl Scoped {
    pub fn outside(term: Value) -> Scoped {
        Scoped { term, scope: OUTSIDE, offset: 0 }
    }

    /// A part of this term.
    pub fn part(self, term: Value) -> Scoped {
        Scoped { term, scope: self.scope, offset: 0 }
    }
}

/// Where in the two types a comparison is made.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// The parameters and `Vararg`s around it. A variable cannot depend on one that was opened deeper.
    pub depth: u16,
    /// Tells the elements of tuples apart, at any nesting.
    pub path: u32,
    pub is_element: bool,
    pub is_invariant: bool,
    /// Some values of the left type have nothing here.
    pub is_optional: bool,
    pub chain: u8,
}

impl Position {
    pub fn element(self, index: usize) -> Position {
        Position { path: (self.path ^ (index as u32 + 1)).wrapping_mul(0x9e37_79b1), is_element: true, ..self }
    }

    pub fn parameter(self) -> Position {
        Position { depth: self.depth + 1, is_element: false, is_invariant: true, ..self }
    }

    pub fn optional(self) -> Position {
        Position { is_optional: true, ..self }
    }

    pub fn repeated(self) -> Position {
        Position { depth: self.depth + 1, is_optional: self.is_optional || !self.is_invariant, ..self }
    }

    fn in_bound(self) -> Option<Position> {
        (self.chain < LONGEST_CHAIN).then_some(Position { is_element: false, chain: self.chain + 1, ..self })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub declared: TypeVar,
    pub body: Value,
    pub outer: Slot,
    pub depth: u16,
    /// The proof may choose it. Otherwise the proof must hold whatever it is.
    pub is_chosen: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relation {
    Above,
    Below,
    Equal,
}

/// Says that the variable is above, below or equal to the term.
#[derive(Clone, Copy)]
pub(super) struct Fact {
    pub slot: Slot,
    pub relation: Relation,
    pub other: Scoped,
    pub position: Position,
}

#[derive(Default)]
pub(super) struct Solver {
    variables: SmallVec<[Variable; 8]>,
    pub facts: SmallVec<[Fact; 8]>,
}

impl Solver {
    #[inline(never)]
    pub fn proves(a: Value, b: Value) -> bool {
        Solver::default().subtype(Scoped::outside(a), Scoped::outside(b), Position::default(), &mut |_| true)
    }

    pub fn variable(&self, slot: Slot) -> Variable {
        self.variables[slot as usize - 1]
    }

    /// Opens a `where`, and gives its body.
    pub fn open(&mut self, declared: TypeVar, body: Scoped, depth: u16, is_chosen: bool) -> Scoped {
        self.variables.push(Variable { declared, body: body.term, outer: body.scope, depth, is_chosen });
        Scoped { scope: self.variables.len() as Slot, ..body }
    }

    /// Runs one choice, and forgets what it learnt if it fails.
    #[inline]
    pub fn attempt(&mut self, choice: impl FnOnce(&mut Solver) -> bool) -> bool {
        let (variables, facts) = (self.variables.len(), self.facts.len());
        choice(self) || {
            self.variables.truncate(variables);
            self.facts.truncate(facts);
            false
        }
    }

    pub fn slot_of(&self, variable: TypeVar, mut scope: Slot) -> Slot {
        while scope != OUTSIDE && self.variable(scope).declared != variable {
            scope = self.variable(scope).outer;
        }
        scope
    }

    pub fn facts_of(&self, slot: Slot, relation: Relation) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter(move |fact| fact.slot == slot && fact.relation == relation)
    }

    /// Puts in a variable's value, if it has one. A variable that remains has its own slot as its scope.
    #[inline]
    pub fn resolve(&self, mut item: Scoped) -> Scoped {
        while let Term::Var(variable) = Term::of(item.term) {
            item.scope = self.slot_of(variable, item.scope);
            let Some(fact) = self.facts_of(item.scope, Relation::Equal).next() else { break };
            item = match fact.other.term.small_int() {
                Some(length) => Scoped::outside(Value::int(length + i64::from(item.offset))),
                None => Scoped { offset: fact.other.offset + item.offset, ..fact.other },
            };
        }
        item
    }

    /// Whether a resolved term is a variable that is still to be chosen.
    pub fn is_unknown(&self, item: Scoped) -> bool {
        item.term.cast::<TypeVar>().is_some() && item.scope != OUTSIDE && self.variable(item.scope).is_chosen
    }

    /// A declared bound of a resolved variable.
    pub fn bound(&self, item: Scoped, term: Value) -> Scoped {
        let scope = if item.scope == OUTSIDE { OUTSIDE } else { self.variable(item.scope).outer };
        Scoped { term, scope, offset: 0 }
    }

    /// Whether an opened variable without a value, that the term depends on, passes the test.
    pub fn depends_on(&self, item: Scoped, test: &dyn Fn(Slot) -> bool) -> bool {
        any_free(item.term, &mut SmallVec::new(), &|variable| {
            let found = self.resolve(item.part(variable.value()));
            match Term::of(found.term) {
                Term::Var(_) => found.scope != OUTSIDE && test(found.scope),
                _ => self.depends_on(found, test),
            }
        })
    }

    /// Notes that an unknown is above or below a term, which must then agree with its bounds on the other side.
    pub fn constrain(&mut self, slot: Slot, relation: Relation, other: Scoped, at: Position, rest: Rest) -> bool {
        let is_same =
            |fact: &&Fact| fact.other == other || fact.other.term == other.term && !has_free_variables(other.term);
        let known = self.facts_of(slot, relation).find(is_same).map(|fact| fact.position);
        if known.is_some() && !at.is_element && !at.is_invariant {
            return rest(self);
        }
        self.facts.push(Fact { slot, relation, other, position: at });
        if known.is_some() { rest(self) } else { self.fits_bounds(slot, relation, other, at, rest) }
    }

    /// Gives an unknown its value.
    pub fn assign(&mut self, slot: Slot, value: Scoped, at: Position, rest: Rest) -> bool {
        let depth = self.variable(slot).depth;
        let is_deeper = |other: Slot| !self.variable(other).is_chosen && self.variable(other).depth > depth;
        if self.depends_on(value, &is_deeper) {
            return false;
        }
        self.facts.push(Fact { slot, relation: Relation::Equal, other: value, position: at });
        self.fits_bounds(slot, Relation::Above, value, at, &mut |solver| {
            solver.fits_bounds(slot, Relation::Below, value, at, rest)
        })
    }

    fn fits_bounds(&mut self, slot: Slot, relation: Relation, other: Scoped, at: Position, rest: Rest) -> bool {
        let Variable { declared, outer, .. } = self.variable(slot);
        let (opposite, term, widest) = match relation {
            Relation::Above => (Relation::Below, declared.upper(), any()),
            _ => (Relation::Above, declared.lower(), BOTTOM),
        };
        let declared = (term != widest).then_some(Scoped { term, scope: outer, offset: 0 });
        let bounds: SmallVec<[Scoped; 4]> =
            declared.into_iter().chain(self.facts_of(slot, opposite).map(|fact| fact.other)).collect();
        at.in_bound().is_some_and(|at| self.fits_each(&bounds, relation, other, at, rest))
    }

    fn fits_each(&mut self, bounds: &[Scoped], relation: Relation, other: Scoped, at: Position, rest: Rest) -> bool {
        let Some((&bound, bounds)) = bounds.split_first() else { return rest(self) };
        let (a, b) = if relation == Relation::Above { (other, bound) } else { (bound, other) };
        self.subtype(a, b, at, &mut |solver| solver.fits_each(bounds, relation, other, at, rest))
    }

    /// The diagonal rule: a variable that stands for several elements, and for no parameter, is one concrete type.
    pub fn respects_diagonal(&self, slot: Slot) -> bool {
        let mut elements = self.facts_of(slot, Relation::Above).filter(|fact| fact.position.is_element);
        let Some(first) = elements.next() else { return true };
        let Variable { declared, body, outer, .. } = self.variable(slot);
        if elements.all(|fact| fact.position.path == first.position.path) {
            return true;
        }
        let least = Some(Scoped { term: declared.lower(), scope: outer, offset: 0 }).filter(|low| low.term != BOTTOM);
        if least.is_some_and(|least| has_free_variables(least.term) || self.concrete_type(least).is_none()) {
            return true;
        }
        let least = least.filter(|_| first.other.term.cast::<TypeVar>().is_none());
        let mut lowers = self.facts_of(slot, Relation::Above).map(|fact| fact.other).chain(least);
        let concrete = self.concrete_type(first.other);
        let is_same = |lower: Scoped| {
            self.concrete_type(lower).zip(concrete).is_some_and(|(a, b)| a == b || self.is_same_type(a, b))
        };
        lowers.all(is_same) || Occurrences::of(declared, body).is_invariant
    }

    fn is_same_type(&self, a: Scoped, b: Scoped) -> bool {
        let mut copy = Solver { variables: self.variables.clone(), facts: self.facts.clone() };
        copy.equal(a, b, Position::default(), &mut |_| true)
    }

    /// The one concrete type that all the values of a term have.
    fn concrete_type(&self, item: Scoped) -> Option<Scoped> {
        let item = self.resolve(item);
        match Term::of(item.term) {
            Term::Data(data) if data.is_concrete() => Some(Scoped::outside(item.term)),
            Term::Data(data) => match data.described_type() {
                Some(described) => is_type(described).then(|| Scoped::outside(type_of(described).value())),
                None if data.is_tuple() => {
                    let is_concrete = |&element: &Value| match element.cast::<Vararg>() {
                        Some(tail) => tail.count().is_some() && self.concrete_type(item.part(tail.element())).is_some(),
                        None => self.concrete_type(item.part(element)).is_some(),
                    };
                    data.parameters().iter().all(is_concrete).then_some(item)
                }
                None => (!data.is_abstract()).then_some(item),
            },
            Term::Var(_) if self.is_unknown(item) => Some(item),
            Term::Var(variable) => self.concrete_type(self.bound(item, variable.upper())).or_else(|| {
                let is_diagonal = || Occurrences::of(variable, self.variable(item.scope).body).is_diagonal();
                let may_be_concrete =
                    variable.lower() == BOTTOM || variable.lower().cast().is_some_and(DataType::is_concrete);
                (item.scope != OUTSIDE && may_be_concrete && is_diagonal()).then_some(item)
            }),
            Term::Plain => Some(Scoped::outside(item.term)),
            Term::All(_) => {
                let described = unwrap_all(item.term).cast().and_then(DataType::described_type)?;
                described.cast::<DataType>().map(|_| Scoped::outside(Known::DataType.value()))
            }
            _ => None,
        }
    }
}
