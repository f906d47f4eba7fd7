//! Entities that are made in the image of another: a Split's copies and a Batch's packets.

use super::{Entities, Entity, Name};
use crate::base::value::Value;
use crate::engine::{BlockId, Detail, Happening, Sim};

impl Entities {
    /// With the original's attributes and age, but neither its number nor its contents.
    fn copy(&self, original: Entity) -> Entity {
        let (copy, _) = self.create(self.created(original), Value::UNDEFINED, Value::UNDEFINED);
        self.origin(original).into_iter().for_each(|origin| self.set_origin(copy, origin));
        let slots = &mut self.slab.borrow_mut().slots;
        let [from, to] =
            slots.get_disjoint_mut([original.0 as usize, copy.0 as usize]).expect("a copy has a slot of its own");
        to.fields[1..].copy_from_slice(&from.fields[1..]);
        if let Some(extras) = &from.extras {
            to.extras().own.clone_from(&extras.own);
        }
        copy
    }

    /// A packet like `first` that can be filled and offered, but does not exist until [`Sim::make_packet`].
    pub fn draft_packet(&self, first: Entity) -> Entity {
        let draft = self.copy(first);
        self.extras(draft, |extras| extras.is_wrapper = true);
        let slab = &mut *self.slab.borrow_mut();
        slab.created -= 1;
        slab.drafts += 1;
        draft
    }

    /// Before each offer: gives a draft the number that it has if it is made now.
    pub fn number_draft(&self, draft: Entity) {
        let next = self.slab.borrow().created + 1;
        self.set(draft, Name::NUMBER, Value::plain(next as f64));
    }

    /// Whether it was made only to hold a batch.
    pub fn is_wrapper(&self, packet: Entity) -> bool {
        self.extras(packet, |extras| extras.is_wrapper)
    }
}

impl Sim {
    pub fn create_copy(&self, block: BlockId, original: Entity) -> Entity {
        let copy = self.entities.copy(original);
        self.mark_ready(copy);
        self.announce(block, copy);
        copy
    }

    /// For a draft that has just been accepted.
    pub fn make_packet(&self, block: BlockId, draft: Entity) {
        {
            let slab = &mut *self.entities.slab.borrow_mut();
            slab.created += 1;
            slab.drafts -= 1;
        }
        self.announce(block, draft);
    }

    fn announce(&self, block: BlockId, entity: Entity) {
        self.check_population(block);
        self.note(Detail::Moves, move |sim| Happening::Created { entity: sim.tag(entity), block: block.index() });
    }
}
