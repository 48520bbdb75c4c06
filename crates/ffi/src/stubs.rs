//! Small pieces of code that put a word in `rax` and jump.

use std::sync::Mutex;

use limpid_heap::OutOfMemory;

const STUB_BYTES: usize = 32;
const MAPPING_BYTES: usize = 16 << 10;

const LOAD_RAX: [u8; 2] = [0x48, 0xb8];
const LOAD_R11: [u8; 2] = [0x49, 0xbb];
const JUMP_TO_R11: [u8; 3] = [0x41, 0xff, 0xe3];

static FREE: Mutex<Vec<usize>> = Mutex::new(Vec::new());

pub fn new(word: usize, target: usize) -> Result<usize, OutOfMemory> {
    let mut free = FREE.lock().expect("nothing panics under the lock");
    if free.is_empty() {
        let access = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: the system chooses an address that is not in use.
        let start = unsafe { libc::mmap(std::ptr::null_mut(), MAPPING_BYTES, access, flags, -1, 0) };
        if start != libc::MAP_FAILED {
            free.extend((start as usize..start as usize + MAPPING_BYTES).step_by(STUB_BYTES));
        }
    }
    let stub = free.pop().ok_or(OutOfMemory)?;
    let code = [&LOAD_RAX[..], &word.to_le_bytes(), &LOAD_R11, &target.to_le_bytes(), &JUMP_TO_R11].concat();
    // SAFETY: the stub is free, and the code is shorter than it.
    unsafe { (stub as *mut u8).copy_from_nonoverlapping(code.as_ptr(), code.len()) };
    Ok(stub)
}

/// Gives back the stub's word.
///
/// # Safety
/// The stub comes from `new`, and is not used again.
pub unsafe fn free(stub: usize) -> usize {
    // SAFETY: the caller's promise.
    let word = unsafe { ((stub + LOAD_RAX.len()) as *const usize).read_unaligned() };
    FREE.lock().expect("nothing panics under the lock").push(stub);
    word
}
