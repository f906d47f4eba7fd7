//! One place of the scene: what it is for, what stands in it, and how large it is unless the text says otherwise.

use std::collections::HashMap;

use quisim_core::blocks::types;
use quisim_core::declaration::Role;
use quisim_core::graph::{Attributes, Block, Diagram};

use super::{seats, way};
use crate::block::{Legend, Tint};
use crate::{Cast, Color, Font, Point, Rect, Sort, Symbol, Theme, text};

pub(super) const HEADER: f32 = 36.0;
pub(super) const PADDING: f32 = 12.0;
pub(super) const NAME_SIZE: f32 = 18.0;
const WIDEST_FOR_NAME: f32 = 280.0;
/// A server with more places than this is laid out for this many.
const MOST_PLANNED_STATIONS: f64 = 12.0;
/// How far from its path a journey reaches.
pub(super) const ROAD: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Entities come from here or leave here.
    Gate,
    Line,
    Stations,
    /// A Conveyor, or a Perform that is shown as a journey.
    Track,
    /// A Resource's units are here unless they have gone to a job.
    Home,
    Tank,
    /// A State, or a Population without any.
    Count,
    /// A Space.
    Field,
    /// An instance or a Group.
    Room,
}

#[derive(Clone)]
pub struct Place {
    pub block: usize,
    /// The ScenePlace that dresses it.
    pub item: Option<usize>,
    pub purpose: Purpose,
    pub rect: Rect,
    /// Only a track has one. It has at least two points.
    pub path: Vec<Point>,
    pub name: String,
    /// The index of the place that it is in.
    pub(super) room: Option<usize>,
    /// Those of the places that are in it.
    pub(super) inner: Vec<usize>,
    /// Entities move through it from right to left.
    pub(super) faces_left: bool,
    pub figure_size: f32,
    /// How wide the entities are for their height.
    pub(super) figure_aspect: f32,
    /// The seats of a line, the desk or machine of a station, the units at home, or the sign on a gate.
    pub(super) symbol: Option<&'static Symbol>,
    /// Who stands at each station of a server that is named after a person.
    pub(super) attendant: Option<&'static Symbol>,
    /// It mostly has a single packet, which stands in the middle.
    pub(super) holds_one: bool,
    /// How many people or vehicles come to each job.
    pub(super) staff: usize,
    /// How many stations, units or seats the text lets one expect; 0 if it does not tell.
    pub(super) planned: usize,
    pub(super) tint: Option<Tint>,
}

impl Purpose {
    pub(super) fn of(block: &Block) -> Option<Self> {
        Some(match block.role() {
            Role::Source | Role::Sink => Self::Gate,
            Role::Store if block.is(types::CONVEYOR) => Self::Track,
            Role::Line | Role::Store => Self::Line,
            Role::Server => Self::Stations,
            Role::Resource => Self::Home,
            Role::Stock => Self::Tank,
            Role::State => Self::Count,
            Role::Population if block.port("outlet").is_some_and(|(_, outlet)| outlet.links.is_empty()) => Self::Count,
            Role::Space => Self::Field,
            Role::Instance | Role::Frame => Self::Room,
            _ => return None,
        })
    }
}

impl Place {
    /// What the name leaves free.
    pub fn floor(&self) -> Rect {
        let (min, max) =
            (self.rect.min + Point::new(PADDING, HEADER), self.rect.max - Point::new(PADDING, PADDING / 2.0));
        Rect::at(min, Point::new((max.x - min.x).max(1.0), (max.y - min.y).max(1.0)))
    }

    /// Whether it is a path alone, with no card around it.
    pub fn is_open_track(&self, diagram: &Diagram) -> bool {
        self.purpose == Purpose::Track
            && self.item.is_some_and(|item| way::points(&diagram.blocks[item], "path").len() > 1)
    }

    /// The picture and colour of a Resource whose units go to their jobs.
    pub(crate) fn staff_look(&self, theme: &Theme) -> Option<(&'static Symbol, Color)> {
        Some((self.symbol.filter(|symbol| symbol.sort.is_mobile())?, self.tint?.color(theme)))
    }

    /// Straight across it, the way that entities go.
    pub fn passage(&self) -> [Point; 2] {
        let half = Point::new((self.floor().width() / 2.0 - ROAD) * self.direction(), 0.0);
        [self.floor().center() - half, self.floor().center() + half]
    }

    pub fn contains(&self, point: Point) -> bool {
        match self.path.len() {
            0 => self.rect.contains(point),
            _ => {
                way::nearest(&self.path, point).0 <= ROAD
                    || self.path.len() == 2 && self.rect.height() < 120.0 && self.rect.contains(point)
            }
        }
    }
}

pub(super) struct Maker<'a> {
    diagram: &'a Diagram,
    cast: &'a Cast,
    /// For each block that has one, its ScenePlace.
    items: &'a HashMap<usize, usize>,
    legend: Legend<'a>,
    figure_aspect: f32,
}

/// Its capacity, if that is a number in the text.
fn fixed_capacity(block: &Block) -> Option<f64> {
    Some(block.number("capacity")).filter(|capacity| capacity.is_finite() && !block.varies("capacity"))
}

impl<'a> Maker<'a> {
    pub fn new(diagram: &'a Diagram, cast: &'a Cast, items: &'a HashMap<usize, usize>) -> Self {
        let mut sources = (0..diagram.blocks.len()).filter(|&block| diagram.blocks[block].role() == Role::Source);
        let is_written = |block: usize| !diagram.blocks[block].text("symbol").is_empty();
        let are_people = sources.all(|source| match cast.of_block(source) {
            Some(symbol) => symbol.sort == Sort::Person,
            None => !is_written(source) && cast.usual().sort == Sort::Person,
        });
        Self { diagram, cast, items, legend: Legend::of(diagram), figure_aspect: if are_people { 0.6 } else { 1.05 } }
    }

    fn item(&self, block: usize) -> Option<&Block> {
        Some(&self.diagram.blocks[*self.items.get(&block)?])
    }

    pub fn is_hidden(&self, block: usize) -> bool {
        self.item(block).is_some_and(|item| !item.flag("visible"))
    }

    pub fn place(&self, index: usize, room: Option<usize>) -> Place {
        let (block, item) = (&self.diagram.blocks[index], self.item(index));
        let path = item.map(|item| way::points(item, "path")).filter(|path| path.len() > 1);
        let path = path.filter(|_| block.role() == Role::Server || block.is(types::CONVEYOR)).unwrap_or_default();
        let usual_size = types::SCENE_PLACE.attribute("figureSize").map_or(f64::NAN, |it| it.default_value().number());
        let mut place = Place {
            block: index,
            item: self.items.get(&index).copied(),
            purpose: Purpose::of(block).filter(|_| path.is_empty()).unwrap_or(Purpose::Track),
            rect: Rect::default(),
            path,
            name: item
                .and_then(|item| item.setting("label"))
                .map_or(block.own_name().to_owned(), |it| it.value.to_string()),
            room,
            inner: Vec::new(),
            faces_left: false,
            figure_size: item.map_or(usual_size, |item| item.number("figureSize")).clamp(4.0, 1000.0) as f32,
            figure_aspect: self.figure_aspect,
            symbol: item.and_then(|item| Symbol::named(&item.text("symbol"))).or(self.cast.of_block(index)),
            attendant: None,
            holds_one: block.is(types::PACK) || block.is(types::UNPACK),
            staff: 0,
            planned: fixed_capacity(block).map_or(0, |capacity| capacity.min(1e6) as usize),
            tint: self.legend.tint(index),
        };
        match block.role() {
            Role::Source => {
                place.symbol = item.and_then(|it| Symbol::named(&it.text("symbol"))).or(Some(Symbol::the("entrance")))
            }
            Role::Sink => place.symbol = place.symbol.or(Some(Symbol::the("exit"))),
            Role::Resource => place.symbol = place.symbol.or(Some(self.cast.unit(index))),
            Role::Server => self.furnish(block, &mut place),
            Role::Store => place.planned = 0,
            _ => {}
        }
        let name = text::width(&place.name, Font::Bold, NAME_SIZE) + 2.0 * PADDING + 46.0;
        let mut size = natural_size(block, &place);
        // A model with rooms is large, and is seen from further away.
        if room.is_some() && place.purpose == Purpose::Line {
            size.x = size.x.min(160.0);
        }
        place.rect.max = Point::new(size.x.max(name.min(WIDEST_FOR_NAME)) + 4.9, size.y + 4.9).snapped();
        place
    }

    fn furnish(&self, block: &Block, place: &mut Place) {
        let used: Vec<usize> = block.named("uses").collect();
        let units = used.iter().map(|&resource| fixed_capacity(&self.diagram.blocks[resource]));
        if place.planned == 0 && !block.flag("any") {
            place.planned =
                units.flatten().reduce(f64::min).map_or(0, |units| units.min(MOST_PLANNED_STATIONS) as usize);
        }
        let mobile = used.iter().filter(|&&resource| self.cast.unit(resource).sort.is_mobile()).count();
        place.attendant = place.symbol.take_if(|symbol| symbol.sort == Sort::Person).filter(|_| mobile == 0);
        place.staff = mobile.min(if block.flag("any") { 1 } else { 3 }) + usize::from(place.attendant.is_some());
        let equipment = used.iter().map(|&resource| self.cast.unit(resource)).find(|symbol| !symbol.sort.is_mobile());
        let is_delay = block.number("capacity") == f64::INFINITY && used.is_empty();
        let usual = match self.cast.usual().sort {
            _ if is_delay => None,
            Sort::Vehicle => None,
            Sort::Goods if place.staff == 0 => Some("machine"),
            _ => Some("desk"),
        };
        place.symbol = place.symbol.or(equipment).or(usual.map(Symbol::the));
    }
}

fn natural_size(block: &Block, place: &Place) -> Point {
    let cell = seats::cell(place) * place.figure_size;
    let count =
        |unknown: usize| if place.planned == 0 { unknown } else { place.planned.min(MOST_PLANNED_STATIONS as usize) };
    let grid = |count: usize, most_rows: usize| {
        let rows =
            (count as f32 * cell.x / cell.y / 2.2).sqrt().round().clamp(1.0, most_rows.min(count) as f32) as usize;
        Point::new(cell.x * count.div_ceil(rows) as f32, cell.y * rows as f32)
    };
    let floor = match place.purpose {
        Purpose::Gate | Purpose::Room => Point::new(80.0, 68.0),
        Purpose::Line if block.role() == Role::Store => Point::new(140.0, 68.0),
        Purpose::Line if (1..=6).contains(&place.planned) => Point::new(cell.x * place.planned as f32, 68.0),
        Purpose::Line => Point::new(190.0, 2.0 * cell.y),
        Purpose::Stations => grid(count(if place.symbol.is_some() { 4 } else { 6 }), 4),
        Purpose::Home => grid(count(8), 2),
        Purpose::Track => Point::new(300.0, 68.0),
        Purpose::Tank if block.has_dimensions() => Point::new(300.0, 300.0),
        Purpose::Tank => Point::new(130.0, 130.0),
        Purpose::Count => Point::new(110.0, 68.0),
        Purpose::Field => {
            let size = crate::live::agents::size_of(block);
            let fitted = size * (480.0 / size.x.max(size.y));
            Point::new(fitted.x.max(120.0), fitted.y)
        }
    };
    Point::new(floor.x + 2.0 * PADDING, floor.y.max(68.0) + HEADER + PADDING / 2.0)
}
