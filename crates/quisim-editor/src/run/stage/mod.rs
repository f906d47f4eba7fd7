//! The run on the canvas.

mod body;
mod continuous;
mod marks;
mod summary;
mod token;
mod traffic;

use self::traffic::Traffic;
use egui::{DragValue, Id, Response, Ui, UiBuilder};
use quisim_core::blocks::types;
use quisim_core::declaration::Role;
use quisim_core::declaration::Side;
use quisim_core::experiment::State;
use quisim_core::graph::Attributes;
use quisim_core::graph::End;
use quisim_picture::{BlockView, Detail, Picture, Shape, Theme};
use quisim_runner::message::{Followed, Order};

use self::body::Body;
pub(super) use self::token::Token;
use super::{Runner, words};
use crate::document::session::Session;
use crate::widgets;
use crate::widgets::paint::Transform;
use crate::widgets::style;

/// The canvas, as it has just been painted.
pub(crate) struct Stage<'a> {
    pub picture: &'a Picture,
    pub transform: Transform,
    /// With the scale of the interface.
    pub zoom: f32,
    pub detail: Detail,
    pub response: &'a Response,
}

impl Runner {
    /// What a block of the level shows inside: the run's state or results, or else its settings.
    pub fn body_shapes(&self, place: usize, picture: &Picture, theme: &Theme, shapes: &mut Vec<Shape>) {
        let (index, view) = (self.level.blocks[place], &picture.blocks[place]);
        let block = &self.draft.diagram.blocks[index];
        let (body, ink) = (self.body(index, view), theme.on(view.fill(block, theme)));
        if matches!(block.role(), Role::Instance | Role::Frame)
            && self.summary_shapes(place, picture, ink, shapes).is_some()
        {
            return;
        }
        if self.continuous_shapes(index, view, theme, shapes).is_none()
            && !self.result_shapes(index, view, theme, shapes)
            && !body.as_ref().is_some_and(|body| body.shapes(ink, shapes))
        {
            view.body_shapes(block, theme, shapes);
            body.into_iter().for_each(|body| body.tag(theme, shapes));
        }
    }

    fn body<'a>(&'a self, index: usize, view: &'a BlockView) -> Option<Body<'a>> {
        let (run, frame) = self.live()?;
        Body::new(index, &self.draft.diagram.blocks[index], view, frame, &run.flights)
    }

    /// What a data socket holds now.
    pub fn socket_value(&self, block: usize, side: Side, port: usize) -> Option<String> {
        let (whole, blocks) = (self.level.blocks[block], &self.draft.diagram.blocks);
        let End { block, port } = match &blocks[whole].instance {
            Some(instance) => instance.ports_on(side).nth(port)?.end.real,
            None => End { block: whole, port },
        };
        let state = self.live()?.1.block(block)?;
        match side {
            Side::Input => state.inputs.get(port).map(words::value),
            Side::Measure => state.measures.get(port).map(words::value),
            Side::Inlet | Side::Outlet => None,
        }
    }

    /// Paints what moves and what is marked, and lets the pointer pick entities and edit NumberInputs.
    pub fn over_canvas(&mut self, ui: &mut Ui, stage: &Stage, session: &mut Session) {
        let (theme, area) = (style::theme(ui.ctx()), stage.response.rect);
        let (picture, detail) = (stage.picture, stage.detail);
        let in_sight: Vec<usize> =
            picture.blocks_in(stage.transform.rect_to_canvas(area)).filter(|_| detail > Detail::Patches).collect();
        self.in_sight = in_sight.iter().flat_map(|&block| self.shown_on(block, picture)).collect();

        let mut shapes = Vec::new();
        self.marks((picture, stage.zoom), session, theme, &mut shapes);
        if let Some((run, frame)) = self.live() {
            Traffic { flights: &run.flights, frame, level: &self.level, picture, zoom: stage.zoom }
                .shapes(theme, &mut shapes);
        }
        stage.transform.paint(&ui.painter_at(area), &shapes);
        if detail == Detail::Full {
            self.pick_entity(ui, stage);
            self.number_inputs(ui, stage, &in_sight);
        }
    }

    fn pick_entity(&mut self, ui: &Ui, stage: &Stage) -> Option<()> {
        let point = stage.transform.to_canvas(stage.response.hover_pos().filter(|_| !stage.response.dragged())?);
        let block = stage.picture.block_at(point).filter(|&block| stage.picture.blocks[block].is_visible)?;
        let (whole, view) = (self.level.blocks[block], &stage.picture.blocks[block]);
        let (block, number, activity) = match self.draft.diagram.blocks[whole].role() {
            Role::Instance | Role::Frame => self.summarised_at(block, stage.picture, point)?,
            _ => self.body(whole, view)?.entity_at(point).map(|(number, activity)| (whole, number, activity))?,
        };
        let frame = self.live()?.1;
        let is_followed = frame.followed() == Some(number);
        let offer = if is_followed { "Click to stop following it." } else { "Click to follow it." };
        widgets::tip_at_pointer(
            ui,
            &format!("#{number}: {}. {offer}", words::activity(&self.draft.diagram, activity, frame.clock)),
        );
        stage
            .response
            .clicked()
            .then(|| self.order(Order::Follow((!is_followed).then_some(Followed { block, number }))))
    }

    fn number_inputs(&mut self, ui: &mut Ui, stage: &Stage, in_sight: &[usize]) {
        let is_editable =
            |run: &super::Run| run.is_usable() && matches!(run.state(), State::Running | State::BetweenRuns);
        let Some((_, frame)) = self.live().filter(|(run, _)| is_editable(run)) else { return };
        let mut edited = None;
        for (index, view) in in_sight.iter().map(|&place| (self.level.blocks[place], &stage.picture.blocks[place])) {
            let block = &self.draft.diagram.blocks[index];
            let Some(state) = frame.block(index).filter(|_| block.is(types::NUMBER_INPUT) && view.is_visible) else {
                continue;
            };
            let (mut value, lower, upper) = (state.measures[0].number(), block.number("lower"), block.number("upper"));
            let body = stage.transform.rect_to_screen(view.body);
            let rect = egui::Rect::from_center_size(
                body.center(),
                egui::vec2(body.width(), (24.0 * stage.transform.zoom).max(20.0)),
            );
            let span = if (upper - lower).is_finite() {
                upper - lower
            } else {
                2.0 * block.number("initValue").abs().clamp(1.0, 1e9)
            };
            let field =
                DragValue::new(&mut value).range(lower..=upper).clamp_existing_to_range(false).speed(span / 200.0);
            let field = field.custom_formatter(|value, _| words::time(value));
            let mut ui = ui.new_child(UiBuilder::new().id_salt(Id::unique(("live number", index))).max_rect(rect));
            ui.shrink_clip_rect(stage.response.rect);
            ui.visuals_mut().widgets.inactive.bg_stroke.color = ui.visuals().hyperlink_color;
            let response =
                ui.put(rect, field.update_while_editing(false)).accessible_name(format!("Value of {}", block.id));
            if response.on_hover_text("Drag, or click and type. The running model reacts.").changed() {
                edited = Some(Order::Edit { block: index, value });
            }
        }
        if let (Some(order), Some(run)) = (edited, &mut self.run) {
            run.has_edits = true;
            run.interject(order);
        }
    }
}
