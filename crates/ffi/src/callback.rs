//! Julia functions that C can call.
//!
//! An error cannot pass through C's frames. It is parked: C gets zeros from that call and from any later one, and the
//! error is thrown when the `ccall` returns.

use std::arch::naked_asm;
use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use limpid_heap::{Roots, Value, mutator};
use limpid_object::errors::{rethrow, type_error};
use limpid_object::{Outcome, field, relations, type_of};
use smallvec::SmallVec;

use crate::passing::{Words, pointee};
use crate::signature::RESULT_REGISTERS;
use crate::{FIRST_ON_STACK, Passing, Signature, stubs};

/// How many threads have a parked error. While it is zero, compiled code need not ask whether its own thread has.
pub static PARKED_ERRORS: AtomicU32 = AtomicU32::new(0);

thread_local! {
    static IS_PARKED: Cell<bool> = const { Cell::new(false) };
}

/// Calls its first value on the others.
type Caller = fn(&[Value]) -> Outcome<Value>;

struct Callback {
    /// A mutable object whose second field is the function. It outlives the callback.
    owner: Value,
    signature: &'static Signature,
    result_type: Value,
    caller: Caller,
}

/// The address of a C function that calls the function in the second field of `owner`, a mutable object.
///
/// # Safety
/// C must call it with this signature, and only while `owner` is alive.
pub unsafe fn new_callback(owner: Value, result: Value, arguments: Value, caller: Caller) -> Outcome<usize> {
    let signature = Signature::of_callback(result, arguments)?;
    let result_type = pointee(result).unwrap_or(result);
    let callback = Box::into_raw(Box::new(Callback { owner, signature, result_type, caller }));
    Ok(stubs::new(callback as usize, entry as *const () as usize)?)
}

/// # Safety
/// The address comes from `new_callback`, and is not used again.
pub unsafe fn free_callback(address: usize) {
    // SAFETY: the caller's promise, and the word of such a stub is a boxed `Callback`.
    drop(unsafe { Box::from_raw(stubs::free(address) as *mut Callback) });
}

/// Sends on its way the error that a callback left during the C call that has just returned.
pub fn throw_parked_error() -> Outcome<()> {
    if !IS_PARKED.take() {
        return Ok(());
    }
    PARKED_ERRORS.fetch_sub(1, Relaxed);
    Err(rethrow(None))
}

/// The frame of `entry`.
#[repr(C)]
struct Frame {
    registers: [u64; FIRST_ON_STACK],
    results: [u64; RESULT_REGISTERS],
}

/// Reached from a stub, with a `Callback` in `rax`.
#[unsafe(naked)]
unsafe extern "C" fn entry() {
    naked_asm!(
        "push rbp",
        "mov rbp, rsp",
        "sub rsp, {frame}",
        ".set .Lplace, 0",
        ".irp register, rdi, rsi, rdx, rcx, r8, r9",
        "mov [rsp + 8 * .Lplace], \\register",
        ".set .Lplace, .Lplace + 1",
        ".endr",
        ".irp register, xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7",
        "movq qword ptr [rsp + 8 * .Lplace], \\register",
        ".set .Lplace, .Lplace + 1",
        ".endr",
        "mov rdi, rax",
        "mov rsi, rsp",
        "lea rdx, [rbp + 16]",
        "call {respond}",
        "mov rax, [rsp + {results}]",
        "mov rdx, [rsp + {results} + 8]",
        "movq xmm0, qword ptr [rsp + {results} + 16]",
        "movq xmm1, qword ptr [rsp + {results} + 24]",
        "leave",
        "ret",
        frame = const size_of::<Frame>().next_multiple_of(16),
        results = const std::mem::offset_of!(Frame, results),
        respond = sym respond,
    )
}

/// # Safety
/// The frame and the stack hold the arguments of the callback's signature.
unsafe extern "C" fn respond(callback: &Callback, frame: *mut Frame, stack: *const u64) {
    if mutator().stack().0 == 0 {
        eprintln!("ERROR: C called a @cfunction on a thread that Limpid did not start, which is not implemented");
        std::process::abort();
    }
    let signature = callback.signature;
    // SAFETY: the caller's promise.
    let read = |place: usize| unsafe {
        if place < FIRST_ON_STACK { (*frame).registers[place] } else { stack.add(place - FIRST_ON_STACK).read() }
    };
    // SAFETY: the caller's promise.
    let words = if IS_PARKED.get() { Words::new() } else { unsafe { callback.run(read) }.unwrap_or_else(|_| park()) };
    let mut results = [0; RESULT_REGISTERS];
    signature.result.places.iter().zip(&words).for_each(|(&place, &word)| results[place] = word);
    if let (Some(_), Passing::Data(datatype)) = (signature.result_words_in_memory, signature.result.passing) {
        results[0] = read(0);
        let bytes = words
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .chain(std::iter::repeat(0))
            .take(datatype.laid_out().size as usize);
        // SAFETY: C gave the address of room for the result.
        bytes.enumerate().for_each(|(offset, byte)| unsafe { (results[0] as *mut u8).add(offset).write(byte) });
    }
    // SAFETY: the caller's promise.
    unsafe { (&raw mut (*frame).results).write(results) };
}

fn park() -> Words {
    IS_PARKED.set(true);
    PARKED_ERRORS.fetch_add(1, Relaxed);
    Words::new()
}

impl Callback {
    /// # Safety
    /// `read` gives the word in each place of a call with this signature.
    unsafe fn run(&self, read: impl Fn(usize) -> u64) -> Outcome<Words> {
        let mut call: SmallVec<[Value; 16]> = SmallVec::new();
        call.push(field(self.owner, 1));
        for transfer in &self.signature.arguments {
            // SAFETY: the caller's promise.
            call.push(unsafe {
                match transfer.places[..] {
                    [place] => transfer.passing.decode(&[read(place)]),
                    _ => transfer.passing.decode(&transfer.places.iter().map(|&place| read(place)).collect::<Words>()),
                }
            }?);
        }
        // The collector sees only a list that is on the stack.
        let result =
            if call.spilled() { Roots::from(call.into_vec()).with(self.caller) } else { (self.caller)(&call) }?;
        let expected = self.result_type;
        if type_of(result).value() != expected && !relations::isa(result, expected) {
            return Err(type_error("cfunction", "", expected, result));
        }
        Ok(self.signature.result.passing.encode(result))
    }
}
