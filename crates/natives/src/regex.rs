//! Regular expressions, by PCRE2 and its compiler to machine code.
//!
//! A `*mut Program` comes from `limpid_regex_compile`, and is valid until `limpid_regex_free`. Each thread keeps the
//! offsets of its last match, which the library reads before it matches again.

use std::cell::RefCell;
use std::ptr::null_mut;
use std::sync::OnceLock;

use pcre2_sys::*;

natives!(
    limpid_regex_compile,
    limpid_regex_free,
    limpid_regex_match,
    limpid_regex_offsets,
    limpid_regex_group_count,
    limpid_regex_group_name,
    pcre2_get_error_message_8,
);

const JIT_STACK_START: usize = 32 << 10;
const JIT_STACK_LIMIT: usize = 256 << 20;

/// The options of a match that machine code can honour.
const JIT_OPTIONS: u32 = PCRE2_NO_UTF_CHECK | PCRE2_NOTBOL | PCRE2_NOTEOL | PCRE2_NOTEMPTY | PCRE2_NOTEMPTY_ATSTART;

struct Program {
    code: *mut pcre2_code_8,
    groups: u32,
    /// PCRE2 must check each text for a UTF pattern that is not ready for invalid text, as `(*UTF)` can make one.
    needs_valid_text: bool,
    /// Whether there is machine code, which is made at the first match.
    is_native: OnceLock<bool>,
}

impl Program {
    /// # Safety
    /// `T` must be the type that PCRE2 documents for `item`.
    unsafe fn info<T: Default>(code: *const pcre2_code_8, item: u32) -> T {
        let mut value = T::default();
        // SAFETY: the code is live, and the caller matches the type to the item.
        unsafe { pcre2_pattern_info_8(code, item, (&raw mut value).cast()) };
        value
    }
}

struct Workspace {
    data: *mut pcre2_match_data_8,
    pairs: u32,
    context: *mut pcre2_match_context_8,
    stack: *mut pcre2_jit_stack_8,
}

impl Workspace {
    fn new() -> Self {
        // SAFETY: null asks for the default allocator, and PCRE2 accepts a null stack or context if one is refused.
        unsafe {
            let context = pcre2_match_context_create_8(null_mut());
            let stack = pcre2_jit_stack_create_8(JIT_STACK_START, JIT_STACK_LIMIT, null_mut());
            pcre2_jit_stack_assign_8(context, None, stack.cast());
            Workspace { data: null_mut(), pairs: 0, context, stack }
        }
    }

    fn reserve(&mut self, pairs: u32) {
        if pairs > self.pairs {
            // SAFETY: `data` is null or owned by this workspace.
            unsafe {
                pcre2_match_data_free_8(self.data);
                self.data = pcre2_match_data_create_8(pairs, null_mut());
            }
            assert!(!self.data.is_null(), "no memory for the groups of a regex");
            self.pairs = pairs;
        }
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // SAFETY: each is null or owned by this workspace.
        unsafe {
            pcre2_match_data_free_8(self.data);
            pcre2_match_context_free_8(self.context);
            pcre2_jit_stack_free_8(self.stack);
        }
    }
}

thread_local!(static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace::new()));

/// Gives null for a faulty pattern, and then sets `fault` to PCRE2's error code and the offset.
unsafe extern "C" fn limpid_regex_compile(
    pattern: *const u8,
    length: usize,
    options: u32,
    fault: *mut [i64; 2],
) -> *mut Program {
    let (mut error, mut offset) = (0, 0);
    // SAFETY: the pattern reaches its length, `fault` is writable, and both items are `u32`s.
    unsafe {
        let code = pcre2_compile_8(pattern, length, options, &mut error, &mut offset, null_mut());
        if code.is_null() {
            *fault = [error.into(), offset as i64];
            return null_mut();
        }
        let groups = Program::info(code, PCRE2_INFO_CAPTURECOUNT);
        let all_options: u32 = Program::info(code, PCRE2_INFO_ALLOPTIONS);
        let needs_valid_text = all_options & (PCRE2_UTF | PCRE2_MATCH_INVALID_UTF) == PCRE2_UTF;
        Box::into_raw(Box::new(Program { code, groups, needs_valid_text, is_native: OnceLock::new() }))
    }
}

unsafe extern "C" fn limpid_regex_free(program: *mut Program) {
    // SAFETY: the program is valid, and is not used again.
    unsafe { pcre2_code_free_8(Box::from_raw(program).code) }
}

/// Gives one more than the last group that took part, -1 if there is no match, or another of PCRE2's error codes.
unsafe extern "C" fn limpid_regex_match(
    program: &Program,
    text: *const u8,
    length: usize,
    offset: usize,
    options: u32,
) -> i32 {
    let code = program.code;
    let options = if program.needs_valid_text { options & !PCRE2_NO_UTF_CHECK } else { options };
    // SAFETY: no thread matches with this code until the compilation is over.
    let is_native = *program.is_native.get_or_init(|| unsafe { pcre2_jit_compile_8(code, PCRE2_JIT_COMPLETE) } == 0);
    WORKSPACE.with_borrow_mut(|workspace| {
        workspace.reserve(program.groups + 1);
        let is_direct = is_native && !program.needs_valid_text && options & !JIT_OPTIONS == 0 && offset <= length;
        let run = if is_direct { pcre2_jit_match_8 } else { pcre2_match_8 };
        // SAFETY: the text reaches its length, and the workspace belongs to this thread.
        let result = unsafe { run(code, text, length, offset, options, workspace.data, workspace.context) };
        if result != PCRE2_ERROR_JIT_BADOPTION {
            return result;
        }
        // SAFETY: as above. A pattern that starts with `(*NO_JIT)` compiles without giving machine code.
        unsafe { pcre2_match_8(code, text, length, offset, options, workspace.data, workspace.context) }
    })
}

/// The start and end of the last match and of each group, from 0. Both are -1 for a group that took no part.
unsafe extern "C" fn limpid_regex_offsets() -> *const usize {
    // SAFETY: the library asks only after a match, which has made the data.
    WORKSPACE.with_borrow(|workspace| unsafe { pcre2_get_ovector_pointer_8(workspace.data) })
}

extern "C" fn limpid_regex_group_count(program: &Program) -> i64 {
    program.groups.into()
}

/// The zero-terminated name of a group, or null.
extern "C" fn limpid_regex_group_name(program: &Program, group: i64) -> *const u8 {
    // SAFETY: the types are those documented. The table has `count` entries of `size` bytes, each a big-endian group
    // number and then a name.
    unsafe {
        let count: u32 = Program::info(program.code, PCRE2_INFO_NAMECOUNT);
        let size: u32 = Program::info(program.code, PCRE2_INFO_NAMEENTRYSIZE);
        let table: *const u8 = Program::info(program.code, PCRE2_INFO_NAMETABLE);
        crate::bytes(table, (count * size) as usize)
            .chunks(size.max(1) as usize)
            .find(|entry| i64::from(u16::from_be_bytes([entry[0], entry[1]])) == group)
            .map_or(std::ptr::null(), |entry| entry[2..].as_ptr())
    }
}
