//! Where LLVM may be installed.

use std::cmp::Reverse;
use std::env;
use std::path::{Path, PathBuf};

pub const OLDEST_VERSION: u32 = 15;

const SYSTEM_FOLDERS: [&str; 4] = ["/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib", "/usr/local/lib"];

/// The libraries to try, the best first.
pub fn candidates() -> Vec<PathBuf> {
    match env::var_os("LIMPID_LLVM").filter(|choice| !choice.is_empty()) {
        Some(choice) if choice == "none" => Vec::new(),
        Some(path) => vec![path.into()],
        None => {
            let folders = SYSTEM_FOLDERS.iter().map(PathBuf::from).chain(toolchains().map(|root| root.join("lib")));
            let mut found: Vec<(u32, PathBuf)> = folders.flat_map(|folder| libraries_in(&folder)).collect();
            found.sort_by_key(|(version, _)| Reverse(*version));
            found.into_iter().map(|(_, path)| path).collect()
        }
    }
}

/// Those that rustup manages, and any other whose `rustc` is on the path.
fn toolchains() -> impl Iterator<Item = PathBuf> {
    let rustup = env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".rustup")));
    let managed = rustup.and_then(|home| home.join("toolchains").read_dir().ok()).into_iter().flatten().flatten();
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    // A relative folder would let the working directory supply a library.
    let on_path = folders.into_iter().filter(|folder| folder.is_absolute()).filter_map(|folder| {
        let compiler = folder.join("rustc").canonicalize().ok()?;
        Some(compiler.parent()?.parent()?.to_owned())
    });
    managed.map(|entry| entry.path()).chain(on_path)
}

fn libraries_in(folder: &Path) -> Vec<(u32, PathBuf)> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let libraries = entries.filter_map(|entry| Some((major_version(entry.file_name().to_str()?)?, entry.path())));
    libraries.filter(|(version, _)| *version >= OLDEST_VERSION).collect()
}

fn major_version(file_name: &str) -> Option<u32> {
    let rest = file_name.strip_prefix("libLLVM").filter(|rest| rest.contains(".so"))?;
    let version = rest.strip_prefix(".so.").or_else(|| rest.strip_prefix('-'))?;
    version.split(['.', '-']).next()?.parse().ok()
}

#[test]
fn reads_versions_from_file_names() {
    assert_eq!(major_version("libLLVM-15.so.1"), Some(15));
    assert_eq!(major_version("libLLVM.so.22.1-rust-1.95.0-stable"), Some(22));
    assert_eq!(major_version("libLLVM-17-rust-1.75.0-stable.so"), Some(17));
    assert_eq!(major_version("libLLVMCore.a"), None);
    assert_eq!(major_version("libLLVM.so"), None);
}
