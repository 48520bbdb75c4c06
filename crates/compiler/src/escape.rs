//! Escape analysis: what a function, and those that it calls, may do with an object and with all that it reaches.

use bitflags::bitflags;
use foldhash::{HashMap, HashSet};
use limpid_builtins::{Builtin, Fact};
use limpid_heap::Value;
use limpid_ir::{Block, Exit, Flow, Id};
use limpid_object::*;

use crate::typed::{Function, Op};

/// An object is followed into at most this many immutable values, one within another.
pub const DEEPEST_BOXES: usize = 6;

const LARGEST_FRAME_STRUCT: u32 = 128;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Uses: u8 {
        const WRITTEN = 1;
        /// Told apart from an equal object.
        const IDENTIFIED = 2;
        const ESCAPES = 4;
        /// Escapes only on the way to a throw after which nothing uses it, where a copy can stand in for it.
        const THROWN = 8;
        const RETURNED = 16;
        /// Lives on into the next iteration of a loop.
        const CARRIED = 32;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    /// Of the object, or of the mutable objects that an immutable value holds.
    pub itself: Uses,
    /// Of the objects that are loaded from those.
    pub within: Uses,
}

impl Usage {
    pub const UNKNOWN: Usage = Usage { itself: Uses::ESCAPES, within: Uses::ESCAPES };
}

/// Where the object of an allocation or a literal lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Heap,
    Frame,
    /// A literal that is only read needs no object of its own.
    Template,
}

/// How a value stands to the object that is followed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Relation {
    /// It may be the object, or hold it immutably, within this many boxes.
    Is(usize),
    /// It was loaded from the object.
    Within(usize),
    /// It is a mutable object that was made with the object in it.
    Around,
}

#[derive(Clone, Copy)]
enum User {
    /// An instruction and its block, with the operand's position.
    Instruction(Id, Block, usize),
    /// A block parameter and its block, and whether the edge leads back.
    Parameter(Id, Block, bool),
    Return(Block),
}

pub struct Escapes<'a> {
    function: &'a Function,
    world: World,
    users: HashMap<Id, Vec<User>>,
    /// The blocks from which control can only throw.
    pub doomed: HashSet<Block>,
    looping: HashSet<Block>,
}

/// Whether a value may be or hold an object whose identity or contents a program could tell from a copy's.
pub fn may_hold_mutable(fact: Fact) -> bool {
    fn holds(ty: Value, depth: usize) -> bool {
        let is_value_like =
            |data: DataType| [Known::JuliaString, Known::Symbol, Known::Module].iter().any(|&known| data.is_a(known));
        match Term::of(ty) {
            Term::Bottom => false,
            Term::Union(union) => holds(union.a(), depth) || holds(union.b(), depth),
            Term::Data(data)
                if is_value_like(data) || data.name().ancestors().any(|name| name == Known::Type.name()) =>
            {
                false
            }
            Term::Data(data) if data.is_concrete() && !data.is_mutable() && depth < 8 => {
                data.field_types().iter().any(|&field| holds(field, depth + 1))
            }
            _ => true,
        }
    }
    fact.constant().is_none() && holds(fact.ty(), 0)
}

fn fits_frame(fact: Fact) -> bool {
    let is_small = |data: DataType| data.layout().is_some_and(|layout| layout.size <= LARGEST_FRAME_STRUCT);
    fact.exact_type().is_some_and(|data| data.is_mutable() && !data.is_a(Known::WeakRef) && is_small(data))
}

impl<'a> Escapes<'a> {
    pub fn new(function: &'a Function, world: World) -> Escapes<'a> {
        let (graph, flow) = (&function.graph, Flow::of(&function.graph));
        let looping = flow.loops().into_iter().flat_map(|each| each.blocks).collect();
        let mut escapes = Escapes { function, world, users: HashMap::default(), doomed: HashSet::default(), looping };
        let is_followed = |value: Id| !graph.is_constant(value) && may_hold_mutable(graph[value].ty);
        for &block in flow.order.iter().rev() {
            let data = &graph[block];
            let mut add =
                |value: Id, user: User| is_followed(value).then(|| escapes.users.entry(value).or_default().push(user));
            for &id in &data.body {
                graph[id]
                    .operands
                    .iter()
                    .enumerate()
                    .for_each(|(position, &operand)| _ = add(operand, User::Instruction(id, block, position)));
            }
            for edge in data.exit.edges() {
                let leads_back = flow.position(edge.target) <= flow.position(block);
                edge.arguments
                    .iter()
                    .zip(&graph[edge.target].parameters)
                    .for_each(|(&value, &to)| _ = add(value, User::Parameter(to, edge.target, leads_back)));
                if leads_back && !flow.dominates(edge.target, block) {
                    escapes.looping.extend(&flow.order);
                }
            }
            match &data.exit {
                Exit::Return(values) => _ = add(values[0], User::Return(block)),
                Exit::Try(edges) => _ = escapes.doomed.contains(&edges[0].target).then(|| escapes.doomed.insert(block)),
                _ if graph.successors(block).all(|next| escapes.doomed.contains(&next)) => {
                    _ = escapes.doomed.insert(block)
                }
                _ => {}
            }
        }
        escapes
    }

    /// Where each allocation and literal may lie, if not on the heap.
    pub fn homes(&self) -> HashMap<Id, Home> {
        let graph = &self.function.graph;
        let mut homes = HashMap::default();
        for block in graph.reverse_postorder().into_iter().filter(|block| !self.doomed.contains(block)) {
            for &id in &graph[block].body {
                let is_template = matches!(graph[id].op, Op::Template(_));
                let is_new = matches!(graph[id].op, Op::Builtin(Builtin::New | Builtin::ArrayNew, _))
                    && fits_frame(graph[id].ty);
                if !is_template && !is_new {
                    continue;
                }
                let Usage { itself, within } = self.usage(id, block, is_template);
                let outlives = Uses::ESCAPES | Uses::RETURNED;
                if is_template && !(itself | within).intersects(outlives | Uses::WRITTEN | Uses::IDENTIFIED) {
                    homes.insert(id, Home::Template);
                } else if !itself.intersects(if self.looping.contains(&block) {
                    outlives | Uses::CARRIED
                } else {
                    outlives
                }) {
                    homes.insert(id, Home::Frame);
                }
            }
        }
        homes
    }

    /// Follows a value from the block that defines it, and with `is_deep` what is loaded from it too.
    pub fn usage(&self, root: Id, home: Block, is_deep: bool) -> Usage {
        let mut walk = Walk {
            escapes: self,
            is_deep,
            usage: Usage::default(),
            seen: HashSet::default(),
            pending: Vec::new(),
            handlers: Vec::new(),
        };
        let mut used_in = HashSet::default();
        walk.follow(root, Relation::Is(0));
        while let Some((value, relation)) = walk.pending.pop() {
            for &user in self.users.get(&value).into_iter().flatten() {
                let (User::Return(block) | User::Parameter(_, block, _) | User::Instruction(_, block, _)) = user;
                used_in.insert(block);
                match user {
                    User::Return(_) => {
                        walk.note(relation, if relation == Relation::Around { Uses::ESCAPES } else { Uses::RETURNED })
                    }
                    User::Parameter(parameter, _, leads_back) => {
                        walk.note(relation, if leads_back { Uses::CARRIED } else { Uses::empty() });
                        walk.follow(parameter, relation);
                    }
                    User::Instruction(id, block, position) => walk.instruction(id, block, position, relation),
                }
                if walk.usage.itself.contains(Uses::ESCAPES) {
                    return Usage::UNKNOWN;
                }
            }
        }
        // A handler that gets a copy in its exception must not be able to reach the original too.
        let graph = &self.function.graph;
        let is_callers = matches!(graph[root].op, Op::Parameter) && !walk.handlers.is_empty();
        let mut reached = HashSet::from_iter([home]);
        while let Some(block) = walk.handlers.pop() {
            if is_callers || block != home && used_in.contains(&block) {
                return Usage::UNKNOWN;
            }
            if reached.insert(block) {
                walk.handlers.extend(graph.successors(block));
            }
        }
        walk.usage
    }
}

struct Walk<'a> {
    escapes: &'a Escapes<'a>,
    is_deep: bool,
    usage: Usage,
    seen: HashSet<(Id, Relation)>,
    pending: Vec<(Id, Relation)>,
    /// Where control goes when an exception that may hold the object is caught.
    handlers: Vec<Block>,
}

impl Walk<'_> {
    fn follow(&mut self, value: Id, relation: Relation) {
        match relation {
            _ if !may_hold_mutable(self.escapes.function.graph[value].ty) => {}
            Relation::Within(_) if !self.is_deep => {}
            Relation::Is(boxes) | Relation::Within(boxes) if boxes > DEEPEST_BOXES => {
                self.note(relation, Uses::ESCAPES)
            }
            _ => self.pending.extend(self.seen.insert((value, relation)).then_some((value, relation))),
        }
    }

    fn note(&mut self, relation: Relation, uses: Uses) {
        match relation {
            Relation::Is(_) => self.usage.itself |= uses,
            Relation::Within(_) => self.usage.within |= uses,
            // A holder that is carried stays on the heap, where nothing would look for an object of the frame.
            Relation::Around if uses.contains(Uses::CARRIED) => self.usage.itself |= Uses::ESCAPES,
            Relation::Around => self.usage.itself |= uses - Uses::WRITTEN - Uses::IDENTIFIED,
        }
    }

    /// Notes what is done with the objects that a value holds mutably.
    fn note_contents(&mut self, relation: Relation, uses: Uses) {
        if relation == Relation::Around {
            self.usage.itself |= uses;
        }
        self.usage.within |= uses;
    }

    fn follow_contents(&mut self, loaded: Id, relation: Relation) {
        if relation == Relation::Around {
            self.follow(loaded, Relation::Is(0));
            self.follow(loaded, Relation::Around);
        }
        self.follow(loaded, Relation::Within(0));
    }

    fn instruction(&mut self, id: Id, block: Block, position: usize, relation: Relation) {
        let before = self.usage;
        self.usage.itself.remove(Uses::THROWN);
        self.usage.within.remove(Uses::THROWN);
        self.operation(id, block, position, relation);
        let graph = &self.escapes.function.graph;
        if (self.usage.itself | self.usage.within).contains(Uses::THROWN) {
            // In a doomed block the throw may come from any instruction after this one.
            let mut blocks = vec![block];
            while let Some(block) = blocks.pop() {
                let edges = graph[block].exit.edges();
                let onward = if let Exit::Try(_) = graph[block].exit { &edges[..1] } else { edges };
                self.handlers.extend(edges[onward.len()..].iter().map(|edge| edge.target));
                blocks.extend(onward.iter().map(|edge| edge.target).filter(|_| self.escapes.doomed.contains(&block)));
            }
        }
        self.usage = Usage { itself: self.usage.itself | before.itself, within: self.usage.within | before.within };
    }

    fn operation(&mut self, id: Id, block: Block, position: usize, relation: Relation) {
        let graph = &self.escapes.function.graph;
        let node = &graph[id];
        if self.escapes.doomed.contains(&block) {
            // There, whatever takes the object takes its copy, and nothing else may look at the original.
            match node.op {
                Op::Builtin(..) if node.ty == Fact::Never => return self.note(relation, Uses::THROWN),
                Op::Dynamic(..) => return self.note(relation, Uses::THROWN),
                Op::Narrow | Op::Builtin(Builtin::Tuple | Builtin::Isa | Builtin::TypeOf, _) => {}
                Op::Builtin(Builtin::New, _) if !node.ty.exact_type().is_none_or(DataType::is_mutable) => {}
                Op::Builtin(Builtin::GetField, _)
                    if !graph[node.operands[0]].ty.exact_type().is_none_or(DataType::is_mutable) => {}
                _ => return self.note(relation, Uses::ESCAPES),
            }
        }
        match node.op {
            Op::Narrow => self.follow(id, relation),
            Op::Builtin(builtin, is_unchecked) => {
                self.builtin(id, builtin, position, relation, if is_unchecked { Uses::empty() } else { Uses::THROWN })
            }
            Op::Invoke(unit) => {
                let Usage { itself, within } =
                    unit.usage(position, self.is_deep || relation == Relation::Around, self.escapes.world);
                let here = |uses: Uses| uses - Uses::RETURNED - Uses::CARRIED;
                self.note(relation, here(itself));
                self.note_contents(relation, here(within));
                if itself.contains(Uses::RETURNED) {
                    self.follow(id, relation);
                }
                if within.contains(Uses::RETURNED) {
                    self.follow_contents(id, relation);
                }
            }
            _ => self.note(relation, Uses::ESCAPES),
        }
    }

    /// `thrown` is what a failed check does with its array or tuple.
    fn builtin(&mut self, id: Id, builtin: Builtin, position: usize, relation: Relation, thrown: Uses) {
        use Builtin::*;
        let graph = &self.escapes.function.graph;
        let node = &graph[id];
        let is_mutable = |value: Id| graph[value].ty.exact_type().map(DataType::is_mutable);
        let is_typed = || {
            graph[node.operands[0]].ty.is_leaf()
                && node.operands[1..].iter().all(|&operand| graph[operand].ty.is_leaf())
        };
        match (builtin, position) {
            (Isa | TypeOf | CapturedType | FieldCount | IsDefined | SizeOf, 0) | (KeepAlive, _) => {}
            (ArrayLength | ArraySize | ArrayIsAssigned | VectorCapacity | VectorFrontRoom, 0) => {}
            (Identical, _) if !may_hold_mutable(graph[node.operands[1 - position]].ty) => {}
            (Identical, _) => self.note(relation, Uses::IDENTIFIED),
            // A pointer is valid only while its array is, wherever that lies.
            (ArrayPointer, 0)
                if is_typed() && !may_hold_mutable(limpid_builtins::element_fact(graph[node.operands[0]].ty)) =>
            {
                self.note(relation, Uses::WRITTEN);
            }
            (IfElse, 1..) => self.follow(id, relation),
            (Tuple, _) | (New, 1..) if builtin == Tuple || is_mutable(id) == Some(false) && thrown.is_empty() => {
                let boxes = usize::from(!node.ty.exact_type().is_some_and(DataType::is_inline));
                let held = match relation {
                    Relation::Is(outer) => Relation::Is(outer + boxes),
                    Relation::Within(outer) => Relation::Within(outer + boxes),
                    Relation::Around => relation,
                };
                self.follow(id, held);
            }
            (New, 1..)
                if thrown.is_empty()
                    && matches!(relation, Relation::Is(0) | Relation::Around)
                    && fits_frame(node.ty) =>
            {
                self.follow(id, Relation::Around);
            }
            (GetField, 0) => {
                if graph[node.operands[1]].ty.constant().is_none() {
                    self.note(relation, thrown);
                }
                if is_mutable(node.operands[0]) != Some(true) {
                    self.follow(id, relation);
                }
                if is_mutable(node.operands[0]) != Some(false) {
                    self.follow_contents(id, relation);
                }
            }
            (ArrayGet, 0) if is_typed() => {
                self.note(relation, thrown);
                self.follow_contents(id, relation);
            }
            (SetField, 0) if graph[node.operands[1]].ty.constant().is_some() => self.note(relation, Uses::WRITTEN),
            (ArraySet | ArrayUnset | ArrayCopy | VectorSetLength | VectorShift | VectorReserve, 0)
                if graph[node.operands[0]].ty.is_leaf() =>
            {
                self.note(relation, if builtin == ArraySet { Uses::WRITTEN | thrown } else { Uses::WRITTEN });
                self.follow(id, relation);
            }
            (ArrayCopy, 2) if is_typed() => {
                let holds = may_hold_mutable(limpid_builtins::element_fact(graph[node.operands[2]].ty));
                self.note_contents(relation, if holds { Uses::ESCAPES } else { Uses::empty() });
            }
            _ => self.note(relation, Uses::ESCAPES),
        }
    }
}
