use std::cell::Cell;

use crate::base::diagnostic::Diagnostic;
use crate::base::value::{Survivors, Value};
use crate::blocks::parts::{Code, SEED};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{Behaviour, BlockId, Input, Keeper, Measure, Parts, Sim, Stage, Stateful, facets};
use crate::graph::Attributes;
use crate::script::Program;

const LOOK: Look = Look {
    size: [130, 60],
    lines: "M2 6.8A4.8 4.8 0 0 1 11.6 6.8A4.8 4.8 0 0 1 2 6.8Z M10.2 10.2L14.5 14.5",
    dots: &[],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Runs one edition after another from a script.",
        help: "The code sets M, says yield to run an edition with those values, and then finds the results in P. The \
               experiment ends when the code does, or when Steering's editions are used up; after the last one, yield \
               gives false.",
        keywords: &["experiment", "search", "scenario", "sweep", "loop"],
        attributes: &[
            Attribute::text("code", Kind::Code, "while(true)\n{ yield }", "The script. Each yield is one edition."),
            Attribute::number("numParameters", Kind::PositiveInt, 1.0, "How many results it reads."),
            Attribute::number("numMeasures", Kind::PositiveInt, 1.0, "How many values it sets."),
            SEED,
            Attribute::flag("plotLogScaled", false, "Accepted, and without effect.").repaints(),
        ],
        sockets: &[
            Socket::wire_input("parameters", "P", "parameter", "Read at the end of each edition.")
                .counted_by("numParameters"),
            Socket::measure("measures", "M", "setting", "Holds for a whole edition.").counted_by("numMeasures"),
        ],
        ..Declaration::new("Explorer", Group::Experiment, Role::Search, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    Code::check(check, |block, ids| {
        Program::explorer(&block.text("code"), block.count("numParameters"), block.count("numMeasures"), ids)
    });
}

#[derive(Clone)]
struct Explorer {
    me: BlockId,
    code: Code,
    inputs: Box<[Input]>,
    values: Box<[Cell<Value>]>,
    measures: Box<[Measure]>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let inputs = parts.inputs("parameters");
    Box::new(Explorer {
        me: parts.me,
        code: Code::new(parts),
        values: inputs.iter().map(|_| Cell::new(Value::UNDEFINED)).collect(),
        inputs: inputs.into(),
        measures: parts.measures("measures").into_iter().map(|measure| parts.lasting(measure)).collect(),
    })
}

impl Explorer {
    /// Whether the code has ended, and with it the experiment.
    fn run_on(&self, sim: &Sim, has_more: bool) -> bool {
        let has_ended =
            self.code.run_outside_runs(sim, |script, environment| script.resume(environment, &self.values, has_more))
                == Some(false);
        if has_ended {
            sim.stop();
        }
        has_ended
    }

    /// Stores what the code has put in M, and gives the measures that this changed.
    fn adopt(&self, sim: &Sim) -> Vec<Measure> {
        let changed = self.measures.iter().enumerate().filter_map(|(index, &measure)| {
            let value = self.code.script().measure(index).unwrap_or(Value::UNDEFINED);
            let has_changed = !sim.value(measure).same(value);
            sim.store(measure, value);
            has_changed.then_some(measure)
        });
        changed.collect()
    }
}

facets!(Explorer: Stateful, Keeper);

impl Behaviour for Explorer {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::FirstEdition if self.run_on(sim, true) => {
                let block = &sim.graph.blocks[self.me.index()];
                let warning = Diagnostic::warning(format!("the code of {} ends before its first yield", block.id));
                sim.warn(warning.at(block.span_of("code")).help("say yield for each edition that is to run"));
            }
            Stage::BeginEdition => drop(self.adopt(sim)),
            Stage::Reset => {
                for &measure in self.measures.iter().filter(|&&measure| !sim.value(measure).is_undefined()) {
                    sim.set_initial(self.me, measure, sim.value(measure));
                }
            }
            Stage::Conclude => {
                self.inputs.iter().zip(&self.values).for_each(|(input, value)| value.set(sim.read(input)));
                self.run_on(sim, !sim.is_last_edition());
            }
            Stage::LastEdition => self.adopt(sim).into_iter().for_each(|measure| sim.send(measure)),
            _ => {}
        }
    }
}

impl Stateful for Explorer {
    fn carries_state(&self) -> bool {
        false
    }

    fn is_cloneable(&self) -> bool {
        self.code.is_cloneable()
    }
}

impl Keeper for Explorer {
    fn keep_values(&self, survivors: &mut Survivors) {
        survivors.keep_cells(&self.values);
        self.code.script().keep_values(survivors);
    }
}
