//! The menus from which a value is chosen.

use egui::containers::menu::{self, MenuState, SubMenu};
use egui::{Align2, Popup, Rect, Response, Role, ScrollArea, Sense, TextStyle, Ui, WidgetInfo, vec2};
use quisim_picture::Symbol;
use quisim_picture::{Color, Font};

use crate::widgets::{paint, style};

pub(super) struct Entry<T> {
    value: T,
    title: String,
    help: &'static str,
}

impl<T> Entry<T> {
    pub fn new(value: T, title: impl Into<String>, help: &'static str) -> Self {
        Self { value, title: title.into(), help }
    }
}

/// A small button beside a field. Gives what was chosen.
pub(super) fn chevron<T>(ui: &mut Ui, name: &str, entries: impl FnOnce() -> Vec<Entry<T>>) -> Option<T> {
    let button = square_button(ui, style::theme(ui.ctx()).field, name, Role::ComboBox);
    paint_chevron(ui, button.rect);
    list(ui, &button, entries)
}

/// The same for one of the built-in pictures.
pub(super) fn pictures(ui: &mut Ui, name: &str) -> Option<&'static Symbol> {
    let button = square_button(ui, style::theme(ui.ctx()).field, name, Role::ComboBox);
    paint_chevron(ui, button.rect);
    let popup = Popup::menu(&button).width(370.0);
    popup.show(|ui| ui.vertical(crate::widgets::symbols::grid).inner)?.inner
}

/// Fills its row, and shows the present choice.
pub(super) fn dropdown<T>(
    ui: &mut Ui,
    name: &str,
    current: &str,
    entries: impl FnOnce() -> Vec<Entry<T>>,
) -> Option<T> {
    let button = plate(ui, ui.available_width(), style::theme(ui.ctx()).field, name, Role::ComboBox);
    ui.ctx().accesskit_node_builder(button.id, |node| node.set_value(current));
    let (rect, font) = (button.rect, TextStyle::Body.resolve(ui.style()));
    let text = quisim_picture::text::elide(current, Font::Regular, font.size, rect.width() - 28.0);
    ui.painter().text(rect.left_center() + vec2(7.0, 0.0), Align2::LEFT_CENTER, text, font, ui.visuals().text_color());
    paint_chevron(ui, rect.with_min_x(rect.right() - 24.0));
    list(ui, &button, entries)
}

fn list<T>(ui: &mut Ui, button: &Response, entries: impl FnOnce() -> Vec<Entry<T>>) -> Option<T> {
    let entry = |ui: &mut Ui, Entry { value, title, help }: Entry<T>| {
        let response = ui.button(title);
        if help.is_empty() { response } else { response.on_hover_text(help) }.clicked().then_some(value)
    };
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = 0.7 * ui.ctx().content_rect().height();
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        area.show(ui, |ui| entries().into_iter().fold(None, |chosen, it| entry(ui, it).or(chosen))).inner
    };
    // A popup would close the menu that this form is in.
    let is_in_menu = menu::is_in_menu(ui);
    // The list closes a frame after the choice, or the menu would take that click for one outside itself.
    if is_in_menu && ui.data_mut(|data| data.remove_temp::<bool>(button.id)).is_some() {
        MenuState::from_ui(ui, |state, _| state.open_item = None);
    }
    let shown = if is_in_menu { SubMenu::new().show(ui, button, contents) } else { Popup::menu(button).show(contents) };
    let choice = shown?.inner?;
    if is_in_menu {
        ui.data_mut(|data| data.insert_temp(button.id, true));
    }
    ui.ctx().request_repaint();
    Some(choice)
}

fn paint_chevron(ui: &Ui, square: Rect) {
    let points = [vec2(-4.0, -2.0), vec2(0.0, 2.0), vec2(4.0, -2.0)].map(|offset| square.center() + offset);
    ui.painter().line(points.into(), (1.5, ui.visuals().weak_text_color()));
}

pub(super) fn square_button(ui: &mut Ui, color: Color, name: &str, role: Role) -> Response {
    plate(ui, 24.0, color, name, role)
}

fn plate(ui: &mut Ui, width: f32, color: Color, name: &str, role: Role) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 24.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    let stroke = ui.style().interact(&response).bg_stroke;
    ui.painter().rect(rect, style::RADIUS, paint::color(color), stroke, egui::StrokeKind::Inside);
    response
}
