use crate::base::value::Value;
use crate::blocks::parts::GroupedGauge;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Declaration, Group, Look, Role, Socket};
use crate::engine::{
    Behaviour, BlockId, Door, Entity, Entrance, Entry, Gauged, Grouped, Measure, Next, Parts, Receiver, Sim, Stage,
    Verdict, facets,
};
use crate::results::overview::{ExitGauge, Figure, GroupFigures};

const LOOK: Look = Look { size: [110, 80], lines: "M1 8H10 M6.5 4.5L10 8L6.5 11.5 M10.5 2H14V14H10.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Takes entities out of the model.",
        help: "It is always open. A packet counts as one entity, and what is packed in it goes too.",
        keywords: &["sink", "exit", "dispose", "end", "departure"],
        sockets: &[
            Socket::INLET,
            Socket::measure("measureNumPassed", "N", "count", "How many entities have left here.").counter(),
            Socket::measure("measureSojourn", "LS", "sojourn", "How long the latest entity was in the model.").time(),
        ],
        figures: &[Figure::Throughput, Figure::Sojourn],
        splits_figures: true,
        ..Declaration::new("Leave", Group::Entity, Role::Sink, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Leave {
    me: BlockId,
    passed: Measure,
    sojourn: Measure,
    gauge: GroupedGauge<ExitGauge>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Leave {
        me: parts.me,
        gauge: GroupedGauge::new(parts, ExitGauge::new),
        passed: parts.measure("measureNumPassed"),
        sojourn: parts.measure("measureSojourn"),
    })
}

facets!(Leave: Entrance, Receiver, Gauged, Grouped);

impl Behaviour for Leave {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            self.gauge.reset(sim);
            sim.set_state(self.me, Door::Open, false);
            sim.set_initial(self.me, self.passed, Value::ZERO);
        }
    }
}

impl Entrance for Leave {
    fn is_open(&self, _: &Sim, _: usize) -> bool {
        true
    }

    fn accept(&self, sim: &Sim, inlet: usize, _: Entity) -> Verdict {
        Verdict::takes_if(self.is_open(sim, inlet))
    }

    fn entry(&self, _: &Sim, _: usize, _: Entity) -> Entry {
        Entry::Open
    }
}

impl Receiver for Leave {
    fn take(&self, sim: &Sim, _: usize, entity: Entity) -> Next {
        self.gauge
            .for_entity(sim, entity, move |gauge| gauge.exit(sim.now(), sim.now() - sim.entities.created(entity)));
        let sojourn = sim.dispose(self.me, entity);
        let passed = Value::plain(sim.value(self.passed).raw() + 1.0);
        sim.emit_both((self.passed, passed), (self.sojourn, Value::plain(sojourn)));
        Next::Nothing
    }
}

impl Gauged for Leave {
    fn figures(&self, sim: &Sim) -> Vec<(Figure, f64)> {
        self.gauge.with(|gauge| gauge.figures(sim.now()))
    }
}

impl Grouped for Leave {
    fn groups(&self, sim: &Sim) -> GroupFigures {
        self.gauge.groups(|gauge| gauge.figures(sim.now()))
    }
}
