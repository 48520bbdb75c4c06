//! Safe handles on an opened LLVM: a target machine and a JIT that live for ever, and one module at a time.

use std::ffi::{CStr, CString, c_int};
use std::path::Path;
use std::ptr::null_mut;

use super::api::{self, Api, Handle, Message, Version};

pub struct Session {
    api: Api,
    pub version: Version,
    machine: Handle,
    jit: Handle,
    pass_options: Handle,
    /// The lines that name a module's target.
    target: String,
}

// SAFETY: LLVM's objects are not tied to a thread, and a session is not `Sync`, so one thread uses them at a time.
unsafe impl Send for Session {}

/// A module in a context of its own, so that its constants and metadata are freed with it.
pub struct Module<'a> {
    session: &'a Session,
    context: Handle,
    handle: Handle,
}

impl Api {
    /// # Safety
    /// The message comes from this library, and is not used again.
    unsafe fn take(&self, message: Message) -> String {
        // SAFETY: a message is a C string.
        unsafe {
            let text = CStr::from_ptr(message).to_string_lossy().into_owned();
            (self.DisposeMessage)(message);
            text
        }
    }

    /// # Safety
    /// The error is null or comes from this library, and is not used again.
    unsafe fn check(&self, error: Handle) -> Result<(), String> {
        if error.is_null() {
            return Ok(());
        }
        // SAFETY: asking for the message consumes the error, and gives a C string.
        unsafe {
            let message = (self.GetErrorMessage)(error);
            let text = CStr::from_ptr(message).to_string_lossy().into_owned();
            (self.DisposeErrorMessage)(message);
            Err(text)
        }
    }
}

fn c_string(text: &str) -> Result<CString, String> {
    CString::new(text).map_err(|error| error.to_string())
}

impl Session {
    pub fn open(path: &Path) -> Result<Session, String> {
        let (api, version) = Api::open(path)?;
        // The linker of older versions may put a function far from its constants.
        let (relocation, code_model) = match version.major {
            18.. => (api::PIC_RELOCATION, api::SMALL_CODE_MODEL),
            _ => (api::STATIC_RELOCATION, api::LARGE_CODE_MODEL),
        };
        // SAFETY: each handle is used only after the call that makes it has succeeded, and none is ever disposed of.
        unsafe {
            (api.InitializeX86TargetInfo)();
            (api.InitializeX86Target)();
            (api.InitializeX86TargetMC)();
            (api.InitializeX86AsmPrinter)();
            (api.InitializeX86AsmParser)();
            // That pass turns `min` and `ifelse` back into branches, which the data then makes unpredictable.
            let options = [c"limpid", c"-x86-cmov-converter=false"].map(CStr::as_ptr);
            (api.ParseCommandLineOptions)(options.len() as c_int, options.as_ptr(), c"".as_ptr());

            let (mut jit, mut process_symbols, mut target, mut message) =
                (null_mut(), null_mut(), null_mut(), null_mut());
            api.check((api.OrcCreateLLJIT)(&mut jit, null_mut()))?;
            let search = api.OrcCreateDynamicLibrarySearchGeneratorForProcess;
            api.check(search(&mut process_symbols, 0, null_mut(), null_mut()))?;
            (api.OrcJITDylibAddGenerator)((api.OrcLLJITGetMainJITDylib)(jit), process_symbols);

            let triple = (api.OrcLLJITGetTripleString)(jit);
            if (api.GetTargetFromTriple)(triple, &mut target, &mut message) != 0 {
                return Err(api.take(message));
            }
            let (processor, features) = ((api.GetHostCPUName)(), (api.GetHostCPUFeatures)());
            let level = api::AGGRESSIVE_CODEGEN;
            let machine = (api.CreateTargetMachine)(target, triple, processor, features, level, relocation, code_model);
            (api.DisposeMessage)(processor);
            (api.DisposeMessage)(features);

            let pass_options = (api.CreatePassBuilderOptions)();
            (api.PassBuilderOptionsSetVerifyEach)(pass_options, cfg!(debug_assertions).into());
            let (layout, triple) = (CStr::from_ptr((api.OrcLLJITGetDataLayoutStr)(jit)), CStr::from_ptr(triple));
            let target = format!("target datalayout = {layout:?}\ntarget triple = {triple:?}\n");
            Ok(Session { api, version, machine, jit, pass_options, target })
        }
    }

    pub fn parse(&self, text: &str) -> Result<Module<'_>, String> {
        let (api, text, mut message) = (&self.api, format!("{}{text}", self.target), null_mut());
        // SAFETY: the buffer copies the text, and the parser takes the buffer.
        unsafe {
            let mut module = Module { session: self, context: (api.ContextCreate)(), handle: null_mut() };
            let buffer = (api.CreateMemoryBufferWithMemoryRangeCopy)(text.as_ptr(), text.len(), c"limpid".as_ptr());
            let has_failed = (api.ParseIRInContext)(module.context, buffer, &mut module.handle, &mut message) != 0;
            if has_failed { Err(api.take(message)) } else { Ok(module) }
        }
    }
}

impl Module<'_> {
    pub fn optimise(&self, passes: &str) -> Result<(), String> {
        let (Session { api, machine, pass_options, .. }, passes) = (self.session, c_string(passes)?);
        // SAFETY: all these handles are alive.
        unsafe { api.check((api.RunPasses)(self.handle, passes.as_ptr(), *machine, *pass_options)) }
    }

    pub fn text(&self) -> String {
        let api = &self.session.api;
        // SAFETY: the module is alive.
        unsafe { api.take((api.PrintModuleToString)(self.handle)) }
    }

    pub fn assembly(&self) -> Result<String, String> {
        let api = &self.session.api;
        // SAFETY: the copy belongs to the same context, and the buffer is read before it is disposed of.
        unsafe {
            let buffer = self.emit((api.CloneModule)(self.handle), api::ASSEMBLY_FILE)?;
            let bytes = std::slice::from_raw_parts((api.GetBufferStart)(buffer), (api.GetBufferSize)(buffer));
            let assembly = String::from_utf8_lossy(bytes).into_owned();
            (api.DisposeMemoryBuffer)(buffer);
            Ok(assembly)
        }
    }

    /// The address and size of the module's one function.
    pub fn load(self, symbol: &str) -> Result<(usize, usize), String> {
        let (Session { api, jit, .. }, symbol, mut entry) = (self.session, c_string(symbol)?, 0);
        // SAFETY: the module is alive, and the object is not used once the JIT has taken it.
        unsafe {
            let object = self.emit(self.handle, api::OBJECT_FILE)?;
            let bytes = self.largest_symbol_size(object)?;
            api.check((api.OrcLLJITAddObjectFile)(*jit, (api.OrcLLJITGetMainJITDylib)(*jit), object))?;
            api.check((api.OrcLLJITLookup)(*jit, &mut entry, symbol.as_ptr()))?;
            Ok((entry as usize, bytes))
        }
    }

    /// # Safety
    /// The module is alive. Emitting changes it, so it must not be emitted again.
    unsafe fn emit(&self, module: Handle, kind: c_int) -> Result<Handle, String> {
        let (Session { api, machine, .. }, mut message, mut buffer) = (self.session, null_mut(), null_mut());
        // SAFETY: the call sets the message if it fails, and the buffer if it does not.
        unsafe {
            let has_failed = (api.TargetMachineEmitToMemoryBuffer)(*machine, module, kind, &mut message, &mut buffer);
            if has_failed != 0 { Err(api.take(message)) } else { Ok(buffer) }
        }
    }

    /// # Safety
    /// The buffer is alive.
    unsafe fn largest_symbol_size(&self, buffer: Handle) -> Result<usize, String> {
        let (api, mut message, mut largest) = (&self.session.api, null_mut(), 0);
        // SAFETY: the binary only borrows the buffer, and the iterator is not read at its end.
        unsafe {
            let binary = (api.CreateBinary)(buffer, self.context, &mut message);
            if binary.is_null() {
                return Err(api.take(message));
            }
            let symbols = (api.ObjectFileCopySymbolIterator)(binary);
            while (api.ObjectFileIsSymbolIteratorAtEnd)(binary, symbols) == 0 {
                largest = largest.max((api.GetSymbolSize)(symbols));
                (api.MoveToNextSymbol)(symbols);
            }
            (api.DisposeSymbolIterator)(symbols);
            (api.DisposeBinary)(binary);
        }
        Ok(largest as usize)
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing else refers to the context, which frees its modules.
        unsafe { (self.session.api.ContextDispose)(self.context) }
    }
}
