//! A position of Coyote as it is typed from a real table. The asker gets seat 0.

use parlor::{Error, Options, Result};
use serde_json::{Value, json};

use super::{Coyote, MAX_PLAYERS};

pub(super) fn position(
    game: &Coyote,
    options: &str,
    parts: &mut Options,
) -> Result<(String, Value)> {
    let cards = words(&parts.text("cards", "", "the others' cards, from the next player on"));
    let bids = parts.text("bids", "", "this round's bids, in order");
    let typed_lives = parts.text("lives", "", "your lives, and then the others'");
    let discards = words(&parts.text("discards", "", "the cards shown since the last shuffle"));
    let living = cards.len() + 1;
    if living == 1 {
        return Err(Error::usage("name the other players' cards, as in --cards \"5 x2 10\""));
    }
    if living > MAX_PLAYERS {
        return Err(too_many_cards(cards.len(), MAX_PLAYERS));
    }
    // The cards give the size of the table, unless the user did. Then the other seats are out.
    let (options, seats) = match options.contains("players") {
        true => (options.to_owned(), game.players),
        false => (format!("players={living},{options}"), living),
    };
    if living > seats {
        return Err(too_many_cards(cards.len(), seats));
    }

    let mut lives = lives(game.lives.into(), &typed_lives, living)?;
    lives.resize(seats, 0);
    let round = 1 + seats as u64 * u64::from(game.lives) - lives.iter().sum::<u64>();
    let cards: Vec<Option<&String>> =
        (0..seats).map(|seat| cards.get(seat.checked_sub(1)?)).collect();
    let bids = numbers(&bids, "bid")?;
    // The last bid is that of the player before the asker, and so on backwards round the table.
    let opener = (living - bids.len() % living) % living;
    let bid = |(index, bid)| json!({"seat": (opener + index) % living, "bid": bid});
    let bids: Vec<Value> = bids.into_iter().enumerate().map(bid).collect();
    let view = json!({"seat": 0, "round": round, "lives": lives, "cards": cards, "discards": discards, "bids": bids});
    Ok((options, view))
}

fn too_many_cards(cards: usize, seats: usize) -> Error {
    Error::usage(format!(
        "{cards} cards are too many for {seats} players: name only the others' cards"
    ))
}

fn lives(full: u64, typed: &str, living: usize) -> Result<Vec<u64>> {
    let lives = numbers(typed, "number of lives")?;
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

/// Phones and word processors change a typed `-` and `x`, and Japanese input gives full-width forms.
fn words(text: &str) -> Vec<String> {
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xFEE0) as u8),
        '−' | '–' | 'ー' => '-',
        '×' => 'x',
        _ => letter,
    };
    let text: String = text.chars().map(narrow).collect();
    text.replace([',', ';', '、'], " ").split_whitespace().map(str::to_owned).collect()
}

fn numbers(text: &str, what: &str) -> Result<Vec<u64>> {
    let number = |word: &String| match word.parse::<u16>() {
        Ok(number) => Ok(number.into()),
        Err(_) => Err(Error::usage(format!(
            "'{word}' is not a {what}: give whole numbers, as in \"1 2 3\""
        ))),
    };
    words(text).iter().map(number).collect()
}
