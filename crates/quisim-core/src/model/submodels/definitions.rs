//! The Submodels of a text, checked before any is expanded.

use std::collections::{HashMap, HashSet};

use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::blocks;
use crate::graph::{LinkKind, walk};
use crate::lang::{Item, Syntax};
use crate::model::items::ItemReader;

/// A Submodel, or the top level. Its lists hold indices into the syntax tree.
#[derive(Default)]
pub(in crate::model) struct Definition<'a> {
    pub name: &'a str,
    pub item: usize,
    /// Its blocks and links.
    pub members: Vec<usize>,
    pub parameters: Vec<usize>,
    pub ports: Vec<usize>,
    pub block_ids: HashSet<&'a str>,
    pub parameters_by_id: HashMap<&'a str, &'a Item>,
}

#[derive(Default)]
pub(in crate::model) struct Definitions<'a> {
    pub top: Definition<'a>,
    pub all: Vec<Definition<'a>>,
    by_name: HashMap<&'a str, usize>,
    /// Each before those that it holds instances of.
    pub outermost_first: Vec<usize>,
    /// False if one contains itself or is past a limit.
    pub can_expand: bool,
}

/// What a definition stands for, with all its instances expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    blocks: usize,
    bytes: usize,
    depth: usize,
}

impl<'a> Definitions<'a> {
    pub fn read(syntax: &'a Syntax, reader: &mut ItemReader) -> Self {
        let mut definitions = Self::default();
        for (index, item) in syntax.items.iter().enumerate() {
            match (&*item.kind.text, item.parent) {
                (Item::SUBMODEL, _) => definitions.begin(index, item, reader),
                (Item::PARAMETER | Item::PORT, None) => {
                    let error = Diagnostic::error(format!("this {} stands outside any Submodel", item.kind.text));
                    reader.report(
                        error
                            .at(item.kind.span.clone())
                            .help("move it into one; for a value of the whole model, use a Number"),
                    );
                }
                (_, None) => definitions.top.add(index, item, reader),
                (_, Some(_)) => {
                    definitions.all.last_mut().expect("a Submodel comes before its items").add(index, item, reader)
                }
            }
        }
        let inner = |definition: usize| definitions.instances_in(syntax, &definitions.all[definition]);
        let innermost_first = walk::post_order(0..definitions.all.len(), inner);
        let error = match walk::first_loop(definitions.all.len(), inner) {
            Some(circle) => Some(definitions.contains_itself(syntax, &circle)),
            None => definitions.excess(syntax, &innermost_first),
        };
        definitions.can_expand = error.is_none();
        error.into_iter().for_each(|error| reader.report(error));
        definitions.outermost_first = innermost_first.into_iter().rev().collect();
        definitions
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    fn begin(&mut self, index: usize, item: &'a Item, reader: &mut ItemReader) {
        reader.only(item, &["id"]);
        let id = reader.needed_id(item);
        if let Some(id) = id {
            let is_taken = blocks::find(&id.text).is_some()
                || Item::NOT_BLOCKS.contains(&&*id.text)
                || self.by_name.contains_key(&*id.text);
            if is_taken {
                let error = Diagnostic::error(format!("there is already a type called {}", id.text));
                reader.report(error.at(id.span.clone()).help("give this Submodel another id"));
            } else {
                self.by_name.insert(&id.text, self.all.len());
            }
        }
        self.all.push(Definition {
            name: id.map_or(Item::SUBMODEL, |id| &id.text),
            item: index,
            ..Definition::default()
        });
    }

    fn instances_in(&self, syntax: &Syntax, definition: &Definition) -> Vec<usize> {
        definition.members.iter().filter_map(|&member| self.find(&syntax.items[member].kind.text)).collect()
    }

    fn contains_itself(&self, syntax: &Syntax, circle: &[usize]) -> Diagnostic {
        let (first, last) = (&self.all[circle[0]], &self.all[circle[circle.len() - 1]]);
        let others: Vec<&str> = circle[1..].iter().take(12).map(|&other| self.all[other].name).collect();
        let way = if others.is_empty() { String::new() } else { format!(", by way of {}", others.join(", ")) };
        let mut members = last.members.iter().map(|&member| &syntax.items[member].kind);
        let closing = members.find(|kind| kind.text == first.name).unwrap_or(&syntax.items[first.item].kind);
        Diagnostic::error(format!("the Submodel {} contains itself{way}", first.name))
            .at(closing.span.clone())
            .help("remove this instance; to repeat a step, pipe entities back to it")
    }

    fn excess(&self, syntax: &Syntax, innermost_first: &[usize]) -> Option<Diagnostic> {
        let mut sizes = vec![Size::default(); self.all.len()];
        for index in innermost_first.iter().copied().map(Some).chain([None]) {
            let (definition, mut size) = (index.map_or(&self.top, |index| &self.all[index]), Size::default());
            let openings = definition.parameters.iter().chain(&definition.ports);
            size.bytes = openings.map(|&item| syntax.items[item].span.len()).sum();
            for item in definition.members.iter().map(|&member| &syntax.items[member]) {
                size.blocks += usize::from(LinkKind::named(&item.kind.text).is_none());
                size.bytes += index.map_or(0, |_| item.span.len());
                if let Some(inner) = self.find(&item.kind.text).map(|inner| sizes[inner]) {
                    size = Size {
                        blocks: size.blocks + inner.blocks,
                        bytes: size.bytes + inner.bytes,
                        depth: size.depth.max(inner.depth + 1),
                    };
                }
                if let Some((limit, help)) = size.passed_limit() {
                    let error = Diagnostic::error(format!("this {} is past the limit of {limit}", item.kind.text));
                    return Some(error.at(item.kind.span.clone()).help(help));
                }
            }
            index.into_iter().for_each(|index| sizes[index] = size);
        }
        None
    }
}

impl Size {
    fn passed_limit(self) -> Option<(String, &'static str)> {
        Some(match () {
            () if self.depth > limits::NESTING => {
                (format!("{} instances within one another", limits::NESTING), "unpack some of them")
            }
            () if self.blocks > limits::BLOCKS && self.depth == 0 => {
                (format!("{} blocks", limits::BLOCKS), "split the model")
            }
            () if self.blocks > limits::BLOCKS => {
                (format!("{} blocks, with those inside instances", limits::BLOCKS), "use fewer instances")
            }
            () if self.bytes > limits::EXPANDED_MEGABYTES << 20 => (
                format!("{} MB for the text that instances stand for", limits::EXPANDED_MEGABYTES),
                "move long lists and code to the top level",
            ),
            () => return None,
        })
    }
}

impl<'a> Definition<'a> {
    fn add(&mut self, index: usize, item: &'a Item, reader: &mut ItemReader) {
        let is_parameter = item.kind.text == Item::PARAMETER;
        if let Some(id) =
            item.id().filter(|_| item.kind.text != Item::PORT && LinkKind::named(&item.kind.text).is_none())
        {
            let is_taken = self.parameters_by_id.contains_key(&*id.text)
                || is_parameter && (id.text == "id" || self.block_ids.contains(&*id.text));
            if is_taken {
                let error = Diagnostic::error(format!("the id {} is already taken in {}", id.text, self.name));
                return reader
                    .report(error.at(id.span.clone()).help("give each block and each Parameter an id of its own"));
            }
            match is_parameter {
                true => drop(self.parameters_by_id.insert(&id.text, item)),
                false => drop(self.block_ids.insert(&id.text)),
            }
        }
        match &*item.kind.text {
            Item::PARAMETER => {
                reader.only(item, &["id", "value"]);
                item.property("value").into_iter().for_each(|value| reader.any_constant(value, "this Parameter"));
                self.parameters.extend(reader.needed_id(item).map(|_| index));
            }
            Item::PORT => {
                reader.only(item, &["id", "socket"]);
                self.ports.extend(reader.needed_id(item).map(|_| index));
            }
            kind if item.parent.is_some() && kind == blocks::types::STEERING.name => {
                let error = Diagnostic::error(format!("the Submodel {} holds a Steering block", self.name));
                reader.report(error.at(item.kind.span.clone()).help("move it to the top level"));
            }
            _ => self.members.push(index),
        }
    }
}
