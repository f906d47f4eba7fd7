//! What the functions of agents and of subscripts do, as far as their declarations tell.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AgentCall {
    Oneself,
    Parent,
    Payload,
    /// Of a whole population.
    Census(Gist),
    Agent,
    Alive,
    Distance,
    /// Of those around `self`.
    Gather(Among, Gist),
    Nearest,
    CellCount,
    Patch,
    IsLinked,
    Pick,
    Forward,
    Jump,
    Link,
    Unlink,
    Spawn,
    Remove,
    Send,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Among {
    Near,
    NearestFew,
    Neighbours,
    Linked,
}

/// What is made of some agents.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gist {
    Count,
    Sum,
    Mean,
    Min,
    Max,
    Heading,
    List,
}

impl AgentCall {
    /// Whether all code may call it, and is woken when the answer changes.
    pub fn is_reading(self) -> bool {
        matches!(self, Self::Census(_) | Self::Agent | Self::Alive | Self::Distance)
    }

    pub fn needs_self(self) -> bool {
        !self.is_reading() && !matches!(self, Self::Pick | Self::Send)
    }

    pub fn changes(self) -> bool {
        matches!(self, Self::Forward | Self::Jump | Self::Link | Self::Unlink | Self::Spawn | Self::Remove | Self::Send)
    }

    /// Whether `self` has to be in a Space.
    pub fn needs_space(self) -> bool {
        matches!(self, Self::Gather(Among::Near | Among::NearestFew, _) | Self::Nearest | Self::Forward | Self::Jump)
            || self.needs_grid()
    }

    pub fn needs_grid(self) -> bool {
        matches!(self, Self::Gather(Among::Neighbours, _) | Self::CellCount | Self::Patch)
    }
}

impl Gist {
    pub fn needs_property(self) -> bool {
        matches!(self, Self::Sum | Self::Mean | Self::Min | Self::Max)
    }
}
