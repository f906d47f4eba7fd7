//! A study as one HTML page: the question, the answer, and all that a reader needs to judge and repeat it.

use quisim_core::experiment::study::{self, Answer};
use quisim_core::results::overview::Settings;
use quisim_core::{Model, Options};

use super::Drawing;
use super::page::{PLOT_SIZE, assumptions, document, duration_of, remark, table, warning};
use super::svg::escape;
use crate::geometry::Point;
use crate::picture::Picture;
use crate::plot::Exhibit;
use crate::theme::Theme;

const MOST_TABLES: usize = 24;
/// For each table.
const MOST_PLOTS: usize = 6;

/// `models` are the files that the study has read, each with its name, and at least one. `command` has the words that
/// repeat it, but for a seed that came from the clock.
pub fn study_page(models: &[(&str, &Model)], options: &Options, answer: &Answer, command: &[String]) -> String {
    let paragraphs =
        |sentences: Vec<String>| -> String { sentences.iter().map(|it| format!("<p>{}</p>\n", escape(it))).collect() };
    let mut body = format!("<p class=\"question\">{}</p>\n", escape(&answer.question()));
    body += &format!("<h2>Conclusion</h2>\n<div class=\"conclusion\">\n{}</div>\n", paragraphs(answer.conclusion()));
    if !answer.warnings().is_empty() {
        body += &format!("<h2>Warnings</h2>\n{}", answer.warnings().iter().map(warning).collect::<String>());
    }
    body += &evidence(answer);
    body += &format!("<h2>Method</h2>\n{}", paragraphs(vec![answer.method().join(" ")]));
    for (name, model) in models {
        let (diagram, top) = (model.diagram(), model.top_level().diagram);
        let unit = diagram.unit().map(|unit| format!(" Times are in {}.", unit.plural())).unwrap_or_default();
        let within = options.overview.unwrap_or_else(|| Settings::of(diagram)).served_within;
        let within =
            if within > 0.0 { format!(" A wait of up to {within} counts for servedWithin.") } else { String::new() };
        let facts = format!(
            "The duration of a run is {}.{unit}{within} The study's changes take the place of the values below.",
            duration_of(diagram, options.duration)
        );
        let picture = Drawing::of_model(&top, &Picture::of(&top), &Theme::LIGHT).svg();
        body += &format!(
            "<h2>The model <small>{}</small></h2>\n{picture}<h3>Assumptions</h3>\n{}{}",
            escape(name),
            remark(&facts),
            assumptions(model)
        );
    }
    let seed = answer.seed().filter(|_| !study::has_fixed_seed(models[0].1.diagram(), options));
    let words =
        command.iter().cloned().chain(seed.into_iter().flat_map(|seed| ["--seed".to_owned(), seed.to_string()]));
    let quoted: Vec<String> =
        words.map(|word| shlex::try_quote(&word.replace('\0', "")).unwrap_or_default().into_owned()).collect();
    body += &format!("<h2>To repeat it</h2>\n<pre class=\"command\">{}</pre>\n", escape(&quoted.join(" ")));
    let kind = match answer {
        Answer::Swept(_) => "A sweep",
        Answer::Compared(_) => "A comparison",
        Answer::Ranked(_) => "What matters most",
        Answer::Optimized(_) => "The best design",
    };
    document(&format!("{kind}: {}", models[0].0), &body)
}

/// The tables, each with its plots.
fn evidence(answer: &Answer) -> String {
    let (tables, exhibits, mut html) = (answer.tables(), Exhibit::all(answer), String::new());
    for (index, shown) in tables.iter().enumerate().take(MOST_TABLES).filter(|(_, table)| !table.is_empty()) {
        // A sweep's table is long and its plot says it all; elsewhere the table comes first.
        let (before, after) = if matches!(answer, Answer::Swept(_)) {
            (String::new(), table(shown))
        } else {
            (table(shown), String::new())
        };
        html += &format!("<h2>{}</h2>\n{before}", escape(&shown.name));
        let own: Vec<&Exhibit> = exhibits.iter().filter(|exhibit| exhibit.table == index).collect();
        for Exhibit { plot, .. } in own.iter().take(MOST_PLOTS) {
            html += &Drawing::of_plot(
                plot,
                Point::new(PLOT_SIZE.x, plot.own_height().unwrap_or(PLOT_SIZE.y)),
                &Theme::LIGHT,
            )
            .svg();
        }
        html.extend(
            (own.len() > MOST_PLOTS)
                .then(|| remark(&format!("These are the first {MOST_PLOTS} of {} plots.", own.len()))),
        );
        html += &after;
    }
    html.extend(
        (tables.len() > MOST_TABLES)
            .then(|| remark(&format!("These are the first {MOST_TABLES} of {} figures.", tables.len()))),
    );
    html
}
