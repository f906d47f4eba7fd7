use std::path::PathBuf;

use quisim_core::io::parcel::Shared;
use quisim_examples::Example;

/// Something that takes the place of the present model.
#[derive(Clone)]
pub(super) enum Intent {
    New,
    AskToOpen,
    Open(PathBuf),
    /// With the files that were dropped on the page along with it.
    OpenWith(PathBuf, Vec<PathBuf>),
    Example(&'static Example),
    Link(Shared),
    Quit,
}
