//! The blocks that draw variates. They differ only in their declarations and in the distribution they make.

pub(super) mod continuous;
pub(super) mod discrete;
pub(super) mod exponential;
pub(super) mod gamma;
mod generator;
pub(super) mod lognormal;
pub(super) mod normal;
pub(super) mod pert;
pub(super) mod piecewise_linear;
pub(super) mod poisson;
mod recipe;
mod shared;
pub(super) mod triangular;
pub(super) mod uniform;
pub(super) mod weibull;

pub(super) use recipe::Recipe;
