//! Times that a model's steps pass over.

use super::Subject;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::rounded;
use crate::graph::Attributes;
use crate::lang;

/// The steps that are tried, longest first. They suit decimal fractions, and the minutes and seconds of an hour or a day.
const STEPS_PER_UNIT: [f64; 14] = [2., 4., 5., 10., 12., 20., 24., 48., 60., 96., 100., 1e3, 1440., 3600.];

/// The constants in comparisons such as `TIME >= 12.25` and `TIME % DAY < 8 * HOUR`.
fn compared_times(model: &Subject, code: &str) -> Vec<f64> {
    let is_clock = |side: &str| ["TIME", "TNOW"].contains(&side.split('%').next().unwrap_or_default().trim());
    let mut times = Vec::new();
    for clause in code.split(['&', '|', '?', ':', ',', ';', '(', ')', '{', '}', '\n']) {
        let sides: Vec<&str> = clause.split(['<', '>', '=', '!']).filter(|side| !side.trim().is_empty()).collect();
        if let [.., left, right] = sides[..]
            && (is_clock(left) || is_clock(right))
        {
            times.extend(
                [left, right].iter().flat_map(|side| side.split('%')).filter_map(|it| model.diagram.constant(it)),
            );
        }
    }
    times
}

fn is_on_grid(time: f64, steps_per_unit: f64) -> bool {
    let steps = time * steps_per_unit;
    !steps.is_finite() || (steps - steps.round()).abs() <= 1e-9
}

/// Whoever writes a `dt` has chosen its accuracy.
pub(super) fn times_between_steps<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let (graph, steering) = (&model.draft.graph, model.diagram.steering().map(|(_, steering)| steering));
    let timed = model.draft.steps.timed.iter().filter(move |_| steering.is_none_or(|it| it.setting("dt").is_none()));
    timed.filter_map(move |&block| {
        let block = &graph.blocks[block];
        let times = compared_times(model, &block.text("code"));
        let missed = *times.iter().find(|&&time| !is_on_grid(time, 1.0))?;
        let message = format!(
            "{} compares the time with {}, but is only worked out at steps of 1, so it changes late or never",
            block.id,
            rounded(missed)
        );
        let warning = Diagnostic::warning(message)
            .at(block.span_of("code"))
            .help("set Steering's dt, or use STEP, PULSE, PULSETRAIN or TS, which act exactly on time");
        let Some(steps) = STEPS_PER_UNIT.into_iter().find(|&steps| times.iter().all(|&time| is_on_grid(time, steps)))
        else {
            return Some(warning);
        };
        let dt = lang::write_constant(&steps.recip().into());
        let splices = match steering {
            Some(steering) => model.set(steering.item, "dt", &dt),
            None => {
                let item = lang::write_item(crate::blocks::types::STEERING.name, &[("dt", &dt)]);
                vec![lang::insert_after(model.text, None, &item)]
            }
        };
        Some(warning.fix(format!("Take steps of {}", rounded(steps.recip())), splices))
    })
}
