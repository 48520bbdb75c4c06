//! The objects that types are made of, and simple questions about them.

use limpid_heap::{TypeIndex, Value};
use smallvec::SmallVec;

use crate::instantiate::{singleton_type, substitute};
use crate::{Cast, JuliaString, Known, Module, SimpleVector, Symbol, TypeKind};

/// `Union{}`.
pub const BOTTOM: Value = Value::immediate(Known::TypeofBottom.index(), 0);

#[inline]
pub fn any() -> Value {
    Known::Any.value()
}

handle! {
    /// What all the instances of one declaration share.
    TypeName {
        0 pub name: Symbol,
        1 pub module: Module,
        /// The declared type with all its parameters free: a `UnionAll`, unless it has none.
        2 pub wrapper / set_wrapper: Value,
        3 pub field_names: SimpleVector,
        4 pub function_name / set_function_name: Symbol,
        5 kind_number: i64,
        /// The number of fields that every instance has defined, or a primitive type's bits.
        6 pub size_or_initialized: i64,
        /// The numbers of the `const` fields, and the negatives of those of the atomic ones.
        7 pub constant_fields: SimpleVector,
        /// The name of the supertype; none for `Any`.
        8 pub parent / set_parent: Option<TypeName>,
        /// The methods that make instances callable, each after the two words of its `Sieve`.
        9 pub(crate) methods / set_methods: SimpleVector,
        /// The methods that make the type itself callable.
        10 pub(crate) constructors / set_constructors: SimpleVector,
        /// The world in which either list last changed.
        11 pub(crate) changed / set_changed: i64,
    }
}

handle! {
    DataType {
        0 pub name: TypeName,
        1 known_supertype / set_supertype: Option<DataType>,
        2 parameter_list: SimpleVector,
        3 pub(crate) known_instance / set_instance: Option<Value>,
        4 known_field_types / set_field_types: Option<SimpleVector>,
        5 pub(crate) known_layout / set_layout: Option<JuliaString>,
        /// Zero for a type with free variables, which is not interned.
        6 index_number: i64,
        7 pub is_concrete: bool,
        8 pub(crate) known_singleton / set_singleton: Option<DataType>,
    }
}

handle! {
    Union {
        0 pub a: Value,
        1 pub b: Value,
        2 pub(crate) known_singleton / set_singleton: Option<DataType>,
    }
}

handle! {
    UnionAll {
        0 pub var: TypeVar,
        1 pub body: Value,
        2 pub(crate) known_singleton / set_singleton: Option<DataType>,
        3 pub has_free_variables: bool,
    }
}

handle! {
    TypeVar {
        0 pub name: Symbol,
        1 pub lower: Value,
        2 pub upper: Value,
    }
}

handle! {
    /// The last parameter of a tuple type, standing for any number of elements. A known count is always spelt out.
    Vararg {
        0 pub declared_element: Option<Value>,
        1 pub count: Option<Value>,
    }
}

/// A type or type parameter, taken apart.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    Bottom,
    Data(DataType),
    Union(Union),
    All(UnionAll),
    Var(TypeVar),
    Vararg(Vararg),
    /// A parameter that is not a type, such as a number or a symbol.
    Plain,
}

impl Term {
    #[inline]
    pub fn of(value: Value) -> Term {
        const DATA: TypeIndex = Known::DataType.index();
        const UNION: TypeIndex = Known::Union.index();
        const ALL: TypeIndex = Known::UnionAll.index();
        const VAR: TypeIndex = Known::TypeVar.index();
        const VARARG: TypeIndex = Known::Vararg.index();
        let Some(object) = value.object() else { return if value == BOTTOM { Term::Bottom } else { Term::Plain } };
        match object.type_index() {
            DATA => Term::Data(DataType(object)),
            UNION => Term::Union(Union(object)),
            ALL => Term::All(UnionAll(object)),
            VAR => Term::Var(TypeVar(object)),
            VARARG => Term::Vararg(Vararg(object)),
            _ => Term::Plain,
        }
    }
}

impl TypeName {
    #[inline]
    pub fn kind(self) -> TypeKind {
        [TypeKind::Abstract, TypeKind::Primitive, TypeKind::Struct, TypeKind::Mutable][self.kind_number() as usize]
    }

    /// The declared type, whose parameters are its variables.
    pub fn body(self) -> DataType {
        unwrap_all(self.wrapper()).cast().expect("a wrapper wraps a data type")
    }

    /// This name, then those of its supertypes.
    #[inline]
    pub fn ancestors(self) -> impl Iterator<Item = TypeName> {
        std::iter::successors(Some(self), |name| name.parent())
    }
}

impl DataType {
    #[inline]
    pub fn of_index(index: TypeIndex) -> DataType {
        DataType(index.shape().datatype.object().expect("the index is in use"))
    }

    #[inline]
    pub fn index(self) -> TypeIndex {
        TypeIndex(self.index_number() as u32)
    }

    #[inline]
    pub fn has_free_variables(self) -> bool {
        self.index_number() == 0
    }

    #[inline]
    pub fn parameters(self) -> &'static [Value] {
        self.parameter_list().values()
    }

    /// Whether this comes from the same declaration as a known type.
    #[inline]
    pub fn is_a(self, known: Known) -> bool {
        self.name() == known.name()
    }

    #[inline]
    pub fn is_tuple(self) -> bool {
        self.is_a(Known::Tuple)
    }

    /// The `T` of `Type{T}`.
    #[inline]
    pub fn described_type(self) -> Option<Value> {
        self.is_a(Known::Type).then(|| self.parameters()[0])
    }

    #[inline]
    pub fn is_mutable(self) -> bool {
        self.name().kind() == TypeKind::Mutable
    }

    #[inline]
    pub fn is_abstract(self) -> bool {
        self.name().kind() == TypeKind::Abstract
    }

    #[inline]
    pub fn is_primitive(self) -> bool {
        self.name().kind() == TypeKind::Primitive
    }

    /// Puts this type's parameters in place of the declaration's variables.
    fn specialize(self, declared: Value) -> Value {
        let variables = self.name().body().parameters().iter().filter_map(|variable| variable.cast::<TypeVar>());
        let bindings: SmallVec<[_; 4]> = variables.zip(self.parameters().iter().copied()).collect();
        crate::errors::attempt(|| substitute(declared, &bindings)).unwrap_or(BOTTOM)
    }

    /// The supertype of `Any` is `Any`. It is worked out on first use, as it may mention the type itself.
    #[inline]
    pub fn supertype(self) -> DataType {
        self.known_supertype().unwrap_or_else(|| {
            let Some(declared) = self.name().body().known_supertype() else { return Known::Any.datatype() };
            let supertype = self.specialize(declared.value()).cast().unwrap_or(Known::Any.datatype());
            self.set_supertype(Some(supertype));
            supertype
        })
    }

    /// The declared types of the fields; none while the declaration is unfinished.
    pub fn try_field_types(self) -> Option<&'static [Value]> {
        if let Some(known) = self.known_field_types() {
            return Some(known.values());
        }
        let types = if self.is_tuple() {
            self.parameter_list()
        } else if self.is_a(Known::NamedTuple) {
            self.parameters()[1].cast::<DataType>()?.parameter_list()
        } else {
            // Ordering a union that holds this very type asks for its fields again.
            thread_local! {
                static UNDER_WAY: std::cell::RefCell<Vec<DataType>> = const { std::cell::RefCell::new(Vec::new()) };
            }
            let declared = self.name().body().known_field_types()?;
            UNDER_WAY.with_borrow_mut(|types| (!types.contains(&self)).then(|| types.push(self)))?;
            let types = declared.values().iter().map(|&declared| self.specialize(declared)).collect();
            UNDER_WAY.with_borrow_mut(Vec::pop);
            types
        };
        self.set_field_types(Some(types));
        Some(types.values())
    }

    #[inline]
    pub fn field_types(self) -> &'static [Value] {
        self.known_field_types().map(SimpleVector::values).or_else(|| self.try_field_types()).unwrap_or(&[])
    }

    /// The names of the fields, as symbols; none for a tuple.
    #[inline]
    pub fn field_names(self) -> &'static [Value] {
        if !self.is_a(Known::NamedTuple) {
            return self.name().field_names().values();
        }
        let names = self.parameters()[0];
        let Some(object) = names.object().filter(|_| type_of(names).is_tuple()) else { return &[] };
        // SAFETY: the names were checked to be a tuple of symbols, which is laid out as that many values.
        unsafe { std::slice::from_raw_parts(object.data().cast(), type_of(names).parameters().len()) }
    }

    /// How many leading fields are defined in every instance.
    pub fn initialized_fields(self) -> usize {
        if self.is_tuple() || self.is_a(Known::NamedTuple) {
            self.field_types().len()
        } else {
            self.name().size_or_initialized() as usize
        }
    }

    pub fn is_constant_field(self, index: usize) -> bool {
        !self.is_mutable() || self.name().constant_fields().values().contains(&Value::int(index as i64 + 1))
    }

    pub fn is_atomic_field(self, index: usize) -> bool {
        self.name().constant_fields().values().contains(&Value::int(-(index as i64) - 1))
    }

    /// The only value of a singleton type.
    #[inline]
    pub fn instance(self) -> Option<Value> {
        self.layout().and_then(|_| self.known_instance())
    }
}

impl TypeVar {
    pub fn new(name: Symbol, lower: Value, upper: Value) -> TypeVar {
        TypeVar::allocate(name, lower, upper)
    }
}

impl Vararg {
    pub fn element(self) -> Value {
        self.declared_element().unwrap_or_else(any)
    }
}

#[inline]
pub fn type_of(value: Value) -> DataType {
    DataType::of_index(value.type_index())
}

#[inline]
pub fn is_type(value: Value) -> bool {
    matches!(Term::of(value), Term::Bottom | Term::Data(_) | Term::Union(_) | Term::All(_))
}

/// The type that dispatch sees: `Type{T}` for a type `T` without free variables, else `typeof`.
#[inline]
pub fn dispatch_type(value: Value) -> DataType {
    let known = match Term::of(value) {
        Term::Data(datatype) => datatype.known_singleton(),
        Term::Union(union) => union.known_singleton(),
        Term::All(all) => all.known_singleton(),
        Term::Bottom => None,
        _ => return type_of(value),
    };
    known.unwrap_or_else(|| if has_free_variables(value) { type_of(value) } else { singleton_type(value) })
}

/// The body under every `where`.
#[inline]
pub fn unwrap_all(mut value: Value) -> Value {
    while let Term::All(all) = Term::of(value) {
        value = all.body();
    }
    value
}

/// The members of a union; none for `Union{}`, and the type itself for any other.
pub fn union_members(value: Value) -> SmallVec<[Value; 4]> {
    match Term::of(value) {
        Term::Bottom => SmallVec::new(),
        Term::Union(union) => union_members(union.a()).into_iter().chain(union_members(union.b())).collect(),
        _ => smallvec::smallvec![value],
    }
}

/// Whether a free variable of the term passes the test. `bound` holds the variables of the `where`s around it.
pub(crate) fn any_free(value: Value, bound: &mut SmallVec<[TypeVar; 8]>, test: &impl Fn(TypeVar) -> bool) -> bool {
    match Term::of(value) {
        Term::Bottom | Term::Plain => false,
        Term::Var(variable) => !bound.contains(&variable) && test(variable),
        Term::Data(data) => data.has_free_variables() && data.parameters().iter().any(|&p| any_free(p, bound, test)),
        Term::Union(union) => any_free(union.a(), bound, test) || any_free(union.b(), bound, test),
        Term::Vararg(tail) => tail.declared_element().into_iter().chain(tail.count()).any(|p| any_free(p, bound, test)),
        Term::All(all) => all.has_free_variables() && any_free_under(all.var(), all.body(), bound, test),
    }
}

pub(crate) fn any_free_under(
    variable: TypeVar,
    body: Value,
    bound: &mut SmallVec<[TypeVar; 8]>,
    test: &impl Fn(TypeVar) -> bool,
) -> bool {
    if any_free(variable.lower(), bound, test) || any_free(variable.upper(), bound, test) {
        return true;
    }
    bound.push(variable);
    let found = any_free(body, bound, test);
    bound.pop();
    found
}

#[inline]
pub fn has_free_variables(value: Value) -> bool {
    match Term::of(value) {
        Term::Data(datatype) => datatype.has_free_variables(),
        Term::All(all) => all.has_free_variables(),
        _ => any_free(value, &mut SmallVec::new(), &|_| true),
    }
}

/// Whether the variable is free in the term.
pub fn mentions(value: Value, variable: TypeVar) -> bool {
    any_free(value, &mut SmallVec::new(), &|free| free == variable)
}
