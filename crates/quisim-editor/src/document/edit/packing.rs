//! Making a Submodel of some blocks, and unpacking an instance.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use quisim_core::base::diagnostic::Splice;
use quisim_core::blocks::types;
use quisim_core::declaration::Role;
use quisim_core::graph::{Attributes, Diagram, Level};
use quisim_core::lang::{self, Expression};
use quisim_picture::{Picture, Point, Rect};

use super::attributes::whole;
use super::blocks::MEND_FIRST;
use super::names::{Names, first_free, is_free};
use super::submodels::{self, is_free_type, mentions};
use super::{Plug, Refusal, Slot, groups, place, ports};
use crate::document::{Document, Part};

/// Moves blocks, which stand at these corners, into a new Submodel. Gives its instance, which takes their place.
pub(crate) fn make_submodel(document: &mut Document, corners: &BTreeMap<usize, Point>) -> Result<usize, Refusal> {
    let (draft, diagram, text) = (document.draft(), document.diagram(), document.text());
    let chosen: BTreeSet<usize> =
        corners.keys().copied().filter(|&block| !diagram.blocks[block].is(types::STEERING)).collect();
    // The order of the text decides which of several sources goes first.
    let anchor = chosen.iter().find(|&&block| diagram.blocks[block].role() == Role::Source).or(chosen.first());
    let anchor = *anchor.ok_or("Steering stays at the top level. Select the blocks to put into a Submodel.")?;
    if draft.has_errors() {
        return Err(MEND_FIRST.into());
    }
    let name = first_free("Part", |name| is_free_type(draft, name));
    let id = Names::of(draft).fresh(&name.to_lowercase());
    let inner_links = inner_links(diagram, &chosen, diagram.blocks[anchor].item);
    let (ports, mut splices) = make_ports(document, &chosen, &inner_links, &id);

    let item_of = |block: &usize| diagram.blocks[*block].item;
    let moved: BTreeSet<usize> =
        chosen.iter().map(item_of).chain(inner_links.iter().map(|&link| diagram.links[link].item)).collect();
    let regrouped = groups::replace_members(document, &chosen, std::slice::from_ref(&id));
    let is_regrouped = |at: usize| regrouped.iter().any(|splice| splice.span.contains(&at));
    let places = super::names::places(draft).into_values().filter(|(item, _)| moved.contains(item));
    let in_code: HashSet<usize> = draft.references().iter().filter_map(|it| Some(it.span.as_ref()?.start)).collect();
    for start in places.map(|(_, span)| span.start).filter(|start| in_code.contains(start) && !is_regrouped(*start)) {
        if draft.syntax.item_at(start).is_none_or(|user| !moved.contains(&user)) {
            splices.push(Splice { span: start..start, text: format!("{id}.") });
        }
    }
    splices.extend(regrouped);

    // A name is looked up in the instance and at the top level, so what lies between has to be handed in.
    let siblings = diagram
        .blocks
        .iter()
        .filter(|block| !block.is_outside && !moved.contains(&block.item) && document.level().scope.is_some());
    let between = siblings.map(|block| &*block.id).chain(submodels::parameters(document).iter().map(|it| &*it.name));
    let handed_in: Vec<&str> =
        between.filter(|name| moved.iter().any(|&item| mentions(&draft.syntax.items[item], name))).collect();

    let corner = chosen
        .iter()
        .map(|block| corners[block])
        .reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y)))
        .unwrap_or_default();
    let placed: HashMap<usize, Vec<Splice>> =
        chosen.iter().map(|block| (item_of(block), super::blocks::placing(document, *block, corners[block]))).collect();
    let members = moved
        .iter()
        .map(|item| lang::edited(text, &draft.syntax.items[*item], placed.get(item).map_or(&[], Vec::as_slice)));
    let lines: Vec<String> =
        handed_in.iter().map(|name| submodels::write_parameter(name, None)).chain(members).chain(ports).collect();
    let arguments = handed_in.iter().map(|&name| (name, lang::write_constant(&name.into())));
    let position =
        [("x", whole(corner.x)), ("y", whole(corner.y))].into_iter().filter(|(edge, _)| !handed_in.contains(edge));
    let instance =
        lang::write_item(&name, &Vec::from_iter([("id", id.clone())].into_iter().chain(arguments).chain(position)));

    splices.push(lang::replace_item(text, document.item(Part::Block(anchor)), &[instance]));
    splices.extend(lang::remove_items(
        text,
        moved.iter().filter(|&&item| item != item_of(&anchor)).map(|&item| &draft.syntax.items[item]),
    ));
    splices.push(lang::insert_after(text, None, &lang::write_submodel(&name, &lines)));
    document.edit(&splices);
    outcome(document)?;
    document.diagram().find(&id).ok_or_else(|| MEND_FIRST.into())
}

fn outcome(document: &Document) -> Result<(), Refusal> {
    let error = document.draft().diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    error.map_or(Ok(()), |error| Err(format!("That would break the model: {}.", error.message)))
}

/// The links that go into the Submodel. They then count as written where its instance is, so one that would change
/// places with a rival at one of its sockets stays outside.
fn inner_links(diagram: &Diagram, chosen: &BTreeSet<usize>, instance_item: usize) -> BTreeSet<usize> {
    let is_among = |link: &usize| Plug::ends(diagram, *link).iter().all(|end| chosen.contains(&end.block));
    let mut inner: BTreeSet<usize> = (0..diagram.links.len()).filter(is_among).collect();
    loop {
        let changes_rank = |&link: &usize| {
            let mut rivals = [diagram.source(link), diagram.target(link)].into_iter().flat_map(|(_, port)| &port.links);
            rivals
                .any(|rival| !inner.contains(rival) && (*rival < link) != (diagram.links[*rival].item < instance_item))
        };
        let outer: BTreeSet<usize> = inner.iter().copied().filter(changes_rank).collect();
        if outer.is_empty() {
            return inner;
        }
        inner = &inner - &outer;
    }
}

/// A Port for each socket that is reached from outside, and the edits that lead links and outer Ports to those.
fn make_ports(
    document: &Document,
    chosen: &BTreeSet<usize>,
    inner_links: &BTreeSet<usize>,
    instance: &str,
) -> (Vec<String>, Vec<Splice>) {
    let (diagram, items) = (document.diagram(), &document.draft().syntax.items);
    let outer_links = (0..diagram.links.len()).filter(|link| !inner_links.contains(link));
    let of_links = outer_links.flat_map(|link| {
        ["from", "to"]
            .into_iter()
            .zip(Plug::ends(diagram, link))
            .map(move |(key, end)| (diagram.links[link].item, key, end))
    });
    let of_ports = ports::openings(document).iter().filter_map(|port| {
        let block = document.level().place(port.end.named.block)?;
        Some((port.item, "socket", Plug { block, side: port.side, slot: Slot::Port(port.end.named.port) }))
    });
    let (mut ids, mut taken, mut lines, mut splices) = (HashMap::new(), HashSet::new(), Vec::new(), Vec::new());
    for (item, key, end) in of_links.chain(of_ports).filter(|(.., end)| chosen.contains(&end.block)) {
        let Some(port) = end.port(diagram) else { continue };
        let id = ids.entry(end.name(diagram)).or_insert_with_key(|socket| {
            let id = ports::port_id(&diagram.blocks[end.block], port, |id| !taken.contains(id));
            taken.insert(id.clone());
            lines.push(ports::write_port(&id, socket));
            id
        });
        splices.extend(lang::set_property(document.text(), &items[item], key, &format!("{instance}.{id}")));
    }
    (lines, splices)
}

/// Writes an instance's blocks and links in its place, and gives the blocks. `rects` has where the level's blocks are.
pub(crate) fn unpack(document: &mut Document, instance: usize, rects: &[Rect]) -> Result<Range<usize>, Refusal> {
    let (draft, level) = (document.draft().clone(), document.level().clone());
    let (block, text) = (&level.diagram.blocks[instance], &*draft.text);
    if draft.has_errors() {
        return Err(MEND_FIRST.into());
    } else if !block.flag("active") {
        return Err(format!("{} is switched off, and its blocks would not be. Switch it on first.", block.name()));
    }
    let inside = Level::of(&level.whole, Some(level.blocks[instance]));
    let own = inside.diagram.blocks.iter().filter(|inner| !inner.is_outside);
    let (mut new_ids, mut taken) = (HashMap::new(), HashSet::new());
    let is_available = |id: &str| id == block.id || is_free(document, id);
    let (keeping, clashing): (Vec<_>, Vec<_>) =
        own.clone().filter(|inner| inner.has_id).partition(|inner| is_available(&inner.id));
    for inner in keeping.into_iter().chain(clashing) {
        let id = first_free(&inner.id, |id| is_available(id) && !taken.contains(id));
        taken.insert(id.clone());
        new_ids.insert(inner.id.clone(), id);
    }
    let members =
        draft.unpacked(level.blocks[instance], &new_ids).map_err(|error| format!("Not unpacked: {error}."))?;
    let lines: Vec<String> =
        members.iter().map(|(item, splices)| lang::edited(text, &draft.syntax.items[*item], splices)).collect();
    let heirs: Vec<String> = own.clone().filter_map(|inner| new_ids.get(&inner.id).cloned()).collect();
    let mut splices = groups::replace_members(document, &[instance].into(), &heirs);
    splices.push(lang::replace_item(text, document.item(Part::Block(instance)), &lines));
    splices.extend(past_the_ports(document, instance, &new_ids));
    splices.extend(past_the_id(document, block.item, &new_ids));
    document.edit(&splices);
    outcome(document)?;
    submodels::remove_submodel(document, block.type_name());

    let (blocks, picture) = (instance..instance + own.count(), Picture::of(&inside.diagram));
    let views = picture
        .blocks
        .iter()
        .zip(&inside.diagram.blocks)
        .filter(|(_, inner)| !inner.is_outside)
        .map(|(view, _)| view.rect);
    let (old, new) = (rects[instance], views.clone().reduce(Rect::union).unwrap_or_default());
    let growth = (new.size() - old.size()).snapped();
    let moved = rects.iter().enumerate().filter(|&(other, _)| other != instance).map(|(other, rect)| {
        let is_right = rect.min.x >= old.max.x;
        let push = if is_right {
            Point::new(growth.x.max(0.0), 0.0)
        } else {
            Point::new(0.0, if rect.min.y >= old.max.y { growth.y.max(0.0) } else { 0.0 })
        };
        (if other < instance { other } else { other + blocks.len() - 1 }, rect.min + push)
    });
    place(document, blocks.clone().zip(views.map(|rect| (rect.min - new.min + old.min).snapped())).chain(moved));
    Ok(blocks)
}

/// Has links and outer Ports name the sockets that an instance's Ports lead to.
fn past_the_ports(document: &Document, instance: usize, new_ids: &HashMap<String, String>) -> Vec<Splice> {
    let (items, block) = (&document.draft().syntax.items, &document.diagram().blocks[instance]);
    let sockets: HashMap<&str, String> = (block.instance.iter().flat_map(|instance| &instance.ports))
        .filter_map(|port| {
            let property = items[port.item].property("socket")?;
            let Expression::Reference(inner) = &property.value else { return None };
            let rest = &document.text()[inner.id.span.end..property.value_span.end];
            Some((&*port.name, format!("{}{rest}", new_ids.get(&inner.id.text)?)))
        })
        .collect();
    let places: HashSet<usize> = super::names::places(document.draft())
        .into_iter()
        .filter(|(_, (item, _))| *item == block.item)
        .map(|(start, _)| start)
        .collect();
    let splice = |property: &lang::Property| {
        let Expression::Reference(named) = &property.value else { return None };
        let socket = sockets.get(&*named.socket.as_ref().filter(|_| places.contains(&named.id.span.start))?.text)?;
        Some(Splice { span: property.value_span.clone(), text: socket.clone() })
    };
    items.iter().flat_map(|item| &item.properties).filter_map(splice).collect()
}

/// Shortens names such as `triage.line` in code and lists.
fn past_the_id(document: &Document, instance_item: usize, new_ids: &HashMap<String, String>) -> Vec<Splice> {
    let (draft, mut splices) = (document.draft(), BTreeMap::new());
    // The parts of a dotted id follow each other, from the last to the first.
    for pair in draft.references().windows(2) {
        let [inner, outer] = [&pair[0], &pair[1]].map(|reference| &draft.diagram.blocks[reference.used]);
        if let (Some(end), Some(start), Some(id)) = (&pair[0].span, &pair[1].span, new_ids.get(inner.own_id()))
            && outer.item == instance_item
            && inner.scope == Some(pair[1].used)
            && start.end + 1 == end.start
        {
            splices.insert(start.start, Splice { span: start.start..end.end, text: id.clone() });
        }
    }
    splices.into_values().collect()
}
