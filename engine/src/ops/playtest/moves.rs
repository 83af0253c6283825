//! Useless and dominant moves: suspected by how often they are chosen, and tried by restricted play.

use super::findings::{Judge, Kind, Verdict};
use super::players::DEEPER;
use super::tally::{Sort, Tally, Usage};
use super::variant::Table;
use super::words::percent;
use crate::agent::Restriction;
use crate::game::Action;

/// The most moves that are tried as useless. One more may be tried as dominant.
const MOST_SHUNNED: usize = 3;
pub(super) const MOST_TRIALS: usize = MOST_SHUNNED + 3;
/// A move is rare if it is chosen less than this share as often as by chance.
const RARE: f64 = 0.25;
/// Where chance would choose a move less often than this, most moves are rare, and none is tried.
const CROWDED: f64 = 0.03;
/// A move is automatic if it is chosen more often than this.
const AUTOMATIC: f64 = 0.9;
/// A restriction is harmless if it costs less than this share of the stake.
const HARMLESS: f64 = 0.1;

/// The moves whose use is furthest from chance.
pub(super) struct Suspects {
    shunned: Vec<Action>,
    favourite: Option<Action>,
    /// The most shunned of those that are not rare. A short search may choose it only by mistake.
    pub doubtful: Option<Action>,
}

impl Suspects {
    pub fn of(tally: &Tally) -> Self {
        let chance = |usage: &Usage| usage.by_chance.estimate().value;
        // In all the games, so that a move that is seldom legal comes last.
        let surplus = |usage: &Usage| {
            (usage.chosen.estimate().value - chance(usage)) * usage.chosen.count() as f64
        };
        let is_rare = |usage: &Usage| usage.chosen.estimate().value < RARE * chance(usage);
        let mut moves: Vec<(&Action, &Usage)> = tally.moves.iter().collect();
        moves.sort_by(|a, b| surplus(a.1).total_cmp(&surplus(b.1)));
        let favourite = moves.iter().rev().find(|(_, usage)| {
            let chosen = usage.chosen.estimate();
            chosen.value > 0.5 && chosen.low > chance(usage)
        });
        let favourite = favourite.map(|(action, _)| **action);
        let share = |usage: &Usage| usage.chosen.estimate().high / chance(usage);
        moves.retain(|(_, usage)| share(usage) < 1.0 && chance(usage) > CROWDED);
        let (rare, others): (Vec<_>, Vec<_>) = moves.into_iter().partition(|x| is_rare(x.1));
        let doubtful = others.iter().min_by(|a, b| share(a.1).total_cmp(&share(b.1)));
        let doubtful = doubtful.map(|(action, _)| **action);
        let rare = rare.iter().map(|(action, _)| **action).take(MOST_SHUNNED - 1);
        Self { shunned: rare.chain(doubtful).collect(), favourite, doubtful }
    }

    pub fn trials(&self) -> Vec<Restriction> {
        let forbidden = self.shunned.iter().chain(&self.favourite).copied();
        let compulsory = self.favourite.map(Restriction::Compulsory);
        forbidden.map(Restriction::Forbidden).chain(compulsory).collect()
    }
}

impl Judge<'_> {
    pub fn judge_moves(&mut self) {
        let Suspects { shunned, favourite, .. } = Suspects::of(self.tally);
        shunned.into_iter().for_each(|action| self.judge_shunned(action));
        let favourite = favourite.filter(|&action| !self.tally.contest(forbidden(action)).is_blind);
        favourite.into_iter().for_each(|action| self.judge_favourite(action));
    }

    fn judge_shunned(&mut self, action: Action) {
        let (usage, table) = (self.tally.moves[&action], forbidden(action));
        let (chosen, chance) = (self.sure(&usage.chosen), usage.by_chance.estimate().value);
        let gain = self.sure(&self.tally.contest(table).gain);
        let opinions = self.tally.contest(Table::SecondOpinion(action)).confirmed;
        let confirmed = self.sure(&opinions);
        // A move with a use would stand up best just where it was chosen.
        let may_be_slip = confirmed.value < chance / 2.0;
        let is_slip = may_be_slip && confirmed.high < chance;
        // A ban can change only the games in which the move would have been chosen.
        let users = self.sure(&usage.users).high * if is_slip { confirmed.high } else { 1.0 };
        let is_harmless = gain.high >= 0.0
            && (gain.low > -HARMLESS * self.variant.pilot.stake || users < HARMLESS);
        let is_harmful = gain.low > 0.0 && chosen.high < 0.5 && self.is_weak();
        let verdict = Verdict::of(
            is_harmful || is_harmless && (is_slip || chosen.high < RARE * chance),
            gain.high < 0.0 || chosen.value >= RARE * chance && !may_be_slip,
        );
        let name = self.variant.move_name(action);
        let mut text = format!(
            "The move '{name}' has no use. It is chosen on {} of the turns that allow it, where \
             chance would give {:.1}%. A player who may not choose it {}.",
            percent(usage.chosen.estimate()),
            100.0 * chance,
            self.gain_at(table),
        );
        if is_slip {
            let share = percent(opinions.estimate());
            text +=
                &format!(" Where it is chosen, a search {DEEPER} times as long agrees in {share}.");
        }
        self.conclude(verdict, Kind::UselessMove, Some(name), text, Sort::At(table, true));
    }

    fn judge_favourite(&mut self, action: Action) {
        let (usage, table) = (self.tally.moves[&action], compulsory(action));
        let [with, without] =
            [table, forbidden(action)].map(|table| self.sure(&self.tally.contest(table).gain));
        let chosen = self.sure(&usage.chosen);
        let is_automatic = chosen.low > AUTOMATIC && with.high >= 0.0;
        let verdict = Verdict::of(
            without.high < 0.0 && (is_automatic || with.low > 0.0 && self.is_weak()),
            with.high < 0.0 || chosen.value <= AUTOMATIC,
        );
        let name = self.variant.move_name(action);
        let text = format!(
            "The move '{name}' leaves nothing to decide. It is chosen on {} of the turns that \
             allow it. A player who always chooses it {}, and one who never does {}.",
            percent(usage.chosen.estimate()),
            self.gain_at(table),
            self.gain_at(forbidden(action)),
        );
        self.conclude(verdict, Kind::DominantMove, Some(name), text, Sort::At(table, true));
    }

    /// Whether a restriction could improve on the player, as it cannot on an equilibrium.
    fn is_weak(&self) -> bool {
        !self.variant.is_exact
    }

    fn gain_at(&self, table: Table) -> String {
        self.variant.difference(self.tally.contest(table).gain.estimate())
    }
}

pub(super) fn forbidden(action: Action) -> Table {
    Table::Restricted(Restriction::Forbidden(action))
}

pub(super) fn compulsory(action: Action) -> Table {
    Table::Restricted(Restriction::Compulsory(action))
}
