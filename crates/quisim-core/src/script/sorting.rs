//! The one sort for a comparator. Each comparison is a step of the code, so boa and the fast machine make the same ones.

/// Stable, and keeps every item whatever `precedes` answers.
pub(super) fn merge_sort<T: Clone, E>(
    items: &mut [T],
    mut precedes: impl FnMut(&T, &T) -> Result<bool, E>,
) -> Result<(), E> {
    sort_halves(items, &mut Vec::new(), &mut precedes)
}

fn sort_halves<T: Clone, E>(
    items: &mut [T],
    left: &mut Vec<T>,
    precedes: &mut impl FnMut(&T, &T) -> Result<bool, E>,
) -> Result<(), E> {
    let middle = items.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    sort_halves(&mut items[..middle], left, precedes)?;
    sort_halves(&mut items[middle..], left, precedes)?;
    left.extend_from_slice(&items[..middle]);
    let (mut right, mut to) = (middle, 0);
    for item in left.drain(..) {
        while right < items.len() && precedes(&items[right], &item)? {
            items.swap(to, right);
            (to, right) = (to + 1, right + 1);
        }
        items[to] = item;
        to += 1;
    }
    Ok(())
}
