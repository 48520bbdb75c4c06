//! Allocating, loading and storing values, and the write barrier.

use std::mem::offset_of;

use limpid_builtins::Fact;
use limpid_heap::{
    AGE_SHIFT, CLASS_OF_WORDS, FLAGS_OFFSET, HEADER_BYTES, Mutator, Run, SIZE_CLASSES, Value, WATCH_BITS, size_class,
};
use limpid_ir::low::{Binary, Region, Test, Type};
use limpid_ir::{Id, Operands};
use limpid_object::*;

use super::assembler::{Address, Assembler};
use super::boxing::has_tag;
use super::{Emitter, Held, Repr, to};
use crate::escape::Home;

impl Emitter<'_> {
    /// As `allocate`, in the frame if that is its home. The collector scans it there as it does any stack.
    pub(super) fn allocate_at(&mut self, home: Home, data: DataType, bytes: u32) -> Id {
        if home != Home::Frame {
            return self.allocate(data, bytes);
        }
        let (cell, header, one) = (
            self.out.stack_slot(HEADER_BYTES + bytes as usize).base,
            self.out.int(data.index().0.into()),
            self.out.int(1),
        );
        self.out.store(Address::guarded(cell, 0, Region::Immutable), header);
        let object = self.out.element(cell, one, HEADER_BYTES as u32);
        // A frame's object is made anew at the same address, so its loads must stay below this point.
        let object = self.out.refine(object);
        self.in_frame.insert(object);
        object
    }

    /// An object whose references must be stored before the next call.
    pub(super) fn allocate(&mut self, data: DataType, bytes: u32) -> Id {
        let class = size_class(HEADER_BYTES + bytes as usize)
            .map(|class| [class as i64, SIZE_CLASSES[class].into()].map(|each| self.out.int(each)));
        let bytes = self.out.int(bytes.into());
        self.bump(data, bytes, class)
    }

    /// As `allocate`, for a size that is known only to have a class.
    pub(super) fn allocate_small(&mut self, data: DataType, bytes: Id) -> Id {
        let rounded = self.out.binary_with(Binary::Add, bytes, HEADER_BYTES as i128 + 7);
        let words = self.out.binary_with(Binary::ShiftRight, rounded, 3);
        let mut look_up = |name, table: *const u8, index: Id, entry: Type| {
            let table = self.out.symbol(name, table);
            let at = Address::guarded(self.out.element(table, index, entry.bytes()), 0, Region::Immutable);
            let found = self.out.load(entry, at);
            self.out.resize(found, Type::I64, false)
        };
        let class = look_up("class_of_words", CLASS_OF_WORDS.as_ptr(), words, Type::I8);
        static SIZES: [u16; SIZE_CLASSES.len()] = SIZE_CLASSES;
        let size = look_up("size_classes", SIZES.as_ptr().cast(), class, Type::I16);
        self.bump(data, bytes, Some([class, size]))
    }

    /// Takes a cell of a class, which is given with its size.
    fn bump(&mut self, data: DataType, bytes: Id, class: Option<[Id; 2]>) -> Id {
        let (thread, index) = (self.thread, self.out.constant(Type::I32, data.index().0.into()));
        let slowly = |out: &mut Assembler| out.help(to::allocate(), &[thread, index, bytes]);
        let Some([class, size]) = class.filter(|_| !self.out.is_cold()) else { return slowly(&mut self.out) };
        let (base, offset) = match self.out.bits(class) {
            Some(class) => (thread, class as usize * size_of::<Run>()),
            None => (self.out.element(thread, class, size_of::<Run>() as u32), 0),
        };
        let run =
            |field: usize| Address::guarded(base, (offset_of!(Mutator, runs) + offset + field) as i32, Region::Thread);
        let (cursor, limit) = (run(offset_of!(Run, cursor)), run(offset_of!(Run, limit)));
        let (cell, end) = (self.out.load(Type::Ptr, cursor), self.out.load(Type::Ptr, limit));
        let has_room = self.out.test(Test::NotEqual, cell, end);
        let take = |out: &mut Assembler| {
            let (one, header) = (out.int(1), out.int(data.index().0.into()));
            let next = out.element(cell, size, 1);
            out.store(cursor, next);
            out.store(Address::guarded(cell, 0, Region::Immutable), header);
            out.element(cell, one, HEADER_BYTES as u32)
        };
        self.out.either(has_room, true, take, slowly)
    }

    /// Loads the data of a concrete type, a reference, or an inline union.
    pub(super) fn load(&mut self, repr: Repr, at: Address) -> Operands {
        match repr {
            Repr::Absent | Repr::Known(_) => Operands::new(),
            Repr::Scalar(_, scalar) => Operands::from_slice(&[self.out.load(scalar, at)]),
            Repr::Boxed => Operands::from_slice(&[self.out.load(Type::Ptr, at)]),
            Repr::Record(data, fields) => fields
                .iter()
                .zip(data.laid_out().places())
                .flat_map(|(&field, place)| self.load(field, at.plus(place.offset)))
                .collect(),
            Repr::Split(members) => {
                let mut leaves = Operands::from_slice(&[self.out.load(Type::I8, at.plus(selector_offset(members)))]);
                members.iter().for_each(|member| leaves.extend(self.load(member.1, at)));
                leaves
            }
        }
    }

    /// Stores a value that is in the representation of its place.
    pub(super) fn store(&mut self, value: &Held, at: Address) {
        match value.repr {
            Repr::Absent | Repr::Known(_) => {}
            Repr::Scalar(..) | Repr::Boxed => self.out.store(at, value.leaves[0]),
            Repr::Record(data, _) => {
                data.laid_out()
                    .places()
                    .iter()
                    .enumerate()
                    .for_each(|(index, place)| self.store(&value.part(index), at.plus(place.offset)));
            }
            Repr::Split(members) => {
                self.out.store(at.plus(selector_offset(members)), value.leaves[0]);
                self.for_members(&Held { fact: Fact::any(), ..value.clone() }, &[], |emitter, member| {
                    emitter.store(&member, at);
                    Operands::new()
                });
            }
        }
    }

    /// A value in the representation of a place. Its type is known to fit.
    pub(super) fn for_place(&mut self, value: &Held, repr: Repr) -> Held {
        Held::new(repr, &self.convert(value, repr), value.fact)
    }

    /// Whether a field or element is defined, if it can be otherwise.
    pub(super) fn is_defined_at(&mut self, place: &Place, at: Address) -> Option<Id> {
        let offset = match place.storage {
            Storage::Reference => 0,
            Storage::Inline(index) => DataType::of_index(index).laid_out().first_reference?,
            Storage::Union(_) => return None,
        };
        let word = self.out.load(Type::Ptr, at.plus(offset));
        Some(self.out.test_with(Test::NotEqual, word, 0))
    }

    /// Reads a field or element, which throws if it is undefined.
    pub(super) fn read(&mut self, place: &Place, repr: Repr, at: Address, may_be_undefined: bool, fact: Fact) -> Held {
        let mut leaves = self.load(repr, at);
        if let Some(is_defined) = may_be_undefined.then(|| self.is_defined_at(place, at)).flatten() {
            self.check_or_throw(is_defined, to::throw_undefined_reference(), &[]);
            leaves.iter_mut().for_each(|leaf| *leaf = self.out.refine(*leaf));
        }
        if repr == Repr::Boxed { self.accept(leaves[0], fact) } else { Held::new(repr, &leaves, fact) }
    }

    /// Stores into an object that may be old.
    pub(super) fn write(&mut self, owner: impl FnOnce(&mut Self) -> Id, place: &Place, at: Address, value: &Held) {
        self.store(value, at);
        let is_immediate = |case: &Fact| {
            case.exact_type().is_some_and(|data| data.layout().is_some() && data.index().shape().is_immediate)
        };
        if !value.fact.cases().iter().all(is_immediate) {
            self.barrier(owner, at, place.size, &value.leaves);
        }
    }

    /// Tells the collector if any of the leaves is an object that the owner's age makes it watch for.
    pub(super) fn barrier(&mut self, owner: impl FnOnce(&mut Self) -> Id, at: Address, bytes: u32, leaves: &[Id]) {
        // Constants are pinned.
        let children: Vec<Id> = leaves
            .iter()
            .copied()
            .filter(|&leaf| self.out.ty(leaf) == Type::Ptr && !self.out.graph.is_constant(leaf))
            .collect();
        if children.is_empty() {
            return;
        }
        let flags = |out: &mut Assembler, object: Id| {
            out.load(Type::I8, Address::guarded(object, FLAGS_OFFSET, Region::Volatile))
        };
        let owner = owner(self);
        if self.in_frame.contains(&owner) {
            return;
        }
        let (slow, done) = (self.out.cold_block(), self.out.new_block());
        let watched = flags(&mut self.out, owner);
        let watched = self.out.binary_with(Binary::And, watched, WATCH_BITS.into());
        let (is_watching, looking) = (self.out.test_with(Test::NotEqual, watched, 0), self.out.new_block());
        self.out.branch(is_watching, looking, done);
        self.out.block = looking;
        for child in children {
            let (is_object, object, next) =
                (has_tag(&mut self.out, child, 0), self.out.new_block(), self.out.new_block());
            self.out.branch(is_object, object, next);
            self.out.block = object;
            let age = flags(&mut self.out, child);
            let age = self.out.binary_with(Binary::ShiftRight, age, AGE_SHIFT.into());
            let covered = self.out.binary(Binary::And, watched, age);
            let is_covered = self.out.test(Test::Equal, covered, watched);
            self.out.branch(is_covered, next, slow);
            self.out.block = next;
        }
        self.out.jump(done, &[]);
        self.out.block = slow;
        let (offset, bytes) = (self.out.int(at.access.offset.into()), self.out.int(bytes.into()));
        let start = self.out.element(at.base, offset, 1);
        self.out.help(to::note_written(), &[owner, start, bytes]);
        self.out.jump(done, &[]);
        self.out.block = done;
    }
}

fn selector_offset(members: &[(Value, Repr)]) -> u32 {
    members
        .iter()
        .filter_map(|member| member.0.cast::<DataType>())
        .map(|member| member.laid_out().size)
        .max()
        .unwrap_or(0)
}
