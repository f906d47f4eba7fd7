//! How a block type describes itself. One declaration feeds the checker, the palette, the properties pane, completion
//! and the block reference.

mod attribute;
mod caption;
mod evaluation;
mod figure;
mod kind;
mod role;
mod socket;

pub(crate) use attribute::ACTIVE;
pub use attribute::{Attribute, COMMON, Change, LINK_ATTRIBUTES, Preset, WIRE_ATTRIBUTES};
pub use evaluation::Evaluation;
pub use figure::Figure;
pub use kind::{Kind, parse_color};
pub use role::Role;
pub use socket::{Aggregation, Shown, Side, Socket};

use crate::base::value::Datum;

/// The attributes that entities have without a Set block. The engine relies on their order.
pub const ENTITY_ATTRIBUTES: [&str; 7] =
    ["number", "color", "symbol", "lastWait", "lastDuration", "meterTime", "innerEntitiesLength"];

/// Those of them that no block can write.
pub const READ_ONLY_ATTRIBUTES: [&str; 2] = [ENTITY_ATTRIBUTES[0], ENTITY_ATTRIBUTES[6]];

/// The attributes of blocks that are a length of time, which may be drawn.
pub const DURATIONS: [&str; 4] = ["duration", "renegeDuration", "uptime", "downtime"];

/// An attribute that a block writes on entities, besides the [`ENTITY_ATTRIBUTES`] and what its code assigns.
#[derive(Clone, Copy, Debug)]
pub enum Writes {
    Always(&'static str),
    /// The first, if the block sets the second of its own attributes to anything but its default.
    With(&'static str, &'static str),
    /// The one that this attribute of the block names.
    NamedBy(&'static str),
    /// Those that this attribute of the block lists.
    ListedBy(&'static str),
}

/// A section of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    Entity,
    Value,
    Random,
    Agent,
    Report,
    Experiment,
    Scene,
}

/// How a type is drawn. Its icon fills a square of 16 by 16.
#[derive(Debug)]
pub struct Look {
    /// The width and height that leave room for what the block shows while it runs.
    pub size: [u16; 2],
    /// The icon's lines, as an SVG path.
    pub lines: &'static str,
    /// The icon's dots, each as x, y and radius.
    pub dots: &'static [[f32; 3]],
}

#[derive(Debug)]
pub struct Declaration {
    /// The type's name in a model's text.
    pub name: &'static str,
    /// An older name that still loads.
    pub other_name: Option<&'static str>,
    /// The title on the canvas where it is not the name, such as "Exp".
    pub(crate) short_name: Option<&'static str>,
    pub group: Group,
    pub role: Role,
    pub look: Look,
    /// One line, for the palette.
    pub summary: &'static str,
    /// A few sentences, for the Info tab and the reference.
    pub help: &'static str,
    /// Everyday words that find the block.
    pub keywords: &'static [&'static str],
    /// Its own; see [`Declaration::all_attributes`].
    pub attributes: &'static [Attribute],
    /// In drawing order within each [`Side`].
    pub sockets: &'static [Socket],
    pub writes: &'static [Writes],
    /// What it has in the overview, for `FIGURE` to read. Its `Gauged` facet supplies them.
    pub figures: &'static [Figure],
    /// Whether Steering's `groupBy` splits its figures.
    pub(crate) splits_figures: bool,
    /// Whether its formula is worked out as a run ends, from figures and from other such blocks.
    pub(crate) reads_figures: bool,
    /// The default of an attribute, where that follows from what the block's text sets.
    pub(crate) implied: fn(attribute: &str, written: &Written) -> Option<Datum>,
}

/// Gives what a block's text sets an attribute to.
pub(crate) type Written<'a> = dyn Fn(&str) -> Option<&'a Datum> + 'a;

impl Declaration {
    /// The base that a declaration fills in with `..`.
    pub(crate) const fn new(name: &'static str, group: Group, role: Role, look: Look) -> Self {
        Self {
            name,
            other_name: None,
            short_name: None,
            group,
            role,
            look,
            summary: "",
            help: "",
            keywords: &[],
            attributes: &[],
            sockets: &[],
            writes: &[],
            figures: &[],
            splits_figures: false,
            reads_figures: false,
            implied: |_, _| None,
        }
    }

    pub fn title(&self) -> &'static str {
        self.short_name.unwrap_or(self.name)
    }

    /// Its own attributes, then those that every block has.
    pub fn all_attributes(&self) -> impl Iterator<Item = &'static Attribute> + use<> {
        let own = self.attributes;
        own.iter().chain(COMMON.iter().filter(move |common| own.iter().all(|mine| mine.name != common.name)))
    }

    pub fn attribute(&self, name: &str) -> Option<&'static Attribute> {
        self.attributes.iter().chain(COMMON).find(|attribute| attribute.answers_to(name))
    }

    /// When a formula in this attribute is worked out. `None` if it takes none.
    pub fn evaluation(&self, attribute: &Attribute) -> Option<Evaluation> {
        let takes_formula = attribute.kind.is_number() || attribute.kind == Kind::Bool;
        attribute.evaluation.or_else(|| {
            let is_per_use = self.input_for(attribute.name).filter(|_| takes_formula)?.is_read_per_use;
            Some(match self.role {
                Role::Random if attribute.name != "seed" => Evaluation::PerEntity,
                Role::Population => Evaluation::PerUse,
                _ if !is_per_use => Evaluation::Followed,
                Role::Transition => Evaluation::PerAgent,
                Role::Passage => Evaluation::PerOffer,
                Role::Line | Role::Store | Role::Server => Evaluation::PerEntity,
                _ => Evaluation::PerUse,
            })
        })
    }

    /// As [`Attribute::accept`], but a formula fits too where the attribute takes one.
    pub fn accept(&self, attribute: &Attribute, value: &Datum) -> Result<Datum, &'static str> {
        let is_formula =
            matches!(value, Datum::Text(text) if !text.trim().is_empty()) && self.evaluation(attribute).is_some();
        attribute.accept(value).or_else(|wanted| if is_formula { Ok(value.clone()) } else { Err(wanted) })
    }

    /// Whether an accepted value is a formula, and not a number or one of the attribute's own words.
    pub fn is_formula(&self, attribute: &Attribute, value: &Datum) -> bool {
        let is_word = attribute.kind == Kind::TimeOrAuto && attribute.accept(value).is_ok();
        matches!(value, Datum::Text(_)) && self.evaluation(attribute).is_some() && !is_word
    }

    /// The data input that can drive an attribute.
    pub(crate) fn input_for(&self, attribute: &str) -> Option<&'static Socket> {
        self.sockets.iter().find(|socket| socket.attribute == Some(attribute))
    }
}

impl PartialEq for Declaration {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
