//! Writes docs/blocks.md from the declarations.

use std::path::Path;

use quisim_core::blocks;
use quisim_core::declaration::{
    Aggregation, Attribute, COMMON, Declaration, Group, LINK_ATTRIBUTES, Preset, Side, Socket, WIRE_ATTRIBUTES,
};
use quisim_core::lang::write_constant;

const HEAD: &str = "\
# Block reference

<!-- Generated from the declarations: run the tests with UPDATE_DOCS=1. -->

Inlets and outlets are the green sockets, which pipes join; inputs and measures are the silver ones, which wires join.
A model's text uses a socket's name, and the canvas its label. A *level* is averaged with `timeAverage`, and a *counter*
with `cumulative`. [The language](language.md) says when each input is read.
";

fn row(cells: &[&str]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
    format!("| {} |\n", cells.join(" | "))
}

fn table(titles: &[&str], rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.collect();
    if rows.is_empty() { rows } else { format!("\n{}|{}\n{rows}", row(titles), "---|".repeat(titles.len())) }
}

fn attributes(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| {
        let default = match attribute.preset {
            Preset::None => String::new(),
            Preset::Derived(words) => words.to_owned(),
            _ => format!("`{}`", write_constant(&attribute.default_value())),
        };
        let other_name = attribute.other_name.map(|name| format!(" or `{name}`")).unwrap_or_default();
        row(&[&format!("`{}`{other_name}", attribute.name), attribute.kind.wanted(), &default, attribute.help])
    };
    table(&["Attribute", "Takes", "Default", "Meaning"], attributes.iter().map(line))
}

fn socket(socket: &Socket) -> String {
    let kind = match (socket.side, socket.aggregation) {
        (Side::Inlet, _) => "inlet",
        (Side::Outlet, _) => "outlet",
        (Side::Input, _) => "input",
        (Side::Measure, Aggregation::Arithmetic) => "measure",
        (Side::Measure, Aggregation::TimeWeighted) => "measure, level",
        (Side::Measure, Aggregation::Cumulative) => "measure, counter",
    };
    let help = socket.attribute.map_or(socket.help.to_owned(), |name| format!("Sets `{name}`."));
    match socket.count {
        Some(count) => {
            row(&[&format!("`{}[i]`", socket.name), socket.label, kind, &format!("{help} There are `{count}`.")])
        }
        None => row(&[&format!("`{}`", socket.name), socket.label, kind, &help]),
    }
}

fn section(declaration: &Declaration) -> String {
    let Declaration { name, summary, help, .. } = declaration;
    let other_name =
        declaration.other_name.map(|name| format!(" It can also be written `{name}`.")).unwrap_or_default();
    let sockets = table(&["Socket", "Label", "Kind", "Meaning"], declaration.sockets.iter().map(socket));
    format!("\n### {name}\n\n{summary} {help}{other_name}\n{}{sockets}", attributes(declaration.attributes))
}

fn page() -> String {
    let mut groups: Vec<Group> = Vec::new();
    for declaration in blocks::declarations() {
        if !groups.contains(&declaration.group) {
            groups.push(declaration.group);
        }
    }
    let members = |group| blocks::declarations().filter(move |declaration| declaration.group == group);
    let index = groups.iter().map(|&group| {
        let links: Vec<String> =
            members(group).map(|it| format!("[{}](#{})", it.name, it.name.to_lowercase())).collect();
        row(&[&format!("{group:?}"), &links.join(", ")])
    });
    let mut page = HEAD.to_owned() + &table(&["Group", "Blocks"], index);
    page += &format!("\n## Every block\n\nAn `id` lets links name the block.\n{}", attributes(COMMON));
    page += &format!("\n## Pipes and wires\n\nEach has `from` and `to`.\n{}", attributes(LINK_ATTRIBUTES));
    page += &format!("\nWires also take:\n{}", attributes(WIRE_ATTRIBUTES));
    for group in groups {
        page += &format!("\n## {group:?} blocks\n");
        page.extend(members(group).map(section));
    }
    page
}

#[test]
fn the_block_reference_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/blocks.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, page()).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == page(), "docs/blocks.md is stale: run the tests with UPDATE_DOCS=1");
}
