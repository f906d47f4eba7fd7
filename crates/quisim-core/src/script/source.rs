//! One part of a block's code: as the user wrote it, and as boa gets it.

use std::collections::HashSet;

use boa_ast::operations::bound_names;
use boa_ast::scope::Scope;
use boa_ast::{Declaration, Expression, Position, Statement, StatementList, StatementListItem};
use boa_interner::{Interner, Sym};
use boa_parser::{Error, Parser, lexer};

use super::error::{Part, ScriptError};
use super::rewrite::{Insertions, OUR_MARK, insertions};
use super::tokens::{Kind, Token, is_line_end, tokens};
use super::{declarations, miscompiled, nesting};

/// What the user's text is the inside of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Script,
    Function,
    Generator,
    Expression,
}

impl Form {
    fn wrapping(self) -> (&'static str, &'static str) {
        match self {
            Self::Script => ("", ""),
            Self::Function => ("(function(){", "\n})"),
            Self::Generator => ("(function*(){", "\n})"),
            Self::Expression => ("(function(){M[0]=(", "\n)})"),
        }
    }
}

pub(super) struct SourceText {
    part: Part,
    form: Form,
    text: Box<str>,
}

impl SourceText {
    pub fn new(part: Part, form: Form, text: &str) -> Self {
        Self { part, form, text: text.into() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn error(&self, offset: Option<usize>, message: String) -> ScriptError {
        ScriptError { part: self.part, offset, message, is_misuse: false }
    }

    pub fn parse(&self, interner: &mut Interner) -> Result<StatementList, ScriptError> {
        if self.is_blank() {
            return Ok(StatementList::default());
        }
        let tokens = tokens(&self.text);
        nesting::check(&tokens).map_err(|(offset, message)| self.error(Some(offset), message))?;
        if let Some(token) = tokens.iter().find(|token| token.kind == Kind::Word && token.text.contains(OUR_MARK)) {
            return Err(self.error(Some(token.start), format!("names with `{OUR_MARK}` are taken; choose another")));
        }
        let wrapped = self.edit(Vec::new());
        let script = Parser::new(boa_parser::Source::from_bytes(&wrapped.text))
            .parse_script(&Scope::new_global(), interner)
            .map_err(|error| self.syntax_error(&error, &wrapped))?;
        let statements = match self.form {
            Form::Script => Some(script.statements()),
            _ => body_of_only_function(script.statements()),
        };
        let statements =
            statements.ok_or_else(|| self.error(None, "a `}` closes nothing; remove it or open it".into()))?;
        if let Some(name) = declared_twice(statements) {
            let name = interner.resolve_expect(name).to_string();
            let message = format!("SyntaxError: `{name}` is declared twice; leave out the second `let`, or rename one");
            return Err(self.error(self.find_name(&name, 0), message));
        }
        Ok(statements.clone())
    }

    /// The text that boa runs. `tie_to_sites` adds to our rewordings what ties the library's names to their sites.
    pub fn runnable(
        &self,
        thins_prototypes: bool,
        tie_to_sites: impl FnOnce(&[Token], Insertions) -> Insertions,
    ) -> Edited {
        let tokens = self.tokens();
        let tree = self.parse(&mut Interner::new()).expect("a program's sources have been parsed before");
        let positions: Vec<Position> = self.positions(&tokens).collect();
        let mut insertions = insertions(&tokens);
        insertions.extend(declarations::additions(&tree, &tokens, &positions));
        let rewordings = miscompiled::rewordings(&tree, &tokens, &positions, thins_prototypes);
        insertions.extend(tie_to_sites(&tokens, rewordings));
        insertions.sort_by_key(|(offset, _)| *offset);
        self.edit(insertions)
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        tokens(&self.text)
    }

    /// Where the syntax tree says that each token is.
    pub fn positions(&self, tokens: &[Token]) -> impl Iterator<Item = Position> {
        let (mut line, mut column, mut passed) = (1, 1 + self.form.wrapping().0.len() as u32, 0);
        tokens.iter().map(move |token| {
            for (offset, c) in self.text[passed..token.start].char_indices() {
                let ends_line = is_line_end(c) && !self.text[passed + offset..].starts_with("\r\n");
                (line, column) = if ends_line { (line + 1, 1) } else { (line, column + 1) };
            }
            passed = token.start;
            Position::new(line, column)
        })
    }

    /// The beginning of what stands there, on one line.
    pub fn excerpt(&self, span: boa_ast::Span) -> String {
        const LONGEST: usize = 50;
        let wrapped = self.edit(Vec::new());
        let [start, end] = [span.start(), span.end()].map(|position| wrapped.original_offset(position));
        let mut words = Vec::from_iter(self.text.get(start..end).unwrap_or(&self.text).split_whitespace()).join(" ");
        // boa has `a[b]` end before its bracket.
        words += &"]".repeat(words.matches('[').count().saturating_sub(words.matches(']').count()));
        words.char_indices().nth(LONGEST).map_or_else(|| words.clone(), |(cut, _)| format!("{}…", &words[..cut]))
    }

    /// Where `name` is first used from `offset` on.
    pub fn find_name(&self, name: &str, offset: usize) -> Option<usize> {
        tokens(&self.text).iter().find(|token| token.start >= offset && token.text == name).map(|token| token.start)
    }

    fn edit(&self, mut insertions: Insertions) -> Edited {
        let (before, after) = self.form.wrapping();
        insertions.insert(0, (0, before.into()));
        insertions.push((self.text.len(), after.into()));
        let mut text = String::new();
        let mut copied = 0;
        for (offset, insertion) in &insertions {
            text.push_str(&self.text[copied..*offset]);
            text.push_str(insertion);
            copied = *offset;
        }
        Edited { text, insertions }
    }

    fn syntax_error(&self, error: &Error, wrapped: &Edited) -> ScriptError {
        let (position, cause) = match error {
            Error::Expected { expected, found, span, .. } => {
                (Some(span.start()), format!("expected `{}` but found `{found}`", expected.join("` or `")))
            }
            Error::Unexpected { found, span, .. } => (Some(span.start()), format!("`{found}` is not expected here")),
            Error::General { message, position } | Error::Lex { err: lexer::Error::Syntax(message, position) } => {
                (Some(*position), message.to_string())
            }
            Error::Lex { err } => (None, err.to_string()),
            Error::AbruptEnd | Error::ScopeAnalysis { .. } => (None, error.to_string()),
        };
        let end = self.text.trim_end().len();
        let offset = position.map_or(end, |position| wrapped.original_offset(position).min(end));
        let cause = match self.text[offset..].chars().next() {
            Some('‘' | '’' | '“' | '”' | '„') => "this is a typographic quote; type a straight one".into(),
            _ if offset == end && !matches!(error, Error::Lex { .. }) => {
                "the code ends too early; look for an open bracket or a missing operand".into()
            }
            _ => cause,
        };
        self.error(Some(offset), format!("SyntaxError: {cause}"))
    }
}

/// Anything else means that the user's text has closed the function around it.
fn body_of_only_function(script: &StatementList) -> Option<&StatementList> {
    let [StatementListItem::Statement(statement)] = script.statements() else { return None };
    let Statement::Expression(expression) = &**statement else { return None };
    match expression.flatten() {
        Expression::FunctionExpression(function) => Some(function.body().statement_list()),
        Expression::GeneratorExpression(generator) => Some(generator.body().statement_list()),
        _ => None,
    }
}

/// boa checks this in a script, but not in a function.
fn declared_twice(body: &StatementList) -> Option<Sym> {
    let mut names = HashSet::<Sym>::from_iter(super::syntax::declared_with_var(body));
    let mut lexical = body.statements().iter().flat_map(|item| match item {
        StatementListItem::Declaration(declaration) if matches!(**declaration, Declaration::Lexical(_)) => {
            bound_names(&**declaration)
        }
        _ => Vec::new(),
    });
    lexical.find(|name| !names.insert(*name))
}

/// The user's text with ours inserted.
pub(super) struct Edited {
    pub text: String,
    /// In the order of their offsets in the user's text.
    insertions: Insertions,
}

impl Edited {
    pub fn original_offset(&self, position: Position) -> usize {
        let mut offset = self.offset(position);
        for (start, insertion) in &self.insertions {
            if offset > *start {
                offset = offset.saturating_sub(insertion.len()).max(*start);
            }
        }
        offset
    }

    fn offset(&self, position: Position) -> usize {
        let (mut line, mut column) = (1, 1);
        for (offset, c) in self.text.char_indices() {
            if (line, column) >= (position.line_number(), position.column_number()) {
                return offset;
            }
            let ends_line = is_line_end(c) && !self.text[offset..].starts_with("\r\n");
            (line, column) = if ends_line { (line + 1, 1) } else { (line, column + 1) };
        }
        self.text.len()
    }
}
