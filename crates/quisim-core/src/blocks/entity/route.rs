use crate::base::diagnostic::Diagnostic;
use crate::base::value::{Datum, Value};
use crate::blocks::parts::{Choice, await_change};
use crate::blocks::{BlockType, Check};
use crate::declaration::{
    Attribute, Declaration, Evaluation, Group, Kind, Look, Preset, Role, Socket, Writes, Written,
};
use crate::engine::{
    Behaviour, BlockId, Entity, Entrance, Entry, Input, Name, Outlet, Parts, Passage, Sim, Stage, Verdict, Way, facets,
};
use crate::graph::{Attributes, Block};

const LOOK: Look = Look {
    size: [120, 90],
    lines: "M3 3H10.5A2.5 2.5 0 0 1 10.5 8H5.5A2.5 2.5 0 0 0 5.5 13H13",
    dots: &[[2.6, 3.0, 1.7], [8.0, 8.0, 1.7], [13.4, 13.0, 1.7]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Sends each entity along its own sequence of stations.",
        help: "Pipe each outlet to a station, and every station back to the inlet. At an entity's first pass, by picks \
               its route. Each pass takes the route's next outlet and writes entity.step, from 0, and entity.time, \
               which a Perform can take as its duration. After the last step it leaves by D.",
        keywords: &["sequence", "routing", "job shop", "itinerary", "process plan", "pathway", "stations"],
        attributes: &[
            Attribute::number(
                "by",
                Kind::NonNegativeInt,
                0.0,
                "The route to take, counted from 0, such as entity.type.",
            )
            .evaluated(Evaluation::PerOffer),
            Attribute::new(
                "routes",
                Kind::IndexRows,
                Preset::Derived("each outlet in turn"),
                "For each route, the outlets that it visits, such as [[0, 1], [1, 2, 0]].",
            ),
            Attribute::new(
                "times",
                Kind::FormulaRows,
                Preset::None,
                "For each step of each route, the number or formula that goes into entity.time.",
            )
            .evaluated(Evaluation::PerOffer),
            Attribute::number(
                "numOutlets",
                Kind::PositiveInt,
                2.0,
                "How many outlets lead to stations. Unless it is set, as many as the routes need.",
            ),
        ],
        sockets: &[
            Socket::INLET,
            Socket::outlet("outlets", "O", "Entities go to a station from here.").counted_by("numOutlets"),
            Socket::outlet("outDone", "D", "Entities that have finished their route."),
        ],
        implied,
        writes: &[Writes::Always("step"), Writes::With("time", "times")],
        ..Declaration::new("Route", Group::Entity, Role::Passage, LOOK)
    },
    check,
    build,
};

fn outlets_needed(routes: &Datum) -> f64 {
    routes.leaves().into_iter().map(Datum::number).fold(0.0, f64::max) + 1.0
}

fn implied(attribute: &str, written: &Written) -> Option<Datum> {
    match attribute {
        "numOutlets" => written("routes").map(|routes| outlets_needed(routes).into()),
        "routes" => {
            let outlets = 0..written("numOutlets").map_or(2, |count| count.number() as usize);
            Some(Datum::List([Datum::List(outlets.map(|outlet| (outlet as f64).into()).collect())].into()))
        }
        _ => None,
    }
}

fn lengths(block: &Block, attribute: &str) -> Vec<usize> {
    block.list(attribute).iter().map(|row| row.leaves().len()).collect()
}

fn check(check: &mut Check) {
    let (block, id) = (check.block, &check.block.id);
    let (routes, times) = (lengths(block, "routes"), lengths(block, "times"));
    let (outlets, needed) = (block.number("numOutlets"), outlets_needed(&block.constant("routes")));
    let shape = "give one time for each step of each route";
    let (attribute, message, help) = if routes.is_empty() {
        ("routes", format!("{id} has no route"), "list the outlets to visit, such as [[0, 1]]")
    } else if block.number("by") >= routes.len() as f64 {
        let message = format!("{id} picks route {}, but its last is {}", block.number("by"), routes.len() - 1);
        ("by", message, "routes count from 0")
    } else if outlets < needed {
        let message = format!("a route of {id} names outlet {}, but its last is {}", needed - 1.0, outlets - 1.0);
        ("numOutlets", message, "leave numOutlets out")
    } else if block.setting("times").is_none() || times == routes {
        return;
    } else if let Some(odd) = routes.iter().zip(&times).position(|(steps, times)| steps != times) {
        ("times", format!("route {odd} of {id} has {} steps, but times has {} for it", routes[odd], times[odd]), shape)
    } else {
        ("times", format!("{id} has {} routes, but times for {}", routes.len(), times.len()), shape)
    };
    check.report(attribute, Diagnostic::error(message).help(help));
}

#[derive(Clone)]
struct Route {
    me: BlockId,
    by: Input,
    choice: Choice,
    /// The legs of all routes in a row.
    legs: Box<[Leg]>,
    /// Where each route begins among them.
    starts: Box<[usize]>,
    /// With D as the last.
    outlets: Box<[Outlet]>,
    /// The entity attribute that holds the index of the next leg, while the entity is on a route.
    next_leg: Name,
    step: Name,
    time: Name,
}

/// One pass of an entity.
#[derive(Clone)]
struct Leg {
    route: usize,
    /// `None` for the pass that leaves by D.
    step: Option<usize>,
    outlet: Outlet,
    time: Option<Input>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let (mut outlets, done) = (parts.outlets("outlets"), parts.outlet("outDone"));
    let (mut legs, mut starts, mut times) = (Vec::new(), Vec::new(), parts.formulas("times").into_iter());
    for (route, stations) in parts.block.list("routes").iter().enumerate() {
        starts.push(legs.len());
        for (step, station) in stations.leaves().into_iter().enumerate() {
            legs.push(Leg { route, step: Some(step), outlet: outlets[station.number() as usize], time: times.next() });
        }
        legs.push(Leg { route, step: None, outlet: done, time: None });
    }
    outlets.push(done);
    Box::new(Route {
        me: parts.me,
        by: parts.formula("by"),
        choice: Choice::new(parts.me, "route", starts.len()),
        legs: legs.into(),
        starts: starts.into(),
        outlets: outlets.into(),
        next_leg: parts.private_name(),
        step: parts.name("step"),
        time: parts.name("time"),
    })
}

impl Route {
    /// `None` at an entity's first pass.
    fn leg_ahead(&self, sim: &Sim, entity: Entity) -> Option<usize> {
        let leg = sim.entities.get(entity, self.next_leg);
        (!leg.is_undefined()).then(|| leg.raw() as usize)
    }

    fn offer_along(&self, sim: &Sim, entity: Entity, index: usize) -> Option<Way> {
        let leg = &self.legs[index];
        let offer = || sim.offer(leg.outlet, entity);
        let Some(step) = leg.step else { return sim.with_tentative(entity, self.next_leg, Value::UNDEFINED, offer) };
        let offer_with_time = || {
            let Some(formula) = &leg.time else { return offer() };
            let time = sim.handling(entity, || sim.read_number(formula));
            let way = sim.with_tentative(entity, self.time, time.into(), offer);
            if way.is_none() {
                await_change(sim, formula);
            }
            way
        };
        sim.with_tentative(entity, self.next_leg, (index + 1).into(), || {
            sim.with_tentative(entity, self.step, step.into(), offer_with_time)
        })
    }
}

facets!(Route: Entrance, Passage);

impl Behaviour for Route {
    fn stage(&self, _: &Sim, _: Stage) {}
}

impl Entrance for Route {
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        sim.is_open_behind(self.me, &self.outlets)
    }

    fn is_transparent(&self) -> bool {
        true
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        if let Some(leg) = self.leg_ahead(sim, entity) {
            return self.offer_along(sim, entity, leg).into();
        }
        let picked = self.choice.read(sim, &self.by, entity);
        let way = picked.and_then(|picked| self.offer_along(sim, entity, self.starts[picked]));
        if way.is_none() {
            self.choice.note_refusal(sim, entity, picked);
            await_change(sim, &self.by);
        }
        way.into()
    }

    fn entry(&self, sim: &Sim, _: usize, entity: Entity) -> Entry {
        let (id, is_open) = (sim.title(self.me), sim.without_failing(|| self.is_open(sim, 0)));
        // With every outlet closed there are no offers, so an old refusal says nothing about a formula as it is now.
        let picked = match self.by.is_wired() {
            true => self.choice.at_last_refusal(sim, entity).filter(|_| is_open),
            false => Some(Some(self.by.initial().raw() as usize)),
        };
        let leg = match (self.leg_ahead(sim, entity), picked) {
            (Some(leg), _) => &self.legs[leg],
            (None, Some(Some(route))) => &self.legs[self.starts[route]],
            (None, Some(None)) => return Entry::Closed(format!("{id} picks no route: its formula is negative")),
            (None, None) => {
                let text = (!is_open).then(|| format!("every outlet of {id} is closed"));
                return Entry::Leads(text, self.outlets.to_vec());
            }
        };
        let text = match leg.step {
            Some(step) => format!("{id} sends it to step {step} of route {}", leg.route),
            None => format!("it has finished route {} of {id}", leg.route),
        };
        Entry::Leads(Some(text), vec![leg.outlet])
    }
}

impl Passage for Route {
    fn pass(&self, _: &Sim, _: Entity) {}
}
