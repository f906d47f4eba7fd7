//! What an edit of the text does to a run.

use quisim_core::declaration::{Change, Role, Side};
use quisim_core::graph::{Attributes, Block, Diagram, Setting};
use quisim_core::model::Draft;
use quisim_core::script::library::Section;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// The run goes on; report blocks may show it differently.
    Views,
    /// The same run, but its blocks have other ids or indices.
    Names,
    Meaning,
}

/// The blocks that take part in a run, with their indices.
pub(crate) fn actors(diagram: &Diagram) -> impl Iterator<Item = (usize, &Block)> {
    diagram.blocks.iter().enumerate().filter(|(_, block)| !block.role().is_decoration())
}

/// For two graphs of the same meaning.
pub fn needs_recalculation(old: &Diagram, new: &Diagram) -> bool {
    actors(old).zip(actors(new)).any(|((_, old), (_, new))| {
        let mut attributes = old.declaration.attributes.iter().filter(|it| it.change == Change::Recalculation);
        attributes.any(|attribute| old.constant(attribute.name) != new.constant(attribute.name))
    })
}

pub fn means_the_same(old: &Draft, new: &Draft) -> bool {
    effect(old, new) != Effect::Meaning
}

pub fn effect(old: &Draft, new: &Draft) -> Effect {
    let effect = if new.has_data_of(old) { effect_of_text(&old.diagram, &new.diagram) } else { Effect::Meaning };
    let mut renamed = actors(&old.diagram).zip(actors(&new.diagram)).filter(|((_, old), (_, new))| old.id != new.id);
    if effect == Effect::Names && renamed.any(|((block, _), _)| draws_by_id(old, block)) {
        Effect::Meaning
    } else {
        effect
    }
}

/// A formula's random numbers follow from the id of its block, and a seed's from that of its instance. Those of a
/// Function's or a Flow's own code do not.
fn draws_by_id(draft: &Draft, index: usize) -> bool {
    let block = &draft.diagram.blocks[index];
    let has_own_stream = block.role() != Role::Function && !block.role().is_continuous();
    let draws = draft.functions_of(index).any(|function| function.section == Section::Chance)
        || block.settings.iter().any(|setting| setting.value.to_string().contains("Math.random"));
    let has_mixed_seed = block.scope.is_some() && (block.number("seed") > 0.0 || block.varies("seed"));
    has_mixed_seed || block.setting("chances").is_some() || has_own_stream && draws
}

fn effect_of_text(old: &Diagram, new: &Diagram) -> Effect {
    let mut renumbered = vec![usize::MAX; old.blocks.len()];
    let mut effect = Effect::Views;
    if actors(old).count() != actors(new).count() || old.links.len() != new.links.len() {
        return Effect::Meaning;
    }
    for ((old_index, old), (new_index, new)) in actors(old).zip(actors(new)) {
        let has_same_ports = Side::ALL.iter().all(|&side| old.ports(side).len() == new.ports(side).len());
        if old.declaration != new.declaration || !has_same_ports || !runs_alike(old, new) {
            return Effect::Meaning;
        }
        if old_index != new_index || old.id != new.id {
            effect = Effect::Names;
        }
        renumbered[old_index] = new_index;
    }
    let is_linked_alike = old.links.iter().zip(&new.links).all(|(old, new)| {
        let ends = [(old.from, new.from), (old.to, new.to)];
        ends.iter().all(|(old, new)| (renumbered[old.block], old.port) == (new.block, new.port))
            && old.kind == new.kind
            && runs_alike(old, new)
    });
    // Code may name blocks, so to it a new id is a new meaning.
    let has_code =
        || actors(new).any(|(_, block)| ["code", "rate", "init"].iter().any(|name| block.attribute(name).is_some()));
    let is_named_in_code = |id: &str| {
        actors(new).flat_map(|(_, block)| &block.settings).any(|setting| setting.value.to_string().contains(id))
    };
    let breaks_code =
        || actors(old).zip(actors(new)).any(|((_, old), (_, new))| old.id != new.id && is_named_in_code(&old.id));
    if !is_linked_alike || effect == Effect::Names && has_code() && breaks_code() { Effect::Meaning } else { effect }
}

fn runs_alike(old: &impl Attributes, new: &impl Attributes) -> bool {
    fn telling(item: &impl Attributes) -> impl Iterator<Item = &Setting> {
        item.settings().iter().filter(|setting| setting.attribute.change == Change::NewRun)
    }
    telling(old).all(|setting| new.constant(setting.attribute.name) == setting.value)
        && telling(new).all(|setting| old.constant(setting.attribute.name) == setting.value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_changes_results_changes_the_meaning() {
        let text = "Arrive { id: a; duration: 5 } Leave { id: b } Leave { id: c } Pipe { from: a.outlet; to: b.inlet }";
        let after = |from: &str, to: &str| effect(&Draft::new(text), &Draft::new(&text.replace(from, to)));
        assert_eq!(after("id: b", "id: b; x: 9; fillColor: 'red'; active: true"), Effect::Views);
        assert_eq!(after("b.inlet", "b.inlet; bend: 3"), Effect::Views);
        assert_eq!(after("Arrive", "Note {} Arrive"), Effect::Names);
        assert_eq!(after("Pipe", "Note {} Pipe"), Effect::Views);
        assert_eq!(after("id: c", "id: d"), Effect::Names);
        assert_eq!(after("duration: 5", "duration: 6"), Effect::Meaning);
        assert_eq!(after("; duration: 5", ""), Effect::Meaning);
        assert_eq!(after("b.inlet", "c.inlet"), Effect::Meaning);
    }

    #[test]
    fn a_new_id_gives_a_formula_new_random_numbers() {
        let renamed = |text: &str| effect(&Draft::new(text), &Draft::new(&text.replace("id: a", "id: b")));
        assert_eq!(renamed("Perform { id: a; duration: 'EXPO(5)' }"), Effect::Meaning);
        assert_eq!(renamed("Perform { id: a; duration: '2 + 3' }"), Effect::Names);
    }
}
