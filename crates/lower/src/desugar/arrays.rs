//! Indexing, and array literals.

use limpid_object::Symbol;

use super::Desugarer;
use crate::build::*;
use crate::context::Lowered;
use crate::head::Head;
use crate::tree::Node;

/// The index that `begin` and `end` refer to.
pub struct Indexing {
    array: Node,
    /// `None` for a lone index.
    dimension: Option<Node>,
}

/// The depth of a level of `ncat` is limited, as its shape is spelled out for each.
const DIMENSION_LIMIT: i64 = 10_000;

/// The elements of an `ncat`, grouped as its separators group them.
struct Concatenation {
    is_row_first: bool,
    elements: Vec<Node>,
    /// For each level of separator, tightest first, how many elements each of its groups has.
    shape: Vec<Vec<usize>>,
}

impl Concatenation {
    /// The level that a group joins its parts at, and those parts. An element is at level 0.
    fn open(&self, mut node: Node) -> Result<(usize, Vec<Node>), Node> {
        match (node.head(), node.children.first().and_then(Node::as_int)) {
            (Some(Head::Row), _) => Ok((1, node.children)),
            (Some(Head::Nrow), Some(dimension @ 1..DIMENSION_LIMIT)) => {
                let level = if self.is_row_first { dimension.max(2) } else { dimension };
                Ok((level as usize, node.children.split_off(1)))
            }
            _ => Err(node),
        }
    }

    /// Adds a node that is one whole group at each level below `outer`.
    fn add(&mut self, node: Node, outer: usize) {
        let start = self.elements.len();
        let level = match self.open(node) {
            Ok((level, parts)) => {
                parts.into_iter().for_each(|part| self.add(part, level));
                level
            }
            Err(element) => {
                self.elements.push(element);
                1
            }
        };
        let count = self.elements.len() - start;
        self.shape.iter_mut().take(outer - 1).skip(level - 1).for_each(|groups| groups.push(count));
    }

    /// The dimensions if the groups of each level are alike, and otherwise the whole shape.
    fn layout(&self) -> Node {
        let sizes = |counts: &[usize]| tuple(counts.iter().copied().map(integer).collect());
        if !self.shape.iter().all(|groups| groups.first().is_some_and(|&n| n > 0 && groups.iter().all(|&m| m == n))) {
            return tuple(self.shape.iter().map(|groups| sizes(groups)).collect());
        }
        let mut inner = 1;
        let mut dimensions: Vec<usize> =
            self.shape.iter().map(|groups| groups[0] / std::mem::replace(&mut inner, groups[0])).collect();
        if self.is_row_first {
            dimensions.swap(0, 1);
        }
        sizes(&dimensions)
    }
}

fn has_row(node: &Node) -> bool {
    node.is(Head::Row) || (node.is(Head::Nrow) && node.children.iter().any(has_row))
}

impl Desugarer<'_> {
    /// What `begin` or `end` stands for inside an index.
    pub(super) fn index_limit(&self, name: Symbol) -> Option<Node> {
        let Indexing { array, dimension } = self.indexing.as_ref()?;
        let function = match name.text() {
            "end" => "lastindex",
            "begin" => "firstindex",
            _ => return None,
        };
        Some(call_base(function, prepend(array.clone(), dimension.clone())))
    }

    /// The array and its indices, lowered but for their `...` and keywords.
    pub(super) fn indexing_arguments(&mut self, parts: Vec<Node>, statements: &mut Vec<Node>) -> Lowered<Vec<Node>> {
        let is_lone = parts.iter().filter(|part| !part.is(Head::Keyword)).count() == 2;
        let mut parts = parts.into_iter();
        let array = self.lower_shared(parts.next().unwrap_or_default(), statements)?;
        let outer = self.indexing.take();
        let mut arguments = vec![array.clone()];
        let (mut plain_count, mut spread) = (0, Vec::new());
        for index in parts {
            let dimension = (!is_lone).then(|| {
                let lengths = spread.iter().map(|indices: &Node| call_base("length", [indices.clone()]));
                lengths.fold(integer(plain_count + 1), |sum, length| call_base("+", [sum, length]))
            });
            self.indexing = Some(Indexing { array: array.clone(), dimension });
            let index = match index.head() {
                Some(Head::Parameters) => return self.fail("unexpected semicolon in array expression"),
                Some(Head::Keyword) => index,
                Some(Head::Assign) => form(Head::Keyword, index.children),
                Some(Head::Splat) => {
                    // Its length may be needed later, and what stands before it must still be evaluated first.
                    for earlier in &mut arguments {
                        *earlier = self.share_argument(earlier.take(), statements);
                    }
                    let lowered = self.argument(index)?;
                    let shared = self.share_argument(lowered, statements);
                    spread.extend(shared.children.first().cloned());
                    shared
                }
                _ => {
                    plain_count += 1;
                    self.lower(index)?
                }
            };
            arguments.push(index);
        }
        self.indexing = outer;
        Ok(arguments)
    }

    pub(super) fn index(&mut self, function: Node, parts: Vec<Node>) -> Lowered<Node> {
        let mut statements = Vec::new();
        let arguments = self.indexing_arguments(parts, &mut statements)?;
        Ok(after(statements, self.call_with(function, arguments)?))
    }

    pub(super) fn typed_array_literal(&mut self, head: Head, mut children: Vec<Node>) -> Lowered<Node> {
        let untyped = match head {
            _ if children.is_empty() => return self.malformed(head),
            Head::TypedHcat => Head::Hcat,
            Head::TypedVcat => Head::Vcat,
            _ => Head::Ncat,
        };
        self.array_literal(untyped, Some(children.remove(0)), children)
    }

    pub(super) fn array_literal(&mut self, head: Head, element_type: Option<Node>, parts: Vec<Node>) -> Lowered<Node> {
        let (function, arguments) = match head {
            Head::Vcat if parts.iter().any(has_row) => rows(parts),
            Head::Ncat => ("hvncat", self.dimensional_arguments(parts)?),
            _ => (head.text(), parts),
        };
        for argument in &arguments {
            match argument.head() {
                Some(Head::Parameters) => return self.fail("unexpected semicolon in array expression"),
                Some(Head::Assign | Head::Keyword) => return self.fail("misplaced assignment statement in array"),
                _ => {}
            }
        }
        match element_type {
            Some(element_type) => self.call_with(base(&format!("typed_{function}")), prepend(element_type, arguments)),
            None => self.call_with(base(function), arguments),
        }
    }

    fn dimensional_arguments(&self, parts: Vec<Node>) -> Lowered<Vec<Node>> {
        if !parts.iter().any(|part| part.is(Head::Row) || part.is(Head::Nrow)) {
            return Ok(parts);
        }
        let is_row_first = parts.iter().any(has_row);
        let mut concatenation = Concatenation { is_row_first, elements: Vec::new(), shape: Vec::new() };
        let Ok((levels, parts)) = concatenation.open(form(Head::Nrow, parts)) else {
            return self.malformed(Head::Ncat);
        };
        concatenation.shape.resize(levels, Vec::new());
        parts.into_iter().for_each(|part| concatenation.add(part, levels));
        concatenation.shape[levels - 1].push(concatenation.elements.len());
        if concatenation.elements.iter().any(|element| element.is(Head::Splat)) {
            return self.fail("Splatting ... in an hvncat with multiple dimensions is not supported");
        }
        Ok([concatenation.layout(), boolean(is_row_first)].into_iter().chain(concatenation.elements).collect())
    }
}

/// The function and arguments for `[a b; c d]`.
fn rows(parts: Vec<Node>) -> (&'static str, Vec<Node>) {
    let rows: Vec<Vec<Node>> =
        parts.into_iter().map(|row| if row.is(Head::Row) { row.children } else { vec![row] }).collect();
    if rows.iter().flatten().any(|element| element.is(Head::Splat)) {
        return ("hvcat_rows", rows.into_iter().map(|row| form(Head::Tuple, row)).collect());
    }
    let lengths = tuple(rows.iter().map(|row| integer(row.len())).collect());
    ("hvcat", prepend(lengths, rows.into_iter().flatten()))
}
