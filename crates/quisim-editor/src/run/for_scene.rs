//! What the scene and the presentation take from the run, and ask of it.

use std::sync::Arc;

use egui::{Context, Ui};
use quisim_core::experiment::Activity;
use quisim_picture::live::{Sight, words};
use quisim_picture::scene::{Plans, Scene};
use quisim_picture::slide::Tile;
use quisim_picture::{Rect, Theme};
use quisim_runner::message::{Followed, Order};

use super::Runner;
use super::current::Mode;
use crate::document::session::Session;
use crate::widgets;

/// A sentence gives no more of a chain of causes than this.
const MOST_CAUSES_TOLD: usize = 3;

impl Runner {
    pub fn sight(&self) -> Sight<'_> {
        Sight {
            draft: &self.draft,
            level: &self.level,
            cast: &self.cast,
            live: self.live().map(|(run, frame)| (frame, &run.playback)),
            results: self.results().map(|results| &**results),
            is_stale: self.run.as_ref().is_some_and(|run| run.is_stale),
        }
    }

    pub fn plans(&self) -> &Arc<Plans> {
        &self.plans.plans
    }

    pub fn read_plans_again(&mut self) {
        self.plans.check_files();
    }

    /// Once in each frame that shows tiles, or the part of the scene in `visible`.
    pub fn serve_scene(&mut self, ctx: &Context, tiles: &[Tile], shown: Option<(&Scene, Rect)>) {
        let seats = shown.map(|(scene, visible)| scene.seats(visible)).unwrap_or_default();
        self.for_scene = Tile::interest(tiles, &self.draft.diagram, seats);
        match (self.run.as_mut(), shown) {
            (Some(run), Some((scene, _))) if !run.is_stale => run.lead_crowd(ctx, scene),
            (Some(run), _) => run.playback.crowd = Default::default(),
            (None, _) => {}
        }
    }

    /// After [`Runner::serve_scene`]. An audience is told the speed in words from the first step on.
    pub fn ask_for_pace(&mut self) {
        self.for_scene.wants_pace = true;
    }

    /// For a canvas that another than the editor's own draws.
    pub fn watch_blocks(&mut self, blocks: Vec<usize>) {
        self.in_sight = blocks;
    }

    pub fn is_animating(&self) -> bool {
        self.run.as_ref().is_some_and(|run| matches!(run.mode, Mode::Animating(_)))
    }

    /// Starts the run if there is none.
    pub fn set_number(&mut self, ctx: &Context, session: &mut Session, block: usize, value: f64) {
        match self.usable().filter(|run| !run.is_at_end()) {
            Some(run) => run.edit(block, value),
            None => self.go(ctx, session, |run| run.edit(block, value)),
        }
    }

    /// For the entity under the pointer, given by its block, its number and what it is doing.
    pub fn offer_to_follow(
        &mut self,
        ui: &Ui,
        (block, number, activity): (usize, u64, Activity),
        is_clicked: bool,
    ) -> Option<()> {
        let frame = self.live()?.1;
        let offer =
            if frame.followed() == Some(number) { "Click to stop following it." } else { "Click to follow it." };
        widgets::tip_at_pointer(
            ui,
            &format!("#{number}: {}. {offer}", words::activity(&self.draft.diagram, activity, frame.clock)),
        );
        is_clicked.then(|| self.toggle_following(block, number))
    }

    pub fn toggle_following(&mut self, block: usize, number: u64) {
        let is_followed = self.live().is_some_and(|(_, frame)| frame.followed() == Some(number));
        self.order(Order::Follow((!is_followed).then_some(Followed { block, number })));
    }

    /// Why the followed entity is where it is, or what the picked agent waits for.
    pub fn hold_up(&self) -> Option<String> {
        let (run, frame) = self.live()?;
        if let Some(agent) = frame.agent.as_ref().filter(|_| frame.followed().is_none()) {
            return Some(words::agent(run.diagram(), agent));
        }
        let causes: Vec<&str> = frame.hold_up.iter().take(MOST_CAUSES_TOLD).map(|cause| &*cause.text).collect();
        let number = frame.followed().filter(|_| !causes.is_empty())?;
        let mut held = frame.blocks.iter().flat_map(|(_, state)| &state.holding.entities);
        Some(match held.find(|(tag, _)| tag.number == number) {
            Some((_, Activity::Running { .. })) => format!("#{number}: {}.", causes.join("; ")),
            _ => format!("Why is #{number} still there? Because {}.", causes.join("; ")),
        })
    }

    /// For an audience: why the run stands, what the followed entity waits for, and what the last step did.
    pub fn sentence(&self, scene: Option<&Scene>, theme: &Theme) -> String {
        let is_stepping = self.run.as_ref().is_some_and(|run| run.mode == Mode::Paused);
        let step = self.live().filter(|_| is_stepping).map(|(run, frame)| words::step(run.diagram(), scene, frame));
        let told = || Vec::from_iter(step.into_iter().chain(self.hold_up())).join(" ");
        match self.news(theme) {
            _ if self.draft.has_errors() => "The model cannot run until its errors are mended.".to_owned(),
            Some((news, ..)) => news,
            None if self.run.is_none() => "Space animates, and Page Down takes one step.".to_owned(),
            None => told(),
        }
    }
}
