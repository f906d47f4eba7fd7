//! Claims that do not work as meant.

use super::flow::range;
use super::{Subject, warning};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Datum;
use crate::blocks::types;
use crate::declaration::{Role, Side};
use crate::graph::{Attributes, Block, walk};
use crate::lang;

/// A Queue is looked for no further back, so that a huge model is still checked quickly.
const MOST_PASSAGES: usize = 50;

/// The Resources that a block claims for the entities that come to it.
pub(super) fn claimed(block: &Block) -> impl Iterator<Item = usize> {
    block.namings.iter().filter(|_| block.attribute("amounts").is_some()).map(|naming| naming.block)
}

/// Whether an entity may find the units for its claim taken.
pub(super) fn can_lack_units(model: &Subject, block: &Block) -> bool {
    claimed(block).any(|resource| {
        range(model, &model.diagram.blocks[resource], "capacity")[0].is_finite() || model.diagram.can_fail(resource)
    })
}

pub(super) fn mistakes<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let checks = [seizes_nothing, releases_nothing, one_place_behind_seize, idle_priority, never_halts, asks_too_much];
    model.blocks().flat_map(move |(_, block)| checks.into_iter().filter_map(move |check| check(model, block)))
}

fn seizes_nothing(_: &Subject, block: &Block) -> Option<Diagnostic> {
    (block.is(types::SEIZE) && block.namings.is_empty() && block.is_linked("inlet")).then(|| {
        warning(block, format!("{} names no Resource, so it takes nothing", block.id)).help("list them in resources")
    })
}

fn is_seized(model: &Subject, resource: &Block) -> bool {
    resource.named_by.iter().any(|&user| model.diagram.blocks[user].is(types::SEIZE))
}

fn releases_nothing(model: &Subject, block: &Block) -> Option<Diagnostic> {
    let mut named = block.named("resources").map(|resource| &model.diagram.blocks[resource]);
    let idle = named.find(|resource| block.is(types::RELEASE) && !is_seized(model, resource))?;
    let message = format!("{} releases {}, which no Seize takes", block.id, idle.id);
    Some(warning(block, message).help("take it off the list; what a Perform uses is freed as its job finishes"))
}

fn one_place_behind_seize(model: &Subject, block: &Block) -> Option<Diagnostic> {
    let is_plain = block.role() == Role::Server
        && block.setting("capacity").is_none()
        && !block.varies("capacity")
        && block.namings.is_empty();
    let mut senders = block.links(Side::Inlet).map(|pipe| model.diagram.source(pipe).0);
    let seize = senders.find(|sender| is_plain && sender.is(types::SEIZE))?;
    let message = format!(
        "{} has the default capacity of 1, so it takes one entity at a time, however many units {} gets",
        block.id, seize.id
    );
    let splices = model.set(block.item, "capacity", "Infinity");
    Some(
        warning(block, message)
            .help("set capacity: Infinity, or write 1 if that is meant")
            .fix("Make room for all", splices),
    )
}

/// The Queue that a block's entities come from, if there is one way to it and nothing on that holds any.
fn queue_before<'a>(model: &'a Subject, block: &'a Block) -> Option<&'a Block> {
    let only_sender = |block: &&Block| {
        let mut pipes = block.links(Side::Inlet);
        pipes.next().filter(|_| pipes.next().is_none()).map(|pipe| model.diagram.source(pipe).0)
    };
    let mut senders = std::iter::successors(only_sender(&block), only_sender).take(MOST_PASSAGES);
    senders.find(|sender| sender.role() != Role::Passage).filter(|holder| holder.role() == Role::Line)
}

fn idle_priority(model: &Subject, block: &Block) -> Option<Diagnostic> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    let reads_entity = |formula: &&str| formula.split(|letter| !is_in_name(letter)).any(|word| word == "entity");
    let formula = block.formula("priority").map(|formula| formula.trim()).filter(reads_entity)?;
    let queue = queue_before(model, block).filter(|queue| queue.setting("criterion").is_none())?;
    let message = format!(
        "the priority of {} reads the entity, but {} has no criterion, so nobody overtakes in that line",
        block.id, queue.id
    );
    let warning = Diagnostic::warning(message).at(block.span_of("priority")).help(format!(
        "only the first in a line claims; give {} a criterion that puts the urgent ones first",
        queue.id
    ));
    Some(match formula.strip_prefix("entity.").filter(|name| name.chars().all(is_in_name)) {
        Some(name) => {
            let splices = model.set(queue.item, "criterion", &lang::write_constant(&name.into()));
            warning.fix(format!("Order {} by {name}", queue.id), splices)
        }
        None => warning,
    })
}

fn never_halts(model: &Subject, block: &Block) -> Option<Diagnostic> {
    let target = &model.diagram.blocks[block.named("target").next().filter(|_| &*block.text("rule") == "halt")?];
    let is_used = target.named_by.iter().any(|&user| model.diagram.blocks[user].role() == Role::Server);
    (is_seized(model, target) && !is_used).then(|| {
        let (id, resource) = (&block.id, &target.id);
        let message =
            format!("{id} halts nothing, as {resource} is only ever seized: each unit is released before it fails");
        let help =
            format!("to have work halt, list {resource} in the uses of a Perform; otherwise set rule: \"finish\"");
        warning(block, message).help(help).fix("Let it finish", model.set(block.item, "rule", "\"finish\""))
    })
}

fn asks_too_much(model: &Subject, block: &Block) -> Option<Diagnostic> {
    let amounts = block.list("amounts");
    let wants = claimed(block).map(|resource| &model.diagram.blocks[resource]).zip(amounts.iter().map(Datum::number));
    let mut excessive = wants.filter(|(resource, amount)| *amount > range(model, resource, "capacity")[1]);
    let (resource, amount) = excessive.next().filter(|_| !block.flag("any"))?;
    let message =
        format!("{} needs {amount} of {}, which has fewer, so nobody ever gets through", block.id, resource.id);
    Some(Diagnostic::warning(message).at(block.span_of("amounts")).help("raise its capacity, or lower the amount"))
}

/// Names each repair that uses its own target, or a Resource whose repairs come back to that.
pub(super) fn stranded_repairs<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let blocks = &model.diagram.blocks;
    let failing = |(_, block): (usize, &'a Block)| {
        let target = block.named("target").next()?;
        range(model, block, "uptime")[0].is_finite().then_some((block, target))
    };
    let downtimes: Vec<_> = model.blocks().filter_map(failing).collect();
    let mut crews = vec![Vec::new(); blocks.len()];
    downtimes.iter().for_each(|&(downtime, target)| crews[target].extend(downtime.named("uses")));
    let circles = walk::strong_components(blocks.len(), |resource| crews[resource].iter().copied());
    downtimes.into_iter().filter_map(move |(downtime, target)| {
        let crew = downtime.named("uses").find(|&crew| circles[crew] == circles[target])?;
        let (id, failed, used) = (&downtime.id, &blocks[target].id, &blocks[crew].id);
        let fails_whole = downtime.flag("together") || range(model, &blocks[target], "capacity")[1] <= 1.0;
        let effect = match () {
            () if crew != target => format!("whose repair depends on {failed}, so the two can stay down for ever"),
            () if fails_whole => "which is down just then, so no repair ever begins".to_owned(),
            () => "its own target, so once all units are down they stay down".to_owned(),
        };
        let warning = Diagnostic::warning(format!("the repair of {id} uses {used}, {effect}"));
        Some(warning.at(downtime.span_of("uses")).help(format!("take {used} out of uses, or use another Resource")))
    })
}
