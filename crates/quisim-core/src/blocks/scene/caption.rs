use crate::blocks::{BlockType, bystander};
use crate::declaration::{Attribute, Kind};
use crate::declaration::{Declaration, Group, Look, Role};

const LOOK: Look = Look { size: [240, 160], lines: "M3 4.5V3H13V4.5 M8 3V13 M6 13H10", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Caption"),
        summary: "Text in the scene.",
        help: "It begins at x and y, and its color is that of its type.",
        keywords: &["sign"],
        attributes: &[
            Attribute::text("text", Kind::MultiLineText, "", "What it says.").repaints(),
            Attribute::number("fontSize", Kind::PositiveInt, 22.0, "The height of the type.").repaints(),
        ],
        ..Declaration::new("SceneCaption", Group::Scene, Role::Scenery, LOOK)
    },
    check: super::check_level,
    build: bystander::build,
};
