//! How much code may ask for. The depths suit a stack of 64 MB.

/// Brackets inside one another.
pub(super) const BRACKETS: usize = 100;

/// Operators and keywords that build on one another in one statement.
pub(super) const CHAIN: usize = 2000;

/// Loop rounds plus calls in one evaluation, or from one `yield` to the next.
pub(super) const STEPS: u32 = if cfg!(any(test, fuzzing)) { 20_000 } else { 10_000_000 };

/// Calls inside one another.
pub(super) const CALL_DEPTH: usize = 1000;

/// Lists and objects inside one another, in a value that leaves the code or is turned into text.
pub(super) const DATA_DEPTH: usize = 100;

/// Items plus characters in a value that leaves the code.
pub(super) const VALUE_SIZE: usize = 1_000_000;

/// Characters that one call of `console.log` prints.
pub(super) const PRINTED_CHARACTERS: usize = 500;
