//! What `TIMETOTARGET` asks of its Stock and its rate.

use crate::declaration::{Role, Side};
use crate::graph::{End, Graph};
use crate::names::{Bindings, Target, reach};
use crate::script::Site;
use crate::script::library::{Action, Reading};

pub(super) fn check(bindings: &Bindings, graph: &Graph, target: &Target) -> Result<(), String> {
    let edges = &bindings.sources;
    let (stock, id) = (target.end(), |end: End| &graph.blocks[end.block].id);
    let draws = |end: &End| {
        let is_variate = graph.blocks[end.block].role() == Role::Random && end.port == 0;
        is_variate || bindings.programs[end.block].as_ref().is_some_and(|program| program.may_draw())
    };
    if let Some(random) = reach(edges, [stock], |_| true).into_iter().find(draws) {
        return Err(format!("needs a fixed starting level, but that of {} is drawn by {}", id(stock), id(random)));
    }
    let is_steady = |end: &End| {
        let block = &graph.blocks[end.block];
        let is_fixed = |(site, target): (&Site, &Option<Target>)| {
            let reads = matches!(site.function.action, Action::Read(Reading::Current | Reading::Fresh));
            site.function.is_constant() || reads && target.is_some()
        };
        match block.role() {
            Role::Relay | Role::Constant | Role::Table | Role::Search => true,
            Role::Steering => matches!(block.ports(Side::Measure)[end.port].socket.meaning, "edition" | "replication"),
            Role::Flow if end.port > 0 => false,
            Role::Function | Role::Flow => {
                !draws(end) && bindings.sites(end.block).iter().zip(&bindings.targets[end.block]).all(is_fixed)
            }
            _ => *end == stock || block.role() == Role::Random && end.port > 0,
        }
    };
    let computes = |block: usize| matches!(graph.blocks[block].role(), Role::Function | Role::Flow | Role::Relay);
    match reach(edges, target.rate, computes).into_iter().find(|end| !is_steady(end)) {
        Some(other) => Err(format!(
            "needs a rate that reads only {}, constants and Tables, but {} changes in other ways",
            id(stock),
            id(other)
        )),
        None => Ok(()),
    }
}
