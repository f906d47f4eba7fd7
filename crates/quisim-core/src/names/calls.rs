//! Answers the calls of code that name a block.

use std::sync::Arc;

use super::{Names, Target};
use crate::base::value::{Datum, Value};
use crate::engine::{BlockId, Sim};
use crate::graph::End;
use crate::script::Site;
use crate::script::library::{Action, Key, LookupTable, Reading, Subject, Unit};

/// One call from a block's code.
pub(crate) struct Call<'a> {
    pub sim: &'a Sim,
    pub block: usize,
    /// The site's place among those of its program.
    pub number: usize,
    pub site: &'a Site,
    pub arguments: &'a [Value],
}

impl Call<'_> {
    pub fn text(&self, index: usize) -> Option<Arc<str>> {
        self.site.text(index).cloned().or_else(|| match self.sim.pool.datum(*self.arguments.get(index)?) {
            Datum::Text(text) => Some(text),
            _ => None,
        })
    }

    pub fn number(&self, index: usize) -> Option<f64> {
        self.arguments.get(index).map(|value| value.number())
    }

    fn key<'t>(&self, index: usize, text: &'t Option<Arc<str>>) -> Option<Key<'t>> {
        text.as_deref().map(Key::Text).or_else(|| self.number(index).map(Key::Number))
    }
}

/// Errors follow the function's name.
impl Names {
    /// Answers a function that needs no dynamics.
    #[inline]
    pub fn call(&self, call: &Call, subject: Subject) -> Result<Value, String> {
        let (sim, reader) = (call.sim, call.block);
        self.with_target(call, subject, |target| match call.site.function.action {
            _ if let Some(constant) = &target.constant => Ok(sim.pool.value(constant)),
            Action::Read(Reading::Waiting) => Ok(self.waiting(sim, reader, target).into()),
            Action::Read(reading) => Ok(self.watch(sim, reader, target.reading.unwrap_or(reading), target.end())),
            Action::Figure => super::figures::read(call, target.end().block).map(Value::from),
            Action::Lookup(lookup) => self.in_table(call, target.end(), |table| {
                let (key, column) = (call.text(1), call.text(2));
                let key = call.key(1, &key).unwrap_or(Key::Number(f64::NAN));
                table.look_up(key, call.key(2, &column), lookup).map(Value::from)
            }),
            _ => unreachable!("any other function with a subject needs dynamics"),
        })
    }

    /// The block that a site names.
    pub fn block_at(&self, user: BlockId, site: usize) -> BlockId {
        BlockId::new(self.bindings.targets[user.index()][site].as_ref().expect("a bare name is resolved").end().block)
    }

    /// Turns seconds into model time.
    pub fn span(&self, seconds: u32) -> f64 {
        f64::from(seconds) / self.bindings.unit.map_or(1.0, Unit::seconds)
    }

    /// Gives `answer` what the call's first argument stands for.
    #[inline]
    pub fn with_target(
        &self,
        call: &Call,
        subject: Subject,
        answer: impl FnOnce(&Target) -> Result<Value, String>,
    ) -> Result<Value, String> {
        match &self.bindings.targets[call.block][call.number] {
            Some(target) if target.choices.is_empty() => answer(target),
            Some(target) => answer(&target.choices[self.combination(call)]),
            None => answer(&*self.computed_target(call, subject)?),
        }
    }

    fn computed_target(&self, call: &Call, subject: Subject) -> Result<Arc<Target>, String> {
        let no_name = || format!("needs a name in quotes, not {}", call.sim.pool.datum(call.arguments[0]));
        let graph = &call.sim.graph;
        let scope = graph.blocks[call.block].scope.filter(|_| subject != Subject::Tag);
        let key = (subject, scope, call.arguments[0].pool_index().ok_or_else(no_name)?);
        if let Some(target) = self.computed.borrow().get(&key) {
            return Ok(target.clone());
        }
        let name = call.text(0).ok_or_else(no_name)?;
        let own = scope.and_then(|scope| self.bindings.seen_from(&graph.blocks[scope], &name));
        let target = Arc::new(self.bindings.resolve(
            graph,
            subject,
            &self.bindings.without_indexes(graph, call.block, own.as_deref().unwrap_or(&name))?,
        )?);
        self.computed.borrow_mut().insert(key, target.clone());
        Ok(target)
    }

    pub fn in_table<T>(
        &self,
        call: &Call,
        end: End,
        look: impl FnOnce(&LookupTable) -> Result<T, String>,
    ) -> Result<T, String> {
        let table = self.bindings.tables[end.block].as_ref().ok_or("needs a Table")?;
        look(table).map_err(|cause| format!("finds that {} {cause}", call.sim.graph.blocks[end.block].id))
    }
}
