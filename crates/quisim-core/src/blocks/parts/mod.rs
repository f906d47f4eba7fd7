//! What several block types are made of.

mod changes;
mod choice;
mod claimant;
mod code;
mod dice;
mod gathering;
mod gauge;
mod headcount;
mod inputs;
mod line;
mod ranked;
mod ranking;
mod spawner;

pub(super) use changes::Changes;
pub(super) use choice::Choice;
pub(super) use claimant::{Claimant, RESOURCES};
pub(super) use code::{Code, SEED};
pub(super) use dice::Dice;
pub(super) use gathering::{Gathering, GroupId};
pub(super) use gauge::{Gauge, GroupedGauge};
pub(super) use headcount::Headcount;
pub(super) use inputs::{
    Capacity, Kept, ResetInput, Switch, attribute_name, await_change, await_change_in, selection, whole,
};
pub(super) use line::{Line, Place};
pub(super) use ranked::Ranked;
pub(super) use ranking::{Criterion, Rank, Ranking};
pub(super) use spawner::Spawner;
