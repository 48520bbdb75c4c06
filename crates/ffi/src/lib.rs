//! Turns a C signature into a call or a callback, in the System V convention for x86-64. It knows nothing of dispatch
//! or tiers: a [`Signature`] says where each word goes, and every tier follows it.

mod call;
mod callback;
mod passing;
mod signature;
mod stubs;
mod symbols;

pub use call::call;
pub use callback::{PARKED_ERRORS, free_callback, new_callback, throw_parked_error};
pub use limpid_natives::streams::{IS_OUTPUT_PENDING, flush_standard_output};
pub use passing::{Passing, pointee};
pub use signature::{FIRST_FLOAT, FIRST_FLOAT_RESULT, FIRST_ON_STACK, Signature, Transfer};
pub use symbols::{Target, find_symbol, null_function, open_library, resolve};
