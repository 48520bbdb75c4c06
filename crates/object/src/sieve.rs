//! Two words that sum up a list of argument types, so that a search passes over most methods without reading them.
//!
//! The number of arguments and each of the first three has a lane of bits. A signature sets the bits of the names that
//! it accepts, and a call those of all the names that its types fall under. They match only if every lane shares a bit.

use limpid_heap::Value;

use crate::*;

#[derive(Clone, Copy)]
struct Lane {
    word: usize,
    shift: u32,
    width: u32,
}

const COUNT: Lane = Lane { word: 0, shift: 0, width: 8 };
const ARGUMENTS: [Lane; 3] = [
    Lane { word: 0, shift: 8, width: 52 },
    Lane { word: 1, shift: 0, width: 37 },
    Lane { word: 1, shift: 37, width: 23 },
];

impl Lane {
    const fn full(self) -> u64 {
        ((1 << self.width) - 1) << self.shift
    }

    /// A name has another bit where it stands within `Type{…}`.
    fn bit(self, name: TypeName, is_described: bool) -> u64 {
        1 << (self.shift + (name.name().hash() >> (8 * u32::from(is_described))) % self.width)
    }

    fn accepted(self, declared: Value, is_described: bool) -> u64 {
        match Term::of(declared) {
            Term::Union(union) => self.accepted(union.a(), is_described) | self.accepted(union.b(), is_described),
            Term::All(all) => self.accepted(all.body(), is_described),
            Term::Var(variable) => self.accepted(variable.upper(), is_described),
            Term::Data(data) if declared != any() && !holds_types(data) => self.bit(data.name(), is_described),
            Term::Data(data) if declared != any() && !is_described => {
                self.accepted(data.described_type().unwrap_or_else(any), true)
            }
            _ if is_described => self.bit(Known::Type.name(), false),
            _ => self.full(),
        }
    }

    fn offered(self, actual: Value) -> u64 {
        let line = |data: DataType, is_described: bool| {
            data.name().ancestors().fold(0, |bits, name| bits | self.bit(name, is_described))
        };
        let Some(data) = unwrap_all(actual).cast::<DataType>() else { return self.full() };
        match data.described_type().and_then(|described| unwrap_all(described).cast::<DataType>()) {
            Some(described) => line(described, true) | self.bit(Known::Type.name(), false),
            None if data.is_abstract() || holds_types(data) => self.full(),
            None => line(data, false),
        }
    }
}

fn holds_types(data: DataType) -> bool {
    data.is_a(Known::Type) || data.name().parent() == Some(Known::Type.name())
}

#[derive(Clone, Copy)]
pub(crate) struct Sieve([u64; 2]);

impl Sieve {
    /// The function's type comes first, here and in `of_call`.
    pub fn of_signature(types: &[Value]) -> Sieve {
        Sieve::new(types, |lane, declared| lane.accepted(declared, false))
    }

    pub fn of_call(types: &[Value]) -> Sieve {
        Sieve::new(types, Lane::offered)
    }

    fn new(types: &[Value], bits: impl Fn(Lane, Value) -> u64) -> Sieve {
        let tail = types.last().and_then(|last| last.cast::<Vararg>());
        let fixed = &types[..types.len() - usize::from(tail.is_some())];
        let least = 1 << fixed.len().min(COUNT.width as usize - 1);
        let mut words = [if tail.is_some() { COUNT.full() & !(least - 1) } else { least }, 0];
        for (index, lane) in ARGUMENTS.into_iter().enumerate() {
            words[lane.word] |= fixed.get(index + 1).map_or(lane.full(), |&each| bits(lane, each));
        }
        Sieve(words)
    }

    /// As it is kept in a list of methods.
    pub fn values(self) -> [Value; 2] {
        self.0.map(|word| Value::int(word as i64))
    }

    #[inline]
    pub fn meets(self, kept: [Value; 2]) -> bool {
        let shared = [0, 1].map(|word| self.0[word] & kept[word].inline_bits());
        shared[COUNT.word] & COUNT.full() != 0 && ARGUMENTS.iter().all(|lane| shared[lane.word] & lane.full() != 0)
    }
}
