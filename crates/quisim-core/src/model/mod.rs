//! Checks a model's text against the declarations.

mod advice;
mod assignment;
mod links;
mod resolve;

use std::sync::Arc;

pub use assignment::Assignment;

use crate::blocks::{self, Check, Prepared};
use crate::diagnostic::Diagnostic;
use crate::graph::Graph;
use crate::lang::{self, Syntax};

/// All that can be made of a text, broken or not. Making one runs none of the model's code.
#[derive(Clone, Default)]
pub struct Draft {
    pub text: Arc<str>,
    pub syntax: Syntax,
    /// Lacks the items of unknown type, the links that lead nowhere and the values that do not fit.
    pub graph: Arc<Graph>,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    pub(crate) prepared: Vec<Option<Prepared>>,
}

impl Draft {
    pub fn new(text: &str) -> Self {
        crate::stack::with_large_stack(|| Self::check(text))
    }

    fn check(text: &str) -> Self {
        let syntax = lang::parse(text);
        let text: Arc<str> = text.into();
        let mut diagnostics = syntax.errors.clone();
        let graph = Arc::new(resolve::graph(&syntax, &mut diagnostics));
        let is_whole = diagnostics.is_empty();
        let prepared = (graph.blocks.iter())
            .map(|block| {
                let mut check = Check { text: &text, block, diagnostics: &mut diagnostics, prepared: None };
                (blocks::type_of(block).check)(&mut check);
                check.prepared
            })
            .collect();
        let mut draft = Self { text, syntax, graph, diagnostics, prepared };
        // Advice on a graph with holes would only echo the errors.
        if is_whole {
            let advice = advice::advise(&draft.text, &draft.syntax, &draft.graph);
            draft.diagnostics.extend(advice);
        }
        draft.diagnostics.sort_by_key(|diagnostic| diagnostic.span.as_ref().map(|span| span.start));
        draft
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The index of the syntax item that a place in the text belongs to.
    pub fn item_at(&self, offset: usize) -> Option<usize> {
        let index = self.syntax.items.partition_point(|item| item.span.start <= offset).checked_sub(1)?;
        (offset <= self.syntax.items[index].span.end).then_some(index)
    }
}

/// A model without errors, ready to run. Cloning it is cheap.
#[derive(Clone)]
pub struct Model(Arc<Draft>);

impl Model {
    /// Checks a model's text. The failure holds all its errors and warnings.
    pub fn load(text: &str) -> Result<Self, Vec<Diagnostic>> {
        Self::from_draft(Arc::new(Draft::new(text)))
    }

    #[doc(hidden)]
    pub fn from_draft(draft: Arc<Draft>) -> Result<Self, Vec<Diagnostic>> {
        if draft.has_errors() { Err(draft.diagnostics.clone()) } else { Ok(Self(draft)) }
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    #[doc(hidden)]
    pub fn draft(&self) -> &Draft {
        &self.0
    }

    #[doc(hidden)]
    pub fn graph(&self) -> &Graph {
        &self.0.graph
    }
}
