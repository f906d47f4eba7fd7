//! A block's JavaScript, tied to the model's text and to the run.

use std::cell::{Cell, Ref, RefCell};
use std::sync::Arc;

use super::{Changes, Dice};
use crate::agents::Agents;
use crate::base::value::{Pool, Value};
use crate::blocks::Check;
use crate::declaration::{Attribute, Kind};
use crate::dynamics::Dynamics;
use crate::engine::{BlockId, Entity, Name, Parts, Sim};
use crate::graph::Block;
use crate::host::console::Level;
use crate::names::{Call, Compiled, Names, diagnose};
use crate::script::Site;
use crate::script::library::{Action, Reading};
use crate::script::library::{AgentCall, Subject};
use crate::script::watchdog::Author;
use crate::script::{Access, Environment, Ids, Program, Script, ScriptError, Shortcut};

/// How many steps of the engine one call counts as, towards the limit on work at one instant.
const WORK: i32 = 8;

const NO_ENTITY: &str = "is read while no entity is being handled; let only a block that entities pass read this value";

pub(crate) const SEED: Attribute = Attribute::number(
    "seed",
    Kind::NonNegativeInt,
    0.0,
    "Gives EXPO and the other functions of chance in this block a stream of their own. With 0 they use the global one.",
);

pub(crate) struct Code {
    me: BlockId,
    compiled: Arc<Compiled>,
    script: RefCell<Script>,
    dice: Dice,
    /// Only an Assign makes any.
    pub changes: Changes,
}

impl Code {
    pub fn check(check: &mut Check, compile: impl FnOnce(&Block, &Ids) -> Result<Program, ScriptError>) {
        match check.programs.get_or_compile((check.block, check.is_of_transition()), compile) {
            Ok(program) => check
                .keep(Compiled { program, author: Author::new(&check.block.id, check.text, check.block.span.start) }),
            Err(error) => {
                let lacks_entity = check.block.origin.is_some_and(|origin| !origin.evaluation.has_entity());
                let error = if lacks_entity { error.without_entity() } else { error };
                let fault = if error.is_misuse { "cannot run" } else { "is not valid JavaScript" };
                check.diagnostics.push(diagnose(check.text, check.block, &error, fault));
            }
        }
    }

    pub fn new(parts: &Parts) -> Self {
        Self::with_dice(parts, Dice::new(parts))
    }

    pub fn with_dice(parts: &Parts, dice: Dice) -> Self {
        let compiled = parts.prepared::<Compiled>();
        let script = RefCell::new(Script::new(compiled.program.clone(), parts.pool));
        Self { me: parts.me, script, compiled, dice, changes: Changes::default() }
    }

    /// Like [`Code::run`], for `context` and for an Explorer, whose draws belong to no replication.
    pub fn run_outside_runs<T>(
        &self,
        sim: &Sim,
        call: impl FnOnce(&mut Script, &SimEnvironment) -> Result<T, Box<ScriptError>>,
    ) -> Option<T> {
        self.dice.is_outside_runs.set(true);
        let outcome = self.run(sim, call);
        self.dice.is_outside_runs.set(false);
        outcome
    }

    /// Starts its stream for a run.
    pub fn reset(&self) {
        self.dice.reset();
    }

    /// `None` if the run has failed, in this call or before it.
    #[inline(always)]
    pub fn run<T>(
        &self,
        sim: &Sim,
        call: impl FnOnce(&mut Script, &SimEnvironment) -> Result<T, Box<ScriptError>>,
    ) -> Option<T> {
        // An agent's code counts as no work: there may be millions of them.
        if !sim.spend(self.me, if self.dice.is_of_agents() { 0 } else { WORK }) || sim.has_failed() {
            return None;
        }
        let agents = self.dice.is_of_agents().then(|| Agents::expect(sim));
        let environment = &SimEnvironment { sim, code: self, agents };
        let outcome = sim.cursor.during(
            self.me,
            #[inline(always)]
            || call(&mut self.script.borrow_mut(), environment),
        );
        sim.watch_pool();
        outcome.map_err(|error| self.fail(sim, &error)).ok()
    }

    /// Runs the code proper. `false` if the run has failed.
    #[inline(always)]
    pub fn evaluate(&self, sim: &Sim, parameters: &[Cell<Value>]) -> bool {
        match Names::of(sim) {
            Some(names) => self.evaluate_under(names, sim, parameters),
            None => self.run_code(sim, parameters),
        }
    }

    pub fn shortcut(&self, parts: &Parts) -> Option<Shortcut<Name>> {
        Some(match self.compiled.program.shortcut()? {
            Shortcut::Attribute(name) => Shortcut::Attribute(parts.name(&name)),
            Shortcut::Draw { site, law } => Shortcut::Draw { site, law },
        })
    }

    /// What an evaluation would give. `None`, and nothing has happened, if the code has to run after all.
    #[inline(always)]
    pub fn take_shortcut(&self, sim: &Sim, shortcut: &Shortcut<Name>) -> Option<Value> {
        let may_run = || sim.nested(self.me, || sim.spend(self.me, WORK)) == Some(true) && !sim.has_failed();
        match shortcut {
            Shortcut::Attribute(name) => {
                let value = Some(sim.entities.get(sim.handled()?, *name)).filter(|value| !value.is_undefined())?;
                Some(if may_run() { value } else { Value::UNDEFINED })
            }
            // Runge-Kutta's stages may have to get the draw again.
            Shortcut::Draw { .. } if Dynamics::of(sim).is_some() => None,
            Shortcut::Draw { site, law } => {
                Some(if may_run() { law.variate(self.dice.sole_uniform(sim, site + 1)) } else { Value::UNDEFINED })
            }
        }
    }

    #[inline(never)]
    fn evaluate_under(&self, names: &Names, sim: &Sim, parameters: &[Cell<Value>]) -> bool {
        let run = || names.evaluate(self.me, || self.run_code(sim, parameters));
        Dynamics::of(sim).map_or_else(run, |dynamics| dynamics.evaluate(sim, self.me, run))
    }

    #[inline(always)]
    fn run_code(&self, sim: &Sim, parameters: &[Cell<Value>]) -> bool {
        self.dice.begin();
        self.run(
            sim,
            #[inline(always)]
            |script, environment| script.evaluate(environment, parameters),
        )
        .is_some()
    }

    #[cold]
    fn fail(&self, sim: &Sim, error: &ScriptError) {
        let agent = Agents::of(sim).map(Agents::oneself).filter(|it| self.dice.is_of_agents() && !it.is_undefined());
        let fault = agent.map_or("fails".to_owned(), |agent| format!("fails for {}", sim.pool.datum(agent)));
        sim.fail(
            self.me,
            diagnose(&self.compiled.author.model_text, &sim.graph.blocks[self.me.index()], error, &fault),
        );
    }

    #[inline]
    pub fn script(&self) -> Ref<'_, Script> {
        self.script.borrow()
    }

    pub fn carries_state(&self) -> bool {
        self.compiled.program.carries_state()
    }

    pub fn is_cloneable(&self) -> bool {
        self.script().try_clone().is_some()
    }
}

/// Starts afresh unless [`Code::is_cloneable`].
impl Clone for Code {
    fn clone(&self) -> Self {
        let script = self.script().try_clone().unwrap_or_else(|| self.script().afresh());
        let (compiled, dice, changes) = (self.compiled.clone(), self.dice.clone(), self.changes.clone());
        Self { me: self.me, compiled, script: RefCell::new(script), dice, changes }
    }
}

/// `uniform` is in `[0, 1)`.
fn pick(pool: &Pool, list: Value, uniform: f64) -> Result<Value, String> {
    let picked = pool.extent(list).and_then(|(length, _)| pool.item(list, (uniform * length as f64) as usize));
    picked.ok_or_else(|| format!("needs an array, not {}", pool.datum(list).rounded()))
}

pub(crate) struct SimEnvironment<'a> {
    sim: &'a Sim,
    code: &'a Code,
    /// Only for the code of an agent.
    agents: Option<&'a Agents>,
}

impl SimEnvironment<'_> {
    /// An error follows the name of what needs it.
    fn entity(&self) -> Result<Entity, String> {
        self.sim.handled().ok_or_else(|| NO_ENTITY.to_owned())
    }

    /// An attribute of the entity that has come to an agent, and when that was created.
    fn visitor(&self, name: Name) -> Result<(Value, f64), String> {
        Agents::expect(self.sim)
            .visitor(name)
            .ok_or_else(|| "is read, but no entity has caused this; ask \"number\" in entity first".into())
    }

    fn attribute_of_visitor(&self, name: Name, access: Access) -> Result<Value, String> {
        match (access, self.visitor(name)) {
            (Access::Ask, found) => Ok(found.is_ok_and(|(value, _)| !value.is_undefined()).into()),
            (Access::Write(_), _) => Err("has left the model, and can only be read".to_owned()),
            (Access::Read, Ok((value, _))) if value.is_undefined() => {
                Err(format!("has no attribute {}", name.text(&self.sim.pool)))
            }
            (Access::Read, found) => found.map(|(value, _)| value),
        }
    }

    #[inline(never)]
    fn any_call(&self, number: usize, site: &Site, arguments: &[Value]) -> Result<Value, String> {
        let (sim, dice) = (self.sim, &self.code.dice);
        let call = &Call { sim, block: self.code.me.index(), number, site, arguments };
        match (site.function.action, site.function.subject) {
            (Action::Agents(AgentCall::Pick), _) => pick(&sim.pool, arguments[0], self.draw(number + 1)),
            (Action::Agents(what), _) => Agents::expect(sim).call(call, what),
            (Action::Fold(fold), _) => Names::expect(sim).aggregate(call, fold),
            (Action::Index | Action::Element, _) => Names::expect(sim).call(call, Subject::Measure),
            (Action::Age, _) if dice.is_of_agents() => {
                self.visitor(Name::NUMBER).map(|(_, created)| (sim.now() - created).into())
            }
            (Action::Time, _) => Ok(Dynamics::of(sim).map_or(sim.now(), |dynamics| dynamics.time(sim)).into()),
            (Action::Age, _) => self.entity().map(|entity| (sim.now() - sim.entities.created(entity)).into()),
            (Action::Span(seconds), _) => Ok(Names::expect(sim).span(seconds).into()),
            (Action::Read(Reading::Fresh), Some(subject)) => {
                let mut complaint = None;
                let read =
                    || Names::expect(sim).call(call, subject).map_err(|it| complaint = Some(it)).unwrap_or(Value::NAN);
                let value = dice.kept(sim, number + 1, read);
                complaint.map_or(Ok(value), Err)
            }
            (_, Some(subject)) if !site.function.needs_dynamics() => Names::expect(sim).call(call, subject),
            _ => Dynamics::expect(sim).call(Names::expect(sim), call, &|| dice.uniform(sim)),
        }
    }

    #[inline(never)]
    fn any_attribute(&self, text: Value, access: Access) -> Result<Value, String> {
        let name = Name::of(text).expect("a name is a text");
        if self.code.dice.is_of_agents() {
            return self.attribute_of_visitor(name, access).map_err(|complaint| format!("entity {complaint}"));
        }
        let (sim, entity) = (self.sim, self.entity().map_err(|complaint| format!("entity {complaint}"))?);
        match access {
            Access::Read => Some(sim.entities.get(entity, name))
                .filter(|it| !it.is_undefined())
                .ok_or_else(|| self.lacks(entity, text)),
            Access::Ask => Ok((!sim.entities.get(entity, name).is_undefined()).into()),
            Access::Write(_) if !self.code.compiled.program.may_assign() => {
                Err(format!("a formula assigns nothing; write entity.{} in an Assign", sim.pool.datum(text)))
            }
            Access::Write(_) if name.is_read_only() => {
                Err(format!("entity.{} is read-only; choose another name", sim.pool.datum(text)))
            }
            Access::Write(value) => {
                self.code.changes.write_attribute(sim, entity, name, value);
                Ok(value)
            }
        }
    }

    #[cold]
    fn lacks(&self, entity: Entity, name: Value) -> String {
        let (number, name) = (self.sim.entities.number(entity), self.sim.pool.datum(name));
        format!("#{number} has no attribute {name}; write it on every way here, or ask \"{name}\" in entity first")
    }

    /// A number that Runge-Kutta's stages, and an entity's next offer, get again. `place` is 0, or 1 more than a site.
    #[inline(never)]
    fn draw(&self, place: usize) -> f64 {
        let kept = self.code.dice.kept(
            self.sim,
            place,
            #[inline(always)]
            || match Dynamics::of(self.sim) {
                Some(dynamics) => Value::plain(self.draw_for_stages(dynamics, place)),
                None => Value::plain(self.draw_afresh(place)),
            },
        );
        kept.raw()
    }

    #[inline(never)]
    fn draw_for_stages(&self, dynamics: &Dynamics, place: usize) -> f64 {
        dynamics.draw(self.code.me, || self.draw_afresh(place))
    }

    #[inline(always)]
    fn draw_afresh(&self, place: usize) -> f64 {
        let dice = &self.code.dice;
        if place == 0 { dice.uniform_without_own_seed(self.sim) } else { dice.uniform(self.sim) }
    }
}

#[cold]
fn blame(site: &Site, complaint: &str) -> String {
    format!("{} {complaint}", site.title())
}

impl Environment for SimEnvironment<'_> {
    fn random(&self) -> f64 {
        self.draw(0)
    }

    #[inline(always)]
    fn call(&self, number: usize, arguments: &[Value]) -> Result<Value, String> {
        if let Some(law) = self.code.compiled.program.law(number) {
            return Ok(law.variate(self.draw(number + 1)));
        }
        let (sim, site) = (self.sim, &self.code.compiled.program.sites()[number]);
        let result = match (site.function.action, self.agents) {
            (Action::Draw(chance), _) => chance.variate(arguments, self.draw(number + 1)),
            (Action::Agents(what), Some(agents)) if what != AgentCall::Pick => {
                agents.call(&Call { sim, block: self.code.me.index(), number, site, arguments }, what)
            }
            _ => self.any_call(number, site, arguments),
        };
        result.map_err(|complaint| blame(site, &complaint))
    }

    #[inline(always)]
    fn attribute(&self, text: Value, access: Access) -> Result<Value, String> {
        if let (Access::Read, None, Some(entity), Some(name)) =
            (access, self.agents, self.sim.handled(), Name::of(text))
        {
            let value = self.sim.entities.get(entity, name);
            if !value.is_undefined() {
                return Ok(value);
            }
        }
        self.any_attribute(text, access)
    }

    fn attribute_names(&self) -> Result<Vec<String>, String> {
        let entity = self.entity().map_err(|complaint| format!("entity {complaint}"))?;
        Ok(self.sim.entities.attributes(entity, &self.sim.pool).into_iter().map(|(name, _)| name).collect())
    }

    fn assign(&self, site: usize, value: Value) -> Result<Value, String> {
        let variable = Names::expect(self.sim).block_at(self.code.me, site);
        self.code.changes.write_variable(self.sim, variable, value);
        Ok(value)
    }

    #[inline]
    fn oneself(&self) -> Value {
        self.agents.or_else(|| Agents::of(self.sim)).map_or(Value::UNDEFINED, Agents::oneself)
    }

    #[inline(always)]
    fn property(&self, agent: Value, name: Value, written: Option<Value>) -> Result<Value, String> {
        let block = self.code.me.index();
        if let Some(agents) = self.agents
            && let Some(value) = agents.own_property(block, agent, name, written)
        {
            return Ok(value);
        }
        Agents::expect(self.sim).property(self.sim, block, agent, name, written)
    }

    fn print(&self, level: Level, text: &str) {
        self.sim.print(self.code.me, level, text);
    }

    #[inline]
    fn pool(&self) -> &Pool {
        &self.sim.pool
    }

    fn author(&self) -> Option<&Arc<Author>> {
        Some(&self.code.compiled.author)
    }
}
