//! Every block type, with a constant for code that means that type alone.

use super::BlockType;
use crate::declaration::Declaration;

macro_rules! block_types {
    ($($constant:ident = $($module:ident)::+,)*) => {
        $(pub static $constant: &Declaration = &super::$($module)::+::TYPE.declaration;)*

        pub(super) static LISTED: &[&BlockType] = &[$(&super::$($module)::+::TYPE),*];
    };
}

// The order is that of the palette.
block_types! {
    ARRIVE = entity::arrive,
    PROVIDE = entity::provide,
    QUEUE = entity::queue,
    PERFORM = entity::perform,
    DECIDE = entity::decide,
    ROUTE = entity::route,
    SELECT = entity::select,
    METER = entity::meter,
    ASSIGN = entity::assign,
    SET = entity::set,
    GET = entity::get,
    SPLIT = entity::split,
    JOIN = entity::join,
    BATCH = entity::batch,
    PACK = entity::pack,
    UNPACK = entity::unpack,
    LINEUP = entity::lineup,
    TALLY = report::tally,
    CONVEYOR = entity::conveyor,
    LEAVE = entity::leave,
    RESOURCE = resource::resource_block,
    SEIZE = resource::seize,
    RELEASE = resource::release,
    DOWNTIME = resource::downtime,
    NUMBER = value::number,
    NUMBER_INPUT = value::number_input,
    VARIABLE = value::variable,
    FUNCTION = value::function,
    AGGREGATE = value::aggregate,
    STOCK = continuous::stock,
    FLOW = continuous::flow,
    TABLE = continuous::table,
    DIMENSION = continuous::dimension,
    NOTE = value::note,
    GROUP = group,
    RANDOM_EXPONENTIAL = random::exponential,
    RANDOM_UNIFORM = random::uniform,
    RANDOM_NORMAL = random::normal,
    RANDOM_DISCRETE = random::discrete,
    RANDOM_LOGNORMAL = random::lognormal,
    RANDOM_GAMMA = random::gamma,
    RANDOM_WEIBULL = random::weibull,
    RANDOM_TRIANGULAR = random::triangular,
    RANDOM_PERT = random::pert,
    RANDOM_PIECEWISE_LINEAR = random::piecewise_linear,
    RANDOM_CONTINUOUS = random::continuous,
    RANDOM_POISSON = random::poisson,
    POPULATION = agents::population,
    STATE = agents::state,
    TRANSITION = agents::transition,
    SPACE = agents::space,
    STATISTICS = report::statistics,
    RESULT = report::result_block,
    CHART = report::chart,
    HISTOGRAM = report::histogram,
    REPORT = report::report_block,
    SUMMARY_STATISTICS = report::summary_statistics,
    ENSEMBLE_PLOT = report::ensemble_plot,
    STEERING = steering,
    SCENARIO = scenario,
    EXPLORER = value::explorer,
    BRENT_OPTIMIZE = value::brent_optimize,
    SCENE_ROOM = scene::room,
    SCENE_CAPTION = scene::caption,
    SCENE_PLAN = scene::plan,
    SCENE_TILE = scene::tile,
    SCENE_PLACE = scene::place,
    SCENE_WALK = scene::walk,
}

pub static INSTANCE: &Declaration = &super::instance::TYPE.declaration;

/// No palette or reference shows these types.
pub(super) static UNLISTED: &[&BlockType] = &[
    &super::formula::TYPE,
    &super::instance::TYPE,
    #[cfg(feature = "test-block")]
    &super::turnstile::TYPE,
];
