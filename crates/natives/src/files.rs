//! The file system and the environment.
//!
//! A failure is a negative `errno`, returned at once because the runtime may change the thread's own before the library
//! could read it. A path is a zero-terminated string. A function that finds text gives its length, and leaves it for
//! `limpid_found_text`.

use std::cell::RefCell;
use std::ffi::{CStr, OsStr, c_char};
use std::fs;
use std::io::{self, Error};
use std::os::fd::IntoRawFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use crate::streams::{limpid_flush, transfer};

natives!(
    limpid_found_text,
    limpid_open,
    limpid_read,
    limpid_seek,
    limpid_truncate,
    limpid_stat,
    limpid_fstat,
    limpid_terminal_size,
    limpid_make_directory,
    limpid_remove_directory,
    limpid_remove_file,
    limpid_rename,
    limpid_copy_file,
    limpid_symlink,
    limpid_hard_link,
    limpid_chmod,
    limpid_chown,
    limpid_touch,
    limpid_change_directory,
    limpid_current_directory,
    limpid_home_directory,
    limpid_read_link,
    limpid_real_path,
    limpid_read_directory,
    limpid_environment,
    limpid_error_name,
    limpid_errno,
);

thread_local!(static FOUND: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

/// A zero-terminated path. Only the library makes one, from a string that it keeps alive through the call.
#[repr(transparent)]
struct CPath(*const c_char);

impl AsRef<Path> for CPath {
    fn as_ref(&self) -> &Path {
        // SAFETY: see the type.
        OsStr::from_bytes(unsafe { CStr::from_ptr(self.0) }.to_bytes()).as_ref()
    }
}

fn number(result: io::Result<i64>) -> i64 {
    result.unwrap_or_else(|error| -i64::from(error.raw_os_error().unwrap_or(libc::EINVAL)))
}

fn status<T>(result: io::Result<T>) -> i64 {
    number(result.map(|_| 0))
}

/// The result of a C function that gives -1 and sets `errno`.
fn system_result(result: i64) -> i64 {
    number(if result < 0 { Err(Error::last_os_error()) } else { Ok(result) })
}

fn found(result: io::Result<Vec<u8>>) -> i64 {
    number(result.map(|text| {
        let length = text.len();
        FOUND.set(text);
        length as i64
    }))
}

fn found_path(result: io::Result<PathBuf>) -> i64 {
    found(result.map(|path| path.into_os_string().into_vec()))
}

extern "C" fn limpid_found_text() -> *const u8 {
    FOUND.with_borrow(|text| text.as_ptr())
}

/// `access` has a bit for each of reading, writing, creating, truncating, appending and insisting on a new file.
extern "C" fn limpid_open(path: CPath, access: i64, mode: u32) -> i64 {
    let wants = |bit: usize| access >> bit & 1 == 1;
    let extras = [libc::O_CREAT, libc::O_TRUNC, libc::O_APPEND, libc::O_EXCL];
    let flags = extras.iter().enumerate().filter(|&(index, _)| wants(index + 2)).map(|(_, flag)| flag).sum();
    let file =
        fs::File::options().read(wants(0) || !wants(1)).write(wants(1)).custom_flags(flags).mode(mode).open(path);
    number(file.map(|file| file.into_raw_fd().into()))
}

unsafe extern "C" fn limpid_read(fd: i32, to: *mut u8, room: usize) -> i64 {
    // What was printed may be the question that the input answers.
    let failure = if fd == libc::STDIN_FILENO { limpid_flush(libc::STDOUT_FILENO) } else { 0 };
    if failure != 0 {
        return -i64::from(failure);
    }
    // SAFETY: the pointer reaches `room` writable bytes.
    let result = transfer(fd, libc::POLLIN, || unsafe { libc::read(fd, to.cast(), room) });
    result.map_or_else(|code| -i64::from(code), |count| count as i64)
}

/// `origin` is 0 for the start, 1 for the present position and 2 for the end.
extern "C" fn limpid_seek(fd: i32, offset: i64, origin: usize) -> i64 {
    // SAFETY: `lseek` takes any numbers.
    system_result(unsafe { libc::lseek(fd, offset, [libc::SEEK_SET, libc::SEEK_CUR, libc::SEEK_END][origin]) })
}

extern "C" fn limpid_truncate(fd: i32, length: i64) -> i64 {
    // SAFETY: `ftruncate` takes any numbers.
    system_result(unsafe { libc::ftruncate(fd, length) }.into())
}

/// The fields of Julia's `StatStruct` in order, each time as seconds and nanoseconds.
type Facts = [i64; 14];

fn record(result: io::Result<fs::Metadata>, facts: &mut Facts) -> i64 {
    status(result.map(|file| {
        let (mode, user, group) = (file.mode().into(), file.uid().into(), file.gid().into());
        let whole = [file.dev(), file.ino(), mode, file.nlink(), user, group, file.rdev(), file.size(), file.blksize()];
        facts[..9].copy_from_slice(&whole.map(u64::cast_signed));
        let rest = [file.blocks().cast_signed(), file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()];
        facts[9..].copy_from_slice(&rest);
    }))
}

extern "C" fn limpid_stat(path: CPath, follows_links: bool, facts: &mut Facts) -> i64 {
    record(if follows_links { fs::metadata(path) } else { fs::symlink_metadata(path) }, facts)
}

unsafe extern "C" fn limpid_fstat(fd: i32, facts: &mut Facts) -> i64 {
    // SAFETY: the descriptor is open, and is not closed here.
    let file = std::mem::ManuallyDrop::new(unsafe { <fs::File as std::os::fd::FromRawFd>::from_raw_fd(fd) });
    record(file.metadata(), facts)
}

/// The rows of a terminal times 65536, plus its columns; 0 if it is no terminal.
extern "C" fn limpid_terminal_size(fd: i32) -> i64 {
    let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: this request writes one `winsize`, or nothing.
    unsafe { libc::ioctl(fd, libc::TIOCGWINSZ, &mut size) };
    i64::from(size.ws_row) << 16 | i64::from(size.ws_col)
}

extern "C" fn limpid_make_directory(path: CPath, mode: u32) -> i64 {
    status(fs::DirBuilder::new().mode(mode).create(path))
}

extern "C" fn limpid_remove_directory(path: CPath) -> i64 {
    status(fs::remove_dir(path))
}

extern "C" fn limpid_remove_file(path: CPath) -> i64 {
    status(fs::remove_file(path))
}

extern "C" fn limpid_rename(from: CPath, to: CPath) -> i64 {
    status(fs::rename(from, to))
}

extern "C" fn limpid_copy_file(from: CPath, to: CPath) -> i64 {
    status(fs::copy(from, to))
}

extern "C" fn limpid_symlink(target: CPath, link: CPath) -> i64 {
    status(std::os::unix::fs::symlink(target, link))
}

extern "C" fn limpid_hard_link(target: CPath, link: CPath) -> i64 {
    status(fs::hard_link(target, link))
}

extern "C" fn limpid_chmod(path: CPath, mode: u32) -> i64 {
    status(fs::set_permissions(path, fs::Permissions::from_mode(mode)))
}

/// A negative owner or group is left as it is.
extern "C" fn limpid_chown(path: CPath, owner: i64, group: i64) -> i64 {
    status(std::os::unix::fs::chown(path, owner.try_into().ok(), group.try_into().ok()))
}

extern "C" fn limpid_touch(path: CPath) -> i64 {
    // SAFETY: the path is zero-terminated, and null stands for the present time.
    system_result(unsafe { libc::utimes(path.0, std::ptr::null()) }.into())
}

extern "C" fn limpid_change_directory(path: CPath) -> i64 {
    status(std::env::set_current_dir(path))
}

extern "C" fn limpid_current_directory() -> i64 {
    found_path(std::env::current_dir())
}

extern "C" fn limpid_home_directory() -> i64 {
    found_path(std::env::home_dir().ok_or(Error::from_raw_os_error(libc::ENOENT)))
}

extern "C" fn limpid_read_link(path: CPath) -> i64 {
    found_path(fs::read_link(path))
}

extern "C" fn limpid_real_path(path: CPath) -> i64 {
    found_path(fs::canonicalize(path))
}

/// Finds the names in a directory, each followed by a zero.
extern "C" fn limpid_read_directory(path: CPath) -> i64 {
    found(fs::read_dir(path).and_then(|mut entries| {
        entries.try_fold(Vec::new(), |mut names, entry| {
            names.extend(entry?.file_name().as_bytes());
            names.push(0);
            Ok(names)
        })
    }))
}

/// Finds each variable of the environment as `name=value`, followed by a zero.
extern "C" fn limpid_environment() -> i64 {
    let entries =
        std::env::vars_os().flat_map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes(), b"\0"].concat());
    found(Ok(entries.collect()))
}

/// Finds the C name of an `errno`.
extern "C" fn limpid_error_name(code: i32) -> i64 {
    macro_rules! name_among {
        ($($name:ident)*) => {
            match code {
                $(libc::$name => stringify!($name),)*
                _ => "UNKNOWN",
            }
        };
    }
    let name = name_among!(
        EACCES EAGAIN EBADF EBUSY EDQUOT EEXIST EFBIG EINTR EINVAL EIO EISDIR ELOOP EMFILE EMLINK ENAMETOOLONG ENFILE
        ENODEV ENOENT ENOMEM ENOSPC ENOSYS ENOTDIR ENOTEMPTY ENOTSUP ENXIO EPERM EPIPE EROFS ESPIPE ETXTBSY EXDEV
    );
    found(Ok(name.into()))
}

extern "C" fn limpid_errno() -> i32 {
    Error::last_os_error().raw_os_error().unwrap_or(0)
}
