//! Memory for machine code, handed out from large mappings so that a function costs no system call.

use std::ops::Range;
use std::sync::Mutex;

const MAPPING_BYTES: usize = 16 << 20;
/// A cache line, so that new code is never written into a line that another thread is running.
const ALIGNMENT: usize = 64;

static UNUSED: Mutex<Range<usize>> = Mutex::new(0..0);

/// Room for code that may be run as soon as it is written.
pub fn allocate(bytes: usize) -> &'static mut [u8] {
    let mut unused = UNUSED.lock().expect("allocation never panics");
    let taken = bytes.next_multiple_of(ALIGNMENT);
    if unused.len() < taken {
        *unused = map(taken.next_multiple_of(MAPPING_BYTES));
    }
    let start = unused.start;
    unused.start += taken;
    // SAFETY: these bytes are mapped for ever, and are handed out only once.
    unsafe { std::slice::from_raw_parts_mut(start as *mut u8, bytes) }
}

fn map(bytes: usize) -> Range<usize> {
    let access = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
    // SAFETY: the system chooses an address that is not in use.
    let start = unsafe { libc::mmap(std::ptr::null_mut(), bytes, access, flags, -1, 0) };
    assert!(start != libc::MAP_FAILED, "no memory for machine code: {}", std::io::Error::last_os_error());
    start as usize..start as usize + bytes
}
