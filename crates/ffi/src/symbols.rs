//! Shared libraries, and the addresses of the names in them.

use std::cell::RefCell;
use std::ffi::{CStr, CString, OsStr, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use foldhash::HashMap;
use limpid_heap::Value;
use limpid_object::errors::{error, type_error};
use limpid_object::*;

/// A library's own names come before those of the process, as in Julia.
const DEFAULT_FLAGS: c_int = libc::RTLD_LAZY | libc::RTLD_DEEPBIND;
const ONLY_IF_LOADED: c_int = libc::RTLD_LAZY | libc::RTLD_NOLOAD;

/// The starts of the names of the C functions that the library calls between one piece of output and the next.
const QUIET_NAMES: [&str; 7] = ["mem", "str", "malloc", "calloc", "realloc", "free", "clock_gettime"];

#[derive(Clone, Copy)]
pub struct Target {
    pub address: usize,
    /// Known to call no Julia code, and to write nothing behind the back of Limpid's buffered output.
    pub is_quiet: bool,
}

thread_local! {
    static FOUND: RefCell<HashMap<(Symbol, Option<Symbol>), Target>> = RefCell::default();
}

/// The address of a name, of a name in a library, or in a pointer. It runs no Julia code.
pub fn resolve(target: Value) -> Outcome<Target> {
    if type_of(target).is_a(Known::Ptr) {
        let address = bits_of(target) as usize;
        return if address == 0 { Err(null_function()) } else { Ok(Target { address, is_quiet: false }) };
    }
    let key = names(target).ok_or_else(|| {
        let context = "ccall: first argument not a pointer or valid constant expression";
        type_error(context, "", Known::Ptr.name().wrapper(), target)
    })?;
    if let Some(found) = FOUND.with_borrow(|found| found.get(&key).copied()) {
        return Ok(found);
    }
    let found = find(key.0, key.1)?;
    FOUND.with_borrow_mut(|known| known.insert(key, found));
    Ok(found)
}

pub fn null_function() -> Thrown {
    error("ccall: null function pointer")
}

fn find(name: Symbol, library: Option<Symbol>) -> Outcome<Target> {
    let handle = match (library, limpid_natives::lookup(name.text())) {
        (Some(library), _) => open_library(library.bytes(), DEFAULT_FLAGS)?,
        (None, Some(native)) => return Ok(Target { address: native as usize, is_quiet: true }),
        (None, None) => libc::RTLD_DEFAULT as usize,
    };
    let address = find_symbol(handle, name.bytes())?;
    let is_in = |library: &str| {
        // SAFETY: with this flag nothing new is loaded, and the system's own libraries are never closed.
        let handle = c_string(library.as_bytes()).map(|file| unsafe { libc::dlopen(file.as_ptr(), ONLY_IF_LOADED) });
        let handle = handle.ok().filter(|handle| !handle.is_null());
        handle.and_then(|handle| errors::attempt(|| find_symbol(handle as usize, name.bytes()))) == Some(address)
    };
    // A search of the mathematical library also finds all that is in the C library.
    let is_quiet = match is_in("libc.so.6") {
        true => QUIET_NAMES.iter().any(|start| name.text().starts_with(start)),
        false => is_in("libm.so.6"),
    };
    Ok(Target { address, is_quiet })
}

/// Those of a function and its library.
fn names(target: Value) -> Option<(Symbol, Option<Symbol>)> {
    let name = |part: Value| part.cast::<Symbol>().or_else(|| JuliaString::bytes_of(part).map(Symbol::from_bytes));
    match tuple_elements(target).map(|parts| parts.len()) {
        None => Some((name(target)?, None)),
        Some(1) => Some((name(field(target, 0))?, None)),
        Some(2) => Some((name(field(target, 0))?, Some(name(field(target, 1))?))),
        Some(_) => None,
    }
}

fn c_string(bytes: &[u8]) -> Outcome<CString> {
    CString::new(bytes).map_err(|_| errors::argument_error("embedded NULs are not allowed in C strings"))
}

/// Why the last call of the dynamic linker failed.
fn linker_fault() -> Option<String> {
    // SAFETY: the text is null or a C string, and is copied before the next such call on this thread.
    unsafe { libc::dlerror().as_ref().map(|text| CStr::from_ptr(text).to_string_lossy().into_owned()) }
}

/// The handle of a library. A relative name is first tried in each folder of `Base.DL_LOAD_PATH`, and any name both as
/// it is and with the usual extension.
pub fn open_library(name: &[u8], flags: c_int) -> Outcome<usize> {
    let folders = Module::base().constant(Symbol::new("DL_LOAD_PATH")).and_then(Value::cast::<Array>);
    let folders = folders.and_then(Array::references).unwrap_or(&[]).iter();
    let folders = folders.filter_map(|folder| JuliaString::bytes_of(folder.defined()?)).map(OsStr::from_bytes);
    let paths = folders.chain([OsStr::new("")]).map(|folder| Path::new(folder).join(OsStr::from_bytes(name)));
    let has_extension = name.split(|&byte| byte == b'.').skip(1).any(|part| part == b"so");
    let extensions: &[&[u8]] = if has_extension { &[b""] } else { &[b"", b".so"] };
    let mut fault = None;
    'search: for path in paths {
        for extension in extensions {
            let file = c_string(&[path.as_os_str().as_bytes(), extension].concat())?;
            // SAFETY: a program that names a library asks for its initialisers to run.
            let handle = unsafe { libc::dlopen(file.as_ptr(), flags) };
            if !handle.is_null() {
                return Ok(handle as usize);
            }
            fault = linker_fault();
            // What is wrong with a file that is there says more than that another is missing.
            if file.as_bytes().contains(&b'/') && Path::new(OsStr::from_bytes(file.as_bytes())).is_file() {
                break 'search;
            }
        }
    }
    Err(error(format!("could not load library \"{}\"\n{}", String::from_utf8_lossy(name), fault.unwrap_or_default())))
}

/// `handle` is that of an open library, or zero for the whole process.
pub fn find_symbol(handle: usize, name: &[u8]) -> Outcome<usize> {
    let symbol = c_string(name)?;
    linker_fault();
    // SAFETY: the program vouches for the handle, and only an address is taken.
    let address = unsafe { libc::dlsym(handle as *mut _, symbol.as_ptr()) };
    match linker_fault() {
        None => Ok(address as usize),
        Some(fault) => Err(error(format!("could not load symbol \"{}\":\n{fault}", String::from_utf8_lossy(name)))),
    }
}
