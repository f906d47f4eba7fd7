//! What went wrong in a block's code, and where.

/// The attribute that a piece of code is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Context,
    Init,
    Code,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Context, Self::Init, Self::Code];

    pub fn name(self) -> &'static str {
        match self {
            Self::Context => "context",
            Self::Init => "init",
            Self::Code => "code",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScriptError {
    pub part: Part,
    /// In bytes from the start of that part's source.
    pub offset: Option<usize>,
    pub message: String,
    /// The JavaScript is fine, but not its use of the library.
    pub is_misuse: bool,
}

impl ScriptError {
    pub fn misuse(part: Part, offset: usize, message: String) -> Self {
        Self { part, offset: Some(offset), message, is_misuse: true }
    }
}

/// The error is boxed to keep the usual result small.
pub(super) type Outcome<T> = Result<T, Box<ScriptError>>;
