use std::cell::Cell;

use super::mean::{self, Mean, Over, records_mean};
use crate::base::value::Value;
use crate::blocks::parts::GroupedGauge;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Role, Socket};
use crate::engine::{
    Behaviour, BlockId, Entity, Entrance, Entry, Gauged, Grouped, Input, Measure, Outlet, Parts, Passage, Recorder,
    RunRecord, Sim, Stage, Verdict, facets,
};
use crate::graph::Attributes;
use crate::results::overview::{Figure, GroupFigures, ValueGauge};

const LOOK: Look =
    Look { size: [170, 90], lines: "M3.5 3V13 M6.5 3V13 M9.5 3V13 M12.5 3V13 M1 11.5L15 4.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Averages a value over the entities that pass.",
        help: "It needs no wire: put it where the entities go by. A truth value such as AGE() <= 20 gives a share. Its \
               mean and interval count as a Statistics input does, and the overview adds the 90th percentile. NaN \
               leaves an entity out.",
        keywords: &["record", "mean", "average", "time in system", "share", "service level", "measure", "statistics"],
        attributes: &[Attribute::text(
            "value",
            Kind::Expression,
            "AGE()",
            "What is taken of each entity. AGE() is its time in the model so far.",
        )
        .evaluated(Evaluation::PerOffer)],
        sockets: &[
            Socket::INLET,
            Socket::OUTLET,
            Socket::measure("measureValue", "V", "value", "The value of the latest entity that has moved through."),
        ],
        figures: &[Figure::Mean, Figure::P90],
        splits_figures: true,
        ..Declaration::new("Tally", Group::Entity, Role::Passage, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Tally {
    me: BlockId,
    /// `None` for the entity's age.
    value: Option<Input>,
    /// Taken during the offer, since by the move the blocks behind have written on the entity.
    offered: Cell<Option<(Entity, Value)>>,
    outlet: Outlet,
    measure: Measure,
    mean: Mean,
    gauge: GroupedGauge<ValueGauge>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let setting = parts.block.setting("value");
    let unit = parts.graph.unit().map(|unit| format!(" ({})", unit.symbol())).unwrap_or_default();
    let name = setting.map_or(format!("time in the model{unit}"), |_| parts.block.constant("value").to_string());
    Box::new(Tally {
        me: parts.me,
        value: setting.map(|_| parts.formula("value")),
        offered: Cell::new(None),
        outlet: parts.outlet("outlet"),
        measure: parts.measure("measureValue"),
        mean: Mean::new(parts, Over::Entities, &name),
        gauge: GroupedGauge::new(parts, ValueGauge::new),
    })
}

impl Tally {
    fn value_of(&self, sim: &Sim, entity: Entity) -> Value {
        match &self.value {
            Some(input) => {
                let value = sim.handling(entity, || sim.read(input));
                if value.as_bool().is_some() { value } else { mean::number(sim, input, value).into() }
            }
            None => (sim.now() - sim.entities.created(entity)).into(),
        }
    }
}

facets!(Tally: Entrance, Passage, Gauged, Grouped, Recorder);
records_mean!(Tally);

impl Behaviour for Tally {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            self.gauge.reset(sim);
            self.offered.take();
        }
        self.mean.stage(sim, stage, "check that entities pass it after the warm-up, and that its value is a number");
    }
}

impl Entrance for Tally {
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        sim.is_open_behind(self.me, &[self.outlet])
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        let value = self.value_of(sim, entity);
        let way = self.gauge.offering(sim, entity, || sim.offer_onward(self.outlet, entity));
        self.offered.set(Some((entity, value)));
        way.into()
    }

    fn entry(&self, _: &Sim, _: usize, _: Entity) -> Entry {
        Entry::Leads(None, vec![self.outlet])
    }
}

impl Passage for Tally {
    fn pass(&self, sim: &Sim, entity: Entity) {
        // The move of an entity that is pushed out is booked, and another may have been offered since.
        let seen = self.offered.take().filter(|seen| seen.0 == entity);
        let value = seen.map_or_else(|| self.value_of(sim, entity), |seen| seen.1);
        if !value.number().is_nan() {
            self.mean.add(sim, value.number());
            self.gauge.for_entity(sim, entity, |gauge| gauge.add(sim.now(), value));
            sim.emit(self.measure, value.number().into());
        }
    }
}

impl Gauged for Tally {
    fn figures(&self, _: &Sim) -> Vec<(Figure, f64)> {
        self.gauge.with(|gauge| gauge.figures())
    }
}

impl Grouped for Tally {
    fn groups(&self, _: &Sim) -> GroupFigures {
        self.gauge.groups(ValueGauge::figures)
    }
}
