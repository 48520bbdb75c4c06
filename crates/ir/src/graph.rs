//! Blocks of instructions in arenas. A block takes parameters where other forms of SSA have phi nodes.

use std::fmt::Display;
use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

/// The operations and types of one kind of graph.
pub trait Language: Clone {
    type Op: Clone + Display;
    type Type: Copy + Display;
    const PARAMETER: Self::Op;

    /// A constant lies in no block, and may be used anywhere.
    fn is_constant(op: &Self::Op) -> bool;
    /// Whether the instruction must stay even if nothing uses its value.
    fn has_effect(op: &Self::Op) -> bool;
}

/// An instruction, constant or block parameter, and the value that it gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(pub u32);

pub type Operands = SmallVec<[Id; 4]>;

#[derive(Clone)]
pub struct Node<L: Language> {
    pub op: L::Op,
    pub operands: Operands,
    pub ty: L::Type,
    /// An index into the compiler's table of source positions.
    pub origin: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub target: Block,
    pub arguments: Operands,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Exit {
    Jump(Edge),
    /// Takes the first edge if the condition is true.
    Branch(Id, Box<[Edge; 2]>),
    /// Takes the edge of the matching case, else the last edge, which has no case.
    Switch(Id, Vec<u64>, Vec<Edge>),
    /// Takes the second edge if the block's last instruction throws. Low-level code has none.
    Try(Box<[Edge; 2]>),
    Return(Operands),
    #[default]
    Unreachable,
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub parameters: Vec<Id>,
    pub body: Vec<Id>,
    pub exit: Exit,
    /// Seldom runs.
    pub is_cold: bool,
}

/// The parameters of the entry block are those of the function, and no edge leads to it. Blocks that the entry does
/// not reach may hold anything.
#[derive(Clone)]
pub struct Graph<L: Language> {
    pub nodes: Vec<Node<L>>,
    pub blocks: Vec<BlockData>,
}

impl Id {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Block {
    pub const ENTRY: Block = Block(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// An edge to this block with no arguments.
    pub fn edge(self) -> Edge {
        self.with(&[])
    }

    pub fn with(self, arguments: &[Id]) -> Edge {
        Edge { target: self, arguments: Operands::from_slice(arguments) }
    }
}

impl Exit {
    pub fn edges(&self) -> &[Edge] {
        match self {
            Exit::Jump(edge) => std::slice::from_ref(edge),
            Exit::Branch(_, edges) | Exit::Try(edges) => &edges[..],
            Exit::Switch(_, _, edges) => edges,
            Exit::Return(_) | Exit::Unreachable => &[],
        }
    }

    pub fn edges_mut(&mut self) -> &mut [Edge] {
        self.parts_mut().1
    }

    /// The values that the exit itself reads, apart from the arguments of its edges.
    pub fn operands(&self) -> &[Id] {
        match self {
            Exit::Branch(value, _) | Exit::Switch(value, ..) => std::slice::from_ref(value),
            Exit::Return(values) => values,
            _ => &[],
        }
    }

    fn parts_mut(&mut self) -> (&mut [Id], &mut [Edge]) {
        match self {
            Exit::Jump(edge) => (&mut [], std::slice::from_mut(edge)),
            Exit::Branch(value, edges) => (std::slice::from_mut(value), &mut edges[..]),
            Exit::Switch(value, _, edges) => (std::slice::from_mut(value), edges),
            Exit::Try(edges) => (&mut [], &mut edges[..]),
            Exit::Return(values) => (values, &mut []),
            Exit::Unreachable => (&mut [], &mut []),
        }
    }

    pub fn uses(&self) -> impl Iterator<Item = Id> {
        self.operands().iter().chain(self.edges().iter().flat_map(|edge| &edge.arguments)).copied()
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Id> {
        let (operands, edges) = self.parts_mut();
        operands.iter_mut().chain(edges.iter_mut().flat_map(|edge| &mut edge.arguments))
    }
}

impl<L: Language> Default for Graph<L> {
    fn default() -> Self {
        Graph { nodes: Vec::new(), blocks: vec![BlockData::default()] }
    }
}

impl<L: Language> Graph<L> {
    pub fn add_block(&mut self, is_cold: bool) -> Block {
        self.blocks.push(BlockData { is_cold, ..BlockData::default() });
        Block(self.blocks.len() as u32 - 1)
    }

    /// A node that lies in no block yet.
    pub fn add_node(&mut self, op: L::Op, operands: &[Id], ty: L::Type, origin: u32) -> Id {
        self.nodes.push(Node { op, operands: Operands::from_slice(operands), ty, origin });
        Id(self.nodes.len() as u32 - 1)
    }

    pub fn add_parameter(&mut self, block: Block, ty: L::Type) -> Id {
        let parameter = self.add_node(L::PARAMETER, &[], ty, 0);
        self[block].parameters.push(parameter);
        parameter
    }

    pub fn append(&mut self, block: Block, op: L::Op, operands: &[Id], ty: L::Type, origin: u32) -> Id {
        let id = self.add_node(op, operands, ty, origin);
        self[block].body.push(id);
        id
    }

    pub fn is_constant(&self, id: Id) -> bool {
        L::is_constant(&self[id].op)
    }

    pub fn successors(&self, block: Block) -> impl Iterator<Item = Block> {
        self[block].exit.edges().iter().map(|edge| edge.target)
    }

    /// The reachable blocks, each before all that it dominates.
    pub fn reverse_postorder(&self) -> Vec<Block> {
        let mut is_seen = vec![false; self.blocks.len()];
        let mut order = Vec::with_capacity(self.blocks.len());
        let mut path = vec![(Block::ENTRY, self[Block::ENTRY].exit.edges().len())];
        while let Some((block, remaining)) = path.last_mut() {
            let Some(next) = remaining.checked_sub(1) else {
                order.extend(path.pop().map(|(block, _)| block));
                continue;
            };
            *remaining = next;
            let target = self[*block].exit.edges()[next].target;
            if !std::mem::replace(&mut is_seen[target.index()], true) {
                path.push((target, self[target].exit.edges().len()));
            }
        }
        order.reverse();
        order
    }
}

impl<L: Language> Index<Id> for Graph<L> {
    type Output = Node<L>;

    #[inline]
    fn index(&self, id: Id) -> &Node<L> {
        &self.nodes[id.index()]
    }
}

impl<L: Language> IndexMut<Id> for Graph<L> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Node<L> {
        &mut self.nodes[id.index()]
    }
}

impl<L: Language> Index<Block> for Graph<L> {
    type Output = BlockData;

    #[inline]
    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block.index()]
    }
}

impl<L: Language> IndexMut<Block> for Graph<L> {
    #[inline]
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block.index()]
    }
}
