//! An agent that acts on the posterior over roles, bluffs as a wolf and hides as a prophet.

use parlor::{Action, Agent, Forfeit, Options, Policy, Result, Rng, Seat};

use super::evidence::{Assumptions, Evidence, Posterior};
use super::logic;
use crate::Werewolf;
use crate::knowledge::{Knowledge, Models};
use crate::moves::{Kind, Move};
use crate::seats::Seats;
use crate::view::{Phase, Role, View};

#[derive(Clone)]
pub(super) struct Bayes {
    reveal: Reveal,
    bluff: f64,
    assumed: Assumptions,
    last: Option<(View, Posterior)>,
}

/// When a prophet starts to report.
#[derive(Clone, Copy)]
enum Reveal {
    Always,
    /// At once, unless it has found one wolf of several. To name that one would get the prophet
    /// killed with nobody cleared, so it waits for the rest, a false prophet or a decisive vote.
    Timely,
    Never,
}

/// What it has decided to do, before any lot is drawn.
enum Plan {
    Just(Move),
    Among(Kind, Seats),
    /// A wolf's false claim: the `accusation`, or else the clearing of a player by lot. Unless it
    /// is forced, it makes one only with the chance `bluff`.
    Claim {
        is_forced: bool,
        accusation: Option<Move>,
    },
}

impl Bayes {
    pub fn from_options(options: &mut Options) -> Result<Self> {
        let times =
            [("timely", Reveal::Timely), ("always", Reveal::Always), ("never", Reveal::Never)];
        Ok(Self {
            reveal: options.choice("reveal", "timely", &times, "when a prophet reports")?,
            bluff: options.number("bluff", 0.0, 0.0..=1.0, "chance that a wolf claims unforced")?,
            assumed: Assumptions::from_options(options)?,
            last: None,
        })
    }

    fn speak_as_prophet(&self, game: &Werewolf, view: &View, belief: &Posterior) -> Move {
        let table = &view.record.table;
        let checked = view.checked() & view.others();
        let wolves = checked & view.known_wolves;
        let speaks = match self.reveal {
            Reveal::Always => true,
            Reveal::Never => false,
            Reveal::Timely => {
                let knows_only_some = (1..table.left(game, Role::Wolf)).contains(&wolves.len());
                let is_claimed = !(table.claimants & table.living).is_empty();
                !knows_only_some || is_claimed || is_decisive(game, view)
            }
        };
        let told = table.accused_by[view.seat] | table.cleared_by[view.seat];
        let news = [wolves - told, checked - told, wolves, checked];
        match news.into_iter().find(|seats| !seats.is_empty()) {
            Some(seats) if speaks => view.report(agreed(view, seats, |seat| belief.wolf[seat])),
            _ => Move::CITIZEN,
        }
    }

    fn plan(&self, game: &Werewolf, view: &View, evidence: &Evidence, belief: &Posterior) -> Plan {
        let others = view.others();
        let public = || {
            evidence
                .posterior(&Models::of_truths(game, Knowledge::public(game, &view.record.table)))
        };
        match (view.record.phase, view.role) {
            // After the prophet, wolves kill whom the village trusts.
            (Phase::Kill, _) => {
                let doubt = public().wolf;
                let village = others - view.known_wolves;
                Plan::Among(
                    Kind::Kill,
                    village.best(|seat| 2.0 * belief.prophet[seat] - doubt[seat]),
                )
            }
            (Phase::Check, _) => {
                let is_new = |seat| f64::from(!view.checked().has(seat));
                Plan::Among(Kind::Check, others.best(|seat| is_new(seat) + belief.wolf[seat]))
            }
            (Phase::Speak, Role::Citizen) => Plan::Just(Move::CITIZEN),
            (Phase::Speak, Role::Prophet) => Plan::Just(self.speak_as_prophet(game, view, belief)),
            (Phase::Speak, Role::Wolf) => speak_as_wolf(game, view, belief),
            (_, Role::Wolf) => Plan::Just(vote_as_wolf(game, view, belief, &public())),
            (_, Role::Citizen)
                if others.best(|seat| belief.wolf[seat]) == others && !is_decisive(game, view) =>
            {
                Plan::Just(Move::ABSTAIN)
            }
            _ => Plan::Just(Kind::Vote.at(agreed(view, others, |seat| belief.wolf[seat]))),
        }
    }
}

fn speak_as_wolf(game: &Werewolf, view: &View, belief: &Posterior) -> Plan {
    let (table, pack) = (&view.record.table, view.known_wolves);
    let ally_claims = !(table.claimants & pack & view.others()).is_empty();
    if game.trusted || ally_claims || table.left(game, Role::Prophet) == 0 {
        return Plan::Just(Move::CITIZEN);
    }
    let rivals = table.claimants & (view.others() - pack);
    let is_accused = rivals.iter().any(|rival| table.accused_by[rival].has(view.seat));
    Plan::Claim {
        is_forced: is_accused || table.claimants.has(view.seat) || is_decisive(game, view),
        // A villager whom it accuses knows that it lies, so it accuses only one who knows already.
        accusation: (!rivals.is_empty())
            .then(|| Kind::Accuse.at(agreed(view, rivals, |seat| belief.prophet[seat]))),
    }
}

/// The `accusation`, or else the clearing of `cleared`, if a spectator could believe it.
fn false_claim(game: &Werewolf, view: &View, accusation: Option<Move>, cleared: Seat) -> Move {
    let credible = |claim: &Move| {
        let mut table = view.record.table;
        table.hear(view.seat, *claim);
        Knowledge::public(game, &table).and_claims(&table, view.seat).models(game).is_some()
    };
    accusation.into_iter().chain([Kind::Clear.at(cleared)]).find(credible).unwrap_or(Move::CITIZEN)
}

/// Votes as a citizen would, until a vote can win the game or its own claim has set it apart.
fn vote_as_wolf(game: &Werewolf, view: &View, belief: &Posterior, public: &Posterior) -> Move {
    let (table, village) = (&view.record.table, view.others() - view.known_wolves);
    let mut targets = village;
    if !is_decisive(game, view) && !table.claimants.has(view.seat) {
        let plain_reading = Knowledge::public(game, table).believing(game, table);
        let suspects = logic::suspects(&Models::of_truths(game, plain_reading), view.others());
        match [suspects & village, suspects].into_iter().find(|seats| !seats.is_empty()) {
            Some(seats) => targets = seats,
            None => return Move::ABSTAIN,
        }
    }
    Kind::Vote.at(agreed(view, targets, |seat| belief.prophet[seat] + public.wolf[seat]))
}

/// Whether the village loses if today's vote takes one of its own.
fn is_decisive(game: &Werewolf, view: &View) -> bool {
    view.record.table.margin(game) <= 2
}

/// The best of `seats`. Ties go to the first after the latest victim, so that votes fall together.
fn agreed(view: &View, seats: Seats, score: impl Fn(Seat) -> f64) -> Seat {
    let best = seats.best(score).iter().min_by_key(|&seat| view.record.distance(seat));
    best.expect("there is a player to choose")
}

impl Agent<Werewolf> for Bayes {
    fn act(
        &mut self,
        game: &Werewolf,
        view: &View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let evidence = Evidence::new(game, &view.record, &self.assumed);
        let belief = evidence.posterior(&Models::certain(game, view));
        let chosen = match self.plan(game, view, &evidence, &belief) {
            Plan::Just(only) => only,
            Plan::Among(kind, seats) => kind.at(seats.choose(rng)),
            Plan::Claim { is_forced, accusation } if is_forced || rng.chance(self.bluff) => {
                false_claim(game, view, accusation, view.others().choose(rng))
            }
            Plan::Claim { .. } => Move::CITIZEN,
        };
        self.last = Some((view.clone(), belief));
        Ok(chosen.action())
    }

    fn start(&mut self, _: Seat, _: u64) -> Result<(), Forfeit> {
        self.last = None;
        Ok(())
    }

    fn explain(&self) -> Option<String> {
        let (view, belief) = self.last.as_ref()?;
        Some(super::beliefs(view, |seat| belief.wolf[seat], |seat| belief.prophet[seat]))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Werewolf>> {
        Some(self)
    }
}

impl Policy<Werewolf> for Bayes {
    fn probabilities(&mut self, game: &Werewolf, view: &View, legal: &[Action], out: &mut [f64]) {
        let mut add = |made: Move, chance: f64| {
            if let Some(index) = legal.iter().position(|&action| action == made.action()) {
                out[index] += chance;
            }
        };
        // The commonest move of all needs no thought.
        if (view.record.phase, view.role) == (Phase::Speak, Role::Citizen) {
            return add(Move::CITIZEN, 1.0);
        }
        let evidence = Evidence::new(game, &view.record, &self.assumed);
        let belief = evidence.posterior(&Models::certain(game, view));
        match self.plan(game, view, &evidence, &belief) {
            Plan::Just(only) => add(only, 1.0),
            Plan::Among(kind, seats) => {
                seats.iter().for_each(|seat| add(kind.at(seat), 1.0 / seats.len() as f64));
            }
            Plan::Claim { is_forced, accusation } => {
                let claims = if is_forced { 1.0 } else { self.bluff };
                add(Move::CITIZEN, 1.0 - claims);
                for cleared in view.others().iter() {
                    let claim = false_claim(game, view, accusation, cleared);
                    add(claim, claims / view.others().len() as f64);
                }
            }
        }
    }
}
