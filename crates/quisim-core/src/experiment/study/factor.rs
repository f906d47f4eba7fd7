//! The numbers of a model that a study can move.

use crate::base::diagnostic::{Diagnostic, nearest};
use crate::base::value::Datum;
use crate::declaration::{Change, Role};
use crate::graph::{Attributes, Block, Diagram};
use crate::model::SoleDraw;

/// These hold numbers that are no amounts.
const NO_AMOUNTS: [&str; 5] = ["seed", "priority", "selectedInlet", "selectedOutlet", "by"];

/// An attribute of a block, or a Parameter of an instance.
#[derive(Clone, Debug)]
pub struct Factor {
    pub id: String,
    pub attribute: String,
    /// A number, or a formula.
    pub value: Datum,
}

impl Factor {
    pub fn name(&self) -> String {
        format!("{}.{}", self.id, self.attribute)
    }

    pub(super) fn of(block: &Block, attribute: &str) -> Option<Self> {
        let parameter = block.instance.as_ref().and_then(|instance| instance.parameter(attribute));
        let value = parameter
            .map(|it| it.present())
            .or_else(|| block.attribute(attribute).map(|_| block.constant(attribute)))?;
        Some(Self { id: block.id.clone(), attribute: attribute.to_owned(), value })
    }

    /// Those of the top level: the numbers that are written, the capacities of servers, and drawn times and rates.
    pub fn all(diagram: &Diagram) -> Vec<Self> {
        let takes_part = |block: &&Block| {
            let is_aside =
                block.role().is_decoration() || matches!(block.role(), Role::Steering | Role::Observer | Role::Search);
            block.scope.is_none() && block.has_id && !is_aside
        };
        diagram.blocks.iter().filter(takes_part).flat_map(Self::all_of).collect()
    }

    fn all_of(block: &Block) -> Vec<Self> {
        let settings = block.settings.iter().filter(|setting| setting.attribute.change == Change::NewRun);
        let mut names: Vec<&str> = settings.map(|setting| setting.attribute.name).collect();
        if matches!(block.role(), Role::Server | Role::Resource) && !names.contains(&"capacity") {
            names.insert(0, "capacity");
        }
        names.retain(|name| {
            let counts_sockets = block.declaration.sockets.iter().any(|socket| socket.count == Some(name));
            !NO_AMOUNTS.contains(name) && !counts_sockets && block.wire_into(name).is_none()
        });
        names.extend(block.instance.iter().flat_map(|it| &it.parameters).map(|parameter| parameter.name.as_str()));
        let is_amount = |factor: &Self| match &factor.value {
            Datum::Number(number) => number.is_finite(),
            Datum::Text(formula) => {
                let is_time = ["duration", "renegeDuration", "rate"].contains(&&*factor.attribute);
                SoleDraw::read(formula).is_some() || is_time && block.formula(&factor.attribute).is_some()
            }
            _ => false,
        };
        names.into_iter().filter_map(|name| Self::of(block, name)).filter(is_amount).collect()
    }

    pub fn named(diagram: &Diagram, name: &str) -> Result<Self, Diagnostic> {
        let found = name
            .trim()
            .rsplit_once('.')
            .and_then(|(id, attribute)| Self::of(&diagram.blocks[diagram.find(id)?], attribute));
        found.ok_or_else(|| {
            let names: Vec<String> = Self::all(diagram).iter().map(Self::name).collect();
            let error = Diagnostic::error(format!("the model has no parameter {name}"));
            error
                .help("write ID.ATTRIBUTE, such as desk.capacity")
                .guess(nearest(name, names.iter().map(String::as_str)))
        })
    }
}
