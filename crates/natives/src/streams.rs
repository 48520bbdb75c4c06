//! Buffered writing to file descriptors.
//!
//! Output is held by line on a terminal, else by block. Standard error is not held, and standard output is flushed
//! before each write to it, so the two keep their order. Every function gives 0 or an `errno`.

use std::io::Error;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use libc::{STDERR_FILENO, STDOUT_FILENO};

natives!(limpid_write, limpid_flush, limpid_close);

const BUFFER_SIZE: usize = 1 << 16;

/// What a shell reports for a process that `SIGPIPE` ended.
const CLOSED_PIPE_STATUS: i32 = 128 + libc::SIGPIPE;

#[derive(Default)]
struct Output {
    pending: Vec<u8>,
    /// Asked of the system at the first write.
    is_terminal: Option<bool>,
}

/// Indexed by descriptor.
static OUTPUTS: Mutex<Vec<Output>> = Mutex::new(Vec::new());

/// Set if standard output may hold something back.
pub static IS_OUTPUT_PENDING: AtomicBool = AtomicBool::new(false);

fn outputs() -> MutexGuard<'static, Vec<Output>> {
    OUTPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn with_output(fd: i32, action: impl FnOnce(&mut Output) -> Result<(), i32>) -> i32 {
    let Ok(index) = usize::try_from(fd) else { return libc::EBADF };
    let mut outputs = outputs();
    if outputs.len() <= index {
        outputs.resize_with(index + 1, Output::default);
    }
    action(&mut outputs[index]).err().unwrap_or(0)
}

impl Output {
    fn write(&mut self, fd: i32, bytes: &[u8]) -> Result<(), i32> {
        if self.pending.len() + bytes.len() > BUFFER_SIZE {
            self.flush(fd)?;
            if bytes.len() >= BUFFER_SIZE {
                return write_all(fd, bytes);
            }
        }
        self.pending.extend_from_slice(bytes);
        if fd == STDOUT_FILENO {
            IS_OUTPUT_PENDING.store(true, Relaxed);
        }
        // SAFETY: `isatty` takes any number.
        let is_terminal = *self.is_terminal.get_or_insert_with(|| unsafe { libc::isatty(fd) } == 1);
        if is_terminal && bytes.contains(&b'\n') { self.flush(fd) } else { Ok(()) }
    }

    fn flush(&mut self, fd: i32) -> Result<(), i32> {
        let result = write_all(fd, &self.pending);
        self.pending.clear();
        result
    }
}

/// Repeats a read or write until it moves bytes or truly fails. A parent process may hand over a descriptor that does
/// not block, and then this waits for `events`.
pub(crate) fn transfer(fd: i32, events: libc::c_short, mut call: impl FnMut() -> isize) -> Result<usize, i32> {
    loop {
        if let Ok(count) = usize::try_from(call()) {
            return Ok(count);
        }
        match Error::last_os_error().raw_os_error().unwrap_or(libc::EIO) {
            libc::EINTR => {}
            libc::EAGAIN => {
                let mut request = libc::pollfd { fd, events, revents: 0 };
                // SAFETY: `request` is one valid entry. A failure shows again in the next call.
                unsafe { libc::poll(&mut request, 1, -1) };
            }
            code => return Err(code),
        }
    }
}

fn write_all(fd: i32, mut bytes: &[u8]) -> Result<(), i32> {
    while !bytes.is_empty() {
        // SAFETY: the pointer and length come from one slice.
        match transfer(fd, libc::POLLOUT, || unsafe { libc::write(fd, bytes.as_ptr().cast(), bytes.len()) }) {
            Ok(written) => bytes = &bytes[written..],
            // The reader has seen all that it wants, as in `limpid script.jl | head`.
            // SAFETY: `_exit` has no requirements.
            Err(libc::EPIPE) if fd == STDOUT_FILENO || fd == STDERR_FILENO => unsafe {
                libc::_exit(CLOSED_PIPE_STATUS)
            },
            Err(code) => return Err(code),
        }
    }
    Ok(())
}

/// Writes all of `bytes` to a descriptor.
pub fn write(fd: i32, bytes: &[u8]) -> i32 {
    if fd != STDERR_FILENO {
        return with_output(fd, |output| output.write(fd, bytes));
    }
    // The message goes out even if standard output has failed, since it may be the report of that failure.
    with_output(STDOUT_FILENO, |output| {
        let flushed = output.flush(STDOUT_FILENO);
        write_all(fd, bytes).and(flushed)
    })
}

/// Flushes every descriptor on the way out of the process. If output is lost, says so and exits with status 1.
pub fn flush_all() {
    // Standard output goes last, because a closed pipe ends the process there and then.
    let descriptors = (0..outputs().len() as i32).rev();
    stop_if_lost(descriptors.map(|fd| limpid_flush(fd)).max().unwrap_or(0));
}

/// Keeps what was printed ahead of anything that a C function prints, even if that function ends the process.
pub fn flush_standard_output() {
    if IS_OUTPUT_PENDING.load(Relaxed) {
        IS_OUTPUT_PENDING.store(false, Relaxed);
        stop_if_lost(limpid_flush(STDOUT_FILENO));
    }
}

fn stop_if_lost(code: i32) {
    if code != 0 {
        let message = format!("ERROR: output was lost: {}\n", Error::from_raw_os_error(code));
        write(STDERR_FILENO, message.as_bytes());
        std::process::exit(1);
    }
}

/// Makes the signals that end the process send on what is buffered first. They then end it as they would have.
pub fn flush_before_fatal_signals() {
    extern "C" fn flush_and_end(signal: i32) {
        // A buffer that the signal has caught half-way through a change is left alone.
        if let Ok(outputs) = OUTPUTS.try_lock() {
            outputs.iter().enumerate().rev().for_each(|(fd, output)| _ = write_all(fd as i32, &output.pending));
        }
        // SAFETY: the action has been reset, so this ends the process once the handler returns.
        unsafe { libc::raise(signal) };
    }
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGABRT]
    {
        // SAFETY: zero is a valid action, and the handler only takes a free lock, writes and raises.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            if action.sa_sigaction != libc::SIG_IGN {
                action.sa_sigaction = flush_and_end as *const () as usize;
                action.sa_flags = libc::SA_RESETHAND | libc::SA_ONSTACK;
                libc::sigaction(signal, &action, std::ptr::null_mut());
            }
        }
    }
}

/// [`write`], for the library.
///
/// # Safety
/// `pointer` must reach `length` bytes.
pub unsafe extern "C" fn limpid_write(fd: i32, pointer: *const u8, length: usize) -> i32 {
    // SAFETY: the caller vouches for the range.
    write(fd, unsafe { crate::bytes(pointer, length) })
}

/// Sends on what is buffered for a descriptor.
pub extern "C" fn limpid_flush(fd: i32) -> i32 {
    with_output(fd, |output| output.flush(fd))
}

/// Flushes a descriptor and closes it.
///
/// # Safety
/// The caller must own the descriptor.
pub unsafe extern "C" fn limpid_close(fd: i32) -> i32 {
    with_output(fd, |output| {
        let flushed = std::mem::take(output).flush(fd);
        // SAFETY: the caller owns the descriptor.
        let failed = unsafe { libc::close(fd) } != 0;
        if failed { Err(Error::last_os_error().raw_os_error().unwrap_or(libc::EIO)) } else { flushed }
    })
}
