//! Turns source text into a tree with spans and diagnostics. It never fails, and knows nothing of the heap.
//!
//! The tree has the shape that Julia's `Meta.parseall` gives. Parsing stops at the first fault.
#![forbid(unsafe_code)]

mod diagnostic;
mod escapes;
mod lexer;
mod names;
mod numbers;
mod operators;
mod parser;
mod print;
mod tree;

pub use diagnostic::{Diagnostic, LineIndex};
pub use names::{is_dotted_operator, name_class, operator_precedence};
pub use parser::{MAX_NESTING, Parsed, Rule, parse};
pub use tree::{Literal, Node, NodeKind, Span};
