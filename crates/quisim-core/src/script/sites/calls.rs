//! Uses of the library's functions, and their arguments.

use boa_ast::Expression;
use boa_ast::expression::literal::LiteralKind;
use boa_ast::expression::operator::binary::{ArithmeticOp, BinaryOp};
use boa_interner::Interner;

use super::{Argument, Scan, Site};
use crate::script::free_names::Use;
use crate::script::library::{Action, Function};
use crate::script::syntax::indexing;
use crate::script::tokens::{Kind, Token};

impl Scan<'_> {
    pub(super) fn call(&mut self, function: &'static Function, used: &Use, index: usize) -> Result<Site, String> {
        let (tokens, name) = (self.tokens, self.tokens[index].text);
        let is_text = |it: &Expression| matches!(it.flatten(), Expression::Literal(it) if matches!(it.kind(), LiteralKind::String(_)));
        let has_text = used.arguments.is_some_and(|arguments| arguments.len() > 1 || arguments.iter().any(is_text));
        let function = if has_text { function.given_a_text() } else { function };
        let is_passed_on = index > 0 && matches!((self.text(index - 1), self.text(index + 1)), ("(" | ",", ")" | ","));
        if self.kind.is_stateless() && used.arguments.is_none() && !function.is_value() && !is_passed_on {
            let block = self.ids.find(name).map(|_| format!(", or VAR(\"{name}\") for the block"));
            return Err(format!("{name} is a function; write {}{}", function.signature(), block.unwrap_or_default()));
        }
        let ends = argument_ends(&tokens[index..]);
        let is_plain =
            |list: &&[Expression]| !list.iter().any(|it| matches!(it, Expression::Spread(_))) && !ends.is_empty();
        let arguments: Option<Box<[Argument]>> = used.arguments.filter(is_plain).map(|arguments| {
            let starts = std::iter::once(1).chain(ends.iter().copied());
            let places = starts.zip(&ends).map(|(before, end)| index + before + 1..index + end);
            let read = |(number, (expression, place)): (usize, (&Expression, std::ops::Range<usize>))| {
                let start = place.start;
                self.mention(function, number, place)
                    .unwrap_or_else(|| argument(expression, &tokens[start..], self.interner))
            };
            arguments.iter().zip(places).enumerate().map(read).collect()
        });
        match (&arguments, function.action) {
            (Some(arguments), _) => function.check_count(arguments.len())?,
            (
                None,
                Action::If
                | Action::ActiveInitial
                | Action::EventFlow
                | Action::Past(_)
                | Action::Index
                | Action::Element,
            ) => {
                let signature = function.signature();
                return Err(format!("{name} must be called with its arguments written out, as {signature}"));
            }
            (None, _) => {}
        }
        let is_whole = index == 0 && ends.last() == Some(&(tokens.len() - 1));
        let end = ends.last().map_or(0, |end| tokens[index + end].start);
        Ok(Site { arguments, is_whole, end, ..self.new_site(function, used, index) })
    }
}

/// For tokens that begin with a name and `(`: the indices of the commas between the arguments, and of the `)`.
pub(in crate::script) fn argument_ends(tokens: &[Token]) -> Vec<usize> {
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
