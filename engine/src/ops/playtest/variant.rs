//! One set of rules, its players, and the games that they play.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use crate::agent::{Decision, Probe, Restriction};
use crate::arena::record::{Record, SeatResult};
use crate::arena::{Block, referee::Stop};
use crate::base::error::{Error, Result};
use crate::base::{files::Fingerprint, job, job::Job, rng::derive_seed, sync::lock};
use crate::game::{Action, Aim, Seat};
use crate::registry::{AnyAgent, AnyGame};

/// The random games that give a first idea of the rules.
const PILOT_GAMES: u64 = 32;
/// A game is a stalemate once it is this many times as long as the longest of those.
const PATIENCE: usize = 10;
/// A player that plays one game so many times in a row is taken never to vary.
const REPEATS: u64 = 4;

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Table {
    /// The strongest player in every seat.
    Equals,
    /// The same, with each saying how it thinks that it stands.
    Leads,
    /// The same, with a deeper search asked whenever this move is chosen.
    SecondOpinion(Action),
    /// One rung of the ladder among copies of a lower one.
    Ladder { rung: usize, among: usize },
    /// The strongest player under a restriction, among free copies of itself.
    Restricted(Restriction),
}

impl Table {
    fn is_of_equals(self) -> bool {
        matches!(self, Self::Equals | Self::Leads | Self::SecondOpinion(_))
    }
}

pub(super) struct Variant {
    /// The options that were varied, or else the game's name.
    pub name: String,
    pub game: AnyGame,
    /// The ladder, from `random` up to the strongest.
    pub rungs: Vec<AnyAgent>,
    /// The same search as the strongest, with more time, if that is one with a budget.
    pub deeper: Option<AnyAgent>,
    /// Whether the strongest plays an equilibrium.
    pub is_exact: bool,
    /// Each seat's payoff, where the solver plays for points.
    pub exact_payoffs: Option<Vec<f64>>,
    pub pilot: Pilot,
    pub seed: u64,
}

/// What random play shows.
#[derive(Default)]
pub(super) struct Pilot {
    /// It changes with the rules, whatever language they are written in.
    pub fingerprint: String,
    /// The decisions in a game, on average.
    pub length: f64,
    /// The usual distance from a loss to a win, in what the game aims at.
    pub stake: f64,
    /// See [`Probe::patience`].
    pub patience: usize,
    is_constant_sum: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Played {
    pub record: Record,
    pub labels: Vec<String>,
    /// The seat of the player who differs from the rest.
    pub odd: Seat,
    pub decisions: Vec<Decision>,
}

/// A game among equals, or else one deal with the odd player in each seat in turn.
#[derive(Serialize, Deserialize)]
pub(super) struct Round {
    pub games: Vec<Played>,
    /// The odd player's mean merit, and that of the others in its place.
    pub merit: f64,
    pub par: f64,
}

impl Variant {
    /// A variant whose only player so far is `random`.
    pub fn new(name: String, game: AnyGame, seed: u64) -> Result<Self> {
        let (rungs, pilot) =
            (vec![game.agent("random")?], Pilot { patience: usize::MAX, ..Pilot::default() });
        let mut variant = Self {
            name,
            game,
            rungs,
            deeper: None,
            is_exact: false,
            exact_payoffs: None,
            pilot,
            seed: 0,
        };
        variant.pilot = variant.play_pilot()?;
        Ok(Self { seed, ..variant })
    }

    pub fn strongest(&self) -> &AnyAgent {
        self.rungs.last().expect("the ladder begins with random")
    }

    /// The rungs of the odd player at `table`, and of the others.
    fn rungs_at(&self, table: Table) -> [usize; 2] {
        match table {
            Table::Ladder { rung, among } => [rung, among],
            _ => [self.rungs.len() - 1; 2],
        }
    }

    pub fn labels_at(&self, table: Table) -> [&str; 2] {
        self.rungs_at(table).map(|rung| self.rungs[rung].label())
    }

    pub fn is_for_points(&self) -> bool {
        self.game.aim() == Aim::Payoff
    }

    /// The least and the greatest merit.
    pub fn range(&self) -> (f64, f64) {
        if self.is_for_points() { self.game.inner.outline().payoff_range } else { (0.0, 1.0) }
    }

    /// What a seat got of what the game aims at: its payoff, or else its score.
    pub fn merit(&self, seat: &SeatResult) -> f64 {
        if self.is_for_points() { seat.payoff } else { score(seat) }
    }

    pub fn games_a_round(&self, table: Table) -> u64 {
        if table.is_of_equals() { 1 } else { self.game.seats() as u64 }
    }

    /// Plays the round with this `number` at `table`, unless it is cut short. All variants and
    /// tables get the same deals, which sharpens their comparison.
    pub fn play(&self, table: Table, number: u64, is_late: &AtomicBool) -> Result<Option<Round>> {
        let ([odd, among], seats) = (self.rungs_at(table), self.game.seats());
        // A move is picked for a trial by the games among equals, and so is tried on other deals.
        let seed = derive_seed(self.seed, &[u64::from(table == Table::Equals), number]);
        let restriction = if let Table::Restricted(it) = table { Some(it) } else { None };
        let second_opinion = match (table, &self.deeper) {
            (Table::SecondOpinion(action), Some(deeper)) => Some((action, deeper.factory.clone())),
            _ => None,
        };
        let play = |odd: usize, restriction, rotation| {
            let probe = Probe {
                restriction,
                // The solver's advice is its play, and costs nothing more.
                wants_prospects: table == Table::Leads || table == Table::Equals && self.is_exact,
                second_opinion: second_opinion.clone(),
                patience: self.pilot.patience,
                decisions: Arc::new(Mutex::default()),
            };
            self.play_game(
                [odd, among],
                probe,
                &Block::of_one_among(seats, seed),
                rotation,
                is_late,
            )
        };
        let rotations = 0..self.games_a_round(table) as usize;
        let games: Result<Option<Vec<Played>>> =
            rotations.map(|rotation| play(odd, restriction, rotation)).collect();
        let Some(games) = games? else { return Ok(None) };
        let of_odd = |game: &Played| self.merit(&game.record.seats[game.odd]);
        let merit = games.iter().map(of_odd).sum::<f64>() / games.len() as f64;
        // Where one's gain need not be another's loss, par takes a game without the odd player.
        let par = match self.pilot.is_constant_sum || table.is_of_equals() {
            true => {
                Some(games.iter().map(|x| self.mean_merit(x)).sum::<f64>() / games.len() as f64)
            }
            false => play(among, None, 0)?.map(|game| self.mean_merit(&game)),
        };
        Ok(par.map(|par| Round { games, merit, par }))
    }

    fn play_game(
        &self,
        rungs: [usize; 2],
        probe: Probe,
        block: &Block,
        rotation: usize,
        is_late: &AtomicBool,
    ) -> Result<Option<Played>> {
        let [odd, among] = rungs.map(|rung| &self.rungs[rung]);
        let odd_label = match probe.restriction {
            Some(Restriction::Forbidden(action)) => format!("never {}", self.move_name(action)),
            Some(Restriction::Compulsory(action)) => format!("always {}", self.move_name(action)),
            None => odd.label().to_owned(),
        };
        let (rules, free) = (&self.game.inner, Probe { restriction: None, ..probe.clone() });
        let agents = [rules.probed(odd, probe.clone())?, rules.probed(among, free)?];
        let (mut referee, mut record) = (rules.referees(&agents)?()?, Record::default());
        referee.seat(block);
        let stop = Stop { job: &Job::current(), is_closed: is_late };
        if !referee.play(block, rotation, &mut record, &stop)? {
            return Ok(None);
        }
        let seats = record.seats.len();
        let (odd, mut labels) = ((seats - rotation) % seats, vec![among.label().to_owned(); seats]);
        labels[odd] = odd_label;
        for (seat, label) in record.seats.iter().zip(&labels) {
            if let Some(reason) = &seat.forfeit {
                return Err(Error::failure(format!("{label} cannot play {}: {reason}", self.name)));
            }
        }
        let decisions = std::mem::take(&mut *lock(&probe.decisions));
        Ok(Some(Played { record, labels, odd, decisions }))
    }

    pub fn repeats_itself(&self) -> Result<bool> {
        let first = self.try_out(0)?.record;
        for number in (1..REPEATS).take_while(|_| !first.has_chance) {
            if self.try_out(number)?.record.moves != first.moves {
                return Ok(false);
            }
        }
        Ok(!first.has_chance)
    }

    /// Games among equals that are not counted.
    fn try_out(&self, number: u64) -> Result<Played> {
        let round = self.play(Table::Equals, u64::MAX - number, &AtomicBool::new(false))?;
        job::check()?;
        Ok(round.expect("only a cancelled job cuts it short").games.remove(0))
    }

    fn play_pilot(&self) -> Result<Pilot> {
        let games: Vec<Played> =
            (0..PILOT_GAMES).map(|x| self.try_out(x)).collect::<Result<_>>()?;
        let means: Vec<f64> = games.iter().map(|game| self.mean_merit(game)).collect();
        let mean = means.iter().sum::<f64>() / means.len() as f64;
        let seats = || games.iter().flat_map(|game| &game.record.seats);
        let spread: f64 = seats().map(|seat| (self.merit(seat) - mean).abs()).sum();
        let lengths = || games.iter().map(|game| game.decisions.len());
        let moves = games.iter().flat_map(|game| game.record.moves.iter().copied());
        let trace: Vec<u8> = moves.chain(seats().flat_map(|x| x.payoff.to_le_bytes())).collect();
        Ok(Pilot {
            fingerprint: Fingerprint::of(&trace),
            length: lengths().sum::<usize>() as f64 / games.len() as f64,
            stake: match self.is_for_points() && spread > 0.0 {
                true => 2.0 * spread / seats().count() as f64,
                false => self.range().1 - self.range().0,
            },
            patience: (PATIENCE * lengths().max().unwrap_or(0)).max(200),
            // Random players may never reach a goal that all share.
            is_constant_sum: spread > 0.0 && means.iter().all(|x| (x - mean).abs() < 1e-9),
        })
    }

    fn mean_merit(&self, game: &Played) -> f64 {
        let seats = &game.record.seats;
        seats.iter().map(|seat| self.merit(seat)).sum::<f64>() / seats.len() as f64
    }

    pub fn move_name(&self, action: Action) -> String {
        self.game.action_name(action)
    }
}

/// 1 for a win, and a half for a draw.
pub(super) fn score(seat: &SeatResult) -> f64 {
    f64::from(seat.half_points()) / 2.0
}
