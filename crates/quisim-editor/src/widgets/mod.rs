//! Small controls that several panels share.

pub(crate) mod completions;
#[cfg_attr(target_family = "wasm", path = "browser_file_chooser.rs")]
pub(crate) mod file_chooser;
pub(crate) mod highlight;
pub(crate) mod paint;
pub(crate) mod quick_list;
pub(crate) mod search;
pub(crate) mod style;
pub(crate) mod symbols;
mod textures;
pub(crate) mod viewport;

use egui::AtomExt;
use egui::text::{CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Button, Color32, Context, Frame, Id, Key, Layout, Margin, Modal, ModalResponse, Modifiers, Rect,
    Response, RichText, Role, Sense, StrokeKind, TextEdit, TextStyle, Ui, WidgetInfo, pos2, vec2,
};
use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::declaration::Declaration;
use quisim_picture::Color;
use quisim_picture::{Font, Shape};

use self::style::RADIUS;
use crate::widgets::paint::{Transform, color};
use crate::widgets::quick_list::Outcome;

pub(crate) const ROW_HEIGHT: f32 = 26.0;

/// One line of a list.
pub(crate) struct Row<'a> {
    pub icon: Option<&'a Declaration>,
    pub title: &'a str,
    pub detail: &'a str,
    /// Stands at the right edge.
    pub shortcut: &'a str,
    pub is_current: bool,
}

impl Row<'_> {
    pub fn show(&self, ui: &mut Ui, sense: Sense) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.title));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let theme = style::theme(ui.ctx());
        if self.is_current || response.has_focus() {
            ui.painter().rect_filled(rect, RADIUS, color(theme.accent_fill));
        } else if response.hovered() {
            ui.painter().rect_filled(rect, RADIUS, color(theme.hover));
        }
        let mut left = rect.left() + 6.0;
        if let Some(declaration) = self.icon {
            block_icon(ui, Rect::from_center_size(pos2(left + 8.0, rect.center().y), vec2(20.0, 20.0)), declaration);
            left += 26.0;
        }
        let (small, muted) = (TextStyle::Small.resolve(ui.style()), color(theme.muted_text));
        let end = rect.right_center() - vec2(8.0, 0.0);
        let right = ui.painter().text(end, Align2::RIGHT_CENTER, self.shortcut, small.clone(), muted).left();
        for (text, font, ink) in
            [(self.title, TextStyle::Body.resolve(ui.style()), color(theme.text)), (self.detail, small, muted)]
        {
            if text.is_empty() || right - left < 30.0 {
                continue;
            }
            let job = LayoutJob {
                wrap: TextWrapping::truncate_at_width(right - left),
                ..LayoutJob::simple_singleline(text.into(), font, ink)
            };
            let galley = ui.painter().layout_job(job);
            let size = galley.size();
            ui.painter().galley(pos2(left, rect.center().y - size.y / 2.0), galley, ink);
            left += (size.x + 12.0).max(100.0);
        }
        response
    }
}

/// A block type's icon on a tile in its group's colour.
pub(crate) fn block_icon(ui: &Ui, tile: Rect, declaration: &Declaration) {
    let colors = style::theme(ui.ctx()).group(declaration.group);
    let tile = Transform::IDENTITY.rect_to_canvas(tile);
    let mut shapes = vec![Shape::filled(tile, tile.width() / 4.0, colors.fill)];
    quisim_picture::icon(declaration, tile.expand(-tile.width() * 0.13), colors.icon, &mut shapes);
    Transform::IDENTITY.paint(ui.painter(), &shapes);
}

/// A block type's icon, name and summary.
pub(crate) fn block_heading(ui: &mut Ui, declaration: &Declaration, name: &str) {
    ui.horizontal(|ui| {
        let (_, tile) = ui.allocate_space(vec2(26.0, 26.0));
        block_icon(ui, tile, declaration);
        ui.heading(name);
    });
    note(ui, declaration.summary);
}

/// Gives the index of the tab that was clicked.
pub(crate) fn tabs(ui: &mut Ui, titles: &[&str], current: usize) -> Option<usize> {
    let theme = style::theme(ui.ctx());
    let mut clicked = None;
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.add_space(4.0);
        for (index, &title) in titles.iter().enumerate() {
            let width =
                ui.painter().layout_no_wrap(title.into(), style::font(Font::Bold, 13.0), Color32::PLACEHOLDER).size().x;
            let (rect, response) = ui.allocate_exact_size(vec2(width + 20.0, 34.0), Sense::click());
            let is_current = index == current;
            response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_current, title));
            if response.has_focus() {
                ui.painter().rect_filled(rect.shrink(3.0), RADIUS, color(theme.accent_fill));
            }
            let ink = if is_current || response.hovered() { theme.text } else { theme.muted_text };
            let font = style::font(if is_current { Font::Bold } else { Font::Regular }, 13.0);
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, title, font, color(ink));
            if is_current {
                ui.painter().hline(rect.x_range().shrink(9.0), rect.bottom() - 1.5, (2.0, color(theme.accent)));
            }
            clicked = clicked.or(response.clicked().then_some(index));
        }
    });
    ui.painter().hline(ui.max_rect().x_range(), row.response.rect.bottom(), (1.0, color(theme.border)));
    clicked
}

/// The small capitals above a part of a panel.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    ui.label(section_title(title));
}

pub(crate) fn section_title(title: &str) -> RichText {
    RichText::new(title.to_uppercase()).font(style::font(Font::Bold, 10.5)).weak()
}

pub(crate) fn note(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Label::new(RichText::new(text).size(12.0).weak()).wrap())
}

pub(crate) fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).font(style::font(Font::Bold, 13.0))
}

/// A text field of the common height that fills its row.
pub(crate) fn field(editor: TextEdit<'_>) -> TextEdit<'_> {
    editor.margin(Margin::symmetric(7, 4)).desired_width(f32::INFINITY)
}

pub(crate) fn select_all(ctx: &Context, field: Id, text: &str) {
    let mut state = TextEdit::load_state(ctx, field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::select_all_str(text)));
    state.store(ctx, field);
}

pub(crate) fn switch(ui: &mut Ui, is_on: bool, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(32.0, 24.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Switch, true, is_on, name));
    let theme = style::theme(ui.ctx());
    let track = rect.shrink2(vec2(0.0, 3.0));
    ui.painter().rect_filled(track, 9.0, color(if is_on { theme.accent } else { theme.block_border }));
    let x = if is_on { track.right() - 9.0 } else { track.left() + 9.0 };
    ui.painter().circle_filled(pos2(x, track.center().y), 7.0, color(quisim_picture::Theme::LIGHT.field));
    if response.has_focus() {
        ui.painter().rect_stroke(track.expand(2.0), 11.0, (1.5, color(theme.accent)), StrokeKind::Middle);
    }
    response
}

/// A frameless button with one symbol. Its name is its tooltip too.
pub(crate) fn symbol_button(ui: &mut Ui, symbol: &str, name: &str, sense: Sense) -> Response {
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(3.0, 2.0);
        let button = Button::new(RichText::new(symbol).weak()).frame_when_inactive(false).min_size(vec2(20.0, 22.0));
        ui.add(button.sense(sense)).accessible_name(name).on_hover_text(name)
    })
    .inner
}

/// The place before a menu entry.
pub(crate) fn tick(is_on: bool) -> egui::Atom<'static> {
    (if is_on { "✓" } else { "" }).atom_size(vec2(13.0, 16.0))
}

pub(crate) fn main_button(ctx: &Context, text: &str) -> Button<'static> {
    let theme = style::theme(ctx);
    Button::new(bold(text).color(color(theme.on_accent))).fill(color(theme.accent))
}

/// A sentence along the lower edge of the canvas. It takes its room from that, and so covers no block.
pub(crate) fn bar(ui: &mut Ui, name: &str, sentence: &str, [fill, edge]: [Color; 2]) -> Response {
    let frame = Frame::new().fill(color(fill)).inner_margin(Margin::symmetric(14, 5));
    let shown = egui::Panel::bottom(egui::Id::unique(name)).frame(frame).resizable(false).show(ui, |ui| {
        let label = ui.add(egui::Label::new(sentence).wrap().sense(Sense::click()));
        ui.ctx().accesskit_node_builder(label.id, |node| node.set_live(egui::accesskit::Live::Polite));
        label
    });
    let rect = shown.response.rect;
    ui.painter().with_clip_rect(rect).rect_filled(rect.with_max_x(rect.left() + 4.0), 0.0, color(edge));
    shown.inner
}

/// A sunken area for a list or a figure.
pub(crate) fn well(ui: &Ui) -> Frame {
    let stroke = ui.visuals().window_stroke;
    Frame::new().fill(ui.visuals().extreme_bg_color).stroke(stroke).corner_radius(RADIUS).inner_margin(4)
}

pub(crate) fn dialog<T>(
    ctx: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> ModalResponse<T> {
    let frame = Frame::window(&ctx.global_style()).inner_margin(18);
    Modal::new(Id::unique(("dialog", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.0).max(100.0));
        ui.heading(title);
        ui.add_space(4.0);
        contents(ui)
    })
}

/// A dialog with one field.
pub(crate) fn ask_for_text(
    ctx: &Context,
    [title, explanation, name, verb]: [&str; 4],
    text: &mut String,
    problem: Option<&str>,
) -> Outcome<()> {
    let response = dialog(ctx, title, 460.0, |ui| {
        ui.label(explanation);
        let entry = ui.add(field(TextEdit::singleline(text).hint_text(name))).accessible_name(name);
        let is_entered = entry.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
            entry.request_focus();
            select_all(ctx, entry.id, text);
        }
        problem.into_iter().for_each(|problem| _ = ui.colored_label(ui.visuals().error_fg_color, problem));
        answers(ui, &[verb, "Cancel"]).or(is_entered.then_some(0))
    });
    match response.inner {
        Some(0) => Outcome::Chosen(()),
        None if !response.should_close() => Outcome::Open,
        _ => Outcome::Dismissed,
    }
}

/// The buttons at the foot of a dialog. The first is the main one, and has the focus while nothing else does.
pub(crate) fn answers(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let row =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
            let mut clicked = None;
            for (index, &label) in labels.iter().enumerate() {
                let button = if index == 0 { main_button(ui.ctx(), label) } else { Button::new(label) };
                let response = ui.add(button.min_size(vec2(64.0, 28.0)));
                if index == 0 && !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
                    response.request_focus();
                }
                clicked = clicked.or(response.clicked().then_some(index));
            }
            clicked
        });
    row.inner
}

/// Moves through a list with the up and down keys, and tells whether it did.
pub(crate) fn step_with_arrows(ui: &Ui, current: &mut usize, count: usize) -> bool {
    let [up, down] = [Key::ArrowUp, Key::ArrowDown]
        .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
    if count > 0 {
        *current = (*current + down + up * (count - 1)) % count;
    }
    up + down > 0
}

/// A tooltip without delay, which also shows during a drag.
pub(crate) fn tip_at_pointer(ui: &Ui, text: &str) {
    let Some(pointer) = ui.ctx().pointer_latest_pos() else { return };
    let area =
        egui::Area::new(Id::unique(("tip", text))).order(egui::Order::Tooltip).interactable(false).fade_in(false);
    area.fixed_pos(pointer + vec2(14.0, 18.0)).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            ui.label(text);
        });
    });
}

pub(crate) fn severity_color(ui: &Ui, diagnostic: &Diagnostic) -> Color32 {
    if diagnostic.is_error() { ui.visuals().error_fg_color } else { ui.visuals().warn_fg_color }
}

/// A message with a full stop. Its first letter stays as it is, since it may belong to an id.
pub(crate) fn sentence(message: &str) -> String {
    if message.ends_with(['.', '?', '!']) { message.to_owned() } else { format!("{message}.") }
}
