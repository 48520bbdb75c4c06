//! What lowering needs to make or know of values and globals.

use limpid_heap::Value;
use limpid_object::errors::attempt;
use limpid_object::*;
use limpid_syntax::Literal;

pub fn literal(literal: &Literal) -> Value {
    let primitive = |known: Known, bits: u64| from_bits(known.datatype(), bits.into());
    match *literal {
        Literal::Nothing => Value::NOTHING,
        Literal::Bool(value) => Value::bool(value),
        Literal::Int64(value) => Value::int(value),
        Literal::Float64(value) => Value::float(value),
        Literal::UInt8(bits) => primitive(Known::UInt8, bits.into()),
        Literal::UInt16(bits) => primitive(Known::UInt16, bits.into()),
        Literal::UInt32(bits) => primitive(Known::UInt32, bits.into()),
        Literal::UInt64(bits) => primitive(Known::UInt64, bits),
        Literal::Float32(value) => primitive(Known::Float32, value.to_bits().into()),
        Literal::Char(bits) => primitive(Known::Char, bits.into()),
        Literal::String(ref bytes) => literal_string(bytes),
    }
}

pub fn line_number(line: u32, file: Option<Symbol>) -> Value {
    LineNumberNode::new(line.into(), file.map_or(Value::NOTHING, Symbol::value)).value()
}

/// The module of the method that a call reaches.
pub fn defining_module(arguments: &[Value]) -> Option<Module> {
    let types: Vec<Value> = arguments.iter().map(|&argument| dispatch_type(argument).value()).collect();
    dispatch::lookup(&types, latest_world()).map(|found| found.method.module())
}

/// `Val(parameter)`, once the library has defined `Val`.
pub fn val_instance(parameter: Value) -> Option<Value> {
    let wrapper = Module::base().constant(Symbol::new("Val"))?;
    attempt(|| apply_type(wrapper, &[parameter]))?.cast::<DataType>()?.instance()
}

/// Whether the module is `Core`, `Base` or one inside them, whose constants programs do not redefine.
pub fn is_library(mut module: Module) -> bool {
    while module.parent() != module {
        module = module.parent();
    }
    module == Module::base() || module == Module::core()
}

/// The value of a global that can be taken to have it for good, so that code need not look it up.
pub fn settled_value(module: Module, name: Symbol) -> Option<Value> {
    let is_library = is_library(module);
    if is_library && let Some(value) = module.own_constant(name) {
        return Some(value);
    }
    // A module may yet define a name that it only sees through `using`, but not one of these.
    let is_basic = matches!(name.bytes(), b"===" | b"isa" | b"typeof" | b"throw" | b"nothing" | b"Base" | b"Core");
    if !is_basic && !is_library {
        return None;
    }
    let owner = module.owner(name, latest_world())?.module();
    let is_primitive = owner == Module::core() || owner.parent() == Module::core();
    let value = owner.own_constant(name)?;
    let is_library_module = value.cast().is_some_and(self::is_library);
    let is_final = is_basic || module == Module::base() || builtin_number(value).is_some();
    ((is_primitive && is_final) || is_library_module).then_some(value)
}

/// Whether a global is, as things stand, the library's function of that name.
pub fn is_from_base(module: Module, name: Symbol) -> bool {
    module.constant(name).is_some_and(|value| Module::base().constant(name) == Some(value))
}
