//! A line of a plot, thinned out to what the screen can show.

/// Points are summed up in chunks of this many, so that thinning need not read them all.
const CHUNK: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Each value holds until the next point.
    Stairs,
    Line,
    /// A faint line behind the others.
    Underlay,
    /// A line with a dot at each point.
    Dots,
    /// A bar from each point to the next one's x. The last point is only an edge.
    Bars,
    /// Dots without a line.
    Scatter,
    /// A ring around each point, to single it out.
    Rings,
    /// A line with end caps between the points of each pair.
    ErrorBars,
}

#[derive(Clone, Debug)]
pub struct Series {
    /// Which input of the block it shows, and so its colour and its scale.
    pub input: usize,
    pub style: Style,
    /// Its place among the runs that a Chart shows.
    pub run: usize,
    points: Vec<[f64; 2]>,
    /// The indices of each chunk's lowest and highest point.
    extremes: Vec<[usize; 2]>,
}

impl Series {
    /// `points` are in rising order of x. Those that are not finite are left out.
    pub(super) fn new(input: usize, style: Style, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let points: Vec<_> = points.into_iter().filter(|[x, y]| x.is_finite() && y.is_finite()).collect();
        let chunk = |start: usize| {
            (start..points.len().min(start + CHUNK)).fold([start; 2], |so_far, at| widen(&points, so_far, at))
        };
        Self { input, style, run: 0, extremes: (0..points.len()).step_by(CHUNK).map(chunk).collect(), points }
    }

    pub(super) fn in_run(self, run: usize) -> Self {
        Self { run, ..self }
    }

    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }

    /// The indices of the lowest and the highest point in a range of them, which is not empty.
    fn extremes_of(&self, start: usize, end: usize) -> [usize; 2] {
        let (first, last) = (start.div_ceil(CHUNK), end / CHUNK);
        let widen = |so_far, at| widen(&self.points, so_far, at);
        if first >= last {
            return (start..end).fold([start; 2], widen);
        }
        let summed = self.extremes[first..last].iter().flatten().copied();
        (start..first * CHUNK).chain(summed).chain(last * CHUNK..end).fold([start; 2], widen)
    }

    /// The lowest and the highest y.
    pub(super) fn y_range(&self) -> Option<[f64; 2]> {
        (!self.points.is_empty()).then(|| self.extremes_of(0, self.points.len()).map(|at| self.points[at][1]))
    }

    /// The line across a range of x that is `columns` pixels wide, with the corners of its stairs. Each column keeps
    /// its first, lowest, highest and last point, so it looks as if all were drawn.
    pub fn line(&self, [from, to]: [f64; 2], columns: usize) -> Vec<[f64; 2]> {
        let first_from = |x: f64| self.points.partition_point(|point| point[0] < x);
        let (mut start, end) = (first_from(from), self.points.partition_point(|point| point[0] <= to));
        let mut kept: Vec<usize> = start.checked_sub(1).into_iter().collect();
        let width = (to - from) / columns.max(1) as f64;
        while start < end {
            let edge = from + width * (((self.points[start][0] - from) / width).floor() + 1.0);
            let stop = if width > 0.0 { first_from(edge).clamp(start + 1, end) } else { end };
            let [low, high] = self.extremes_of(start, stop);
            kept.extend([start, low.min(high), low.max(high), stop - 1]);
            start = stop;
        }
        kept.extend((end < self.points.len()).then_some(end));
        kept.dedup();
        let mut line: Vec<[f64; 2]> = Vec::with_capacity(2 * kept.len());
        for mut point in kept.into_iter().map(|at| self.points[at]) {
            if let (Style::Stairs | Style::Bars, Some(&[since, held])) = (self.style, line.last()) {
                // A line that turns straight back on itself would be drawn as a wedge.
                point[0] = point[0].max(since + width / 50.0);
                line.push([point[0], held]);
            }
            line.push(point);
        }
        line.dedup();
        line
    }

    /// The point that holds at x, or for a plain line the nearest; `None` outside the series.
    pub fn point_at(&self, x: f64) -> Option<[f64; 2]> {
        let after = self.points.partition_point(|point| point[0] <= x);
        let (before, next) = (self.points[after.checked_sub(1)?], self.points.get(after));
        match (self.style, next) {
            (_, None) => (before[0] == x).then_some(before),
            (Style::Stairs | Style::Bars, _) => Some(before),
            (_, Some(&next)) => Some(if x - before[0] <= next[0] - x { before } else { next }),
        }
    }
}

fn widen(points: &[[f64; 2]], [low, high]: [usize; 2], at: usize) -> [usize; 2] {
    let y = points[at][1];
    [if y < points[low][1] { at } else { low }, if y > points[high][1] { at } else { high }]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_the_peaks() {
        let y = |at: u32| match at {
            123_457 => 99.0,
            200_001 => -99.0,
            _ => f64::from(at % 7),
        };
        let series = Series::new(0, Style::Line, (0..300_000).map(|at| [f64::from(at), y(at)]));
        let line = series.line([0.0, 300_000.0], 200);
        assert!(line.len() <= 800 && line.contains(&[123_457.0, 99.0]) && line.contains(&[200_001.0, -99.0]));
        assert!(line.is_sorted_by_key(|point| point[0] as i64));
        assert_eq!(series.y_range(), Some([-99.0, 99.0]));
    }

    #[test]
    fn stairs_reach_across_a_range_without_points() {
        let series = Series::new(0, Style::Stairs, [[0.0, 1.0], [1.0, 2.0], [9.0, 5.0], [10.0, 0.0]]);
        assert_eq!(series.line([3.0, 4.0], 100), [[1.0, 2.0], [9.0, 2.0], [9.0, 5.0]]);
        assert_eq!([series.point_at(8.9), series.point_at(11.0)], [Some([1.0, 2.0]), None]);
    }
}
