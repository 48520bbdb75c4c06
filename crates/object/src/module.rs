//! Modules and their bindings. What a name means depends on the world in which it is asked.

use limpid_heap::Value;

use crate::errors::{error, type_error, undefined_variable};
use crate::relations::{isa, types_equal};
use crate::table::{Root, Table};
use crate::*;

/// Each definition of a method, constant, global or import starts a new world.
pub type World = u64;

#[inline]
pub fn latest_world() -> World {
    Root::World.get().inline_bits()
}

pub fn advance_world() -> World {
    Root::World.set(Value::int(latest_world() as i64 + 1));
    latest_world()
}

handle! {
    Module {
        0 pub name: Symbol,
        /// A top-level module is its own parent.
        1 known_parent / set_parent: Option<Module>,
        2 bindings / set_bindings: SimpleVector,
        /// Each module that is used, and the world since which it is.
        3 using_list / set_using_list: SimpleVector,
        /// The newest docstring's name and text, and the list before it.
        4 newest_doc / set_newest_doc: Option<SimpleVector>,
    }
}

handle! {
    Binding {
        /// The value of a global variable, which all worlds share. Compiled code reads it in place.
        0 pub contents / set_contents: Option<Value>,
        1 pub name: Symbol,
        2 pub module: Module,
        3 meaning / set_meaning: Option<Meaning>,
        4 pub is_exported / set_exported: bool,
        5 pub is_public / set_public: bool,
    }
}

handle! {
    /// What a binding has meant since some world.
    Meaning {
        0 kind: i64,
        /// A constant's value, a variable's type, or the binding that is imported.
        1 payload: Value,
        2 since: i64,
        3 before: Option<Meaning>,
    }
}

const CONSTANT: i64 = 0;
const VARIABLE: i64 = 1;
/// Named in `global x`, and not yet given a type or a value.
const DECLARED: i64 = 2;
/// By `import`, which lets methods be added.
const IMPORTED: i64 = 3;
/// By `using M: name`.
const USED: i64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolved {
    Constant(Value),
    /// A global variable, with its declared type.
    Variable(Binding, Value),
    Undefined,
}

impl Resolved {
    #[inline]
    pub fn value(self) -> Option<Value> {
        match self {
            Resolved::Constant(value) => Some(value),
            Resolved::Variable(binding, _) => binding.contents(),
            Resolved::Undefined => None,
        }
    }
}

impl Binding {
    fn meaning_in(self, world: World) -> Option<Meaning> {
        std::iter::successors(self.meaning(), |meaning| meaning.before())
            .find(|meaning| meaning.since() as World <= world)
    }

    fn redefine(self, kind: i64, payload: Value) {
        self.set_meaning(Some(Meaning::allocate(kind, payload, advance_world() as i64, self.meaning())));
    }

    fn resolved(self, world: World) -> Resolved {
        match self.meaning_in(world).map(|meaning| (meaning.kind(), meaning.payload())) {
            Some((CONSTANT, value)) => Resolved::Constant(value),
            Some((VARIABLE, declared)) => Resolved::Variable(self, declared),
            _ => Resolved::Undefined,
        }
    }

    /// Stores a value of the variable's declared type.
    #[inline]
    pub fn assign(self, value: Value) {
        self.set_contents(Some(value));
    }
}

impl Module {
    /// A module that uses `Core`, and `Base` unless it is bare. With no parent it is its own.
    pub fn new(name: Symbol, parent: Option<Module>, uses_base: bool) -> Module {
        let module = Module::empty(name, parent);
        limpid_heap::pin(module.value());
        module.bind_itself();
        module.add_using(Module::core());
        if uses_base {
            module.add_using(Module::base());
        }
        module
    }

    pub(crate) fn empty(name: Symbol, parent: Option<Module>) -> Module {
        Module::allocate(name, parent, Table::with_capacity(16).0, SimpleVector::new(&[]), None).adopted()
    }

    fn adopted(self) -> Module {
        self.set_parent(Some(self.parent()));
        self
    }

    pub(crate) fn bind_itself(self) {
        self.binding(self.name()).redefine(CONSTANT, self.value());
        self.export(self.name());
    }

    pub fn core() -> Module {
        Handle::from_field(Root::Core.get())
    }

    pub fn base() -> Module {
        Handle::from_field(Root::Base.get())
    }

    pub fn main() -> Module {
        Handle::from_field(Root::Main.get())
    }

    /// A number that no earlier call has given, in this run or in the one that made the image.
    pub fn next_counter() -> u64 {
        Root::Counter.set(Value::int(Root::Counter.get().inline_bits() as i64 + 1));
        Root::Counter.get().inline_bits()
    }

    pub fn parent(self) -> Module {
        self.known_parent().unwrap_or(self)
    }

    pub fn find_binding(self, name: Symbol) -> Option<Binding> {
        Table(self.bindings()).find(name.hash(), |entry| Binding(entry).name() == name).map(Binding)
    }

    fn binding(self, name: Symbol) -> Binding {
        self.find_binding(name).unwrap_or_else(|| {
            let binding = Binding::allocate(None, name, self, None, false, false);
            binding.0.set_identity_hash(name.hash());
            self.set_bindings(Table(self.bindings()).insert(binding.value()).0);
            binding
        })
    }

    pub fn usings(self, world: World) -> impl Iterator<Item = Module> {
        let pairs = self.using_list().values().chunks(2);
        pairs.filter(move |pair| pair[1].inline_bits() <= world).map(|pair| Handle::from_field(pair[0]))
    }

    /// The binding that defines a name, through imports and `using`s. There is none if two `using`s disagree.
    pub fn owner(self, name: Symbol, world: World) -> Option<Binding> {
        self.owner_within(name, world, &mut smallvec::SmallVec::new())
    }

    fn owner_within(
        self,
        name: Symbol,
        world: World,
        asked: &mut smallvec::SmallVec<[(Module, Symbol); 8]>,
    ) -> Option<Binding> {
        let own = self.find_binding(name).and_then(|binding| Some((binding, binding.meaning_in(world)?)));
        if let Some((binding, _)) = own.filter(|(_, meaning)| meaning.kind() < IMPORTED) {
            return Some(binding);
        }
        if asked.contains(&(self, name)) {
            return None;
        }
        asked.push((self, name));
        let found = match own {
            Some((_, meaning)) => {
                let source: Binding = Handle::from_field(meaning.payload());
                source.module().owner_within(source.name(), world, asked)
            }
            None => {
                let exporters =
                    self.usings(world).filter(|used| used.find_binding(name).is_some_and(Binding::is_exported));
                let mut owners = exporters.filter_map(|used| used.owner_within(name, world, asked));
                owners.next().filter(|first| owners.all(|other| other.resolved(world) == first.resolved(world)))
            }
        };
        asked.pop();
        found
    }

    /// A name that the world does not know yet means what it has come to mean since.
    pub fn resolve(self, name: Symbol, world: World) -> Resolved {
        match self.owner(name, world).map_or(Resolved::Undefined, |binding| binding.resolved(world)) {
            Resolved::Undefined if world < latest_world() => self.resolve(name, latest_world()),
            resolved => resolved,
        }
    }

    /// The value of a global, or an `UndefVarError`.
    pub fn get(self, name: Symbol, world: World) -> Outcome<Value> {
        self.resolve(name, world).value().ok_or_else(|| undefined_variable(name, self.value()))
    }

    /// The value of a constant, in the latest world.
    pub fn constant(self, name: Symbol) -> Option<Value> {
        match self.resolve(name, latest_world()) {
            Resolved::Constant(value) => Some(value),
            _ => None,
        }
    }

    fn own_meaning(self, name: Symbol) -> Option<(i64, Value)> {
        self.find_binding(name)?.meaning().map(|meaning| (meaning.kind(), meaning.payload()))
    }

    /// The constant that this module itself defines.
    pub fn own_constant(self, name: Symbol) -> Option<Value> {
        self.own_meaning(name).filter(|meaning| meaning.0 == CONSTANT).map(|meaning| meaning.1)
    }

    /// The variable that this module itself defines, with its declared type.
    pub fn own_variable(self, name: Symbol) -> Option<(Binding, Value)> {
        self.own_meaning(name).filter(|meaning| meaning.0 == VARIABLE).map(|meaning| (self.binding(name), meaning.1))
    }

    /// What a method definition of this name adds to, if the name already has a meaning that allows it.
    pub(crate) fn extensible(self, name: Symbol) -> Outcome<Option<Value>> {
        let visible = self.constant(name);
        match self.own_meaning(name).map(|meaning| meaning.0) {
            Some(USED) if !visible.is_some_and(is_type) => {
                let source = self.owner(name, latest_world()).map_or(self, Binding::module).name();
                let advice = format!("function {source}.{name} must be explicitly imported to be extended");
                Err(error(format!("invalid method definition in {}: {advice}", self.name())))
            }
            Some(DECLARED) => Ok(None),
            Some(_) => {
                visible.map(Some).ok_or_else(|| error(format!("cannot define function {name}; it already has a value")))
            }
            None => Ok(visible.filter(|&value| is_type(value))),
        }
    }

    pub fn declare_constant(self, name: Symbol, value: Value) -> Outcome<()> {
        let refuse = |why: &str| {
            Err(error(format!("cannot declare {}.{name} constant; it was already declared {why}", self.name())))
        };
        match self.own_meaning(name) {
            Some((CONSTANT, old)) if identical(old, value) => Ok(()),
            Some((VARIABLE, _)) => refuse("global"),
            Some((IMPORTED | USED, _)) => refuse("as an import"),
            _ => {
                self.binding(name).redefine(CONSTANT, value);
                Ok(())
            }
        }
    }

    /// `global name`, or `global name::declared`.
    pub fn declare_variable(self, name: Symbol, declared: Option<Value>) -> Outcome<()> {
        let refuse =
            |why: &str| Err(error(format!("cannot set type for global {}.{name}. It already has {why}.", self.name())));
        match (self.own_meaning(name), declared) {
            (_, Some(wrong)) if !is_type(wrong) => return Err(type_error("global", "", Known::Type.value(), wrong)),
            (None | Some((DECLARED, _)), Some(declared)) => self.binding(name).redefine(VARIABLE, declared),
            (None, None) => self.binding(name).redefine(DECLARED, any()),
            (Some((VARIABLE, old)), Some(declared)) if types_equal(old, declared) => {}
            (Some(_), Some(_)) => return refuse("a value or is already set to a different type"),
            (Some(_), None) => {}
        }
        Ok(())
    }

    /// The variable that an assignment to this name sets, with its declared type. `may_create` allows a new one.
    pub fn assignable(self, name: Symbol, may_create: bool) -> Outcome<(Binding, Value)> {
        let full_name = || format!("{}.{name}", self.name());
        match self.own_meaning(name) {
            Some((VARIABLE, declared)) => Ok((self.binding(name), declared)),
            Some((CONSTANT, _)) => Err(error(format!(
                "invalid assignment to constant {}. This redefinition may be permitted using the `const` keyword.",
                full_name()
            ))),
            Some((IMPORTED | USED, _)) => {
                let source = self.owner(name, latest_world()).map_or(self, Binding::module).name();
                Err(error(format!(
                    "cannot assign a value to imported variable {source}.{name} from module {}",
                    self.name()
                )))
            }
            None if !may_create => Err(error(format!(
                "Global {} does not exist and cannot be assigned.\nDeclare it using `global {name}` inside `{}` first.",
                full_name(),
                self.name()
            ))),
            _ => self.declare_variable(name, Some(any())).map(|()| (self.binding(name), any())),
        }
    }

    /// `setglobal!`, which checks and does not convert.
    pub fn set(self, name: Symbol, value: Value) -> Outcome<()> {
        let (binding, declared) = self.assignable(name, false)?;
        if !isa(value, declared) {
            return Err(type_error("setglobal!", "", declared, value));
        }
        binding.assign(value);
        Ok(())
    }

    /// Makes the module's exports visible. Its own name is one of them.
    pub fn add_using(self, used: Module) {
        if used != self && self.usings(World::MAX).all(|known| known != used) {
            self.set_using_list(self.using_list().with(&[used.value(), Value::int(advance_world() as i64)]));
        }
    }

    /// `import source: name as alias` if `is_extensible`, else the same with `using`. False if the alias is taken.
    #[must_use]
    pub fn import(self, source: Module, name: Symbol, alias: Symbol, is_extensible: bool) -> bool {
        let is_same = self.resolve(alias, latest_world()) == source.resolve(name, latest_world());
        match self.own_meaning(alias).map(|meaning| meaning.0) {
            Some(USED) if is_same && is_extensible => {}
            None | Some(DECLARED) if (self, alias) != (source, name) => {}
            _ => return is_same,
        }
        self.binding(alias).redefine(if is_extensible { IMPORTED } else { USED }, source.binding(name).value());
        true
    }

    pub fn export(self, name: Symbol) {
        self.binding(name).set_exported(true);
        self.make_public(name);
        advance_world();
    }

    pub fn make_public(self, name: Symbol) {
        self.binding(name).set_public(true);
    }

    /// The public names; with `all`, every name defined here; with `imported`, those imported too.
    pub fn names(self, all: bool, imported: bool) -> Vec<Symbol> {
        let is_listed = |binding: &Binding| match binding.meaning().map(Meaning::kind) {
            _ if binding.is_public() => true,
            Some(IMPORTED | USED) => imported,
            kind => kind.is_some() && (all || self == Module::main() && !binding.name().bytes().starts_with(b"#")),
        };
        let bindings = Table(self.bindings()).entries().filter_map(Value::cast::<Binding>);
        let mut names: Vec<Symbol> = bindings.filter(is_listed).map(Binding::name).collect();
        names.sort_by_key(|name| name.bytes());
        names
    }

    pub fn add_doc(self, name: Value, text: Value) {
        let before = self.newest_doc().map_or(Value::NOTHING, SimpleVector::value);
        self.set_newest_doc(Some(SimpleVector::new(&[name, text, before])));
    }

    /// Names and docstrings in turn, oldest first.
    pub fn docs(self) -> Vec<Value> {
        let entries: Vec<_> = std::iter::successors(self.newest_doc(), |entry| entry.values()[2].cast()).collect();
        entries.iter().rev().flat_map(|entry| &entry.values()[..2]).copied().collect()
    }
}
