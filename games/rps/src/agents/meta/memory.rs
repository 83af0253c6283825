//! The game so far, and the clues that it gives to the opponent's next throw.

use super::experts::Clue;
use super::forecast::{Forecast, best_reply, tally};
use crate::Throw;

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

/// After this many counters on end, the opponent is taken to be fitting that very chain.
const COUNTERED_FOR_SURE: u32 = 20;

/// What each player has thrown after each context of `order` symbols.
#[derive(Clone)]
struct Chain {
    stream: Stream,
    order: usize,
    context: usize,
    followers: Vec<Pair<Forecast>>,
    /// For how many rounds on end the opponent has countered a throw that this chain expected.
    countered: u32,
}

impl Chain {
    /// Whether no other throw of the agent's has followed this context more often.
    fn expects(&self, throw: Throw) -> bool {
        let [own, _] = self.followers[self.context];
        own.iter().all(|&count| count <= own[throw as usize])
    }

    fn push(&mut self, thrown: Pair<Throw>, rounds_before: usize) {
        if !Throw::ALL.into_iter().all(|throw| self.expects(throw)) {
            self.countered = if self.expects(thrown[1].prey()) { self.countered + 1 } else { 0 };
        }
        if rounds_before >= self.order {
            count(&mut self.followers[self.context], 1.0, thrown);
        }
        let longer = self.context * self.stream.symbols() + usize::from(self.stream.symbol(thrown));
        self.context = longer % self.followers.len();
    }
}

fn count(counts: &mut Pair<Forecast>, kept: f32, thrown: Pair<Throw>) {
    (0..2).for_each(|player| tally(&mut counts[player], kept, thrown[player] as usize));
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
                Chain { stream, order, context: 0, followers, countered: 0 }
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
        for (counts, kept) in self.frequencies.iter_mut().zip(FREQUENCIES_KEPT) {
            count(counts, kept, thrown);
        }
        self.chains.iter_mut().for_each(|chain| chain.push(thrown, self.throws.len()));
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

    /// A throw that gives up half a point now to win more later, if there is one.
    ///
    /// An opponent who counters the agent's most frequent throw draws lots when two are level. The
    /// greedy reply levels all three, and nets 1/2 a round. Putting one of the two ahead instead
    /// makes the opponent certain again, with the third throw left to beat it, and nets 2/3.
    pub fn bait(&self) -> Option<Throw> {
        let chain = self.chains.iter().find(|chain| chain.countered >= COUNTERED_FOR_SURE)?;
        Throw::ALL.into_iter().find(|&throw| {
            chain.expects(throw) && chain.expects(throw.counter()) && !chain.expects(throw.prey())
        })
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
