//! A Submodel's id and its Parameters.

use quisim_core::base::diagnostic::Splice;
use quisim_core::base::value::Datum;
use quisim_core::graph::{Attributes, Parameter};
use quisim_core::lang::{self, Item};
use quisim_core::model::Draft;

use super::names::{NO_ID, capitalised, first_free, fitting_id, is_free};
use super::{Refusal, write};
use crate::document::Document;

/// Each with its index in the syntax tree.
pub(crate) fn submodels(draft: &Draft) -> impl Iterator<Item = (usize, &str)> {
    let definitions = draft.syntax.items.iter().enumerate().filter(|(_, item)| item.kind.text == Item::SUBMODEL);
    definitions.filter_map(|(index, item)| Some((index, &*item.id()?.text)))
}

pub(super) fn is_free_type(draft: &Draft, name: &str) -> bool {
    let is_reserved = Item::NOT_BLOCKS.contains(&name);
    !is_reserved && quisim_core::blocks::declaration(name).is_none() && submodels(draft).all(|(_, other)| other != name)
}

/// The items that are instances of it, in the model or in other Submodels.
pub(crate) fn instances<'a>(draft: &'a Draft, submodel: &'a str) -> impl Iterator<Item = &'a Item> {
    draft.syntax.items.iter().filter(move |item| item.kind.text == submodel)
}

/// The edits that give a Submodel another id.
pub(super) fn renaming(draft: &Draft, definition: usize, id: &str) -> Vec<Splice> {
    let Some(old) = draft.syntax.items[definition].id() else { return Vec::new() };
    let places = instances(draft, &old.text).map(|item| &item.kind).chain([old]);
    places.map(|name| Splice { span: name.span.clone(), text: id.to_owned() }).collect()
}

/// "Front desk" gives `FrontDesk`.
pub(crate) fn rename_submodel(document: &mut Document, definition: usize, name: &str) -> Result<(), Refusal> {
    let (draft, fitting) = (document.draft(), capitalised(&fitting_id(name)));
    let id = if lang::is_id(name) { name } else { &fitting };
    if !lang::is_id(id) {
        return Err(NO_ID.into());
    } else if !is_free_type(draft, id) && !submodels(draft).any(|own| own == (definition, id)) {
        return Err(format!("There is already a type called {id}."));
    }
    document.edit(&renaming(draft, definition, id));
    Ok(())
}

/// For one that has no instances.
pub(crate) fn remove_submodel(document: &mut Document, submodel: &str) {
    let draft = document.draft();
    let unused = submodels(draft).filter(|&(_, id)| id == submodel && instances(draft, id).next().is_none());
    document.edit(&lang::remove_items(document.text(), unused.map(|(item, _)| &draft.syntax.items[item])));
}

pub(crate) fn parameters(document: &Document) -> &[Parameter] {
    document.level().instance().map_or(&[], |instance| &instance.parameters)
}

pub(super) fn write_parameter(id: &str, default: Option<&Datum>) -> String {
    let value = default.map(|default| ("value", lang::write_constant(default)));
    lang::write_item(Item::PARAMETER, &Vec::from_iter([("id", id.to_owned())].into_iter().chain(value)))
}

/// Lets each instance set an attribute of a block inside. What it is now becomes the default.
pub(crate) fn make_parameter(document: &mut Document, block: usize, attribute: &str) -> Result<(), Refusal> {
    let definition = document.level().definition().ok_or("Only a block in a Submodel can have a Parameter.")?;
    let owner = &document.diagram().blocks[block];
    let argument = owner.instance.as_ref().and_then(|instance| instance.parameter(attribute));
    let default = Some(argument.map_or_else(|| owner.constant(attribute), Parameter::present))
        .filter(|value| *value != Datum::Undefined);
    let default =
        default.ok_or_else(|| format!("Give {attribute} a value first. That becomes the Parameter's default."))?;
    // An instance has a label, a colour and so on of its own, and a text that has the id now would change with it.
    let is_free = |id: &str| {
        is_free(document, id)
            && quisim_core::blocks::types::INSTANCE.attribute(id).is_none()
            && !document.draft().syntax.inside(definition).iter().any(|item| item.mentions(id))
    };
    let id = if is_free(attribute) {
        attribute.to_owned()
    } else {
        first_free(&format!("{}{}", owner.id, capitalised(attribute)), is_free)
    };
    let (item, line) = (owner.item, write_parameter(&id, Some(&default)));
    write(document, item, attribute, Some(&id.as_str().into()));
    let items = &document.draft().syntax.items;
    document.edit(&[match parameters(document).last() {
        Some(last) => lang::insert_after(document.text(), Some(&items[last.item]), &line),
        None => lang::insert_before(document.text(), &items[definition + 1], &line),
    }]);
    Ok(())
}

/// The values that instances give it go too.
pub(crate) fn remove_parameter(document: &mut Document, name: &str) -> Result<(), Refusal> {
    let (draft, submodel) = (document.draft(), document.level().owner().map_or("", |owner| owner.type_name()));
    let own = parameters(document).iter().filter(|it| it.name == name).map(|it| &draft.syntax.items[it.item]);
    let mut splices = lang::remove_items(document.text(), own);
    splices.extend(instances(draft, submodel).flat_map(|item| lang::remove_property(document.text(), item, name)));
    let is_used =
        document.level().definition().is_some_and(|it| draft.syntax.inside(it).iter().any(|item| item.mentions(name)));
    if is_used {
        return Err(format!("A block in here still uses {name}."));
    }
    document.edit(&splices);
    Ok(())
}
