//! What the eye has yet to catch up with. It never touches the run.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use quisim_core::blocks::types;
use quisim_core::experiment::Happening;
use quisim_core::graph::Diagram;
use quisim_runner::message::{Frame, Motion};

use super::flights::Flights;
use crate::scene::Crowd;

/// A sentence names no more entities than this.
pub(crate) const MOST_SPOKEN_OF: usize = 3;

#[derive(Default)]
pub struct Playback {
    pub(super) flights: Flights,
    pub crowd: Crowd,
    /// The largest size that each Stock has been seen at.
    pub(crate) peaks: HashMap<usize, f64>,
    /// The last frame's Spaces in pixels, by their blocks and by whether the theme is dark.
    pub(super) spaces: RefCell<HashMap<(usize, bool), Arc<crate::Image>>>,
    /// The entities that the last step has moved, unless that was part of an animation.
    pub(super) spoken_of: Vec<u64>,
}

impl Playback {
    /// Takes the motion out of a new frame.
    pub fn take(&mut self, diagram: &Diagram, frame: &mut Frame) {
        // The worker's text may still end in scenery that has gone from this one.
        let is_stock = |block: usize| diagram.blocks.get(block).is_some_and(|it| it.is(types::STOCK));
        for (block, state) in frame.blocks.iter().filter(|(block, _)| is_stock(*block)) {
            let peak = self.peaks.entry(*block).or_default();
            *peak = state.measures[0].leaves().iter().map(|level| level.number().abs()).fold(*peak, f64::max);
        }
        self.spaces.get_mut().clear();
        match frame.motion {
            Motion::Still => {}
            Motion::Animation(_) => self.spoken_of.clear(),
            Motion::Jump | Motion::Step(_) => {
                self.spoken_of =
                    super::words::movers(&frame.account.0).map(|(number, _)| number).take(MOST_SPOKEN_OF).collect()
            }
        }
        if let Motion::Step(traffic) | Motion::Animation(traffic) = &frame.motion {
            for happening in traffic.steps.iter().flatten().flatten() {
                if let Happening::Moved { entity, pipes } = happening
                    && let (Some(&first), Some(&last)) = (pipes.first(), pipes.last())
                {
                    self.crowd.expect(entity, diagram.links[first].from.block, diagram.links[last].to.block);
                }
            }
        }
        self.flights.take(diagram, std::mem::take(&mut frame.motion));
    }

    /// For another run, whose entities have the same numbers.
    pub fn start_over(&mut self) {
        *self = Self { peaks: std::mem::take(&mut self.peaks), ..Self::default() };
    }

    pub fn pass(&mut self, seconds: f32, is_animating: bool) {
        self.flights.pass(seconds, is_animating);
    }

    pub fn is_moving(&self) -> bool {
        self.flights.is_moving() || self.crowd.is_moving()
    }
}
