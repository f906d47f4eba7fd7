use std::io;
use std::path::PathBuf;

use clap::Args;
use quisim_core::Diagnostic;
use quisim_core::io::files;
use quisim_picture::film::{self, Format, Span};
use quisim_runner::Worker;

use crate::failure::{Failure, Fallible};
use crate::model_file::ModelFile;
use crate::options::{self, RunOptions};
use crate::progress;
use crate::studio::{self, Look, View};

/// Save the animation of a model's first run as a GIF or an MP4
#[derive(Args)]
#[command(after_help = "Example:\n  quisim record clinic.qml --out clinic.gif --from 120 --to 150 --seconds 15")]
pub struct Arguments {
    /// The .qml file
    model: PathBuf,
    /// The film's file, ending in .gif or .mp4
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Begin at this model time
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = options::time, allow_negative_numbers = true)]
    from: f64,
    /// End at this model time [default: as far as the normal speed gets]
    #[arg(long, value_name = "T", value_parser = options::time, allow_negative_numbers = true)]
    to: Option<f64>,
    /// The length of the film
    #[arg(long, value_name = "N", default_value_t = film::USUAL_SECONDS, value_parser = seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// What to film
    #[arg(long, value_enum, default_value_t = View::Scene)]
    view: View,
    /// The colours
    #[arg(long, value_enum, default_value_t = Look::Light)]
    theme: Look,
    #[command(flatten)]
    run: RunOptions,
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= film::LONGEST_SECONDS);
    seconds.ok_or_else(|| format!("write a number above 0, and within the limit of {}", film::LONGEST_SECONDS))
}

pub fn execute(&Arguments { ref model, ref out, from, to, seconds, view, theme, ref run }: &Arguments) -> Fallible {
    let Some(format) = Format::of(out) else {
        let problem = Diagnostic::error(format!("{} does not say which kind of film to make", out.display()));
        return Err(Failure::usage(problem.help("end the name with .gif or .mp4")));
    };
    if to.is_some_and(|to| to <= from) {
        return Err(Failure::usage(Diagnostic::error("--to is not after --from").help("choose a later time")));
    }
    let source = &mut ModelFile::read(model)?;
    let (model, options) = (run.load(source)?, run.options()?);
    let (studio, mut failure) = (studio::of(source, &model, view, theme.theme()), None);
    progress::catch_interrupt();
    let written = files::replace(out, |file| {
        let filmed = progress::watched(|watch| {
            pollster::block_on(studio.record(
                &Worker::Thread,
                options,
                (Span { from, to, seconds }, format),
                file,
                watch,
            ))
        });
        filmed.map_err(|error| io::Error::other(failure.insert(error).message.clone()))
    });
    match failure {
        Some(_) if progress::is_interrupted() => Err(Failure::Interrupted),
        Some(error) => Err(source.fail(&[error])),
        None => Ok(written?),
    }
}
