//! What went wrong in a block's code, and where.

/// Ends the advice on an unknown name, which follows it.
pub(super) const OR_AN_ATTRIBUTE: &str = ", or read an entity's attribute as entity.";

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

    /// Takes back the advice that is of no use where no entity is at hand.
    pub fn without_entity(mut self) -> Self {
        self.message.truncate(self.message.find(OR_AN_ATTRIBUTE).unwrap_or(self.message.len()));
        self
    }
}

/// The error is boxed to keep the usual result small.
pub(super) type Outcome<T> = Result<T, Box<ScriptError>>;
