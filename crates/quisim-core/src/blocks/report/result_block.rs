use super::mean::{self, Mean, Over, records_mean};
use crate::base::value::Value;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{Behaviour, Input, Listener, Measure, Parts, Recorder, RunRecord, Sim, Stage, facets};
use crate::graph::Attributes;

const LOOK: Look = Look { size: [230, 90], lines: "M12.5 5V2.5H3.5L8.5 8L3.5 13.5H12.5V11", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "A figure of your own, such as a cost, with its confidence interval.",
        help: "Its formula is worked out as each run ends. It may read other Results by their ids, and the overview \
               with FIGURE(\"line.wait\"). Its mean and interval over the replications count as a Statistics input does.",
        keywords: &["output", "kpi", "cost", "objective", "response", "expression", "statistics"],
        attributes: &[
            Attribute::new("value", Kind::Expression, Preset::None, "The formula, such as 25 * desk.capacity.")
                .evaluated(Evaluation::PerUse),
            Attribute::flag("timeAverage", false, "Follows the value through the run, and averages it over time."),
        ],
        sockets: &[Socket::measure("measureValue", "V", "value", "The result of a run, sent as that ends.")],
        reads_figures: true,
        ..Declaration::new("Result", Group::Report, Role::Observer, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct ResultBlock {
    value: Option<Input>,
    over: Over,
    measure: Measure,
    mean: Mean,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let over = if parts.block.flag("timeAverage") { Over::Time } else { Over::End };
    let value = parts.formulas("value").pop();
    let name = value.map_or("value".to_owned(), |_| parts.block.constant("value").to_string());
    Box::new(ResultBlock { value, over, measure: parts.measure("measureValue"), mean: Mean::new(parts, over, &name) })
}

impl ResultBlock {
    fn take(&self, sim: &Sim, value: impl FnOnce(&Input) -> Value) {
        if let Some(input) = &self.value {
            self.mean.add(sim, mean::number(sim, input, value(input)));
        }
    }
}

facets!(ResultBlock: Listener, Recorder);
records_mean!(ResultBlock);

impl Behaviour for ResultBlock {
    fn stage(&self, sim: &Sim, stage: Stage) {
        self.mean.stage(sim, stage, "check that its value is a number in every run, as FIGURE is NaN without data");
        if let (Stage::ReadStart, Over::Time) | (Stage::Close, Over::End) = (stage, self.over) {
            self.take(sim, |input| sim.read(input));
        }
        if stage == Stage::Close {
            sim.emit(self.measure, self.mean.so_far(sim).into());
        }
    }
}

impl Listener for ResultBlock {
    fn receive(&self, sim: &Sim, _: usize, value: Value) {
        if self.over == Over::Time {
            self.take(sim, |_| value);
        }
    }

    fn store(&self, _: &Sim, _: usize, _: Value) {}
}
