//! What the games were like: how long, how often drawn, and how many different ones there were.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use super::record::Record;
use crate::base::rng::derive_seed;

/// Up to this many distinct games are counted exactly, and more to within about 0.5%.
const EXACT_UP_TO: usize = 1 << 18;
/// A table with this many distinct games has enough of them.
const ENOUGH_DISTINCT: usize = 100;

#[derive(Clone, Debug)]
pub(super) struct Variety {
    pub drawn: u64,
    pub moves: u128,
    pub fewest_moves: u64,
    pub most_moves: u64,
    /// The hashes of one in 2^`thinning` of the distinct games.
    sample: HashSet<u64, BuildHasherDefault<Unchanged>>,
    thinning: u32,
    /// The games without a chance event, which repeat if the agents do, by table.
    unshuffled: BTreeMap<u64, Unshuffled>,
}

#[derive(Clone, Debug, Default)]
struct Unshuffled {
    games: u64,
    distinct: BTreeSet<u64>,
}

/// A table that played the same few games over and over.
#[derive(Clone, Copy, Debug)]
pub(super) struct Repetition {
    pub table: u64,
    pub games: u64,
    pub distinct: u64,
}

impl Variety {
    pub fn new() -> Self {
        let (drawn, moves, most_moves, sample, thinning, unshuffled) = Default::default();
        Self { drawn, moves, fewest_moves: u64::MAX, most_moves, sample, thinning, unshuffled }
    }

    #[inline]
    pub fn add(&mut self, table: u64, game: &Record) {
        self.drawn += u64::from(game.is_drawn());
        self.moves += u128::from(game.decisions);
        self.fewest_moves = self.fewest_moves.min(game.decisions);
        self.most_moves = self.most_moves.max(game.decisions);
        let hash = hash(&game.moves);
        self.note(hash);
        if !game.has_chance && game.seats.iter().all(|seat| seat.forfeit.is_none()) {
            self.unshuffled.entry(table).or_default().add(1, [hash]);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.drawn += other.drawn;
        self.moves += other.moves;
        self.fewest_moves = self.fewest_moves.min(other.fewest_moves);
        self.most_moves = self.most_moves.max(other.most_moves);
        self.thin_to(other.thinning);
        self.sample.reserve(other.sample.len().min(EXACT_UP_TO - self.sample.len()));
        other.sample.into_iter().for_each(|hash| self.note(hash));
        for (table, other) in other.unshuffled {
            self.unshuffled.entry(table).or_default().add(other.games, other.distinct);
        }
    }

    /// The number of different sequences of moves and chance events.
    pub fn distinct(&self) -> u64 {
        (self.sample.len() as u64) << self.thinning
    }

    pub fn is_exact(&self) -> bool {
        self.thinning == 0
    }

    pub fn repetitions(&self) -> Vec<Repetition> {
        let repetition = |(&table, seen): (&u64, &Unshuffled)| {
            let (games, distinct) = (seen.games, seen.distinct.len() as u64);
            let is_few = seen.distinct.len() < ENOUGH_DISTINCT && distinct * 4 <= games;
            is_few.then_some(Repetition { table, games, distinct })
        };
        self.unshuffled.iter().filter_map(repetition).collect()
    }

    #[inline]
    fn note(&mut self, hash: u64) {
        if is_sampled(hash, self.thinning) && self.sample.insert(hash) {
            while self.sample.len() > EXACT_UP_TO {
                self.thin_to(self.thinning + 1);
            }
        }
    }

    fn thin_to(&mut self, thinning: u32) {
        if thinning > self.thinning {
            self.thinning = thinning;
            self.sample.retain(|&hash| is_sampled(hash, thinning));
        }
    }
}

impl Unshuffled {
    fn add(&mut self, games: u64, hashes: impl IntoIterator<Item = u64>) {
        self.games += games;
        if self.distinct.len() < ENOUGH_DISTINCT {
            self.distinct.extend(hashes);
        }
    }
}

/// By the bits above those that choose a hash's place in the set.
#[inline]
fn is_sampled(hash: u64, thinning: u32) -> bool {
    (hash >> 20).trailing_zeros() >= thinning
}

/// The same on every machine, so that an estimate repeats.
#[inline]
fn hash(moves: &[u8]) -> u64 {
    let (words, rest) = moves.as_chunks();
    let last = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let stir = |hash: u64, word: u64| derive_seed(hash.rotate_left(23) ^ word, &[]);
    words.iter().fold(stir(0, last), |hash, &word| stir(hash, u64::from_le_bytes(word)))
}

/// The hasher for numbers that are hashes already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().expect("only u64 is hashed"));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(numbers: impl Iterator<Item = u64>) -> Variety {
        let mut variety = Variety::new();
        numbers.for_each(|number| variety.note(hash(number.to_string().as_bytes())));
        variety
    }

    #[test]
    fn few_games_are_counted_and_many_estimated_in_bounded_memory() {
        assert_eq!(of((0..5000).chain(2000..7000)).distinct(), 7000);
        let (whole, mut parts) = (of(0..600_000), of(0..100_000));
        parts.merge(of(50_000..600_000));
        assert_eq!(whole.distinct(), parts.distinct());
        assert!(whole.distinct().abs_diff(600_000) < 6000 && whole.sample.len() <= EXACT_UP_TO);
    }
}
