//! What an Assign's code has written during an offer, which may yet be refused.

use std::cell::RefCell;

use crate::base::value::Value;
use crate::engine::{BlockId, Entity, Name, Sim};

#[derive(Clone, Default)]
pub(crate) struct Changes {
    /// With their old values.
    attributes: RefCell<Vec<(Name, Value)>>,
    /// With their old values during the offer, and with their new ones after it.
    variables: RefCell<Vec<(BlockId, Value)>>,
}

impl Changes {
    pub(super) fn write_attribute(&self, sim: &Sim, entity: Entity, name: Name, value: Value) {
        note_first(&self.attributes, name, sim.entities.set(entity, name, value));
    }

    pub(super) fn write_variable(&self, sim: &Sim, variable: BlockId, value: Value) {
        let measure = sim.measure(variable.index(), 0);
        sim.react(variable.index());
        note_first(&self.variables, variable, sim.value(measure));
        sim.store(measure, value);
    }

    pub fn begin_offer(&self) {
        self.attributes.borrow_mut().clear();
        self.variables.borrow_mut().clear();
    }

    /// Such as "entity.type = 2, stock = 3", while the offer is under way.
    pub fn describe(&self, sim: &Sim, entity: Entity) -> String {
        let (attributes, variables) = (self.attributes.borrow(), self.variables.borrow());
        let attributes = (attributes.iter())
            .map(|&(name, _)| (format!("entity.{}", name.text(&sim.pool)), sim.entities.get(entity, name)));
        let variables =
            variables.iter().map(|&(it, _)| (sim.id(it).to_string(), sim.value(sim.measure(it.index(), 0))));
        let writes: Vec<String> = attributes
            .chain(variables)
            .map(|(name, value)| format!("{name} = {}", sim.pool.datum(value).rounded()))
            .collect();
        if writes.is_empty() { "nothing".to_owned() } else { writes.join(", ") }
    }

    /// An accepted entity may not move at once, or at all. So the Variables go back either way, until [`Self::commit`].
    pub fn end_offer(&self, sim: &Sim, entity: Entity, is_accepted: bool) {
        for (variable, value) in self.variables.borrow_mut().iter_mut() {
            let measure = sim.measure(variable.index(), 0);
            sim.store(measure, std::mem::replace(value, sim.value(measure)));
        }
        for &(name, value) in self.attributes.borrow().iter().filter(|_| !is_accepted) {
            sim.entities.set(entity, name, value);
        }
    }

    /// The entity that was accepted last moves. All Variables change before the first is sent.
    pub fn commit(&self, sim: &Sim) {
        let variables = self.variables.borrow();
        variables.iter().for_each(|&(variable, value)| sim.store(sim.measure(variable.index(), 0), value));
        variables.iter().for_each(|&(variable, _)| sim.announce_assignment(variable));
    }
}

fn note_first<K: PartialEq>(noted: &RefCell<Vec<(K, Value)>>, key: K, value: Value) {
    let noted = &mut *noted.borrow_mut();
    if noted.iter().all(|(other, _)| *other != key) {
        noted.push((key, value));
    }
}
