//! Answers the calls of code that concern agents. Errors follow the function's name.

use super::Agents;
use super::census::Question;
use super::geometry::direction;
use super::neighbours::Search;
use super::plan::Reader;
use super::population::{Agent, NOBODY, State};
use super::properties::{Property, described};
use super::world::World;
use crate::base::limits;
use crate::base::value::{Datum, Pool, Value};
use crate::names::{Call, Names};
use crate::script::library::{AgentCall, Among, Gist, Subject};

type Answer = Result<Value, String>;

const NO_TURN: &str = "needs self, and it is no agent's turn";

#[cold]
fn no_number(pool: &Pool, value: Value) -> String {
    format!("needs numbers, and finds {}; count a category with COUNT", described(pool, value))
}

#[inline]
fn number_at(call: &Call, place: usize) -> Result<f64, String> {
    let value = call.arguments.get(place).copied().unwrap_or(Value::ZERO);
    Some(value.number())
        .filter(|it| !it.is_nan())
        .ok_or_else(|| format!("needs a number, not {}", described(&call.sim.pool, value)))
}

impl Agents {
    #[inline(always)]
    pub fn call(&self, call: &Call, what: AgentCall) -> Answer {
        match what {
            AgentCall::Gather(among, Gist::Count) => self.count_around(call, among),
            _ => self.any_call(call, what),
        }
    }

    /// The commonest call, for which the compiler can leave out all else.
    #[inline(never)]
    fn count_around(&self, call: &Call, among: Among) -> Answer {
        let what = AgentCall::Gather(among, Gist::Count);
        let population =
            if call.site.function.subject.is_some() { Some(self.population_named(call, what)?) } else { None };
        let world = &mut *self.world();
        let Some(me) = world.turn.agent else { return Err(NO_TURN.to_owned()) };
        self.gather(world, call, (me, population.unwrap_or(me.population)), among, Gist::Count)
    }

    #[inline(never)]
    fn any_call(&self, call: &Call, what: AgentCall) -> Answer {
        if what == AgentCall::Send {
            return self.send_messages(call);
        }
        let population = call.site.function.subject.map(|_| self.population_named(call, what)).transpose()?;
        let (world, pool) = (&mut *self.world(), &call.sim.pool);
        match (what, population, world.turn.agent) {
            (AgentCall::Census(gist), Some(population), _) => self.census(world, call, population, gist),
            (AgentCall::Agent, Some(population), _) => {
                let index = Some(call.arguments[1].number()).filter(|index| *index >= 0.0 && index.fract() == 0.0);
                Ok(Value::agent(population, index.map_or(NOBODY, |index| index as u32)))
            }
            (AgentCall::Alive, ..) => Ok(self.is_alive(world, call)),
            (AgentCall::Distance, ..) => self.distance(world, call),
            (_, _, None) => Err(NO_TURN.to_owned()),
            (AgentCall::Gather(among, gist), _, Some(me)) => {
                self.gather(world, call, (me, population.unwrap_or(me.population)), among, gist)
            }
            (AgentCall::Oneself, ..) => Ok(world.turn.reference),
            (AgentCall::Parent, ..) => Ok(world.turn.parent),
            (AgentCall::Payload, ..) => Ok(world.turn.payload),
            (AgentCall::Nearest, Some(population), Some(me)) => {
                let state = self.state_at(world, call, population, 1)?;
                let (nearest, reach) =
                    world.nearest(me, Search { among: Among::NearestFew, population, state, extent: 1.0 });
                self.depend(world, call, Among::Near, population, Property::State, reach);
                Ok(nearest.first().map_or(f64::INFINITY, |nearest| nearest.0.sqrt()).into())
            }
            (AgentCall::CellCount | AgentCall::Patch, _, Some(me)) => self.look_at_cell(world, call, me, population),
            (AgentCall::Spawn, Some(population), _) => {
                Ok(self.conceive(world, call.sim, population, world.turn.reference))
            }
            (AgentCall::IsLinked, _, Some(me)) => {
                let other = self.living(world, pool, call.arguments[0])?;
                self.depend(world, call, Among::Linked, me.population, Property::State, 0.0);
                Ok((other.population == me.population
                    && world.populations[me.population].links.has(me.slot, other.slot))
                .into())
            }
            (_, _, Some(me)) => self.act(world, call, me, what).map(|()| Value::UNDEFINED),
        }
    }

    #[inline(always)]
    fn population_named(&self, call: &Call, what: AgentCall) -> Result<usize, String> {
        match self.plan.named[call.block][call.number] {
            Some(population) => Ok(population),
            None => self.population_computed(call, what),
        }
    }

    #[inline(never)]
    fn population_computed(&self, call: &Call, what: AgentCall) -> Result<usize, String> {
        let names = Names::expect(call.sim);
        let block = names.with_target(call, Subject::Population, |target| Ok(target.end().block.into()))?;
        let population = self.plan.population_of(block.raw() as usize);
        let own = self.world().turn.agent.map(|agent| agent.population);
        self.plan.check_call(what, own, Some(population)).map(|()| population)
    }

    #[inline(always)]
    fn state_at(&self, world: &World, call: &Call, population: usize, place: usize) -> Result<Option<State>, String> {
        let Some(&name) = call.arguments.get(place) else { return Ok(None) };
        match world.populations[population].words.state(name) {
            None => self.state_named(world, &call.sim.pool, population, name).map(Some),
            known => Ok(known),
        }
    }

    fn census(&self, world: &mut World, call: &Call, population: usize, gist: Gist) -> Answer {
        let property =
            |place: usize| match self.property_named(world, &call.sim.pool, population, call.arguments[place])? {
                Property::Offset(_) => Err("has no dx and no dy; use NEAR_SUM or NEAR_MEAN".to_owned()),
                property => Ok(property),
            };
        let state = |place| self.state_at(world, call, population, place);
        let (question, about) = match (gist, call.arguments) {
            (Gist::Count, [_, _, value]) => (Question::CountOf(None, property(1)?), *value),
            (Gist::Count, [_, _, _, value]) => (Question::CountOf(state(1)?, property(2)?), *value),
            (Gist::Count, _) => (Question::Count(state(1)?), Value::ZERO),
            (Gist::Sum, _) => (Question::Sum(state(2)?, property(1)?), Value::ZERO),
            _ => (Question::Mean(state(2)?, property(1)?), Value::ZERO),
        };
        let answer = world.census(population, question, about).map_err(|value| no_number(&call.sim.pool, value))?;
        if !matches!(self.plan.readers[call.block], Reader::Acts | Reader::Looks) {
            self.report(call.sim, call.block, population, (question, about), answer);
        }
        Ok(answer)
    }

    fn is_alive(&self, world: &mut World, call: &Call) -> Value {
        let (reference, answer) = (call.arguments[0], world.find(call.arguments[0]).is_some().into());
        match (self.plan.readers[call.block], reference.as_agent()) {
            (Reader::KeepsUp(trigger), _) => world.depend_on(trigger, reference, Property::Index),
            (Reader::Outside, Some((population, _))) => {
                self.report(call.sim, call.block, population, (Question::Alive, reference), answer)
            }
            _ => {}
        }
        answer
    }

    fn distance(&self, world: &mut World, call: &Call) -> Answer {
        let (pool, a) = (&call.sim.pool, self.living(world, &call.sim.pool, call.arguments[0])?);
        let point = pool.with_items(call.arguments[1], |items| {
            <[f64; 2]>::try_from(Vec::from_iter(items.iter().map(Datum::number)))
        });
        let b = point.is_none().then(|| self.living(world, pool, call.arguments[1])).transpose()?;
        self.plan.check_offset(Some(a.population), b.unwrap_or(a).population)?;
        let geometry = world.populations[a.population].geometry;
        let mut place = |agent| -> Result<_, String> {
            let [x, y] = [0, 1].map(|axis| self.read(world, call.sim, call.block, agent, Property::Coordinate(axis)));
            Ok([x?.raw(), y?.raw()])
        };
        let to = match (b, point) {
            (Some(b), _) => place(b)?,
            (_, Some(Ok(point))) if point.iter().all(|it| it.is_finite()) => [0, 1]
                .map(|axis| if geometry.wraps { point[axis].rem_euclid(geometry.size[axis]) } else { point[axis] }),
            _ => return Err("needs an agent or two finite numbers, [x, y], as its second argument".to_owned()),
        };
        Ok(geometry.squared_distance(place(a)?, to).sqrt().into())
    }

    #[inline(always)]
    fn gather(
        &self,
        world: &mut World,
        call: &Call,
        (me, population): (Agent, usize),
        among: Among,
        gist: Gist,
    ) -> Answer {
        let (pool, first) = (&call.sim.pool, usize::from(call.site.function.subject.is_some()));
        let property = match gist {
            Gist::Heading => Property::Heading,
            _ if gist.needs_property() => self.property_named(world, pool, population, call.arguments[first])?,
            _ => Property::State,
        };
        let (next, has_extent) =
            (first + usize::from(gist.needs_property()), matches!(among, Among::Near | Among::NearestFew));
        let extent = if has_extent { number_at(call, next)? } else { 0.0 };
        let search = Search {
            among,
            population,
            state: self.state_at(world, call, population, next + usize::from(has_extent))?,
            extent,
        };
        let (answer, reach) = match gist {
            Gist::Count => {
                let (count, reach) = world.count(me, search);
                (count.into(), reach)
            }
            Gist::List => {
                let (list, reach) = world.list(me, search);
                (pool.list_of_agents(list.into()), reach)
            }
            _ => {
                let (number, reach) =
                    world.summarise(me, search, gist, property).map_err(|value| no_number(pool, value))?;
                (number.into(), reach)
            }
        };
        self.depend(world, call, among, population, property, reach);
        Ok(answer)
    }

    #[inline(always)]
    fn depend(&self, world: &mut World, call: &Call, among: Among, population: usize, property: Property, reach: f64) {
        match self.plan.readers[call.block] {
            Reader::KeepsUp(trigger) if among == Among::Linked => world.depend_on_links(trigger, property),
            Reader::KeepsUp(trigger) => world.depend_on_nearby(trigger, population, property, reach),
            _ => {}
        }
    }

    /// Counts the agents of a population there, or else reads the cell's own attribute.
    fn look_at_cell(&self, world: &mut World, call: &Call, me: Agent, counted: Option<usize>) -> Answer {
        let (offset, own) = ([number_at(call, 1)?, number_at(call, 2)?], &world.populations[me.population]);
        let (cell, population) =
            (own.geometry.cell_beside(world.place(me), offset), counted.or(own.space).unwrap_or(me.population));
        let property = if counted.is_some() {
            Property::State
        } else {
            self.property_named(world, &call.sim.pool, population, call.arguments[0])?
        };
        self.depend(world, call, Among::Near, population, property, offset[0].hypot(offset[1]) + 1.0);
        Ok(match cell {
            None => Value::ZERO,
            Some(cell) if counted.is_some() => (world.populations[population].crowding(None)[cell] as usize).into(),
            Some(slot) => world.shown(Agent { population, slot }, property),
        })
    }

    fn act(&self, world: &mut World, call: &Call, me: Agent, what: AgentCall) -> Result<(), String> {
        let pool = &call.sim.pool;
        match what {
            AgentCall::Jump => {
                let mut stream = world.populations[me.population].streams[me.slot];
                world.random_place(me.population, &mut stream).into_iter().for_each(|place| world.move_to(me, place));
                world.populations[me.population].streams[me.slot] = stream;
            }
            AgentCall::Forward => {
                let (length, from, way) =
                    (number_at(call, 0)?, world.place(me), direction(world.shown(me, Property::Heading).raw()));
                let to = [0, 1].map(|axis| {
                    world.populations[me.population].geometry.settled(axis, from[axis] + length * way[axis])
                });
                if !length.is_finite() || to.iter().any(|it| it.is_nan()) {
                    return Err("needs a finite distance".to_owned());
                }
                world.move_to(me, to);
            }
            AgentCall::Remove => match call.arguments[0].as_agent() {
                Some((population, _)) if world.populations[population].is_cells => {
                    return Err("cannot remove a cell".to_owned());
                }
                Some(_) => world.pending.removals.push(call.arguments[0]),
                None => _ = self.living(world, pool, call.arguments[0])?,
            },
            _ => match self.living(world, pool, call.arguments[0])? {
                other if other.population != me.population => {
                    return Err(format!(
                        "needs an agent of self's own Population, not {}",
                        pool.datum(call.arguments[0])
                    ));
                }
                _ if what == AgentCall::Link && world.link_count(me.population) >= limits::LINKS => {
                    return Err(format!("is past the limit of {} links", limits::LINKS));
                }
                other => world.link(me, other.slot, what == AgentCall::Link),
            },
        }
        Ok(())
    }

    fn send_messages(&self, call: &Call) -> Answer {
        let (pool, to, name) = (&call.sim.pool, call.arguments[0], call.arguments[1]);
        if name.pool_index().is_none() || name.is_list() {
            return Err(format!("needs the name of a message in quotes, not {}", described(pool, name)));
        }
        let hearers = if call.site.text(0).is_some() || to.pool_index().is_some() && !to.is_list() {
            let population = self.population_named(call, AgentCall::Send)?;
            self.world().populations[population].roll().map(|[index, _]| Value::agent(population, index)).collect()
        } else {
            let all = pool
                .extent(to)
                .map_or(vec![to], |(count, _)| (0..count).filter_map(|place| pool.item(to, place)).collect());
            let checked = |it: Value| self.living(&self.world(), pool, it).map(|_| it);
            all.into_iter().filter(|it| !it.is_undefined()).map(checked).collect::<Result<_, _>>()?
        };
        self.send(call.sim, hearers, name, call.arguments.get(2).copied().unwrap_or(Value::UNDEFINED));
        Ok(Value::UNDEFINED)
    }
}
