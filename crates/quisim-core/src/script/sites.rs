//! Finds the places where code uses the function library.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use boa_ast::expression::Identifier;
use boa_ast::expression::literal::LiteralKind;
use boa_ast::expression::operator::binary::{ArithmeticOp, BinaryOp};
use boa_ast::{Expression, Position, Spanned, StatementList};
use boa_interner::Interner;

use super::error::{Part, ScriptError};
use super::free_names::{self, Use};
use super::rewrite::{Insertions, OUR_MARK};
use super::source::SourceText;
use super::syntax::indexing;
use super::tokens::{Kind, Token};
use crate::script::library::{self, Action, Function, NO_POPULATIONS};

/// One use of a function or a value of the library.
pub(crate) struct Site {
    pub function: &'static Function,
    pub part: Part,
    /// Of its name, in that part's source.
    pub offset: usize,
    /// `None` where they cannot be told apart: the function is passed on, or called with `...`.
    pub arguments: Option<Box<[Argument]>>,
    /// It stands in a function of the user's, which may be called from anywhere.
    pub is_in_function: bool,
    /// The call is all of its part.
    pub is_whole: bool,
    /// As in `{ TIME }`.
    pub(super) is_shorthand: bool,
}

#[derive(Clone)]
pub(crate) enum Argument {
    /// A text in quotes, with the offset of what is inside them.
    Text(Arc<str>, usize),
    /// `P[index]`.
    Parameter(usize),
    /// `TIME`, perhaps plus or minus something.
    Clock,
    Other,
}

impl Site {
    pub fn argument(&self, index: usize) -> Option<&Argument> {
        self.arguments.as_ref()?.get(index)
    }

    pub fn text(&self, index: usize) -> Option<&Arc<str>> {
        if let Argument::Text(text, _) = self.argument(index)? { Some(text) } else { None }
    }
}

fn is_library_name(name: &str) -> bool {
    library::find(name).is_some() || library::is_reserved(name)
}

/// The numbers of the sites, by the nodes of the syntax trees that name them.
pub(super) type Numbers = HashMap<*const Identifier, usize>;

/// In the order of the parts and of their text.
pub(super) fn find(
    sources: &[SourceText; 3],
    trees: &[StatementList; 3],
    interner: &Interner,
) -> Result<(Vec<Site>, Numbers), ScriptError> {
    let tokens = sources.each_ref().map(SourceText::tokens);
    let is_candidate = |token: &Token| token.kind == Kind::Word && is_library_name(token.text);
    let names: HashSet<_> = tokens.iter().flatten().filter(|it| is_candidate(it)).map(|token| token.text).collect();
    if names.is_empty() {
        return Ok(Default::default());
    }
    let uses = free_names::uses(trees, &names.into_iter().filter_map(|name| interner.get(name)).collect());
    let (mut sites, mut numbers) = (Vec::new(), Numbers::new());
    for (part, uses) in Part::ALL.into_iter().zip(uses) {
        let (source, tokens) = (&sources[part as usize], &tokens[part as usize]);
        let uses: HashMap<Position, Use> = uses.into_iter().map(|it| (it.name.span().start(), it)).collect();
        for (index, position) in source.positions(tokens).enumerate().filter(|(index, _)| is_candidate(&tokens[*index]))
        {
            let Some(used) = uses.get(&position) else { continue };
            let site = site(part, used, tokens, index, interner);
            if let Some(site) = site.map_err(|message| ScriptError::misuse(part, tokens[index].start, message))? {
                numbers.insert(used.name, sites.len());
                sites.push(site);
            }
        }
    }
    Ok((sites, numbers))
}

fn site(part: Part, used: &Use, tokens: &[Token], index: usize, interner: &Interner) -> Result<Option<Site>, String> {
    let name = tokens[index].text;
    let Some(function) = library::find(name) else {
        return if used.arguments.is_some() { Err(format!("{name} {NO_POPULATIONS}")) } else { Ok(None) };
    };
    if function.is_value() && used.arguments.is_some() {
        return Err(format!("{name} is a value; write it without brackets"));
    }
    let ends = argument_ends(&tokens[index..]);
    let is_plain =
        |list: &&[Expression]| !list.iter().any(|it| matches!(it, Expression::Spread(_))) && !ends.is_empty();
    let arguments: Option<Box<[Argument]>> = used.arguments.filter(is_plain).map(|arguments| {
        let starts = std::iter::once(1).chain(ends.iter().copied()).map(|before| &tokens[index + before + 1..]);
        arguments.iter().zip(starts).map(|(expression, tokens)| argument(expression, tokens, interner)).collect()
    });
    match (&arguments, function.action) {
        (Some(arguments), _)
            if matches!(function.name, "SUM" | "MEAN") && matches!(**arguments, [Argument::Text(..), ..]) =>
        {
            return Err(format!("{name} of a name {NO_POPULATIONS}"));
        }
        (Some(arguments), _) => function.check_count(arguments.len())?,
        (None, Action::If | Action::ActiveInitial | Action::EventFlow | Action::Past(_)) => {
            return Err(format!("{name} must be called with its arguments written out, as {}", function.signature()));
        }
        (None, _) => {}
    }
    Ok(Some(Site {
        function,
        part,
        offset: tokens[index].start,
        arguments,
        is_in_function: used.is_in_function,
        is_whole: index == 0 && ends.last() == Some(&(tokens.len() - 1)),
        is_shorthand: used.is_shorthand,
    }))
}

/// For tokens that begin with a name and `(`: the indices of the commas between the arguments, and of the `)`.
fn argument_ends(tokens: &[Token]) -> Vec<usize> {
    let (mut ends, mut depth) = (Vec::new(), 0);
    if tokens.get(1).is_none_or(|token| token.text != "(") {
        return ends;
    }
    for (index, token) in tokens.iter().enumerate().skip(2) {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close if depth == 0 => {
                ends.push(index);
                break;
            }
            Kind::Close => depth -= 1,
            _ if depth == 0 && token.text == "," => ends.push(index),
            _ => {}
        }
    }
    ends
}

fn argument(expression: &Expression, tokens: &[Token], interner: &Interner) -> Argument {
    let is_named = |expression: &Expression, names: &[&str]| {
        matches!(expression.flatten(), Expression::Identifier(name)
            if interner.resolve_expect(name.sym()).utf8().is_some_and(|name| names.contains(&name)))
    };
    let is_clock = |expression: &Expression| is_named(expression, &["TIME", "TNOW"]);
    match expression.flatten() {
        Expression::Literal(literal) if let LiteralKind::String(text) = literal.kind() => {
            let quote = tokens.iter().find(|token| token.kind == Kind::Text).map_or(0, |token| token.start);
            Argument::Text(interner.resolve_expect(*text).to_string().into(), quote + 1)
        }
        Expression::PropertyAccess(access)
            if let Some((array, Expression::Literal(index))) = indexing(access)
                && let (true, LiteralKind::Int(index)) = (is_named(array, &["P"]), index.kind()) =>
        {
            Argument::Parameter(*index as usize)
        }
        Expression::Binary(sum) => match (sum.op(), is_clock(sum.lhs()), is_clock(sum.rhs())) {
            (BinaryOp::Arithmetic(ArithmeticOp::Add | ArithmeticOp::Sub), true, false)
            | (BinaryOp::Arithmetic(ArithmeticOp::Add), false, true) => Argument::Clock,
            _ => Argument::Other,
        },
        other if is_clock(other) => Argument::Clock,
        _ => Argument::Other,
    }
}

/// Turns a name of the library into that of the native function for one site.
pub(super) fn suffix(site: usize) -> String {
    format!("{OUR_MARK}{site}")
}

/// What to insert into a part for boa. Values become calls, and the branches of a choice become those of a `?:`.
pub(super) fn renamings(sites: &[Site], part: Part, tokens: &[Token], rewordings: Insertions) -> Insertions {
    let (mut names, mut openings, mut closings) = (Vec::new(), Vec::new(), Vec::new());
    for (number, site) in sites.iter().enumerate().filter(|(_, site)| site.part == part) {
        let tokens = &tokens[tokens.partition_point(|token| token.start < site.offset)..];
        let (name, suffix) = (tokens[0].text, suffix(number));
        let key = if site.is_shorthand { format!(":{name}") } else { String::new() };
        names.push((tokens[0].end(), key + &suffix + if site.function.is_value() { "()" } else { "" }));
        let (opening, joints): (_, &[&str]) = match site.function.action {
            Action::If => ("(".to_owned(), &[")?(", "):("]),
            Action::ActiveInitial => (format!("!{name}{suffix}()?("), &["):("]),
            _ => continue,
        };
        openings.push((tokens[1].end(), opening));
        let ends = argument_ends(tokens);
        for (index, end) in ends.iter().map(|&end| tokens[end]).enumerate() {
            // Nothing can be taken out of the text, so a comma ends up in a comment.
            match end.text {
                "," => {
                    closings.push((end.start, format!("{}/*", joints.get(index).unwrap_or(&""))));
                    openings.push((end.end(), "*/".into()));
                }
                _ => closings.push((end.start, ")".into())),
            }
        }
    }
    // At one offset, a name has to be whole before a rewording closes, and that before a branch does.
    [openings, names, rewordings, closings].concat()
}
