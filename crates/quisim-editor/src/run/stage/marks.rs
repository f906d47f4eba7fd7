//! What stands out: breakpoints, the bottleneck, errors and deadlocks, and the sentence that says why the run stands.

use egui::{Align2, Area, Frame, Id, Label, Margin, Order, Sense, Ui, vec2};
use quisim_core::experiment::State;
use quisim_core::results::overview::Figure;
use quisim_picture::{BlockView, Color, Picture, Point, Shape, Stroke, Theme};

use super::token::pill;
use crate::document::Part;
use crate::document::session::Session;
use crate::run::current::Mode;
use crate::run::{Runner, breakpoints};
use crate::widgets;
use crate::widgets::paint::color;
use crate::widgets::style;

impl Runner {
    pub(super) fn marks(&self, picture: &Picture, session: &Session, theme: &Theme, shapes: &mut Vec<Shape>) {
        if let Some((run, frame)) = self.live() {
            let mut mark = |block: usize, label: &str, ink| outline(&picture.blocks[block], label, ink, theme, shapes);
            // Until a replication has ended, the figures would make the mark flicker from block to block.
            let results = run
                .results
                .as_ref()
                .filter(|results| results.outcome.editions.last().is_some_and(|edition| edition.replications > 0));
            if let Some(bottleneck) = results.and_then(|results| results.overview()?.bottleneck())
                && let Some(block) = run.diagram().find(&bottleneck.id)
                && let Some(working) = bottleneck.reading(Figure::Working)
            {
                mark(block, &format!("bottleneck · {:.0} %", 100.0 * working.mean), theme.highlight);
            }
            frame
                .breakpoint
                .and_then(breakpoints::block_of)
                .into_iter()
                .for_each(|block| mark(block, "paused here", theme.accent));
            frame
                .deadlock
                .iter()
                .flat_map(|(blocks, _)| blocks)
                .for_each(|&block| mark(block, "deadlock", theme.error));
            frame.failure.iter().for_each(|failure| mark(failure.block, "error", theme.error));
        }
        for block in self.breakpoints.resolved(&session.document).into_iter().filter_map(breakpoints::block_of) {
            let center = picture.blocks[block].rect.min + Point::new(1.0, 1.0);
            shapes.push(Shape::Circle {
                center,
                radius: 5.5,
                fill: theme.error,
                stroke: Stroke::new(1.5, theme.canvas),
            });
        }
    }

    /// A sentence, its colours, and the block that it is about.
    fn news(&self, theme: &Theme) -> Option<(String, [Color; 2], Option<usize>)> {
        let run = self.run.as_ref()?;
        let (bad, odd) = ([theme.error_fill, theme.error], [theme.warning_fill, theme.highlight]);
        if run.is_stale {
            return Some((
                "The model has changed, so the results are out of date. Run it again.".to_owned(),
                odd,
                None,
            ));
        } else if let Some(demise) = run.demise() {
            return Some((demise.to_owned(), bad, None));
        }
        let frame = run.frame.as_ref()?;
        if let Some(failure) = &frame.failure {
            Some((format!("Error {}", widgets::sentence(&failure.diagnostic.to_string())), bad, Some(failure.block)))
        } else if let Some((blocks, sentence)) = &frame.deadlock {
            Some((format!("Deadlock: {sentence}."), bad, blocks.first().copied()))
        } else if let Some(breakpoint) = frame.breakpoint.filter(|_| run.mode == Mode::Paused) {
            let sentence = format!("Paused: {}.", breakpoints::describe(run.diagram(), breakpoint));
            Some((sentence, [theme.accent_fill, theme.accent], breakpoints::block_of(breakpoint)))
        } else {
            let warning = frame.warnings.first().filter(|_| frame.progress.state == State::Finished)?;
            Some((format!("Warning: {}", widgets::sentence(&warning.message)), odd, None))
        }
    }

    pub(super) fn banner(&self, ui: &Ui, canvas: egui::Rect, session: &mut Session) {
        let Some((sentence, [fill, edge], block)) = self.news(style::theme(ui.ctx())) else { return };
        let area = Area::new(Id::unique(("banner", &sentence)))
            .order(Order::Middle)
            .fade_in(false)
            .interactable(block.is_some());
        area.pivot(Align2::CENTER_BOTTOM).fixed_pos(canvas.center_bottom() - vec2(0.0, 10.0)).show(ui.ctx(), |ui| {
            let frame = Frame::popup(ui.style()).fill(color(fill)).stroke((1.0, color(edge)));
            frame.inner_margin(Margin::symmetric(12, 6)).show(ui, |ui| {
                ui.set_max_width((canvas.width() - 60.0).max(160.0));
                let label = ui.add(Label::new(sentence).sense(Sense::click()));
                ui.ctx().accesskit_node_builder(label.id, |node| node.set_live(egui::accesskit::Live::Polite));
                block.filter(|_| label.clicked()).into_iter().for_each(|block| session.go_to(Part::Block(block)));
            });
        });
    }
}

fn outline(view: &BlockView, label: &str, ink: Color, theme: &Theme, shapes: &mut Vec<Shape>) {
    shapes.push(Shape::outline(view.rect.expand(3.5), BlockView::CORNER_RADIUS + 3.5, Stroke::new(2.5, ink)));
    pill(Point::new(view.rect.center().x, view.rect.min.y - 8.0), label, 10.0, ink, theme, shapes);
}
