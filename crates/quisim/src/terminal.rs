//! Text for people. What comes from a model or a file's name must not steer their terminal.

use std::io::{self, Write};

/// Writes [`printable`] text to standard output.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    text.lines().try_for_each(|line| writeln!(stdout, "{}", printable(line)))
}

/// On one line, with one character for each of `text`.
pub fn printable(text: &str) -> String {
    let replace = |letter| match letter {
        '\t' | '\n' | '\r' => ' ',
        _ if steers_terminal(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(replace).collect()
}

/// Control characters, and those that turn the direction of writing around.
pub fn steers_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
