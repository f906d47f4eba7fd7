//! The functions of the clock and of the model as it is now.

use crate::script::library::function::Action::{self, Dt, EventFlow, Pure, Read, Series, Span, Time};
use crate::script::library::function::{Function, Lookup, Reading, Section, Subject, Text};
use crate::script::library::pattern::Pattern;

const fn value(name: Text, action: Action, help: Text, example: Text) -> Function {
    Function::new(Section::Clock, name, None, action, help, example)
}

pub(super) static CLOCK: &[Function] = &[
    value(
        "TIME",
        Time,
        "The model's time. Reading it does not make a Function evaluate as time passes.",
        "TIME % 1440 < 480",
    )
    .also(&["TNOW"]),
    value("STARTTIME", Pure(|_| 0.0), "When a run starts: 0.", "TIME - STARTTIME"),
    value("DT", Dt, "The length of a step, as set in Steering.", "PULSE(10) / DT"),
    value("SECOND", Span(1), "A second in model time. It needs Steering's unit, as the next four do.", "90 * SECOND"),
    value("MINUTE", Span(60), "A minute in model time.", "EXPO(5 * MINUTE)"),
    value("HOUR", Span(3600), "An hour in model time.", "STEP(2, 8 * HOUR)"),
    value("DAY", Span(86_400), "A day in model time.", "TIME % DAY"),
    value("WEEK", Span(604_800), "A week in model time.", "floor(TIME / WEEK)"),
    value(
        "NAN",
        Pure(|_| f64::NAN),
        "Not a number. It stands for a bound that is left out.",
        r#"RUNMEAN("tank", NAN, 20)"#,
    ),
];

pub(super) static ENTITY: &[Function] = &[
    Function::new(
        Section::Entity,
        "entity",
        None,
        Action::Entity,
        "The entity being handled. Reading an attribute that it lacks stops the run; \"type\" in entity asks first.",
        "entity.number",
    ),
    Function::new(Section::Entity, "AGE", Some(""), Action::Age, "How long the entity has been in the model.", "AGE()"),
];

const fn bare_name(action: Action) -> Function {
    Function::new(Section::Model, "", None, action, "", "")
}

/// What bare names stand for. They are not in the catalogue.
pub(crate) static BARE_VAR: Function = bare_name(Read(Reading::Current)).of(Subject::Measure);
pub(crate) static BARE_AUX: Function = bare_name(Read(Reading::Fresh)).of(Subject::Measure);
/// A bare name that a call takes in place of a quoted one, and that is therefore not read.
pub(crate) static MENTION: Function = bare_name(Pure(|_| f64::NAN));

const fn patterns(name: Text, parameters: Text, action: Action, help: Text, example: Text) -> Function {
    Function::new(Section::Patterns, name, Some(parameters), action, help, example)
}

pub(super) static PATTERNS: &[Function] = &[
    patterns(
        "STEP",
        "height, start",
        Action::Pattern(Pattern::Step),
        "0 at first, and height from start on.",
        "2 + STEP(3, 480)",
    ),
    patterns(
        "PULSE",
        "[height], start, [width]",
        Action::Pattern(Pattern::Pulse),
        "1 from start for the time width, else 0; no width, or 0, means DT. With three arguments the first is the \
         height.",
        "PULSE(720, 30)",
    ),
    patterns(
        "PULSETRAIN",
        "start, width, repeat, end",
        Action::Pattern(Pattern::Train),
        "A pulse of 1 that begins anew every repeat, and is cut off at end. A repeat of 0 gives one pulse.",
        "PULSETRAIN(480, 540, 1440, Infinity)",
    )
    .also(&["PULSE_TRAIN"]),
    patterns(
        "RAMP",
        "slope, start, [end]",
        Action::Pattern(Pattern::Ramp),
        "0 until start, then rising by slope per unit of time, and level again from end on.",
        "RAMP(5, 10, 20)",
    ),
    patterns(
        "TS",
        "table, [time]",
        Series,
        "A Table with times for keys, read now or at another time. It repeats with the Table's period.",
        r#"TS("plan")"#,
    )
    .of(Subject::Table),
];

const fn model(name: Text, parameters: Text, action: Action, help: Text, example: Text) -> Function {
    Function::new(Section::Model, name, Some(parameters), action, help, example)
}

pub(super) static MODEL: &[Function] = &[
    model("VAR", "name", Read(Reading::Current), "A measure's value as it stands.", r#"VAR("line.measureWait")"#)
        .of(Subject::Measure),
    model(
        "AUX",
        "name",
        Read(Reading::Fresh),
        "A measure read as over a wire: a Function evaluates, a random block draws.",
        r#"AUX("demand")"#,
    )
    .of(Subject::Measure),
    model("LEVEL", "stock", Read(Reading::Current), "A Stock's level at this instant.", r#"LEVEL("tank") / 10"#)
        .of(Subject::Stock),
    model(
        "FLOW",
        "flow",
        Read(Reading::Current),
        "A Flow's rate, after the bounds of its Stocks have cut it.",
        r#"FLOW("pump")"#,
    )
    .of(Subject::Flow),
    model(
        "FLOWSUM",
        "tag, [priority]",
        Read(Reading::FlowSum),
        "The summed rates of the Flows with this tag; with a priority, only of those whose own is lower.",
        r#"FLOWSUM("use", 2)"#,
    )
    .of(Subject::Tag),
    model(
        "FRACTION",
        "id, component",
        Read(Reading::Fraction),
        "A component's share of a Stock or Flow, from 0 to 1.",
        r#"FRACTION("tank", "salt")"#,
    )
    .of(Subject::StockOrFlow),
    model(
        "TABLE",
        "table, key, [column]",
        Action::Lookup(Lookup::Clamped),
        "A Table's value. Beyond the first or last key it is that key's. Text keys match in any letter case.",
        r#"TABLE("plan", 600)"#,
    )
    .of(Subject::Table),
    model(
        "TABLE_EXTRAPOLATE",
        "table, key, [column]",
        Action::Lookup(Lookup::Extrapolated),
        "As TABLE, but a linear Table goes straight on beyond its ends.",
        r#"TABLE_EXTRAPOLATE("plan", 2000)"#,
    )
    .of(Subject::Table),
    model("MR", "perform", Read(Reading::Capacity), "The capacity of a Perform or a Resource, in whole places or units.", r#"MR("desk")"#)
        .of(Subject::Perform)
        .also(&["RESOURCECAPACITY"]),
    model("AVAILABLE", "perform", Read(Reading::Available), "Its capacity, less the places or units that are down.", r#"AVAILABLE("desk")"#).of(Subject::Perform),
    model(
        "NR",
        "perform",
        Read(Reading::Busy),
        "How many of its places are taken by jobs, or how many of its units are held.",
        r#"NR("desk") / MR("desk")"#,
    )
    .of(Subject::Perform),
    model("IDLE", "perform", Read(Reading::Idle), "How many of its places or units are free.", r#"IDLE("desk") > 0"#)
        .of(Subject::Perform),
    model(
        "NQ",
        "perform",
        Read(Reading::Waiting),
        "How many wait for a Perform or a Resource: in the Queues that lead to it, or halted by it. For a store, as NS.",
        r#"NQ("desk")"#,
    )
    .of(Subject::PerformOrStore),
    model(
        "NS",
        "store",
        Read(Reading::Current),
        "How many entities a Queue, Pack, Unpack or Lineup holds.",
        r#"NS("line")"#,
    )
    .of(Subject::Store),
    model(
        "FIGURE",
        "name, [group]",
        Action::Figure,
        "In a Result: a figure of this run's overview, named as in JSON. With a group, that of the entities with this \
         value of Steering's groupBy. NaN without data.",
        r#"FIGURE("line.wait")"#,
    )
    .of(Subject::Figure),
    model(
        "EVENTFLOW",
        "id, quantity",
        EventFlow,
        "As the whole rate of a Flow: moves the quantity at once each time an entity leaves that block, or enters \
         that Leave.",
        r#"EVENTFLOW("desk", 4)"#,
    )
    .of(Subject::EntityBlock),
];
