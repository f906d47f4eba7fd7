//! What a run's results are checked against: theory, the real system, and the precision asked for.

use quisim_core::base::value::rounded;
use quisim_core::experiment::study::{self, Observation, TTest};
use quisim_core::experiment::theory::{Agreement, Expectation, Prediction, Theory};
use quisim_core::graph::Diagram;
use quisim_core::math::stats::Estimate;
use quisim_core::results::Json;
use quisim_core::results::precision::{MOST_REPLICATIONS, Precision};
use quisim_core::{EditionResult, Outcome};
use serde::Serialize;
use serde_json::{Value, json};

pub struct Checks<'a> {
    pub diagram: &'a Diagram,
    pub theory: Theory,
    pub observations: &'a [Observation],
    pub precision: Option<Precision>,
}

/// A Statistics input that theory has something to say about.
struct Expected<'a> {
    id: &'a str,
    input: usize,
    estimate: Estimate,
    expectation: Expectation,
}

impl Checks<'_> {
    /// The cell beside an estimate.
    pub fn theory_cell(&self, block: usize, input: usize, estimate: &Estimate) -> String {
        let Some(expectation) = self.theory.expectation(self.diagram, block, input) else { return String::new() };
        match (&expectation.prediction, expectation.agreement(estimate)) {
            (Prediction::Exact(value), Agreement::Covered) => format!("{}, covered", rounded(*value)),
            (Prediction::Exact(value), Agreement::Missed) => format!("{}, missed", rounded(*value)),
            (Prediction::Exact(value), Agreement::Open) => rounded(*value),
            (Prediction::Approximate(value, _), _) => format!("{}, approximation", rounded(*value)),
            (Prediction::None(_), _) => String::new(),
        }
    }

    fn expected<'a>(&self, edition: &'a EditionResult) -> Vec<Expected<'a>> {
        let mut all = Vec::new();
        for (block, id, view) in study::statistics(edition) {
            for (input, (_, estimate)) in view.estimates().enumerate() {
                let expectation = self.theory.expectation(self.diagram, block, input);
                all.extend(expectation.map(|expectation| Expected { id, input, estimate, expectation }));
            }
        }
        all
    }

    fn tests<'a>(&'a self, outcome: &'a Outcome) -> impl Iterator<Item = (u64, &'a Observation, TTest)> {
        outcome.editions.iter().flat_map(|edition| {
            self.observations.iter().filter_map(|observed| Some((edition.edition, observed, observed.test(edition)?)))
        })
    }

    /// The lines below the estimates.
    pub fn notes(&self, outcome: &Outcome) -> Option<String> {
        let mut notes = self.theory_notes(outcome);
        for (edition, Observation { block, input, value }, test) in self.tests(outcome) {
            let place = if outcome.editions.len() > 1 { format!(" in edition {edition}") } else { String::new() };
            let sentence = test.sentence("the model", "the observed value");
            notes += &format!("{block}[{input}]{place} against the observed {}. {sentence}\n", rounded(*value));
        }
        match self.precision.map(|precision| (precision, is_reached(precision, outcome))) {
            Some((precision, true)) => notes += &format!("Every interval has reached the precision of {precision}.\n"),
            Some((precision, false)) => notes += &format!("The precision of {precision} was not reached.\n"),
            None => {}
        }
        let is_from_empty = |edition: &EditionResult| {
            let has_own = study::statistics(edition).any(|(.., view)| view.settings.has_own_warmup);
            edition.finding.is_none() && edition.cut.time == 0.0 && !has_own
        };
        if self.precision.is_some() && outcome.editions.iter().all(is_from_empty) {
            notes +=
                "Without a warm-up the figures describe one period from empty. For the long run add --warmup auto.\n";
        }
        Some(notes).filter(|notes| !notes.is_empty())
    }

    /// Each remark once, after the inputs that it is about.
    fn theory_notes(&self, outcome: &Outcome) -> String {
        let mut remarks: Vec<(Vec<String>, String)> = Vec::new();
        let expected = outcome.editions.iter().flat_map(|edition| self.expected(edition));
        for Expected { id, input, estimate, expectation } in expected {
            let is_exact = matches!(expectation.prediction, Prediction::Exact(_));
            if is_exact && expectation.agreement(&estimate) != Agreement::Missed {
                continue;
            }
            let (name, remark) = (format!("{id}[{input}]"), expectation.remark(&estimate));
            match remarks.iter_mut().find(|(_, known)| *known == remark) {
                Some((names, _)) if names.contains(&name) => {}
                Some((names, _)) => names.push(name),
                None => remarks.push((vec![name], remark)),
            }
        }
        remarks.iter().map(|(names, remark)| format!("Theory for {}: {remark}.\n", names.join(", "))).collect()
    }

    /// The outcome's JSON, with a key for each kind of check that was made.
    pub fn json<'a>(&self, outcome: &'a Outcome, warnings: Vec<Value>) -> impl Serialize + 'a {
        #[derive(Serialize)]
        struct Checked<T> {
            #[serde(flatten)]
            outcome: T,
            warnings: Vec<Value>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            theory: Vec<Value>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            observed: Vec<Value>,
            #[serde(skip_serializing_if = "Option::is_none")]
            precision: Option<Value>,
        }
        let theory = |edition: &'a EditionResult| self.expected(edition).into_iter().map(|it| it.json(edition.edition));
        let observed = |(edition, Observation { block, input, value }, test): (u64, &Observation, TTest)| {
            json!({
                "edition": edition, "block": block, "input": input, "value": Json(*value),
                "t": Json(test.t), "p": Json(test.p), "significant": test.is_significant(),
            })
        };
        let precision = |it| json!({ "reached": is_reached(it, outcome), "maxReplications": MOST_REPLICATIONS });
        Checked {
            outcome: outcome.json(),
            warnings,
            theory: outcome.editions.iter().flat_map(theory).collect(),
            observed: self.tests(outcome).map(observed).collect(),
            precision: self.precision.map(precision),
        }
    }
}

impl Expected<'_> {
    fn json(&self, edition: u64) -> Value {
        let (prediction, agreement) = (&self.expectation.prediction, self.expectation.agreement(&self.estimate));
        json!({
            "edition": edition, "block": self.id, "input": self.input,
            "value": prediction.value().map(Json),
            "exact": prediction.flaw().is_none(),
            "covered": (agreement != Agreement::Open).then_some(agreement == Agreement::Covered),
            "reason": prediction.flaw(),
        })
    }
}

fn is_reached(precision: Precision, outcome: &Outcome) -> bool {
    !outcome.is_partial && outcome.editions.iter().all(|edition| precision.is_reached(edition))
}
