//! A block's state in a few words, and that of all the blocks in an instance or a collapsed Group.

use crate::Rect;
use crate::{Anchor, BlockView, Font, Glance, Picture, Point, Shape, Theme, text};
use quisim_core::declaration::Role;
use quisim_core::experiment::{Activity, EntityTag};
use quisim_core::graph::Block;
use quisim_core::results::View;
use quisim_runner::message::BlockState;

use super::status::capacity;
use super::{Sight, words};

const RADIUS: f32 = 6.5;
const MOST_ENTITIES_DRAWN: usize = 12;

#[derive(Default)]
struct Summary<'a> {
    inside: usize,
    waiting: usize,
    busy: usize,
    /// Of the servers. It is infinite if one has no limit.
    places: f64,
    is_stuck: bool,
    /// Each with the block that holds it.
    entities: Vec<(usize, &'a EntityTag, Activity)>,
}

impl<'a> Summary<'a> {
    fn add(&mut self, (index, block): (usize, &Block), state: &'a BlockState) {
        let (count, entities) = (state.holding.count, &state.holding.entities);
        self.inside += count;
        match block.role() {
            Role::Line => self.waiting += count,
            Role::Server => (self.busy, self.places) = (self.busy + count, self.places + capacity(block, state)),
            _ => {}
        }
        let is_blocked =
            block.role() != Role::Line && entities.iter().any(|(_, activity)| *activity == Activity::Blocked);
        self.is_stuck |= is_blocked || state.units.as_ref().is_some_and(|units| units.down > 0);
        self.entities.extend(entities.iter().map(|(tag, activity)| (index, tag, *activity)));
    }

    /// As many as fit in a row, each with its place.
    fn seated(&self, body: Rect) -> impl Iterator<Item = (Point, (usize, &'a EntityTag, Activity))> {
        const PITCH: f32 = 2.0 * RADIUS + 2.0;
        let count = self.entities.len().min((body.width() / PITCH) as usize);
        let center =
            move |place: usize| body.center() + Point::new(PITCH * ((count - 1) as f32 / 2.0 - place as f32), 1.0);
        (0..count).map(center).zip(self.entities.iter().copied())
    }

    fn servers(&self, between: &str) -> String {
        let of =
            if self.places.is_finite() { format!("{between}{}", text::number(self.places)) } else { String::new() };
        format!("{}{of}", words::count(self.busy as u64))
    }
}

impl Sight<'_> {
    /// The blocks of the whole diagram whose state shows on a block of the level.
    pub fn shown_on(&self, block: usize, picture: &Picture) -> Vec<usize> {
        let (level, view) = (self.level, &picture.blocks[block]);
        let own = if view.is_frame { Vec::new() } else { picture.frames.with_contents([block]) };
        let wholes = own.into_iter().map(|block| level.blocks[block]);
        wholes.flat_map(|whole| [whole].into_iter().chain(level.whole.holders_in(whole))).collect()
    }

    fn summary(&self, block: usize, picture: &Picture) -> Option<Summary<'_>> {
        let (frame, mut summary) = (self.live?.0, Summary::default());
        let holders = self.shown_on(block, picture).into_iter().map(|whole| (whole, &self.level.whole.blocks[whole]));
        for (whole, block) in holders.filter(|(_, block)| block.role().holds_entities()) {
            summary.add((whole, block), frame.block(whole)?);
        }
        let followed = summary.entities.iter().position(|(_, tag, _)| Some(tag.number) == frame.followed());
        followed.into_iter().for_each(|place| summary.entities.swap(0, place));
        summary.entities.truncate(MOST_ENTITIES_DRAWN);
        Some(summary)
    }

    /// For an instance or a collapsed Group. `None` if it shows its settings just now.
    pub(super) fn summary_shapes(
        &self,
        block: usize,
        picture: &Picture,
        theme: &Theme,
        shapes: &mut Vec<Shape>,
    ) -> Option<()> {
        let holds = |&whole: &usize| self.level.whole.blocks[whole].role().holds_entities();
        let summary = self.summary(block, picture).filter(|_| self.shown_on(block, picture).iter().any(holds))?;
        let BlockView { body, rect, .. } = picture.blocks[block];
        let mut write = |y: f32, line: String, font, size, ink| {
            let line =
                text::elide(&line, font, size, if y < body.min.y + 20.0 { body.width() } else { rect.width() - 8.0 });
            shapes.push(Shape::text(Point::new(body.center().x, y), Anchor::Center, line, font, size, ink));
        };
        let top = body.center().y - 20.0;
        let ink = if summary.is_stuck { theme.error } else { theme.text };
        write(top, format!("{} inside", words::count(summary.inside as u64)), Font::Bold, 14.0, ink);
        let detail = format!("{} waiting · {} busy", words::count(summary.waiting as u64), summary.servers(" of "));
        write(top + 40.0, detail, Font::Regular, 10.0, theme.muted_text);
        for (center, (_, tag, _)) in summary.seated(body) {
            self.token(tag, center, RADIUS).shapes(theme, shapes);
        }
        Some(())
    }

    /// The entity that is drawn at a point of an instance or a collapsed Group, with the block that holds it.
    pub(super) fn summarised_at(
        &self,
        block: usize,
        picture: &Picture,
        point: Point,
    ) -> Option<(usize, u64, Activity)> {
        let summary = self.summary(block, picture)?;
        let (_, (holder, tag, activity)) =
            summary.seated(picture.blocks[block].body).find(|(center, _)| center.distance(point) <= RADIUS + 1.0)?;
        Some((holder, tag.number, activity))
    }

    /// What a block of the level says from far away.
    pub fn glance(&self, index: usize, picture: &Picture, theme: &Theme) -> Glance {
        let Some(summary) = self.summary(index, picture) else { return Glance::default() };
        let (whole, count) = (self.level.blocks[index], |count: usize| words::count(count as u64));
        let (block, state) = (&self.level.whole.blocks[whole], self.live.and_then(|(frame, _)| frame.block(whole)));
        let measure = |name| Some(words::short_value(state?.measures.get(block.port(name)?.0)?));
        let units = state.and_then(|state| state.units.as_ref());
        let figure = match block.role() {
            _ if let Some(sheet) = self.sheet(whole) => main_figure(&sheet.view),
            Role::Server => Some(summary.servers("/")),
            Role::Line | Role::Store => Some(count(summary.inside)),
            Role::Instance | Role::Frame => {
                Some(count(summary.inside)).filter(|_| summary.inside > 0 || summary.places > 0.0)
            }
            Role::Resource => units.map(|units| {
                units.capacity.iter().fold(count(units.working), |working, &all| format!("{working}/{}", count(all)))
            }),
            Role::Source | Role::Sink | Role::Passage | Role::Transition => measure("measureNumPassed"),
            Role::Population | Role::State => measure("measureCount"),
            Role::Downtime => measure("measureDown").map(|down| format!("{down} down")),
            Role::Stock | Role::Flow | Role::Variable | Role::Relay | Role::Constant => {
                state.and_then(|state| state.measures.first()).map(words::short_value)
            }
            _ => None,
        };
        let is_stuck = summary.is_stuck || units.is_some_and(|units| units.down > 0);
        let entities = summary.entities.iter().map(|(_, tag, _)| super::token::fill(tag, theme)).collect();
        Glance { figure: figure.unwrap_or_default(), alert: is_stuck.then_some(theme.error), entities }
    }
}

fn main_figure(view: &View) -> Option<String> {
    let (_, estimate) = view.estimates().into_iter().next().filter(|(_, estimate)| !estimate.mean.is_nan())?;
    Some(text::number(estimate.mean))
}
