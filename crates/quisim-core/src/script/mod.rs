//! JavaScript. Knows no engine and no block.
//!
//! A [`Program`] is a block's checked code, shared by all threads; a [`Script`] is its state in one of them.

mod boa;
mod declarations;
mod environment;
mod error;
mod fast;
mod free_names;
mod ids;
mod lasting_state;
pub mod library;
mod limits;
mod miscompiled;
mod nesting;
mod outside_names;
mod program;
mod rewrite;
mod running;
mod sites;
mod slips;
mod sorting;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod trigonometry;
pub mod watchdog;

pub(crate) use environment::{Access, Environment};
pub(crate) use error::{Part, ScriptError};
pub(crate) use ids::{Ids, Named, can_be_bare};
pub(crate) use outside_names::{OutsideNames, Spelt};
pub(crate) use program::{Kind, Program, Shortcut};
pub(crate) use running::Script;
pub(crate) use sites::{Argument, Site, Usage};
pub(crate) use slips::Excerpt;
