use crate::base::diagnostic::{Diagnostic, nearest};
use crate::blocks::{BlockType, Check, bystander};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role};
use crate::graph::{Attributes, Structure};

const LOOK: Look =
    Look { size: [220, 80], lines: "M2 8H6.5L10.5 3.5H14 M6.5 8L10.5 12.5H14", dots: &[[6.5, 8.0, 1.4]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "A named set of changes, to compare with the model as it stands.",
        help: "The Study tab and quisim compare run all active Scenarios side by side. A Scenario has no effect on an \
               ordinary run.",
        keywords: &["what if", "alternative", "variant", "compare", "proposal"],
        attributes: &[Attribute::text(
            "changes",
            Kind::MultiLineText,
            "",
            "One on each line, such as desk.capacity = 2.",
        )
        .repaints()],
        ..Declaration::new("Scenario", Group::Experiment, Role::Note, LOOK)
    },
    check,
    build: bystander::build,
};

/// The lines of a Scenario's `changes` that are not empty, each with its offset.
pub(crate) fn changes(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split('\n').scan(0, |start, line| {
        let offset = std::mem::replace(start, *start + line.len() + 1);
        Some((offset + line.len() - line.trim_start().len(), line.trim()))
    });
    lines.filter(|(_, line)| !line.is_empty())
}

/// The faults are warnings, as the model itself runs despite them.
fn check(check: &mut Check) {
    let (block, graph) = (check.block, check.graph);
    if block.scope.is_some() {
        let error = Diagnostic::error("a Scenario belongs to the top level");
        return check.report("", error.help("move it out of the Submodel, and name inner blocks as in ward.desk"));
    }
    if let Some(mut warning) = changes(&block.text("changes")).find_map(|(_, line)| fault(graph, line)) {
        warning.message = format!("the Scenario {} {}", block.id, warning.message);
        check.report("changes", warning);
    }
}

fn fault(graph: &Structure, line: &str) -> Option<Diagnostic> {
    let Some((id, name)) = line.split_once('=').and_then(|(name, _)| name.trim().rsplit_once('.')) else {
        return Some(
            Diagnostic::warning(format!("has {line:?}, which is no change"))
                .help("write ID.ATTRIBUTE = VALUE on each line"),
        );
    };
    let Some(block) = graph.find(id).map(|block| &graph.blocks[block]) else {
        let warning = Diagnostic::warning(format!("changes {id}, but no block has that id"))
            .help("correct the line, or remove it");
        return Some(warning.guess(nearest(id, graph.blocks.iter().map(|block| &*block.id))));
    };
    let is_known =
        block.attribute(name).is_some() || block.instance.as_ref().is_some_and(|it| it.parameter(name).is_some());
    (!is_known).then(|| {
        let warning = Diagnostic::warning(format!("changes {name}, which {id} does not have"))
            .help("correct the line, or remove it");
        warning.guess(nearest(name, block.declaration.all_attributes().map(|attribute| attribute.name)))
    })
}
