//! Reads types as Julia spells them, with one variable to each `where`, and declarations without fields.

use std::collections::HashMap;

use limpid_heap::Value;
use limpid_object::*;

#[derive(Default)]
pub struct Reader {
    names: HashMap<String, Value>,
    variables: Vec<TypeVar>,
    tokens: Vec<String>,
    at: usize,
}

impl Reader {
    fn load(&mut self, text: &str) {
        let spaced = ["{", "}", "(", ")", ",", "<:", ">:"]
            .iter()
            .fold(text.to_string(), |text, mark| text.replace(mark, &format!(" {mark} ")));
        self.tokens = spaced.split_whitespace().map(String::from).collect();
        self.at = 0;
        self.variables.clear();
    }

    fn next(&mut self) -> String {
        self.at += 1;
        self.tokens[self.at - 1].clone()
    }

    fn take(&mut self, token: &str) -> bool {
        let is_next = self.tokens.get(self.at).is_some_and(|next| next == token);
        self.at += usize::from(is_next);
        is_next
    }

    pub fn read(&mut self, text: &str) -> Value {
        self.load(text);
        self.expression()
    }

    /// `abstract Name{T<:Bound} <: Parent`, the same with `struct`, or `alias Name Type`.
    pub fn declare(&mut self, text: &str) {
        self.load(text);
        let (kind, name) = (self.next(), self.next());
        if kind == "alias" {
            let value = self.expression();
            self.names.insert(name, value);
            return;
        }
        if self.take("{") {
            while !self.take("}") {
                let variable = self.variable();
                self.variables.push(variable);
                self.take(",");
            }
        }
        let (kind, none) =
            (if kind == "struct" { TypeKind::Struct } else { TypeKind::Abstract }, SimpleVector::new(&[]));
        let wrapper =
            declare_type(TypeName::new(Module::core(), Symbol::new(&name), kind, none, 0, none), &self.variables);
        self.names.insert(name, wrapper);
        if self.take("<:") {
            set_supertype(wrapper, self.expression()).unwrap();
        }
    }

    /// `T`, `T<:Upper`, `T>:Lower` or `T<:Upper>:Lower`.
    fn variable(&mut self) -> TypeVar {
        let name = Symbol::new(&self.next());
        let upper = if self.take("<:") { self.primary() } else { any() };
        TypeVar::new(name, if self.take(">:") { self.primary() } else { BOTTOM }, upper)
    }

    /// The last `where` is the outermost, so it is read first.
    fn expression(&mut self) -> Value {
        let start = self.at;
        let (mut nesting, mut clauses, mut end) = (0, Vec::new(), start);
        while let Some(token) = self.tokens.get(end) {
            match token.as_str() {
                "}" | ")" | "," if nesting == 0 => break,
                "{" | "(" => nesting += 1,
                "}" | ")" => nesting -= 1,
                "where" if nesting == 0 => clauses.push(end + 1),
                _ => {}
            }
            end += 1;
        }
        for &clause in clauses.iter().rev() {
            self.at = clause;
            let variable = self.variable();
            self.variables.push(variable);
        }
        self.at = start;
        let body = self.primary();
        self.at = end;
        clauses.iter().fold(body, |body, _| union_all(self.variables.pop().unwrap(), body))
    }

    fn primary(&mut self) -> Value {
        if self.take("(") {
            let inner = self.expression();
            self.take(")");
            return inner;
        }
        let word = self.next();
        let head = (word.parse().ok().map(Value::int))
            .or_else(|| word.strip_prefix(':').map(|name| Symbol::new(name).value()))
            .or_else(|| self.variables.iter().rfind(|each| each.name().text() == word).map(|each| each.value()))
            .or_else(|| self.names.get(&word).copied())
            .or_else(|| Module::core().constant(Symbol::new(&word)))
            .unwrap_or_else(|| panic!("nothing is named {word}"));
        if !self.take("{") {
            return head;
        }
        let mut parameters = Vec::new();
        while !self.take("}") {
            parameters.push(self.expression());
            self.take(",");
        }
        apply_type(head, &parameters).unwrap_or_else(|_| panic!("{} is no type", self.tokens.join(" ")))
    }
}
