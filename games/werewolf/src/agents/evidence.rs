//! The posterior over roles: every model, weighed by how well it explains the public events.
//!
//! The weights are a loose picture of how each role behaves. None is zero, so a player who acts
//! out of character shifts a belief and never breaks it.

use arrayvec::ArrayVec;
use parlor::{MAX_SEATS, Options, Result, Seat};

use super::logic;
use crate::knowledge::{Knowledge, Models};
use crate::moves::{Kind, Move};
use crate::seats::Seats;
use crate::view::{Day, Record, Role, Village, by_seat};
use crate::{MAX_DAYS, Werewolf};

/// How each role is taken to behave. The options of `bayes` say what each number is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Assumptions {
    first_claim: ByRole,
    counter_claim: f64,
    hopeless_claim: f64,
    prophet_lies: f64,
    betrayal: f64,
    appeal: f64,
    insight: f64,
    conformity: ByRole,
}

impl Assumptions {
    pub const USUAL: Self = Self {
        first_claim: [0.02, 0.3, 0.6],
        counter_claim: 0.45,
        hopeless_claim: 0.04,
        prophet_lies: 0.01,
        betrayal: 0.1,
        appeal: 6.0,
        insight: 3.0,
        conformity: [0.7, 0.3, 0.45],
    };

    pub fn from_options(options: &mut Options) -> Result<Self> {
        let mut it = Self::USUAL;
        let [citizen_claims, wolf_claims, prophet_claims] = &mut it.first_claim;
        let [citizen_follows, wolf_follows, prophet_follows] = &mut it.conformity;
        for (key, chance, event) in [
            ("citizen_claims", citizen_claims, "a citizen first claims to be a prophet, each day"),
            ("wolf_claims", wolf_claims, "a wolf does"),
            ("prophet_claims", prophet_claims, "a prophet does"),
            ("counter_claim", &mut it.counter_claim, "a wolf does once a rival has"),
            ("hopeless_claim", &mut it.hopeless_claim, "a wolf does once no prophet is left"),
            ("prophet_lies", &mut it.prophet_lies, "a prophet's report is false"),
            ("citizen_follows", citizen_follows, "a citizen votes as the claims suggest"),
            ("wolf_follows", wolf_follows, "a wolf does"),
            ("prophet_follows", prophet_follows, "a prophet does"),
        ] {
            let help = format!("the assumed chance that {event}");
            *chance = options.number(key, *chance, 0.01..=0.99, &help)?;
        }
        for (key, factor, most, event) in [
            ("betrayal", &mut it.betrayal, 1.0, "a wolf turns on a wolf as on a villager"),
            ("appeal", &mut it.appeal, 100.0, "wolves pick a claimant as another villager"),
            ("insight", &mut it.insight, 100.0, "a prophet votes for a wolf as for a villager"),
        ] {
            let help = format!("how many times as often {event}");
            *factor = options.number(key, *factor, 0.01..=most, &help)?;
        }
        Ok(it)
    }
}

/// Each seat's chance of being a wolf, and a prophet.
#[derive(Clone, Debug, Default)]
pub(super) struct Posterior {
    pub wolf: [f64; MAX_SEATS],
    pub prophet: [f64; MAX_SEATS],
}

/// The chance of a player's acts if they are a citizen, a wolf and a prophet.
type ByRole = [f64; 3];

/// A day's events, with the table as it was when each happened.
struct Scene<'a> {
    assumed: &'a Assumptions,
    day: &'a Day,
    /// Who was alive, and who had claimed, before the kill.
    dusk: Seats,
    earlier_claimants: Seats,
    /// The same at the vote.
    voters: Seats,
    claimants: Seats,
    has_prophet: bool,
    /// For each voter, the chance that `logic` as a citizen would have voted as they did.
    conforming: [f64; MAX_SEATS],
}

/// The public events of a game, ready to be weighed.
pub(super) struct Evidence<'a> {
    players: usize,
    scenes: ArrayVec<Scene<'a>, MAX_DAYS>,
}

impl<'a> Evidence<'a> {
    pub fn new(game: &Werewolf, record: &'a Record, assumed: &'a Assumptions) -> Self {
        let mut table = Village::new(game);
        let remove = |table: &mut Village, seat: Option<u8>| {
            let seat = seat.map(Seat::from)?;
            record.table.revealed.role(seat).map(|role| table.remove(seat, role))
        };
        let scenes = record.days().iter().map(|day| {
            let (dusk, earlier_claimants) = (table.living, table.claimants);
            remove(&mut table, day.killed);
            by_seat(&day.speeches).for_each(|(speaker, speech)| table.hear(speaker, speech));
            let mut conforming = [0.0; MAX_SEATS];
            for (voter, vote) in by_seat(&day.votes) {
                conforming[voter] = conformity(game, &table, voter, vote);
            }
            let (voters, claimants) = (table.living, table.claimants);
            let has_prophet = table.left(game, Role::Prophet) > 0;
            remove(&mut table, day.voted_out);
            Scene {
                assumed,
                day,
                dusk,
                earlier_claimants,
                voters,
                claimants,
                has_prophet,
                conforming,
            }
        });
        Self { players: game.players, scenes: scenes.collect() }
    }

    /// Calls `visit` with the wolves and the prophets of each of `models`, and with the chance of
    /// the evidence if that is the cast.
    pub fn each_cast(&self, models: &Models, mut visit: impl FnMut(Seats, Seats, f64)) {
        models.each_pack(|pack| {
            self.with_pack(models, pack, |prophets, weight| visit(pack, prophets, weight))
        });
    }

    /// Visits every one of `models`, which are equally likely before the evidence.
    pub fn posterior(&self, models: &Models) -> Posterior {
        let (mut sums, mut total) = (Posterior::default(), 0.0);
        models.each_pack(|pack| {
            let mut pack_weight = 0.0;
            self.with_pack(models, pack, |prophets, weight| {
                prophets.iter().for_each(|seat| sums.prophet[seat] += weight);
                pack_weight += weight;
            });
            pack.iter().for_each(|seat| sums.wolf[seat] += pack_weight);
            total += pack_weight;
        });
        sums.wolf.iter_mut().chain(&mut sums.prophet).for_each(|sum| *sum /= total);
        sums
    }

    /// [`Evidence::each_cast`], for the casts in which `pack` are the wolves.
    fn with_pack(&self, models: &Models, pack: Seats, mut visit: impl FnMut(Seats, f64)) {
        let mut acts = [[1.0; 3]; MAX_SEATS];
        let kills: f64 = self.scenes.iter().map(|scene| scene.weigh(pack, &mut acts)).product();
        let role = |seat| if pack.has(seat) { Role::Wolf } else { Role::Citizen } as usize;
        let without_prophets = (0..self.players).fold(kills, |p, s| p * acts[s][role(s)]);
        models.each_prophets(pack, |prophets| {
            let odds = prophets.iter().map(|seat| {
                acts[seat][Role::Prophet as usize] / acts[seat][Role::Citizen as usize]
            });
            visit(prophets, without_prophets * odds.product::<f64>());
        });
    }
}

fn conformity(game: &Werewolf, table: &Village, voter: Seat, vote: Move) -> f64 {
    let public = Knowledge::public(game, table);
    let as_villager = Knowledge { not_wolves: public.not_wolves | Seats::one(voter), ..public };
    let models = as_villager.believing(game, table).models(game);
    let others = table.living.without(voter);
    let suspects = models.map_or(Seats::NONE, |models| logic::suspects(&models, others));
    match vote.target() {
        Some(seat) if suspects.has(seat) => 1.0 / suspects.len() as f64,
        Some(_) => 0.0,
        None => suspects.is_empty().into(),
    }
}

impl Scene<'_> {
    /// Multiplies `acts` by the chances of this day's speeches and votes if `pack` are the wolves,
    /// and returns the chance of the kill.
    fn weigh(&self, pack: Seats, acts: &mut [ByRole; MAX_SEATS]) -> f64 {
        let mut scale =
            |seat: Seat, by: ByRole| (0..3).for_each(|role| acts[seat][role] *= by[role]);
        by_seat(&self.day.speeches)
            .for_each(|(seat, said)| scale(seat, self.speech(pack, seat, said)));
        by_seat(&self.day.votes).for_each(|(seat, vote)| scale(seat, self.vote(pack, seat, vote)));
        self.day.killed.map_or(1.0, |victim| {
            let prey = self.dusk - pack;
            share(victim.into(), prey, &[(self.earlier_claimants, self.assumed.appeal)])
        })
    }

    fn speech(&self, pack: Seats, speaker: Seat, speech: Move) -> ByRole {
        let assumed = self.assumed;
        let heard = self.earlier_claimants | (self.claimants & Seats::below(speaker));
        let mut claims = assumed.first_claim;
        if heard.has(speaker) {
            // Whoever has claimed is as likely to go on, whatever their role.
            claims = [0.5; 3];
        } else if !self.has_prophet {
            claims[Role::Wolf as usize] = assumed.hopeless_claim;
        } else if !((heard & self.voters) - pack).is_empty() {
            claims[Role::Wolf as usize] = assumed.counter_claim;
        }
        let Some(target) = speech.target() else { return claims.map(|chance| 1.0 - chance) };
        let accuses = speech.kind == Kind::Accuse;
        let by_wolf = if accuses && pack.has(target) { assumed.betrayal / 2.0 } else { 0.5 };
        let by_prophet = if accuses == pack.has(target) {
            1.0 - assumed.prophet_lies
        } else {
            assumed.prophet_lies
        };
        [claims[0] * 0.5, claims[1] * by_wolf, claims[2] * by_prophet]
    }

    fn vote(&self, pack: Seats, voter: Seat, vote: Move) -> ByRole {
        let (others, assumed) = (self.voters.without(voter), self.assumed);
        let own_mind = match vote.target() {
            None => [0.1, 0.03, 0.1],
            Some(target) => [
                0.9 / others.len() as f64,
                0.97 * share(
                    target,
                    others,
                    &[(pack, assumed.betrayal), (self.claimants - pack, assumed.appeal)],
                ),
                0.9 * share(target, others, &[(pack, assumed.insight)]),
            ],
        };
        std::array::from_fn(|role| {
            assumed.conformity[role] * self.conforming[voter]
                + (1.0 - assumed.conformity[role]) * own_mind[role]
        })
    }
}

/// The chance of picking `target` from `among`, where a seat weighs 1 unless one of the disjoint
/// `groups` gives it another weight.
fn share(target: Seat, among: Seats, groups: &[(Seats, f64)]) -> f64 {
    let extra: f64 =
        groups.iter().map(|&(group, weight)| (group & among).len() as f64 * (weight - 1.0)).sum();
    let weight = groups.iter().find(|group| group.0.has(target)).map_or(1.0, |group| group.1);
    weight / (among.len() as f64 + extra)
}
