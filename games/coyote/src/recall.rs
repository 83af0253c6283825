//! The finished rounds as their players saw them. All cards are shown at a call, so each of those
//! views can be rebuilt.

use parlor::search::SeenMove;

use super::cards::Pile;
use super::view::{Bidding, Round};
use super::{CALL, Coyote, View};

/// The moves of the latest `rounds` finished rounds, in order.
///
/// A referee may give only part of the history. The discards are then a guess, as if the deck had
/// been shuffled before the first round given.
pub(super) fn moves(game: &Coyote, view: &View, rounds: usize) -> Vec<SeenMove<Coyote>> {
    let mut tables = Vec::new();
    let mut lives = view.lives;
    for ((round, history), number) in view.history.unwind().zip((1..view.round).rev()) {
        lives[round.loser] = lives[round.loser].saturating_add(1);
        let (opener, living) = (round.bidding.opener(), round.bidding.living);
        let table = View {
            seat: opener,
            round: number,
            lives: std::array::from_fn(|seat| lives[seat].max(living.contains(seat).into())),
            cards: round.cards,
            discards: Pile::default(),
            bidding: Bidding::new(opener, living),
            history: history.clone(),
        };
        tables.push((round, table));
    }

    let (mut moves, mut discards) = (Vec::new(), Pile::default());
    for (age, (round, table)) in tables.into_iter().enumerate().rev() {
        let mut after = discards;
        round.shown().for_each(|card| after.add(card));
        let is_dealt_twice = after.kinds().any(|(card, copies)| copies > game.deck.count(card));
        if is_dealt_twice || game.must_shuffle(&discards, round.bidding.living) {
            discards = Pile::default();
        }
        if age < rounds {
            replay(round, View { discards, ..table }, &mut moves);
        }
        round.shown().for_each(|card| discards.add(card));
    }
    moves
}

/// Appends the moves of `round`, from the `table` at its deal with every card in sight.
fn replay(round: &Round, mut table: View, moves: &mut Vec<SeenMove<Coyote>>) {
    for (seat, action) in round.bidding.bids().chain([(round.bidding.mover(), CALL)]) {
        let mut view = View { seat, ..table.clone() };
        view.cards[seat] = None;
        moves.push(SeenMove { seat, view, action });
        if action != CALL {
            table.bidding.raise(action);
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor::{Game, Turn};

    use super::*;

    #[test]
    fn every_view_is_rebuilt_as_it_was() {
        for options in ["", "players=10,lives=2", "players=3,deck=1+2+3+?+night+x2+5"] {
            let game = testing::open::<Coyote>(options);
            let mut agents: Vec<_> =
                (0..game.seats()).map(|_| testing::agent(&game, "sampler")).collect();
            let mut played = Vec::new();
            let end = testing::play_out(&game, &mut agents, 3, |state, action| {
                if let Turn::Seat(seat) = game.turn(state) {
                    played.push((game.view(state, seat), action));
                }
            });
            let recalled = moves(&game, &game.view(&end, 0), usize::MAX);
            let recalled: Vec<_> = recalled.into_iter().map(|it| (it.view, it.action)).collect();
            assert_eq!(recalled, played);
        }
    }
}
