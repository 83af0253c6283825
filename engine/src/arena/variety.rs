//! What the games were like: how long, how often drawn, and how many different ones there were.

use std::collections::{BTreeMap, HashSet, btree_map::Entry};
use std::hash::{BuildHasherDefault, Hasher};

use super::{block::Block, plan::Plan, record::Record};
use crate::base::rng::derive_seed;
use crate::stats::{Repeats, Trace};

/// Up to this many distinct games are counted exactly, and more to within about 1%.
const EXACT_UP_TO: usize = 50_000;
/// A game whose numbers of legal moves multiply to no more than this is short.
const FEW_CHOICES: u64 = 10_000;

#[derive(Clone, Debug)]
pub(super) struct Variety {
    /// The games of blocks without a forfeit, which the next four fields are about.
    pub sound_games: u64,
    pub drawn: u64,
    pub moves: u128,
    pub fewest_moves: u64,
    pub most_moves: u64,
    /// The hashes of one in 2^`thinning` of the distinct games.
    sample: HashSet<u64, BuildHasherDefault<Unchanged>>,
    thinning: u32,
    /// For each table that has played.
    pub tables: BTreeMap<u64, Repeats>,
}

/// A table that played most of its games more than once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Repetition {
    pub table: u64,
    pub games: u64,
    pub distinct: u64,
}

/// How often a distinct game was played again, on average over some tables' games.
pub(super) struct RepeatRates {
    /// Over the tables that two agents shared. An agent shares all of its own.
    by_pair: Vec<Vec<Mean>>,
    overall: Mean,
}

#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    games: f64,
}

impl Mean {
    fn add(&mut self, table: &Repeats) {
        self.total += table.per_game() * table.games as f64;
        self.games += table.games as f64;
    }

    fn value(self) -> f64 {
        self.total / self.games.max(1.0)
    }
}

impl RepeatRates {
    pub fn between(&self, agent: usize, other: usize) -> f64 {
        self.by_pair[agent][other].value()
    }

    pub fn overall(&self) -> f64 {
        self.overall.value()
    }
}

/// What tells a game from others at its table, unless chance had a part in it or nobody moved.
#[inline]
pub(super) fn trace(block: &Block, rotation: usize, game: &Record) -> Option<Trace> {
    (!game.has_chance && game.decisions > 0).then(|| {
        let agents = (0..game.seats.len()).map(|seat| block.agent(rotation, seat));
        let seating = agents.fold(0, |hash, agent| stir(hash, agent.into()));
        let is_short = game.choices <= FEW_CHOICES;
        Trace { seating, game: stir(seating, hash(&game.moves)), is_short }
    })
}

impl Variety {
    pub fn new() -> Self {
        let (sound_games, drawn, moves, most_moves, sample, thinning, tables) = Default::default();
        let fewest_moves = u64::MAX;
        Self { sound_games, drawn, moves, fewest_moves, most_moves, sample, thinning, tables }
    }

    /// Adds a whole block of a tournament that has this many `tables`.
    #[inline]
    pub fn add(&mut self, block: &Block, games: &[Record], tables: usize) {
        let new = || Repeats::new((65_536 / tables).clamp(64, 2048));
        let repeats = self.tables.entry(block.table).or_insert_with(new);
        games.iter().enumerate().for_each(|(at, game)| repeats.add(trace(block, at, game)));
        games.iter().for_each(|game| self.note(hash(&game.moves)));
        if games.iter().any(Record::has_forfeit) {
            return;
        }
        for game in games {
            self.sound_games += 1;
            self.drawn += u64::from(game.is_drawn());
            self.moves += u128::from(game.decisions);
            self.fewest_moves = self.fewest_moves.min(game.decisions);
            self.most_moves = self.most_moves.max(game.decisions);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.sound_games += other.sound_games;
        self.drawn += other.drawn;
        self.moves += other.moves;
        self.fewest_moves = self.fewest_moves.min(other.fewest_moves);
        self.most_moves = self.most_moves.max(other.most_moves);
        self.thin_to(other.thinning);
        self.sample.reserve(other.sample.len().min(EXACT_UP_TO - self.sample.len()));
        other.sample.into_iter().for_each(|hash| self.note(hash));
        for (table, other) in other.tables {
            match self.tables.entry(table) {
                Entry::Vacant(entry) => drop(entry.insert(other)),
                Entry::Occupied(entry) => entry.into_mut().merge(other),
            }
        }
    }

    pub fn repeat_rates(&self, plan: &Plan) -> RepeatRates {
        let (count, overall) = (plan.labels.len(), Mean::default());
        let mut rates = RepeatRates { by_pair: vec![vec![overall; count]; count], overall };
        for (&table, repeats) in &self.tables {
            let mut agents = plan.schedule.table(table).to_vec();
            agents.dedup();
            for (&a, &b) in agents.iter().flat_map(|a| agents.iter().map(move |b| (a, b))) {
                rates.by_pair[usize::from(a)][usize::from(b)].add(repeats);
            }
            rates.overall.add(repeats);
        }
        rates
    }

    /// The number of different sequences of moves and chance events.
    pub fn distinct(&self) -> u64 {
        (self.sample.len() as u64) << self.thinning
    }

    pub fn is_exact(&self) -> bool {
        self.thinning == 0
    }

    pub fn repetitions(&self) -> Vec<Repetition> {
        let repetition = |(&table, seen): (&u64, &Repeats)| {
            let (games, distinct) = (seen.games, seen.distinct());
            (distinct * 2 <= games).then_some(Repetition { table, games, distinct })
        };
        self.tables.iter().filter_map(repetition).collect()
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
            // Removing them in place would leave gaps that make the set grow.
            let kept: Vec<u64> = self.sample.drain().filter(|&x| is_sampled(x, thinning)).collect();
            self.sample.extend(kept);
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
    words.iter().fold(stir(0, last), |hash, &word| stir(hash, u64::from_le_bytes(word)))
}

#[inline]
fn stir(hash: u64, word: u64) -> u64 {
    derive_seed(hash.rotate_left(23) ^ word, &[])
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
        assert!(whole.distinct().abs_diff(600_000) < 9000 && whole.sample.len() <= EXACT_UP_TO);
    }
}
