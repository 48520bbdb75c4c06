//! The command line. It knows nothing of how a program is run.

mod options;

use std::process::ExitCode;

use limpid_runtime::Image;
use options::Command;

/// Aligned as `limpid_heap::image::ALIGNMENT` says.
#[repr(C, align(65536))]
struct Aligned<Bytes: ?Sized>(Bytes);

static IMAGE: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/image")));

fn main() -> ExitCode {
    match options::parse(lexopt::Parser::from_env()) {
        Ok(Command::Help) => print!("{}", options::HELP),
        Ok(Command::Version) => {
            println!("limpid version {} (Julia 1.12)\n{}", env!("CARGO_PKG_VERSION"), limpid_runtime::back_ends())
        }
        // SAFETY: the build script saved this image, and nothing else reads it.
        Ok(Command::Run(program)) => limpid_runtime::run(unsafe { Image::new(&IMAGE.0) }, program),
        Err(fault) => {
            eprintln!("ERROR: {fault}\nTry `limpid --help`.");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
