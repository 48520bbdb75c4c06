//! Two back ends that turn a low-level function into machine code. They know nothing of Julia's types.
//!
//! Code from both follows the C convention, so each can call the other and C. It assumes nothing about the upper bits
//! of a narrow argument or result, and extends narrow arguments with zeros when it calls, as Rust expects of a `u8`.
//! Code lives until the process ends, and nothing is set up before it is needed.

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
compile_error!("Limpid generates code only for Linux on x86-64");

pub mod cranelift;
mod executable;
pub mod llvm;
mod observe;
pub mod tiering;
