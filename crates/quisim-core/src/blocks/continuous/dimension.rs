use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::blocks::{BlockType, Check, bystander};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role};
use crate::graph::Attributes;

const LOOK: Look = Look {
    size: [150, 80],
    lines: "M5 2H2.5V14H5 M11 2H13.5V14H11",
    dots: &[[8.0, 4.5, 1.1], [8.0, 8.0, 1.1], [8.0, 11.5, 1.1]],
};

pub(in crate::blocks) const DIMENSIONS: Attribute = Attribute::new(
    "dimensions",
    Kind::Blocks(&[Role::Dimension], "a list of the ids of Dimensions, such as [\"Age\"]"),
    Preset::None,
    "With these the block stands for one copy for each combination of their elements.",
);

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "A list of elements, such as age groups, for each of which a block has a copy.",
        help: "Name it in the dimensions of a Stock, a Flow or a Function. Code picks a copy by an index in the name, as in \
               LEVEL(\"people[old]\"), and SUM(LEVEL(\"people[*]\")) adds up all. A Dimension with some of another's \
               elements is a part of it.",
        keywords: &["subscript", "array", "index", "range", "cohort", "vector"],
        attributes: &[
            Attribute::text("elements", Kind::Labels, "", "The names of its elements."),
            Attribute::number(
                "size",
                Kind::PositiveInt,
                2.0,
                "Without names, its elements are the numbers from 1 to this.",
            ),
        ],
        ..Declaration::new("Dimension", Group::Value, Role::Dimension, LOOK)
    },
    check,
    build: bystander::build,
};

fn check(check: &mut Check) {
    let (block, elements, mut seen) = (check.block, check.block.elements(), std::collections::HashSet::new());
    let is_named = !block.list("elements").is_empty();
    let dimensions = check.graph.blocks.iter().filter(|other| is_named && other.role() == Role::Dimension);
    let dimensions: std::collections::HashSet<&str> = dimensions.map(|other| other.own_id()).collect();
    let fault = elements.iter().find_map(|name| match &**name {
        _ if elements.len() > limits::BLOCKS => {
            Some((format!("is past the limit of {} elements", limits::BLOCKS), "use fewer"))
        }
        _ if is_named && block.setting("size").is_some() && block.count("size") != elements.len() => {
            Some((format!("has {} elements, but the size {}", elements.len(), block.count("size")), "leave out size"))
        }
        name if matches!(name, "" | "*") || name.contains([',', '[', ']']) => {
            Some((format!("has the element {name:?}, which no index could name"), "use no comma and no brackets"))
        }
        name if dimensions.contains(name) => {
            Some((format!("has the element {name}, which is the id of a Dimension"), "rename one of them"))
        }
        name => (!seen.insert(name)).then(|| (format!("has the element {name} twice"), "name it once")),
    });
    if let Some((cause, help)) = fault {
        check.report(
            if is_named { "elements" } else { "size" },
            Diagnostic::error(format!("{} {cause}", block.id)).help(help),
        );
    }
}
