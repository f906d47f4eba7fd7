//! What code says word for word, for the warnings about code that is valid but surely not meant.

use super::Site;
use super::error::Part;
use super::library::Action;
use super::program::Program;
use super::sites::argument_ends;
use super::source::SourceText;
use super::tokens::{Kind, Token};

/// A stretch of a program's code.
#[derive(Clone, Copy)]
pub(crate) struct Excerpt<'a> {
    pub start: usize,
    pub text: &'a str,
}

/// A text in quotes, without them.
pub(crate) struct Quotation<'a> {
    pub inside: Excerpt<'a>,
    /// The entity attribute that it is tested against with `==` or `!=`.
    pub compared_with: Option<&'a str>,
}

impl Token<'_> {
    fn is_number(&self) -> bool {
        self.kind == Kind::Word && self.text.starts_with(|it: char| it.is_ascii_digit() || it == '.')
    }
}

impl Program {
    fn source(&self) -> &SourceText {
        &self.sources[Part::Code as usize]
    }

    pub fn code(&self) -> &str {
        self.source().text()
    }

    fn excerpt(&self, first: &Token, last: &Token) -> Excerpt<'_> {
        Excerpt { start: first.start, text: &self.code()[first.start..last.end()] }
    }

    /// Whether the code is still valid with another text in the place of an excerpt.
    pub fn parses_with(&self, old: Excerpt, new: &str) -> bool {
        let code = [&self.code()[..old.start], new, &self.code()[old.start + old.text.len()..]].concat();
        SourceText::new(Part::Code, self.kind.form(Part::Code), &code).parse(&mut Default::default()).is_ok()
    }

    /// A `^` that looks like a power. `x ^ 1` flips a switch, and code that shifts or masks does mean bits.
    pub fn caret(&self) -> Option<Excerpt<'_>> {
        if !self.code().contains('^') || ["<<", ">>", "0x", "0b"].iter().any(|it| self.code().contains(it)) {
            return None;
        }
        let tokens = self.source().tokens();
        let is_power = |[base, caret, power]: &&[Token; 3]| {
            caret.text == "^" && (base.is_number() || power.is_number()) && power.text != "1"
        };
        tokens.array_windows().find(is_power).map(|[_, caret, _]| self.excerpt(caret, caret))
    }

    /// Numbers with commas between them outside any call or list, of which only the last counts.
    pub fn loose_numbers(&self) -> Option<Excerpt<'_>> {
        let (tokens, mut lists) = (self.source().tokens(), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| &tokens[before]);
            match token.kind {
                Kind::Open => {
                    lists.push(token.text != "(" || before.is_some_and(|it| it.ends_operand() || it.text == "?."))
                }
                Kind::Close => drop(lists.pop()),
                _ if token.is_number() && lists.last() != Some(&true) => {
                    let pairs = tokens[index + 1..].chunks_exact(2);
                    if let Some(last) = pairs.take_while(|pair| pair[0].text == "," && pair[1].is_number()).last() {
                        return Some(self.excerpt(token, &last[1]));
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// The calls of the functions of chance: each with all its arguments as one excerpt, and one by one.
    pub fn draws(&self) -> Vec<(&Site, Excerpt<'_>, Vec<&str>)> {
        let is_draw = |site: &&Site| site.part == Part::Code && matches!(site.function.action, Action::Draw(_));
        let tokens = self.source().tokens();
        let call = |site: &Site| {
            let Site { offset, arguments: Some(_), .. } = site else { return None };
            let call = &tokens[tokens.partition_point(|token| token.start <= *offset).checked_sub(1)?..];
            let ends = argument_ends(call);
            let between =
                |before: usize, end: usize| Some(self.excerpt(call[before + 1..end].first()?, &call[end - 1]));
            let each = [&1].into_iter().chain(&ends).zip(&ends).map(|(&before, &end)| Some(between(before, end)?.text));
            Some((between(1, *ends.last()?)?, each.collect::<Option<_>>()?))
        };
        self.sites().iter().filter(is_draw).filter_map(|site| call(site).map(|(all, each)| (site, all, each))).collect()
    }

    /// Those without escapes. `None` if the code also puts texts together, and so may give any.
    pub fn quotations(&self) -> Option<Vec<Quotation<'_>>> {
        let (tokens, mut found) = (self.source().tokens(), Vec::new());
        let words: Vec<&str> = tokens.iter().map(|token| token.text).collect();
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&words[..index], &words[index + 1..]);
            let is_joined = matches!(before, [.., "+"] | [.., "+", "="]) || matches!(after, ["+" | ".", ..]);
            if token.text.starts_with('`') || token.text.ends_with("erCase") || token.kind == Kind::Text && is_joined {
                return None;
            }
            let inside = token.text.strip_prefix(['"', '\'']).and_then(|it| it.strip_suffix(['"', '\'']));
            let Some(text) = inside.filter(|inside| !inside.contains('\\')) else { continue };
            let compared_with = match (before, after) {
                ([.., "entity", ".", name, "=" | "!", "="] | [.., "entity", ".", name, "=" | "!", "=", "="], _) => {
                    Some(*name)
                }
                (
                    _,
                    ["=" | "!", "=", "entity", ".", name, rest @ ..]
                    | ["=" | "!", "=", "=", "entity", ".", name, rest @ ..],
                ) => Some(*name).filter(|_| !matches!(rest, ["." | "[", ..])),
                _ => None,
            };
            found.push(Quotation { inside: Excerpt { start: token.start + 1, text }, compared_with });
        }
        Some(found)
    }
}
