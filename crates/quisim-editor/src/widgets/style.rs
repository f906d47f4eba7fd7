//! Dresses egui in Quisim's fonts and themes.

use std::sync::Arc;

use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, Style, TextStyle, vec2,
};
use quisim_picture::{Color, Font, Theme};

pub(crate) const RADIUS: u8 = 5;

pub(crate) fn theme(ctx: &Context) -> &'static Theme {
    if ctx.theme() == egui::Theme::Dark { &Theme::DARK } else { &Theme::LIGHT }
}

pub(crate) fn color(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub(crate) fn font(font: Font, size: f32) -> FontId {
    let family = match font {
        Font::Regular => FontFamily::Proportional,
        Font::Bold => FontFamily::Name("bold".into()),
        Font::Mono => FontFamily::Monospace,
    };
    FontId::new(size, family)
}

pub(crate) fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(egui::Theme::Light, |style| dress(style, &Theme::LIGHT));
    ctx.style_mut_of(egui::Theme::Dark, |style| dress(style, &Theme::DARK));
    // The interface's scale is a setting with commands of its own.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let fallbacks = [("fallback", quisim_assets::FALLBACK_FONT), ("emoji", quisim_assets::EMOJI_FONT)];
    fonts.font_data.extend(fallbacks.map(|(name, bytes)| (name.to_owned(), Arc::new(FontData::from_static(bytes)))));
    let fallbacks = fallbacks.map(|(name, _)| name.to_owned());
    let own = [
        (Font::Regular, "regular", quisim_assets::REGULAR_FONT),
        (Font::Bold, "bold", quisim_assets::BOLD_FONT),
        (Font::Mono, "mono", quisim_assets::MONO_FONT),
    ];
    for (kind, name, bytes) in own {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(font(kind, 1.0).family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}

fn dress(style: &mut Style, theme: &Theme) {
    style.text_styles = [
        (TextStyle::Small, font(Font::Regular, 11.5)),
        (TextStyle::Body, font(Font::Regular, 13.0)),
        (TextStyle::Button, font(Font::Regular, 13.0)),
        (TextStyle::Heading, font(Font::Bold, 16.0)),
        (TextStyle::Monospace, font(Font::Mono, 12.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.interact_size.y = 24.0;
    style.spacing.menu_margin = Margin::same(6);
    style.spacing.tooltip_width = 340.0;
    tint(&mut style.visuals, theme);
}

fn tint(visuals: &mut egui::Visuals, theme: &Theme) {
    let line = |ink| Stroke::new(1.0, color(ink));
    visuals.panel_fill = color(theme.panel);
    visuals.window_fill = color(if theme.is_dark { theme.panel } else { theme.field });
    visuals.window_stroke = line(theme.border);
    visuals.extreme_bg_color = color(theme.field);
    visuals.faint_bg_color = color(theme.hover.faded(0.45));
    visuals.weak_text_color = Some(color(theme.muted_text));
    visuals.hyperlink_color = color(theme.accent);
    visuals.warn_fg_color = color(theme.warning);
    visuals.error_fg_color = color(theme.error);
    visuals.selection.bg_fill = color(theme.accent.faded(0.22).over(theme.field));
    visuals.selection.stroke = line(theme.accent);
    visuals.text_cursor.stroke = Stroke::new(1.5, color(theme.accent));
    // A blinking cursor would keep an idle window redrawing.
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    visuals.window_corner_radius = 10.into();
    visuals.menu_corner_radius = 8.into();
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 1, color: color(theme.shadow.faded(2.0)) };
    visuals.window_shadow = visuals.popup_shadow;
    let widgets = &mut visuals.widgets;
    for (state, fill, solid_fill, edge) in [
        (&mut widgets.noninteractive, theme.panel, theme.panel, theme.border),
        (&mut widgets.inactive, theme.field, theme.border, theme.border),
        (&mut widgets.hovered, theme.hover, theme.hover, theme.block_border),
        (&mut widgets.active, theme.accent_fill, theme.accent_fill, theme.accent),
        (&mut widgets.open, theme.hover, theme.hover, theme.border),
    ] {
        state.weak_bg_fill = color(fill);
        state.bg_fill = color(solid_fill);
        state.bg_stroke = line(edge);
        state.fg_stroke = line(theme.text);
        state.corner_radius = RADIUS.into();
        state.expansion = 0.0;
    }
}
