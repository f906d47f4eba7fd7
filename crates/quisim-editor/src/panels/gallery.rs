//! The examples, each with a picture and a sentence.

use egui::{Context, CursorIcon, Key, Rect, Role, ScrollArea, Sense, StrokeKind, TextEdit, Ui, WidgetInfo, vec2};
use quisim_core::declaration::Side;
use quisim_core::graph::Level;
use quisim_core::model::Draft;
use quisim_examples::{ALL, Example};
use quisim_picture::scene::{Lens, Plans, Scene};
use quisim_picture::{Cast, live::Sight};
use quisim_picture::{Font, Picture, Shape, Theme};

use crate::widgets;
use crate::widgets::paint::{Transform, color};
use crate::widgets::quick_list::Outcome;
use crate::widgets::search::{self, Terms};
use crate::widgets::style;

const LEAST_CARD_WIDTH: f32 = 270.0;
const PICTURE_HEIGHT: f32 = 150.0;
const CARD_HEIGHT: f32 = PICTURE_HEIGHT + 88.0;
const GAP: f32 = 12.0;

struct Thumbnail {
    shapes: Vec<Shape>,
    bounds: quisim_picture::Rect,
    is_dark: bool,
}

impl Thumbnail {
    fn new(example: &Example, theme: &Theme) -> Self {
        let draft = &Draft::new(example.text);
        let (level, cast) = (&Level::of(&draft.diagram, None), &Cast::of(&draft.diagram));
        if example.is_dressed() {
            let scene = Scene::new(&draft.diagram, cast, &Plans::default());
            let (sight, bounds) = (
                Sight { draft, level, cast, live: None, results: None, is_stale: false },
                scene.bounds().unwrap_or_default(),
            );
            return Self {
                shapes: scene.shapes(&sight, Lens { theme, least_type: 28.0, visible: bounds }),
                bounds,
                is_dark: theme.is_dark,
            };
        }
        let diagram = level.diagram.clone();
        let mut picture = Picture::of(&diagram);
        // Notes and an unwired Steering block would only make the rest smaller.
        for (view, block) in picture.blocks.iter_mut().zip(&diagram.blocks) {
            let is_linked = Side::ALL.iter().flat_map(|&side| block.ports(side)).any(|port| !port.links.is_empty());
            view.is_visible &= is_linked;
        }
        let shapes = picture.shapes(&diagram, theme, |block, shapes| {
            picture.blocks[block].body_shapes(&diagram.blocks[block], theme, shapes)
        });
        Self { shapes, bounds: picture.bounds().unwrap_or_default(), is_dark: theme.is_dark }
    }
}

pub(crate) struct Gallery {
    /// Each thumbnail is made when it first comes into sight.
    thumbnails: Vec<Option<Thumbnail>>,
    terms: Vec<Terms>,
    query: String,
}

impl Gallery {
    pub fn new() -> Self {
        let terms = ALL.iter().map(Terms::of_example).collect();
        Self { thumbnails: ALL.iter().map(|_| None).collect(), terms, query: String::new() }
    }

    pub fn show(&mut self, ctx: &Context) -> Outcome<&'static Example> {
        let response = widgets::dialog(ctx, "Examples", 1160.0, |ui| {
            let field = TextEdit::singleline(&mut self.query).hint_text("Search by title, topic or file name");
            let field = ui.add(widgets::field(field)).accessible_name("Search examples");
            let found = search::find(&self.query, self.terms.iter());
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let entered = found.first().filter(|_| is_entered).map(|&best| &ALL[best]);
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let height = (ctx.content_rect().height() - 224.0).max(80.0);
            let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height);
            let list = if field.changed() { list.vertical_scroll_offset(0.0) } else { list };
            let chosen = list.show(ui, |ui| self.sections(ui, &found)).inner;
            if widgets::answers(ui, &["Close"]).is_some() {
                ui.close();
            }
            chosen.or(entered)
        });
        if response.should_close() { Outcome::Dismissed } else { response.inner.map_or(Outcome::Open, Outcome::Chosen) }
    }

    /// The hits of a search stand together, the best first, as Enter opens that.
    fn sections(&mut self, ui: &mut Ui, found: &[usize]) -> Option<&'static Example> {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let columns = (ui.available_width() / (LEAST_CARD_WIDTH + GAP)).floor().max(1.0);
        let width = (ui.available_width() / columns - GAP).floor();
        let (is_search, mut chosen) = (!self.query.trim().is_empty(), None);
        if found.is_empty() {
            widgets::note(ui, "No example has these words.");
        }
        for section in found.chunk_by(|&a, &b| is_search || ALL[a].section == ALL[b].section) {
            if !is_search {
                ui.label(widgets::bold(ALL[section[0]].section).size(15.0));
            }
            for row in section.chunks(columns as usize) {
                ui.horizontal(|ui| {
                    for &index in row {
                        let is_clicked = card(ui, width, &ALL[index], &mut self.thumbnails[index]);
                        chosen = chosen.or(is_clicked.then_some(&ALL[index]));
                    }
                });
            }
        }
        chosen
    }
}

/// Tells whether it was clicked.
fn card(ui: &mut Ui, width: f32, example: &Example, thumbnail: &mut Option<Thumbnail>) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CARD_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, example.title()));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(rect) {
        let theme = style::theme(ui.ctx());
        thumbnail.take_if(|thumbnail| thumbnail.is_dark != theme.is_dark);
        let thumbnail = thumbnail.get_or_insert_with(|| Thumbnail::new(example, theme));
        let painter = ui.painter_at(rect);
        let frame = Rect::from_min_size(rect.min, vec2(width, PICTURE_HEIGHT));
        painter.rect_filled(rect, 8.0, color(theme.panel));
        painter.rect_filled(frame, egui::CornerRadius { nw: 8, ne: 8, sw: 0, se: 0 }, color(theme.canvas));
        Transform::fitting(thumbnail.bounds, frame.shrink(10.0), 0.01..=0.6).paint(&painter, &thumbnail.shapes);
        let mut place = frame.left_bottom() + vec2(12.0, 9.0);
        for (text, font, size, ink) in [
            (example.title(), Font::Bold, 13.0, theme.text),
            (example.summary(), Font::Regular, 12.0, theme.muted_text),
        ] {
            let galley = painter.layout(text.to_owned(), style::font(font, size), color(ink), width - 24.0);
            painter.galley(place, galley.clone(), color(ink));
            place.y += galley.size().y + 4.0;
        }
        let edge = if response.hovered() || response.has_focus() {
            (2.0, color(theme.accent))
        } else {
            (1.0, color(theme.border))
        };
        painter.rect_stroke(rect, 8.0, edge, StrokeKind::Inside);
    }
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
