//! Rock-paper-scissors for networks. An episode is one round.
//!
//! A network has no memory, so its inputs sum up the earlier rounds, as clues. A clue is a count
//! for each throw, such as how often a seat has made it after its last one. For each clue the
//! network sees the leading throws, each throw's share, and what the opponent would now throw if
//! it treated the clue as it has lately done.

use parlor::{Action, Encoder, Encoding, Error, Features, Result, Seat};
use serde::{Deserialize, Serialize};

use super::view::{Phase, Record, Round};
use super::{Rps, State, Throw, View};

/// For each seat: its announcement, its last throw, all its throws, and those that have followed
/// its last throw and its last two.
const CLUES: usize = 5;
const PER_CLUE: usize = 9;
/// How much of a clue's record is kept from round to round.
const KEPT: f32 = 0.9;

type ByThrow = [f32; 3];

/// One seat's throws so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Habits {
    /// The newest first.
    last: [Option<Throw>; 2],
    all: ByThrow,
    after_one: [ByThrow; 3],
    after_two: [[ByThrow; 3]; 3],
}

impl Habits {
    fn clues(&self, announced: Option<Throw>) -> [ByThrow; CLUES] {
        let only = |throw: Option<Throw>| Throw::ALL.map(|each| f32::from(Some(each) == throw));
        let [latest, earlier] = self.last;
        let after_one = latest.map(|latest| self.after_one[latest as usize]);
        let after_two = latest.zip(earlier).map(|(a, b)| self.after_two[a as usize][b as usize]);
        let [after_one, after_two] = [after_one, after_two].map(Option::unwrap_or_default);
        [only(announced), only(latest), self.all, after_one, after_two]
    }

    fn add(&mut self, throw: Throw) {
        let [latest, earlier] = self.last;
        self.all[throw as usize] += 1.0;
        if let Some(latest) = latest {
            self.after_one[latest as usize][throw as usize] += 1.0;
        }
        if let Some((latest, earlier)) = latest.zip(earlier) {
            self.after_two[latest as usize][earlier as usize][throw as usize] += 1.0;
        }
        self.last = [Some(throw), latest];
    }
}

/// A whole shared equally among the throws with the greatest count.
fn leaders(counts: ByThrow) -> ByThrow {
    let most = counts[Throw::heaviest(counts) as usize];
    let ties = counts.iter().filter(|&&count| count == most).count() as f32;
    counts.map(|count| f32::from(count == most) / ties)
}

/// All that the encoding keeps of some rounds. It is also the `earlier` of a message.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Clues {
    pub rounds: usize,
    habits: [Habits; 2],
    /// By thrower, by the seat that a clue is about, and by clue: how often of late the throw was
    /// 0, 1 or 2 counters on from the clue's leader.
    records: [[[ByThrow; CLUES]; 2]; 2],
}

impl Clues {
    /// How often each seat made each throw.
    pub fn counts(&self) -> [[u32; 3]; 2] {
        self.habits.map(|habits| habits.all.map(|count| count as u32))
    }

    /// Whether its numbers are within what so many rounds can give.
    pub fn is_possible(&self) -> bool {
        let rounds = self.rounds as f32;
        let fits = |Habits { all, after_one, after_two, .. }: &Habits| {
            let counts = [all].into_iter().chain(after_one).chain(after_two.as_flattened());
            all.iter().sum::<f32>() == rounds
                && counts
                    .flatten()
                    .all(|count| (0.0..=rounds).contains(count) && count.fract() == 0.0)
        };
        let mut records = self.records.iter().flatten().flatten().flatten();
        self.habits.iter().all(fits)
            && records.all(|sum| (0.0..=1.0 / (1.0 - KEPT) + 0.01).contains(sum))
    }

    pub fn read(&mut self, round: &Round) {
        for about in 0..2 {
            let clues = self.habits[about].clues(round.announced[about]);
            for (records, thrown) in self.records.iter_mut().zip(round.thrown) {
                for (record, clue) in records[about].iter_mut().zip(clues) {
                    for (leader, share) in Throw::ALL.into_iter().zip(leaders(clue)) {
                        let steps = thrown.steps_from(leader);
                        record[steps] = KEPT * record[steps] + share;
                    }
                }
            }
            self.habits[about].add(round.thrown[about]);
        }
        self.rounds += 1;
    }
}

fn describe_clue(clue: ByThrow, record: ByThrow, inputs: &mut [f32]) {
    let (leaders, total) = (leaders(clue), clue.iter().sum::<f32>());
    let weight = record.iter().sum::<f32>() + 1.0;
    for (throw, inputs) in Throw::ALL.into_iter().zip(inputs.chunks_mut(3)) {
        let led_by = |leader: Throw| leaders[leader as usize] * record[throw.steps_from(leader)];
        inputs[0] = leaders[throw as usize];
        inputs[1] = clue[throw as usize] / (total + 1.0);
        inputs[2] = (3.0 * Throw::ALL.map(led_by).iter().sum::<f32>() + 1.0) / weight - 1.0;
    }
}

impl Encoder<Rps> for Clues {
    fn inputs(&self) -> usize {
        2 * CLUES * PER_CLUE + 2
    }

    fn outputs(&self) -> usize {
        3
    }

    fn input_range(&self) -> (f32, f32) {
        (-1.0, 2.0)
    }

    fn check(&self, game: &Rps, view: &View) -> Result<()> {
        let Record { history, round, .. } = &view.record;
        let lacks = |round: &Round| round.announced[..game.announcers].contains(&None);
        if history.len() + 1 < *round as usize || history.rounds.iter().any(lacks) {
            return Err(Error::usage(
                "this view lacks part of the earlier rounds, which the encoding reads: give it \
                 with its history and earlier, as Parlor writes it",
            ));
        }
        Ok(())
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn encode(
        &mut self,
        _: &Rps,
        view: &View,
        _: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        let history = &view.record.history;
        if let Some(earlier) = history.earlier().filter(|earlier| earlier.rounds > self.rounds) {
            self.clone_from(earlier);
        }
        history.after(self.rounds).iter().for_each(|round| self.read(round));
        let (now, by_seat) = features.split_at_mut(2);
        now[0] = f32::from(view.is_announcing());
        now[1] = 2.0 / (self.rounds + 2) as f32;
        let seats = [view.seat, view.opponent()];
        for (about, inputs) in seats.into_iter().zip(by_seat.chunks_mut(CLUES * PER_CLUE)) {
            let clues = self.habits[about].clues(view.record.announced[about]);
            for (index, inputs) in inputs.chunks_mut(PER_CLUE).enumerate() {
                describe_clue(clues[index], self.records[view.opponent()][about][index], inputs);
            }
        }
        moves.copy_from_slice(&Throw::ALL.map(|throw| Some(throw.action())));
    }
}

impl Features for Rps {
    fn encodings() -> &'static [Encoding<Self>] {
        &[Encoding { name: "clues", build: |_| Ok(Box::new(Clues::default())) }]
    }

    fn hidden_inputs(&self) -> usize {
        3
    }

    /// The other seat's throw, if it has made it.
    fn encode_hidden(&self, state: &State, _: Seat, features: &mut [f32]) {
        if let Some(throw) = state.waiting.filter(|_| state.record.phase == Phase::Throw) {
            features[throw as usize] = 1.0;
        }
    }

    fn ends_episode(&self, state: &State) -> bool {
        let record = &state.record;
        record.round > 1 && record.phase == self.opening_phase() && state.waiting.is_none()
    }

    /// The round's point.
    fn reward(&self, end: &State, seat: Seat) -> f32 {
        let winner = end.record.history.rounds.last().and_then(|round| round.winner());
        winner.map_or(0.0, |winner| if winner == seat { 1.0 } else { -1.0 })
    }
}

#[cfg(test)]
mod tests {
    use parlor::Game;
    use testing::{agent, check_encodings, play_out};

    use super::*;

    /// Stored models name their encoding, so this snapshot must never change.
    #[test]
    fn the_released_encoding_does_not_change() {
        let digest = |options| check_encodings(&testing::open::<Rps>(options));
        insta::assert_snapshot!(["", "announcer=both", "announcer=none"].map(digest).concat());
    }

    #[test]
    fn the_rewards_of_the_rounds_add_up_to_the_payoff() {
        for options in ["", "announcer=both", "announcer=none"] {
            let (game, mut sum) = (testing::open::<Rps>(options), 0.0);
            let mut agents = [(); 2].map(|()| agent(&game, "random"));
            let end = play_out(&game, &mut agents, 3, |state, _| {
                sum += if game.ends_episode(state) { game.reward(state, 1) } else { 0.0 };
            });
            assert_eq!(f64::from(sum + game.reward(&end, 1)), game.payoff(&end, 1));
        }
    }
}
