//! A position of Coyote as it is typed from a real table. The asker gets seat 0.

use serde_json::{Value, json};

use super::Settings;
use crate::base::error::{Error, Result};
use crate::base::spec::Spec;
use crate::game::Game;
use crate::games::coyote::{Coyote, MAX_PLAYERS};
use crate::registry::{AnyGame, Registry};

pub(super) fn game_and_view(games: &Registry, settings: &Settings) -> Result<(AnyGame, Value)> {
    let named = games.open(&settings.game)?;
    if named.name() != Coyote::NAME {
        return Err(Error::usage(format!(
            "--cards and --bids describe Coyote: give a position of {} with --view FILE",
            named.name()
        )));
    }
    let cards = words(&settings.cards);
    let living = cards.len() + 1;
    if living == 1 {
        return Err(Error::usage("name the other players' cards, as in --cards \"5 x2 10\""));
    }
    if living > MAX_PLAYERS {
        return Err(too_many_cards(cards.len(), MAX_PLAYERS));
    }
    // The cards give the size of the table, unless the user did. Then the other seats are out.
    let options = Spec::plain(&settings.game).argument;
    let game = match options.contains("players") {
        true => named,
        false => games.open(&format!("{}:players={living},{options}", Coyote::NAME))?,
    };
    let seats = game.seats();
    if living > seats {
        return Err(too_many_cards(cards.len(), seats));
    }

    let mut lives = lives(&game, settings, living)?;
    lives.resize(seats, 0);
    let round = 1 + seats as u64 * full_lives(&game)? - lives.iter().sum::<u64>();
    let cards: Vec<Option<&String>> =
        (0..seats).map(|seat| cards.get(seat.checked_sub(1)?)).collect();
    let bids = numbers(&settings.bids, "bid")?;
    // The last bid is that of the player before the asker, and so on backwards round the table.
    let opener = (living - bids.len() % living) % living;
    let bid = |(index, bid)| json!({"seat": (opener + index) % living, "bid": bid});
    let bids: Vec<Value> = bids.into_iter().enumerate().map(bid).collect();
    let discards = words(&settings.discards);
    let view = json!({"seat": 0, "round": round, "lives": lives, "cards": cards, "discards": discards, "bids": bids});
    Ok((game, view))
}

fn too_many_cards(cards: usize, seats: usize) -> Error {
    Error::usage(format!(
        "{cards} cards are too many for {seats} players: name only the others' cards"
    ))
}

fn lives(game: &AnyGame, settings: &Settings, living: usize) -> Result<Vec<u64>> {
    let (full, lives) = (full_lives(game)?, numbers(&settings.lives, "number of lives")?);
    if lives.is_empty() {
        return Ok(vec![full; living]);
    }
    if lives.len() != living || lives.iter().any(|lives| !(1..=full).contains(lives)) {
        return Err(Error::usage(format!(
            "--lives needs {living} numbers from 1 to {full}: your own lives, and then those of the players in --cards"
        )));
    }
    Ok(lives)
}

fn full_lives(game: &AnyGame) -> Result<u64> {
    let options = game.describe()?.options;
    Ok(options
        .iter()
        .find(|option| option.key == "lives")
        .and_then(|lives| lives.value.as_u64())
        .unwrap_or(1))
}

/// Phones and word processors change a typed `-` and `x`.
fn words(text: &Option<String>) -> Vec<String> {
    let text = text.as_deref().unwrap_or("").replace(['−', '–'], "-").replace('×', "x");
    text.replace([',', ';'], " ").split_whitespace().map(str::to_owned).collect()
}

fn numbers(text: &Option<String>, what: &str) -> Result<Vec<u64>> {
    let number = |word: &String| match word.parse::<u16>() {
        Ok(number) => Ok(number.into()),
        Err(_) => Err(Error::usage(format!(
            "'{word}' is not a {what}: give whole numbers, as in \"1 2 3\""
        ))),
    };
    words(text).iter().map(number).collect()
}
