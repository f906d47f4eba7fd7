//! What is known of a model's agents before it runs: its populations, their charts, and what each block's code may do.

mod charts;
mod sites;

use std::sync::Arc;

pub(crate) use self::charts::triggers;
use super::geometry::Geometry;
use super::links::Network;
use super::population::State;
use super::properties::{BUILT_IN, Property};
use crate::base::diagnostic::{Diagnostic, nearest};
use crate::base::limits;
use crate::base::value::Datum;
use crate::declaration::Role;
use crate::graph::{Attributes, Block, Graph};
use crate::names::Bindings;
use crate::script::library::{AgentCall, Among};

#[derive(Default)]
pub(crate) struct AgentPlan {
    /// Whether a run needs [`super::Agents`] at all.
    pub is_needed: bool,
    /// The Populations and the Spaces, in the order of the text.
    pub(super) populations: Vec<PopulationPlan>,
    /// The active Transitions.
    pub(super) transitions: Vec<TransitionPlan>,
    /// By block, for a Population, a Space or an active Transition.
    numbers: Vec<Option<usize>>,
    /// By block.
    pub(super) readers: Vec<Reader>,
    /// By block and site: the population that is named there in quotes.
    pub(super) named: Vec<Vec<Option<usize>>>,
}

/// What a block's code is to agents.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reader {
    /// It has no `self`.
    Outside,
    Looks,
    /// It is the trigger of this Transition.
    KeepsUp(usize),
    Acts,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Update {
    Random,
    Sequential,
    Synchronous,
}

pub(super) struct PopulationPlan {
    pub block: usize,
    pub id: Arc<str>,
    pub is_space: bool,
    pub is_active: bool,
    pub attributes: Vec<Arc<str>>,
    /// In the order of the text.
    pub states: Vec<StatePlan>,
    pub start: State,
    /// The number of its Space. A Space is in itself.
    pub space: Option<usize>,
    pub geometry: Geometry,
    pub update: Update,
    pub network: Option<Network>,
    pub is_directed: bool,
    pub has_init: bool,
}

pub(super) struct StatePlan {
    pub block: usize,
    /// Its id as seen from its Population.
    pub name: Arc<str>,
    /// In priority order.
    pub exits: Vec<Exit>,
    pub pipe_from_population: Option<usize>,
    pub has_entities: bool,
    /// Those that its entities can reach.
    pub queues: Vec<usize>,
}

pub(super) struct Exit {
    pub transition: usize,
    pub pipe: usize,
}

pub(super) struct TransitionPlan {
    pub block: usize,
    pub population: usize,
    pub kind: Kind,
    /// With the pipe to it.
    pub target: Option<(State, usize)>,
    pub has_guard: bool,
    pub has_action: bool,
}

/// A Transition's trigger. A rate or a condition that differs from agent to agent has the block of its formula.
pub(super) enum Kind {
    Timeout,
    Rate(Option<usize>),
    Condition(Option<usize>),
    Message(Datum),
    Entity,
}

impl AgentPlan {
    pub fn new(text: &str, graph: &Graph, bindings: &Bindings, errors: &mut Vec<Diagnostic>) -> Self {
        let is_involved = |block: &Block| block.role().is_in_chart() || block.role() == Role::Space;
        let is_needed =
            graph.blocks.iter().any(is_involved) || bindings.anybody_uses(|function| function.agent_call().is_some());
        if !is_needed {
            return Self::default();
        }
        let blocks = graph.blocks.len();
        let mut plan =
            Self { is_needed, numbers: vec![None; blocks], readers: vec![Reader::Outside; blocks], ..Self::default() };
        let populations =
            Vec::from_iter((0..blocks).filter(|&it| matches!(graph.blocks[it].role(), Role::Population | Role::Space)));
        if let Some(block) = populations.get(limits::POPULATIONS).map(|&block| &graph.blocks[block]) {
            let message = format!("{} is past the limit of {} Populations and Spaces", block.id, limits::POPULATIONS);
            errors.push(
                Diagnostic::error(message)
                    .at(block.span.clone())
                    .help("let an attribute tell the kinds of agent apart"),
            );
            return plan;
        }
        populations.iter().enumerate().for_each(|(number, &block)| plan.numbers[block] = Some(number));
        plan.populations = populations.into_iter().map(|block| plan.population(graph, block, errors)).collect();
        let known = errors.len();
        plan.draw_charts(graph, errors);
        if errors.len() == known {
            plan.check_sites(text, graph, bindings, errors);
        }
        plan
    }

    fn population(&self, graph: &Graph, index: usize, errors: &mut Vec<Diagnostic>) -> PopulationPlan {
        let (block, is_space) = (&graph.blocks[index], graph.blocks[index].role() == Role::Space);
        let space = if is_space { Some(index) } else { block.named("space").next() };
        let attributes = Vec::from_iter(
            block.list("attributes").iter().take(limits::POPULATIONS + 1).map(|name| Arc::from(name.to_string())),
        );
        let fault = attributes.iter().enumerate().find_map(|(place, name): (_, &Arc<str>)| match () {
            () if place == limits::POPULATIONS => Some((format!("are past the limit of {place}"), "use fewer")),
            () if BUILT_IN.iter().any(|it| it.0 == &**name) => {
                Some((format!("name {name}, which every agent has already"), "leave it out"))
            }
            () if attributes[..place].contains(name) => Some((format!("name {name} twice"), "name it once")),
            () => name.contains('#').then(|| (format!("name {name}"), "leave out the #")),
        });
        let error = |(cause, help)| {
            Diagnostic::error(format!("the attributes of {} {cause}", block.id))
                .at(block.span_of("attributes"))
                .help(help)
        };
        errors.extend(fault.map(error));
        let network = Network::of(block);
        let count = if block.varies("count") { 0 } else { block.count("count") };
        if let Some(Err((complaint, help))) = network.map(|network| network.check(count)) {
            errors.push(
                Diagnostic::error(format!("the network of {} {complaint}", block.id))
                    .at(block.span_of("degree"))
                    .help(help),
            );
        }
        PopulationPlan {
            block: index,
            id: block.id.as_str().into(),
            is_space,
            is_active: block.flag("active"),
            attributes,
            states: Vec::new(),
            start: 0,
            space: space.and_then(|space| self.numbers[space]),
            geometry: space.map(|space| Geometry::of(&graph.blocks[space])).unwrap_or_default(),
            update: match &*block.text("update") {
                "random" => Update::Random,
                "sequential" => Update::Sequential,
                _ => Update::Synchronous,
            },
            network,
            is_directed: block.flag("directed"),
            has_init: block.flag("active") && !block.text("init").trim().is_empty(),
        }
    }

    #[inline]
    pub(super) fn population_of(&self, block: usize) -> usize {
        self.numbers[block].expect("each Population and each Space has a number")
    }

    /// `None` for any other block, and for a Transition that is not active.
    #[inline]
    pub(super) fn transition_of(&self, block: usize) -> Option<usize> {
        self.numbers[block].filter(|&number| self.transitions.get(number).is_some_and(|it| it.block == block))
    }

    /// `None` in a population without States.
    #[inline]
    pub(super) fn state_of(&self, population: usize, state: State) -> Option<&StatePlan> {
        self.populations[population].states.get(usize::from(state))
    }

    /// The population of a Population or a State, and for a State its number.
    pub(super) fn members_of(&self, block: usize) -> Option<(usize, Option<State>)> {
        self.populations.iter().enumerate().find_map(|(number, plan)| {
            let state = plan.states.iter().position(|state| state.block == block).map(|state| state as State);
            (state.is_some() || plan.block == block && !plan.is_space).then_some((number, state))
        })
    }

    /// For a distance between the agents of two populations. Complaints follow the name of who asks, here and below.
    #[inline]
    pub(super) fn check_offset(&self, own: Option<usize>, other: usize) -> Result<(), String> {
        let (own, other) =
            (&self.populations[own.ok_or("needs self, which only an agent's code has")?], &self.populations[other]);
        match own.space {
            None => Err(format!("needs {} to be in a Space; name one in its space", own.id)),
            _ if own.space != other.space => Err(format!("needs {} to be in the same Space as {}", other.id, own.id)),
            _ => Ok(()),
        }
    }

    /// `own` is the population of `self`, and `named` the one that the call names.
    pub(super) fn check_call(&self, call: AgentCall, own: Option<usize>, named: Option<usize>) -> Result<(), String> {
        let Some(number) = own.filter(|_| call.needs_self()) else {
            return if call.needs_self() { Err("needs self, which only an agent's code has".into()) } else { Ok(()) };
        };
        let (own, other) = (&self.populations[number], &self.populations[named.unwrap_or(number)]);
        if call.needs_space() {
            self.check_offset(Some(number), named.unwrap_or(number))?;
        }
        match call {
            _ if call.needs_grid() && !own.geometry.is_grid => {
                Err(format!("needs a grid, and the Space of {} has none", own.id))
            }
            AgentCall::Forward | AgentCall::Jump if own.is_space => Err("cannot move a cell".to_owned()),
            AgentCall::Spawn if other.is_space => Err("cannot make a cell".to_owned()),
            AgentCall::Gather(Among::Linked, _) if other.block != own.block => {
                Err(format!("needs self's own Population, {}", own.id))
            }
            _ => Ok(()),
        }
    }
}

impl PopulationPlan {
    pub fn property(&self, name: &str) -> Result<Property, String> {
        let built_in = BUILT_IN.iter().find(|it| it.0 == name).map(|it| it.1);
        let own =
            || self.attributes.iter().position(|it| **it == *name).map(|column| Property::Attribute(column as u16));
        let (id, all) = (&self.id, self.attributes.iter().map(|it| &**it).chain(BUILT_IN.map(|it| it.0)));
        match built_in.or_else(own) {
            Some(Property::State) if self.states.is_empty() => {
                Err(format!("finds that {id} has no States; pipe its outlet to one"))
            }
            Some(property @ (Property::State | Property::Index | Property::Attribute(_))) => Ok(property),
            Some(_) if self.space.is_none() => {
                Err(format!("finds no {name} in {id}, which is in no Space; name one in its space"))
            }
            Some(Property::Cell) if !self.geometry.is_grid => {
                Err(format!("finds no cell in {id}, whose Space has no grid"))
            }
            Some(property) => Ok(property),
            None => Err(match nearest(name, all) {
                Some(meant) => format!("finds no property {name} in {id}; did you mean {meant}?"),
                None => format!("finds no property {name} in {id}; add it to the attributes there"),
            }),
        }
    }

    pub fn can_assign(&self, property: Property) -> bool {
        match property {
            Property::Attribute(_) | Property::State => true,
            Property::Coordinate(_) | Property::Heading => !self.is_space,
            _ => false,
        }
    }

    pub fn state(&self, name: &str) -> Result<State, String> {
        let names = || self.states.iter().map(|state| &*state.name);
        names().position(|it| it == name).map(|state| state as State).ok_or_else(|| {
            let help = match nearest(name, names()) {
                Some(meant) => format!("did you mean {meant}?"),
                None if self.states.is_empty() => "pipe its outlet to one".to_owned(),
                None => format!("it has {}", Vec::from_iter(names().take(8)).join(", ")),
            };
            format!("finds no State {name} in {}; {help}", self.id)
        })
    }
}
