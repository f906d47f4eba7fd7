//! Finds what lies near a place without looking at everything.

use std::collections::HashMap;

use crate::geometry::Rect;

const CELL: f32 = 256.0;

/// Of a crowd piled on one spot, only so many are known.
const MOST_IN_A_CELL: usize = 64;

/// Takes time in proportion to the areas that it is given.
pub(crate) struct Spatial<T> {
    items: Vec<(Rect, T)>,
    cells: HashMap<(i32, i32), Vec<usize>>,
}

impl<T> Default for Spatial<T> {
    fn default() -> Self {
        Self { items: Vec::new(), cells: HashMap::new() }
    }
}

impl<T> Spatial<T> {
    pub fn insert(&mut self, rect: Rect, item: T) {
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
        cells(area).flat_map(move |here| {
            let members = self.cells.get(&here).into_iter().flatten().map(|&index| &self.items[index]);
            let first_shared = move |rect: &Rect| (cell(rect.min.x.max(area.min.x)), cell(rect.min.y.max(area.min.y)));
            members.filter(move |(rect, _)| rect.intersects(area) && first_shared(rect) == here)
        })
    }
}

fn cell(coordinate: f32) -> i32 {
    (coordinate / CELL).floor() as i32
}

fn cells(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
    (cell(rect.min.y)..=cell(rect.max.y)).flat_map(move |y| (cell(rect.min.x)..=cell(rect.max.x)).map(move |x| (x, y)))
}
