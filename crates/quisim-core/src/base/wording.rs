//! Turns of phrase that messages share.

use std::borrow::Borrow;

/// Such as "a, b and c".
pub fn listed(words: &[impl Borrow<str>]) -> String {
    match words {
        [] => String::new(),
        [only] => only.borrow().to_owned(),
        [others @ .., last] => format!("{} and {}", others.join(", "), last.borrow()),
    }
}

/// Such as "replication 9 of 0–9". Runs count from 0, as in tables and in Steering's RN, and the range shows that.
pub fn numbered(noun: &str, number: u64, count: u64) -> String {
    format!("{noun} {number} of 0–{}", count.saturating_sub(1).max(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_word_follows_an_and() {
        assert_eq!([0, 1, 2, 3].map(|count| listed(&["a", "b", "c"][..count])), ["", "a", "a and b", "a, b and c"]);
    }
}
