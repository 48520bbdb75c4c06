//! Builtins that define types, methods and globals, and that evaluate code.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use limpid_heap::{Value, mutator};
use limpid_object::dispatch::Definition;
use limpid_object::errors::{argument_error, error};
use limpid_object::*;
use limpid_syntax::Rule;

use crate::{arrays, engine, expect};

/// The module and the name that a builtin's arguments start with.
pub fn global_name(arguments: &[Value]) -> Outcome<(Module, Symbol)> {
    Ok((module(arguments[0])?, name(arguments[1])?))
}

pub fn module(argument: Value) -> Outcome<Module> {
    expect("module access", Known::Module, argument)
}

pub fn name(argument: Value) -> Outcome<Symbol> {
    expect("module access", Known::Symbol, argument)
}

pub fn list(argument: Value) -> Outcome<SimpleVector> {
    expect("definition", Known::SimpleVector, argument)
}

fn variables(argument: Value) -> Outcome<Vec<TypeVar>> {
    list(argument)?.values().iter().map(|&variable| expect("definition", Known::TypeVar, variable)).collect()
}

pub fn define_method(arguments: &[Value]) -> Outcome<Value> {
    let definition = Definition {
        module: module(arguments[0])?,
        argument_types: list(arguments[1])?.values(),
        static_parameters: &variables(arguments[2])?,
        source: expect("definition", Known::CodeInfo, arguments[3])?,
        name: name(arguments[4])?,
        generator: arguments[5],
        argument_names: list(arguments[6])?,
        file: name(arguments[7])?,
        line: expect("definition", Known::Int64, arguments[8])?,
    };
    Method::define(definition).map(Method::value)
}

pub fn bind_captures(arguments: &[Value]) -> Outcome<Value> {
    let (source, captures) = (expect::<CodeInfo>("definition", Known::CodeInfo, arguments[0])?, &arguments[1..]);
    let constants = captures.iter().chain(source.constants().iter().skip(captures.len()));
    Ok(CodeInfo::new(source.bytes(), &constants.copied().collect::<Vec<_>>()).value())
}

pub fn declare_type(arguments: &[Value]) -> Outcome<Value> {
    let (module, type_name) = global_name(arguments)?;
    let size: i64 = expect("definition", Known::Int64, arguments[5])?;
    let kind = match name(arguments[4])?.text() {
        "abstract" => TypeKind::Abstract,
        "primitive" if (1..1 << 23).contains(&size) && size % 8 == 0 => TypeKind::Primitive,
        "primitive" => return Err(error(format!("invalid number of bits in primitive type {type_name}"))),
        "mutable" => TypeKind::Mutable,
        _ => TypeKind::Struct,
    };
    let type_name = TypeName::new(module, type_name, kind, list(arguments[3])?, size, list(arguments[6])?);
    Ok(limpid_object::declare_type(type_name, &variables(arguments[2])?))
}

pub fn type_var(arguments: &[Value]) -> Outcome<Value> {
    let bound = |context: &str, bound: Value| match Term::of(bound) {
        Term::Plain | Term::Vararg(_) => Err(errors::type_error("TypeVar", context, Known::Type.value(), bound)),
        _ => Ok(bound),
    };
    Ok(TypeVar::new(name(arguments[0])?, bound("lower bound", arguments[1])?, bound("upper bound", arguments[2])?)
        .value())
}

pub fn union_all(arguments: &[Value]) -> Outcome<Value> {
    let variable = expect("UnionAll", Known::TypeVar, arguments[0])?;
    match Term::of(arguments[1]) {
        Term::Plain => Err(errors::type_error("UnionAll", "", Known::Type.value(), arguments[1])),
        Term::Vararg(tail) => Ok(vararg(
            limpid_object::union_all(variable, tail.element()),
            tail.count().filter(|&count| count != arguments[0]),
        )),
        _ => Ok(limpid_object::union_all(variable, arguments[1])),
    }
}

pub fn binding_type(arguments: &[Value]) -> Outcome<Value> {
    let (module, name) = global_name(arguments)?;
    Ok(match module.resolve(name, mutator().world.get()) {
        Resolved::Variable(_, declared) => declared,
        _ => any(),
    })
}

thread_local! {
    /// The files being included, innermost last.
    static INCLUDING: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// Exchanges the running task's files for another's.
pub fn swap_included_files(other: &mut Vec<PathBuf>) {
    INCLUDING.with_borrow_mut(|paths| std::mem::swap(paths, other));
}

/// Set where the library is loaded from its source.
pub static LIBRARY_FOLDER: OnceLock<PathBuf> = OnceLock::new();

pub fn source_path(_: &[Value]) -> Outcome<Value> {
    Ok(INCLUDING.with_borrow(|paths| {
        paths.last().map_or(Value::NOTHING, |path| JuliaString::new(path.as_os_str().as_bytes()).value())
    }))
}

pub fn include(arguments: &[Value]) -> Outcome<Value> {
    let (module, given) = (module(arguments[0])?, Path::new(OsStr::from_bytes(arrays::bytes(arguments[1])?)));
    let path = INCLUDING.with_borrow(|paths| {
        paths.last().and_then(|last| last.parent()).map_or(given.into(), |folder| folder.join(given))
    });
    let path = without_parent_steps(&std::path::absolute(&path).unwrap_or(path));
    let text = std::fs::read(&path).map_err(|cause| cannot_open(&path, &cause))?;
    let file = Symbol::from_bytes(library_relative(&path).as_os_str().as_bytes());
    INCLUDING.with_borrow_mut(|paths| paths.push(path));
    let result = limpid_lower::evaluate_source(engine(), module, &text, file);
    INCLUDING.with_borrow_mut(Vec::pop);
    result
}

/// Julia resolves `..` in an included path by its spelling, and programs see the result in `@__FILE__`.
fn without_parent_steps(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, step| {
        if step == Component::ParentDir {
            _ = plain.pop()
        } else {
            plain.push(step)
        }
        plain
    })
}

/// The library's files are known by their place within it, so that the image names no folder of the machine that built it.
fn library_relative(path: &Path) -> &Path {
    LIBRARY_FOLDER.get().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path)
}

fn cannot_open(path: &Path, cause: &std::io::Error) -> Thrown {
    let context = format!("opening file {path:?}");
    let Some(system_error) = Module::base().constant(Symbol::new("SystemError")) else {
        return error(format!("{context}: {cause}"));
    };
    let code = Value::immediate(Known::Int32.index(), cause.raw_os_error().unwrap_or(libc::EIO) as u32);
    engine()
        .call_latest(&[system_error, JuliaString::new(context).value(), code])
        .map_or_else(|thrown| thrown, errors::throw)
}

pub fn include_string(arguments: &[Value]) -> Outcome<Value> {
    let (text, file) = (arrays::bytes(arguments[1])?.to_vec(), Symbol::from_bytes(arrays::bytes(arguments[2])?));
    limpid_lower::evaluate_source(engine(), module(arguments[0])?, &text, file)
}

pub fn parse(arguments: &[Value]) -> Outcome<Value> {
    let (text, file) = (arrays::bytes(arguments[0])?, Symbol::from_bytes(arrays::bytes(arguments[1])?));
    let (line, offset): (i64, i64) =
        (expect("parse", Known::Int64, arguments[2])?, expect("parse", Known::Int64, arguments[3])?);
    if offset as usize > text.len() {
        return Err(errors::bounds_error(arguments[0], Value::int(offset + 1)));
    }
    let rule = match name(arguments[4])?.text() {
        "all" => Rule::All,
        "statement" => Rule::Statement,
        "atom" => Rule::Atom,
        other => return Err(argument_error(format!("unknown parse rule :{other}"))),
    };
    let (expression, next) = limpid_lower::parse_to_value(text, file, line as u32, offset as usize, rule);
    Ok(SimpleVector::new(&[expression, Value::int(next as i64)]).value())
}
