//! A control-flow graph in SSA form, the analyses and rewrites that hold for any such graph, and the low-level
//! language that both back ends take. It knows nothing of Julia's types.
#![forbid(unsafe_code)]

mod clean;
mod flow;
mod graph;
pub mod low;
pub mod passes;
mod print;
mod verify;

pub use flow::{Flow, Loop};
pub use graph::{Block, BlockData, Edge, Exit, Graph, Id, Language, Node, Operands};
