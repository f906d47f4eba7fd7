//! A block's JavaScript, tied to the model's text and to the run.

use std::cell::{Cell, Ref, RefCell};
use std::sync::Arc;

use crate::blocks::Check;
use crate::declaration::{Attribute, Kind};
use crate::dynamics::{Compiled, Dynamics, diagnose};
use crate::engine::{BlockId, Parts, Sim};
use crate::graph::{Attributes, Block};
use crate::interpreting::Author;
use crate::library::Action;
use crate::random::Stream;
use crate::script::{Host, Program, Script, ScriptError};
use crate::value::{Pool, Value};

/// How many steps of the engine one call counts as, towards the limit on work at one instant.
const WORK: i32 = 8;

pub(crate) const SEED: Attribute = Attribute::number(
    "seed",
    Kind::NonNegativeInt,
    0.0,
    "Gives EXPO and the other functions of chance in this block a stream of their own. With 0 they use the global one.",
);

pub(crate) struct Code {
    me: BlockId,
    compiled: Arc<Compiled>,
    script: RefCell<Script>,
    /// The seed and the stream, if it has its own.
    stream: Option<(u64, RefCell<Stream>)>,
}

impl Code {
    pub fn check(check: &mut Check, compile: impl FnOnce(&Block) -> Result<Program, ScriptError>) {
        match check.programs.get_or_compile(check.block, compile) {
            Ok(program) => check.keep(Compiled { program, author: Author::of(check.block, check.text) }),
            Err(error) => {
                let fault = if error.is_misuse { "cannot run" } else { "is not valid JavaScript" };
                check.diagnostics.push(diagnose(check.text, check.block, &error, fault));
            }
        }
    }

    pub fn new(parts: &Parts) -> Self {
        let (compiled, seed) = (parts.prepared::<Compiled>(), parts.block.number("seed") as u64);
        let stream = (seed > 0).then(|| (seed, Stream::own(seed, 0, parts.options.reseed).into()));
        Self { me: parts.me, script: RefCell::new(Script::new(compiled.program.clone())), compiled, stream }
    }

    /// Starts its stream for a run.
    pub fn reset(&self, sim: &Sim) {
        if let Some((seed, stream)) = &self.stream {
            stream.replace(Stream::own(*seed, sim.replication(), sim.options.reseed));
        }
    }

    /// `None` if the run has failed, in this call or before it.
    #[inline(always)]
    pub fn run<T>(
        &self,
        sim: &Sim,
        call: impl FnOnce(&mut Script, &dyn Host) -> Result<T, Box<ScriptError>>,
    ) -> Option<T> {
        if !sim.spend(self.me, WORK) || sim.has_failed() {
            return None;
        }
        let outcome = call(&mut self.script.borrow_mut(), &SimHost { sim, code: self });
        outcome.map_err(|error| self.fail(sim, &error)).ok()
    }

    /// Runs the code proper. `false` if the run has failed.
    #[inline(always)]
    pub fn evaluate(&self, sim: &Sim, parameters: &[Cell<Value>]) -> bool {
        match Dynamics::of(sim) {
            Some(dynamics) => self.evaluate_under(dynamics, sim, parameters),
            None => self.run_code(sim, parameters),
        }
    }

    #[inline(never)]
    fn evaluate_under(&self, dynamics: &Dynamics, sim: &Sim, parameters: &[Cell<Value>]) -> bool {
        dynamics.evaluate(sim, self.me, || self.run_code(sim, parameters))
    }

    #[inline(always)]
    fn run_code(&self, sim: &Sim, parameters: &[Cell<Value>]) -> bool {
        self.run(sim, |script, host| script.evaluate(host, parameters)).is_some()
    }

    #[cold]
    fn fail(&self, sim: &Sim, error: &ScriptError) {
        sim.fail(
            self.me,
            diagnose(&self.compiled.author.model_text, &sim.graph.blocks[self.me.index()], error, "fails"),
        );
    }

    #[inline]
    pub fn script(&self) -> Ref<'_, Script> {
        self.script.borrow()
    }

    pub fn carries_state(&self) -> bool {
        self.compiled.program.carries_state()
    }

    pub fn is_cloneable(&self) -> bool {
        self.script().try_clone().is_some()
    }
}

/// Starts afresh unless [`Code::is_cloneable`].
impl Clone for Code {
    fn clone(&self) -> Self {
        let script = self.script().try_clone().unwrap_or_else(|| Script::new(self.compiled.program.clone()));
        Self { me: self.me, compiled: self.compiled.clone(), script: RefCell::new(script), stream: self.stream.clone() }
    }
}

struct SimHost<'a> {
    sim: &'a Sim,
    code: &'a Code,
}

impl SimHost<'_> {
    fn draw_from(&self, own: Option<&RefCell<Stream>>) -> f64 {
        self.sim.count_draw();
        own.map_or_else(|| self.sim.with_global_stream(Stream::uniform), |stream| stream.borrow_mut().uniform())
    }

    /// A number that Runge-Kutta's stages get again.
    fn draw(&self, own: Option<&RefCell<Stream>>) -> f64 {
        match Dynamics::of(self.sim) {
            Some(dynamics) => dynamics.draw(self.code.me, || self.draw_from(own)),
            None => self.draw_from(own),
        }
    }
}

impl Host for SimHost<'_> {
    fn random(&self) -> f64 {
        self.draw(None)
    }

    fn call(&self, number: usize, arguments: &[Value]) -> Result<Value, String> {
        let (sim, site) = (self.sim, &self.code.compiled.program.sites()[number]);
        let own = self.code.stream.as_ref().map(|(_, stream)| stream);
        let result = match (site.function.action, Dynamics::of(sim)) {
            (Action::Draw(chance), _) => chance.variate(arguments, self.draw(own)),
            (Action::Time, Some(dynamics)) => Ok(dynamics.time(sim).into()),
            (_, Some(dynamics)) => dynamics.call(sim, self.code.me, (number, site), arguments, &|| self.draw_from(own)),
            // Any other function would have given the model dynamics.
            (_, None) => Ok(sim.now().into()),
        };
        result.map_err(|complaint| format!("{} {complaint}", site.function.name))
    }

    fn pool(&self) -> &Pool {
        &self.sim.pool
    }

    fn author(&self) -> Option<&Arc<Author>> {
        Some(&self.code.compiled.author)
    }
}
