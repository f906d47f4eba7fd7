use crate::blocks::{BlockType, bystander};
use crate::declaration::{Attribute, Kind, Preset};
use crate::declaration::{Declaration, Group, Look, Role};

const LOOK: Look = Look { size: [240, 160], lines: "M2 12.5H6Q8 12.5 8 10.5V5.5Q8 3.5 10 3.5H14", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Walkway"),
        summary: "The bends of a walkway in the scene.",
        help: "Dragging a walkway writes it. With visible off, entities take the way but it is not drawn.",
        keywords: &["corridor"],
        attributes: &[
            Attribute::new("from", super::PLACED, Preset::None, "The place where it begins.").repaints(),
            Attribute::new("to", super::PLACED, Preset::None, "The place where it ends.").repaints(),
            Attribute::new("via", Kind::Numbers, Preset::None, "The x and y of each bend in turn.").repaints(),
        ],
        ..Declaration::new("SceneWalk", Group::Scene, Role::Scenery, LOOK)
    },
    check: |check| {
        super::check_level(check);
        super::require(check, "from");
        super::require(check, "to");
        super::check_points(check, "via");
    },
    build: bystander::build,
};
