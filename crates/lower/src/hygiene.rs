//! Spells hygiene out, for code that leaves lowering as an `Expr`: a macro's own variables get names that nothing
//! else has, and its other names become `GlobalRef`s.

use foldhash::HashMap;
use limpid_object::{Module, Symbol};

use crate::build::form;
use crate::context::{Context, Layer};
use crate::export::with_hygienic_scopes;
use crate::head::Head;
use crate::tree::{Kind, Name, Node, is_placeholder};

#[derive(Clone, Copy)]
enum Treatment {
    Keep,
    Rename(Option<Symbol>),
}

struct Renamer<'a> {
    context: &'a Context,
    module: Module,
    treatments: HashMap<Name, Treatment>,
}

pub fn spell_out(context: &Context, module: Module, node: &mut Node) {
    let mut renamer = Renamer { context, module, treatments: HashMap::default() };
    renamer.find_bindings(node);
    renamer.rename(node);
}

impl Renamer<'_> {
    fn bind(&mut self, pattern: &Node) {
        pattern.each_bound_name(&mut |name| {
            self.treatments.entry(name).or_insert(Treatment::Rename(None));
        });
    }

    fn keep(&mut self, pattern: &Node) {
        pattern.each_bound_name(&mut |name| {
            self.treatments.insert(name, Treatment::Keep);
        });
    }

    fn bind_type_parameter(&mut self, parameter: &Node) {
        match (parameter.head(), parameter.children.as_slice()) {
            (Some(Head::Subtype | Head::Supertype), [name, _]) | (Some(Head::Comparison), [_, _, name, _, _]) => {
                self.bind(name);
            }
            _ => self.bind(parameter),
        }
    }

    fn bind_parameters(&mut self, parameters: &[Node]) {
        for parameter in parameters {
            match parameter.head() {
                Some(Head::Parameters) => self.keep(parameter),
                Some(Head::Meta) => parameter.children.iter().skip(1).for_each(|inner| self.bind(inner)),
                _ => self.bind(parameter),
            }
        }
    }

    fn bind_signature(&mut self, signature: &Node) {
        match (signature.head(), signature.children.as_slice()) {
            (Some(Head::Call), [callee, parameters @ ..]) => {
                if !callee.is(Head::Curly) {
                    self.bind(callee);
                }
                self.bind_parameters(parameters);
            }
            (Some(Head::Tuple | Head::Block), parameters) => self.bind_parameters(parameters),
            (Some(Head::Where), [inner, ..]) | (Some(Head::Typed), [inner, _]) => self.bind_signature(inner),
            _ => self.bind(signature),
        }
    }

    fn bind_type_header(&mut self, header: &Node) {
        let named = header.parts(Head::Subtype).map_or(header, |[named, _]| named);
        self.keep(named);
        named.children.iter().skip(1).for_each(|parameter| self.bind_type_parameter(parameter));
    }

    fn find_bindings(&mut self, node: &Node) {
        let Some(head) = node.head() else { return };
        match (head, node.children.as_slice()) {
            (Head::MacroCall | Head::Module, _) => return,
            (Head::Tuple, entries) => {
                let values = entries.iter().map(|entry| entry.parts(Head::Assign).map_or(entry, |[_, value]| value));
                return values.for_each(|value| self.find_bindings(value));
            }
            (Head::Assign, [left, _]) if !left.is_signature() => self.bind(left),
            (Head::Assign | Head::Function | Head::Arrow, [signature, ..]) => self.bind_signature(signature),
            (Head::Macro, [signature, ..]) => {
                self.bind_signature(signature);
                self.keep(signature);
            }
            (Head::Local | Head::Label | Head::Goto, names) => names.iter().for_each(|name| self.bind(name)),
            (Head::Global, names) => names.iter().for_each(|name| self.keep(name)),
            (Head::Let, [bindings, _]) if bindings.is(Head::Block) => {
                bindings.children.iter().for_each(|binding| self.bind(binding));
            }
            (Head::Let, [name, _]) | (Head::Try, [_, name, ..]) => self.bind(name),
            (Head::Where, [_, parameters @ ..]) => parameters.iter().for_each(|each| self.bind_type_parameter(each)),
            (Head::Struct, [_, header, _]) | (Head::Abstract | Head::Primitive, [header, ..]) => {
                self.bind_type_header(header);
            }
            _ => {}
        }
        node.children.iter().for_each(|child| self.find_bindings(child));
    }

    fn rename_name(&mut self, node: &mut Node, name: Name) {
        let text = name.symbol.text();
        let is_syntax = matches!(text, "end" | "begin" | "new" | "ccall" | "cglobal")
            || is_placeholder(name.symbol)
            || limpid_syntax::is_dotted_operator(text);
        node.layer = Layer::CALLER;
        node.kind = match self.treatments.get_mut(&name) {
            _ if is_syntax => return,
            Some(Treatment::Keep) => return,
            Some(Treatment::Rename(renamed)) => Kind::Name(*renamed.get_or_insert_with(|| private_name(name.symbol))),
            None => Kind::Global(self.context.module(name.layer, self.module), name.symbol),
        };
    }

    /// Renames all but the label of a keyword argument, named tuple entry or field.
    fn rename_labelled(&mut self, node: &mut Node, heads: &[Head]) {
        match (node.head(), node.children.as_mut_slice()) {
            (Some(head), [label, value]) if heads.contains(&head) && label.symbol().is_some() => self.rename(value),
            _ => self.rename(node),
        }
    }

    fn rename_signature(&mut self, signature: &mut Node) {
        match (signature.head(), signature.children.as_mut_slice()) {
            (Some(Head::Where | Head::Typed), [inner, rest @ ..]) => {
                self.rename_signature(inner);
                rest.iter_mut().for_each(|part| self.rename(part));
            }
            (Some(Head::Call | Head::Tuple), parts) => parts.iter_mut().for_each(|part| self.rename(part)),
            _ => self.rename(signature),
        }
    }

    fn rename(&mut self, node: &mut Node) {
        if let Some(name) = node.name().filter(|name| name.layer != Layer::CALLER) {
            return self.rename_name(node, name);
        }
        let Some(head) = node.head() else { return };
        match (head, node.children.as_mut_slice()) {
            (Head::MacroCall, _) => *node = with_hygienic_scopes(self.context, self.module, node.take()),
            (Head::Module | Head::Using | Head::Import | Head::Export | Head::Public | Head::Core | Head::Top, _) => {}
            (Head::Meta | Head::Annotate, [_, rest @ ..]) => rest.iter_mut().for_each(|part| self.rename(part)),
            (Head::Assign | Head::Function | Head::Arrow, [left, right])
                if head != Head::Assign || left.is_signature() =>
            {
                self.rename_signature(left);
                self.rename(right);
            }
            (Head::Call | Head::Tuple | Head::Ref, parts) => {
                let labelled = [Head::Keyword, if head == Head::Tuple { Head::Assign } else { Head::Keyword }];
                parts.iter_mut().for_each(|part| self.rename_labelled(part, &labelled));
            }
            (Head::Parameters, entries) => {
                for entry in entries {
                    let is_kept = |name| matches!(self.treatments.get(&name), Some(Treatment::Keep));
                    if entry.name().is_some_and(|name| name.layer != Layer::CALLER && !is_kept(name)) {
                        *entry = form(Head::Keyword, [entry.clone(), entry.take()]);
                    }
                    self.rename_labelled(entry, &[Head::Keyword, Head::Assign]);
                }
            }
            (Head::Struct, [_, header, body]) => {
                self.rename(header);
                for member in &mut body.children {
                    let is_marked = member.parts::<1>(Head::Const).or(member.parts(Head::Atomic)).is_some();
                    let member = if is_marked { &mut member.children[0] } else { member };
                    if member.symbol().is_none() {
                        self.rename_labelled(member, &[Head::Typed]);
                    }
                }
            }
            (_, children) => children.iter_mut().for_each(|child| self.rename(child)),
        }
    }
}

/// A name for a macro's own variable, which no other code uses.
pub fn private_name(name: Symbol) -> Symbol {
    Symbol::new(&format!("#{}#{}", Module::next_counter(), name.text()))
}
