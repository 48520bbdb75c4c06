//! Assignment to a tuple of places.

use super::Desugarer;
use super::assignment::LOCATION;
use crate::build::*;
use crate::context::Lowered;
use crate::head::Head;
use crate::tree::{Node, is_placeholder};

/// Whether both sides are plain tuples of one length, so that no tuple need be built.
pub fn is_parallel(places: &Node, values: &Node) -> bool {
    let is_special = |part: &Node| matches!(part.head(), Some(Head::Splat | Head::Parameters | Head::Assign));
    let is_plain = |side: &Node| side.is(Head::Tuple) && !side.children.iter().any(is_special);
    is_plain(places) && is_plain(values) && places.children.len() == values.children.len()
}

impl Desugarer<'_> {
    pub(super) fn parallel_assignment(&mut self, places: Vec<Node>, values: Vec<Node>) -> Lowered<Node> {
        let mut statements = Vec::new();
        let values: Vec<Node> = self.lower_all(values)?;
        let values: Vec<Node> = values.into_iter().map(|value| self.unit.hold(value, &mut statements)).collect();
        let mut pairs: Vec<(Node, Node)> = places.into_iter().zip(values.iter().cloned()).collect();
        // The value computed last can go straight to its variable, if that is assigned first.
        if let Some(((last, _), others)) = pairs.split_last()
            && last.name().is_some()
            && others.iter().all(|(place, _)| place.name().is_some() && place.name() != last.name())
        {
            pairs.rotate_right(1);
        }
        for (place, value) in pairs {
            statements.push(self.assign_to(place, value)?);
        }
        Ok(after(statements, if_used(tuple(values))))
    }

    pub(super) fn destructure(&mut self, places: Vec<Node>, value: Node) -> Lowered<Node> {
        let mut statements = Vec::new();
        let is_kept = value.name().is_some_and(|name| !places.iter().any(|place| place.mentions(name)));
        let value = if is_kept { value } else { self.unit.hold(value, &mut statements) };
        if places.iter().any(|place| place.is(Head::Parameters)) {
            self.destructure_properties(places, &value, &mut statements)?;
        } else {
            self.destructure_elements(places, &value, &mut statements)?;
        }
        Ok(after(statements, if_used(value)))
    }

    fn destructure_properties(&mut self, mut places: Vec<Node>, value: &Node, out: &mut Vec<Node>) -> Lowered<()> {
        if places.len() != 1 {
            return self.invalid(LOCATION, &form(Head::Tuple, places));
        }
        for place in places.remove(0).children {
            let mut name = &place;
            while name.is(Head::Const) || name.is(Head::Typed) {
                name = name.children.first().unwrap_or(value);
            }
            let Some(name) = name.spelling() else { return self.invalid(LOCATION, &place) };
            out.push(self.assign_to(place, call_base("getproperty", [value.clone(), symbol(name)]))?);
        }
        Ok(())
    }

    fn destructure_elements(&mut self, places: Vec<Node>, value: &Node, out: &mut Vec<Node>) -> Lowered<()> {
        if places.iter().filter(|place| place.is(Head::Splat)).count() > 1 {
            return self.fail("multiple \"...\" on lhs of assignment");
        }
        let mut places = places.into_iter();
        let (mut source, mut position, mut state) = (value.clone(), 0, None);
        // A store into a container waits until the iteration is over, as it may change what is iterated.
        let mut stores = Vec::new();
        while let Some(mut place) = places.next() {
            let following = places.len();
            let element = match place.take_parts(Head::Splat) {
                Some([rest]) if following == 0 => {
                    if rest.symbol().is_some_and(is_placeholder) {
                        break;
                    }
                    place = rest;
                    call_base("rest", prepend(source.clone(), state.take()))
                }
                Some([middle]) => {
                    let arguments = [source, integer(following)].into_iter().chain(state.take());
                    let halves = self.unit.hold(call_base("split_rest", arguments), out);
                    (place, source, position) = (middle, self.unit.hold(field(halves.clone(), 2), out), 0);
                    field(halves, 1)
                }
                None => {
                    position += 1;
                    let arguments = [source.clone(), integer(position)].into_iter().chain(state.take());
                    let step = self.unit.hold(call_base("indexed_iterate", arguments), out);
                    state = Some(field(step.clone(), 2));
                    field(step, 1)
                }
            };
            if place.spelling().is_some() {
                out.push(self.assign_to(place, element)?);
            } else {
                let element = self.unit.hold(element, out);
                stores.push(self.assign_to(place, element)?);
            }
        }
        out.append(&mut stores);
        Ok(())
    }
}
