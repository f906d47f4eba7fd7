//! Counts and sums over a whole population. Each that has been asked for once is kept up from then on.

use super::Agents;
use super::population::{Population, State};
use super::properties::Property;
use super::world::World;
use crate::base::limits;
use crate::base::value::Value;
use crate::engine::Sim;
use crate::names::{Names, Probe};
use crate::script::library::Reading;
use rustc_hash::FxHashMap;

/// What code can ask of a population. Some ask about a category or a reference.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Count(Option<State>),
    CountOf(Option<State>, Property),
    Sum(Option<State>, Property),
    Mean(Option<State>, Property),
    Alive,
    Property(Property),
}

#[derive(Clone)]
pub(super) struct Tally {
    property: Property,
    totals: Totals,
}

#[derive(Clone)]
enum Totals {
    /// By State.
    Sums(Vec<Total>),
    /// By a value's [`category`] and a State, or none for all. No count is 0.
    Counts(FxHashMap<(u64, Option<State>), i64>),
}

/// A sum with twice the digits, so that taking a value out leaves no trace of it.
#[derive(Clone, Copy, Default)]
struct Total {
    high: f64,
    low: f64,
    terms: f64,
    /// The terms that are no finite numbers, or too large to add without care.
    odd: f64,
}

impl Total {
    #[inline]
    fn add(&mut self, term: f64, sign: f64) {
        self.terms += sign;
        if self.terms == 0.0 {
            *self = Self::default();
        } else if term.abs() < 1e290 {
            let (sum, error) = two_sum(self.high, sign * term);
            (self.high, self.low) = two_sum(sum, self.low + error);
        } else {
            self.odd += sign;
        }
    }
}

/// The rounded sum, and what the rounding has lost.
#[inline]
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    (sum, (a - (sum - (sum - a))) + (b - (sum - a)))
}

/// The same for all values that count as equal.
#[inline]
fn category(value: Value) -> u64 {
    if value.number().is_nan() { value.bits() } else { (value.number() + 0.0).to_bits() }
}

impl Totals {
    #[inline]
    fn add(&mut self, value: Value, state: State, sign: f64) {
        match self {
            Self::Sums(sums) => sums[usize::from(state)].add(value.number(), sign),
            Self::Counts(counts) => {
                for key in [Some(state), None].map(|state| (category(value), state)) {
                    let count = counts.entry(key).or_default();
                    *count += sign as i64;
                    if *count == 0 {
                        counts.remove(&key);
                    }
                }
            }
        }
    }
}

// A question's number has 13 bits for the property.
const _: () = assert!(limits::ATTRIBUTES_OF_AGENTS + super::properties::BUILT_IN.len() <= 1 << 13);

impl Question {
    fn number(self) -> usize {
        let (kind, state, property) = match self {
            Self::Count(state) => (0, state, Property::State),
            Self::CountOf(state, property) => (1, state, property),
            Self::Sum(state, property) => (2, state, property),
            Self::Mean(state, property) => (3, state, property),
            Self::Alive => (4, None, Property::State),
            Self::Property(property) => (5, None, property),
        };
        kind | property.number() << 3 | state.map_or(0, |state| usize::from(state) + 1) << 16
    }

    fn numbered(number: usize) -> Self {
        let (state, property) = (((number >> 16) as State).checked_sub(1), Property::numbered((number & 0xffff) >> 3));
        match number & 7 {
            0 => Self::Count(state),
            1 => Self::CountOf(state, property),
            2 => Self::Sum(state, property),
            3 => Self::Mean(state, property),
            4 => Self::Alive,
            _ => Self::Property(property),
        }
    }
}

impl Population {
    /// Adds an agent to the tallies of some properties, or takes it out.
    pub fn tally(&mut self, slot: usize, properties: u64, sign: f64) {
        for place in 0..self.tallies.len() {
            let property = self.tallies[place].property;
            if (property.bit() | Property::STATE) & properties != 0 {
                let value = self.value(slot, property, [0.0; 2]);
                self.tallies[place].totals.add(value, self.states[slot], sign);
            }
        }
    }

    /// Starts to keep them up if need be.
    fn totals(&mut self, property: Property, are_counts: bool) -> &Totals {
        let is_it =
            |tally: &Tally| tally.property == property && matches!(tally.totals, Totals::Counts(_)) == are_counts;
        let place = self.tallies.iter().position(is_it).unwrap_or_else(|| {
            let mut totals = if are_counts {
                Totals::Counts(FxHashMap::default())
            } else {
                Totals::Sums(vec![Total::default(); self.members.len()])
            };
            self.slots(None).for_each(|slot| totals.add(self.value(slot, property, [0.0; 2]), self.states[slot], 1.0));
            self.tallies.push(Tally { property, totals });
            self.tallied |= property.bit() | Property::STATE;
            self.tallies.len() - 1
        });
        &self.tallies[place].totals
    }

    /// Counts those with a wanted value, or else sums the values. The error is a value that cannot be summed.
    fn total(&mut self, state: Option<State>, property: Property, wanted: Option<Value>) -> Result<f64, Value> {
        let sums = match self.totals(property, wanted.is_some()) {
            Totals::Counts(counts) => {
                return Ok(wanted.and_then(|it| counts.get(&(category(it), state))).map_or(0.0, |&it| it as f64));
            }
            Totals::Sums(sums) => state.map_or(&sums[..], |state| std::slice::from_ref(&sums[usize::from(state)])),
        };
        if sums.iter().all(|sum| sum.odd == 0.0) {
            return Ok(sums.iter().fold(0.0, |sum, total| sum + total.high));
        }
        let mut values = self.slots(state).map(|slot| self.value(slot, property, [0.0; 2]));
        values.try_fold(0.0, |sum, value| if value.is_opaque() { Err(value) } else { Ok(sum + value.number()) })
    }
}

impl World {
    /// The error is a value that cannot be summed.
    #[inline]
    pub fn census(&mut self, population: usize, question: Question, about: Value) -> Result<Value, Value> {
        let all = &mut self.populations[population];
        Ok(match question {
            Question::Count(state) => all.count_in(state).into(),
            Question::CountOf(state, property) => all.total(state, property, Some(about))?.into(),
            Question::Sum(state, property) => all.total(state, property, None)?.into(),
            Question::Mean(state, property) => {
                (all.total(state, property, None)? / all.count_in(state).max(1) as f64).into()
            }
            Question::Alive => self.find(about).is_some().into(),
            Question::Property(property) => {
                self.find(about).map_or(Value::NAN, |agent| self.shown_to_all(agent, property))
            }
        })
    }

    pub fn recount(&mut self, population: usize, question: usize, about: Value) -> Value {
        self.census(population, Question::numbered(question), about).unwrap_or(Value::NAN)
    }
}

impl Agents {
    /// Has the code of a block woken when the answer to a question changes.
    #[inline]
    pub(super) fn report(
        &self,
        sim: &Sim,
        block: usize,
        population: usize,
        (question, about): (Question, Value),
        answer: Value,
    ) {
        let asked = self.plan.populations[population].block;
        let probe = Probe { block: asked, port: question.number(), reading: Reading::Census, about: about.bits() };
        Names::expect(sim).note_read(block, probe, answer);
    }
}
