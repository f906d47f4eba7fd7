//! Parameters that have no effect.

use std::collections::HashSet;

use super::Subject;
use crate::base::diagnostic::Diagnostic;
use crate::lang::Item;

pub(super) fn unused<'a>(model: &'a Subject) -> impl Iterator<Item = Diagnostic> + 'a {
    let submodels = model.syntax.items.iter().enumerate().filter(|(_, item)| item.kind.text == Item::SUBMODEL);
    submodels.flat_map(|(submodel, _)| {
        let items = model.syntax.inside(submodel);
        let words: HashSet<&str> = items.iter().flat_map(Item::words).collect();
        let ids = items.iter().filter(|item| item.kind.text == Item::PARAMETER).filter_map(Item::id);
        ids.filter(move |id| !words.contains(&*id.text)).map(|id| {
            Diagnostic::warning(format!("nothing uses the Parameter {}, so its value has no effect", id.text))
                .at(id.span.clone())
                .help(format!("write \"{}\" as the value of an attribute in this Submodel", id.text))
        })
    })
}
