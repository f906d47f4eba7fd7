use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    /// Green, on the left.
    Inlet,
    /// Green, on the right.
    Outlet,
    /// Silver, on the left.
    Input,
    /// Silver, on the right.
    Measure,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Inlet, Self::Outlet, Self::Input, Self::Measure];

    pub fn carries_entities(self) -> bool {
        matches!(self, Self::Inlet | Self::Outlet)
    }

    pub fn is_source(self) -> bool {
        matches!(self, Self::Outlet | Self::Measure)
    }

    /// The side at the other end of a link.
    pub fn counterpart(self) -> Self {
        match self {
            Self::Inlet => Self::Outlet,
            Self::Outlet => Self::Inlet,
            Self::Input => Self::Measure,
            Self::Measure => Self::Input,
        }
    }

    /// With its article, for messages.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Inlet => "an entity inlet",
            Self::Outlet => "an entity outlet",
            Self::Input => "a data input",
            Self::Measure => "a measure",
        }
    }
}

/// How a measure is rightly averaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregation {
    Arithmetic,
    /// A level: `timeAverage`.
    TimeWeighted,
    /// A counter: `cumulative`.
    Cumulative,
}

/// When a socket without links is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Always,
    /// Seldom used, so only when the user asks.
    OnRequest,
    /// When one of these attributes is wired or differs from its default.
    With(&'static [&'static str]),
}

#[derive(Debug)]
pub struct Socket {
    pub side: Side,
    pub name: &'static str,
    /// The letters on the canvas.
    pub label: &'static str,
    /// A few words that name what it carries, such as "wait".
    pub meaning: &'static str,
    pub help: &'static str,
    /// The attribute that says how many of these there are. Sockets that share a name continue each other's indices.
    pub count: Option<&'static str>,
    /// The attribute that gives an input its value while it has no wire.
    pub attribute: Option<&'static str>,
    pub aggregation: Aggregation,
    pub shown: Shown,
    /// The input is read each time its value is needed, as a duration is. A capacity follows what is sent instead.
    pub is_read_per_use: bool,
    /// The measure is a time, in Steering's unit.
    pub is_time: bool,
}

type Text = &'static str;

impl Socket {
    pub(crate) const INLET: Self = Self::inlet("inlet", "I", "Entities come in here.");
    pub(crate) const OUTLET: Self = Self::outlet("outlet", "O", "Entities go on from here.");
    pub(crate) const ACTIVE: Self = Self::input("parameterActive", "on", "active").on_request();

    const fn new(side: Side, name: Text, label: Text, meaning: Text, help: Text) -> Self {
        let (count, attribute) = (None, None);
        Self {
            side,
            name,
            label,
            meaning,
            help,
            count,
            attribute,
            aggregation: Aggregation::Arithmetic,
            shown: Shown::Always,
            is_read_per_use: false,
            is_time: false,
        }
    }

    pub(crate) const fn inlet(name: Text, label: Text, help: Text) -> Self {
        Self::new(Side::Inlet, name, label, name, help)
    }

    pub(crate) const fn outlet(name: Text, label: Text, help: Text) -> Self {
        Self::new(Side::Outlet, name, label, name, help)
    }

    /// An input that drives an attribute, whose help it shares.
    pub(crate) const fn input(name: Text, label: Text, attribute: Text) -> Self {
        Self { attribute: Some(attribute), ..Self::new(Side::Input, name, label, attribute, "") }
    }

    /// An input that only a wire can set.
    pub(crate) const fn wire_input(name: Text, label: Text, meaning: Text, help: Text) -> Self {
        Self::new(Side::Input, name, label, meaning, help)
    }

    pub(crate) const fn measure(name: Text, label: Text, meaning: Text, help: Text) -> Self {
        Self::new(Side::Measure, name, label, meaning, help)
    }

    pub(crate) const fn level(self) -> Self {
        Self { aggregation: Aggregation::TimeWeighted, ..self }
    }

    pub(crate) const fn time(self) -> Self {
        Self { is_time: true, ..self }
    }

    pub(crate) const fn counter(self) -> Self {
        Self { aggregation: Aggregation::Cumulative, ..self }
    }

    pub(crate) const fn counted_by(self, attribute: Text) -> Self {
        Self { count: Some(attribute), ..self }
    }

    pub(crate) const fn read_per_use(self) -> Self {
        Self { is_read_per_use: true, ..self }
    }

    pub(crate) const fn on_request(self) -> Self {
        Self { shown: Shown::OnRequest, ..self }
    }

    pub(crate) const fn shown_with(self, attributes: &'static [Text]) -> Self {
        Self { shown: Shown::With(attributes), ..self }
    }
}
