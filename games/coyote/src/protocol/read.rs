//! Reading another referee's view, and refusing one that the rules cannot produce.

use parlor::{Error, Result, Seat};

use super::{Bid, Name, RoundMessage, ViewMessage};
use crate::cards::Pile;
use crate::view::{Bidding, Hands, History, Living, Round};
use crate::{Card, Coyote, MAX_PLAYERS, View};

/// Returns a usage error with this message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(Error::usage(format!($($message)+)));
        }
    };
}

pub(super) fn view(game: &Coyote, message: &ViewMessage) -> Result<View> {
    let (seat, round, players) = (message.seat, message.round, game.players);
    let seats = message.lives.len();
    require!(seats == players, "lives lists {seats} seats, but the game has players={players}");
    let most = game.lives;
    require!(message.lives.iter().all(|&n| n <= most), "a player has more than lives={most}");
    let lives = std::array::from_fn(|seat| message.lives.get(seat).copied().unwrap_or(0));
    let living = Living::of(&lives);
    require!(seat < players && living.contains(seat), "seat {seat} is not a living player's");
    require!(living.count() >= 2, "only one player is alive, so the game is over");
    let last_round = players * usize::from(most) - 1;
    require!((1..=last_round).contains(&round.into()), "round must be from 1 to {last_round}");

    let cards = hands(game, &message.cards)?;
    for (other, card) in cards.iter().enumerate() {
        let visible = other != seat && living.contains(other);
        let must = if visible { "a card" } else { "null" };
        require!(card.is_some() == visible, "cards must hold {must} for seat {other}");
    }
    let discarded = || message.discards.iter().flatten().map(|name| name.0);
    let discards = taken_from(game.deck, discarded())?;
    let known = taken_from(game.deck, discarded().chain(cards.into_iter().flatten()))?;
    // One is the viewer's, and a `?` may need another.
    require!(game.deck.len() - known.len() >= 2, "the discards leave fewer than two unseen cards");

    let bidding = bidding(game, &message.bids, living, seat)?;
    let history = history(game, message, living)?;
    Ok(View { seat, round, lives, cards, discards, bidding, history })
}

/// The finished rounds, of which a referee may give only the latest.
fn history(game: &Coyote, message: &ViewMessage, living: Living) -> Result<History> {
    let rounds = message.history.as_deref().unwrap_or_default();
    let (count, now) = (rounds.len(), message.round);
    require!(count < now.into(), "history has {count} finished rounds in round {now}");
    let mut history = History::default();
    for (index, entry) in rounds.iter().enumerate() {
        let round = finished_round(game, entry, living);
        history.push(round.map_err(|error| error.within(format!("history[{index}]")))?);
    }
    Ok(history)
}

fn finished_round(game: &Coyote, message: &RoundMessage, still_living: Living) -> Result<Round> {
    let (cards, drawn) = (hands(game, &message.cards)?, message.drawn.map(|name| name.0));
    taken_from(game.deck, cards.into_iter().flatten().chain(drawn))?;
    let living = Living::of(&cards.map(|card| u8::from(card.is_some())));
    for seat in (0..MAX_PLAYERS).filter(|&seat| still_living.contains(seat)) {
        require!(living.contains(seat), "seat {seat} is alive, but held no card");
    }
    let has_mystery = cards.contains(&Some(Card::MYSTERY));
    require!(has_mystery == drawn.is_some(), "drawn must be a card if and only if a ? was held");
    require!(!message.bids.is_empty(), "a finished round needs a bid");
    let round = Round::settle(cards, drawn, bidding(game, &message.bids, living, message.caller)?);
    let (total, loser) = (round.total, round.loser);
    require!(message.loser == loser, "the total is {total}, so the loser is seat {loser}");
    Ok(round)
}

fn hands(game: &Coyote, names: &[Option<Name>]) -> Result<Hands> {
    let (seats, players) = (names.len(), game.players);
    require!(seats == players, "cards lists {seats} seats, but the game has players={players}");
    Ok(std::array::from_fn(|seat| names.get(seat).copied().flatten().map(|name| name.0)))
}

/// `cards` as a pile, if `deck` holds them all.
fn taken_from(deck: Pile, cards: impl Iterator<Item = Card>) -> Result<Pile> {
    let mut pile = Pile::default();
    for card in cards {
        let copies = deck.count(card);
        require!(pile.count(card) < copies, "too many '{card}' cards: the deck has {copies}");
        pile.add(card);
    }
    Ok(pile)
}

/// Replays `bids`, which must rise, go round the table, and leave `mover` to move.
fn bidding(game: &Coyote, bids: &[Bid], living: Living, mover: Seat) -> Result<Bidding> {
    let opener = bids.first().map_or(mover, |first| first.seat);
    require!(opener < game.players && living.contains(opener), "seat {opener} cannot bid");
    let mut bidding = Bidding::new(opener, living);
    for &Bid { seat, bid } in bids {
        let (next, least, most) = (bidding.mover(), bidding.last() + 1, game.max_bid);
        require!(seat == next, "seat {seat} bids in the turn of seat {next}");
        require!((least..=most).contains(&bid), "the bid {bid} is not from {least} to {most}");
        bidding.raise(bid);
    }
    let next = bidding.mover();
    require!(next == mover, "after these bids seat {next} moves, not seat {mover}");
    Ok(bidding)
}
