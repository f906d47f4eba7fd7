//! A row for each copy of a block with dimensions.

use quisim_core::Datum;
use quisim_core::declaration::Role;
use quisim_core::graph::Attributes;

use super::{Sight, words};
use crate::geometry::{Point, Rect};
use crate::{Anchor, Font, Shape, Theme, text};

impl Sight<'_> {
    /// In a run the first measure, and at rest the starting levels. `None` if there are no such values.
    pub(crate) fn copy_shapes(
        &self,
        index: usize,
        area: Rect,
        least_row: f32,
        theme: &Theme,
        shapes: &mut Vec<Shape>,
    ) -> Option<()> {
        let block = Some(&self.draft.diagram.blocks[index]).filter(|block| block.has_dimensions())?;
        let room = ((area.height() / least_row) as usize).max(1);
        let names = self.draft.diagram.copy_names(index, room + 1);
        let start = block.constant("init");
        let values: Vec<&Datum> = match self.live.and_then(|(frame, _)| frame.block(index)?.measures.first()) {
            Some(Datum::List(values)) => values.iter().collect(),
            _ if block.role() == Role::Stock => start.leaves(),
            _ => return None,
        };
        let shown = if names.len() > room { room - 1 } else { names.len() };
        let pitch = (area.height() / names.len().min(room).max(1) as f32).min(1.7 * least_row);
        let peak = self.live.and_then(|(_, playback)| playback.peaks.get(&index).copied()).unwrap_or(0.0);
        let (size, peak) = (0.72 * least_row, values.iter().map(|value| value.number().abs()).fold(peak, f64::max));
        let row = |row: usize| {
            Rect::at(area.min + Point::new(0.0, pitch * row as f32), Point::new(area.width(), pitch - 1.5))
        };
        for (place, name) in names[..shown].iter().enumerate() {
            let (rect, value) =
                (row(place), values.get(place).or(values.first()).map_or(Datum::Undefined, |&it| it.clone()));
            let share = Some((value.number().abs() / peak) as f32).filter(|share| share.is_finite()).unwrap_or(0.0);
            shapes.push(Shape::filled(
                Rect::at(rect.min, Point::new(rect.width() * share, rect.height())),
                2.0,
                theme.accent.faded(0.22),
            ));
            let figure = text::elide(&words::short_value(&value), Font::Bold, size, 0.55 * rect.width());
            let name =
                text::elide(name, Font::Regular, size, rect.width() - text::width(&figure, Font::Bold, size) - size);
            shapes.push(Shape::text(
                Point::new(rect.min.x + 3.0, rect.center().y),
                Anchor::Left,
                name,
                Font::Regular,
                size,
                theme.text,
            ));
            shapes.push(Shape::text(
                Point::new(rect.max.x - 3.0, rect.center().y),
                Anchor::Right,
                figure,
                Font::Bold,
                size,
                theme.text,
            ));
        }
        if shown < names.len() {
            let more = values
                .len()
                .checked_sub(shown)
                .filter(|more| *more > 1)
                .map_or("and more".to_owned(), |more| format!("and {more} more"));
            shapes.push(Shape::text(row(shown).center(), Anchor::Center, more, Font::Regular, size, theme.muted_text));
        }
        Some(())
    }
}
