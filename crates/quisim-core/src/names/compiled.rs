//! A block's checked code, and places in it as places in the model's text.

use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::declaration::Role;
use crate::graph::Setting;
use crate::graph::{Attributes, Block};
use crate::script::watchdog::Author;
use crate::script::{Part, Program, ScriptError};

pub(crate) struct Compiled {
    pub program: Arc<Program>,
    pub author: Arc<Author>,
}

fn attribute(block: &Block, part: Part) -> &'static str {
    match block.role() {
        Role::Flow => "rate",
        Role::Stock => "init",
        Role::Transition => "action",
        Role::Population | Role::Space if part == Part::Code => "step",
        _ => part.name(),
    }
}

pub(super) fn setting_of(block: &Block, part: Part) -> Option<&Setting> {
    block.setting(attribute(block, part))
}

/// `fault` follows "the code of teller".
pub(crate) fn diagnose(text: &str, block: &Block, error: &ScriptError, fault: &str) -> Diagnostic {
    let attribute = attribute(block, error.part);
    let span = match error.offset.and_then(|offset| Some(setting_of(block, error.part)?.offset(text, offset))) {
        Some(start) => start..text.ceil_char_boundary(start + 1),
        None => block.span_of(attribute),
    };
    let attribute = block.origin.map_or(attribute, |origin| origin.attribute);
    Diagnostic::error(format!("the {attribute} of {} {fault}: {}", block.id, error.message)).at(span)
}
