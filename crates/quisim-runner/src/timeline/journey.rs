//! Where one entity has been.

use quisim_core::experiment::Happening;

use super::moment::Moment;

pub(super) struct Journey {
    pub number: u64,
    /// All up to here is recorded, and nothing later.
    known: Moment,
    legs: Vec<(Moment, f64, Happening)>,
}

impl Journey {
    /// The entity did not exist at `start`.
    pub fn new(number: u64, start: Moment) -> Self {
        Self { number, known: start, legs: Vec::new() }
    }

    pub fn is_of_run(&self, moment: Moment) -> bool {
        self.known.run == moment.run
    }

    /// From where on steps have to be listened to; `None` once there is no more to learn.
    pub fn frontier(&self) -> Option<Moment> {
        let last_move = self.legs.iter().rfind(|leg| !matches!(leg.2, Happening::Units { .. }));
        let has_left = matches!(last_move, Some((.., Happening::Left { .. })));
        (!has_left && !self.known.is_over).then_some(self.known)
    }

    /// `step` has led from the frontier to `reached`.
    pub fn record(&mut self, reached: Moment, step: &[(f64, Happening)]) {
        self.known = reached;
        for (time, happening) in step {
            let number = match happening {
                Happening::Created { entity, .. }
                | Happening::Moved { entity, .. }
                | Happening::Left { entity, .. } => Some(entity.number),
                Happening::Units { entity, .. } => *entity,
                _ => None,
            };
            if number == Some(self.number) {
                self.legs.push((reached, *time, happening.clone()));
            }
        }
    }

    pub fn forget_after(&mut self, moment: Moment) {
        self.legs.retain(|leg| leg.0 <= moment);
        self.known = self.known.min(moment);
    }

    pub fn up_to(&self, moment: Moment) -> impl DoubleEndedIterator<Item = (f64, Happening)> {
        let passed = &self.legs[..self.legs.partition_point(|leg| leg.0 <= moment)];
        passed.iter().map(|(_, time, happening)| (*time, happening.clone()))
    }
}
