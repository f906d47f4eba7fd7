use crate::blocks::{BlockType, bystander};
use crate::declaration::{Attribute, Kind, Preset};
use crate::declaration::{Declaration, Group, Look, Role};

const LOOK: Look = Look { size: [240, 160], lines: "M2 3H14V13H2Z", dots: &[[5.5, 8.5, 1.3], [10.5, 8.5, 1.3]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Place"),
        summary: "Where a block stands in the scene.",
        help: "Dragging in the scene writes it. Its label, fillColor and borderColor are those of the place, and with \
               visible off the scene leaves the block out.",
        keywords: &["journey"],
        attributes: &[
            Attribute::new("of", super::PLACED, Preset::None, "The block that it places.").repaints(),
            Attribute::new(
                "path",
                Kind::Numbers,
                Preset::None,
                "Shows a Perform as a journey, or bends a Conveyor: x and y of each point in turn.",
            )
            .repaints(),
            Attribute::number(
                "figureSize",
                Kind::PositiveFiniteReal,
                44.0,
                "How tall entities are here, room permitting.",
            )
            .repaints(),
        ],
        ..Declaration::new("ScenePlace", Group::Scene, Role::Scenery, LOOK)
    },
    check: |check| {
        super::check_level(check);
        super::require(check, "of");
        super::check_points(check, "path");
    },
    build: bystander::build,
};
