//! All that is kept of a variant's games: sums, and a few games to watch.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::leads::{Leads, STAGES};
use super::mean::Mean;
use super::variant::{Played, Round, Table, Variant, score};
use crate::arena::record::SeatResult;
use crate::game::{Action, Outcome};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    /// The games among equals. The sums down to `moves` are of these.
    pub games: u64,
    pub seats: Vec<Side>,
    pub roles: BTreeMap<String, Side>,
    pub draws: Mean,
    /// The number of games of each length.
    pub lengths: BTreeMap<usize, u64>,
    /// Turns with only one move.
    pub forced: Mean,
    pub moves: BTreeMap<Action, Usage>,
    pub lead_games: u64,
    pub lead_changes: Mean,
    /// The share of a game that has gone when the lead changes for the last time.
    pub settled: Mean,
    /// How often whoever leads at each stage of a game goes on to win it.
    pub leader_wins: [Mean; STAGES],
    pub tables: Vec<(Table, Contest)>,
    /// The first game of each sort, by [`Sort::key`].
    pub examples: BTreeMap<String, Example>,
}

/// The results of a seat or a role.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Side {
    pub score: Mean,
    pub payoff: Mean,
}

/// A move, over the turns on which it was one of several, and the choice mattered.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Usage {
    pub chosen: Mean,
    /// How often `random` would have chosen it.
    pub by_chance: Mean,
    /// The share of the seats that chose it at least once in a game that offered it.
    pub users: Mean,
}

/// The odd player's results at a table.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Contest {
    pub rounds: u64,
    pub merit: Mean,
    /// Its merit less par.
    pub gain: Mean,
    /// Whether it has had to move at random, which costs more than its restriction does.
    pub is_blind: bool,
    /// How often a second opinion was the same.
    pub confirmed: Mean,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Example {
    pub labels: Vec<String>,
    /// As in `games.csv`.
    pub moves: String,
}

/// A sort of game that can show a finding.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sort {
    Any,
    /// Won by the seat or the role of this name.
    WonBy(String),
    Drawn,
    Longest,
    /// Won by the seat that led from the first half on.
    DecidedEarly,
    /// Won or lost by the odd player at a table.
    At(Table, bool),
}

impl Sort {
    pub fn key(&self) -> String {
        match self {
            Self::Any => "any".into(),
            Self::WonBy(side) => format!("won by {side}"),
            Self::Drawn => "drawn".into(),
            Self::Longest => "longest".into(),
            Self::DecidedEarly => "decided early".into(),
            Self::At(table, has_won) => serde_json::json!([table, has_won]).to_string(),
        }
    }
}

impl Side {
    fn add(&mut self, seats: &[&SeatResult], payoff_range: (f64, f64)) {
        self.score.add_share(seats.iter().map(|seat| score(seat)).sum(), seats.len());
        self.payoff.add(seats.iter().map(|seat| seat.payoff).sum(), seats.len(), payoff_range);
    }
}

impl Tally {
    pub fn contest(&self, table: Table) -> Contest {
        self.tables.iter().find(|known| known.0 == table).map(|known| known.1).unwrap_or_default()
    }

    pub fn rounds(&self, table: Table) -> u64 {
        match table {
            Table::Equals => self.games,
            Table::Leads => self.lead_games,
            _ => self.contest(table).rounds,
        }
    }

    pub fn add(&mut self, variant: &Variant, table: Table, round: &Round) {
        match table {
            Table::Equals => self.add_equals(variant, &round.games[0]),
            Table::Leads => self.add_leads(variant, &round.games[0]),
            _ => self.add_contest(variant, table, round),
        }
    }

    fn add_contest(&mut self, variant: &Variant, table: Table, round: &Round) {
        let (mut contest, (least, most)) = (self.contest(table), variant.range());
        contest.rounds += 1;
        let decisions = || round.games.iter().flat_map(|game| &game.decisions);
        contest.is_blind |= decisions().any(|decision| decision.is_blind);
        for is_confirmed in decisions().filter_map(|decision| decision.is_confirmed) {
            contest.confirmed.add_share(f64::from(is_confirmed), 1);
        }
        contest.merit.add(round.merit, 1, (least, most));
        contest.gain.add(round.merit - round.par, 1, (least - most, most - least));
        match self.tables.iter_mut().find(|known| known.0 == table) {
            Some(known) => known.1 = contest,
            None => self.tables.push((table, contest)),
        }
        for game in &round.games {
            self.keep(&Sort::At(table, game.record.seats[game.odd].outcome == Outcome::Win), game);
        }
    }

    fn add_equals(&mut self, variant: &Variant, game: &Played) {
        let length = game.decisions.len();
        self.games += 1;
        self.keep(&Sort::Any, game);
        self.add_sides(game, variant.game.inner.outline().payoff_range);
        self.draws.add_share(f64::from(game.record.is_drawn()), 1);
        if game.record.is_drawn() {
            self.keep(&Sort::Drawn, game);
        }
        if self.lengths.last_key_value().is_none_or(|(&longest, _)| length > longest) {
            self.examples.insert(Sort::Longest.key(), Example::of(game));
        }
        *self.lengths.entry(length).or_default() += 1;
        let forced = game.decisions.iter().filter(|decision| decision.legal.len() == 1).count();
        self.forced.add_share(forced as f64, length);
        self.add_moves(game, variant.pilot.patience);
    }

    fn add_leads(&mut self, variant: &Variant, game: &Played) {
        self.lead_games += 1;
        let Some(leads) = Leads::of(&game.decisions, &game.record.seats, variant) else { return };
        self.lead_changes.add(leads.changes as f64, 1, (0.0, variant.pilot.patience as f64));
        self.settled.add_share(leads.settled, 1);
        for (mean, is_winner) in self.leader_wins.iter_mut().zip(leads.leader_wins) {
            mean.add_share(f64::from(is_winner), 1);
        }
        if leads.settled < 0.5 {
            self.keep(&Sort::DecidedEarly, game);
        }
    }

    fn add_sides(&mut self, game: &Played, payoff_range: (f64, f64)) {
        let mut roles: BTreeMap<&str, Vec<&SeatResult>> = BTreeMap::new();
        self.seats.resize(game.record.seats.len(), Side::default());
        for (seat, result) in game.record.seats.iter().enumerate() {
            self.seats[seat].add(&[result], payoff_range);
            if !result.role.is_empty() {
                roles.entry(&result.role).or_default().push(result);
            }
            if result.outcome == Outcome::Win {
                self.keep(&Sort::WonBy(format!("seat {seat}")), game);
            }
        }
        for (role, seats) in roles {
            self.roles.entry(role.to_owned()).or_default().add(&seats, payoff_range);
            if seats[0].outcome == Outcome::Win {
                self.keep(&Sort::WonBy(role.to_owned()), game);
            }
        }
    }

    fn add_moves(&mut self, game: &Played, patience: usize) {
        #[derive(Default)]
        struct Counts {
            offered: usize,
            chosen: f64,
            by_chance: f64,
            /// A bit for each seat.
            users: u16,
        }
        let mut moves: BTreeMap<Action, Counts> = BTreeMap::new();
        let decisions = game.decisions.iter().take(patience);
        for decision in decisions.filter(|x| x.legal.len() > 1 && !x.is_indifferent) {
            for &action in &decision.legal {
                let counts = moves.entry(action).or_default();
                counts.offered += 1;
                counts.by_chance += 1.0 / decision.legal.len() as f64;
                counts.chosen += f64::from(action == decision.action);
                counts.users |= u16::from(action == decision.action) << decision.seat;
            }
        }
        for (action, counts) in moves {
            let usage = self.moves.entry(action).or_default();
            usage.chosen.add_share(counts.chosen, counts.offered);
            usage.by_chance.add_share(counts.by_chance, counts.offered);
            usage.users.add_share(counts.users.count_ones().into(), game.record.seats.len());
        }
    }

    /// A game of that `sort`, or else the nearest to it.
    pub fn example(&self, sort: &Sort) -> Option<&Example> {
        let nearest = if let Sort::At(table, has_won) = *sort {
            Sort::At(table, !has_won)
        } else {
            Sort::Any
        };
        [sort, &nearest].into_iter().find_map(|sort| self.examples.get(&sort.key()))
    }

    fn keep(&mut self, sort: &Sort, game: &Played) {
        self.examples.entry(sort.key()).or_insert_with(|| Example::of(game));
    }

    pub fn mean_length(&self) -> f64 {
        let total: u64 = self.lengths.iter().map(|(&length, games)| length as u64 * games).sum();
        total as f64 / self.games as f64
    }

    /// The length that this `share` of the games do not exceed.
    pub fn length_at(&self, share: f64) -> usize {
        let mut seen = 0;
        let reached = self.lengths.iter().find(|(_, games)| {
            seen += **games;
            seen as f64 >= share * self.games as f64
        });
        reached.map_or(0, |(&length, _)| length)
    }

    pub fn share_longer_than(&self, length: usize) -> Mean {
        Mean::of_tries(self.lengths.range(length + 1..).map(|(_, games)| games).sum(), self.games)
    }
}

impl Example {
    fn of(game: &Played) -> Self {
        let moves = String::from_utf8_lossy(&game.record.moves).into_owned();
        Self { labels: game.labels.clone(), moves }
    }
}
