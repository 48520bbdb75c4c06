//! Calling C with boxed values.

use std::arch::asm;

use limpid_heap::Value;
use limpid_object::errors::{error, type_error};
use limpid_object::{Outcome, type_of};
use smallvec::{SmallVec, smallvec};

use crate::passing::Words;
use crate::signature::RESULT_REGISTERS;
use crate::{
    FIRST_FLOAT, FIRST_ON_STACK, Passing, Signature, Target, flush_standard_output, stubs, throw_parked_error,
};

/// A variadic function reads in `rax` at most how many float registers hold arguments.
const FLOAT_REGISTERS: usize = FIRST_ON_STACK - FIRST_FLOAT;

/// # Safety
/// The function must have this signature, and be safe to call with these arguments.
pub unsafe fn call(target: Target, signature: &Signature, arguments: &[Value]) -> Outcome<Value> {
    if arguments.len() != signature.arguments.len() {
        return Err(error("ccall: wrong number of arguments to C function"));
    }
    let mut places: SmallVec<[u64; 32]> = smallvec![0; signature.place_count.next_multiple_of(2)];
    for (transfer, &argument) in signature.arguments.iter().zip(arguments) {
        if let Passing::Data(datatype) = transfer.passing
            && type_of(argument) != datatype
        {
            return Err(type_error("ccall", "argument", datatype.value(), argument));
        }
        transfer.places.iter().zip(transfer.passing.encode(argument)).for_each(|(&place, word)| places[place] = word);
    }
    // These have the alignment that the widest primitive type needs.
    let mut memory: SmallVec<[u128; 4]> = smallvec![0; signature.result_words_in_memory.unwrap_or(0).div_ceil(2)];
    if !memory.is_empty() {
        places[0] = memory.as_mut_ptr() as u64;
    }
    if !target.is_quiet {
        flush_standard_output();
    }
    // SAFETY: the caller's promise.
    let registers = unsafe { enter(target.address, &places) };
    throw_parked_error()?;
    let in_memory = memory.iter().flat_map(|&pair| [pair as u64, (pair >> 64) as u64]);
    let words: Words = signature.result.places.iter().map(|&place| registers[place]).chain(in_memory).collect();
    // SAFETY: the caller's promise.
    unsafe { signature.result.passing.decode(&words) }
}

/// # Safety
/// The function must be safe to call with these places, which are all the registers and an even number more.
unsafe fn enter(address: usize, places: &[u64]) -> [u64; RESULT_REGISTERS] {
    let (registers, stack) = places.split_at(FIRST_ON_STACK);
    let float = |number: usize| registers[FIRST_FLOAT + number];
    let mut results = [0; RESULT_REGISTERS];
    // SAFETY: an even number of pushes keeps the stack aligned, and the callee preserves r12, which restores it.
    unsafe {
        asm!(
            "mov r12, rsp",
            "jmp 3f",
            "2: push qword ptr [r10 + 8 * rax]",
            "3: sub rax, 1",
            "jae 2b",
            "mov eax, {float_registers}",
            "call r11",
            "mov rsp, r12",
            float_registers = const FLOAT_REGISTERS,
            in("r10") stack.as_ptr(), in("r11") address, out("r12") _,
            inout("rax") stack.len() => results[0],
            in("rdi") registers[0], in("rsi") registers[1], inout("rdx") registers[2] => results[1],
            in("rcx") registers[3], in("r8") registers[4], in("r9") registers[5],
            inout("xmm0") float(0) => results[2], inout("xmm1") float(1) => results[3],
            in("xmm2") float(2), in("xmm3") float(3), in("xmm4") float(4),
            in("xmm5") float(5), in("xmm6") float(6), in("xmm7") float(7),
            clobber_abi("C"),
        );
    }
    results
}

impl Signature {
    /// The address through which compiled code calls a function, even a variadic one, as it calls any other.
    pub fn entry(&self, address: usize) -> Outcome<usize> {
        Ok(if self.is_variadic { stubs::new(FLOAT_REGISTERS, address)? } else { address })
    }
}
