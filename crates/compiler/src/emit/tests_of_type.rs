//! `isa`, `typeof` and `===`.

use limpid_builtins::Fact;
use limpid_heap::{FLOAT_TAG, HEADER_BYTES, INT_TAG, SHAPES_ADDRESS, Shape, TAG_BITS, TypeIndex, Value};
use limpid_ir::low::{Binary, Region, Test, Type};
use limpid_ir::{Id, Operands};
use limpid_object::*;

use super::assembler::{Address, Assembler};
use super::boxing::{has_bit, has_tag};
use super::{Emitter, Held, Repr, to};

fn header_index(out: &mut Assembler, object: Id) -> Id {
    out.load(Type::I32, Address::guarded(object, -(HEADER_BYTES as i32), Region::Immutable))
}

/// Whether only the very same word is identical to a value of which this is known.
fn is_unique_word(fact: Fact) -> bool {
    let is_compared_by_contents = |data: DataType| {
        [Known::JuliaString, Known::SimpleVector, Known::DataType].iter().any(|&known| data.is_a(known))
    };
    fact.cases().iter().all(|case| match case.constant() {
        Some(value)
            if value.object().is_none() || value.cast::<DataType>().is_some_and(|data| !data.has_free_variables()) =>
        {
            true
        }
        _ => unwrap_all(case.exact_type().map_or(case.ty(), DataType::value)).cast::<DataType>().is_some_and(|data| {
            data.is_mutable() && !is_compared_by_contents(data)
                || data.layout().is_some() && data.index().shape().is_immediate
        }),
    })
}

impl Emitter<'_> {
    pub(super) fn isa(&mut self, value: &Held, ty: Value) -> Id {
        let fact = if matches!(value.repr, Repr::Scalar(..) | Repr::Known(_)) { value.repr.fact() } else { value.fact };
        let (inside, outside) = (fact.meet(ty), fact.without(ty));
        if inside == Fact::Never || outside == Fact::Never {
            return self.out.truth(outside == Fact::Never);
        }
        if let Repr::Split(members) = value.repr {
            let verdicts: Vec<(usize, Fact)> =
                value.possible_members().into_iter().map(|index| (index, Fact::of(members[index].0))).collect();
            if verdicts.iter().any(|(_, member)| !member.is_within(ty) && member.meet(ty) != Fact::Never) {
                return self.for_members(value, &[Type::I8], |emitter, member| {
                    Operands::from_slice(&[emitter.isa(&member, ty)])
                })[0];
            }
            return verdicts.iter().filter(|(_, member)| member.is_within(ty)).fold(
                self.out.truth(false),
                |any, &(index, _)| {
                    let is_this = self.out.test_with(Test::Equal, value.leaves[0], index as i128);
                    self.out.binary(Binary::Or, any, is_this)
                },
            );
        }
        if let (Repr::Record(_, fields), Some(wanted)) = (value.repr, limpid_builtins::fixed_elements(ty))
            && wanted.len() == fields.len()
            && wanted
                .iter()
                .all(|&element| Fact::of(element).exact_type().is_some_and(|exact| exact.value() == element))
        {
            return wanted.iter().enumerate().fold(self.out.truth(true), |all, (index, &element)| {
                let fits = self.isa(&value.part(index), element);
                self.out.both(all, fits)
            });
        }
        let word = self.boxed(value);
        if let Some(only) = outside.constant().filter(|_| is_unique_word(outside)) {
            let only = self.out.word(only);
            return self.out.test(Test::NotEqual, word, only);
        }
        let wanted = if inside.cases().len() <= union_members(ty).len().max(2) && inside.is_within(ty) {
            inside
        } else {
            Fact::of(ty)
        };
        wanted.cases().into_iter().fold(self.out.truth(false), |any, case| {
            let is_this = self.word_isa(word, case);
            self.out.binary(Binary::Or, any, is_this)
        })
    }

    fn word_isa(&mut self, word: Id, case: Fact) -> Id {
        if let Some(only) = case.constant().filter(|_| is_unique_word(case)) {
            let only = self.out.word(only);
            return self.out.test(Test::Equal, word, only);
        }
        let Some(data) = case.ty().cast::<DataType>().filter(|data| data.layout().is_some()) else {
            let ty = self.out.word(case.ty());
            return self.out.help(to::isa(), &[word, ty]);
        };
        let on_heap = |out: &mut Assembler| {
            let is_object = has_tag(out, word, 0);
            let has_header = |out: &mut Assembler| {
                let index = header_index(out, word);
                out.test_with(Test::Equal, index, data.index().0.into())
            };
            out.either(is_object, false, has_header, |out| out.truth(false))
        };
        let bits = self.out.integer(word);
        let is_tagged = match data.index() {
            TypeIndex::INT64 => has_tag(&mut self.out, word, INT_TAG),
            TypeIndex::FLOAT64 => has_bit(&mut self.out, bits, FLOAT_TAG),
            index if index.shape().is_immediate => {
                let low = self.out.resize(bits, Type::I32, false);
                return self.out.test_with(Test::Equal, low, Value::immediate(index, 0).word().into());
            }
            _ => return on_heap(&mut self.out),
        };
        self.out.either(is_tagged, false, |out| out.truth(true), on_heap)
    }

    /// The `DataType` of a value, as a word.
    pub(super) fn type_of(&mut self, value: &Held) -> Id {
        if let Some(exact) = value.fact.exact_type() {
            return self.out.word(exact.value());
        }
        if let Repr::Split(_) = value.repr {
            return self
                .for_members(value, &[Type::Ptr], |emitter, member| Operands::from_slice(&[emitter.type_of(&member)]))
                [0];
        }
        let word = self.boxed(value);
        let from_tag = |out: &mut Assembler| {
            let bits = out.integer(word);
            let low = out.resize(bits, Type::I32, false);
            let immediate = out.binary_with(Binary::ShiftRight, low, TAG_BITS.into());
            let [int, float] =
                [TypeIndex::INT64, TypeIndex::FLOAT64].map(|index| out.constant(Type::I32, index.0.into()));
            let (is_int, is_float) = (has_bit(out, bits, INT_TAG), has_bit(out, bits, FLOAT_TAG));
            let unless_float = out.select(is_int, int, immediate);
            out.select(is_float, float, unless_float)
        };
        let is_object = has_tag(&mut self.out, word, 0);
        let index = self.out.either(is_object, false, |out| header_index(out, word), from_tag);
        let (table, index) =
            (self.out.constant(Type::Ptr, SHAPES_ADDRESS as u128), self.out.resize(index, Type::I64, false));
        let shape = self.out.element(table, index, size_of::<Shape>() as u32);
        self.out
            .load(Type::Ptr, Address::guarded(shape, std::mem::offset_of!(Shape, datatype) as i32, Region::Immutable))
    }

    pub(super) fn identical(&mut self, a: &Held, b: &Held) -> Id {
        if a.fact.meet(b.fact.ty()) == Fact::Never && b.fact.meet(a.fact.ty()) == Fact::Never {
            return self.out.truth(false);
        }
        for (one, other) in [(a, b), (b, a)] {
            if one.fact.constant().is_some() && one.fact.widened() == one.fact && is_unique_word(one.fact) {
                return self.isa(other, one.fact.ty());
            }
            if let Repr::Split(_) = one.repr {
                return self.for_members(one, &[Type::I8], |emitter, member| {
                    Operands::from_slice(&[emitter.identical(&member, other)])
                })[0];
            }
        }
        let shared = a.fact.exact_type().filter(|&data| Some(data) == b.fact.exact_type());
        match shared.map(|data| Repr::of(Fact::of(data.value()))) {
            Some(repr @ Repr::Scalar(..)) => {
                let [a, b] = [a, b].map(|side| {
                    let scalar = self.convert(side, repr)[0];
                    self.out.integer(scalar)
                });
                self.out.test(Test::Equal, a, b)
            }
            Some(repr @ Repr::Record(_, fields)) => {
                let [a, b] = [a, b].map(|side| Held::new(repr, &self.convert(side, repr), side.fact));
                (0..fields.len()).fold(self.out.truth(true), |all, index| {
                    let is_same = self.identical(&a.part(index), &b.part(index));
                    self.out.both(all, is_same)
                })
            }
            _ => {
                let words = [self.boxed(a), self.boxed(b)];
                let is_same = self.out.test(Test::Equal, words[0], words[1]);
                if is_unique_word(a.fact) || is_unique_word(b.fact) {
                    return is_same;
                }
                let by_contents = |out: &mut Assembler| {
                    if shared != Some(Known::JuliaString.datatype()) {
                        return out.help(to::identical(), &words);
                    }
                    let lengths = words.map(|string| out.load(Type::I64, Address::safe(string, 0, Region::Immutable)));
                    // A string ends with a zero, so even an empty one has a first byte.
                    let firsts = words.map(|string| out.load(Type::I8, Address::safe(string, 8, Region::Bits)));
                    let [is_as_long, starts_alike] = [lengths, firsts].map(|[a, b]| out.test(Test::Equal, a, b));
                    let may_be_same = out.both(is_as_long, starts_alike);
                    out.either(may_be_same, false, |out| out.help(to::same_bytes(), &words), |out| out.truth(false))
                };
                self.out.either(is_same, false, |out| out.truth(true), by_contents)
            }
        }
    }
}
