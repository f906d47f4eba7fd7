//! Compiles bare names, the attributes of `entity` and the properties of agents.

use boa_ast::Expression;
use boa_ast::expression::access::PropertyAccess;
use boa_ast::expression::operator::Binary;

use super::compiler::Compiler;
use super::plan::{Op, Request, Slot};
use crate::base::value::Datum;
use crate::script::library::Action;
use crate::script::library::AgentCall;
use crate::script::sites::Site;
use crate::script::syntax::{indexing, member, root};

impl<'a> Compiler<'a> {
    /// The site of a bare name such as `line.load`, if the access is all of that.
    pub(super) fn bare_name(&self, access: &PropertyAccess) -> Option<(u16, &'a Site)> {
        let (name, depth) = root(access)?;
        self.site(name).filter(|(_, site)| site.members.len() == depth)
    }

    fn is_entity(&self, expression: &Expression) -> bool {
        matches!(expression.flatten(), Expression::Identifier(name)
            if self.site(name).is_some_and(|(_, site)| matches!(site.function.action, Action::Entity)))
    }

    fn constant_text(&self, expression: &Expression) -> Option<Datum> {
        self.datum(expression, 0).filter(|name| matches!(name, Datum::Text(_)))
    }

    /// The slot with the name in `entity.name` or `entity["name"]`.
    pub(super) fn attribute_name(&mut self, access: &PropertyAccess) -> Option<Slot> {
        let name = match (member(access), indexing(access)) {
            (Some((object, name)), _) if self.is_entity(object) => self.text(name)?.into(),
            (_, Some((object, name))) if self.is_entity(object) => self.constant_text(name)?,
            _ => return None,
        };
        self.pooled(name)
    }

    pub(super) fn oneself(&mut self) -> Option<Slot> {
        self.oneself = self.oneself.or_else(|| self.temporary());
        self.oneself
    }

    /// The slots with the agent and the name in `agent.name`. Any other object makes the machine give up.
    pub(super) fn property(&mut self, access: &'a PropertyAccess) -> Option<[Slot; 2]> {
        let (object, name) = member(access)?;
        let agent = if self.is_oneself(object) { self.oneself()? } else { self.value(object)? };
        Some([agent, self.name_slot(self.text(name)?.into())?])
    }

    pub(super) fn is_property(&self, access: &PropertyAccess) -> bool {
        member(access).is_some_and(|(object, name)| {
            self.is_oneself(object) || self.takes_texts && self.name(name) != "length" && !self.is_named(object, "Math")
        })
    }

    fn is_oneself(&self, expression: &Expression) -> bool {
        matches!(expression.flatten(), Expression::Identifier(name)
            if self.site(name).is_some_and(|(_, site)| site.function.agent_call() == Some(AgentCall::Oneself)))
    }

    /// `"name" in entity`.
    pub(super) fn has_attribute(&mut self, test: &Binary) -> Option<Slot> {
        let name = self.constant_text(test.lhs()).filter(|_| self.is_entity(test.rhs()))?;
        let name = self.pooled(name)?;
        self.request(Request::Ask { name })
    }

    pub(super) fn request(&mut self, request: Request) -> Option<Slot> {
        let to = self.temporary()?;
        self.emit(Op::Request { to, request }).map(|()| to)
    }
}
