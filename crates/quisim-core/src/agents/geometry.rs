//! The coordinates of a Space: its edges, its cells and its shortest ways.

use std::ops::{Range, RangeInclusive};

use crate::graph::{Attributes, Block};

pub(super) type Place = [f64; 2];

#[derive(Clone, Copy, Default)]
pub(super) struct Geometry {
    pub size: [f64; 2],
    pub is_grid: bool,
    pub wraps: bool,
    /// Of a neighbourhood, in cells.
    pub radius: isize,
    has_diagonals: bool,
    /// The same as `size`, on a grid.
    cells: [isize; 2],
}

/// The way along a heading. It is exact at right angles.
pub(super) fn direction(degrees: f64) -> [f64; 2] {
    let quarters = (degrees / 90.0).floor();
    let (sine, cosine) = libm::sincos((degrees - 90.0 * quarters).to_radians());
    [[cosine, sine], [-sine, cosine], [-cosine, -sine], [sine, -cosine]][quarters as usize % 4]
}

/// From 0 up to, but not including, `whole`.
#[inline]
pub(super) fn wrapped(number: f64, whole: f64) -> f64 {
    if (0.0..whole).contains(&number) { number + 0.0 } else { number.rem_euclid(whole) % whole + 0.0 }
}

impl Geometry {
    pub fn of(space: &Block) -> Self {
        let size = space.numbers("size").try_into().unwrap_or([1.0; 2]);
        Self {
            size,
            is_grid: space.flag("grid"),
            wraps: space.flag("wrap"),
            radius: space.number("radius").min(size[0] + size[1]) as isize,
            has_diagonals: space.flag("diagonals"),
            cells: size.map(|side| side as isize),
        }
    }

    /// 0 without a grid.
    pub fn cell_count(&self) -> usize {
        if self.is_grid { (self.size[0] * self.size[1]) as usize } else { 0 }
    }

    /// Where a coordinate comes to rest. NaN if there is no telling.
    #[inline]
    pub fn settled(&self, axis: usize, coordinate: f64) -> f64 {
        let (size, coordinate) = (self.size[axis], if self.is_grid { (coordinate + 0.5).floor() } else { coordinate });
        if self.wraps { wrapped(coordinate, size) } else { coordinate.clamp(0.0, size - f64::from(self.is_grid)) + 0.0 }
    }

    /// The shortest way round. A tie is negative.
    #[inline(always)]
    pub fn offset(&self, axis: usize, from: f64, to: f64) -> f64 {
        let (straight, size) = (to - from, self.size[axis]);
        let half = if self.wraps { 0.5 * size } else { f64::INFINITY };
        straight - if straight >= half { size } else { 0.0 } + if straight < -half { size } else { 0.0 }
    }

    #[inline(always)]
    pub fn squared_distance(&self, from: Place, to: Place) -> f64 {
        let [x, y] = [self.offset(0, from[0], to[0]), self.offset(1, from[1], to[1])];
        x * x + y * y
    }

    #[inline]
    pub fn cell(&self, [x, y]: Place) -> usize {
        (y as isize * self.cells[0] + x as isize) as usize
    }

    #[inline]
    pub fn place_of(&self, cell: usize) -> Place {
        let (cell, row) = (cell as u32, self.cells[0] as u32);
        [f64::from(cell % row), f64::from(cell / row)]
    }

    /// `None` beyond the edge.
    pub fn cell_beside(&self, place: Place, offset: [f64; 2]) -> Option<usize> {
        let aim = [0, 1].map(|axis| (place[axis] + offset[axis] + 0.5).floor());
        let settled = [0, 1].map(|axis| self.settled(axis, aim[axis]));
        (settled == aim || self.wraps && settled.iter().all(|it| it.is_finite())).then(|| self.cell(settled))
    }

    /// The steps along an axis that lead to different cells, at most `reach` of them either way.
    #[inline]
    fn steps(&self, axis: usize, from: isize, reach: isize) -> RangeInclusive<isize> {
        let size = self.cells[axis];
        let [back, on] = if self.wraps { [size / 2, (size - 1) / 2] } else { [from, size - 1 - from] };
        -back.min(reach)..=on.min(reach)
    }

    /// Over the cells of a neighbourhood.
    #[inline(always)]
    pub fn sum_around(&self, place: Place, by_cell: &[u32]) -> u32 {
        #[inline(always)]
        fn square<const SIDE: usize>(from_corner: &[u32], width: usize) -> u32 {
            let mut columns = [0; SIDE];
            for row in 0..SIDE {
                let cells = &from_corner[row * width..][..SIDE];
                for column in 0..SIDE {
                    columns[column] += cells[column];
                }
            }
            columns.into_iter().sum()
        }
        let ([x, y], [width, height], radius) = (place.map(|it| it as i32 as isize), self.cells, self.radius);
        let is_square = self.has_diagonals && x.min(y) >= radius && x + radius < width && y + radius < height;
        let (own, mut sum) = (y * width + x, 0);
        // The usual sizes get loops of a known length, which need no branches.
        match radius {
            1 if is_square => sum = square::<3>(&by_cell[(own - width - 1) as usize..], width as usize),
            2 if is_square => sum = square::<5>(&by_cell[(own - 2 * width - 2) as usize..], width as usize),
            _ => self.for_each_run(place, |cells| sum += by_cell[cells].iter().sum::<u32>()),
        }
        sum - by_cell[own as usize]
    }

    /// The cells of a neighbourhood and the one in its middle, in runs.
    #[inline(always)]
    pub fn for_each_run(&self, place: Place, mut visit: impl FnMut(Range<usize>)) {
        let ([x, y], [width, height]) = (place.map(|it| it as isize), self.cells);
        let rows = self.steps(1, y, self.radius);
        for up in *rows.start()..*rows.end() + 1 {
            let row =
                width * (y + up + if y + up < 0 { height } else { 0 } - if y + up >= height { height } else { 0 });
            let steps = self.steps(0, x, self.radius - if self.has_diagonals { 0 } else { up.abs() });
            let (first, end) = (x + steps.start(), x + steps.end() + 1);
            visit((row + first.max(0)) as usize..(row + end.min(width)) as usize);
            if first < 0 {
                visit((row + first + width) as usize..(row + width) as usize);
            } else if end > width {
                visit(row as usize..(row + end - width) as usize);
            }
        }
    }
}
