//! Turns the items of the syntax tree into a diagram, with each instance followed by the blocks of its Submodel.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::items::ItemReader;
use super::submodels::{self, Definition, Definitions, Scope};
use super::{links, naming};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::value::Datum;
use crate::blocks;
use crate::declaration::ACTIVE;
use crate::graph::{Attributes, Block, Diagram, Instance, LinkKind, Parameter, Setting, Structure};
use crate::lang::{Item, Syntax};

pub(super) fn read(text: &str, syntax: &Syntax, diagnostics: &mut Vec<Diagnostic>) -> Diagram {
    let definitions = &Definitions::read(syntax, &mut ItemReader::new(text, diagnostics));
    if definitions.top.members.len() > limits::BLOCKS && !definitions.can_expand {
        return Diagram::default();
    }
    let (reader, is_used) = (ItemReader::new(text, diagnostics), vec![false; definitions.all.len()]);
    let mut expansion =
        Expander { text, syntax, definitions, reader, diagram: Structure::default(), links: Vec::new(), is_used };
    expansion.members(&definitions.top, None);
    expansion.reader.allow_one_steering(&expansion.diagram.blocks);
    expansion.join(0);
    if expansion.is_used.contains(&false) && definitions.can_expand {
        let diagram = expansion.diagram.clone();
        expansion.check_the_unused();
        return Diagram(diagram);
    }
    Diagram(expansion.diagram)
}

struct Expander<'a> {
    text: &'a str,
    syntax: &'a Syntax,
    definitions: &'a Definitions<'a>,
    reader: ItemReader<'a>,
    diagram: Structure,
    /// Items with their instances. They wait until all blocks are there.
    links: Vec<(usize, LinkKind, Option<usize>)>,
    /// By definition.
    is_used: Vec<bool>,
}

impl<'a> Expander<'a> {
    fn members(&mut self, definition: &'a Definition<'a>, scope: Option<usize>) {
        let prefix = scope.map(|scope| format!("{}.", self.diagram.blocks[scope].id)).unwrap_or_default();
        let mut made_up = MadeUpIds::default();
        for &index in &definition.members {
            let (item, position) = (&self.syntax.items[index], self.diagram.blocks.len());
            let submodel = self.definitions.find(&item.kind.text);
            if let Some(kind) = LinkKind::named(&item.kind.text) {
                self.links.push((index, kind, scope));
                continue;
            }
            let of_instance = || submodel.filter(|_| self.definitions.can_expand).map(|_| blocks::instance_type());
            let Some(block_type) = blocks::find(&item.kind.text).or_else(of_instance) else {
                self.reader.excuse_links_to(item, &prefix);
                if submodel.is_none() {
                    self.reader.unknown_type(item, self.definitions.all.iter().map(|it| it.name));
                }
                continue;
            };
            let written = self.reader.id(item, &prefix, position);
            let type_name = if submodel.is_some() { &item.kind.text } else { block_type.1.name };
            let id =
                prefix.clone() + &written.map_or_else(|| made_up.next(type_name, &definition.block_ids), str::to_owned);
            let parameters = submodel.map(|submodel| self.parameters(&self.definitions.all[submodel], item, &id));
            let handled: Vec<&str> = parameters.iter().flatten().map(|it| &*it.name).chain(["id"]).collect();
            let owner = if written.is_some() || scope.is_some() { &id } else { type_name };
            let mut block = self.reader.block(block_type, (index, item), (owner, scope), &handled);
            (block.id, block.has_id, block.scope) = (id, written.is_some(), scope);
            self.add(block);
            if let Some((submodel, parameters)) = submodel.zip(parameters) {
                self.fill(position, submodel, item, parameters);
            }
        }
    }

    /// What is inside an instance that is switched off is so too.
    fn add(&mut self, mut block: Block) {
        if let Some(off) =
            block.scope.map(|scope| &self.diagram.blocks[scope]).filter(|instance| !instance.flag("active"))
        {
            let attribute = block.attribute("active").unwrap_or(&ACTIVE);
            block.settings.retain(|setting| setting.attribute.name != attribute.name);
            block.settings.push(Setting {
                attribute,
                value: Datum::Bool(false),
                span: off.span_of("active"),
                expansion: None,
            });
        }
        self.diagram.blocks.push(block);
    }

    fn parameters(&mut self, definition: &Definition, instance: &Item, id: &str) -> Vec<Parameter> {
        let parameter = |&index: &usize| {
            let item = &self.syntax.items[index];
            let name = item.id()?.text.clone();
            match instance.property(&name) {
                Some(property) => self.reader.any_constant(property, id),
                None if item.property("value").is_none() => {
                    let error = Diagnostic::error(format!("{id} gives the Parameter {name} no value"));
                    self.reader.report(
                        error
                            .at(instance.kind.span.clone())
                            .help(format!("set {name} here, or give it a value in {}", definition.name)),
                    );
                }
                None => {}
            }
            Some(Parameter {
                item: index,
                default: item.constant("value").cloned(),
                value: instance.constant(&name).cloned(),
                name,
            })
        };
        definition.parameters.iter().filter_map(parameter).collect()
    }

    /// Adds the blocks of the instance that is the last block so far.
    fn fill(&mut self, instance: usize, submodel: usize, item: &'a Item, parameters: Vec<Parameter>) {
        let (definition, block) = (&self.definitions.all[submodel], &self.diagram.blocks[instance]);
        self.is_used[submodel] = true;
        self.reader.ids.entry(block.id.clone()).or_insert(Some(instance));
        self.reader
            .scopes
            .enter(instance, Scope { id: block.id.clone(), definition, item, parent: block.scope, new_ids: None });
        self.members(definition, Some(instance));
        let ports = submodels::openings(&mut self.reader, &self.diagram, (self.syntax, definition), instance);
        let (submodel, contents) = (definition.name.to_owned(), instance + 1..self.diagram.blocks.len());
        let own = self.diagram.blocks[contents.clone()].iter().filter(|block| block.scope == Some(instance));
        let types = own.map(|block| block.declaration).collect();
        self.diagram.blocks[instance].instance =
            Some(Arc::new(Instance { submodel, definition: definition.item, parameters, ports, contents, types }));
    }

    /// Makes the links that wait, and finds what the blocks from `first` on name.
    fn join(&mut self, first: usize) {
        for (index, kind, scope) in std::mem::take(&mut self.links) {
            links::connect(&mut self.reader, &mut self.diagram, kind, (index, &self.syntax.items[index]), scope);
        }
        for port in self.diagram.blocks.iter_mut().flat_map(|block| block.ports.iter_mut().flatten()) {
            port.links.reverse();
        }
        naming::resolve(self.text, &mut self.reader, &mut self.diagram, first);
    }

    /// Expands the Submodels that have no instance, for their errors alone.
    fn check_the_unused(mut self) {
        let first = self.diagram.blocks.len();
        for &submodel in &self.definitions.outermost_first {
            let (definition, position) = (&self.definitions.all[submodel], self.diagram.blocks.len());
            if !self.is_used[submodel] && position < first + limits::BLOCKS {
                let item = &self.syntax.items[definition.item];
                let block = Block::new(blocks::instance_type(), definition.item, item.kind.span.clone(), Vec::new());
                // A block may have the same id as a Submodel, but not that with a space.
                self.diagram.blocks.push(Block { id: format!("Submodel {}", definition.name), ..block });
                self.fill(position, submodel, item, Vec::new());
            }
        }
        self.join(first);
    }
}

/// For the blocks of one instance, or of the top level, to which the text gives none.
#[derive(Default)]
struct MadeUpIds {
    next: HashMap<String, usize>,
    given: HashSet<String>,
}

impl MadeUpIds {
    fn next(&mut self, type_name: &str, written: &HashSet<&str>) -> String {
        let stem = type_name.to_lowercase();
        let number = self.next.entry(stem.clone()).or_default();
        loop {
            let id = format!("{stem}{number}");
            *number += 1;
            if !written.contains(&*id) && self.given.insert(id.clone()) {
                return id;
            }
        }
    }
}
