//! The part of LLVM's C interface that we use. It is the same in every version from 15 on.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::fmt::{self, Display, Formatter};
use std::path::Path;

use libloading::Library;

use super::discovery::OLDEST_VERSION;

/// Any of LLVM's opaque references.
pub type Handle = *mut c_void;
type Text = *const c_char;
/// Text that the caller must dispose of.
pub type Message = *mut c_char;

pub const AGGRESSIVE_CODEGEN: c_int = 3;
pub const STATIC_RELOCATION: c_int = 1;
pub const PIC_RELOCATION: c_int = 2;
pub const SMALL_CODE_MODEL: c_int = 3;
pub const LARGE_CODE_MODEL: c_int = 6;
pub const ASSEMBLY_FILE: c_int = 0;
pub const OBJECT_FILE: c_int = 1;

macro_rules! functions {
    ($($name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(non_snake_case)]
        pub struct Api {
            $(pub $name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
        }

        impl Api {
            fn bind(library: &'static Library) -> Result<Api, libloading::Error> {
                // SAFETY: the types are those in LLVM's headers, and the library is never closed.
                unsafe { Ok(Api { $($name: *library.get(concat!("LLVM", stringify!($name)))?,)* }) }
            }
        }
    };
}

functions! {
    ParseCommandLineOptions(c_int, *const *const c_char, *const c_char);
    InitializeX86TargetInfo();
    InitializeX86Target();
    InitializeX86TargetMC();
    InitializeX86AsmPrinter();
    InitializeX86AsmParser();
    GetHostCPUName() -> Message;
    GetHostCPUFeatures() -> Message;
    GetTargetFromTriple(Text, *mut Handle, *mut Message) -> c_int;
    CreateTargetMachine(Handle, Text, Text, Text, c_int, c_int, c_int) -> Handle;
    TargetMachineEmitToMemoryBuffer(Handle, Handle, c_int, *mut Message, *mut Handle) -> c_int;
    DisposeMessage(Message);
    GetErrorMessage(Handle) -> Message;
    DisposeErrorMessage(Message);
    ContextCreate() -> Handle;
    ContextDispose(Handle);
    CreateMemoryBufferWithMemoryRangeCopy(*const u8, usize, Text) -> Handle;
    GetBufferStart(Handle) -> *const u8;
    GetBufferSize(Handle) -> usize;
    DisposeMemoryBuffer(Handle);
    ParseIRInContext(Handle, Handle, *mut Handle, *mut Message) -> c_int;
    CloneModule(Handle) -> Handle;
    PrintModuleToString(Handle) -> Message;
    CreatePassBuilderOptions() -> Handle;
    PassBuilderOptionsSetVerifyEach(Handle, c_int);
    RunPasses(Handle, Text, Handle, Handle) -> Handle;
    CreateBinary(Handle, Handle, *mut Message) -> Handle;
    DisposeBinary(Handle);
    ObjectFileCopySymbolIterator(Handle) -> Handle;
    ObjectFileIsSymbolIteratorAtEnd(Handle, Handle) -> c_int;
    GetSymbolSize(Handle) -> u64;
    MoveToNextSymbol(Handle);
    DisposeSymbolIterator(Handle);
    OrcCreateLLJIT(*mut Handle, Handle) -> Handle;
    OrcLLJITGetMainJITDylib(Handle) -> Handle;
    OrcLLJITGetTripleString(Handle) -> Text;
    OrcLLJITGetDataLayoutStr(Handle) -> Text;
    OrcCreateDynamicLibrarySearchGeneratorForProcess(*mut Handle, c_char, Handle, Handle) -> Handle;
    OrcJITDylibAddGenerator(Handle, Handle);
    OrcLLJITAddObjectFile(Handle, Handle, Handle) -> Handle;
    OrcLLJITLookup(Handle, *mut u64, Text) -> Handle;
}

#[derive(Clone, Copy)]
pub struct Version {
    pub major: u32,
    minor_and_patch: Option<(u32, u32)>,
}

impl Display for Version {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}", self.major)?;
        self.minor_and_patch.map_or(Ok(()), |(minor, patch)| write!(out, ".{minor}.{patch}"))
    }
}

impl Api {
    pub fn open(path: &Path) -> Result<(Api, Version), String> {
        // SAFETY: opening runs the library's initialisers, and it is one that the user installed or named as LLVM.
        let library = unsafe { Library::new(path) }.map_err(|error| error.to_string())?;
        let version = version(&library).ok_or_else(|| format!("not LLVM {OLDEST_VERSION} or later"))?;
        Ok((Api::bind(Box::leak(Box::new(library))).map_err(|error| error.to_string())?, version))
    }
}

/// Version 16 is the first that can be asked, and 15 is the first with a switch for opaque pointers.
fn version(library: &Library) -> Option<Version> {
    type GetVersion = unsafe extern "C" fn(*mut c_uint, *mut c_uint, *mut c_uint);
    // SAFETY: the first function has the type in LLVM's header, and the second is never called.
    unsafe {
        if let Ok(get_version) = library.get::<GetVersion>("LLVMGetVersion") {
            let (mut major, mut minor, mut patch) = (0, 0, 0);
            get_version(&mut major, &mut minor, &mut patch);
            return Some(Version { major, minor_and_patch: Some((minor, patch)) });
        }
        library.get::<Handle>("LLVMContextSetOpaquePointers").ok().map(|_| Version { major: 15, minor_and_patch: None })
    }
}
