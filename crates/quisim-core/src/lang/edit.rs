//! Small changes of the text that leave the rest as it is: comments, layout and line ends.

use super::lexer::{Lexer, TokenKind};
use super::lines::{BREAKS, BYTE_ORDER_MARK, INDENT, leading_break, line_end, with_line_ends};
use super::syntax::Syntax;
use super::syntax::{Item, Property};
use crate::base::diagnostic::{Span, Splice};

const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];

/// The splices refer to `text` and may come in any order. Insertions at one place keep theirs.
pub fn apply(text: &str, splices: &[Splice]) -> String {
    let mut ordered: Vec<&Splice> = splices.iter().collect();
    ordered.sort_by_key(|splice| (splice.span.start, splice.span.end));
    let mut edited = String::with_capacity(text.len());
    let mut copied = 0;
    for splice in ordered {
        edited.push_str(&text[copied..splice.span.start.max(copied)]);
        edited.push_str(&splice.text);
        copied = splice.span.end.max(copied);
    }
    edited + &text[copied..]
}

/// `Kind { key: value; ... }` on one line.
pub fn write_item(kind: &str, properties: &[(impl AsRef<str>, impl AsRef<str>)]) -> String {
    let properties: Vec<String> =
        properties.iter().map(|(key, value)| format!("{}: {}", key.as_ref(), value.as_ref())).collect();
    if properties.is_empty() { format!("{kind} {{}}") } else { format!("{kind} {{ {} }}", properties.join("; ")) }
}

/// Changes the value, or adds the property after the others.
pub fn set_property(text: &str, item: &Item, key: &str, value_text: &str) -> Vec<Splice> {
    set_properties(text, item, &[(key, value_text)])
}

/// Several of [`set_property`] on one item. The keys are distinct.
pub fn set_properties(text: &str, item: &Item, properties: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<Splice> {
    let line_end = line_end(text);
    let mut splices = Vec::new();
    let mut added = Vec::new();
    for (key, value) in properties {
        let value = with_line_ends(value.as_ref(), line_end);
        match item.property(key.as_ref()) {
            Some(property) => splices.push(Splice { span: property.value_span.clone(), text: value }),
            None => added.push(format!("{}: {value}", key.as_ref())),
        }
    }
    if !added.is_empty() {
        splices.push(match item.properties.last() {
            Some(last) => add_after(text, last, &added),
            None => add_to_empty(text, item, &added),
        });
    }
    splices
}

fn add_after(text: &str, last: &Property, added: &[String]) -> Splice {
    let value_end = last.value_span.end;
    let Some(indent) = indent_before(text, last.key.span.start) else {
        return insertion(value_end, format!("; {}", added.join("; ")));
    };
    let semicolon = if text[value_end..].trim_start_matches(BLANKS).starts_with(';') { ";" } else { "" };
    let lines = added.iter().map(|property| format!("{}{indent}{property}{semicolon}", line_end(text)));
    insertion(end_of_trailer(text, value_end), lines.collect())
}

fn add_to_empty(text: &str, item: &Item, added: &[String]) -> Splice {
    let brace = Lexer::new(text, item.kind.span.end).find(|token| token.kind == TokenKind::OpenBrace);
    let start = brace.map_or(item.span.end, |brace| brace.span.end.min(item.span.end));
    let inside = &text[start..item.span.end];
    if inside.trim_start_matches(BLANKS) == "}" {
        Splice { span: start..item.span.end - 1, text: format!(" {} ", added.join("; ")) }
    } else if inside.contains(BREAKS) {
        let indent = indent_before(text, item.span.start).unwrap_or_default();
        let lines = added.iter().map(|property| format!("{}{indent}{INDENT}{property}", line_end(text)));
        insertion(end_of_trailer(text, start), lines.collect())
    } else {
        insertion(start, format!(" {};", added.join("; ")))
    }
}

/// Gives no splice if the item lacks the property.
pub fn remove_property(text: &str, item: &Item, key: &str) -> Vec<Splice> {
    remove_properties(text, item, &[key])
}

/// Several of [`remove_property`] on one item.
pub fn remove_properties(text: &str, item: &Item, keys: &[&str]) -> Vec<Splice> {
    let removed = item.properties.iter().filter(|property| keys.contains(&property.key.text.as_str()));
    let spans = removed.map(|property| property.key.span.start..property.value_span.end);
    let with_separator = |span: Span| match text[..span.start].trim_end_matches(BLANKS).strip_suffix(';') {
        Some(before) => deletion(before.trim_end_matches(BLANKS).len()..span.end),
        None => removal(text, span.start..text.len() - text[span.end..].trim_start_matches(is_filler).len()),
    };
    join_neighbours(text, spans).into_iter().map(with_separator).collect()
}

/// A line that is left empty goes too.
pub fn remove_items<'a>(text: &str, items: impl IntoIterator<Item = &'a Item>) -> Vec<Splice> {
    let mut spans: Vec<Span> = items.into_iter().map(|item| item.span.clone()).collect();
    spans.sort_by_key(|span| span.start);
    spans.dedup();
    join_neighbours(text, spans).into_iter().map(|span| removal(text, span)).collect()
}

/// Puts `item_text` on a new line after `item`, or at the end of the text.
pub fn insert_after(text: &str, item: Option<&Item>, item_text: &str) -> Splice {
    let line_end = line_end(text);
    let item_text = with_line_ends(item_text.trim_end(), line_end);
    match item {
        Some(item) => {
            let indent = indent_before(text, item.span.start).unwrap_or_default();
            let at = end_of_trailer(text, item.span.end);
            // The new text may end in a comment, which must not take in the rest of the line.
            let after = if ends_line(text, at) { "" } else { line_end };
            insertion(at, format!("{line_end}{indent}{item_text}{after}"))
        }
        None if indent_before(text, text.len()).is_some() => insertion(text.len(), item_text + line_end),
        None => insertion(text.len(), format!("{line_end}{item_text}")),
    }
}

/// Puts `item_text` where `item` begins, and `item` on the next line.
pub fn insert_before(text: &str, item: &Item, item_text: &str) -> Splice {
    let indent = indent_before(text, item.span.start).unwrap_or(INDENT);
    insertion(item.span.start, with_line_ends(&format!("{}\n{indent}", item_text.trim_end()), line_end(text)))
}

/// The text of an item after those of the splices that lie within it.
pub fn edited(text: &str, item: &Item, splices: &[Splice]) -> String {
    let Span { start, end } = item.span;
    let within = splices.iter().filter(|splice| start <= splice.span.start && splice.span.end <= end);
    let shifted = within.map(|it| Splice { span: it.span.start - start..it.span.end - start, text: it.text.clone() });
    apply(&text[start..end], &Vec::from_iter(shifted))
}

/// Some items of a Submodel, each [`edited`], among all the comments that stand around them in it.
pub fn edited_with_comments<'a>(
    text: &str,
    submodel: &Item,
    items: impl IntoIterator<Item = (&'a Item, &'a [Splice])>,
) -> Vec<String> {
    let comments = |gap: Span| {
        let tokens = Lexer::new(text, gap.start).take_while(move |token| token.span.start < gap.end);
        tokens.filter(|token| token.is_comment()).map(|token| text[token.span].to_owned())
    };
    let (mut lines, mut done) = (Vec::new(), submodel.span.start);
    for (item, splices) in items {
        lines.extend(comments(done..item.span.start));
        done = end_of_trailer(text, item.span.end);
        lines.push(edited(text, item, splices) + &text[item.span.end..done]);
    }
    lines.extend(comments(done..submodel.span.end));
    lines
}

/// Puts items, each on a line of its own, in the place of one.
pub fn replace_item(text: &str, item: &Item, items: &[String]) -> Splice {
    let indent = indent_before(text, item.span.start).unwrap_or_default();
    // The last may end in a comment, which must not take in the rest of the line.
    let is_closed = ends_line(text, item.span.end) || items.last().is_none_or(|last| !last.contains("//"));
    let lines = items.join(&format!("\n{indent}")) + if is_closed { "" } else { "\n" };
    Splice { span: item.span.clone(), text: with_line_ends(&lines, line_end(text)) }
}

/// Puts `item_text` after all else in a Submodel or, with `None`, in the model.
pub fn insert_into(text: &str, syntax: &Syntax, submodel: Option<usize>, item_text: &str) -> Splice {
    let Some(submodel) = submodel else { return insert_after(text, None, item_text) };
    if let Some(last) = syntax.inside(submodel).last() {
        return insert_after(text, Some(last), item_text);
    }
    let end = syntax.items[submodel].span.end;
    let brace = end - usize::from(text[..end].ends_with('}'));
    let before = if indent_before(text, brace).is_some() { "" } else { "\n" };
    insertion(brace, with_line_ends(&format!("{before}{INDENT}{}\n", item_text.trim_end()), line_end(text)))
}

/// A Submodel with these items, each on a line of its own.
pub fn write_submodel(id: &str, items: &[String]) -> String {
    let lines: String = items.iter().map(|item| format!("{INDENT}{item}\n")).collect();
    format!("{} {{ id: {id}\n{lines}}}", Item::SUBMODEL)
}

/// Where both end their lines, each takes its trailing comment along.
pub fn swap_items(text: &str, first: &Item, second: &Item) -> Vec<Splice> {
    if first.span == second.span {
        return Vec::new();
    }
    let whole = [first, second].map(|item| item.span.start..end_of_trailer(text, item.span.end));
    let [first, second] = if whole.iter().all(|span| ends_line(text, span.end)) {
        whole
    } else {
        [first.span.clone(), second.span.clone()]
    };
    vec![
        Splice { span: first.clone(), text: text[second.clone()].into() },
        Splice { span: second, text: text[first].into() },
    ]
}

fn insertion(offset: usize, text: String) -> Splice {
    Splice { span: offset..offset, text }
}

fn deletion(span: Span) -> Splice {
    Splice { span, text: String::new() }
}

/// Deletes `span` with the blanks on one side, or with its whole line.
fn removal(text: &str, span: Span) -> Splice {
    let start = text[..span.start].trim_end_matches(BLANKS).len();
    let end = text.len() - text[span.end..].trim_start_matches(BLANKS).len();
    deletion(match (indent_before(text, span.start), ends_line(text, end)) {
        (Some(_), true) => start..end + leading_break(&text[end..]).map_or(0, str::len),
        (None, true) => start..end,
        (_, false) => span.start..end,
    })
}

fn is_filler(letter: char) -> bool {
    letter == ';' || BLANKS.contains(&letter)
}

fn join_neighbours(text: &str, ordered: impl IntoIterator<Item = Span>) -> Vec<Span> {
    let mut joined: Vec<Span> = Vec::new();
    for span in ordered {
        match joined.last_mut() {
            Some(last) if text[last.end..span.start].chars().all(is_filler) => last.end = span.end,
            _ => joined.push(span),
        }
    }
    joined
}

/// `None` unless `offset` is the first thing on its line.
fn indent_before(text: &str, offset: usize) -> Option<&str> {
    let before = text[..offset].trim_end_matches(BLANKS);
    let starts_line = before.ends_with(BREAKS) || before.trim_end_matches(BYTE_ORDER_MARK).is_empty();
    starts_line.then(|| &text[before.len()..offset])
}

fn ends_line(text: &str, offset: usize) -> bool {
    text[offset..].trim_start_matches(BLANKS).chars().next().is_none_or(|next| BREAKS.contains(&next))
}

/// The end of the semicolons and comments that follow `offset` on its line.
fn end_of_trailer(text: &str, offset: usize) -> usize {
    let mut end = offset;
    for token in Lexer::new(text, offset) {
        if !(token.is_comment() || token.kind == TokenKind::Semicolon) || text[end..token.span.start].contains(BREAKS) {
            break;
        }
        end = token.span.end;
    }
    end
}

#[cfg(test)]
mod tests;
