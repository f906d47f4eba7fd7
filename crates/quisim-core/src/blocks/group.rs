use crate::blocks::{BlockType, Check, bystander};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role};

const LOOK: Look = Look {
    size: [160, 90],
    lines: "M1.5 2.5H14.5V13.5H1.5Z M1.5 5.5H14.5",
    dots: &[[5.5, 9.5, 1.3], [10.5, 9.5, 1.3]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "A titled frame around blocks.",
        help: "Its members move with it, and it can be collapsed to one block. A Group has no effect on a run.",
        keywords: &["frame", "region", "area", "department"],
        attributes: &[
            Attribute::new("members", Kind::Members, Preset::None, "The ids of the blocks in it.").repaints(),
            Attribute::flag("collapsed", false, "Draws one block in place of its members.").repaints(),
        ],
        ..Declaration::new("Group", Group::Value, Role::Frame, LOOK)
    },
    check: Check::nothing,
    build: bystander::build,
};
