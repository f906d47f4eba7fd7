//! Entity attributes that are read where they are missing, too early, or never.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::{Subject, Use, socket, warning};
use crate::base::diagnostic::{Diagnostic, Splice, nearest};
use crate::blocks::types;
use crate::declaration::{ENTITY_ATTRIBUTES, Kind, Role, Side};
use crate::graph::{Attributes, Block, walk};
use crate::lang;

/// A criterion can name these too.
const OF_BLOCKS: [&str; 2] = ["lastEntryTime", "remainingDuration"];

fn written_by(model: &Subject, block: usize) -> Vec<Option<Arc<str>>> {
    model.draft.bindings.written_by(&model.draft.graph, block)
}

/// The blocks that entities can get to from `starts`, if they go on from those that `goes_on` allows.
fn reached(model: &Subject, starts: Vec<usize>, goes_on: impl Fn(&Block) -> bool) -> HashSet<usize> {
    let receivers = |block| model.diagram.neighbours(block, Side::Outlet);
    let onwards = |block: usize| goes_on(&model.diagram.blocks[block]).then(|| receivers(block)).into_iter().flatten();
    walk::depth_first(starts.into_iter().flat_map(receivers), onwards).collect()
}

/// The attributes that the entities which come to a block may have been given.
fn written_before(model: &Subject, block: usize) -> BTreeSet<String> {
    let written = model.upstream(block).into_iter().flat_map(|block| written_by(model, block)).flatten();
    written.map(|name| name.to_string()).filter(|name| !OF_BLOCKS.contains(&name.as_str())).collect()
}

pub(super) fn unwritten<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    // A writer whose name is wired may write any, and stands under `None`.
    let mut writers: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, _) in model.blocks() {
        written_by(model, index).into_iter().for_each(|name| writers.entry(name).or_default().push(index));
    }
    let mut behind = HashMap::new();
    let readers =
        model.blocks().filter(|(_, block)| !block.is(types::SET) && block.links(Side::Inlet).next().is_some());
    readers.filter_map(move |(index, block)| {
        let setting = block.settings.iter().find(|setting| matches!(setting.attribute.kind, Kind::AttributeName))?;
        let (key, name) = (setting.attribute.name, block.text(setting.attribute.name));
        let is_built_in = ENTITY_ATTRIBUTES.iter().chain(&OF_BLOCKS).any(|built_in| *built_in == &*name);
        let mut is_behind = |name| {
            let starts = || writers.get(&name).cloned().unwrap_or_default();
            behind.entry(name.clone()).or_insert_with(|| reached(model, starts(), |_| true)).contains(&index)
        };
        if is_built_in || block.varies(key) || is_behind(None) || is_behind(Some(name.clone())) {
            return None;
        }
        let (verb, effect) =
            if key == "criterion" { ("ranks by", "all entities tie") } else { ("reads", "it gives no value") };
        let message = format!("{} {verb} {name:?}, which no Set or Assign before it writes, so {effect}", block.id);
        let (warning, written) = (Diagnostic::warning(message).at(setting.span.clone()), written_before(model, index));
        let only = written.first().filter(|_| written.len() == 1 && !writers.contains_key(&Some(name.clone())));
        let candidates = written.iter().map(String::as_str).chain(ENTITY_ATTRIBUTES);
        Some(match nearest(&name, candidates).or(only.map(String::as_str)) {
            Some(meant) => {
                let value = lang::write_constant(&meant.into());
                warning.guess(Some(meant)).fix(format!("Use {value}"), model.set(block.item, key, &value))
            }
            None => warning.help("put an Assign or a Set before it that writes this attribute"),
        })
    })
}

pub(super) fn unwritten_group(model: &Subject) -> Option<Diagnostic> {
    let (draft, (_, steering)) = (model.draft, model.diagram.steering()?);
    let name = model.diagram.group_by().filter(|name| !draft.may_write(name))?;
    let message = format!("groupBy names {name}, which nothing in the model writes, so there are no groups");
    let warning = Diagnostic::warning(message).at(steering.span_of("groupBy"));
    Some(match nearest(&name, draft.bindings.writable(&draft.graph).iter().flatten().map(|name| &**name)) {
        Some(meant) => {
            let value = lang::write_constant(&meant.into());
            warning.guess(Some(meant)).fix(format!("Use {value}"), model.set(steering.item, "groupBy", &value))
        }
        None => warning.help(format!("give it a value in an Assign, as in entity.{name} = 1")),
    })
}

/// Whether any code or setting of the model may read this attribute.
fn is_read(model: &Subject, name: &str) -> bool {
    let names_it = |block: &Block| {
        let mut keys = block.declaration.attributes.iter().filter(|it| matches!(it.kind, Kind::AttributeName));
        !block.is(types::SET) && keys.any(|key| block.varies(key.name) || *block.text(key.name) == *name)
    };
    let mut reads = (0..model.draft.graph.blocks.len()).flat_map(|block| model.draft.bindings.read_by(block));
    reads.any(|read| read.is_none_or(|read| *read == *name)) || model.blocks().any(|(_, block)| names_it(block))
}

pub(super) fn unread_times<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let (blocks, is_read) = (&model.diagram.blocks, LazyCell::new(|| is_read(model, "time")));
    let routes = model.blocks().filter(|(_, block)| block.is(types::ROUTE) && block.setting("times").is_some());
    routes.filter(move |_| !*is_read).map(move |(_, route)| {
        let next = route.ports(Side::Outlet).iter().filter(|it| it.index.is_some()).flat_map(|it| model.targets(it));
        let behind_queue = |block: usize| {
            let outlet = blocks[block].ports(Side::Outlet).first().filter(|_| blocks[block].is(types::QUEUE));
            outlet.into_iter().flat_map(|outlet| model.targets(outlet))
        };
        let stations = next.flat_map(|block| behind_queue(block).chain([block])).map(|block| &blocks[block]);
        let stations = stations.filter(|block| block.is(types::PERFORM) && block.wire_into("duration").is_none());
        let items: BTreeSet<usize> = stations.map(|block| block.item).collect();
        let message = format!("the times of {} have no effect, as nothing reads entity.time", route.id);
        let warning = Diagnostic::warning(message).at(route.span_of("times"));
        let warning = warning.help("give each station's Perform the duration entity.time");
        let splices: Vec<_> = items.iter().flat_map(|&item| model.set(item, "duration", "\"entity.time\"")).collect();
        if splices.is_empty() { warning } else { warning.fix("Use them as durations", splices) }
    })
}

/// How many entities a block can keep from the next one; more than one counts as two.
fn room(block: &Block) -> usize {
    match block.role() {
        Role::Line | Role::Server if block.varies("capacity") => 2,
        Role::Line | Role::Server => block.count("capacity").min(2),
        _ => 0,
    }
}

/// The blocks that an entity gets to before the next one has passed the Get.
fn in_time(model: &Subject, get: usize) -> HashSet<usize> {
    let is_passage = |block: &Block| room(block) == 0;
    let mut near = reached(model, vec![get], is_passage);
    let single_places = near.iter().copied().filter(|&block| room(&model.diagram.blocks[block]) == 1).collect();
    near.extend(reached(model, single_places, is_passage));
    near
}

pub(super) fn early_gets<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    model.blocks().filter(|(_, block)| block.is(types::GET)).filter_map(|(index, get)| {
        let uses = model.uses(index);
        let near = (!uses.is_empty()).then(|| in_time(model, index))?;
        let far: Vec<&Use> = uses.iter().filter(|used| !near.contains(&model.index(used.block))).collect();
        let behind = (!far.is_empty()).then(|| reached(model, vec![index], |_| true))?;
        let late = far.into_iter().find(|used| behind.contains(&model.index(used.block)))?;
        let (id, user, input) = (&get.id, &late.block.id, late.attribute);
        let message =
            format!("entities can wait between {id} and {user}, so one gets the {input} of whichever passed {id} last");
        let warning = warning(get, message).help(format!("put the Get right before {user}"));
        let splices = if uses.len() == 1 { moved(model, get, late) } else { repeated(model, get, late) };
        Some(match splices {
            Some(splices) => warning.fix(format!("Read it before {user}"), splices),
            None => warning,
        })
    })
}

fn only(mut links: impl Iterator<Item = usize>) -> Option<usize> {
    links.next().filter(|_| links.next().is_none())
}

fn moved(model: &Subject, get: &Block, late: &Use) -> Option<Vec<Splice>> {
    let diagram = model.diagram;
    let (onward, entrance) = (only(get.links(Side::Outlet))?, only(late.block.links(Side::Inlet))?);
    let target = |pipe| {
        let (block, port) = diagram.target(pipe);
        socket(block, port)
    };
    let redirect = |pipe: usize, to: &str| model.set(diagram.links[pipe].item, "to", to);
    let bypass = get.links(Side::Inlet).flat_map(|pipe| redirect(pipe, &target(onward)));
    let detour = [redirect(entrance, &format!("{}.inlet", get.id)), redirect(onward, &target(entrance))];
    Some(bypass.chain(detour.concat()).collect())
}

/// For a Get that is also needed where it stands: another one takes over one of its wires.
fn repeated(model: &Subject, get: &Block, late: &Use) -> Option<Vec<Splice>> {
    let (diagram, id) = (model.diagram, model.fresh_id(types::GET.name));
    let wire = late.first_wire.filter(|&wire| model.index(diagram.target(wire).0) == model.index(late.block))?;
    let entrance = only(late.block.links(Side::Inlet)).filter(|_| !get.varies("attribute"))?;
    let name = lang::write_constant(&get.constant("attribute"));
    let pipe = [&*format!("{id}.outlet"), &socket(late.block, diagram.target(entrance).1)];
    let mut splices = model.attach(get, (types::GET, &[("id", &id), ("attribute", &name)]), ("Pipe", pipe));
    splices.extend(model.set(diagram.links[entrance].item, "to", &format!("{id}.inlet")));
    splices.extend(model.set(diagram.links[wire].item, "from", &format!("{id}.measureValue")));
    Some(splices)
}
