//! A block's times and formulas in words.

use quisim_core::base::value::Datum;
use quisim_core::declaration::Role;
use quisim_core::graph::{Attributes, Block};
use quisim_core::model::SoleDraw;
use quisim_core::script::library::Unit;

use crate::text;

/// Of those that an instance sets.
const MOST_PARAMETERS: usize = 4;

/// Pieces of a sentence. A line breaks between them if it can.
pub(crate) type Phrase = Vec<String>;

/// A constant as it was typed if that is short, or a formula on one line.
pub(crate) fn written(value: &Datum) -> String {
    match value {
        Datum::Number(number) if number.is_finite() && value.to_string().len() <= 9 && number.abs() < 1e4 => {
            value.to_string().replace('-', "−")
        }
        Datum::Number(number) => text::number(*number),
        _ => value.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
    }
}

/// The value of an attribute that the block has, unless a wire decides it.
fn unwired(block: &Block, name: &str) -> Option<Datum> {
    block.attribute(name).filter(|_| block.wire_into(name).is_none()).map(|_| block.constant(name))
}

/// Like [`unwired`], but only if it is not the default.
pub(crate) fn changed(block: &Block, name: &str) -> Option<Datum> {
    unwired(block, name).filter(|value| block.setting(name).is_some() && *value != block.default_of(name))
}

/// What stands at the foot of a block, at rest and in a run.
pub(super) fn phrases(block: &Block, unit: Option<Unit>) -> Vec<Phrase> {
    let symbol = unit.map(|unit| format!(" {}", unit.symbol())).unwrap_or_default();
    let time = |lead, value: Option<Datum>| Some(quantity([lead, lead], &value?, &symbol));
    let formula = |lead, name| Some(quantity([lead, lead], &Datum::Text(block.formula(name)?.clone()), ""));
    let duration = |leads| Some(quantity(leads, &unwired(block, "duration")?, &symbol));
    let phrases = match block.role() {
        Role::Source if block.setting("rate").is_some() || block.varies("rate") => {
            let per = format!(" per {}", unit.map_or("unit of time", Unit::symbol));
            let rate = |rate: Datum| quantity([if rate.number().is_nan() { "rate" } else { "" }, "rate"], &rate, &per);
            vec![unwired(block, "rate").map(rate)]
        }
        Role::Source => vec![duration(["every", "gaps"])],
        Role::Server => vec![duration(["takes", ""]), formula("capacity", "capacity")],
        Role::Line => vec![time("patience", changed(block, "renegeDuration")), formula("room for", "capacity")],
        Role::Resource => vec![formula("capacity", "capacity")],
        Role::Downtime => {
            let uptime = changed(block, "uptime").map(|uptime| match &*block.text("clock") {
                "jobs" => quantity(["fails after"; 2], &uptime, " jobs"),
                "busy" => quantity(["works"; 2], &uptime, &symbol),
                _ => quantity(["up"; 2], &uptime, &symbol),
            });
            vec![uptime, time("down", unwired(block, "downtime"))]
        }
        Role::Instance => {
            let given = block.instance.iter().flat_map(|instance| &instance.parameters).filter(|it| it.value.is_some());
            given.take(MOST_PARAMETERS).map(|it| Some(vec![format!("{}:", it.name), written(&it.present())])).collect()
        }
        _ if block.has_dimensions() => {
            let names = Vec::from_iter(block.list("dimensions").iter().map(Datum::to_string));
            vec![Some(vec!["for each".to_owned(), names.join(" and ")])]
        }
        Role::Transition => {
            let given =
                |name| block.setting(name).filter(|_| block.wire_into(name).is_none()).map(|it| it.value.clone());
            let has_trigger = ["rate", "timeout", "message"].into_iter().any(|name| block.setting(name).is_some());
            vec![
                given("rate").map(|rate| quantity(["rate"; 2], &rate, "")),
                time("after", given("timeout")),
                given("message").map(|name| vec!["on".to_owned(), written(&name)]),
                given("condition").map(|it| vec![if has_trigger { "if" } else { "when" }.to_owned(), written(&it)]),
            ]
        }
        role if role.handles_entities() => vec![time("or after", changed(block, "timeout"))],
        _ => Vec::new(),
    };
    phrases.into_iter().flatten().collect()
}

/// `leads` are the words before a constant or a formula, and before a distribution. `unit` follows numbers alone.
fn quantity([lead, drawn_lead]: [&str; 2], value: &Datum, unit: &str) -> Phrase {
    let (lead, mut parts) = match (value, distribution(&value.to_string(), unit)) {
        (_, Some(parts)) => (drawn_lead, parts),
        (Datum::Text(formula), _) if let Some(table) = series(formula) => (lead, vec![format!("by {table}")]),
        (Datum::Number(_), _) => (lead, vec![written(value) + unit]),
        _ => (lead, vec![written(value)]),
    };
    parts.splice(..0, (!lead.is_empty()).then(|| lead.to_owned()));
    parts
}

/// The Table that a formula only reads by the time, as a roster or an arrival profile does.
fn series(formula: &str) -> Option<&str> {
    let name =
        formula.trim().trim_end_matches(" / HOUR").strip_prefix("TS(")?.strip_suffix(')')?.trim_matches(['"', '\'']);
    name.split('.').all(quisim_core::lang::is_id).then_some(name)
}

/// For a formula that is one draw with plain numbers.
fn distribution(formula: &str, unit: &str) -> Option<Phrase> {
    let draw = SoleDraw::read(formula)?;
    let arguments: Vec<String> = draw.arguments.iter().map(|&argument| written(&argument.into())).collect();
    let mean = |mean: &str| format!("mean {mean}{unit}");
    let range = |low: &str, high: &str| format!("{low} to {high}{unit}");
    let mut parts = match (draw.function.name, &arguments[..]) {
        ("EXPO", [average]) => vec!["exponential".into(), mean(average)],
        ("POIS", [average]) => vec!["Poisson".into(), mean(average)],
        ("ERLA", [stages, average]) => vec![format!("Erlang-{stages}"), mean(average)],
        ("UNIF", [low, high]) => vec!["uniform".into(), range(low, high)],
        ("NORM", [average, deviation]) => vec!["normal".into(), mean(average), format!("sd {deviation}")],
        ("LOGN", [average, deviation]) => vec!["lognormal".into(), mean(average), format!("sd {deviation}")],
        ("TRIA", [low, mode, high]) => vec!["triangular".into(), range(low, high), format!("mode {mode}")],
        ("PERT", [low, mode, high]) => vec!["PERT".into(), range(low, high), format!("mode {mode}")],
        ("WEIB", [shape, scale]) => vec!["Weibull".into(), format!("shape {shape}"), format!("scale {scale}{unit}")],
        ("GAMM", [shape, scale]) => vec!["gamma".into(), format!("shape {shape}"), format!("scale {scale}{unit}")],
        _ => return None,
    };
    parts.iter_mut().rev().skip(1).for_each(|part| part.push(','));
    Some(parts)
}

/// What sends an entity to the outlet with this index, where the block itself says so.
pub(super) fn branch(block: &Block, outlet: usize) -> Option<String> {
    if let Some(chance) = block.list("chances").get(outlet) {
        return Some(format!("{} %", text::number(100.0 * chance.number())));
    }
    let conditions = block.list("conditions");
    let otherwise = (outlet > 0 && outlet == conditions.len()).then(|| "otherwise".to_owned());
    conditions.get(outlet).map(|condition| written(condition).replace("entity.", "")).or(otherwise)
}
