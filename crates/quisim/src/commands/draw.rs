use std::path::PathBuf;

use clap::Args;
use quisim_core::Diagnostic;
use quisim_core::io::files;
use quisim_picture::{Drawing, Picture, Theme};
use quisim_runner::Worker;

use crate::failure::{Failure, Fallible};
use crate::model_file::ModelFile;
use crate::options::{self, RunOptions};
use crate::progress;
use crate::studio::{self, Look, View};

/// Save a picture of a model's canvas or scene as SVG or PNG
#[derive(Args)]
#[command(
    after_help = "Examples:\n  quisim draw bank.qml --out bank.svg\n  quisim draw bank.qml --view scene --at 90 --out noon.png"
)]
pub struct Arguments {
    /// The .qml file
    model: PathBuf,
    /// The picture's file, ending in .svg or .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What to draw
    #[arg(long, value_enum, default_value_t = View::Canvas)]
    view: View,
    /// Show the first run at this model time
    #[arg(long, value_name = "T", value_parser = options::time, allow_negative_numbers = true)]
    at: Option<f64>,
    /// The colours
    #[arg(long, value_enum, default_value_t = Look::Light)]
    theme: Look,
    #[command(flatten)]
    run: RunOptions,
}

pub fn execute(Arguments { model, out, view, at, theme, run }: &Arguments) -> Fallible {
    let is = |format: &str| out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format));
    if !is("svg") && !is("png") {
        let problem = Diagnostic::error(format!("{} does not say which kind of picture to make", out.display()));
        return Err(Failure::usage(problem.help("end the name with .svg or .png")));
    }
    let (source, theme): (_, &Theme) = (&mut ModelFile::read(model)?, theme.theme());
    let model = run.load(source)?;
    let drawing = match (at, view) {
        (None, View::Canvas) => {
            let diagram = model.top_level().diagram;
            Drawing::of_model(&diagram, &Picture::of(&diagram), theme)
        }
        (None, View::Scene) => studio::of(source, &model, *view, theme).at_rest(),
        (Some(time), _) => {
            let (studio, options) = (studio::of(source, &model, *view, theme), run.options()?);
            progress::watched(|watch| pollster::block_on(studio.still(&Worker::Thread, options, *time, watch)))
                .map_err(|error| source.fail(&[error]))?
        }
    };
    let bytes = if is("png") { drawing.png()? } else { drawing.svg().into_bytes() };
    Ok(files::replace(out, |file| file.write_all(&bytes))?)
}
