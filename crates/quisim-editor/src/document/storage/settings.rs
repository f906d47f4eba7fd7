//! The user's preferences.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use quisim_core::io::table::CsvStyle;
use serde::{Deserialize, Serialize};

use crate::platform;

const FILE: &str = "settings.ron";
const VERSION: u32 = 1;
const RECENT_FILES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Look {
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    pub look: Look,
    /// The scale of the whole interface.
    scale: f32,
    pub snap: bool,
    pub csv_style: CsvStyle,
    pub show_palette: bool,
    pub show_inspector: bool,
    pub show_monitor: bool,
    pub show_wires: bool,
    pub show_unused_sockets: bool,
    pub show_minimap: bool,
    /// The sizes of the panels that the user has resized, by name.
    pub panel_sizes: BTreeMap<String, u16>,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// Where links lead. Empty until the user has said.
    pub link_address: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            look: Look::System,
            scale: 1.0,
            snap: true,
            csv_style: CsvStyle::Comma,
            show_palette: true,
            show_inspector: true,
            show_monitor: true,
            show_wires: true,
            show_unused_sockets: true,
            show_minimap: true,
            panel_sizes: BTreeMap::new(),
            recent: Vec::new(),
            link_address: String::new(),
        }
    }
}

impl Settings {
    /// The failure is a sentence for the user, who then gets the defaults.
    pub fn load(folder: &Path) -> Result<Self, String> {
        let path = folder.join(FILE);
        let failure = |cause: String| format!("The settings in {} are not used: {cause}.", path.display());
        let Some(text) = platform::read_settings(&path).map_err(|error| failure(error.message))? else {
            return Ok(Self::default());
        };
        let mut settings: Self =
            ron::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| failure(error.to_string()))?;
        if settings.version > VERSION {
            return Err(failure("they are from a newer Quisim".into()));
        }
        settings.set_scale(settings.scale);
        settings.recent.truncate(RECENT_FILES);
        Ok(settings)
    }

    pub fn save(&self, folder: &Path) -> io::Result<()> {
        let text = ron::ser::to_string_pretty(self, Default::default()).map_err(io::Error::other)?;
        platform::write_settings(&folder.join(FILE), &text)
    }

    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn set_scale(&mut self, scale: f32) {
        self.scale = if scale.is_finite() { scale.clamp(0.75, 2.5) } else { 1.0 };
    }

    pub fn remember(&mut self, path: &Path) {
        self.recent.retain(|recent| recent != path);
        // RON holds only Unicode.
        if path.to_str().is_some() {
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(RECENT_FILES);
        }
    }
}
