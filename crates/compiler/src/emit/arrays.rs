//! Builtins on arrays and strings as instructions.

use limpid_builtins::{Builtin, Fact};
use limpid_ir::Id;
use limpid_ir::low::{Binary, Region, Test, Type};
use limpid_object::array::{DATA_OFFSET, EXTENTS_OFFSET, LENGTH_OFFSET, OWNER_OFFSET};
use limpid_object::*;

use super::assembler::Address;
use super::{Emitter, Held, Repr, to};

/// An array whose concrete type is known.
#[derive(Clone, Copy)]
pub(super) struct Typed {
    pub data: DataType,
    pub object: Id,
    pub dimensions: usize,
    pub element: &'static Place,
}

impl Typed {
    /// Only a `Vector`'s header ever changes.
    pub fn header(self, offset: u32) -> Address {
        let is_vector = self.dimensions == 1 && self.data.is_a(Known::Array);
        Address::safe(self.object, offset as i32, if is_vector { Region::ArrayHeader } else { Region::Immutable })
    }

    pub fn has_references(self) -> bool {
        self.data.index().shape().has_references()
    }

    fn element_type(self) -> limpid_heap::Value {
        self.data.parameters()[0]
    }
}

impl Emitter<'_> {
    fn array(&mut self, value: &Held) -> Option<Typed> {
        let data = value.fact.exact_type().filter(|data| data.is_array() && data.layout().is_some())?;
        Some(Typed {
            data,
            object: self.boxed(value),
            dimensions: data.dimensions()?,
            element: &data.laid_out().places()[0],
        })
    }

    pub(super) fn integers(&mut self, values: &[Held]) -> Option<Vec<Id>> {
        values
            .iter()
            .all(|value| value.fact.is(Known::Int64))
            .then(|| values.iter().filter_map(|value| self.primitive(value)).collect())
    }

    fn extent(&mut self, array: Typed, dimension: usize) -> Id {
        self.out.load(
            Type::I64,
            array.header(if array.dimensions == 1 { LENGTH_OFFSET } else { EXTENTS_OFFSET + 8 * dimension as u32 }),
        )
    }

    fn slot(&mut self, array: Typed, position: Id) -> Address {
        let data = self.out.load(Type::Ptr, array.header(DATA_OFFSET));
        Address::guarded(
            self.out.element(data, position, array.element.size),
            0,
            if array.has_references() { Region::References } else { Region::Bits },
        )
    }

    /// The slot that these indices name, after checking each against its bounds.
    fn indexed_slot(&mut self, array: Typed, indices: &[Held], is_unchecked: bool) -> Option<Address> {
        let numbers =
            self.integers(indices).filter(|numbers| numbers.len() == 1 || numbers.len() == array.dimensions)?;
        let is_linear = numbers.len() == 1;
        let throw = |emitter: &mut Self| {
            if numbers.len() > 3 {
                let operands = [&[Held::new(Repr::Boxed, &[array.object], Fact::any())], indices].concat();
                emitter.run_builtin(Builtin::ArrayGet, &operands, Fact::Never);
                return;
            }
            let (count, zero) = (emitter.out.int(numbers.len() as i64), emitter.out.int(0));
            let padded = numbers.iter().copied().chain([zero; 3]).take(3);
            emitter.out.help(
                to::throw_bounds(),
                &[emitter.thread, array.object, count].into_iter().chain(padded).collect::<Vec<_>>(),
            );
        };
        let failed = (!is_unchecked).then(|| self.out.cold_block());
        failed.inspect(|&failed| {
            self.within(failed, |emitter| {
                throw(emitter);
                emitter.fail();
            })
        });
        let mut position = None;
        for (dimension, &number) in numbers.iter().enumerate().rev() {
            let index = self.out.binary_with(Binary::Subtract, number, 1);
            let extent = if is_linear {
                self.out.load(Type::I64, array.header(LENGTH_OFFSET))
            } else {
                self.extent(array, dimension)
            };
            if let Some(failed) = failed {
                let (is_inside, next) = (self.out.test(Test::Less, index, extent), self.out.new_block());
                self.out.branch(is_inside, next, failed);
                self.out.block = next;
            }
            let outer = position.map(|outer| self.out.binary(Binary::Multiply, outer, extent));
            position = Some(outer.map_or(index, |outer| self.out.binary(Binary::Add, outer, index)));
        }
        let position = position.unwrap_or_else(|| self.out.int(0));
        Some(self.slot(array, position))
    }

    /// None for what is not a builtin on arrays or strings, or whose types are not known.
    pub(super) fn sequence(
        &mut self,
        builtin: Builtin,
        operands: &[Held],
        is_unchecked: bool,
        result: Fact,
    ) -> Option<Held> {
        match builtin {
            Builtin::StringNew | Builtin::StringLength | Builtin::StringByte | Builtin::StringPointer => {
                return self.string(builtin, operands, is_unchecked, result);
            }
            Builtin::ArrayLength
                if unwrap_all(operands[0].fact.ty()).cast().is_some_and(DataType::is_array)
                    && !operands[0].fact.is_leaf() =>
            {
                let at = Address::safe(self.boxed(&operands[0]), LENGTH_OFFSET as i32, Region::ArrayHeader);
                return Some(Held::int(self.out.load(Type::I64, at)));
            }
            _ => {}
        }
        let array = self.array(operands.first()?)?;
        let is_vector = array.dimensions == 1;
        match builtin {
            Builtin::ArrayLength => return Some(Held::int(self.out.load(Type::I64, array.header(LENGTH_OFFSET)))),
            Builtin::VectorCapacity if is_vector => {
                return Some(Held::int(self.out.load(Type::I64, array.header(EXTENTS_OFFSET))));
            }
            Builtin::ArraySize => {
                return Some(Held::of(
                    result,
                    &(0..array.dimensions).map(|dimension| self.extent(array, dimension)).collect::<Vec<_>>(),
                ));
            }
            Builtin::ArrayPointer => {
                let data = self.out.load(Type::Ptr, array.header(DATA_OFFSET));
                return Some(Held::of(result, &[self.out.integer(data)]));
            }
            Builtin::ArrayGet => {
                let repr = Repr::stored(array.element, array.element_type())?;
                let at = self.indexed_slot(array, &operands[1..], is_unchecked)?;
                return Some(self.read(array.element, repr, at, true, result));
            }
            Builtin::ArrayIsAssigned => {
                let at = self.indexed_slot(array, &operands[1..], true)?;
                return Some(Held::truth(
                    self.is_defined_at(array.element, at).unwrap_or_else(|| self.out.truth(true)),
                ));
            }
            Builtin::ArraySet => {
                let repr = Repr::stored(array.element, array.element_type())?;
                self.integers(&operands[2..])?;
                let fits = self.isa(&operands[1], array.element_type());
                self.check_by(fits, builtin, operands);
                let value = self.for_place(&operands[1], repr);
                let at = self.indexed_slot(array, &operands[2..], is_unchecked)?;
                self.write(
                    |emitter| emitter.out.load(Type::Ptr, array.header(OWNER_OFFSET)),
                    array.element,
                    at,
                    &value,
                );
            }
            Builtin::ArrayUnset if !array.has_references() => {}
            Builtin::ArrayUnset if operands[2].fact == Fact::Constant(limpid_heap::Value::int(1)) => {
                let at = self.indexed_slot(array, &operands[1..2], true)?;
                self.clear(at, array.element.size);
            }
            Builtin::ArrayUnset => {
                let count = self.integers(&operands[2..])?[0];
                let start = self.indexed_slot(array, &operands[1..2], true)?.base;
                let bytes = self.out.binary_with(Binary::Multiply, count, array.element.size.into());
                self.out.help(to::clear_bytes(), &[start, bytes]);
            }
            Builtin::ArrayCopy => self.copy(array, operands)?,
            Builtin::VectorSetLength if is_vector => {
                let length = self.integers(&operands[1..])?[0];
                self.out.store(array.header(LENGTH_OFFSET), length);
            }
            Builtin::VectorFrontRoom if is_vector => {
                return Some(Held::int(self.out.help(to::front_room(), &[array.object])));
            }
            Builtin::VectorReserve if is_vector => {
                let (room, buffer_type) =
                    (self.integers(&operands[1..])?, self.out.word(Array::buffer_type(array.element_type()).value()));
                let has_room =
                    self.out.help(to::reserve(), &[self.thread, array.object, buffer_type, room[0], room[1]]);
                self.check(has_room, |_| {});
            }
            Builtin::VectorShift if is_vector => {
                let slots = self.integers(&operands[1..])?[0];
                let start = self.slot(array, slots).base;
                self.out.store(array.header(DATA_OFFSET), start);
                for at in [LENGTH_OFFSET, EXTENTS_OFFSET].map(|offset| array.header(offset)) {
                    let before = self.out.load(Type::I64, at);
                    let after = self.out.binary(Binary::Subtract, before, slots);
                    self.out.store(at, after);
                }
            }
            _ => return None,
        }
        Some(operands[0].clone())
    }

    pub(super) fn clear(&mut self, at: Address, bytes: u32) {
        let null = self.out.constant(Type::Ptr, 0);
        (0..bytes).step_by(8).for_each(|offset| self.out.store(at.plus(offset), null));
    }

    fn copy(&mut self, to: Typed, operands: &[Held]) -> Option<()> {
        let from = self.array(&operands[2]).filter(|from| identical(from.element_type(), to.element_type()))?;
        let count = self.integers(&[operands[4].clone(), operands[1].clone(), operands[3].clone()])?[0];
        let (zero, done) = (self.out.int(0), self.out.new_block());
        let (has_some, moving) = (self.out.test(Test::LessSigned, zero, count), self.out.new_block());
        self.out.branch(has_some, moving, done);
        self.out.block = moving;
        let (target, source) =
            (self.indexed_slot(to, &operands[1..2], true)?.base, self.indexed_slot(from, &operands[3..4], true)?.base);
        let bytes = self.out.binary_with(Binary::Multiply, count, to.element.size.into());
        self.out.help(to::move_bytes(), &[target, source, bytes]);
        if to.has_references() {
            let owner = self.out.load(Type::Ptr, to.header(OWNER_OFFSET));
            self.out.help(to::note_written(), &[owner, target, bytes]);
        }
        self.out.jump(done, &[]);
        self.out.block = done;
        Some(())
    }

    fn string(&mut self, builtin: Builtin, operands: &[Held], is_unchecked: bool, result: Fact) -> Option<Held> {
        if builtin == Builtin::StringNew {
            let length = self.integers(operands)?[0];
            let string = self.out.help(to::new_string(), &[self.thread, length]);
            return Some(Held::new(Repr::Boxed, &[self.checked(string)], result));
        }
        let string = self
            .boxed(operands.first().filter(|text| text.fact.is(Known::JuliaString) || text.fact.is(Known::Symbol))?);
        let length = self.out.load(Type::I64, Address::safe(string, 0, Region::Immutable));
        let leaf = match builtin {
            Builtin::StringLength => length,
            Builtin::StringPointer => {
                let address = self.out.integer(string);
                self.out.binary_with(Binary::Add, address, 8)
            }
            _ => {
                let number = self.integers(&operands[1..])?[0];
                let index = self.out.binary_with(Binary::Subtract, number, 1);
                let is_inside =
                    if is_unchecked { self.out.truth(true) } else { self.out.test(Test::Less, index, length) };
                self.check_by(is_inside, builtin, operands);
                let at = Address::guarded(self.out.element(string, index, 1), 8, Region::Bits);
                self.out.load(Type::I8, at)
            }
        };
        Some(Held::of(result.widened(), &[leaf]))
    }
}
