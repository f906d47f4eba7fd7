//! Turns boa's errors into ours.

use boa_ast::Position;
use boa_engine::error::{EngineError, RuntimeLimitError};
use boa_engine::{Context, JsError};

use crate::script::error::{Part, ScriptError};
use crate::script::library::{self, Function};
use crate::script::limits::{CALL_DEPTH, STEPS};
use crate::script::program::Program;

const LONGEST_MESSAGE: usize = 500;

/// `running` is blamed where the error has no place of its own.
pub(super) fn explain(error: &JsError, running: Part, program: &Program, context: &mut Context) -> ScriptError {
    // boa shows its backtrace only as text.
    let place = error.to_string().lines().find_map(place_of_frame);
    let part = place.map_or(running, |(part, _)| part);
    let source = &program.sources[part as usize];
    let mut offset = place.map(|(_, position)| program.runnable(part).original_offset(position));
    let mut message: String = describe(error, context).chars().take(LONGEST_MESSAGE).collect();
    if let Some(name) = message.strip_prefix("ReferenceError: ").and_then(|rest| rest.strip_suffix(" is not defined")) {
        // boa knows only the assignment, call or function around a name.
        offset = source.find_name(name, offset.unwrap_or(0)).or(offset);
        let meant = library::functions()
            .flat_map(Function::names)
            .find(|other| *other != name && other.eq_ignore_ascii_case(name));
        message += &match meant {
            Some(meant) => format!("; did you mean {meant}?"),
            None if program.is_expression() => "; check the spelling, or add a block with that id".to_owned(),
            None => format!("; check the spelling, or give it a value first, as with `{name} = 0` in `init`"),
        };
    }
    source.error(offset, message)
}

/// Reads a line such as `    at twice (context:1:20)`.
fn place_of_frame(line: &str) -> Option<(Part, Position)> {
    let (_, place) = line.strip_prefix("    at ")?.strip_suffix(')')?.rsplit_once('(')?;
    let mut fields = place.split(':');
    let name = fields.next()?;
    let part = Part::ALL.into_iter().find(|part| part.name() == name)?;
    let mut number = || fields.next()?.parse().ok().filter(|number| *number > 0);
    Some((part, Position::new(number()?, number()?)))
}

fn describe(error: &JsError, context: &mut Context) -> String {
    match error.as_engine() {
        Some(EngineError::RuntimeLimit(RuntimeLimitError::LoopIteration)) => {
            format!(
                "the code passed the limit of {STEPS} loop rounds and calls; look for a loop or recursion without end"
            )
        }
        Some(EngineError::RuntimeLimit(_)) => {
            format!(
                "calls nest past the limit of {CALL_DEPTH}, or take too many arguments; look for recursion without end"
            )
        }
        Some(other) => other.to_string(),
        None => match (error.try_native(context), error.as_opaque()) {
            (Ok(native), _) => format!("{}: {}", native.kind(), native.message()),
            (Err(_), Some(thrown)) => format!("the code threw {}", thrown.display()),
            (Err(other), None) => other.to_string(),
        },
    }
}
