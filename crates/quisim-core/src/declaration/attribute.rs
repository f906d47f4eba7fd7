use super::{Evaluation, Kind};
use crate::base::value::Datum;

/// What changing an attribute needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Repaint,
    /// The block's view is worked out again from what it recorded.
    Recalculation,
    NewRun,
}

/// An attribute's default.
#[derive(Clone, Copy, Debug)]
pub enum Preset {
    None,
    Number(f64),
    Bool(bool),
    Text(&'static str),
    /// It follows from other things, as these words say.
    Derived(&'static str),
}

#[derive(Debug)]
pub struct Attribute {
    pub name: &'static str,
    /// An older name that still loads.
    pub other_name: Option<&'static str>,
    pub kind: Kind,
    pub preset: Preset,
    pub help: &'static str,
    pub change: Change,
    /// What the editor writes into a block that it adds, where the default would be a trap.
    pub when_added: Option<&'static str>,
    pub(crate) allows_nan: bool,
    /// For one without a data input; see [`super::Declaration::evaluation`].
    pub(super) evaluation: Option<Evaluation>,
}

impl Attribute {
    pub(crate) const fn new(name: &'static str, kind: Kind, preset: Preset, help: &'static str) -> Self {
        Self {
            name,
            other_name: None,
            kind,
            preset,
            help,
            change: Change::NewRun,
            when_added: None,
            allows_nan: false,
            evaluation: None,
        }
    }

    pub(crate) const fn number(name: &'static str, kind: Kind, preset: f64, help: &'static str) -> Self {
        Self { allows_nan: preset.is_nan(), ..Self::new(name, kind, Preset::Number(preset), help) }
    }

    pub(crate) const fn flag(name: &'static str, preset: bool, help: &'static str) -> Self {
        Self::new(name, Kind::Bool, Preset::Bool(preset), help)
    }

    pub(crate) const fn text(name: &'static str, kind: Kind, preset: &'static str, help: &'static str) -> Self {
        Self::new(name, kind, Preset::Text(preset), help)
    }

    pub(crate) const fn repaints(self) -> Self {
        Self { change: Change::Repaint, ..self }
    }

    pub(crate) const fn recalculates(self) -> Self {
        Self { change: Change::Recalculation, ..self }
    }

    pub(crate) const fn added_as(self, text: &'static str) -> Self {
        Self { when_added: Some(text), ..self }
    }

    /// Lets an attribute without a data input take formulas.
    pub(crate) const fn evaluated(self, evaluation: Evaluation) -> Self {
        Self { evaluation: Some(evaluation), ..self }
    }

    pub(crate) const fn or_nan(self) -> Self {
        Self { allows_nan: true, ..self }
    }

    pub(crate) const fn formerly(self, name: &'static str) -> Self {
        Self { other_name: Some(name), ..self }
    }

    pub fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.other_name == Some(name)
    }

    /// The value in its normal form, or what the attribute takes instead ("a whole number from 1 up").
    pub fn accept(&self, value: &Datum) -> Result<Datum, &'static str> {
        match value {
            Datum::Number(number) if number.is_nan() && self.allows_nan => Ok(value.clone()),
            _ => self.kind.accept(value).ok_or(self.kind.wanted()),
        }
    }

    /// `undefined` where there is no fixed default.
    pub fn default_value(&self) -> Datum {
        match self.preset {
            Preset::None | Preset::Derived(_) => Datum::Undefined,
            Preset::Number(number) => Datum::Number(number),
            Preset::Bool(truth) => Datum::Bool(truth),
            Preset::Text(text) => self.kind.accept(&text.into()).unwrap_or_default(),
        }
    }
}

const fn look(name: &'static str, kind: Kind, help: &'static str) -> Attribute {
    Attribute::new(name, kind, Preset::None, help).repaints()
}

pub(crate) const ACTIVE: Attribute =
    Attribute::flag("active", true, "Switch it off and the block takes no part in the run.");

/// The attributes of every block, besides `id`.
pub const COMMON: &[Attribute] = &[
    look("label", Kind::Text, "A caption that stands on the block in place of its id."),
    ACTIVE,
    look("x", Kind::FiniteReal, "The left edge on the canvas."),
    look("y", Kind::FiniteReal, "The top edge on the canvas."),
    look("width", Kind::PositiveFiniteReal, "How wide the block is drawn."),
    look("height", Kind::PositiveFiniteReal, "How tall the block is drawn."),
    look("symbol", Kind::Symbol, "The built-in picture that shows it, such as nurse or oven."),
    look("color", Kind::Color, "The colour of the block's title bar."),
    look("fillColor", Kind::Color, "The colour of the block's body."),
    look("borderColor", Kind::Color, "The colour of the block's outline."),
    Attribute::flag("visible", true, "Switch it off to hide the block. It still runs.").repaints(),
    Attribute::flag("offLayout", false, "Automatic layout leaves the block where it is.").repaints(),
];

/// The attributes of pipes and wires, besides `id`, `from` and `to`.
pub const LINK_ATTRIBUTES: &[Attribute] = &[
    Attribute::text(
        "index",
        Kind::Text,
        "",
        "Which copy of a source or a Stock with dimensions is meant, such as north or Age+1.",
    ),
    look("bend", Kind::FiniteReal, "Bows the line downwards, or upwards if negative."),
    look("debend", Kind::FiniteReal, "Lifts the line's approach to its target."),
    look("incline", Kind::FiniteReal, "How far the line runs straight out of its source."),
    look("decline", Kind::FiniteReal, "How far the line runs straight into its target; twice incline unless set."),
    look("color", Kind::Color, "The colour of the line."),
];

/// What a wire has on top of [`LINK_ATTRIBUTES`].
pub const WIRE_ATTRIBUTES: &[Attribute] = &[
    Attribute::flag("noPush", false, "Values arrive silently: the input holds them, but nothing reacts or records."),
    Attribute::flag("noPull", false, "The input uses the value it last got and never asks for a fresh one."),
    Attribute::flag("noPushRepeats", false, "A value equal to the one that the input holds is dropped."),
];
