//! Places where entities get stuck.

use super::{Subject, randomness, socket, warning};
use crate::base::diagnostic::Diagnostic;
use crate::blocks::types;
use crate::declaration::{Role, Side};
use crate::graph::{Attributes, Block, Port, walk};
use std::cell::LazyCell;

fn is_entered(block: &Block) -> bool {
    block.links(Side::Inlet).next().is_some()
}

/// It holds no entity, and is no gate that is meant to keep them back.
fn lets_through(block: &Block) -> bool {
    let is_gate =
        block.number("capacity").is_finite() || block.wire_into("capacity").or(block.wire_into("active")).is_some();
    block.role() == Role::Passage && !is_gate && !block.is(types::SELECT)
}

/// The least and the most that an attribute can be, as far as that is plain to see.
fn range(model: &Subject, block: &Block, attribute: &str) -> [f64; 2] {
    let fixed = |block: &Block, name| Some(block.number(name)).filter(|value| !value.is_nan() && !block.varies(name));
    let [least, most] = match model.origin(block, attribute) {
        None => [fixed(block, attribute); 2],
        Some((number, _)) if number.role() == Role::Relay => [fixed(number, "value"); 2],
        Some((random, _)) if random.role() == Role::Random => [fixed(random, "lower"), fixed(random, "upper")],
        Some(_) => [None; 2],
    };
    [least.unwrap_or(0.0).max(0.0), most.unwrap_or(f64::INFINITY)]
}

/// For each block, whether entities that go there find a place to wait or to leave.
fn refuges(model: &Subject) -> Vec<bool> {
    let diagram = model.diagram;
    let is_refuge = |block: &Block| match block.role() {
        Role::Server => range(model, block, "capacity")[0] == f64::INFINITY,
        role => matches!(role, Role::Line | Role::Sink),
    };
    let mut refuges = vec![false; diagram.blocks.len()];
    let places = (0..refuges.len()).filter(|&block| is_refuge(&diagram.blocks[block]));
    let passages =
        |block| diagram.neighbours(block, Side::Inlet).filter(|&sender| lets_through(&diagram.blocks[sender]));
    walk::depth_first(places, passages).for_each(|block| refuges[block] = true);
    refuges
}

/// Whether one of `servers` side by side can still be at work when the next entity arrives.
fn can_be_busy(model: &Subject, arrive: &Block, perform: &Block, servers: usize) -> bool {
    let [gap, longest_gap] = range(model, arrive, "duration");
    let capacity = range(model, perform, "capacity")[0];
    let takes_all =
        perform.flag("preemptive") && &*perform.text("criterion") == "lastEntryTime" && !perform.flag("ascending");
    let is_shared = perform.ports(Side::Inlet)[0].links.len() > 1 && gap.is_finite();
    let keeps_up = !is_shared && range(model, perform, "duration")[1] <= gap * capacity * servers as f64;
    // An Arrive without gaps is meant to be held back.
    capacity.is_finite() && longest_gap > 0.0 && !takes_all && !keeps_up
}

pub(super) fn missing_queues<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let (blocks, refuges) = (&model.diagram.blocks, refuges(model));
    let mut is_seen = vec![false; blocks.len()];
    let mut found = Vec::new();
    for (_, arrive) in model.blocks().filter(|(_, block)| block.is(types::ARRIVE)) {
        // A Queue belongs before any Get whose value the Perform may need, and after the last choice of way.
        let first = &arrive.ports(Side::Outlet)[0];
        let mut open = vec![(first, (arrive, first))];
        while let Some((outlet, place)) = open.pop() {
            let targets = model.targets(outlet);
            if outlet.links.len() > 1 && targets.clone().any(|target| refuges[target]) {
                continue;
            }
            let mut busy = None;
            for target in targets.filter(|&target| !std::mem::replace(&mut is_seen[target], true)) {
                let target = &blocks[target];
                if target.role() == Role::Server && can_be_busy(model, arrive, target, outlet.links.len()) {
                    busy = Some(target);
                } else if lets_through(target) {
                    let onwards = |outlet| {
                        (
                            outlet,
                            if target.ports(Side::Outlet).len() > 1 || target.is(types::DECIDE) {
                                (target, outlet)
                            } else {
                                place
                            },
                        )
                    };
                    open.extend(target.ports(Side::Outlet).iter().map(onwards));
                }
            }
            found.extend(busy.map(|perform| (arrive, perform, place)));
        }
    }
    found.into_iter().map(|(arrive, perform, (sender, outlet))| {
        let id = model.fresh_id(types::QUEUE.name);
        let pipe = ("Pipe", [&*socket(sender, outlet), &format!("{id}.inlet")]);
        let mut splices = model.attach(sender, (types::QUEUE, &[("id", &id)]), pipe);
        splices.extend(
            outlet
                .links
                .iter()
                .flat_map(|&pipe| model.set(model.diagram.links[pipe].item, "from", &format!("{id}.outlet"))),
        );
        let (from, to) = (&arrive.id, &perform.id);
        warning(perform, format!("no Queue lies between {from} and {to}, so arrivals pause while {to} is busy"))
            .help("put a Queue between them, or give those who find it busy another pipe")
            .fix("Insert a Queue", splices)
    })
}

/// Whether a Decide goes by chances or conditions.
fn has_own_rule(block: &Block) -> bool {
    block.setting("chances").or(block.setting("conditions")).is_some()
}

pub(super) fn missing_choices<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    model.blocks().filter_map(|(_, block)| {
        let (attribute, side, noun) = match () {
            () if has_own_rule(block) => return None,
            () if block.is(types::DECIDE) => ("selectedOutlet", Side::Outlet, "outlet"),
            () if block.is(types::SELECT) => ("selectedInlet", Side::Inlet, "inlet"),
            _ => return None,
        };
        let choices = block.ports(side).len();
        if !is_entered(block) || block.varies(attribute) || (0.0..choices as f64).contains(&block.number(attribute)) {
            return None;
        }
        let warning = warning(block, format!("nothing on S selects an {noun} of {}, so no entity passes", block.id))
            .help(format!("wire a value into S, or set {attribute} to a number from 0 to {}", choices - 1));
        if side == Side::Inlet {
            let first = block.ports(side).iter().position(|port| !port.links.is_empty())?;
            return Some(
                warning.fix(format!("Select inlet {first}"), model.set(block.item, attribute, &first.to_string())),
            );
        }
        let id = model.fresh_id("Choice");
        let random = [("id", &*id), ("upper", &choices.to_string()), ("floor", "true")];
        let wire = [&*format!("{id}.measureRandomVariate"), &format!("{}.parameterSelectedOutlet", block.id)];
        Some(
            warning.fix(
                "Choose an outlet at random",
                model.attach(block, (types::RANDOM_UNIFORM, &random), ("Wire", wire)),
            ),
        )
    })
}

pub(super) fn missing_packets<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let lacking =
        model.blocks().filter(|(_, block)| block.is(types::PACK) && is_entered(block) && !block.is_linked("inPacket"));
    lacking.map(|(_, pack)| {
        let id = model.fresh_id(types::PROVIDE.name);
        let pipe = [&*format!("{id}.outlet"), &format!("{}.inPacket", pack.id)];
        warning(pack, format!("{} gets no packets, so it packs nothing", pack.id))
            .help("pipe empty packets into P, from a Provide for example")
            .fix("Provide packets", model.attach(pack, (types::PROVIDE, &[("id", &id)]), ("Pipe", pipe)))
    })
}

/// Whether entities will want to leave through an outlet.
fn is_needed(model: &Subject, block: &Block, outlet: &Port) -> bool {
    match (block.role(), outlet.socket.name) {
        (Role::Source, _) => true,
        _ if !is_entered_at(block, outlet) => false,
        (_, "outEvict") => false,
        // The packets that a Batch makes are dropped.
        (_, "outPack") => {
            !model.upstream(model.index(block)).iter().any(|&it| model.diagram.blocks[it].is(types::BATCH))
        }
        (_, "outRenege") => block.shows(outlet),
        (Role::Line | Role::Server, _) => {
            let is_endless = block.role() == Role::Server && range(model, block, "duration")[0] == f64::INFINITY;
            !(is_endless || block.is_linked("outRenege") || block.is_linked("outEvict"))
        }
        _ if has_own_rule(block) => block.numbers("chances").get(outlet.index.unwrap_or(0)) != Some(&0.0),
        (_, "outlets") if block.is(types::ROUTE) => {
            block.constant("routes").leaves().iter().any(|station| outlet.index == Some(station.number() as usize))
        }
        _ if block.is(types::DECIDE) => may_choose(model, block, outlet.index.unwrap_or(0) as f64),
        (role, _) => role.handles_entities(),
    }
}

/// Whether a Decide may choose an outlet that has no pipe, other than to close a gate.
fn may_choose(model: &Subject, decide: &Block, index: f64) -> bool {
    let ways = decide.ports(Side::Outlet).iter().filter(|outlet| !outlet.links.is_empty()).count();
    let [least, most] = range(model, decide, "selectedOutlet");
    match model.origin(decide, "selectedOutlet") {
        _ if ways == 0 => index == 0.0,
        None => decide.number("selectedOutlet") == index,
        Some((source, _)) if source.role() == Role::Random => {
            randomness::can_draw(source, index, index + 1.0).unwrap_or(least < index + 1.0 && index <= most)
        }
        Some(_) if least == most => least.floor() == index,
        Some((source, _)) => ways > 1 || !can_work_a_gate(model, source, decide),
    }
}

/// Whether it follows something that changes while an entity waits, and nothing that is that entity's own.
fn can_work_a_gate<'a>(model: &Subject<'a>, source: &'a Block, gate: &Block) -> bool {
    let (contributors, upstream) = (model.contributors(source), LazyCell::new(|| model.upstream(model.index(gate))));
    let changes = |block: &&Block| match block.role() {
        Role::Function => {
            model.sites(block).iter().any(|site| !site.function.is_constant() && model.named(site).is_none())
        }
        Role::Source if block.is(types::ARRIVE) => !upstream.contains(&model.index(block)),
        role => role != Role::Relay,
    };
    contributors.iter().any(changes) && !contributors.iter().any(|block| block.is(types::GET) || model.draws(block))
}

fn is_entered_at(block: &Block, outlet: &Port) -> bool {
    match outlet.index {
        Some(index) if block.is(types::LINEUP) => !block.ports(Side::Inlet)[index].links.is_empty(),
        _ => is_entered(block),
    }
}

pub(super) fn dead_ends<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let outlets =
        model.blocks().flat_map(|(_, block)| block.ports(Side::Outlet).iter().map(move |outlet| (block, outlet)));
    outlets.filter(|(block, outlet)| outlet.links.is_empty() && is_needed(model, block, outlet)).map(
        |(block, outlet)| {
            let id = model.fresh_id(types::LEAVE.name);
            let pipe = [&*socket(block, outlet), &format!("{id}.inlet")];
            let gate = if block.is(types::DECIDE) { "; to hold entities back, let S be -1" } else { "" };
            warning(
                block,
                format!("outlet {} of {} is a dead end, so entities cannot go on from there", outlet.label(), block.id),
            )
            .help(format!("pipe it to the next block, or to a Leave{gate}"))
            .fix("Add a Leave", model.attach(block, (types::LEAVE, &[("id", &id)]), ("Pipe", pipe)))
        },
    )
}
