//! The game so far, and the clues that it gives to the opponent's next throw.

use super::experts::Clue;
use super::forecast::{Forecast, best_reply, tally};
use crate::games::rps::Throw;

/// The agent's own, and then the opponent's.
pub(super) type Pair<T> = [T; 2];

/// Whose throws a pattern is made of.
#[derive(Clone, Copy)]
enum Stream {
    Own,
    Theirs,
    Both,
}

impl Stream {
    const ALL: [Self; 3] = [Self::Own, Self::Theirs, Self::Both];

    fn symbols(self) -> usize {
        [3, 3, 9][self as usize]
    }

    fn longest_context(self) -> usize {
        [4, 4, 3][self as usize]
    }

    fn symbol(self, [own, theirs]: Pair<Throw>) -> u8 {
        [own as u8, theirs as u8, 3 * own as u8 + theirs as u8][self as usize]
    }
}

/// How much of its counts each frequency table keeps a round.
const FREQUENCIES_KEPT: [f32; 4] = [1.0, 0.98, 0.92, 0.75];

/// How many rounds back a repeat is looked for. It bounds the cost of a move in a long game.
const WINDOW: usize = 1024;

/// What each player has thrown after each context of `order` symbols.
#[derive(Clone)]
struct Chain {
    stream: Stream,
    context: usize,
    followers: Vec<Pair<Forecast>>,
}

#[derive(Clone)]
pub(super) struct Memory {
    throws: Vec<Pair<Throw>>,
    last_announced: Pair<Option<Throw>>,
    frequencies: [Pair<Forecast>; FREQUENCIES_KEPT.len()],
    chains: Vec<Chain>,
    /// For each stream, its latest symbols from the newest back.
    symbols: [Vec<u8>; 3],
    /// For each stream, at `i`: for how many rounds it has repeated what came `i + 1` rounds before.
    repeats: [Vec<u8>; 3],
}

impl Default for Memory {
    fn default() -> Self {
        let chains = Stream::ALL.into_iter().flat_map(|stream| {
            (1..=stream.longest_context()).map(move |order| {
                let followers = vec![Pair::default(); stream.symbols().pow(order as u32)];
                Chain { stream, context: 0, followers }
            })
        });
        Self {
            throws: Vec::new(),
            last_announced: [None; 2],
            frequencies: Default::default(),
            chains: chains.collect(),
            symbols: Default::default(),
            repeats: Default::default(),
        }
    }
}

impl Memory {
    pub fn push(&mut self, announced: Pair<Option<Throw>>, thrown: Pair<Throw>) {
        let count = |counts: &mut Pair<Forecast>, kept| {
            (0..2).for_each(|player| tally(&mut counts[player], kept, thrown[player] as usize));
        };
        for (counts, kept) in self.frequencies.iter_mut().zip(FREQUENCIES_KEPT) {
            count(counts, kept);
        }
        for Chain { stream, context, followers } in &mut self.chains {
            if stream.symbols().saturating_pow(self.throws.len().min(9) as u32) >= followers.len() {
                count(&mut followers[*context], 1.0);
            }
            let longer = *context * stream.symbols() + usize::from(stream.symbol(thrown));
            *context = longer % followers.len();
        }
        for stream in Stream::ALL {
            let (symbols, repeats) =
                (&mut self.symbols[stream as usize], &mut self.repeats[stream as usize]);
            let symbol = stream.symbol(thrown);
            repeats.resize(symbols.len(), 0);
            for (length, &earlier) in repeats.iter_mut().zip(&*symbols) {
                *length = if earlier == symbol { length.saturating_add(1) } else { 0 };
            }
            symbols.insert(0, symbol);
            symbols.truncate(WINDOW);
        }
        self.throws.push(thrown);
        self.last_announced = announced;
    }

    /// Lists the clues, always the same ones in the same order.
    pub fn clues(&self, announced: Pair<Option<Throw>>, clues: &mut Vec<Clue>) {
        clues.clear();
        self.habit_clues(clues);
        self.frequency_clues(clues);
        self.chain_clues(clues);
        self.repeat_clues(clues);
        self.announcement_clues(announced, clues);
    }

    fn ago(&self, rounds: usize) -> Pair<Throw> {
        self.throws.len().checked_sub(rounds).map_or_else(Pair::default, |at| self.throws[at])
    }

    fn result(&self, rounds_ago: usize) -> usize {
        let [own, theirs] = self.ago(rounds_ago);
        own.steps_from(theirs)
    }

    /// For opponents who go by the last few throws, by how those turned out, or by a rhythm.
    fn habit_clues(&self, clues: &mut Vec<Clue>) {
        let [last, second, third] = [1, 2, 3].map(|rounds| self.ago(rounds));
        let (result, earlier_result) = (self.result(1), self.result(2));
        let sums = [1, 2].map(|times| last[0].turned(times * last[1] as usize));
        let unplayed = Throw::Rock.turned(2 * (last[0] as usize + last[1] as usize));
        clues.extend([Throw::Rock, sums[0], sums[1], unplayed].map(Clue::at));
        for player in 0..2 {
            let [last, second, third] = [last, second, third].map(|pair| pair[player]);
            let (step, earlier_step) = (last.steps_from(second), second.steps_from(third));
            let anchors = [last, second, third, last.turned(second as usize), last.turned(step)];
            clues.extend(anchors.map(Clue::at));
            let (after_result, after_step) =
                (Clue::at(last).given(result, 3), Clue::at(last).given(step, 3));
            clues.extend([
                after_result,
                after_result.given(earlier_result, 3),
                after_step,
                after_step.given(earlier_step, 3),
                after_step.given(result, 3).given(earlier_result, 3),
            ]);
        }
        for anchor in [Throw::Rock, last[0], last[1]] {
            let round = self.throws.len();
            clues.extend([2, 3, 6].map(|period| Clue::at(anchor).given(round % period, period)));
        }
    }

    /// For opponents who have a favourite throw, or who answer the agent's.
    fn frequency_clues(&self, clues: &mut Vec<Clue>) {
        for &counts in self.frequencies.as_flattened() {
            clues.extend([Throw::heaviest(counts), best_reply(counts)].map(Clue::at));
        }
        for counts in self.frequencies[0] {
            let (most, least) = (Throw::heaviest(counts), Throw::heaviest(counts.map(|n| -n)));
            let exceeds =
                |share| usize::from(counts[most as usize] > share * self.throws.len() as f32);
            clues.extend([
                Clue::at(least),
                Clue::at(most).given(least.steps_from(most), 3),
                Clue::at(most).given(exceeds(0.5) + exceeds(0.7), 3),
            ]);
        }
    }

    /// For opponents who follow a Markov chain, or who fit one to the agent.
    fn chain_clues(&self, clues: &mut Vec<Clue>) {
        for Chain { context, followers, .. } in &self.chains {
            let [own, theirs] = followers[*context];
            let anchors = [Throw::heaviest(own), best_reply(own), Throw::heaviest(theirs)];
            clues.extend(anchors.map(|anchor| Clue::at(anchor).given((own != [0.0; 3]).into(), 2)));
            clues.push(Clue::at(Throw::Rock).given(*context, followers.len()));
        }
    }

    /// For opponents who repeat themselves, or who expect the agent to.
    fn repeat_clues(&self, clues: &mut Vec<Clue>) {
        for repeats in &self.repeats {
            let longest = repeats.iter().copied().max().unwrap_or(0);
            let sequel =
                |index: Option<usize>| index.map_or_else(Pair::default, |i| self.ago(i + 1));
            let latest =
                |length: u8| sequel(repeats.iter().position(|&run| run >= length.min(longest)));
            let earliest = sequel(repeats.iter().rposition(|&run| run == longest));
            let best = latest(longest);
            clues.extend(
                [latest(2), latest(5), best, earliest].as_flattened().iter().copied().map(Clue::at),
            );
            clues.extend(best.map(|anchor| Clue::at(anchor).given(longest.min(15).into(), 16)));
        }
    }

    /// For opponents who tell the truth or lie by habit, or who believe or doubt the agent.
    fn announcement_clues(&self, announced: Pair<Option<Throw>>, clues: &mut Vec<Clue>) {
        let last = self.ago(1);
        for player in 0..2 {
            let said = announced[player].unwrap_or_default();
            let last_said = self.last_announced[player].unwrap_or_default();
            let clue = Clue::at(said);
            clues.extend([
                clue,
                clue.given(self.result(1), 3),
                clue.given(last[player].steps_from(last_said), 3),
                clue.given(announced[1 - player].unwrap_or(last[1]).steps_from(said), 3),
            ]);
        }
    }
}
