//! Finds what lies near a place without looking at everything.

use std::collections::HashMap;

use crate::geometry::Rect;

const CELL: f32 = 256.0;

/// Of a crowd piled on one spot, only so many are known.
const MOST_IN_A_CELL: usize = 64;

/// An area of more cells than this is compared with everything.
const MOST_CELLS: f32 = 4096.0;

/// Takes time in proportion to the areas that it is given, as far as that pays.
pub(crate) struct Spatial<T> {
    items: Vec<(Rect, T)>,
    cells: HashMap<(i32, i32), Vec<usize>>,
    vast: Vec<usize>,
}

impl<T> Default for Spatial<T> {
    fn default() -> Self {
        Self { items: Vec::new(), cells: HashMap::new(), vast: Vec::new() }
    }
}

impl<T> Spatial<T> {
    pub fn insert(&mut self, rect: Rect, item: T) {
        self.vast.extend(is_vast(rect).then_some(self.items.len()));
        for cell in cells(rect) {
            let members = self.cells.entry(cell).or_default();
            if members.len() < MOST_IN_A_CELL {
                members.push(self.items.len());
            }
        }
        self.items.push((rect, item));
    }

    /// What reaches into an area, each thing once.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = &(Rect, T)> {
        let filed = cells(area).flat_map(move |here| {
            let members = self.cells.get(&here).into_iter().flatten().map(|&index| &self.items[index]);
            let first_shared = move |rect: &Rect| (cell(rect.min.x.max(area.min.x)), cell(rect.min.y.max(area.min.y)));
            members.filter(move |(rect, _)| first_shared(rect) == here)
        });
        let (all, vast) = if is_vast(area) { (&self.items[..], &[][..]) } else { (&[][..], &self.vast[..]) };
        filed
            .chain(all)
            .chain(vast.iter().map(|&index| &self.items[index]))
            .filter(move |(rect, _)| rect.intersects(area))
    }
}

fn is_vast(rect: Rect) -> bool {
    (rect.width() / CELL + 1.0) * (rect.height() / CELL + 1.0) > MOST_CELLS
}

fn cell(coordinate: f32) -> i32 {
    (coordinate / CELL).floor() as i32
}

/// A vast area has none.
fn cells(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    let rows = (cell(rect.min.y)..=cell(rect.max.y)).take_while(move |_| !is_vast(rect));
    rows.flat_map(move |y| (cell(rect.min.x)..=cell(rect.max.x)).map(move |x| (x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vast_things_and_areas_are_found_without_their_cells() {
        let (mut spatial, small, vast) =
            (Spatial::default(), Rect::new(0.0, 0.0, 9.0, 9.0), Rect::new(5.0, 5.0, 1e7, 1e7));
        spatial.insert(small, "small");
        spatial.insert(vast, "vast");
        assert_eq!(spatial.cells.len(), 1);
        for area in [small, vast] {
            assert_eq!(Vec::from_iter(spatial.within(area).map(|(_, name)| *name)), ["small", "vast"]);
        }
        assert_eq!(spatial.within(Rect::new(-9.0, -9.0, -1.0, -1.0)).count(), 0);
    }
}
