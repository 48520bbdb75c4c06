//! Declaring types and generic functions, in the steps that lowered code takes.

use limpid_heap::{TypeIndex, Value};

use crate::errors::{error, type_error};
use crate::instantiate::{datatype, intern};
use crate::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    Abstract,
    Primitive,
    Struct,
    Mutable,
}

impl TypeName {
    /// `size_or_initialized` is a primitive type's bits, or how many fields every instance has defined.
    pub fn new(
        module: Module,
        name: Symbol,
        kind: TypeKind,
        field_names: SimpleVector,
        size_or_initialized: i64,
        constant_fields: SimpleVector,
    ) -> TypeName {
        let none = SimpleVector::new(&[]);
        let (wrapper, kind) = (Value::NOTHING, kind as i64);
        let name = TypeName::allocate(
            name,
            module,
            wrapper,
            field_names,
            name,
            kind,
            size_or_initialized,
            constant_fields,
            None,
            none,
            none,
            0,
        );
        limpid_heap::pin(name.value());
        name
    }
}

/// Gives the wrapper of a new type, whose supertype is `Any` and whose fields are not known yet.
pub fn declare_type(name: TypeName, variables: &[TypeVar]) -> Value {
    declare_with_index(name, variables, None)
}

pub(crate) fn declare_with_index(name: TypeName, variables: &[TypeVar], index: Option<TypeIndex>) -> Value {
    let parameters: Vec<Value> = variables.iter().map(|variable| variable.value()).collect();
    let body = if variables.is_empty() {
        intern(name, &[], index.unwrap_or_else(TypeIndex::reserve))
    } else {
        datatype(name, &parameters)
    };
    if matches!(name.kind(), TypeKind::Abstract | TypeKind::Primitive) {
        body.set_field_types(Some(SimpleVector::new(&[])));
    }
    name.set_wrapper(variables.iter().rev().fold(body.value(), |body, &variable| union_all(variable, body)));
    if index != Some(Known::Any.index()) {
        name.set_parent(Some(Known::Any.name()));
    }
    name.wrapper()
}

fn body_of(wrapper: Value) -> Outcome<DataType> {
    unwrap_all(wrapper).cast().ok_or_else(|| type_error("type definition", "", Known::DataType.value(), wrapper))
}

pub fn set_supertype(wrapper: Value, supertype: Value) -> Outcome<()> {
    let body = body_of(wrapper)?;
    let refuse = |why: &str| Err(error(format!("invalid subtyping in definition of {}: {why}.", body.name().name())));
    match supertype.cast::<DataType>() {
        None => refuse("can only subtype data types"),
        Some(parent) if parent.name() == body.name() => refuse("a type cannot subtype itself"),
        Some(parent) if parent.is_tuple() => refuse("cannot subtype a tuple type"),
        Some(parent) if parent.is_a(Known::Type) => refuse("cannot add subtypes to Type"),
        Some(parent) if parent.is_a(Known::Builtin) => refuse("cannot add subtypes to Core.Builtin"),
        Some(parent) if !parent.is_abstract() => refuse("can only subtype abstract types"),
        Some(parent) => {
            body.inherit(parent);
            Ok(())
        }
    }
}

impl DataType {
    pub(crate) fn inherit(self, parent: DataType) {
        self.set_supertype(Some(parent));
        self.name().set_parent(Some(parent.name()));
    }
}

pub fn set_field_types(wrapper: Value, types: SimpleVector) -> Outcome<()> {
    let body = body_of(wrapper)?;
    if let Some(&wrong) = types.values().iter().find(|&&each| !is_type(each) && each.cast::<TypeVar>().is_none()) {
        return Err(type_error(body.name().name().text(), "type definition", Known::Type.value(), wrong));
    }
    if body.try_field_types().is_some_and(|known| !known.is_empty()) || types.values().len() != body.field_names().len()
    {
        return Err(error("the fields of a type are set once, one type for each name"));
    }
    body.set_field_types(Some(types));
    Ok(())
}

/// Makes the type a constant, and gives it, unless the name already stands for the same declaration.
pub fn bind_type(module: Module, name: Symbol, wrapper: Value) -> Outcome<Value> {
    let new = body_of(wrapper)?;
    if let Some(old) = module.own_constant(name).filter(|&old| is_same_declaration(old, new)) {
        return Ok(old);
    }
    module.declare_constant(name, wrapper).map(|()| wrapper)
}

fn is_same_declaration(old_wrapper: Value, new: DataType) -> bool {
    let Some(old) = unwrap_all(old_wrapper).cast::<DataType>().filter(|old| old.name().wrapper() == old_wrapper) else {
        return false;
    };
    // Each mentions itself and its own variables, so they are compared as they are written.
    let spelling = |data: DataType| {
        let name = data.name();
        let parts =
            [name.wrapper(), name.field_names().value(), name.constant_fields().value(), data.supertype().value()];
        let parts: Vec<String> = parts.iter().chain(data.field_types()).map(|&part| describe(part)).collect();
        (name.module(), name.kind(), name.size_or_initialized(), parts)
    };
    let is_current = |(&old, &new): (&Value, &Value)| {
        has_free_variables(old) || identical(old, new) || names_itself(old, old_wrapper)
    };
    spelling(old) == spelling(new) && old.field_types().iter().zip(new.field_types()).all(is_current)
}

fn names_itself(term: Value, wrapper: Value) -> bool {
    term == wrapper
        || match Term::of(term) {
            Term::Data(data) => {
                data.name().wrapper() == wrapper || data.parameters().iter().any(|&p| names_itself(p, wrapper))
            }
            Term::Union(union) => names_itself(union.a(), wrapper) || names_itself(union.b(), wrapper),
            Term::All(all) => names_itself(all.body(), wrapper),
            _ => false,
        }
}

/// The only instance of a new subtype of `parent`.
pub(crate) fn new_function(module: Module, name: Symbol, parent: DataType, index: Option<TypeIndex>) -> Value {
    let none = SimpleVector::new(&[]);
    let type_name = TypeName::new(module, Symbol::new(&format!("#{name}")), TypeKind::Struct, none, 0, none);
    type_name.set_function_name(name);
    declare_with_index(type_name, &[], index);
    let datatype = type_name.body();
    datatype.inherit(parent);
    datatype.set_field_types(Some(none));
    datatype.instance().expect("a struct with no fields is a singleton")
}

/// The function or type that a definition of this name adds methods to.
pub fn define_function(module: Module, name: Symbol) -> Outcome<Value> {
    match module.extensible(name)? {
        Some(known) if is_type(known) || type_of(known).instance().is_some() => Ok(known),
        Some(known) if type_of(known).name().ancestors().any(|name| name == Known::Function.name()) => Ok(known),
        Some(_) => Err(error(format!("cannot define function {name}; it already has a value"))),
        None => {
            let function = new_function(module, name, Known::Function.datatype(), None);
            module.declare_constant(name, function).map(|()| function)
        }
    }
}
