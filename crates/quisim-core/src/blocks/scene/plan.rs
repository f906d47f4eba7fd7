use crate::base::diagnostic::Diagnostic;
use crate::blocks::Check;
use crate::blocks::{BlockType, bystander};
use crate::declaration::{Attribute, Kind};
use crate::declaration::{Declaration, Group, Look, Role};
use crate::graph::Attributes;

const LOOK: Look = Look { size: [240, 160], lines: "M2 2.5H14V13.5H2Z M2 8H6.5 M9 2.5V10 M11.5 8H14", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Floor plan"),
        summary: "A picture behind the scene.",
        help: "With only one of width and height it keeps its proportions. A file that is missing or damaged is a warning, \
               and the model still runs.",
        keywords: &["backdrop"],
        attributes: &[
            Attribute::text("file", Kind::Text, "", "A PNG, JPEG or SVG file in the model's folder.").repaints()
        ],
        ..Declaration::new("ScenePlan", Group::Scene, Role::Scenery, LOOK)
    },
    check,
    build: bystander::build,
};

/// Whether the file is a sound picture shows only when it is drawn.
fn check(check: &mut Check) {
    super::check_level(check);
    super::require(check, "file");
    if let Some(Err(error)) = check.block.setting("file").map(|_| check.folder.locate(&check.block.text("file"))) {
        let warning = Diagnostic::warning(format!("the floor plan is left out: {}", error.message));
        check.report("file", warning.help(error.help.unwrap_or_else(|| "put the picture beside the model".to_owned())));
    }
}
