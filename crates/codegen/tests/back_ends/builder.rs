use std::sync::{LazyLock, Mutex};

use limpid_codegen::{cranelift, llvm::Llvm};
use limpid_ir::low::{Access, Binary, Function, Op, Region, Test, Type};
use limpid_ir::{Block, Edge, Exit, Graph, Id};

static LLVM: LazyLock<Option<Mutex<Llvm>>> = LazyLock::new(|| {
    let llvm = Llvm::open();
    eprintln!("{}", llvm.as_ref().map_or("no LLVM was found, so its part is skipped".into(), Llvm::description));
    llvm.map(Mutex::new)
});

pub struct Builder {
    pub graph: Graph<limpid_ir::low::Low>,
    pub block: Block,
}

pub fn access(offset: usize, region: Region) -> Access {
    Access { offset: offset as i32, region, is_safe: false }
}

impl Builder {
    pub fn new<const N: usize>(parameters: [Type; N]) -> (Builder, [Id; N]) {
        let mut graph = Graph::default();
        let parameters = parameters.map(|ty| graph.add_parameter(Block::ENTRY, ty));
        (Builder { graph, block: Block::ENTRY }, parameters)
    }

    pub fn add_block<const N: usize>(&mut self, parameters: [Type; N]) -> (Block, [Id; N]) {
        let block = self.graph.add_block(false);
        (block, parameters.map(|ty| self.graph.add_parameter(block, ty)))
    }

    pub fn constant(&mut self, ty: Type, bits: u128) -> Id {
        self.graph.add_node(Op::Constant(bits as u64, (bits >> 64) as u64), &[], ty, 0)
    }

    pub fn put(&mut self, op: Op, operands: &[Id], ty: Type) -> Id {
        self.graph.append(self.block, op, operands, ty, 0)
    }

    pub fn binary(&mut self, op: Binary, a: Id, b: Id) -> Id {
        self.put(Op::Binary(op), &[a, b], self.graph[a].ty)
    }

    pub fn branch(&mut self, test: Test, operands: [Id; 2], edges: [Edge; 2]) {
        let condition = self.put(Op::Test(test), &operands, Type::I8);
        self.end(Exit::Branch(condition, Box::new(edges)));
    }

    pub fn end(&mut self, exit: Exit) {
        self.graph[self.block].exit = exit;
    }

    /// Returns from the current block.
    pub fn finish(mut self, results: &[Id]) -> Function {
        self.end(Exit::Return(results.into()));
        let results = results.iter().map(|&id| self.graph[id].ty).collect();
        Function { name: "a \"tested\" λ\\".into(), graph: self.graph, results }
    }
}

/// The name of each back end, and the entry that it gives.
pub fn entries(function: &Function) -> Vec<(&'static str, usize)> {
    function.verify().unwrap();
    let by_llvm = LLVM.as_ref().map(|llvm| llvm.lock().unwrap().compile(function));
    [("Cranelift", cranelift::compile(function))]
        .into_iter()
        .chain(by_llvm.map(|entry| ("LLVM", entry.unwrap())))
        .collect()
}

/// The same, as function pointers of the type `F`.
pub fn compiled<F: Copy>(function: &Function) -> Vec<(&'static str, F)> {
    assert_eq!(size_of::<F>(), size_of::<usize>());
    // SAFETY: each test names the signature that it built.
    entries(function).into_iter().map(|(name, entry)| (name, unsafe { std::mem::transmute_copy(&entry) })).collect()
}
