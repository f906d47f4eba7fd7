//! From a random block's attributes to its distribution.

use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::blocks::Check;
use crate::declaration::Side;
use crate::graph::{Attributes, Block};
use crate::math::random::{Bounds, Distribution, ParameterError, Pieces};

/// The values of a block's inputs in their order, without the seed, which comes last. NaN is one that is not set.
pub(super) type Parameters = [f64; 4];

type Made = Result<Distribution, ParameterError>;

pub(crate) struct Recipe {
    make: Box<dyn Fn(Parameters) -> Made + Send + Sync>,
    /// The distribution, unless a parameter is wired.
    pub fixed: Option<Distribution>,
}

impl Recipe {
    pub(super) fn make(&self, parameters: Parameters) -> Made {
        (self.make)(parameters)
    }
}

/// Checks the parameters that are known at load, and keeps the recipe for the run.
pub(super) fn keep(check: &mut Check, make: impl Fn(Parameters) -> Made + Send + Sync + 'static) {
    let block = check.block;
    match constants(block).map(&make).transpose() {
        Ok(fixed) => check.keep(Recipe { make: Box::new(make), fixed }),
        Err(error) => report(check, &error),
    }
}

/// For a block whose only inputs are its bounds and its seed.
pub(super) fn keep_listed(check: &mut Check, pieces: Result<Arc<Pieces>, ParameterError>) {
    let has_bounds = check.block.attribute("lower").is_some();
    match pieces {
        Ok(pieces) => keep(check, move |[lower, upper, ..]| {
            Distribution::listed(&pieces, if has_bounds { Bounds::new(lower, upper) } else { Bounds::NONE })
        }),
        Err(error) => report(check, &error),
    }
}

fn report(check: &mut Check, error: &ParameterError) {
    check.report(error.parameter, diagnostic(check.block, error));
}

pub(super) fn diagnostic(block: &Block, error: &ParameterError) -> Diagnostic {
    Diagnostic::error(format!("{} has no distribution to draw from: {error}", block.id))
}

fn constants(block: &Block) -> Option<Parameters> {
    let mut parameters = [f64::NAN; 4];
    let (_seed, inputs) = block.ports(Side::Input).split_last()?;
    for (parameter, input) in parameters.iter_mut().zip(inputs) {
        *parameter = block.number(input.socket.attribute.filter(|attribute| !block.varies(attribute))?);
    }
    Some(parameters)
}
