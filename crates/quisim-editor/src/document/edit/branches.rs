//! How a Decide chooses among its outlets.

use quisim_core::base::limits;
use quisim_core::base::value::Datum;
use quisim_core::declaration::Side;
use quisim_core::graph::{Attributes, Block};
use quisim_core::lang;

use super::Refusal;
use crate::document::formula::shares;
use crate::document::{Document, Part};

pub(crate) const SELECTOR: &str = "selectedOutlet";

#[derive(Clone, PartialEq)]
pub(crate) enum Rule {
    Chances(Vec<f64>),
    /// One for each outlet but the last.
    Conditions(Vec<Datum>),
    /// S picks one of this many outlets.
    Selector(usize),
}

impl Rule {
    /// `None` for a block that chooses no outlet.
    pub fn of(block: &Block) -> Option<Self> {
        block.attribute("chances")?;
        Some(match () {
            () if block.setting("chances").is_some() => Self::Chances(block.numbers("chances")),
            () if block.setting("conditions").is_some() => Self::Conditions(block.list("conditions").to_vec()),
            () => Self::Selector(block.count("numOutlets")),
        })
    }

    /// A rule of each kind for as many outlets as this has.
    pub fn alternatives(&self) -> [Self; 3] {
        let outlets = self.outlets().max(2);
        let mut chances = vec![(100 / outlets) as f64 / 100.0; outlets];
        let first = chances[0];
        shares::set(&mut chances, 0, first);
        [Self::Chances(chances), Self::Conditions(vec![Self::unwritten(); outlets - 1]), Self::Selector(outlets)]
    }

    /// Stands for a condition until the user has typed one.
    fn unwritten() -> Datum {
        "false".into()
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Chances(_) => "by chance",
            Self::Conditions(_) => "by condition",
            Self::Selector(_) => "by a wire",
        }
    }

    pub fn help(&self) -> &'static str {
        match self {
            Self::Chances(_) => "Each outlet takes its percentage of the entities.",
            Self::Conditions(_) => "The first condition that is true picks the outlet.",
            Self::Selector(_) => "A wire into S, or a formula, gives the outlet's number.",
        }
    }

    pub fn outlets(&self) -> usize {
        match self {
            Self::Chances(chances) => chances.len(),
            Self::Conditions(conditions) => conditions.len() + 1,
            Self::Selector(outlets) => *outlets,
        }
    }

    pub fn with_another_outlet(mut self) -> Self {
        match &mut self {
            Self::Chances(chances) => shares::add(chances),
            Self::Conditions(conditions) => conditions.push(Self::unwritten()),
            Self::Selector(outlets) => *outlets += 1,
        }
        self
    }

    fn without_outlet(mut self, outlet: usize) -> Self {
        match &mut self {
            Self::Chances(chances) => shares::remove(chances, outlet),
            Self::Conditions(conditions) => drop(conditions.remove(outlet.min(conditions.len() - 1))),
            Self::Selector(outlets) => *outlets -= 1,
        }
        self
    }

    fn setting(&self) -> Option<(&'static str, Datum)> {
        match self {
            Self::Chances(chances) => Some(("chances", Datum::List(chances.iter().map(|&it| it.into()).collect()))),
            Self::Conditions(conditions) => Some(("conditions", Datum::List(conditions[..].into()))),
            Self::Selector(2) => None,
            Self::Selector(outlets) => Some(("numOutlets", (*outlets as f64).into())),
        }
    }
}

/// The other ways of choosing go, since a Decide can have only one.
pub(crate) fn set_rule(document: &mut Document, index: usize, rule: &Rule) -> Result<(), Refusal> {
    if rule.outlets() > limits::SOCKETS_ON_A_BLOCK {
        return Err(format!("A block has at most {} sockets of one kind.", limits::SOCKETS_ON_A_BLOCK));
    }
    let (setting, keeps_selector) = (rule.setting(), matches!(rule, Rule::Selector(_)));
    let is_kept = |name: &str| setting.as_ref().is_some_and(|it| it.0 == name) || keeps_selector && name == SELECTOR;
    let dropped: Vec<&str> =
        ["chances", "conditions", "numOutlets", SELECTOR].into_iter().filter(|name| !is_kept(name)).collect();
    let selector = document.diagram().blocks[index].input_for(SELECTOR).filter(|_| !keeps_selector);
    let wires = selector.into_iter().flat_map(|(_, port)| &port.links).map(|&wire| document.item(Part::Link(wire)));
    let mut splices = lang::remove_items(document.text(), wires);
    splices.extend(lang::remove_properties(document.text(), document.item(Part::Block(index)), &dropped));
    document.edit(&splices);
    if let Some((name, value)) = setting {
        let item = document.item(Part::Block(index));
        document.edit(&lang::set_property(document.text(), item, name, &lang::write_constant(&value)));
    }
    Ok(())
}

/// Its pipes go too, and those of the outlets after it move up.
pub(crate) fn remove_branch(document: &mut Document, index: usize, outlet: usize) -> Result<(), Refusal> {
    let block = &document.diagram().blocks[index];
    let rule = Rule::of(block).ok_or("This block has no branches.")?.without_outlet(outlet);
    let (ports, pipe) = (block.ports(Side::Outlet), |pipe: &usize| document.item(Part::Link(*pipe)));
    let mut splices = lang::remove_items(document.text(), ports[outlet].links.iter().map(pipe));
    for (earlier, port) in ports[outlet..].iter().zip(&ports[outlet + 1..]) {
        let from = format!("{}.{}", block.id, earlier.name());
        splices.extend(port.links.iter().flat_map(|it| lang::set_property(document.text(), pipe(it), "from", &from)));
    }
    document.edit(&splices);
    set_rule(document, index, &rule)
}
