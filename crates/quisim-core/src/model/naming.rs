//! Resolves the attributes that name blocks, such as a Perform's `uses`.

use std::collections::HashMap;

use super::items::ItemReader;
use crate::base::diagnostic::{Diagnostic, nearest};
use crate::base::limits;
use crate::declaration::{Kind, Role};
use crate::graph::{Block, Naming, Setting, Structure, walk};

/// For the blocks from `first` on.
pub(super) fn resolve(text: &str, reader: &mut ItemReader, diagram: &mut Structure, first: usize) {
    for user in first..diagram.blocks.len() {
        let block = &diagram.blocks[user];
        let namings: Vec<Naming> =
            block.settings.iter().flat_map(|setting| read(text, reader, diagram, block, setting)).collect();
        if !block.role().is_decoration() {
            namings.iter().for_each(|naming| diagram.blocks[naming.block].named_by.push(user));
        }
        diagram.blocks[user].namings = namings;
    }
    limit_groups(reader, diagram);
}

fn read(text: &str, reader: &mut ItemReader, diagram: &Structure, user: &Block, setting: &Setting) -> Vec<Naming> {
    let (roles, wanted) = match setting.attribute.kind {
        Kind::Block(roles, wanted) | Kind::Blocks(roles, wanted) => (Some(roles), wanted),
        Kind::Members => (None, ""),
        _ => return Vec::new(),
    };
    let fits = |block: &Block| roles.is_none_or(|roles| roles.contains(&block.role()));
    let (attribute, names) = (setting.attribute.name, setting.value.leaves());
    let complaint = |cause: String| Diagnostic::error(format!("{attribute} of {} {cause}", user.id));
    if names.len() > limits::NAMED_BLOCKS {
        let error = complaint(format!("is past the limit of {} blocks", limits::NAMED_BLOCKS));
        reader.report(error.at(setting.span.clone()).help("name fewer"));
        return Vec::new();
    }
    let (mut namings, texts) = (Vec::<Naming>::new(), setting.texts(text));
    let mut written = texts.iter().flat_map(|it| words(&it.text).map(move |(start, word)| (it, start, word)));
    for name in names.iter().map(ToString::to_string) {
        let found = written.find(|(.., word)| *word == name);
        let place =
            |offset: usize, part: &str| found.and_then(|(it, start, _)| it.place_of(text, start + offset, part));
        let error = match reader.ids.get(name.as_str()).copied() {
            // Its unknown type has been reported.
            Some(None) => continue,
            Some(Some(block)) if namings.iter().any(|naming| naming.block == block) => {
                let has_amounts = attribute != "dimensions" && roles.is_some();
                let help =
                    if has_amounts { "name it once; amounts says how many units are needed" } else { "name it once" };
                complaint(format!("names {name} twice")).help(help)
            }
            Some(Some(block)) if fits(&diagram.blocks[block]) => {
                let places =
                    diagram.id_parts(block).map(|(block, offset, part)| (block, place(offset, part))).collect();
                namings.push(Naming { attribute, block, places });
                continue;
            }
            Some(Some(block)) => complaint(format!("names the {} {name}", diagram.blocks[block].type_name()))
                .help(format!("it must be {wanted}")),
            None if reader.has_said_enough() => continue,
            None => {
                let fitting = diagram.blocks.iter().filter(|block| block.has_id && fits(block));
                let error = complaint(format!("names {name:?}, but no block has that id"));
                match nearest(&name, fitting.map(|block| &*block.id)) {
                    Some(meant) => error.guess(Some(meant)),
                    None => error.help("add that block, or name another"),
                }
            }
        };
        reader.report(error.at(place(0, &name).unwrap_or(setting.span.clone())));
    }
    namings
}

/// The words between the commas of a text, each with its offset.
pub(super) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split(',').scan(0, |start, word| {
        let offset = std::mem::replace(start, *start + word.len() + 1);
        Some((offset + word.len() - word.trim_start().len(), word.trim()))
    })
}

/// Empties the Groups that are nested past the limit, as laying them out would take long.
fn limit_groups(reader: &mut ItemReader, diagram: &mut Structure) {
    let groups = (0..diagram.blocks.len()).filter(|&block| diagram.blocks[block].role() == Role::Frame);
    let mut depths = HashMap::new();
    for group in walk::post_order(groups, |group| diagram.blocks[group].named("members")) {
        let block = &mut diagram.blocks[group];
        let inner = block.named("members").filter_map(|member| depths.get(&member)).max();
        let depth = inner.map_or(0, |inner| inner + 1);
        if depth > limits::NESTING {
            let message = format!("{} is past the limit of {} Groups within one another", block.id, limits::NESTING);
            reader.report(Diagnostic::error(message).at(block.span.clone()).help("put some of them side by side"));
            block.namings.clear();
        }
        depths.insert(group, depth);
    }
}
