//! Spreads input over frames where its order matters.
//!
//! egui sees only where a frame's input ends. After a slow frame, a whole drag or the keys for a field that has yet to
//! appear would arrive together and be lost.

use egui::{Event, Key};

#[derive(Default)]
pub(super) struct Pacing {
    held_back: Vec<Event>,
}

impl Pacing {
    /// Leaves in `events` what belongs to this frame, and tells whether more is waiting.
    pub fn pace(&mut self, events: &mut Vec<Event>) -> bool {
        self.held_back.append(events);
        let count = frame_length(&self.held_back);
        events.extend(self.held_back.drain(..count));
        !self.held_back.is_empty()
    }
}

fn frame_length(events: &[Event]) -> usize {
    let (mut has_moved, mut has_clicked, mut has_commanded) = (false, false, false);
    for (index, event) in events.iter().enumerate() {
        match event {
            Event::PointerMoved(_) if has_clicked => return index,
            Event::PointerButton { pressed: false, .. } if has_moved && !has_clicked => return index,
            Event::PointerButton { .. } | Event::Key { pressed: true, .. } if has_commanded => return index,
            Event::Key { pressed: true, .. } if has_clicked => return index,
            Event::PointerMoved(_) => has_moved = true,
            Event::PointerButton { .. } => has_clicked = true,
            Event::Key { pressed: true, repeat: false, key, modifiers, .. } => {
                has_commanded = modifiers.command || matches!(key, Key::Enter | Key::Tab | Key::Escape | Key::F2);
                if has_commanded && index > 0 {
                    return index;
                }
            }
            _ => {}
        }
    }
    events.len()
}

#[cfg(test)]
mod tests {
    use egui::{Modifiers, PointerButton, Pos2};

    use super::*;

    fn frames(mut events: Vec<Event>) -> Vec<usize> {
        let (mut pacing, mut lengths) = (Pacing::default(), Vec::new());
        loop {
            let has_more = pacing.pace(&mut events);
            lengths.push(std::mem::take(&mut events).len());
            if !has_more {
                return lengths;
            }
        }
    }

    #[test]
    fn a_drag_and_a_confirmation_take_frames_of_their_own() {
        let modifiers = Modifiers::NONE;
        let button =
            |pressed| Event::PointerButton { pos: Pos2::ZERO, button: PointerButton::Primary, pressed, modifiers };
        let key = |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        let moved = || Event::PointerMoved(Pos2::ZERO);
        assert_eq!(frames(vec![moved(), button(true), moved(), moved(), button(false)]), [2, 2, 1]);
        assert_eq!(frames(vec![moved(), button(true), button(false), button(true), button(false)]), [5]);
        assert_eq!(frames(vec![key(Key::A), key(Key::B), key(Key::Enter), key(Key::C)]), [2, 1, 1]);
    }
}
