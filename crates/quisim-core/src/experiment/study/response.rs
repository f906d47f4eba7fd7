//! The figures that a study can ask about, by the names that people give them.

use crate::base::diagnostic::{Diagnostic, nearest};
use crate::blocks::{self, types};
use crate::declaration::Figure;
use crate::engine::options::Options;
use crate::graph::{Block, Diagram};
use crate::results::overview::Settings;

const MOST_OFFERED: usize = 8;

/// A number that each replication gives: `cost`, `wait[1]` or `line.wait`.
#[derive(Clone, Debug, PartialEq)]
pub struct Response {
    pub name: String,
    pub(super) block: String,
    pub(super) source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    /// Of a Statistics block, a Tally or a Result.
    Input(usize),
    Overview(Figure),
}

impl Response {
    fn inputs_of(block: &Block) -> impl Iterator<Item = Self> {
        let count = blocks::estimate_count(block);
        (0..count).map(move |input| Self {
            name: if count == 1 { block.id.clone() } else { format!("{}[{input}]", block.id) },
            block: block.id.clone(),
            source: Source::Input(input),
        })
    }

    fn overview_of(block: &Block) -> impl Iterator<Item = Self> {
        block.declaration.figures.iter().map(|&figure| Self {
            name: format!("{}.{}", block.id, figure.key()),
            block: block.id.clone(),
            source: Source::Overview(figure),
        })
    }

    /// Results come first, then the other blocks that estimate, then the overview.
    pub fn all(diagram: &Diagram) -> Vec<Self> {
        let (results, others): (Vec<_>, Vec<_>) = diagram.blocks.iter().partition(|block| block.is(types::RESULT));
        let inputs = results.into_iter().chain(others).flat_map(Self::inputs_of);
        inputs.chain(diagram.blocks.iter().flat_map(Self::overview_of)).collect()
    }

    pub fn named(diagram: &Diagram, name: &str) -> Result<Self, Diagnostic> {
        let (name, all) = (name.trim(), Self::all(diagram));
        let is_first_input =
            |it: &Self| it.source == Source::Input(0) && name.strip_suffix("[0]").unwrap_or(name) == it.block;
        if let Some(found) = all.iter().find(|it| it.name == name || is_first_input(it)) {
            return Ok(found.clone());
        }
        let names = || all.iter().map(|it| it.name.as_str());
        let block = name.rsplit_once(['.', '[']).map_or(name, |(block, _)| block);
        let own: Vec<&str> = all.iter().filter(|it| it.block == block).map(|it| it.name.as_str()).collect();
        let error = Diagnostic::error(format!("the model has no figure {name}"));
        Err(match nearest(name, names()) {
            _ if all.is_empty() => error.help("add a Result, a Tally or a Statistics block"),
            _ if !own.is_empty() => error.help(format!("{block} has {}", own[..own.len().min(16)].join(", "))),
            Some(meant) => error.guess(Some(meant)),
            None => error.help(format!(
                "name one such as {}, or work it out in a Result",
                names().take(MOST_OFFERED).collect::<Vec<_>>().join(", ")
            )),
        })
    }
}

/// The options with the overview switched on if one of the responses needs it.
pub(super) fn measuring(responses: &[Response], diagram: &Diagram, options: &Options) -> Options {
    let is_needed = responses.iter().any(|response| matches!(response.source, Source::Overview(_)));
    let overview = options.overview.or_else(|| is_needed.then(|| Settings::of(diagram)));
    Options { overview, ..options.clone() }
}
