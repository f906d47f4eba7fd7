//! Units that several steps share, the blocks that take and free them, and their failures.

pub(super) mod downtime;
pub(super) mod release;
pub(super) mod resource_block;
pub(super) mod seize;
