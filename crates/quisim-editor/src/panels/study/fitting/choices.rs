//! What the user says about a file and which of its values are wanted.

use egui::{CollapsingHeader, Sense, Ui};
use quisim_core::base::setting::Setting;
use quisim_core::io::data::{Options, Query};

use super::work::{Data, Read};
use crate::panels::study::data_origin::{self, choice, drop_down, label, row};
use crate::widgets;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Choices {
    pub options: Options,
    pub query: Query,
    /// The column whose values make groups, and the group that is fitted.
    pub by: Option<usize>,
    pub group: String,
}

/// Whether it is under "More choices".
pub(super) fn is_folded(setting: Setting) -> bool {
    !matches!(setting, Setting::Sheet | Setting::Column)
}

impl Choices {
    pub fn show(&mut self, ui: &mut Ui, data: &Data, shows_more: &mut bool) {
        let shown = data.read.as_ref().and_then(|read| read.sheet.name.as_ref());
        data_origin::sheets(ui, &mut self.options, &data.sheets, shown);
        if let Some(read) = &data.read {
            choice(ui, label(Setting::Column), "The measurements to fit.", &mut self.query.column, columns(read));
            self.conditions(ui, read);
        }
        let more = CollapsingHeader::new("More choices").open(Some(*shows_more)).show_unindented(ui, |ui| {
            data.read.iter().for_each(|read| self.selection(ui, read, &data.groups));
            data_origin::conventions(ui, &mut self.options, &mut self.query.times);
        });
        *shows_more ^= more.header_response.clicked();
    }

    fn conditions(&mut self, ui: &mut Ui, read: &Read) {
        self.query.filters.retain_mut(|(column, value)| {
            let name = format!("{} is", read.sheet.columns[*column].name);
            row(ui, &name, "Only the rows with this value count.", |ui| {
                let values = read.values[*column].iter().map(|value| (value.clone(), shown_value(value)));
                drop_down(ui, &name, data_origin::LIST_WIDTH, value, values);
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
}

fn columns(read: &Read) -> impl Iterator<Item = (usize, &str)> {
    read.sheet.columns.iter().map(|column| column.name.as_str()).enumerate()
}

fn shown_value(value: &str) -> &str {
    if value.is_empty() { "(empty)" } else { value }
}
