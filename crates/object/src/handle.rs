//! Typed views of the objects that the runtime itself defines.

use limpid_heap::{Object, TypeIndex, Value};

/// What a field of such an object can be read as.
pub trait Handle: Copy {
    fn from_value(value: Value) -> Option<Self>;
    fn to_value(self) -> Value;

    /// Reads a field that is only ever given this type.
    #[inline]
    fn from_field(value: Value) -> Self {
        Self::from_value(value).expect("the field holds its declared type")
    }
}

pub trait Cast {
    fn cast<T: Handle>(self) -> Option<T>;
}

impl Cast for Value {
    #[inline]
    fn cast<T: Handle>(self) -> Option<T> {
        T::from_value(self)
    }
}

impl Handle for Value {
    #[inline]
    fn from_value(value: Value) -> Option<Value> {
        Some(value)
    }

    #[inline]
    fn to_value(self) -> Value {
        self
    }
}

impl Handle for i64 {
    #[inline]
    fn from_value(value: Value) -> Option<i64> {
        value.as_int()
    }

    #[inline]
    fn to_value(self) -> Value {
        Value::int(self)
    }
}

impl Handle for bool {
    #[inline]
    fn from_value(value: Value) -> Option<bool> {
        value.as_bool()
    }

    #[inline]
    fn to_value(self) -> Value {
        Value::bool(self)
    }
}

/// A field that may be undefined.
impl<T: Handle> Handle for Option<T> {
    #[inline]
    fn from_value(value: Value) -> Option<Option<T>> {
        if value.is_defined() { T::from_value(value).map(Some) } else { Some(None) }
    }

    #[inline]
    fn to_value(self) -> Value {
        self.map_or(Value::UNDEFINED, T::to_value)
    }
}

/// Declares a view of the objects of one `Known` type, and optionally their fields, each of which is one value.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub(crate) limpid_heap::Object);

        impl $crate::Handle for $name {
            #[inline]
            fn from_value(value: limpid_heap::Value) -> Option<$name> {
                value.object().filter(|object| object.type_index() == $crate::Known::$name.index()).map($name)
            }

            #[inline]
            fn to_value(self) -> limpid_heap::Value {
                self.0.value()
            }
        }

        impl $name {
            #[inline]
            pub fn value(self) -> limpid_heap::Value {
                self.0.value()
            }
        }
    };
    ($(#[$doc:meta])* $name:ident {
        $($(#[$field_doc:meta])* $number:literal $visibility:vis $field:ident $(/ $setter:ident)?: $type:ty,)*
    }) => {
        handle!($(#[$doc])* $name);

        impl $name {
            #[allow(clippy::too_many_arguments)]
            pub(crate) fn allocate($($field: $type),*) -> $name {
                let fields = [$($crate::Handle::to_value($field)),*];
                $name($crate::handle::new_record($crate::Known::$name.index(), &fields))
            }

            $(
                $(#[$field_doc])*
                #[inline]
                $visibility fn $field(self) -> $type {
                    // SAFETY: the object has one word for each field.
                    $crate::Handle::from_field(unsafe { self.0.data().cast::<limpid_heap::Value>().add($number).read() })
                }

                $(
                    pub(crate) fn $setter(self, value: $type) {
                        let slot = self.0.data().cast::<limpid_heap::Value>().wrapping_add($number);
                        // SAFETY: the object has one word for each field.
                        unsafe { self.0.store(slot, $crate::Handle::to_value(value)) }
                    }
                )?
            )*
        }
    };
}

pub(crate) fn new_record(index: TypeIndex, fields: &[Value]) -> Object {
    let object = Object::allocate(index, 8 * fields.len());
    // SAFETY: the object is young, and has room for the fields.
    unsafe { object.data().cast::<Value>().copy_from_nonoverlapping(fields.as_ptr(), fields.len()) };
    object
}

handle! {
    /// A fixed list of values.
    SimpleVector
}

impl SimpleVector {
    pub fn new(values: &[Value]) -> SimpleVector {
        SimpleVector(Object::new_slots(TypeIndex::SIMPLE_VECTOR, values))
    }

    #[inline]
    pub fn values(self) -> &'static [Value] {
        self.0.slots()
    }

    /// A copy with more values at the end.
    pub fn with(self, more: &[Value]) -> SimpleVector {
        SimpleVector::new(&[self.values(), more].concat())
    }
}

impl FromIterator<Value> for SimpleVector {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> SimpleVector {
        SimpleVector::new(&values.into_iter().collect::<smallvec::SmallVec<[Value; 8]>>())
    }
}
