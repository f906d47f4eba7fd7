//! Turns a value that is written in a Submodel into what it means in one instance: Parameters are put in, and the ids
//! of the instance's blocks are made whole. Nothing that reads the value afterwards has to know where it was written.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::Definition;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::limits;
use crate::base::value::Datum;
use crate::blocks::types;
use crate::declaration::{Attribute, Declaration, Kind};
use crate::graph::{Expansion, Pieced};
use crate::lang::{self, Item};
use crate::model::naming::words;
use crate::script::{self, OutsideNames, Part, Spelt};

/// One instance.
pub(in crate::model) struct Scope<'a> {
    pub id: String,
    pub definition: &'a Definition<'a>,
    pub item: &'a Item,
    pub parent: Option<usize>,
    /// Only for unpacking: the ids that its blocks get, in place of dotted ones.
    pub new_ids: Option<&'a HashMap<String, String>>,
}

/// Instances are known by the indices of their blocks.
pub(in crate::model) struct Scopes<'a> {
    text: &'a str,
    all: HashMap<usize, Scope<'a>>,
    /// All instances of a Submodel have the same code.
    names: HashMap<([Arc<str>; 3], script::Kind), Rc<OutsideNames>>,
    /// The Parameters that are being put in. Within its own default, a Parameter's id is an ordinary name.
    open: Vec<(usize, String)>,
    bytes_left: usize,
}

/// What a text is to its attribute.
#[derive(Clone, Copy)]
enum Reading<'b> {
    Literal,
    /// Ids, with commas between them.
    Ids,
    /// One part of a block's code, with all three as the block has them.
    Code(script::Kind, Part, &'b [Arc<str>; 3]),
}

/// A value with the place where it is written.
#[derive(Clone)]
struct Written<'a> {
    value: &'a Datum,
    span: Span,
    scope: Option<usize>,
}

/// `None` stands for a fault that has been reported: a Parameter lacks its value, or a limit has been passed before.
type Outcome<T> = Result<T, Option<Diagnostic>>;

impl<'a> Scopes<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            all: HashMap::new(),
            names: HashMap::new(),
            open: Vec::new(),
            bytes_left: limits::EXPANDED_MEGABYTES << 20,
        }
    }

    pub fn enter(&mut self, block: usize, scope: Scope<'a>) {
        self.all.insert(block, scope);
    }

    /// The whole id that a name stands for: that of a block in the instance, or else the name itself.
    pub fn whole_id(&self, scope: Option<usize>, name: &str) -> String {
        self.owner_of(scope, name).map_or_else(|| name.to_owned(), |instance| format!("{instance}.{name}"))
    }

    fn owner_of(&self, scope: Option<usize>, name: &str) -> Option<&str> {
        let scope = &self.all[&scope?];
        scope.definition.block_ids.contains(name).then_some(&scope.id)
    }

    fn new_id(&self, scope: Option<usize>, name: &str) -> Option<Pieced> {
        Some(Pieced::inserted(self.all[&scope?].new_ids?.get(name)?.clone()))
    }

    /// The value that a property of an item has in an instance.
    pub fn expand(
        &mut self,
        scope: usize,
        (item, declaration): (&Item, Option<&Declaration>),
        attribute: &Attribute,
        (value, span): (&Datum, Span),
    ) -> Outcome<(Datum, Option<Arc<Expansion>>)> {
        self.open.clear();
        let parts = Part::ALL.map(|part| {
            let written = item.constant(part.name()).filter(|_| attribute.kind == Kind::Code);
            match written.map(|value| self.behind(Written { value, span: span.clone(), scope: Some(scope) }).value) {
                Some(Datum::Text(code)) => code.clone(),
                _ => "".into(),
            }
        });
        let reading = match declaration {
            _ if attribute.kind.names_blocks() || attribute.name == "curve" => Reading::Ids,
            Some(declaration) if attribute.kind == Kind::Code => {
                let part = Part::ALL.into_iter().find(|part| part.name() == attribute.name);
                Reading::Code(code_kind(declaration), part.unwrap_or(Part::Code), &parts)
            }
            Some(declaration) if declaration.evaluation(attribute).is_some() || attribute.kind == Kind::Expression => {
                Reading::Code(script::Kind::Formula, Part::Code, &parts)
            }
            _ => Reading::Literal,
        };
        let mut texts = Vec::new();
        let expanded = self.value(Written { value, span, scope: Some(scope) }, reading, &mut texts)?;
        let is_parameter = |leaf: &&Datum| matches!(leaf, Datum::Text(text) if self.is_parameter(Some(scope), text));
        let is_bound = value.leaves().iter().any(is_parameter);
        let expansion =
            (is_bound || expanded != *value).then(|| Arc::new(Expansion { written: value.clone(), is_bound, texts }));
        Ok((expanded, expansion))
    }

    /// The value itself or, if it is nothing but a Parameter's id, the one behind that.
    fn behind<'b>(&mut self, written: Written<'b>) -> Written<'b>
    where
        'a: 'b,
    {
        let (Datum::Text(name), Some(scope)) = (written.value, written.scope) else { return written };
        if !self.is_parameter(Some(scope), name) {
            return written;
        }
        self.with_argument(scope, name, |this, given| Ok(this.behind(given))).unwrap_or(written)
    }

    pub fn is_parameter(&self, scope: Option<usize>, name: &str) -> bool {
        scope.is_some_and(|scope| {
            self.all[&scope].definition.parameters_by_id.contains_key(name.trim())
                && !self.open.iter().any(|open| (open.0, &*open.1) == (scope, name.trim()))
        })
    }

    /// Hands a Parameter's value to `put_in`.
    fn with_argument<T>(
        &mut self,
        scope: usize,
        name: &str,
        put_in: impl FnOnce(&mut Self, Written<'a>) -> Outcome<T>,
    ) -> Outcome<T> {
        let (instance, name) = (&self.all[&scope], name.trim());
        let (item, key, home) = match instance.item.property(name) {
            Some(_) => (instance.item, name, instance.parent),
            None => (instance.definition.parameters_by_id[name], "value", Some(scope)),
        };
        let (value, property) = item.constant(key).zip(item.property(key)).ok_or(None)?;
        let span = property.value_span.clone();
        if self.open.len() == limits::PARAMETER_CHAIN {
            let message =
                format!("{name} is past the limit of {} Parameters that hand on one value", limits::PARAMETER_CHAIN);
            return Err(Some(Diagnostic::error(message).at(span).help("write the value itself")));
        }
        self.open.push((scope, name.to_owned()));
        let outcome = put_in(self, Written { value, span, scope: home });
        self.open.pop();
        outcome
    }

    /// Parameters that each name the next one twice would fill any memory.
    fn spend(&mut self, span: &Span) -> Outcome<()> {
        const OVERHEAD: usize = 32;
        let had_some = self.bytes_left > 0;
        self.bytes_left = self.bytes_left.saturating_sub(span.len() + OVERHEAD);
        if self.bytes_left > 0 {
            return Ok(());
        }
        let message = format!(
            "this value is past the limit of {} MB for the text that instances stand for",
            limits::EXPANDED_MEGABYTES
        );
        Err(had_some.then(|| {
            Diagnostic::error(message).at(span.clone()).help("put it into a Function or a Table, and name that")
        }))
    }

    fn value(&mut self, written: Written, reading: Reading, texts: &mut Vec<Pieced>) -> Outcome<Datum> {
        self.spend(&written.span)?;
        let mut strings = lang::strings_in(self.text, written.span.clone());
        self.part_of_value(written.value, &mut strings, written.scope, reading, texts)
    }

    fn part_of_value(
        &mut self,
        value: &Datum,
        strings: &mut dyn Iterator<Item = Span>,
        scope: Option<usize>,
        reading: Reading,
        texts: &mut Vec<Pieced>,
    ) -> Outcome<Datum> {
        let said = match value {
            Datum::Text(said) => said,
            Datum::List(items) => {
                let items = items.iter().map(|item| self.part_of_value(item, strings, scope, reading, texts));
                return Ok(Datum::List(items.collect::<Outcome<_>>()?));
            }
            other => return Ok(other.clone()),
        };
        let string = strings.next().unwrap_or_default();
        if let Some(scope) = scope.filter(|_| self.is_parameter(scope, said)) {
            return self.with_argument(scope, said, |this, argument| this.value(argument, reading, texts));
        }
        let mut text = Text { said, string, scope, copied: 0, pieced: Pieced::default() };
        match reading {
            _ if scope.is_none() => {}
            Reading::Literal => {}
            Reading::Ids => words(said).try_for_each(|(start, id)| self.id(&mut text, start, id))?,
            Reading::Code(kind, part, parts) => self.code(&mut text, kind, part, parts)?,
        }
        text.copy_to(said.len());
        let expanded = text.pieced.text.as_str().into();
        texts.push(text.pieced);
        Ok(expanded)
    }

    /// For an id in quotes, which may go on with a measure.
    fn id(&mut self, text: &mut Text, start: usize, id: &str) -> Outcome<()> {
        let first = id.split(['.', '[']).next().unwrap_or(id);
        if let Some(scope) = text.scope.filter(|_| self.is_parameter(text.scope, first)) {
            let mut texts = Vec::new();
            let value =
                self.with_argument(scope, first, |this, argument| this.value(argument, Reading::Ids, &mut texts))?;
            if let (Datum::Text(_), Some(named)) = (value, texts.pop()) {
                text.replace(start..start + first.len(), named);
            }
        } else if let Some(new) = self.new_id(text.scope, first) {
            text.replace(start..start + first.len(), new);
        } else if let Some(instance) = self.owner_of(text.scope, first) {
            text.insert(start, &format!("{instance}."));
        }
        Ok(())
    }

    fn outside_names(&mut self, parts: [Arc<str>; 3], kind: script::Kind) -> Rc<OutsideNames> {
        let find =
            |(parts, kind): &([Arc<str>; 3], _)| Rc::new(OutsideNames::of(parts.each_ref().map(|it| &**it), *kind));
        self.names.entry((parts, kind)).or_insert_with_key(find).clone()
    }

    fn code(&mut self, text: &mut Text, kind: script::Kind, part: Part, parts: &[Arc<str>; 3]) -> Outcome<()> {
        let mut parts = parts.clone();
        parts[part as usize] = text.said.clone();
        let (found, said) = (self.outside_names(parts, kind), text.said);
        for (place, spelt) in &found.names[part as usize] {
            let name = &said[place.clone()];
            if *spelt == Spelt::Quoted {
                self.id(text, place.start, name)?;
                continue;
            }
            let key = if *spelt == Spelt::Shorthand { format!("{name}: ") } else { String::new() };
            let brought_in = if let Some(scope) = text.scope.filter(|_| self.is_parameter(text.scope, name)) {
                let operand = self.with_argument(scope, name, |this, argument| {
                    this.operand(argument, said[place.end..].starts_with('.'))
                })?;
                let names = self.names_in(&operand.text, &found);
                text.insert(place.start, &key);
                text.replace(place.clone(), operand);
                names.into_iter().find(|name| found.taken.contains(name))
            } else if let Some(new) = self.new_id(text.scope, name).filter(|_| script::can_be_bare(name)) {
                let hidden = Some(new.text.clone()).filter(|new| new != name && found.taken.contains(new));
                text.insert(place.start, &key);
                text.replace(place.clone(), new);
                hidden
            } else if let Some(instance) = self.owner_of(text.scope, name).filter(|_| script::can_be_bare(name)) {
                text.insert(place.start, &format!("{key}{instance}."));
                let outermost = instance.split('.').next().unwrap_or(instance);
                (found.taken.contains(outermost) || !script::can_be_bare(outermost)).then(|| outermost.to_owned())
            } else {
                None
            };
            if let Some(hidden) = brought_in {
                let start = lang::offset_in_string(self.text, text.string.clone(), place.start);
                let instance = text.scope.map_or("", |scope| &self.all[&scope].id);
                let message = format!(
                    "in {instance}, {name} leads to the block {hidden}, but this code has that name for something else"
                );
                return Err(Some(
                    Diagnostic::error(message)
                        .at(start..start + name.len())
                        .help(format!("give the block {hidden} another id")),
                ));
            }
        }
        Ok(())
    }

    /// The bare names in a formula that is put into code.
    fn names_in(&mut self, formula: &str, code: &OutsideNames) -> Vec<String> {
        if !code.taken.iter().any(|taken| formula.contains(taken)) {
            return Vec::new();
        }
        let found = self.outside_names(["", "", formula].map(Arc::from), script::Kind::Formula);
        let bare = found.names[Part::Code as usize].iter().filter(|(_, spelt)| *spelt != Spelt::Quoted);
        bare.map(|(place, _)| formula[place.clone()].to_owned()).collect()
    }

    /// A Parameter's value within code. A name needs no brackets, and so can be assigned, or stand for its block.
    fn operand(&mut self, argument: Written, precedes_dot: bool) -> Outcome<Pieced> {
        let (mut texts, alone) = (Vec::new(), Default::default());
        let is_list = matches!(argument.value, Datum::List(_));
        let reading = if is_list { Reading::Literal } else { Reading::Code(script::Kind::Formula, Part::Code, &alone) };
        let value = self.value(argument, reading, &mut texts)?;
        let (inner, is_plain) = match (&value, texts.pop()) {
            (Datum::Text(formula), Some(pieced)) => (pieced, formula.split('.').all(lang::is_id)),
            _ => (
                Pieced::inserted(lang::write_constant(&value)),
                !is_list && value.number().is_sign_positive() && !precedes_dot,
            ),
        };
        if is_plain {
            return Ok(inner);
        }
        let (mut bracketed, close) =
            (Pieced::inserted("(".into()), if inner.text.contains("//") { "\n)" } else { ")" });
        bracketed.append(inner);
        bracketed.text += close;
        Ok(bracketed)
    }
}

fn code_kind(declaration: &Declaration) -> script::Kind {
    match () {
        () if declaration == types::ASSIGN => script::Kind::Assign,
        () if declaration == types::AGGREGATE => script::Kind::Aggregate,
        () if declaration == types::EXPLORER => script::Kind::Explorer,
        () if declaration.role.moves_agents() => script::Kind::Agent,
        () => script::Kind::Function,
    }
}

/// One string of the model, as it is gone through from its start to its end.
struct Text<'b> {
    said: &'b Arc<str>,
    string: Span,
    scope: Option<usize>,
    copied: usize,
    pieced: Pieced,
}

impl Text<'_> {
    fn copy_to(&mut self, end: usize) {
        self.pieced.copy(self.said, &self.string, self.copied..end);
        self.copied = end;
    }

    fn insert(&mut self, at: usize, words: &str) {
        self.copy_to(at);
        self.pieced.text += words;
    }

    fn replace(&mut self, place: Range<usize>, by: Pieced) {
        self.copy_to(place.start);
        self.pieced.append(by);
        self.copied = place.end;
    }
}
