//! Overrides of a model's attributes. They are made in its text, and checked like any other edit.

use std::str::FromStr;
use std::sync::Arc;

use super::submodels::own_definition;
use super::{Draft, Model};
use crate::base::diagnostic::{Diagnostic, Splice, nearest};
use crate::base::value::Datum;
use crate::declaration::Kind;
use crate::lang;

impl Model {
    /// A copy in which an attribute of the block `id` has another value. For an attribute that takes a formula, a text
    /// is one. The places in the copy's diagnostics are those of the changed text.
    pub fn with_attribute(&self, id: &str, attribute: &str, value: impl Into<Datum>) -> Result<Self, Diagnostic> {
        let value = lang::write_constant(&value.into());
        self.with_assignments(&[Assignment { id: id.to_owned(), attribute: attribute.to_owned(), value }])
    }

    /// The failure is the first error of the changed model.
    pub(crate) fn with_assignments(&self, assignments: &[Assignment]) -> Result<Self, Diagnostic> {
        let draft = Assignment::apply_all(assignments, self.draft().clone())?;
        match draft.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            Some(error) => Err(error.clone()),
            None => Ok(Self(Arc::new(draft))),
        }
    }
}

/// `ID.ATTRIBUTE=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub id: String,
    pub attribute: String,
    pub value: String,
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').and_then(|(name, value)| Some((name.rsplit_once('.')?, value)));
        let ((id, attribute), value) = parts.ok_or("write ID.ATTRIBUTE=VALUE, such as teller.capacity=2")?;
        Ok(Self { id: id.trim().to_owned(), attribute: attribute.trim().to_owned(), value: value.to_owned() })
    }
}

impl Assignment {
    /// The draft with all assignments made in its text, and a warning for each that a wire overrules.
    pub fn apply_all(assignments: &[Self], mut draft: Draft) -> Result<Draft, Diagnostic> {
        let edited =
            |draft: &Draft, splices: &[Splice]| Draft::in_folder(&lang::apply(&draft.text, splices), &draft.folder);
        // Checking the text takes the time, so changes to different items of the top level are made together.
        let (mut warnings, mut pending, mut items) = (Vec::new(), Vec::new(), Vec::new());
        for assignment in assignments {
            let top_item = |draft: &Draft| {
                let block = &draft.diagram.blocks[draft.diagram.find(&assignment.id)?];
                block.scope.is_none().then_some(block.item)
            };
            if !items.is_empty()
                && top_item(&draft).is_none_or(|item| items.contains(&Some(item)) || items.contains(&None))
            {
                draft = edited(&draft, &std::mem::take(&mut pending));
                items.clear();
            }
            while let Some(splices) = draft.diagram.find(&assignment.id).and_then(|block| own_definition(&draft, block))
            {
                draft = edited(&draft, &splices);
            }
            pending.extend(assignment.splices(&draft, &mut warnings)?);
            items.push(top_item(&draft));
        }
        if !items.is_empty() {
            draft = edited(&draft, &pending);
        }
        draft.diagnostics.extend(warnings);
        Ok(draft)
    }

    fn splices(&self, draft: &Draft, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Splice>, Diagnostic> {
        let Self { id, attribute: name, value } = self;
        let refusal = |cause: String| Diagnostic::error(format!("cannot set {id}.{name}: {cause}"));
        let blocks = &draft.diagram.blocks;
        let block = draft.diagram.find(id).map(|index| &blocks[index]).ok_or_else(|| {
            refusal(format!("no block has the id {id}")).guess(nearest(id, blocks.iter().map(|block| &*block.id)))
        })?;
        let (item, parameters) = (&draft.syntax.items[block.item], block.instance.iter().flat_map(|it| &it.parameters));
        if parameters.clone().any(|parameter| parameter.name == *name) {
            let value = lang::parse_constant(value).unwrap_or_else(|_| value.as_str().into());
            return Ok(lang::set_property(&draft.text, item, name, &lang::write_constant(&value)));
        }
        let attribute = block.declaration.attribute(name).ok_or_else(|| {
            let names = block.declaration.all_attributes().map(|attribute| attribute.name);
            let names = parameters.map(|parameter| &*parameter.name).chain(names.map(|name| -> &str { name }));
            refusal(format!("{} has no such attribute", block.type_name())).guess(nearest(name, names))
        })?;
        // A shell takes the quotes off a text. But a constant that does not fit is not meant as a formula.
        let unquoted = value.as_str().into();
        let accepted = match lang::parse_constant(value).ok().or_else(|| infinity(value, attribute.kind)) {
            Some(constant) => block.declaration.accept(attribute, &constant).or_else(|_| attribute.accept(&unquoted)),
            None => block.declaration.accept(attribute, &unquoted),
        };
        let value = accepted.map_err(|wanted| refusal(format!("it must be {wanted}, not {value}")))?;
        if let Some(wire) = block.wire_into(attribute.name) {
            let source = &draft.diagram.source(wire).0.id;
            let warning = Diagnostic::warning(format!("setting {id}.{name} changes nothing, as its wire wins"));
            warnings.push(warning.help(format!("set an attribute of {source} instead")));
        }
        let written = item.properties.iter().find(|property| attribute.answers_to(&property.key.text));
        let key = written.map_or(attribute.name, |property| &property.key.text);
        Ok(lang::set_properties(&draft.text, item, &[(key, &lang::write_constant(&value))]))
    }
}

fn infinity(value: &str, kind: Kind) -> Option<Datum> {
    value.trim().parse().ok().filter(|_| kind.is_number()).map(Datum::Number)
}

impl std::fmt::Display for Assignment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}={}", self.id, self.attribute, self.value)
    }
}
