//! Compiles bare names, the attributes of `entity` and `self`.

use boa_ast::Expression;
use boa_ast::expression::access::PropertyAccess;
use boa_ast::expression::operator::Binary;

use super::compiler::Compiler;
use super::plan::{Op, Request, Slot};

use crate::script::library::Action;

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

    /// For a Variable that may be assigned: the first site that names it, which stands for all of them.
    pub(super) fn variable_site(&self, site: &Site) -> Option<u16> {
        let is_same = |other: &Site| other.is_assignable && other.text(0) == site.text(0);
        self.sites.iter().position(is_same).filter(|_| site.is_assignable)?.try_into().ok()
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

    /// `key in holder`.
    pub(super) fn has_key(&mut self, test: &'a Binary) -> Option<Slot> {
        if !self.is_entity(test.rhs()) {
            let given = [self.value_before(test.lhs(), test.rhs())?, self.holder(test.rhs(), usize::MAX)?];
            return self.builtin(super::builtins::has_key, &given);
        }
        let name = self.pooled(self.constant_text(test.lhs())?)?;
        self.request(Request::Ask { name })
    }

    pub(super) fn request(&mut self, request: Request) -> Option<Slot> {
        self.produce(|to| Op::Request { to, request })
    }
}
