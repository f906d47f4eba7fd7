//! A block's JavaScript, tied to the model's text and to the run.

use std::cell::{Ref, RefCell};
use std::sync::Arc;

use crate::blocks::Check;
use crate::diagnostic::{Diagnostic, Span};
use crate::engine::{BlockId, Parts, Sim};
use crate::graph::{Attributes, Block};
use crate::interpreting::Author;
use crate::lang;
use crate::script::{Host, Part, Program, Script, ScriptError};
use crate::value::Pool;

/// How many steps of the engine one call counts as, towards the limit on work at one instant.
const WORK: i32 = 8;

struct Compiled {
    program: Arc<Program>,
    author: Arc<Author>,
}

pub(crate) struct Code {
    me: BlockId,
    compiled: Arc<Compiled>,
    script: RefCell<Script>,
}

impl Code {
    pub fn check(check: &mut Check, program: Result<Program, ScriptError>) {
        match program {
            Ok(program) => {
                check.keep(Compiled { program: Arc::new(program), author: Author::of(check.block, check.text) })
            }
            Err(error) => check.diagnostics.push(diagnose(check.text, check.block, &error, "is not valid JavaScript")),
        }
    }

    pub fn new(parts: &Parts) -> Self {
        let compiled = parts.prepared::<Compiled>();
        Self { me: parts.me, script: RefCell::new(Script::new(compiled.program.clone())), compiled }
    }

    /// `None` if the run has failed, in this call or before it.
    #[inline]
    pub fn run<T>(
        &self,
        sim: &Sim,
        call: impl FnOnce(&mut Script, &dyn Host) -> Result<T, Box<ScriptError>>,
    ) -> Option<T> {
        if !sim.spend(self.me, WORK) || sim.has_failed() {
            return None;
        }
        let outcome = call(&mut self.script.borrow_mut(), &SimHost(sim, self));
        outcome.map_err(|error| self.fail(sim, &error)).ok()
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
        Self { me: self.me, compiled: self.compiled.clone(), script: RefCell::new(script) }
    }
}

fn diagnose(text: &str, block: &Block, error: &ScriptError, fault: &str) -> Diagnostic {
    let attribute = match error.part {
        Part::Context => "context",
        Part::Init => "init",
        Part::Code => "code",
    };
    let span = match (block.setting(attribute), error.offset) {
        (Some(setting), Some(offset)) => {
            one_character(text, lang::offset_in_string(text, setting.span.clone(), offset))
        }
        _ => block.span_of(attribute),
    };
    Diagnostic::error(format!("the {attribute} of {} {fault}: {}", block.id, error.message)).at(span)
}

fn one_character(text: &str, start: usize) -> Span {
    start..text.ceil_char_boundary(start + 1)
}

struct SimHost<'a>(&'a Sim, &'a Code);

impl Host for SimHost<'_> {
    fn random(&self) -> f64 {
        self.0.count_draw();
        self.0.with_global_stream(|stream| stream.uniform())
    }

    fn pool(&self) -> &Pool {
        &self.0.pool
    }

    fn author(&self) -> Option<&Arc<Author>> {
        Some(&self.1.compiled.author)
    }
}
