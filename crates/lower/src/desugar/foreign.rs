//! `ccall` and `GC.@preserve`.

use limpid_heap::Value;

use super::Desugarer;
use crate::build::*;
use crate::context::Lowered;
use crate::head::Head;
use crate::tree::{Kind, Node};

fn is_calling_convention(node: &Node) -> bool {
    ["cdecl", "stdcall", "fastcall", "thiscall"].iter().any(|name| node.is_spelled(name))
}

impl Desugarer<'_> {
    pub(super) fn foreign_call(&mut self, mut parts: Vec<Node>) -> Lowered<Node> {
        if parts.get(1).is_some_and(is_calling_convention) {
            parts.remove(1);
        }
        if parts.len() < 3 {
            return self.fail("too few arguments to ccall");
        }
        let arguments = parts.split_off(3);
        let [target, result_type, types] = self.exactly(Head::Call, parts)?;
        if !types.is(Head::Tuple) {
            return self.fail("ccall argument types must be a tuple; try \"(T,)\"");
        }
        let mut types = types.children;
        let variadic = types.last_mut().and_then(|last| last.take_parts(Head::Splat));
        let fixed_count = variadic.as_ref().map_or(-1, |_| types.len() as i64 - 1);
        if let Some([repeated]) = variadic {
            types.pop();
            types.resize(arguments.len().max(types.len()), repeated);
        }
        if types.len() != arguments.len() {
            let (more, fewer) =
                if types.len() > arguments.len() { ("types", "arguments") } else { ("arguments", "types") };
            return self.fail(format!("more {more} than {fewer} for ccall"));
        }

        let mut statements = Vec::new();
        let target = self.lower_shared(target, &mut statements)?;
        let types: Vec<Node> =
            types.into_iter().map(|each| self.lower_shared(each, &mut statements)).collect::<Lowered<_>>()?;
        let mut owners = Vec::new();
        for (wanted, argument) in types.iter().zip(arguments) {
            let converted = call_base("cconvert", [wanted.clone(), self.lower(argument)?]);
            owners.push(self.unit.hold(converted, &mut statements));
        }
        let signature = apply_type(core("Tuple"), types.clone());
        let mut call = vec![target, self.lower(result_type)?, signature, constant(Value::int(fixed_count))];
        call.extend(
            types.into_iter().zip(&owners).map(|(wanted, owner)| call_base("unsafe_convert", [wanted, owner.clone()])),
        );
        Ok(self.keeping_alive(statements, call_builtin("foreign_call", call), owners))
    }

    pub(super) fn preserving(&mut self, children: Vec<Node>) -> Lowered<Node> {
        let mut parts = self.lower_all(children)?.into_iter();
        let body = parts.next().unwrap_or_default();
        let mut statements = Vec::new();
        let kept: Vec<Node> = parts.map(|value| self.unit.hold(value, &mut statements)).collect();
        Ok(self.keeping_alive(statements, body, kept))
    }

    fn keeping_alive(&mut self, mut statements: Vec<Node>, body: Node, kept: Vec<Node>) -> Node {
        if kept.is_empty() {
            return after(statements, body);
        }
        let release = call_builtin("keep_alive", kept);
        statements.push(Node::new(Kind::OnExit, [body, release]));
        block(statements)
    }
}
