//! Finds the places where code reaches outside itself: the function library, the ids of blocks, and `entity`.

mod assignments;
mod bare_names;
mod calls;
mod entity;
mod renaming;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use boa_ast::expression::Identifier;
use boa_ast::{Position, Spanned, StatementList};
use boa_interner::Interner;
pub(super) use calls::argument_ends;
pub(super) use renaming::{renamings, suffix};

use super::error::{Part, ScriptError};
use super::free_names::{self, Use};
use super::ids::Ids;
use super::library::AgentCall;
use super::program::Kind;
use super::source::SourceText;
use super::tokens::Token;
use crate::script::library::{self, Action, Function};
pub(super) use assignments::Globals;

/// One use of a function or a value of the library. A bare name such as `line.load` counts as `VAR("line.load")`, and
/// `entity.type` has "type" for its argument.
#[derive(Clone)]
pub(crate) struct Site {
    pub function: &'static Function,
    pub part: Part,
    /// As it is written.
    pub name: Box<str>,
    /// Of its name, in that part's source.
    pub offset: usize,
    /// `None` where they cannot be told apart: the function is passed on, or called with `...`.
    pub arguments: Option<Box<[Argument]>>,
    /// It stands in a function of the user's, which may be called from anywhere.
    pub is_in_function: bool,
    /// The call is all of its part.
    pub is_whole: bool,
    pub usage: Usage,
    /// It is an aggregate whose argument names blocks with dimensions, and so may have to be worked out many times.
    pub may_run: bool,
    /// The site of the innermost such aggregate around it.
    pub aggregate: Option<usize>,
    /// The offset of the bracket that ends a call.
    end: usize,
    /// What follows the id in a bare name: `["measures", "1"]` for `f.measures[1]`.
    pub(super) members: Box<[Box<str>]>,
    /// It is the id of a Variable in an Assign.
    pub is_assignable: bool,
    /// As in `{ TIME }`.
    pub(super) is_shorthand: bool,
}

/// What the code does with a Variable or an entity's attribute.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    Read,
    Write,
    /// It reads, and then writes.
    Update,
}

impl Usage {
    fn of(used: &Use, depth: usize) -> Self {
        match used.write.filter(|write| write.depth == depth) {
            Some(write) if write.reads_first => Self::Update,
            Some(_) => Self::Write,
            None => Self::Read,
        }
    }
}

#[derive(Clone)]
pub(crate) enum Argument {
    /// A text in quotes or a bare name, with the offset of its first letter.
    Text(Arc<str>, usize),
    /// `P[index]`.
    Parameter(usize),
    /// `TIME`, perhaps plus or minus something.
    Clock,
    Other,
}

impl Site {
    /// Whether boa finds it under its own name, so that no assignment to it needs rewording.
    pub(super) fn is_global(&self) -> bool {
        self.is_assignable || matches!(self.function.action, Action::Entity)
    }

    /// What a complaint about it follows.
    pub fn title(&self) -> &str {
        if self.function.name.is_empty() { self.text(0).map_or(&*self.name, |name| name) } else { self.function.name }
    }

    /// The places of the arguments that name a block.
    pub fn named_arguments(&self) -> impl Iterator<Item = usize> + use<> {
        let has_rate = matches!(self.function.action, Action::Past(library::Past::TimeToTarget));
        let is_named = self.function.subject.is_some_and(|subject| subject != library::Subject::Tag);
        is_named.then_some(0).into_iter().chain(has_rate.then_some(2))
    }

    pub fn argument(&self, index: usize) -> Option<&Argument> {
        self.arguments.as_ref()?.get(index)
    }

    pub fn text(&self, index: usize) -> Option<&Arc<str>> {
        if let Argument::Text(text, _) = self.argument(index)? { Some(text) } else { None }
    }
}

/// The numbers of the sites, by the nodes of the syntax trees that name them.
pub(super) type Numbers = HashMap<*const Identifier, usize>;

/// In the order of the parts and of their text.
pub(super) fn find(
    kind: Kind,
    sources: &[SourceText; 3],
    trees: &[StatementList; 3],
    interner: &Interner,
    ids: &Ids,
) -> Result<(Vec<Site>, Numbers), ScriptError> {
    let (tokens, uses) = (sources.each_ref().map(SourceText::tokens), free_names::uses(trees));
    let globals = Globals::of(kind, &uses, &tokens, interner);
    let (mut sites, mut numbers) = (Vec::new(), Numbers::new());
    for (part, uses) in Part::ALL.into_iter().zip(&uses) {
        let (source, tokens) = (&sources[part as usize], &tokens[part as usize][..]);
        let by_position: HashMap<Position, &Use> = uses.iter().map(|it| (it.name.span().start(), it)).collect();
        let uses = source.positions(tokens).map(|position| by_position.get(&position).copied()).collect();
        let mut scan = Scan { kind, part, tokens, uses, interner, ids, globals: &globals, mentions: HashSet::new() };
        for (index, token) in tokens.iter().enumerate() {
            let Some(used) = scan.uses[index] else { continue };
            if let Some(site) = scan.site(used, index).map_err(|it| ScriptError::misuse(part, token.start, it))? {
                numbers.insert(used.name, sites.len());
                sites.push(site);
            }
        }
    }
    mark_aggregates(&mut sites, ids);
    Ok((sites, numbers))
}

fn mark_aggregates(sites: &mut [Site], ids: &Ids) {
    let mut open: Vec<usize> = Vec::new();
    for index in 0..sites.len() {
        let site = &sites[index];
        open.retain(|&outer| sites[outer].part == site.part && site.offset < sites[outer].end);
        let has_indexes = site.function.section == library::Section::Subscripts
            || site.function.subject.is_some() && site.text(0).is_some_and(|name| ids.has_dimensions(name));
        if site.function.is_aggregate() && site.arguments.is_some() {
            open.push(index);
        } else if let Some(&outer) = open.last().filter(|_| has_indexes) {
            (sites[index].aggregate, sites[outer].may_run) = (Some(outer), true);
        }
    }
}

/// One part of the code, gone through from its first token to its last.
struct Scan<'a> {
    kind: Kind,
    part: Part,
    tokens: &'a [Token<'a>],
    /// By token.
    uses: Vec<Option<&'a Use<'a>>>,
    interner: &'a Interner,
    ids: &'a Ids,
    globals: &'a Globals<'a>,
    /// The tokens with ids that a call takes for their blocks, rather than for their values.
    mentions: HashSet<usize>,
}

impl Scan<'_> {
    fn site(&mut self, used: &Use, index: usize) -> Result<Option<Site>, String> {
        let name = self.tokens[index].text;
        self.check_assignment(used, index)?;
        match library::find(name).filter(|function| self.means(function, used)) {
            _ if self.globals.has(name) => Ok(None),
            Some(function) if function.is_value() && used.arguments.is_some() => {
                Err(format!("{name} is a value; write it without brackets"))
            }
            Some(function) if matches!(function.action, Action::Entity) => self.entity(function, used, index).map(Some),
            Some(function) if function.agent_call() == Some(AgentCall::Oneself) => {
                let property = self.member(index + 1).filter(|(_, end)| self.text(*end) != "(");
                let arguments =
                    property.map(|(name, _)| [Argument::Text(name.into(), self.tokens[index].start)].into());
                Ok(Some(Site { arguments, usage: Usage::of(used, 1), ..self.new_site(function, used, index) }))
            }
            Some(function) => self.call(function, used, index).map(Some),
            None => self.bare_name(used, index),
        }
    }

    /// `self` and its like exist only where there is an agent, and a block keeps its id against the later functions.
    fn means(&self, function: &Function, used: &Use) -> bool {
        let is_block = self.ids.find(function.name).is_some();
        match function.agent_call() {
            Some(AgentCall::Oneself) if self.kind == Kind::Expression => self.text(0) == "EVENTFLOW" && !is_block,
            Some(_) if function.is_value() => self.kind.has_self(),
            _ => used.arguments.is_some() || !is_block || library::hides_id(function.name),
        }
    }

    fn new_site(&self, function: &'static Function, used: &Use, index: usize) -> Site {
        Site {
            function,
            part: self.part,
            name: self.tokens[index].text.into(),
            offset: self.tokens[index].start,
            arguments: None,
            is_in_function: used.is_in_function,
            is_whole: false,
            usage: Usage::Read,
            may_run: false,
            aggregate: None,
            end: 0,
            members: Box::default(),
            is_assignable: false,
            is_shorthand: used.is_shorthand,
        }
    }

    /// The token at an index, or nothing where there is none.
    fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| token.text)
    }
}
