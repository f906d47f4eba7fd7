use std::path::PathBuf;

use quisim_examples::Example;

/// Something that takes the place of the present model.
#[derive(Clone)]
pub(super) enum Intent {
    New,
    AskToOpen,
    Open(PathBuf),
    Example(&'static Example),
    Quit,
}
