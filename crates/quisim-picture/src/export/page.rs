//! A run as one HTML page that needs no other file.

use std::collections::HashMap;

use quisim_core::base::value::Datum;
use quisim_core::blocks::types;
use quisim_core::declaration::Change;
use quisim_core::graph::{Attributes, Block, Diagram};
use quisim_core::io::table::{ResultTable, is_blank};
use quisim_core::lang::write_constant;
use quisim_core::results::overview::Grid;
use quisim_core::results::{Outcome, View};
use quisim_core::{Diagnostic, Model};

use super::Drawing;
use super::svg::escape;
use crate::geometry::Point;
use crate::picture::Picture;
use crate::plot::Plot;
use crate::shape::Color;
use crate::text;
use crate::theme::Theme;

const MOST_ROWS: usize = 200;
/// A table with more rows starts folded.
const OPEN_ROWS: usize = 24;
pub(super) const PLOT_SIZE: Point = Point::new(900.0, 360.0);

/// The picture of the top level, the settings, every report block's tables and plots, and the model's text. `duration` is that of a
/// run where it was not Steering's.
pub fn page(
    title: &str,
    model: &Model,
    (picture, scene): (&Picture, Option<&Drawing>),
    outcome: &Outcome,
    duration: Option<f64>,
) -> String {
    let (diagram, theme) = (model.diagram(), &Theme::LIGHT);
    let partial =
        outcome.is_partial.then(|| "The run was stopped before its end; these are the results so far.".to_owned());
    let of_run = outcome.warnings.iter().filter(|warning| !model.warnings().contains(warning));
    let unit = diagram.unit().map(|unit| format!("Times are in {}.", unit.plural()));
    let remarks = partial.into_iter().chain(unit).chain(outcome.remarks()).map(|words| remark(&words));
    let remarks: String = remarks.chain(model.warnings().iter().chain(of_run).map(warning)).collect();
    let results: String = (0..diagram.blocks.len()).filter_map(|block| results(diagram, outcome, block)).collect();
    let body = format!(
        "{experiment}{basis}{remarks}{picture}{overview}{results}{scene}<h2>Settings</h2>\n{settings}",
        experiment = table(&experiment(diagram, outcome, duration)),
        basis = outcome.basis().iter().map(|words| remark(words)).collect::<String>(),
        picture = Drawing::of_results(&model.top_level(), picture, outcome, theme).svg(),
        scene = scene
            .map(|still| format!("<h2>The scene</h2>\n{}{}", remark("A moment of the first run."), still.svg()))
            .unwrap_or_default(),
        overview = overview(outcome).unwrap_or_default(),
        settings = assumptions(model),
    );
    document(title, &body)
}

/// All that a page has around its body.
pub(super) fn document(title: &str, body: &str) -> String {
    let theme = &Theme::LIGHT;
    let colors = [
        ("text", theme.text),
        ("muted", theme.muted_text),
        ("canvas", theme.canvas),
        ("panel", theme.panel),
        ("border", theme.border),
        ("warning", theme.warning),
        ("accent", theme.accent),
    ];
    let colors =
        colors.map(|(name, Color([red, green, blue, _]))| format!("--{name}: rgb({red} {green} {blue});")).join(" ");
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
         <style>\n:root {{ {colors} }}\n{style}</style>\n<h1>{title}</h1>\n{body}\
         <p class=\"remark\">Made with Quisim {version}.</p>\n</html>\n",
        title = escape(title),
        style = include_str!("page.css"),
        version = env!("CARGO_PKG_VERSION"),
    )
}

/// The settings of the blocks, and the model's text.
pub(super) fn assumptions(model: &Model) -> String {
    let (settings, text) = (table(&settings(model.diagram())), escape(&model.draft().text));
    format!("{settings}<details><summary>The model's text</summary><pre>{text}</pre></details>\n")
}

pub(super) fn warning(warning: &Diagnostic) -> String {
    format!("<p class=\"warning\">Warning: {}.</p>\n", escape(&warning.to_string()))
}

pub(super) fn remark(words: &str) -> String {
    format!("<p class=\"remark\">{}</p>\n", escape(words))
}

/// Of a run, where `given` has overruled Steering's.
pub(super) fn duration_of(diagram: &Diagram, given: Option<f64>) -> Datum {
    let default = || types::STEERING.attribute("duration").map(|duration| duration.default_value());
    match (given, diagram.steering().map(|(_, block)| block)) {
        (Some(duration), _) => duration.into(),
        (None, Some(steering)) if let Some(until) = steering.formula("until") => {
            format!("until {until}").as_str().into()
        }
        (None, Some(steering)) if steering.wire_into("duration").is_some() => "set by a wire".into(),
        (None, Some(steering)) => steering.constant("duration"),
        (None, None) => default().unwrap_or_default(),
    }
}

fn experiment(diagram: &Diagram, outcome: &Outcome, duration: Option<f64>) -> ResultTable {
    let lengthened = outcome.editions.iter().filter_map(|edition| edition.cut.lengthened).reduce(f64::max);
    let duration = duration_of(diagram, lengthened.or(duration));
    let replications = outcome.editions.iter().map(|edition| edition.replications);
    let replications = match (replications.clone().min().unwrap_or(0), replications.max().unwrap_or(0)) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    };
    let events = outcome.editions.iter().map(|edition| edition.events as f64).sum::<f64>();
    let row = vec![
        (*outcome.seed.to_string()).into(),
        duration,
        (*replications).into(),
        (outcome.editions.len() as f64).into(),
        events.into(),
    ];
    ResultTable::new("", ["Seed", "Duration", "Replications", "Editions", "Events"], vec![row])
}

fn overview(outcome: &Outcome) -> Option<String> {
    let last = outcome.editions.last()?.overview.as_ref()?;
    let mut words = format!("From time {} on, with 95 % intervals.", text::number(outcome.editions.last()?.cut.time));
    let when = if outcome.editions.len() > 1 { " of the last edition" } else { "" };
    words.extend(last.bottleneck_sentence(when).map(|sentence| format!(" {sentence}")));
    // The groups have tables of their own.
    let mut of_all = outcome.overview_table()?;
    if let Some(group) = of_all.columns.iter().position(|column| column == "group") {
        let rows = of_all.rows().filter(|row| row[group] == Datum::Undefined).map(|mut row| {
            row.remove(group);
            row
        });
        of_all =
            ResultTable::new("", of_all.columns.iter().filter(|column| *column != "group").cloned(), rows.collect());
    }
    let titles: HashMap<&str, &str> = last.blocks.iter().map(|block| (&*block.id, &*block.title)).collect();
    let titled = |mut row: Vec<Datum>| {
        row[1] = titles.get(&*row[1].to_string()).map_or(row[1].clone(), |&title| title.into());
        row
    };
    of_all = ResultTable::new("", of_all.columns.iter().cloned(), of_all.rows().map(titled).collect());
    let grouped = last.blocks.iter().filter(|block| !block.groups.is_empty());
    let groups: String = grouped.map(|block| grid(&last.grid(block, text::reading))).collect();
    let groups = if groups.is_empty() { groups } else { format!("<h2>Groups{when}</h2>\n{groups}") };
    Some(format!("<h2>Overview</h2>\n{}{}{groups}", table(&of_all), remark(&words)))
}

fn grid(Grid { titles, rows }: &Grid) -> String {
    let row = |tag: &str, colour: Option<usize>, cells: &[String]| {
        let dot = colour
            .map(|colour| Theme::LIGHT.series(colour))
            .map(|Color([red, green, blue, _])| format!("<span style=\"color: rgb({red} {green} {blue})\">●</span> "));
        let rest: String =
            cells[1..].iter().map(|cell| format!("<{tag} class=\"number\">{}</{tag}>", escape(cell))).collect();
        format!("<tr><{tag}>{}{}</{tag}>{rest}</tr>\n", dot.unwrap_or_default(), escape(&cells[0]))
    };
    let body: String = rows.iter().map(|(colour, cells)| row("td", *colour, cells)).collect();
    format!("<table>\n{}{body}</table>\n", row("th", None, titles))
}

/// What bears on the results. Steering's may have been overruled, so they are told apart, as they were used.
fn settings(diagram: &Diagram) -> ResultTable {
    let row = |(index, block): (usize, &Block)| {
        let settings = block.settings.iter().filter(|setting| setting.attribute.change != Change::Repaint);
        let settings: Vec<_> =
            settings.map(|setting| format!("{}: {}", setting.attribute.name, write_constant(&setting.value))).collect();
        (!settings.is_empty())
            .then(|| vec![(*diagram.title(index)).into(), block.type_name().into(), (*settings.join("; ")).into()])
    };
    ResultTable::new(
        "",
        ["Block", "Type", "Attributes"],
        diagram.blocks.iter().enumerate().filter(|(_, block)| !block.is(types::STEERING)).filter_map(row).collect(),
    )
}

fn results(diagram: &Diagram, outcome: &Outcome, index: usize) -> Option<String> {
    let views = outcome
        .editions
        .iter()
        .filter_map(|edition| Some((edition.edition, edition.blocks.get(index)?.view.as_ref()?)));
    let (block, (edition, last)) = (&diagram.blocks[index], views.clone().next_back()?);
    let name = diagram.title(index);
    let mut html = format!("<h2>{} <small>{}</small></h2>\n", escape(&name), block.declaration.name);
    if let Some(plot) = Plot::of(last) {
        html += &Drawing::of_plot(&plot, PLOT_SIZE, &Theme::LIGHT).svg();
    }
    if matches!(last, View::Ensemble(_)) && outcome.editions.len() > 1 {
        html += &remark(&format!("The plot shows edition {edition}."));
    }
    html.extend(estimates(views).map(|estimates| table(&estimates)));
    html.extend(last.is_unsettled().then(|| remark("Unsettled: the runs are too short to show the long run.")));
    html.extend(last.omission().map(|omission| remark(&format!("{name} {omission}."))));
    html.extend(outcome.excerpt(index).map(|excerpt| remark(&format!("{name} holds {excerpt}."))));
    let data = outcome.table_with_names(index)?;
    let open = if data.len() <= OPEN_ROWS { " open" } else { "" };
    html += &format!("<details{open}><summary>Table</summary>\n{}</details>\n", table(&data));
    Some(html)
}

fn estimates<'a>(views: impl Iterator<Item = (u64, &'a View)>) -> Option<ResultTable> {
    let (mut rows, mut alpha) = (Vec::new(), None);
    for (edition, view) in views {
        alpha = Some(view.confidence()?.alpha);
        rows.extend(
            view.estimates()
                .into_iter()
                .map(|(name, estimate)| vec![(edition as f64).into(), name.into(), (*text::marked(&estimate)).into()]),
        );
    }
    let title = format!("Mean, with its {} % interval", text::number(100.0 * (1.0 - alpha?)));
    Some(ResultTable::new("", ["Edition", "Input", &title], rows))
}

pub(super) fn table(table: &ResultTable) -> String {
    let rows: Vec<_> = table.rows().take(MOST_ROWS).collect();
    let class = |column: usize| {
        if rows.iter().any(|row| matches!(row[column], Datum::Number(_)) || row[column].to_string().contains(" ± ")) {
            " class=\"number\""
        } else {
            ""
        }
    };
    let classes: Vec<&str> = (0..table.columns.len()).map(class).collect();
    let row = |tag: &str, cells: &mut dyn Iterator<Item = String>| {
        let cells: String =
            cells.zip(&classes).map(|(cell, class)| format!("<{tag}{class}>{}</{tag}>", escape(&cell))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    let cell = |cell: &Datum| match cell {
        _ if is_blank(cell) => String::new(),
        Datum::Number(number) if number.fract() != 0.0 && (1.0..1e12).contains(&number.abs()) => {
            text::fixed(*number, 3)
        }
        Datum::Number(number) => text::number(*number),
        _ => cell.to_string(),
    };
    let body: String = rows.iter().map(|cells| row("td", &mut cells.iter().map(cell))).collect();
    let rest =
        (table.len() > MOST_ROWS).then(|| remark(&format!("These are the first {MOST_ROWS} of {} rows.", table.len())));
    format!("<table>\n{}{body}</table>\n{}", row("th", &mut table.columns.iter().cloned()), rest.unwrap_or_default())
}
