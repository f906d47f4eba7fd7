//! Tells a Stock that steps which are too long throw back and forth from one that really swings.
//!
//! A step multiplies a level's distance from its balance by `z = 1 + λ·dt`. Swings that take `n` steps and grow by `g`
//! in each have `z = g·e^(iπ/n)`, which tells how much of the growth is the system's and how much the steps'.

use std::f64::consts::PI;

use super::Dynamics;
use super::network::Stock;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::rounded;
use crate::engine::{BlockId, Sim};

/// Noise seldom makes this many swings of one step each grow by the same factor.
const STEADY_SWINGS: u32 = 4;
const STEADINESS: f64 = 1e-3;
/// Nor does it make this many of any length each grow by at least this factor, and so far in all.
const WILD_SWINGS: u32 = 9;
const WILD_GROWTH: f64 = 1.2;
const WILD_TOTAL: f64 = 100.0;

/// A swing is the way from one turning point of a level to the next, as seen at the grid points.
#[derive(Clone, Default)]
pub(super) struct Swings {
    level: Option<f64>,
    /// The slope that a Runge-Kutta step began with.
    expected: f64,
    /// The swing under way, with its sign, and the steps that it has taken.
    swing: f64,
    steps: f64,
    last: f64,
    largest: f64,
    last_growth: f64,
    steady: u32,
    /// The same count for swings that do not grow.
    ringing: u32,
    wild: u32,
    before_wild: f64,
}

/// The growth of the swings in one step, and the steps that one takes.
struct Divergence {
    growth: f64,
    steps: f64,
}

impl Swings {
    pub fn expect(&mut self, slope: f64) {
        self.expected = slope;
    }

    fn observe(&mut self, level: f64) -> Option<Divergence> {
        let change = level - self.level.replace(level)?;
        // A Runge-Kutta step that is too long overshoots within itself, and ends on the side where it began.
        let has_turned = change * self.swing < 0.0 || change * self.expected < 0.0 && self.swing != 0.0;
        let divergence = has_turned.then(|| self.end_swing()).flatten();
        self.swing += change;
        self.steps += f64::from(self.swing != 0.0);
        divergence.filter(|_| change.abs() > 1e-9 * level.abs())
    }

    fn end_swing(&mut self) -> Option<Divergence> {
        let (swing, steps) = (std::mem::take(&mut self.swing).abs(), std::mem::take(&mut self.steps));
        let factor = swing / std::mem::replace(&mut self.last, swing);
        let is_growing = factor.is_finite() && factor > 1.0 + 1e-6;
        let is_as_before = (factor / std::mem::replace(&mut self.last_growth, factor) - 1.0).abs() < STEADINESS;
        self.steady =
            if is_growing && steps == 1.0 { 2 + u32::from(is_as_before) * self.steady.saturating_sub(1) } else { 0 };
        let rings = !is_growing && steps == 1.0 && factor > 0.0;
        self.ringing = if rings { 2 + u32::from(is_as_before) * self.ringing.saturating_sub(1) } else { 0 };
        if self.ringing == STEADY_SWINGS {
            return Some(Divergence { growth: factor.min(1.0), steps });
        }
        (self.wild, self.before_wild) =
            if is_growing && factor >= WILD_GROWTH { (self.wild + 1, self.before_wild) } else { (1, swing) };
        let is_record = swing > self.largest;
        self.largest = self.largest.max(swing);
        let is_wild = self.wild >= WILD_SWINGS && swing >= WILD_TOTAL * self.before_wild;
        if !is_record || !is_wild && self.steady < STEADY_SWINGS {
            return None;
        }
        let growth = factor.powf(steps.recip());
        let is_owed_to_steps = growth * (PI / steps).cos().max(0.0).powi(2) <= 1.0;
        is_owed_to_steps.then_some(Divergence { growth, steps })
    }
}

impl Divergence {
    /// A power of ten. Swings of several steps have little damping, and need far shorter steps for it to show.
    fn fitting_dt(&self, dt: f64) -> f64 {
        let (sine, cosine) = (PI / self.steps).sin_cos();
        let speed = (self.growth * cosine - 1.0).hypot(self.growth * sine) / dt;
        let share = if self.steps > 1.0 { 0.005 } else { 0.3 };
        10f64.powf((share / speed).log10().floor())
    }
}

impl Dynamics {
    /// Is called at each grid point of a model whose `dt` nobody has chosen.
    pub(super) fn watch_for_divergence(&self, sim: &Sim) {
        for stock in &self.network.stocks {
            let divergence = stock.swings.borrow_mut().observe(stock.level.value.get());
            if let Some(divergence) = divergence.filter(|_| self.has_feedback(stock)) {
                let (id, dt) = (&sim.graph.blocks[stock.block].id, self.plan.grid.dt);
                let help = format!("set Steering's dt to {} or less", rounded(divergence.fitting_dt(dt)));
                let overshoots = |how: &str| {
                    format!("{id} overshoots back and forth{how}, as steps of {} are too long for it", rounded(dt))
                };
                if divergence.growth > 1.0 {
                    sim.fail(
                        BlockId::new(stock.block),
                        Diagnostic::error(overshoots(" with growing swings")).help(help),
                    );
                } else {
                    let span = sim.graph.blocks[stock.block].span.clone();
                    sim.warn_in_run(Diagnostic::warning(overshoots("")).at(span).help(help));
                }
            }
        }
    }

    fn has_feedback(&self, stock: &Stock) -> bool {
        let flows = stock.flows.iter().map(|&flow| self.network.flows[flow].block);
        self.bindings.may_read_any(flows, |block| self.network.stocks.iter().any(|stock| stock.block == block))
    }
}
