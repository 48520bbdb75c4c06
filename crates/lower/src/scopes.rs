//! Resolves each name to a local variable or a global, by Julia's rules of scope.

use foldhash::HashMap;
use limpid_object::{Cast, Module, Symbol, latest_world};

use crate::build::*;
use crate::context::{Context, Layer, Lowered, NESTING_LIMIT, Origin, fault};
use crate::hygiene::private_name;
use crate::tree::{Declaration, Hardness, Kind, Name, Node, is_placeholder};
use crate::unit::{Closure, DefinitionId, FunctionId, Role, TOPLEVEL, Unit, Variable, VariableId};
use crate::values;

#[derive(Clone, Copy)]
enum Meaning {
    Local(VariableId),
    /// A global of the current module. Assignment in an inner scope reaches it, unless it was declared at top level.
    Global(Symbol),
}

#[derive(Clone, Copy)]
struct Binding {
    meaning: Meaning,
    /// How many scopes enclose the one that made it.
    depth: u32,
}

/// What the code of a scope, outside its inner scopes, says about names.
#[derive(Default)]
struct Mentions {
    declared: Vec<(Name, Declaration, Origin)>,
    /// With whether it is assigned by a definition.
    assigned: Vec<(Name, bool, Origin)>,
    typed: Vec<(Name, Node, Origin)>,
}

impl Mentions {
    fn collect(&mut self, node: &Node, origin: Origin) {
        let origin = node.origin.or(origin);
        match (node.kind, node.children.first().and_then(Node::name)) {
            (Kind::Scope(_), _) => return,
            (Kind::Declare(Declaration::TypeVariable), Some(name)) => {
                self.declared.push((name, Declaration::Local, origin))
            }
            (_, Some(name)) if is_placeholder(name.symbol) => {}
            (Kind::Assign, Some(name)) => self.assigned.push((name, false, origin)),
            (Kind::Define(_) | Kind::Declare(Declaration::Constant | Declaration::TypeAlias), Some(name)) => {
                self.assigned.push((name, true, origin));
            }
            (Kind::Declare(Declaration::Type), Some(name)) => self.typed.push((name, node.children[1].clone(), origin)),
            (Kind::Declare(declaration), Some(name)) => self.declared.push((name, declaration, origin)),
            _ => {}
        }
        node.children.iter().for_each(|child| self.collect(child, origin));
    }
}

/// Desugaring nests the parts of a long `let` or comparison, so a tree can be deeper than its source.
const DEPTH_LIMIT: u32 = 5 * NESTING_LIMIT;

struct Resolver<'a> {
    context: &'a Context,
    unit: &'a mut Unit,
    bindings: HashMap<Name, Binding>,
    /// What each binding of the open scopes hides.
    hidden: Vec<(Name, Option<Binding>)>,
    /// The globals that the outermost scope assigns.
    assigned_globals: foldhash::HashSet<Symbol>,
    /// Each function that a macro wrote, with its expansion.
    writers: foldhash::HashSet<(FunctionId, Layer)>,
    function: FunctionId,
    depth: u32,
    nesting: u32,
    /// Whether every open scope is soft.
    is_soft: bool,
    origin: Origin,
}

pub fn resolve(context: &Context, unit: &mut Unit, function: FunctionId) -> Lowered<()> {
    let origin = unit[function].origin;
    let (bindings, assigned_globals, writers) = Default::default();
    let mut resolver = Resolver {
        context,
        unit,
        bindings,
        hidden: Vec::new(),
        assigned_globals,
        writers,
        function,
        depth: 0,
        nesting: 0,
        is_soft: true,
        origin,
    };
    if function != TOPLEVEL {
        return resolver.function(function);
    }
    let mut body = resolver.unit[TOPLEVEL].body.take();
    resolver.scope_body(&mut body)?;
    unit[TOPLEVEL].body = body;
    Ok(())
}

impl Resolver<'_> {
    fn fail<T>(&self, message: String) -> Lowered<T> {
        fault(self.origin, message)
    }

    fn bind(&mut self, name: Name, meaning: Meaning) {
        let hidden = self.bindings.insert(name, Binding { meaning, depth: self.depth });
        self.hidden.push((name, hidden));
    }

    fn new_variable(&mut self, name: Name, role: Role) -> VariableId {
        let variable = Variable { name: Some(name.symbol), role, owner: Some(self.function), ..Variable::default() };
        let id = variable.add_to(self.unit);
        self.bind(name, Meaning::Local(id));
        id
    }

    /// What the innermost scope itself says the name is.
    fn own_meaning(&self, name: Name) -> Option<Meaning> {
        self.bindings.get(&name).filter(|binding| binding.depth == self.depth).map(|binding| binding.meaning)
    }

    fn in_scope(&mut self, hardness: Hardness, work: impl FnOnce(&mut Self) -> Lowered<()>) -> Lowered<()> {
        let (height, was_soft) = (self.hidden.len(), self.is_soft);
        self.depth += 1;
        self.is_soft &= hardness == Hardness::Soft;
        work(self)?;
        for (name, hidden) in self.hidden.drain(height..).rev() {
            match hidden {
                Some(binding) => self.bindings.insert(name, binding),
                None => self.bindings.remove(&name),
            };
        }
        self.depth -= 1;
        self.is_soft = was_soft;
        Ok(())
    }

    fn function(&mut self, id: FunctionId) -> Lowered<()> {
        let outer = std::mem::replace(&mut self.function, id);
        let mut function = std::mem::take(&mut self.unit[id]);
        self.in_scope(Hardness::Hard, |this| {
            let statics = function.static_parameters.iter_mut().map(|node| (node, Role::StaticParameter));
            for (node, role) in function.parameters.iter_mut().map(|node| (node, Role::Argument)).chain(statics) {
                let name = node.name().expect("desugaring leaves plain names");
                if let Some(Meaning::Local(other)) = this.own_meaning(name) {
                    return this.fail(match (this.unit[other].role, role) {
                        (_, Role::Argument) => format!("function argument name not unique: \"{}\"", name.symbol),
                        (Role::Argument, _) => {
                            format!("function argument and static parameter name not distinct: \"{}\"", name.symbol)
                        }
                        _ => format!("function static parameter name not unique: \"{}\"", name.symbol),
                    });
                }
                node.kind = Kind::Variable(this.new_variable(name, role));
            }
            this.scope_body(&mut function.body)
        })?;
        self.unit[id] = function;
        self.function = outer;
        Ok(())
    }

    /// Declares the variables of the innermost scope, and resolves its code.
    fn scope_body(&mut self, body: &mut Node) -> Lowered<()> {
        let mut mentions = Mentions::default();
        mentions.collect(body, self.origin);
        let first_variable = self.unit.variables.len() as u32;
        for &(name, declaration, origin) in &mentions.declared {
            self.declare(name, declaration, origin)?;
        }
        for (name, is_definition, origin) in mentions.assigned {
            self.declare_by_assignment(name, is_definition, origin)?;
        }
        let variables = first_variable..self.unit.variables.len() as u32;
        let fresh: Vec<Node> = variables.map(|id| Node::leaf(Kind::Fresh(VariableId(id)))).collect();
        for (name, annotation, origin) in mentions.typed {
            self.declare_type(name, annotation, origin)?;
        }
        self.node(body)?;
        *body = after(fresh, body.take());
        Ok(())
    }

    fn conflict(&self, subject: &str, name: Name, variable: VariableId, origin: Origin) -> Lowered<()> {
        let other = match self.unit[variable].role {
            Role::Argument => "an argument",
            Role::StaticParameter => "a static parameter",
            _ => return Ok(()),
        };
        fault(origin, format!("{subject} variable name \"{}\" conflicts with {other}", name.symbol))
    }

    fn declare(&mut self, name: Name, declaration: Declaration, origin: Origin) -> Lowered<()> {
        let twofold = || fault(origin, format!("variable \"{}\" declared both local and global", name.symbol));
        let visible = self.bindings.get(&name).map(|binding| binding.meaning);
        match (declaration, self.own_meaning(name), visible) {
            (Declaration::Local, None, _) => _ = self.new_variable(name, Role::Local),
            (Declaration::Local, Some(Meaning::Local(other)), _) => self.conflict("local", name, other, origin)?,
            (Declaration::Local, ..) => return twofold(),
            (Declaration::Keyword, _, Some(meaning)) => {
                let context = self.context;
                let callers = std::iter::successors(context.caller(name.layer), |&layer| context.caller(layer));
                callers.for_each(|layer| self.bind(Name { layer, ..name }, meaning));
            }
            (Declaration::Keyword, ..) | (Declaration::Outer, _, Some(Meaning::Local(_))) => {}
            (Declaration::Outer, ..) => {
                return fault(origin, "no outer local variable declaration exists for \"for outer\"");
            }
            (_, Some(Meaning::Local(other)), _) => return self.conflict("global", name, other, origin).and(twofold()),
            (_, _, Some(Meaning::Local(other)))
                if self.unit[other].owner == Some(self.function) && declaration == Declaration::BareGlobal =>
            {
                let name = name.symbol;
                return fault(origin, format!("`global {name}`: {name} is a local variable in its enclosing scope"));
            }
            _ => self.bind(name, Meaning::Global(name.symbol)),
        }
        Ok(())
    }

    fn declare_by_assignment(&mut self, name: Name, is_definition: bool, origin: Origin) -> Lowered<()> {
        match self.bindings.get(&name).copied() {
            Some(Binding { meaning: Meaning::Local(variable), depth }) => {
                if self.unit[variable].role != Role::StaticParameter {
                    return Ok(());
                } else if depth == self.depth {
                    return self.conflict("local", name, variable, origin);
                }
            }
            Some(Binding { depth, .. }) if depth > 0 => return Ok(()),
            _ if self.depth == 0 && name.layer == Layer::CALLER => {
                self.assigned_globals.insert(name.symbol);
                return Ok(());
            }
            Some(_) if self.depth == 0 => return Ok(()),
            None if self.depth == 0 && is_definition => {
                self.bind(name, Meaning::Global(private_name(name.symbol)));
                return Ok(());
            }
            _ if self.is_soft && !is_definition && self.is_existing_global(name) => {
                if self.unit.is_interactive {
                    self.bind(name, Meaning::Global(name.symbol));
                    return Ok(());
                }
                self.unit.ambiguous_assignments.push((name.symbol, origin));
            }
            _ => {}
        }
        self.new_variable(name, Role::Local);
        Ok(())
    }

    fn is_existing_global(&self, name: Name) -> bool {
        let has_value = || self.unit.module.own_variable(name.symbol).is_some_and(|(own, _)| own.contents().is_some());
        name.layer == Layer::CALLER && (self.assigned_globals.contains(&name.symbol) || has_value())
    }

    fn declare_type(&mut self, name: Name, mut annotation: Node, origin: Origin) -> Lowered<()> {
        let Some(Binding { meaning: Meaning::Local(variable), .. }) = self.bindings.get(&name).copied() else {
            return Ok(());
        };
        self.node(&mut annotation)?;
        match self.unit[variable].declared_type.replace(annotation) {
            Some(_) => fault(origin, format!("multiple type declarations for \"{}\"", name.symbol)),
            None => Ok(()),
        }
    }

    /// The role of the variable that a name stands for, if it is not a global.
    fn role(&self, name: &Node) -> Option<Role> {
        match self.bindings.get(&name.name()?)?.meaning {
            Meaning::Local(variable) => Some(self.unit[variable].role),
            Meaning::Global(_) => None,
        }
    }

    /// Resolves a name that is about to be written or tested, and leaves any other node as it is.
    fn place(&self, node: &mut Node) {
        let Some(name) = node.name() else { return };
        node.kind = match self.bindings.get(&name).map(|binding| binding.meaning) {
            Some(Meaning::Local(variable)) => Kind::Variable(variable),
            Some(Meaning::Global(symbol)) => Kind::Global(self.unit.module, symbol),
            None => {
                let module = self.context.module(name.layer, self.unit.module);
                self.escaped_argument(name, module).map_or(Kind::Global(module, name.symbol), Kind::Variable)
            }
        };
    }

    /// A macro that escapes a parameter may use it unescaped, if the name has no other meaning.
    fn escaped_argument(&self, name: Name, module: Module) -> Option<VariableId> {
        let binding = self.bindings.get(&Name { layer: self.context.caller(name.layer)?, ..name })?;
        let Meaning::Local(variable) = binding.meaning else { return None };
        let is_macro_made = self.unit[variable].owner.is_some_and(|owner| self.writers.contains(&(owner, name.layer)));
        let is_free = || module.owner(name.symbol, latest_world()).is_none();
        (self.unit[variable].role == Role::Argument && is_macro_made && is_free()).then_some(variable)
    }

    fn children(&mut self, children: &mut [Node]) -> Lowered<()> {
        children.iter_mut().try_for_each(|child| self.node(child))
    }

    fn node(&mut self, node: &mut Node) -> Lowered<()> {
        let outer = self.origin;
        self.origin = node.origin.or(outer);
        self.nesting += 1;
        match node.kind {
            _ if self.nesting > DEPTH_LIMIT => return self.fail("expression is nested too deeply".into()),
            Kind::Name(symbol) if is_placeholder(symbol) && self.role(node).is_none() => {
                let message = "all-underscore identifiers can be assigned, but never read";
                return self.fail(message.into());
            }
            Kind::Name(_) => self.place(node),
            Kind::Assign | Kind::Update => self.assignment(node)?,
            Kind::IsDefined => self.place(&mut node.children[0]),
            Kind::Scope(hardness) => {
                node.kind = Kind::Block;
                self.in_scope(hardness, |this| this.scope_body(&mut node.children[0]))?;
            }
            Kind::Declare(declaration) => *node = self.declaration(declaration, node.take().children)?.at(self.origin),
            Kind::Property(member) => *node = self.property(node.children[0].take(), member)?.at(self.origin),
            Kind::Define(definition) => self.definition(definition, &mut node.children[0])?,
            Kind::Lambda(function) => {
                self.writers.extend((node.layer != Layer::CALLER).then_some((function, node.layer)));
                self.function(function)?;
            }
            Kind::Locals => *node = self.locals(),
            _ => self.children(&mut node.children)?,
        }
        self.origin = outer;
        self.nesting -= 1;
        Ok(())
    }

    fn assignment(&mut self, node: &mut Node) -> Lowered<()> {
        node.kind = Kind::Assign;
        self.node(&mut node.children[1])?;
        if node.children[0].symbol().is_some_and(is_placeholder) && self.role(&node.children[0]) != Some(Role::Local) {
            *node = node.children[1].take();
            return Ok(());
        }
        self.place(&mut node.children[0]);
        let Kind::Variable(variable) = node.children[0].kind else { return Ok(()) };
        self.unit[variable].assignments += 1;
        if let Some(wanted) = self.unit[variable].declared_type.clone() {
            let mut statements = Vec::new();
            let value = self.unit.hold(node.children[1].take(), &mut statements);
            statements.push(assign(node.children[0].take(), self.unit.converted(wanted, value.clone())));
            *node = after(statements, if_used(value)).at(self.origin);
        }
        Ok(())
    }

    fn declaration(&mut self, declaration: Declaration, mut parts: Vec<Node>) -> Lowered<Node> {
        let is_discarded = parts[0].symbol().is_some_and(is_placeholder);
        self.place(&mut parts[0]);
        let (module, name) = match (declaration, parts[0].kind) {
            (Declaration::Constant, _) if is_discarded => return self.resolved(parts.remove(1)),
            (Declaration::TypeAlias, Kind::Variable(_)) => return self.resolved(Node::new(Kind::Assign, parts)),
            (Declaration::Constant, Kind::Variable(_)) => {
                return self.fail("unsupported `const` declaration on local variable".into());
            }
            (_, Kind::Global(module, name)) if !is_discarded => (module, name),
            _ => return Ok(nothing()),
        };
        let mut statements = Vec::new();
        let value = parts.split_off(1).pop().map(|value| self.resolved(value)).transpose()?;
        let value = value.map(|value| self.unit.hold(value, &mut statements));
        let is_toplevel = self.function == TOPLEVEL;
        let action = match declaration {
            Declaration::Constant | Declaration::TypeAlias if is_toplevel => "declare_const",
            Declaration::Constant | Declaration::TypeAlias => {
                return self.fail("`global const` declaration not allowed inside function".into());
            }
            Declaration::Type if is_toplevel => "declare_global",
            Declaration::Type => {
                return self.fail(format!(
                    "type declarations for global \"{name}\" must be at top level, not inside a function"
                ));
            }
            Declaration::BareGlobal if self.depth == 0 => "declare_global",
            _ => return Ok(nothing()),
        };
        statements
            .push(call_builtin(action, [constant(module.value()), symbol(name)].into_iter().chain(value.clone())));
        statements.push(crate::build::latest_world());
        Ok(after(statements, value.filter(|_| action == "declare_const").unwrap_or_default()))
    }

    fn resolved(&mut self, mut node: Node) -> Lowered<Node> {
        self.node(&mut node).map(|()| node)
    }

    /// A member of one of the library's modules is a global, which the library needs before it has `getproperty`.
    fn property(&mut self, object: Node, member: Symbol) -> Lowered<Node> {
        let object = self.resolved(object)?;
        let known = match object.kind {
            Kind::Global(module, name) => values::settled_value(module, name).or_else(|| {
                let owner = module.owner(name, latest_world()).filter(|owner| values::is_library(owner.module()))?;
                owner.module().own_constant(owner.name())
            }),
            _ => object.constant(),
        };
        match known.and_then(|value| value.cast::<Module>()) {
            Some(module) => Ok(global(module, member)),
            None => Ok(call_base("getproperty", [object, symbol(member)])),
        }
    }

    fn definition(&mut self, id: DefinitionId, subject: &mut Node) -> Lowered<()> {
        let name = subject.last_name();
        let is_discarded = subject.symbol().is_some_and(is_placeholder);
        self.unit[id].anonymous_name = self.unit[id].anonymous_name.or(name.filter(|_| is_discarded));
        *subject = if is_discarded { nothing() } else { self.resolved(subject.take())? };
        let (mut closure, mut type_name) = (None, None);
        match subject.kind {
            Kind::Variable(variable) if self.unit[variable].role == Role::Argument => {
                let name = self.unit[variable].name.map_or("", Symbol::text);
                return self.fail(format!("cannot add method to function argument {name}"));
            }
            Kind::Variable(variable) => {
                closure = self.unit[variable].closure;
                type_name = self.unit[variable].name.map(Symbol::text);
            }
            _ if let Some(name) = self.unit[id].anonymous_name => type_name = Some(name.text().trim_start_matches('#')),
            _ if self.function != TOPLEVEL => {
                let named = name.map_or(String::new(), |name| format!(" of \"{name}\""));
                return self.fail(format!(
                    "Global method definition{named} needs to be placed at the top level, or use \"eval\""
                ));
            }
            _ => self.unit.declares_constants = true,
        }
        let closure = closure.unwrap_or_else(|| {
            self.unit[id].makes_closure = type_name.is_some();
            Closure { type_name: type_name.map(hidden_name), ..Closure::default() }.add_to(self.unit)
        });
        if let Kind::Variable(variable) = subject.kind {
            self.unit[variable].assignments += u32::from(self.unit[id].makes_closure);
            self.unit[variable].closure = Some(closure);
        }
        self.unit[closure].definition_count += 1;
        self.unit[id].closure = Some(closure);

        let outer = std::mem::replace(&mut self.function, TOPLEVEL);
        let body = self.unit[id].body.take();
        self.unit[id].body = self.resolved(body)?.at(self.origin);
        self.function = outer;
        Ok(())
    }

    /// A dictionary of the local variables that have values.
    fn locals(&mut self) -> Node {
        let mut visible: Vec<(Symbol, VariableId)> = Vec::new();
        for (name, binding) in &self.bindings {
            if let Meaning::Local(variable) = binding.meaning
                && name.layer == Layer::CALLER
                && !name.symbol.text().starts_with('#')
            {
                visible.push((name.symbol, variable));
            }
        }
        visible.sort_by_key(|(_, variable)| variable.0);
        let mut statements = Vec::new();
        let empty = call(apply_type(base("Dict"), [core("Symbol"), core("Any")]), []);
        let table = self.unit.hold(empty, &mut statements);
        for (name, variable) in visible {
            let variable = Node::leaf(Kind::Variable(variable));
            let store = call_base("setindex!", [table.clone(), variable.clone(), symbol(name)]);
            statements.push(branch(Node::new(Kind::IsDefined, [variable]), store, nothing()));
        }
        after(statements, table)
    }
}
