//! Times, values and happenings in words.

use super::playback::MOST_SPOKEN_OF;
use crate::scene::Scene;
use crate::text;
use quisim_core::Datum;
use quisim_core::agents::AgentDetails;
use quisim_core::base::value::rounded;
use quisim_core::base::wording::{listed, numbered};
use quisim_core::declaration::Role;
use quisim_core::experiment::{Activity, Happening, Progress, State};
use quisim_core::graph::Diagram;
use quisim_core::io::data::Unit;
use quisim_runner::message::Frame;
use quisim_runner::timeline::Step;

const LONGEST_VALUE: usize = 60;

/// The bare number. A sentence has `Diagram::moment` or `Diagram::span`, which know the unit.
pub fn time(time: f64) -> String {
    rounded(time)
}

/// For a running clock: its width does not flicker.
pub fn clock(time: f64, duration: f64) -> String {
    let scale = if duration.is_finite() { duration } else { time.max(100.0) };
    text::fixed(time, (4.0 - scale.log10().floor()).clamp(1.0, 6.0) as usize)
}

pub fn value(value: &Datum) -> String {
    match value {
        Datum::Number(number) if number.is_nan() => "–".to_owned(),
        Datum::Undefined => "–".to_owned(),
        Datum::Number(number) if number.is_infinite() => text::number(*number),
        Datum::Number(number) => rounded(*number),
        other => {
            let text = other.to_string().replace(char::is_control, " ");
            let cut: String = text.chars().take(LONGEST_VALUE).collect();
            if cut.len() < text.len() { cut + "…" } else { cut }
        }
    }
}

/// With fewer digits, for the canvas.
pub fn short_value(datum: &Datum) -> String {
    match datum {
        Datum::Number(number) if !number.is_nan() => text::number(*number),
        other => value(other),
    }
}

pub fn count(count: u64) -> String {
    text::fixed(count as f64, 0)
}

/// Which edition and which replication it is, where there are several.
pub fn run(progress: &Progress) -> Vec<String> {
    let parts = [
        ("edition", progress.edition, progress.editions),
        ("replication", progress.replication, progress.replications),
    ];
    let several = parts.into_iter().filter(|(.., all)| *all > 1);
    several.map(|(name, number, all)| numbered(name, number, all)).collect()
}

pub fn activity(diagram: &Diagram, activity: Activity, now: f64) -> String {
    match activity {
        Activity::Waiting { since } => format!("has waited {}", diagram.span(now - since)),
        Activity::Overdue { since } => format!("out of patience, has waited {}", diagram.span(now - since)),
        Activity::Running { ends, .. } => format!("running until {}", diagram.moment(ends, now)),
        Activity::Halted { remaining, .. } => format!("halted with {} to go", diagram.span(remaining)),
        Activity::Blocked => "ready, but blocked".to_owned(),
        Activity::Standing => "standing by".to_owned(),
    }
}

/// The block that a happening is about, and a sentence.
pub fn happening(diagram: &Diagram, happening: &Happening, now: f64) -> (Option<usize>, String) {
    let id = |block: usize| diagram.short_title(block);
    let ends = |link: usize| (diagram.links[link].from.block, diagram.links[link].to.block);
    let (block, sentence) = match happening {
        Happening::Event(event) => (event.block, format!("Event at {}: {}", id(event.block), event.what)),
        Happening::Created { entity, block } => (*block, format!("{} creates #{}", id(*block), entity.number)),
        Happening::Offered { entity, pipe } => {
            let (from, to) = ends(*pipe);
            (from, format!("{} offers #{} to {}", id(from), entity.number, id(to)))
        }
        Happening::Refused { entity, pipe } => {
            (ends(*pipe).1, format!("{} refuses #{}", id(ends(*pipe).1), entity.number))
        }
        Happening::Moved { entity, pipes } => {
            let blocks: Vec<usize> =
                pipes.iter().take(1).map(|&pipe| ends(pipe).0).chain(pipes.iter().map(|&pipe| ends(pipe).1)).collect();
            let [from, ref through @ .., to] = blocks[..] else { return (None, String::new()) };
            let through: Vec<String> = through.iter().map(|&block| id(block)).collect();
            let through = if through.is_empty() { String::new() } else { format!(", through {}", through.join(", ")) };
            let outlet = diagram.source(pipes[0]).1.socket.label;
            let by = if ["R", "E"].contains(&outlet) { format!(" (outlet {outlet})") } else { String::new() };
            (to, format!("#{} moves from {}{by} to {}{through}", entity.number, id(from), id(to)))
        }
        Happening::Left { entity, block } => (*block, format!("#{} leaves the model at {}", entity.number, id(*block))),
        Happening::Fired { agent, block, pipes } => {
            let to =
                pipes.last().map(|&pipe| ends(pipe).1).filter(|to| to != block).map(|to| format!(", into {}", id(to)));
            let deed = if diagram.blocks[*block].role() == Role::Population { "is born in" } else { "goes through" };
            (*block, format!("{agent} {deed} {}{}", id(*block), to.unwrap_or_default()))
        }
        Happening::Units { resource, amount, entity, is_taken } => {
            let tenant = entity.map_or("a repair".to_owned(), |number| format!("#{number}"));
            (*resource, format!("{tenant} {} {amount} of {}", if *is_taken { "takes" } else { "frees" }, id(*resource)))
        }
        Happening::Drawn { wire, value: drawn } => {
            let (from, to) = ends(*wire);
            (from, format!("{} draws {} for {}", id(from), value(drawn), id(to)))
        }
        Happening::Sent { wire, value: sent } => {
            let ((from, to), label) = (ends(*wire), diagram.source(*wire).1.label());
            (from, format!("{} sends {label} = {} to {}", id(from), value(sent), id(to)))
        }
        Happening::Scheduled(event) => (
            event.block,
            format!("{} schedules for {}: {}", id(event.block), diagram.moment(event.time, now), event.what),
        ),
        Happening::Did { block, what } => (*block, format!("{} {what}", id(*block))),
        Happening::Overflow(_) => return (None, "… and more than can be listed".to_owned()),
    };
    (Some(block), sentence)
}

/// The entities that a step has moved, in the order of their first moves, each with the last pipe that it took.
pub fn movers(step: &Step) -> impl Iterator<Item = (u64, usize)> {
    let mut movers: Vec<(u64, usize)> = Vec::new();
    for (_, happening) in step {
        if let Happening::Moved { entity, pipes } = happening
            && let Some(&pipe) = pipes.last()
        {
            match movers.iter_mut().find(|(number, _)| *number == entity.number) {
                Some(mover) => mover.1 = pipe,
                None => movers.push((entity.number, pipe)),
            }
        }
    }
    movers.into_iter()
}

/// A whole step in one sentence, such as "At Doctors, service of #36 ends: #36 leaves by Home and #37 goes to Doctors."
/// With a `scene`, blocks go by the names of their places.
pub fn step(diagram: &Diagram, scene: Option<&Scene>, frame: &Frame) -> String {
    let name = |block: usize| {
        let renamed =
            scene.and_then(|scene| scene.place(block)).filter(|it| it.name != diagram.blocks[block].own_name());
        renamed.map_or_else(|| diagram.short_title(block), |place| place.name.clone())
    };
    let account = &frame.account.0;
    let event = account.iter().find_map(|(_, it)| if let Happening::Event(event) = it { Some(event) } else { None });
    let cause = match (frame.progress.state, event) {
        (State::BetweenRuns | State::Finished, _) => return "The run ends.".to_owned(),
        (_, Some(event)) if diagram.blocks[event.block].role() == Role::Source => {
            format!("An arrival at {}", name(event.block))
        }
        (_, Some(event)) => format!("At {}, {}", name(event.block), event.what),
        _ if frame.progress.events == 0 => "The run starts".to_owned(),
        _ if !account.is_empty() => "An input changes".to_owned(),
        _ => format!("Event {}", count(frame.progress.events)),
    };
    let told = |(number, pipe): (u64, usize)| match diagram.links[pipe].to.block {
        to if diagram.blocks[to].role() == Role::Sink => format!("#{number} leaves by {}", name(to)),
        to if diagram.blocks[to].role() == Role::Line => format!("#{number} waits in {}", name(to)),
        to => format!("#{number} goes to {}", name(to)),
    };
    let mut moves: Vec<String> = movers(account).map(told).collect();
    if moves.len() > MOST_SPOKEN_OF {
        let others = moves.split_off(MOST_SPOKEN_OF - 1).len();
        moves.push(format!("{others} more move on"));
    }
    if moves.is_empty() { cause + "." } else { format!("{cause}: {}.", listed(&moves)) }
}

/// An agent's properties on one line.
pub fn properties(agent: &AgentDetails) -> String {
    Vec::from_iter(agent.properties.iter().map(|(name, it)| format!("{name} = {}", short_value(it)))).join(", ")
}

/// What an agent is, and what it waits for.
pub fn agent(diagram: &Diagram, agent: &AgentDetails) -> String {
    let waits =
        Vec::from_iter(agent.waits.iter().map(|(block, when)| format!("{} {when}", diagram.short_title(*block))));
    let waits = (!waits.is_empty()).then(|| format!(" Next: {}.", waits.join("; ")));
    format!("{}: {}.{}", agent.name, properties(agent), waits.unwrap_or_default())
}

/// Such as "1 second = 2 minutes".
pub fn pace(pace: f64, unit: Option<Unit>) -> String {
    let (amount, name) = match unit {
        None => (pace, "units"),
        Some(unit) => {
            let seconds = pace * unit.seconds();
            let largest = Unit::ALL.into_iter().rfind(|unit| seconds >= 0.999 * unit.seconds()).unwrap_or(Unit::Second);
            (seconds / largest.seconds(), largest.plural())
        }
    };
    let amount = text::number(amount);
    format!("1 second = {amount} {}", if amount == "1" { name.trim_end_matches('s') } else { name })
}
