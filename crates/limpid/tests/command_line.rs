//! The command line, the standard streams and the ways that a program ends.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use tempfile::TempDir;

#[derive(Debug, PartialEq)]
struct Ending {
    status: Option<i32>,
    output: String,
    errors: String,
}

/// An empty folder for Limpid to run in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    fn with(self, name: &str, text: impl AsRef<[u8]>) -> Folder {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_limpid"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    fn run_on(&self, input: &str, arguments: &[&str]) -> Ending {
        let ended = assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap();
        let [output, errors] = [ended.stdout, ended.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ending { status: ended.status.code(), output, errors }
    }

    fn run(&self, arguments: &[&str]) -> Ending {
        self.run_on("", arguments)
    }
}

fn run(arguments: &[&str]) -> Ending {
    Folder::new().run(arguments)
}

fn run_script(text: impl AsRef<[u8]>) -> Ending {
    Folder::new().with("main.jl", text).run(&["main.jl"])
}

fn exited(status: i32, output: &str) -> Ending {
    Ending { status: Some(status), output: output.into(), errors: String::new() }
}

#[track_caller]
fn assert_failed(ending: &Ending, output: &str, complaints: &[&str]) {
    assert_eq!((ending.status, ending.output.as_str()), (Some(1), output), "{ending:?}");
    let mut rest = ending.errors.as_str();
    for complaint in complaints {
        rest =
            rest.split_once(complaint).unwrap_or_else(|| panic!("{complaint:?} is not next in\n{}", ending.errors)).1;
    }
}

const SHOW_ARGUMENTS: &str = "print(repr(PROGRAM_FILE), ' ', ARGS)";

#[test]
fn code_runs_in_the_order_of_its_options() {
    let folder = Folder::new().with("first.jl", "x = 2");
    assert_eq!(folder.run(&["-L", "first.jl", "-e", "print(x += 1)", "-E", "[x, 4]"]), exited(0, "3[3, 4]\n"));
    assert_eq!(run(&["--print=\"text\""]), exited(0, "\"text\"\n"));
}

#[test]
fn what_follows_the_script_is_its_arguments() {
    let folder = Folder::new().with("main.jl", SHOW_ARGUMENTS).with("-odd.jl", SHOW_ARGUMENTS);
    assert_eq!(folder.run(&["main.jl"]), exited(0, r#""main.jl" String[]"#));
    assert_eq!(folder.run(&["main.jl", "-e", "--", "a é"]), exited(0, r#""main.jl" ["-e", "--", "a é"]"#));
    assert_eq!(folder.run(&["--", "-odd.jl", "--help"]), exited(0, r#""-odd.jl" ["--help"]"#));
    assert_eq!(run(&["-e", SHOW_ARGUMENTS, "a", "b"]), exited(0, r#""" ["a", "b"]"#));
    assert_eq!(run(&["-e", SHOW_ARGUMENTS, "--", "-x"]), exited(0, r#""" ["-x"]"#));
}

#[test]
fn the_script_may_come_from_standard_input() {
    assert_eq!(Folder::new().run_on(SHOW_ARGUMENTS, &["-", "a"]), exited(0, r#""-" ["a"]"#));
    assert_eq!(Folder::new().run_on("print(1 + 1)", &[]), exited(0, "2"));
}

#[test]
fn a_program_reads_standard_input() {
    assert_eq!(Folder::new().run_on("1\r\n2\n3", &["-E", "sum(parse.(Int, readlines()))"]), exited(0, "6\n"));
}

#[test]
fn main_runs_last_and_gives_the_status() {
    let folder = Folder::new().with("main.jl", "function (@main)(args)\n print(args)\n 3\nend\nprint(\"loaded \")");
    assert_eq!(folder.run(&["main.jl", "a"]), exited(3, "loaded [\"a\"]"));
}

#[test]
fn help_and_version_succeed() {
    assert!(run(&["--help"]).output.starts_with("Usage: limpid"));
    assert!(run(&["--version"]).output.starts_with(concat!("limpid version ", env!("CARGO_PKG_VERSION"))));
}

#[test]
fn options_that_only_tune_julia_are_accepted() {
    let options = ["--startup-file=no", "-O3", "-O", "--optimize=2", "-q", "--color=no", "-t", "2", "-E", "1"];
    assert_eq!(run(&options), exited(0, "1\n"));
}

#[test]
fn a_bad_command_line_says_what_is_wrong() {
    assert_failed(&run(&["--nonsense"]), "", &["--nonsense", "--help"]);
    assert_failed(&run(&["-e"]), "", &["-e"]);
    assert_failed(&run(&["--tier=fast"]), "", &["fast", "interpreter, cranelift and llvm"]);
    assert_failed(&run(&["--threads=none"]), "", &["none"]);
    assert_failed(&run(&["missing.jl"]), "", &["missing.jl", "No such file or directory"]);
    assert_failed(&run(&["."]), "", &["Is a directory"]);
}

#[test]
fn exit_hooks_run_last_to_first_on_every_way_out() {
    let hooks = "atexit(() -> print(\"first\")); atexit(status -> print(status, ' ')); print(\"body \"); ";
    assert_eq!(run(&["-e", hooks]), exited(0, "body 0 first"));
    assert_eq!(run(&["-e", &format!("{hooks} exit(7); print(\"after\")")]), exited(7, "body 7 first"));
    assert_failed(&run(&["-e", &format!("{hooks} error(\"stop\")")]), "body 1 first", &["ERROR: stop"]);
}

#[test]
fn a_hook_that_throws_does_not_stop_the_others() {
    let ending = run(&["-e", "atexit(() -> print(\"ran\")); atexit(() -> error(\"in hook\"))"]);
    assert_eq!((ending.status, ending.output.as_str()), (Some(0), "ran"));
    assert!(ending.errors.contains("in hook"), "{ending:?}");
}

#[test]
fn an_uncaught_error_names_each_file_and_line() {
    let folder = Folder::new()
        .with("main.jl", "include(\"parts/inner.jl\")\nouter(v) = 1 + inner(v)\nprint(\"before\")\nouter([1, 2])\n")
        .with("parts/inner.jl", "function inner(v)\n    n = length(v)\n    v[n + 1]\nend\n");
    let message = "BoundsError: attempt to access 2-element Vector{Int64} at index [3]";
    for tier in ["--tier=interpreter", "--tier=cranelift"] {
        let trace = ["ERROR: ", message, "inner", "inner.jl:3", "outer", "main.jl:2", "top-level", "main.jl:4"];
        assert_failed(&folder.run(&[tier, "main.jl"]), "before", &trace);
    }
}

#[test]
fn statements_before_a_syntax_error_run() {
    assert_failed(&run_script("print(1)\nx = (2 +)\nprint(3)"), "1", &["main.jl:2:", "x = (2 +)", "unexpected `)`"]);
    assert_failed(&run_script("print(1)\n\nf(x, x) = 1"), "1", &["syntax: ", "\"x\"", "main.jl:3"]);
}

#[test]
fn an_ambiguous_assignment_warns_and_makes_a_local() {
    let ending = run_script("total = 0\nfor i in 1:2\n    total = i\nend\nprint(total)");
    assert_eq!((ending.status, ending.output.as_str()), (Some(0), "0"));
    assert!(ending.errors.contains("`global total`") && ending.errors.contains("main.jl:3"), "{ending:?}");
}

#[test]
fn endless_recursion_is_an_error_that_can_be_caught() {
    let script = "down(n) = 1 + down(n + 1)\nfor _ in 1:2; try down(0) catch e; print(typeof(e), ' ') end end\ndown(0)";
    for options in [&["-e", script][..], &["--tier=interpreter", "-e", script], &["--tier=cranelift", "-e", script]] {
        assert_failed(&run(options), "StackOverflowError StackOverflowError ", &["StackOverflowError"]);
    }
}

#[test]
fn output_and_errors_keep_their_order_in_one_file() {
    let folder = Folder::new();
    let path = folder.0.path().join("log");
    let log = File::create(&path).unwrap();
    let mut command = folder.command(&["-e", "print(1); print(stderr, 2); print(3); error(\"4\")"]);
    command.stdout(log.try_clone().unwrap()).stderr(log).status().unwrap();
    assert!(fs::read_to_string(path).unwrap().starts_with("123ERROR: 4"));
}

#[test]
fn a_file_left_open_is_flushed() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["-e", "print(open(\"kept\", \"w\"), \"text\"); exit(2)"]), exited(2, ""));
    assert_eq!(fs::read_to_string(folder.0.path().join("kept")).unwrap(), "text");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut command = folder.command(&["-e", "for i in 1:10^9; println(i); end"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let mut errors = String::new();
    child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
    assert_eq!((first.as_str(), errors.as_str(), child.wait().unwrap().code()), ("1", "", Some(141)));
}

#[test]
#[cfg(target_os = "linux")]
fn lost_output_is_an_error() {
    let ended = Folder::new().command(&["-e", "print(1)"]).stdout(File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("No space left"));
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let clean =
        "#!/usr/bin/env limpid\nfunction größe(x)\n    \"\"\"\n    é $x\n    \"\"\"\nend\nprint(größe(@__LINE__))\n";
    let decomposed = clean.replacen('ö', "o\u{308}", 1);
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.replace("    ", "\t"),
        decomposed,
    ];
    for text in variants.iter().map(String::as_str).chain([clean, clean.trim_end()]) {
        assert_eq!(run_script(text), exited(0, "é 7\n"), "for {text:?}");
    }
}

#[test]
fn a_file_that_is_not_utf8_is_refused_with_the_cause() {
    let wide: Vec<u8> = "\u{feff}print(1)".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_failed(&run_script(wide), "", &["main.jl:1", "UTF-"]);
}

#[test]
fn a_fatal_signal_loses_no_output() {
    for signal in ["15", "11"] {
        let ending = run(&[
            "-e",
            "print(\"kept\"); ccall(:raise, Cint, (Cint,), parse(Int, ARGS[1])); print(\"never\")",
            signal,
        ]);
        assert_eq!((ending.status, ending.output.as_str()), (None, "kept"));
    }
}

#[test]
fn an_included_path_loses_its_parent_steps() {
    let code = r#"mkdir("a"); write("b.jl", "print(@__FILE__() == abspath(\"b.jl\"))"); include("a/../b.jl")"#;
    assert_eq!(run(&["-e", code]), exited(0, "true"));
}
