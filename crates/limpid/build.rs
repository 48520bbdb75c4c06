//! Loads the library, and saves its heap as the image that the binary embeds.

use std::path::{Path, PathBuf};

const STACK_BYTES: usize = 256 << 20;

fn main() {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../library");
    println!("cargo::rerun-if-changed={}", library.display());
    let build = move || {
        // Nothing collects: the image takes only what is reachable.
        let _pause = limpid_heap::NoCollection::begin();
        let mutator = limpid_heap::mutator();
        let base = &raw const mutator as usize;
        mutator.set_stack(base, base - STACK_BYTES / 2);
        limpid_interp::load_library(&library)
            .map(|()| limpid_heap::image::save())
            .map_err(|_| limpid_interp::describe_failure())
    };
    let builder = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(build).expect("a thread starts");
    match builder.join().expect("loading the library does not panic") {
        Ok(image) => {
            let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo names a folder"));
            std::fs::write(folder.join("image"), image).expect("the folder takes the image");
        }
        Err(report) => report.lines().for_each(|line| println!("cargo::error={line}")),
    }
}
