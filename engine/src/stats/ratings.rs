//! Elo ratings from finishing orders, by maximum likelihood in the Plackett-Luce model (Plackett
//! 1975), which with two seats is Bradley-Terry (1952).
//!
//! An order is a run of choices: the winner from the whole table, the second from the rest, and so
//! on. Counting choices by the field that they were made from takes no more memory as games add up.
//! Intervals come from a sandwich variance over groups of whole blocks, so they hold although games
//! in a block are dependent, and where the model is wrong.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;

use super::matrix::{Matrix, dot, invert_centred};
use super::{Estimate, GROUPS, SHARES, student_quantile};

const ELO_PER_NAT: f64 = 400.0 / std::f64::consts::LN_10;

/// The agents still to be placed, sorted, with an entry for each copy.
type Field = ArrayVec<u16, 12>;

/// An agent whose rating is fixed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor {
    pub agent: usize,
    pub elo: f64,
}

/// How often, in `SHARES` and by group, each member of each field finished first in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Finishes {
    choices: BTreeMap<Field, Vec<[u64; GROUPS]>>,
}

impl Finishes {
    /// Adds a game, given each seat's (place, agent). Tied seats share one choice.
    pub fn add_game(&mut self, group: usize, order: &mut [(u8, u16)]) {
        order.sort_unstable();
        let mut field = Field::new();
        for tied in order.chunk_by(|a, b| a.0 == b.0).rev() {
            for &(_, agent) in tied {
                field.insert(field.partition_point(|&other| other < agent), agent);
            }
            let came_last = field.len() == tied.len() && tied.len() < order.len();
            if came_last || field.first() == field.last() {
                continue;
            }
            let members = self.members(&field);
            for &(_, agent) in tied {
                members[field.partition_point(|&other| other < agent)][group] +=
                    SHARES / tied.len() as u64;
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (field, members) in other.choices {
            let sums = self.members(&field).as_flattened_mut();
            sums.iter_mut().zip(members.as_flattened()).for_each(|(sum, count)| *sum += count);
        }
    }

    /// The number of fields, which the memory grows with.
    pub fn fields(&self) -> usize {
        self.choices.len()
    }

    fn members(&mut self, field: &Field) -> &mut [[u64; GROUPS]] {
        self.choices.entry(field.clone()).or_insert_with(|| vec![[0; GROUPS]; field.len()])
    }

    /// The rating of each of two or more `agents`. Without an anchor, their mean is 0. With one, an
    /// interval is that of the agent's lead over it. `repeats` gives how often a distinct game that
    /// two agents shared was played again.
    pub fn elo(
        &self,
        agents: usize,
        anchor: Option<Anchor>,
        repeats: impl Fn(usize, usize) -> f64,
    ) -> Vec<Estimate> {
        let mut model = Model { agents, choices: self.totals(|counts| counts.iter().sum()) };
        if !model.has_finite_maximum() {
            model.add_one_draw_each();
        }
        let strengths = model.fit();
        let covariance = invert_centred(model.information(&strengths));
        // The variance of the gradient that the repeated games hide.
        let hidden = model.weighted(repeats).information(&strengths);

        let mut scores: Matrix = Vec::new();
        for group in 0..GROUPS {
            let part = Model { agents, choices: self.totals(|counts| counts[group]) };
            if !part.choices.is_empty() {
                scores.push(part.gradient(&strengths));
            }
        }
        let groups = scores.len() as f64;
        let quantile = student_quantile(scores.len().saturating_sub(1).max(3) as u64);
        let estimate = |agent: usize| {
            let (mut row, mut value) = (covariance[agent].clone(), strengths[agent]);
            // The effect of one more upset, so that identical results still leave doubt.
            let mut upset = row[agent] * agents as f64 / (agents - 1) as f64;
            if let Some(Anchor { agent: fixed, .. }) = anchor {
                row.iter_mut().zip(&covariance[fixed]).for_each(|(own, other)| *own -= other);
                (value, upset) = (value - strengths[fixed], row[agent] - row[fixed]);
            }
            let spread: f64 = scores.iter().map(|score| dot(&row, score).powi(2)).sum();
            let of_repeats: f64 = hidden.iter().zip(&row).map(|(by, x)| x * dot(by, &row)).sum();
            let variance = spread * groups / (groups - 1.0).max(1.0) + of_repeats.max(0.0);
            let half = quantile * (variance + upset * upset).sqrt();
            let origin = anchor.map_or(0.0, |anchor| anchor.elo);
            let [value, low, high] =
                [value, value - half, value + half].map(|x| origin + x * ELO_PER_NAT);
            Estimate { value, low, high }
        };
        (0..agents).map(estimate).collect()
    }

    fn totals(&self, count: impl Fn(&[u64; GROUPS]) -> u64) -> Vec<Choices> {
        let wins = |counts| count(counts) as f64 / SHARES as f64;
        (self.choices.iter())
            .filter(|(_, members)| members.iter().any(|counts| count(counts) > 0))
            .map(|(field, members)| {
                field.iter().map(|&agent| agent.into()).zip(members.iter().map(wins)).collect()
            })
            .collect()
    }
}

/// Each member of a field, and the number of times that it was chosen.
type Choices = Vec<(usize, f64)>;

struct Model {
    agents: usize,
    choices: Vec<Choices>,
}

impl Model {
    /// Whether a chain of wins leads from every agent to every other.
    fn has_finite_maximum(&self) -> bool {
        let mut leads = vec![vec![false; self.agents]; self.agents];
        for field in &self.choices {
            for &(winner, _) in field.iter().filter(|member| member.1 > 0.0) {
                field.iter().for_each(|&(other, _)| leads[winner][other] = true);
            }
        }
        for via in 0..self.agents {
            let onward = leads[via].clone();
            for row in leads.iter_mut().filter(|row| row[via]) {
                row.iter_mut().zip(&onward).for_each(|(reached, next)| *reached |= next);
            }
        }
        leads.iter().flatten().all(|&reached| reached)
    }

    /// Multiplies each field's choices by the greatest `weight` of two of its agents.
    fn weighted(mut self, weight: impl Fn(usize, usize) -> f64) -> Self {
        for field in &mut self.choices {
            let pairs = field.iter().flat_map(|a| field.iter().map(move |b| (a.0, b.0)));
            let most = pairs.filter(|(a, b)| a < b).map(|(a, b)| weight(a, b)).fold(0.0, f64::max);
            field.iter_mut().for_each(|member| member.1 *= most);
        }
        self
    }

    /// Gives each agent one imagined draw, shared out among the others.
    fn add_one_draw_each(&mut self) {
        let weight = 0.5 / (self.agents - 1) as f64;
        for a in 0..self.agents {
            self.choices.extend((0..a).map(|b| vec![(a, weight), (b, weight)]));
        }
    }

    /// Newton's method. Halving a step until it no longer overshoots makes each one an ascent.
    fn fit(&self) -> Vec<f64> {
        let mut strengths = vec![0.0; self.agents];
        for _ in 0..200 {
            let gradient = self.gradient(&strengths);
            let covariance = invert_centred(self.information(&strengths));
            let step: Vec<f64> = covariance.iter().map(|row| dot(row, &gradient)).collect();
            let longest = step.iter().fold(0.0, |longest, x| x.abs().max(longest));
            if longest < 1e-10 {
                break;
            }
            let moved = |length: f64| -> Vec<f64> {
                strengths.iter().zip(&step).map(|(from, by)| from + length * by).collect()
            };
            let mut length = longest.recip().min(1.0);
            while length * longest > 0.01 && dot(&self.gradient(&moved(length)), &step) < 0.0 {
                length /= 2.0;
            }
            strengths = moved(length);
        }
        strengths
    }

    fn gradient(&self, strengths: &[f64]) -> Vec<f64> {
        let mut gradient = vec![0.0; self.agents];
        for field in &self.choices {
            let (total, chances) = chances(field, strengths);
            for (&(agent, wins), chance) in field.iter().zip(chances) {
                gradient[agent] += wins - total * chance;
            }
        }
        gradient
    }

    fn information(&self, strengths: &[f64]) -> Matrix {
        let mut information = vec![vec![0.0; self.agents]; self.agents];
        for field in &self.choices {
            let (total, chances) = chances(field, strengths);
            for (&(a, _), chance) in field.iter().zip(&chances) {
                information[a][a] += total * chance;
                for (&(b, _), other) in field.iter().zip(&chances) {
                    information[a][b] -= total * chance * other;
                }
            }
        }
        information
    }
}

/// The number of choices from a field, and each member's chance of being chosen.
fn chances(field: &Choices, strengths: &[f64]) -> (f64, ArrayVec<f64, 12>) {
    let mut chances: ArrayVec<f64, 12> =
        field.iter().map(|member| libm::exp(strengths[member.0])).collect();
    let sum: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= sum);
    (field.iter().map(|member| member.1).sum(), chances)
}
