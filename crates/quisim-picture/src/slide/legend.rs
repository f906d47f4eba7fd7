//! Who is who: the classes, the sources with a look of their own, and the staff.

use quisim_core::declaration::Role;
use quisim_core::results::overview::Class;

use super::{HEADING, LEAST_TYPE, Slide};
use crate::block::written_color;
use crate::scene::Purpose;
use crate::{Anchor, Color, Font, Point, Pose, Shape, Symbol, text};

pub(super) const ROW: f32 = 30.0;
const MOST_ROWS: usize = 2;
const MOST_ENTRIES: usize = 24;
const PICTURE: f32 = 24.0;
const GAP: f32 = 22.0;

pub(super) struct Entry {
    symbol: &'static Symbol,
    color: Color,
    name: String,
}

impl Entry {
    fn width(&self) -> f32 {
        PICTURE + 4.0 + text::width(&self.name, Font::Regular, LEAST_TYPE) + GAP
    }
}

impl Slide<'_> {
    fn entries(&self) -> Vec<Entry> {
        let (diagram, cast, theme) = (&self.sight.draft.diagram, self.sight.cast, self.theme);
        let new = |symbol, color, name: &str| Entry {
            symbol,
            color,
            name: text::elide(name, Font::Regular, LEAST_TYPE, 200.0),
        };
        let sources = || self.scene.places.iter().filter(|place| diagram.blocks[place.block].role() == Role::Source);
        let own_color =
            |block: usize| written_color(&diagram.blocks[block], "color").filter(|color| *color != Color::hex(0));
        let mut entries: Vec<Entry> = Vec::new();
        // An entity's own colour wins over that of its class.
        if let Some(attribute) =
            diagram.group_by().filter(|_| sources().any(|source| own_color(source.block).is_none()))
        {
            let named = |(&colour, class): (&usize, &Class)| match class {
                Class::Text(name) => new(cast.usual(), theme.series(colour), name),
                Class::Number(_) => new(cast.usual(), theme.series(colour), &format!("{attribute} {class}")),
            };
            entries.extend(self.sight.live.into_iter().flat_map(|(frame, _)| &frame.classes).map(named));
        }
        let has_classes = diagram.group_by().is_some();
        for source in sources().filter(|source| !has_classes || own_color(source.block).is_some()).take(MOST_ENTRIES) {
            let entry = new(
                cast.of_block(source.block).unwrap_or(cast.usual()),
                own_color(source.block).unwrap_or(theme.entity),
                &source.name,
            );
            if entries.iter().all(|other| (other.symbol, other.color) != (entry.symbol, entry.color)) {
                entries.push(entry);
            }
        }
        if entries.len() == 1 && !has_classes {
            entries.clear();
        }
        for home in self.scene.places.iter().filter(|place| place.purpose == Purpose::Home).take(MOST_ENTRIES) {
            let look = home.staff_look(theme).filter(|_| diagram.blocks[home.block].scope.is_none());
            entries.extend(look.map(|(symbol, color)| new(symbol, color, &home.name)));
        }
        entries
    }

    /// With classes there is a row from the start, so that the stage does not move when the first entity comes.
    pub(super) fn legend_rows(&self) -> Vec<Vec<Entry>> {
        let mut rows: Vec<Vec<Entry>> = self.sight.draft.diagram.group_by().map(|_| Vec::new()).into_iter().collect();
        for entry in self.entries() {
            match rows.last_mut() {
                Some(row) if row.iter().chain([&entry]).map(Entry::width).sum::<f32>() <= self.inside().width() => {
                    row.push(entry)
                }
                _ => rows.push(vec![entry]),
            }
        }
        rows.truncate(MOST_ROWS);
        rows
    }

    pub(super) fn legend(&self, shapes: &mut Vec<Shape>) {
        let top =
            self.inside().min + Point::new(0.0, if self.title.is_some() { HEADING } else { 0.0 } + ROW / 2.0 - 5.0);
        for (row, entries) in self.legend_rows().into_iter().enumerate() {
            let mut at = top + Point::new(0.0, ROW * row as f32);
            for entry in entries {
                shapes.push(entry.symbol.shape(
                    at + Point::new(PICTURE / 2.0, 0.0),
                    PICTURE,
                    entry.color,
                    Pose::default(),
                ));
                let (name_at, width) = (at + Point::new(PICTURE + 4.0, 0.0), entry.width());
                shapes.push(Shape::text(
                    name_at,
                    Anchor::Left,
                    entry.name,
                    Font::Regular,
                    LEAST_TYPE,
                    self.theme.muted_text,
                ));
                at.x += width;
            }
        }
    }
}
