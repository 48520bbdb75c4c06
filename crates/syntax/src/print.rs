//! Prints a tree as an s-expression.

use crate::{Literal, Node, NodeKind};
use std::fmt::{Display, Formatter, Result};

impl Display for Node {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match &self.kind {
            NodeKind::Symbol(name) => out.write_str(name),
            NodeKind::Literal(literal) => literal.fmt(out),
            NodeKind::Expr(head, args) => {
                write!(out, "({head}")?;
                args.iter().try_for_each(|arg| write!(out, " {arg}"))?;
                out.write_str(")")
            }
            NodeKind::Quote(value) => write!(out, "(QuoteNode {value})"),
            NodeKind::Line(line) => write!(out, "#{line}"),
            NodeKind::CoreName(name) => write!(out, "Core.{name}"),
        }
    }
}

impl Display for Literal {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Literal::Nothing => out.write_str("#nothing"),
            Literal::Bool(value) => write!(out, "#{value}"),
            Literal::Int64(value) => write!(out, "{value}"),
            Literal::UInt8(value) => write!(out, "{value:#04x}"),
            Literal::UInt16(value) => write!(out, "{value:#06x}"),
            Literal::UInt32(value) => write!(out, "{value:#010x}"),
            Literal::UInt64(value) => write!(out, "{value:#018x}"),
            Literal::Float32(value) => out.write_str(&format!("{value:e}").replace('e', "f")),
            Literal::Float64(value) => write!(out, "{value:e}"),
            Literal::Char(bits) => {
                let length = (4 - bits.trailing_zeros() as usize / 8).max(1);
                write!(out, "'{}'", bits.to_be_bytes()[..length].escape_ascii())
            }
            Literal::String(bytes) => write!(out, "\"{}\"", bytes.escape_ascii()),
        }
    }
}
