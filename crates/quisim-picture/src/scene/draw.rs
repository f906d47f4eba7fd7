//! The scene as shapes.

use quisim_core::blocks::types;
use quisim_core::declaration::Role;
use quisim_core::experiment::{Activity, UnitState};
use quisim_core::graph::{Attributes, Block};
use quisim_runner::message::BlockState;

use super::crowd::{Figure, Key};
use super::place::ROAD;
use super::seats::{FURNITURE, RING, Seats};
use super::{Place, Prop, Purpose, Scene, Walkway, props, way};
use crate::block::written_color;
use crate::live::{Sight, Token, pill, status};
use crate::picture::filling;
use crate::text::LINE_HEIGHT;
use crate::{Anchor, Color, Curve, Font, Point, Pose, Rect, Shape, Stroke, Theme, cross, text};

const RADIUS: f32 = 10.0;
const WALKWAY: f32 = 16.0;
const BEND: f32 = 14.0;

/// Chairs or stations in one place.
const MOST_MARKED: usize = 400;

/// How the scene is seen.
#[derive(Clone, Copy)]
pub struct Lens<'a> {
    pub theme: &'a Theme,
    /// The smallest size of type, in scene units. Names grow to it, or give way to those of their rooms.
    pub least_type: f32,
    pub visible: Rect,
}

pub(super) struct Painter<'a> {
    pub scene: &'a Scene,
    pub sight: &'a Sight<'a>,
    pub lens: Lens<'a>,
    pub theme: &'a Theme,
    pub shapes: &'a mut Vec<Shape>,
}

impl Scene {
    /// From back to front.
    pub fn shapes(&self, sight: &Sight, lens: Lens) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let mut painter = Painter { scene: self, sight, lens, theme: lens.theme, shapes: &mut shapes };
        let places = || self.places.iter().filter(|place| place.rect.expand(40.0).intersects(lens.visible));
        let (captions, floors): (Vec<&Prop>, Vec<&Prop>) =
            self.props.iter().partition(|prop| self.diagram.blocks[prop.item].is(types::SCENE_CAPTION));
        floors.into_iter().for_each(|prop| painter.floor(prop));
        places().filter(|place| place.purpose == Purpose::Room).for_each(|room| painter.room(room));
        let is_in_sight = |walkway: &Walkway| {
            walkway.corners.windows(2).any(|leg| Rect::between(leg[0], leg[1]).expand(WALKWAY).intersects(lens.visible))
        };
        let is_shown = |walkway: &Walkway| walkway.item.is_none_or(|item| self.diagram.blocks[item].flag("visible"));
        let walkways = || self.walkways.iter().filter(|walkway| is_in_sight(walkway) && is_shown(walkway));
        walkways().for_each(|walkway| painter.walkway(walkway));
        walkways().for_each(|walkway| painter.arrow(walkway));
        places().filter(|place| place.purpose != Purpose::Room).for_each(|place| painter.place(place));
        captions.into_iter().for_each(|caption| painter.caption(caption));
        places().for_each(|place| painter.labels(place));
        painter.figures();
        shapes
    }
}

impl<'a> Painter<'a> {
    pub fn block(&self, index: usize) -> &'a Block {
        &self.scene.diagram.blocks[index]
    }

    pub fn state(&self, place: &Place) -> Option<&'a BlockState> {
        self.sight.live?.0.block(place.block)
    }

    fn own_color(&self, place: &Place, attribute: &str) -> Option<Color> {
        written_color(self.block(place.item?), attribute)
    }

    /// A line's width, which grows so that it still shows from far away.
    fn hair(&self, width: f32) -> f32 {
        width * (self.lens.least_type / 26.0).max(1.0)
    }

    /// A floor plan shines through what lies on it.
    fn cover(&self) -> f32 {
        if self.scene.props.first().is_some_and(|prop| prop.image.is_some()) { 0.7 } else { 1.0 }
    }

    fn floor(&mut self, Prop { item, rect, image }: &Prop) {
        if let Some(image) = image {
            self.shapes.push(Shape::Image { image: image.clone(), rect: *rect });
            return self
                .shapes
                .extend(self.theme.is_dark.then(|| Shape::filled(*rect, 0.0, self.theme.canvas.faded(0.72))));
        }
        let room = self.block(*item);
        let fill =
            written_color(room, "fillColor").map_or(Color::NONE, |fill| self.theme.tint(fill, self.theme.canvas));
        let stroke = Stroke::new(4.0, written_color(room, "borderColor").unwrap_or(self.theme.wire));
        self.shapes.push(Shape::Rect { rect: *rect, radii: [RADIUS; 4], fill, stroke });
        let size = self.lens.least_type.max(20.0);
        let name = text::elide(room.label().unwrap_or_default(), Font::Bold, size, rect.width() - 28.0);
        let ink = written_color(room, "color").unwrap_or(self.theme.muted_text);
        self.write(rect.min + Point::new(14.0, 8.0 + 0.7 * size), Anchor::Left, name, Font::Bold, size, ink);
    }

    pub fn write(&mut self, at: Point, anchor: Anchor, words: String, font: Font, size: f32, ink: Color) {
        self.shapes.extend((!words.is_empty()).then(|| Shape::text(at, anchor, words, font, size, ink)));
    }

    fn caption(&mut self, prop: &Prop) {
        let (lines, size) = props::caption_lines(self.block(prop.item));
        let (size, ink) = (
            size.max(self.lens.least_type),
            written_color(self.block(prop.item), "color").unwrap_or(self.theme.muted_text),
        );
        for (row, line) in lines.into_iter().enumerate() {
            self.write(
                prop.rect.min + Point::new(0.0, LINE_HEIGHT * size * (row as f32 + 0.5)),
                Anchor::Left,
                line,
                Font::Bold,
                size,
                ink,
            );
        }
    }

    fn room(&mut self, room: &Place) {
        let tint = written_color(self.block(room.block), "color");
        let fill = self
            .own_color(room, "fillColor")
            .or(tint.map(|tint| tint.faded(0.06)))
            .unwrap_or(self.theme.block.faded(self.cover()));
        let edge = self
            .own_color(room, "borderColor")
            .or(tint.map(|tint| tint.faded(0.6)))
            .unwrap_or(self.theme.wire.faded(0.7));
        self.shapes.push(Shape::Rect {
            rect: room.rect,
            radii: [RADIUS + 4.0; 4],
            fill,
            stroke: Stroke::new(self.hair(3.0), edge),
        });
    }

    fn strip(&mut self, corners: &[Point], width: f32, color: Color) {
        self.shapes.push(Shape::Curve { curve: Curve::rounded(corners, BEND), stroke: Stroke::new(width, color) });
    }

    fn is_pipe(&self, walkway: &Walkway) -> bool {
        self.block(walkway.ends[0]).role() == Role::Stock
    }

    fn walkway(&mut self, walkway: &Walkway) {
        let usual = if self.is_pipe(walkway) {
            self.theme.accent.faded(0.25).over(self.theme.canvas)
        } else {
            self.theme.hover
        };
        let color = walkway.item.and_then(|item| written_color(self.block(item), "color")).unwrap_or(usual);
        self.strip(&walkway.corners, WALKWAY, color);
    }

    /// Just before the place that a walkway leads to.
    fn arrow(&mut self, walkway: &Walkway) {
        let length = way::length(&walkway.corners);
        if length >= 16.0 {
            let [tail, tip] = [3.0, -3.0]
                .map(|offset: f32| way::along(&walkway.corners, 1.0 - ((length / 2.0).min(13.0) + offset) / length));
            let across = Point::new(tail.y - tip.y, tip.x - tail.x) * 0.8;
            let stroke = Stroke::new(2.2, self.theme.wire.faded(0.7).over(self.theme.hover));
            self.shapes.push(Shape::Line { points: vec![tail + across, tip, tail - across], stroke });
        }
    }

    /// The colour of a place's card.
    pub fn fill(&self, place: &Place) -> Color {
        let (state, theme) = (self.state(place).filter(|_| place.purpose == Purpose::Stations), self.theme);
        let is_blocked =
            |state: &BlockState| state.holding.entities.iter().any(|(_, activity)| *activity == Activity::Blocked);
        match state {
            Some(state) if state.units.as_ref().is_some_and(|units| units.down > 0) => theme.error_fill,
            Some(state) if is_blocked(state) => theme.warning_fill,
            _ => self.own_color(place, "fillColor").map_or(theme.panel, |fill| theme.tint(fill, theme.panel)),
        }
    }

    fn place(&mut self, place: &Place) {
        if !place.is_open_track(&self.scene.diagram) {
            let stroke =
                Stroke::new(self.hair(1.5), self.own_color(place, "borderColor").unwrap_or(self.theme.block_border));
            self.shapes.push(Shape::Rect {
                rect: place.rect,
                radii: [RADIUS; 4],
                fill: self.fill(place).faded(self.cover()),
                stroke,
            });
        }
        let seating = self.sight.live.and_then(|(_, playback)| playback.crowd.seating.get(&place.block).copied());
        let seats = seating.map_or_else(|| place.seats(place.planned.clamp(1, 48)), |(seats, _)| seats);
        match place.purpose {
            Purpose::Gate => self.gate(place),
            Purpose::Line => self.chairs(place, &seats),
            Purpose::Stations => self.stations(place, &seats),
            Purpose::Track => self.track(place),
            Purpose::Home => self.home(place, &seats, seating.is_some()),
            Purpose::Tank if self.block(place.block).has_dimensions() => {
                self.sight.copy_shapes(
                    place.block,
                    place.floor(),
                    1.4 * self.lens.least_type.max(15.0),
                    self.theme,
                    self.shapes,
                );
            }
            Purpose::Tank => self.tank(place),
            Purpose::Count => self.count(place),
            Purpose::Field => {
                if self.sight.space_shapes(place.block, place.floor(), self.theme, self.shapes).is_none() {
                    self.shapes.push(Shape::filled(place.floor(), 0.0, self.theme.block));
                }
            }
            Purpose::Room => {}
        }
    }

    fn furniture_ink(&self) -> Color {
        self.theme.wire.faded(0.6).over(self.theme.panel)
    }

    fn gate(&mut self, place: &Place) {
        let (floor, pose) = (place.floor(), Pose { is_mirrored: place.faces_left, is_striding: false });
        let is_empty = self.state(place).is_none_or(|state| state.holding.count == 0);
        let is_source = self.block(place.block).role() == Role::Source;
        let of_entities = self.sight.cast.of_block(place.block).filter(|_| is_source && self.sight.live.is_none());
        let sign = of_entities.or(place.symbol).filter(|_| is_empty);
        self.shapes.extend(sign.map(|sign| {
            sign.shape(
                floor.center(),
                floor.height().min(floor.width()).min(1.1 * place.figure_size),
                self.furniture_ink(),
                pose,
            )
        }));
    }

    /// Where there is room for few, each seat is marked.
    fn chairs(&mut self, place: &Place, seats: &Seats) {
        let (count, ink) = (
            if place.planned > 0 { place.planned.min(seats.count) } else { seats.count },
            self.theme.block_border.faded(0.6),
        );
        for center in (0..count.min(MOST_MARKED)).map(|seat| seats.center(seat)) {
            let pad = Rect::around(
                center + Point::new(0.0, 0.44 * seats.size),
                Point::new(0.42 * place.figure_aspect, 0.06) * seats.size,
            );
            match place.symbol {
                Some(symbol) => self.shapes.push(symbol.shape(
                    center + Point::new(0.0, 0.18 * seats.size),
                    place.figure_aspect.min(0.8) * 1.1 * seats.size,
                    ink,
                    Pose::default(),
                )),
                None => self.shapes.extend((place.planned > 0).then(|| Shape::filled(pad, 3.0, ink))),
            }
        }
    }

    fn stations(&mut self, place: &Place, seats: &Seats) {
        let (state, theme, size) = (self.state(place), self.theme, seats.size);
        let occupied =
            self.sight.live.zip(state).map(|((_, playback), state)| playback.crowd.occupied(state)).unwrap_or_default();
        let mut failed = state.map_or(0, status::empty_failed_places);
        let is_stranded = |number: &u64| {
            state.and_then(|state| state.units.as_ref()).is_some_and(|units| units.stranded.contains(number))
        };
        for seat in (0..seats.count.min(MOST_MARKED)).rev() {
            let is_down = occupied.get(&seat).map_or(failed > 0, is_stranded);
            let (center, pose) =
                (place.in_station(seats, seat, RING / 2.0), Pose { is_mirrored: place.faces_left, is_striding: false });
            let stroke =
                Stroke::new((size / 12.0).min(4.0), if is_down { theme.error } else { theme.block_border.faded(0.6) });
            if !occupied.contains_key(&seat) && (place.planned > 0 || place.symbol.is_some() || is_down) {
                self.shapes.push(Shape::Circle { center, radius: 0.62 * size, fill: Color::NONE, stroke });
            }
            if is_down && !occupied.contains_key(&seat) {
                failed -= 1;
                cross(Rect::around(center, Point::new(size, size) * 0.25), theme, self.shapes);
            }
            let ink = if is_down {
                theme.error
            } else if occupied.contains_key(&seat) {
                theme.wire
            } else {
                self.furniture_ink()
            };
            self.shapes.extend(
                place
                    .symbol
                    .map(|it| it.shape(place.in_station(seats, seat, RING + FURNITURE / 2.0), 1.1 * size, ink, pose)),
            );
            let ink = theme.resource(0).faded(if occupied.contains_key(&seat) { 1.0 } else { 0.45 });
            self.shapes
                .extend(place.attendant.map(|it| it.shape(center + place.beside(0, size), size, ink, Pose::default())));
        }
    }

    /// A belt with rollers, or a road with a broken line.
    fn track(&mut self, place: &Place) {
        let (theme, is_belt) = (self.theme, self.block(place.block).is(types::CONVEYOR));
        let is_down = self.state(place).and_then(|state| state.units.as_ref()).is_some_and(|units| units.down > 0);
        let (edge, fill) = if is_down {
            (theme.error, theme.error_fill)
        } else {
            (theme.block_border, self.own_color(place, "fillColor").unwrap_or(theme.hover))
        };
        self.strip(&place.path, 2.0 * ROAD + 3.0, if is_belt { theme.wire } else { edge });
        self.strip(&place.path, 2.0 * ROAD - 1.0, if is_down { fill } else { theme.tint(fill, theme.hover) });
        let length = way::length(&place.path);
        let marks = (length / if is_belt { 14.0 } else { 34.0 }).clamp(1.0, 300.0) as u16;
        for share in (0..marks).map(|mark| (f32::from(mark) + 0.5) / f32::from(marks)) {
            let [behind, ahead] =
                [-7.0, 7.0].map(|offset: f32| way::along(&place.path, share + offset / length.max(1.0)));
            let (middle, across) = (behind.lerp(ahead, 0.5), Point::new(behind.y - ahead.y, ahead.x - behind.x) * 0.8);
            let [from, to] = if is_belt { [middle + across, middle - across] } else { [behind, ahead] };
            self.shapes.push(Shape::segment(from, to, Stroke::new(2.0, theme.wire.faded(0.45))));
        }
    }

    fn unit_ink(&self, resource: usize) -> Color {
        self.scene.place(resource).and_then(|home| home.tint).map_or(self.theme.accent, |tint| tint.color(self.theme))
    }

    /// In a run, a unit that is away leaves its shadow.
    fn home(&mut self, place: &Place, seats: &Seats, is_live: bool) {
        let ink = if is_live { self.theme.block_border.faded(0.45) } else { self.unit_ink(place.block) };
        let units = place.symbol.into_iter().flat_map(|symbol| (0..seats.count).map(move |seat| (symbol, seat)));
        self.shapes
            .extend(units.map(|(symbol, seat)| symbol.shape(seats.center(seat), seats.size, ink, Pose::default())));
    }

    fn count(&mut self, place: &Place) {
        let (floor, size) = (place.floor(), self.lens.least_type.max(28.0));
        let bar = Rect::new(floor.min.x, floor.max.y - 16.0, floor.max.x, floor.max.y - 6.0);
        if self.sight.share_shapes(place.block, bar, self.theme, self.shapes).is_none() {
            self.shapes.push(Shape::filled(
                bar,
                5.0,
                crate::live::agents::color(&self.scene.diagram, place.block, self.theme),
            ));
        }
        let count = self
            .state(place)
            .map_or("–".to_owned(), |state| crate::live::words::count(state.measures[0].number() as u64));
        let center = Point::new(floor.center().x, floor.min.y.midpoint(bar.min.y));
        self.write(
            center,
            Anchor::Center,
            text::elide(&count, Font::Bold, size, place.rect.width()),
            Font::Bold,
            size,
            self.theme.text,
        );
    }

    fn tank(&mut self, place: &Place) {
        let (block, vessel) = (self.block(place.block), place.floor().expand(-2.0).translate(Point::new(0.0, -3.0)));
        let at_rest = if block.varies("init") { f64::NAN } else { block.number("init") };
        let level = self.state(place).map_or(at_rest, |state| state.measures[0].number());
        let peak =
            self.sight.live.and_then(|(_, playback)| playback.peaks.get(&place.block).copied()).unwrap_or(level.abs());
        let top = vessel.max.y - vessel.height() * filling(block, level, peak);
        let ink = written_color(block, "color").unwrap_or(self.theme.accent);
        self.shapes.push(Shape::filled(vessel, 6.0, self.theme.block));
        self.shapes.push(Shape::filled(
            Rect { min: Point::new(vessel.min.x, top), ..vessel },
            (vessel.max.y - top).min(12.0) / 2.0,
            ink.faded(0.35),
        ));
        self.shapes.push(Shape::outline(vessel, 6.0, Stroke::new(1.5, self.theme.block_border)));
        let (figure, size) =
            (if level.is_nan() { "–".to_owned() } else { text::number(level) }, self.lens.least_type.max(26.0));
        self.write(
            vessel.center(),
            Anchor::Center,
            text::elide(&figure, Font::Bold, size, place.rect.width()),
            Font::Bold,
            size,
            self.theme.text,
        );
    }

    fn figures(&mut self) {
        let Some((frame, playback)) = self.sight.live else { return };
        let is_seen = |(_, figure): &(&Key, &Figure)| self.lens.visible.expand(figure.size).contains(figure.at);
        let seen: Vec<(&Key, &Figure)> = playback.crowd.figures.iter().filter(is_seen).collect();
        let token = |figure: &'a Figure| {
            let (tag, activity) = figure.entity.as_ref()?;
            let type_size = (0.32 * figure.size).max(self.lens.least_type);
            Some((
                Token { pose: figure.pose, type_size, ..self.sight.token(tag, figure.at, figure.size / 2.2) },
                *activity,
            ))
        };
        let tokens: Vec<_> = seen.iter().map(|(_, figure)| token(figure)).collect();
        for (&(key, figure), token) in seen.iter().zip(&tokens) {
            let first = self.shapes.len();
            match (token, key) {
                (Some((token, activity)), _) => self.entity(figure, token, *activity, frame.clock),
                (None, &Key::Unit(resource, _)) => self.unit(resource, figure),
                (None, Key::Entity(_)) => {}
            }
            self.shapes[first..]
                .iter_mut()
                .filter(|_| figure.opacity < 1.0)
                .for_each(|shape| shape.fade(figure.opacity));
        }
        for ((_, figure), (token, _)) in seen.iter().zip(&tokens).filter_map(|(it, token)| Some((it, token.as_ref()?)))
        {
            let card = self.scene.place(figure.block).filter(|place| !place.is_open_track(&self.scene.diagram));
            let top = card.filter(|_| !figure.is_walking()).map_or(f32::NEG_INFINITY, |place| place.floor().min.y);
            token.number_below(top, self.theme, self.shapes);
        }
        for (place, &(seats, unseated)) in
            self.scene.places.iter().filter_map(|it| Some((it, playback.crowd.seating.get(&it.block)?)))
        {
            if unseated > 0 && self.lens.least_type < 0.6 * place.floor().height() {
                let (size, words) = (self.lens.least_type.max(16.0), format!("+{}", text::number(unseated as f64)));
                let inset = Point::new(text::width(&words, Font::Bold, size) / 2.0 + 0.4 * size, 0.72 * size);
                let within = Rect { min: place.floor().min + inset, max: place.floor().max - inset };
                pill(
                    within.clamp(seats.center(seats.count.saturating_sub(1))),
                    &words,
                    size,
                    self.theme.text,
                    self.theme,
                    self.shapes,
                );
            }
        }
    }

    fn entity(&mut self, figure: &Figure, token: &Token, activity: Activity, now: f64) {
        // Type that is larger than the figures would hide them.
        let has_room_for_type = self.lens.least_type <= 0.75 * figure.size;
        let first = self.shapes.len();
        token.shapes(self.theme, self.shapes);
        let purpose = self.scene.place(figure.block).map(|place| place.purpose);
        let is_stuck = matches!(activity, Activity::Blocked | Activity::Overdue { .. });
        if !figure.is_walking() && !figure.is_gone && (purpose == Some(Purpose::Stations) || is_stuck) {
            token.ring(activity, now, self.theme, self.shapes);
        }
        let is_small_type = |shape: &mut Shape| matches!(shape, Shape::Text(it) if it.size < self.lens.least_type);
        let is_badge = |shape: &mut Shape| !has_room_for_type && matches!(shape, Shape::Text(_) | Shape::Rect { .. });
        self.shapes.extract_if(first.., |shape| is_small_type(shape) || is_badge(shape)).for_each(drop);
    }

    pub fn is_claimed(&self, resource: usize) -> bool {
        self.block(resource).named_by.iter().any(|&user| self.block(user).role() != Role::Downtime)
    }

    /// Equipment stays where it is, and is pale while it is free.
    fn unit(&mut self, resource: usize, figure: &Figure) {
        let Some(symbol) = self.scene.place(resource).and_then(|home| home.symbol) else { return };
        let ink = match figure.unit {
            UnitState::Down => self.theme.error.faded(0.35),
            UnitState::Idle if !symbol.sort.is_mobile() && self.is_claimed(resource) => {
                self.unit_ink(resource).faded(0.25)
            }
            _ => self.unit_ink(resource),
        };
        self.shapes.push(symbol.shape(figure.at, figure.size, ink, figure.pose));
        if figure.unit == UnitState::Down {
            cross(Rect::around(figure.at, Point::new(figure.size, figure.size) * 0.3), self.theme, self.shapes);
        }
    }
}
