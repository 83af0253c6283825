//! The review with which a person's game ends.

use console::style;

use crate::game::Seat;
use crate::ops::hints::Adviser;
use crate::ops::record::GameRecord;
use crate::ops::review::{self, Judgement, Luck};
use crate::registry::{AnyAgent, AnyGame};

const SHOWN_MISTAKES: usize = 3;

/// The worst of the person's mistakes, unless the adviser cannot value moves or is stopped.
pub(super) fn review(
    game: &AnyGame,
    played: &GameRecord,
    seat: Seat,
    adviser: &AnyAgent,
) -> Option<String> {
    let judgements = review::of_game(game, played, seat, adviser, Adviser::SEED).ok()?;
    let mut mistakes: Vec<&Judgement> = judgements.iter().filter(|it| it.is_mistake()).collect();
    mistakes.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    let (found, decisions) = (mistakes.len(), judgements.len());
    let mut text = format!("\n{}\n", style("Review").bold());
    text += &format!(
        "{} finds a better move at {found} of your {decisions} decisions.",
        adviser.label()
    );
    if let Some(luck) = Luck::of(game, played, seat, &judgements).ok()? {
        text += &format!("\n{}\n{}", luck.sparkline(), luck.sentence());
    }
    for mistake in mistakes.iter().take(SHOWN_MISTAKES) {
        text += &format!("\n\n{mistake}");
    }
    Some(text + "\n")
}
