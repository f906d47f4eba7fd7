//! A block's state in a few words.

use quisim_core::blocks::types;
use quisim_core::declaration::Role;
use quisim_core::experiment::{Activity, Holding};
use quisim_core::graph::Block;
use quisim_runner::message::BlockState;

use super::words;
use crate::{Color, Theme, text};

pub(crate) struct Status {
    pub words: String,
    /// For where the words have no room, such as `1/2`.
    pub brief: String,
    pub ink: Color,
}

pub(crate) fn capacity(block: &Block, state: &BlockState) -> f64 {
    block.input_for("capacity").map_or(f64::NAN, |(port, _)| state.inputs[port].number().floor().max(0.0))
}

/// Unlimited places that are all down are shown as one.
pub(crate) fn empty_failed_places(state: &BlockState) -> usize {
    let Some(units) = &state.units else { return 0 };
    if units.capacity.is_some() { units.down.saturating_sub(units.stranded.len()) } else { units.down.min(1) }
}

impl Status {
    /// `holding` is what is shown of the block's entities.
    pub fn of(block: &Block, state: &BlockState, holding: &Holding, theme: &Theme) -> Self {
        let (count, entities) = (holding.count, &holding.entities);
        let tally = |is_it: fn(&Activity) -> bool| entities.iter().filter(|(_, activity)| is_it(activity)).count();
        let (blocked, halted) =
            (tally(|it| *it == Activity::Blocked), tally(|it| matches!(it, Activity::Halted { .. })));
        let (all, capacity) = (words::count(count as u64), capacity(block, state));
        let of = if capacity.is_finite() { format!(" of {}", text::number(capacity)) } else { String::new() };
        let passed = || {
            block
                .port("measureNumPassed")
                .map(|(port, _)| words::short_value(&state.measures[port]))
                .unwrap_or_default()
        };
        let down = state.units.as_ref().map_or(0, |units| units.down);
        let new = |words: String, brief: String, ink| Self { words, brief, ink };
        let plain = |words, brief| new(words, brief, if count > 0 { theme.text } else { theme.muted_text });
        let places = || format!("{all}{}", of.replace(" of ", "/"));
        match block.role() {
            Role::Resource => Self::of_units(state, theme),
            Role::Server if down > 0 => {
                let down = if capacity.is_finite() { words::count(down as u64) } else { "all".to_owned() };
                let halted = if halted > 0 { format!(", {halted} halted") } else { String::new() };
                new(format!("{down} down{halted}"), "down".to_owned(), theme.error)
            }
            Role::Server if count > entities.len() => plain(format!("{all}{of} inside"), places()),
            Role::Server if blocked > 0 => new(format!("{blocked} done, blocked"), "blocked".to_owned(), theme.error),
            Role::Server if halted > 0 => {
                new(format!("{} busy, {halted} halted", count - halted), places(), theme.warning)
            }
            Role::Server => plain(format!("{all}{of} busy"), places()),
            Role::Line if capacity.is_finite() => {
                plain(format!("{all} waiting · max {}", text::number(capacity)), places())
            }
            role if blocked > 0 && role != Role::Line => new("blocked".to_owned(), "blocked".to_owned(), theme.error),
            Role::Source => plain(format!("{} sent on", passed()), passed()),
            Role::Sink => plain(format!("{} have left", passed()), passed()),
            Role::Store if block.is(types::PACK) => match entities.first() {
                Some((packet, _)) => plain(format!("{}{of} packed", packet.inner), packet.inner.to_string()),
                None => plain("no packet".to_owned(), String::new()),
            },
            Role::Store if block.is(types::UNPACK) && count == 0 => plain("no packet".to_owned(), String::new()),
            Role::Store if block.is(types::UNPACK) => {
                plain(format!("{} to let out", count - 1), (count - 1).to_string())
            }
            Role::Store if block.is(types::CONVEYOR) && halted > 0 => {
                new("stands".to_owned(), "stands".to_owned(), theme.warning)
            }
            Role::Store if block.is(types::CONVEYOR) => plain(format!("{all} on it"), all),
            _ => plain(format!("{all} waiting"), all),
        }
    }

    fn of_units(state: &BlockState, theme: &Theme) -> Self {
        let count = |count: usize| words::count(count as u64);
        let (working, down, capacity) =
            state.units.as_ref().map_or((0, 0, None), |it| (it.working, it.down, it.capacity));
        let of = |between| capacity.map(|capacity| format!("{between}{}", count(capacity))).unwrap_or_default();
        let (words, brief) = (format!("{}{} busy", count(working), of(" of ")), count(working) + &of("/"));
        match down {
            0 => Self { words, brief, ink: if working > 0 { theme.text } else { theme.muted_text } },
            _ => Self { words: format!("{brief} · {} down", count(down)), brief: "down".to_owned(), ink: theme.error },
        }
    }
}
