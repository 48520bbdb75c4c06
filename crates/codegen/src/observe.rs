//! What the environment can ask to see of generated code.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::sync::LazyLock;

static STAGES: LazyLock<String> = LazyLock::new(|| std::env::var("LIMPID_DUMP").unwrap_or_default());

static PERF_MAP: LazyLock<Option<File>> = LazyLock::new(|| {
    std::env::var_os("LIMPID_PERF_MAP").filter(|value| value == "1")?;
    // `perf` fixes this name, in a folder where anyone may have left a link.
    let path = format!("/tmp/perf-{}.map", std::process::id());
    let file = File::options().create(true).write(true).truncate(true).custom_flags(libc::O_NOFOLLOW).open(&path);
    file.inspect_err(|error| eprintln!("limpid: cannot write {path}: {error}")).ok()
});

pub fn is_dumped(stage: &str) -> bool {
    STAGES.split(',').any(|each| each == stage)
}

pub fn name_for_perf(start: usize, bytes: usize, name: &str, tier: &str) {
    if let Some(mut file) = PERF_MAP.as_ref() {
        let line = format!("{start:x} {bytes:x} {} [{tier}]\n", name.replace('\n', " "));
        // A line that is lost only leaves a function unnamed in the profile.
        let _ = file.write_all(line.as_bytes());
    }
}
