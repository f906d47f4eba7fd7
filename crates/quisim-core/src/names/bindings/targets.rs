//! What a name stands for, quoted or bare.

use std::collections::HashSet;

use super::Bindings;
use crate::base::diagnostic::nearest;
use crate::base::value::Datum;
use crate::declaration::{Change, Evaluation, Role, Side};
use crate::graph::{Attributes, Block, End, Graph};
use crate::script::library::{Reading, Section, Subject};
use crate::script::{Part, Site};

#[derive(Clone, Default)]
pub(crate) struct Target {
    /// The measure that is named; `None` for a tag.
    pub named: Option<End>,
    /// A tag's Flows, the Queues before a Perform, or the Table that is a Flow's curve.
    pub related: Vec<usize>,
    /// The third argument of `TIMETOTARGET`.
    pub rate: Option<End>,
    /// The value of an attribute that nothing drives. `named` is then `None`.
    pub constant: Option<Datum>,
    /// For an attribute that a wire or a formula drives: how to read that, whichever function asks.
    pub reading: Option<Reading>,
    /// For a name with running indexes: what it stands for in each combination of its aggregate.
    pub choices: Vec<Target>,
    /// For such an aggregate: how many combinations there are.
    pub combinations: usize,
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
        [self]
            .into_iter()
            .chain(&self.choices)
            .flat_map(|it| it.named.into_iter().chain(it.related.iter().map(|&block| End { block, port: 0 })))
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
    block.measure(name).ok_or_else(|| match name {
        Some(name) => {
            let measures: Vec<String> = block.ports(Side::Measure).iter().take(8).map(|it| it.short_name()).collect();
            let attributes = block.declaration.attributes.iter().map(|attribute| attribute.name);
            let help =
                match nearest(name, measures.iter().map(String::as_str).chain(attributes.map(|it| -> &str { it }))) {
                    Some(meant) => format!("did you mean {meant}?"),
                    None if measures.is_empty() => "name one of its attributes".to_owned(),
                    None => format!("it has {}", measures.join(", ")),
                };
            format!("cannot find {name} in {}; {help}", block.id)
        }
        None if block.role() == Role::Table => format!("needs a measure; read {0} with TABLE(\"{0}\", key)", block.id),
        None => format!("needs a measure, and {} has none", block.id),
    })
}

/// Errors follow the function's name.
impl Bindings {
    pub fn resolve(&self, graph: &Graph, subject: Subject, name: &str) -> Result<Target, String> {
        if subject == Subject::Tag {
            return Ok(Target { related: self.tags.get(name).cloned().unwrap_or_default(), ..Target::default() });
        }
        let (id, socket) = self.split(name);
        let index = *self.ids.get(id).ok_or_else(|| {
            let meant = nearest(id, graph.blocks.iter().filter(|block| block.has_id).map(|block| &*block.id));
            let help = meant.map_or("add it, or name another".to_owned(), |meant| format!("did you mean {meant}?"));
            format!("names {:?}, but no block has that id; {help}", id.chars().take(60).collect::<String>())
        })?;
        let block = &graph.blocks[index];
        if let Some(instance) = &block.instance {
            let inside =
                graph.blocks[instance.contents.clone()].iter().filter(|block| block.has_id).map(|block| &*block.id);
            let example = nearest(name, inside.clone()).or(inside.clone().next()).map(|id| format!(", such as {id}"));
            return Err(format!(
                "needs a block inside {id}{}; code sees no Ports and no Parameters of an instance",
                example.unwrap_or_default()
            ));
        }
        if subject == Subject::Figure {
            return crate::names::figures::named(block, socket).map(|_| Target::of(index, 0));
        }
        if subject == Subject::Measure {
            let attribute = socket.filter(|_| block.measure(socket).is_none()).and_then(|name| block.attribute(name));
            let attribute = attribute.filter(|attribute| attribute.change != Change::Repaint);
            return match attribute {
                Some(attribute) => Ok(self.attribute(graph, index, attribute.name)),
                None => Ok(Target::of(index, measure(block, socket)?)),
            };
        }
        let (fits, wanted) = subject.wants(block.declaration);
        let fits = fits && (subject != Subject::BlockWithDelay || self.first_delay(index).is_some());

        let fits = fits && (block.role() != Role::Space || block.flag("grid"));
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

    /// An attribute's present value.
    fn attribute(&self, graph: &Graph, index: usize, name: &str) -> Target {
        let (block, mut formulas) = (&graph.blocks[index], graph.formulas_of(index));
        let formula = formulas.find(|(_, origin)| origin.attribute == name && block.formula(name).is_some());
        let Some(wire) = block.wire_into(name).or(formula.map(|(wire, _)| wire)) else {
            return Target { constant: Some(block.constant(name)), ..Target::default() };
        };
        let source = graph.links[wire].from;
        // Such a formula has no value between its uses, and working it out disturbs nothing.
        let is_worked_out = graph.blocks[source.block].origin.is_some_and(|it| {
            !matches!(it.evaluation, Evaluation::Followed | Evaluation::KeptUp | Evaluation::PerAgent)
        }) && self.programs[source.block].as_ref().is_some_and(|program| !program.may_draw())
            && !self.uses(source.block, |function| function.section == Section::Entity)
            && !self.sites(source.block).iter().any(|site| self.names_chance(graph, site));
        let reading = Some(if is_worked_out { Reading::Fresh } else { Reading::Current });
        Target { named: Some(source), reading, ..Target::default() }
    }

    fn names_chance(&self, graph: &Graph, site: &Site) -> bool {
        let named = site.text(0).filter(|_| site.function.subject.is_some()).and_then(|name| self.block_of(name));
        named.is_some_and(|block| {
            graph.blocks[block].role() == Role::Random || self.programs[block].as_ref().is_some_and(|it| it.may_draw())
        })
    }

    /// A name such as "triage.line.load" as its longest id, and the rest.
    pub fn split<'a>(&self, name: &'a str) -> (&'a str, Option<&'a str>) {
        let mut ends = name.match_indices('.').map(|(dot, _)| dot).chain([name.len()]);
        let first = ends.next().unwrap_or(name.len());
        let end = ends.take_while(|&end| self.ids.contains_key(&name[..end])).last().unwrap_or(first);
        (&name[..end], name.get(end + 1..))
    }

    /// The block that a name such as "line.load" begins with.
    pub fn block_of(&self, name: &str) -> Option<usize> {
        name.split_once('[').and_then(|(id, _)| self.ids.get(id)).or(self.ids.get(self.split(name).0)).copied()
    }

    /// A name that code has worked out inside an instance, with the instance's id before it if it means a block there.
    pub fn seen_from(&self, instance: &Block, name: &str) -> Option<String> {
        let whole = format!("{}.{name}", instance.id);
        (self.split(whole.split('[').next()?).0 != instance.id).then_some(whole)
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
