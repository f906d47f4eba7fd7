//! A run in a worker of its own, taken from moment to moment. Unlike the window, it waits for each, and
//! does so asynchronously because a page must never be held up.

use std::sync::Arc;
use std::time::Duration;

use quisim_core::model::Draft;
use quisim_core::{Diagnostic, Options};
use quisim_runner::delta::Received;
use quisim_runner::message::{Frame, Interest, ModelText, Order, Reply, Request};
use quisim_runner::{Link, Worker};

use super::Watch;
use crate::live::{Playback, Results};

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

pub(super) struct Camera {
    link: Link,
    draft: Arc<Draft>,
    orders_sent: u64,
    received: Received,
    pub frame: Option<Frame>,
    pub playback: Playback,
    pub results: Option<Results>,
}

impl Camera {
    /// At the start of the first run. It keeps no more of the run than its plots need.
    pub fn start(
        worker: &Worker,
        draft: &Arc<Draft>,
        mut options: Options,
        interest: Interest,
    ) -> Result<Self, Diagnostic> {
        let link = Link::start(worker, || ());
        let link = link.map_err(|error| Diagnostic::error(format!("the simulation cannot be started: {error}")))?;
        (options.keep_raw, options.keep_charts, options.shows_first_run) = (false, true, true);
        options.overview = Some(quisim_core::results::overview::Settings::of(&draft.diagram));
        options.fallback_seed = options.fallback_seed.or(Some(1));
        let (frame, playback, results, received) = Default::default();
        let mut camera = Self { link, draft: draft.clone(), orders_sent: 0, received, frame, playback, results };
        camera.order(Order::Load(ModelText::of(draft), Box::new(options)));
        camera.link.send(Request::Look(interest));
        camera.order(Order::Step);
        Ok(camera)
    }

    pub fn order(&mut self, order: Order) {
        self.orders_sent += 1;
        self.link.send(Request::Order(order));
    }

    /// At full speed, and with nobody on the way when it gets there.
    pub async fn jump_to(&mut self, time: f64, watch: &mut Watch<'_>) -> Result<&Frame, Diagnostic> {
        self.order(Order::ToTime(time));
        self.pass_to(time, 0.0, watch).await?;
        self.playback.start_over();
        self.frame.as_ref().ok_or_else(|| Diagnostic::error("the simulation has not begun"))
    }

    /// `done` is the share of the work that `watch` is told of meanwhile.
    pub async fn pass_to(&mut self, time: f64, done: f64, watch: &mut Watch<'_>) -> Result<(), Diagnostic> {
        self.order(Order::Film(time));
        while watch(done).is_continue() {
            let reply = self.link.receive();
            match reply.map_err(|gone| {
                Diagnostic::error(format!("the simulation has ended unexpectedly. {}", gone.cause(&self.draft)))
            })? {
                None => self.link.wait(BETWEEN_LOOKS).await,
                Some(Reply::Frame(mut frame)) => {
                    frame.failure.take().map_or(Ok(()), |failure| Err(failure.diagnostic))?;
                    self.playback.take(&self.draft.diagram, &mut frame);
                    self.frame = Some(*frame);
                }
                Some(Reply::Results(orders_done, delta)) => {
                    self.received.apply(*delta);
                    if orders_done == self.orders_sent {
                        self.results = self
                            .received
                            .outcome
                            .clone()
                            .map(|outcome| Results::new(orders_done, &self.draft.diagram, outcome));
                        return Ok(());
                    }
                }
                Some(Reply::Notice(notice)) => return Err(Diagnostic::error(notice)),
                Some(Reply::Study(_)) => {}
            }
        }
        Err(Diagnostic::error("it was stopped"))
    }
}
