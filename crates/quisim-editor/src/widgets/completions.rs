//! What could be typed next in a block's code: the library's functions, the blocks, and what follows a dot.

use quisim_core::graph::Level;
use quisim_core::graph::{Block, Diagram};
use quisim_core::model::Draft;
use quisim_core::script::library;

/// Fewer letters match too much.
const SHORTEST_WORD: usize = 2;

pub(crate) struct Hint {
    pub word: String,
    /// Typed along with the word.
    pub suffix: &'static str,
    pub detail: String,
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}

/// The text before its last word, and that word.
fn split(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(is_word).len())
}

/// Where the word that ends at `cursor` begins, and the hints that could replace it. `is_asked` wants them all.
pub(crate) fn at(code: &str, cursor: usize, (draft, level): (&Draft, &Level), is_asked: bool) -> (usize, Vec<Hint>) {
    let (before, typed) = split(&code[..cursor]);
    let fits = |word: &str| word != typed && word.to_lowercase().starts_with(&typed.to_lowercase());
    let mut hints = match before.strip_suffix(['"', '\'']).map(|call| call.trim_end_matches(['\\', ' '])) {
        Some(call) if let Some(call) = call.strip_suffix('(') => ids(split(call.trim_end()).1, &level.diagram),
        _ if let Some(owner) = before.strip_suffix('.') => members(owner, draft, level),
        // A word that stands elsewhere too is a variable, or has been typed in full.
        _ if code.split(|letter| !is_word(letter)).filter(|word| *word == typed).count() > 1 && !is_asked => Vec::new(),
        _ if typed.len() < SHORTEST_WORD && !is_asked => Vec::new(),
        _ => functions().into_iter().chain(level.bare_names().map(named)).chain(parameters(level)).collect(),
    };
    let is_finished = hints.iter().any(|hint| hint.word == typed && hint.suffix.is_empty());
    hints.retain(|hint| !is_finished && (fits(&hint.word) || hint.word == typed));
    hints.sort_by_key(|hint| (!hint.word.starts_with(typed), hint.word.len()));
    (before.len(), hints)
}

fn functions() -> Vec<Hint> {
    let hints = |function: &'static library::Function| {
        let (suffix, signature) = (if function.is_value() { "" } else { "(" }, function.signature());
        let detail =
            if function.is_value() { function.help.to_owned() } else { signature[function.name.len()..].to_owned() };
        function.names().map(move |name| Hint { word: name.to_owned(), suffix, detail: detail.clone() })
    };
    library::functions().flat_map(hints).collect()
}

fn ids(function: &str, diagram: &Diagram) -> Vec<Hint> {
    let Some(function) = library::find(function) else { return Vec::new() };
    let blocks = diagram.blocks.iter().filter(|block| block.has_id && function.can_name(block.declaration));
    blocks.map(named).collect()
}

fn named(block: &Block) -> Hint {
    Hint { word: block.id.clone(), suffix: "", detail: block.type_name().to_owned() }
}

fn parameters(level: &Level) -> impl Iterator<Item = Hint> {
    let parameters = level.instance().into_iter().flat_map(|it| &it.parameters);
    parameters.map(|parameter| Hint { word: parameter.name.clone(), suffix: "", detail: "Parameter".to_owned() })
}

/// What can follow the name that `code` ends in.
fn members(code: &str, draft: &Draft, level: &Level) -> Vec<Hint> {
    let hint = |(word, detail): (String, &str)| Hint { word, suffix: "", detail: detail.to_owned() };
    match &code[code.trim_end_matches(|letter| is_word(letter) || letter == '.').len()..] {
        "entity" => draft.entity_attributes().into_iter().map(|name| hint((name, "of the entity"))).collect(),
        id => level.members_of(id).into_iter().map(hint).collect(),
    }
}

#[cfg(test)]
mod tests {
    use quisim_core::model::Draft;

    use super::*;

    #[test]
    fn functions_and_the_ids_that_fit_them_are_offered() {
        let draft = Draft::new("Stock { id: tank } Table { id: tariff } Assign { code: 'entity.size = 1' }");
        let words = |code: &str| -> Vec<String> {
            at(code, code.len(), (&draft, &Level::of(&draft.diagram, None)), false)
                .1
                .into_iter()
                .map(|hint| hint.word + hint.suffix)
                .collect()
        };
        assert_eq!(words("M[0] = smo"), ["SMOOTH(", "SMOOTH3("]);
        assert_eq!(words("2 * LEVEL(\"ta"), ["tank"]);
        assert_eq!(words("TS( '"), ["tariff"]);
        assert_eq!(words("1 + tank.lev"), ["level"]);
        assert_eq!(words("2 * entity.si"), ["size"]);
        assert!(words("1 + tan").contains(&"tank".to_owned()));
        assert!(
            ["let step = 1; x = step", "Math.ma", "s", "TIME", "LEVEL('tank"].iter().all(|code| words(code).is_empty())
        );
    }
}
