//! How values lie in memory: C's layout for structs, with small unions inline.

use limpid_heap::{ArrayHeader, Form, TypeIndex, Value};
use smallvec::SmallVec;

use crate::*;

/// How a field or element of some declared type is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, u32)]
pub enum Storage {
    /// One boxed value, which may be undefined.
    Reference,
    /// The data of this concrete type. It is undefined while its first reference is.
    Inline(TypeIndex),
    /// That many bytes for the data of a bits type, then a byte that says which member of the union it is.
    Union(u32),
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Place {
    pub storage: Storage,
    pub offset: u32,
    pub size: u32,
    pub alignment: u32,
}

/// The layout of a concrete type. That of an array has one place, for an element.
#[repr(C)]
pub struct Layout {
    pub size: u32,
    pub alignment: u32,
    /// The offset of the first reference.
    pub first_reference: Option<u32>,
    /// Held in fields, arrays and registers by its data, not by reference.
    pub is_inline: bool,
    /// Some bytes of the data mean nothing.
    pub has_padding: bool,
    place_count: u32,
}

impl Layout {
    #[inline]
    pub fn places(&self) -> &'static [Place] {
        // SAFETY: `store` writes the places after the layout, in an object that lives for ever.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(self).add(1).cast(), self.place_count as usize) }
    }

    fn store(self, datatype: DataType, places: &[Place]) -> &'static Layout {
        let bytes =
            JuliaString::uninitialized(size_of::<Layout>() + size_of_val(places)).expect("the heap is exhausted");
        let start = bytes.bytes().as_ptr().cast_mut().cast::<Layout>();
        datatype.set_layout(Some(bytes));
        // SAFETY: the bytes are fresh, aligned to a word, and as many as are written.
        unsafe {
            start.write(Layout { place_count: places.len() as u32, ..self });
            start.add(1).cast::<Place>().copy_from_nonoverlapping(places.as_ptr(), places.len());
            &*start
        }
    }
}

impl Place {
    const REFERENCE: Place = Place { storage: Storage::Reference, offset: 0, size: 8, alignment: 8 };

    /// How a value of a declared type is stored; none while a declaration that decides it is unfinished.
    pub fn of(declared: Value) -> Option<Place> {
        match Term::of(declared) {
            Term::Data(data) if may_be_inline(data)? => {
                let Layout { size, alignment, .. } = *data.layout()?;
                let size = size.next_multiple_of(alignment);
                Some(Place { storage: Storage::Inline(data.index()), offset: 0, size, alignment })
            }
            Term::Union(_) => {
                let (mut size, mut alignment) = (0, 1);
                let members = union_members(declared);
                for &member in &members {
                    let Some(data) = member.cast::<DataType>() else { return Some(Place::REFERENCE) };
                    if !may_be_inline(data)? || !data.is_bits() || members.len() > 127 {
                        return Some(Place::REFERENCE);
                    }
                    (size, alignment) = (size.max(data.layout()?.size), alignment.max(data.layout()?.alignment));
                }
                Some(Place { storage: Storage::Union(size), offset: 0, size: size + 1, alignment })
            }
            _ => Some(Place::REFERENCE),
        }
    }

    fn add_references(&self, words: &mut Vec<u32>) {
        match self.storage {
            Storage::Reference => words.push(self.offset / 8),
            Storage::Inline(index) => {
                let start = std::ptr::without_provenance_mut(self.offset as usize);
                index.shape().each_reference(start, |slot| words.push(slot as u32 / 8));
            }
            Storage::Union(_) => {}
        }
    }
}

/// A struct that can hold its own kind is a node of a linked structure: it is built on the heap, and stays there.
fn may_be_inline(data: DataType) -> Option<bool> {
    fn can_hold(declared: Value, name: TypeName) -> bool {
        match Term::of(declared) {
            Term::Data(field) => {
                declared != any() && name.ancestors().any(|ancestor| ancestor == field.name())
                    || field.name().kind() == TypeKind::Struct && field.parameters().iter().any(|&p| can_hold(p, name))
            }
            Term::Union(union) => can_hold(union.a(), name) || can_hold(union.b(), name),
            Term::All(all) => can_hold(all.body(), name),
            Term::Vararg(tail) => can_hold(tail.element(), name),
            _ => false,
        }
    }
    let name = data.name();
    Some(match name.kind() {
        _ if !data.is_concrete() || Known::is_always_boxed(data) => false,
        TypeKind::Abstract | TypeKind::Mutable => false,
        TypeKind::Primitive => true,
        TypeKind::Struct if data.is_tuple() || data.is_a(Known::NamedTuple) => true,
        TypeKind::Struct => {
            let is_bits = |&field: &Value| field.cast::<DataType>().is_some_and(DataType::is_bits);
            let is_node = |&field: &Value| !is_bits_shaped(field) && can_hold(field, name);
            !name.body().try_field_types()?.iter().any(is_node)
                && data.try_field_types()?.iter().skip(data.initialized_fields()).all(is_bits)
        }
    })
}

/// A primitive type holds nothing, whatever its parameters are.
fn is_bits_shaped(declared: Value) -> bool {
    declared.cast::<DataType>().is_some_and(DataType::is_primitive)
}

impl DataType {
    /// None unless the type is concrete and its declaration is finished. No instance exists before this is called.
    #[inline]
    pub fn layout(self) -> Option<&'static Layout> {
        match self.known_layout() {
            // SAFETY: only `Layout::store` sets the field.
            Some(bytes) => Some(unsafe { &*bytes.bytes().as_ptr().cast() }),
            None => self.is_concrete().then(|| self.lay_out()).flatten(),
        }
    }

    /// The layout of a type that has an instance.
    #[inline]
    pub fn laid_out(self) -> &'static Layout {
        self.layout().expect("a type with an instance has a layout")
    }

    pub fn is_inline(self) -> bool {
        may_be_inline(self) == Some(true) && self.layout().is_some()
    }

    pub fn is_bits(self) -> bool {
        let has_no_union = |place: &Place| match place.storage {
            Storage::Inline(index) => DataType::of_index(index).is_bits(),
            _ => false,
        };
        self.known_layout().map_or_else(|| self.is_inline(), |_| self.laid_out().is_inline)
            && self.laid_out().places().iter().all(has_no_union)
    }

    pub fn is_array(self) -> bool {
        self.is_a(Known::Array) || self.is_a(Known::Memory)
    }

    #[cold]
    fn lay_out(self) -> Option<&'static Layout> {
        if self.is_array() {
            return self.lay_out_array();
        }
        let is_inline = may_be_inline(self)?;
        let mut places = self.try_field_types()?.iter().map(|&field| Place::of(field)).collect::<Option<Vec<_>>>()?;
        let (mut size, mut alignment, mut has_padding) = (0u32, 1, false);
        let mut references = Vec::new();
        for place in &mut places {
            place.offset = size.next_multiple_of(place.alignment);
            has_padding |= place.offset != size
                || match place.storage {
                    Storage::Reference => false,
                    Storage::Inline(index) => DataType::of_index(index).laid_out().has_padding,
                    Storage::Union(_) => true,
                };
            (size, alignment) = (place.offset.checked_add(place.size)?, alignment.max(place.alignment));
            place.add_references(&mut references);
        }
        if self.is_primitive() {
            size = self.name().size_or_initialized() as u32 / 8;
            alignment = size.next_power_of_two().min(16);
        }
        has_padding |= size % alignment != 0;
        if !self.is_primitive() {
            size = size.next_multiple_of(alignment);
        }
        let is_immediate = is_inline && size <= 4 && !has_padding;
        self.index().set_shape(Known::form_of(self), size, 0, &references, is_immediate);
        if is_immediate && size == 0 {
            self.set_instance(Some(Value::immediate(self.index(), 0)));
        }
        let first_reference = references.first().map(|word| word * 8);
        Some(Layout { size, alignment, first_reference, is_inline, has_padding, place_count: 0 }.store(self, &places))
    }

    fn lay_out_array(self) -> Option<&'static Layout> {
        let mut element = Place::of(self.parameters()[0])?;
        element.size = element.size.next_multiple_of(element.alignment);
        let mut references = Vec::new();
        element.add_references(&mut references);
        // A vector keeps its capacity where other arrays keep their dimensions.
        let size = (size_of::<ArrayHeader>() + 8 * self.dimensions()?) as u32;
        self.index().set_shape(Form::Array, size, element.size, &references, false);
        let first_reference = references.first().map(|word| word * 8);
        let layout =
            Layout { size, alignment: 8, first_reference, is_inline: false, has_padding: true, place_count: 0 };
        Some(layout.store(self, &[element]))
    }

    /// The number of dimensions of an array type.
    pub fn dimensions(self) -> Option<usize> {
        self.parameters().get(1).map_or(Some(1), |count| count.as_int()?.try_into().ok())
    }
}

/// The members of an inline union, in the order of its selector.
pub(crate) fn inline_members(declared: Value) -> SmallVec<[DataType; 4]> {
    union_members(declared).into_iter().filter_map(Value::cast).collect()
}
