//! The warnings about outlet E that Queue and Perform share.

use crate::base::diagnostic::Diagnostic;
use crate::blocks::Check;
use crate::graph::Attributes;

/// `triggers` are the attributes that make entities leave through E.
pub(super) fn warn_of_idle_outlet(check: &mut Check, triggers: [&str; 2]) {
    let block = check.block;
    if block.is_linked("outEvict") && !triggers.iter().any(|trigger| block.flag(trigger)) {
        let warning = Diagnostic::warning(format!("outEvict of {} is piped, but nothing will leave by it", block.id));
        check.report("", warning.help(format!("set {} or {}", triggers[0], triggers[1])));
    }
}

pub(super) fn warn_of_missing_pipe(check: &mut Check, triggers: [&str; 2]) {
    let block = check.block;
    if let Some(trigger) = triggers.iter().find(|trigger| block.flag(trigger) && !block.is_linked("outEvict")) {
        let warning = Diagnostic::warning(format!("{} has {trigger} set, but no pipe at outEvict", block.id));
        check.report(trigger, warning.help("pipe E to where the evicted go; until then nobody is evicted"));
    }
}
