//! The attributes that blocks write on entities, and code that reads others.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Bindings;
use crate::base::diagnostic::{Diagnostic, nearest};
use crate::base::limits;
use crate::declaration::{ENTITY_ATTRIBUTES, Writes};
use crate::graph::{Attributes, Graph};
use crate::names::diagnose;
use crate::script::library::Action;
use crate::script::{ScriptError, Site, Usage};

impl Bindings {
    fn entity_sites(&self, block: usize) -> impl Iterator<Item = &Site> {
        self.sites(block).iter().filter(|site| matches!(site.function.action, Action::Entity))
    }

    /// The attributes that a block may give an entity. `None` stands for one whose name only the run can tell.
    pub fn written_by(&self, graph: &Graph, index: usize) -> Vec<Option<Arc<str>>> {
        let block = &graph.blocks[index];
        let lists = block
            .declaration
            .writes
            .iter()
            .filter_map(|it| if let Writes::ListedBy(list) = *it { Some(block.list(list)) } else { None });
        let listed = lists.flat_map(|names| Vec::from_iter(names.iter().map(|name| Some(name.to_string().into()))));
        let declared = block.declaration.writes.iter().filter_map(|writes| match *writes {
            Writes::ListedBy(_) => None,
            Writes::Always(name) => Some(Some(name.into())),
            Writes::With(name, switch) => {
                (block.constant(switch) != block.default_of(switch)).then(|| Some(name.into()))
            }
            Writes::NamedBy(attribute) if block.varies(attribute) => Some(None),
            Writes::NamedBy(attribute) => Some(block.text(attribute)).filter(|name| !name.is_empty()).map(Some),
        });
        // An update needs the attribute to be there already.
        let assigned = self.entity_sites(index).filter_map(|site| match (site.usage, site.text(0)) {
            (Usage::Read, _) | (Usage::Update, Some(_)) => None,
            (_, name) => Some(name.cloned()),
        });
        declared.chain(listed).chain(assigned).collect()
    }

    /// The same for all blocks, with the built-in attributes.
    pub fn writable(&self, graph: &Graph) -> BTreeSet<Option<Arc<str>>> {
        let written = (0..graph.written().len()).flat_map(|block| self.written_by(graph, block));
        written.chain(ENTITY_ATTRIBUTES.map(|name| Some(name.into()))).collect()
    }

    /// The attributes that a block's code reads. `None` stands for one whose name only the run can tell.
    pub fn read_by(&self, block: usize) -> impl Iterator<Item = Option<Arc<str>>> {
        let reads = self.entity_sites(block).filter(|site| matches!(site.usage, Usage::Read | Usage::Update));
        reads.map(|site| site.text(0).cloned())
    }

    pub(super) fn check_attributes(&self, text: &str, graph: &Graph, errors: &mut Vec<Diagnostic>) {
        let writable = self.writable(graph);
        // Code that is broken may be the writer.
        let is_unread = |index: usize| {
            graph.blocks[index].role().handles_entities()
                && graph.blocks[index].setting("code").is_some()
                && self.programs[index].is_none()
        };
        if writable.contains(&None) || (0..graph.written().len()).any(is_unread) {
            return;
        }
        let sites = (0..graph.blocks.len()).flat_map(|block| self.entity_sites(block).map(move |site| (block, site)));
        let reads = sites.filter_map(|(block, site)| Some((block, site, site.text(0)?)));
        let unwritten = reads.filter(|&(_, _, name)| !writable.contains(&Some(name.clone())));
        for (block, site, name) in unwritten.take(limits::DIAGNOSTICS) {
            let message = format!("it reads entity.{name}, which nothing in the model writes");
            let error = ScriptError::misuse(site.part, site.offset, message);
            let error = diagnose(text, &graph.blocks[block], &error, "cannot run");
            errors.push(match nearest(name, writable.iter().flatten().map(|name| &**name)) {
                Some(meant) => error.guess(Some(meant)),
                None => error.help(format!("give it a value in an Assign further up, as in entity.{name} = 1")),
            });
        }
    }
}
