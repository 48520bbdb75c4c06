//! Methods, and finding the one that a call means.
//!
//! A method is kept with the type name that its function belongs to, and a search walks up from the function's own.

use limpid_heap::Value;
use smallvec::SmallVec;

use crate::errors::error;
use crate::relations::{intersect_signature, is_subtype, match_signature, more_specific, types_equal};
use crate::sieve::Sieve;
use crate::*;

handle! {
    Method {
        0 pub name: Symbol,
        1 pub module: Module,
        2 pub file: Symbol,
        3 pub line: i64,
        /// A tuple type that starts with the function's type, under a `where` for each static parameter.
        4 pub signature: Value,
        /// Counts the function, and a trailing vararg as one.
        5 pub argument_count: i64,
        6 pub is_vararg: bool,
        7 pub argument_names: SimpleVector,
        8 pub source: CodeInfo,
        /// The function that gives the body of a generated method, else `nothing`.
        9 pub generator: Value,
        10 since: i64,
        /// The first world in which another method has replaced it.
        11 until / set_until: i64,
    }
}

pub struct Definition<'a> {
    pub module: Module,
    pub name: Symbol,
    pub file: Symbol,
    pub line: i64,
    /// The function's type comes first.
    pub argument_types: &'a [Value],
    pub static_parameters: &'a [TypeVar],
    pub argument_names: SimpleVector,
    pub source: CodeInfo,
    pub generator: Value,
}

/// A method that a call may reach.
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    pub method: Method,
    /// The value of each static parameter, or a `TypeVar` where the argument types leave it open.
    pub static_parameters: Vec<Value>,
    /// Those of the argument types that the method takes, as a tuple type.
    pub signature: Value,
    /// The method takes all of them.
    pub covers: bool,
}

const NEVER: i64 = 1 << 59;

/// The nearest type name that everything of this type falls under.
fn head_name(term: Value) -> TypeName {
    match Term::of(term) {
        Term::Data(data) => data.name(),
        Term::All(all) => head_name(all.body()),
        Term::Var(variable) => head_name(variable.upper()),
        Term::Vararg(tail) => head_name(tail.element()),
        Term::Union(union) => {
            let other = head_name(union.b());
            let shared = head_name(union.a()).ancestors().find(|&name| other.ancestors().any(|each| each == name));
            shared.unwrap_or(Known::Any.name())
        }
        Term::Bottom | Term::Plain => Known::Any.name(),
    }
}

/// Where the methods for these argument types are kept, and whether they are constructors.
fn home(types: &[Value]) -> (TypeName, bool) {
    let is_keyword_call = types[0] == Known::KeywordCall.value() && types.len() > 2;
    let function = types[if is_keyword_call { 2 } else { 0 }];
    let name = head_name(function);
    if name.ancestors().all(|name| name != Known::Type.name()) {
        return (name, false);
    }
    let described = unwrap_all(function).cast::<DataType>().and_then(DataType::described_type);
    (described.map_or(Known::Any.name(), head_name), true)
}

fn sifted(list: SimpleVector, sieve: Sieve) -> impl Iterator<Item = Method> {
    let entries = list.values().as_chunks::<3>().0.iter();
    entries.filter(move |entry| sieve.meets([entry[0], entry[1]])).map(|entry| Method::from_field(entry[2]))
}

/// The methods that a call might reach, and few others.
fn candidates(types: &[Value], world: World) -> impl Iterator<Item = Method> + use<> {
    let (name, is_constructor) = home(types);
    let lists = name.ancestors().map(move |name| if is_constructor { name.constructors() } else { name.methods() });
    let lists = lists.chain(is_constructor.then(|| Known::Any.name().methods()));
    let sieve = Sieve::of_call(types);
    let methods = lists.flat_map(move |list| sifted(list, sieve));
    methods.filter(move |method| (method.since()..method.until()).contains(&(world as i64)))
}

/// The world since which a search for these argument types has had the same answer.
pub fn last_change(types: &[Value]) -> World {
    home(types).0.ancestors().map(TypeName::changed).max().unwrap_or(0) as World
}

/// A quick test by names alone, which is true of any two types that share a value.
fn may_overlap(actual: Value, declared: Value) -> bool {
    match (Term::of(actual), Term::of(declared)) {
        (Term::Data(actual), Term::Data(declared)) => match (actual.described_type(), declared.described_type()) {
            (Some(actual), Some(declared)) => actual == BOTTOM || may_overlap(actual, declared),
            (Some(_), None) => {
                declared.name().ancestors().any(|name| name == Known::Type.name()) || declared.value() == any()
            }
            _ => {
                actual.name().ancestors().any(|name| name == declared.name())
                    || actual.is_abstract() && declared.name().ancestors().any(|name| name == actual.name())
            }
        },
        (Term::Data(_), Term::Union(union)) => may_overlap(actual, union.a()) || may_overlap(actual, union.b()),
        (_, Term::All(all)) => may_overlap(actual, all.body()),
        (_, Term::Var(variable)) => may_overlap(actual, variable.upper()),
        (_, Term::Vararg(tail)) => may_overlap(actual, tail.element()),
        _ => true,
    }
}

fn is_open_ended(types: &[Value]) -> bool {
    types.last().is_some_and(|last| last.cast::<Vararg>().is_some())
}

fn argument_types(signature: Value) -> &'static [Value] {
    unwrap_all(signature).cast::<DataType>().map_or(&[], DataType::parameters)
}

impl Method {
    pub fn argument_types(self) -> &'static [Value] {
        argument_types(self.signature())
    }

    fn may_take(self, types: &[Value]) -> bool {
        let declared = self.argument_types();
        let counts_fit = declared.len() == types.len()
            || is_open_ended(declared) && types.len() + 1 >= declared.len()
            || is_open_ended(types) && declared.len() + 1 >= types.len();
        let shared = types.len() - usize::from(is_open_ended(types));
        counts_fit
            && types[..shared].iter().zip(declared).rev().all(|(&actual, &declared)| may_overlap(actual, declared))
    }

    /// Adds a method in a new world, in place of one with the same signature.
    pub fn define(definition: Definition) -> Outcome<Method> {
        let Definition { module, name, file, line, argument_types: types, argument_names, source, generator, .. } =
            definition;
        let is_valid = |each: &Value| !matches!(Term::of(*each), Term::Plain | Term::Bottom);
        if let Some(position) = types.iter().position(|each| !is_valid(each)) {
            let argument = argument_names.values().get(position).and_then(|name| name.cast::<Symbol>()).unwrap_or(name);
            let place = format!("in method definition for {name} at {file}:{line}");
            return Err(errors::argument_error(format!("invalid type for argument {argument} {place}")));
        }
        if head_name(types[0]).ancestors().any(|name| name == Known::Builtin.name()) {
            return Err(error(format!("cannot add methods to builtin function `{name}`")));
        }
        // Every static parameter keeps its place, even one that the signature does not use.
        let wrap = |body: Value, &variable: &TypeVar| {
            let is_open = crate::types::any_free_under(variable, body, &mut SmallVec::new(), &|_| true);
            UnionAll::allocate(variable, body, None, is_open).value()
        };
        let signature = definition.static_parameters.iter().rev().fold(apply_type(Known::Tuple.value(), types)?, wrap);
        let (home, is_constructor) = home(types);
        let list = if is_constructor { home.constructors() } else { home.methods() };
        let world = advance_world() as i64;
        let spelt = argument_types(signature);
        let sieve = Sieve::of_signature(spelt);
        for old in sifted(list, sieve).filter(|old| old.until() == NEVER) {
            let known = old.argument_types();
            let is_alike = known.len() == spelt.len()
                && known.iter().zip(spelt).rev().all(|(&a, &b)| head_name(a) == head_name(b));
            if is_alike && types_equal(old.signature(), signature) {
                old.set_until(world);
            }
        }
        let (count, is_vararg) = (types.len() as i64, is_open_ended(types));
        let method = Method::allocate(
            name,
            module,
            file,
            line,
            signature,
            count,
            is_vararg,
            argument_names,
            source,
            generator,
            world,
            NEVER,
        );
        let [first, second] = sieve.values();
        let list = list.with(&[first, second, method.value()]);
        if is_constructor {
            home.set_constructors(list);
        } else {
            home.set_methods(list);
        }
        home.set_changed(world);
        Ok(method)
    }

    fn beats(self, other: Method) -> bool {
        more_specific(self.signature(), other.signature())
    }
}

/// The most specific method that takes every call with these argument types; none if it is missing or ambiguous.
pub fn lookup(types: &[Value], world: World) -> Option<Match> {
    let signature = tuple_type(types);
    let applicable = candidates(types, world).filter(|method| method.may_take(types)).filter_map(|method| {
        let static_parameters = match_signature(signature, method.signature())?;
        Some(Match { method, static_parameters, signature, covers: true })
    });
    let mut matches: SmallVec<[Match; 4]> = applicable.collect();
    let best = (0..matches.len())
        .reduce(|best, next| if matches[next].method.beats(matches[best].method) { next } else { best })?;
    let best = matches.swap_remove(best);
    // Specificity is not always transitive, so a rival also loses by losing to a method that the best one beats.
    let is_beaten = |rival: Method| {
        best.method.beats(rival)
            || !rival.beats(best.method)
                && matches.iter().any(|other| best.method.beats(other.method) && other.method.beats(rival))
    };
    matches.iter().all(|rival| is_beaten(rival.method)).then_some(best)
}

/// The methods that calls of this tuple type may reach, more specific ones first; none if there are more than `limit`.
pub fn matching(signature: Value, world: World, limit: usize) -> Option<Vec<Match>> {
    let types = argument_types(signature);
    let mut methods: Vec<Method> = if types.is_empty() {
        Vec::new()
    } else {
        candidates(types, world).filter(|method| method.may_take(types)).collect()
    };
    // A method that takes every call hides those that it beats, which then need no intersection.
    let covering: Vec<Method> =
        methods.iter().copied().filter(|method| is_subtype(signature, method.signature())).collect();
    methods.retain(|&method| !covering.iter().any(|&cover| cover != method && cover.beats(method)));
    let mut matches: Vec<Match> = Vec::new();
    for method in methods {
        let covers = covering.contains(&method);
        let found = match covers.then(|| match_signature(signature, method.signature())).flatten() {
            Some(static_parameters) => Some((signature, static_parameters)),
            None => intersect_signature(signature, method.signature()),
        };
        if let Some((signature, static_parameters)) = found {
            if matches.len() >= limit.saturating_mul(2) {
                return None;
            }
            let position = matches.iter().position(|other| method.beats(other.method)).unwrap_or(matches.len());
            matches.insert(position, Match { method, static_parameters, signature, covers });
        }
    }
    let mut kept: Vec<Match> = Vec::new();
    for next in matches {
        let hides =
            |other: &Match| is_subtype(next.signature, other.method.signature()) && other.method.beats(next.method);
        if !kept.iter().any(hides) {
            kept.push(next);
        }
    }
    (kept.len() <= limit).then_some(kept)
}
