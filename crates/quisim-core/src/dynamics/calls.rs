//! Answers the calls of code that need the model.

use std::sync::Arc;

use super::Dynamics;
use super::caller::Probe;
use super::grid::{GRID_TOLERANCE, Grid};
use super::network::Place;
use super::silent::Mode;
use super::survey::{ONLY_IN_A_RUN, Target};
use crate::engine::{BlockId, Sim};
use crate::graph::End;
use crate::library::{Action, Key, Past, Piece, Reading, Subject, Table, Unit, travel_time};
use crate::script::{Argument, Site};
use crate::value::{Datum, Value};

/// One call from a block's code.
struct Call<'a> {
    sim: &'a Sim,
    block: usize,
    number: usize,
    site: &'a Site,
    arguments: &'a [Value],
}

impl Call<'_> {
    fn text(&self, index: usize) -> Option<Arc<str>> {
        self.site.text(index).cloned().or_else(|| match self.sim.pool.datum(*self.arguments.get(index)?) {
            Datum::Text(text) => Some(text),
            _ => None,
        })
    }

    fn number(&self, index: usize) -> Option<f64> {
        self.arguments.get(index).map(|value| value.number())
    }

    fn key<'t>(&self, index: usize, text: &'t Option<Arc<str>>) -> Option<Key<'t>> {
        text.as_deref().map(Key::Text).or_else(|| self.number(index).map(Key::Number))
    }
}

/// Errors follow the function's name.
impl Dynamics {
    /// `draw` gives a number in `[0, 1)` from the block's stream.
    pub fn call(
        &self,
        sim: &Sim,
        block: BlockId,
        (number, site): (usize, &Site),
        arguments: &[Value],
        draw: &dyn Fn() -> f64,
    ) -> Result<Value, String> {
        let call = &Call { sim, block: block.index(), number, site, arguments };
        if site.function.section.needs_a_run() && !self.callers[call.block].is_evaluating.get() {
            return Err(ONLY_IN_A_RUN.to_owned());
        }
        match (site.function.action, site.function.subject) {
            (_, Some(subject)) => match &self.survey.targets[call.block][number] {
                Some(target) => self.call_on(call, target),
                None => self.call_on(call, &*self.computed_target(call, subject)?),
            },
            (Action::ActiveInitial, _) => Ok((self.mode.get() == Mode::Starting).into()),
            (Action::Recall(recall), _) => self.recall(sim, (call.block, number), recall, arguments, draw),
            (Action::Pattern(pattern), _) => {
                let piece = pattern.piece(arguments, self.moment(sim).jumps_until, self.survey.grid.dt);
                self.follow(call, piece, 0.0)
            }
            (Action::Span(seconds), _) => Ok((f64::from(seconds) / self.survey.unit.map_or(1.0, Unit::seconds)).into()),
            // The script and its host answer all others themselves.
            _ => Ok(self.survey.grid.dt.into()),
        }
    }

    fn computed_target(&self, call: &Call, subject: Subject) -> Result<Arc<Target>, String> {
        let no_name = || format!("needs a name in quotes, not {}", call.sim.pool.datum(call.arguments[0]));
        let key = (subject, call.arguments[0].pool_index().ok_or_else(no_name)?);
        if let Some(target) = self.computed_names.borrow().get(&key) {
            return Ok(target.clone());
        }
        let target = Arc::new(self.survey.resolve(&call.sim.graph, subject, &call.text(0).ok_or_else(no_name)?)?);
        self.computed_names.borrow_mut().insert(key, target.clone());
        Ok(target)
    }

    #[inline]
    fn call_on(&self, call: &Call, target: &Target) -> Result<Value, String> {
        let (sim, reader, end) = (call.sim, call.block, target.end());
        let number = match call.site.function.action {
            Action::Read(Reading::FlowSum) => self.flow_sum(sim, reader, target, call.number(1)),
            Action::Read(Reading::Waiting) => self.waiting(sim, reader, target),
            Action::Read(Reading::Fraction) => {
                let port = self.survey.component(&call.text(1).ok_or("needs the name of a component in quotes")?)?;
                return Ok(self.watch(sim, reader, Reading::Fraction, End { port, ..end }));
            }
            Action::Read(reading) => return Ok(self.watch(sim, reader, reading, end)),
            Action::Lookup(lookup) => self.in_table(call, end, |table| {
                let (key, column) = (call.text(1), call.text(2));
                table.look_up(call.key(1, &key).unwrap_or(Key::Number(f64::NAN)), call.key(2, &column), lookup)
            })?,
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

    fn in_table<T>(&self, call: &Call, end: End, look: impl FnOnce(&Table) -> Result<T, String>) -> Result<T, String> {
        let table = self.survey.tables[end.block].as_ref().ok_or("needs a Table")?;
        look(table).map_err(|cause| format!("finds that {} {cause}", call.sim.graph.blocks[end.block].id))
    }

    /// The value of a pattern whose time is `ahead` of the clock. The caller is woken at its next edge.
    fn follow(&self, call: &Call, piece: Piece, ahead: f64) -> Result<Value, String> {
        let (caller, now) = (&self.callers[call.block], call.sim.now());
        if self.is_real() && caller.is_evaluating.get() {
            if ahead == 0.0 && piece.until <= now {
                return Err("repeats faster than the clock can tell at this time".to_owned());
            }
            let due = (piece.until - ahead).max((now + self.survey.tolerance).next_up());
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
                self.in_table(call, table, |table| table.piece(moment.jumps_until + ahead))?,
                ahead,
            );
        }
        // There is no telling when such a time reaches the next key.
        let piece = self.in_table(call, table, |table| table.piece(time))?;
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
            let probe = || self.probe(sim, Probe::new(Reading::Current, rate)).number();
            self.in_mode(Mode::Supposing { stock: index, level }, probe) * if drains { -1.0 } else { 1.0 }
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
