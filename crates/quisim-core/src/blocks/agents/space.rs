use super::rules::{self, Rules, keeps_rules};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role};
use crate::engine::{Behaviour, Charted, Clause, Sim, Stage, facets};
use crate::graph::Attributes;

const LOOK: Look =
    Look { size: [260, 280], lines: "M2 2H14V14H2Z", dots: &[[5.5, 6.0, 1.3], [10.5, 5.2, 1.3], [8.5, 10.5, 1.3]] };

/// Beyond this, neighbouring coordinates could no longer be drawn apart.
const LONGEST_SIDE: f64 = 1e12;

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "A grid or a plane for agents to be in, and its picture.",
        help: "Name it in the space of one or more Populations. It shows their agents in the colours of their States. The \
               cells of a grid are agents too, whose attributes are the patches; the first of those shades the picture.",
        keywords: &["grid", "map", "world", "patches", "cells", "cellular automaton", "lattice", "plane"],
        attributes: &[
            Attribute::text("size", Kind::Numbers, "20, 20", "Its width and its height."),
            Attribute::flag("grid", true, "Coordinates are whole, and each pair of them is a cell."),
            Attribute::flag("wrap", false, "Who leaves at one edge comes in at the other. Otherwise they stop there."),
            Attribute::number("radius", Kind::NonNegativeInt, 1.0, "How many cells away a neighbour may be."),
            Attribute::flag("diagonals", true, "A diagonal step counts as one. Otherwise it counts as two."),
            Attribute::text("attributes", Kind::Labels, "", "The names of what each cell keeps, such as grass."),
            Attribute::text("init", Kind::Code, "", "Runs for each cell at the start."),
            Attribute::text("step", Kind::Code, "", "Runs for all cells at once in each round."),
            rules::INTERVAL,
            rules::SEED,
        ],
        ..Declaration::new("Space", Group::Agent, Role::Space, LOOK)
    },
    check,
    build: |parts| Box::new(Space { rules: Rules::new(parts) }),
};

fn check(check: &mut Check) {
    let (block, is_grid) = (check.block, check.block.flag("grid"));
    let fits = |side: &f64| (1e-12..=LONGEST_SIDE).contains(side) && (!is_grid || side.fract() == 0.0);
    if !matches!(&block.numbers("size")[..], sides @ [_, _] if sides.iter().all(fits)) {
        let error = Diagnostic::error(format!(
            "size of {} must be two {}numbers above 0, up to 1e12",
            block.id,
            if is_grid { "whole " } else { "" }
        ));
        check.report("size", error.help("write the width and the height, such as [40, 30]"));
    }
    let is_given = |name: &&str| !block.text(name).trim().is_empty() || !block.list(name).is_empty();
    if let Some(name) = ["attributes", "init", "step"].into_iter().find(is_given).filter(|_| !is_grid) {
        let error = Diagnostic::error(format!("{name} of {} is for cells, and it has no grid", block.id));
        check.report(name, error.help("switch grid on, or give that to a Population"));
    }
    rules::check(check, "step");
}

#[derive(Clone)]
struct Space {
    rules: Rules,
}

facets!(Space: Charted, Stateful);
keeps_rules!(Space);

impl Behaviour for Space {
    fn stage(&self, _: &Sim, _: Stage) {}
}

impl Charted for Space {
    fn work_out(&self, sim: &Sim, clause: Clause) -> Value {
        self.rules.run(sim, clause)
    }
}
