//! What a block shows inside while nothing runs.

use quisim_core::blocks::types;
use quisim_core::declaration::Group;
use quisim_core::declaration::Role;
use quisim_core::graph::Instance;
use quisim_core::graph::{Attributes, Block};

use crate::block::size::{self, CODE_SIZE};
use crate::block::wording::{self, written};
use crate::block::{BlockView, written_color};
use crate::geometry::{Point, Rect};
use crate::icon::icon;
use crate::shape::{Anchor, Color, Font, Shape, Stroke};
use crate::text::{self, LINE_HEIGHT};
use crate::theme::Theme;
use crate::{Pose, Symbol};

const DETAIL_SIZE: f32 = 10.0;

/// Draws into the free area of a block, and never beyond it.
pub(super) struct Body<'a> {
    pub area: Rect,
    pub theme: &'a Theme,
    pub shapes: &'a mut Vec<Shape>,
}

impl BlockView {
    /// What the block shows inside while nothing runs: its main settings.
    pub fn body_shapes(&self, block: &Block, theme: &Theme, shapes: &mut Vec<Shape>) {
        let mut body = Body { area: self.body, theme: theme.on(self.fill(block, theme)), shapes };
        if let Some(code) = size::code(block) {
            return body.code(&code);
        }
        match block.role() {
            Role::Note => {}
            Role::Frame if self.is_frame => {}
            Role::Frame => body.figure(&text::counted(block.namings.len() as u64, "block"), &[]),
            Role::Instance => block.instance.iter().for_each(|instance| body.contents(instance)),
            Role::Relay => body.figure(&constant(block, "value").unwrap_or_else(|| "–".to_owned()), &[]),
            Role::Constant => body.field(&written(&block.constant("initValue"))),
            Role::Source => body.source(block),
            Role::Line => body.waiting_room(block),
            Role::Server => body.server(block),
            Role::Resource => self.resting_units(block, &mut body),
            Role::Downtime => body.downtime(block),
            Role::Passage if block.attribute("attribute").is_some() => body.attribute(block),
            Role::Stock => {
                let level = if block.varies("init") { f64::NAN } else { block.number("init") };
                body.tank(block, level, level.abs());
            }
            Role::Flow if !block.varies("rate") => body.stream(block.number("rate"), "per unit of time"),
            Role::Table => match quisim_core::blocks::table(block) {
                Some(table) => body.curve(&table, block),
                None => body.emblem(block, changed(block, "file").as_slice()),
            },
            Role::Population => {
                let count = if block.varies("count") { "–".to_owned() } else { text::number(block.number("count")) };
                body.figure(&count, &["at the start".to_owned()]);
            }
            Role::Space => body.emblem(block, &[Vec::from_iter(block.list("size").iter().map(written)).join(" × ")]),
            Role::Dimension => {
                let elements = block.elements();
                body.figure(
                    &text::counted(elements.len() as u64, "element"),
                    &[elements[..elements.len().min(6)].join(", ")],
                );
            }
            Role::State | Role::Transition => body.emblem(block, &[]),
            Role::Steering => body.steering(block),
            Role::Observer if block.is(types::STATISTICS) => body.figure(&statistic(block), &statistic_details(block)),
            Role::Random => body.distribution(block),
            _ if block.is(types::TALLY) || block.is(types::RESULT) => body.code(&written(&block.constant("value"))),
            _ => body.emblem(block, &details(block)),
        }
    }
}

/// An attribute's value, unless a wire decides it.
fn constant(block: &Block, name: &str) -> Option<String> {
    block.wire_into(name).is_none().then(|| written(&block.constant(name)))
}

/// Like [`constant`], but only if it is not the default.
fn changed(block: &Block, name: &str) -> Option<String> {
    wording::changed(block, name).as_ref().map(written)
}

/// How many places to draw. A formula leaves that open.
fn places(block: &Block) -> f64 {
    if block.formula("capacity").is_some() { f64::INFINITY } else { block.number("capacity") }
}

fn details(block: &Block) -> Vec<String> {
    let settings = [
        ("capacity", "at most"),
        ("sufficiency", "at least"),
        ("selectedOutlet", "to outlet"),
        ("selectedInlet", "from inlet"),
        ("neededEntities", "waits for"),
        ("size", "groups of"),
        ("copies", "copies:"),
        ("count", "waits for"),
    ];
    settings.iter().filter_map(|(name, words)| Some(format!("{words} {}", changed(block, name)?))).collect()
}

fn statistic(block: &Block) -> String {
    match block.number("quantile") {
        0.0 => "Minimum".to_owned(),
        0.5 => "Median".to_owned(),
        1.0 => "Maximum".to_owned(),
        quantile if !quantile.is_nan() => format!("{} % quantile", text::number(100.0 * quantile)),
        _ if block.flag("cumulative") => "Increase".to_owned(),
        _ if block.flag("timeAverage") => "Time average".to_owned(),
        _ => "Mean".to_owned(),
    }
}

fn statistic_details(block: &Block) -> Vec<String> {
    let interval = format!("{} % interval", text::number(100.0 * (1.0 - block.number("confidence"))));
    let warmup = block.setting("warmupWidth").map(|own| format!("warm-up {}", text::number(own.value.number())));
    let batches = changed(block, "numBatches").map(|count| format!("{count} batches"));
    [Some(interval), warmup, batches].into_iter().flatten().collect()
}

impl Body<'_> {
    pub fn line(&mut self, middle: f32, line: &str, font: Font, size: f32, color: Color) {
        let line = text::elide(line, font, size, self.area.width());
        if !line.is_empty() {
            self.shapes.push(Shape::text(
                Point::new(self.area.center().x, middle),
                Anchor::Center,
                line,
                font,
                size,
                color,
            ));
        }
    }

    /// Centres something of a given height with as many lines of details below it as fit, and returns its middle.
    fn stack(&mut self, height: f32, details: &[String]) -> f32 {
        let pitch = DETAIL_SIZE * LINE_HEIGHT;
        let details = &details[..details.len().min(((self.area.height() - height) / pitch) as usize)];
        let top = self.area.center().y - (height + pitch * details.len() as f32) / 2.0;
        for (row, detail) in details.iter().enumerate() {
            self.line(
                top + height + pitch * (row as f32 + 0.5),
                detail,
                Font::Regular,
                DETAIL_SIZE,
                self.theme.muted_text,
            );
        }
        top + height / 2.0
    }

    pub fn figure(&mut self, figure: &str, details: &[String]) {
        let size = (self.area.width() / text::width(figure, Font::Bold, 1.0)).clamp(10.0, 14.0);
        let middle = self.stack(18.0, details);
        self.line(middle, figure, Font::Bold, size, self.theme.text);
    }

    fn field(&mut self, value: &str) {
        let middle = self.area.center().y;
        let rect = Rect::new(self.area.min.x, middle - 11.0, self.area.max.x, middle + 11.0);
        let stroke = Stroke::new(1.0, self.theme.border);
        self.shapes.push(Shape::Rect { rect, radii: [4.0; 4], fill: self.theme.field, stroke });
        self.figure(value, &[]);
    }

    fn code(&mut self, code: &str) {
        let pitch = CODE_SIZE * LINE_HEIGHT;
        let lines = text::wrap(code, Font::Mono, CODE_SIZE, self.area.width(), (self.area.height() / pitch) as usize);
        let widest = lines.iter().map(|line| text::width(line, Font::Mono, CODE_SIZE)).fold(0.0, f32::max);
        let first = self.area.center() - Point::new(widest, pitch * (lines.len() as f32 - 1.0)) * 0.5;
        for (row, line) in lines.into_iter().enumerate() {
            let at = first + Point::new(0.0, pitch * row as f32);
            self.shapes.push(Shape::text(at, Anchor::Left, line, Font::Mono, CODE_SIZE, self.theme.text));
        }
    }

    /// The type's icon, large and faint.
    pub fn emblem(&mut self, block: &Block, details: &[String]) {
        let side = (self.area.height() * 0.4).clamp(22.0, 40.0).min(self.area.width());
        // The labels of the outlets may have taken the room.
        if side < 14.0 {
            return;
        }
        let center = Point::new(self.area.center().x, self.stack(side + 3.0, details));
        icon(block.declaration, Rect::between(center, center).expand(side / 2.0), self.theme.block_border, self.shapes);
    }

    /// The steps inside an instance, as a row of icons on a pipe.
    fn contents(&mut self, instance: &Instance) {
        const TILE: f32 = 18.0;
        const PITCH: f32 = 23.0;
        let steps: Vec<_> = instance
            .types
            .iter()
            .filter(|it| it.group == Group::Entity && !matches!(it.role, Role::Resource | Role::Downtime))
            .collect();
        let shown = if steps.is_empty() { instance.types.iter().collect() } else { steps };
        let count = shown.len().min(((self.area.width() + PITCH - TILE) / PITCH) as usize);
        let middle = self.stack(TILE + 6.0, &[text::counted(instance.contents.len() as u64, "block")]);
        let center = |place: usize| {
            Point::new(self.area.center().x + PITCH * (place as f32 - (count as f32 - 1.0) / 2.0), middle)
        };
        if count > 1 && shown[0].group == Group::Entity {
            self.shapes.push(Shape::segment(center(0), center(count - 1), Stroke::new(2.0, self.theme.pipe)));
        }
        for (place, declaration) in shown.iter().enumerate().take(count) {
            let (tile, colors) =
                (Rect::between(center(place), center(place)).expand(TILE / 2.0), self.theme.group(declaration.group));
            self.shapes.push(Shape::filled(tile, 4.0, colors.fill));
            match place + 1 == count && count < shown.len() {
                true => {
                    self.shapes.push(Shape::text(tile.center(), Anchor::Center, "…", Font::Bold, 11.0, colors.icon))
                }
                false => icon(declaration, tile.expand(-2.5), colors.icon, self.shapes),
            }
        }
    }

    fn source(&mut self, block: &Block) {
        let batch = changed(block, "batchSize").map(|size| format!("{size} at once"));
        let limit = changed(block, "limit").map(|limit| format!("{limit} in all"));
        let details: Vec<String> = [batch, limit].into_iter().flatten().collect();
        let middle = self.stack(if details.is_empty() { 22.0 } else { 18.0 }, &details);
        match block.text("symbol") {
            symbol if symbol.is_empty() || Symbol::named(&symbol).is_some() => {
                let color = written_color(block, "color").unwrap_or(self.theme.entity);
                let center = Point::new(self.area.center().x, middle);
                self.shapes.push(match Symbol::of_block(block) {
                    Some(symbol) => symbol.shape(center, 22.0, color, Pose::default()),
                    None => Shape::dot(center, 7.0, color),
                });
            }
            symbol => {
                self.line(middle, &symbol, Font::Bold, 14.0, written_color(block, "color").unwrap_or(self.theme.text))
            }
        }
    }

    /// Empty places in a row, as many as there are or as fit.
    fn places(&mut self, count: f64, radius: f32, details: &[String]) {
        let (middle, pitch) = (self.stack(2.0 * radius + 7.0, details), 2.0 * radius + 4.0);
        let count = (count as usize).min(((self.area.width() + 4.0) / pitch) as usize).min(12);
        let stroke = Stroke::new(radius / 5.0, self.theme.block_border);
        for place in 0..count {
            let center = Point::new(self.area.center().x + pitch * (place as f32 - (count - 1) as f32 / 2.0), middle);
            self.shapes.push(Shape::Circle { center, radius, fill: Color::NONE, stroke });
        }
    }

    fn waiting_room(&mut self, block: &Block) {
        let order = match (changed(block, "criterion"), block.flag("ascending")) {
            (None, true) => "first in, first out".to_owned(),
            (None, false) => "last in, first out".to_owned(),
            (Some(criterion), true) => format!("lowest {criterion} first"),
            (Some(criterion), false) => format!("highest {criterion} first"),
        };
        let mut details: Vec<String> = text::wrap(&order, Font::Regular, DETAIL_SIZE, self.area.width(), 2);
        let capacity = changed(block, "capacity").filter(|_| !block.varies("capacity"));
        details.extend(capacity.map(|capacity| format!("room for {capacity}")));
        self.places(places(block), 6.0, &details);
    }

    fn server(&mut self, block: &Block) {
        let places = places(block);
        let capacity = match places.is_finite() {
            true => Some(format!("{} at a time", text::number(places))),
            false if block.named("uses").next().is_some() => Some("as units allow".to_owned()),
            false => Some("no limit".to_owned()),
        };
        let capacity = capacity.filter(|_| !block.varies("capacity"));
        let preempts = block.flag("preemptive").then(|| "preemptive".to_owned());
        let details: Vec<String> = [capacity, preempts].into_iter().flatten().collect();
        let fitting = ((self.area.width() + 4.0) / places as f32 - 4.0) / 2.0 - 0.01;
        self.places(places, if fitting >= 3.0 { fitting.min(11.0) } else { 6.0 }, &details);
    }

    fn downtime(&mut self, block: &Block) {
        let manner = if block.flag("together") { "all units fail as one" } else { "each unit fails alone" };
        match changed(block, "target") {
            Some(target) => self.figure(&target, &[manner.to_owned()]),
            None => self.emblem(block, &[]),
        }
    }

    fn attribute(&mut self, block: &Block) {
        match constant(block, "attribute").filter(|name| !name.is_empty()) {
            Some(name) => self.figure(&name, changed(block, "value").map(|value| format!("= {value}")).as_slice()),
            None => self.emblem(block, &[]),
        }
    }

    fn steering(&mut self, block: &Block) {
        let editions = changed(block, "editions").map(|editions| format!("{editions} editions"));
        let replications = changed(block, "replications").map(|replications| format!("{replications} replications"));
        let seed = changed(block, "seed").map(|seed| format!("seed {seed}"));
        let step = changed(block, "dt").map(|dt| format!("steps of {dt}"));
        let start = Some(block.text("start")).filter(|start| !start.is_empty()).map(|start| format!("from {start}"));
        let unit = Some(block.text("unit")).filter(|unit| !unit.is_empty()).map(|unit| format!("in {unit}s"));
        let details: Vec<String> = [unit, start, editions, replications, step, seed].into_iter().flatten().collect();
        let end = changed(block, "duration").or(changed(block, "until")).or(constant(block, "duration"));
        self.figure(&format!("until {}", end.unwrap_or_else(|| "D".to_owned())), &details);
    }
}
