//! Where a dialog's data comes from, and the controls that say how to read it.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ComboBox, Context, Event, Ui, vec2};
use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::base::setting::Setting;
use quisim_core::io::data::{Dates, Decimal, Options, Sheet, Times};

const LABEL_WIDTH: f32 = 110.0;
pub(super) const LIST_WIDTH: f32 = 180.0;
const MOST_LETTERS: usize = 30;
const AUTOMATIC: &str = "as the file shows";

#[derive(Clone)]
pub(super) enum DataOrigin {
    File(PathBuf),
    Pasted(Arc<str>),
}

impl DataOrigin {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.file_name().unwrap_or_default().display().to_string(),
            Self::Pasted(_) => "the pasted cells".to_owned(),
        }
    }

    /// A file that has just been dropped, or cells that have just been pasted.
    pub fn offered(ctx: &Context) -> Option<Self> {
        ctx.input(|input| {
            let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.as_str().into()) } else { None };
            let dropped = input.raw.dropped_files.first().map(|file| Self::File(file.path().to_owned()));
            dropped.or_else(|| input.events.iter().find_map(pasted).map(Self::Pasted))
        })
    }

    pub fn read(&self, options: &Options) -> Result<Sheet, Diagnostic> {
        match self {
            Self::File(path) => Sheet::read(path, options),
            Self::Pasted(text) => Sheet::parse(text, &self.name(), options),
        }
    }
}

/// A setting's label, as messages name it.
pub(super) fn name(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::Sheet => "“Sheet”",
        Setting::Column => "“Column”",
        Setting::Decimal => "“Decimal mark”",
        Setting::Dates => "“Dates”",
        Setting::Times => "“Times are”",
        Setting::WithinDay => "“Within each day”",
        _ => return None,
    })
}

pub(super) fn label(setting: Setting) -> &'static str {
    name(setting).unwrap_or_default().trim_matches(['“', '”'])
}

pub(super) fn sheets(ui: &mut Ui, options: &mut Options, names: &[String], shown: Option<&String>) {
    if names.len() > 1 {
        let before = options.sheet.as_ref().or(shown).cloned();
        let (mut sheet, sheets) = (before.clone(), names.iter().map(|name| (Some(name.clone()), &**name)));
        choice(ui, label(Setting::Sheet), "The workbook's sheet to read.", &mut sheet, sheets);
        if sheet != before {
            options.sheet = sheet;
        }
    }
}

pub(super) fn conventions(ui: &mut Ui, options: &mut Options, times: &mut Option<Times>) {
    let kinds = [(None, AUTOMATIC), (Some(Times::Durations), "durations"), (Some(Times::Timestamps), "timestamps")];
    let meaning = "Durations count as they are, and timestamps by the gaps between them.";
    choice(ui, label(Setting::Times), meaning, times, kinds);
    let marks = [(None, AUTOMATIC), (Some(Decimal::Point), "point: 1,234.5"), (Some(Decimal::Comma), "comma: 1.234,5")];
    choice(ui, label(Setting::Decimal), "The other mark groups thousands.", &mut options.decimal, marks);
    let orders = [(None, AUTOMATIC), (Some(Dates::DayFirst), "day first"), (Some(Dates::MonthFirst), "month first")];
    choice(ui, label(Setting::Dates), "How to read 03/04/2025.", &mut options.dates, orders);
}

pub(super) fn row<T>(ui: &mut Ui, name: &str, meaning: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        ui.allocate_ui(vec2(LABEL_WIDTH, ui.available_height()), |ui| {
            ui.set_width(LABEL_WIDTH);
            ui.add(egui::Label::new(name).truncate()).on_hover_text(meaning);
        });
        controls(ui)
    });
    row.inner
}

pub(super) fn choice<'a, T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    meaning: &str,
    value: &mut T,
    offers: impl IntoIterator<Item = (T, &'a str)>,
) {
    row(ui, name, meaning, |ui| drop_down(ui, name, LIST_WIDTH, value, offers));
}

pub(super) fn drop_down<'a, T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    offers: impl IntoIterator<Item = (T, &'a str)>,
) {
    let offers: Vec<(T, &str)> = offers.into_iter().collect();
    let current = offers.iter().find(|(offer, _)| offer == value).map_or("", |(_, title)| title);
    let list =
        ComboBox::from_id_salt(name).width(width).truncate().selected_text(abridged(current)).show_ui(ui, |ui| {
            for (offer, title) in offers {
                ui.selectable_value(value, offer, abridged(title));
            }
        });
    list.response.accessible_name(name);
}

/// The start of a text, on one line.
pub(super) fn abridged(text: &str) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(MOST_LETTERS).collect();
    if letters.next().is_some() { start + "…" } else { start }
}
