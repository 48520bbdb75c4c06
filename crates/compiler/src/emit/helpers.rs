//! The functions of the runtime that compiled code calls. One that gives a value gives an undefined one if it throws.

use std::cell::Cell;

use limpid_builtins::Builtin;
use limpid_heap::{Mutator, Object, TypeIndex, Value};
use limpid_interp::Site;
use limpid_ir::low::{Effect, Type};
use limpid_object::errors::{self, Frame};
use limpid_object::*;

use super::assembler::Helper;
use crate::Unit;
use crate::template::{RealObjects, Template};

/// Declares each function, and beside it a function of the same name in `to` that describes it.
macro_rules! helpers {
    ($($(#[$doc:meta])* $effect:ident $result:ident fn $name:ident($($argument:ident: $ty:ty),*) $(-> $returned:ty)? $body:block)*) => {
        $($(#[$doc])* extern "C" fn $name($($argument: $ty),*) $(-> $returned)? $body)*

        pub mod to {
            use super::*;
            $(pub fn $name() -> Helper {
                Helper(stringify!($name), super::$name as *const () as usize, Type::$result, Effect::$effect)
            })*
        }
    };
}

/// The boxed arguments of a call, on the caller's stack.
#[repr(transparent)]
struct Arguments(*const Value);

impl Arguments {
    fn take<'a>(self, count: usize) -> &'a [Value] {
        // SAFETY: compiled code passes the address and count of values that it has just stored.
        unsafe { std::slice::from_raw_parts(self.0, count) }
    }
}

fn word(outcome: Outcome<Value>) -> Value {
    outcome.unwrap_or(Value::UNDEFINED)
}

thread_local! {
    /// The copies that the calls before one throw share.
    static REAL_OBJECTS: Cell<Option<RealObjects>> = const { Cell::new(None) };
}

/// The exception outlives the frames whose objects it may hold.
fn with_real_objects(_: Thrown) -> Thrown {
    errors::rethrow(errors::current().map(|exception| REAL_OBJECTS.take().unwrap_or_default().of(exception)))
}

/// Code that calls only from cold blocks does not check its depth, so a call that may recur is checked here.
#[inline]
fn check_depth(thread: &Mutator) -> Outcome<()> {
    let marker = 0u8;
    let frame = std::ptr::from_ref(&marker) as usize;
    if frame < thread.stack().1 { limpid_interp::poll(thread, frame) } else { Ok(()) }
}

helpers! {
    /// The slow path of allocation. Compiled code may be collected around here, unlike Rust code.
    Runtime Ptr fn allocate(thread: &Mutator, index: TypeIndex, bytes: usize) -> Object {
        thread.collect_if_due();
        Object::allocate(index, bytes)
    }

    Runtime Ptr fn box_int(thread: &Mutator, number: i64) -> Value {
        thread.collect_if_due();
        Value::int(number)
    }

    Runtime Ptr fn box_float(thread: &Mutator, number: f64) -> Value {
        thread.collect_if_due();
        Value::float(number)
    }

    /// An array of that many elements, whose extents are not set.
    Runtime Ptr fn new_array(thread: &Mutator, index: TypeIndex, length: usize) -> Value {
        thread.collect_if_due();
        word(Object::new_array(index, length).map(Object::value).map_err(Thrown::from))
    }

    Runtime Ptr fn new_string(thread: &Mutator, length: usize) -> Value {
        thread.collect_if_due();
        word(JuliaString::uninitialized(length).map(JuliaString::value).map_err(Thrown::from))
    }

    Runtime Void fn note_written(owner: Object, start: *mut u8, bytes: usize) {
        owner.note_written(start, bytes);
    }

    Any Void fn move_bytes(to: *mut u8, from: *const u8, bytes: usize) {
        // SAFETY: compiled code has checked both ranges.
        unsafe { to.copy_from(from, bytes) }
    }

    Any Void fn clear_bytes(start: *mut u8, bytes: isize) {
        // SAFETY: the library has checked the range, and zero is undefined.
        unsafe { start.write_bytes(0, bytes.max(0) as usize) }
    }

    Any Ptr fn builtin(thread: &Mutator, builtin: Builtin, arguments: Arguments, count: usize) -> Value {
        thread.collect_if_due();
        word(check_depth(thread).and_then(|()| builtin.run(arguments.take(count))).map_err(with_real_objects))
    }

    Any Ptr fn dispatch(thread: &Mutator, site: &Site, arguments: Arguments, count: usize, is_inbounds: bool) -> Value {
        thread.collect_if_due();
        word(check_depth(thread).and_then(|()| limpid_interp::call_at(thread, site, arguments.take(count), is_inbounds)))
    }

    Any Ptr fn dispatch_missed(thread: &Mutator, site: &Site, arguments: Arguments, count: usize, unit: &'static Unit) -> Value {
        unit.note_miss(thread.world.get());
        dispatch(thread, site, arguments, count, false)
    }

    /// A call on the way to a throw, whose arguments may lie in a frame or a template.
    Any Ptr fn dispatch_before_throw(thread: &Mutator, site: &Site, arguments: Arguments, count: usize, is_inbounds: bool) -> Value {
        let mut objects = REAL_OBJECTS.take().unwrap_or_default();
        // The caller's frame keeps the originals alive, and `objects` the copies.
        let real: Vec<Value> = arguments.take(count).iter().map(|&argument| objects.of(argument)).collect();
        let result = check_depth(thread).and_then(|()| limpid_interp::call_at(thread, site, &real, is_inbounds));
        word(result.inspect(|_| REAL_OBJECTS.set(Some(objects))))
    }

    Runtime Ptr fn copy_template(thread: &Mutator, template: &Template) -> Object {
        thread.collect_if_due();
        template.copy()[0]
    }

    Any Ptr fn service(_thread: &Mutator, service: &crate::typed::Service, arguments: Arguments, count: usize) -> Value {
        word((service.run)(arguments.take(count)))
    }

    /// Compiles a callee at its first call, and gives its entry.
    Runtime Ptr fn compile(thread: &Mutator, unit: &'static Unit) -> usize {
        unit.compile(thread.world.get())
    }

    /// False if it throws.
    Runtime I8 fn poll(thread: &Mutator, frame: usize) -> bool {
        limpid_interp::poll(thread, frame).is_ok()
    }

    Runtime Void fn pass_through(frames: &&[Frame]) {
        REAL_OBJECTS.take();
        errors::pass_through(frames);
    }

    Pure I8 fn isa(value: Value, ty: Value) -> bool {
        relations::isa(value, ty)
    }

    Runtime I8 fn same_bytes(a: JuliaString, b: JuliaString) -> bool {
        a.bytes() == b.bytes()
    }

    /// False if it throws.
    Any I8 fn reserve(thread: &Mutator, vector: Array, buffer_type: DataType, front: usize, capacity: usize) -> bool {
        thread.collect_if_due();
        vector.reserve(buffer_type, front, capacity).map_err(Thrown::from).is_ok()
    }

    /// Leaves the result in place of the dividend.
    Runtime Void fn divide_wide(operands: &mut [u128; 2], is_signed: bool, is_remainder: bool) {
        let [a, b] = *operands;
        operands[0] = match (is_signed, is_remainder) {
            (false, false) => a / b,
            (false, true) => a % b,
            (true, false) => (a as i128 / b as i128) as u128,
            (true, true) => (a as i128 % b as i128) as u128,
        };
    }

    Runtime I64 fn front_room(vector: Array) -> usize {
        vector.front_room()
    }

    Runtime I64 fn object_id(value: Value) -> u64 {
        limpid_object::object_id(value)
    }

    Runtime I8 fn identical(a: Value, b: Value) -> bool {
        limpid_object::identical(a, b)
    }

    Runtime Void fn throw_bounds(_thread: &Mutator, array: Value, count: usize, first: i64, second: i64, third: i64) {
        with_real_objects(errors::bounds_error(array, new_tuple(&[first, second, third].map(Value::int)[..count])));
    }

    Runtime Void fn flush_for_c() {
        limpid_ffi::flush_standard_output();
    }

    /// False if a callback has left an error.
    Runtime I8 fn has_c_succeeded() -> bool {
        limpid_ffi::throw_parked_error().is_ok()
    }

    Runtime Void fn throw_null_function(_thread: &Mutator) {
        limpid_ffi::null_function();
    }

    Runtime Void fn throw_division(_thread: &Mutator) {
        errors::raise("DivideError", &[]);
    }

    Runtime Void fn throw_undefined_reference(_thread: &Mutator) {
        errors::undefined_reference();
    }

    Runtime Void fn throw_undefined_global(_thread: &Mutator, binding: Binding) {
        errors::undefined_variable(binding.name(), binding.module().value());
    }
}
