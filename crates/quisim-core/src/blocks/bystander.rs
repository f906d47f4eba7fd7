//! The behaviour of the blocks that take no part in a run.

use crate::engine::{Behaviour, Parts, Sim, Stage, facets};

#[derive(Clone)]
struct Bystander;

pub(super) fn build(_: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Bystander)
}

facets!(Bystander);

impl Behaviour for Bystander {
    fn stage(&self, _: &Sim, _: Stage) {}
}
