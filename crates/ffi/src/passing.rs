//! How a value of a declared type becomes words that C understands, and back.

use limpid_heap::{Form, Value};
use limpid_object::*;
use smallvec::{SmallVec, smallvec};

pub type Words = SmallVec<[u64; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// No data: a singleton such as `Cvoid`, or `Union{}` for a function that does not return.
    Nothing(Value),
    /// A primitive type of 1, 2, 4 or 8 bytes, extended to a word.
    Integer { datatype: DataType, is_signed: bool },
    /// `Float32` or `Float64`.
    Float(DataType),
    /// A variadic `Float32`, which C takes as a `double`.
    Widened,
    /// The bytes of a struct, or of any other primitive type.
    Data(DataType),
    /// The address of a value of this type, where `Ref{T}` is declared.
    Pointee { pointee: Value, storage: Storage, size: u32 },
    /// A boxed value as it is.
    Boxed,
}

/// The `T` of `Ref{T}`.
pub fn pointee(declared: Value) -> Option<Value> {
    declared.cast::<DataType>().filter(|datatype| datatype.is_a(Known::Ref)).map(|datatype| datatype.parameters()[0])
}

fn is_float(datatype: DataType) -> bool {
    [Known::Float64, Known::Float32, Known::Float16].into_iter().any(|known| datatype.is_a(known))
}

/// As in Julia, even a mutable struct is passed by value, unless it holds references.
fn is_plain_data(datatype: DataType) -> bool {
    datatype.layout().is_some_and(|layout| layout.first_reference.is_none())
        && datatype.index().shape().form == Form::Fixed
}

impl Passing {
    pub(crate) fn of(declared: Value) -> Passing {
        let Some(datatype) = declared.cast::<DataType>() else {
            return if declared == BOTTOM { Passing::Nothing(BOTTOM) } else { Passing::Boxed };
        };
        if let Some(pointee) = pointee(declared) {
            // An object is its own address.
            let place = Place::of(pointee).filter(|place| place.storage != Storage::Reference || pointee == any());
            return place.map_or(Passing::Boxed, |Place { storage, size, .. }| Passing::Pointee {
                pointee,
                storage,
                size,
            });
        }
        if !is_plain_data(datatype) {
            return Passing::Boxed;
        }
        match datatype.laid_out().size {
            0 => datatype.instance().map_or(Passing::Boxed, Passing::Nothing),
            4 | 8 if is_float(datatype) => Passing::Float(datatype),
            1 | 2 | 4 | 8 if datatype.is_primitive() && !is_float(datatype) => {
                let is_signed = datatype.name().ancestors().any(|name| name == Known::Signed.name());
                Passing::Integer { datatype, is_signed }
            }
            _ => Passing::Data(datatype),
        }
    }

    /// For each word, whether it holds only floats.
    pub(crate) fn float_words(self) -> SmallVec<[bool; 2]> {
        match self {
            Passing::Nothing(_) => smallvec![],
            Passing::Float(_) | Passing::Widened => smallvec![true],
            Passing::Integer { .. } | Passing::Pointee { .. } | Passing::Boxed => smallvec![false],
            Passing::Data(datatype) => {
                let mut are_floats = smallvec![true; datatype.laid_out().size.div_ceil(8) as usize];
                mark_integers(datatype, 0, &mut are_floats);
                are_floats
            }
        }
    }

    /// `value` has the declared type.
    #[inline(always)]
    pub(crate) fn encode(self, value: Value) -> Words {
        match self {
            Passing::Nothing(_) => smallvec![],
            Passing::Integer { datatype, is_signed: true } => {
                let spare = 64 - 8 * datatype.laid_out().size;
                smallvec![((bits_of(value) as i64) << spare >> spare) as u64]
            }
            Passing::Integer { .. } | Passing::Float(_) => smallvec![bits_of(value) as u64],
            Passing::Widened => smallvec![f64::from(f32::from_bits(bits_of(value) as u32)).to_bits()],
            Passing::Boxed => smallvec![value.word()],
            Passing::Data(datatype) => {
                assert_eq!(type_of(value), datatype);
                let mut words: Words = smallvec![0; datatype.laid_out().size.div_ceil(8) as usize];
                // SAFETY: the value has this type, and the words have room for its data.
                unsafe { Storage::Inline(datatype.index()).write(None, words.as_mut_ptr().cast(), value, any) };
                words
            }
            // As in Julia, nothing keeps this copy alive, so C must read it at once.
            Passing::Pointee { pointee, storage, size } => {
                let copy = JuliaString::new(vec![0; size as usize]).bytes().as_ptr().cast_mut();
                // SAFETY: the string is fresh, aligned to a word, and as long as the place.
                unsafe { storage.write(None, copy, value, || pointee) };
                smallvec![copy as u64]
            }
        }
    }

    /// # Safety
    /// The words are what C gives for this type.
    #[inline(always)]
    pub(crate) unsafe fn decode(self, words: &[u64]) -> Outcome<Value> {
        // SAFETY: the caller's promise.
        let value = unsafe {
            match self {
                Passing::Nothing(BOTTOM) => return Err(errors::error("a C function declared as `Union{}` returned")),
                Passing::Nothing(instance) => instance,
                Passing::Integer { datatype, .. } | Passing::Float(datatype) => from_bits(datatype, words[0].into()),
                Passing::Widened => unreachable!("C gives no variadic arguments to Julia"),
                Passing::Data(datatype) => Storage::Inline(datatype.index()).read(words.as_ptr().cast(), any),
                Passing::Pointee { .. } if words[0] == 0 => Value::UNDEFINED,
                Passing::Pointee { pointee, storage, .. } => storage.read(words[0] as *const u8, || pointee),
                Passing::Boxed => Value::from_word(words[0]),
            }
        };
        value.defined().ok_or_else(errors::undefined_reference)
    }
}

fn mark_integers(datatype: DataType, start: u32, are_floats: &mut [bool]) {
    let mark = |are_floats: &mut [bool], start: u32, size: u32| {
        are_floats[start as usize / 8..(start + size).div_ceil(8) as usize].fill(false);
    };
    if datatype.is_primitive() && !is_float(datatype) {
        mark(are_floats, start, datatype.laid_out().size);
    }
    for place in datatype.laid_out().places() {
        match place.storage {
            Storage::Inline(index) => mark_integers(DataType::of_index(index), start + place.offset, are_floats),
            _ => mark(are_floats, start + place.offset, place.size),
        }
    }
}
