//! A formula that rules designs out before any run. Its names are replaced by their values, and what remains is worked
//! out as any formula is, in a model of one block.

use crate::base::diagnostic::Diagnostic;
use crate::base::value::Datum;
use crate::declaration::Role;
use crate::engine::options::Options;
use crate::experiment::study::{Factor, Response, Variation};
use crate::graph::Diagram;
use crate::lang;
use crate::model::Model;

const LONGEST: usize = 10_000;

enum Piece {
    Code(String),
    /// The value of the variation with this index.
    Varied(usize),
}

pub(super) struct Requirement {
    formula: String,
    pieces: Vec<Piece>,
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}

/// The length of the text in quotes, the dotted name or the single sign that `code` begins with.
fn token_length(code: &str) -> usize {
    match code.chars().next() {
        Some(quote @ ('"' | '\'')) => code[1..].find(quote).map_or(code.len(), |end| end + 2),
        Some(letter) if is_in_name(letter) => code.find(|letter| !is_in_name(letter)).unwrap_or(code.len()),
        other => other.map_or(0, char::len_utf8),
    }
}

fn literal(value: &Datum) -> String {
    format!("({})", lang::write_constant(value))
}

impl Requirement {
    pub fn new(formula: &str, diagram: &Diagram, variations: &[Variation]) -> Result<Self, Diagnostic> {
        if formula.len() > LONGEST {
            return Err(Diagnostic::error(format!("a requirement is past the limit of {LONGEST} characters"))
                .help("shorten it"));
        }
        let (mut requirement, mut rest) = (Self { formula: formula.to_owned(), pieces: Vec::new() }, formula);
        while !rest.is_empty() {
            let token;
            (token, rest) = rest.split_at(token_length(rest));
            let piece = Self::piece(token, diagram, variations).map_err(|error| requirement.placed(error))?;
            requirement.pieces.push(piece);
        }
        let first: Vec<Datum> = variations.iter().map(|variation| variation.values[0].clone()).collect();
        requirement.allows(&first).map(|_| requirement)
    }

    fn piece(token: &str, diagram: &Diagram, variations: &[Variation]) -> Result<Piece, Diagnostic> {
        // A Number's or a NumberInput's id stands for its value.
        let name = match diagram.find(token).map(|block| diagram.blocks[block].role()) {
            Some(Role::Relay) => format!("{token}.value"),
            Some(Role::Constant) => format!("{token}.initValue"),
            _ => token.to_owned(),
        };
        if let Some(index) = variations.iter().position(|variation| variation.name() == name) {
            return Ok(Piece::Varied(index));
        }
        let is_name = token.starts_with(|letter: char| letter.is_alphabetic() || letter == '_');
        let is_figure = is_name && Response::named(diagram, &name).is_ok();
        if !is_name || !name.contains('.') && !is_figure || name.starts_with("Math.") || name.starts_with("Number.") {
            return Ok(Piece::Code(token.to_owned()));
        }
        let unknown = || {
            Diagnostic::error(format!("{name} is not known before a run"))
                .help("limit a figure with a constraint instead")
        };
        let factor = Factor::named(diagram, &name).map_err(|error| if is_figure { unknown() } else { error })?;
        if diagram.find(&factor.id).is_some_and(|block| diagram.blocks[block].varies(&factor.attribute)) {
            return Err(unknown());
        }
        Ok(Piece::Code(literal(&factor.value)))
    }

    fn placed(&self, error: Diagnostic) -> Diagnostic {
        let cause = error.message.replace("value of requirement", "formula");
        let help = error.help.unwrap_or_else(|| "write a condition such as a.capacity + b.capacity <= 17".to_owned());
        Diagnostic::error(format!("in the requirement {}: {cause}", self.formula)).help(help)
    }

    /// `values` has one for each variation.
    pub fn allows(&self, values: &[Datum]) -> Result<bool, Diagnostic> {
        let text = |piece: &Piece| match piece {
            Piece::Code(code) => code.clone(),
            Piece::Varied(index) => literal(&values[*index]),
        };
        let code: String = self.pieces.iter().map(text).collect();
        let formula = format!("({code}\n) === true ? 1 : ({code}\n) === false ? 0 : -1");
        let text = format!("Result {{ id: requirement; value: {} }}", lang::write_constant(&formula.as_str().into()));
        let model = Model::load(&text)
            .map_err(|mut all| all.swap_remove(all.iter().position(Diagnostic::is_error).unwrap_or(0)));
        let options = Options { duration: Some(0.0), seed: Some(1), ..Options::default() };
        let outcome = model.and_then(|model| model.run(&options)).map_err(|error| self.placed(error))?;
        match outcome.estimate("requirement").map(|estimate| estimate.mean) {
            Some(1.0) => Ok(true),
            Some(0.0) => Ok(false),
            _ => Err(self.placed(Diagnostic::error("it is neither true nor false"))),
        }
    }
}
