//! Submodels: their definitions, and what their instances stand for.

mod definitions;
mod ports;
mod specialise;
mod substitution;
mod unpack;

pub(super) use definitions::{Definition, Definitions};
pub(super) use ports::openings;
pub(super) use specialise::own_definition;
pub(super) use substitution::{Scope, Scopes};

use super::Draft;
use crate::base::diagnostic::{Diagnostic, Fix};
use crate::lang::{self, TokenKind};

impl Draft {
    fn is_in_submodel(&self, offset: usize) -> bool {
        self.syntax.item_at(offset).is_some_and(|item| self.syntax.items[item].parent.is_some())
    }

    /// A fix is worked out for one block. In a Submodel it would change all instances, and no link can name what is
    /// inside one.
    pub(super) fn can_apply(&self, fix: &Fix) -> bool {
        let reaches_inside = |text: &str| {
            lang::tokens(text).windows(3).any(|three| [three[0].kind, three[2].kind] == [TokenKind::Dot; 2])
        };
        fix.splices.iter().all(|splice| !self.is_in_submodel(splice.span.start) && !reaches_inside(&splice.text))
    }

    /// Tells a fault in a Submodel once, however many instances have it. The diagnostics are in the order of the text.
    pub(super) fn tell_faults_once(&mut self) {
        let diagnostics = std::mem::take(&mut self.diagnostics);
        let is_repeat = |first: &Diagnostic, next: &Diagnostic| {
            // The messages differ in the ids, which are the words with dots or brackets.
            let plain =
                |it: &Diagnostic| it.message.split(' ').filter(|word| !word.contains(['.', '['])).collect::<String>();
            first.span == next.span
                && first
                    .span
                    .as_ref()
                    .is_some_and(|span| self.is_in_submodel(span.start) || first.message.contains('['))
                && plain(first) == plain(next)
        };
        let told = diagnostics.chunk_by(is_repeat).map(|same| match same {
            [first, second, rest @ ..] if first.message != second.message => {
                let others = match (first.message.contains('['), rest) {
                    (true, _) => "its other copies",
                    (false, []) => "another instance",
                    (false, _) => "other instances",
                };
                Diagnostic { message: format!("{} (so too in {others})", first.message), ..first.clone() }
            }
            _ => same[0].clone(),
        });
        self.diagnostics = told.collect();
    }
}
