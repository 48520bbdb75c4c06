//! The stacks that are not running. Each but the thread's first belongs to an object, and keeps values alive only
//! while that object is itself alive.

use std::cell::RefCell;
use std::ops::Range;

use foldhash::HashMap;

use crate::space::Space;
use crate::{Collection, Object, mutator};

#[derive(Default)]
struct Stacks {
    paused: HashMap<Option<Object>, Paused>,
    /// The owners of those that have run since the last collection, and so may refer to young objects.
    recent: Vec<Option<Object>>,
    abandoned: Vec<Object>,
}

#[derive(Default)]
struct Paused {
    /// Empty while it runs.
    extent: Range<usize>,
    is_recent: bool,
}

thread_local! {
    static STACKS: RefCell<Stacks> = RefCell::default();
}

/// Says which addresses of a stack are in use while it waits; none once it runs again.
///
/// # Safety
/// They must stay mapped until this is next called for the owner, it is forgotten, or it is given back as abandoned.
pub unsafe fn set_paused_stack(owner: Option<Object>, extent: Range<usize>) {
    STACKS.with_borrow_mut(|stacks| {
        let paused = stacks.paused.entry(owner).or_default();
        paused.extent = extent;
        if !std::mem::replace(&mut paused.is_recent, true) {
            stacks.recent.push(owner);
        }
    });
}

pub fn forget_stack(owner: Object) {
    STACKS.with_borrow_mut(|stacks| stacks.paused.remove(&Some(owner)));
}

/// The addresses at which the owners of stacks were, that were found dead.
pub fn take_abandoned_stacks() -> Vec<Object> {
    STACKS.with_borrow_mut(|stacks| std::mem::take(&mut stacks.abandoned))
}

/// The objects that the words at these addresses may point into. It must be asked while the old marks stand.
///
/// # Safety
/// The addresses must be mapped.
pub(crate) unsafe fn objects_on(extent: Range<usize>, space: &Space) -> impl Iterator<Item = Object> {
    let thread = mutator();
    // SAFETY: the caller vouches for the range.
    let words = extent.step_by(8).map(|slot| unsafe { (slot as *const usize).read_volatile() });
    words.filter_map(move |word| space.object_around(word, thread))
}

/// Adds to `roots` what paused stacks keep alive in any case, and gives what each keeps alive only if its owner is.
pub(crate) fn scan_paused(kind: Collection, space: &Space, roots: &mut Vec<Object>) -> HashMap<Object, Vec<Object>> {
    // SAFETY: `set_paused_stack` asks this of its caller.
    let objects = |paused: &Paused| unsafe { objects_on(paused.extent.clone(), space) };
    STACKS.with_borrow_mut(|stacks| {
        for owner in stacks.recent.drain(..) {
            let Some(paused) = stacks.paused.get_mut(&owner) else { continue };
            paused.is_recent = false;
            if kind == Collection::Young {
                roots.extend(objects(paused).chain(owner));
            }
        }
        let mut owned = HashMap::default();
        for (owner, paused) in stacks.paused.iter().filter(|_| kind == Collection::Full) {
            match *owner {
                Some(owner) if !paused.extent.is_empty() => drop(owned.insert(owner, objects(paused).collect())),
                _ => roots.extend(objects(paused).chain(*owner)),
            }
        }
        owned
    })
}

pub(crate) fn abandon(owners: impl Iterator<Item = Object>) {
    STACKS.with_borrow_mut(|stacks| {
        for owner in owners {
            stacks.paused.remove(&Some(owner));
            stacks.abandoned.push(owner);
        }
    });
}
