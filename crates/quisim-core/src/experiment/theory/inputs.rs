//! What feeds an input, as far as can be told without running the model.

use crate::blocks;
use crate::blocks::types;
use crate::declaration::{Group, Side};
use crate::graph::{Attributes, Block, Diagram, Setting};
use crate::math::random::{Distribution, Moments};

/// The broken assumption, in a sentence without its full stop.
pub(super) type Flaw = String;

/// Numbers that hand a value on to each other.
const LONGEST_RELAY: usize = 16;

#[derive(Clone, Debug)]
pub(super) enum Feed {
    Constant(f64),
    Random {
        block: usize,
        distribution: Distribution,
        seed: Option<f64>,
    },
    /// A formula, which has a stream of its own.
    Drawn {
        distribution: Distribution,
        name: &'static str,
        is_exponential: bool,
    },
}

/// Gaps, service times or patience.
#[derive(Clone, Debug)]
pub(super) struct Time {
    pub mean: f64,
    /// The squared coefficient of variation.
    pub variability: f64,
    /// Why it is not exponential, such as "is constant".
    pub unlike_exponential: Option<String>,
    pub is_truncated_exponential: bool,
    /// The random block and its own seed.
    pub seeded: Option<(usize, f64)>,
}

impl Feed {
    pub fn of(diagram: &Diagram, block: &Block, attribute: &'static str) -> Result<Self, Flaw> {
        if let Some(draw) = diagram.sole_draw(block, attribute) {
            let invalid = || format!("the {attribute} of {} has no valid parameters", block.id);
            let distribution = draw.distribution().ok_or_else(invalid)?;
            return Ok(Self::Drawn { distribution, name: draw.function.name, is_exponential: draw.is_exponential() });
        }
        let source = origin(diagram, block, attribute)?;
        let Origin::Block(index) = source else { return Ok(Self::Constant(source.number())) };
        let random = with_wired_constants(diagram, &diagram.blocks[index])?;
        let distribution =
            blocks::distribution(&random).ok_or_else(|| format!("{} has no valid parameters", random.id))?;
        Ok(Self::Random {
            block: index,
            distribution,
            seed: Some(random.own_seed(random.number("seed") as u64) as f64).filter(|seed| *seed > 0.0),
        })
    }

    pub fn seeded(&self) -> Option<(usize, f64)> {
        if let Self::Random { block, seed, .. } = self { Some((*block, (*seed)?)) } else { None }
    }

    /// The probability of a value below `x`.
    pub fn below(&self, x: f64) -> f64 {
        match self {
            Self::Constant(value) => f64::from(*value < x),
            Self::Random { distribution, .. } | Self::Drawn { distribution, .. } => distribution.cdf(x.next_down()),
        }
    }
}

impl Time {
    /// The gaps between an Arrive's entities.
    pub fn between_arrivals(diagram: &Diagram, arrive: &Block) -> Result<Self, Flaw> {
        let is_set = |attribute| arrive.setting(attribute).is_some() || arrive.varies(attribute);
        if is_set("batchSize") && diagram.fixed(arrive, "batchSize") != Some(1.0) {
            return Err(format!("the entities of {} come in batches", arrive.id));
        } else if is_set("limit") && diagram.fixed(arrive, "limit") != Some(f64::INFINITY) {
            return Err(format!("the arrivals of {} end at its limit", arrive.id));
        } else if !is_set("rate") {
            return Self::of(diagram, arrive, "duration");
        }
        let Ok(Origin::Constant(rate)) = origin(diagram, arrive, "rate") else {
            return Err(format!("the rate of {} may change", arrive.id));
        };
        Ok(Self {
            mean: rate.recip(),
            variability: 1.0,
            unlike_exponential: None,
            is_truncated_exponential: false,
            seeded: None,
        })
    }

    pub fn of(diagram: &Diagram, block: &Block, attribute: &'static str) -> Result<Self, Flaw> {
        let feed = Feed::of(diagram, block, attribute)?;
        let (Moments { mean, deviation }, unlike_exponential, is_truncated_exponential) = match &feed {
            Feed::Constant(value) => {
                (Moments { mean: value.max(0.0), deviation: 0.0 }, Some("constant".to_owned()), false)
            }
            Feed::Random { block, .. } if feed.below(0.0) > 1e-9 => {
                return Err(format!("{} can draw negative times; give it lower: 0", diagram.blocks[*block].id));
            }
            Feed::Drawn { .. } if feed.below(0.0) > 1e-9 => {
                return Err(format!("the {attribute} of {} can be drawn negative", block.id));
            }
            Feed::Drawn { distribution, name, is_exponential } => {
                (distribution.moments(), (!is_exponential).then(|| format!("drawn by {name}")), false)
            }
            Feed::Random { block, distribution, .. } => {
                let random = with_wired_constants(diagram, &diagram.blocks[*block])?;
                let is_cut = random.number("lower") > 0.0 || random.number("upper") < f64::INFINITY;
                let has_shape_one = (random.is(types::RANDOM_GAMMA) || random.is(types::RANDOM_WEIBULL))
                    && random.number("shape") == 1.0;
                let is_exponential = random.is(types::RANDOM_EXPONENTIAL) || has_shape_one;
                let unlike = match (is_exponential, is_cut) {
                    (false, _) => Some(format!("drawn by a {}", random.declaration.name)),
                    (true, true) => Some(format!("truncated by the bounds of {}", random.id)),
                    (true, false) => random.flag("floor").then(|| format!("rounded down by {}", random.id)),
                };
                (distribution.moments(), unlike, is_exponential && is_cut)
            }
        };
        let variability = if deviation == 0.0 { 0.0 } else { (deviation / mean).powi(2) };
        Ok(Self { mean, variability, unlike_exponential, is_truncated_exponential, seeded: feed.seeded() })
    }
}

#[derive(Clone, Copy)]
enum Origin {
    Constant(f64),
    /// A random one.
    Block(usize),
}

impl Origin {
    fn number(self) -> f64 {
        if let Self::Constant(number) = self { number } else { f64::NAN }
    }
}

fn origin<'a>(diagram: &'a Diagram, mut block: &'a Block, mut attribute: &'static str) -> Result<Origin, Flaw> {
    let computed =
        |source: &Block, by: &str| format!("{by} comes from {}, not from a random block or a constant", source.id);
    let input = format!("the {attribute} of {}", block.id);
    for _ in 0..LONGEST_RELAY {
        let wire = match block.input_for(attribute).map_or(&[][..], |(_, port)| &port.links) {
            [] => {
                let computed = || format!("{input} is a formula other than a constant or a single draw");
                return diagram.fixed(block, attribute).map(Origin::Constant).ok_or_else(computed);
            }
            [wire] if !diagram.links[*wire].flag("noPull") => *wire,
            [_] => return Err(format!("{input} comes by a wire with noPull")),
            _ => return Err(format!("{input} has several wires")),
        };
        let (source, measure) = diagram.source(wire);
        if !is_always_active(source) {
            return Err(format!("{} is not always active", source.id));
        } else if source.declaration.group == Group::Random && measure.socket.name == "measureRandomVariate" {
            return Ok(Origin::Block(diagram.links[wire].from.block));
        } else if !source.is(types::NUMBER) {
            return Err(computed(source, &input));
        }
        (block, attribute) = (source, "value");
    }
    Err(computed(block, &input))
}

/// The block as if the Numbers wired to it were its own constants.
fn with_wired_constants(diagram: &Diagram, random: &Block) -> Result<Block, Flaw> {
    let mut fixed = random.clone();
    for attribute in random.declaration.attributes.iter().filter(|attribute| random.varies(attribute.name)) {
        let Ok(Origin::Constant(number)) = origin(diagram, random, attribute.name) else {
            return Err(format!("the {} of {} is wired, so it may change", attribute.name, random.id));
        };
        fixed
            .settings
            .insert(0, Setting { expansion: None, attribute, value: number.into(), span: random.span.clone() });
    }
    fixed.ports[Side::Input as usize].iter_mut().for_each(|port| port.links.clear());
    Ok(fixed)
}

pub(super) fn is_always_active(block: &Block) -> bool {
    block.flag("active") && !block.varies("active")
}
