//! All that passes between the window and the worker. Blocks and links are indices into the model's diagram.

use quisim_core::agents::{AgentDetails, SpaceView};
use quisim_core::results::overview::Class;
use std::collections::BTreeMap;
use std::sync::Arc;

use quisim_core::experiment::study::{Answer, Question};
use quisim_core::experiment::{Cause, EntityDetails, Failure, Happening, Holding, Progress, Scheduled, UnitStates};
use quisim_core::host::console::Console;
use quisim_core::io::folder::{Folder, SendablePath};
use quisim_core::model::Draft;
use quisim_core::{Datum, Diagnostic, Model, Options};
use serde::{Deserialize, Serialize};

use crate::delta::Delta;
use crate::pace::Speed;
use crate::timeline::{Breakpoint, RunNumber, Step};

#[derive(Serialize, Deserialize)]
pub enum Request {
    Order(Order),
    Look(Interest),
}

/// What needs the timeline itself. Orders are carried out one after another.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// The first order. Later it brings a model of the same meaning, which is taken to the present moment.
    Load(ModelText, Box<Options>),
    Breakpoints(Vec<Breakpoint>),
    /// From now on the results come with their observations, for recalculating.
    ShareRaw,
    Step,
    Back,
    /// Lets as much model time pass as `seconds` show.
    Animate {
        seconds: f64,
        speed: Speed,
    },
    /// Goes on to the next event that moves an entity.
    SkipIdle,
    /// Lets time pass up to this one however long that takes, and sends the results at once.
    Film(f64),
    ToEnd,
    ToTime(f64),
    ToRun(RunNumber),
    /// Ends whatever takes long.
    Halt,
    Edit {
        block: usize,
        value: f64,
    },
    Follow(Option<Followed>),
    SaveRun(SendablePath),
    /// In place of the first order. It is all that this worker does, and any further request stops it.
    Study(Box<StudyOrder>),
}

impl Order {
    /// The same again, if any other order ends this one and it can go on from wherever it has come to.
    pub(crate) fn if_yielding(&self) -> Option<Self> {
        match *self {
            Self::ToEnd => Some(Self::ToEnd),
            Self::ToTime(time) => Some(Self::ToTime(time)),
            Self::ToRun(run) => Some(Self::ToRun(run)),
            _ => None,
        }
    }
}

impl Request {
    /// Whether it ends whatever the worker is doing.
    pub(crate) fn is_urgent(&self) -> bool {
        matches!(self, Self::Order(Order::Halt | Order::Load(..)))
    }
}

/// What a model is loaded from.
#[derive(Serialize, Deserialize)]
pub struct ModelText {
    text: Arc<str>,
    folder: Folder,
}

impl ModelText {
    pub fn of(draft: &Draft) -> Self {
        Self { text: draft.text.clone(), folder: draft.folder.carrying_only(draft.file_names()) }
    }

    pub fn load(&self) -> Result<Model, Diagnostic> {
        let loaded = Model::from_draft(Arc::new(Draft::in_folder(&self.text, &self.folder)));
        loaded.map_err(|mut all| all.swap_remove(all.iter().position(Diagnostic::is_error).unwrap_or(0)))
    }
}

#[derive(Serialize, Deserialize)]
pub struct StudyOrder {
    pub source: ModelText,
    pub options: Options,
    pub question: Question,
}

#[derive(Serialize, Deserialize)]
pub enum StudyNews {
    /// The share that is done, and what is known so far.
    Progress(f64, String),
    Ended(Result<Box<Answer>, String>),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Followed {
    pub block: usize,
    pub number: u64,
}

/// What the window has in sight.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Interest {
    /// In rising order.
    pub blocks: Vec<usize>,
    pub selected: Option<usize>,
    /// The blocks with room for more entities than the canvas draws, and for how many.
    pub seats: BTreeMap<usize, usize>,
    /// The Results that are wanted as if the run ended now.
    pub previews: Vec<usize>,
    /// Whether to find the natural pace now, which takes a short run of its own, rather than for an animation.
    pub wants_pace: bool,
    pub agent: Option<AgentKey>,
}

/// The block of a Population or a Space, and the index of an agent or a cell in it.
pub type AgentKey = (usize, u32);

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Frame(Box<Frame>),
    /// With the number of orders that are done.
    Results(u64, Box<Delta>),
    Study(StudyNews),
    /// A sentence for the user.
    Notice(String),
}

/// The visible state.
#[derive(Serialize, Deserialize)]
pub struct Frame {
    /// The number of the order that loaded the model whose indices it has.
    pub loaded_by: u64,
    pub orders_done: u64,
    pub looks_done: u64,
    pub progress: Progress,
    pub clock: f64,
    /// The model time per second that the eye can follow, once an animation has needed it.
    pub natural_pace: Option<f64>,
    /// In the order of their indices.
    pub blocks: Vec<(usize, BlockState)>,
    pub entities_inside: usize,
    /// The groups of Steering's `groupBy`, by their colours.
    pub classes: BTreeMap<usize, Class>,
    /// What [`Interest::previews`] asks for, as far as that can be had.
    pub previews: BTreeMap<usize, f64>,
    pub scheduled: Vec<Scheduled>,
    /// The beginning of the last step, and how much more there was to it.
    pub account: (Step, usize),
    pub console: Console,
    pub motion: Motion,
    pub inspection: Option<Inspection>,
    pub journey: Option<(u64, Step)>,
    /// Why the followed entity is where it is.
    pub hold_up: Vec<Cause>,
    /// The one that [`Interest::agent`] asks for, while it is alive.
    pub agent: Option<AgentDetails>,
    pub breakpoint: Option<Breakpoint>,
    pub failure: Option<Failure>,
    pub deadlock: Option<(Vec<usize>, String)>,
    /// Where the time went, after a slow run.
    pub timing: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Serialize, Deserialize)]
pub struct BlockState {
    pub holding: Holding,
    pub units: Option<UnitStates>,
    pub space: Option<SpaceView>,
    pub inputs: Vec<Datum>,
    pub measures: Vec<Datum>,
}

/// How the last frame has become this one.
#[derive(Default, Serialize, Deserialize)]
pub enum Motion {
    #[default]
    Still,
    Jump,
    /// The moves and the values sent.
    Step(Traffic),
    Animation(Traffic),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Traffic {
    /// What there is to draw of each step; `None` if it is too much.
    pub steps: Option<Vec<Vec<Happening>>>,
    /// Each pipe that was used, and how often.
    pub counts: Vec<(usize, u64)>,
}

/// A close look at the selected block.
#[derive(Serialize, Deserialize)]
pub struct Inspection {
    pub block: usize,
    pub entities: Vec<EntityDetails>,
    /// The first few in a State or a Population.
    pub agents: Vec<(AgentKey, AgentDetails)>,
    /// Of the followed entity if it is here, or else of the first that waits.
    pub why: Option<(u64, Vec<Cause>)>,
}

impl Frame {
    pub fn block(&self, block: usize) -> Option<&BlockState> {
        self.blocks.binary_search_by_key(&block, |(index, _)| *index).ok().map(|place| &self.blocks[place].1)
    }

    pub fn followed(&self) -> Option<u64> {
        self.journey.as_ref().map(|(number, _)| *number)
    }
}
