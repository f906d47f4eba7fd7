//! An attribute that is a number, an expression or a wire.

use std::cell::Cell;

use crate::base::value::{Datum, Survivors, Value};
use crate::blocks::Check;
use crate::blocks::parts::Code;
use crate::dynamics::Dynamics;
use crate::engine::{Input, Parts, Sim};
use crate::graph::{Attributes, Block};
use crate::script::Program;

#[derive(Clone)]
pub(super) struct Expression {
    /// If it is an expression, and no wire wins over that.
    code: Option<Code>,
    /// The block's `parameters`, or else the attribute's own input.
    inputs: Box<[Input]>,
    /// What they gave last.
    values: Box<[Cell<Value>]>,
}

fn is_expression(block: &Block, attribute: &str) -> bool {
    matches!(block.constant(attribute), Datum::Text(_)) && block.wire_into(attribute).is_none()
}

impl Expression {
    pub fn check(check: &mut Check, attribute: &str) {
        if is_expression(check.block, attribute) {
            Code::check(check, |block, ids| {
                Program::expression(&block.text(attribute), block.count("numParameters"), ids)
            });
        }
    }

    pub fn new(parts: &Parts, attribute: &str, input: &'static str) -> Self {
        let code = is_expression(parts.block, attribute).then(|| Code::new(parts));
        let inputs = parts.inputs(if code.is_some() { "parameters" } else { input });
        Self { code, values: inputs.iter().map(|_| Cell::new(Value::UNDEFINED)).collect(), inputs: inputs.into() }
    }

    pub fn reset(&self) {
        self.values.iter().for_each(|value| value.set(Value::UNDEFINED));
        self.code.iter().for_each(Code::reset);
    }

    /// Whether a value sent to an input differs from the one that the last evaluation had.
    pub fn is_outdated_by(&self, port: usize, value: Value) -> bool {
        self.inputs.iter().zip(&self.values).any(|(input, last)| input.is(port) && !last.get().same(value))
    }

    pub fn evaluate(&self, sim: &Sim, dynamics: &Dynamics) -> Value {
        let tried: Vec<Cell<Value>>;
        let values = if dynamics.is_real() {
            &*self.values
        } else {
            tried = self.values.to_vec();
            &tried
        };
        for (input, value) in self.inputs.iter().zip(values) {
            value.set(dynamics.read(sim, input, value.get()));
        }
        match &self.code {
            Some(code) if code.evaluate(sim, values) => code.script().measure(0).unwrap_or(Value::UNDEFINED),
            Some(_) => Value::NAN,
            None => values[0].get(),
        }
    }

    pub fn carries_state(&self) -> bool {
        self.code.as_ref().is_some_and(Code::carries_state)
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        survivors.keep_cells(&self.values);
        self.code.iter().for_each(|code| code.script().keep_values(survivors));
    }

    pub fn is_cloneable(&self) -> bool {
        self.code.as_ref().is_none_or(Code::is_cloneable)
    }
}
