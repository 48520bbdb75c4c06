//! The back end that is linked in and compiles quickly.

mod division;
mod exits;
mod instructions;
mod translation;

use std::cell::RefCell;
use std::sync::LazyLock;

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::ir::{ExternalName, LibCall};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::{Context, FinalizedMachReloc, FinalizedRelocTarget};
use limpid_ir::low::Function;

use crate::{executable, observe};

const SETTINGS: &[(&str, &str)] = &[
    ("opt_level", "none"),
    ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
    // It would remove volatile loads, and the stores that keep objects alive.
    ("enable_alias_analysis", "false"),
    ("enable_probestack", "false"),
    ("preserve_frame_pointers", "true"),
    ("unwind_info", "false"),
];

static HOST: LazyLock<OwnedTargetIsa> = LazyLock::new(|| {
    let mut flags = settings::builder();
    SETTINGS.iter().for_each(|(name, value)| flags.set(name, value).expect("Cranelift has this setting"));
    let host = cranelift_native::builder().expect("Cranelift supports this processor");
    host.finish(settings::Flags::new(flags)).expect("the settings suit this processor")
});

thread_local! {
    static CONTEXT: RefCell<Context> = RefCell::new(Context::new());
}

/// The address of the function's entry.
pub fn compile(function: &Function) -> usize {
    debug_assert_eq!(function.verify(), Ok(()), "{function}");
    CONTEXT.with_borrow_mut(|context| {
        context.clear();
        context.set_disasm(observe::is_dumped("asm"));
        translation::translate(function, &mut context.func);
        let compiled = match context.compile(&**HOST, &mut Default::default()) {
            Ok(compiled) => compiled,
            Err(error) => panic!("Cranelift refused a function: {:?}\n{function}", error.inner),
        };
        if let Some(assembly) = &compiled.vcode {
            eprintln!("; {} [cranelift]\n{assembly}", function.name);
        }
        let code = executable::allocate(compiled.code_buffer().len());
        code.copy_from_slice(compiled.code_buffer());
        compiled.buffer.relocs().iter().for_each(|relocation| relocate(code, relocation));
        observe::name_for_perf(code.as_ptr() as usize, code.len(), &function.name, "cranelift");
        code.as_ptr() as usize
    })
}

fn relocate(code: &mut [u8], relocation: &FinalizedMachReloc) {
    let entry = code.as_ptr() as usize;
    let target = match relocation.target {
        FinalizedRelocTarget::Func(offset) => entry + offset as usize,
        FinalizedRelocTarget::ExternalName(ExternalName::LibCall(call)) => library_function(call),
        // The only function that is called by name is this one.
        FinalizedRelocTarget::ExternalName(_) => entry,
    };
    let target = target as i64 + relocation.addend;
    let place = &mut code[relocation.offset as usize..];
    match relocation.kind {
        Reloc::Abs8 => place[..8].copy_from_slice(&target.to_le_bytes()),
        Reloc::X86CallPCRel4 | Reloc::X86PCRel4 => {
            let distance = i32::try_from(target - place.as_ptr() as i64).expect("a function is near itself");
            place[..4].copy_from_slice(&distance.to_le_bytes());
        }
        other => unreachable!("no instruction of ours needs the relocation {other}"),
    }
}

/// Stands in for an instruction that an older processor lacks.
fn library_function(call: LibCall) -> usize {
    macro_rules! method {
        ($float:ident :: $name:ident ($($argument:ident),*)) => {{
            extern "C" fn function($($argument: $float),*) -> $float {
                $float::$name($($argument),*)
            }
            function as *const () as usize
        }};
    }
    match call {
        LibCall::CeilF32 => method!(f32::ceil(x)),
        LibCall::CeilF64 => method!(f64::ceil(x)),
        LibCall::FloorF32 => method!(f32::floor(x)),
        LibCall::FloorF64 => method!(f64::floor(x)),
        LibCall::TruncF32 => method!(f32::trunc(x)),
        LibCall::TruncF64 => method!(f64::trunc(x)),
        LibCall::NearestF32 => method!(f32::round_ties_even(x)),
        LibCall::NearestF64 => method!(f64::round_ties_even(x)),
        LibCall::FmaF32 => method!(f32::mul_add(x, y, z)),
        LibCall::FmaF64 => method!(f64::mul_add(x, y, z)),
        other => unreachable!("no instruction of ours needs {other}"),
    }
}
