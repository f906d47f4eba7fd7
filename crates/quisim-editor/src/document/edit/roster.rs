//! A capacity or a rate that goes by the hour. It is a formula that reads a Table whose keys are times of day.

use quisim_core::base::value::{Datum, rounded};
use quisim_core::blocks::types;
use quisim_core::graph::{Attributes, Diagram};
use quisim_core::script::library::Calendar;

use super::Refusal;
use super::attributes::{set, set_unwired};
use super::blocks::add_below;
use super::breakdowns;
use crate::document::formula::Call;
use crate::document::{Document, Part};

/// After this, the hours repeat.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Round {
    Day,
    Week,
}

impl Round {
    pub const DAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

    pub fn hours(self) -> f64 {
        if self == Self::Day { 24.0 } else { 168.0 }
    }

    /// Such as `08:30` or `Tue 08:30`.
    pub fn label(self, hour: f64) -> String {
        let minute = (hour.rem_euclid(self.hours()) * 60.0).round() as usize;
        let clock = format!("{:02}:{:02}", minute / 60 % 24, minute % 60);
        if self == Self::Day { clock } else { format!("{} {clock}", Self::DAYS[minute / 1440 % 7]) }
    }
}

pub(crate) struct Roster {
    pub table: usize,
    pub round: Round,
    /// The values are divided by an hour.
    pub is_hourly: bool,
    /// From which hour on each value holds, in the order of the text.
    pub steps: Vec<(f64, f64)>,
}

impl Roster {
    pub fn of(diagram: &Diagram, block: usize, attribute: &str) -> Option<Self> {
        let formula = diagram.blocks[block].formula(attribute)?;
        let hourly = formula.rsplit_once('/').filter(|(_, divisor)| divisor.trim() == "HOUR");
        let call = Call::read(hourly.map_or(formula, |(call, _)| call)).filter(|call| call.function == "TS")?;
        let [name] = &call.arguments[..] else { return None };
        let table = diagram.find(name.trim_matches(['"', '\'']))?;
        let cells = Some(&diagram.blocks[table]).filter(|it| it.is(types::TABLE) && it.list("columns").is_empty())?;
        let hours: Vec<_> =
            cells.list("keys").iter().map(|key| Calendar::hour_of(&key.to_string())).collect::<Option<_>>()?;
        let round = if hours.first()?.1 > 24.0 { Round::Week } else { Round::Day };
        let steps: Vec<_> = hours.iter().map(|(hour, _)| *hour).zip(cells.numbers("values")).collect();
        let is_plain = ["interpolation", "period", "file"].iter().all(|name| cells.setting(name).is_none());
        (is_plain && steps.len() == hours.len()).then_some(Self { table, round, is_hourly: hourly.is_some(), steps })
    }

    pub fn write(&self, document: &mut Document) -> Result<(), Refusal> {
        self.cells().iter().try_for_each(|(name, list)| set(document, Part::Block(self.table), name, Some(list)))
    }

    fn cells(&self) -> [(&'static str, Datum); 2] {
        let keys = self.steps.iter().map(|&(hour, _)| {
            // 24:00 ends the day, where 00:00 would begin it a second time.
            if hour == 24.0 && self.round == Round::Day {
                "24:00".into()
            } else {
                self.round.label(hour).as_str().into()
            }
        });
        let values = self.steps.iter().map(|&(_, value)| value.into());
        [("keys", Datum::List(keys.collect())), ("values", Datum::List(values.collect()))]
    }

    /// A day becomes each of Monday to Friday, and a week its Monday.
    fn turn_into(&mut self, round: Round) {
        let day: Vec<_> = self.steps.iter().copied().filter(|(hour, _)| *hour < 24.0).collect();
        let on = |weekday: u8| day.iter().map(move |&(hour, value)| (hour + 24.0 * f64::from(weekday), value));
        match round {
            _ if std::mem::replace(&mut self.round, round) == round => {}
            Round::Day if day.is_empty() => self.steps = vec![(0.0, self.steps[0].1)],
            Round::Day => self.steps = day,
            Round::Week => self.steps = (0..5).flat_map(on).collect(),
        }
    }
}

/// Makes an attribute go by the hour. A new roster has `value` from 8:00 to 17:00, which for a rate is per hour.
pub(crate) fn add_roster(
    document: &mut Document,
    block: usize,
    attribute: &str,
    round: Round,
    value: f64,
) -> Result<(), Refusal> {
    if let Some(mut roster) = Roster::of(document.diagram(), block, attribute) {
        roster.turn_into(round);
        return roster.write(document);
    }
    let (is_hourly, value) = (attribute == "rate", rounded(value).parse().unwrap_or(value));
    let mut roster = Roster { table: 0, round: Round::Day, is_hourly, steps: vec![(8.0, value), (17.0, 0.0)] };
    roster.turn_into(round);
    let like = format!("{}Hours", document.diagram().blocks[block].id);
    let table = add_below(document, block, (types::TABLE, &like), &roster.cells())?;
    let formula = format!("TS('{}'){}", document.diagram().blocks[table].id, if is_hourly { " / HOUR" } else { "" });
    set_unwired(document, block, attribute, Some(&formula.as_str().into()))?;
    // Units can only fail one by one if their number is fixed.
    let failing: Vec<usize> = breakdowns(document.diagram(), block).collect();
    failing
        .into_iter()
        .try_for_each(|downtime| set(document, Part::Block(downtime), "together", Some(&Datum::Bool(true))))
}
