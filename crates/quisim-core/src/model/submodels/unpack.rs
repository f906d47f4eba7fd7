//! The items of a Submodel as they would be written in place of one instance.

use std::collections::HashMap;

use super::{Definitions, Scope, Scopes};
use crate::base::diagnostic::{Diagnostic, Splice};
use crate::blocks;
use crate::declaration::{Attribute, Kind, Preset};
use crate::graph::LinkKind;
use crate::lang::{self, Expression, Item};
use crate::model::Draft;
use crate::model::items::ItemReader;

/// Stands for a Parameter of an instance inside, whose value is most often a formula or an id.
static ARGUMENT: Attribute = Attribute::new("", Kind::Expression, Preset::None, "");

impl Draft {
    /// For each block and link of an instance's Submodel: its index in the syntax tree, and the edits of it that put in
    /// the instance's Parameters and the `new_ids` of its blocks.
    pub fn unpacked(
        &self,
        instance: usize,
        new_ids: &HashMap<String, String>,
    ) -> Result<Vec<(usize, Vec<Splice>)>, Diagnostic> {
        let (block, items) = (&self.diagram.blocks[instance], &self.syntax.items);
        let definitions = Definitions::read(&self.syntax, &mut ItemReader::new(&self.text, &mut Vec::new()));
        let Some(definition) = definitions.find(block.type_name()).map(|index| &definitions.all[index]) else {
            return Ok(Vec::new());
        };
        let mut scopes = Scopes::new(&self.text);
        scopes.enter(
            instance,
            Scope { id: block.id.clone(), definition, item: &items[block.item], parent: None, new_ids: Some(new_ids) },
        );
        let mut edits = |item: &Item| {
            let submodel = definitions.find(&item.kind.text).map(|inner| &definitions.all[inner]);
            let declaration = submodel.map(|_| blocks::types::INSTANCE).or(blocks::declaration(&item.kind.text));
            let mut splices = Vec::new();
            for property in &item.properties {
                let (key, span) = (&*property.key.text, property.value_span.clone());
                let attribute = match (submodel, LinkKind::named(&item.kind.text)) {
                    (Some(submodel), _) if submodel.parameters_by_id.contains_key(key) => Some(&ARGUMENT),
                    (_, Some(link)) => link.attributes().find(|attribute| attribute.answers_to(key)),
                    _ => declaration.and_then(|declaration| declaration.attribute(key)),
                };
                match (&property.value, attribute) {
                    (Expression::Reference(named), _) => {
                        splices.extend(
                            new_ids
                                .get(&named.id.text)
                                .map(|id| Splice { span: named.id.span.clone(), text: id.clone() }),
                        );
                    }
                    (Expression::Constant(written), Some(attribute)) => {
                        let expanded = scopes.expand(instance, (item, declaration), attribute, (written, span.clone()));
                        let (value, _) = expanded
                            .map_err(|error| error.unwrap_or_else(|| Diagnostic::error("a Parameter has no value")))?;
                        splices
                            .extend((value != *written).then(|| Splice { span, text: lang::write_constant(&value) }));
                    }
                    _ => {}
                }
            }
            Ok(splices)
        };
        definition.members.iter().map(|&member| Ok((member, edits(&items[member])?))).collect()
    }
}
