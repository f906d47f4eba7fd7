//! An instance of a Submodel. The text gives it the Submodel's id for a type, and its Ports for sockets.

use crate::blocks::{BlockType, Check, bystander};
use crate::declaration::{Declaration, Group, Look, Role};

const LOOK: Look = Look { size: [160, 100], lines: "M1.5 5H11V14.5H1.5Z M5 5V1.5H14.5V11H11", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Submodel"),
        summary: "Stands for the blocks and links of a Submodel.",
        help: "Double-click it to go inside. What you change there, you change in every instance of the Submodel. \
            Its Parameters are what can differ from one instance to the next, and its Ports are its sockets.",
        ..Declaration::new("(instance)", Group::Entity, Role::Instance, LOOK)
    },
    check: Check::nothing,
    build: bystander::build,
};
