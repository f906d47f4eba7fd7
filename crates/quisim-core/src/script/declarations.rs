//! Adds to the declarations that boa treats otherwise than browsers do.

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Continue};

use boa_ast::function::{FormalParameterList, FunctionBody};
use boa_ast::operations::{annex_b_function_declarations_names, bound_names};
use boa_ast::visitor::{VisitWith, Visitor};
use boa_ast::{Declaration, Position, Spanned, StatementList, StatementListItem};
use boa_interner::Sym;

use super::rewrite::{Insertions, OUR_MARK};
use super::tokens::{Kind, Token};

/// `positions` are those of the tokens in the tree.
pub(super) fn additions(tree: &StatementList, tokens: &[Token], positions: &[Position]) -> Insertions {
    let (parameters, insertions) = Default::default();
    let mut hoisting = Hoisting { tokens, positions, body: Body::default(), parameters, insertions };
    hoisting.enter(tree, Some(0));
    let classes =
        (0..tokens.len()).filter(|&index| tokens[index].text == "class" && tokens[index].kind == Kind::Keyword);
    let ends = classes.filter_map(|index| end_of_mixed_class(&tokens[index..]));
    hoisting.insertions.extend(ends.map(|end| (end, STATICS_AS_ACCESSORS.to_owned())));
    hoisting.insertions
}

/// boa panics if a field's initialiser writes to its class, as in `id = Job.count++`. A setter writes elsewhere.
const STATICS_AS_ACCESSORS: &str = ";static{const c=this;for(let[k,v]of Object.entries(c))Object.defineProperty(c,k,\
    {get:()=>v,set(x){this===c?v=x:Object.defineProperty(this,k,{value:x,writable:true,enumerable:true,configurable:true})}})}";

/// The offset of the `}` of the class that `tokens` begin with, if it initialises both static fields and others.
fn end_of_mixed_class(tokens: &[Token]) -> Option<usize> {
    let (mut depth, mut has_static, mut has_other) = (0, false, false);
    for (index, token) in tokens.iter().enumerate() {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        match (token.text, depth) {
            ("=", 1) if index >= 2 && tokens[index - 2].text == "static" => has_static = true,
            ("=", 1) => has_other = true,
            ("}", 0) | (":" | ";" | ",", 0) | (_, ..=-1) => {
                return (token.text == "}" && depth == 0 && has_static && has_other).then_some(token.start);
            }
            _ => {}
        }
    }
    None
}

/// A function that is declared in a block is known after it too, except in strict code.
struct Hoisting<'a> {
    tokens: &'a [Token<'a>],
    positions: &'a [Position],
    body: Body,
    /// Of the function whose body comes next.
    parameters: Vec<Sym>,
    insertions: Insertions,
}

#[derive(Default)]
struct Body {
    start: usize,
    is_strict: bool,
    /// The functions in its blocks that become its variables.
    hoisted: Vec<Sym>,
    /// How many blocks lie between it and the statement at hand.
    depth: usize,
}

impl Hoisting<'_> {
    fn token_at(&self, position: Position) -> usize {
        self.positions.partition_point(|start| *start < position)
    }

    /// An arrow function without braces has no `start`.
    fn enter(&mut self, statements: &StatementList, start: Option<usize>) {
        let is_strict = self.body.is_strict || statements.strict();
        let mut taken = std::mem::take(&mut self.parameters);
        for item in statements.statements() {
            if let StatementListItem::Declaration(declaration) = item
                && matches!(**declaration, Declaration::Lexical(_) | Declaration::ClassDeclaration(_))
            {
                taken.extend(bound_names(&**declaration));
            }
        }
        let mut hoisted = annex_b_function_declarations_names(statements);
        hoisted.retain(|name| start.is_some() && !is_strict && !taken.contains(name));
        let outer = std::mem::replace(&mut self.body, Body { start: start.unwrap_or(0), is_strict, hoisted, depth: 0 });
        let Continue(()) = statements.visit_with(self);
        self.body = outer;
    }
}

impl<'a> Visitor<'a> for Hoisting<'_> {
    type BreakTy = Infallible;

    fn visit_formal_parameter_list(&mut self, parameters: &'a FormalParameterList) -> ControlFlow<Infallible> {
        parameters.visit_with(self)?;
        self.parameters = bound_names(parameters);
        Continue(())
    }

    fn visit_function_body(&mut self, body: &'a FunctionBody) -> ControlFlow<Infallible> {
        let brace = self.tokens.get(self.token_at(body.span().start())).filter(|token| token.text == "{");
        self.enter(body.statement_list(), brace.map(Token::end));
        Continue(())
    }

    fn visit_statement_list(&mut self, statements: &'a StatementList) -> ControlFlow<Infallible> {
        self.body.depth += 1;
        statements.visit_with(self)?;
        self.body.depth -= 1;
        Continue(())
    }

    fn visit_declaration(&mut self, declaration: &'a Declaration) -> ControlFlow<Infallible> {
        if let Declaration::FunctionDeclaration(function) = declaration
            && self.body.depth > 0
            && self.body.hoisted.contains(&function.name().sym())
            && let Some([.., keyword, name]) = self.tokens.get(..=self.token_at(function.name().span().start()))
        {
            // Within the block the name means the block's own, so a function outside does the assigning.
            let (name, assign) = (name.text, format!("{OUR_MARK}Hoist{}", keyword.start));
            let outside = format!("var {name};function {assign}({OUR_MARK}){{{name}={OUR_MARK}}}");
            self.insertions.insert(0, (self.body.start, outside));
            self.insertions.push((keyword.start, format!(";{assign}({name});")));
        }
        declaration.visit_with(self)
    }
}
