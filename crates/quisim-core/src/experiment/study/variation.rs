//! `ID.ATTRIBUTE=120,110,100` and `ID.ATTRIBUTE=FROM:TO:STEP`.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Diagnostic;
use crate::base::value::Datum;
use crate::base::value::rounded;
use crate::blocks::types;
use crate::engine::options::Options;
use crate::lang;
use crate::model::{Assignment, Model};

pub(crate) const MOST_COMBINATIONS: usize = 100_000;

/// An attribute and the values that it takes in turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    pub id: String,
    pub attribute: String,
    /// At least one.
    pub values: Vec<Datum>,
}

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Assignment { id, attribute, value } = text
            .parse()
            .map_err(|_| "write ID.ATTRIBUTE=A,B,C or ID.ATTRIBUTE=FROM:TO:STEP, such as teller.capacity=1,2,3")?;
        Self::new(&id, &attribute, &value)
    }
}

impl Variation {
    /// `values` is a list, any item of which may be a range.
    pub fn new(id: &str, attribute: &str, values: &str) -> Result<Self, String> {
        let mut all = Vec::new();
        for item in items(values) {
            let numbers: Result<Vec<f64>, _> = item.split(':').map(|part| part.trim().parse()).collect();
            match numbers.as_deref() {
                _ if item.is_empty() => return Err("a value is missing; write 1,2,3 or FROM:TO:STEP".to_owned()),
                Ok(&[from, to, step]) => all.extend(range(from, to, step)?),
                Ok([_, _, ..]) => return Err(format!("write the range {item} as FROM:TO:STEP")),
                Ok(&[number]) => all.push(number.into()),
                _ => all.push(constant(item)),
            }
            if all.len() > MOST_COMBINATIONS {
                return Err(too_many());
            }
        }
        Ok(Self { id: id.to_owned(), attribute: attribute.to_owned(), values: all })
    }

    pub fn name(&self) -> String {
        format!("{}.{}", self.id, self.attribute)
    }

    /// As `--vary` takes it, with even steps as a range.
    pub fn written(&self) -> String {
        let listed = || self.values.iter().map(lang::write_constant).collect::<Vec<_>>().join(",");
        let stepped = match &self.values[..] {
            [first, second, _, .., last] => {
                Some(format!("{first}:{last}:{}", rounded(second.number() - first.number())))
            }
            _ => None,
        };
        let is_same = |range: &String| Self::new("", "", range).is_ok_and(|it| it.values == self.values);
        format!("{}={}", self.name(), stepped.filter(is_same).unwrap_or_else(listed))
    }

    pub fn assignment(&self, value: &Datum) -> Assignment {
        Assignment { id: self.id.clone(), attribute: self.attribute.clone(), value: lang::write_constant(value) }
    }
}

/// A shell takes the quotes off a text.
pub(super) fn constant(text: &str) -> Datum {
    lang::parse_constant(text).unwrap_or_else(|_| text.into())
}

pub(super) fn too_many() -> String {
    format!("a sweep has at most {MOST_COMBINATIONS} combinations; take larger steps")
}

/// Commas within brackets or quotes belong to their value.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted) = (0, false);
    let separates = move |letter| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '[' | '(' if !is_quoted => depth += 1,
            ']' | ')' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !is_quoted
    };
    list.split(separates).map(str::trim)
}

fn range(from: f64, to: f64, step: f64) -> Result<impl Iterator<Item = Datum>, String> {
    if step == 0.0 || ![from, to, step].iter().all(|number| number.is_finite()) || (step < 0.0 && from < to) {
        return Err(format!("steps of {step} do not lead from {from} to {to}"));
    }
    let step = step.copysign(to - from);
    let steps = ((to - from) / step + 1e-9).floor();
    if steps >= MOST_COMBINATIONS as f64 {
        return Err(too_many());
    }
    // No value has more decimals than the start and the step, so 0.1 + 0.2 is 0.3.
    let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
    let decimals = decimals(from).max(decimals(step));
    let tidy = move |number: f64| format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0;
    Ok((0..=steps as usize).map(move |index| tidy(from + index as f64 * step).into()))
}

/// Of each attribute, so many values are tried before anything runs.
const VALUES_CHECKED: usize = 20;

/// Refuses variations that the model does not take, and gives the warnings about the others.
pub(super) fn check(model: &Model, options: &Options, variations: &[Variation]) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut warnings = Vec::new();
    for (index, variation) in variations.iter().enumerate() {
        if variations[..index].iter().any(|earlier| earlier.name() == variation.name()) {
            return Err(
                Diagnostic::error(format!("{} is varied twice", variation.name())).help("list all its values at once")
            );
        }
        for value in variation.values.iter().take(VALUES_CHECKED).chain(variation.values.last()) {
            let draft = Assignment::apply_all(&[variation.assignment(value)], model.draft().clone())?;
            let is_new = |warning: &Diagnostic| warning.span.is_none() && !model.warnings().contains(warning);
            warnings.extend(draft.diagnostics.into_iter().filter(is_new));
        }
        warnings.extend(overruled(model, options, variation));
    }
    warnings.dedup();
    Ok(warnings)
}

/// Such as `a.capacity=4 and b.capacity=5`.
pub fn settings(names: impl IntoIterator<Item = String>, values: &[Datum]) -> String {
    let settings: Vec<String> = names.into_iter().zip(values).map(|(name, value)| format!("{name}={value}")).collect();
    crate::base::wording::listed(&settings)
}

fn overruled(model: &Model, options: &Options, variation: &Variation) -> Option<Diagnostic> {
    let is_steering = model.diagram().blocks[model.diagram().find(&variation.id)?].is(types::STEERING);
    let is_given = match variation.attribute.as_str() {
        "seed" => options.seed.is_some(),
        "replications" => options.replications.is_some(),
        "editions" => options.editions.is_some(),
        "duration" => options.duration.is_some(),
        "warmup" => options.warmup.is_some(),
        _ => false,
    };
    let message = format!("varying {} changes nothing, as --{} wins", variation.name(), variation.attribute);
    (is_steering && is_given).then(|| Diagnostic::warning(message))
}
