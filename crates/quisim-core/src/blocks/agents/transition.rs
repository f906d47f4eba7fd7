use super::rules::{self, Rules, keeps_rules, takes_entities};
use crate::agents::{self, Agents};
use crate::base::value::Value;
use crate::blocks::BlockType;
use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{
    Behaviour, BlockId, Charted, Clause, Input, Listener, Measure, Parts, Reactive, Resumer, Sim, Stage, Timed, facets,
};

const LOOK: Look = Look { size: [140, 90], lines: "M1 8H15 M11.5 4.5L15 8L11.5 11.5 M6 3V13", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Takes agents from one State to another.",
        help: "It has one trigger: a rate, a timeout, a condition, a message, or an agent's entity that comes in at E. Beside \
               another trigger the condition is a guard. Without a pipe from O it removes the agent.",
        keywords: &["statechart", "infection", "hazard", "message", "timeout", "death", "event"],
        attributes: &[
            Attribute::new(
                "rate",
                Kind::Real,
                Preset::None,
                "How often it fires for one agent, per unit of time. A formula is kept up to date.",
            )
            .added_as("1"),
            Attribute::new(
                "timeout",
                Kind::Real,
                Preset::None,
                "It fires this long after the agent has entered its State.",
            ),
            Attribute::new(
                "condition",
                Kind::Bool,
                Preset::None,
                "It fires as soon as this holds. Beside another trigger, only if it does.",
            )
            .evaluated(Evaluation::PerAgent),
            Attribute::text("message", Kind::Text, "", "It fires when the agent is sent a message of this name."),
            Attribute::text("action", Kind::Code, "", "Runs for the agent as it fires."),
        ],
        sockets: &[
            Socket::inlet("inlet", "I", "The States that it leads out of."),
            Socket::inlet("inEntity", "E", "An entity makes it fire for its agent, and leaves the model."),
            Socket::outlet("outlet", "O", "The State that it leads to."),
            Socket::input("parameterRate", "R", "rate").on_request(),
            Socket::input("parameterTimeout", "T", "timeout").read_per_use().on_request(),
            Socket::measure("measureNumPassed", "N", "count", "How often it has fired.").counter(),
            Socket::measure("measureStay", "LS", "stay", "How long the latest agent had been in its State.").time(),
        ],
        ..Declaration::new("Transition", Group::Agent, Role::Transition, LOOK)
    },
    check: |check| rules::check(check, "action"),
    build,
};

#[derive(Clone)]
struct Transition {
    me: BlockId,
    rules: Rules,
    trigger: Option<Input>,
    /// The trigger is a rate or a condition that holds for all agents alike.
    is_shared: bool,
    guard: Option<Input>,
    passed: Measure,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let (condition, name) = (parts.formulas("condition").pop(), agents::triggers(parts.block).pop());
    let is_kept_up =
        parts.graph.formulas_of(parts.me.index()).any(|(_, origin)| origin.evaluation == Evaluation::KeptUp);
    Box::new(Transition {
        me: parts.me,
        rules: Rules::new(parts),
        trigger: match name {
            Some("rate") => Some(parts.input("parameterRate")),
            Some("timeout") => Some(parts.input("parameterTimeout")),
            Some("condition") => condition,
            _ => None,
        },
        is_shared: matches!(name, Some("rate" | "condition")) && !is_kept_up,
        guard: condition,
        passed: parts.measure("measureNumPassed"),
    })
}

facets!(Transition: Charted, Timed, Listener, Reactive, Resumer, Entrance, Receiver, Stateful);
keeps_rules!(Transition);
takes_entities!(Transition);

impl Behaviour for Transition {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match (stage, &self.trigger) {
            (Stage::Reset, _) => sim.set_initial(self.me, self.passed, Value::ZERO),
            (Stage::ReadStart, Some(trigger)) if self.is_shared => {
                Agents::expect(sim).share(sim, self.me.index(), sim.read(trigger))
            }
            _ => {}
        }
    }
}

impl Charted for Transition {
    #[inline]
    fn work_out(&self, sim: &Sim, clause: Clause) -> Value {
        let input = match clause {
            Clause::Trigger => &self.trigger,
            Clause::Guard => &self.guard,
            _ => return self.rules.run(sim, clause),
        };
        input.as_ref().map_or(Value::UNDEFINED, |input| sim.read(input))
    }
}

impl Timed for Transition {
    fn event(&self, sim: &Sim, token: u32) {
        let (agents, me) = (Agents::expect(sim), self.me.index());
        if Agents::is_letter(token) { agents.deliver(sim, me) } else { agents.fire_next(sim, me) }
    }

    fn describe_event(&self, sim: &Sim, token: u32) -> String {
        let agents = Agents::expect(sim);
        if Agents::is_letter(token) {
            agents.describe_letter(sim, token)
        } else {
            agents.describe_alarm(sim, self.me.index())
        }
    }
}

impl Listener for Transition {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        self.store(sim, input, value);
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        if self.is_shared && self.trigger.is_some_and(|trigger| trigger.is(input)) {
            Agents::expect(sim).share(sim, self.me.index(), value);
        }
    }
}

impl Reactive for Transition {
    fn wake_up(&self, sim: &Sim) {
        Agents::expect(sim).outdate_all(sim, self.me.index());
    }
}

impl Resumer for Transition {
    fn resume(&self, sim: &Sim) {
        Agents::expect(sim).refresh(sim);
    }
}
