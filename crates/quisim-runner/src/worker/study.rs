//! The worker's end of a study.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::wording::spelled;
use crate::message::{self, Reply, Request, StudyNews, StudyOrder};

const BETWEEN_NEWS: Duration = Duration::from_millis(100);

/// Ends early, with what is known, at any request and once nobody reads its news.
pub(super) fn serve(order: StudyOrder, (requests, mut output): (Receiver<Request>, impl Write)) {
    let (progress, is_stopped) = (Mutex::new((0.0, String::new())), AtomicBool::new(false));
    let watch = |done: f64, news: &str| {
        if let Ok(mut progress) = progress.try_lock() {
            progress.0 = done;
            news.clone_into(&mut progress.1);
        }
        if is_stopped.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let run = || {
        let mut answer = order.question.answer(&order.source.load()?, &order.options, &watch)?;
        answer.warnings_mut().iter_mut().for_each(|warning| *warning = spelled(warning.clone()));
        Ok(Box::new(answer))
    };
    let (sender, ended) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || drop(sender.send(run().map_err(|failure| spelled(failure).to_string()))));
        loop {
            let news = match ended.recv_timeout(BETWEEN_NEWS) {
                Ok(outcome) => StudyNews::Ended(outcome),
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    let (done, news) = progress.lock().map(|progress| progress.clone()).unwrap_or_default();
                    StudyNews::Progress(done, news)
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            };
            let is_unread = message::write(&mut output, &Reply::Study(news)).is_err();
            is_stopped.fetch_or(is_unread || requests.try_recv().is_ok(), Relaxed);
        }
    });
}
