//! Builtins that reach C.

use limpid_ffi::Signature;
use limpid_heap::Value;
use limpid_object::errors::type_error;
use limpid_object::*;

use crate::{Fact, arrays, engine, expect, rules};

fn untyped_pointer(address: usize) -> Outcome<Value> {
    arrays::pointer(Known::Nothing.value(), address as *const u8)
}

fn address_in(builtin: &str, pointer: Value) -> Outcome<usize> {
    let is_pointer = type_of(pointer).is_a(Known::Ptr);
    if is_pointer { Ok(bits_of(pointer) as usize) } else { Err(type_error(builtin, "", Known::Ptr.value(), pointer)) }
}

fn text(builtin: &str, string: Value) -> Outcome<&'static [u8]> {
    Ok(expect::<JuliaString>(builtin, Known::JuliaString, string)?.bytes())
}

pub fn address_rule(_: &[Fact]) -> Fact {
    rules::pointer_to(Known::Nothing.value())
}

/// From the second, third and fourth arguments of `foreign_call`.
pub fn foreign_signature(result: Value, types: Value, fixed_count: Value) -> Outcome<&'static Signature> {
    Signature::of_call(result, types, expect::<i64>("ccall", Known::Int64, fixed_count)?.try_into().ok())
}

pub fn call(arguments: &[Value]) -> Outcome<Value> {
    let signature = foreign_signature(arguments[1], arguments[2], arguments[3])?;
    // SAFETY: the program vouches for the signature, as it does in Julia.
    unsafe { limpid_ffi::call(limpid_ffi::resolve(arguments[0])?, signature, &arguments[4..]) }
}

pub fn address(arguments: &[Value]) -> Outcome<Value> {
    untyped_pointer(limpid_ffi::resolve(arguments[0])?.address)
}

pub fn open_library(arguments: &[Value]) -> Outcome<Value> {
    let flags: i64 = expect("dlopen", Known::Int64, arguments[1])?;
    untyped_pointer(limpid_ffi::open_library(text("dlopen", arguments[0])?, flags as i32)?)
}

pub fn find_symbol(arguments: &[Value]) -> Outcome<Value> {
    untyped_pointer(limpid_ffi::find_symbol(address_in("dlsym", arguments[0])?, text("dlsym", arguments[1])?)?)
}

pub fn new_callback(arguments: &[Value]) -> Outcome<Value> {
    let caller = |call: &[Value]| engine().call_latest(call);
    // SAFETY: the library gives a `CFunction`, whose finalizer frees the callback, and the program vouches for the rest.
    untyped_pointer(unsafe { limpid_ffi::new_callback(arguments[0], arguments[1], arguments[2], caller) }?)
}

pub fn free_callback(arguments: &[Value]) -> Outcome<Value> {
    let address = address_in("free_callback", arguments[0])?;
    // SAFETY: only the finalizer of a `CFunction` calls this.
    unsafe { limpid_ffi::free_callback(address) };
    Ok(Value::NOTHING)
}
