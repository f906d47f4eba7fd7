//! Any text gives a tree whose places lie in that text, and which can be edited.
#![no_main]

use quisim_core::lang::{apply, line_and_column, parse, remove_items, set_property, tokens};

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert!(tokens(text).into_iter().all(|token| text.get(token.span).is_some()));
    let syntax = parse(text);
    for span in syntax.errors.iter().filter_map(|error| error.span.clone()) {
        line_and_column(text, span.start);
        assert!(text.get(span).is_some());
    }
    let Some(item) = syntax.items.last() else { return };
    let edited = parse(&apply(text, &set_property(text, item, "z", "9")));
    let shortened = parse(&apply(text, &remove_items(text, [item])));
    if syntax.errors.is_empty() {
        assert!(edited.errors.is_empty() && edited.items.last().unwrap().property("z").is_some());
        assert!(shortened.errors.is_empty() && shortened.items.len() == syntax.items.len() - 1);
    }
});
