//! Code that is valid, but surely not meant.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::Subject;
use crate::base::diagnostic::{Diagnostic, Span, Splice, nearest};
use crate::base::value::{Datum, Value, rounded};
use crate::blocks::types;
use crate::declaration::{Change, DURATIONS, Group};
use crate::graph::{Attributes, Block, Setting};
use crate::script::library::{self, Action};
use crate::script::{Excerpt, Program};

/// A formula, or a block's code.
struct Code<'a> {
    model: &'a Subject<'a>,
    block: &'a Block,
    setting: &'a Setting,
    program: &'a Program,
}

fn all_code<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Code<'a>> {
    let (graph, active) = (&model.draft.graph, HashSet::<usize>::from_iter(model.blocks().map(|(index, _)| index)));
    model.draft.bindings.programs.iter().enumerate().filter_map(move |(index, program)| {
        let (program, owner) = (program.as_deref()?, graph.owner(index));
        let block = &model.diagram.blocks[*active.get(&owner)?];
        let setting = match graph.blocks[index].origin {
            Some(origin) => block.setting(origin.attribute),
            None => block.settings.iter().find(|it| matches!(it.attribute.name, "code" | "expression")),
        };
        Some(Code { model, block, setting: setting?, program })
    })
}

impl Code<'_> {
    fn place_of(&self, excerpt: Excerpt) -> Option<Span> {
        let texts = self.setting.texts(self.model.text);
        let is_tail = |it: char| it == ';' || it.is_whitespace();
        let code = self.program.code().trim_end_matches(is_tail);
        let text = texts.iter().find(|it| it.text.trim_end_matches(is_tail) == code)?;
        text.place_of(self.model.text, excerpt.start, excerpt.text)
    }

    /// `fault` follows "the duration of p". `meant` replaces the excerpt as the fix.
    fn warning(&self, excerpt: Excerpt, fault: &str, help: &str, meant: Option<&str>) -> Diagnostic {
        let place = self.place_of(excerpt);
        let warning = Diagnostic::warning(format!("the {} of {} {fault}", self.setting.attribute.name, self.block.id));
        let warning = warning.at(place.clone().unwrap_or(self.setting.span.clone())).help(help);
        let fits = |meant: &&str| !meant.contains(['"', '\'', '\\']) && self.program.parses_with(excerpt, meant);
        match place.zip(meant.filter(fits)) {
            Some((span, meant)) => warning.fix(format!("Write {meant}"), vec![Splice { span, text: meant.to_owned() }]),
            None => warning,
        }
    }

    fn caret(&self) -> Option<Diagnostic> {
        let fault = "has a ^, which compares bits and is no power";
        Some(self.warning(self.program.caret()?, fault, "write a power as 2 ** 3", Some("**")))
    }

    fn comma(&self) -> Option<Diagnostic> {
        let numbers = self.program.loose_numbers()?;
        let is_digits = |text: &str| text.bytes().all(|it| it.is_ascii_digit());
        // Three digits may as well be thousands.
        let decimal = numbers.text.split_once(',').filter(|(a, b)| is_digits(a) && is_digits(b) && b.len() != 3);
        let fault = format!("has {}, where a comma is no part of a number", numbers.text);
        let meant = decimal.map(|(whole, part)| format!("{whole}.{part}"));
        Some(self.warning(numbers, &fault, "write a number as 1.5 or 1000, and a draw as UNIF(1, 5)", meant.as_deref()))
    }

    fn fixed_duration(&self) -> Option<Diagnostic> {
        let (name, code) = (self.setting.attribute.name, self.program.code());
        if self.block.declaration.group != Group::Entity || !(DURATIONS.contains(&name) || name == "times") {
            return None;
        }
        let constant = |code| self.model.diagram.constant(code);
        if let Some(value) = constant(code) {
            let (fault, help) = (
                format!("is always {}, which counts as 0", rounded(value)),
                "for a time between two others, write UNIF(low, high)",
            );
            let bounds = code.split_once('-').map(|(low, high)| [low.trim(), high.trim()]);
            let meant = bounds.filter(|bounds| bounds.iter().all(|it| it.parse::<f64>().is_ok()));
            let meant = meant.map(|bounds| format!("UNIF({})", bounds.join(", ")));
            return (value < 0.0)
                .then(|| self.warning(Excerpt { start: 0, text: code }, &fault, help, meant.as_deref()));
        }
        let (function, argument) = code.strip_suffix(')')?.split_once('(')?;
        library::find(function.trim()).filter(|function| function.name == "exp")?;
        let fault = format!("is always {}, e to the power of {}", rounded(constant(argument)?.exp()), argument.trim());
        let help = "EXPO draws from the exponential distribution";
        Some(self.warning(Excerpt { start: 0, text: function }, &fault, help, Some("EXPO")))
    }

    fn impossible_draw(&self) -> Option<Diagnostic> {
        self.program.draws().into_iter().find_map(|(site, all, arguments)| {
            let (Action::Draw(chance), name) = (site.function.action, site.function.name) else { return None };
            let value = |(index, text): (usize, &&str)| match text.contains(char::is_alphabetic) {
                _ if name == "DISC" && index % 2 == 0 => Some(0.0),
                // Amid other code, a name may be a variable, or a test of it may guard the draw.
                true if !site.is_whole => None,
                _ => self.model.diagram.constant(text),
            };
            let values: Vec<f64> = arguments.iter().enumerate().map(value).collect::<Option<_>>()?;
            let refusal = chance.variate(&Vec::from_iter(values.iter().map(|&it| Value::from(it))), 0.5).err()?;
            let mut sorted: Vec<_> = values.iter().zip(arguments).collect();
            sorted.sort_by(|a, b| a.0.total_cmp(b.0));
            let is_unsorted = matches!(name, "UNIF" | "TRIA" | "PERT") && !values.is_sorted();
            let meant = is_unsorted.then(|| Vec::from_iter(sorted.iter().map(|it| it.1)).join(", "));
            let help = match name {
                "DISC" => "give each value and then its own chance, as in DISC(1, 0.3, 2, 0.7)".to_owned(),
                _ => format!("write it as in {}", site.function.example),
            };
            Some(self.warning(all, &format!("stops the run when it draws: {name} {refusal}"), &help, meant.as_deref()))
        })
    }
}

pub(super) fn slips<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    all_code(model)
        .flat_map(|code| [code.caret(), code.comma(), code.fixed_duration(), code.impossible_draw()])
        .flatten()
}

fn texts_in(setting: &Setting) -> impl Iterator<Item = &str> {
    setting
        .value
        .leaves()
        .into_iter()
        .filter_map(|leaf| if let Datum::Text(text) = leaf { Some(&**text) } else { None })
}

/// Tests of an attribute against a text that the model has nowhere, while it writes a near one there.
pub(super) fn misspelt_texts<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let (mut by_block, mut tests) = (HashMap::<usize, Vec<&str>>::new(), Vec::new());
    let code: Vec<Code> = all_code(model).collect();
    // Code that puts texts together may give any, so then nothing is said.
    let quotations: Option<Vec<_>> = code.iter().map(|code| code.program.quotations()).collect();
    for (index, quotations) in quotations.into_iter().flatten().enumerate() {
        for quotation in quotations {
            match quotation.compared_with {
                Some(attribute) => tests.push((index, attribute, quotation.inside)),
                None => by_block.entry(model.index(code[index].block)).or_default().push(quotation.inside.text),
            }
        }
    }
    let (mut anywhere, mut written) = (HashSet::new(), HashMap::<Arc<str>, BTreeSet<&str>>::new());
    for (index, block) in model.blocks().take_while(|_| !tests.is_empty()) {
        let mut own = by_block.remove(&index).unwrap_or_default();
        own.extend(block.setting("value").filter(|_| block.is(types::SET)).into_iter().flat_map(texts_in));
        anywhere.extend(block.settings.iter().filter(|it| it.attribute.change != Change::Repaint).flat_map(texts_in));
        anywhere.extend(own.iter().copied());
        for name in model.draft.bindings.written_by(&model.draft.graph, index).into_iter().flatten() {
            written.entry(name).or_default().extend(&own);
        }
    }
    tests.into_iter().filter_map(move |(index, attribute, text)| {
        let candidates = written.get(attribute).filter(|_| !anywhere.contains(text.text))?;
        // "B" is no slip for "A", nor "ward2" for "ward1".
        let digits = |text: &str| text.replace(|it: char| !it.is_ascii_digit(), "");
        let is_alike = |other: &&str| {
            other.eq_ignore_ascii_case(text.text) || text.text.len() > 3 && digits(other) == digits(text.text)
        };
        let meant = nearest(text.text, candidates.iter().copied().filter(is_alike))?;
        let fault = format!("tests entity.{attribute} for '{}', but the model only writes '{meant}'", text.text);
        Some(code[index].warning(text, &fault, "spell both alike; capitals count", Some(meant)))
    })
}
