//! Colours by role, for the canvas, the panels, the plots and the code.

use quisim_core::declaration::Group;

use crate::shape::Color;

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub is_dark: bool,

    pub panel: Color,
    /// Buttons, text fields and tables.
    pub field: Color,
    pub hover: Color,
    /// Lines between panels and around controls.
    pub border: Color,
    pub text: Color,
    pub muted_text: Color,
    /// Selection, focus and the main button.
    pub accent: Color,
    /// Behind what is selected.
    pub accent_fill: Color,
    pub on_accent: Color,
    pub success: Color,
    pub success_fill: Color,
    pub warning: Color,
    pub warning_fill: Color,
    pub error: Color,
    pub error_fill: Color,

    pub canvas: Color,
    pub grid_dot: Color,
    pub block: Color,
    pub block_border: Color,
    pub shadow: Color,
    pub note: Color,
    pub(crate) note_border: Color,
    /// Pipes and entity sockets.
    pub pipe: Color,
    /// Wires and the rims of data sockets.
    pub wire: Color,
    pub(crate) data_socket: Color,
    /// An entity without a colour of its own.
    pub entity: Color,
    /// The entity that moves or is followed.
    pub highlight: Color,
    groups: [GroupColors; 6],

    pub(crate) plot_grid: Color,
    series: [Color; 8],
    pub code: CodeColors,
}

/// The colours of one group of blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupColors {
    /// The title bar, and the tile behind an icon.
    pub fill: Color,
    pub icon: Color,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CodeColors {
    /// Block types, and JavaScript's keywords.
    pub keyword: Color,
    pub attribute: Color,
    pub id: Color,
    pub number: Color,
    pub string: Color,
    pub comment: Color,
    pub punctuation: Color,
}

const fn hex(rgb: u32) -> Color {
    Color::hex(rgb)
}

const fn group(fill: u32, icon: u32) -> GroupColors {
    GroupColors { fill: hex(fill), icon: hex(icon) }
}

impl Theme {
    pub const LIGHT: Self = Self {
        is_dark: false,
        panel: hex(0xf6f7f9),
        field: hex(0xffffff),
        hover: hex(0xeaedf2),
        border: hex(0xd9dee5),
        text: hex(0x1f2937),
        muted_text: hex(0x5f6b7c),
        accent: hex(0x2563eb),
        accent_fill: hex(0xe3ebfd),
        on_accent: hex(0xffffff),
        success: hex(0x147638),
        success_fill: hex(0xe1f4e8),
        warning: hex(0xa85408),
        warning_fill: hex(0xfff5e0),
        error: hex(0xc42020),
        error_fill: hex(0xfdeaea),
        canvas: hex(0xfdfdfe),
        grid_dot: hex(0xdde2e9),
        block: hex(0xffffff),
        block_border: hex(0xcbd2dc),
        shadow: Color([15, 23, 42, 16]),
        note: hex(0xfffaeb),
        note_border: hex(0xf0dfae),
        pipe: hex(0x1e9e57),
        wire: hex(0x8793a5),
        data_socket: hex(0xccd3dc),
        entity: hex(0x33598f),
        highlight: hex(0xf59e0b),
        groups: [
            group(0xe1f4e8, 0x15803d),
            group(0xedf0f4, 0x475569),
            group(0xf1ebfc, 0x7443c9),
            group(0xe3ebfd, 0x2058d4),
            group(0xfdeedb, 0xb45309),
            group(0xdcf3f2, 0x0f766e),
        ],
        plot_grid: hex(0xe9ecf1),
        series: [
            hex(0x2563eb),
            hex(0xe8710a),
            hex(0x0f9d76),
            hex(0xd6336c),
            hex(0x7c4dde),
            hex(0x0e9bbd),
            hex(0xa07800),
            hex(0x64748b),
        ],
        code: CodeColors {
            keyword: hex(0x7c3aed),
            attribute: hex(0x1d4ed8),
            id: hex(0x1f2937),
            number: hex(0xb45309),
            string: hex(0x15803d),
            comment: hex(0x6b7686),
            punctuation: hex(0x5f6b7c),
        },
    };

    pub const DARK: Self = Self {
        is_dark: true,
        panel: hex(0x1d2129),
        field: hex(0x272c36),
        hover: hex(0x323946),
        border: hex(0x39414e),
        text: hex(0xe6e9ef),
        muted_text: hex(0xa0aaba),
        accent: hex(0x6ea3ff),
        accent_fill: hex(0x243654),
        on_accent: hex(0x0d1524),
        success: hex(0x5fd38d),
        success_fill: hex(0x1d3a2b),
        warning: hex(0xf5b849),
        warning_fill: hex(0x3d321b),
        error: hex(0xff8585),
        error_fill: hex(0x452326),
        canvas: hex(0x14171c),
        grid_dot: hex(0x2a303a),
        block: hex(0x21262f),
        block_border: hex(0x444d5c),
        shadow: Color([0, 0, 0, 70]),
        note: hex(0x2c291e),
        note_border: hex(0x574e2e),
        pipe: hex(0x3cbf77),
        wire: hex(0x7f8b9e),
        data_socket: hex(0x4b5566),
        entity: hex(0xb4cbee),
        highlight: hex(0xfbbf24),
        groups: [
            group(0x1f3d2e, 0x6bdc9a),
            group(0x303744, 0xb8c2d1),
            group(0x362d50, 0xc0a5fa),
            group(0x243654, 0x8fb8ff),
            group(0x43331d, 0xf5b849),
            group(0x1b3d3d, 0x5eead4),
        ],
        plot_grid: hex(0x313844),
        series: [
            hex(0x6ea3ff),
            hex(0xffa04d),
            hex(0x3ed3a5),
            hex(0xff7aa5),
            hex(0xb294ff),
            hex(0x4fd0ee),
            hex(0xe3c54a),
            hex(0xa0aaba),
        ],
        code: CodeColors {
            keyword: hex(0xc0a5fa),
            attribute: hex(0x8fb8ff),
            id: hex(0xe6e9ef),
            number: hex(0xf5b849),
            string: hex(0x7bdca3),
            comment: hex(0x8d98a9),
            punctuation: hex(0xa0aaba),
        },
    };

    /// A fill that the model names. The dark theme keeps its hue, on a `ground` of its own.
    pub(crate) fn tint(&self, fill: Color, ground: Color) -> Color {
        let channels = [0, 1, 2].map(|at| f32::from(fill.0[at]));
        let [low, high] = [f32::min, f32::max].map(|pick| channels.into_iter().reduce(pick).unwrap_or_default());
        let lifted = |at: usize| f32::from(ground.0[at]) + (channels[at] - low) * (26.0 / (high - low)).min(2.5);
        if self.is_dark { Color([lifted(0) as u8, lifted(1) as u8, lifted(2) as u8, fill.0[3]]) } else { fill }
    }

    pub fn group(&self, group: Group) -> GroupColors {
        self.groups[match group {
            Group::Entity => 0,
            Group::Value | Group::Scene => 1,
            Group::Random => 2,
            Group::Report => 3,
            Group::Experiment => 4,
            Group::Agent => 5,
        }]
    }

    /// The colour of a plot's input.
    pub fn series(&self, input: usize) -> Color {
        self.series[input % self.series.len()]
    }

    /// The colour of the model's Resource with this number. None is red, which marks what is down.
    pub(crate) fn resource(&self, number: usize) -> Color {
        const SERIES: [usize; 6] = [4, 2, 0, 6, 5, 7];
        self.series[SERIES[number % SERIES.len()]]
    }

    /// This theme or its opposite, whichever has text that reads on a background of the user's choice.
    pub fn on(&self, background: Color) -> &Self {
        let background = background.over(self.canvas);
        let opposite = if self.is_dark { &Self::LIGHT } else { &Self::DARK };
        if self.text.contrast(background) >= opposite.text.contrast(background) { self } else { opposite }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_legible_in_both_themes() {
        for theme in [Theme::LIGHT, Theme::DARK] {
            let surfaces = [theme.panel, theme.field, theme.canvas, theme.block, theme.note];
            let surfaces = surfaces.into_iter().chain(theme.groups.map(|group| group.fill));
            let pairs = surfaces.flat_map(|surface| [(theme.text, surface), (theme.muted_text, surface)]).chain([
                (theme.on_accent, theme.accent),
                (theme.success, theme.success_fill),
                (theme.warning, theme.warning_fill),
                (theme.error, theme.error_fill),
            ]);
            for (ink, surface) in pairs {
                assert!(ink.contrast(surface) >= 4.5, "{ink:?} on {surface:?}");
            }
        }
    }

    #[test]
    fn text_turns_light_on_a_dark_fill() {
        assert!(Theme::LIGHT.on(Color::hex(0x000080)).is_dark);
        assert!(!Theme::DARK.on(Color::hex(0xffff00)).is_dark);
    }
}
