//! A boxed value: one word, whose three low bits say what it is.

use crate::{Object, TypeIndex};

pub const TAG_BITS: u32 = 3;
pub const TAG_MASK: u64 = 7;
/// An `Int64` that fits in 61 bits.
pub const INT_TAG: u64 = 1;
/// Up to 32 bits of data in the high half, and the type's index below it.
pub const IMMEDIATE_TAG: u64 = 2;
/// Any word with this bit is a `Float64`, biased and rotated so that the common exponents set it.
pub const FLOAT_TAG: u64 = 4;
pub const FLOAT_BIAS: u64 = 3 << 60;
pub const FLOAT_ROTATION: u32 = 5;

/// Equality is that of words: `===` for all but strings and immutable objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Value(u64);

impl Value {
    /// What an unassigned field, element or variable holds.
    pub const UNDEFINED: Value = Value(0);
    pub const NOTHING: Value = Value::immediate(TypeIndex::NOTHING, 0);
    pub const FALSE: Value = Value::bool(false);
    pub const TRUE: Value = Value::bool(true);

    /// # Safety
    /// The word must be a value, or zero.
    #[inline]
    pub const unsafe fn from_word(word: u64) -> Value {
        Value(word)
    }

    #[inline]
    pub const fn word(self) -> u64 {
        self.0
    }

    #[inline]
    pub const fn immediate(index: TypeIndex, bits: u32) -> Value {
        Value((bits as u64) << 32 | (index.0 as u64) << TAG_BITS | IMMEDIATE_TAG)
    }

    #[inline]
    pub const fn bool(value: bool) -> Value {
        Value::immediate(TypeIndex::BOOL, value as u32)
    }

    #[inline]
    pub fn int(value: i64) -> Value {
        if value << TAG_BITS >> TAG_BITS == value {
            Value((value << TAG_BITS) as u64 | INT_TAG)
        } else {
            Value::heap_word(TypeIndex::INT64, value as u64)
        }
    }

    #[inline]
    pub fn float(value: f64) -> Value {
        let word = value.to_bits().wrapping_add(FLOAT_BIAS).rotate_left(FLOAT_ROTATION);
        if word & FLOAT_TAG != 0 { Value(word) } else { Value::heap_word(TypeIndex::FLOAT64, value.to_bits()) }
    }

    #[inline(never)]
    fn heap_word(index: TypeIndex, bits: u64) -> Value {
        let object = Object::allocate(index, 8);
        // SAFETY: the object has eight bytes of data.
        unsafe { object.data().cast::<u64>().write(bits) };
        object.value()
    }

    #[inline]
    pub fn is_defined(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn defined(self) -> Option<Value> {
        self.is_defined().then_some(self)
    }

    #[inline]
    pub fn object(self) -> Option<Object> {
        if self.0 & TAG_MASK == 0 { Object::at(self.0 as usize) } else { None }
    }

    #[inline]
    pub fn type_index(self) -> TypeIndex {
        match self.0 & TAG_MASK {
            0 => self.object().expect("a value in use is defined").type_index(),
            INT_TAG => TypeIndex::INT64,
            IMMEDIATE_TAG => TypeIndex(self.0 as u32 >> TAG_BITS),
            _ => TypeIndex::FLOAT64,
        }
    }

    /// The value of an `Int64` that is not on the heap.
    #[inline]
    pub fn small_int(self) -> Option<i64> {
        (self.0 & TAG_MASK == INT_TAG).then_some(self.0 as i64 >> TAG_BITS)
    }

    /// The value of a `Float64` that is not on the heap.
    #[inline]
    pub fn small_float(self) -> Option<f64> {
        (self.0 & FLOAT_TAG != 0).then(|| f64::from_bits(self.0.rotate_right(FLOAT_ROTATION).wrapping_sub(FLOAT_BIAS)))
    }

    #[inline]
    pub fn as_int(self) -> Option<i64> {
        self.small_int().or_else(|| self.heap_bits(TypeIndex::INT64).map(|bits| bits as i64))
    }

    #[inline]
    pub fn as_float(self) -> Option<f64> {
        self.small_float().or_else(|| self.heap_bits(TypeIndex::FLOAT64).map(f64::from_bits))
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self.0 as u32 == Value::FALSE.0 as u32).then_some(self != Value::FALSE)
    }

    fn heap_bits(self, index: TypeIndex) -> Option<u64> {
        let object = self.object().filter(|object| object.type_index() == index)?;
        // SAFETY: both callers name a type with eight bytes of data.
        Some(unsafe { object.data().cast::<u64>().read() })
    }

    /// The data of a value that is not on the heap, as it would lie in memory.
    #[inline]
    pub fn inline_bits(self) -> u64 {
        match self.0 & TAG_MASK {
            INT_TAG => (self.0 as i64 >> TAG_BITS) as u64,
            0 | IMMEDIATE_TAG => self.0 >> 32,
            _ => self.0.rotate_right(FLOAT_ROTATION).wrapping_sub(FLOAT_BIAS),
        }
    }
}
