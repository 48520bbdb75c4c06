//! Tagged values, objects and their collector. It takes shapes, and knows nothing of types or dispatch.
//!
//! Objects never move. Allocating from Rust never collects: it only asks for a collection, which happens at the next
//! safepoint of running Julia code. Stacks are scanned conservatively, so a value needs a [`Roots`] list only while it
//! is held in Rust's own heap across a call into Julia.

mod collect;
pub mod image;
mod mutator;
mod object;
mod roots;
mod shape;
mod space;
mod stacks;
mod value;

pub use collect::{
    Collection, NoCollection, Statistics, add_finalizer, collect, set_enabled, set_stress, statistics,
    take_due_finalizer, take_finalizers,
};
pub use mutator::{CLASS_OF_WORDS, Mutator, Run, SIZE_CLASSES, Totals, mutator, size_class};
pub use object::{AGE_SHIFT, ArrayHeader, FLAGS_OFFSET, HEADER_BYTES, Object, OutOfMemory, WATCH_BITS};
pub use roots::{Roots, pin, root, set_root};
pub use shape::{Form, SHAPES_ADDRESS, Shape, TypeIndex};
pub use stacks::{forget_stack, set_paused_stack, take_abandoned_stacks};
pub use value::{FLOAT_BIAS, FLOAT_ROTATION, FLOAT_TAG, IMMEDIATE_TAG, INT_TAG, TAG_BITS, TAG_MASK, Value};
