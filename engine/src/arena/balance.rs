//! Whether the game is fair: results by seat and role over all agents, draws, and lengths.

use std::collections::BTreeMap;

use super::standing::{Keyed, Standing};
use super::tally::{EVERYONE, Slice, Subject, Tally};
use super::text::{self, Named};
use super::variety::Repetition;
use crate::game::Aim;

/// Turns a 95% interval into one of 99%. A fair game then rarely shows two that lie apart, even
/// with a dozen seats to compare.
const WIDENING: f64 = 2.576 / 1.96;

/// Results by seat, and by role and by the game's own figures where it has any.
#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    pub seats: Vec<Keyed<u8>>,
    pub roles: Vec<Keyed<String>>,
    pub figures: Vec<Keyed<&'static str>>,
}

impl Places {
    pub fn add(&mut self, rows: &BTreeMap<Subject, Standing>, agent: u16) {
        let from_agent = rows.range(Subject { agent, slice: Slice::All }..);
        for (subject, row) in from_agent.take_while(|(subject, _)| subject.agent == agent) {
            match &subject.slice {
                Slice::Seat(seat) => self.seats.push(Keyed { key: *seat, standing: row.clone() }),
                Slice::Role(role) => {
                    self.roles.push(Keyed { key: role.to_string(), standing: row.clone() });
                }
                Slice::Figure(key) => self.figures.push(Keyed { key, standing: row.clone() }),
                _ => {}
            }
        }
    }
}

/// Blocks with a forfeit count only towards the distinct games.
#[derive(Clone, Debug)]
pub(super) struct Balance {
    /// The games of those blocks.
    left_out: u64,
    /// Over all agents.
    pub places: Places,
    pub draw_rate: f64,
    pub mean_moves: f64,
    pub fewest_moves: u64,
    pub most_moves: u64,
    pub distinct_games: u64,
    is_distinct_exact: bool,
    pub repetitions: Vec<Repetition>,
}

impl Balance {
    pub fn new(tally: &Tally, rows: &BTreeMap<Subject, Standing>) -> Self {
        let (mut places, variety) = (Places::default(), &tally.variety);
        places.add(rows, EVERYONE);
        let games = variety.sound_games.max(1) as f64;
        Self {
            left_out: tally.games - variety.sound_games,
            places,
            draw_rate: variety.drawn as f64 / games,
            mean_moves: variety.moves as f64 / games,
            fewest_moves: variety.fewest_moves.min(variety.most_moves),
            most_moves: variety.most_moves,
            distinct_games: variety.distinct().min(tally.games),
            is_distinct_exact: variety.is_exact(),
            repetitions: variety.repetitions(),
        }
    }

    /// Each seat, and then each role.
    pub fn rows(&self) -> Vec<Named<'_>> {
        let Places { seats, roles, .. } = &self.places;
        let seats = seats.iter().map(|row| Named::new(format!("seat {}", row.key), &row.standing));
        seats.chain(roles.iter().map(|row| Named::new(row.key.clone(), &row.standing))).collect()
    }

    /// The figures, in two or three lines.
    pub fn lines(&self, aim: Aim) -> Vec<String> {
        if self.places.seats.is_empty() {
            return vec![self.lengths()];
        }
        let figure = |standing: &Standing| match aim {
            Aim::Wins => format!("{:.1}", 100.0 * standing.score().value),
            Aim::Payoff => format!("{:.3}", standing.mean_payoff().value),
        };
        let Places { seats, roles, .. } = &self.places;
        let seats = seats.iter().map(|row| figure(&row.standing)).collect::<Vec<_>>();
        let roles = roles.iter().map(|row| format!("{} {}", row.key, figure(&row.standing)));
        let (roles, measure) = (roles.collect::<Vec<_>>(), text::merit_name(aim));
        let mut lines =
            vec![format!("All agents' {measure} by seat, from 0: {}.", seats.join(", "))];
        lines.extend((!roles.is_empty()).then(|| format!("By role: {}.", roles.join(", "))));
        lines.push(self.lengths());
        lines
    }

    /// The games' lengths, draws and variety, in a sentence.
    pub fn lengths(&self) -> String {
        let left_out = match self.left_out {
            0 => String::new(),
            _ if self.places.seats.is_empty() => {
                return "Every block has a forfeit, so the game's balance is not known.".to_owned();
            }
            games => format!(" The balance leaves out the {games} games of blocks with a forfeit."),
        };
        let Self { mean_moves, fewest_moves, most_moves, distinct_games, .. } = self;
        let (drawn, about) =
            (100.0 * self.draw_rate, if self.is_distinct_exact { "" } else { "about " });
        format!(
            "Games took {mean_moves:.1} moves on average ({fewest_moves} to {most_moves}), and \
             {drawn:.1}% were drawn. Distinct games: {about}{distinct_games}.{left_out}"
        )
    }

    /// A sentence on the seats and one on the roles, where they differ by more than luck explains.
    pub fn imbalances(&self, aim: Aim) -> Vec<String> {
        let seats = imbalance("seat", &self.places.seats, aim);
        seats.into_iter().chain(imbalance("role", &self.places.roles, aim)).collect()
    }
}

fn imbalance<K: std::fmt::Display>(kind: &str, rows: &[Keyed<K>], aim: Aim) -> Option<String> {
    let floor = |row: &&Keyed<K>| {
        let merit = row.standing.merit(aim);
        merit.value - WIDENING * (merit.value - merit.low)
    };
    let ceiling = |row: &&Keyed<K>| {
        let merit = row.standing.merit(aim);
        merit.value + WIDENING * (merit.high - merit.value)
    };
    let best = rows.iter().max_by(|a, b| floor(a).total_cmp(&floor(b)))?;
    let worst = rows.iter().min_by(|a, b| ceiling(a).total_cmp(&ceiling(b)))?;
    let [high, low] = [best, worst].map(|row| match aim {
        Aim::Wins => text::merit(&row.standing, aim).replacen(' ', "% ", 1),
        Aim::Payoff => text::merit(&row.standing, aim),
    });
    let measure = if aim == Aim::Wins { "scores" } else { "gets a mean payoff of" };
    let (favoured, other) = (&best.key, &worst.key);
    (floor(&best) > ceiling(&worst)).then(|| {
        format!(
            "An imbalance with these agents: {kind} {favoured} {measure} {high}, against {low} for {kind} {other}."
        )
    })
}
