use std::cell::RefCell;

use crate::base::diagnostic::Diagnostic;
use crate::base::value::Datum;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{Behaviour, BlockId, Input, Measure, Parts, Recorder, RunRecord, Sim, Stage, facets};
use crate::graph::{Attributes, Block};
use crate::math::stats::{Brent, Log};
use crate::results::{SearchView, Trial, View};

const LOOK: Look = Look { size: [260, 160], lines: "M1.5 2Q8 22 14.5 2", dots: &[[8.0, 12.0, 2.4]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Brent"),
        summary: "Searches for the best value of one setting.",
        help: "Wire G to the setting and a result, such as a Statistics block's MM, to V. Each edition tries one guess, so \
               give Steering about 20 editions. Brent's method finds a local optimum between lower and upper, which are \
               read before the first edition.",
        keywords: &["optimise", "optimize", "minimum", "maximum", "search", "calibrate"],
        attributes: &[
            Attribute::flag("minimize", true, "Switch it off to search for the greatest objective."),
            Attribute::number(
                "objective",
                Kind::Real,
                0.0,
                "The result to improve. It is read at the end of each edition.",
            ),
            Attribute::number("lower", Kind::Real, f64::NEG_INFINITY, "No guess is below this."),
            Attribute::number("upper", Kind::Real, f64::INFINITY, "No guess is above this."),
            Attribute::new(
                "init",
                Kind::Real,
                Preset::Derived("38.2% of the way from lower to upper, or 0"),
                "The first guess.",
            ),
            Attribute::flag(
                "plotLogScaled",
                false,
                "Draws the objective's history with equal steps for equal factors.",
            )
            .recalculates(),
        ],
        sockets: &[
            Socket::input("parameterObjective", "V", "objective"),
            Socket::input("parameterLower", "min", "lower"),
            Socket::input("parameterUpper", "max", "upper"),
            Socket::input("parameterInit", "I", "init"),
            Socket::measure("measureGuess", "G", "guess", "The value that this edition tries."),
            Socket::measure("measureBest", "B", "best guess", "The guess with the best objective so far."),
        ],
        ..Declaration::new("BrentOptimize", Group::Experiment, Role::Search, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    let block = check.block;
    let is_fixed = block.wire_into("lower").or(block.wire_into("upper")).is_none();
    if let Some(error) = range_error(block, block.number("lower"), block.number("upper")).filter(|_| is_fixed) {
        check.report("lower", error);
    }
}

fn range_error(block: &Block, lower: f64, upper: f64) -> Option<Diagnostic> {
    (lower > upper || lower == f64::INFINITY || upper == f64::NEG_INFINITY).then(|| {
        let (lower, upper) = (Datum::Number(lower), Datum::Number(upper));
        Diagnostic::error(format!("{} has nothing to search between lower ({lower}) and upper ({upper})", block.id))
            .help("put lower below upper")
    })
}

#[derive(Clone)]
struct BrentOptimize {
    me: BlockId,
    /// Turns the objective into a cost.
    sign: f64,
    log_scale: bool,
    objective: Input,
    /// Lower, upper and the first guess.
    range: [Input; 3],
    search: RefCell<Option<Brent>>,
    trials: RefCell<Log<Trial>>,
    guess: Measure,
    best: Measure,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let range = ["parameterLower", "parameterUpper", "parameterInit"].map(|name| parts.input(name));
    if range.iter().any(Input::is_wired) {
        parts.plan_is_wired();
    }
    Box::new(BrentOptimize {
        me: parts.me,
        sign: if parts.block.flag("minimize") { 1.0 } else { -1.0 },
        log_scale: parts.block.flag("plotLogScaled"),
        objective: parts.input("parameterObjective"),
        range,
        search: RefCell::default(),
        trials: RefCell::default(),
        guess: parts.lasting(parts.measure("measureGuess")),
        best: parts.lasting(parts.measure("measureBest")),
    })
}

impl BrentOptimize {
    fn begin_search(&self, sim: &Sim) {
        let read = |input: &Input| if input.is_wired() { sim.read_number(input) } else { input.initial().number() };
        let [lower, upper, start] = self.range.each_ref().map(read);
        if let Some(error) = range_error(&sim.graph.blocks[self.me.index()], lower, upper) {
            return sim.fail(self.me, error);
        }
        self.search.replace(Some(Brent::new(lower, upper, Some(start))));
        self.propose(sim);
    }

    fn propose(&self, sim: &Sim) {
        if let Some(search) = &*self.search.borrow() {
            sim.store(self.guess, search.guess().into());
            sim.store(self.best, search.best().into());
        }
    }

    fn conclude(&self, sim: &Sim) {
        let objective = sim.read(&self.objective).number();
        if objective.is_nan() {
            let block = &sim.graph.blocks[self.me.index()];
            let warning =
                Diagnostic::warning(format!("the objective of {} is not a number for some guesses", block.id));
            sim.warn(
                warning
                    .at(block.span.clone())
                    .help("they count as the worst; narrow the range to where there are results"),
            );
        }
        let Some(search) = &mut *self.search.borrow_mut() else { return };
        let guess = search.guess();
        search.tell(self.sign * objective);
        self.trials.borrow_mut().push(Trial { edition: sim.edition(), guess, objective, best: search.best() });
        sim.store(self.best, search.best().into());
    }
}

facets!(BrentOptimize: Recorder);

impl Behaviour for BrentOptimize {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::FirstEdition if !self.range.iter().any(Input::is_wired) => self.begin_search(sim),
            // Wires have no values any earlier.
            Stage::Plan if self.search.borrow().is_none() => self.begin_search(sim),
            Stage::BeginEdition => self.propose(sim),
            Stage::Reset if !sim.value(self.guess).is_missing() => {
                for measure in [self.guess, self.best] {
                    sim.set_initial(self.me, measure, sim.value(measure));
                }
            }
            Stage::Conclude => self.conclude(sim),
            Stage::LastEdition => sim.send(self.best),
            _ => {}
        }
    }
}

/// Its history grows by editions, so a run leaves nothing behind.
impl Recorder for BrentOptimize {
    fn take_record(&self, _: &Sim) -> RunRecord {
        Box::new(())
    }

    fn merge(&self, _: &Sim, _: u64, _: RunRecord) {}

    fn view(&self, _: &Sim) -> View {
        View::Search(SearchView { log_scale: self.log_scale, trials: self.trials.borrow().clone() })
    }
}
