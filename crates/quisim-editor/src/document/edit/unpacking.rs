//! Unpacking an instance.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use quisim_core::base::diagnostic::Splice;
use quisim_core::declaration::Role;
use quisim_core::graph::{Attributes, Level};
use quisim_core::lang::{self, Expression};
use quisim_core::model::Draft;
use quisim_picture::{Picture, Point, Rect};

use super::blocks::MEND_FIRST;
use super::meaning::{Meaning, own_part};
use super::names::{first_free, is_free, places};
use super::packing::outcome;
use super::seeds::Seeds;
use super::{Refusal, groups, place, scenery, submodels};
use crate::document::{Document, Part};

/// Writes an instance's blocks and links in its place, and gives the blocks. `rects` has where the level's blocks are.
pub(crate) fn unpack(document: &mut Document, instance: usize, rects: &[Rect]) -> Result<Range<usize>, Refusal> {
    let keys = Vec::from_iter((0..rects.len()).map(|block| document.key(Part::Block(block))));
    document.edit(&scenery::forget_instance(document, document.diagram().blocks[instance].item));
    let instance = document.block(keys[instance]).ok_or(MEND_FIRST)?;
    let rects = &Vec::from_iter(
        keys.iter().zip(rects).filter(|(key, _)| document.block(**key).is_some()).map(|(_, rect)| *rect),
    );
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
    let hidden = ids_around_users(&draft, block.item);
    let is_available = |id: &str| !hidden.contains(id) && (id == block.id || is_free(document, id));
    let (keeping, clashing): (Vec<_>, Vec<_>) =
        own.clone().filter(|inner| inner.has_id).partition(|inner| is_available(&inner.id));
    for inner in keeping.into_iter().chain(clashing) {
        let id = first_free(&inner.id, |id| is_available(id) && !taken.contains(id));
        taken.insert(id.clone());
        new_ids.insert(inner.id.clone(), id);
    }
    // The instance's own values may name what is inside it, and so are shortened before they are put in.
    let own_span = &draft.syntax.items[block.item].span;
    let (in_own, elsewhere): (Vec<_>, Vec<_>) =
        past_the_id(document, block.item, &new_ids).into_iter().partition(|it| own_span.contains(&it.span.start));
    let shortened = if in_own.is_empty() {
        draft.clone()
    } else {
        Arc::new(Draft::in_folder(&lang::apply(text, &in_own), &draft.folder))
    };
    let members =
        shortened.unpacked(level.blocks[instance], &new_ids).map_err(|error| format!("Not unpacked: {error}."))?;
    let members = members.iter().map(|(item, splices)| (&shortened.syntax.items[*item], &**splices));
    let definition = &shortened.syntax.items[inside.definition().ok_or(MEND_FIRST)?];
    let lines = lang::edited_with_comments(&shortened.text, definition, members);
    let heirs: Vec<String> = own.clone().filter_map(|inner| new_ids.get(&inner.id).cloned()).collect();
    let mut splices = groups::replace_members(document, &[instance].into(), &heirs);
    splices.push(lang::replace_item(text, document.item(Part::Block(instance)), &lines));
    splices.extend(past_the_ports(document, instance, &new_ids));
    splices.extend(elsewhere);
    document.edit(&splices);
    outcome(document)?;
    let meant = Meaning::of(&draft, |other| match other.scope {
        _ if other.item == block.item => None,
        Some(scope) if other.has_id && draft.diagram.blocks[scope].item == block.item => {
            new_ids.get(other.own_id()).map(String::as_str)
        }
        _ => own_part(other),
    });
    meant.is_kept_in(&Meaning::of(document.draft(), own_part))?;
    submodels::remove_submodel(document, block.type_name());

    let (blocks, picture) = (instance..instance + own.count(), Picture::of(&inside.diagram));
    reseed(document, blocks.clone());
    let views = picture
        .blocks
        .iter()
        .zip(&inside.diagram.blocks)
        .filter(|(_, inner)| !inner.is_outside)
        .map(|(view, _)| view.rect);
    let (old, new) = (rects[instance], views.clone().reduce(Rect::union).unwrap_or_default());
    let needed = Rect::at(old.min, new.size());
    let is_in_the_way = |(other, rect): (usize, &Rect)| {
        let block = &level.diagram.blocks[other];
        other != instance && block.is_on_canvas() && block.role() != Role::Frame && rect.intersects(needed)
    };
    let is_tight = rects.iter().enumerate().any(is_in_the_way);
    let growth = if is_tight { (new.size() - old.size()).snapped() } else { Point::default() };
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

/// The ids within the other Submodels that name an instance. There they would hide its blocks, once those are unpacked.
fn ids_around_users(draft: &Draft, instance_item: usize) -> HashSet<&str> {
    let (syntax, home) = (&draft.syntax, draft.syntax.items[instance_item].parent);
    let uses = places(draft).into_iter().filter(|(_, (item, _))| *item == instance_item);
    let users: HashSet<usize> = uses.filter_map(|(start, _)| syntax.items[syntax.item_at(start)?].parent).collect();
    let items = users.into_iter().filter(|&user| Some(user) != home).flat_map(|user| syntax.inside(user));
    items.filter_map(|item| Some(&*item.id()?.text)).collect()
}

/// The instance's id kept its seeds apart from equal ones elsewhere.
fn reseed(document: &mut Document, unpacked: Range<usize>) {
    let (draft, blocks) = (document.draft(), &document.diagram().blocks[unpacked]);
    let items: HashSet<usize> = blocks.iter().map(|block| block.item).collect();
    let mut seeds = Seeds::new(draft.diagram.blocks.iter().filter(|other| !items.contains(&other.item)), blocks);
    let seeded = blocks.iter().filter_map(|block| Some((&draft.syntax.items[block.item], seeds.replacement(block)?)));
    let splices = seeded.flat_map(|(item, seed)| lang::set_property(&draft.text, item, "seed", &seed.to_string()));
    document.edit(&Vec::from_iter(splices));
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
    let places: HashSet<usize> = places(document.draft())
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
