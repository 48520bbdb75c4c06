//! Builtins on structs and tuples as instructions. Any builtin whose types are not known enough runs as it is defined.

use limpid_builtins::{Builtin, Effect, Fact, described_type};
use limpid_heap::{Form, Value};
use limpid_ir::low::{self, Binary, Op, Region, Test, Type};
use limpid_ir::{Exit, Id, Operands};
use limpid_object::*;

use super::assembler::{Address, Helper};
use super::{Emitter, Held, Repr, to};
use crate::escape::Home;

/// A variable index into a tuple of up to this many scalars picks among registers.
const MOST_SELECTED: usize = 3;
const MOST_SWITCHED: usize = 32;

fn field_address(object: Id, data: DataType, index: usize) -> Address {
    let region = if data.is_constant_field(index) {
        Region::Immutable
    } else {
        Region::Field(data.index().0 << 6 | index as u32 & 63)
    };
    Address::safe(object, data.laid_out().places()[index].offset as i32, region)
}

/// The struct type of a value, and the field that a constant names.
fn named_field(owner: &Held, selector: &Held) -> Option<(DataType, usize)> {
    let data = if let Repr::Record(data, _) = owner.repr { data } else { owner.fact.exact_type()? };
    let index = field_index(data, selector.fact.constant()?)?;
    // A type's other fields are filled in on first use.
    let is_plain = !data.is_a(Known::DataType) || matches!(index, 0 | 2);
    (is_plain && !data.is_a(Known::Module) && !data.is_atomic_field(index)).then_some((data, index))
}

impl Emitter<'_> {
    pub(super) fn builtin(&mut self, id: Id, builtin: Builtin, operands: &[Held], is_unchecked: bool) -> Held {
        let result = self.source.graph[id].ty;
        let can_succeed = result != Fact::Never && builtin.takes(operands.len());
        let inline = can_succeed.then(|| self.inline(id, builtin, operands, is_unchecked, result)).flatten();
        inline.unwrap_or_else(|| self.run_builtin(builtin, operands, result))
    }

    pub(super) fn run_builtin(&mut self, builtin: Builtin, operands: &[Held], result: Fact) -> Held {
        let Helper(name, address, returned, _) = to::builtin();
        let effect = if builtin.entry().effect == Effect::Writes { low::Effect::Any } else { low::Effect::Runtime };
        let number = self.out.constant(Type::I8, builtin as u128);
        self.call_boxed(Helper(name, address, returned, effect), number, operands, &[], result)
    }

    /// Goes on if the condition holds. Otherwise the builtin's own definition throws.
    pub(super) fn check_by(&mut self, condition: Id, builtin: Builtin, operands: &[Held]) {
        self.check(condition, |emitter| _ = emitter.run_builtin(builtin, operands, Fact::Never));
    }

    fn inline(
        &mut self,
        id: Id,
        builtin: Builtin,
        operands: &[Held],
        is_unchecked: bool,
        result: Fact,
    ) -> Option<Held> {
        if let Some(intrinsic) = builtin.intrinsic() {
            return self.intrinsic(intrinsic, operands, result);
        }
        Some(match builtin {
            Builtin::Identical => Held::truth(self.identical(&operands[0], &operands[1])),
            Builtin::Isa => match described_type(operands[1].fact) {
                (ty, true) => Held::truth(self.isa(&operands[0], ty)),
                _ => return None,
            },
            Builtin::SimpleVectorLength if operands[0].fact.is(Known::SimpleVector) => {
                let at = Address::safe(self.boxed(&operands[0]), 0, Region::Immutable);
                Held::int(self.out.load(Type::I64, at))
            }
            Builtin::TypeOf => Held::new(Repr::Boxed, &[self.type_of(&operands[0])], result),
            Builtin::IfElse if operands[0].fact.is(Known::Bool) => {
                let condition = self.primitive(&operands[0])?;
                let [a, b] = [1, 2].map(|side| self.convert(&operands[side], Repr::of(result)));
                Held::of(
                    result,
                    &a.iter().zip(&b).map(|(&a, &b)| self.out.select(condition, a, b)).collect::<Operands>(),
                )
            }
            Builtin::Tuple => self.construct(result.ty().cast()?, operands, Home::Heap, result)?,
            Builtin::New => {
                let data = operands[0]
                    .fact
                    .constant()?
                    .cast::<DataType>()
                    .filter(|data| data.layout().is_some() && !data.is_primitive())?;
                if operands.len() <= data.initialized_fields()
                    || !matches!(data.index().shape().form, Form::Fixed | Form::Weak)
                {
                    return None;
                }
                for (field, &declared) in operands[1..].iter().zip(data.field_types()) {
                    let fits = self.isa(field, declared);
                    self.check_by(fits, builtin, operands);
                }
                self.construct(data, &operands[1..], self.home(id), result)?
            }
            Builtin::GetField
                if matches!(operands[0].repr, Repr::Split(_))
                    && !operands[0].fact.is_leaf()
                    && operands[1].fact.constant().is_some() =>
            {
                let of_member = |emitter: &mut Self, member: Held| {
                    let fact = builtin.infer(&[member.fact, operands[1].fact]);
                    let field = named_field(&member, &operands[1])
                        .and_then(|(data, index)| emitter.field(&member, data, index, fact));
                    let field =
                        field.unwrap_or_else(|| emitter.run_builtin(builtin, &[member, operands[1].clone()], fact));
                    emitter.convert(&field, Repr::of(result))
                };
                Held::of(result, &self.for_members(&operands[0], &Repr::of(result).leaves(), of_member))
            }
            Builtin::GetField if operands[1].fact.constant().is_some() => {
                let (data, index) = named_field(&operands[0], &operands[1])?;
                self.field(&operands[0], data, index, result)?
            }
            Builtin::GetField => {
                self.indexed_field(self.source.graph[id].operands[0], operands, is_unchecked, result)?
            }
            Builtin::SetField if operands.len() == 3 => self.set_field(operands)?,
            Builtin::IsDefined => {
                let (data, index) = named_field(&operands[0], &operands[1]).filter(|(data, _)| !data.is_inline())?;
                let at = field_address(self.boxed(&operands[0]), data, index);
                Held::truth(
                    self.is_defined_at(&data.laid_out().places()[index], at).unwrap_or_else(|| self.out.truth(true)),
                )
            }
            Builtin::KeepAlive => {
                let is_object = |leaf: &&Id| self.out.ty(**leaf) == Type::Ptr && !self.out.graph.is_constant(**leaf);
                let objects: Operands =
                    operands.iter().flat_map(|each| each.leaves.iter().filter(is_object)).copied().collect();
                (!objects.is_empty()).then(|| self.out.emit(Op::KeepAlive, &objects, Type::Void));
                Held::nothing()
            }
            Builtin::ObjectAddress if operands[0].fact.exact_type()?.is_mutable() => {
                let object = self.boxed(&operands[0]);
                Held::of(result, &[self.out.integer(object)])
            }
            Builtin::ObjectId => {
                let object = self.boxed(&operands[0]);
                Held::of(result, &[self.out.help(to::object_id(), &[object])])
            }
            Builtin::ForeignCall => self.foreign_call(operands, result)?,
            Builtin::ArrayNew => self.new_array(operands, self.home(id), result)?,
            _ => self.sequence(builtin, operands, is_unchecked, result)?,
        })
    }

    /// A struct or tuple, from fields of the right types.
    fn construct(&mut self, data: DataType, fields: &[Held], home: Home, result: Fact) -> Option<Held> {
        let absent = Held::absent();
        let given = |index: usize| fields.get(index).unwrap_or(&absent);
        match Repr::of(result) {
            Repr::Known(value) => return Some(Held::known(value)),
            repr @ Repr::Record(_, parts) => {
                let leaves: Operands =
                    parts.iter().enumerate().flat_map(|(index, &part)| self.convert(given(index), part)).collect();
                return Some(Held::new(repr, &leaves, result));
            }
            _ => {}
        }
        let layout = data.layout().filter(|_| !data.index().shape().is_immediate)?;
        let reprs = layout
            .places()
            .iter()
            .zip(data.field_types())
            .map(|(place, &ty)| Repr::stored(place, ty))
            .collect::<Option<Vec<_>>>()?;
        let values: Vec<Held> =
            reprs.iter().enumerate().map(|(index, &repr)| self.for_place(given(index), repr)).collect();
        let object = self.allocate_at(home, data, layout.size);
        values.iter().enumerate().for_each(|(index, value)| self.store(value, field_address(object, data, index)));
        Some(Held::new(Repr::Boxed, &[object], result))
    }

    fn field(&mut self, owner: &Held, data: DataType, index: usize, result: Fact) -> Option<Held> {
        if let Repr::Record(..) = owner.repr {
            let part = owner.part(index);
            return Some(if part.repr == Repr::Boxed {
                self.accept(part.leaves[0], result)
            } else {
                Held { fact: result, ..part }
            });
        }
        if data.index().shape().is_immediate || matches!(owner.repr, Repr::Split(_)) && data.is_inline() {
            let repr = Some(Repr::of(Fact::of(data.value()))).filter(|repr| matches!(repr, Repr::Record(..)))?;
            let unpacked = self.for_place(owner, repr);
            return self.field(&unpacked, data, index, result);
        }
        let place = &data.laid_out().places()[index];
        let repr = Repr::stored(place, data.field_types()[index])?;
        let at = field_address(self.boxed(owner), data, index);
        Some(self.read(place, repr, at, index >= data.initialized_fields(), result))
    }

    fn indexed_field(&mut self, source: Id, operands: &[Held], is_unchecked: bool, result: Fact) -> Option<Held> {
        let owner = &operands[0];
        let data = if let Repr::Record(data, _) = owner.repr { data } else { owner.fact.exact_type()? };
        let types = Some(data.field_types()).filter(|_| data.is_tuple() && operands[1].fact.is(Known::Int64))?;
        let uniform = data
            .layout()
            .filter(|_| types.iter().all(|&ty| ty == types[0]))
            .and_then(|layout| Some((layout, Repr::stored(layout.places().first()?, types[0])?)));
        if uniform.is_none() && types.len() > MOST_SWITCHED {
            return None;
        }
        let number = self.primitive(&operands[1])?;
        let (index, count) = (self.out.binary_with(Binary::Subtract, number, 1), self.out.int(types.len() as i64));
        if !is_unchecked {
            let is_inside = self.out.test(Test::Less, index, count);
            self.check_by(is_inside, Builtin::GetField, operands);
        }
        let Some((layout, repr)) = uniform else { return Some(self.switched_field(owner, data, index, result)) };
        let whole = Repr::of(Fact::of(data.value()));
        if let Repr::Known(_) = repr {
            return Some(Held::new(repr, &[], result));
        }
        if whole != Repr::Boxed && (whole.count() <= MOST_SELECTED || data.index().shape().is_immediate) {
            let record = self.for_place(owner, whole);
            let leaves = (1..types.len()).fold(record.part(0).leaves, |chosen, other| {
                let is_this = self.out.test_with(Test::Equal, index, other as i128);
                record
                    .part(other)
                    .leaves
                    .iter()
                    .zip(chosen)
                    .map(|(&this, before)| self.out.select(is_this, this, before))
                    .collect()
            });
            return Some(Held::new(repr, &leaves, result));
        }
        let (base, region) = match owner.repr {
            Repr::Record(..) => (self.spill(source, owner, layout.size).base, Region::Field(0)),
            _ => (self.boxed(owner), Region::Immutable),
        };
        let place = &layout.places()[0];
        let at = Address::guarded(self.out.element(base, index, place.size), 0, region);
        Some(self.read(place, repr, at, false, result))
    }

    /// A copy in the frame, made where the tuple is made rather than at each use.
    fn spill(&mut self, source: Id, tuple: &Held, bytes: u32) -> Address {
        if let Some(&known) = self.spills.get(&source) {
            return known;
        }
        let at = Address::safe(self.out.stack_slot(bytes as usize).base, 0, Region::Field(0));
        let home = self.values[source.index()].as_ref().map_or(self.out.block, |defined| defined.1);
        self.within(home, |emitter| emitter.store(tuple, at));
        self.spills.insert(source, at);
        at
    }

    fn switched_field(&mut self, owner: &Held, data: DataType, index: Id, result: Fact) -> Held {
        let joined = self.out.meeting(&Repr::of(result).leaves());
        let cases: Vec<_> = data.field_types().iter().map(|_| self.out.new_block()).collect();
        self.out.end(Exit::Switch(
            index,
            (0..cases.len() as u64 - 1).collect(),
            cases.iter().map(|case| case.edge()).collect(),
        ));
        for (number, &case) in cases.iter().enumerate() {
            self.out.block = case;
            let operands = [owner.clone(), Held::known(Value::int(number as i64 + 1))];
            let fact = Builtin::GetField.infer(&[owner.fact, operands[1].fact]);
            let value = self
                .field(owner, data, number, fact)
                .unwrap_or_else(|| self.run_builtin(Builtin::GetField, &operands, fact));
            let leaves = self.convert(&value, Repr::of(result));
            self.out.jump(joined, &leaves);
        }
        Held::of(result, &self.out.enter(joined))
    }

    fn set_field(&mut self, operands: &[Held]) -> Option<Held> {
        let (data, index) =
            named_field(&operands[0], &operands[1]).filter(|&(data, index)| !data.is_constant_field(index))?;
        if data.name().module() == Module::core() && !data.is_a(Known::Box) {
            return None;
        }
        let (place, declared) = (&data.laid_out().places()[index], data.field_types()[index]);
        let repr = Repr::stored(place, declared)?;
        let fits = self.isa(&operands[2], declared);
        self.check_by(fits, Builtin::SetField, operands);
        let (value, object) = (self.for_place(&operands[2], repr), self.boxed(&operands[0]));
        self.write(|_| object, place, field_address(object, data, index), &value);
        Some(operands[2].clone())
    }
}
