//! The Parameters tab: the numbers that a study would change, in one list.

use egui::Ui;
use quisim_core::blocks::types;
use quisim_core::declaration::Role;
use quisim_core::graph::{Attributes, Block};

use super::form::Form;
use super::{Properties, submodel};
use crate::document::Part;
use crate::document::session::Session;
use crate::widgets;

const MOST_IN_A_SECTION: usize = 100;

/// The attribute that a block has in a section, if any.
type Listed = fn(&Block) -> Option<&'static str>;

const SECTIONS: [(&str, Listed); 2] = [("Values", value), ("Capacities", capacity)];

fn value(block: &Block) -> Option<&'static str> {
    let is_constant = block.is(types::NUMBER) && !block.varies("value");
    is_constant.then_some("value").or(block.is(types::NUMBER_INPUT).then_some("initValue"))
}

fn capacity(block: &Block) -> Option<&'static str> {
    let has_one =
        block.role() == Role::Resource || block.number("capacity").is_finite() || block.setting("capacity").is_some();
    (has_one && block.wire_into("capacity").is_none()).then_some("capacity")
}

impl Properties {
    pub fn parameters(&mut self, ui: &mut Ui, session: &mut Session) {
        self.fields.begin_frame();
        let level = session.document.level().clone();
        let blocks = || level.diagram.blocks.iter().enumerate().filter(|(_, block)| !block.is_outside);
        let keys: Vec<_> =
            (0..level.diagram.blocks.len()).map(|block| session.document.key(Part::Block(block))).collect();
        let mut is_empty = true;
        for (title, attribute_of) in SECTIONS {
            let rows = blocks()
                .filter_map(|(index, block)| Some((keys[index], block, block.attribute(attribute_of(block)?)?)));
            for (place, (key, block, attribute)) in rows.take(MOST_IN_A_SECTION).enumerate() {
                if place == 0 {
                    widgets::section(ui, title);
                }
                let mut form = Form::new(ui, &mut self.fields, session, key);
                (form.caption, is_empty) = (Some(block.name().to_owned()), false);
                ui.push_id(key, |ui| form.attribute(ui, attribute));
            }
        }
        let instances =
            blocks().filter_map(|(index, block)| Some((keys[index], block, &block.instance.as_ref()?.parameters)));
        for (key, block, parameters) in
            instances.filter(|(.., parameters)| !parameters.is_empty()).take(MOST_IN_A_SECTION)
        {
            widgets::section(ui, block.name());
            let mut form = Form::new(ui, &mut self.fields, session, key);
            ui.push_id(key, |ui| parameters.iter().for_each(|parameter| submodel::argument(ui, &mut form, parameter)));
            is_empty = false;
        }
        if is_empty {
            widgets::note(
                ui,
                "Numbers, NumberInputs, capacities and the Parameters of instances are listed here, to edit or vary.",
            );
        }
        self.fields.end_frame(ui);
    }
}
