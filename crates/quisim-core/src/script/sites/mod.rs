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
use super::program::Kind;
use super::source::SourceText;
use super::tokens::Token;
use crate::script::library::{self, Action, Function, NO_POPULATIONS};
pub(super) use assignments::Globals;

/// One use of a function or a value of the library. A bare name such as `line.load` counts as `VAR("line.load")`, and
/// `entity.type` has "type" for its argument.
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
    Ok((sites, numbers))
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
        match library::find(name) {
            _ if self.globals.has(name) => Ok(None),
            Some(function) if function.is_value() && used.arguments.is_some() => {
                Err(format!("{name} is a value; write it without brackets"))
            }
            Some(function) if matches!(function.action, Action::Entity) => self.entity(function, used, index).map(Some),
            Some(function) => self.call(function, used, index).map(Some),
            None if library::is_reserved(name) && used.arguments.is_some() => Err(format!("{name} {NO_POPULATIONS}")),
            None => self.bare_name(used, index),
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
