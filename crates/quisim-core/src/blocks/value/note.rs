use crate::blocks::bystander;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role};

const LOOK: Look = Look { size: [140, 40], lines: "M2.5 2H13.5V10L9.5 14H2.5Z M5 5.5H11 M5 8.7H9", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Text on the canvas.",
        help: "Say what the model is for, and which unit its times are in. A Note has no effect on a run.",
        keywords: &["text", "comment", "title", "annotation"],
        attributes: &[
            Attribute::text("text", Kind::MultiLineText, "", "What it says.").repaints(),
            Attribute::flag("fontBold", false, "Heavy type.").repaints(),
            Attribute::number("fontSize", Kind::PositiveInt, 11.0, "The height of the type, in pixels.").repaints(),
            Attribute::text("fontColor", Kind::Color, "#000000", "The colour of the type.").repaints(),
        ],
        ..Declaration::new("Note", Group::Value, Role::Note, LOOK)
    },
    check: Check::nothing,
    build: bystander::build,
};
