//! Runs each `tests/programs/<group>/<name>.jl` in each mode, as the test `<mode>/<group>/<name>`. A program must
//! succeed, and print what the `.out` file beside it holds. Those in `SELF_CHECKING` need only succeed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use libtest_mimic::{Arguments, Failed, Trial};

/// Only ends a program that hangs.
const PATIENCE: Duration = Duration::from_secs(300);

/// The groups that the slow modes run.
const CORE_GROUPS: &[&str] = &["language", "optimizer"];

/// Folders of programs that print timings, and so have no fixed output.
const SELF_CHECKING: &[&str] = &["examples", "tests/showcase"];

struct Mode {
    name: &'static str,
    options: &'static [&'static str],
    is_slow: bool,
}

const MODES: [Mode; 5] = [
    Mode { name: "default", options: &[], is_slow: false },
    Mode { name: "interpreter", options: &["--tier=interpreter"], is_slow: false },
    Mode { name: "cranelift", options: &["--tier=cranelift"], is_slow: false },
    Mode { name: "llvm", options: &["--tier=llvm"], is_slow: true },
    Mode { name: "gc-stress", options: &["--gc-stress"], is_slow: true },
];

fn limpid() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_limpid"));
    command.timeout(PATIENCE);
    command
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(folder).unwrap_or_else(|cause| panic!("cannot list {}: {cause}", folder.display()));
    let mut paths: Vec<PathBuf> = listing.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn programs(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(folder).into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "jl"))
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).expect("a test's name is text")
}

/// Gives what the program printed.
fn run(program: &Path, options: &[&str]) -> Result<Vec<u8>, Failed> {
    let scratch = tempfile::tempdir()?;
    let output = limpid().args(options).arg(program).current_dir(scratch.path()).output()?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let [printed, complaint] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    Err(format!("{}\n{printed}{complaint}", output.status).into())
}

fn check(program: &Path, options: &[&str]) -> Result<(), Failed> {
    let (printed, expected) = (run(program, options)?, fs::read(program.with_extension("out"))?);
    let [printed, expected] = [&printed, &expected].map(|text| text.split(|&byte| byte == b'\n').collect::<Vec<_>>());
    let Some(index) = (0..printed.len().max(expected.len())).find(|&at| printed.get(at) != expected.get(at)) else {
        return Ok(());
    };
    let [printed, expected] = [printed, expected]
        .map(|lines| lines.get(index).map_or("(nothing)".into(), |line| String::from_utf8_lossy(line)));
    Err(format!("line {} of the output differs\n printed: {printed}\nexpected: {expected}", index + 1).into())
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let has_llvm = limpid().args(["--tier=llvm", "-e", "nothing"]).ok().is_ok();
    let mut trials = Vec::new();
    for Mode { name, options, is_slow } in MODES {
        for group in entries(&root.join("tests/programs")) {
            for program in programs(&group).filter(|_| !is_slow || CORE_GROUPS.contains(&stem(&group))) {
                let title = format!("{name}/{}/{}", stem(&group), stem(&program));
                let trial = Trial::test(title, move || check(&program, options));
                trials.push(trial.with_ignored_flag(name == "llvm" && !has_llvm));
            }
        }
    }
    for folder in SELF_CHECKING {
        for program in programs(&root.join(folder)) {
            trials.push(Trial::test(format!("{folder}/{}", stem(&program)), move || run(&program, &[]).map(drop)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
