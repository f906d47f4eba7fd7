//! What a Chart, Histogram, EnsemblePlot or BrentOptimize shows, as series with their scales.

mod answer;
mod build;
mod heat_map;
mod paint;
mod scale;
mod series;
mod study;
#[cfg(test)]
mod tests;
mod tornado;

pub use answer::Exhibit;
pub use scale::Scale;
pub use series::{Series, Style};

/// Making one takes time in proportion to the points; drawing it, to the pixels. So keep it until its view changes.
#[derive(Clone, Debug)]
pub struct Plot {
    pub x: Scale,
    pub x_title: String,
    /// Only where the legend does not say what y is.
    pub y_title: Option<&'static str>,
    pub inputs: Vec<Input>,
    /// From back to front.
    pub series: Vec<Series>,
    /// Runs that stand side by side, all equally wide. Empty where x is one stretch.
    pub slots: Vec<Slot>,
    pub marks: Vec<Mark>,
    x_is_whole: bool,
    /// For 0, 1 and so on, where x is no quantity.
    x_labels: Vec<String>,
    runs: usize,
    /// Whether all inputs' bars have the same edges, and so can stand side by side.
    pub shares_buckets: bool,
    form: Form,
    /// The points that stand for something that can be picked, each with its number.
    spots: Vec<([f64; 2], usize)>,
}

/// What fills the frame.
#[derive(Clone, Debug)]
enum Form {
    Series,
    HeatMap(heat_map::HeatMap),
    Tornado(Vec<tornado::Row>),
}

/// An entry of the legend. Its colour is [`crate::Theme::series`] of its index.
#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    pub scale: Scale,
    is_whole: bool,
}

#[derive(Clone, Debug)]
pub struct Slot {
    /// The x at which its time or count is 0.
    pub start: f64,
    pub label: String,
}

/// A dashed upright line.
#[derive(Clone, Debug)]
pub struct Mark {
    pub x: f64,
    pub input: usize,
    pub label: String,
}

impl Plot {
    /// Whether one y axis does for all inputs.
    pub fn shares_scale(&self) -> bool {
        self.inputs.windows(2).all(|pair| pair[0].scale == pair[1].scale)
    }

    /// The slot that an x lies in, if there are slots, and the time or count within it.
    pub fn locate(&self, x: f64) -> (Option<&Slot>, f64) {
        let slot = self.slots.get(self.slots.partition_point(|slot| slot.start <= x).saturating_sub(1));
        (slot, x - slot.map_or(0.0, |slot| slot.start))
    }

    /// Round values, or the slots' labels at their middles.
    fn x_ticks(&self, steps: usize) -> Vec<(f64, String)> {
        if !self.x_labels.is_empty() {
            return (0..).map(f64::from).zip(self.x_labels.iter().cloned()).collect();
        }
        let [_, second, ..] = &self.slots[..] else {
            return self.x.ticks(steps, if self.x_is_whole { 1.0 } else { 0.0 });
        };
        let shown = self.slots.iter().step_by(self.slots.len().div_ceil(2 * steps));
        shown.map(|slot| (slot.start + second.start / 2.0, slot.label.clone())).collect()
    }
}
