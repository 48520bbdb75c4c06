//! From one representation of a value to another.

use limpid_builtins::{Builtin, Fact};
use limpid_heap::{FLOAT_BIAS, FLOAT_ROTATION, FLOAT_TAG, INT_TAG, TAG_BITS, TAG_MASK, Value};
use limpid_ir::low::{Binary, Region, Test, Type};
use limpid_ir::{Id, Operands};
use limpid_object::*;

use super::assembler::{Address, Assembler};
use super::{Emitter, Held, Repr, to};

impl Held {
    /// A field of a record, or the member of a split union as if the tag named it.
    pub(super) fn part(&self, index: usize) -> Held {
        let (start, repr, declared) = match self.repr {
            Repr::Record(data, fields) => {
                (fields[..index].iter().map(|field| field.count()).sum(), fields[index], data.field_types()[index])
            }
            Repr::Split(members) => (
                1 + members[..index].iter().map(|member| member.1.count()).sum::<usize>(),
                members[index].1,
                members[index].0,
            ),
            _ => unreachable!("only records and unions have parts"),
        };
        Held::new(repr, &self.leaves[start..][..repr.count()], Fact::of(declared))
    }

    /// The members of a split union that the value may be.
    pub(super) fn possible_members(&self) -> Vec<usize> {
        let Repr::Split(members) = self.repr else { return Vec::new() };
        (0..members.len()).filter(|&index| self.fact.meet(members[index].0) != Fact::Never).collect()
    }
}

impl Emitter<'_> {
    /// A word from memory or from the runtime. A scalar is unboxed at once, and anything larger when it is needed.
    pub(super) fn accept(&mut self, word: Id, fact: Fact) -> Held {
        let boxed = Held::new(Repr::Boxed, &[word], fact);
        match Repr::of(fact) {
            repr @ Repr::Scalar(..) => Held { boxed: Some(word), ..Held::new(repr, &self.convert(&boxed, repr), fact) },
            Repr::Known(_) | Repr::Absent => Held::of(fact, &[]),
            _ => boxed,
        }
    }

    /// The value, where a test has shown that this is true of it.
    pub(super) fn narrow(&mut self, value: &Held, fact: Fact) -> Held {
        let narrowed = Held { fact, ..value.clone() };
        match (value.repr, &narrowed.possible_members()[..]) {
            (Repr::Boxed, _) => {
                let word = self.out.refine(value.leaves[0]);
                self.accept(word, fact)
            }
            (Repr::Split(_), &[only]) => {
                let member = self.member(value, only);
                if member.repr == Repr::Boxed { self.accept(member.leaves[0], fact) } else { Held { fact, ..member } }
            }
            (Repr::Split(_), _) if fact.is_leaf() => Held::of(fact, &self.convert(&narrowed, Repr::of(fact))),
            _ => Held { leaves: value.leaves.iter().map(|&leaf| self.out.refine(leaf)).collect(), ..narrowed },
        }
    }

    fn member(&mut self, union: &Held, index: usize) -> Held {
        let mut member = union.part(index);
        if member.repr == Repr::Boxed {
            member.fact = union.fact.meet(member.fact.ty());
        }
        member.leaves.iter_mut().for_each(|leaf| *leaf = self.out.refine(*leaf));
        member
    }

    /// Branches on the tag of a split union, and joins what each member gives.
    pub(super) fn for_members(
        &mut self,
        union: &Held,
        types: &[Type],
        mut each: impl FnMut(&mut Self, Held) -> Operands,
    ) -> Operands {
        let (possible, joined) = (union.possible_members(), self.out.meeting(types));
        for &index in &possible {
            let is_this = if possible.last() == Some(&index) {
                self.out.truth(true)
            } else {
                self.out.test_with(Test::Equal, union.leaves[0], index as i128)
            };
            let others = self.out.unless(is_this, false);
            let member = self.member(union, index);
            let leaves = each(self, member);
            self.out.jump(joined, &leaves);
            self.out.block = others;
        }
        self.out.enter(joined)
    }

    /// The one leaf of a value of a primitive type.
    pub(super) fn scalar(&mut self, value: &Held, ty: Fact) -> Id {
        self.convert(value, Repr::of(ty))[0]
    }

    /// The scalar of a value whose type is known and primitive.
    pub(super) fn primitive(&mut self, value: &Held) -> Option<Id> {
        let repr = Repr::of(Fact::of(value.fact.exact_type()?.value()));
        matches!(repr, Repr::Scalar(..)).then(|| self.convert(value, repr)[0])
    }

    fn zeros(&mut self, repr: Repr) -> Operands {
        repr.leaves().iter().map(|&ty| self.out.constant(ty, 0)).collect()
    }

    /// The leaves of a value in a representation that is known to hold it.
    pub(super) fn convert(&mut self, value: &Held, to: Repr) -> Operands {
        match (value.repr, to) {
            _ if value.repr == to => value.leaves.clone(),
            (Repr::Absent, _) | (_, Repr::Absent | Repr::Known(_)) => self.zeros(to),
            (_, Repr::Boxed) => Operands::from_slice(&[self.boxed(value)]),
            (Repr::Split(_), _) => {
                self.for_members(value, &to.leaves(), |emitter, member| emitter.convert(&member, to))
            }
            (_, Repr::Split(members)) => self.convert_to_union(value, members),
            (Repr::Known(constant), Repr::Scalar(data, scalar)) if type_of(constant) == data => {
                Operands::from_slice(&[self.out.constant(scalar, bits_of(constant))])
            }
            (Repr::Known(constant), Repr::Record(data, fields)) if relations::isa(constant, data.value()) => (0
                ..fields.len())
                .flat_map(|index| self.convert(&Held::known(field(constant, index)), fields[index]))
                .collect(),
            (Repr::Record(_, own), Repr::Record(_, fields)) if own.len() == fields.len() => {
                (0..fields.len()).flat_map(|index| self.convert(&value.part(index), fields[index])).collect()
            }
            (Repr::Boxed, Repr::Scalar(data, scalar)) => {
                Operands::from_slice(&[self.unbox_scalar(value.leaves[0], data, scalar)])
            }
            (Repr::Boxed, Repr::Record(data, fields)) => self.unbox_record(value, data, fields),
            // The types are disjoint, so this never runs.
            _ => self.zeros(to),
        }
    }

    fn convert_to_union(&mut self, value: &Held, members: &'static [(Value, Repr)]) -> Operands {
        let as_member = |emitter: &mut Self, value: &Held, chosen: usize| {
            let mut leaves = Operands::from_slice(&[emitter.out.constant(Type::I8, chosen as u128)]);
            for (index, &(_, repr)) in members.iter().enumerate() {
                leaves.extend(if index == chosen { emitter.convert(value, repr) } else { emitter.zeros(repr) });
            }
            leaves
        };
        let fact = if value.repr == Repr::Boxed { value.fact } else { value.repr.fact() };
        let keeps_box = value.repr == Repr::Boxed && members.last().is_some_and(|last| last.0 == any());
        if let Some(index) =
            members.iter().position(|member| if keeps_box { member.0 == any() } else { fact.is_within(member.0) })
        {
            return as_member(self, value, index);
        }
        let possible: Vec<usize> =
            (0..members.len()).filter(|&index| fact.meet(members[index].0) != Fact::Never).collect();
        let joined = self.out.meeting(&Repr::Split(members).leaves());
        for &index in &possible {
            let is_this =
                if possible.last() == Some(&index) { self.out.truth(true) } else { self.isa(value, members[index].0) };
            let others = self.out.unless(is_this, false);
            let narrowed = self.narrow(value, fact.meet(members[index].0));
            let leaves = as_member(self, &narrowed, index);
            self.out.jump(joined, &leaves);
            self.out.block = others;
        }
        self.out.enter(joined)
    }

    fn unbox_scalar(&mut self, word: Id, data: DataType, scalar: Type) -> Id {
        let bits = self.out.integer(word);
        let from_heap = |out: &mut Assembler| out.load(scalar, Address::guarded(word, 0, Region::Immutable));
        if data.is_a(Known::Int64) {
            let is_tagged = has_bit(&mut self.out, bits, INT_TAG);
            self.out.either(
                is_tagged,
                true,
                |out| out.binary_with(Binary::ShiftRightSigned, bits, TAG_BITS.into()),
                from_heap,
            )
        } else if data.is_a(Known::Float64) {
            let untag = |out: &mut Assembler| {
                let rotated = out.binary_with(Binary::RotateLeft, bits, (64 - FLOAT_ROTATION).into());
                let unbiased = out.binary_with(Binary::Subtract, rotated, FLOAT_BIAS.into());
                out.reinterpret(unbiased, Type::F64)
            };
            let is_tagged = has_bit(&mut self.out, bits, FLOAT_TAG);
            self.out.either(is_tagged, true, untag, from_heap)
        } else if data.index().shape().is_immediate {
            let payload = self.out.binary_with(Binary::ShiftRight, bits, 32);
            let payload = self.out.resize(payload, Type::integer(scalar.bytes()).expect("it is a scalar"), false);
            self.out.reinterpret(payload, scalar)
        } else {
            from_heap(&mut self.out)
        }
    }

    fn unbox_record(&mut self, value: &Held, data: DataType, fields: &'static [Repr]) -> Operands {
        if !data.is_concrete() {
            let element = |emitter: &mut Self, index: usize| {
                let operands = [value.clone(), Held::known(Value::int(index as i64 + 1))];
                let element = emitter.run_builtin(Builtin::GetField, &operands, Fact::of(data.parameters()[index]));
                emitter.convert(&element, fields[index])
            };
            return (0..fields.len()).flat_map(|index| element(self, index)).collect();
        }
        let mut at = Address::guarded(value.leaves[0], 0, Region::Immutable);
        if data.index().shape().is_immediate {
            let memory = self.scratch(8);
            self.out.store(memory, value.leaves[0]);
            at = Address::guarded(memory.base, 4, Region::Unknown);
        }
        self.load(Repr::Record(data, fields), at)
    }

    /// The value as one word, which may take an allocation.
    pub(super) fn boxed(&mut self, value: &Held) -> Id {
        if let Some(word) = value.boxed {
            return word;
        }
        match value.repr {
            Repr::Absent => self.out.constant(Type::Ptr, 0),
            Repr::Known(constant) => self.out.word(constant),
            Repr::Boxed => value.leaves[0],
            Repr::Split(_) => self
                .for_members(value, &[Type::Ptr], |emitter, member| Operands::from_slice(&[emitter.boxed(&member)]))[0],
            Repr::Scalar(data, _) if data.is_a(Known::Int64) || data.is_a(Known::Float64) => {
                self.box_number(value.leaves[0])
            }
            Repr::Record(data, fields) if !data.is_concrete() => {
                let elements: Vec<Held> = (0..fields.len()).map(|index| value.part(index)).collect();
                self.run_builtin(Builtin::Tuple, &elements, Fact::any()).leaves[0]
            }
            Repr::Scalar(data, _) | Repr::Record(data, _) if data.index().shape().is_immediate => {
                let (mut word, mut shift) = (self.out.int(Value::immediate(data.index(), 0).word() as i64), 32);
                // An immediate has no padding, so its leaves lie end to end.
                for &leaf in &value.leaves {
                    let bits = self.out.integer(leaf);
                    let bits = self.out.resize(bits, Type::I64, false);
                    let placed = self.out.binary_with(Binary::ShiftLeft, bits, shift);
                    word = self.out.binary(Binary::Or, word, placed);
                    shift += i128::from(self.out.ty(leaf).bits());
                }
                self.out.reinterpret(word, Type::Ptr)
            }
            Repr::Scalar(data, _) | Repr::Record(data, _) => {
                let object = self.allocate(data, data.laid_out().size);
                self.store(value, Address::safe(object, 0, Region::Immutable));
                object
            }
        }
    }

    fn box_number(&mut self, number: Id) -> Id {
        let (is_float, thread) = (self.out.ty(number).is_float(), self.thread);
        let on_heap =
            |out: &mut Assembler| out.help(if is_float { to::box_float() } else { to::box_int() }, &[thread, number]);
        if self.out.is_cold() {
            return on_heap(&mut self.out);
        }
        let (fits, tagged) = if is_float {
            let bits = self.out.integer(number);
            let biased = self.out.binary_with(Binary::Add, bits, FLOAT_BIAS.into());
            let tagged = self.out.binary_with(Binary::RotateLeft, biased, FLOAT_ROTATION.into());
            (has_bit(&mut self.out, tagged, FLOAT_TAG), tagged)
        } else {
            let shifted = self.out.binary_with(Binary::ShiftLeft, number, TAG_BITS.into());
            let restored = self.out.binary_with(Binary::ShiftRightSigned, shifted, TAG_BITS.into());
            (self.out.test(Test::Equal, restored, number), self.out.binary_with(Binary::Or, shifted, INT_TAG.into()))
        };
        self.out.either(fits, true, |out| out.reinterpret(tagged, Type::Ptr), on_heap)
    }
}

pub(super) fn has_bit(out: &mut Assembler, bits: Id, bit: u64) -> Id {
    let masked = out.binary_with(Binary::And, bits, bit.into());
    out.test_with(Test::NotEqual, masked, 0)
}

pub(super) fn has_tag(out: &mut Assembler, word: Id, tag: u64) -> Id {
    let bits = out.integer(word);
    let masked = out.binary_with(Binary::And, bits, TAG_MASK.into());
    out.test_with(Test::Equal, masked, tag.into())
}
