//! Random blocks that give other numbers than meant.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::{Subject, warning};
use crate::blocks;
use crate::declaration::{Group, Side};
use crate::diagnostic::Diagnostic;
use crate::graph::{Attributes, Block, Graph, LinkKind, Port};

/// No run draws often enough to meet anything rarer.
const NEGLIGIBLE: f64 = 1e-9;
const SEED_SPACING: f64 = 10_000.0;
/// A block that feeds more lines than this is compared within the first ones.
const MOST_LINES: usize = 4;

pub(super) fn negative_durations<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let mut seen = HashSet::new();
    let timed = model.blocks().filter(|(_, block)| block.declaration.group == Group::Entity);
    timed.flat_map(|(_, block)| ["duration", "renegeDuration"].map(|name| (block, name))).filter_map(
        move |(block, name)| {
            let (random, port) = model.origin(block, name)?;
            if port.socket.name != "measureRandomVariate" || !seen.insert(random.item) || !can_be_negative(random) {
                return None;
            }
            let warning = warning(
                random,
                format!("{} can draw a negative {name} for {}, which then counts as 0", random.id, block.id),
            );
            let has_room = random.number("upper") > 0.0 && !random.number("mode").is_sign_negative();
            Some(if has_room && blocks::distribution(random).is_none_or(|distribution| distribution.cdf(0.0) < 1.0) {
                (warning.help("set lower: 0, which raises the mean, or take a gamma or lognormal distribution"))
                    .fix("Draw from 0 up", model.set(random.item, "lower", "0"))
            } else {
                warning.help("let it draw only values from 0 up")
            })
        },
    )
}

fn can_be_negative(random: &Block) -> bool {
    let is_wired = |port: &Port| !port.links.is_empty() && port.socket.attribute != Some("seed");
    if random.ports(Side::Input).iter().any(is_wired) {
        return random.is("RandomNormal") && random.wire_into("lower").is_none() && random.number("lower") < 0.0;
    }
    blocks::distribution(random).is_some_and(|distribution| distribution.cdf(-f64::MIN_POSITIVE) > NEGLIGIBLE)
}

/// For each block, the lines that it is part of or that its values go to. A line is what pipes hold together, short
/// of a shared Leave, and is known by its first block.
fn lines(graph: &Graph) -> Vec<Vec<usize>> {
    let mut lines = vec![Vec::new(); graph.blocks.len()];
    let is_entity_block = |block: usize| graph.blocks[block].declaration.group == Group::Entity;
    let joins = |block: &usize| !graph.blocks[*block].is("Leave");
    for line in (0..lines.len()).filter(|&block| is_entity_block(block)).filter(joins) {
        let mut open = vec![line];
        while let Some(block) = open.pop() {
            if lines[block].last() == Some(&line)
                || lines[block].len() >= if is_entity_block(block) { 1 } else { MOST_LINES }
            {
                continue;
            }
            lines[block].push(line);
            let ports =
                [Side::Inlet, Side::Outlet, Side::Input].into_iter().flat_map(|side| graph.blocks[block].ports(side));
            for link in ports.flat_map(|port| &port.links).map(|&link| &graph.links[link]) {
                let group = graph.blocks[link.from.block].declaration.group;
                match link.kind {
                    LinkKind::Pipe => open.extend([link.from.block, link.to.block].into_iter().filter(joins)),
                    LinkKind::Wire => {
                        open.extend(matches!(group, Group::Value | Group::Random).then_some(link.from.block))
                    }
                }
            }
        }
    }
    lines
}

/// Equal seeds in different lines are common random numbers, and are meant.
pub(super) fn close_seeds<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let blocks = &model.graph.blocks;
    let steering = model.graph.steering().filter(|(_, block)| block.wire_into("replications").is_none());
    let replications = steering.map_or(1.0, |(_, steering)| steering.number("replications"));
    let has_seed = |block: &Block| {
        block.declaration.group == Group::Random && block.number("seed") > 0.0 && block.wire_into("seed").is_none()
    };
    let lines = OnceCell::new();
    let mut seeded: Vec<(usize, u64, usize)> = Vec::new();
    for (index, block) in model.blocks().filter(|(_, block)| has_seed(block)) {
        let own = &lines.get_or_init(|| self::lines(model.graph))[index];
        seeded.extend(own.iter().map(|&line| (line, block.number("seed") as u64, index)));
    }
    seeded.sort_unstable();
    let highest = blocks.iter().filter(|block| has_seed(block)).map(|block| block.number("seed")).fold(0.0, f64::max);
    let free = ((highest + replications) / SEED_SPACING).ceil() * SEED_SPACING;
    let close =
        seeded.windows(2).filter(|pair| pair[0].0 == pair[1].0 && ((pair[1].1 - pair[0].1) as f64) < replications);
    let mut pairs: Vec<[usize; 2]> = close.map(|pair| [pair[1].2, pair[0].2]).collect();
    pairs.sort_unstable();
    pairs.dedup_by_key(|pair| pair[0]);
    pairs.into_iter().map(move |pair| {
        let [block, other] = pair.map(|index| &blocks[index]);
        let message = match block.number("seed") - other.number("seed") {
            0.0 => format!("{} has the seed of {}, so their draws move together", block.id, other.id),
            apart => format!(
                "the seed of {} is only {apart} above that of {}, so their replications share random numbers",
                block.id, other.id
            ),
        };
        (Diagnostic::warning(message).at(block.span_of("seed")))
            .help(format!("each replication adds 1 to the seeds: keep them at least {replications} apart"))
            .fix(format!("Use seed {free}"), model.set(block.item, "seed", &free.to_string()))
    })
}
