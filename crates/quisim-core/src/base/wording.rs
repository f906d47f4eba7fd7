//! Turns of phrase that messages share.

use std::borrow::Borrow;

/// Such as "a, b and c".
pub(crate) fn listed(words: &[impl Borrow<str>]) -> String {
    match words {
        [] => String::new(),
        [only] => only.borrow().to_owned(),
        [others @ .., last] => format!("{} and {}", others.join(", "), last.borrow()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_word_follows_an_and() {
        assert_eq!([0, 1, 2, 3].map(|count| listed(&["a", "b", "c"][..count])), ["", "a", "a and b", "a, b and c"]);
    }
}
