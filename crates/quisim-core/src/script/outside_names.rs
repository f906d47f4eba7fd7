//! The names by which code reaches outside itself, for a Submodel to put its Parameters and whole ids in their places.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use boa_ast::{Position, Spanned};
use boa_interner::Interner;

use super::error::Part;
use super::free_names::{self, Use};
use super::library::{self, Action, Past, Subject};
use super::program::Kind;
use super::sites::{Globals, argument_ends};
use super::source::SourceText;
use super::tokens::{self, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelt {
    Bare,
    /// As in `{ rate }`.
    Shorthand,
    /// Between quotes, where the library wants a block.
    Quoted,
}

#[derive(Default)]
pub(crate) struct OutsideNames {
    /// By [`Part`], in the order of the text.
    pub names: [Vec<(Range<usize>, Spelt)>; 3],
    /// The names that the code has for something of its own, anywhere.
    pub taken: HashSet<String>,
}

impl OutsideNames {
    /// Finds none in code that does not parse, which is reported as it is compiled.
    pub fn of(texts: [&str; 3], kind: Kind) -> Self {
        let sources = Part::ALL.map(|part| SourceText::new(part, kind.form(part), texts[part as usize]));
        let mut interner = Interner::new();
        let [Ok(context), Ok(init), Ok(code)] = sources.each_ref().map(|source| source.parse(&mut interner)) else {
            return Self::default();
        };
        let trees = [context, init, code];
        let (tokens, uses) = (sources.each_ref().map(SourceText::tokens), free_names::uses(&trees));
        let globals = Globals::of(kind, &uses, &tokens, &interner);
        let given: &[&str] = if kind == Kind::Aggregate { &["P", "M", "A", "V"] } else { &["P", "M"] };
        let mut found = Self { taken: given.iter().map(ToString::to_string).collect(), ..Self::default() };
        found.taken.extend(free_names::declared(&trees).map(|name| interner.resolve_expect(name).to_string()));
        for (part, tokens) in tokens.iter().enumerate() {
            let uses: HashMap<Position, &Use> = uses[part].iter().map(|it| (it.name.span().start(), it)).collect();
            for (index, position) in sources[part].positions(tokens).enumerate() {
                let token = &tokens[index];
                match uses.get(&position) {
                    None => {}
                    Some(_) if globals.has(token.text) || given.contains(&token.text) => {
                        _ = found.taken.insert(token.text.to_owned())
                    }
                    Some(used) if used.arguments.is_some() && library::find(token.text).is_some() => {
                        found.names[part].extend(quoted_names(&tokens[index..]))
                    }
                    Some(used) => {
                        let spelt = if used.is_shorthand { Spelt::Shorthand } else { Spelt::Bare };
                        found.names[part].push((token.start..token.end(), spelt));
                    }
                }
            }
            found.names[part].sort_by_key(|(place, _)| place.start);
        }
        found
    }
}

/// `call` begins with the name of a function of the library.
fn quoted_names(call: &[Token]) -> Vec<(Range<usize>, Spelt)> {
    let function = library::find(call[0].text)
        .map(|it| it.given_a_text())
        .filter(|it| it.subject.is_some_and(|subject| subject != Subject::Tag));
    let Some(function) = function.filter(|_| call.get(1).is_some_and(|token| token.text == "(")) else {
        return Vec::new();
    };
    let has_rate = matches!(function.action, Action::Past(Past::TimeToTarget));
    let rate = has_rate.then(|| argument_ends(call).get(1).map(|comma| comma + 1)).flatten();
    let name = |index: usize| {
        let [text, after] = call.get(index..index + 2)? else { return None };
        let is_plain =
            text.kind == tokens::Kind::Text && text.text.starts_with(['"', '\'']) && matches!(after.text, "," | ")");
        is_plain.then(|| (text.start + 1..text.end() - 1, Spelt::Quoted))
    };
    [2].into_iter().chain(rate).filter_map(name).collect()
}
