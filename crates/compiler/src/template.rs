//! Literals as data: a graph of objects that was built once, which each evaluation reads in place or copies.

use std::cell::RefCell;

use foldhash::{HashMap, HashSet};
use limpid_heap::{Form, Object, Value, pin};
use limpid_object::*;
use smallvec::SmallVec;

const LARGEST_BYTES: usize = 64 << 10;

pub struct Template {
    /// What a copy must make anew: the mutable objects, and the boxes that lead to them. The root is first.
    objects: Vec<Object>,
    /// Each reference between them: the object, the offset within it, and the object that it refers to.
    links: Vec<(usize, usize, usize)>,
}

thread_local! {
    static HOMES: RefCell<HashMap<Object, (&'static Template, usize)>> = RefCell::default();
}

fn references(object: Object) -> Vec<(usize, Object)> {
    let mut found = Vec::new();
    // SAFETY: the slots are those of a live object.
    object.each_reference(|slot| {
        found.extend(unsafe { *slot }.object().map(|child| (slot as usize - object.address(), child)))
    });
    found
}

impl Template {
    /// `own` holds the mutable objects that belong to the value. Fails if it is large, and gives none if it needs no copy.
    pub fn of(value: Value, own: &HashSet<Object>) -> Result<Option<&'static Template>, ()> {
        let mut template = Template { objects: Vec::new(), links: Vec::new() };
        let mut budget = LARGEST_BYTES;
        let root = value.object().map(|root| template.add(root, own, false, &mut budget, 0)).transpose()?.flatten();
        Ok(root.map(|_| {
            pin(value);
            let template = &*Box::leak(Box::new(template));
            HOMES.with_borrow_mut(|homes| {
                homes.extend(template.objects.iter().enumerate().map(|(index, &object)| (object, (template, index))))
            });
            template
        }))
    }

    /// Gives the object's index, or none if copies may share it.
    fn add(
        &mut self,
        object: Object,
        own: &HashSet<Object>,
        is_buffer: bool,
        budget: &mut usize,
        depth: usize,
    ) -> Result<Option<usize>, ()> {
        let is_own = is_buffer || own.contains(&object);
        if !is_own && (type_of(object.value()).is_mutable() || is_type(object.value())) {
            return Ok(None);
        }
        if let Some(known) = self.objects.iter().position(|&known| known == object) {
            return Ok(Some(known));
        }
        *budget = budget.checked_sub(64 + object.size()).filter(|_| depth < 100).ok_or(())?;
        let (index, links) = (self.objects.len(), self.links.len());
        self.objects.push(object);
        for (offset, child) in references(object) {
            let is_buffer = object.type_index().shape().form == Form::Array && offset == array::OWNER_OFFSET as usize;
            let target = self.add(child, own, is_buffer, budget, depth + 1)?;
            self.links.extend(target.map(|target| (index, offset, target)));
        }
        if !is_own && self.links.len() == links {
            self.objects.pop();
            return Ok(None);
        }
        Ok(Some(index))
    }

    pub fn value(&self) -> Value {
        self.objects[0].value()
    }

    /// The root, if it is an array that holds its own elements and nothing else that a copy needs.
    pub fn flat_array(&self) -> Option<Array> {
        let is_whole = |array: &Array| array.capacity() == array.length() && array.front_room() == 0;
        self.value().cast().filter(|_| self.objects.len() == 1 && self.links.len() == 1).filter(is_whole)
    }

    /// A copy of each object, the root first.
    pub fn copy(&self) -> SmallVec<[Object; 8]> {
        let copies: SmallVec<[Object; 8]> = self.objects.iter().map(|object| object.duplicate()).collect();
        for &(from, offset, to) in &self.links {
            // SAFETY: the offset is that of a reference in a young object, and the target is a copy of the old one.
            unsafe { copies[from].redirect(offset, copies[to]) };
        }
        copies
    }
}

/// The heap objects that stand for those of frames and templates, on the way to a throw.
#[derive(Default)]
pub struct RealObjects {
    copies: HashMap<Object, Object>,
    alive: limpid_heap::Roots,
}

impl RealObjects {
    /// The value, with a copy on the heap in place of each part that lies in a frame or a template.
    pub fn of(&mut self, value: Value) -> Value {
        value.object().map_or(value, |object| self.object(object, 0).value())
    }

    fn object(&mut self, object: Object, depth: usize) -> Object {
        if let Some(&known) = self.copies.get(&object) {
            return known;
        }
        if let Some((template, index)) = HOMES.with_borrow(|homes| homes.get(&object).copied()) {
            let copies = template.copy();
            self.alive.push(copies[0].value());
            self.copies.extend(template.objects.iter().copied().zip(copies.iter().copied()));
            return copies[index];
        }
        let is_in_frame = object.is_in_frame();
        // Only what compiled code has just built can hold them, and `Usage` lets that nest no deeper.
        if !is_in_frame
            && (type_of(object.value()).is_mutable() || is_type(object.value()) || depth > crate::escape::DEEPEST_BOXES)
        {
            return object;
        }
        let mut real = object;
        let mut make_real = |objects: &mut RealObjects| {
            if real == object {
                real = object.duplicate();
                objects.alive.push(real.value());
                objects.alive.push(if is_in_frame { Value::NOTHING } else { object.value() });
                objects.copies.insert(object, real);
            }
            real
        };
        let mut result = if is_in_frame { make_real(self) } else { object };
        for (offset, child) in references(object) {
            let real_child = self.object(child, if is_in_frame { 0 } else { depth + 1 });
            if real_child != child {
                result = make_real(self);
                // SAFETY: the offset is that of a reference in a young object, and the target is a copy of the old one.
                unsafe { result.redirect(offset, real_child) };
            }
        }
        result
    }
}
