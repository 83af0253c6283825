//! Hints and reviews, one at a time, so that they never crowd out the games.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::tables::Place;
use super::{Answer, Refusal, aside, limits};
use crate::ops::hints::{Adviser, Hint};
use crate::ops::review::{self, Judgement, Luck};

pub(super) struct Coach {
    queue: Arc<Semaphore>,
    desk: Arc<Semaphore>,
}

/// What the coach makes of one decision.
#[derive(Serialize)]
struct ReviewedMove {
    /// The number of the replay's frame that shows the move.
    step: usize,
    played: String,
    best: String,
    /// What the position was worth with the best move.
    worth: f64,
    loss: f64,
    /// The loss with its unit.
    cost: String,
    /// Its kind, if the move was one.
    mistake: Option<String>,
}

impl Coach {
    pub fn new() -> Self {
        let queue = Arc::new(Semaphore::new(limits::COACH_QUEUE));
        Self { queue, desk: Arc::new(Semaphore::new(1)) }
    }

    pub async fn consult<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let ticket = (self.queue.clone().try_acquire_owned())
            .map_err(|_| Refusal::busy("the coach is busy with other players: ask again soon"))?;
        let desk = self.desk.clone().acquire_owned().await;
        aside(move || {
            // Held by the work itself, which goes on even if the asker hangs up.
            let _held = (ticket, desk);
            work()
        })
        .await
    }
}

/// The moves' values, or only what is `recommended` in a game whose champion cannot value them.
pub(super) fn hint(Place { table, seat }: &Place) -> Answer<Value> {
    Ok(match table.hint(*seat)? {
        Hint::Values(analysis) => analysis.to_json(),
        Hint::Move(name) => json!({"recommended": name}),
    })
}

pub(super) fn review(Place { table, seat }: &Place) -> Answer<Value> {
    let (game, played) = (&table.game, table.finished()?);
    let judgements =
        review::of_game(game, &played, *seat, &game.agent(Adviser::USUAL)?, Adviser::SEED)?;
    let luck = Luck::of(game, &played, *seat, &judgements)?;
    let luck = luck.map(|luck| json!({"result": luck.result, "sentence": luck.sentence()}));
    let verdicts = Vec::from_iter(judgements.into_iter().map(ReviewedMove::from));
    Ok(json!({"verdicts": verdicts, "luck": luck}))
}

impl From<Judgement> for ReviewedMove {
    fn from(judgement: Judgement) -> Self {
        let is_mistake = judgement.is_mistake();
        let Judgement { number, played, best, worth, loss, kind, analysis, .. } = judgement;
        let cost = analysis.scale.amount(loss);
        Self { step: number, played, best, worth, loss, cost, mistake: kind.filter(|_| is_mistake) }
    }
}
