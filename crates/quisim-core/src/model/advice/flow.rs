//! Places where entities get stuck.

use std::cell::LazyCell;

use super::resources::can_lack_units;
use super::{Subject, randomness, socket, warning};
use crate::base::diagnostic::{Diagnostic, Splice};
use crate::base::value::Datum;
use crate::blocks::types;
use crate::declaration::{Role, Side};
use crate::graph::{Attributes, Block, Port, walk};
use crate::lang;

fn is_entered(block: &Block) -> bool {
    block.links(Side::Inlet).next().is_some()
}

/// It holds no entity, and is no gate that is meant to keep them back.
fn lets_through(block: &Block) -> bool {
    let is_gate = block.number("capacity").is_finite() || block.varies("capacity") || block.varies("active");
    block.role() == Role::Passage && !is_gate && !block.is(types::SELECT) && !block.is(types::SEIZE)
}

/// The least and the most that an attribute can be, as far as that is plain to see.
pub(super) fn range(model: &Subject, block: &Block, attribute: &str) -> [f64; 2] {
    let fixed = |block: &Block, name| model.diagram.fixed(block, name).filter(|value| !value.is_nan());
    let [least, most] = match model.origin(block, attribute) {
        None => match model.diagram.sole_draw(block, attribute) {
            Some(draw) if matches!(draw.function.name, "UNIF" | "TRIA" | "PERT") => {
                [draw.arguments.first().copied(), draw.arguments.last().copied()]
            }
            _ => [fixed(block, attribute); 2],
        },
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
        Role::Server => range(model, block, "capacity")[0] == f64::INFINITY && !can_lack_units(model, block),
        role => matches!(role, Role::Line | Role::Sink),
    };
    let mut refuges = vec![false; diagram.blocks.len()];
    let places = (0..refuges.len()).filter(|&block| is_refuge(&diagram.blocks[block]));
    let passages =
        |block| diagram.neighbours(block, Side::Inlet).filter(|&sender| lets_through(&diagram.blocks[sender]));
    walk::depth_first(places, passages).for_each(|block| refuges[block] = true);
    refuges
}

/// The shortest and the longest time from one of an Arrive's entities to the next.
fn gaps(model: &Subject, arrive: &Block) -> [f64; 2] {
    let [least, most] = range(model, arrive, "duration");
    match () {
        () if arrive.setting("rate").is_some() || arrive.varies("rate") => [0.0, f64::INFINITY],
        () if arrive.setting("batchSize").is_some() && range(model, arrive, "batchSize")[1] > 1.0 => [0.0, most],
        () => [least, most],
    }
}

/// Whether one of `servers` side by side can still be at work when the next entity arrives.
fn can_be_busy(model: &Subject, arrive: &Block, perform: &Block, servers: usize) -> bool {
    let [gap, longest_gap] = gaps(model, arrive);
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
    let needs_a_place = |block: &Block| match block.is(types::ARRIVE) {
        true => gaps(model, block)[1] > 0.0,
        false => block.is(types::SEIZE) || block.is(types::RELEASE),
    };
    for (_, start) in model.blocks().filter(|(_, block)| needs_a_place(block)) {
        // A Queue belongs before any Get whose value the Perform may need, and after the last choice of way.
        let first = &start.ports(Side::Outlet)[0];
        let mut open = vec![(first, (start, first))];
        while let Some((outlet, place)) = open.pop() {
            let targets = model.targets(outlet);
            if outlet.links.len() > 1 && targets.clone().any(|target| refuges[target]) {
                continue;
            }
            let mut busy = None;
            for target in targets.filter(|&target| !std::mem::replace(&mut is_seen[target], true)) {
                let target = &blocks[target];
                let is_server = start.is(types::ARRIVE) && target.role() == Role::Server;
                if can_lack_units(model, target) || is_server && can_be_busy(model, start, target, outlet.links.len()) {
                    busy = Some(target);
                } else if lets_through(target) {
                    let is_a_choice = target.ports(Side::Outlet).len() > 1 || target.is(types::DECIDE);
                    let onwards = |outlet| {
                        (outlet, if is_a_choice || target.is(types::RELEASE) { (target, outlet) } else { place })
                    };
                    open.extend(target.ports(Side::Outlet).iter().map(onwards));
                }
            }
            found.extend(busy.map(|perform| (start, perform, place)));
        }
    }
    found.into_iter().map(|(start, perform, (sender, outlet))| {
        let (from, to) = (&start.id, &perform.id);
        let effect = match () {
            () if start.is(types::SEIZE) => format!("an entity takes nothing at {from} until {to} has its units too"),
            () if start.is(types::RELEASE) => format!("an entity frees nothing at {from} until {to} has its units"),
            () if can_lack_units(model, perform) => format!("arrivals pause while {to} waits for its units"),
            () => format!("arrivals pause while {to} is busy"),
        };
        warning(perform, format!("no Queue lies between {from} and {to}, so {effect}"))
            .help("put a Queue between them, or give those who find it busy another pipe")
            .fix("Insert a Queue", queue_behind(model, sender, outlet))
    })
}

/// The edits that put a new Queue between an outlet and all that it is piped to.
fn queue_behind(model: &Subject, sender: &Block, outlet: &Port) -> Vec<Splice> {
    let id = model.fresh_id(types::QUEUE.name);
    let pipe = ("Pipe", [&*socket(sender, outlet), &format!("{id}.inlet")]);
    let mut splices = model.attach(sender, (types::QUEUE, &[("id", &id)]), pipe);
    let move_pipe = |&pipe: &usize| model.set(model.diagram.links[pipe].item, "from", &format!("{id}.outlet"));
    splices.extend(outlet.links.iter().flat_map(move_pipe));
    splices
}

/// For each block, whether it is a Route whose D leads on to another Route of its loop, which sends the entity to a
/// station. An empty route, or another Route that takes the same step into the loop twice running, can still jam.
fn ends_between_routes(model: &Subject, loops: &[usize]) -> Vec<bool> {
    let blocks = &model.diagram.blocks;
    let repeats = |index: usize| {
        let leads_into_loop = |station: &Datum| {
            let outlet = blocks[index].ports(Side::Outlet).get(station.number() as usize);
            outlet.is_some_and(|outlet| model.targets(outlet).any(|target| loops[target] == loops[index]))
        };
        let is_repeat = |pair: &[&Datum]| pair[0].number() == pair[1].number() && leads_into_loop(pair[0]);
        blocks[index].list("routes").iter().any(|stations| stations.leaves().windows(2).any(is_repeat))
    };
    let routes = (0..blocks.len()).filter(|&index| blocks[index].is(types::ROUTE));
    let (mut members, mut repeaters) = (vec![0; blocks.len()], vec![0; blocks.len()]);
    for route in routes.clone() {
        members[loops[route]] += 1;
        repeaters[loops[route]] += usize::from(repeats(route));
    }
    let mut harmless = vec![false; blocks.len()];
    for route in routes.filter(|&route| members[loops[route]] > 1) {
        let can_skip = blocks[route].list("routes").iter().any(|stations| stations.leaves().is_empty());
        harmless[route] = !can_skip && repeaters[loops[route]] == usize::from(repeats(route));
    }
    harmless
}

/// Names each outlet that closes a loop of passages, since an offer never goes through a block twice.
pub(super) fn loops_without_holders<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let (diagram, blocks) = (model.diagram, &model.diagram.blocks);
    let is_passage = move |block: usize| blocks[block].role() == Role::Passage;
    let onwards = |block| diagram.neighbours(block, Side::Outlet).filter(move |_| is_passage(block));
    let loops = walk::strong_components(blocks.len(), onwards);
    let harmless = ends_between_routes(model, &loops);
    // An outlet that also has a pipe out of the loop jams nobody: the entity takes that one.
    let trapping = |(index, block): (usize, &'a Block)| -> Vec<&'a Port> {
        let stays_in = |outlet: &'a Port| model.targets(outlet).all(|target| loops[target] == loops[index]);
        let piped = block.ports(Side::Outlet).iter().filter(|outlet| is_passage(index) && !outlet.links.is_empty());
        let risky = piped.filter(|outlet| outlet.socket.name != "outDone" || !harmless[index]);
        risky.filter(|&outlet| stays_in(outlet) && is_needed(model, block, outlet)).collect()
    };
    let traps: Vec<_> = blocks.iter().enumerate().map(trapping).collect();
    // The walk starts where entities come in, so that the Queue goes on their way back.
    let members = (0..blocks.len()).filter(|&block| !traps[block].is_empty());
    let is_entrance = |&block: &usize| diagram.neighbours(block, Side::Inlet).any(|it| loops[it] != loops[block]);
    let starts = members.clone().filter(is_entrance).chain(members);
    let (mut is_done, mut found) = (vec![false; blocks.len()], Vec::new());
    for block in walk::post_order(starts, |block| traps[block].iter().flat_map(|&outlet| model.targets(outlet))) {
        let closing = |&outlet: &&'a Port| Some((block, outlet, model.targets(outlet).find(|&it| !is_done[it])?));
        found.extend(traps[block].iter().filter_map(closing));
        is_done[block] = true;
    }
    found.into_iter().map(move |(block, outlet, start)| {
        let (block, start) = (&blocks[block], &blocks[start].id);
        let from = socket(block, outlet);
        warning(block, format!("no block holds entities in the loop from {from} back to {start}, so none can go round"))
            .help(format!("{start} refuses an entity that is still passing through it; put a Queue in the loop"))
            .fix("Insert a Queue", queue_behind(model, block, outlet))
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
        let help = "give it chances or conditions, or let a formula or a wire set S";
        let chances = lang::write_constant(&equal_chances(choices));
        let item = &model.syntax.items[block.item];
        let splices = match item.property(attribute) {
            Some(written) => vec![Splice {
                span: written.key.span.start..written.value_span.end,
                text: format!("chances: {chances}"),
            }],
            None => model.set(block.item, "chances", &chances),
        };
        Some(warning.help(help).fix("Choose an outlet by chance", splices))
    })
}

/// Equal as far as four digits allow, which keeps them readable.
fn equal_chances(count: usize) -> Datum {
    const WHOLE: usize = 10_000;
    let chance = |index: usize| (WHOLE / count + usize::from(index < WHOLE % count)) as f64 / WHOLE as f64;
    Datum::List((0..count).map(|index| chance(index).into()).collect())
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
fn is_needed<'a>(model: &Subject<'a>, block: &'a Block, outlet: &Port) -> bool {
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
        (_, "outDone") if block.is(types::ROUTE) => can_finish_a_route(model, block),
        _ if block.is(types::DECIDE) => may_choose(model, block, outlet.index.unwrap_or(0) as f64),
        (role, _) => role.handles_entities(),
    }
}

/// Whether an entity can come back from a route's last station. If that leads out of the model, none does.
fn can_finish_a_route<'a>(model: &Subject<'a>, route: &'a Block) -> bool {
    let upstream = model.upstream(model.index(route));
    let leads_back = |station: &&Datum| {
        let outlet = route.ports(Side::Outlet).get(station.number() as usize);
        outlet.is_some_and(|outlet| model.targets(outlet).any(|target| upstream.contains(&target)))
    };
    route.list("routes").iter().any(|stations| stations.leaves().last().is_none_or(leads_back))
}

/// Whether a Decide may choose an outlet that has no pipe, other than to close a gate.
fn may_choose(model: &Subject, decide: &Block, index: f64) -> bool {
    let ways = decide.ports(Side::Outlet).iter().filter(|outlet| !outlet.links.is_empty()).count();
    let [least, most] = range(model, decide, "selectedOutlet");
    match model.origin(decide, "selectedOutlet") {
        _ if ways == 0 => index == 0.0,
        None if let Some(draw) = model.diagram.sole_draw(decide, "selectedOutlet").and_then(|it| it.distribution()) => {
            randomness::has_weight(&draw, index, index + 1.0)
        }
        None if least == most => least == index && decide.number("selectedOutlet") != -1.0,
        None => ways > 1 && decide.varies("selectedOutlet"),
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

/// Whether it is a Decide that goes by an S without chance in it.
fn could_be_gate(model: &Subject, block: &Block) -> bool {
    let is_drawn = || {
        model.diagram.sole_draw(block, "selectedOutlet").is_some()
            || model.origin(block, "selectedOutlet").is_some_and(|(source, _)| model.draws(source))
    };
    block.is(types::DECIDE) && ["chances", "conditions"].iter().all(|key| block.setting(key).is_none()) && !is_drawn()
}

pub(super) fn dead_ends<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let outlets =
        model.blocks().flat_map(|(_, block)| block.ports(Side::Outlet).iter().map(move |outlet| (block, outlet)));
    outlets.filter(|(block, outlet)| outlet.links.is_empty() && is_needed(model, block, outlet)).map(
        |(block, outlet)| {
            let id = model.fresh_id(types::LEAVE.name);
            let pipe = [&*socket(block, outlet), &format!("{id}.inlet")];
            let gate = if could_be_gate(model, block) { "; to hold entities back, let S be -1" } else { "" };
            warning(
                block,
                format!("outlet {} of {} is a dead end, so entities cannot go on from there", outlet.label(), block.id),
            )
            .help(format!("pipe it to the next block, or to a Leave{gate}"))
            .fix("Add a Leave", model.attach(block, (types::LEAVE, &[("id", &id)]), ("Pipe", pipe)))
        },
    )
}
