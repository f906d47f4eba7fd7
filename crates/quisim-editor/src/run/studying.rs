//! The window's end of a study, which runs in a worker of its own.

use std::io;
use std::sync::Arc;

use egui::Context;
use quisim_core::Options;
use quisim_core::experiment::study::{Answer, Question};
use quisim_core::model::Draft;
use quisim_runner::message::{ModelText, Order, Reply, Request, StudyNews, StudyOrder};
use quisim_runner::{Link, Worker};

/// What a study's form says beside its question.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// `None` leaves them to the model.
    pub replications: Option<u64>,
    pub has_overview: bool,
}

/// All that a study's answer follows from.
#[derive(Clone)]
pub(crate) struct Asked {
    pub draft: Arc<Draft>,
    pub options: Options,
    pub question: Question,
}

/// Dropping it ends the study, and loses what it has found.
pub(crate) struct Studying {
    link: Link,
    pub asked: Asked,
    /// The share that is done.
    pub fraction: f64,
    /// What is known so far.
    pub news: String,
    pub is_stopping: bool,
}

impl Studying {
    pub(super) fn start(ctx: &Context, worker: &Worker, asked: Asked) -> io::Result<Self> {
        let ctx = ctx.clone();
        let link = Link::start(worker, move || ctx.request_repaint())?;
        let Asked { draft, options, question } = asked.clone();
        link.send(Request::Order(Order::Study(Box::new(StudyOrder {
            source: ModelText::of(&draft),
            options,
            question,
        }))));
        Ok(Self { link, asked, fraction: 0.0, news: String::new(), is_stopping: false })
    }

    /// Asks for what is known by now.
    pub fn stop(&mut self) {
        self.link.send(Request::Order(Order::Halt));
        self.is_stopping = true;
    }

    /// `None` while it is under way.
    pub fn outcome(&mut self) -> Option<Result<Answer, String>> {
        loop {
            match self.link.receive() {
                Ok(Some(Reply::Study(StudyNews::Progress(fraction, news)))) => {
                    (self.fraction, self.news) = (fraction, news)
                }
                Ok(Some(Reply::Study(StudyNews::Ended(outcome)))) => return Some(outcome.map(|answer| *answer)),
                Ok(_) => return None,
                Err(gone) => {
                    return Some(Err(format!("The study has ended unexpectedly. {}", gone.cause(&self.asked.draft))));
                }
            }
        }
    }
}
