//! What a run needs from outside.

pub mod console;
pub mod program;
pub mod stack;
