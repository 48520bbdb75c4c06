//! `module`, `using`, `import`, `export` and `public`.

use std::cell::RefCell;

use foldhash::HashMap;
use limpid_heap::Value;
use limpid_object::errors::{error, wrap_in_init_error};
use limpid_object::{Cast, Module, Outcome, Symbol, latest_world};

use crate::build::{call_form, constant, core, form, global};
use crate::context::fault;
use crate::driver::Driver;
use crate::head::Head;
use crate::tree::{Kind, Node};

thread_local! {
    /// Each module being defined, and those inside it that have ended, whose `__init__` waits until it does.
    static OPEN_MODULES: RefCell<HashMap<Module, Vec<Module>>> = RefCell::default();
}

/// Hygiene does not reach into a module, so an `esc` around one of its parts means nothing.
fn unescaped(mut node: Node) -> Node {
    while let Some([inner]) = node.take_parts(Head::Escape) {
        node = inner;
    }
    node
}

/// `name(parameters...) = target(module, parameters...)`, with the module after the first `leading` of them.
fn forwarder(module: Module, name: &str, target: Node, parameters: &[&str], leading: usize) -> Node {
    let named = |text: &str| Node::leaf(Kind::Name(Symbol::new(text)));
    let mut arguments: Vec<Node> = parameters.iter().map(|text| named(text)).collect();
    let signature = call_form(named(name), arguments.clone());
    arguments.insert(leading, constant(module.value()));
    form(Head::Assign, [signature, call_form(target, arguments)])
}

impl Driver<'_> {
    pub fn malformed<T>(&self, node: &Node) -> Outcome<T> {
        let head = node.head().map_or("import", Head::text);
        self.context.throwing(fault(node.origin, format!("malformed \"{head}\" statement")))
    }

    pub fn module(&mut self, parent: Module, mut node: Node) -> Outcome<Value> {
        let Some([is_standard, name, body]) = node.take_parts(Head::Module) else { return self.malformed(&node) };
        let (Some(name), body) = (unescaped(name).symbol(), unescaped(body)) else { return self.malformed(&node) };
        if !body.is(Head::Block) {
            return self.malformed(&node);
        }
        let is_standard = is_standard.as_bool() == Some(true);
        let module = Module::new(name, Some(parent), is_standard);
        parent.declare_constant(name, module.value())?;
        let mut statements = Vec::new();
        if is_standard {
            // Until the library has its own `include`, the builtin serves.
            let include = Symbol::new("include");
            let home = if crate::values::is_library(module) { Module::core() } else { Module::base() };
            statements.push(forwarder(module, "eval", core("eval"), &["expression"], 0));
            statements.push(forwarder(module, "include", global(home, include), &["path"], 0));
            statements.push(forwarder(module, "include", global(Module::base(), include), &["transform", "path"], 1));
            statements = vec![form(Head::Block, statements).at(node.origin)];
        }
        statements.extend(body.children.into_iter().map(unescaped));

        OPEN_MODULES.with_borrow_mut(|open| open.insert(module, Vec::new()));
        let outcome = self.statements(module, statements);
        let mut ended = OPEN_MODULES.with_borrow_mut(|open| open.remove(&module)).unwrap_or_default();
        outcome?;
        ended.push(module);
        OPEN_MODULES.with_borrow_mut(|open| open.get_mut(&parent).map(|waiting| waiting.append(&mut ended)));
        for ended in ended {
            if let Some(initializer) = ended.own_constant(Symbol::new("__init__")) {
                self.host.call_latest(&[initializer]).map_err(|thrown| wrap_in_init_error(thrown, ended))?;
            }
        }
        Ok(module.value())
    }

    pub fn exports(&self, module: Module, node: &Node) -> Outcome<()> {
        for name in &node.children {
            let Some(name) = name.spelling() else { return self.malformed(node) };
            if node.is(Head::Export) { module.export(name) } else { module.make_public(name) }
        }
        Ok(())
    }

    pub fn imports(&self, module: Module, node: &Node) -> Outcome<()> {
        let is_import = node.is(Head::Import);
        if let [selection] = node.children.as_slice()
            && selection.is(Head::Selection)
            && let [source, items @ ..] = selection.children.as_slice()
        {
            let source = self.find_module(module, None, &self.path(source)?)?;
            return items.iter().try_for_each(|item| self.import_item(module, Some(source), item, is_import));
        }
        for item in &node.children {
            if is_import {
                self.import_item(module, None, item, true)?;
                continue;
            }
            let used = self.find_module(module, None, &self.path(item)?)?;
            module.add_using(used);
        }
        Ok(())
    }

    fn path(&self, node: &Node) -> Outcome<Vec<Symbol>> {
        let parts: Option<Vec<Symbol>> =
            node.children.iter().map(|part| part.spelling().or(part.quoted_symbol())).collect();
        parts.filter(|parts| node.is(Head::Dot) && !parts.is_empty()).map_or_else(|| self.malformed(node), Ok)
    }

    /// The module that a path names, from `start` or else as the start of an import in `into`.
    fn find_module(&self, into: Module, start: Option<Module>, path: &[Symbol]) -> Outcome<Module> {
        let dots = path.iter().take_while(|part| part.bytes() == b".").count();
        let (mut current, rest) = match (start, dots, path) {
            (Some(start), ..) => (start, path),
            (None, 0, [root, rest @ ..]) => (self.root_module(into, *root)?, rest),
            _ => ((1..dots).fold(into, |inner, _| inner.parent()), &path[dots..]),
        };
        for &name in rest {
            let found = current.get(name, latest_world())?.cast();
            current = found.ok_or_else(|| error(format!("invalid import path: \"{name}\" does not name a module")))?;
        }
        Ok(current)
    }

    fn root_module(&self, into: Module, name: Symbol) -> Outcome<Module> {
        if let Some(root) =
            [Module::core(), Module::base(), Module::main()].into_iter().find(|root| root.name() == name)
        {
            return Ok(root);
        }
        let require = Module::base().get(Symbol::new("require"), latest_world())?;
        let found = self.host.call_latest(&[require, into.value(), name.value()])?.cast();
        found.ok_or_else(|| error(format!("package `{name}` did not define the expected module")))
    }

    fn import_item(&self, into: Module, start: Option<Module>, item: &Node, is_extensible: bool) -> Outcome<()> {
        let (item, alias) = item.parts(Head::As).map_or((item, None), |[item, alias]| (item, alias.spelling()));
        let path = self.path(item)?;
        let (source, name) = match path.split_last() {
            Some((&name, parents)) if start.is_some() || !parents.is_empty() => {
                (self.find_module(into, start, parents)?, name)
            }
            _ => {
                let root = self.find_module(into, None, &path)?;
                (root, root.name())
            }
        };
        let (from, to) = (source.name(), into.name());
        if source.owner(name, latest_world()).is_none() {
            self.warn(&format!(
                "WARNING: Imported binding {from}.{name} was undeclared at import time during import to {to}."
            ))?;
        }
        if !into.import(source, name, alias.unwrap_or(name), is_extensible) {
            self.warn(&format!(
                "WARNING: import of {from}.{name} into {to} conflicts with an existing identifier; ignored."
            ))?;
        }
        Ok(())
    }
}
