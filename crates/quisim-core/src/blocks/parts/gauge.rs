use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hint::cold_path;

use crate::base::limits;
use crate::engine::{Entity, Name, Parts, Sim};
use crate::results::overview::{Class, Figure, GroupFigures, Settings};

/// A block's part in the overview. It is empty, and costs one comparison, unless the run's options ask for one.
#[derive(Clone)]
pub(crate) struct Gauge<T>(Option<Box<RefCell<T>>>);

impl<T> Gauge<T> {
    pub fn new(settings: Option<Settings>, new: fn(Settings, f64) -> T) -> Self {
        Self(settings.map(|settings| Box::new(RefCell::new(new(settings, 0.0)))))
    }

    /// `new` is also given the warm-up.
    pub fn reset(&self, sim: &Sim, new: fn(Settings, f64) -> T) {
        if let (Some(gauge), Some(settings)) = (&self.0, sim.options.overview) {
            gauge.replace(new(settings, sim.plan.get().cut.time));
        }
    }

    #[inline(always)]
    pub fn with<R: Default>(&self, access: impl FnOnce(&mut T) -> R) -> R {
        let Some(gauge) = &self.0 else { return R::default() };
        cold_path();
        access(&mut gauge.borrow_mut())
    }
}

/// A gauge for all entities, and one more for each value of Steering's `groupBy`.
#[derive(Clone)]
pub(crate) struct GroupedGauge<T> {
    all: Gauge<T>,
    new: fn(Settings, f64) -> T,
    groups: Option<Box<RefCell<Groups<T>>>>,
}

#[derive(Clone)]
struct Groups<T> {
    attribute: Name,
    places: BTreeMap<Class, usize>,
    gauges: Vec<T>,
    /// An entity that is about to move on, with its group from before the blocks behind wrote on it.
    leaving: Option<(Entity, Option<usize>)>,
}

impl<T> GroupedGauge<T> {
    pub fn new(parts: &Parts, new: fn(Settings, f64) -> T) -> Self {
        let attribute = parts.options.overview.and(parts.graph.group_by()).map(|name| parts.name(&name));
        let groups = |attribute| Groups { attribute, places: BTreeMap::new(), gauges: Vec::new(), leaving: None };
        Self {
            all: Gauge::new(parts.options.overview, new),
            new,
            groups: attribute.map(|it| Box::new(groups(it).into())),
        }
    }

    pub fn reset(&self, sim: &Sim) {
        self.all.reset(sim, self.new);
        if let Some(mut groups) = self.groups.as_deref().map(RefCell::borrow_mut) {
            groups.places.clear();
            groups.gauges.clear();
            groups.leaving = None;
        }
    }

    /// The gauge for all entities.
    #[inline(always)]
    pub fn with<R: Default>(&self, access: impl FnOnce(&mut T) -> R) -> R {
        self.all.with(access)
    }

    /// Brackets the offer of an entity, which the blocks behind may give another value.
    #[inline(always)]
    pub fn offering<R>(&self, sim: &Sim, entity: Entity, offer: impl FnOnce() -> Option<R>) -> Option<R> {
        let group = self.groups.as_ref().map(|groups| (groups, self.group_of(sim, &mut groups.borrow_mut(), entity)));
        let way = offer();
        if let Some((groups, group)) = group.filter(|_| way.is_some()) {
            groups.borrow_mut().leaving = Some((entity, group));
        }
        way
    }

    /// The place of the entity's group. One group more than the limit is let in, so that the excess shows.
    #[cold]
    fn group_of(&self, sim: &Sim, groups: &mut Groups<T>, entity: Entity) -> Option<usize> {
        let class = Class::of(&sim.pool.datum(sim.entities.get(entity, groups.attribute)))?;
        if !groups.places.contains_key(&class) && groups.gauges.len() <= limits::GROUPS {
            groups.places.insert(class.clone(), groups.gauges.len());
            groups.gauges.push((self.new)(sim.options.overview?, sim.plan.get().cut.time));
        }
        groups.places.get(&class).copied()
    }

    /// The gauge for all, and that of the group of an entity that goes. Without an overview it costs one comparison.
    #[inline(always)]
    pub fn for_entity(&self, sim: &Sim, entity: Entity, access: impl Fn(&mut T)) {
        if let Some(all) = &self.all.0 {
            cold_path();
            self.for_all_and_group(sim, entity, all, access);
        }
    }

    #[inline(never)]
    fn for_all_and_group(&self, sim: &Sim, entity: Entity, all: &RefCell<T>, access: impl Fn(&mut T)) {
        access(&mut all.borrow_mut());
        if let Some(mut groups) = self.groups.as_deref().map(RefCell::borrow_mut) {
            let offered = groups.leaving.take().filter(|leaving| leaving.0 == entity);
            let group = offered.map_or_else(|| self.group_of(sim, &mut groups, entity), |leaving| leaving.1);
            group.into_iter().for_each(|group| access(&mut groups.gauges[group]));
        }
    }

    pub fn groups(&self, figures: impl Fn(&T) -> Vec<(Figure, f64)>) -> GroupFigures {
        let Some(groups) = self.groups.as_deref().map(RefCell::borrow) else { return Vec::new() };
        groups.places.iter().map(|(class, &place)| (class.clone(), figures(&groups.gauges[place]))).collect()
    }
}
