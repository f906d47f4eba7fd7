//! The fits side by side, and the plots of the chosen one.

use egui::{Grid, RichText, Ui, vec2};
use quisim_core::Diagnostic;
use quisim_core::experiment::fit::{Fit, Fitting};
use quisim_core::experiment::study::p_text;
use quisim_core::io::data::{ColumnValues, Unit};
use quisim_picture::plot::Plot;

use crate::panels::study::show_plot;
use crate::widgets;

const TITLES: [(&str, &str); 4] = [
    ("Block", "The best comes first."),
    ("AIC", "Lower is better. A difference below 2 means little."),
    ("K-S p", "The Kolmogorov-Smirnov test rejects a law below 0.05."),
    ("Chi-square p", "The chi-square test rejects a law below 0.05."),
];

pub(super) struct Fitted {
    pub fitting: Fitting,
    pub is_gaps: bool,
    unit: Option<Unit>,
    /// Says what the values are.
    pub noun: String,
    /// The histogram and the Q-Q plot of each proposal.
    plots: Vec<[Plot; 2]>,
}

impl Fitted {
    pub fn of(sample: &ColumnValues) -> Result<Self, Diagnostic> {
        let fitting = Fitting::with_censored(&sample.values, &sample.censored)?;
        let plots = |proposal| [Plot::of_fit(&fitting, proposal), Plot::of_quantiles(&fitting, proposal)];
        let plots = fitting.proposals().map(plots).collect();
        Ok(Self { plots, is_gaps: sample.is_gaps, unit: sample.unit, noun: sample.noun(), fitting })
    }

    /// The index of the recommended proposal.
    pub fn recommended(&self) -> usize {
        self.fitting.proposals().position(|proposal| std::ptr::eq(proposal, self.fitting.recommended())).unwrap_or(0)
    }

    /// Warns where only one of the data and the model has a unit, so that nothing was converted.
    pub fn unit_note(&self, model: Option<Unit>) -> Option<String> {
        let unit = self.unit.xor(model)?.plural();
        Some(match model {
            None => format!("The block will be in {unit}. For another unit, first set it in Setup."),
            Some(_) => format!("Plain numbers are taken as they are. The model counts in {unit}."),
        })
    }

    pub fn show(&self, ui: &mut Ui, chosen: &mut usize) {
        let width = ui.available_width();
        Grid::new("fits").spacing([16.0, 1.0]).striped(true).show(ui, |ui| {
            for (title, meaning) in TITLES {
                ui.label(widgets::bold(title)).on_hover_text(meaning);
            }
            ui.end_row();
            for (index, fit) in self.fitting.fits.iter().enumerate() {
                ui.selectable_value(chosen, index, fit.proposal.text());
                figures(ui, fit, self.fitting.censored > 0);
                ui.end_row();
            }
            let fallback = format!("{}: the data itself", self.fitting.fallback.block);
            ui.selectable_value(chosen, self.fitting.fits.len(), fallback);
            ui.end_row();
        });
        let left_out = self.fitting.left_out.iter().map(|(block, why)| format!(" Not {block}, as {why}."));
        widgets::note(ui, &left_out.fold(self.fitting.advice(), |all, next| all + &next));
        let size = vec2((width - ui.spacing().item_spacing.x) / 2.0, (ui.available_height() - 2.0).clamp(160.0, 260.0));
        ui.horizontal(|ui| {
            for (plot, name) in self.plots[*chosen].iter().zip(["Histogram with density", "Q-Q plot"]) {
                show_plot(ui, plot, size, name);
            }
        });
    }
}

fn figures(ui: &mut Ui, fit: &Fit, is_censored: bool) {
    let distance = fit.kolmogorov_smirnov;
    ui.label(format!("{:.1}", fit.aic));
    ui.label(p_text(distance.p)).on_hover_text(format!("The largest gap is {:.3}.", distance.statistic));
    let (p, details) = match fit.chi_square {
        Some(test) => (p_text(test.p), format!("{:.1} on {} degrees of freedom.", test.statistic, test.freedom)),
        None if is_censored => ("–".to_owned(), "Lower bounds allow no such test.".to_owned()),
        None => ("–".to_owned(), "There are too few values for this test.".to_owned()),
    };
    ui.label(p).on_hover_text(details);
    ui.label(RichText::new(if fit.is_rejected() { "rejected" } else { "" }).color(ui.visuals().warn_fg_color));
}
