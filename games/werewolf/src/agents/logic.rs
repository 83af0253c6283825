//! The baseline: deduction by counting models.

use parlor::{Action, Agent, Forfeit, Options, Policy, Result, Rng, Seat};

use crate::Werewolf;
use crate::knowledge::Models;
use crate::moves::{Kind, Move};
use crate::seats::Seats;
use crate::view::{Phase, Role, View};

#[derive(Clone)]
pub(super) struct Logic {
    reveal: f64,
    last: Option<(View, Models)>,
}

impl Logic {
    pub fn from_options(options: &mut Options) -> Result<Self> {
        let help = "the chance, each day, that a prophet speaks up";
        Ok(Self { reveal: options.number("reveal", 1.0, 0.0..=1.0, help)?, last: None })
    }

    /// The chance that it passes for a citizen, where it would otherwise report.
    fn hiding(&self, view: &View) -> f64 {
        let reports = (view.record.phase, view.role) == (Phase::Speak, Role::Prophet);
        if reports { 1.0 - self.reveal } else { 0.0 }
    }
}

/// A move, or a kind of move at one of some seats, by lot.
enum Choice {
    Just(Move),
    Among(Kind, Seats),
}

/// Whom a villager votes for among `others`: the likeliest wolves, or nobody if all are equal.
pub(super) fn suspects(models: &Models, others: Seats) -> Seats {
    let likeliest = others.best(|seat| models.wolf(seat));
    if likeliest == others { Seats::NONE } else { likeliest }
}

fn choose(view: &View, models: &Models) -> Choice {
    let others = view.others();
    let prey = || (others - view.known_wolves).best(|seat| models.prophet(seat));
    match (view.record.phase, view.role) {
        (Phase::Kill, _) => Choice::Among(Kind::Kill, prey()),
        (Phase::Check, _) => Choice::Among(Kind::Check, others.best(|seat| models.wolf(seat))),
        (Phase::Speak, _) => {
            let checked = view.checks[view.record.day];
            Choice::Just(checked.map_or(Move::CITIZEN, |seat| view.report(seat.into())))
        }
        (_, Role::Wolf) => Choice::Among(Kind::Vote, prey()),
        _ => match suspects(models, others) {
            Seats::NONE => Choice::Just(Move::ABSTAIN),
            suspects => Choice::Among(Kind::Vote, suspects),
        },
    }
}

/// The move of a player who believes in `models`.
pub(super) fn play(view: &View, models: &Models, rng: &mut Rng) -> Action {
    match choose(view, models) {
        Choice::Just(only) => only.action(),
        Choice::Among(kind, seats) => kind.at(seats.choose(rng)).action(),
    }
}

impl Agent<Werewolf> for Logic {
    fn act(
        &mut self,
        game: &Werewolf,
        view: &View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let models = Models::believed(game, view);
        self.last = Some((view.clone(), models));
        let hiding = self.hiding(view);
        let hides = hiding > 0.0 && rng.chance(hiding);
        Ok(if hides { Move::CITIZEN.action() } else { play(view, &models, rng) })
    }

    fn start(&mut self, _: Seat, _: u64) -> Result<(), Forfeit> {
        self.last = None;
        Ok(())
    }

    fn explain(&self) -> Option<String> {
        let (view, models) = self.last.as_ref()?;
        let beliefs = super::beliefs(view, |seat| models.wolf(seat), |seat| models.prophet(seat));
        Some(format!("{beliefs} (models: {})", models.count()))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Werewolf>> {
        Some(self)
    }
}

impl Policy<Werewolf> for Logic {
    fn probabilities(&mut self, game: &Werewolf, view: &View, legal: &[Action], out: &mut [f64]) {
        let (choice, hiding) = (choose(view, &Models::believed(game, view)), self.hiding(view));
        for (probability, &action) in out.iter_mut().zip(legal) {
            let made = Move::of(action);
            *probability = match choice {
                Choice::Just(only) => {
                    (1.0 - hiding) * f64::from(made == only)
                        + hiding * f64::from(made == Move::CITIZEN)
                }
                Choice::Among(_, seats) => {
                    f64::from(made.target().is_some_and(|seat| seats.has(seat)))
                        / seats.len() as f64
                }
            };
        }
    }
}
