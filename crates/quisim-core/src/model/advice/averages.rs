//! Levels and counters that are averaged like observations.

use super::{Subject, is_constant, warning};
use crate::base::diagnostic::Diagnostic;
use crate::declaration::Aggregation::{self, Arithmetic, Cumulative, TimeWeighted};
use crate::declaration::Side;
use crate::graph::{Attributes, Block, Port};
use crate::lang;
use crate::script::Site;
use crate::script::library::{Action, Reading};

/// How many blocks that work a value out are looked through.
const DEEPEST: usize = 8;

/// What each block hands on; `Arithmetic` for most.
struct Relays<'a> {
    model: &'a Subject<'a>,
    kinds: Vec<Aggregation>,
}

impl<'a> Relays<'a> {
    fn new(model: &'a Subject<'a>) -> Self {
        let mut relays = Self { model, kinds: vec![Arithmetic; model.diagram.blocks.len()] };
        for _ in 0..DEEPEST {
            let kinds: Vec<_> = model.diagram.blocks.iter().map(|block| relays.kind_handed_on(block)).collect();
            if std::mem::replace(&mut relays.kinds, kinds) == relays.kinds {
                break;
            }
        }
        relays
    }

    fn kind(&self, (block, port): (&Block, &Port)) -> Aggregation {
        match port.socket.aggregation {
            Arithmetic => self.kinds[self.model.index(block)],
            kind => kind,
        }
    }

    /// `None` for what adds nothing that varies.
    fn kind_read(&self, site: &Site) -> Option<Aggregation> {
        match site.function.action {
            _ if site.function.is_constant() => None,
            Action::Read(Reading::Current | Reading::Fresh) => match self.model.named(site) {
                Some((block, _)) if is_constant(block) => None,
                source => Some(source.map_or(Arithmetic, |source| self.kind(source))),
            },
            Action::Read(_) | Action::Pattern(_) | Action::Series => Some(TimeWeighted),
            _ => Some(Arithmetic),
        }
    }

    fn kind_handed_on(&self, block: &Block) -> Aggregation {
        if !self.model.is_formula(block) || self.model.program(block).is_some_and(|program| program.may_draw()) {
            return Arithmetic;
        }
        let sources = block.links(Side::Input).map(|wire| self.model.diagram.source(wire));
        let wired = sources.filter(|(source, _)| !is_constant(source)).map(|source| self.kind(source));
        let kinds: Vec<_> = wired.chain(self.model.sites(block).iter().filter_map(|it| self.kind_read(it))).collect();
        let are_all = |kind| !kinds.is_empty() && kinds.iter().all(|other| *other == kind);
        let code = block.text("code");
        let is_sum = || {
            !code.trim_end().trim_end_matches(';').contains(['%', '?', '<', '>', '&', '|', '/', ',', ';', '\n'])
                && !code.contains("Math")
                && self.model.sites(block).iter().all(|site| matches!(site.function.action, Action::Read(_)))
        };
        match code.contains('-') {
            _ if are_all(TimeWeighted) => TimeWeighted,
            false if are_all(Cumulative) && is_sum() => Cumulative,
            // Those who came less those who went.
            true if are_all(Cumulative) && is_sum() && kinds.len() > 1 => TimeWeighted,
            _ => Arithmetic,
        }
    }
}

pub(super) fn wrong_averages<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let (diagram, relays) = (model.diagram, Relays::new(model));
    let averaging = model.blocks().filter(|(_, block)| {
        // The least and the greatest value are the same with any weights.
        let is_extreme = [0.0, 1.0].contains(&block.number("quantile"));
        block.attribute("timeAverage").is_some() && !block.flag("cumulative") && !is_extreme
    });
    averaging.filter_map(move |(_, block)| {
        let inputs = block.ports(Side::Input).iter().filter(|port| port.index.is_some());
        let wires = inputs.flat_map(|port| &port.links).filter(|&&wire| !diagram.links[wire].flag("noPush"));
        let mut sources = wires.map(|&wire| diagram.source(wire));
        let (source, port) = sources.clone().find(|&source| match relays.kind(source) {
            Arithmetic => false,
            TimeWeighted => !block.flag("timeAverage"),
            Cumulative => block.attribute("cumulative").is_some(),
        })?;
        let (id, measure, kind) =
            (&block.id, format!("{} of {}", port.label(), source.id), relays.kind((source, port)));
        let (message, noun, flag, title) = if kind == TimeWeighted {
            let message = format!("{id} counts each change of the level {measure} once, however long it holds");
            (message, "level", "timeAverage", "Weight by time")
        } else {
            let message = format!("{id} averages the counter {measure} as it rises, which gives about half the count");
            (message, "counter", "cumulative", "Take the count")
        };
        let warning = warning(block, message);
        Some(if sources.all(|source| relays.kind(source) == kind) {
            let mut flags = vec![(flag, "true")];
            flags.extend(block.flag("timeAverage").then_some(("timeAverage", "false")));
            let splices = lang::set_properties(model.text, &model.syntax.items[block.item], &flags);
            warning.help(format!("set {flag}: true")).fix(title, splices)
        } else {
            warning.help(format!("wire the {noun} to a {} of its own, with {flag}: true", block.declaration.name))
        })
    })
}
