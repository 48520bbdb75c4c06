//! Turns a C signature into a call. It knows nothing of dispatch or tiers.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use limpid_heap::Value;
use limpid_object::errors::{error, type_error};
use limpid_object::*;

/// How one argument or result crosses to C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// No data: `Cvoid`, or `Union{}` for a function that does not return.
    Nothing,
    /// A primitive type of up to eight bytes, in an integer register.
    Integer {
        datatype: DataType,
        is_signed: bool,
    },
    Float(DataType),
    /// A boxed value as it is.
    Boxed,
}

impl Passing {
    /// None for a type that cannot be passed yet.
    pub fn of(declared: Value) -> Option<Passing> {
        let Some(datatype) = declared.cast::<DataType>().filter(|datatype| datatype.is_inline()) else {
            let is_reference = declared.cast::<DataType>().is_some_and(|datatype| datatype.is_a(Known::Ref));
            return Some(match declared {
                BOTTOM => Passing::Nothing,
                _ if is_reference => Passing::Integer { datatype: Known::UInt64.datatype(), is_signed: false },
                _ => Passing::Boxed,
            });
        };
        match datatype.laid_out().size {
            0 => Some(Passing::Nothing),
            _ if datatype.is_a(Known::Float64) || datatype.is_a(Known::Float32) => Some(Passing::Float(datatype)),
            1 | 2 | 4 | 8 if datatype.is_primitive() => {
                let is_signed = datatype.name().ancestors().any(|name| name == Known::Signed.name());
                Some(Passing::Integer { datatype, is_signed })
            }
            _ => None,
        }
    }
}

/// The address of a name, of a name in a library, or in a pointer.
pub fn resolve(target: Value) -> Outcome<usize> {
    type Key = (Symbol, Option<Symbol>);
    static FOUND: LazyLock<Mutex<HashMap<Key, usize>>> = LazyLock::new(Mutex::default);
    if type_of(target).is_a(Known::Ptr) {
        return Some(bits_of(target) as usize).filter(|&address| address != 0).ok_or_else(errors::undefined_reference);
    }
    let text = |part: Value| part.cast::<Symbol>().or_else(|| JuliaString::bytes_of(part).map(Symbol::from_bytes));
    let key = match tuple_elements(target) {
        Some(mut parts) => parts.next().and_then(text).map(|name| (name, parts.next().and_then(text))),
        None => text(target).map(|name| (name, None)),
    };
    let key = key.ok_or_else(|| type_error("ccall", "first argument", Known::Ptr.value(), target))?;
    let mut found = FOUND.lock().expect("nothing panics under the lock");
    if let Some(&address) = found.get(&key) {
        return Ok(address);
    }
    let address = find(key.0, key.1)?;
    found.insert(key, address);
    Ok(address)
}

fn find(name: Symbol, library: Option<Symbol>) -> Outcome<usize> {
    use libloading::os::unix::Library;
    let handle = match library {
        None => match limpid_natives::lookup(name.text()) {
            Some(native) => return Ok(native as usize),
            None => Library::this(),
        },
        // SAFETY: a program that names a library asks for its initialisers to run.
        Some(path) => unsafe { Library::new(path.text()).or_else(|_| Library::new(format!("{path}.so"))) }
            .map_err(|cause| error(format!("could not load library \"{path}\"\n{cause}")))?,
    };
    // SAFETY: only the address is taken, and the library is never closed.
    let symbol = unsafe { handle.get::<*const ()>(name.bytes()) }.map(|symbol| *symbol as usize);
    std::mem::forget(handle);
    symbol.map_err(|cause| error(format!("could not load symbol \"{name}\":\n{cause}")))
}

const INTEGER_REGISTERS: usize = 6;
const FLOAT_REGISTERS: usize = 8;
const STACK_WORDS: usize = 16;

/// What a function leaves in the first integer and the first float register.
#[repr(C)]
struct Registers(u64, f64);

#[derive(Clone, Copy)]
#[repr(C)]
struct Stack([u64; STACK_WORDS]);

/// Calls a C function on boxed values.
///
/// # Safety
/// The function must have this signature, and be safe to call with these arguments.
pub unsafe fn call(address: usize, result: Value, types: &[Value], arguments: &[Value]) -> Outcome<Value> {
    let passing = |declared: Value| {
        Passing::of(declared)
            .ok_or_else(|| error(format!("ccall: passing a {} by value is not implemented", describe(declared))))
    };
    let (mut integers, mut floats, mut stack) = ([0; INTEGER_REGISTERS], [0; FLOAT_REGISTERS], Stack([0; STACK_WORDS]));
    let (mut free_integers, mut free_floats, mut free_stack) =
        (integers.iter_mut(), floats.iter_mut(), stack.0.iter_mut());
    for (index, &argument) in arguments.iter().enumerate() {
        let declared = *types.get(index).or(types.last()).ok_or_else(|| error("ccall: too many arguments"))?;
        let (register, bits) = match passing(declared.cast::<Vararg>().map_or(declared, Vararg::element))? {
            Passing::Nothing => continue,
            Passing::Boxed => (free_integers.next(), argument.word()),
            Passing::Float(_) => (free_floats.next(), bits_of(argument) as u64),
            Passing::Integer { datatype, is_signed } => {
                let spare = if is_signed { 64 - 8 * datatype.laid_out().size } else { 0 };
                (free_integers.next(), ((bits_of(argument) as i64) << spare >> spare) as u64)
            }
        };
        *register.or_else(|| free_stack.next()).ok_or_else(|| error("ccall: too many arguments"))? = bits;
    }
    let result = passing(result)?;
    let ([a, b, c, d, e, f], [s, t, u, v, w, x, y, z]) = (integers, floats.map(f64::from_bits));
    // SAFETY: in the System V convention a function ignores the registers and stack words that it does not take.
    let Registers(integer, float) = unsafe {
        let function: unsafe extern "C" fn(u64, ...) -> Registers = std::mem::transmute(address);
        function(a, b, c, d, e, f, s, t, u, v, w, x, y, z, stack)
    };
    Ok(match result {
        Passing::Nothing => Value::NOTHING,
        Passing::Integer { datatype, .. } => from_bits(datatype, integer.into()),
        Passing::Float(datatype) => from_bits(datatype, float.to_bits().into()),
        // SAFETY: the caller's promise.
        Passing::Boxed => unsafe { Value::from_word(integer) },
    })
}
