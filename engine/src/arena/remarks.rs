//! What the tables don't show, in sentences.

use std::fmt;

use super::results::{Extent, Forfeits, Results};
use crate::stats::{Sprt, SprtDecision};

impl Results {
    pub(super) fn remarks(&self) -> Vec<String> {
        let cycle = |cycle: &Vec<String>| {
            let chain = cycle.join(" beats ");
            format!("A cycle, which no ranking shows: {chain} beats {}.", cycle[0])
        };
        (self.unranked_remark().into_iter())
            .chain(self.repetition())
            .chain(self.balance.imbalances(self.plan.aim))
            .chain(self.cycles.iter().map(cycle))
            .chain(self.forfeits.iter().map(Forfeits::to_string))
            .chain(self.sprt.iter().map(|sprt| self.verdict(sprt)))
            .collect()
    }

    fn unranked_remark(&self) -> Option<String> {
        let (named, others) = self.unranked.split_at(self.unranked.len().min(10));
        let others =
            if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        (!named.is_empty()).then(|| {
            format!("Not ranked until they have met their opponents: {}{others}.", named.join(", "))
        })
    }

    /// A warning, if agents played the same few games over and over.
    pub(crate) fn repetition(&self) -> Option<String> {
        let repetitions = &self.balance.repetitions;
        let worst = repetitions.iter().min_by_key(|repetition| repetition.distinct)?;
        let mut agents = self.plan.schedule.table(worst.table).to_vec();
        agents.dedup();
        let labels: Vec<_> =
            agents.iter().map(|&x| self.plan.labels[usize::from(x)].as_str()).collect();
        let elsewhere = match repetitions.len() {
            1 => String::new(),
            tables => format!(", and {tables} tables in all repeat themselves"),
        };
        Some(format!(
            "Few distinct games: {} played only {} in {}{elsewhere}. A repeated game is no new \
             evidence, so more of them will not narrow the intervals: start a run with \
             --opening-moves {}.",
            labels.join(" and "),
            worst.distinct,
            worst.games,
            self.plan.schedule.opening_moves + 4,
        ))
    }

    fn verdict(&self, sprt: &Sprt) -> String {
        let [first, second] = [0, 1].map(|agent| &self.plan.labels[agent]);
        let finding = match sprt.verdict() {
            Some(SprtDecision::Better) => format!("{first} is better than {second}"),
            Some(SprtDecision::NotBetter) => {
                format!("{first} is not better than {second} by the margin tested")
            }
            Some(SprtDecision::Repetitive) => "undecided, since the games only repeat".to_owned(),
            None if self.extent == Extent::Finished => {
                "undecided at the limit of --games, which --extend can raise".to_owned()
            }
            None => "undecided so far".to_owned(),
        };
        let (ratio, (low, high)) = (sprt.log_likelihood_ratio(), sprt.bounds);
        format!("SPRT: {finding} (LLR {ratio:.2}, bounds {low:.2} and {high:.2}).")
    }
}

impl fmt::Display for Forfeits {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { agent, count, games, first_game, reason } = self;
        let share = format!("{count} of its {games} games in all");
        write!(formatter, "{agent} first forfeited in game {first_game}: {reason} ({share})")
    }
}
