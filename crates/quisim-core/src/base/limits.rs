//! The limits on a model and its run. Each is well above real use; docs/limits.md states them.

pub const BLOCKS: usize = 100_000;
/// Instances within one another.
pub(crate) const NESTING: usize = 20;
/// The text that all instances stand for, with the values of their Parameters put in.
pub(crate) const EXPANDED_MEGABYTES: usize = 50;
/// Parameters through which one value is handed on.
pub(crate) const PARAMETER_CHAIN: usize = 100;
/// The limit for each attribute that counts sockets.
pub const SOCKETS_ON_A_BLOCK: usize = 1_000;
pub(crate) const SOCKETS: usize = 2_000_000;
/// A text with more errors than this is reported in part.
pub(crate) const DIAGNOSTICS: usize = 100;
/// Blocks that one entity or one value passes through in a single go.
pub(crate) const CHAIN: u32 = 2_000;
/// Offers, moves and evaluations at one instant.
pub(crate) const WORK_AT_ONE_INSTANT: i32 = if cfg!(fuzzing) { 20_000 } else { 20_000_000 };
/// Entities inside the model at one time, unless the run's options raise it.
pub(crate) const LIVE_ENTITIES: usize = 4_000_000;
/// Entities in one arrival, copies of one entity, and members of one group or packet.
pub(crate) const ENTITIES_AT_ONCE: usize = 1_000_000;
/// The time for boa to come back from one evaluation, or to get from one `yield` to the next.
pub const SECONDS_IN_ONE_CALL: f64 = 10.0;
/// Lines of `console.log` and its like that an experiment keeps.
pub(crate) const PRINTED_LINES: usize = 1_000;
/// The memory for a whole process, unless its arguments raise it.
pub const MEMORY_MEGABYTES: u32 = 2_000;
/// Stages of one `DELAYN`.
pub(crate) const DELAY_STAGES: usize = 10_000;
/// Memories of one call in a loop, and their stages together.
pub(crate) const MEMORIES: usize = 100_000;
/// Different components in the Stocks and Flows of a model.
pub(crate) const COMPONENTS: usize = 100;
/// How often the rates are worked out in one step because they change each other.
pub(crate) const ROUNDS_IN_A_STEP: u32 = 10_000;
/// How often Stocks reach a bound between two grid points.
pub(crate) const BOUNDS_IN_A_STEP: u32 = 200_000;
/// Samples that the history functions keep of one run.
pub(crate) const SAMPLES: usize = 20_000_000;
/// Samples of a run to be saved that differ from the one before.
pub(crate) const SAVED_CHANGES: usize = 5_000_000;
/// Values of Steering's `groupBy` at one block.
pub(crate) const GROUPS: usize = 100;
/// Blocks that one attribute names, such as the Resources of a claim.
pub(crate) const NAMED_BLOCKS: usize = 1_000;
/// What a capacity of infinity counts as, and any larger one. In a browser it is only 2,147,483,647.
pub(crate) const UNLIMITED_PLACES: usize = isize::MAX as usize;
/// Units of one Resource in a claim.
pub(crate) const UNITS_IN_A_CLAIM: usize = 1_000_000_000;
/// Units that fail one by one, and units in a claim on a Resource that can fail.
pub(crate) const UNITS_THAT_FAIL: usize = 100_000;
/// Steps in a row that only look whether the time has opened a way, in a run without a duration or any event to come.
pub(crate) const LONELY_STEPS: u32 = 1_000_000;
/// Points of a journey's path, or bends of a walkway.
pub const POINTS_OF_A_PATH: usize = 200;
/// The file of a floor plan.
pub const PICTURE_MEGABYTES: u64 = 20;
/// A link to a model. Firefox opens none of over 2^20 characters.
pub const CHARACTERS_OF_A_LINK: usize = 1_000_000;
/// A model with its files, in a link or a single page, before they are compressed.
pub(crate) const PARCEL_MEGABYTES: u64 = 64;

/// Populations and Spaces in a model, or States of one Population.
pub(crate) const POPULATIONS: usize = 1_000;
pub(crate) const ATTRIBUTES_OF_AGENTS: usize = POPULATIONS;

/// Between the agents of one Population.
pub(crate) const LINKS: usize = 50_000_000;

/// Values that the aggregates of a model read through running indexes, each counted once for each copy of its block.
pub(crate) const RUNNING_READS: usize = 2_000_000;
