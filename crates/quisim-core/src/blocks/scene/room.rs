use crate::blocks::{BlockType, bystander};
use crate::declaration::{Declaration, Group, Look, Role};

const LOOK: Look = Look { size: [240, 160], lines: "M6 13.5H2V2.5H14V13.5H10", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Room"),
        summary: "Walls in the scene.",
        help: "Its label is its name, and its fillColor the colour of its floor. It lies behind the places.",
        keywords: &["wall"],
        attributes: &[],
        ..Declaration::new("SceneRoom", Group::Scene, Role::Scenery, LOOK)
    },
    check: super::check_level,
    build: bystander::build,
};
