//! The values that move on between events, as code reads them by name.

use super::Dynamics;
use super::network::Place;
use super::silent::Mode;
use crate::base::value::Value;
use crate::engine::{BlockId, Sim};
use crate::graph::End;
use crate::names::{Continuum, Probe};
use crate::script::library::Reading;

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
}

impl Continuum for Dynamics {
    #[inline]
    fn probe(&self, sim: &Sim, Probe { block, port, reading, .. }: Probe) -> Option<Value> {
        match reading {
            Reading::Current | Reading::Fresh | Reading::FlowSum => {
                // A silent pass evaluates the Functions behind a value, as nothing that they work out is sent.
                let computed = || if self.is_real() { None } else { sim.preview_measure(block, port) };
                self.measure(sim, BlockId::new(block), port).or_else(computed)
            }
            Reading::Fraction => Some(self.fraction(sim, block, port).into()),
            Reading::Delay => Some(self.delay_output(sim, block).into()),
            Reading::Release => {
                Some(self.network.flow_of(block).release.as_ref().map_or(0.0, |it| it.borrow().rate).into())
            }
            _ => None,
        }
    }

    fn ask_silently(&self, sim: &Sim, End { block, port }: End) -> Option<Value> {
        let ask = || sim.preview_measure(block, port).unwrap_or_else(|| sim.ask_measure(block, port));
        (self.mode.get() == Mode::Starting).then(ask)
    }

    fn outdate(&self, flow: usize) {
        self.network.flow_of(flow).is_stale.set(true);
        self.steps.needs_rates.set(true);
        self.steps.request(flow);
    }

    fn is_outdated(&self, flow: usize) -> bool {
        self.network.flow_of(flow).is_stale.get()
    }

    fn jump(&self, sim: &Sim) -> bool {
        let next = self.transfers.borrow_mut().pop_front();
        next.map(|flow| self.transfer(sim, flow)).is_some()
    }
}
