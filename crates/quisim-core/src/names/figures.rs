//! `FIGURE`: the overview, as a Result reads it.

use super::Call;
use crate::base::limits;
use crate::base::value::Datum;
use crate::graph::{Block, Graph};
use crate::results::overview::{Class, Figure};

/// The figure that follows a block's id in a name. Errors follow the function's name, as in all of this file.
pub(super) fn named(block: &Block, key: Option<&str>) -> Result<Figure, String> {
    let all = block.declaration.figures;
    key.and_then(Figure::from_key).filter(|figure| all.contains(figure)).ok_or_else(|| {
        let (id, keys) = (&block.id, all.iter().map(|figure| figure.key()).collect::<Vec<_>>());
        match (key, keys.first()) {
            (_, None) => {
                format!("needs a block that has figures in the overview, not the {} {id}", block.declaration.name)
            }
            (None, Some(first)) => format!("needs a figure, as in \"{id}.{first}\"; {id} has {}", keys.join(", ")),
            (Some(key), _) => format!("cannot find {key} in {id}; it has {}", keys.join(", ")),
        }
    })
}

/// `name` is known to stand for a figure of the block.
fn figure_in(block: &Block, name: &str) -> Result<Figure, String> {
    named(block, name.rsplit_once('.').map(|(_, key)| key))
}

pub(super) fn check_group(graph: &Graph, block: &Block, name: &str) -> Result<(), String> {
    if graph.group_by().is_none() {
        Err("is given a group, but Steering has no groupBy; set that to an entity attribute".to_owned())
    } else if !figure_in(block, name)?.is_split_in(block.declaration) {
        Err(format!("has no groups for {name}; there are for a Queue's waits, a Leave and a Tally"))
    } else {
        Ok(())
    }
}

pub(super) fn read(call: &Call, index: usize) -> Result<f64, String> {
    let (sim, name) = (call.sim, call.text(0).unwrap_or_default());
    let block = &sim.graph.blocks[index];
    let figure = figure_in(block, &name)?;
    let among = |figures: &[(Figure, f64)]| figures.iter().find(|it| it.0 == figure).map(|it| it.1);
    let of_all = among(&sim.figures(index));
    let Some(group) = call.arguments.get(1) else {
        // The overview leaves out the time down of what cannot fail.
        return Ok(of_all.unwrap_or(if figure == Figure::Down { 0.0 } else { f64::NAN }));
    };
    check_group(&sim.graph, block, &name)?;
    let class = Class::of(&call.text(1).map_or_else(|| sim.pool.datum(*group), Datum::Text));
    let groups = sim.groups(index);
    if groups.len() > limits::GROUPS {
        return Err(format!(
            "finds more than {} groups in {}; set groupBy to an attribute with fewer values",
            limits::GROUPS,
            block.id
        ));
    }
    let found = groups.iter().find(|group| Some(&group.0) == class.as_ref()).and_then(|group| among(&group.1));
    let none_came = of_all.filter(|all| figure == Figure::Throughput && !all.is_nan()).map_or(f64::NAN, |_| 0.0);
    Ok(found.unwrap_or(none_came))
}
