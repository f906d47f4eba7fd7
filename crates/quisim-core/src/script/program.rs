//! A block's code, checked but not run.

use boa_interner::Interner;

use super::carry;
use super::error::{Part, ScriptError};
use super::source::{Form, Source};

pub(crate) struct Program {
    /// By [`Part`].
    pub(super) sources: [Source; 3],
    pub(super) parameters: usize,
    pub(super) measures: usize,
    carries_state: bool,
}

impl Program {
    pub fn function(
        context: &str,
        init: &str,
        code: &str,
        parameters: usize,
        measures: usize,
    ) -> Result<Self, ScriptError> {
        Self::new([context, init, code], Form::Function, parameters, measures)
    }

    pub fn aggregate(code: &str) -> Result<Self, ScriptError> {
        Self::new(["", "", code], Form::Function, 0, 0)
    }

    pub fn explorer(code: &str, parameters: usize, measures: usize) -> Result<Self, ScriptError> {
        Self::new(["", "", code], Form::Generator, parameters, measures)
    }

    /// Whether a run may depend on an earlier one. Never for an Explorer, which works between runs.
    pub fn carries_state(&self) -> bool {
        self.carries_state
    }

    fn new(texts: [&str; 3], form: Form, parameters: usize, measures: usize) -> Result<Self, ScriptError> {
        let forms = [Form::Script, Form::Function, form];
        let sources = Part::ALL.map(|part| Source::new(part, forms[part as usize], texts[part as usize]));
        let mut interner = Interner::new();
        let [context, init, code] = sources.each_ref().map(|source| source.parse(&mut interner));
        let trees = [context?, init?, code?];
        let carries_state = form == Form::Function && carry::carries_state(&trees, &mut interner);
        Ok(Self { sources, parameters, measures, carries_state })
    }
}
