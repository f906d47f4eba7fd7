//! Finding things by a few typed letters.

use quisim_core::declaration::Declaration;
use quisim_core::declaration::Role;
use quisim_examples::Example;

/// Something that can be found.
pub(crate) struct Terms {
    /// What it is called, in lower case.
    names: Vec<String>,
    /// Other words for it, the most telling first.
    keywords: Vec<String>,
    description: String,
}

impl Terms {
    pub fn new(name: &str, description: &str) -> Self {
        Self { names: vec![name.to_lowercase()], keywords: Vec::new(), description: description.to_lowercase() }
    }

    pub fn of_block(declaration: &Declaration) -> Self {
        let names = [declaration.name, declaration.title(), display_name(declaration)];
        Self {
            names: names.iter().chain(&declaration.other_name).map(|name| name.to_lowercase()).collect(),
            keywords: declaration.keywords.iter().map(|word| word.to_lowercase()).collect(),
            description: declaration.summary.to_lowercase(),
        }
    }

    pub fn of_example(example: &Example) -> Self {
        let mut terms = Self::new(example.title(), &format!("{} {}", example.summary(), example.section));
        terms.names.extend([example.name.to_owned(), format!("{}.qml", example.name)]);
        terms
    }

    /// Lower is better.
    fn rank(&self, query: &str) -> Option<u8> {
        let has_word = |word: &str| {
            self.names.iter().chain(&self.keywords).chain([&self.description]).any(|text| text.contains(word))
        };
        let tests = [
            query.is_empty() || self.names.iter().any(|name| name == query),
            self.keywords.iter().any(|word| word == query),
            self.names.iter().any(|name| name.starts_with(query)),
            self.keywords.iter().any(|word| word.starts_with(query)),
            self.names.iter().any(|name| name.contains(query)),
            query.split_whitespace().all(has_word),
        ];
        (0..).zip(tests).find_map(|(rank, holds)| holds.then_some(rank))
    }
}

/// The indices of the matches, best first.
pub(crate) fn find<'a>(query: &str, candidates: impl Iterator<Item = &'a Terms>) -> Vec<usize> {
    let query = query.trim().to_lowercase();
    let mut found: Vec<_> =
        candidates.enumerate().filter_map(|(index, terms)| Some((terms.rank(&query)?, index))).collect();
    found.sort_unstable();
    found.into_iter().map(|(_, index)| index).collect()
}

/// The type's name without the prefix that all of its group share.
pub(crate) fn display_name(declaration: &Declaration) -> &'static str {
    let is_scenery = declaration.role == Role::Scenery;
    if is_scenery { declaration.title() } else { declaration.name.strip_prefix("Random").unwrap_or(declaration.name) }
}

#[cfg(test)]
mod tests {
    use quisim_core::blocks;

    use super::*;

    #[test]
    fn short_names_and_everyday_words_find_their_blocks() {
        let declarations: Vec<_> = blocks::declarations().collect();
        let terms: Vec<_> = declarations.iter().map(|declaration| Terms::of_block(declaration)).collect();
        let best = |query| declarations[find(query, terms.iter())[0]].name;
        assert_eq!(["Exp", "unif", "PwLin"].map(best), ["RandomExponential", "RandomUniform", "RandomPiecewiseLinear"]);
        assert_eq!(["server", "source", "batch"].map(best), ["Perform", "Arrive", "Batch"]);
        assert!(declarations.iter().all(|declaration| best(declaration.name) == declaration.name));
    }
}
