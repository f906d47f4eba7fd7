//! Models as text in, plots out.

use quisim_core::{Model, Options};

use super::{Plot, Style};
use crate::{Drawing, Point, Theme};

/// The block `view` sees a counter that reaches 1, 2 and 3 at the times 0, 10 and 20, and ten times that.
fn plot(block: &str, steering: &str) -> Plot {
    let text = format!(
        "{} Steering {{ duration: 25; {steering} }} Arrive {{ id: a; duration: 10 }} Leave {{ id: l }}
        Function {{ id: f; code: 'M[0] = 10 * P[0]' }} Pipe {{ from: a.outlet; to: l.inlet }}
        Wire {{ from: l.measureNumPassed; to: view.parameters[0] }} Wire {{ from: f.measures[0]; to: view.parameters[1] }}
        Wire {{ from: l.measureNumPassed; to: f.parameters[0] }}",
        block.replacen('{', "{ id: view; numParameters: 2;", 1)
    );
    let mut options = Options::default();
    options.keep_charts = true;
    let outcome = Model::load(&text).unwrap().run(&options).unwrap();
    Plot::of(outcome.editions.last().unwrap().blocks[0].view.as_ref().unwrap()).unwrap()
}

fn starts(plot: &Plot) -> Vec<f64> {
    plot.series.iter().filter(|series| series.input == 0).map(|series| series.points()[0][0]).collect()
}

#[test]
fn a_chart_holds_each_value_to_the_end_of_the_run() {
    assert_eq!(
        plot("Chart {}", "").series[0].points(),
        [[0.0, 0.0], [0.0, 1.0], [10.0, 2.0], [20.0, 3.0], [25.0, 3.0]]
    );
    let counted = plot("Chart { timeAbscissa: false }", "");
    assert_eq!(counted.series[0].points(), [[0.0, 0.0], [1.0, 1.0], [2.0, 2.0], [3.0, 3.0], [4.0, 3.0]]);
}

#[test]
fn runs_stand_side_by_side_unless_overlaid() {
    let chart = |settings: &str| plot(&format!("Chart {{ {settings} }}"), "editions: 2; replications: 2");
    assert_eq!(starts(&chart("")), [0.0, 25.0, 50.0, 75.0]);
    assert_eq!(starts(&chart("overlayReplications: true")), [0.0, 0.0, 25.0, 25.0]);
    assert_eq!(starts(&chart("overlayEditions: true")), [0.0, 25.0, 0.0, 25.0]);
    assert_eq!(starts(&chart("overlayEditions: true; overlayReplications: true")), [0.0; 4]);
    let plot = chart("");
    let (slot, time) = plot.locate(60.0);
    assert_eq!((&*slot.unwrap().label, time), ("ed 1 rep 0", 10.0));
}

#[test]
fn scales_are_own_shared_or_logarithmic() {
    let ranges = |block: &str| {
        plot(block, "").inputs.iter().map(|input| [input.scale.low, input.scale.high]).collect::<Vec<_>>()
    };
    assert_eq!(ranges("Chart {}"), [[0.0, 3.0], [0.0, 30.0]]);
    assert_eq!(ranges("Chart { sameScale: true }"), [[0.0, 30.0]; 2]);
    assert_eq!(ranges("Chart { logScale: true }"), [[1.0, 10.0], [10.0, 100.0]]);
    assert_eq!(ranges("EnsemblePlot { logScale: true; sameScale: true }"), [[1.0, 100.0]; 2]);
}

#[test]
fn bars_of_whole_numbers_are_centred_on_them() {
    let bars = plot("Histogram { timeAverage: true }", "").series.swap_remove(0);
    assert_eq!([bars.point_at(1.0), bars.point_at(3.0)], [Some([0.5, 0.4]), Some([2.5, 0.2])]);
}

#[test]
fn an_ensemble_shows_its_underlay_and_mark_on_request() {
    let ensemble = |settings: &str| plot(&format!("EnsemblePlot {{ timeAverage: true; {settings} }}"), "");
    let (plain, full) = (ensemble("showMser: false"), ensemble("showRaw: true"));
    assert!(plain.marks.is_empty() && plain.series.iter().all(|series| series.style == Style::Line));
    assert!(full.marks.len() == 2 && full.series[0].style == Style::Underlay);
}

#[test]
fn a_plot_of_nothing_can_be_drawn() {
    for block in
        ["Chart { active: false }", "Histogram { active: false }", "EnsemblePlot { active: false; logScale: true }"]
    {
        let svg = Drawing::of_plot(&plot(block, ""), Point::new(600.0, 300.0), &Theme::LIGHT).svg();
        assert!(svg.contains("f M[0]") && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}

#[test]
fn the_axes_have_titles_also_on_a_block() {
    let words = |block| {
        let (area, mut shapes) = (crate::Rect::between(Point::new(0.0, 0.0), Point::new(280.0, 140.0)), Vec::new());
        plot(block, "unit: 'minute'").shapes(area, &Theme::LIGHT, &mut shapes);
        format!("{shapes:?}")
    };
    assert!(words("Chart {}").contains("time in minutes"));
    assert!(words("Histogram {}").contains("share of values"));
}
