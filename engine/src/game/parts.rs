//! The parts of any view, read from its `Debug` text, which for a game in Python is its JSON.
//!
//! Networks take them as inputs, so models depend on them: never change them. Inference uses them to
//! tell how near one view is to another.

use std::fmt::Debug;

use crate::base::rng::derive_seed;

/// The number of slots that parts are hashed into.
pub(crate) const SLOTS: usize = 512;
/// A larger number is known only by its size.
const LARGEST_NAMED: f64 = 64.0;
/// What is nested more deeply is not read as a list of its own.
const DEEPEST: usize = 32;
/// A longer text is also read letter by letter.
const LONGEST_WORD: usize = 8;
/// So many parts of a list's last item are noted again. Lists within lists would double them.
const MOST_OF_THE_LAST: usize = 16;

// These keep apart the things that are said of one place. Places in a list count from 0.
const SIZE: u64 = u64::MAX;
const LENGTH: u64 = u64::MAX - 1;
const HOLDS: u64 = u64::MAX - 2;
const LAST: u64 = u64::MAX - 3;

/// Adds each part of `view` to the slot that its hash picks, with the sign that its hash picks.
///
/// A part is a value with its place, such as "`bids[0]` is 3". Of a list it also notes the length,
/// what it holds in any order, and the last item.
pub(crate) fn add_parts(view: &impl Debug, slots: &mut [f32]) {
    let text = format!("{view:?}");
    let mut reader = Reader { rest: text.as_bytes(), parts: Vec::with_capacity(256) };
    while !reader.rest.is_empty() {
        reader.item(0);
    }
    for (hash, amount) in reader.parts {
        slots[(hash % SLOTS as u64) as usize] += if hash >> 63 == 0 { amount } else { -amount };
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    parts: Vec<(u64, f32)>,
}

impl<'a> Reader<'a> {
    /// Reads one value. Returns a hash of all of it, and the character that ended it.
    fn item(&mut self, depth: usize) -> (u64, u8) {
        let first = self.parts.len();
        let end = loop {
            let Some(&next) = self.rest.first() else { break b']' };
            match next {
                b',' | b':' | b']' | b')' | b'}' => break self.take(1)[0],
                b'[' | b'(' | b'{' if depth < DEEPEST => self.items(depth + 1),
                b'[' | b'(' | b'{' | b' ' => _ = self.take(1),
                b'"' => self.text(),
                _ => self.word(),
            }
        };
        (self.parts[first..].iter().fold(0, |whole, part| mix(whole, part.0)), end)
    }

    /// Reads the fields or the items between two brackets.
    fn items(&mut self, depth: usize) {
        self.take(1);
        let (mut count, mut last, mut end) = (0, Vec::new(), b',');
        while matches!(end, b',' | b':') {
            let (first, whole) = (self.parts.len(), self.item(depth));
            end = whole.1;
            if end == b':' {
                self.parts.truncate(first);
                end = self.item(depth).1;
                self.place(first, whole.0);
            } else if self.parts.len() > first {
                last.clear();
                last.extend_from_slice(&self.parts[first..]);
                self.place(first, count);
                self.parts.push((mix(HOLDS, whole.0), 0.5));
                count += 1;
            }
        }
        self.parts.push((mix(LENGTH, count), 1.0));
        last.truncate(MOST_OF_THE_LAST);
        self.parts.extend(last.iter().map(|&(hash, amount)| (mix(LAST, hash), amount)));
    }

    /// Reads a number, or a name such as `None`.
    fn word(&mut self) {
        let length = self.rest.iter().take_while(|letter| !b",:[](){}\" ".contains(letter)).count();
        let word = self.take(length);
        let number = str::from_utf8(word).ok().and_then(|word| word.parse::<f64>().ok());
        let number = number.filter(|number| number.is_finite());
        if number.is_none_or(|number| number.fract() == 0.0 && number.abs() <= LARGEST_NAMED) {
            self.parts.push((hash_of(word), 1.0));
        }
        if let Some(number) = number.filter(|&number| number != 0.0 && number != 1.0) {
            self.parts.push((SIZE, (libm::asinh(number) / 2.0) as f32));
        }
    }

    fn text(&mut self) {
        let mut length = 1;
        while self.rest.get(length).is_some_and(|&letter| letter != b'"') {
            length += 1 + usize::from(self.rest[length] == b'\\');
        }
        let text = self.take(length + 1);
        self.parts.push((hash_of(text), 1.0));
        let letters = text.get(1..text.len() - 1).unwrap_or_default();
        if letters.len() > LONGEST_WORD {
            let placed = (0..).zip(letters).map(|(at, &letter)| (mix(at, letter.into()), 0.5));
            self.parts.extend(placed);
            self.parts.extend(letters.windows(2).map(|pair| (mix(HOLDS, hash_of(pair)), 0.5)));
        }
    }

    /// Says that the parts from `first` on are of this `place`.
    fn place(&mut self, first: usize, place: u64) {
        self.parts[first..].iter_mut().for_each(|part| part.0 = mix(place, part.0));
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(length.min(self.rest.len()));
        taken
    }
}

fn mix(first: u64, second: u64) -> u64 {
    derive_seed(first, &[second])
}

fn hash_of(word: &[u8]) -> u64 {
    word.iter().fold(0, |hash, &letter| mix(hash, letter.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn distance(first: &impl Debug, second: &impl Debug) -> f32 {
        let [mut one, mut other] = [[0.0; SLOTS]; 2];
        add_parts(first, &mut one);
        add_parts(second, &mut other);
        one.iter().zip(other).map(|(one, other)| (one - other).abs()).sum()
    }

    #[test]
    fn a_hand_is_nearer_the_more_cards_it_shares_in_any_order() {
        let hands = [[3, 7, 12, 20], [7, 3, 20, 12], [7, 3, 20, 30], [7, 31, 32, 30]];
        let distances = hands.map(|hand| distance(&("hand", hands[0]), &("hand", hand)));
        assert!(distances[0] == 0.0 && distances.is_sorted_by(|a, b| a < b), "{distances:?}");
    }

    #[test]
    fn any_text_gives_finite_numbers() {
        let deep = "[".repeat(100_000);
        for text in ["", "\"", "\"\\", "]]:,", "{a: {b: NaN, c: 1e999}", "é(\"é", &deep] {
            let mut slots = [0.0; SLOTS];
            add_parts(&format_args!("{text}"), &mut slots);
            assert!(slots.iter().all(|slot| slot.is_finite()), "{text}");
        }
    }
}
