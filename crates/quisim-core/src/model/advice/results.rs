//! Results that take the last entity's value for that of the run.

use super::Subject;
use crate::base::diagnostic::Diagnostic;
use crate::blocks::types;
use crate::declaration::{Aggregation, Side};
use crate::results::overview::Figure;
use crate::script::library::{Action, Reading};

pub(super) fn last_values<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let (graph, bindings) = (&model.draft.graph, &model.draft.bindings);
    model.blocks().filter(|(_, block)| block.is(types::RESULT)).filter_map(move |(index, result)| {
        let formulas = graph.formulas_of(index).map(|(wire, _)| graph.links[wire].from.block);
        let (source, port) = formulas.flat_map(|formula| bindings.resolved(formula)).find_map(|(site, target)| {
            let reads = matches!(site.function.action, Action::Read(Reading::Current | Reading::Fresh));
            let end = target.named.filter(|_| reads)?;
            let source = &graph.blocks[end.block];
            let port = source.ports(Side::Measure).get(end.port)?;
            let is_per_entity = source.role().handles_entities() && port.socket.aggregation == Aggregation::Arithmetic;
            is_per_entity.then_some((source, port))
        })?;
        let name = port.socket.name.trim_start_matches("measure");
        let name = name.get(..1).unwrap_or_default().to_lowercase() + name.get(1..).unwrap_or_default();
        let figure = if source.is(types::TALLY) { Some(Figure::Mean) } else { Figure::from_key(&name) };
        let help = match figure.filter(|figure| source.declaration.figures.contains(figure)) {
            Some(figure) => format!("for the mean over the run write FIGURE(\"{}.{}\")", source.id, figure.key()),
            None => "for the mean over the run, take the value with a Tally and read its FIGURE".to_owned(),
        };
        let message = format!("{} reads {}.{name}, which is that of the latest entity alone", result.id, source.id);
        Some(Diagnostic::warning(message).at(result.span_of("value")).help(help))
    })
}
