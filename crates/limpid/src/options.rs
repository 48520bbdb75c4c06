//! Reading the options.

use std::os::unix::ffi::OsStringExt;

use lexopt::prelude::*;
use limpid_runtime::{Program, Step, Tier};

pub const HELP: &str = "\
Usage: limpid [options] [--] [script.jl [args...]]

Runs a Julia program. A script named `-`, or none at all, is read from standard input.

Options:
  -e, --eval <code>    Evaluate <code>; what follows the options becomes ARGS
  -E, --print <code>   Evaluate <code> and show the result
  -L, --load <file>    Include <file> first
      --tier=<tier>    Hold the program to one tier: interpreter, cranelift or llvm
      --gc-stress      Collect garbage as often as is bearable
      --library=<dir>  Load the library from its source in <dir>, in place of the built-in image
  -v, --version        Show the version, and the back ends that were found
  -h, --help           Show this text

Julia's --startup-file, --history-file, --color, -O and -q are accepted, and do nothing.
So is --threads (-t): tasks run on one thread.
";

pub enum Command {
    Help,
    Version,
    Run(Program),
}

pub fn parse(mut parser: lexopt::Parser) -> Result<Command, lexopt::Error> {
    let mut program = Program::default();
    let mut operands = Vec::new();
    while let Some(option) = parser.next()? {
        match option {
            Short('h') | Long("help") => return Ok(Command::Help),
            Short('v') | Long("version") => return Ok(Command::Version),
            Short('e') | Long("eval") => program.steps.push(Step::Evaluate(parser.value()?.into_vec())),
            Short('E') | Long("print") => program.steps.push(Step::Show(parser.value()?.into_vec())),
            Short('L') | Long("load") => program.steps.push(Step::Include(parser.value()?.into_vec())),
            Long("gc-stress") => program.stresses_collector = true,
            Long("library") => program.library = Some(parser.value()?.into()),
            Long("startup-file" | "history-file" | "color") => drop(parser.value()?),
            Short('O') | Long("optimize") => drop(parser.optional_value()),
            Short('q') | Long("quiet") => {}
            Short('t') | Long("threads") => parser.value()?.parse_with(check_thread_counts)?,
            Long("tier") => {
                program.tier = Some(parser.value()?.parse_with(|name| match name {
                    "interpreter" => Ok(Tier::Interpreter),
                    "cranelift" => Ok(Tier::Cranelift),
                    "llvm" => Ok(Tier::Llvm),
                    _ => Err("the tiers are interpreter, cranelift and llvm"),
                })?);
            }
            Value(first) => operands.extend([first].into_iter().chain(parser.raw_args()?).map(OsStringExt::into_vec)),
            unknown => return Err(unknown.unexpected()),
        }
    }
    if program.steps.iter().all(|step| matches!(step, Step::Include(_))) {
        let script = (!operands.is_empty()).then(|| operands.remove(0));
        program.file = script.clone().unwrap_or_default();
        program.steps.push(script.filter(|script| script != b"-").map_or(Step::StandardInput, Step::Include));
    }
    program.arguments = operands;
    Ok(Command::Run(program))
}

fn check_thread_counts(counts: &str) -> Result<(), &'static str> {
    let is_valid = counts.split(',').all(|count| count == "auto" || count.parse::<u16>().is_ok());
    if is_valid { Ok(()) } else { Err("a number of threads, or auto, is needed") }
}
