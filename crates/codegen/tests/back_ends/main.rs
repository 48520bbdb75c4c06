//! Runs small functions through both back ends. `$LIMPID_LLVM` chooses which LLVM is tested.

mod arithmetic;
mod builder;
mod calls;
mod control;
