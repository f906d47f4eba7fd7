//! Formatting keeps the meaning and the comments, and doing it again changes nothing.
#![no_main]

use quisim_core::lang::{Expression, Property, Token, format, parse, tokens, write_constant};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(formatted) = format(text) else { return };
    assert_eq!(meaning(&formatted), meaning(text));
    assert_eq!(comments(&formatted), comments(text));
    assert_eq!(format(&formatted), Ok(formatted));
});

fn meaning(text: &str) -> Vec<(String, Vec<String>)> {
    let property = |Property { key, value, .. }: &Property| match value {
        Expression::Constant(datum) => format!("{}: {}", key.text, write_constant(datum)),
        Expression::Reference(to) => {
            format!("{}: {:?}", key.text, (&to.id.text, to.socket.as_ref().map(|socket| &socket.text), to.index))
        }
        Expression::Broken => panic!("a broken value without an error"),
    };
    let syntax = parse(text);
    assert_eq!(syntax.errors, []);
    syntax.items.into_iter().map(|item| (item.kind.text, item.properties.iter().map(property).collect())).collect()
}

fn comments(text: &str) -> Vec<String> {
    let comments = tokens(text).into_iter().filter(Token::is_comment);
    comments.map(|comment| text[comment.span].split_whitespace().collect()).collect()
}
