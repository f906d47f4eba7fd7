//! Finds the agents of one population near a place. On a grid each cell is a bin.

use super::geometry::{Geometry, Place};

const NONE: u32 = u32::MAX;
const AGENTS_IN_A_BIN: f64 = 2.0;

#[derive(Clone)]
pub(super) struct Bins {
    counts: [isize; 2],
    /// Bins to a unit of length.
    scale: [f64; 2],
    /// With more agents than this it is made anew.
    pub most: usize,
    firsts: Vec<u32>,
    /// By slot: the agents before and after it in its bin.
    chain: Vec<[u32; 2]>,
}

impl Bins {
    pub fn new(geometry: &Geometry, agents: usize) -> Self {
        let ([width, height], wanted) = (geometry.size, (agents as f64 / AGENTS_IN_A_BIN).max(1.0));
        let across = (wanted * width / height).sqrt().round().clamp(1.0, wanted.ceil());
        let counts = if geometry.is_grid { geometry.size } else { [across, (wanted / across).ceil()] };
        Self {
            counts: counts.map(|count| count as isize),
            scale: [counts[0] / width, counts[1] / height],
            most: if geometry.is_grid { usize::MAX } else { 4 * agents + 16 },
            firsts: vec![NONE; (counts[0] * counts[1]) as usize],
            chain: Vec::new(),
        }
    }

    #[inline]
    fn bin(&self, place: Place) -> usize {
        let [x, y] = [0, 1].map(|axis| ((place[axis] * self.scale[axis]) as isize).min(self.counts[axis] - 1));
        (y * self.counts[0] + x) as usize
    }

    #[inline]
    pub fn add(&mut self, slot: usize, place: Place) {
        let bin = self.bin(place);
        let next = std::mem::replace(&mut self.firsts[bin], slot as u32);
        self.chain.resize(self.chain.len().max(slot + 1), [NONE; 2]);
        self.chain[slot] = [NONE, next];
        self.chain.get_mut(next as usize).into_iter().for_each(|next| next[0] = slot as u32);
    }

    #[inline]
    pub fn remove(&mut self, slot: usize, place: Place) {
        let ([before, after], bin) = (self.chain[slot], self.bin(place));
        *self.chain.get_mut(before as usize).map_or(&mut self.firsts[bin], |before| &mut before[1]) = after;
        self.chain.get_mut(after as usize).into_iter().for_each(|after| after[0] = before);
    }

    #[inline]
    pub fn shift(&mut self, slot: usize, from: Place, to: Place) {
        if self.bin(from) != self.bin(to) {
            self.remove(slot, from);
            self.add(slot, to);
        }
    }

    #[inline(always)]
    pub fn for_each_in(&self, bin: usize, mut visit: impl FnMut(usize)) {
        let mut slot = self.firsts[bin] as usize;
        while let Some(&[_, next]) = self.chain.get(slot) {
            visit(slot);
            slot = next as usize;
        }
    }

    /// The length of a bin's longer side.
    pub fn width(&self) -> f64 {
        self.scale[0].min(self.scale[1]).recip()
    }

    /// For each axis, the first bin that a circle touches and how many it does.
    #[inline]
    pub fn around(&self, geometry: &Geometry, center: Place, radius: f64) -> [[isize; 2]; 2] {
        [0, 1].map(|axis| {
            // Rounding must not lose an agent on the very edge.
            let (count, reach) = (self.counts[axis], radius.min(geometry.size[axis]) + 1e-12 * geometry.size[axis]);
            // Adding the count keeps the number above 0, where cutting it off rounds it down.
            let [low, high] =
                [-reach, reach].map(|way| ((center[axis] + way) * self.scale[axis] + count as f64) as isize - count);
            match geometry.wraps {
                true => [if low < 0 { low + count } else { low }, (high - low + 1).min(count)],
                false => [low.clamp(0, count - 1), high.min(count - 1) - low.clamp(0, count - 1) + 1],
            }
        })
    }

    /// `area` is from [`Bins::around`].
    #[inline(always)]
    pub fn for_each_around(&self, [[left, columns], [bottom, rows]]: [[isize; 2]; 2], mut visit: impl FnMut(usize)) {
        let round = |bin: isize, count: isize| if bin >= count { bin - count } else { bin };
        for row in (bottom..bottom + rows).map(|row| round(row, self.counts[1]) * self.counts[0]) {
            (left..left + columns)
                .for_each(|column| self.for_each_in((row + round(column, self.counts[0])) as usize, &mut visit));
        }
    }
}
