//! The time that a bot has for one answer.

use std::time::{Duration, Instant};

/// How often to look whether the job was cancelled, or a silent bot has died and left its pipes
/// open in a child.
const GLANCE: Duration = Duration::from_millis(50);

pub(super) struct Clock {
    pub began: Instant,
    pub limit: Duration,
    /// Time on top of the limit. Which game gets it depends on the threads, so no reason names it.
    pub grace: Duration,
}

impl Clock {
    pub fn start(limit: Duration) -> Self {
        Self { began: Instant::now(), limit, grace: Duration::ZERO }
    }

    pub fn has_run_out(&self) -> bool {
        self.began.elapsed() >= self.limit + self.grace
    }

    pub fn next_wait(&self) -> Duration {
        (self.limit + self.grace).saturating_sub(self.began.elapsed()).min(GLANCE)
    }
}
