//! The values that code reads by name.

use super::Dynamics;
use super::caller::Probe;
use super::network::Place;
use super::silent::Mode;
use super::survey::Target;
use crate::engine::{BlockId, Sim};
use crate::graph::End;
use crate::library::Reading;
use crate::value::Value;

impl Dynamics {
    /// A measure of a Stock or a Flow at this very instant.
    pub fn measure(&self, sim: &Sim, block: BlockId, port: usize) -> Option<Value> {
        Some(Value::from(match (self.network.places[block.index()], self.mode.get()) {
            (Place::Elsewhere, _) => return None,
            (Place::Stock(index), Mode::Supposing { stock, level }) if stock == index => level,
            (Place::Stock(index), _) => {
                let stock = &self.network.stocks[index];
                if stock.start.get().is_nan() {
                    self.start_stock(sim, stock);
                }
                stock.level_after(self.elapsed(sim))
            }
            (Place::Flow(flow), _) if port == 0 => self.rate(sim, flow),
            (Place::Flow(flow), _) => self.network.flows[flow].total.after(self.elapsed(sim)),
        }))
    }

    /// As it stands. In a silent pass that takes evaluating the Functions behind it.
    #[inline]
    fn current(&self, sim: &Sim, block: usize, port: usize) -> Value {
        let computed = || if self.is_real() { None } else { sim.behaviour(block).preview(sim, port) };
        self.measure(sim, BlockId::new(block), port)
            .or_else(computed)
            .unwrap_or_else(|| sim.value(sim.measure(block, port)))
    }

    /// Without reading, drawing or sending.
    pub(super) fn probe(&self, sim: &Sim, Probe { block, port, reading }: Probe) -> Value {
        let occupancy = || sim.behaviour(block).occupancy().unwrap_or_default();
        let capacity = || occupancy().capacity.map_or(f64::INFINITY, |places| places as f64);
        let busy = || (occupancy().running + occupancy().blocked) as f64;
        match reading {
            Reading::Current | Reading::Fresh | Reading::FlowSum => self.current(sim, block, port),
            Reading::Capacity => capacity().into(),
            Reading::Busy => busy().into(),
            Reading::Idle => (capacity() - busy()).max(0.0).into(),
            Reading::Waiting => occupancy().halted.into(),
            Reading::Fraction => self.fraction(sim, block, port).into(),
            Reading::Delay => self.delay_output(sim, block).into(),
            Reading::Release => self.network.flow_of(block).release.as_ref().map_or(0.0, |it| it.borrow().rate).into(),
        }
    }

    fn fraction(&self, sim: &Sim, block: usize, component: usize) -> f64 {
        let (network, elapsed) = (&self.network, self.elapsed(sim));
        let share = |stock: usize| {
            self.start_stock(sim, &network.stocks[stock]);
            network.stocks[stock].share(component, elapsed)
        };
        match network.places[block] {
            Place::Stock(stock) => share(stock),
            Place::Flow(flow) => {
                let (flow, sign) = (&network.flows[flow], network.flows[flow].wish.get());
                flow.directed(sign)[0].map_or_else(|| network.carried(flow, sign, component, elapsed), share)
            }
            Place::Elsewhere => f64::NAN,
        }
    }

    /// Reads a value, and has the reader woken when it changes.
    #[inline]
    pub(super) fn watch(&self, sim: &Sim, reader: usize, reading: Reading, end: End) -> Value {
        let probe = Probe::new(reading, end);
        let value = match (reading, self.mode.get()) {
            (Reading::Fresh, Mode::Real) => sim.ask_measure(end.block, end.port),
            (Reading::Fresh, Mode::Starting) => {
                sim.behaviour(end.block).preview(sim, end.port).unwrap_or_else(|| sim.ask_measure(end.block, end.port))
            }
            _ => self.probe(sim, probe),
        };
        self.note_read(reader, probe, value);
        value
    }

    pub(super) fn flow_sum(&self, sim: &Sim, reader: usize, target: &Target, below: Option<f64>) -> f64 {
        let counts = |&&flow: &&usize| below.is_none_or(|below| self.network.flow_of(flow).priority < below);
        self.sum_of_first_measures(sim, reader, target.related.iter().filter(counts))
    }

    pub(super) fn waiting(&self, sim: &Sim, reader: usize, target: &Target) -> f64 {
        let is_perform = sim.behaviour(target.end().block).occupancy().is_some();
        let own = self.watch(sim, reader, if is_perform { Reading::Waiting } else { Reading::Current }, target.end());
        own.number() + self.sum_of_first_measures(sim, reader, target.related.iter())
    }

    fn sum_of_first_measures<'a>(&self, sim: &Sim, reader: usize, blocks: impl Iterator<Item = &'a usize>) -> f64 {
        blocks.fold(0.0, |sum, &block| sum + self.watch(sim, reader, Reading::Current, End { block, port: 0 }).number())
    }
}
