//! Resolves the indexes in names. Inside an aggregate, one name may stand for many copies in turn.

use super::{Bindings, Target};
use crate::base::limits;
use crate::base::value::Datum;
use crate::graph::{Axes, Graph, Index};
use crate::script::library::{Action, Past, Section};
use crate::script::{Argument, Site};

/// A name that begins with the id of a block with dimensions.
struct Indexed<'a> {
    block: usize,
    indexes: Vec<Index>,
    /// What follows the brackets, such as ".level".
    rest: &'a str,
}

/// A reader's position in each of its Dimensions, and the same for those that run.
type Positions<'a> = [&'a [(usize, usize)]; 2];

/// The id by which a copy is found.
pub(super) fn copy_id(id: &str, combination: usize) -> String {
    format!("{id}[{combination}]")
}

fn scope_of(graph: &Graph, reader: usize) -> Option<&str> {
    graph.blocks[reader].scope.map(|scope| &*graph.blocks[scope].id)
}

/// The one index of `INDEX` or `ELEMENT`.
fn dimension_in(graph: &Graph, reader: usize, site: &Site) -> Result<Index, String> {
    let name = site.text(0).ok_or("needs the id of a Dimension in quotes")?.trim();
    let dimension = graph.subscripts.dimension(name.trim_end_matches('*'), scope_of(graph, reader))?;
    Ok(Index::Along { dimension, shift: 0, has_star: name.ends_with('*') })
}

/// Errors follow the function's name.
impl Bindings {
    /// `None` for the name of any other block.
    fn indexed<'a>(&self, graph: &Graph, reader: usize, name: &'a str) -> Result<Option<Indexed<'a>>, String> {
        let bracketed = name.split_once('[').and_then(|(id, rest)| Some((*self.ids.get(id)?, rest.split_once(']')?)));
        let plain = || self.ids.get(self.split(name).0).map(|&block| (block, None, &name[self.split(name).0.len()..]));
        let Some((block, written, rest)) =
            bracketed.map(|(block, (written, rest))| (block, Some(written), rest)).or_else(plain)
        else {
            return Ok(None);
        };
        let named = &graph.blocks[block];
        if named.copies.is_none() {
            return written
                .map_or(Ok(None), |_| Err(format!("gives {} an index, but that has no dimensions", named.id)));
        }
        let indexes = graph.subscripts.indexes(&named.id, &named.axes(), written, scope_of(graph, reader))?;
        Ok(Some(Indexed { block, indexes, rest }))
    }

    /// The name with the id of one copy in it. `None` past an end.
    fn chosen(graph: &Graph, name: &Indexed, positions: Positions) -> Result<Option<String>, String> {
        let block = &graph.blocks[name.block];
        let help = |it| {
            format!("of {0} {it}; name one, as in \"{0}[1]\", or put it into SUM, MEAN, PROD, VMIN or VMAX", block.id)
        };
        let combination = graph.subscripts.choose(&block.axes(), &name.indexes, positions).map_err(help)?;
        Ok(combination.map(|combination| copy_id(&block.id, combination) + name.rest))
    }

    /// The same for a name that code has worked out, in which only elements and positions stand.
    pub(in crate::names) fn without_indexes(&self, graph: &Graph, reader: usize, name: &str) -> Result<String, String> {
        match self.indexed(graph, reader, name)? {
            Some(indexed) => Ok(Self::chosen(graph, &indexed, [&[], &[]])?.unwrap_or_default()),
            None => Ok(name.to_owned()),
        }
    }

    fn indexes_at(&self, graph: &Graph, reader: usize, site: &Site) -> Vec<Index> {
        match site.text(0) {
            _ if site.function.section == Section::Subscripts => {
                dimension_in(graph, reader, site).into_iter().collect()
            }
            name => {
                name.and_then(|name| self.indexed(graph, reader, name).ok()?).map(|it| it.indexes).unwrap_or_default()
            }
        }
    }

    /// For each site that is an aggregate, the Dimensions that run in it.
    pub(super) fn running(&self, graph: &Graph, reader: usize) -> Vec<Axes> {
        let (sites, own) = (self.sites(reader), graph.positions(reader));
        let mut running = vec![Axes::new(); sites.len()];
        for (site, aggregate) in sites.iter().filter_map(|site| Some((site, site.aggregate?))) {
            for dimension in self.indexes_at(graph, reader, site).into_iter().filter_map(|index| index.runs(&own)) {
                let is_new = !running[aggregate].contains(&dimension);
                running[aggregate].extend(is_new.then_some(dimension));
            }
        }
        running
    }

    /// What a site stands for, in each combination of the Dimensions that run around it.
    pub(super) fn indexed_target(
        &mut self,
        graph: &Graph,
        reader: usize,
        site: &Site,
        running: &[usize],
    ) -> Result<Option<Target>, String> {
        let (own, combinations) = (graph.positions(reader), graph.subscripts.count(running));
        if site.may_run {
            return Ok(Some(Target { combinations, ..Target::default() }));
        } else if running.is_empty() {
            return self.one_target(graph, reader, site, [&own, &[]]);
        }
        self.running_reads = self.running_reads.saturating_add(combinations);
        if self.running_reads > limits::RUNNING_READS {
            return Err(format!(
                "is past the limit of {} values read through running indexes; let one Function hold the aggregate",
                limits::RUNNING_READS
            ));
        } else if matches!(site.function.action, Action::Past(Past::TimeToTarget)) {
            return Err("takes no running index".to_owned());
        }
        let choice = |combination| {
            self.one_target(graph, reader, site, [&own, &graph.subscripts.positions(running, combination)])
        };
        let choices = (0..combinations).map(choice).collect::<Result<Option<_>, _>>()?;
        Ok(choices.map(|choices| Target { choices, ..Target::default() }))
    }

    fn one_target(
        &self,
        graph: &Graph,
        reader: usize,
        site: &Site,
        positions: Positions,
    ) -> Result<Option<Target>, String> {
        let constant = |constant| Ok(Some(Target { constant: Some(constant), ..Target::default() }));
        if site.function.section == Section::Subscripts {
            let index @ Index::Along { dimension, .. } = dimension_in(graph, reader, site)? else { return Ok(None) };
            let help =
                |it| format!("{it}; give the block that dimension, or put it into SUM, MEAN, PROD, VMIN or VMAX");
            let position = graph.subscripts.position(index, positions).map_err(help)?;
            return constant(match site.function.action {
                Action::Index => Datum::Number(position as f64 + 1.0),
                _ => Datum::Text(graph.subscripts.elements(dimension)[position].clone()),
            });
        }
        let mut plain = std::borrow::Cow::Borrowed(site);
        for argument in site.named_arguments() {
            let Some(indexed) =
                site.text(argument).map(|name| self.indexed(graph, reader, name)).transpose()?.flatten()
            else {
                continue;
            };
            let Some(name) = Self::chosen(graph, &indexed, positions)? else { return constant(Datum::Number(0.0)) };
            plain
                .to_mut()
                .arguments
                .iter_mut()
                .for_each(|arguments| arguments[argument] = Argument::Text(name.as_str().into(), 0));
        }
        self.target(graph, &graph.blocks[reader], &plain)
    }

    /// The Dimensions that the quoted names at a site mention, each with its offset in the code.
    pub(super) fn dimensions_at(&self, graph: &Graph, reader: usize, site: &Site) -> Vec<(usize, usize)> {
        let Some(&Argument::Text(ref name, start)) = site.argument(0) else { return Vec::new() };
        let from = if site.function.section == Section::Subscripts {
            Some(0)
        } else {
            site.function.subject.and(name.find('['))
        };
        let written = from.map_or("", |from| name[from..].split(']').next().unwrap_or_default());
        let words = written
            .split(['[', ',', '+', '-', '*', ' '])
            .scan(start + from.unwrap_or(0), |at, word| Some((std::mem::replace(at, *at + word.len() + 1), word)));
        words
            .filter_map(|(at, word)| Some((graph.subscripts.dimension(word, scope_of(graph, reader)).ok()?, at)))
            .collect()
    }
}
