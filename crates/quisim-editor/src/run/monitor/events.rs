//! The Events tab: what is scheduled, what the last step did, what code has printed, and where to pause.

use egui::Ui;
use quisim_core::experiment::{Happening, Scheduled, State};
use quisim_core::graph::Diagram;
use quisim_core::host::console::{Console, Level};
use quisim_picture::{Font, text};
use quisim_runner::message::Frame;

use super::{Cell, columns, list, row, show_block, time_width};
use crate::document::session::Session;
use crate::run::{Runner, words};
use crate::widgets;
use crate::widgets::style;

impl Runner {
    pub fn events_tab(&mut self, ui: &mut Ui, session: &mut Session) {
        self.sync(session);
        let is_rushing = self.run.as_ref().is_some_and(|run| run.is_rushing());
        let [mut left, mut middle, mut right] = columns(ui, [0.37, 0.40, 0.23]);
        widgets::section(&mut left, "Scheduled");
        if let Some((run, frame)) = self.live().filter(|_| !is_rushing) {
            show_block(session, scheduled(&mut left, run.diagram(), frame));
            let clicked = match wants_printed(&mut middle, &frame.console) {
                true => printed(&mut middle, run.diagram(), &frame.console),
                false => last_step(&mut middle, run.diagram(), frame),
            };
            show_block(session, clicked);
        } else {
            let note = match is_rushing {
                true => "The model is running at full speed. Stop it to see its events.",
                false => "Press Step to take one event at a time, or Animate to watch them happen.",
            };
            widgets::note(&mut left, note);
            widgets::section(&mut middle, "Last step");
        }
        widgets::section(&mut right, "Breakpoints");
        let proposed = self.live().map_or(0.0, |(_, frame)| frame.clock).floor() + 1000.0;
        self.breakpoints.show(&mut right, session, proposed);
    }
}

/// Gives the block that was clicked.
fn scheduled(ui: &mut Ui, diagram: &Diagram, frame: &Frame) -> Option<usize> {
    let progress = frame.progress;
    let note = match progress.state {
        State::Fresh | State::Running => None,
        State::BetweenRuns => Some("This run has ended. The next step starts another."),
        State::Finished => Some("All runs have ended. Back and the time line lead into the last one."),
        State::Failed => Some("The run has stopped at an error."),
    };
    if let Some(note) = note {
        widgets::note(ui, note);
        return None;
    }
    let steering = diagram.steering().map(|(index, _)| index);
    let due = frame.scheduled.partition_point(|event| event.time < progress.duration);
    let entry = |event: &'_ Scheduled| (event.time, Some(event.block), event.what.clone());
    let mut entries: Vec<_> = frame.scheduled.iter().map(entry).collect();
    entries.insert(due, (progress.duration, steering, "run ends".to_owned()));
    let time_width = time_width(diagram, entries.iter().map(|entry| entry.0), frame.clock);
    let id = |block: Option<usize>| block.map(|block| diagram.title(block)).unwrap_or_default();
    let widths = frame.scheduled.iter().map(|event| text::width(&diagram.title(event.block), Font::Regular, 13.0));
    let width = widths.fold(0.0, f32::max).min(ui.available_width() / 3.0) + 2.0;
    let (theme, mut clicked) = (style::theme(ui.ctx()), None);
    list(ui, entries.len(), |ui, index| {
        let (time, block, what) = &entries[index];
        let (ink, link) = if index > due { (theme.muted_text, theme.muted_text) } else { (theme.text, theme.accent) };
        let time = if time.is_finite() { diagram.moment(*time, frame.clock) } else { text::number(*time) };
        let name = id(*block);
        let mut cells = vec![Cell::time(&time, ink, time_width), Cell::last(what, ink)];
        // The run's end is often weeks away, and needs the room for its time.
        if index != due {
            cells.insert(1, Cell::new(&name, link, width));
        }
        if row(ui, &cells, index == 0).clicked() {
            clicked = *block;
        }
    });
    clicked
}

fn last_step(ui: &mut Ui, diagram: &Diagram, frame: &Frame) -> Option<usize> {
    let (progress, (happenings, more)) = (frame.progress, &frame.account);
    let step = match progress.state {
        State::BetweenRuns | State::Finished => "the run ends".to_owned(),
        _ if progress.events == 0 => "the run starts".to_owned(),
        _ => format!("event {}", words::count(progress.events)),
    };
    widgets::section(ui, &format!("Last step · {step} at {}", diagram.moment(progress.time, frame.clock)));
    let (theme, mut clicked) = (style::theme(ui.ctx()), None);
    let is_refusal = |offer: &(f64, Happening), answer: &(f64, Happening)| matches!((&offer.1, &answer.1), (Happening::Offered { pipe: offered, .. }, Happening::Refused { pipe, .. }) if offered == pipe);
    // An offer shares its line with a refusal that follows at once.
    let lines: Vec<_> = happenings.chunk_by(is_refusal).collect();
    list(ui, lines.len() + usize::from(*more > 0), |ui, index| {
        let Some([(_, happening), refusal @ ..]) = lines.get(index) else {
            return drop(row(ui, &[Cell::last(&format!("… and {more} more"), theme.muted_text)], false));
        };
        let ink = match happening {
            Happening::Event(_) => theme.accent,
            Happening::Refused { .. } => theme.warning,
            _ if !refusal.is_empty() => theme.warning,
            Happening::Offered { .. } | Happening::Sent { .. } | Happening::Drawn { .. } => theme.muted_text,
            _ => theme.text,
        };
        let (block, sentence) = words::happening(diagram, happening, progress.time);
        let sentence = if refusal.is_empty() { sentence } else { sentence + ", which refuses it" };
        if row(ui, &[Cell::last(&sentence, ink)], false).clicked() {
            clicked = block;
        }
    });
    clicked
}

/// Once code has printed, its lines and the last step share a column.
fn wants_printed(ui: &mut Ui, console: &Console) -> bool {
    if console.lines.is_empty() {
        return false;
    }
    let id = egui::Id::unique("shows printed lines");
    let mut is_wanted = ui.data(|data| data.get_temp(id)).unwrap_or(true);
    ui.horizontal(|ui| {
        ui.selectable_value(&mut is_wanted, true, "Printed, latest first");
        ui.selectable_value(&mut is_wanted, false, "Last step");
    });
    ui.data_mut(|data| data.insert_temp(id, is_wanted));
    is_wanted
}

/// The latest line comes first, so that it is in sight.
fn printed(ui: &mut Ui, diagram: &Diagram, console: &Console) -> Option<usize> {
    let (theme, shortfall, mut clicked) = (style::theme(ui.ctx()), console.shortfall(), None);
    let rows = console.lines.len() + usize::from(shortfall.is_some());
    list(ui, rows, |ui, index| {
        let Some(line) = console.lines.get(rows - 1 - index) else {
            return drop(row(ui, &[Cell::last(shortfall.as_deref().unwrap_or_default(), theme.muted_text)], false));
        };
        let source = format!("{} at {}{}", diagram.title(line.block), diagram.moment(line.time, 0.0), line.run());
        let width = (text::width(&source, Font::Regular, 13.0) + 4.0).min(ui.available_width() / 2.0);
        let message = line.message().replace(char::is_control, " ");
        let ink = if line.level == Level::Log { theme.text } else { theme.warning };
        if row(ui, &[Cell::new(&source, theme.accent, width), Cell::last(&message, ink)], false).clicked() {
            clicked = Some(line.block);
        }
    });
    clicked
}
