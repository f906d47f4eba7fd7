//! The worker's end of a study.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::TryRecvError;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::wording::spelled;
use crate::message::{Reply, StudyNews, StudyOrder};
use crate::transport::Line;

const BETWEEN_NEWS: Duration = Duration::from_millis(100);

/// Ends early, with what is known, at any request and once the window is gone.
pub(super) fn serve(order: StudyOrder, line: Box<dyn Line>) {
    let (reporter, is_stopped) = (Mutex::new((line, Instant::now())), AtomicBool::new(false));
    let watch = |done: f64, news: &str| {
        if let Ok((line, told)) = reporter.try_lock().as_deref_mut()
            && told.elapsed() >= BETWEEN_NEWS
        {
            line.send(&Reply::Study(StudyNews::Progress(done, news.to_owned())));
            is_stopped
                .fetch_or(!matches!(line.try_receive(), Err(TryRecvError::Empty)) || line.holds_up(false), Relaxed);
            *told = Instant::now();
        }
        if is_stopped.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let run = || {
        let mut answer = order.question.answer(&order.source.load()?, &order.options, &watch)?;
        answer.warnings_mut().iter_mut().for_each(|warning| *warning = spelled(warning.clone()));
        Ok(Box::new(answer))
    };
    let outcome = run().map_err(|failure| spelled(failure).to_string());
    let (mut line, _) = reporter.into_inner().unwrap_or_else(PoisonError::into_inner);
    line.send(&Reply::Study(StudyNews::Ended(outcome)));
}
