//! The types and modules that exist before any Julia code runs. Each has a fixed type index.

use limpid_heap::{Form, TypeIndex, Value};

use crate::declare::{declare_with_index, new_function};
use crate::instantiate::{datatype, intern};
use crate::table::{Root, Table};
use crate::*;

macro_rules! known_types {
    ($($name:ident)*) => {
        /// The types that the runtime itself knows. One with parameters stands for its wrapper.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u32)]
        pub enum Known { $($name),* }

        const KNOWN_COUNT: u32 = [$(Known::$name),*].len() as u32;
    };
}

// The first five are those that the heap knows.
known_types! {
    Int64 Float64 Bool Nothing SimpleVector
    Any DataType Union UnionAll TypeofBottom Type TypeVar Vararg TypeName Tuple NamedTuple
    Symbol JuliaString AbstractString AbstractChar Char Function Builtin KeywordCall
    Number Real AbstractFloat Integer Signed Unsigned
    Int8 Int16 Int32 Int128 UInt8 UInt16 UInt32 UInt64 UInt128 Float16 Float32 Ref Ptr
    AbstractArray DenseArray Array Memory AnyVector
    Module Binding Meaning Method CodeInfo Expr QuoteNode LineNumberNode GlobalRef Box WeakRef
}

/// The indices after the known types are kept for the types of builtins.
pub const BUILTIN_SLOTS: u32 = 256;

impl Known {
    #[inline]
    pub const fn index(self) -> TypeIndex {
        TypeIndex(self as u32 + 1)
    }

    /// The declared type, with its variables free if it has any.
    #[inline]
    pub fn datatype(self) -> DataType {
        DataType::of_index(self.index())
    }

    #[inline]
    pub fn name(self) -> TypeName {
        self.datatype().name()
    }

    #[inline]
    pub fn value(self) -> Value {
        let datatype = self.datatype();
        if datatype.has_free_variables() { datatype.name().wrapper() } else { datatype.value() }
    }

    /// These are immutable, but Rust reads them through a reference.
    pub(crate) fn is_always_boxed(datatype: DataType) -> bool {
        [Known::Union, Known::UnionAll, Known::Vararg].iter().any(|known| known.index() == datatype.index())
    }

    pub(crate) fn form_of(datatype: DataType) -> Form {
        match datatype.index() {
            index if index == Known::Symbol.index() || index == Known::JuliaString.index() => Form::Bytes,
            index if index == Known::SimpleVector.index() => Form::Slots,
            index if index == Known::WeakRef.index() => Form::Weak,
            _ => Form::Fixed,
        }
    }
}

/// The number that `define_builtin` gave this function.
#[inline]
pub fn builtin_number(function: Value) -> Option<usize> {
    let number = function.type_index().0.wrapping_sub(KNOWN_COUNT + 1);
    (number < BUILTIN_SLOTS).then_some(number as usize)
}

/// The builtin or intrinsic of that name.
pub fn builtin(name: &str) -> Value {
    let symbol = Symbol::new(name);
    let found = Module::core().own_constant(symbol).or_else(|| intrinsics().own_constant(symbol));
    found.unwrap_or_else(|| panic!("there is no builtin `{name}`"))
}

fn intrinsics() -> Module {
    Module::core().own_constant(Symbol::new("Intrinsics")).and_then(Value::cast).expect("booting makes it")
}

pub fn define_builtin(number: usize, name: &str, is_intrinsic: bool) {
    assert!(number < BUILTIN_SLOTS as usize);
    let (module, name) = (if is_intrinsic { intrinsics() } else { Module::core() }, Symbol::new(name));
    let index = TypeIndex(KNOWN_COUNT + 1 + number as u32);
    bind(module, name.text(), new_function(module, name, Known::Builtin.datatype(), Some(index)));
    if is_intrinsic {
        module.export(name);
    }
}

fn bind(module: Module, name: &str, value: Value) {
    module.declare_constant(Symbol::new(name), value).expect("the name is new");
}

/// Fills an empty heap with the known types and the first modules.
pub fn boot() {
    for _ in 0..KNOWN_COUNT + BUILTIN_SLOTS {
        TypeIndex::reserve();
    }
    Known::Symbol.index().set_shape(Form::Bytes, 0, 0, &[], false);
    Known::JuliaString.index().set_shape(Form::Bytes, 0, 0, &[], false);
    Known::SimpleVector.index().set_shape(Form::Slots, 0, 0, &[], false);
    [Root::Symbols, Root::Strings, Root::Types].iter().for_each(|root| root.set(Table::with_capacity(1024).0.value()));
    [Root::World, Root::Counter].iter().for_each(|root| root.set(Value::int(1)));
    let core = Module::empty(Symbol::new("Core"), None);
    Root::Core.set(core.value());
    core.bind_itself();

    declare_types();
    let vector = intern(Known::Array.name(), &[any(), Value::int(1)], Known::AnyVector.index());
    declare_fields(vector);
    bind(core, "Int", Known::Int64.value());
    bind(core, "UInt", Known::UInt64.value());
    bind(core, "nothing", Value::NOTHING);
    bind(core, "Vararg", Vararg::allocate(None, None).value());
    let keyword_call =
        new_function(core, Symbol::new("kwcall"), Known::Function.datatype(), Some(Known::KeywordCall.index()));
    bind(core, "kwcall", keyword_call);

    bind(core, "Intrinsics", Module::new(Symbol::new("Intrinsics"), Some(core), false).value());
    for (root, name, uses_base) in [(Root::Base, "Base", false), (Root::Main, "Main", true)] {
        root.set(Module::new(Symbol::new(name), None, uses_base).value());
        bind(core, name, root.get());
    }
    core.export(Symbol::new("Main"));
}

fn symbols(names: &str) -> SimpleVector {
    names.split_whitespace().map(|name| Symbol::new(name).value()).collect()
}

/// Declares a type under `parent`, passing its own parameters on. `size` is a primitive's bits or the defined fields.
fn declare(known: Known, name: &str, parameters: &str, parent: Known, kind: TypeKind, fields: &str, size: i64) {
    let type_name = TypeName::new(Module::core(), Symbol::new(name), kind, symbols(fields), size, symbols(""));
    let variable = |name: &str| {
        let upper = if known == Known::NamedTuple && name == "T" { Known::Tuple.value() } else { any() };
        TypeVar::new(Symbol::new(name), BOTTOM, upper)
    };
    let variables: Vec<TypeVar> = parameters.split_whitespace().map(variable).collect();
    bind(Module::core(), name, declare_with_index(type_name, &variables, Some(known.index())));
    let body = type_name.body();
    known.index().set_datatype(body.value());
    if known == Known::Any {
        return body.set_supertype(Some(body));
    }
    let passed = body.parameters().iter().copied().chain([Value::int(1)]).take(parent.datatype().parameters().len());
    body.inherit(if parent == Known::Type {
        parent.datatype()
    } else {
        datatype(parent.name(), &passed.collect::<Vec<_>>())
    });
}

fn declare_types() {
    use Known as K;
    use TypeKind::{Abstract, Mutable, Primitive, Struct};
    declare(K::Any, "Any", "", K::Any, Abstract, "", 0);
    declare_tuple();
    for (known, name, parameters, parent) in [
        (K::Type, "Type", "T", K::Any),
        (K::Function, "Function", "", K::Any),
        (K::Builtin, "Builtin", "", K::Function),
        (K::Number, "Number", "", K::Any),
        (K::Real, "Real", "", K::Number),
        (K::AbstractFloat, "AbstractFloat", "", K::Real),
        (K::Integer, "Integer", "", K::Real),
        (K::Signed, "Signed", "", K::Integer),
        (K::Unsigned, "Unsigned", "", K::Integer),
        (K::AbstractChar, "AbstractChar", "", K::Any),
        (K::AbstractString, "AbstractString", "", K::Any),
        (K::Ref, "Ref", "T", K::Any),
        (K::AbstractArray, "AbstractArray", "T N", K::Any),
        (K::DenseArray, "DenseArray", "T N", K::AbstractArray),
    ] {
        declare(known, name, parameters, parent, Abstract, "", 0);
    }
    for (parent, members) in [
        (K::Integer, &[(K::Bool, 8)][..]),
        (K::Signed, &[(K::Int8, 8), (K::Int16, 16), (K::Int32, 32), (K::Int64, 64), (K::Int128, 128)]),
        (K::Unsigned, &[(K::UInt8, 8), (K::UInt16, 16), (K::UInt32, 32), (K::UInt64, 64), (K::UInt128, 128)]),
        (K::AbstractFloat, &[(K::Float16, 16), (K::Float32, 32), (K::Float64, 64)]),
        (K::AbstractChar, &[(K::Char, 32)]),
    ] {
        members
            .iter()
            .for_each(|&(known, bits)| declare(known, &format!("{known:?}"), "", parent, Primitive, "", bits));
    }
    declare(K::Ptr, "Ptr", "T", K::Ref, Primitive, "", 64);
    let name_fields =
        "name module wrapper names singletonname kind size constfields parent methods constructors changed";
    let method_fields =
        "name module file line sig nargs isva argument_names source generator primary_world replaced_world";
    for (known, name, parameters, parent, kind, fields, defined) in [
        (K::Nothing, "Nothing", "", K::Any, Struct, "", 0),
        (K::SimpleVector, "SimpleVector", "", K::Any, Mutable, "", 0),
        (K::Symbol, "Symbol", "", K::Any, Mutable, "", 0),
        (K::JuliaString, "String", "", K::AbstractString, Mutable, "", 0),
        (
            K::DataType,
            "DataType",
            "",
            K::Type,
            Mutable,
            "name super parameters instance types layout index concrete singleton",
            1,
        ),
        (K::Union, "Union", "", K::Type, Struct, "a b singleton", 2),
        (K::UnionAll, "UnionAll", "", K::Type, Struct, "var body singleton open", 2),
        (K::TypeofBottom, "TypeofBottom", "", K::Type, Struct, "", 0),
        (K::TypeVar, "TypeVar", "", K::Any, Mutable, "name lb ub", 3),
        (K::Vararg, "TypeofVararg", "", K::Any, Struct, "T N", 0),
        (K::TypeName, "TypeName", "", K::Any, Mutable, name_fields, 8),
        (K::NamedTuple, "NamedTuple", "names T", K::Any, Struct, "", 0),
        (K::Array, "Array", "T N", K::DenseArray, Mutable, "", 0),
        (K::Memory, "Memory", "T", K::DenseArray, Mutable, "", 0),
        (K::Module, "Module", "", K::Any, Mutable, "name parent bindings usings docs", 4),
        (K::Binding, "Binding", "", K::Any, Mutable, "value name module meaning exported public", 0),
        (K::Meaning, "BindingMeaning", "", K::Any, Mutable, "kind payload since before", 3),
        (K::Method, "Method", "", K::Any, Mutable, method_fields, 12),
        (K::CodeInfo, "CodeInfo", "", K::Any, Mutable, "packed constants", 2),
        (K::Expr, "Expr", "", K::Any, Mutable, "head args", 2),
        (K::QuoteNode, "QuoteNode", "", K::Any, Struct, "value", 1),
        (K::LineNumberNode, "LineNumberNode", "", K::Any, Struct, "line file", 2),
        (K::GlobalRef, "GlobalRef", "", K::Any, Struct, "mod name", 2),
        (K::Box, "Box", "", K::Any, Mutable, "contents", 0),
        (K::WeakRef, "WeakRef", "", K::Any, Mutable, "value", 1),
    ] {
        declare(known, name, parameters, parent, kind, fields, defined);
    }
    K::TypeofBottom.datatype().inherit(singleton_type(BOTTOM));
}

/// `Tuple` is `Tuple{Vararg{Any}}`, and has no variables.
fn declare_tuple() {
    let name = TypeName::new(Module::core(), Symbol::new("Tuple"), TypeKind::Struct, symbols(""), 0, symbols(""));
    let parameters = [vararg(any(), None)];
    let list = SimpleVector::new(&parameters);
    Known::Tuple.index().set_datatype(DataType::allocate(name, None, list, None, None, None, 0, false, None).value());
    let tuple = intern(name, &parameters, Known::Tuple.index());
    name.set_wrapper(tuple.value());
    tuple.inherit(Known::Any.datatype());
    bind(Module::core(), "Tuple", tuple.value());
}

/// Every field of a known type is one value, so only types that are stored by reference are declared.
fn declare_fields(any_vector: DataType) {
    let declared = |owner: DataType, name: &str| match name {
        "name" if owner.is_a(Known::DataType) => Known::TypeName.value(),
        "name" | "head" | "singletonname" => Known::Symbol.value(),
        "module" | "mod" => Known::Module.value(),
        "parent" if owner.is_a(Known::Module) => Known::Module.value(),
        "super" => Known::DataType.value(),
        "parameters" | "names" => Known::SimpleVector.value(),
        "var" => Known::TypeVar.value(),
        "args" => any_vector.value(),
        _ => any(),
    };
    let is_declared = |index: &u32| ![Known::KeywordCall, Known::Tuple].iter().any(|known| known.index().0 == *index);
    let types: Vec<DataType> =
        (1..=KNOWN_COUNT).filter(is_declared).map(|index| DataType::of_index(TypeIndex(index))).collect();
    for &datatype in types.iter().filter(|datatype| !datatype.is_a(Known::NamedTuple)) {
        let names = datatype.field_names().iter().filter_map(|name| name.cast::<Symbol>());
        datatype.set_field_types(Some(names.map(|name| declared(datatype, name.text())).collect()));
    }
    for datatype in types {
        datatype.layout();
    }
}

#[cfg(test)]
mod tests {
    use crate::*;

    #[test]
    fn an_empty_heap_boots_with_the_known_types() {
        limpid_heap::image::start_empty();
        boot();
        assert_eq!(describe(Known::Memory.datatype().supertype().value()), "DenseArray{T, 1}");
        assert_eq!(describe(new_tuple(&[limpid_heap::Value::int(1), Known::Bool.value()])), "(1, Bool)");
        assert_eq!(Known::AnyVector.datatype().supertype().supertype().name(), Known::AbstractArray.name());
    }
}
