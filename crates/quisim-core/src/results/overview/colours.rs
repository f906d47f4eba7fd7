//! Which colour a group has. That follows from the model's text, so it is the same in every run and on every thread.

use std::collections::HashMap;
use std::sync::Arc;

use super::Class;
use crate::base::value::Datum;
use crate::graph::{Attributes, Block, Structure};

/// As many as a theme has for the series of a plot.
const COLOURS: usize = 8;

/// The texts that the model may give its `groupBy` attribute, numbered as they come.
#[derive(Clone)]
pub(crate) struct Colours(HashMap<Arc<str>, usize>);

/// The texts that a block hands out: its value, its labels, and those in quotes in its code.
fn texts(block: &Block) -> Vec<Arc<str>> {
    let literals = [
        block.constant("labels"),
        if block.formula("value").is_none() { block.constant("value") } else { Datum::Undefined },
    ];
    let literals = literals.iter().flat_map(Datum::leaves).filter_map(|leaf| match leaf {
        Datum::Text(text) => Some(text.clone()),
        _ => None,
    });
    literals.chain(block.text("code").split(['"', '\'', '`']).skip(1).step_by(2).map(Arc::from)).collect()
}

impl Colours {
    pub fn of(model: &Structure) -> Self {
        let mut places = HashMap::new();
        if let Some(attribute) = model.group_by() {
            // The texts of the blocks that name the attribute are the likeliest, and get the first colours.
            let names_it =
                |block: &&Block| block.text("attribute") == attribute || block.text("code").contains(&*attribute);
            let (writers, others): (Vec<_>, Vec<_>) = model.blocks.iter().partition(names_it);
            for text in writers.into_iter().chain(others).flat_map(texts) {
                let next = places.len();
                places.entry(text).or_insert(next);
            }
        }
        Self(places)
    }

    pub fn of_class(&self, class: &Class) -> usize {
        let place = match class {
            Class::Number(number) if number.fract() == 0.0 && (0.0..COLOURS as f64).contains(number) => {
                *number as usize
            }
            // A prime keeps round numbers such as 10, 20 and 50 apart.
            Class::Number(number) => (number * 1000.0).round().rem_euclid(7.0) as usize,
            Class::Text(text) => self.0.get(text).copied().unwrap_or_else(|| text.bytes().map(usize::from).sum()),
        };
        place % COLOURS
    }
}
