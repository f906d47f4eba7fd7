use crate::agents::Agents;
use crate::base::value::Value;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role, Socket, Writes};
use crate::engine::{
    Activity, Behaviour, BlockId, Door, Entity, HoldUp, Measure, Outlet, Parts, Sender, Sim, Stage, Timed, facets,
};

const LOOK: Look = Look {
    size: [130, 90],
    lines: "M5.5 3.5H10.5A4.5 4.5 0 0 1 10.5 12.5H5.5A4.5 4.5 0 0 1 5.5 3.5Z",
    dots: &[[8.0, 8.0, 1.6]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "A state that agents can be in, such as healthy or sick.",
        help: "Pipe it to the Transitions that lead out of it. If E is piped, each agent that enters sends an entity into \
               the queues, which has the agent's attributes and a reference to it in agent.",
        keywords: &["statechart", "state machine", "compartment", "status", "phase"],
        attributes: &[
            Attribute::flag(
                "recall",
                true,
                "Leaving the State takes the agent's entity out of its Queue, and voids it anywhere else.",
            ),
            Attribute::new("color", Kind::Color, Preset::None, "The colour of its agents and of their entities."),
        ],
        sockets: &[
            Socket::inlet("inlet", "I", "Agents come in here, from a Population or a Transition."),
            Socket::outlet(
                "outlet",
                "O",
                "The Transitions that lead on. Of two that are due at once, the priority pipe's fires.",
            ),
            Socket::outlet("outEntity", "E", "An entity for each agent that enters."),
            Socket::measure("measureCount", "N", "count", "How many agents are in it.").level(),
        ],
        writes: &[Writes::Always("agent")],
        ..Declaration::new("State", Group::Agent, Role::State, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct State {
    me: BlockId,
    entities: Outlet,
    count: Measure,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(State { me: parts.me, entities: parts.outlet("outEntity"), count: parts.measure("measureCount") })
}

facets!(State: Timed, Sender);

impl Behaviour for State {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            sim.set_state(self.me, Door::Closed, false);
            sim.set_initial(self.me, self.count, Value::ZERO);
        }
    }
}

impl Timed for State {
    fn event(&self, sim: &Sim, _: u32) {
        self.offer(sim);
    }

    fn describe_event(&self, _: &Sim, _: u32) -> String {
        "the first agents send out their entities".to_owned()
    }
}

impl Sender for State {
    fn offer(&self, sim: &Sim) {
        let (count, first) = Agents::expect(sim).waiting_in(self.me, 1);
        let way = first.first().and_then(|&entity| Some((entity, sim.offer(self.entities, entity)?)));
        sim.set_waiting(self.me, count > usize::from(way.is_some()));
        if let Some((entity, way)) = way {
            Agents::expect(sim).let_go(self.me);
            sim.deliver(self.me, way, entity);
        }
    }

    fn held(&self, sim: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        let (count, first) = Agents::expect(sim).waiting_in(self.me, limit);
        (
            count,
            first
                .into_iter()
                .map(|entity| (entity, Activity::Waiting { since: sim.entities.created(entity) }))
                .collect(),
        )
    }

    fn hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp {
        match Agents::expect(sim).waiting_in(self.me, 1).1[..] {
            [first] if first != entity => {
                HoldUp::Behind(format!("in {}, #{} goes first", sim.title(self.me), sim.entities.number(first)), first)
            }
            _ => HoldUp::Outlets(vec![self.entities]),
        }
    }
}
