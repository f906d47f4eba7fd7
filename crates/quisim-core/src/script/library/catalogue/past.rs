//! The functions that depend on what came before.

use crate::script::library::function::Action::{self, ActiveInitial, Read};
use crate::script::library::function::{Function, Past, Reading, Section, Subject, Text};
use crate::script::library::memory::Recall;
use crate::script::library::samples::Statistic;

const fn memory(name: Text, parameters: Text, action: Action, help: Text, example: Text) -> Function {
    Function::new(Section::Memory, name, Some(parameters), action, help, example)
}

pub(super) static MEMORY: &[Function] = &[
    memory(
        "SMOOTH",
        "x, time, [init]",
        Action::Recall(Recall::Smooth(1)),
        "Follows x, closing the gap at the rate gap / time. It starts at init, or at x.",
        r#"SMOOTH(NQ("desk"), 30)"#,
    ),
    memory(
        "SMOOTH3",
        "x, time, [init]",
        Action::Recall(Recall::Smooth(3)),
        "Three smoothings in a row, each with a third of the time.",
        "SMOOTH3(STEP(10, 5), 6)",
    ),
    memory(
        "DELAY1",
        "x, time, [init]",
        Action::Recall(Recall::Delay(Some(1))),
        "The rate x after a stay of the mean length time; nothing is lost if time changes. It starts at init, or at \
         x.",
        r#"DELAY1(FLOW("pump"), 4)"#,
    ),
    memory(
        "DELAY3",
        "x, time, [init]",
        Action::Recall(Recall::Delay(Some(3))),
        "As DELAY1, in three stages, so that stays vary less.",
        r#"DELAY3(FLOW("pump"), 4, 0)"#,
    ),
    memory(
        "DELAYN",
        "x, time, stages, [init]",
        Action::Recall(Recall::Delay(None)),
        "As DELAY1, in any number of stages. The first call fixes that number.",
        r#"DELAYN(FLOW("pump"), 4, 6)"#,
    ),
    memory(
        "DELAYP",
        "x, time, [init]",
        Action::Recall(Recall::Pipeline),
        "What x was exactly this long ago; until then init, or 0. The first call fixes the time; 0 gives x.",
        r#"DELAYP(FLOW("pump"), 2.5)"#,
    ),
    memory(
        "DELAY",
        "id",
        Read(Reading::Delay),
        "The output of the first smoothing or delay in another block's code.",
        r#"DELAY("demand")"#,
    )
    .of(Subject::BlockWithDelay),
    memory(
        "TREND",
        "x, time, [growth]",
        Action::Recall(Recall::Trend),
        "The relative growth of x per unit of time, judged against its smoothed value. It starts at growth, or at \
         0.",
        r#"TREND(LEVEL("tank"), 6)"#,
    ),
    memory(
        "FORECAST",
        "x, time, horizon",
        Action::Recall(Recall::Forecast),
        "x carried on along its TREND for the time horizon.",
        r#"FORECAST(LEVEL("tank"), 6, 12)"#,
    ),
    memory(
        "NPV",
        "x, rate, init, factor",
        Action::Recall(Recall::PresentValue),
        "The present value of the stream x so far, discounted at rate per unit of time, plus init, and all times \
         factor.",
        "NPV(10, 0.1, -20, 1)",
    ),
    memory(
        "SAMPLE_IF_TRUE",
        "condition, x, init",
        Action::Recall(Recall::SampleIfTrue),
        "x while the condition holds; otherwise its own result at the last step, at first init.",
        r#"SAMPLE_IF_TRUE(PULSE(5), LEVEL("tank"), 0)"#,
    ),
    memory(
        "NOISE_NORMAL",
        "mean, deviation, low, high",
        Action::Recall(Recall::Noise),
        "A normal variate, new at each multiple of dt. One beyond low or high becomes that bound.",
        "NOISE_NORMAL(10, 2, 0, 20)",
    ),
    memory(
        "CONV",
        "flow",
        Read(Reading::Release),
        "The rate at which all that a Flow has moved gives off a product. The Flow's curve names a Table of the \
         product so far per unit, by age.",
        r#"CONV("pump")"#,
    )
    .of(Subject::FlowWithCurve),
    memory(
        "INITIAL",
        "x",
        Action::Recall(Recall::Initial),
        "The value that x had first. It needs no steps.",
        r#"INITIAL(LEVEL("tank"))"#,
    ),
    memory(
        "ACTIVE_INITIAL",
        "x, init",
        ActiveInitial,
        "init while starting values are worked out, and x from then on. It breaks a loop of starting values, and \
         needs no steps.",
        r#"ACTIVE_INITIAL(LEVEL("tank") / 4, 25)"#,
    ),
];

const fn history(name: Text, parameters: Text, action: Action, help: Text, example: Text) -> Function {
    Function::new(Section::History, name, Some(parameters), action, help, example)
}

pub(super) static HISTORY: &[Function] = &[
    history(
        "HISTORY",
        "x, time, [run]",
        Action::Past(Past::Sample),
        "The last sample of x up to that time; 0 if there is none, or the time is still to come.",
        r#"HISTORY("tank", TIME - 1)"#,
    )
    .of(Subject::Measure),
    history(
        "RUNSUM",
        "x, [from], [to], [run]",
        Action::Past(Past::Statistic(Statistic::Sum)),
        "The sum of the samples from one time to another, both included. NAN leaves a bound out, and run may follow \
         x directly. NaN if there are none, or to is still to come.",
        r#"RUNSUM("pump")"#,
    )
    .of(Subject::Measure),
    history(
        "RUNMEAN",
        "x, [from], [to], [run]",
        Action::Past(Past::Statistic(Statistic::Mean)),
        "The mean of the samples, chosen as in RUNSUM.",
        r#"RUNMEAN("tank", TIME - 7, TIME)"#,
    )
    .of(Subject::Measure),
    history(
        "RUNMIN",
        "x, [from], [to], [run]",
        Action::Past(Past::Statistic(Statistic::Least)),
        "The least of the samples, chosen as in RUNSUM.",
        r#"RUNMIN("tank", 10)"#,
    )
    .of(Subject::Measure),
    history(
        "RUNMAX",
        "x, [from], [to], [run]",
        Action::Past(Past::Statistic(Statistic::Greatest)),
        "The greatest of the samples, chosen as in RUNSUM.",
        r#"RUNMAX("tank", "Baseline")"#,
    )
    .of(Subject::Measure),
    history(
        "RUNCUM",
        "x, [from], [to], [run]",
        Action::Past(Past::Statistic(Statistic::Area)),
        "The area under straight lines through the samples, chosen as in RUNSUM.",
        r#"RUNCUM("pump")"#,
    )
    .of(Subject::Measure),
    history(
        "TIMETOTARGET",
        "stock, target, rate, [dt]",
        Action::Past(Past::TimeToTarget),
        "How long rate takes to bring a Stock from its starting level to target, rounded up to a multiple of dt; \
         NaN if never. The rate may read only that Stock, constants and Tables.",
        r#"TIMETOTARGET("tank", 80, "pump")"#,
    )
    .of(Subject::Stock),
];
