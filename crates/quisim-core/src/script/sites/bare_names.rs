//! The ids of blocks, written without quotes.

use std::ops::Range;

use super::{Argument, Scan, Site, Usage};
use crate::declaration::Role;
use crate::script::error::OR_AN_ATTRIBUTE;
use crate::script::free_names::Use;
use crate::script::ids::{Named, is_javascript_name};
use crate::script::library::{self, Action, BARE_AUX, BARE_VAR, Function, MENTION, Past, Subject};
use crate::script::program::Kind;
use crate::script::tokens;

/// An id with the measure or the attribute that follows it.
pub(super) struct Spelling<'a> {
    pub named: &'a Named,
    /// As it would stand in quotes.
    pub text: String,
    members: Vec<Box<str>>,
    /// How many of the members belong to the id, as `line` does in `triage.line.load`.
    pub depth: usize,
    /// The index of the token after it.
    pub end: usize,
}

impl Spelling<'_> {
    fn take(&mut self, member: &str, end: usize) {
        self.text.extend([".", member]);
        self.members.push(member.into());
        self.end = end;
    }
}

impl<'a> Scan<'a> {
    pub(super) fn bare_name(&self, used: &Use, index: usize) -> Result<Option<Site>, String> {
        let Some(Spelling { named, text, members, depth, .. }) = self.spelling(index) else {
            return self.check_known(index).map(|()| None);
        };
        let function = match named.is_fresh {
            _ if self.mentions.contains(&index) => &MENTION,
            true => &BARE_AUX,
            false => &BARE_VAR,
        };
        let arguments: Option<Box<[Argument]>> =
            function.subject.map(|_| [Argument::Text(text.into(), self.tokens[index].start)].into());
        let is_assignable =
            self.kind == Kind::Assign && named.is_variable() && members.len() == depth && arguments.is_some();
        let (usage, members) = (Usage::of(used, depth), members.into());
        Ok(Some(Site { arguments, usage, members, is_assignable, ..self.new_site(function, used, index) }))
    }

    /// An argument that is a bare name, where the function wants the name of a measure or of such a block.
    pub(super) fn mention(&mut self, function: &Function, number: usize, place: Range<usize>) -> Option<Argument> {
        let spelling = self.spelling(place.start).filter(|spelling| spelling.end == place.end)?;
        let is_wanted = match (function.action, number) {
            (Action::Past(_), 0) | (Action::Past(Past::TimeToTarget), 2) => true,
            (_, 0) => function.subject != Some(Subject::Measure) && function.can_name(spelling.named.declaration),
            _ => false,
        };
        (is_wanted && self.mentions.insert(place.start))
            .then(|| Argument::Text(spelling.text.into(), self.tokens[place.start].start))
    }

    /// The block that a name stands for, if the code does not declare it.
    pub(super) fn block(&self, name: &str) -> Option<&'a Named> {
        self.ids.find(name).filter(|_| !self.is_given(name) && !library::hides_id(name))
    }

    fn is_given(&self, name: &str) -> bool {
        is_javascript_name(name) || matches!((name, self.kind), ("P" | "M", _) | ("A" | "V", Kind::Aggregate))
    }

    /// The block that a name begins with, inside as many instances as it leads through.
    pub(super) fn path(&self, index: usize) -> Option<Spelling<'a>> {
        let id = self.text(index);
        let mut path =
            Spelling { named: self.block(id)?, text: id.to_owned(), members: Vec::new(), depth: 0, end: index + 1 };
        while path.named.declaration.role == Role::Instance
            && let Some((name, end)) = self.member(path.end)
            && let Some(named) = self.ids.find(&format!("{}.{name}", path.text))
        {
            path.take(name, end);
            (path.named, path.depth) = (named, path.depth + 1);
        }
        Some(path)
    }

    fn spelling(&self, index: usize) -> Option<Spelling<'a>> {
        let id = self.text(index);
        self.uses.get(index)?.filter(|used| used.arguments.is_none() && !self.globals.has(id))?;
        let mut spelling = self.path(index)?;
        // A method belongs to the value, and so does `length` where that can be a text or a list.
        let role = spelling.named.declaration.role;
        let is_number = role.holds_entities() || matches!(role, Role::Resource | Role::Sink | Role::Stock);
        let is_measure = |&(name, end): &(&str, usize)| (is_number || name != "length") && self.text(end) != "(";
        let member = self.member(spelling.end).filter(is_measure);
        let Some((name, end)) = member else { return Some(spelling) };
        spelling.take(name, end);
        let is_indexed = spelling.named.declaration.sockets.iter().any(|it| it.name == name && it.count.is_some());
        if let ("[", Ok(number), "]", true) =
            (self.text(end), self.text(end + 1).parse::<usize>(), self.text(end + 2), is_indexed)
        {
            spelling.text += &format!("[{number}]");
            spelling.members.push(number.to_string().into());
            spelling.end += 3;
        }
        Some(spelling)
    }

    /// The name in `.name` or `["name"]` at a token, and the index of the token after that.
    pub(super) fn member(&self, index: usize) -> Option<(&'a str, usize)> {
        let name = self.tokens.get(index + 1)?;
        match self.text(index) {
            "." | "?." if name.kind == tokens::Kind::Word && !name.text.contains('\\') => Some((name.text, index + 2)),
            "[" if self.text(index + 2) == "]" => Some((self.quoted(index + 1)?, index + 3)),
            _ => None,
        }
    }

    /// What is between the quotes of a text without escapes.
    pub(super) fn quoted(&self, index: usize) -> Option<&'a str> {
        let text = self.tokens.get(index).filter(|token| token.kind == tokens::Kind::Text)?.text;
        text.strip_prefix(['"', '\''])?.strip_suffix(['"', '\'']).filter(|inside| !inside.contains('\\'))
    }

    /// Nothing else can give a name in a formula or an Assign a value.
    fn check_known(&self, index: usize) -> Result<(), String> {
        let name = self.text(index);
        let is_tested = index > 0 && self.text(index - 1) == "typeof";
        if !self.kind.is_stateless() || is_tested || self.is_given(name) || name.contains('\\') {
            return Ok(());
        } else if library::find(name).is_some() {
            return Err(format!("{name} exists only in the code of a Population, a Space or a Transition"));
        } else if self.block(name).is_some() {
            return Err(format!("{name} is a block; write it without brackets"));
        }
        let help = match self.ids.nearest(name, |_| true, library::functions().flat_map(Function::names)) {
            Some(meant) => format!("did you mean {meant}?"),
            None if self.kind.has_self() => format!("put a text in quotes, or read a property as self.{name}"),
            None => format!("put a text in quotes{OR_AN_ATTRIBUTE}{name}"),
        };
        Err(format!("{name} is not defined, since no block or function has that name; {help}"))
    }
}
