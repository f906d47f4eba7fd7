//! Agents in the window: the one that is picked, the list of those in a block, and a Space enlarged.

use egui::{Context, Sense, Ui, Window};
use quisim_core::agents::AgentDetails;
use quisim_core::declaration::Role;
use quisim_core::graph::Diagram;
use quisim_picture::live::words;
use quisim_runner::message::{AgentKey, Frame};

use super::{Cell, list, row};
use crate::document::Key;
use crate::document::session::Session;
use crate::run::Runner;
use crate::widgets::paint::Transform;
use crate::widgets::{self, style};

const DETAILS_WIDTH: f32 = 230.0;

#[derive(Default)]
pub(in crate::run) struct AgentViews {
    pub picked: Option<AgentKey>,
    enlarged: Option<Key>,
}

impl Runner {
    /// For the agent under the pointer. A second click lets it go.
    pub fn offer_to_pick(&mut self, ui: &Ui, agent: AgentKey, is_clicked: bool) {
        let offer = if self.agents.picked == Some(agent) { "Click to let it go." } else { "Click to see it." };
        widgets::tip_at_pointer(ui, &format!("{}#{}. {offer}", self.draft.diagram.blocks[agent.0].id, agent.1));
        if is_clicked {
            self.pick(agent);
        }
    }

    pub fn pick(&mut self, agent: AgentKey) {
        self.agents.picked = Some(agent).filter(|agent| self.agents.picked != Some(*agent));
    }

    /// Tells whether the block is a Space.
    pub(in crate::run) fn enlarge_space(&mut self, session: &Session, block: usize) -> bool {
        let is_space = self.draft.diagram.blocks[block].role() == Role::Space && self.live().is_some();
        self.agents.enlarged = is_space.then(|| session.document.whole_key(block)).or(self.agents.enlarged);
        is_space
    }

    pub(in crate::run) fn enlarged_space(&self, session: &Session) -> Option<usize> {
        session.document.whole_block(self.agents.enlarged?)
    }

    pub fn space_panel(&mut self, ctx: &Context, session: &mut Session) {
        self.sync(session);
        let Some(block) = self.enlarged_space(session) else { return };
        let (screen, mut is_open) = (ctx.content_rect(), true);
        let size = egui::vec2(0.62 * screen.height() + DETAILS_WIDTH, 0.62 * screen.height());
        let place = egui::Rect::from_min_size(screen.min + screen.size() * egui::vec2(0.16, 0.13), size);
        let window = Window::new(widgets::bold(format!("Space {}", self.draft.diagram.title(block))));
        window.id(egui::Id::unique("large space")).collapsible(false).default_rect(place).open(&mut is_open).show(
            ctx,
            |ui| {
                egui::Panel::right("picked agent").exact_size(DETAILS_WIDTH).resizable(false).show(ui, |ui| {
                    if !self.picked_agent(ui) {
                        widgets::note(ui, "Click an agent to see its properties, and what it is waiting for.");
                    }
                });
                let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click());
                response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Enlarged Space"));
                let (area, mut shapes) = (Transform::IDENTITY.rect_to_canvas(rect.shrink(4.0)), Vec::new());
                self.sight().space_shapes(block, area, style::theme(ctx), &mut shapes);
                Transform::IDENTITY.paint(ui.painter(), &shapes);
                let agent = response
                    .hover_pos()
                    .and_then(|at| self.sight().agent_at(block, area, Transform::IDENTITY.to_canvas(at)));
                agent.into_iter().for_each(|agent| self.offer_to_pick(ui, agent, response.clicked()));
            },
        );
        let is_dismissed =
            ctx.input(|input| input.key_pressed(egui::Key::Escape)) && ctx.memory(|it| it.top_modal_layer().is_none());
        self.agents.enlarged.take_if(|_| !is_open || is_dismissed);
    }

    /// Tells whether there is one.
    pub(super) fn picked_agent(&self, ui: &mut Ui) -> bool {
        let Some(((run, frame), (block, index))) = self.live().zip(self.agents.picked) else { return false };
        match (&frame.agent, run.diagram().blocks.get(block)) {
            (Some(agent), _) => details(ui, run.diagram(), agent),
            (None, Some(population)) => {
                widgets::note(ui, &format!("{}#{index} is not alive at this time.", population.id));
            }
            (None, None) => return false,
        }
        true
    }
}

fn details(ui: &mut Ui, diagram: &Diagram, agent: &AgentDetails) {
    widgets::section(ui, &agent.name);
    ui.spacing_mut().interact_size.y = 17.0;
    let entity = agent.entity.map(|number| ("its entity", format!("#{number}")));
    for (name, value) in agent.properties.iter().map(|(name, value)| (&**name, words::value(value))).chain(entity) {
        super::now::pair(ui, name, value);
    }
    for (block, when) in &agent.waits {
        ui.add(egui::Label::new(format!("{} fires {when}.", diagram.short_title(*block))).wrap());
    }
}

/// The agents of the selected State or Population. Gives the one that was clicked.
pub(super) fn listed(ui: &mut Ui, diagram: &Diagram, frame: &Frame, picked: Option<AgentKey>) -> Option<AgentKey> {
    let (inspection, theme, mut clicked) = (frame.inspection.as_ref()?, style::theme(ui.ctx()), None);
    let (count, agents) = (frame.block(inspection.block)?.measures.first()?.number() as usize, &inspection.agents);
    let part = if agents.len() < count { format!(", {} of them", agents.len()) } else { String::new() };
    widgets::section(ui, &format!("{} in {}{part}", words::count(count as u64), diagram.title(inspection.block)));
    list(ui, agents.len(), |ui, place| {
        let (key, agent) = &agents[place];
        let properties = words::properties(agent);
        let response = row(
            ui,
            &[Cell::new(&agent.name, theme.text, 110.0), Cell::last(&properties, theme.muted_text)],
            picked == Some(*key),
        );
        clicked = clicked.or(response.clicked().then_some(*key));
    });
    clicked
}
