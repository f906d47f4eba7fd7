//! What the user says about a file and which of its values are wanted.

use egui::{CollapsingHeader, ComboBox, Sense, Ui, vec2};
use quisim_core::data::{Dates, Decimal, Options, Query, Setting, Times};

use super::grid::abridged;
use super::work::{Data, Read};
use crate::widgets;

const LABEL_WIDTH: f32 = 110.0;
const AUTOMATIC: &str = "as the file shows";

#[derive(Clone, Default, PartialEq)]
pub(super) struct Choices {
    pub options: Options,
    pub query: Query,
    /// The column whose values make groups, and the group that is fitted.
    pub by: Option<usize>,
    pub group: String,
}

/// As messages name it.
pub(super) fn name(setting: Setting) -> &'static str {
    match setting {
        Setting::Sheet => "“Sheet”",
        Setting::Column => "“Column”",
        Setting::Decimal => "“Decimal mark”",
        Setting::Dates => "“Dates”",
        Setting::Times => "“Times are”",
        Setting::WithinDay => "“Within each day”",
    }
}

fn label(setting: Setting) -> &'static str {
    name(setting).trim_matches(['“', '”'])
}

/// Whether it is under "More choices".
pub(super) fn is_folded(setting: Setting) -> bool {
    !matches!(setting, Setting::Sheet | Setting::Column)
}

impl Choices {
    pub fn show(&mut self, ui: &mut Ui, data: &Data, shows_more: &mut bool) {
        if data.sheets.len() > 1 {
            let before = self.options.sheet.clone().or_else(|| data.read.as_ref()?.sheet.name.clone());
            let (mut sheet, sheets) = (before.clone(), data.sheets.iter().map(|name| (Some(name.clone()), &**name)));
            choice(ui, label(Setting::Sheet), "The workbook's sheet to read.", &mut sheet, sheets);
            if sheet != before {
                self.options.sheet = sheet;
            }
        }
        if let Some(read) = &data.read {
            choice(ui, label(Setting::Column), "The measurements to fit.", &mut self.query.column, columns(read));
            self.conditions(ui, read);
        }
        let more = CollapsingHeader::new("More choices").open(Some(*shows_more)).show_unindented(ui, |ui| {
            data.read.iter().for_each(|read| self.selection(ui, read, &data.groups));
            self.conventions(ui);
        });
        *shows_more ^= more.header_response.clicked();
    }

    fn conditions(&mut self, ui: &mut Ui, read: &Read) {
        self.query.filters.retain_mut(|(column, value)| {
            let name = format!("{} is", read.sheet.columns[*column].name);
            row(ui, &name, "Only the rows with this value count.", |ui| {
                let values = read.values[*column].iter().map(|value| (value.clone(), shown_value(value)));
                drop_down(ui, &name, value, values);
                !widgets::symbol_button(ui, "✕", &format!("Remove the condition that {name} {value}"), Sense::CLICK)
                    .clicked()
            })
        });
        let is_free =
            |index: usize| index != self.query.column && self.query.filters.iter().all(|(used, _)| *used != index);
        let free = columns(read).filter(|(index, _)| is_free(*index) && !read.values[*index].is_empty());
        let (mut added, free) = (None, free.map(|(index, name)| (Some(index), name)));
        let offers = [(None, "add a condition…")].into_iter().chain(free);
        choice(ui, "Only rows where", "Leaves out rows by another column.", &mut added, offers);
        self.query.filters.extend(added.map(|column| (column, read.values[column][0].clone())));
    }

    fn selection(&mut self, ui: &mut Ui, read: &Read, groups: &[(String, usize)]) {
        let or_none = || [(None, "none")].into_iter().chain(columns(read).map(|(index, name)| (Some(index), name)));
        choice(ui, "Group by", "Fits the rows of each value in this column apart.", &mut self.by, or_none());
        if self.by.is_some() && !groups.is_empty() {
            let titles: Vec<_> =
                groups.iter().map(|(value, count)| format!("{} ({count})", shown_value(value))).collect();
            let offers = groups.iter().zip(&titles).map(|((value, _), title)| (value.clone(), &**title));
            choice(ui, "Group", "The group whose fits are shown.", &mut self.group, offers);
        }
        let meaning =
            "A 1, true or yes in this column marks a lower bound, such as the patience of a caller who was served.";
        choice(ui, "Censored by", meaning, &mut self.query.censored, or_none());
        let name = label(Setting::WithinDay);
        row(ui, name, "Leaves out the gaps from one day's last timestamp to the next day's first.", |ui| {
            self.query.within_day ^= widgets::switch(ui, self.query.within_day, name).clicked();
        });
    }

    fn conventions(&mut self, ui: &mut Ui) {
        let times = [(None, AUTOMATIC), (Some(Times::Durations), "durations"), (Some(Times::Timestamps), "timestamps")];
        let meaning = "Durations are fitted as they are, and timestamps by the gaps between them.";
        choice(ui, label(Setting::Times), meaning, &mut self.query.times, times);
        let marks =
            [(None, AUTOMATIC), (Some(Decimal::Point), "point: 1,234.5"), (Some(Decimal::Comma), "comma: 1.234,5")];
        choice(ui, label(Setting::Decimal), "The other mark groups thousands.", &mut self.options.decimal, marks);
        let orders =
            [(None, AUTOMATIC), (Some(Dates::DayFirst), "day first"), (Some(Dates::MonthFirst), "month first")];
        choice(ui, label(Setting::Dates), "How to read 03/04/2025.", &mut self.options.dates, orders);
    }
}

fn columns(read: &Read) -> impl Iterator<Item = (usize, &str)> {
    read.sheet.columns.iter().map(|column| column.name.as_str()).enumerate()
}

fn shown_value(value: &str) -> &str {
    if value.is_empty() { "(empty)" } else { value }
}

fn row<T>(ui: &mut Ui, name: &str, meaning: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        ui.allocate_ui(vec2(LABEL_WIDTH, ui.available_height()), |ui| {
            ui.set_width(LABEL_WIDTH);
            ui.add(egui::Label::new(name).truncate()).on_hover_text(meaning);
        });
        controls(ui)
    });
    row.inner
}

fn choice<'a, T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    meaning: &str,
    value: &mut T,
    offers: impl IntoIterator<Item = (T, &'a str)>,
) {
    row(ui, name, meaning, |ui| drop_down(ui, name, value, offers));
}

fn drop_down<'a, T: PartialEq>(ui: &mut Ui, name: &str, value: &mut T, offers: impl IntoIterator<Item = (T, &'a str)>) {
    let offers: Vec<(T, &str)> = offers.into_iter().collect();
    let current = offers.iter().find(|(offer, _)| offer == value).map_or("", |(_, title)| title);
    let list =
        ComboBox::from_id_salt(name).width(180.0).truncate().selected_text(abridged(current)).show_ui(ui, |ui| {
            for (offer, title) in offers {
                ui.selectable_value(value, offer, abridged(title));
            }
        });
    list.response.accessible_name(name);
}
