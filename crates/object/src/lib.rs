//! Types, modules, bindings and methods, all as objects of the heap; subtyping and dispatch. It runs no Julia code.
//!
//! A type is a [`Value`], which [`Term`] takes apart. Symbols, modules, methods and types without free variables live
//! for ever.

#[macro_use]
mod handle;

pub mod array;
mod boot;
mod declare;
pub mod dispatch;
pub mod errors;
mod identity;
mod instance;
mod instantiate;
mod layout;
mod module;
pub mod relations;
mod show;
mod sieve;
mod syntax;
mod table;
mod text;
mod types;

pub use array::Array;
pub use boot::{BUILTIN_SLOTS, Known, boot, builtin, builtin_number, define_builtin};
pub use declare::{TypeKind, bind_type, declare_type, define_function, set_field_types, set_supertype};
pub use dispatch::Method;
pub use errors::{Outcome, Thrown};
pub use handle::{Cast, Handle, SimpleVector};
pub use identity::{identical, object_id};
pub use instance::{
    bits_of, field, field_index, from_bits, is_field_defined, new_struct, new_tuple, set_field, tuple_elements,
    unsigned,
};
pub use instantiate::{apply_type, singleton_type, substitute, tuple_type, union_all, union_of, vararg};
pub use layout::{Layout, Place, Storage};
pub use module::{Binding, Meaning, Module, Resolved, World, advance_world, latest_world};
pub use show::describe;
pub use syntax::{CodeInfo, Expr, GlobalRef, LineNumberNode, QuoteNode};
pub use text::{JuliaString, Symbol, literal_string};
pub use types::{
    BOTTOM, DataType, Term, TypeName, TypeVar, Union, UnionAll, Vararg, any, dispatch_type, has_free_variables,
    is_type, mentions, type_of, union_members, unwrap_all,
};
