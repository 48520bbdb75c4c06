//! The pages of the heap: which are free, which cells are marked, and where the next run of free cells lies.

use std::ops::Range;

use crate::{HEADER_BYTES, Mutator, Object, OutOfMemory, SIZE_CLASSES};

const PAGE_BYTES: usize = 16 << 10;
const MARK_WORDS: usize = PAGE_BYTES / 8 / 64;
const MOST_RESERVED_BYTES: usize = 1 << 40;
const HUGE_PAGE_BYTES: usize = 2 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Use {
    /// Only ever read from zeroed memory or written by `release`.
    Free = 0,
    Cells,
    /// The first page of an object of `span` pages.
    Large,
    /// A later page of an object that starts `span` pages before.
    Continued,
}

#[repr(C)]
struct Page {
    /// One bit for each word, set where a cell that survived a collection starts.
    marks: [u64; MARK_WORDS],
    span: u32,
    class: u8,
    usage: Use,
    /// Allocated from since the last collection, so its unmarked cells hold young objects.
    is_fresh: bool,
}

impl Page {
    fn is_marked(&self, offset: usize) -> bool {
        self.marks[offset / 512] >> (offset / 8 % 64) & 1 != 0
    }

    fn next_mark(&self, offset: usize) -> Option<usize> {
        let first = offset / 512;
        (first..MARK_WORDS).find_map(|word| {
            let bits = self.marks[word] & if word == first { !0 << (offset / 8 % 64) } else { !0 };
            (bits != 0).then(|| word * 512 + bits.trailing_zeros() as usize * 8)
        })
    }

    fn marked_cells(&self) -> usize {
        self.marks.iter().map(|word| word.count_ones() as usize).sum()
    }
}

pub(crate) struct Space {
    base: usize,
    pages: &'static mut [Page],
    /// The pages from here on have never been used.
    frontier: usize,
    /// One bit for each page before the frontier, set if it is free.
    free: Vec<u64>,
    first_free_word: usize,
    /// For each class, the pages with enough free cells to be worth filling.
    partial: [Vec<u32>; SIZE_CLASSES.len()],
    fresh: Vec<u32>,
    largest_object: usize,
    /// The bytes handed out since the last collection.
    pub young_bytes: usize,
    /// The most cells in one run.
    pub longest_run: usize,
}

/// Zeroed memory that the system commits as it is touched.
pub(crate) fn reserve(address: usize, bytes: usize) -> Option<usize> {
    let place = if address == 0 { 0 } else { libc::MAP_FIXED_NOREPLACE };
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE | place;
    // SAFETY: the flags never replace an existing mapping.
    let start = unsafe { libc::mmap(address as *mut _, bytes, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
    (start != libc::MAP_FAILED).then_some(start as usize)
}

impl Space {
    pub fn new() -> Space {
        // A limit on address space refuses the largest reservations.
        let (start, bytes) = (0..14)
            .map(|halvings| MOST_RESERVED_BYTES >> halvings)
            .find_map(|bytes| Some((reserve(0, bytes)?, bytes)))
            .expect("there is no address space for the heap");
        let table_bytes = bytes / PAGE_BYTES * size_of::<Page>();
        let base = (start + table_bytes).next_multiple_of(HUGE_PAGE_BYTES);
        let count = (start + bytes - base) / PAGE_BYTES;
        // SAFETY: the table lies in the reservation, zero is a free page, and the advice changes no contents.
        // Short programs stay on small pages, which cost less to clear.
        let (pages, machine_bytes) = unsafe {
            libc::madvise(
                (base + HUGE_PAGE_BYTES) as *mut _,
                count * PAGE_BYTES - HUGE_PAGE_BYTES,
                libc::MADV_HUGEPAGE,
            );
            let mut machine: libc::sysinfo = std::mem::zeroed();
            libc::sysinfo(&mut machine);
            let units = machine.totalram + machine.totalswap;
            (std::slice::from_raw_parts_mut(start as *mut Page, count), units as usize * machine.mem_unit as usize)
        };
        Space {
            base,
            pages,
            frontier: 0,
            free: Vec::new(),
            first_free_word: 0,
            partial: std::array::from_fn(|_| Vec::new()),
            fresh: Vec::new(),
            largest_object: machine_bytes,
            young_bytes: 0,
            longest_run: PAGE_BYTES,
        }
    }

    fn address(&self, page: usize) -> usize {
        self.base + page * PAGE_BYTES
    }

    /// The free cells after the run that ended at `previous`, in its page or in another.
    pub fn next_run(&mut self, class: usize, previous: usize) -> Result<Range<usize>, OutOfMemory> {
        let rest =
            previous.checked_sub(self.base + 1).and_then(|last| self.run_in(last / PAGE_BYTES, last % PAGE_BYTES + 1));
        let run = match rest {
            Some(run) => run,
            None => {
                let page = match self.partial[class].pop() {
                    Some(page) => page as usize,
                    None => self.take_pages(1)?,
                };
                let entry = &mut self.pages[page];
                (entry.usage, entry.class, entry.is_fresh) = (Use::Cells, class as u8, true);
                self.fresh.push(page as u32);
                self.run_in(page, 0).expect("the page has a free cell")
            }
        };
        self.young_bytes += run.len();
        Ok(run)
    }

    fn run_in(&self, page: usize, mut start: usize) -> Option<Range<usize>> {
        let entry = &self.pages[page];
        let size = SIZE_CLASSES[entry.class as usize] as usize;
        while start + size <= PAGE_BYTES && entry.is_marked(start) {
            start += size;
        }
        if start + size > PAGE_BYTES {
            return None;
        }
        let end =
            entry.next_mark(start).unwrap_or_else(|| PAGE_BYTES / size * size).min(start + self.longest_run * size);
        Some(self.address(page) + start..self.address(page) + end)
    }

    pub fn allocate_large(&mut self, bytes: usize) -> Result<usize, OutOfMemory> {
        if bytes > self.largest_object {
            return Err(OutOfMemory);
        }
        let span = bytes.div_ceil(PAGE_BYTES);
        let first = self.take_pages(span)?;
        for (distance, page) in self.pages[first..first + span].iter_mut().enumerate() {
            (page.usage, page.span) = (Use::Continued, distance as u32);
        }
        let entry = &mut self.pages[first];
        (entry.usage, entry.span, entry.is_fresh) = (Use::Large, span as u32, true);
        self.fresh.push(first as u32);
        self.young_bytes += span * PAGE_BYTES;
        Ok(self.address(first))
    }

    /// The lowest free pages that lie side by side, as those are the likeliest to be in the cache.
    fn take_pages(&mut self, count: usize) -> Result<usize, OutOfMemory> {
        while self.free.get(self.first_free_word) == Some(&0) {
            self.first_free_word += 1;
        }
        let mut first = self.first_free_word * 64;
        let mut page = first;
        while page < self.frontier && page - first < count {
            let bits = self.free[page / 64] >> (page % 64);
            if bits & 1 == 0 {
                page += (bits.trailing_zeros() as usize).min(64 - page % 64);
                first = page;
            } else {
                page += bits.trailing_ones() as usize;
            }
        }
        let first = first.min(self.frontier);
        if first + count > self.pages.len() {
            return Err(OutOfMemory);
        }
        self.frontier = self.frontier.max(first + count);
        self.free.resize(self.frontier.div_ceil(64), 0);
        (first..first + count).for_each(|page| self.free[page / 64] &= !(1 << (page % 64)));
        Ok(first)
    }

    fn release(&mut self, pages: Range<usize>) {
        self.first_free_word = self.first_free_word.min(pages.start / 64);
        for page in pages {
            self.pages[page].usage = Use::Free;
            self.free[page / 64] |= 1 << (page % 64);
        }
    }

    /// The object whose cell holds this address, if the cell is in use.
    pub fn object_around(&self, address: usize, mutator: &Mutator) -> Option<Object> {
        let offset = address.wrapping_sub(self.base);
        let page = offset / PAGE_BYTES;
        let entry = self.pages[..self.frontier].get(page)?;
        let cell = match entry.usage {
            Use::Free => return None,
            Use::Large => self.address(page),
            Use::Continued => self.address(page - entry.span as usize),
            Use::Cells => {
                let size = SIZE_CLASSES[entry.class as usize] as usize;
                let start = offset % PAGE_BYTES / size * size;
                let cell = self.address(page) + start;
                let run = &mutator.runs[entry.class as usize];
                let is_unreached = cell >= run.cursor.get() && run.limit.get() > self.address(page);
                let is_young = entry.is_fresh && start + size <= PAGE_BYTES && !is_unreached;
                if !is_young && !entry.is_marked(start) {
                    return None;
                }
                cell
            }
        };
        Object::at(cell + HEADER_BYTES)
    }

    /// Marks an object, and says whether it was unmarked. Objects of the image count as marked.
    #[inline]
    pub fn mark(&mut self, object: Object) -> bool {
        let offset = (object.address() - HEADER_BYTES).wrapping_sub(self.base);
        let Some(page) = self.pages.get_mut(offset / PAGE_BYTES) else { return false };
        let (word, bit) = (&mut page.marks[offset % PAGE_BYTES / 512], 1 << (offset / 8 % 64));
        let was_unmarked = *word & bit == 0;
        *word |= bit;
        was_unmarked
    }

    pub fn is_marked(&self, object: Object) -> bool {
        let offset = (object.address() - HEADER_BYTES).wrapping_sub(self.base);
        self.pages.get(offset / PAGE_BYTES).is_none_or(|page| page.is_marked(offset % PAGE_BYTES))
    }

    /// Makes every object young again, for a full collection.
    pub fn clear_marks(&mut self) {
        self.partial.iter_mut().for_each(Vec::clear);
        self.fresh.clear();
        for (index, page) in self.pages[..self.frontier].iter_mut().enumerate() {
            if matches!(page.usage, Use::Cells | Use::Large) {
                page.marks = [0; MARK_WORDS];
                self.fresh.push(index as u32);
            }
        }
    }

    /// Frees what marking left unmarked.
    pub fn sweep(&mut self) {
        let mut fresh = std::mem::take(&mut self.fresh);
        for page in fresh.drain(..).map(|page| page as usize) {
            let entry = &mut self.pages[page];
            entry.is_fresh = false;
            let (class, span) = (entry.class as usize, entry.span as usize);
            match (entry.usage, entry.marked_cells()) {
                (Use::Large, 0) => self.release(page..page + span),
                (Use::Cells, 0) => self.release(page..page + 1),
                (Use::Cells, live) if (live + 1) * SIZE_CLASSES[class] as usize <= PAGE_BYTES / 4 * 3 => {
                    self.partial[class].push(page as u32);
                }
                _ => {}
            }
        }
        self.fresh = fresh;
        self.young_bytes = 0;
    }

    /// Gives the system back the free pages beyond the first `kept_bytes` of them.
    pub fn trim(&mut self, kept_bytes: usize) {
        let mut kept = 0;
        let mut start = 0;
        for words in self.free.chunk_by(|a, b| (*a == !0) == (*b == !0)) {
            let skipped = words.iter().take_while(|word| {
                kept += word.count_ones() as usize * PAGE_BYTES;
                kept <= kept_bytes
            });
            let skipped = skipped.count();
            if words[0] == !0 && skipped < words.len() {
                let (address, bytes) =
                    (self.address((start + skipped) * 64), (words.len() - skipped) * 64 * PAGE_BYTES);
                // SAFETY: these pages are free, so nothing reads their contents.
                unsafe { libc::madvise(address as *mut _, bytes, libc::MADV_DONTNEED) };
            }
            start += words.len();
        }
    }
}
