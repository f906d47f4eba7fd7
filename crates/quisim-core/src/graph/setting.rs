//! An attribute's value, and the way from a place in it back to the model's text.

use std::ops::Range;
use std::sync::Arc;

use crate::base::diagnostic::Span;
use crate::base::value::Datum;
use crate::declaration::Attribute;
use crate::lang;

/// An attribute that the text sets to a value that fits.
#[derive(Clone, Debug)]
pub struct Setting {
    pub attribute: &'static Attribute,
    pub value: Datum,
    pub span: Span,
    /// Only inside an instance, and only where the value is not what is written.
    pub expansion: Option<Arc<Expansion>>,
}

/// How a value came about by putting in Parameters and whole ids.
#[derive(Debug)]
pub struct Expansion {
    pub written: Datum,
    /// The written value is a Parameter's id, or a list with one.
    pub is_bound: bool,
    /// One for each text in the value.
    pub(crate) texts: Vec<Pieced>,
}

/// A text that is put together from stretches of the model's strings, and from insertions between them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pieced {
    pub text: String,
    stretches: Vec<Stretch>,
}

#[derive(Clone, Debug)]
struct Stretch {
    within: Range<usize>,
    /// The string in the model's text, with its quotes.
    string: Span,
    /// Where the stretch begins in what that string says.
    offset: usize,
}

impl Pieced {
    pub fn inserted(text: String) -> Self {
        Self { text, stretches: Vec::new() }
    }

    /// Appends a part of `said`, which is what the model's `string` says.
    pub fn copy(&mut self, said: &str, string: &Span, part: Range<usize>) {
        let start = self.text.len();
        self.text += &said[part.clone()];
        match self.stretches.last_mut() {
            Some(last)
                if (last.within.end, &last.string, last.offset + last.within.len()) == (start, string, part.start) =>
            {
                last.within.end = self.text.len();
            }
            _ => self.stretches.push(Stretch {
                within: start..self.text.len(),
                string: string.clone(),
                offset: part.start,
            }),
        }
    }

    pub fn append(&mut self, other: Self) {
        let shift = self.text.len();
        let shifted = |it: Stretch| Stretch { within: it.within.start + shift..it.within.end + shift, ..it };
        self.stretches.extend(other.stretches.into_iter().map(shifted));
        self.text += &other.text;
    }

    /// What was inserted counts as the start of what follows it.
    fn offset(&self, model: &str, at: usize) -> Option<usize> {
        let stretch = self.stretches.iter().find(|stretch| at < stretch.within.end).or(self.stretches.last())?;
        let at = stretch.offset + at.saturating_sub(stretch.within.start);
        Some(lang::offset_in_string(model, stretch.string.clone(), at))
    }

    /// Where a word that begins at an offset is written. `None` if it was inserted, or is spelt with escapes.
    pub fn place_of(&self, model: &str, at: usize, word: &str) -> Option<Span> {
        self.stretches.iter().find(|stretch| stretch.within.contains(&at))?;
        spelt_at(model, self.offset(model, at)?, word)
    }
}

fn spelt_at(model: &str, start: usize, word: &str) -> Option<Span> {
    model.get(start..)?.starts_with(word).then_some(start..start + word.len())
}

impl Setting {
    pub fn written(&self) -> &Datum {
        self.expansion.as_ref().map_or(&self.value, |expansion| &expansion.written)
    }

    /// Where in the model's text a byte of its value is written, if that is one text.
    pub(crate) fn offset(&self, model: &str, at: usize) -> usize {
        match &self.expansion {
            Some(expansion) => {
                expansion.texts.first().and_then(|text| text.offset(model, at)).unwrap_or(self.span.start)
            }
            None => lang::offset_in_string(model, self.span.clone(), at),
        }
    }

    /// As [`Pieced::place_of`], for a value that is one text.
    pub(crate) fn place_of(&self, model: &str, at: usize, word: &str) -> Option<Span> {
        match &self.expansion {
            Some(expansion) => expansion.texts.first()?.place_of(model, at, word),
            None => spelt_at(model, self.offset(model, at), word),
        }
    }

    /// The texts in its value, before any is split at its commas.
    pub(crate) fn texts(&self, model: &str) -> Vec<Pieced> {
        let whole = |string: Span| {
            let (said, mut text) =
                (lang::parse_constant(&model[string.clone()]).unwrap_or_default().to_string(), Pieced::default());
            text.copy(&said, &string, 0..said.len());
            text
        };
        match &self.expansion {
            Some(expansion) => expansion.texts.clone(),
            None => lang::strings_in(model, self.span.clone()).map(whole).collect(),
        }
    }

    /// A setting of another attribute for each text in its value.
    pub(crate) fn split(&self, model: &str, attribute: &'static Attribute) -> Vec<Self> {
        let texts = self.value.leaves().into_iter().filter(|leaf| matches!(leaf, Datum::Text(_))).cloned();
        let Some(expansion) = &self.expansion else {
            let strings = lang::strings_in(model, self.span.clone());
            return texts.zip(strings).map(|(value, span)| Self { attribute, value, span, expansion: None }).collect();
        };
        let alone = |(value, text): (Datum, &Pieced)| {
            let expansion = Expansion { written: value.clone(), is_bound: false, texts: vec![text.clone()] };
            Self { attribute, value, span: self.span.clone(), expansion: Some(Arc::new(expansion)) }
        };
        texts.zip(&expansion.texts).map(alone).collect()
    }
}
