//! The model's Scenario blocks, as changes that can be made.

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Span, nearest};
use crate::blocks::{scenario, types};
use crate::graph::{Attributes, Diagram};
use crate::model::{Assignment, Draft};

const MOST_CHANGES: usize = 200;

pub struct Scenario {
    pub id: String,
    /// Its label, or else its id.
    pub name: String,
    pub changes: Arc<str>,
    pub is_active: bool,
    span: Span,
}

impl Scenario {
    pub fn all(diagram: &Diagram) -> impl Iterator<Item = Self> {
        diagram.blocks.iter().filter(|block| block.is(types::SCENARIO)).map(|block| Self {
            id: block.id.clone(),
            name: block.name().to_owned(),
            changes: block.text("changes"),
            is_active: block.flag("active"),
            span: block.span_of("changes"),
        })
    }

    pub fn named(diagram: &Diagram, id: &str) -> Result<Self, Diagnostic> {
        Self::all(diagram).find(|scenario| scenario.id == id).ok_or_else(|| {
            let ids: Vec<String> = Self::all(diagram).map(|scenario| scenario.id).collect();
            let help =
                if ids.is_empty() { "add a Scenario block".to_owned() } else { format!("it has {}", ids.join(", ")) };
            let error = Diagnostic::error(format!("the model has no Scenario {id}")).help(help);
            error.guess(nearest(id, ids.iter().map(String::as_str)))
        })
    }

    pub fn assignments(&self) -> Result<Vec<Assignment>, Diagnostic> {
        if scenario::changes(&self.changes).count() > MOST_CHANGES {
            return Err(self.placed(
                Diagnostic::error(format!("it is past the limit of {MOST_CHANGES} changes"))
                    .help("save such a variant as a file of its own"),
            ));
        }
        let read = |(_, line): (usize, &str)| match line.parse::<Assignment>() {
            Ok(change) => Ok(Assignment { value: change.value.trim().to_owned(), ..change }),
            Err(help) => Err(self.placed(Diagnostic::error(format!("{line:?} is no change")).help(help))),
        };
        scenario::changes(&self.changes).map(read).collect()
    }

    pub(super) fn placed(&self, failure: Diagnostic) -> Diagnostic {
        let message = format!("in the Scenario {}: {}", self.id, failure.message);
        Diagnostic { message, span: Some(self.span.clone()), fix: None, ..failure }
    }

    /// The blocks that the Scenarios name, each with the place of its id, so that renaming can follow.
    pub fn mentions(draft: &Draft) -> Vec<(usize, Span)> {
        let (diagram, mut mentions) = (&draft.diagram, Vec::new());
        let scenarios = diagram.blocks.iter().filter(|block| block.is(types::SCENARIO));
        for setting in scenarios.filter_map(|block| block.setting("changes")) {
            for (start, line) in scenario::changes(&setting.value.to_string()) {
                let named = line.parse::<Assignment>().ok().and_then(|change| diagram.find(&change.id));
                for (block, offset, part) in named.into_iter().flat_map(|block| diagram.id_parts(block)) {
                    mentions.extend(setting.place_of(&draft.text, start + offset, part).map(|span| (block, span)));
                }
            }
        }
        mentions
    }
}
