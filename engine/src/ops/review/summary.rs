//! What a review found: each agent's loss, by kind of mistake, and its worst decisions.

use std::{fmt, path::PathBuf};

use serde::Serialize;
use serde_json::{Value, json};

use super::{Judgement, source::Case};
use crate::registry::AnyGame;
use crate::report::{TextTable, sheet::Sheet};

const SHOWN_KINDS: usize = 6;
const SHOWN_MISTAKES: usize = 3;
/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

/// The findings of a review. `Display` gives what `parlor review` prints.
#[derive(Clone, Debug)]
pub struct Review {
    pub(super) game: String,
    pub(super) adviser: String,
    /// The least loss first.
    pub(super) agents: Vec<AgentReview>,
    /// The worst first.
    pub(super) mistakes: Vec<Mistake>,
    out: PathBuf,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct AgentReview {
    pub agent: String,
    games: usize,
    decisions: usize,
    mistakes: usize,
    loss_per_decision: f64,
    /// The standard error over games, if there are two or more.
    loss_error: Option<f64>,
    /// The greatest loss first.
    kinds: Vec<KindOfMistake>,
}

#[derive(Clone, Debug, Serialize)]
struct KindOfMistake {
    kind: String,
    mistakes: usize,
    /// In all the reviewed games.
    loss: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Mistake {
    pub game: u64,
    pub agent: String,
    pub seat: usize,
    pub judgement: Judgement,
}

/// One seat's game, with only the decisions at which the adviser preferred another move.
pub(super) struct Judged {
    game: u64,
    agent: String,
    seat: usize,
    decisions: usize,
    disputed: Vec<Judgement>,
}

impl Judged {
    pub fn new(case: &Case, mut judgements: Vec<Judgement>) -> Self {
        let decisions = judgements.len();
        judgements.retain(|judgement| judgement.kind.is_some());
        Self {
            game: case.number,
            agent: case.agent.clone(),
            seat: case.seat,
            decisions,
            disputed: judgements,
        }
    }

    fn loss(&self) -> f64 {
        self.disputed.iter().map(|judgement| judgement.loss).sum()
    }
}

impl AgentReview {
    fn new(games: &[Judged]) -> Self {
        let decisions: usize = games.iter().map(|game| game.decisions).sum();
        let per_decision = |total: f64| total / decisions.max(1) as f64 + 0.0;
        let mean = per_decision(games.iter().map(Judged::loss).sum());
        // Decisions within a game are not independent, so the error comes from whole games.
        let squares: f64 =
            games.iter().map(|game| (game.loss() - mean * game.decisions as f64).powi(2)).sum();
        let count = games.len() as f64;
        let mut kinds: Vec<KindOfMistake> = Vec::new();
        for judgement in games.iter().flat_map(|game| &game.disputed) {
            let kind = judgement.kind.clone().unwrap_or_default();
            let index = kinds.iter().position(|known| known.kind == kind).unwrap_or_else(|| {
                kinds.push(KindOfMistake { kind, mistakes: 0, loss: 0.0 });
                kinds.len() - 1
            });
            kinds[index].mistakes += usize::from(judgement.is_mistake());
            kinds[index].loss += judgement.loss;
        }
        kinds.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        Self {
            agent: games[0].agent.clone(),
            games: games.len(),
            decisions,
            mistakes: kinds.iter().map(|kind| kind.mistakes).sum(),
            loss_per_decision: mean,
            loss_error: (count > 1.0)
                .then(|| per_decision((squares * count / (count - 1.0)).sqrt())),
            kinds,
        }
    }

    /// The kinds of mistake that cost most, if any was made.
    pub fn kinds_table(&self) -> Option<TextTable> {
        let costly = || self.kinds.iter().filter(|kind| kind.mistakes > 0 && kind.loss > 0.0);
        let whole: f64 = costly().map(|kind| kind.loss).sum();
        let row = |KindOfMistake { kind, mistakes, loss }: &KindOfMistake| {
            let (per_game, share) = (loss / self.games as f64, 100.0 * loss / whole);
            vec![
                kind.clone(),
                mistakes.to_string(),
                format!("{per_game:.3}"),
                format!("{share:.0}%"),
            ]
        };
        let rows: Vec<_> = costly().take(SHOWN_KINDS).map(row).collect();
        let header = ["kind of mistake", "times", "loss a game", "share"].map(Into::into).into();
        (!rows.is_empty()).then_some(TextTable { name_columns: 1, header, rows })
    }
}

impl Review {
    pub(super) fn new(
        game: &AnyGame,
        adviser: &str,
        mut judged: Vec<Judged>,
        out: PathBuf,
    ) -> Self {
        judged.sort_by(|a, b| a.agent.cmp(&b.agent));
        let mut agents: Vec<_> =
            judged.chunk_by(|a, b| a.agent == b.agent).map(AgentReview::new).collect();
        agents.sort_by(|a, b| a.loss_per_decision.total_cmp(&b.loss_per_decision));
        let mut mistakes = Vec::new();
        for Judged { game, agent, seat, disputed, .. } in judged {
            let clear = disputed.into_iter().filter(Judgement::is_mistake);
            mistakes.extend(clear.map(|judgement| Mistake {
                game,
                agent: agent.clone(),
                seat,
                judgement,
            }));
        }
        mistakes.sort_by(|a, b| b.judgement.loss.total_cmp(&a.judgement.loss));
        Self { game: game.spec(), adviser: adviser.to_owned(), agents, mistakes, out }
    }

    /// What `--json` prints. `mistakes` has the rows of `mistakes.csv`.
    pub fn to_json(&self) -> Value {
        let mistakes = self.sheet().into_json();
        let out = self.out.to_string_lossy();
        json!({"game": self.game, "adviser": self.adviser, "agents": self.agents, "mistakes": mistakes, "out": out})
    }

    pub(super) fn agents_table(&self) -> TextTable {
        let row = |agent: &AgentReview| {
            let mean = agent.loss_per_decision;
            let interval = agent
                .loss_error
                .map(|error| format!(" ({:.4}, {:.4})", mean - Z * error, mean + Z * error));
            let counts =
                [agent.games, agent.decisions, agent.mistakes].map(|count| count.to_string());
            [
                &[agent.agent.clone()][..],
                &counts,
                &[format!("{mean:.4}{}", interval.unwrap_or_default())],
            ]
            .concat()
        };
        let header =
            ["agent", "games", "decisions", "mistakes", "loss a decision"].map(Into::into).into();
        TextTable { name_columns: 1, header, rows: self.agents.iter().map(row).collect() }
    }

    pub(super) fn legend(&self) -> String {
        format!(
            "A loss is what the best move is worth beyond the one played, as {} values them. Brackets hold 95% intervals.",
            self.adviser
        )
    }

    pub(super) fn sheet(&self) -> Sheet<'_> {
        let header = "game,move,agent,played,best,loss,loss_error,kind,seat";
        Sheet::new("mistakes", header, self.mistakes.iter().map(Mistake::cells))
    }

    pub(super) fn mistakes_of<'a>(&'a self, agent: &'a str) -> impl Iterator<Item = &'a Mistake> {
        self.mistakes.iter().filter(move |mistake| mistake.agent == agent)
    }
}

impl Mistake {
    fn cells(&self) -> Vec<Value> {
        let Judgement { number, played, best, loss, loss_error, kind, .. } = &self.judgement;
        let [loss, loss_error] =
            [loss, loss_error].map(|figure| json!((figure * 1e6).round() / 1e6));
        vec![
            json!(self.game),
            json!(number),
            json!(self.agent),
            json!(played),
            json!(best),
            loss,
            loss_error,
            json!(kind),
            json!(self.seat),
        ]
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Game {}. {}", self.game, self.judgement)
    }
}

impl fmt::Display for Review {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}\n\n{}{}", self.game, self.agents_table(), self.legend())?;
        for agent in &self.agents {
            if let Some(kinds) = agent.kinds_table() {
                write!(formatter, "\nWhat {} should change:\n{kinds}", agent.agent)?;
            }
        }
        if self.agents.len() == 1 {
            let mut worst = self.mistakes.iter().take(SHOWN_MISTAKES);
            worst.try_for_each(|mistake| writeln!(formatter, "\n{mistake}"))?;
        }
        write!(formatter, "\nmistakes.csv and report.html are in {}", self.out.display())
    }
}
