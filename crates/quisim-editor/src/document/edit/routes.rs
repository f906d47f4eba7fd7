//! A Route's sequences of stations, with their times.

use quisim_core::base::value::Datum;
use quisim_core::graph::{Attributes, Block};
use quisim_core::lang;

use crate::document::{Document, Part};

#[derive(Clone)]
pub(crate) struct Visit {
    pub outlet: usize,
    pub time: Option<Datum>,
}

pub(crate) fn routes(block: &Block) -> Vec<Vec<Visit>> {
    let times = block.list("times");
    let route = |(route, outlets): (usize, &Datum)| {
        let times = times.get(route).map(Datum::leaves).unwrap_or_default();
        let visit = |(step, outlet): (usize, &Datum)| Visit {
            outlet: outlet.number() as usize,
            time: times.get(step).map(|&time| time.clone()),
        };
        outlets.leaves().into_iter().enumerate().map(visit).collect()
    };
    block.list("routes").iter().enumerate().map(route).collect()
}

/// Once any step has a time, the others get 0. No outlet goes just because no route visits it.
pub(crate) fn change_routes(document: &mut Document, index: usize, change: impl FnOnce(&mut Vec<Vec<Visit>>)) {
    let block = &document.diagram().blocks[index];
    let mut routes = routes(block);
    change(&mut routes);
    let rows = |cell: fn(&Visit) -> Datum| {
        let row = |route: &Vec<Visit>| Datum::List(route.iter().map(cell).collect());
        lang::write_constant(&Datum::List(routes.iter().map(row).collect()))
    };
    let mut settings = vec![("routes", rows(|visit| (visit.outlet as f64).into()))];
    let has_times = routes.iter().flatten().any(|visit| visit.time.is_some());
    settings.extend(has_times.then(|| ("times", rows(|visit| visit.time.clone().unwrap_or(0.0.into())))));
    let needed = routes.iter().flatten().map(|visit| visit.outlet + 1).max().unwrap_or(1);
    let outlets = block.count("numOutlets").max(needed);
    settings.extend(
        (outlets > needed || block.setting("numOutlets").is_some()).then(|| ("numOutlets", outlets.to_string())),
    );
    document.edit(&lang::set_properties(document.text(), document.item(Part::Block(index)), &settings));
    if !has_times {
        document.edit(&lang::remove_property(document.text(), document.item(Part::Block(index)), "times"));
    }
}
