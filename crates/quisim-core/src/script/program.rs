//! A block's code, checked but not run.

use std::sync::Arc;

use boa_interner::Interner;

use super::carry;
use super::error::{Part, ScriptError};
use super::fast::{self, Plan};
use super::source::{Form, Source};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Function,
    Aggregate,
    Explorer,
}

pub(crate) struct Program {
    /// By [`Part`].
    pub(super) sources: [Source; 3],
    pub(super) parameters: usize,
    pub(super) measures: usize,
    /// If the fast machine can run all of it.
    pub(super) plan: Option<Arc<Plan>>,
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
        Self::new([context, init, code], Kind::Function, parameters, measures)
    }

    pub fn aggregate(code: &str) -> Result<Self, ScriptError> {
        Self::new(["", "", code], Kind::Aggregate, 0, 0)
    }

    pub fn explorer(code: &str, parameters: usize, measures: usize) -> Result<Self, ScriptError> {
        Self::new(["", "", code], Kind::Explorer, parameters, measures)
    }

    /// Whether a run may depend on an earlier one. Never for an Explorer, which works between runs.
    pub fn carries_state(&self) -> bool {
        self.carries_state
    }

    fn new(texts: [&str; 3], kind: Kind, parameters: usize, measures: usize) -> Result<Self, ScriptError> {
        let forms =
            [Form::Script, Form::Function, if kind == Kind::Explorer { Form::Generator } else { Form::Function }];
        let sources = Part::ALL.map(|part| Source::new(part, forms[part as usize], texts[part as usize]));
        let mut interner = Interner::new();
        let [context, init, code] = sources.each_ref().map(|source| source.parse(&mut interner));
        let trees = [context?, init?, code?];
        let [p, m, a, v] = ["P", "M", "A", "V"].map(|name| interner.get_or_intern(name));
        let (carries_state, plan) = match kind {
            Kind::Function => (
                carry::carries_state(&trees, &interner, &[p, m]),
                fast::compile(&trees, &interner, &[], parameters, measures),
            ),
            Kind::Aggregate => {
                (carry::carries_state(&trees, &interner, &[a, v]), fast::compile(&trees, &interner, &[a, v], 0, 0))
            }
            Kind::Explorer => (false, None),
        };
        Ok(Self { sources, parameters, measures, plan: plan.map(Arc::new), carries_state })
    }
}
