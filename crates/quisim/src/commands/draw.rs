use std::path::PathBuf;

use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::io::files;
use quisim_picture::{Drawing, Picture, Theme};

use crate::access::Access;
use crate::failure::{Failure, Fallible};
use crate::model_file::ModelFile;

/// Save a model's picture as SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quisim draw bank.qml --out bank.svg")]
pub struct Arguments {
    /// The .qml file
    model: PathBuf,
    /// The picture's file, ending in .svg or .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    access: Access,
}

pub fn execute(Arguments { model, out, access }: &Arguments) -> Fallible {
    let is = |format: &str| out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format));
    if !is("svg") && !is("png") {
        let problem = Diagnostic::error(format!("{} does not say which kind of picture to make", out.display()));
        return Err(Failure::usage(problem.help("end the name with .svg or .png")));
    }
    let model = ModelFile::read(model)?.load(access)?;
    let diagram = model.top_level().diagram;
    let drawing = Drawing::of_model(&diagram, &Picture::of(&diagram), &Theme::LIGHT);
    let bytes = if is("png") { drawing.png()? } else { drawing.svg().into_bytes() };
    Ok(files::replace(out, |file| file.write_all(&bytes))?)
}
