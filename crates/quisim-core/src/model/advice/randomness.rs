//! Draws that give other numbers than meant.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::{Subject, warning};
use crate::base::diagnostic::{Diagnostic, Splice};
use crate::blocks;
use crate::blocks::types;
use crate::declaration::{DURATIONS, Group, Role, Side};
use crate::graph::{Attributes, Block, Diagram, LinkKind, Port};
use crate::lang;
use crate::math::random::Distribution;
use crate::model::SoleDraw;

/// No run draws often enough to meet anything rarer.
const NEGLIGIBLE: f64 = 1e-9;
/// A block that feeds more lines than this is compared within the first ones.
const MOST_LINES: usize = 4;

pub(super) fn negative_durations<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let mut seen = HashSet::new();
    let timed = model.blocks().filter(|(_, block)| block.declaration.group == Group::Entity);
    timed.flat_map(|(_, block)| DURATIONS.map(|name| (block, name))).filter_map(move |(block, name)| {
        if block.formula(name).is_some() {
            return negative_formula(model, block, name);
        }
        let (source, port) = model.origin(block, name)?;
        let is_moment = source.declaration.group == Group::Random && port.socket.name != "measureRandomVariate";
        if is_moment || !seen.insert(&source.id) || !can_be_negative(source) {
            return None;
        }
        let warning = negative_duration(source, block, name);
        Some(match from_zero_up(model, source) {
            Some((help, splices)) => warning.help(help).fix("Draw from 0 up", splices),
            None => warning,
        })
    })
}

pub(super) fn negative_duration(source: &Block, block: &Block, name: &str) -> Diagnostic {
    warning(source, format!("{} can draw a negative {name} for {}, which then counts as 0", source.id, block.id))
        .help("let it give only values from 0 up")
}

pub(super) fn negative_draw_in(block: &Block, name: &str) -> Diagnostic {
    Diagnostic::warning(format!("the {name} of {} can be drawn negative, and then counts as 0", block.id))
        .at(block.span_of(name))
        .help("draw from 0 up, or write max(0, …) if that is meant")
}

pub(super) fn negative_formula(model: &Subject, block: &Block, name: &str) -> Option<Diagnostic> {
    let draw = model.diagram.sole_draw(block, name)?;
    let warning = reaches_below_zero(&draw.distribution()?).then(|| negative_draw_in(block, name))?;
    Some(match block.formula(name)?.trim().strip_prefix("NORM").filter(|_| draw.arguments[0] > 0.0) {
        Some(parameters) => {
            let splices = model.set(block.item, name, &lang::write_constant(&(*format!("LOGN{parameters}")).into()));
            warning.help("LOGN has the same mean and deviation, and is never negative").fix("Draw from LOGN", splices)
        }
        None => warning,
    })
}

fn reaches_below_zero(distribution: &Distribution) -> bool {
    distribution.cdf(-f64::MIN_POSITIVE) > NEGLIGIBLE
}

/// The way out in words, and as edits. `None` if that would leave nothing to draw.
fn from_zero_up(model: &Subject, source: &Block) -> Option<(&'static str, Vec<Splice>)> {
    if let Some(draw) = sole_draw(source) {
        let code = format!("do {{ {} }} while (M[0] < 0)", source.text("code").trim());
        let help = "draw again while it is negative, which raises the mean, or take a gamma or lognormal distribution";
        return (draw.cdf(-f64::MIN_POSITIVE) <= 0.5)
            .then(|| (help, model.set(source.item, "code", &lang::write_constant(&(*code).into()))));
    }
    let has_room = source.number("upper") > 0.0 && !source.number("mode").is_sign_negative();
    let help = "set lower: 0, which raises the mean, or take a gamma or lognormal distribution";
    (has_room && blocks::distribution(source).is_none_or(|distribution| distribution.cdf(0.0) < 1.0))
        .then(|| (help, model.set(source.item, "lower", "0")))
}

/// The distribution of code such as `M[0] = NORM(5, 2)`. What other code gives, only a run shows.
fn sole_draw(block: &Block) -> Option<Distribution> {
    let code: String = block.text("code").split_whitespace().collect();
    SoleDraw::read(code.strip_prefix("M[0]=")?)?.distribution()
}

/// Whether a random block can draw from `least` to below `end`. `None` if the text does not show it.
pub(super) fn can_draw(random: &Block, least: f64, end: f64) -> Option<bool> {
    Some(has_weight(&blocks::distribution(random)?, least, end))
}

pub(super) fn has_weight(distribution: &Distribution, least: f64, end: f64) -> bool {
    distribution.cdf(end.next_down()) - distribution.cdf(least.next_down()) > NEGLIGIBLE
}

/// As far as the text shows it.
pub(super) fn can_be_negative(source: &Block) -> bool {
    let is_wired = |port: &Port| !port.links.is_empty() && port.socket.attribute != Some("seed");
    if source.declaration.group != Group::Random {
        return sole_draw(source).is_some_and(|draw| reaches_below_zero(&draw));
    } else if source.ports(Side::Input).iter().any(is_wired) {
        return source.is(types::RANDOM_NORMAL) && !source.varies("lower") && source.number("lower") < 0.0;
    }
    blocks::distribution(source).is_some_and(|distribution| reaches_below_zero(&distribution))
}

/// For each block, the lines that it is part of or that its values go to. A line is what pipes hold together, short
/// of a shared Leave, and is known by its first block.
fn lines(diagram: &Diagram) -> Vec<Vec<usize>> {
    let mut lines = vec![Vec::new(); diagram.blocks.len()];
    let is_entity_block = |block: usize| diagram.blocks[block].declaration.group == Group::Entity;
    let joins = |block: &usize| diagram.blocks[*block].role() != Role::Sink;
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
                [Side::Inlet, Side::Outlet, Side::Input].into_iter().flat_map(|side| diagram.blocks[block].ports(side));
            for link in ports.flat_map(|port| &port.links).map(|&link| &diagram.links[link]) {
                let group = diagram.blocks[link.from.block].declaration.group;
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
pub(super) fn equal_seeds<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let blocks = &model.diagram.blocks;
    let has_seed = |block: &Block| model.draws(block) && block.number("seed") > 0.0 && !block.varies("seed");
    let lines = OnceCell::new();
    let mut seeded: Vec<(usize, u64, usize)> = Vec::new();
    for (index, block) in model.blocks().filter(|(_, block)| has_seed(block)) {
        let own = &lines.get_or_init(|| self::lines(model.diagram))[index];
        seeded.extend(own.iter().map(|&line| (line, block.own_seed(block.number("seed") as u64), index)));
    }
    seeded.sort_unstable();
    let highest = blocks.iter().filter(|block| has_seed(block)).map(|block| block.number("seed")).fold(0.0, f64::max);
    let free = highest + 1.0;
    let equal = seeded.windows(2).filter(|pair| (pair[0].0, pair[0].1) == (pair[1].0, pair[1].1));
    let mut pairs: Vec<[usize; 2]> = equal.map(|pair| [pair[1].2, pair[0].2]).collect();
    pairs.sort_unstable();
    pairs.dedup_by_key(|pair| pair[0]);
    pairs.into_iter().map(move |pair| {
        let [block, other] = pair.map(|index| &blocks[index]);
        let message = format!("{} has the seed of {}, so their draws move together", block.id, other.id);
        (Diagnostic::warning(message).at(block.span_of("seed")))
            .help("give each a seed of its own")
            .fix(format!("Use seed {free}"), model.set(block.item, "seed", &free.to_string()))
    })
}
