//! Values that are alive although no object or stack refers to them.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use crate::{Value, collect, image};

thread_local! {
    static LISTS: RefCell<Vec<Weak<RefCell<Vec<Value>>>>> = const { RefCell::new(Vec::new()) };
}

/// A list of values that stay alive as long as it does.
pub struct Roots(Rc<RefCell<Vec<Value>>>);

impl Roots {
    pub fn new() -> Roots {
        Roots::from(Vec::new())
    }

    /// Adds a value, and gives it back.
    pub fn push(&self, value: Value) -> Value {
        self.0.borrow_mut().push(value);
        value
    }

    /// Lends the values. `work` may collect, but not change this list.
    pub fn with<T>(&self, work: impl FnOnce(&[Value]) -> T) -> T {
        work(&self.0.borrow())
    }

    /// Changes the list. `work` may not collect.
    pub fn edit<T>(&self, work: impl FnOnce(&mut Vec<Value>) -> T) -> T {
        work(&mut self.0.borrow_mut())
    }
}

impl From<Vec<Value>> for Roots {
    fn from(values: Vec<Value>) -> Roots {
        let list = Rc::new(RefCell::new(values));
        LISTS.with_borrow_mut(|lists| {
            while lists.last().is_some_and(|last| last.strong_count() == 0) {
                lists.pop();
            }
            lists.push(Rc::downgrade(&list));
        });
        Roots(list)
    }
}

impl Default for Roots {
    fn default() -> Roots {
        Roots::new()
    }
}

pub(crate) fn each_listed(mut visit: impl FnMut(Value)) {
    LISTS.with_borrow_mut(|lists| {
        lists
            .retain(|list| list.upgrade().inspect(|list| list.borrow().iter().copied().for_each(&mut visit)).is_some());
    });
}

/// Keeps a value alive for ever, and gives it back.
pub fn pin(value: Value) -> Value {
    if let Some(object) = value.object().filter(|object| !object.is_in_image()) {
        collect::pin(object);
    }
    value
}

/// One of the few numbered values from which everything in the image is reached.
#[inline]
pub fn root(number: usize) -> Value {
    image::header().roots[number].get()
}

pub fn set_root(number: usize, value: Value) {
    image::header().roots[number].set(value);
}
