//! Dimensions, and the indexes that choose among the copies of a block.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Attributes, Block, Structure};
use crate::base::diagnostic::nearest;
use crate::base::limits;
use crate::declaration::Role;

/// The Dimensions of a block, by their indices. The last runs fastest.
pub(crate) type Axes = Vec<usize>;

/// What the Dimensions of a model hold.
#[derive(Debug, Default)]
pub(crate) struct Subscripts {
    dimensions: HashMap<usize, Dimension>,
    by_id: HashMap<String, usize>,
}

#[derive(Debug)]
struct Dimension {
    id: String,
    elements: Vec<Arc<str>>,
    positions: HashMap<Arc<str>, usize>,
}

/// What is written for one axis.
#[derive(Clone, Copy)]
pub(crate) enum Index {
    Fixed(usize),
    /// The element of a Dimension, moved on along the axis. With a star it runs even where the reader has that Dimension.
    Along {
        dimension: usize,
        shift: isize,
        has_star: bool,
    },
}

impl Block {
    /// The names of a Dimension's elements.
    pub fn elements(&self) -> Vec<Arc<str>> {
        match self.list("elements") {
            named if named.is_empty() => {
                (1..=self.count("size").min(limits::BLOCKS + 1)).map(|it| it.to_string().into()).collect()
            }
            named => named.iter().map(|name| name.to_string().trim().into()).collect(),
        }
    }
}

impl Structure {
    /// Such as "north,young", for the first few copies of a block with dimensions.
    pub fn copy_names(&self, block: usize, most: usize) -> Vec<String> {
        self.blocks[block].named("dimensions").fold(vec![String::new()], |names, dimension| {
            let elements = self.blocks[dimension].elements();
            let joint = |name: &str| if name.is_empty() { "" } else { "," };
            names
                .iter()
                .flat_map(|name| elements.iter().map(move |it| format!("{name}{}{it}", joint(name))))
                .take(most)
                .collect()
        })
    }
}

impl Subscripts {
    pub fn of(model: &Structure) -> Self {
        let (mut all, mut room) = (Self::default(), 10 * limits::BLOCKS);
        for (index, block) in model.blocks.iter().enumerate().filter(|(_, block)| block.role() == Role::Dimension) {
            let elements = if room > 0 { block.elements() } else { Vec::new() };
            room = room.saturating_sub(elements.len());
            let positions = elements.iter().cloned().zip(0..).collect();
            all.dimensions.insert(index, Dimension { id: block.id.clone(), elements, positions });
            all.by_id.insert(block.id.clone(), index);
        }
        all
    }

    pub fn elements(&self, dimension: usize) -> &[Arc<str>] {
        &self.dimensions[&dimension].elements
    }

    pub fn id(&self, dimension: usize) -> &str {
        &self.dimensions[&dimension].id
    }

    /// How many combinations some Dimensions have.
    pub fn count(&self, axes: &[usize]) -> usize {
        axes.iter().fold(1, |count, &axis| self.elements(axis).len().saturating_mul(count))
    }

    /// Each Dimension with its position in one of their combinations.
    pub fn positions(&self, axes: &[usize], mut combination: usize) -> Vec<(usize, usize)> {
        let position = |&axis: &usize| {
            let size = self.elements(axis).len();
            let position = combination % size;
            combination /= size;
            (axis, position)
        };
        axes.iter().rev().map(position).collect()
    }

    /// `scope` is the id of the instance in which the name is written. Errors follow the name of who asks, here and below.
    pub fn dimension(&self, name: &str, scope: Option<&str>) -> Result<usize, String> {
        let own = scope.and_then(|scope| self.by_id.get(&format!("{scope}.{name}")));
        own.or(self.by_id.get(name)).copied().ok_or_else(|| format!("names {name:?}, but no Dimension has that id"))
    }

    /// `written` is what stands between the brackets after an id; without any, each axis has its Dimension.
    pub fn indexes(
        &self,
        id: &str,
        axes: &[usize],
        written: Option<&str>,
        scope: Option<&str>,
    ) -> Result<Vec<Index>, String> {
        let whole = |has_star| axes.iter().map(|&dimension| Index::Along { dimension, shift: 0, has_star }).collect();
        match written.map(|written| Vec::from_iter(written.split(',').map(str::trim))) {
            None => Ok(whole(false)),
            Some(words) if words == [""] => Ok(whole(true)),
            Some(words) if words.len() != axes.len() => {
                let names = Vec::from_iter(axes.iter().map(|&axis| self.id(axis))).join(",");
                Err(format!("gives {id} the wrong number of indexes; it has {}, as in {id}[{names}]", axes.len()))
            }
            Some(words) => words.into_iter().zip(axes).map(|(word, &axis)| self.index(word, axis, scope)).collect(),
        }
    }

    fn index(&self, word: &str, axis: usize, scope: Option<&str>) -> Result<Index, String> {
        let Dimension { id, elements, positions } = &self.dimensions[&axis];
        let number = word.parse::<usize>().ok().filter(|number| (1..=elements.len()).contains(number));
        if let Some(position) = positions.get(word).copied().or(number.map(|number| number - 1)) {
            return Ok(Index::Fixed(position));
        } else if matches!(word, "" | "*") {
            return Ok(Index::Along { dimension: axis, shift: 0, has_star: true });
        }
        let (name, shift) = word.split_at(word.find(['+', '-']).unwrap_or(word.len()));
        let shift = if shift.is_empty() { Ok(0) } else { shift.replace(' ', "").parse() };
        match (self.dimension(name.trim().trim_end_matches('*'), scope), shift) {
            (Ok(dimension), Ok(shift)) => Ok(Index::Along { dimension, shift, has_star: name.contains('*') }),
            _ => {
                let help = match nearest(word, elements.iter().take(1000).map(|it| &**it).chain([&**id])) {
                    Some(meant) if word.parse::<usize>().is_err() => format!("did you mean {meant}?"),
                    _ => format!("name one of them, a position from 1 to {}, or a Dimension", elements.len()),
                };
                Err(format!("has the index {word}, which is not among the elements of {id}; {help}"))
            }
        }
    }

    /// The combination that some indexes choose, or `None` past an end. `own` has the reader's position in each of its
    /// Dimensions, and `running` the same for those that run.
    pub fn choose(
        &self,
        axes: &[usize],
        indexes: &[Index],
        [own, running]: [&[(usize, usize)]; 2],
    ) -> Result<Option<usize>, String> {
        let mut combination = Some(0);
        for (&axis, &index) in axes.iter().zip(indexes) {
            let Dimension { id, elements, positions } = &self.dimensions[&axis];
            let position = match index {
                Index::Fixed(position) => Some(position),
                Index::Along { dimension, shift, .. } => {
                    let element = &self.elements(dimension)[self.position(index, [own, running])?];
                    let lacks = || {
                        format!(
                            "has the index {}, whose element {element} is not among those of {id}",
                            self.id(dimension)
                        )
                    };
                    positions
                        .get(element)
                        .ok_or_else(lacks)?
                        .checked_add_signed(shift)
                        .filter(|&it| it < elements.len())
                }
            };
            combination = combination.zip(position).map(|(before, position)| before * elements.len() + position);
        }
        Ok(combination)
    }

    /// Within the index's own Dimension, and before any shift.
    pub fn position(&self, index: Index, [own, running]: [&[(usize, usize)]; 2]) -> Result<usize, String> {
        let (dimension, among) = match index {
            Index::Fixed(position) => return Ok(position),
            Index::Along { dimension, .. } => (dimension, if index.runs(own).is_some() { running } else { own }),
        };
        let position = among.iter().find(|it| it.0 == dimension).map(|it| it.1);
        position.ok_or_else(|| format!("does not say which element of {} is meant", self.id(dimension)))
    }
}

impl Index {
    /// The Dimension that it runs over, for a reader with these positions.
    pub fn runs(self, own: &[(usize, usize)]) -> Option<usize> {
        let Self::Along { dimension, has_star, .. } = self else { return None };
        (has_star || own.iter().all(|it| it.0 != dimension)).then_some(dimension)
    }
}

impl super::Graph {
    /// The position of a copy, or of one of its formulas, in each of its Dimensions. Any other block has none.
    pub fn positions(&self, block: usize) -> Vec<(usize, usize)> {
        let (copy, original) = (self.host(block), &self.blocks[self.owner(block)]);
        let copies = original.copies.as_ref().filter(|copies| copies.contains(&copy));
        copies.map(|copies| self.subscripts.positions(&original.axes(), copy - copies.start)).unwrap_or_default()
    }
}

impl Block {
    pub(crate) fn axes(&self) -> Axes {
        self.named("dimensions").collect()
    }
}
