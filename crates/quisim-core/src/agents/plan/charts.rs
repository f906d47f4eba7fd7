//! Reads the state charts off the pipes.

use super::{AgentPlan, Exit, Kind, Reader, StatePlan, TransitionPlan};
use crate::agents::population::State;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::wording::listed;
use crate::declaration::{Evaluation, Role, Side};
use crate::graph::{Attributes, Block, Graph, LinkKind, Port, walk};

/// The triggers that a Transition has. A condition is one only where there is no other.
pub(crate) fn triggers(block: &Block) -> Vec<&'static str> {
    let is_given = |name: &&str| match *name {
        "message" => !block.text(name).is_empty(),
        "inEntity" => block.is_linked(name),
        _ => block.setting(name).is_some() || block.wire_into(name).is_some(),
    };
    let others = Vec::from_iter(["rate", "timeout", "message", "inEntity"].into_iter().filter(is_given));
    if others.is_empty() && is_given(&"condition") { vec!["condition"] } else { others }
}

fn carries_agents((block, port): (&Block, &Port)) -> bool {
    block.role().is_in_chart() && matches!(port.socket.name, "inlet" | "outlet")
}

/// The pipes along which agents leave a block, in priority order, each with the block that it leads to.
fn onward(graph: &Graph, block: usize) -> impl Iterator<Item = (usize, usize)> {
    let pipes = graph.blocks[block].ports(Side::Outlet)[0].links.iter();
    pipes.map(|&pipe| (pipe, graph.links[pipe].to.block))
}

fn check_pipe(graph: &Graph, pipe: usize) -> Option<Diagnostic> {
    let (from, to) = (graph.source(pipe), graph.target(pipe));
    let help = match (carries_agents(from).then(|| from.0.role()), carries_agents(to).then(|| to.0.role())) {
        (None, None)
        | (Some(Role::Population | Role::Transition), Some(Role::State))
        | (Some(Role::State), Some(Role::Transition)) => return None,
        (Some(Role::State), Some(_)) => "put a Transition between them",
        (Some(_), Some(_)) => "put a State between them",
        (Some(_), None) => "agents go into the queues as entities from the outEntity of a State",
        (None, Some(_)) => "entities come to agents through the inEntity of a Population or a Transition",
    };
    let [from, to] =
        [from, to].map(|(block, port)| format!("the {} of the {} {}", port.name(), block.declaration.name, block.id));
    Some(
        Diagnostic::error(format!("a Pipe cannot lead from {from} to {to}"))
            .at(graph.links[pipe].span.clone())
            .help(help),
    )
}

fn complaint(block: &Block, cause: &str, help: &str) -> Diagnostic {
    Diagnostic::error(format!("the {} {} {cause}", block.declaration.name, block.id)).at(block.span.clone()).help(help)
}

impl AgentPlan {
    pub(super) fn draw_charts(&mut self, graph: &Graph, errors: &mut Vec<Diagnostic>) {
        let known = errors.len();
        errors.extend(
            (0..graph.links.len())
                .filter(|&it| graph.links[it].kind == LinkKind::Pipe)
                .filter_map(|pipe| check_pipe(graph, pipe)),
        );
        if errors.len() > known {
            return;
        }
        let mut owners = vec![None::<usize>; graph.blocks.len()];
        for (number, plan) in self.populations.iter().enumerate().filter(|(_, plan)| !plan.is_space) {
            let next = |block| onward(graph, block).map(|(_, to)| to);
            for block in walk::breadth_first(next(plan.block), next) {
                if let Some(other) = owners[block].replace(number) {
                    let cause = format!("belongs to two Populations, {} and {}", self.populations[other].id, plan.id);
                    return errors.push(complaint(
                        &graph.blocks[block],
                        &cause,
                        "give each a chart of its own, perhaps as instances of a Submodel",
                    ));
                }
            }
        }
        let of_role = |role: Role| (0..graph.blocks.len()).filter(move |&block| graph.blocks[block].role() == role);
        for block in of_role(Role::State).chain(of_role(Role::Transition)).filter(|&block| owners[block].is_none()) {
            let help = "lead pipes to it from a Population: Population → State → Transition → State";
            errors.push(complaint(&graph.blocks[block], "belongs to no Population", help));
        }
        let mut states = vec![0; graph.blocks.len()];
        for (block, owner) in of_role(Role::State).filter_map(|block| Some((block, owners[block]?))) {
            states[block] = self.populations[owner].states.len() as State;
            if self.populations[owner].states.len() == limits::POPULATIONS {
                return errors.push(complaint(
                    &graph.blocks[block],
                    &format!("is past the limit of {} States of one Population", limits::POPULATIONS),
                    "use fewer",
                ));
            }
            let state = self.state(graph, block, owner);
            self.populations[owner].states.push(state);
        }
        for (block, owner) in of_role(Role::Transition).filter_map(|block| Some((block, owners[block]?))) {
            errors.extend(self.add_transition(graph, block, owner, &states).err());
        }
        for number in 0..self.populations.len() {
            let plan = &mut self.populations[number];
            plan.start = (!plan.is_space)
                .then(|| onward(graph, plan.block).next())
                .flatten()
                .map_or(0, |(_, state)| states[state]);
            for state in &mut plan.states {
                for (pipe, transition) in
                    onward(graph, state.block).filter_map(|(pipe, to)| Some((pipe, self.numbers[to]?)))
                {
                    let is_new = state.exits.iter().all(|exit| exit.transition != transition);
                    state.exits.extend(is_new.then_some(Exit { transition, pipe }));
                }
            }
        }
    }

    fn state(&self, graph: &Graph, index: usize, owner: usize) -> StatePlan {
        let (block, population) = (&graph.blocks[index], &graph.blocks[self.populations[owner].block]);
        let within = population.scope.and_then(|scope| block.id.strip_prefix(&format!("{}.", graph.blocks[scope].id)));
        let entered = block.ports(Side::Outlet)[1].links.iter().map(|&pipe| graph.links[pipe].to.block);
        let further = |block: usize| {
            graph.neighbours(block, Side::Outlet).filter(move |_| graph.blocks[block].role().handles_entities())
        };
        StatePlan {
            block: index,
            name: within.unwrap_or(&block.id).into(),
            exits: Vec::new(),
            pipe_from_population: onward(graph, self.populations[owner].block).find(|it| it.1 == index).map(|it| it.0),
            has_entities: block.is_linked("outEntity") && block.flag("active"),
            queues: walk::breadth_first(entered, further).filter(|&it| graph.blocks[it].role() == Role::Line).collect(),
        }
    }

    fn add_transition(
        &mut self,
        graph: &Graph,
        index: usize,
        population: usize,
        states: &[State],
    ) -> Result<(), Diagnostic> {
        let (block, number) = (&graph.blocks[index], self.transitions.len());
        let formulas =
            || graph.formulas_of(index).map(|(wire, origin)| (graph.links[wire].from.block, origin.evaluation));
        let own = formulas().find(|it| it.1 == Evaluation::KeptUp).map(|it| it.0);
        let kind = match triggers(block)[..] {
            [] => {
                return Err(complaint(
                    block,
                    "has no trigger",
                    "give it a rate, a timeout, a condition or a message, or a pipe into inEntity",
                ));
            }
            ["rate"] => Kind::Rate(own),
            ["timeout"] => Kind::Timeout,
            ["condition"] => Kind::Condition(own),
            ["message"] => Kind::Message(block.constant("message")),
            [_] => Kind::Entity,
            ref several => {
                let cause = format!(
                    "has more than one trigger: {}",
                    listed(&Vec::from_iter(several.iter().map(ToString::to_string)))
                );
                return Err(complaint(block, &cause, "keep one, and give each other a Transition of its own"));
            }
        };
        if onward(graph, index).count() > 1 {
            return Err(complaint(
                block,
                "has two targets",
                "keep one pipe; its action can choose another State by assigning self.state",
            ));
        }
        self.readers[index] = Reader::Acts;
        for (formula, evaluation) in formulas().filter(|it| it.1 != Evaluation::Followed) {
            self.readers[formula] =
                if evaluation == Evaluation::KeptUp { Reader::KeepsUp(number) } else { Reader::Looks };
        }
        if block.flag("active") {
            self.numbers[index] = Some(number);
            self.transitions.push(TransitionPlan {
                block: index,
                population,
                has_guard: block.setting("condition").is_some() && !matches!(kind, Kind::Condition(_)),
                kind,
                target: onward(graph, index).next().map(|(pipe, state)| (states[state], pipe)),
                has_action: !block.text("action").trim().is_empty(),
            });
        }
        Ok(())
    }
}
