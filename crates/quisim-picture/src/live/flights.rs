//! Plays back the handovers and sends that the worker has reported. It never touches the run.

use std::collections::BTreeSet;

use quisim_core::Datum;
use quisim_core::experiment::{Activity, EntityTag, Happening, Holding};
use quisim_core::graph::Diagram;
use quisim_runner::message::{Motion, Traffic};

/// Handovers a second, when there is no hurry.
const CALM_RATE: f32 = 2.4;
/// The seconds within which a backlog should be played, after a step and in an animation.
const STEP_SECONDS: f32 = 2.5;
const ANIMATION_SECONDS: f32 = 0.6;
/// With more handovers than this waiting for their turn, an animation turns to counts.
const LONGEST_BACKLOG: f32 = 14.0;
const MOST_FLIGHTS: usize = 300;
const MOST_FIRINGS: usize = 60;
const FIRING_SECONDS: f32 = 0.8;
/// Counts give way again when a second has had fewer handovers than this.
const CALM_SECOND: u64 = 8;
/// In handovers along a single pipe.
const LONGEST_FLIGHT: f32 = 2.5;
const PULSE_LENGTH: f32 = 2.4;

/// Times count handovers from now, so one that is under way has a start below 0.
pub(super) struct Flight {
    pub entity: EntityTag,
    pub pipes: Vec<usize>,
    from: usize,
    to: usize,
    start: f32,
    end: f32,
}

struct Pulse {
    wire: usize,
    value: Datum,
    start: f32,
}

#[derive(Default)]
pub(super) struct Flights {
    flights: Vec<Flight>,
    pulses: Vec<Pulse>,
    /// The pipes of each firing, and the share of them that lies behind it. Firings wait for nothing.
    pub firings: Vec<(Vec<usize>, f32)>,
    is_stepping: bool,
    /// Those that entities have passed since they became too many or too fast to draw.
    pub busy_pipes: BTreeSet<usize>,
    /// While counts stand in: the handovers of the present second, and how much of it has gone.
    rush: Option<(u64, f32)>,
}

impl Flights {
    pub fn take(&mut self, diagram: &Diagram, motion: Motion) {
        match motion {
            Motion::Still => {}
            Motion::Jump => *self = Self::default(),
            Motion::Step(traffic) => {
                *self = Self { is_stepping: true, ..Self::default() };
                self.add(diagram, traffic);
            }
            Motion::Animation(traffic) => {
                if self.is_stepping {
                    *self = Self::default();
                }
                self.add(diagram, traffic);
            }
        }
    }

    fn add(&mut self, diagram: &Diagram, Traffic { steps, counts }: Traffic) {
        let firings =
            steps.iter().flatten().flatten().filter_map(|it| {
                if let Happening::Fired { pipes, .. } = it { Some((pipes.clone(), 0.0)) } else { None }
            });
        self.firings.extend(firings.take(MOST_FIRINGS.saturating_sub(self.firings.len()).min(if self.is_stepping {
            MOST_FIRINGS
        } else {
            2
        })));
        if let Some(steps) = steps.filter(|_| self.rush.is_none()) {
            steps.into_iter().for_each(|step| self.schedule(diagram, step));
            if self.is_stepping || self.backlog() <= LONGEST_BACKLOG && self.flights.len() <= MOST_FLIGHTS {
                return;
            }
        }
        self.flights.clear();
        self.rush.get_or_insert_default().0 += counts.iter().map(|(_, count)| count).sum::<u64>();
        self.busy_pipes.extend(counts.into_iter().map(|(pipe, _)| pipe));
    }

    /// A handover waits for the one before it in its step, and for all that involve its blocks.
    fn schedule(&mut self, diagram: &Diagram, step: Vec<Happening>) {
        let mut turn = 0.0;
        for happening in step {
            match happening {
                Happening::Moved { entity, pipes } => {
                    let (Some(&first), Some(&last)) = (pipes.first(), pipes.last()) else { continue };
                    let (from, to) = (diagram.links[first].from.block, diagram.links[last].to.block);
                    let rivals = self
                        .flights
                        .iter()
                        .filter(|other| [other.from, other.to].iter().any(|block| [from, to].contains(block)));
                    let start = rivals.map(|other| other.end).fold(turn, f32::max);
                    turn = start + (0.5 + 0.5 * pipes.len() as f32).min(LONGEST_FLIGHT);
                    self.flights.push(Flight { entity, pipes, from, to, start, end: turn });
                }
                Happening::Sent { wire, value } | Happening::Drawn { wire, value } => {
                    self.pulses.push(Pulse { wire, value, start: turn });
                }
                _ => {}
            }
        }
    }

    fn backlog(&self) -> f32 {
        self.flights.iter().map(|flight| flight.end).fold(0.0, f32::max)
    }

    pub fn pass(&mut self, seconds: f32, is_animating: bool) {
        let rate = CALM_RATE.max(self.backlog() / if self.is_stepping { STEP_SECONDS } else { ANIMATION_SECONDS });
        for flight in &mut self.flights {
            (flight.start, flight.end) = (flight.start - seconds * rate, flight.end - seconds * rate);
        }
        self.flights.retain(|flight| flight.end > 0.0);
        self.pulses.iter_mut().for_each(|pulse| pulse.start -= seconds * rate);
        self.firings.iter_mut().for_each(|(_, share)| *share += seconds / FIRING_SECONDS);
        self.firings.retain(|(_, share)| *share < 1.0);
        self.pulses.retain(|pulse| pulse.start > -PULSE_LENGTH);
        if let Some((handovers, gone)) = self.rush.filter(|_| is_animating) {
            self.rush = if gone < 1.0 {
                Some((handovers, gone + seconds))
            } else {
                (handovers >= CALM_SECOND).then_some((0, 0.0))
            };
            self.busy_pipes.retain(|_| self.rush.is_some());
        }
    }

    pub fn is_moving(&self) -> bool {
        !self.flights.is_empty() || !self.pulses.is_empty() || !self.firings.is_empty()
    }

    /// Each with the share of its way that lies behind it.
    pub fn under_way(&self) -> impl Iterator<Item = (&Flight, f32)> {
        self.flights
            .iter()
            .filter(|flight| flight.start <= 0.0)
            .map(|flight| (flight, flight.start / (flight.start - flight.end)))
    }

    /// Wire, value and share of the way.
    pub fn pulses(&self) -> impl Iterator<Item = (usize, &Datum, f32)> {
        let begun = self.pulses.iter().filter(|pulse| pulse.start <= 0.0);
        begun.map(|pulse| (pulse.wire, &pulse.value, -pulse.start / PULSE_LENGTH))
    }

    pub fn bound_for(&self, block: usize) -> usize {
        self.flights.iter().filter(|flight| flight.to == block).count()
    }

    /// What a block holds as far as the playback has come: not yet those on their way, and still those waiting to go.
    pub fn shown(&self, block: usize, holding: &Holding) -> Holding {
        let flights_of = |number| self.flights.iter().filter(move |flight| flight.entity.number == number);
        let is_next =
            |flight: &Flight| flights_of(flight.entity.number).next().is_some_and(|next| std::ptr::eq(next, flight));
        let leaving =
            self.flights.iter().filter(|flight| flight.from == block && flight.start > 0.0 && is_next(flight));
        let mut entities: Vec<_> = leaving.map(|flight| (flight.entity.clone(), Activity::Standing)).collect();
        entities.extend(holding.entities.iter().filter(|(tag, _)| flights_of(tag.number).next().is_none()).cloned());
        Holding { count: holding.count + entities.len() - holding.entities.len(), entities }
    }
}

#[cfg(test)]
mod tests {
    use quisim_core::model::Draft;

    use super::*;

    fn tag(number: u64) -> EntityTag {
        EntityTag { number, color: "".into(), symbol: "".into(), group: None, inner: 0, origin: None }
    }

    fn moves(moves: &[(u64, usize)]) -> Traffic {
        let step = moves.iter().map(|&(number, pipe)| Happening::Moved { entity: tag(number), pipes: vec![pipe] });
        Traffic { steps: Some(vec![step.collect()]), counts: moves.iter().map(|&(_, pipe)| (pipe, 1)).collect() }
    }

    const LINE: &str = "Queue { id: a } Perform { id: b } Leave { id: c }
        Pipe { from: a.outlet; to: b.inlet } Pipe { from: b.outlet; to: c.inlet }";

    #[test]
    fn the_next_customer_stays_in_line_until_the_last_has_gone() {
        let mut flights = Flights::default();
        flights.take(&Draft::new(LINE).diagram, Motion::Step(moves(&[(1, 1), (2, 0)])));
        let served = Holding { count: 1, entities: vec![(tag(2), Activity::Running { duration: 1.0, ends: 2.0 })] };
        let seen = |flights: &Flights| {
            let travelling = flights.under_way().map(|(flight, _)| flight.entity.number).collect();
            (flights.shown(0, &Holding::default()).count, travelling, flights.shown(1, &served).count)
        };
        assert_eq!(seen(&flights), (1, vec![1], 0));
        flights.pass(1.1 / CALM_RATE, false);
        assert_eq!(seen(&flights), (0, vec![2], 0));
        flights.pass(1.0 / CALM_RATE, false);
        assert_eq!(seen(&flights), (0, vec![], 1));
    }

    #[test]
    fn counts_stand_in_during_a_rush_only() {
        let (mut flights, draft) = (Flights::default(), Draft::new(LINE));
        for number in 0..40 {
            flights.take(&draft.diagram, Motion::Animation(moves(&[(number, 0)])));
        }
        assert!(!flights.is_moving() && flights.busy_pipes.contains(&0));
        (0..30).for_each(|_| flights.pass(0.1, true));
        flights.take(&draft.diagram, Motion::Animation(moves(&[(40, 0)])));
        assert!(flights.is_moving() && flights.busy_pipes.is_empty());
    }
}
