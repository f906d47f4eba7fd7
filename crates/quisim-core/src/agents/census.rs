//! Counts and sums over a whole population. Each that has been asked for once is kept up from then on.

use super::Agents;
use super::population::{Population, State};
use super::properties::Property;
use super::world::World;
use crate::base::value::{Survivors, Value};
use crate::engine::Sim;
use crate::names::{Names, Probe};
use crate::script::library::Reading;

/// Of one population. Any further question takes a pass over all agents.
const MOST_TALLIES: usize = 64;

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
    /// It counts those with this value, and otherwise sums the values.
    wanted: Option<Value>,
    /// By State.
    totals: Vec<Total>,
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

#[inline]
fn term(value: Value, wanted: Option<Value>) -> f64 {
    wanted.map_or(value.number(), |wanted| f64::from(value.same(wanted) || value.number() == wanted.number()))
}

impl Tally {
    pub fn keep_values(&self, survivors: &mut Survivors) {
        self.wanted.into_iter().for_each(|wanted| survivors.keep(wanted));
    }
}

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
            let Tally { property, wanted, .. } = self.tallies[place];
            if (property.bit() | Property::STATE) & properties != 0 {
                let term = term(self.value(slot, property, [0.0; 2]), wanted);
                self.tallies[place].totals[usize::from(self.states[slot])].add(term, sign);
            }
        }
    }

    /// The error is a value that cannot be summed.
    fn total(&mut self, state: Option<State>, property: Property, wanted: Option<Value>) -> Result<f64, Value> {
        let is_it =
            |tally: &Tally| tally.property == property && tally.wanted.map(Value::bits) == wanted.map(Value::bits);
        if !self.tallies.iter().any(is_it) && self.tallies.len() < MOST_TALLIES {
            let mut totals = vec![Total::default(); self.members.len()];
            for slot in self.slots(None) {
                totals[usize::from(self.states[slot])].add(term(self.value(slot, property, [0.0; 2]), wanted), 1.0);
            }
            self.tallies.push(Tally { property, wanted, totals });
            self.tallied |= property.bit() | Property::STATE;
        }
        let totals = self.tallies.iter().find(|it| is_it(it)).map(|tally| match state {
            Some(state) => std::slice::from_ref(&tally.totals[usize::from(state)]),
            None => &tally.totals,
        });
        if let Some(totals) = totals.filter(|totals| totals.iter().all(|total| total.odd == 0.0)) {
            return Ok(totals.iter().fold(0.0, |sum, total| sum + total.high));
        }
        let mut values = self.slots(state).map(|slot| self.value(slot, property, [0.0; 2]));
        values.try_fold(0.0, |sum, value| {
            if value.is_opaque() && wanted.is_none() { Err(value) } else { Ok(sum + term(value, wanted)) }
        })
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
            Question::Property(property) => self.find(about).map_or(Value::NAN, |agent| self.shown(agent, property)),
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
