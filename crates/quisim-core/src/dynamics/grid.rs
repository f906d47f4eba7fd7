//! The multiples of `dt`, taken in decimal, so that the third step of 0.1 falls at 0.3.

/// Times this close to a grid point, as a share of `dt`, are on it.
pub(super) const GRID_TOLERANCE: f64 = 1e-9;

/// `dt` is `units / scale`. Both are whole, and so exact, if `dt` has few enough digits.
#[derive(Clone, Copy, Default)]
pub(super) struct Grid {
    pub dt: f64,
    units: f64,
    scale: f64,
}

impl Grid {
    pub fn new(dt: f64) -> Self {
        let scales = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0)).take(23);
        let mut fractions = scales.map(|scale: f64| ((dt * scale).round(), scale));
        let (units, scale) = fractions.find(|&(units, scale)| units < 1e9 && units / scale == dt).unwrap_or((dt, 1.0));
        Self { dt, units, scale }
    }

    #[inline]
    pub fn time(self, point: f64) -> f64 {
        point * self.units / self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grid_times_are_the_decimals_that_people_write() {
        for (dt, hundredths) in [(0.1, 10), (0.01, 1), (0.07, 7), (2.3, 230), (60.0, 6000)] {
            for point in 0..2000 {
                let written: f64 = format!("{}e-2", point * hundredths).parse().unwrap();
                assert_eq!(Grid::new(dt).time(f64::from(point)), written);
            }
        }
        assert_eq!(Grid::new(1.0 / 3.0).time(3.0), 1.0);
    }
}
