//! A propositional knowledge base about roles, and the count of its models.
//!
//! A model gives every seat a role, with exactly the dealt number of each. Whatever a player can
//! see or claim is a conjunction of facts about single seats, so the models come in a regular
//! pattern and binomials count them all at once. The tests compare this with a visit to each model.

use parlor::{MAX_SEATS, Rng, Seat};

use super::Werewolf;
use super::seats::Seats;
use super::view::{Cast, Role, View, Village};

const BINOMIAL: [[u32; MAX_SEATS + 1]; MAX_SEATS + 1] = {
    let mut table = [[0; MAX_SEATS + 1]; MAX_SEATS + 1];
    let mut n = 0;
    while n <= MAX_SEATS {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// Facts about roles, which may contradict each other.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Knowledge {
    pub known: Cast,
    pub not_wolves: Seats,
}

impl Knowledge {
    /// What a spectator knows for certain.
    pub fn public(game: &Werewolf, table: &Village) -> Self {
        let shown = Self { known: table.revealed, not_wolves: Seats::NONE };
        let sworn = if game.trusted { table.claimants } else { Seats::NONE };
        sworn.iter().fold(shown, |known, claimant| known.and_claims(table, claimant))
    }

    /// What the viewer knows for certain.
    pub fn certain(game: &Werewolf, view: &View) -> Self {
        let mut certain = Self::public(game, &view.record.table).and(view.role, view.seat);
        certain.known.add(Role::Wolf, view.known_wolves);
        certain.not_wolves |= view.checked() - view.known_wolves;
        certain
    }

    pub fn and(mut self, role: Role, seat: Seat) -> Self {
        self.known.add(role, Seats::one(seat));
        self
    }

    /// With all that `claimant` has said as a prophet. "I am a citizen" asserts nothing.
    pub fn and_claims(mut self, table: &Village, claimant: Seat) -> Self {
        self.known.add(Role::Wolf, table.accused_by[claimant]);
        self.not_wolves |= table.cleared_by[claimant];
        self.and(Role::Prophet, claimant)
    }

    /// Drops each player's claims that contradict this knowledge, and adds the rest if they fit
    /// together.
    pub fn believing(self, game: &Werewolf, table: &Village) -> Self {
        let fits = |knowledge: Self| knowledge.models(game).is_some();
        let credible = table.claimants.iter().filter(|&seat| fits(self.and_claims(table, seat)));
        let believed = credible.fold(self, |known, claimant| known.and_claims(table, claimant));
        if fits(believed) { believed } else { self }
    }

    /// The models of these facts, unless they have none.
    pub fn models(self, game: &Werewolf) -> Option<Models> {
        let [citizens, wolves, prophets] = Role::ALL.map(|role| self.known.with(role));
        let village = self.not_wolves | citizens | prophets;
        if !((wolves & village) | (citizens & prophets)).is_empty() {
            return None;
        }
        let unplaced = Seats::below(game.players) - wolves - prophets - citizens;
        let models = Models {
            known: self.known,
            unplaced,
            suspects: unplaced - village,
            wolves: game.wolves.checked_sub(wolves.len())?,
            prophets: game.prophets.checked_sub(prophets.len())?,
        };
        let has_room = models.wolves <= models.suspects.len()
            && models.wolves + models.prophets <= unplaced.len();
        has_room.then_some(models)
    }
}

/// One or more models: `wolves` more wolves among the `suspects`, and then `prophets` more
/// prophets among the rest of the `unplaced`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Models {
    known: Cast,
    unplaced: Seats,
    suspects: Seats,
    wolves: usize,
    prophets: usize,
}

impl Models {
    /// The models of what the viewer knows for certain.
    pub fn certain(game: &Werewolf, view: &View) -> Self {
        Self::of_truths(game, Knowledge::certain(game, view))
    }

    /// The models of what the viewer knows, and of the claims that it can believe.
    pub fn believed(game: &Werewolf, view: &View) -> Self {
        Self::of_truths(game, Knowledge::certain(game, view).believing(game, &view.record.table))
    }

    /// The models of facts that are known to fit together.
    pub fn of_truths(game: &Werewolf, truths: Knowledge) -> Self {
        truths.models(game).expect("the true roles are a model")
    }

    pub fn count(&self) -> u32 {
        BINOMIAL[self.suspects.len()][self.wolves]
            * BINOMIAL[self.unplaced.len() - self.wolves][self.prophets]
    }

    /// The share of the models in which `seat` is a wolf.
    pub fn wolf(&self, seat: Seat) -> f64 {
        if self.suspects.has(seat) {
            self.wolves as f64 / self.suspects.len() as f64
        } else {
            self.known.with(Role::Wolf).has(seat).into()
        }
    }

    /// The share of the models in which `seat` is a prophet.
    pub fn prophet(&self, seat: Seat) -> f64 {
        if self.unplaced.has(seat) && self.prophets > 0 {
            let villagers = self.unplaced.len() - self.wolves;
            (1.0 - self.wolf(seat)) * self.prophets as f64 / villagers as f64
        } else {
            self.known.with(Role::Prophet).has(seat).into()
        }
    }

    /// Calls `visit` with each set of seats that may be the wolves.
    pub fn each_pack(&self, mut visit: impl FnMut(Seats)) {
        self.suspects.each_choice(self.wolves, self.known.with(Role::Wolf), &mut visit);
    }

    /// Calls `visit` with each set of seats that may be the prophets, if `pack` are the wolves.
    pub fn each_prophets(&self, pack: Seats, mut visit: impl FnMut(Seats)) {
        let known = self.known.with(Role::Prophet);
        (self.unplaced - pack).each_choice(self.prophets, known, &mut visit);
    }

    /// A uniformly random model.
    pub fn sample(&self, rng: &mut Rng) -> Cast {
        let mut cast = self.known;
        let wolves = self.suspects.choose_several(self.wolves, rng);
        let prophets = (self.unplaced - wolves).choose_several(self.prophets, rng);
        cast.add(Role::Wolf, wolves);
        cast.add(Role::Prophet, prophets);
        cast.add(Role::Citizen, self.unplaced - wolves - prophets);
        cast
    }
}
