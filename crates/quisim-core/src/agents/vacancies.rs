//! The empty cells of a grid, of which `JUMP` picks one at once.

use crate::math::random::SmallStream;

#[derive(Clone, Default)]
pub(super) struct Vacancies {
    empty: Vec<u32>,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Cell {
    agents: u32,
    /// Its place among the empty ones, while it is.
    seat: u32,
}

impl Vacancies {
    pub fn reset(&mut self, cells: usize) {
        self.empty.clear();
        self.empty.extend(0..cells as u32);
        self.cells.clear();
        self.cells.extend((0..cells as u32).map(|seat| Cell { agents: 0, seat }));
    }

    #[inline]
    pub fn pick(&self, stream: &mut SmallStream) -> Option<usize> {
        self.empty.get(stream.below(self.empty.len())).map(|&cell| cell as usize)
    }

    #[inline]
    pub fn enter(&mut self, cell: usize) {
        let Cell { agents, seat } = self.cells[cell];
        self.cells[cell].agents += 1;
        if agents == 0 {
            self.empty.swap_remove(seat as usize);
            self.empty.get(seat as usize).into_iter().for_each(|&moved| self.cells[moved as usize].seat = seat);
        }
    }

    #[inline]
    pub fn leave(&mut self, cell: usize) {
        self.cells[cell].agents -= 1;
        if self.cells[cell].agents == 0 {
            self.cells[cell].seat = self.empty.len() as u32;
            self.empty.push(cell as u32);
        }
    }
}
