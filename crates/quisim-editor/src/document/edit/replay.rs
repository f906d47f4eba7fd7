//! Writes the blocks that make an Arrive or a Perform take its durations from a list.

use std::ops::Range;

use quisim_core::base::value::Datum;
use quisim_core::blocks::types;
use quisim_core::declaration::{Declaration, Role};
use quisim_core::graph::{Attributes, Block};
use quisim_core::lang;
use quisim_core::script::library::Function;

use super::Refusal;
use super::attributes::set;
use super::blocks::append_block;
use super::blocks::{MEND_FIRST, delete};
use super::names::{Names, ensure_id};
use crate::document::{Document, Part};

/// The values go into the model's text, which is checked after every edit.
const MOST_VALUES: usize = 50_000;

/// An Arrive with the gap before each arrival, or a Perform with the duration of each job.
pub(crate) struct Replay {
    pub block: usize,
    pub values: Vec<f64>,
}

impl Replay {
    pub fn new(block: usize, values: Vec<f64>) -> Result<Self, Refusal> {
        if !(1..=MOST_VALUES).contains(&values.len()) {
            return Err(format!("A replay takes from 1 to {MOST_VALUES} values, not {}.", values.len()));
        }
        // Subtracting times leaves noise in the last digits.
        let clean = |value: f64| format!("{value:.11e}").parse().unwrap_or(value);
        Ok(Self { block, values: values.into_iter().map(clean).collect() })
    }
}

pub(crate) fn can_replay(block: &Block) -> bool {
    block.is(types::ARRIVE) || block.is(types::PERFORM)
}

/// Gives the blocks that were added. New blocks follow the old ones, which so keep their indices.
pub(crate) fn replay(document: &mut Document, replays: &[Replay]) -> Result<Range<usize>, Refusal> {
    if document.draft().has_errors() {
        return Err(MEND_FIRST.into());
    }
    if document.level().scope.is_some() {
        return Err("All instances of this Submodel would replay the same data. Unpack this one first.".into());
    }
    let first_new = document.diagram().blocks.len();
    let steering = document.diagram().blocks.iter().position(|block| block.is(types::STEERING));
    let steering = steering.unwrap_or_else(|| add(document, types::STEERING, "steering", &[]).0);
    let is_arrive = |replay: &&Replay| document.diagram().blocks[replay.block].is(types::ARRIVE);
    let last_arrival = replays.iter().find(is_arrive).map(|replay| replay.values.iter().sum());
    let ending = last_arrival.is_none().then_some(steering);
    last_arrival.into_iter().try_for_each(|time| outlast(document, steering, time))?;
    replays.iter().try_for_each(|replay| feed(document, replay, ending))?;
    Ok(first_new..document.diagram().blocks.len())
}

/// Has the run end when the last arrival has left. If other things go on for ever, it lasts at least until then.
fn outlast(document: &mut Document, steering: usize, last_arrival: f64) -> Result<(), Refusal> {
    let (draft, blocks) = (document.draft(), &document.diagram().blocks);
    let sources = blocks.iter().filter(|block| matches!(block.role(), Role::Source | Role::Stock | Role::Flow));
    let goes_on = (0..blocks.len()).flat_map(|block| draft.functions_of(block)).any(Function::may_keep_a_run_going);
    let duration = match sources.count() > 1 || goes_on {
        true => blocks[steering].number("duration").max((1.25 * last_arrival).ceil()),
        false => f64::INFINITY,
    };
    set(document, Part::Block(steering), "duration", Some(&duration.into()))
}

/// `ending` is the Steering block, if these values are to end the run as they run out.
fn feed(document: &mut Document, Replay { block, values }: &Replay, ending: Option<usize>) -> Result<(), Refusal> {
    ensure_id(document, *block)?;
    let (count, is_arrive) = (values.len(), document.diagram().blocks[*block].is(types::ARRIVE));
    let list = |items: &mut dyn Iterator<Item = f64>| Datum::List(items.map(Datum::Number).collect());
    let (keys, values) = (list(&mut (1..=count).map(|row| row as f64)), list(&mut values.iter().copied()));
    let table = [("keys", keys), ("values", values), ("interpolation", "step".into())];
    let table = add(document, types::TABLE, if is_arrive { "gaps" } else { "times" }, &table).1;

    let mut code = format!("M[0] = ++row <= {count} ? TABLE(\"{table}\", row) : Infinity");
    // An Arrive reads its first gap at the start; nobody takes a service time then.
    let init = if is_arrive { "row = 0" } else { "row = -1 // It also runs as the run starts." };
    let mut function = vec![("numParameters", 0.0.into()), ("init", init.into())];
    if let Some(steering) = ending {
        let duration = document.diagram().blocks[steering].constant("duration");
        code += &format!("; M[1] = row <= {count} ? {duration} : TIME");
        function.push(("numMeasures", 2.0.into()));
    }
    function.push(("code", code.as_str().into()));
    let function = add(document, types::FUNCTION, if is_arrive { "nextGap" } else { "nextTime" }, &function).1;
    if is_arrive {
        set(document, Part::Block(*block), "beginAtZero", Some(&Datum::Bool(false)))?;
    }
    [*block].into_iter().chain(ending).enumerate().try_for_each(|(measure, target)| {
        wire_to_duration(document, &format!("{function}.measures[{measure}]"), target)
    })
}

/// Gives the new block's index and id.
fn add(
    document: &mut Document,
    declaration: &Declaration,
    like: &str,
    attributes: &[(&str, Datum)],
) -> (usize, String) {
    let mut names = Names::of(document.draft());
    let id = if names.has(like) { names.fresh(like) } else { like.to_owned() };
    let written = attributes.iter().map(|(name, value)| (*name, lang::write_constant(value)));
    let item = lang::write_item(declaration.name, &[("id", id.clone())].into_iter().chain(written).collect::<Vec<_>>());
    let index = document.diagram().blocks.len();
    append_block(document, &item);
    (index, id)
}

/// Wires a block's duration, in place of the wires that lead there.
fn wire_to_duration(document: &mut Document, from: &str, block: usize) -> Result<(), Refusal> {
    ensure_id(document, block)?;
    let target = &document.diagram().blocks[block];
    let old: Vec<Part> = target
        .port("parameterDuration")
        .iter()
        .flat_map(|(_, port)| &port.links)
        .map(|&wire| Part::Link(wire))
        .collect();
    let wire = lang::write_item("Wire", &[("from", from), ("to", &format!("{}.parameterDuration", target.id))]);
    delete(document, &old);
    document.edit(&[document.appending(&wire)]);
    Ok(())
}

#[cfg(test)]
mod tests {
    use quisim_core::results::View;
    use quisim_core::{Model, Options};

    use super::*;

    /// The mean wait of each of three replications, and the time at which the last one ends.
    fn replayed(lists: &[(usize, &[f64])]) -> (Vec<f64>, f64) {
        let mut document = Document::new(
            "Arrive { id: door; duration: 2 } Queue { id: line } Perform { id: desk } Leave { id: exit }
             RandomExponential { id: old } Statistics { id: wait } Steering { duration: 50; replications: 3 }
             Pipe { from: door.outlet; to: line.inlet } Pipe { from: line.outlet; to: desk.inlet }
             Pipe { from: desk.outlet; to: exit.inlet } Wire { from: line.measureWait; to: wait.parameters[0] }
             Wire { from: old.measureRandomVariate; to: desk.parameterDuration }",
        );
        let replays: Vec<_> =
            lists.iter().map(|(block, values)| Replay::new(*block, values.to_vec()).unwrap()).collect();
        replay(&mut document, &replays).unwrap();
        let outcome = Model::load(document.text()).unwrap().run(&Options::default()).unwrap();
        let blocks = &outcome.editions[0].blocks;
        let Some(View::Statistics(wait)) = &blocks[5].view else { panic!("wait is a Statistics block") };
        (wait.replication_means(0).flatten().collect(), blocks[6].measures[0].1.number())
    }

    #[test]
    fn each_replication_runs_through_the_data_and_ends_with_it() {
        // Arrivals at 1, 3 and 103 wait 0, 3 and 0.
        assert_eq!(replayed(&[(0, &[1.0, 2.0, 100.0]), (2, &[5.0, 1.0, 4.0])]), (vec![1.0; 3], 107.0));
        // Arrivals at 0, 2 and 4 wait 0, 3 and 3; the third finds no time left.
        assert_eq!(replayed(&[(2, &[5.0, 2.0])]), (vec![2.0; 3], 7.0));
    }
}
