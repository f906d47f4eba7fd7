//! What could be typed at a place in the text.

use quisim_core::base::diagnostic::Span;
use quisim_core::declaration::{Attribute, Kind};
use quisim_core::graph::{Diagram, Level};
use quisim_core::graph::{LinkKind, Setting};
use quisim_core::lang::Item;
use quisim_core::lang::{self, Token, TokenKind};
use quisim_core::model::Draft;
use quisim_core::{Datum, blocks};

use crate::document::edit;
use crate::widgets::completions::{self, Hint};

const MOST: usize = 50;

#[derive(Default)]
pub(super) struct Completion {
    /// The beginning of the word, as typed so far.
    pub typed: Span,
    pub suggestions: Vec<Hint>,
}

fn suggestion(word: &str, suffix: &'static str, detail: &'static str) -> Hint {
    Hint { word: word.to_owned(), suffix, detail: detail.to_owned() }
}

pub(super) fn complete(draft: &Draft, cursor: usize) -> Completion {
    let text = &*draft.text;
    let definition = draft.syntax.item_at(cursor).and_then(|item| draft.syntax.items[item].parent);
    let instance = definition.and_then(|definition| draft.diagram.instances_of(definition).next());
    let level = &Level::of(&draft.diagram, instance);
    if let Some(code) = code_around(draft, cursor) {
        let (start, suggestions) = completions::at(&text[code.clone()], cursor - code.start, (draft, level), false);
        return Completion { typed: code.start + start..cursor, suggestions };
    }
    let mut tokens = lang::tokens(text);
    tokens.truncate(tokens.partition_point(|token| token.span.start < cursor));
    let is_word = |kind| matches!(kind, TokenKind::Name | TokenKind::Key | TokenKind::Type | TokenKind::Keyword);
    let typed = match tokens.last() {
        Some(last) if last.span.end == cursor && is_word(last.kind) => last.span.clone(),
        Some(last) if last.span.end > cursor || last.span.end == cursor && !is_punctuation(last.kind) => {
            return Completion::default();
        }
        _ => cursor..cursor,
    };
    tokens.retain(|token| token.span.start < typed.start && token.kind != TokenKind::Comment);
    let mut suggestions = candidates(draft, &level.diagram, &tokens);
    let lowered = text[typed.clone()].to_lowercase();
    suggestions.retain(|suggestion| suggestion.word.to_lowercase().contains(&lowered));
    suggestions
        .sort_by_cached_key(|it| (it.word != text[typed.clone()], !it.word.to_lowercase().starts_with(&lowered)));
    // Nothing is left to offer for a finished word, and Enter should break the line.
    if suggestions.first().is_some_and(|first| first.word == text[typed.clone()] && first.suffix.is_empty()) {
        suggestions.clear();
    }
    suggestions.truncate(MOST);
    Completion { typed, suggestions }
}

/// The inside of the quotes, if the cursor is in a block's code.
fn code_around(draft: &Draft, cursor: usize) -> Option<Span> {
    let item = draft.syntax.item_at(cursor)?;
    let block = draft.diagram.blocks.iter().find(|block| block.item == item)?;
    let is_code = |it: &&Setting| {
        matches!((it.attribute.kind, &it.value), (Kind::Code | Kind::Expression, Datum::Text(_)))
            || block.formula(it.attribute.name).is_some()
    };
    let mut insides = block.settings.iter().filter(is_code).map(|setting| setting.span.start + 1..setting.span.end - 1);
    insides.find(|inside| (inside.start..=inside.end).contains(&cursor) && draft.text.get(inside.clone()).is_some())
}

fn is_punctuation(kind: TokenKind) -> bool {
    matches!(
        kind,
        TokenKind::Dot | TokenKind::Colon | TokenKind::Semicolon | TokenKind::OpenBrace | TokenKind::CloseBrace
    )
}

fn candidates(draft: &Draft, diagram: &Diagram, before: &[Token]) -> Vec<Hint> {
    let word = |token: &Token| &draft.text[token.span.clone()];
    let brace = before.iter().rposition(|token| matches!(token.kind, TokenKind::OpenBrace | TokenKind::CloseBrace));
    let Some(brace) = brace.filter(|&brace| {
        brace > 0 && before[brace].kind == TokenKind::OpenBrace && word(&before[brace - 1]) != Item::SUBMODEL
    }) else {
        let links = [suggestion("Pipe", " { ", "Carries entities."), suggestion("Wire", " { ", "Carries values.")];
        return links
            .into_iter()
            .chain(blocks::declarations().map(|it| suggestion(it.name, " { ", it.summary)))
            .chain(edit::submodels(draft).map(|(_, id)| suggestion(id, " { ", "One of the model's Submodels.")))
            .chain([
                suggestion(Item::SUBMODEL, " { ", "Blocks and links that can be used many times."),
                suggestion(Item::PARAMETER, " { ", "In a Submodel: a value that each instance can set."),
                suggestion(Item::PORT, " { ", "In a Submodel: a socket that its instances have."),
            ])
            .collect();
    };
    let kind = word(&before[brace - 1]);
    let link = [LinkKind::Pipe, LinkKind::Wire].into_iter().find(|link| link.name() == kind);
    let side = |key: &Token| match word(key) {
        "from" => Some(link?.source_side()),
        "to" => Some(link?.target_side()),
        _ => None,
    };
    let attributes: Vec<&Attribute> = match link {
        Some(link) => link.attributes().collect(),
        None => blocks::declaration(kind).into_iter().flat_map(|declaration| declaration.all_attributes()).collect(),
    };
    match &before[brace + 1..] {
        [.., key, _, id, dot] if dot.kind == TokenKind::Dot => {
            let ports = diagram.find(word(id)).zip(side(key)).map(|(block, side)| diagram.blocks[block].ports(side));
            ports.into_iter().flatten().map(|port| suggestion(&port.name(), "", port.socket.meaning)).collect()
        }
        [.., key, colon] if colon.kind == TokenKind::Colon => match side(key) {
            Some(side) => (diagram.blocks.iter().filter(|block| block.has_id && !block.ports(side).is_empty()))
                .map(|block| suggestion(&block.id, ".", block.declaration.name))
                .collect(),
            None => attributes
                .iter()
                .filter(|attribute| attribute.answers_to(word(key)))
                .flat_map(|it| values(it))
                .collect(),
        },
        inside => {
            let ends: &[_] =
                if link.is_some() { &[("from", "The source."), ("to", "The target.")] } else { &[("id", "Its name.")] };
            let all = ends.iter().copied().chain(attributes.iter().map(|attribute| (attribute.name, attribute.help)));
            let is_set = |name| inside.iter().any(|token| token.kind == TokenKind::Key && word(token) == name);
            let instance =
                diagram.blocks.iter().filter_map(|block| block.instance.as_ref()).find(|it| it.submodel == kind);
            let parameters = instance.into_iter().flat_map(|it| &it.parameters).map(|it| (&*it.name, "A Parameter."));
            let all = all.map(|(name, help)| -> (&str, _) { (name, help) }).chain(parameters);
            all.filter(|(name, _)| !is_set(*name)).map(|(name, help)| suggestion(name, ": ", help)).collect()
        }
    }
}

fn values(attribute: &Attribute) -> Vec<Hint> {
    let words: &[&str] = match attribute.kind {
        Kind::OneOf(words, _) => return words.iter().map(|word| suggestion(&format!("\"{word}\""), "", "")).collect(),
        Kind::Bool => &["true", "false"],
        _ if attribute.accept(&f64::INFINITY.into()).is_ok() => &["Infinity"],
        _ => &[],
    };
    words.iter().map(|word| suggestion(word, "", "")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first suggestion at the `|`.
    fn first(text: &str) -> Option<String> {
        let text = format!("Arrive {{ id: door }}\nQueue {{ id: line }}\n{text}");
        let completion = complete(&Draft::new(&text.replace('|', "")), text.find('|').unwrap());
        completion.suggestions.first().map(|first| format!("{}{}", first.word, first.suffix))
    }

    #[test]
    fn types_attributes_ids_and_sockets_are_completed() {
        assert_eq!(first("Perf|").unwrap(), "Perform { ");
        assert_eq!(first("Perform { id: p; cap| }").unwrap(), "capacity: ");
        assert_eq!(first("Perform { preemptive: t| }").unwrap(), "true");
        assert_eq!(first("Pipe { from: d|").unwrap(), "door.");
        assert_eq!(first("Pipe { from: door.outlet; to: line.| }").unwrap(), "inlet");
        assert_eq!(first("Wire { from: line.wait| }").unwrap(), "measureWait");
        assert_eq!(first("Flow { rate: '1 + NS(\"li|\")' }").unwrap(), "line");
        assert_eq!(first("Function { code: 'M[0] = PULSET|' }").unwrap(), "PULSETRAIN(");
        assert_eq!(["// Perf|", "Note { text: 'Perf|' }", "Pipe { to: line.inlet| }"].map(first), [None, None, None]);
    }
}
