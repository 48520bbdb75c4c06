//! Turns source text into a tree with spans and diagnostics. It never fails, and knows nothing of the heap.
#![forbid(unsafe_code)]

mod tree;

pub use tree::{Literal, Node, NodeKind, Span};
