//! Pages of the manual in a window beside the model, so that their steps can be followed while reading.
//!
//! egui_commonmark lags behind egui, so this draws the little Markdown that the pages use, without their images.

use egui::{Context, Frame, Id, Label, Rect, RichText, ScrollArea, Ui, Window, vec2};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use quisim_docs::Page;
use quisim_picture::Font;

use crate::widgets::{self, highlight, style};

const WIDTH: f32 = 400.0;
const SIZE: f32 = 13.0;
const MARKER_WIDTH: f32 = 20.0;

#[derive(Clone, Default)]
struct Words {
    text: String,
    is_bold: bool,
    is_italic: bool,
    is_code: bool,
    /// The file that they link to.
    link: Option<String>,
}

enum Part {
    Heading(HeadingLevel, Vec<Words>),
    /// With its marker, if it is an item of a list.
    Paragraph(Option<String>, Vec<Words>),
    Code(String),
    Row(Vec<Vec<Words>>),
}

fn parse(markdown: &str) -> Vec<Part> {
    let (mut parts, mut line, mut cells) = (Vec::new(), Vec::<Words>::new(), Vec::new());
    let (mut look, mut number, mut marker, mut is_image) = (Words::default(), None, None, false);
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Image { .. }) => is_image = true,
            Event::End(TagEnd::Image) => is_image = false,
            _ if is_image => {}
            Event::Text(text) => line.push(Words { text: text.into_string(), ..look.clone() }),
            Event::Code(text) => line.push(Words { text: text.into_string(), is_code: true, ..look.clone() }),
            Event::SoftBreak | Event::HardBreak => line.push(Words { text: " ".to_owned(), ..Words::default() }),
            Event::Start(Tag::Strong | Tag::TableHead) => look.is_bold = true,
            Event::End(TagEnd::Strong) => look.is_bold = false,
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => look.is_italic ^= true,
            Event::Start(Tag::Link { dest_url, .. }) => look.link = dest_url.split('#').next().map(str::to_owned),
            Event::End(TagEnd::Link) => look.link = None,
            Event::Start(Tag::List(first)) => number = first,
            Event::Start(Tag::Item) => {
                marker = Some(number.map_or("•".to_owned(), |number| format!("{number}.")));
                number = number.map(|number| number + 1);
            }
            Event::End(TagEnd::Heading(level)) => parts.push(Part::Heading(level, std::mem::take(&mut line))),
            Event::End(TagEnd::Paragraph | TagEnd::Item) if !line.is_empty() => {
                parts.push(Part::Paragraph(marker.take(), std::mem::take(&mut line)));
            }
            Event::End(TagEnd::CodeBlock) => parts.push(Part::Code(line.drain(..).map(|it| it.text).collect())),
            Event::End(TagEnd::TableCell) => cells.push(std::mem::take(&mut line)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                parts.push(Part::Row(std::mem::take(&mut cells)));
                look.is_bold = false;
            }
            _ => {}
        }
    }
    parts
}

#[derive(Default)]
pub(crate) struct Manual(Option<(&'static Page, Vec<Part>)>);

impl Manual {
    pub fn open(&mut self, page: &'static Page) {
        self.0 = Some((page, parse(page.markdown)));
    }

    pub fn show(&mut self, ctx: &Context) {
        let Some((page, parts)) = &self.0 else { return };
        // It lies over the canvas's right edge, as the steps need the palette and the properties.
        let screen = ctx.content_rect();
        let corner = screen.right_top() + vec2(-WIDTH - 330.0, 90.0);
        let place = Rect::from_min_size(corner, vec2(WIDTH, 0.55 * screen.height()));
        let (mut is_open, mut wanted) = (true, None);
        Window::new(widgets::bold("Help")).id(Id::unique("manual")).default_rect(place).open(&mut is_open).show(
            ctx,
            |ui| {
                ScrollArea::vertical().id_salt(page.file).auto_shrink(false).show(ui, |ui| {
                    ui.spacing_mut().interact_size.y = 18.0;
                    parts.iter().for_each(|it| part(ui, it, &mut wanted));
                });
            },
        );
        self.0.take_if(|_| !is_open);
        wanted.into_iter().for_each(|page| self.open(page));
    }
}

fn part(ui: &mut Ui, part: &Part, wanted: &mut Option<&'static Page>) {
    match part {
        Part::Heading(level, words) => {
            let text: String = words.iter().map(|words| &*words.text).collect();
            ui.add_space(6.0);
            ui.label(widgets::bold(text).size(if *level == HeadingLevel::H1 { 18.0 } else { 15.0 }));
        }
        Part::Paragraph(None, words) => line(ui, words, wanted),
        Part::Paragraph(Some(marker), words) => {
            ui.horizontal_top(|ui| {
                ui.add_sized([MARKER_WIDTH, 18.0], Label::new(marker));
                ui.vertical(|ui| line(ui, words, wanted));
            });
        }
        Part::Code(code) => {
            Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(style::RADIUS).inner_margin(8).show(
                ui,
                |ui| {
                    ui.take_available_width();
                    ui.add(Label::new(highlight::model(ui, code.trim_end())).wrap());
                    if ui.small_button("Copy").clicked() {
                        ui.ctx().copy_text(code.clone());
                    }
                },
            );
        }
        Part::Row(cells) => {
            ui.columns(cells.len(), |columns| columns.iter_mut().zip(cells).for_each(|(ui, it)| line(ui, it, wanted)));
            ui.separator();
        }
    }
}

fn line(ui: &mut Ui, line: &[Words], wanted: &mut Option<&'static Page>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
        for words in line {
            let font = if words.is_bold { Font::Bold } else { Font::Regular };
            let text = RichText::new(&words.text);
            let text = if words.is_code { text.code() } else { text.font(style::font(font, SIZE)) };
            let text = if words.is_italic { text.italics() } else { text };
            match words.link.as_ref().map(|file| (file, quisim_docs::find(file))) {
                Some((_, Some(page))) => *wanted = wanted.or(ui.link(text).clicked().then_some(page)),
                Some((file, None)) => _ = ui.label(text).on_hover_text(format!("See docs/{file} in the manual.")),
                None => _ = ui.label(text),
            }
        }
    });
}
