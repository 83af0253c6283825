//! The `moves` column of `games.csv`.
//!
//! Each move or chance outcome is its number in base 26, written in letters so that it stays text
//! in a spreadsheet. The last digit is lower case, and any before it are capitals: `a` is 0, `z` is
//! 25 and `Ba` is 26. A number after `!` is a seat that forfeits at that point.

use crate::game::{Action, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Action(Action),
    Forfeit(Seat),
}

#[inline]
pub(super) fn push_action(moves: &mut Vec<u8>, action: Action) {
    if action >= 26 {
        push_capitals(moves, action / 26);
    }
    moves.push(b'a' + (action % 26) as u8);
}

fn push_capitals(moves: &mut Vec<u8>, number: u16) {
    if number >= 26 {
        push_capitals(moves, number / 26);
    }
    moves.push(b'A' + (number % 26) as u8);
}

pub(super) fn push_forfeit(moves: &mut Vec<u8>, seat: Seat) {
    moves.push(b'!');
    push_action(moves, seat as Action);
}

/// Each event in `moves`, with `None` for one that is damaged.
pub(crate) fn events(moves: &[u8]) -> impl Iterator<Item = Option<Event>> {
    let number = |word: &[u8]| {
        let (last, capitals) = word.split_last()?;
        let is_valid = last.is_ascii_lowercase() && capitals.iter().all(u8::is_ascii_uppercase);
        is_valid.then_some(word)?.iter().try_fold(0u16, |number, digit| {
            number.checked_mul(26)?.checked_add((digit.to_ascii_lowercase() - b'a').into())
        })
    };
    let event = move |word: &[u8]| match word {
        [b'!', seat @ ..] => Some(Event::Forfeit(number(seat)?.into())),
        _ => number(word).map(Event::Action),
    };
    moves.split_inclusive(u8::is_ascii_lowercase).map(event)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(moves: &[u8]) -> Option<Vec<Event>> {
        events(moves).collect()
    }

    #[test]
    fn every_action_reads_back() {
        let mut moves = Vec::new();
        (0..=Action::MAX).for_each(|action| push_action(&mut moves, action));
        push_forfeit(&mut moves, 11);
        let expected = (0..=Action::MAX).map(Event::Action).chain([Event::Forfeit(11)]);
        assert!(decode(&moves).unwrap().into_iter().eq(expected));
        assert_eq!(&moves[24..30], b"yzBaBb");
        for damaged in ["aB", "a1b", "ZZZZz", "!"] {
            assert_eq!(decode(damaged.as_bytes()), None, "{damaged}");
        }
    }
}
