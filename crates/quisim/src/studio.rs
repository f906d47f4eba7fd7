//! What the commands share that show the scene.

use std::sync::Arc;

use clap::ValueEnum;
use quisim_core::Model;
use quisim_picture::Theme;
use quisim_picture::film::{self, Studio};
use quisim_picture::scene::Plans;

use crate::model_file::ModelFile;

#[derive(Clone, Copy, ValueEnum)]
pub enum View {
    Scene,
    Canvas,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Look {
    Light,
    Dark,
}

impl Look {
    pub fn theme(self) -> &'static Theme {
        [&Theme::LIGHT, &Theme::DARK][self as usize]
    }
}

/// Shows a warning for each that cannot be read.
pub fn plans(source: &ModelFile, model: &Model) -> Plans {
    let plans = Plans::read(model.draft());
    source.show(&plans.warnings(model.diagram()));
    plans
}

pub fn of(source: &ModelFile, model: &Model, view: View, theme: &'static Theme) -> Studio {
    let name = source.name();
    let view = [film::View::Scene, film::View::Canvas][view as usize];
    Studio::new(&Arc::new(model.draft().clone()), &name, view, &plans(source, model), theme)
}
