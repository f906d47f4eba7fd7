//! The items that dress the scene. The picture crate reads them; a run does not.

pub(super) mod caption;
pub(super) mod place;
pub(super) mod plan;
pub(super) mod room;
pub(super) mod tile;
pub(super) mod walk;

use super::Check;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::declaration::{Kind, Role};
use crate::graph::Attributes;

/// The id of a block that has a place in the scene.
const PLACED: Kind = {
    use Role::*;
    Kind::Block(
        &[Source, Line, Store, Server, Sink, Resource, Stock, Population, State, Space, Instance, Frame],
        "the id of a block that holds entities or agents, or of a Leave, a Resource, a Stock, a Group or an instance",
    )
};

/// Scenery names blocks by their whole ids, and its positions are those of the one scene.
fn check_level(check: &mut Check) {
    if check.block.scope.is_some() {
        let error = Diagnostic::error(format!("a {} belongs to the top level", check.block.type_name()));
        check.report("", error.help("move it out of the Submodel, and name inner blocks as in \"ward.desk\""));
    }
}

fn require(check: &mut Check, attribute: &str) {
    if check.block.setting(attribute).is_none() {
        let warning =
            Diagnostic::warning(format!("this {} has no {attribute}, so it does nothing", check.block.type_name()));
        check.report(attribute, warning.help(format!("set {attribute}, or remove the item")));
    }
}

/// For a list of x and y in turn.
fn check_points(check: &mut Check, attribute: &str) {
    let (count, name) = (check.block.list(attribute).len(), check.block.type_name());
    let error = if count > 2 * limits::POINTS_OF_A_PATH {
        Diagnostic::error(format!(
            "{attribute} of this {name} is past the limit of {} points",
            limits::POINTS_OF_A_PATH
        ))
        .help("use fewer")
    } else if count % 2 == 1 {
        Diagnostic::error(format!("{attribute} of this {name} ends in an x without its y"))
            .help("write x and y in turn, such as [100, 40, 300, 40]")
    } else {
        return;
    };
    check.report(attribute, error);
}
