//! Who may assign what.

use std::collections::HashSet;

use boa_interner::Interner;

use super::Scan;
use crate::script::free_names::Use;
use crate::script::ids::Named;
use crate::script::library;
use crate::script::program::Kind;
use crate::script::tokens::Token;

/// The globals that come about by assignment. They hide the library's names and the blocks' ids.
pub(in crate::script) struct Globals<'a> {
    assigned: HashSet<&'a str>,
}

impl<'a> Globals<'a> {
    pub fn of(kind: Kind, uses: &[Vec<Use>; 3], tokens: &[Vec<Token<'a>>; 3], interner: &'a Interner) -> Self {
        let plainly = uses.iter().flatten().filter(|used| used.is_assigned());
        let plainly = plainly.filter_map(|used| interner.resolve_expect(used.name.sym()).utf8());
        let as_members = tokens.iter().flat_map(|tokens| tokens.windows(3)).filter_map(|words| {
            let is_member = matches!((words[0].text, words[1].text), ("globalThis", "." | "[") | ("this", "."));
            let name = words[2].text.trim_matches(['"', '\'']);
            (is_member && !library::hides_id(name)).then_some(name)
        });
        Self { assigned: plainly.chain(as_members).filter(|_| !kind.is_stateless()).collect() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.assigned.contains(name)
    }
}

impl Scan<'_> {
    pub(super) fn check_assignment(&self, used: &Use, index: usize) -> Result<(), String> {
        let Some(write) = used.write else { return Ok(()) };
        let (name, path) = (self.text(index), self.path(index));
        let (id, depth, end) = path.as_ref().map_or((name, 0, index + 1), |it| (&*it.text, it.depth, it.end));
        let member = self.member(end).filter(|_| write.depth > depth);
        let target = member.map_or(id.to_owned(), |(member, _)| format!("{id}.{member}"));
        let block = path.as_ref().map(|path| path.named);
        let is_variable = block.is_some_and(Named::is_variable);
        match self.kind {
            Kind::AgentFormula => {
                Err(format!("it assigns {target}, and a formula assigns nothing; compare with ==, or use action"))
            }
            Kind::Agent if write.depth > depth && (block.is_none() || is_variable) && name != "entity" => Ok(()),
            Kind::Agent => Err(format!(
                "it assigns {target}, and an agent has no globals; write self.{name}, or declare it with let"
            )),
            Kind::Formula => Err(format!(
                "it assigns {target}, and a formula assigns nothing; compare with ==, or use an Assign block"
            )),
            Kind::Assign if (is_variable && member.is_none()) || (name == "entity" && write.depth > 0) => Ok(()),
            Kind::Assign if block.is_none() && self.ids.find(name).is_some_and(Named::is_variable) => {
                Err(format!("it assigns {name}, a name that code has for something else; give the Variable another id"))
            }
            Kind::Assign => {
                let help = match self.ids.nearest(name, Named::is_variable, []) {
                    _ if block.is_some() => "assign a Variable, and let that block read it".to_owned(),
                    Some(meant) => format!("did you mean {meant}?"),
                    None => format!("add a Variable of that id, write entity.{name}, or declare it with let"),
                };
                Err(format!("it assigns {target}, which is no Variable and no attribute of the entity; {help}"))
            }
            _ if is_variable => Err(format!(
                "it assigns the Variable {id}, which only an Assign can; use one, or give this variable another name"
            )),
            _ if block.is_some() && !self.globals.has(name) => {
                Err(format!("it assigns {target}, but code can only read a block; use a wire or a formula there"))
            }
            _ => Ok(()),
        }
    }
}
