//! From Cranelift to LLVM: counters say what is hot, and another thread compiles it while the program runs on.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{LazyLock, Mutex};

use limpid_ir::low::Function;
use limpid_ir::passes::prepare_for_llvm;
use limpid_ir::passes::tiering::{Hooks, Site, continuation, instrument, sites};

use crate::cranelift;
use crate::llvm::Llvm;

/// A counter trips after about this many instructions, which take about a millisecond.
const INSTRUCTIONS_PER_TRIP: usize = 4_000_000;
/// An inner loop gets its own continuation after this many trips in which control has not reached the outer one's.
const PATIENCE: u32 = 10;
const COMPILER_STACK_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Cranelift,
    /// At once, or Cranelift if there is no LLVM.
    Llvm,
    Tiered,
}

static LLVM: LazyLock<Option<Mutex<Llvm>>> = LazyLock::new(|| Llvm::open().map(Mutex::new));

pub fn llvm_description() -> Option<String> {
    Some(LLVM.as_ref()?.lock().ok()?.description())
}

fn with_llvm(mut function: Function) -> Option<usize> {
    let llvm = LLVM.as_ref()?;
    prepare_for_llvm(&mut function);
    let compiled = llvm.lock().ok()?.compile(&function);
    debug_assert!(compiled.is_ok(), "{compiled:?}");
    compiled.ok()
}

/// A function that runs on Cranelift with counters.
struct Counted {
    function: Function,
    entry: &'static AtomicUsize,
    first_code: AtomicUsize,
    sites: Vec<Site>,
    counters: Vec<AtomicU32>,
    /// The trips since the compiler's thread last chose among its requests.
    trips: AtomicU32,
    /// For the first site, the whole function; for each other, its continuation.
    progress: Vec<Progress>,
}

#[derive(Default)]
struct Progress {
    is_requested: AtomicBool,
    code: AtomicUsize,
    /// The trips of inner loops since the code was ready.
    missed: AtomicU32,
}

/// A function and the site to compile it for.
type Request = (&'static Counted, usize);

static REQUESTS: LazyLock<Sender<Request>> = LazyLock::new(|| {
    let (sender, receiver) = channel();
    // Without the thread, requests go unanswered and code stays on Cranelift.
    _ = std::thread::Builder::new()
        .name("compiler".into())
        .stack_size(COMPILER_STACK_BYTES)
        .spawn(move || serve(&receiver));
    sender
});

/// Compiles first what has run most during the last compilation. What has stopped running must ask again.
fn serve(requests: &Receiver<Request>) {
    let mut waiting: Vec<Request> = Vec::new();
    loop {
        if waiting.is_empty() {
            let Ok(request) = requests.recv() else { return };
            waiting.push(request);
        }
        LazyLock::force(&LLVM);
        waiting.extend(requests.try_iter());
        waiting.sort_by_cached_key(|request| request.0.trips.load(Relaxed));
        for (counted, site) in waiting.extract_if(.., |request| request.0.trips.load(Relaxed) == 0) {
            counted.progress[site].is_requested.store(false, Relaxed);
        }
        waiting.iter().for_each(|request| request.0.trips.store(0, Relaxed));
        waiting.pop().into_iter().for_each(|(counted, site)| counted.compile(site));
    }
}

impl Counted {
    fn period(&self, site: usize) -> u32 {
        (INSTRUCTIONS_PER_TRIP / self.sites[site].size.clamp(8, 400)) as u32
    }

    fn request(&'static self, site: usize) {
        if !self.progress[site].is_requested.swap(true, Relaxed) {
            _ = REQUESTS.send((self, site));
        }
    }

    fn compile(&self, site: usize) {
        let entry = self.entry.as_ptr() as usize;
        let Some(code) = with_llvm(if site == 0 {
            self.function.clone()
        } else {
            continuation(&self.function, &self.sites[site], entry)
        }) else {
            return;
        };
        self.progress[site].code.store(code, Release);
        if site == 0 {
            // A newer version of the function may have taken the entry meanwhile.
            _ = self.entry.compare_exchange(self.first_code.load(Relaxed), code, Release, Relaxed);
        } else {
            self.counters[site].store(1, Relaxed);
        }
    }

    extern "C" fn trip(&'static self, site: u32) -> usize {
        let site = site as usize;
        self.trips.fetch_add(1, Relaxed);
        let is_ready = |site: usize| self.progress[site].code.load(Acquire) != 0;
        self.counters[site].store(if site != 0 && is_ready(site) { 1 } else { self.period(site) }, Relaxed);
        let is_called_again = site == 0
            || self.counters[0].load(Relaxed) + 1 < self.period(0)
            || self.progress[0].is_requested.load(Relaxed);
        if is_called_again && !is_ready(0) {
            self.request(0);
        } else if site != 0 && !is_ready(site) {
            // One call is running long. It moves over at the outermost loop that control comes round to.
            let nest: Vec<usize> = std::iter::successors(Some(site), |&inner| self.sites[inner].parent).collect();
            let is_awaited =
                |&&outer: &&usize| !is_ready(outer) || self.progress[outer].missed.fetch_add(1, Relaxed) < PATIENCE;
            let is_leftover = is_called_again && self.progress[0].missed.fetch_add(1, Relaxed) < PATIENCE;
            nest.iter().rev().find(is_awaited).filter(|_| !is_leftover).inspect(|&&outer| self.request(outer));
            nest.iter().filter(|&&outer| is_ready(outer)).for_each(|&outer| self.counters[outer].store(1, Relaxed));
        }
        if site == 0 { 0 } else { self.progress[site].code.load(Acquire) }
    }
}

/// Stores an entry for an optimised function, and under `Tiered` a better one once it is hot.
pub fn install(function: Function, entry: &'static AtomicUsize, policy: Policy) {
    let code = match policy {
        Policy::Cranelift => cranelift::compile(&function),
        Policy::Llvm => with_llvm(function.clone()).unwrap_or_else(|| cranelift::compile(&function)),
        Policy::Tiered => {
            let sites = sites(&function);
            let (counters, progress) = sites.iter().map(|_| Default::default()).unzip();
            let counted = &*Box::leak(Box::new(Counted {
                function,
                entry,
                first_code: AtomicUsize::new(0),
                sites,
                counters,
                trips: AtomicU32::new(0),
                progress,
            }));
            counted
                .counters
                .iter()
                .enumerate()
                .for_each(|(site, counter)| counter.store(counted.period(site), Relaxed));
            let hooks = Hooks {
                counters: counted.counters.as_ptr() as usize,
                function: Counted::trip as *const () as usize,
                context: std::ptr::from_ref(counted) as usize,
                entry: entry.as_ptr() as usize,
            };
            let code = cranelift::compile(&instrument(&counted.function, &counted.sites, &hooks));
            counted.first_code.store(code, Relaxed);
            code
        }
    };
    entry.store(code, Release);
}
