//! Resolves the attributes that name blocks, such as a Perform's `uses`.

use super::items::ItemReader;
use crate::base::diagnostic::{Diagnostic, Span, nearest};
use crate::base::limits;
use crate::declaration::Kind;
use crate::graph::{Block, Naming, Setting, Structure};

pub(super) fn resolve(text: &str, reader: &mut ItemReader, diagram: &mut Structure) {
    for user in 0..diagram.blocks.len() {
        let block = &diagram.blocks[user];
        let namings: Vec<Naming> =
            block.settings.iter().flat_map(|setting| read(text, reader, diagram, block, setting)).collect();
        namings.iter().for_each(|naming| diagram.blocks[naming.block].named_by.push(user));
        diagram.blocks[user].namings = namings;
    }
}

fn read(text: &str, reader: &mut ItemReader, diagram: &Structure, user: &Block, setting: &Setting) -> Vec<Naming> {
    let (Kind::Block(roles, wanted) | Kind::Blocks(roles, wanted)) = setting.attribute.kind else { return Vec::new() };
    let (attribute, names) = (setting.attribute.name, setting.value.leaves());
    let complaint = |cause: String| Diagnostic::error(format!("{attribute} of {} {cause}", user.id));
    if names.len() > limits::NAMED_BLOCKS {
        let error = complaint(format!("is past the limit of {} blocks", limits::NAMED_BLOCKS));
        reader.report(error.at(setting.span.clone()).help("name fewer"));
        return Vec::new();
    }
    let (mut namings, mut rest) = (Vec::<Naming>::new(), setting.span.clone());
    for name in names.iter().map(ToString::to_string) {
        let span = take_place_of(text, &mut rest, &name);
        let error = match reader.ids.get(name.as_str()).copied() {
            // Its unknown type has been reported.
            Some(None) => continue,
            Some(Some(block)) if namings.iter().any(|naming| naming.block == block) => {
                complaint(format!("names {name} twice")).help("name it once; amounts says how many units are needed")
            }
            Some(Some(block)) if roles.contains(&diagram.blocks[block].role()) => {
                namings.push(Naming { attribute, block, span });
                continue;
            }
            Some(Some(block)) => complaint(format!("names the {} {name}", diagram.blocks[block].declaration.name))
                .help(format!("it must be {wanted}")),
            None if reader.has_said_enough() => continue,
            None => {
                let fitting = diagram.blocks.iter().filter(|block| block.has_id && roles.contains(&block.role()));
                let error = complaint(format!("names {name:?}, but no block has that id"));
                match nearest(&name, fitting.map(|block| &*block.id)) {
                    Some(meant) => error.guess(Some(meant)),
                    None => error.help("add that block, or name another"),
                }
            }
        };
        reader.report(error.at(span.unwrap_or(setting.span.clone())));
    }
    namings
}

/// Finds a name in what is left of a value's text. `None` where it is spelt with escapes.
fn take_place_of(text: &str, rest: &mut Span, name: &str) -> Option<Span> {
    let start = rest.start + text[rest.clone()].find(name)?;
    rest.start = start + name.len();
    Some(start..rest.start)
}
