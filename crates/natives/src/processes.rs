//! Child processes, pipes, and waiting on descriptors. A failure is a negative `errno`.

use std::ffi::OsStr;
use std::io::{self, Error};
use std::os::fd::{BorrowedFd, IntoRawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::streams::limpid_flush;

natives!(limpid_poll, limpid_pipe, limpid_write_some, limpid_spawn, limpid_watch_process);

fn status(result: io::Result<i64>) -> i64 {
    result.unwrap_or_else(|cause| -i64::from(cause.raw_os_error().unwrap_or(libc::EINVAL)))
}

fn checked(result: i64) -> i64 {
    status(if result < 0 { Err(Error::last_os_error()) } else { Ok(result) })
}

/// Counts the requests that are met within that many nanoseconds, or in any time if that is negative.
unsafe extern "C" fn limpid_poll(requests: *mut libc::pollfd, count: usize, nanoseconds: i64) -> i64 {
    let patience = libc::timespec { tv_sec: nanoseconds / 1_000_000_000, tv_nsec: nanoseconds % 1_000_000_000 };
    let patience = if nanoseconds < 0 { std::ptr::null() } else { &raw const patience };
    // SAFETY: the library passes a vector of that many requests.
    checked(unsafe { libc::ppoll(requests, count as _, patience, std::ptr::null()) }.into())
}

/// Gives the reading end in the low half, and the writing end in the high half.
extern "C" fn limpid_pipe() -> i64 {
    status(io::pipe().map(|(reader, writer)| i64::from(reader.into_raw_fd()) | i64::from(writer.into_raw_fd()) << 32))
}

/// One `write`, past the buffers.
unsafe extern "C" fn limpid_write_some(fd: i32, from: *const u8, length: usize) -> i64 {
    // SAFETY: the library passes that many bytes.
    checked(unsafe { libc::write(fd, from.cast(), length) } as i64)
}

/// Gives the number of a new process. `words` holds its folder (or nothing), `count` arguments, and then all its
/// environment, each ended by a zero. `streams` holds three descriptors, with -1 for the null device.
unsafe extern "C" fn limpid_spawn(
    words: *const u8,
    length: usize,
    count: usize,
    streams: &[i32; 3],
    detach: bool,
) -> i64 {
    // SAFETY: the library passes that many bytes.
    let mut words = unsafe { crate::bytes(words, length) }.split(|&byte| byte == 0).map(OsStr::from_bytes);
    let (folder, program) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let mut command = Command::new(program);
    command.args(words.by_ref().take(count.saturating_sub(1))).env_clear();
    for entry in words.map(OsStr::as_bytes) {
        if let Some(at) = entry.iter().position(|&byte| byte == b'=') {
            command.env(OsStr::from_bytes(&entry[..at]), OsStr::from_bytes(&entry[at + 1..]));
        }
    }
    if !folder.is_empty() {
        command.current_dir(folder);
    }
    if detach {
        command.process_group(0);
    }
    limpid_flush(libc::STDOUT_FILENO);
    let stream = |fd: i32| -> io::Result<Stdio> {
        if fd < 0 {
            return Ok(Stdio::null());
        }
        // SAFETY: the library keeps the descriptor open through the call.
        Ok(unsafe { BorrowedFd::borrow_raw(fd) }.try_clone_to_owned()?.into())
    };
    let mut start =
        || command.stdin(stream(streams[0])?).stdout(stream(streams[1])?).stderr(stream(streams[2])?).spawn();
    status(start().map(|child| child.id().into()))
}

/// A descriptor that becomes readable when the process ends.
extern "C" fn limpid_watch_process(pid: i32) -> i64 {
    // SAFETY: the call takes any number, and only opens a descriptor.
    checked(unsafe { libc::syscall(libc::SYS_pidfd_open, pid, 0) })
}
