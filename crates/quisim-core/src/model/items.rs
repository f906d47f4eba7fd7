//! Holds an item's id and attributes against its declaration.

use std::collections::HashMap;

use super::suggestions::{or_help, suggest};
use crate::base::diagnostic::{Diagnostic, nearest};
use crate::base::limits;
use crate::blocks;
use crate::blocks::types;
use crate::declaration::{Attribute, Declaration, Side};
use crate::graph::{Attributes, Block, Port, Setting};
use crate::lang::{self, Expression, Item, Name, Property};

pub(super) struct ItemReader<'a> {
    diagnostics: &'a mut Vec<Diagnostic>,
    /// `None` for a block of unknown type, whose links deserve no errors of their own.
    pub ids: HashMap<&'a str, Option<usize>>,
    sockets: usize,
}

impl<'a> ItemReader<'a> {
    pub fn new(diagnostics: &'a mut Vec<Diagnostic>) -> Self {
        Self { diagnostics, ids: HashMap::new(), sockets: 0 }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !self.has_said_enough() {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn has_said_enough(&self) -> bool {
        self.diagnostics.len() >= limits::DIAGNOSTICS
    }

    pub fn unknown_type(&mut self, item: &'a Item) {
        if let Some(id) = item.property("id").and_then(plain_name) {
            self.ids.entry(&id.text).or_insert(None);
        }
        let written = item.kind.text.to_lowercase();
        let is_meant = |declaration: &&Declaration| {
            declaration.title().to_lowercase() == written || declaration.keywords.contains(&written.as_str())
        };
        let names = blocks::declarations().map(|declaration| declaration.name).chain(["Pipe", "Wire"]);
        let meant = blocks::declarations().find(is_meant).map(|declaration| declaration.name);
        let error = Diagnostic::error(format!("there is no block type {}", item.kind.text));
        let error = suggest(error, &item.kind, meant.or_else(|| nearest(&item.kind.text, names)));
        self.report(or_help(error, || "the block reference lists all types".to_owned()));
    }

    pub fn block(
        &mut self,
        (type_number, declaration): (usize, &'static Declaration),
        item: &'a Item,
        index: usize,
        position: usize,
    ) -> Block {
        let id = self.id(item, position);
        let owner = id.unwrap_or(declaration.name);
        let settings = self.settings(item, owner, &["id"], Some(declaration), || declaration.all_attributes());
        let mut block = Block::new((type_number, declaration), index, item.kind.span.clone(), settings);
        (block.id, block.has_id) = (id.unwrap_or_default().to_owned(), id.is_some());
        self.limit_sockets(&mut block, owner);
        block.ports = Side::ALL.map(|side| ports(&block, side));
        self.sockets += block.ports.iter().map(Vec::len).sum::<usize>();
        block
    }

    fn id(&mut self, item: &'a Item, position: usize) -> Option<&'a str> {
        let property = item.property("id").filter(|property| !matches!(property.value, Expression::Broken))?;
        let problem = match plain_name(property) {
            Some(name) if !self.ids.contains_key(name.text.as_str()) => {
                self.ids.insert(&name.text, Some(position));
                return Some(&name.text);
            }
            Some(name) => Diagnostic::error(format!("the id {} is already taken", name.text))
                .help("give each block an id of its own"),
            None => Diagnostic::error(format!("the id of this {} is not a name", item.kind.text))
                .help("begin with a letter or _, go on with letters, digits or _, and use no quotes"),
        };
        self.report(problem.at(property.value_span.clone()));
        None
    }

    pub fn settings<A: Iterator<Item = &'static Attribute>>(
        &mut self,
        item: &Item,
        owner: &str,
        handled: &[&'static str],
        declaration: Option<&Declaration>,
        attributes: impl Fn() -> A,
    ) -> Vec<Setting> {
        let mut settings = Vec::new();
        let mut seen = Vec::new();
        for property in &item.properties {
            let key = &property.key;
            let attribute = attributes().find(|attribute| attribute.answers_to(&key.text));
            let name = attribute.map(|attribute| attribute.name);
            let Some(name) = name.or_else(|| handled.iter().copied().find(|name| *name == key.text)) else {
                let names = attributes().map(|attribute| attribute.name).chain(handled.iter().copied());
                self.unknown_attribute(item, owner, key, names.collect());
                continue;
            };
            if seen.contains(&name) {
                let error = Diagnostic::error(format!("{owner} sets {name} twice"));
                self.report(error.at(key.span.clone()).help("remove one of them"));
                continue;
            }
            seen.push(name);
            settings.extend(attribute.and_then(|attribute| self.setting(owner, declaration, attribute, property)));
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
        owner: &str,
        declaration: Option<&Declaration>,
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
                match declaration.map_or_else(|| attribute.accept(value), |it| it.accept(attribute, value)) {
                    Ok(value) => return Some(Setting { attribute, value, span }),
                    Err(_) => misfit(&abridged(&lang::write_constant(value))),
                }
            }
            Expression::Reference(reference) if reference.socket.is_some() => {
                misfit("a socket").help("to take the value from another block, connect the two with a Wire")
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

fn plain_name(property: &Property) -> Option<&Name> {
    match &property.value {
        Expression::Reference(reference) if reference.socket.is_none() => Some(&reference.id),
        _ => None,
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

fn ports(block: &Block, side: Side) -> Vec<Port> {
    let mut ports: Vec<Port> = Vec::new();
    for socket in block.declaration.sockets.iter().filter(|socket| socket.side == side) {
        let Some(count) = socket.count else {
            ports.push(Port { socket, index: None, ordinal: 0, links: Vec::new() });
            continue;
        };
        let first_index = ports.iter().filter(|port| port.socket.name == socket.name).count();
        let first_ordinal = ports.iter().filter(|port| port.socket.label == socket.label).count();
        ports.extend((0..block.count(count)).map(|nth| Port {
            socket,
            index: Some(first_index + nth),
            ordinal: first_ordinal + nth,
            links: Vec::new(),
        }));
    }
    ports
}
