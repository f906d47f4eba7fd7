//! Making a Submodel of some blocks.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use quisim_core::base::diagnostic::Splice;
use quisim_core::blocks::types;
use quisim_core::declaration::Role;
use quisim_core::graph::Diagram;
use quisim_core::lang;
use quisim_picture::Point;

use super::attributes::whole;
use super::blocks::{MEND_FIRST, placing};
use super::meaning::{Meaning, own_part};
use super::names::{Names, first_free, places};
use super::submodels::{self, is_free_type};
use super::{Plug, Refusal, Slot, groups, ports};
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
    let places = places(draft).into_values().filter(|(item, _)| moved.contains(item));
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
        between.filter(|name| moved.iter().any(|&item| draft.syntax.items[item].mentions(name))).collect();

    let corner = chosen
        .iter()
        .map(|block| corners[block])
        .reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y)))
        .unwrap_or_default();
    let placed: HashMap<usize, Vec<Splice>> =
        chosen.iter().map(|block| (item_of(block), placing(document, *block, corners[block]))).collect();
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
    let meant = Meaning::of(draft, own_part);
    document.edit(&splices);
    outcome(document)?;
    meant.is_kept_in(&Meaning::of(document.draft(), |block| own_part(block).filter(|_| block.type_name() != name)))?;
    document.diagram().find(&id).ok_or_else(|| MEND_FIRST.into())
}

pub(super) fn outcome(document: &Document) -> Result<(), Refusal> {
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
