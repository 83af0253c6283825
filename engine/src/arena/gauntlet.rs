//! Judging one agent against each of several opponents, as training does.

use std::{fmt, time::Instant};

use super::{Forfeits, Format, Results, Standing, Tournament};
use crate::agent::Factory;
use crate::base::{error::Result, run_folder::RunFolder};
use crate::game::Game;

/// The results of the first of some labelled agents, among copies of each later one.
/// `Display` gives a table by opponent. Playing fails with `Interrupted` after Ctrl-C.
#[derive(Clone, Debug)]
pub(crate) struct Gauntlet(Results);

impl Gauntlet {
    /// Plays `games` against each opponent on the current rayon pool, silently and in memory.
    pub fn play<G: Game>(
        game: &G,
        agents: &[(String, Factory<G>)],
        games: u64,
        seed: u64,
    ) -> Result<Self> {
        tournament(game, agents, games, seed).run().map(Self)
    }

    /// As [`Gauntlet::play`], but with fewer games if they would not end by the `deadline`.
    pub fn play_until<G: Game>(
        game: &G,
        agents: &[(String, Factory<G>)],
        games: u64,
        seed: u64,
        deadline: Instant,
    ) -> Result<Self> {
        tournament(game, agents, games, seed).run_until(deadline).map(Self)
    }

    /// As [`Gauntlet::play`], with a progress bar, and with the CSVs written over any in `folder`.
    pub fn play_into<G: Game>(
        game: &G,
        agents: &[(String, Factory<G>)],
        games: u64,
        seed: u64,
        folder: &RunFolder,
    ) -> Result<Self> {
        tournament(game, agents, games, seed).run_in_held(folder).map(Self)
    }

    /// Each opponent's label, in the order given, and the first agent's results against it.
    pub fn opponents(&self) -> impl Iterator<Item = (&str, &Standing)> {
        self.0.challenger_rows()
    }

    /// The first agent's results over all its games.
    pub fn overall(&self) -> Option<&Standing> {
        self.0.standings().iter().find(|row| row.agent() == self.0.plan.labels[0])
    }

    pub fn against(&self, opponent: &str) -> Option<&Standing> {
        self.opponents().find(|(label, _)| *label == opponent).map(|(_, own)| own)
    }

    /// Each agent that forfeited a game, the first agent included.
    pub fn forfeits(&self) -> impl Iterator<Item = &Forfeits> {
        self.0.forfeits.iter()
    }

    pub fn results(&self) -> &Results {
        &self.0
    }

    /// The first agent's rows of `matchups.csv`, or in a game for one, of `standings.csv`.
    pub fn to_json(&self) -> serde_json::Value {
        let summary = self.0.to_json();
        let rows = |table: &str| summary[table].as_array().into_iter().flatten();
        let row = |(opponent, own): (&str, &Standing)| {
            let met = rows("matchups").filter(|row| row["opponent"] == opponent);
            let mut row =
                met.chain(rows("standings")).find(|row| row["agent"] == own.agent())?.clone();
            row["opponent"] = opponent.into();
            Some(row)
        };
        self.opponents().filter_map(row).collect()
    }
}

impl fmt::Display for Gauntlet {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.challenger_table().fmt(formatter)?;
        self.forfeits().try_for_each(|forfeits| writeln!(formatter, "{forfeits}"))
    }
}

fn tournament<G: Game>(
    game: &G,
    agents: &[(String, Factory<G>)],
    games: u64,
    seed: u64,
) -> Tournament<G> {
    let empty = Tournament::new(game.clone()).format(Format::Gauntlet).games(games).seed(seed);
    agents
        .iter()
        .cloned()
        .fold(empty, |tournament, (label, agent)| tournament.factory(label, agent))
}
