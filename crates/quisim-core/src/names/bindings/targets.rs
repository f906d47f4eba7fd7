//! What a quoted name stands for.

use std::collections::HashSet;

use super::Bindings;
use crate::base::diagnostic::nearest;
use crate::declaration::{Role, Side};
use crate::graph::{Attributes, Block, End, Graph, Port};
use crate::script::Part;
use crate::script::library::Subject;

#[derive(Clone, Default)]
pub(crate) struct Target {
    /// `None` for a tag.
    pub named: Option<End>,
    /// A tag's Flows, the Queues before a Perform, or the Table that is a Flow's curve.
    pub related: Vec<usize>,
    /// The third argument of `TIMETOTARGET`.
    pub rate: Option<End>,
}

impl Target {
    pub fn of(block: usize, port: usize) -> Self {
        Self { named: Some(End { block, port }), ..Self::default() }
    }

    pub fn end(&self) -> End {
        self.named.unwrap_or(End { block: 0, port: 0 })
    }

    /// Every measure that it stands for.
    pub fn ends(&self) -> impl Iterator<Item = End> {
        self.named.into_iter().chain(self.related.iter().map(|&block| End { block, port: 0 }))
    }
}

/// The Queues whose entities come to some blocks directly or through blocks that hold none.
fn queues_before(graph: &Graph, mut open: Vec<usize>) -> Vec<usize> {
    let (mut queues, mut seen) = (Vec::new(), HashSet::new());
    while let Some(block) = open.pop() {
        for pipe in graph.blocks[block].links(Side::Inlet) {
            let (sender, (source, outlet)) = (graph.links[pipe].from.block, graph.source(pipe));
            match source.role() {
                Role::Line if outlet.socket.name == "outlet" && seen.insert(sender) => queues.push(sender),
                Role::Passage if seen.insert(sender) => open.push(sender),
                _ => {}
            }
        }
    }
    queues
}

fn measure(block: &Block, name: Option<&str>) -> Result<usize, String> {
    let ports = block.ports(Side::Measure);
    ports.iter().position(|port| name.is_none_or(|name| port.name() == name)).ok_or_else(|| {
        let names: Vec<String> = ports.iter().take(8).map(Port::name).collect();
        match name {
            Some(name) if !names.is_empty() => {
                format!("cannot find {name} in {}; it has {}", block.id, names.join(", "))
            }
            _ if block.role() == Role::Table => format!("needs a measure; read {0} with TABLE(\"{0}\", key)", block.id),
            _ => format!("needs a measure, and {} has none", block.id),
        }
    })
}

/// Errors follow the function's name.
impl Bindings {
    pub fn resolve(&self, graph: &Graph, subject: Subject, name: &str) -> Result<Target, String> {
        if subject == Subject::Tag {
            return Ok(Target { related: self.tags.get(name).cloned().unwrap_or_default(), ..Target::default() });
        }
        let (id, socket) = name.split_once('.').map_or((name, None), |(id, socket)| (id, Some(socket)));
        let index = *self.ids.get(id).ok_or_else(|| {
            let meant = nearest(id, graph.blocks.iter().filter(|block| block.has_id).map(|block| &*block.id));
            let help = meant.map_or("add it, or name another".to_owned(), |meant| format!("did you mean {meant}?"));
            format!("names {:?}, but no block has that id; {help}", id.chars().take(60).collect::<String>())
        })?;
        let block = &graph.blocks[index];
        if subject == Subject::Figure {
            return crate::names::figures::named(block, socket).map(|_| Target::of(index, 0));
        }
        if subject == Subject::Measure {
            return Ok(Target::of(index, measure(block, socket)?));
        }
        let (fits, wanted) = subject.wants(block.declaration);
        let fits = fits && (subject != Subject::BlockWithDelay || self.first_delay(index).is_some());

        if !fits {
            return Err(format!("needs {wanted}, not the {} {id}", block.declaration.name));
        } else if socket.is_some() && measure(block, socket) != Ok(0) {
            return Err(format!("takes the id alone; write \"{id}\", or read the measure with VAR"));
        }
        let related = match subject {
            Subject::PerformOrStore if block.role() == Role::Server => queues_before(graph, vec![index]),
            Subject::PerformOrStore if block.role() == Role::Resource => {
                let claims = |user: &usize| graph.blocks[*user].attribute("amounts").is_some();
                queues_before(graph, block.named_by.iter().copied().filter(claims).collect())
            }
            Subject::FlowWithCurve => match self.curve(block) {
                Some(table) => vec![table],
                None => return Err(format!("needs a Flow with a curve; set curve of {id} to the id of a Table")),
            },
            _ => Vec::new(),
        };
        Ok(Target { related, ..Target::of(index, 0) })
    }

    pub fn curve(&self, flow: &Block) -> Option<usize> {
        self.ids.get(&*flow.text("curve")).copied()
    }

    /// The site of the first smoothing or delay in a block's code, or else in its helpers.
    pub fn first_delay(&self, block: usize) -> Option<usize> {
        let delays = self.sites(block).iter().enumerate().filter(|(_, site)| site.function.is_delay());
        delays.min_by_key(|(_, site)| site.part != Part::Code).map(|(index, _)| index)
    }
}
