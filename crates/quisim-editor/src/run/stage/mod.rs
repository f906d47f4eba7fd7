//! The run on the canvas.

mod marks;

use egui::{DragValue, Id, Response, Ui, UiBuilder};
use quisim_core::blocks::types;
use quisim_core::declaration::Side;
use quisim_core::experiment::State;
use quisim_core::graph::Attributes;
use quisim_core::graph::End;
use quisim_picture::{Detail, Picture};

use super::{Runner, words};
use crate::document::session::Session;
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
        self.in_sight = in_sight.iter().flat_map(|&block| self.sight().shown_on(block, picture)).collect();

        let mut shapes = Vec::new();
        self.marks((picture, stage.zoom), session, theme, &mut shapes);
        self.sight().traffic_shapes(picture, stage.zoom, theme, &mut shapes);
        stage.transform.paint(&ui.painter_at(area), &shapes);
        if detail == Detail::Full {
            self.pick_entity(ui, stage);
            self.number_inputs(ui, stage, &in_sight);
        }
    }

    fn pick_entity(&mut self, ui: &Ui, stage: &Stage) -> Option<()> {
        let point = stage.transform.to_canvas(stage.response.hover_pos().filter(|_| !stage.response.dragged())?);
        if let Some(agent) = self.sight().agent_on_canvas(stage.picture, point) {
            self.offer_to_pick(ui, agent, stage.response.clicked() && !stage.response.double_clicked());
        }
        let entity = self.sight().entity_at(stage.picture, point)?;
        self.offer_to_follow(ui, entity, stage.response.clicked())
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
                edited = Some((index, value));
            }
        }
        edited.into_iter().zip(&mut self.run).for_each(|((block, value), run)| run.edit(block, value));
    }
}
