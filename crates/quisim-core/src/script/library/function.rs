//! How a function describes itself. One declaration feeds the checker, completion, the Info tab and the manual.

use std::ops::RangeInclusive;

use super::agents::AgentCall;
use super::chance::Chance;
use super::memory::Recall;
use super::pattern::Pattern;
use super::samples::Statistic;
use crate::base::value::Value;
use crate::declaration::{Declaration, Role, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Clock,
    Arithmetic,
    Chance,
    Entity,
    Patterns,
    Model,
    Memory,
    History,
    Agents,
    Neighbours,
    Subscripts,
}

pub struct Function {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// Optional ones stand in brackets, and `…` for any number more. `None` for a value such as `TIME`.
    parameters: Option<&'static str>,
    pub section: Section,
    pub help: &'static str,
    pub example: &'static str,
    pub(crate) action: Action,
    pub(crate) subject: Option<Subject>,
}

pub(crate) type Pure = fn(&[Value]) -> f64;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Pure(Pure),
    /// Like `Pure`, but one array may stand for the arguments.
    Fold(Pure),
    If,
    ActiveInitial,
    Time,
    Dt,
    /// So many seconds, in model time.
    Span(u32),
    Draw(Chance),
    Entity,
    Age,
    Pattern(Pattern),
    Series,
    Lookup(Lookup),
    Read(Reading),
    EventFlow,
    Figure,
    Recall(Recall),
    Past(Past),
    Agents(AgentCall),
    Index,
    Element,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lookup {
    Clamped,
    Extrapolated,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reading {
    Current,
    Fresh,
    FlowSum,
    Fraction,
    Capacity,
    Available,
    Busy,
    Idle,
    Waiting,
    Delay,
    Release,
    /// Something about a population.
    Census,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Past {
    Sample,
    Statistic(Statistic),
    TimeToTarget,
}

/// What the first argument names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Measure,
    Stock,
    Flow,
    Tag,
    StockOrFlow,
    Table,
    Perform,
    PerformOrStore,
    Store,
    EntityBlock,
    BlockWithDelay,
    FlowWithCurve,
    Population,
    /// `"id.figure"`
    Figure,
}

impl Subject {
    /// Whether a block of this type can be meant, and which can in words.
    pub fn wants(self, declaration: &Declaration) -> (bool, &'static str) {
        let role = declaration.role;
        let has_places = matches!(role, Role::Server | Role::Resource);
        let is_store = matches!(role, Role::Line | Role::Store);
        match self {
            Self::Measure => (declaration.sockets.iter().any(|socket| socket.side == Side::Measure), "a measure"),
            Self::Tag => (false, "a tag"),
            Self::Stock => (role == Role::Stock, "a Stock"),
            Self::Flow | Self::FlowWithCurve => (role == Role::Flow, "a Flow"),
            Self::StockOrFlow => (role.is_continuous(), "a Stock or a Flow"),
            Self::Table => (role == Role::Table, "a Table"),
            Self::Perform => (has_places, "a Perform or a Resource"),
            Self::PerformOrStore => (has_places || is_store, "a Perform, Resource, Queue, Pack, Unpack or Lineup"),
            Self::Store => (is_store, "a Queue, Pack, Unpack or Lineup"),
            Self::EntityBlock => {
                (role.handles_entities() || role == Role::Transition, "a block that entities pass, or a Transition")
            }
            Self::Population => {
                (matches!(role, Role::Population | Role::Space), "a Population, or a Space with a grid")
            }
            Self::Figure => (!declaration.figures.is_empty(), "a block that has figures in the overview"),
            Self::BlockWithDelay => {
                (matches!(role, Role::Function | Role::Flow), "a block whose code smooths or delays")
            }
        }
    }
}

impl Section {
    pub const ALL: [Self; 11] = [
        Self::Clock,
        Self::Arithmetic,
        Self::Chance,
        Self::Entity,
        Self::Patterns,
        Self::Model,
        Self::Memory,
        Self::History,
        Self::Agents,
        Self::Neighbours,
        Self::Subscripts,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Clock => "The clock",
            Self::Arithmetic => "Arithmetic",
            Self::Chance => "Chance",
            Self::Entity => "The entity",
            Self::Patterns => "Time patterns",
            Self::Model => "Reading the model",
            Self::Memory => "Memory",
            Self::History => "History",
            Self::Agents => "Agents",
            Self::Neighbours => "Around an agent",
            Self::Subscripts => "Subscripts",
        }
    }

    /// What holds for all its functions.
    pub fn help(self) -> &'static str {
        match self {
            Self::Clock => "These are values, written without brackets.",
            Self::Arithmetic => "JavaScript's Math is there too. Angles are in radians.",
            Self::Chance => {
                "Each call draws afresh. A formula and an Assign have a stream of their own, and so has a block with \
                 a seed. Other code draws from the global one."
            }
            Self::Entity => "These work in an Assign, and in a formula that is worked out for each entity.",
            Self::Patterns => {
                "A pattern has its Function evaluate and send exactly at each jump or corner, before the events of \
                 that instant, and at each step while it slopes."
            }
            Self::Model => {
                "A name stands in quotes: \"id.measure\" as in a Wire, or \"id\" for the block's first measure. \
                 Shorter is a bare name such as line.load, which needs no quotes and no VAR. A \
                 Function evaluates and sends whenever a value that it last read by name changes."
            }
            Self::Memory => {
                "Each call in the code has a state of its own, in a loop one for each round. They work in a \
                 Function's code, a Flow's rate and a Stock's init. A memory starts with the first call that gives \
                 it a number, and the Function evaluates at each step."
            }
            Self::Agents => {
                "pop is the id of a Population in quotes, or that of a grid for its cells. COUNT, SUM, MEAN, AGENT, ALIVE \
                 and DISTANCE work in all code, and wake it as a name does. Only init, step and action change anything."
            }
            Self::Neighbours => {
                "These work in an agent's code, and never count self. attr is any property. With a state, only the agents \
                 in it count."
            }
            Self::Subscripts => {
                "They name one of the block's dimensions. Any other, and one with a star, runs over its elements inside \
                 SUM, MEAN, PROD, VMIN or VMAX."
            }
            Self::History => {
                "A measure is sampled at each multiple of dt and at the run's end. Give its name, or P[i] for \
                 what is wired there. `run` names a saved run; without it, the run under way is meant."
            }
        }
    }

    pub(crate) fn needs_a_run(self) -> bool {
        matches!(self, Self::Memory | Self::History)
    }
}

pub(super) type Text = &'static str;

impl Function {
    pub(super) const fn new(
        section: Section,
        name: Text,
        parameters: Option<Text>,
        action: Action,
        help: Text,
        example: Text,
    ) -> Self {
        Self { name, aliases: &[], parameters, section, help, example, action, subject: None }
    }

    pub(super) const fn of(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub(super) const fn also(self, aliases: &'static [Text]) -> Self {
        Self { aliases, ..self }
    }

    /// Its name, then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    pub fn is_value(&self) -> bool {
        self.parameters.is_none()
    }

    /// Such as `SMOOTH(x, time, [init])`.
    pub fn signature(&self) -> String {
        self.parameters.map_or_else(|| self.name.to_owned(), |parameters| format!("{}({parameters})", self.name))
    }

    /// Whether its first argument can be the id of a block of this type.
    pub fn can_name(&self, declaration: &Declaration) -> bool {
        self.subject.is_some_and(|subject| subject.wants(declaration).0)
    }

    fn arity(&self) -> RangeInclusive<usize> {
        let parameters = || self.parameters.unwrap_or_default().split(", ").filter(|parameter| !parameter.is_empty());
        let required = parameters().filter(|parameter| !parameter.starts_with(['[', '…'])).count();
        required..=if parameters().any(|parameter| parameter == "…") { usize::MAX } else { parameters().count() }
    }

    pub(crate) fn check_count(&self, count: usize) -> Result<(), String> {
        let (least, most) = self.arity().into_inner();
        let needs_pairs = matches!(self.action, Action::Draw(Chance::Discrete));
        let wanted = match most {
            _ if needs_pairs && count % 2 == 1 => "pairs of arguments".to_owned(),
            _ if (least..=most).contains(&count) => return Ok(()),
            usize::MAX => format!("{least} or more arguments"),
            1 if least == 1 => "1 argument".to_owned(),
            _ if least == most => format!("{least} arguments"),
            _ => format!("{least} to {most} arguments"),
        };
        Err(format!("{} takes {wanted}, not {count}; write {}", self.name, self.signature()))
    }

    /// Whether it can bring about steps or wakes without end.
    pub fn may_keep_a_run_going(&self) -> bool {
        self.needs_steps() || matches!(self.action, Action::Series | Action::Pattern(Pattern::Train))
    }

    /// Whether a Function that uses it is worth hearing from with no wire to trigger it.
    pub(crate) fn wakes(&self) -> bool {
        matches!(
            self.section,
            Section::Patterns | Section::Model | Section::Memory | Section::History | Section::Subscripts
        ) || self.agent_call().is_some_and(AgentCall::is_reading)
    }

    pub(crate) fn agent_call(&self) -> Option<AgentCall> {
        if let Action::Agents(call) = self.action { Some(call) } else { None }
    }

    /// The place of a parameter, by its name.
    pub(crate) fn parameter(&self, name: &str) -> Option<usize> {
        self.parameters?.split(", ").position(|parameter| parameter.trim_matches(['[', ']']) == name)
    }

    /// Whether its one argument may have indexes that run.
    pub(crate) fn is_aggregate(&self) -> bool {
        matches!(self.action, Action::Fold(_)) && self.parameters == Some("array")
    }

    /// Whether a call needs to know of other blocks.
    pub(crate) fn needs_names(&self) -> bool {
        self.subject.is_some() || matches!(self.action, Action::Span(_) | Action::Index | Action::Element)
    }

    /// Whether a call takes more than names and chance: steps, patterns, Stocks or Flows.
    pub(crate) fn needs_dynamics(&self) -> bool {
        match self.action {
            Action::Pure(_)
            | Action::Fold(_)
            | Action::If
            | Action::Time
            | Action::Draw(_)
            | Action::Entity
            | Action::Age
            | Action::Span(_)
            | Action::Figure
            | Action::Lookup(_)
            | Action::Agents(_)
            | Action::Index
            | Action::Element => false,
            Action::Read(reading) => {
                matches!(reading, Reading::FlowSum | Reading::Fraction | Reading::Delay | Reading::Release)
            }
            _ => true,
        }
    }

    pub(crate) fn needs_steps(&self) -> bool {
        self.section.needs_a_run() && !matches!(self.action, Action::ActiveInitial | Action::Recall(Recall::Initial))
    }

    /// Whether its result does not follow its input at once.
    pub(crate) fn is_delay(&self) -> bool {
        matches!(self.action, Action::Recall(Recall::Smooth(_) | Recall::Delay(_) | Recall::Pipeline))
    }

    pub(crate) fn draws(&self) -> bool {
        matches!(
            self.action,
            Action::Draw(_) | Action::Recall(Recall::Noise) | Action::Agents(AgentCall::Pick | AgentCall::Jump)
        )
    }

    /// Whether the same arguments give the same result throughout an experiment.
    pub(crate) fn is_constant(&self) -> bool {
        matches!(
            self.action,
            Action::Pure(_)
                | Action::Fold(_)
                | Action::If
                | Action::Dt
                | Action::Span(_)
                | Action::Lookup(_)
                | Action::Index
                | Action::Element
        )
    }
}
