//! A block's code, checked but not run.

use super::fast::Construct;
use std::sync::{Arc, OnceLock};

use boa_interner::Interner;

use super::error::{Part, ScriptError};
use super::fast::{self, Plan};
use super::ids::Ids;
use super::lasting_state;
use super::library::{self, AgentCall, Law};
use super::sites::{self, Site};
use super::source::{Edited, Form, SourceText};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Function,
    Aggregate,
    Explorer,
    Expression,
    Formula,
    Assign,
    /// An agent's `init`, `step` or `action`.
    Agent,
    /// A Transition's trigger or guard.
    AgentFormula,
}

impl Kind {
    pub(super) fn form(self, part: Part) -> Form {
        match (part, self) {
            (Part::Context, _) => Form::Script,
            (Part::Init, _) | (_, Self::Function | Self::Aggregate | Self::Assign | Self::Agent) => Form::Function,
            (_, Self::Explorer) => Form::Generator,
            (_, Self::Expression | Self::Formula | Self::AgentFormula) => Form::Expression,
        }
    }

    /// Whether such code has no globals of its own.
    pub fn is_stateless(self) -> bool {
        matches!(self, Self::Formula | Self::Assign) || self.has_self()
    }

    pub fn has_self(self) -> bool {
        matches!(self, Self::Agent | Self::AgentFormula)
    }
}

/// All that a formula does, where that needs no machine.
#[derive(Clone)]
pub(crate) enum Shortcut<Name = String> {
    /// Such as `entity.time`.
    Attribute(Name),
    /// Such as `EXPO(12)`.
    Draw { site: usize, law: Law },
}

pub(crate) struct Program {
    /// By [`Part`].
    pub(super) sources: [SourceText; 3],
    pub(super) parameters: usize,
    pub(super) measures: usize,
    /// Or else the first thing that the fast machine cannot run.
    pub(super) plan: Result<Arc<Plan>, Construct>,
    /// What has first made the machine give up, on any thread.
    pub(super) given_up_on: OnceLock<Construct>,
    /// An Aggregate that does nothing with `A` but `A.push(…)`.
    pub(super) only_appends: bool,
    pub(super) kind: Kind,
    sites: Vec<Site>,
    carries_state: bool,
    remembers: bool,
}

impl Program {
    pub fn function(
        context: &str,
        init: &str,
        code: &str,
        parameters: usize,
        measures: usize,
        ids: &Ids,
    ) -> Result<Self, ScriptError> {
        Self::new([context, init, code], Kind::Function, parameters, measures, ids)
    }

    pub fn aggregate(code: &str, ids: &Ids) -> Result<Self, ScriptError> {
        Self::new(["", "", code], Kind::Aggregate, 0, 0, ids)
    }

    pub fn explorer(code: &str, parameters: usize, measures: usize, ids: &Ids) -> Result<Self, ScriptError> {
        Self::new(["", "", code], Kind::Explorer, parameters, measures, ids)
    }

    /// One expression, whose value becomes the only measure.
    pub fn expression(expression: &str, parameters: usize, ids: &Ids) -> Result<Self, ScriptError> {
        Self::new(["", "", expression.trim_end().trim_end_matches(';')], Kind::Expression, parameters, 1, ids)
    }

    /// An expression that assigns nothing.
    pub fn formula(formula: &str, ids: &Ids) -> Result<Self, ScriptError> {
        Self::new(["", "", formula.trim_end().trim_end_matches(';')], Kind::Formula, 0, 1, ids)
    }

    /// Statements that may assign Variables and the attributes of `entity`.
    pub fn assign(code: &str, ids: &Ids) -> Result<Self, ScriptError> {
        Self::new(["", "", code], Kind::Assign, 0, 0, ids)
    }

    /// Statements that may change agents.
    pub fn agent(init: &str, code: &str, ids: &Ids) -> Result<Self, ScriptError> {
        Self::new(["", init, code], Kind::Agent, 0, 0, ids)
    }

    /// A formula that has `self`.
    pub fn agent_formula(formula: &str, ids: &Ids) -> Result<Self, ScriptError> {
        Self::new(["", "", formula.trim_end().trim_end_matches(';')], Kind::AgentFormula, 0, 1, ids)
    }

    /// Whether a formula may differ from agent to agent, as far as its words tell.
    pub fn mentions_self(formula: &str) -> bool {
        let needs_self =
            |word: &str| library::find(word).and_then(|it| it.agent_call()).is_some_and(AgentCall::needs_self);
        super::tokens::tokens(formula).iter().any(|token| needs_self(token.text))
    }

    /// Whether it names `Math.random`, with a dot or in quotes.
    pub fn names_math_random(&self) -> bool {
        let is_it = |words: &[super::tokens::Token]| {
            words[0].text == "Math" && words[2].text.trim_matches(['"', '\'', '`']) == "random"
        };
        self.sources.iter().any(|source| source.tokens().windows(3).any(is_it))
    }

    /// The texts in quotes in code that mentions `state`, each with its part and the offset of its first letter.
    pub fn possible_states(&self) -> impl Iterator<Item = (Part, usize, &str)> {
        let parts = Part::ALL.into_iter().zip(&self.sources);
        parts.filter(|(_, source)| source.find_name("state", 0).is_some()).flat_map(|(part, source)| {
            let texts = source.tokens().into_iter().filter(|token| token.kind == super::tokens::Kind::Text);
            texts.map(move |token| (part, token.start + 1, token.text.trim_matches(['"', '\''])))
        })
    }

    pub fn is_expression(&self) -> bool {
        matches!(self.kind, Kind::Expression | Kind::Formula | Kind::AgentFormula)
    }

    pub fn may_assign(&self) -> bool {
        self.kind == Kind::Assign
    }

    /// Whether boa may come to run it with data of any depth.
    pub fn can_overflow_the_stack(&self) -> bool {
        self.plan.as_ref().map_or(true, |plan| plan.has_builtins())
    }

    /// The piece of code that has kept it from the fast machine so far, in its own words where it has any.
    pub fn obstacle(&self) -> Option<String> {
        Some(match *self.plan.as_ref().err().or(self.given_up_on.get())? {
            Construct::Described(words) => words.to_owned(),
            Construct::Expression(part, span) => format!("`{}`", self.sources[part as usize].excerpt(span)),
        })
    }

    pub fn shortcut(&self) -> Option<Shortcut> {
        self.plan.as_ref().ok().filter(|_| self.kind == Kind::Formula)?.shortcut()
    }

    /// For a site that draws with constant arguments.
    #[inline]
    pub fn law(&self, site: usize) -> Option<&Law> {
        self.plan.as_ref().ok()?.laws.get(site)?.as_ref()
    }

    #[inline]
    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    /// The text that boa runs for a part.
    pub(super) fn runnable(&self, part: Part) -> Edited {
        let mentions = |name: &str| self.sources.iter().any(|source| source.find_name(name, 0).is_some());
        let thins_prototypes = ["delete", "deleteProperty"].into_iter().any(mentions)
            && ["prototype", "create", "setPrototypeOf", "__proto__"].into_iter().any(mentions);
        self.sources[part as usize]
            .runnable(thins_prototypes, |tokens, rewordings| sites::renamings(&self.sites, part, tokens, rewordings))
    }

    pub fn may_draw(&self) -> bool {
        let mentions_random = |source: &SourceText| source.find_name("random", 0).is_some();
        self.sites.iter().any(|site| site.function.draws()) || self.sources.iter().any(mentions_random)
    }

    /// Whether a run may depend on an earlier one. Never for an Explorer, which works between runs.
    pub fn carries_state(&self) -> bool {
        self.carries_state
    }

    /// Whether an evaluation plainly depends on the one before.
    pub fn remembers(&self) -> bool {
        self.remembers
    }

    fn new(texts: [&str; 3], kind: Kind, parameters: usize, measures: usize, ids: &Ids) -> Result<Self, ScriptError> {
        let sources = Part::ALL.map(|part| SourceText::new(part, kind.form(part), texts[part as usize]));
        let mut interner = Interner::new();
        let [context, init, code] = sources.each_ref().map(|source| source.parse(&mut interner));
        let trees = [context?, init?, code?];
        let [p, m, a, v] = ["P", "M", "A", "V"].map(|name| interner.get_or_intern(name));
        let (sites, numbers) = sites::find(kind, &sources, &trees, &interner, ids)?;
        let context_asks = sites.iter().any(|site| site.part == Part::Context && !site.function.is_constant());
        let carries = |given: &[_]| lasting_state::carries_state(&trees, &interner, given, context_asks);
        let only_appends = kind == Kind::Aggregate && only_appends(&sources[Part::Code as usize]);
        let compile = |given: &[_]| {
            let (is_stateless, may_assign) = (kind.is_stateless(), kind == Kind::Assign);
            let form = fast::Form { given, parameters, measures, is_stateless, may_assign, only_appends };
            fast::compile(&trees, &interner, (&sites, &numbers), form)
        };
        let (carries_state, plan) = match kind {
            Kind::Function | Kind::Expression => (carries(&[p, m]), compile(&[])),
            Kind::Aggregate => (carries(&[a, v]), compile(&[a, v])),
            Kind::Explorer => (false, Err(Construct::Described("an Explorer's yield"))),
            Kind::Formula | Kind::Assign | Kind::Agent | Kind::AgentFormula => {
                let outside = sites.iter().filter_map(|site| interner.get(&*site.name));
                let plan = compile(&[]);
                (plan.is_err() && carries(&outside.chain([p, m]).collect::<Vec<_>>()), plan)
            }
        };
        // Lines come in order only if the replications do.
        let prints = kind != Kind::Explorer && sources.iter().any(|source| source.find_name("console", 0).is_some());
        let carries_state = carries_state || prints;
        let remembers = kind == Kind::Function && lasting_state::remembers(&trees, &interner, &[p, m]);
        let plan = plan.map(Arc::new);
        Ok(Self {
            sources,
            parameters,
            measures,
            plan,
            given_up_on: OnceLock::new(),
            only_appends,
            kind,
            sites,
            carries_state,
            remembers,
        })
    }
}

fn only_appends(code: &SourceText) -> bool {
    let words: Vec<&str> = code.tokens().iter().map(|token| token.text).collect();
    words.iter().enumerate().all(|(index, &word)| match word {
        "A" => words[index + 1..].starts_with(&[".", "push", "("]),
        // By these it could reach `A`, or change what `push` does.
        "this" | "globalThis" | "prototype" | "__proto__" | "getPrototypeOf" => false,
        _ => !word.contains("\\u"),
    })
}
