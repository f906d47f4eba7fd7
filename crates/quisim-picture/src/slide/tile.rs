//! Large figures, plots and sliders.

use quisim_core::blocks::types;
use quisim_core::declaration::{Figure, Role};
use quisim_core::graph::{Attributes, Block, Diagram};
use quisim_core::results::overview::{BlockOverview, Reading};
use quisim_runner::message::Interest;
use std::collections::{BTreeMap, BTreeSet};

use super::LEAST_TYPE;
use crate::live::status::Status;
use crate::live::{Sight, words};
use crate::{Anchor, Font, Point, Rect, Shape, Stroke, Theme, text};

pub(super) const PADDING: f32 = 14.0;
const GAP: f32 = 10.0;
const FIGURE_TYPE: f32 = 38.0;
/// A taller plot would spend its room on a legend.
const TALLEST_PLOT: f32 = 140.0;
/// A model that pins nothing gets so many.
const MOST_AUTOMATIC: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// The SceneTile that pins it. `None` for one that a model without any gets.
    pub item: Option<usize>,
    /// `None` counts the entities in the model.
    pub block: Option<usize>,
    pub figure: Option<Figure>,
    pub title: String,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Figure,
    Plot,
    Slider,
}

/// The slider of a NumberInput.
pub struct Dial {
    pub rail: Rect,
    pub range: [f64; 2],
    pub value: f64,
    /// What a press of an arrow key changes it by.
    pub step: f64,
}

impl Tile {
    pub fn new(diagram: &Diagram, block: Option<usize>, figure: Option<Figure>) -> Self {
        let shown = block.map(|block| &diagram.blocks[block]);
        let title = match (shown.map(|block| block.own_name().to_owned()), figure) {
            (Some(name), Some(figure)) => {
                format!("{name}: {}", figure.label(&quisim_core::results::overview::Settings::of(diagram)))
            }
            (Some(name), None) => name,
            (None, _) => "In the model".to_owned(),
        };
        let form = match shown {
            Some(block) if block.is(types::NUMBER_INPUT) => Form::Slider,
            Some(block) if [types::CHART, types::HISTOGRAM, types::ENSEMBLE_PLOT].contains(&block.declaration) => {
                Form::Plot
            }
            _ => Form::Figure,
        };
        Self { item: None, block, figure, title, form }
    }

    /// Those that the model pins, or else the likeliest.
    pub fn all(diagram: &Diagram) -> Vec<Self> {
        let of_type =
            |declaration| (0..diagram.blocks.len()).filter(move |&block| diagram.blocks[block].is(declaration));
        let pinned = |item: usize| {
            let block = &diagram.blocks[item];
            let tile = Self::new(diagram, block.named("of").next(), Figure::from_key(&block.text("figure")));
            block.flag("visible").then(|| Self {
                item: Some(item),
                title: block.label().map_or(tile.title.clone(), str::to_owned),
                ..tile
            })
        };
        if of_type(types::SCENE_TILE).next().is_some() {
            return of_type(types::SCENE_TILE).filter_map(pinned).collect();
        }
        let whole =
            |declaration, most| of_type(declaration).take(most).map(|block| Self::new(diagram, Some(block), None));
        let mut figures: Vec<Self> =
            whole(types::RESULT, 2).chain(whole(types::TALLY, 2)).chain(whole(types::STATISTICS, 2)).take(2).collect();
        let stay = || of_type(types::LEAVE).next().map(|exit| Self::new(diagram, Some(exit), Some(Figure::Sojourn)));
        figures.extend(figures.is_empty().then(stay).flatten());
        let inside =
            diagram.blocks.iter().any(|block| block.role() == Role::Source).then(|| Self::new(diagram, None, None));
        let mut tiles: Vec<Self> = whole(types::NUMBER_INPUT, 2)
            .chain(whole(types::CHART, 1))
            .chain(figures)
            .chain(inside)
            .take(MOST_AUTOMATIC)
            .collect();
        tiles.sort_by_key(|tile| tile.form as u8);
        tiles
    }

    /// What a worker has to tell for these tiles, and for the `seats` of a scene.
    pub fn interest(tiles: &[Self], diagram: &Diagram, seats: BTreeMap<usize, usize>) -> Interest {
        let previews = tiles.iter().filter(|tile| tile.needs_preview(diagram)).filter_map(|tile| tile.block).collect();
        let blocks: BTreeSet<usize> = seats.keys().copied().chain(tiles.iter().filter_map(|tile| tile.block)).collect();
        Interest { blocks: blocks.into_iter().collect(), seats, previews, ..Interest::default() }
    }

    /// Whether its figure is worked out only as a run ends, and so has to be asked for.
    fn needs_preview(&self, diagram: &Diagram) -> bool {
        self.block
            .is_some_and(|block| diagram.blocks[block].is(types::RESULT) && !diagram.blocks[block].flag("timeAverage"))
    }

    /// The least height, and the one that it would like.
    fn heights(&self) -> [f32; 2] {
        match self.form {
            Form::Figure => [84.0, 118.0],
            Form::Plot => [132.0, 180.0],
            Form::Slider => [78.0, 88.0],
        }
    }

    pub fn dial(&self, sight: &Sight, rect: Rect) -> Option<Dial> {
        let index = self.block.filter(|_| self.form == Form::Slider)?;
        let block = &sight.draft.diagram.blocks[index];
        let (start, lower, upper) = (block.number("initValue"), block.number("lower"), block.number("upper"));
        let reach = start.abs().clamp(f64::from(start == 0.0), 1e12);
        let range = [
            if lower.is_finite() { lower } else { start - reach },
            if upper.is_finite() { upper } else { start + reach },
        ];
        let is_whole = range[1] - range[0] >= 3.0 && [start, range[0], range[1]].iter().all(|it| it.fract() == 0.0);
        let step =
            10f64.powf(((range[1] - range[0]) / 20.0).max(f64::MIN_POSITIVE).log10().floor()).max(f64::from(is_whole));
        let value =
            sight.live.and_then(|(frame, _)| frame.block(index)).map_or(start, |state| state.measures[0].number());
        let rail =
            Rect::new(rect.min.x + PADDING + 8.0, rect.max.y - 27.0, rect.max.x - PADDING - 8.0, rect.max.y - 21.0);
        Some(Dial { rail, range, value, step })
    }

    pub fn shapes(&self, sight: &Sight, rect: Rect, theme: &Theme, shapes: &mut Vec<Shape>) {
        shapes.push(card(rect, theme));
        let (left, room, dial) =
            (rect.min + Point::new(PADDING, 0.0), rect.width() - 2.0 * PADDING, self.dial(sight, rect));
        let mut write = |down: f32, words: &str, room: f32, (font, size): (Font, f32), ink| {
            let size = (room / text::width(words, font, 1.0) - 0.01).clamp(LEAST_TYPE, size);
            shapes.push(Shape::text(
                left + Point::new(0.0, down),
                Anchor::Left,
                text::elide(words, font, size, room),
                font,
                size,
                ink,
            ));
        };
        let value = dial.as_ref().map(|dial| text::number(dial.value)).unwrap_or_default();
        write(
            22.0,
            &self.title,
            room - text::width(&value, Font::Bold, 24.0) - 4.0,
            (Font::Regular, 18.0),
            theme.muted_text,
        );
        if let Some(Dial { rail, range: [low, high], value: now, .. }) = dial {
            let knob = Point::new(
                rail.min.x + rail.width() * ((now - low) / (high - low).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0) as f32,
                rail.center().y,
            );
            shapes.extend([
                Shape::text(left + Point::new(room, 22.0), Anchor::Right, value, Font::Bold, 24.0, theme.text),
                Shape::filled(rail, 3.0, theme.border),
                Shape::filled(Rect { max: Point::new(knob.x, rail.max.y), ..rail }, 3.0, theme.accent),
                Shape::Circle { center: knob, radius: 11.0, fill: theme.block, stroke: Stroke::new(3.0, theme.accent) },
            ]);
        } else if self.form == Form::Plot {
            let area =
                Rect::at(left + Point::new(0.0, 34.0), Point::new(room, (rect.height() - 40.0).min(TALLEST_PLOT)));
            if let Some(plot) = self.block.and_then(|block| sight.sheet(block)?.plot.as_ref()) {
                plot.legible_shapes(area, LEAST_TYPE, theme, shapes);
            }
        } else {
            let (figure, detail) = self.reading(sight, theme).unwrap_or_else(|| ("–".to_owned(), String::new()));
            write(
                57.0,
                &figure,
                room,
                (Font::Bold, FIGURE_TYPE),
                if sight.is_stale { theme.muted_text } else { theme.text },
            );
            if rect.height() >= 104.0 && !detail.is_empty() {
                write(rect.height() - 21.0, &detail, room, (Font::Regular, LEAST_TYPE), theme.muted_text);
            }
        }
    }

    /// The figure, and a line about it.
    pub fn reading(&self, sight: &Sight, theme: &Theme) -> Option<(String, String)> {
        let (diagram, frame) = (&sight.draft.diagram, sight.live.map(|(frame, _)| frame));
        let Some(index) = self.block else {
            return Some((words::count(frame?.entities_inside as u64), "right now".to_owned()));
        };
        let block = &diagram.blocks[index];
        let edition = sight.results.and_then(|results| results.outcome.editions.last());
        let is_warming =
            edition.zip(frame).is_some_and(|(it, frame)| it.replications == 0 && frame.clock < it.cut.time);
        let lack = || ("–".to_owned(), if is_warming { "still warming up" } else { "" }.to_owned());
        let basis = |half_width: f64| match edition.map_or(0, |edition| edition.replications) {
            runs @ 2.. if !half_width.is_nan() => format!("± {} over {runs} runs", rough(half_width)),
            0 => "so far".to_owned(),
            runs => text::counted(runs, "run"),
        };
        if let Some(figure) = self.figure {
            let own = sight.results?.overview()?.blocks.iter().find(|it| it.id == block.id)?;
            let Some(reading) = own.reading(figure).filter(|reading| !reading.mean.is_nan()) else {
                return Some(lack());
            };
            let half_width = reading.half_width * if figure.is_share() { 100.0 } else { 1.0 };
            return Some((with_unit(diagram, reading), groups(own, figure).unwrap_or_else(|| basis(half_width))));
        } else if let Some(sheet) = sight.sheet(index) {
            let estimate = sheet.view.estimates().into_iter().next().map(|(_, it)| it).filter(|it| !it.mean.is_nan());
            let preview =
                || frame?.previews.get(&index).filter(|it| !it.is_nan()).map(|&it| (rough(it), "so far".to_owned()));
            return Some(
                estimate.map(|it| (rough(it.mean), basis(it.half_width))).or_else(preview).unwrap_or_else(lack),
            );
        }
        now(block, frame?.block(index)?, theme)
    }
}

fn now(block: &Block, state: &quisim_runner::message::BlockState, theme: &Theme) -> Option<(String, String)> {
    Some(match block.role() {
        Role::Instance => (words::count(state.holding.count as u64), "inside".to_owned()),
        Role::Source | Role::Sink => (words::short_value(state.measures.first()?), "so far".to_owned()),
        Role::Line | Role::Store | Role::Server | Role::Resource => {
            let Status { words, brief, .. } = Status::of(block, state, &state.holding, theme);
            let detail = words.strip_prefix(&format!("{brief} ")).unwrap_or(&words).to_owned();
            (brief, detail)
        }
        _ => (words::short_value(state.measures.first()?), String::new()),
    })
}

/// To three digits, which is all that an audience takes in.
fn rough(value: f64) -> String {
    match value.abs() {
        size @ 1e-3..1e12 => text::fixed(value, (2.0 - size.log10().floor()).max(0.0) as usize),
        _ => text::number(value),
    }
}

fn bare(reading: &Reading) -> String {
    if reading.figure.is_share() { format!("{:.0} %", 100.0 * reading.mean) } else { rough(reading.mean) }
}

fn with_unit(diagram: &Diagram, reading: &Reading) -> String {
    match (reading.figure, diagram.unit()) {
        (Figure::Wait | Figure::Wait90 | Figure::Sojourn, Some(unit)) => format!("{} {}", bare(reading), unit.symbol()),
        (Figure::Throughput, Some(unit)) => format!("{} / {}", bare(reading), unit.symbol()),
        _ => bare(reading),
    }
}

/// Such as "urgent 6 · routine 47", for classes with names.
fn groups(block: &BlockOverview, figure: Figure) -> Option<String> {
    let named =
        block.groups.iter().filter(|group| matches!(group.class, quisim_core::results::overview::Class::Text(_)));
    let part = |group: &quisim_core::results::overview::GroupOverview| {
        let reading = group.readings.iter().find(|it| it.figure == figure && !it.mean.is_nan())?;
        Some(format!("{} {}", group.class, bare(reading)))
    };
    Some(named.filter_map(part).collect::<Vec<_>>().join(" · ")).filter(|parts| !parts.is_empty())
}

pub(super) fn card(rect: Rect, theme: &Theme) -> Shape {
    Shape::Rect { rect, radii: [12.0; 4], fill: theme.block, stroke: Stroke::new(1.0, theme.border) }
}

/// From the top, each as tall as it likes if there is room, and as many as fit.
pub(super) fn stack(tiles: &[Tile], area: Rect) -> Vec<Rect> {
    let total = |tiles: &[Tile], which: usize| tiles.iter().map(|tile| tile.heights()[which] + GAP).sum::<f32>() - GAP;
    let count = (1..=tiles.len().min(12)).take_while(|&count| total(&tiles[..count], 0) <= area.height()).count();
    let (least, liked) = (total(&tiles[..count], 0), total(&tiles[..count], 1));
    let (share, mut top) = (((area.height() - least) / (liked - least)).min(1.0), area.min.y);
    let place = |tile: &Tile| {
        let [least, liked] = tile.heights();
        let rect = Rect::at(Point::new(area.min.x, top), Point::new(area.width(), least + share * (liked - least)));
        top = rect.max.y + GAP;
        rect
    };
    tiles[..count].iter().map(place).collect()
}
