//! Writing to file descriptors, with a buffer on standard output.
//!
//! Standard output is held by line on a terminal, else by block. It is flushed before each write to standard error,
//! so the two keep their order. Every function gives 0 or an `errno`.

use std::io::Error;
use std::sync::{Mutex, MutexGuard, PoisonError};

use libc::{STDERR_FILENO, STDOUT_FILENO};

natives!(limpid_write, limpid_flush);

const BUFFER_SIZE: usize = 1 << 16;

/// What a shell reports for a process that `SIGPIPE` ended.
const CLOSED_PIPE_STATUS: i32 = 128 + libc::SIGPIPE;

struct Output {
    pending: Vec<u8>,
    /// Asked of the system at the first write after a flush by name, which is when the descriptor may be redirected.
    is_terminal: Option<bool>,
}

static OUTPUT: Mutex<Output> = Mutex::new(Output { pending: Vec::new(), is_terminal: None });

fn output() -> MutexGuard<'static, Output> {
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Output {
    fn write(&mut self, bytes: &[u8]) -> Result<(), i32> {
        if self.pending.len() + bytes.len() > BUFFER_SIZE {
            self.flush()?;
            if bytes.len() >= BUFFER_SIZE {
                return write_all(STDOUT_FILENO, bytes);
            }
        }
        self.pending.extend_from_slice(bytes);
        // SAFETY: `isatty` takes any number.
        let is_terminal = *self.is_terminal.get_or_insert_with(|| unsafe { libc::isatty(STDOUT_FILENO) } == 1);
        if is_terminal && bytes.contains(&b'\n') { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), i32> {
        let result = write_all(STDOUT_FILENO, &self.pending);
        self.pending.clear();
        result
    }
}

fn write_all(fd: i32, mut bytes: &[u8]) -> Result<(), i32> {
    while !bytes.is_empty() {
        // SAFETY: the pointer and length come from one slice.
        let written = unsafe { libc::write(fd, bytes.as_ptr().cast(), bytes.len()) };
        if let Ok(written) = usize::try_from(written) {
            bytes = &bytes[written..];
            continue;
        }
        match Error::last_os_error().raw_os_error().unwrap_or(libc::EIO) {
            libc::EINTR => {}
            libc::EAGAIN => wait_until_writable(fd),
            // The reader has seen all that it wants, as in `limpid script.jl | head`.
            // SAFETY: `_exit` has no requirements.
            libc::EPIPE if fd == STDOUT_FILENO || fd == STDERR_FILENO => unsafe { libc::_exit(CLOSED_PIPE_STATUS) },
            code => return Err(code),
        }
    }
    Ok(())
}

/// A parent process may hand over a descriptor that does not block.
fn wait_until_writable(fd: i32) {
    let mut request = libc::pollfd { fd, events: libc::POLLOUT, revents: 0 };
    // SAFETY: `request` is one valid entry. A failure shows again in the next write.
    unsafe { libc::poll(&mut request, 1, -1) };
}

/// Writes all of `bytes` to a descriptor.
pub fn write(fd: i32, bytes: &[u8]) -> i32 {
    let result = match fd {
        STDOUT_FILENO => output().write(bytes),
        STDERR_FILENO => {
            let mut output = output();
            // The message goes out even if standard output has failed, since it may be the report of that failure.
            let flushed = output.flush();
            write_all(fd, bytes).and(flushed)
        }
        _ => write_all(fd, bytes),
    };
    result.err().unwrap_or(0)
}

/// Flushes standard output on the way out of the process. If output is lost, says so and exits with status 1.
pub fn flush_all() {
    let code = limpid_flush(STDOUT_FILENO);
    if code != 0 {
        let message = format!("ERROR: could not write to standard output: {}\n", Error::from_raw_os_error(code));
        write(STDERR_FILENO, message.as_bytes());
        std::process::exit(1);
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
    if fd != STDOUT_FILENO {
        return 0;
    }
    let mut output = output();
    output.is_terminal = None;
    output.flush().err().unwrap_or(0)
}
