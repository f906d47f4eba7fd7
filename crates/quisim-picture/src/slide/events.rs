//! The event list, with long entries wrapped rather than cut.

use quisim_core::experiment::State;

use super::LEAST_TYPE;
use super::tile::{PADDING, card};
use crate::live::Sight;
use crate::{Anchor, Font, Point, Rect, Shape, Theme, text};

const TYPE: f32 = LEAST_TYPE + 1.0;
const LINE: f32 = 21.0;

pub(super) fn shapes(sight: &Sight, rect: Rect, theme: &Theme, shapes: &mut Vec<Shape>) {
    shapes.push(card(rect, theme));
    let (area, diagram) = (rect.expand(-PADDING), &sight.draft.diagram);
    let mut write = |x: f32, y: f32, words: String, font, ink| {
        shapes.push(Shape::text(Point::new(x, y + LINE / 2.0), Anchor::Left, words, font, TYPE, ink))
    };
    write(area.min.x, area.min.y, "Scheduled".to_owned(), Font::Bold, theme.muted_text);
    let Some((frame, _)) = sight.live.filter(|(frame, _)| frame.progress.state == State::Running) else { return };
    let mut top = area.min.y + LINE + 8.0;
    for (nth, event) in frame.scheduled.iter().enumerate() {
        let heading = format!("{}   {}", diagram.moment(event.time, frame.clock), diagram.short_title(event.block));
        let heading =
            text::wrap(&heading, Font::Bold, TYPE, area.width(), 4).into_iter().map(|line| (line, Font::Bold));
        let lines: Vec<_> = heading
            .chain(
                text::wrap(&event.what, Font::Regular, TYPE, area.width(), 8)
                    .into_iter()
                    .map(|line| (line, Font::Regular)),
            )
            .collect();
        if top + LINE * (lines.len() + 1) as f32 > area.max.y {
            return write(area.min.x, top, "and more".to_owned(), Font::Regular, theme.muted_text);
        }
        for (line, font) in lines {
            write(area.min.x, top, line, font, if nth == 0 && font == Font::Bold { theme.accent } else { theme.text });
            top += LINE;
        }
        top += 8.0;
    }
}
