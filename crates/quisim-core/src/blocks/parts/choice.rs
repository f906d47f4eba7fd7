//! The choice of one of several ways for the entity on offer.

use super::whole;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::{Value, rounded};
use crate::engine::{BlockId, Entity, Input, Sim};

/// Apart from the keys of kept draws.
const REFUSED: u64 = u64::MAX;

#[derive(Clone)]
pub(crate) struct Choice {
    me: BlockId,
    /// What it chooses: "outlet" or "route".
    noun: &'static str,
    count: usize,
}

impl Choice {
    pub fn new(me: BlockId, noun: &'static str, count: usize) -> Self {
        Self { me, noun, count }
    }

    /// The way that a formula picks. A negative number picks none, and one past the last stops the run.
    pub fn read(&self, sim: &Sim, formula: &Input, entity: Entity) -> Option<usize> {
        let picked = whole(sim.handling(entity, || sim.read_number(formula)).into());
        if picked >= self.count as f64 {
            self.fail(sim, formula, entity, picked);
        }
        (0.0..self.count as f64).contains(&picked).then_some(picked as usize)
    }

    #[cold]
    fn fail(&self, sim: &Sim, formula: &Input, entity: Entity, picked: f64) {
        let (id, noun, number) = (sim.title(self.me), self.noun, sim.entities.number(entity));
        let last = self.count.saturating_sub(1);
        let error =
            Diagnostic::error(format!("{id} picks {noun} {} for #{number}, but its last is {last}", rounded(picked)))
                .help(format!("{noun}s count from 0, so have the formula give 0 to {last}, or add {noun}s"));
        sim.fail(formula.source().unwrap_or(self.me), error);
    }

    /// Leaves the way with the entity, for an explanation cannot work it out again.
    pub fn note_refusal(&self, sim: &Sim, entity: Entity, way: Option<usize>) {
        sim.entities.keep_under(entity, self.me, REFUSED, way.map_or(Value::UNDEFINED, Value::from));
    }

    /// What was chosen when the entity was last refused. `None` if it has not been offered.
    pub fn at_last_refusal(&self, sim: &Sim, entity: Entity) -> Option<Option<usize>> {
        let way = sim.entities.kept_under(entity, self.me, REFUSED)?;
        Some((!way.is_undefined()).then(|| way.raw() as usize))
    }
}
