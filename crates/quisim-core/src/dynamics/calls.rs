//! Answers the calls of code that need steps, patterns, Stocks or Flows.

use std::sync::Arc;

use super::Dynamics;
use super::grid::{GRID_TOLERANCE, Grid};
use super::network::Place;
use super::silent::Mode;
use crate::base::value::Value;
use crate::graph::End;
use crate::names::{Call, Names, ONLY_IN_A_RUN, Probe, Target};
use crate::script::Argument;
use crate::script::library::{Action, Past, Piece, Reading, travel_time};

/// Errors follow the function's name.
impl Dynamics {
    /// `draw` gives a number in `[0, 1)` from the block's stream.
    pub fn call(&self, names: &Names, call: &Call, draw: &dyn Fn() -> f64) -> Result<Value, String> {
        let Call { sim, number, site, arguments, .. } = *call;
        if site.function.section.needs_a_run() && !names.is_evaluating(call.block) {
            return Err(ONLY_IN_A_RUN.to_owned());
        }
        match (site.function.action, site.function.subject) {
            (_, Some(subject)) => names.with_target(call, subject, |target| self.call_on(names, call, target)),
            (Action::ActiveInitial, _) => Ok((self.mode.get() == Mode::Starting).into()),
            (Action::Recall(recall), _) => self.recall(sim, (call.block, number), recall, arguments, draw),
            (Action::Pattern(pattern), _) => {
                let piece = pattern.piece(arguments, self.moment(sim).jumps_until, self.plan.grid.dt);
                self.follow(call, piece, 0.0)
            }
            // The script and its environment answer all others themselves.
            _ => Ok(self.plan.grid.dt.into()),
        }
    }

    #[inline]
    fn call_on(&self, names: &Names, call: &Call, target: &Target) -> Result<Value, String> {
        let (sim, reader, end) = (call.sim, call.block, target.end());
        let number = match call.site.function.action {
            // Its index is past an end.
            _ if let Some(constant) = &target.constant => constant.number(),
            Action::Read(Reading::FlowSum) => {
                let below = call.number(1);
                let counts = |&&flow: &&usize| below.is_none_or(|below| self.network.flow_of(flow).priority < below);
                names.sum_of_first_measures(sim, reader, target.related.iter().filter(counts))
            }
            Action::Read(Reading::Fraction) => {
                let port = self.plan.component(&call.text(1).ok_or("needs the name of a component in quotes")?)?;
                return Ok(names.watch(sim, reader, Reading::Fraction, End { port, ..end }));
            }
            Action::Read(reading) => return Ok(names.watch(sim, reader, reading, end)),
            Action::Series => return self.series(call, end),
            Action::Past(Past::Sample) => {
                self.sample(sim, end, call.arguments[1].number(), run_name(call, 2)?.as_deref())?
            }
            Action::Past(Past::Statistic(statistic)) => {
                let bounds = [1, 2].map(|index| call.number(index).unwrap_or(f64::NAN));
                let run = run_name(call, 3)?.or_else(|| call.text(1)).or_else(|| call.text(2));
                self.statistic(sim, (reader, end), statistic, bounds, run.as_deref())?
            }
            Action::Past(Past::TimeToTarget) => self.time_to_target(call, end, target.rate.unwrap_or(end))?,
            // An EVENTFLOW's rate is only evaluated at its events.
            _ => call.arguments[1].number(),
        };
        Ok(number.into())
    }

    /// The value of a pattern whose time is `ahead` of the clock. The caller is woken at its next edge.
    fn follow(&self, call: &Call, piece: Piece, ahead: f64) -> Result<Value, String> {
        let (caller, now) = (&self.callers[call.block], call.sim.now());
        if self.is_real() && Names::expect(call.sim).is_evaluating(call.block) {
            if ahead == 0.0 && piece.until <= now {
                return Err("repeats faster than the clock can tell at this time".to_owned());
            }
            let due = (piece.until - ahead).max((now + self.plan.tolerance).next_up());
            caller.next_due.set(caller.next_due.get().min(due));
            caller.is_sloping.set(caller.is_sloping.get() || piece.slope != 0.0);
        }
        Ok(piece.at(self.instant(call.sim) + ahead).into())
    }

    fn series(&self, call: &Call, table: End) -> Result<Value, String> {
        let moment = self.moment(call.sim);
        let time = call.number(1).unwrap_or(moment.time);
        if call.arguments.len() == 1 || matches!(call.site.argument(1), Some(Argument::Clock)) {
            let ahead = call.number(1).map_or(0.0, |time| time - self.time(call.sim));
            return self.follow(
                call,
                Names::expect(call.sim).in_table(call, table, |table| table.piece(moment.jumps_until + ahead))?,
                ahead,
            );
        }
        // There is no telling when such a time reaches the next key.
        let piece = Names::expect(call.sim).in_table(call, table, |table| table.piece(time))?;
        self.callers[call.block].is_sloping.set(true);
        Ok(piece.at(time).into())
    }

    fn time_to_target(&self, call: &Call, stock: End, rate: End) -> Result<f64, String> {
        let (sim, network, target) = (call.sim, &self.network, call.arguments[1].number());
        let Place::Stock(index) = network.places[stock.block] else { return Ok(f64::NAN) };
        let stock = &network.stocks[index];
        self.start_stock(sim, stock);
        let drains =
            matches!(network.places[rate.block], Place::Flow(flow) if network.flows[flow].ends[0] == Some(index));
        let rate_at = |level: f64| {
            let probe = || Names::expect(sim).probe(sim, Probe::new(Reading::Current, rate)).number();
            self.in_mode(sim, Mode::Supposing { stock: index, level }, probe) * if drains { -1.0 } else { 1.0 }
        };
        // A live edit may change a constant.
        let (grounds, last) =
            ([target, rate_at(stock.start.get())], &self.callers[call.block].sites[call.number].journey);
        let time = match last.get() {
            Some((same, time)) if same == grounds => time,
            _ if (stock.lower..=stock.upper).contains(&target) => travel_time(stock.start.get(), target, rate_at),
            _ => f64::NAN,
        };
        last.set(Some((grounds, time)));
        Ok(match call.number(3) {
            Some(dt) if dt > 0.0 => Grid::new(dt).time((time / dt * (1.0 - GRID_TOLERANCE)).ceil()),
            _ => time,
        })
    }
}

fn run_name(call: &Call, index: usize) -> Result<Option<Arc<str>>, String> {
    match call.text(index) {
        None if index < call.arguments.len() => {
            Err("needs the name of a saved run in quotes as its last argument".into())
        }
        name => Ok(name),
    }
}
