//! Values that follow the clock.

use super::arithmetic::numbers;
use crate::base::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pattern {
    Step,
    Pulse,
    Train,
    Ramp,
}

/// The straight part of a pattern from some time on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece {
    /// The value at the time `origin`.
    pub value: f64,
    pub origin: f64,
    pub slope: f64,
    /// When the next jump or corner comes.
    pub until: f64,
}

impl Piece {
    pub fn flat(value: f64, until: f64) -> Self {
        Self { value, origin: 0.0, slope: 0.0, until }
    }

    pub fn lasting(value: f64) -> Self {
        Self::flat(value, f64::INFINITY)
    }

    pub fn at(&self, time: f64) -> f64 {
        if self.slope == 0.0 { self.value } else { self.value + self.slope * (time - self.origin).max(0.0) }
    }
}

impl Pattern {
    pub fn piece(self, arguments: &[Value], time: f64, dt: f64) -> Piece {
        if numbers(arguments).enumerate().any(|(index, number)| number.is_nan() && (self, index) != (Self::Ramp, 2)) {
            return Piece::lasting(f64::NAN);
        }
        let mut given = numbers(arguments);
        let [a, b, c, d] = [(); 4].map(|()| given.next().unwrap_or(f64::NAN));
        let or_dt = |width: f64| if width == 0.0 || width.is_nan() { dt } else { width };
        match self {
            Self::Step => block(a, b, f64::INFINITY, time),
            Self::Pulse if arguments.len() == 3 => block(a, b, b + c, time),
            Self::Pulse => block(1.0, a, a + or_dt(b), time),
            Self::Train => train(a, or_dt(b), c, d, time),
            Self::Ramp => ramp(a, b, c.min(f64::INFINITY), time),
        }
    }
}

fn block(height: f64, start: f64, end: f64, time: f64) -> Piece {
    if end <= start.max(time) || height == 0.0 {
        Piece::lasting(0.0)
    } else if time < start {
        Piece::flat(0.0, start)
    } else {
        Piece::flat(height, end)
    }
}

fn train(start: f64, width: f64, repeat: f64, end: f64, time: f64) -> Piece {
    if repeat <= 0.0 || repeat == f64::INFINITY || width < 0.0 {
        return block(1.0, start, end.min(start + width), time);
    } else if repeat <= width {
        return block(1.0, start, end, time);
    }
    let begin = |pulse: f64| start + pulse * repeat;
    let last = cycle(time, start, repeat).max(0.0);
    let pulse = if time < begin(last) + width { last } else { last + 1.0 };
    block(1.0, begin(pulse), end.min(begin(pulse) + width), time)
}

/// The last whole `k` with `start + k * period <= time`, by the very sums that give the edges.
pub(super) fn cycle(time: f64, start: f64, period: f64) -> f64 {
    let guess = ((time - start) / period).floor();
    [guess + 1.0, guess].into_iter().find(|k| start + k * period <= time).unwrap_or(guess - 1.0)
}

fn ramp(slope: f64, start: f64, end: f64, time: f64) -> Piece {
    if end <= start || slope == 0.0 {
        Piece::lasting(0.0)
    } else if time < start {
        Piece::flat(0.0, start)
    } else if time < end {
        Piece { value: 0.0, origin: start, slope, until: end }
    } else {
        Piece::lasting(slope * (end - start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_train_with_inexact_times_switches_at_each_edge_it_foretells() {
        let arguments = [0.1, 0.2, 0.3, 300.05].map(Value::from);
        let (mut time, mut values) = (0.0, Vec::new());
        while time < f64::INFINITY {
            let piece = Pattern::Train.piece(&arguments, time, 1.0);
            values.push(piece.value);
            time = piece.until;
        }
        assert_eq!(values.len(), 2001);
        assert!(values.iter().enumerate().all(|(index, &value)| value == (index % 2) as f64));
    }
}
