//! Holds an item's id and attributes against its declaration.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::submodels::Scopes;
use super::suggestions::{or_help, suggest};
use crate::base::diagnostic::{Diagnostic, nearest};
use crate::base::limits;
use crate::base::value::Datum;
use crate::blocks;
use crate::blocks::types;
use crate::declaration::{Attribute, Declaration, Kind, Preset, Side};
use crate::graph::{Attributes, Block, Port, Setting};
use crate::lang::Reference;
use crate::lang::{self, Expression, Item, Name, Property};

pub(super) struct ItemReader<'a> {
    diagnostics: &'a mut Vec<Diagnostic>,
    /// By whole id. `None` for a block of unknown type, whose links deserve no errors of their own.
    pub ids: HashMap<String, Option<usize>>,
    pub scopes: Scopes<'a>,
    sockets: usize,
}

/// Whose attributes are read: its name in messages, and the instance that it is in.
type Owner<'a> = (&'a str, Option<usize>);

impl<'a> ItemReader<'a> {
    pub fn new(text: &'a str, diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self { diagnostics, ids: HashMap::new(), scopes: Scopes::new(text), sockets: 0 }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        // Each instance would say the same again.
        if !self.has_said_enough() && !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn has_said_enough(&self) -> bool {
        self.diagnostics.len() >= limits::DIAGNOSTICS
    }

    pub fn excuse_links_to(&mut self, item: &Item, prefix: &str) {
        item.id().into_iter().for_each(|id| _ = self.ids.entry(format!("{prefix}{}", id.text)).or_insert(None));
    }

    pub fn unknown_type<'b>(&mut self, item: &Item, submodels: impl Iterator<Item = &'b str> + Clone) {
        if self.has_said_enough() {
            return;
        }
        let written = item.kind.text.to_lowercase();
        let is_meant = |declaration: &&Declaration| {
            declaration.title().to_lowercase() == written || declaration.keywords.contains(&written.as_str())
        };
        let names = blocks::declarations()
            .map(|declaration| -> &str { declaration.name })
            .chain(Item::NOT_BLOCKS)
            .chain(submodels.clone());
        let submodel = { submodels }.find(|name| name.to_lowercase() == written);
        let meant = submodel.or(blocks::declarations().find(is_meant).map(|declaration| declaration.name));
        let error = Diagnostic::error(format!("there is no block type {}", item.kind.text));
        let error = suggest(error, &item.kind, meant.or_else(|| nearest(&item.kind.text, names)));
        self.report(or_help(error, || "the block reference lists all types".to_owned()));
    }

    /// It has no id yet.
    pub fn block(
        &mut self,
        (type_number, declaration): (usize, &'static Declaration),
        (index, item): (usize, &Item),
        owner: Owner,
        handled: &[&str],
    ) -> Block {
        let settings = self.settings(item, owner, handled, Some(declaration), || declaration.all_attributes());
        let mut block = Block::new((type_number, declaration), index, item.kind.span.clone(), settings);
        self.limit_sockets(&mut block, owner.0);
        block.ports = Side::ALL.map(|side| ports(&block, side));
        self.sockets += block.ports.iter().map(Vec::len).sum::<usize>();
        block
    }

    /// Notes the id of the block at a position, with the `prefix` of its instance. Gives it as it is written.
    pub fn id<'b>(&mut self, item: &'b Item, prefix: &str, position: usize) -> Option<&'b str> {
        let id = self.needed_id(item.property("id").map(|_| item)?)?;
        if let Entry::Vacant(place) = self.ids.entry(format!("{prefix}{}", id.text)) {
            place.insert(Some(position));
            return Some(&id.text);
        }
        let error = Diagnostic::error(format!("the id {} is already taken", id.text));
        self.report(error.at(id.span.clone()).help("give each block an id of its own"));
        None
    }

    pub fn needed_id<'b>(&mut self, item: &'b Item) -> Option<&'b Name> {
        let kind = &item.kind;
        match item.property("id") {
            Some(id) if item.id().is_some() || matches!(id.value, Expression::Broken) => {}
            Some(id) => self.report(
                Diagnostic::error(format!("the id of this {} is not a name", kind.text))
                    .at(id.value_span.clone())
                    .help("begin with a letter or _, go on with letters, digits or _, and use no quotes"),
            ),
            None => self.report(
                Diagnostic::error(format!("this {} has no id", kind.text)).at(kind.span.clone()).help("give it one"),
            ),
        }
        item.id()
    }

    /// For an item that has these properties, and no attributes.
    pub fn only(&mut self, item: &Item, keys: &[&str]) {
        self.settings(item, (&format!("this {}", item.kind.text), None), keys, None, std::iter::empty);
    }

    /// For a property that takes any constant.
    pub fn any_constant(&mut self, property: &Property, owner: &str) {
        static ANY: Attribute = Attribute::new("", Kind::Variant, Preset::None, "");
        if let Expression::Reference(reference) = &property.value {
            let error = Diagnostic::error(format!("{} of {owner} must be {}", property.key.text, ANY.kind.wanted()));
            self.report(match reference.socket {
                Some(_) => error.at(property.value_span.clone()).help("put a formula in quotes"),
                None => mend_bare_word(error, &ANY, &reference.id),
            });
        }
    }

    /// Leaves out the properties that are `handled` elsewhere.
    pub fn settings<A: Iterator<Item = &'static Attribute>>(
        &mut self,
        item: &Item,
        owner: Owner,
        handled: &[&str],
        declaration: Option<&Declaration>,
        attributes: impl Fn() -> A,
    ) -> Vec<Setting> {
        let mut settings = Vec::new();
        let mut seen = Vec::new();
        for property in &item.properties {
            let key = &property.key;
            let as_handled = handled.iter().copied().find(|name| *name == key.text);
            let attribute =
                attributes().find(|attribute| attribute.answers_to(&key.text)).filter(|_| as_handled.is_none());
            let Some(name) = as_handled.or(attribute.map(|attribute| attribute.name)) else {
                let names = attributes().map(|attribute| -> &str { attribute.name }).chain(handled.iter().copied());
                self.unknown_attribute(item, owner.0, key, names.collect());
                continue;
            };
            if seen.contains(&name) {
                let error = Diagnostic::error(format!("{} sets {name} twice", owner.0));
                self.report(error.at(key.span.clone()).help("remove one of them"));
                continue;
            }
            seen.push(name);
            settings
                .extend(attribute.and_then(|attribute| self.setting(owner, (item, declaration), attribute, property)));
        }
        settings
    }

    fn unknown_attribute(&mut self, item: &Item, owner: &str, key: &Name, names: Vec<&str>) {
        if matches!(key.text.as_str(), "inPriority" | "outPriority") {
            let error = Diagnostic::error(format!("{} of {owner} cannot be set", key.text)).at(key.span.clone());
            return self
                .report(error.help("priority follows the order of the text: the link defined last comes first"));
        }
        let error = Diagnostic::error(format!("{owner} has no attribute {}", key.text));
        let error = suggest(error, key, nearest(&key.text, names.iter().copied()));
        self.report(or_help(error, || format!("{} takes {}", item.kind.text, names.join(", "))));
    }

    fn setting(
        &mut self,
        (owner, scope): Owner,
        (item, declaration): (&Item, Option<&Declaration>),
        attribute: &'static Attribute,
        property: &Property,
    ) -> Option<Setting> {
        let span = property.value_span.clone();
        let misfit = |found: &str| {
            let wanted = attribute.kind.wanted();
            Diagnostic::error(format!("{} of {owner} must be {wanted}, not {found}", attribute.name)).at(span.clone())
        };
        let error = match &property.value {
            Expression::Broken => return None,
            Expression::Constant(value) => {
                let parameter =
                    Some(value).filter(|it| matches!(it, Datum::Text(name) if self.scopes.is_parameter(scope, name)));
                let expanded =
                    scope.map(|scope| self.scopes.expand(scope, (item, declaration), attribute, (value, span.clone())));
                let expanded = expanded.unwrap_or_else(|| Ok((value.clone(), None)));
                let (value, expansion) = expanded.map_err(|error| error.map(|error| self.report(error))).ok()?;
                match declaration.map_or_else(|| attribute.accept(&value), |it| it.accept(attribute, &value)) {
                    Ok(value) => return Some(Setting { attribute, value, span, expansion }),
                    Err(_) => Diagnostic {
                        help: parameter.map(|name| format!("change the Parameter {}", name.to_string().trim())),
                        ..misfit(&abridged(&lang::write_constant(&value)))
                    },
                }
            }
            Expression::Reference(reference) if reference.socket.is_some() => {
                misfit("a socket").help("to take the value from another block, connect the two with a Wire")
            }
            Expression::Reference(Reference { id, .. }) if self.scopes.is_parameter(scope, &id.text) => {
                suggest(misfit(&abridged(&id.text)), id, Some(&format!("\"{}\"", id.text)))
            }
            Expression::Reference(reference) => {
                mend_bare_word(misfit(&abridged(&reference.id.text)), attribute, &reference.id)
            }
        };
        self.report(error);
        None
    }

    /// Drops counts that would make too many sockets.
    fn limit_sockets(&mut self, block: &mut Block, owner: &str) {
        for name in block.declaration.sockets.iter().filter_map(|socket| socket.count) {
            let count = block.count(name);
            let excess = if count > limits::SOCKETS_ON_A_BLOCK {
                format!("the limit of {} sockets of one kind on a block", limits::SOCKETS_ON_A_BLOCK)
            } else if self.sockets + count > limits::SOCKETS {
                format!("the limit of {} sockets in a model", limits::SOCKETS)
            } else {
                continue;
            };
            let error = Diagnostic::error(format!("{name} of {owner} is past {excess}"));
            self.report(error.at(block.span_of(name)).help("use fewer"));
            block.settings.retain(|setting| setting.attribute.name != name);
            // The count may follow from another attribute.
            if block.count(name) == count {
                block.settings.clear();
            }
        }
    }

    pub fn allow_one_steering(&mut self, blocks: &[Block]) {
        for extra in blocks.iter().filter(|block| block.is(types::STEERING)).skip(1) {
            let error = Diagnostic::error(format!("{} is a second Steering block", extra.id));
            self.report(error.at(extra.span.clone()).help("a model has one: remove this one"));
        }
    }
}

fn abridged(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

fn mend_bare_word(error: Diagnostic, attribute: &Attribute, word: &Name) -> Diagnostic {
    let quoted = format!("\"{}\"", word.text);
    let keyword = match word.text.to_lowercase().as_str() {
        "inf" => Some("Infinity"),
        _ => nearest(&word.text, ["true", "false", "Infinity", "NaN"]),
    };
    match keyword {
        Some(keyword) if !attribute.kind.is_text() => suggest(error, word, Some(keyword)),
        _ if attribute.accept(&word.text.as_str().into()).is_ok() => suggest(error, word, Some(&quoted)),
        _ => error,
    }
}

pub(super) fn ports(block: &Block, side: Side) -> Vec<Port> {
    let mut ports: Vec<Port> = Vec::new();
    for socket in block.declaration.sockets.iter().filter(|socket| socket.side == side) {
        let Some(count) = socket.count else {
            ports.push(Port::new(socket, None, 0));
            continue;
        };
        let first_index = ports.iter().filter(|port| port.socket.name == socket.name).count();
        let first_ordinal = ports.iter().filter(|port| port.socket.label == socket.label).count();
        ports
            .extend((0..block.count(count)).map(|nth| Port::new(socket, Some(first_index + nth), first_ordinal + nth)));
    }
    ports
}
