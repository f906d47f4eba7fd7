//! Lists and quotations for the reader's messages.

/// Joins the first few items, and counts the rest.
pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    let mut items = items.fuse();
    let first = items.by_ref().take(12).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

pub(super) fn list_rows(numbers: impl Iterator<Item = usize>) -> String {
    list(numbers.map(|number| format!("row {number}")))
}

/// A user's text, short and without control characters.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
