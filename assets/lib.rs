//! The fonts, the pictures and the icon that Quisim embeds. Each font's licence lies beside it in `fonts/`.

/// Inter Regular.
pub static REGULAR_FONT: &[u8] = include_bytes!("fonts/Inter-Regular.otf");

/// Inter SemiBold.
pub static BOLD_FONT: &[u8] = include_bytes!("fonts/Inter-SemiBold.otf");

/// Hack Regular, for code.
pub static MONO_FONT: &[u8] = include_bytes!("fonts/Hack-Regular.ttf");

/// DejaVu Sans, for the symbols and scripts that the others lack. `pyftsubset --no-hinting` has made it smaller.
pub static FALLBACK_FONT: &[u8] = include_bytes!("fonts/DejaVuSans.ttf");

/// Noto Emoji, for entity symbols.
pub static EMOJI_FONT: &[u8] = include_bytes!("fonts/NotoEmoji-Regular.ttf");

/// The application's icon, 256 pixels square.
pub static ICON_PNG: &[u8] = include_bytes!("icon/quisim.png");

/// The pictures of entities, staff and places. `symbols/README.md` has their format and their origin.
pub static SYMBOLS: &str = include_str!("symbols/symbols.tsv");
