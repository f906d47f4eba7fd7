use super::rules::{self, Rules, keeps_rules, takes_entities};
use crate::agents::Agents;
use crate::base::value::Value;
use crate::blocks::BlockType;
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role, Socket, Writes};
use crate::engine::{Behaviour, BlockId, Charted, Clause, Input, Measure, Parts, Sim, Stage, Timed, facets};

const LOOK: Look = Look {
    size: [140, 90],
    lines: "M1.5 14Q1.5 9.5 5.5 9.5Q9.5 9.5 9.5 14 M10.5 9.6Q14.5 9.6 14.5 14",
    dots: &[[5.5, 5.2, 2.3], [11.0, 5.6, 1.9]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Agents with attributes, states, places and links.",
        help: "Pipe it to the State that its agents start in, and draw the rest of their chart from there. Its code knows \
               each agent as self. An entity that comes in at E becomes an agent.",
        keywords: &["agents", "agent-based", "individuals", "crowd", "herd", "swarm", "network", "abm"],
        attributes: &[
            Attribute::number("count", Kind::NonNegativeInt, 0.0, "How many agents it starts with.").added_as("100"),
            Attribute::text(
                "attributes",
                Kind::Labels,
                "",
                "The names of what each agent keeps, such as age. Each is 0 at first.",
            ),
            Attribute::text("init", Kind::Code, "", "Runs for each agent at its birth. It may assign self.state."),
            Attribute::text("step", Kind::Code, "", "Runs for each agent in each round."),
            rules::INTERVAL,
            Attribute::text(
                "update",
                Kind::OneOf(&["random", "sequential", "synchronous"], "\"random\", \"sequential\" or \"synchronous\""),
                "random",
                "The order of a round: shuffled, by index, or all at once, each seeing the others as the round found them.",
            ),
            Attribute::new(
                "space",
                Kind::Block(&[Role::Space], "the id of a Space"),
                Preset::None,
                "The Space that its agents are in.",
            ),
            Attribute::text(
                "network",
                Kind::OneOf(
                    &["none", "ring", "random", "scaleFree"],
                    "\"none\", \"ring\", \"random\" or \"scaleFree\"",
                ),
                "none",
                "The links that the first agents have.",
            ),
            Attribute::number(
                "degree",
                Kind::NonNegativeInt,
                4.0,
                "How many links an agent has in that network, on average. It is even.",
            ),
            Attribute::number(
                "rewire",
                Kind::Real01Closed,
                0.0,
                "The share of a ring's links that lead to a random agent instead.",
            ),
            Attribute::flag("directed", false, "LINK and UNLINK work in one direction only."),
            rules::SEED,
        ],
        sockets: &[
            Socket::inlet("inEntity", "E", "Each entity becomes an agent, whose init reads it as entity."),
            Socket::outlet("outlet", "O", "The States of its agents. They start in the one with the priority pipe."),
            Socket::input("parameterCount", "N", "count").on_request(),
            Socket::measure("measureCount", "N", "count", "How many agents are alive.").level(),
        ],
        writes: &[Writes::ListedBy("attributes")],
        ..Declaration::new("Population", Group::Agent, Role::Population, LOOK)
    },
    check: |check| rules::check(check, "step"),
    build,
};

#[derive(Clone)]
struct Population {
    me: BlockId,
    rules: Rules,
    first: Input,
    count: Measure,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Population {
        me: parts.me,
        rules: Rules::new(parts),
        first: parts.input("parameterCount"),
        count: parts.measure("measureCount"),
    })
}

facets!(Population: Charted, Timed, Entrance, Receiver, Stateful);
keeps_rules!(Population);
takes_entities!(Population);

impl Behaviour for Population {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            sim.set_initial(self.me, self.count, Value::ZERO);
        }
    }
}

impl Charted for Population {
    #[inline]
    fn work_out(&self, sim: &Sim, clause: Clause) -> Value {
        match clause {
            Clause::Count => crate::blocks::parts::whole(sim.read_number(&self.first).into()).into(),
            _ => self.rules.run(sim, clause),
        }
    }
}

impl Timed for Population {
    fn event(&self, sim: &Sim, _: u32) {
        Agents::expect(sim).deliver(sim, self.me.index());
    }

    fn describe_event(&self, sim: &Sim, token: u32) -> String {
        Agents::expect(sim).describe_letter(sim, token)
    }
}
