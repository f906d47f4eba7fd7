//! Builds the syntax tree. After an error it goes on at the next property or the next `Type {`.

use super::lexer::{Lexer, Token, TokenKind, tokens};
use super::lines::BREAKS;
use super::literal::{keyword, loose_keyword, read_number, read_string};
use super::mistakes::{self, ITEM_HELP, PROPERTY_HELP, SOCKET_HELP, VALUE_HELP, quoted};
use super::syntax::{Expression, Item, Name, Property, Reference, Syntax};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::value::Datum;

const MAX_ERRORS: usize = 50;
const MAX_LIST_DEPTH: usize = 32;
/// A file of nothing but signs would otherwise take thirty times its size in memory.
const MAX_TOKENS: usize = 8_000_000;

type Parsed<T> = Result<T, Diagnostic>;

pub fn parse(text: &str) -> Syntax {
    if let Some(offset) = text.find('\0') {
        return Syntax { items: Vec::new(), errors: vec![mistakes::binary_file().at(offset..offset + 1)] };
    }
    if let Some(token) = (text.len() > MAX_TOKENS).then(|| Lexer::new(text, 0).nth(MAX_TOKENS)).flatten() {
        let error = Diagnostic::error(format!("the text goes past the limit of {MAX_TOKENS} words, numbers and signs"));
        let error = error.at(token.span).help("split the model, or move long lists into the file of a Table");
        return Syntax { items: Vec::new(), errors: vec![error] };
    }
    let mut parser = Parser::new(text);
    while parser.kind().is_some() {
        parser.item(None);
    }
    parser.errors.sort_by_key(|error| error.span.as_ref().map_or(usize::MAX, |span| span.start));
    Syntax { items: parser.items, errors: parser.errors }
}

/// One value, as typed into a field or on the command line, where `inf` and `TRUE` are understood too.
pub fn parse_constant(text: &str) -> Result<Datum, Diagnostic> {
    let mut parser = Parser { accepts_loose_keywords: true, ..Parser::new(text) };
    let datum = parser.constant(0)?;
    if parser.kind().is_some() {
        return Err(parser.decimal_comma().unwrap_or_else(|| parser.expected("the end of the value", VALUE_HELP)));
    }
    parser.errors.pop().map_or(Ok(datum), Err)
}

struct Parser<'a> {
    text: &'a str,
    /// Without comments.
    tokens: Vec<Token>,
    next: usize,
    items: Vec<Item>,
    errors: Vec<Diagnostic>,
    /// After an unclosed string, the rest of which would be a run of errors, until the next item.
    is_quiet: bool,
    accepts_loose_keywords: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        let mut tokens = tokens(text);
        let unclosed = tokens.iter().find(|token| token.kind == TokenKind::UnclosedComment);
        let errors = unclosed.and_then(|token| mistakes::misfit(text, token)).into_iter().collect();
        tokens.retain(|token| !token.is_comment());
        Self { text, tokens, next: 0, items: Vec::new(), errors, is_quiet: false, accepts_loose_keywords: false }
    }

    fn item(&mut self, parent: Option<usize>) {
        if self.eat(TokenKind::Semicolon) {
            return;
        }
        let lacks_brace = self.kind() == Some(TokenKind::Name) && self.kind_at(1) == Some(TokenKind::Key);
        if self.kind() != Some(TokenKind::Type) && !lacks_brace {
            return self.skip_to_item();
        }
        self.is_quiet = false;
        let (kind, index) = (self.name(), self.items.len());
        if !self.eat(TokenKind::OpenBrace) {
            self.report(missing_open_brace(&kind));
        }
        self.items.push(Item { span: kind.span.clone(), kind: kind.clone(), properties: Vec::new(), parent });
        self.items[index].properties = self.properties(&kind, index);
        self.items[index].span.end = self.end();
    }

    fn skip_to_item(&mut self) {
        let error = match self.kind() {
            Some(TokenKind::Name) => missing_open_brace(&self.name()),
            Some(TokenKind::CloseBrace) => {
                Diagnostic::error("this `}` closes nothing").at(self.span()).help("remove it")
            }
            _ => self.expected("the type of a block", ITEM_HELP),
        };
        self.report(error);
        while self.kind().is_some_and(|kind| kind != TokenKind::Type) {
            self.next += 1;
        }
    }

    fn properties(&mut self, kind: &Name, index: usize) -> Vec<Property> {
        let (mut properties, is_submodel) = (Vec::new(), kind.text == Item::SUBMODEL);
        while !self.eat(TokenKind::CloseBrace) {
            match self.kind() {
                Some(TokenKind::Type) if is_submodel && self.written() != Item::SUBMODEL => self.item(Some(index)),
                None | Some(TokenKind::Type) => {
                    let help = match is_submodel {
                        true => "add `}` after its last item; a Submodel stands at the top level, not in another",
                        false => "add `}` after its last property; items do not nest, except in a Submodel",
                    };
                    let error = Diagnostic::error(format!("this {} has no closing `}}`", quoted(&kind.text)));
                    self.report(error.at(kind.span.clone()).help(help));
                    break;
                }
                Some(TokenKind::Semicolon) => self.next += 1,
                _ => properties.extend(self.property()),
            }
        }
        properties
    }

    fn property(&mut self) -> Option<Property> {
        if !matches!(self.kind(), Some(TokenKind::Key | TokenKind::Name)) {
            self.report(self.expected("the name of a property", PROPERTY_HELP));
            self.skip_token();
            self.skip_to_property();
            return None;
        }
        let key = self.name();
        let has_colon = self.eat(TokenKind::Colon);
        let (first, after_key) = (self.next, self.end());
        if !has_colon {
            self.report(self.expected(&format!("`:` after {}", quoted(&key.text)), PROPERTY_HELP));
            self.skip_to_property();
            return None;
        }
        let value = self.value(&key).and_then(|value| self.separator(value)).unwrap_or_else(|error| {
            self.report(error);
            self.skip_to_property();
            Expression::Broken
        });
        let start = if self.next > first { self.tokens[first].span.start } else { after_key };
        Some(Property { key, value, value_span: start..self.end() })
    }

    /// Checks that nothing else follows `value`.
    fn separator(&mut self, value: Expression) -> Parsed<Expression> {
        const HELP: &str = "separate properties with `;` or a line break";
        if self.is_at_property_end() {
            return Ok(value);
        }
        if let Some(error) = self.decimal_comma() {
            return Err(error);
        }
        let precedes_key = |ahead| self.kind_at(ahead) == Some(TokenKind::Key);
        if precedes_key(0) || (self.kind() == Some(TokenKind::Comma) && precedes_key(1)) {
            self.report(self.expected("`;`", HELP));
            self.eat(TokenKind::Comma);
            return Ok(value);
        }
        let help = match value {
            Expression::Constant(Datum::Text(_)) => "a quote may be missing, or one inside the text its backslash",
            Expression::Reference(Reference { socket: Some(_), .. }) if self.kind() == Some(TokenKind::Dot) => {
                "a link cannot reach into an instance; give its Submodel a Port, and name that"
            }
            Expression::Reference(_) => "a name has no spaces, and a text needs quotes",
            _ => HELP,
        };
        Err(self.expected("`;` or `}`", help))
    }

    fn value(&mut self, key: &Name) -> Parsed<Expression> {
        match self.kind() {
            None | Some(TokenKind::Semicolon | TokenKind::CloseBrace | TokenKind::Type | TokenKind::Key) => {
                Err(Diagnostic::error(format!("{} has no value", quoted(&key.text)))
                    .at(key.span.clone())
                    .help(VALUE_HELP))
            }
            Some(TokenKind::Name) if self.is_at_reference(key) => self.reference().map(Expression::Reference),
            _ => self.constant(0).map(Expression::Constant),
        }
    }

    fn is_at_reference(&self, key: &Name) -> bool {
        key.text == "id" || self.kind_at(1) == Some(TokenKind::Dot) || loose_keyword(self.written()).is_none()
    }

    fn reference(&mut self) -> Parsed<Reference> {
        let mut reference = Reference { id: self.name(), socket: None, index: None };
        if !self.eat(TokenKind::Dot) {
            return Ok(reference);
        }
        if self.kind() != Some(TokenKind::Name) {
            return Err(self.expected("the name of a socket", SOCKET_HELP));
        }
        reference.socket = Some(self.name());
        if self.eat(TokenKind::OpenBracket) {
            let index = self.written().parse();
            reference.index = Some(index.map_err(|_| self.expected("a socket's number, from 0 up", SOCKET_HELP))?);
            self.next += 1;
            if !self.eat(TokenKind::CloseBracket) {
                return Err(self.expected("`]`", SOCKET_HELP));
            }
        }
        Ok(reference)
    }

    fn constant(&mut self, depth: usize) -> Parsed<Datum> {
        let (written, span) = (self.written(), self.span());
        let datum = match self.kind() {
            Some(TokenKind::OpenBracket) => return self.list(depth),
            Some(TokenKind::Text) => match read_string(written) {
                Ok(text) => Some(Datum::Text(text.into())),
                Err(at) => return Err(mistakes::malformed_escape().at(span.start + at..span.start + at + 2)),
            },
            Some(TokenKind::Number) => read_number(written).map(Datum::Number),
            Some(TokenKind::Keyword) => keyword(written),
            _ => None,
        };
        let datum = datum.or_else(|| loose_keyword(written).filter(|_| self.accepts_loose_keywords));
        let datum = datum.ok_or_else(|| match mistakes::misspelt_keyword(written) {
            Some(error) => error.at(span),
            None if self.kind() == Some(TokenKind::Number) => mistakes::malformed_number(written).at(span),
            None => self.expected("a value", VALUE_HELP),
        })?;
        self.next += 1;
        Ok(datum)
    }

    fn list(&mut self, depth: usize) -> Parsed<Datum> {
        if depth == MAX_LIST_DEPTH {
            let error = Diagnostic::error(format!("lists are nested more than {MAX_LIST_DEPTH} deep"));
            return Err(error.at(self.span()).help("use fewer brackets"));
        }
        self.next += 1;
        let mut items = Vec::new();
        while !self.eat(TokenKind::CloseBracket) {
            items.push(self.constant(depth + 1)?);
            if !self.eat(TokenKind::Comma) && self.kind() != Some(TokenKind::CloseBracket) {
                return Err(self.expected("`,` or `]`", "a list is written [1, 2, 3]"));
            }
        }
        Ok(Datum::List(items.into()))
    }

    /// The error for a comma between the number just read and another.
    fn decimal_comma(&self) -> Option<Diagnostic> {
        let [whole, comma, fraction] = self.tokens.get(self.next - 1..self.next + 2)? else { return None };
        let span = whole.span.start..fraction.span.end;
        ([whole.kind, comma.kind, fraction.kind] == [TokenKind::Number, TokenKind::Comma, TokenKind::Number])
            .then(|| mistakes::decimal_comma(&self.text[span.clone()]).at(span))
    }

    fn is_at_property_end(&self) -> bool {
        matches!(self.kind(), None | Some(TokenKind::Semicolon | TokenKind::CloseBrace | TokenKind::Type))
            || self.starts_line()
    }

    /// Lines that begin with no key are taken for the rest of the broken value.
    fn skip_to_property(&mut self) {
        while let Some(kind) = self.kind() {
            match kind {
                TokenKind::Semicolon | TokenKind::CloseBrace | TokenKind::Type => break,
                TokenKind::Key if self.starts_line() => break,
                _ => self.skip_token(),
            }
        }
    }

    fn skip_token(&mut self) {
        self.is_quiet |= self.kind() == Some(TokenKind::UnclosedText);
        self.next += 1;
    }

    fn expected(&self, what: &str, help: &str) -> Diagnostic {
        let Some(token) = self.tokens.get(self.next) else {
            return Diagnostic::error(format!("expected {what}, but the text ends")).at(self.span()).help(help);
        };
        mistakes::misfit(self.text, token).unwrap_or_else(|| {
            Diagnostic::error(format!("expected {what}, found {}", quoted(self.written()))).at(self.span()).help(help)
        })
    }

    fn report(&mut self, error: Diagnostic) {
        match self.errors.len() {
            _ if self.is_quiet => {}
            ..MAX_ERRORS => self.errors.push(error),
            MAX_ERRORS => self.errors.push(
                Diagnostic::error(format!("there are more than {MAX_ERRORS} syntax errors"))
                    .help("mend these first, or check that this file is a model"),
            ),
            _ => {}
        }
    }

    fn kind(&self) -> Option<TokenKind> {
        self.kind_at(0)
    }

    fn kind_at(&self, ahead: usize) -> Option<TokenKind> {
        self.tokens.get(self.next + ahead).map(|token| token.kind)
    }

    fn span(&self) -> Span {
        self.tokens.get(self.next).map_or(self.end()..self.end(), |token| token.span.clone())
    }

    fn written(&self) -> &'a str {
        &self.text[self.span()]
    }

    /// Of the last token taken.
    fn end(&self) -> usize {
        self.tokens[..self.next].last().map_or(0, |token| token.span.end)
    }

    fn starts_line(&self) -> bool {
        self.text[self.end()..self.span().start].contains(BREAKS)
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let is_next = self.kind() == Some(kind);
        self.next += usize::from(is_next);
        is_next
    }

    fn name(&mut self) -> Name {
        let name = Name { text: self.written().into(), span: self.span() };
        self.next += 1;
        name
    }
}

fn missing_open_brace(kind: &Name) -> Diagnostic {
    Diagnostic::error(format!("expected `{{` after {}", quoted(&kind.text))).at(kind.span.clone()).help(ITEM_HELP)
}

#[cfg(test)]
mod tests;
