/// When an attribute's formula is worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// At the start, and whenever something that it read changes.
    Followed,
    /// Each time its value is needed, with no entity at hand.
    PerUse,
    /// Once for each entity.
    PerEntity,
    /// At each offer of an entity, with the same draws until that entity moves.
    PerOffer,
    /// For one agent, when its Transition is armed or is about to fire.
    PerAgent,
    /// For each agent that waits for its Transition, and again whenever something that it read changes.
    KeptUp,
}

impl Evaluation {
    pub fn has_entity(self) -> bool {
        matches!(self, Self::PerEntity | Self::PerOffer | Self::PerAgent)
    }
}
