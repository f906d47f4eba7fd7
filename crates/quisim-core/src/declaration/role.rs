/// What a block is to the rest of the program. Advice, theory, layout, animation and the function library ask this,
/// so that their general rules cover a new type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Creates entities.
    Source,
    /// Keeps entities waiting for the block behind it.
    Line,
    /// Holds entities for a purpose of its own.
    Store,
    /// Works on entities.
    Server,
    /// Lets entities through and never holds one.
    Passage,
    /// Takes entities out of the model.
    Sink,
    /// Has units that entities claim.
    Resource,
    /// Takes units out of service.
    Downtime,
    Stock,
    Flow,
    Table,
    /// Names the elements that a Stock, a Flow or a Function has a copy for.
    Dimension,
    /// Has agents.
    Population,
    /// One of the states that agents can be in.
    State,
    /// Takes agents from State to State.
    Transition,
    /// Where agents are. A grid has cells, which are agents too.
    Space,
    /// Hands on the value of its wire, or else its constant.
    Relay,
    /// Has a value that only the user changes.
    Constant,
    /// Has a value that only an Assign changes.
    Variable,
    /// Runs code when it is read, or when what it reads changes.
    Function,
    /// Folds the values that it is sent into one.
    Accumulator,
    Random,
    /// Records values, and shows them as a table or a plot.
    Observer,
    /// Chooses the values of the next edition.
    Search,
    Steering,
    /// Takes no part in a run.
    Note,
    /// Frames other blocks on the canvas, and takes no part in a run.
    Frame,
    /// Dresses the scene. It is not on the canvas, and takes no part in a run.
    Scenery,
    /// Stands for the blocks of a Submodel, which follow it in the diagram.
    Instance,
}

impl Role {
    pub fn handles_entities(self) -> bool {
        self.holds_entities() || matches!(self, Self::Passage | Self::Sink)
    }

    pub fn holds_entities(self) -> bool {
        matches!(self, Self::Source | Self::Line | Self::Store | Self::Server)
    }

    /// Whether its code is run by agents, and can change them.
    pub fn moves_agents(self) -> bool {
        matches!(self, Self::Population | Self::Space | Self::Transition)
    }

    /// Whether pipes join it to a state chart.
    pub fn is_in_chart(self) -> bool {
        matches!(self, Self::Population | Self::State | Self::Transition)
    }

    /// Whether a run is the same without it.
    pub fn is_decoration(self) -> bool {
        matches!(self, Self::Note | Self::Frame | Self::Scenery)
    }

    pub fn is_continuous(self) -> bool {
        matches!(self, Self::Stock | Self::Flow)
    }
}
