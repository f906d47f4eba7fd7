//! The results as a person reads them.

use quisim_core::declaration::Side;
use quisim_core::graph::{Block, Graph};
use quisim_core::table::is_blank;
use quisim_core::{Datum, Outcome};

use crate::columns::{Align, lay_out};

pub fn summary(graph: &Graph, outcome: &Outcome) -> String {
    let partial = "Partial results: the run was interrupted, and only finished replications count.\n";
    let parts = [outcome.is_partial.then(|| partial.to_owned()), last_values(graph, outcome), Some(totals(outcome))];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// The measures at the end of each edition.
fn last_values(graph: &Graph, outcome: &Outcome) -> Option<String> {
    let is_shown = |block: &Block| !block.ports(Side::Inlet).is_empty() || block.is("Function");
    let mut rows = Vec::new();
    for edition in &outcome.editions {
        let number = if outcome.editions.len() > 1 { edition.edition.to_string() } else { String::new() };
        for (block, result) in graph.blocks.iter().zip(&edition.blocks).filter(|(block, _)| is_shown(block)) {
            for (measure, value) in result.measures.iter().filter(|(_, value)| !is_blank(value)) {
                rows.push([number.clone(), block.id.clone(), measure.clone(), short(value)]);
            }
        }
    }
    let columns =
        [("Edition", Align::Right), ("Block", Align::Left), ("Measure", Align::Left), ("Last value", Align::Right)];
    (!rows.is_empty()).then(|| lay_out(columns, &rows))
}

fn short(value: &Datum) -> String {
    value.to_string()
}

fn totals(outcome: &Outcome) -> String {
    let total = |count: fn(&quisim_core::EditionResult) -> u64| outcome.editions.iter().map(count).sum::<u64>();
    let (runs, inside) = (total(|edition| edition.replications), total(|edition| edition.entities_inside));
    let mut text = format!("Seed {}, {}", outcome.seed, counted(runs, "replication", "replications"));
    if outcome.editions.len() > 1 {
        text += &format!(" in {} editions", outcome.editions.len());
    }
    text += &format!(", {}.\n", counted(total(|edition| edition.events), "event", "events"));
    if inside > 0 {
        text += &format!("Still inside at the end: {}", counted(inside, "entity", "entities"));
        if runs > 1 {
            text += &format!(" ({:.1} per run)", inside as f64 / runs as f64);
        }
        text += ". Unfinished waits and sojourns are not counted.\n";
    }
    text
}

fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
