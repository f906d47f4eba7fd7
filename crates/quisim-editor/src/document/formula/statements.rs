//! An Assign's code, where that is a list of plain assignments.

use std::fmt;

use quisim_core::lang;

use super::split;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    /// Such as `entity.type`, or the id of a Variable.
    pub target: String,
    pub operator: &'static str,
    pub value: String,
}

impl Statement {
    pub const OPERATORS: [&str; 3] = ["=", "+=", "-="];
    const OF_ENTITY: &str = "entity.";

    /// `None` for code that does more than assign, or has comments, which rows would lose.
    pub fn read_all(code: &str) -> Option<Vec<Self>> {
        let parts = split(code, &[';', '\n']).filter(|_| !code.contains("//") && !code.contains("/*"))?;
        parts.into_iter().filter(|part| !part.is_empty()).map(Self::read).collect()
    }

    fn read(statement: &str) -> Option<Self> {
        let (left, value) = statement.split_once('=').filter(|(_, value)| !value.starts_with(['=', '>']))?;
        let operator = Self::OPERATORS.into_iter().rfind(|operator| statement[..=left.len()].ends_with(operator))?;
        let (target, value) = (statement[..left.len() + 1 - operator.len()].trim(), value.trim());
        let is_plain = target.split('.').all(lang::is_id) && !value.is_empty() && split(value, &[','])?.len() == 1;
        is_plain.then(|| Self { target: target.to_owned(), operator, value: value.to_owned() })
    }

    pub fn code(statements: &[Self]) -> String {
        statements.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
    }

    /// The target without `entity.`.
    pub fn name(&self) -> &str {
        self.target.strip_prefix(Self::OF_ENTITY).unwrap_or(&self.target)
    }

    pub fn attribute(name: &str) -> String {
        format!("{}{}", Self::OF_ENTITY, name.trim_start_matches(Self::OF_ENTITY))
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {} {}", self.target, self.operator, self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_assignments_are_rows_and_other_code_is_not() {
        let rows = Statement::read_all("entity.type=DISC(1, .3, 2, .7);\nstock -= a == 'x;y';").unwrap();
        assert_eq!(Statement::code(&rows), "entity.type = DISC(1, .3, 2, .7); stock -= a == 'x;y'");
        for code in
            ["if (a) b = 1", "let a = 1", "a *= 2", "a == 1", "a = 1 // why", "a = 1, b = 2", "a = 1\n+ 2", "a++"]
        {
            assert_eq!(Statement::read_all(code), None, "{code}");
        }
    }
}
