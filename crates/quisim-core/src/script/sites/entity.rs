//! Uses of `entity`.

use super::{Argument, Scan, Site, Usage};
use crate::declaration::READ_ONLY_ATTRIBUTES;
use crate::script::free_names::Use;
use crate::script::library::Function;
use crate::script::program::Kind;

impl Scan<'_> {
    /// The site has no arguments where only the run can tell which attribute is meant.
    pub(super) fn entity(&self, function: &'static Function, used: &Use, index: usize) -> Result<Site, String> {
        let is_asked = index >= 2 && self.text(index - 1) == "in" && !matches!(self.text(index + 1), "." | "[" | "?.");
        let attribute = match is_asked {
            true => self.quoted(index - 2).filter(|_| index < 3 || self.text(index - 3) != "+"),
            false => self.member(index + 1).map(|(name, _)| name),
        };
        let is_handed_on = self.kind == Kind::Assign && !is_asked && !matches!(self.text(index + 1), "." | "[" | "?.");
        let usage = if is_handed_on { Usage::Update } else { Usage::of(used, 1) };
        if let Some(name) = attribute.filter(|name| usage != Usage::Read && READ_ONLY_ATTRIBUTES.contains(name)) {
            return Err(format!("entity.{name} is read-only; choose another name"));
        }
        let arguments = attribute.map(|name| [Argument::Text(name.into(), self.tokens[index].start)].into());
        Ok(Site { arguments, usage, ..self.new_site(function, used, index) })
    }
}
