//! Functions that run at other moments than meant.

use super::{Subject, is_constant, warning};
use crate::base::diagnostic::{Diagnostic, Splice};
use crate::declaration::{Group, Role, Side};
use crate::graph::Attributes;
use crate::lang;

pub(super) fn capacities_by_the_clock<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let diagram = model.diagram;
    let clock = diagram.steering().and_then(|(_, block)| block.port("measureCurrentVirtualTime"));
    // Each wire has with it the one that brought T into code.
    let mut open: Vec<(usize, Option<usize>)> =
        clock.iter().flat_map(|(_, port)| &port.links).map(|&wire| (wire, None)).collect();
    let mut is_seen = vec![false; diagram.blocks.len()];
    let mut found = Vec::new();
    while let Some((wire, entry)) = open.pop() {
        let (block, input) = diagram.target(wire);
        let followed = input.socket.attribute.filter(|&attribute| match attribute {
            _ if diagram.links[wire].flag("noPush") => false,
            "capacity" => matches!(block.role(), Role::Server | Role::Line | Role::Passage),
            _ => attribute == "active" && block.role().handles_entities(),
        });
        if (followed.is_some() || model.triggers(wire))
            && !std::mem::replace(&mut is_seen[diagram.links[wire].to.block], true)
        {
            let entry = entry.or(model.program(block).map(|_| wire));
            match followed {
                Some(attribute) => found.push((block, attribute, entry)),
                None => open.extend(block.links(Side::Measure).map(|wire| (wire, entry))),
            }
        }
    }
    found.into_iter().map(|(block, attribute, entry)| {
        let what = if attribute == "active" { "switch" } else { attribute };
        let message = format!("the {what} of {} follows Steering's T, so it changes only at the next event", block.id);
        let warning = warning(block, message)
            .help("read TIME in a Function, which then runs at each step; STEP, PULSETRAIN and TS act exactly on time");
        match entry.and_then(|wire| time_in_place_of(model, wire)) {
            Some(splices) => warning.fix("Read TIME", splices),
            None => warning,
        }
    })
}

/// Takes a wire away, and has the code that it led to read `TIME`. `None` unless each use of `P` has a plain index.
fn time_in_place_of(model: &Subject, wire: usize) -> Option<Vec<Splice>> {
    let (block, input) = model.diagram.target(wire);
    let is_in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$' | '.');
    let has_other_use = ["init", "context"].iter().any(|part| block.text(part).contains("P["));
    let (code, mut rewritten, mut copied) = (block.text("code"), String::new(), 0);
    for (start, _) in code.match_indices('P') {
        let rest = &code[start + 1..];
        if code[..start].ends_with(is_in_name) || (rest.starts_with(is_in_name) && !rest.starts_with('.')) {
            continue;
        }
        let (index, rest) = rest.trim_start().strip_prefix('[')?.split_once(']')?;
        if index.trim().parse::<usize>().ok()? == input.index? {
            rewritten += &code[copied..start];
            rewritten += "TIME";
            copied = code.len() - rest.len();
        }
    }
    if copied == 0 || has_other_use || input.links.len() > 1 {
        return None;
    }
    let mut properties = vec![("code", lang::write_constant(&(*(rewritten + &code[copied..])).into()))];
    let inputs = block.ports(Side::Input).iter().filter(|port| port.index.is_some()).count();
    if inputs == block.count("numParameters") && input.index == Some(inputs - 1) {
        properties.push(("numParameters", (inputs - 1).to_string()));
    }
    let mut splices = lang::set_properties(model.text, &model.syntax.items[block.item], &properties);
    splices.extend(lang::remove_items(model.text, [&model.syntax.items[model.diagram.links[wire].item]]));
    Some(splices)
}

pub(super) fn double_evaluations<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let diagram = model.diagram;
    let remembering = model.blocks().filter(|(_, block)| {
        model.program(block).is_some_and(|program| program.remembers()) && !block.flag("deferredEvaluation")
    });
    remembering.filter_map(move |(index, block)| {
        let trigger = block.links(Side::Input).filter(|&wire| model.triggers(wire)).find_map(|wire| {
            let (source, port) = diagram.source(wire);
            // A random block sends only what others have it draw.
            let is_no_other_reader =
                |target: usize| target == index || diagram.blocks[target].declaration.group == Group::Report;
            let is_silent = source.declaration.group == Group::Random && model.targets(port).all(is_no_other_reader);
            (!is_constant(source) && !is_silent && source.declaration.group != Group::Experiment).then_some(source)
        })?;
        let uses = model.uses(index);
        let reads = uses.iter().filter_map(|used| Some((used.block, used.first_wire?)));
        let reads: Vec<_> = reads.filter(|&(_, wire)| !diagram.links[wire].flag("noPull")).collect();
        let (id, sender, reader) = (&block.id, &trigger.id, &reads.first()?.0.id);
        let mut wires: Vec<usize> = reads.iter().map(|(_, wire)| diagram.links[*wire].item).collect();
        wires.sort_unstable();
        wires.dedup();
        let message = format!(
            "the code of {id} keeps a variable, and runs twice: when {sender} sends, and when {reader} reads it"
        );
        let help = "set noPull on the wire that reads it, or make its input a requested one";
        let splices = wires.into_iter().flat_map(|item| model.set(item, "noPull", "true")).collect();
        Some(warning(block, message).help(help).fix(format!("Run it only when {sender} sends"), splices))
    })
}
