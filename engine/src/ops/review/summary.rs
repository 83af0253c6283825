//! What a review found: each agent's loss, by kind of mistake, and its worst decisions.

use std::{fmt, path::PathBuf};

use serde_json::{Value, json};

use super::Judgement;
use super::tally::{AgentReview, KindOfMistake};
use crate::arena::text::{payoff, percent};
use crate::game::Aim;
use crate::ops::analysis::Scale;
use crate::report::{TextTable, sheet::Sheet};
use crate::stats::Estimate;

const SHOWN_KINDS: usize = 6;
const SHOWN_MISTAKES: usize = 3;

/// The findings of a review. `Display` gives what `parlor review` prints.
#[derive(Clone, Debug)]
pub struct Review {
    pub(super) game: String,
    pub(super) adviser: String,
    /// The least loss first.
    pub(super) agents: Vec<AgentReview>,
    /// The worst first.
    pub(super) mistakes: Vec<Mistake>,
    pub(super) aim: Aim,
    pub(super) scale: Scale,
    pub(super) out: PathBuf,
}

#[derive(Clone, Debug)]
pub(super) struct Mistake {
    pub game: u64,
    pub agent: String,
    pub seat: usize,
    pub judgement: Judgement,
}

impl Review {
    /// What `--json` prints. `mistakes` has the rows of `mistakes.csv`.
    pub fn to_json(&self) -> Value {
        let mut tips = Vec::new();
        for AgentReview { agent, tips: own, .. } in &self.agents {
            tips.extend(own.iter().map(|(rule, gain)| match gain {
                None => json!({"agent": agent, "text": rule.to_string(), "tested": false}),
                Some(gain) => json!({
                    "agent": agent, "text": rule.to_string(), "tested": true,
                    "gain": gain.value, "gain_low": gain.low, "gain_high": gain.high,
                }),
            }));
        }
        let gain = |tip: &Value| tip["gain"].as_f64().unwrap_or(0.0);
        tips.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
        json!({
            "game": self.game, "adviser": self.adviser, "unit": self.scale.unit,
            "agents": self.agents, "tips": tips, "mistakes": self.sheet().into_json(),
            "out": self.out.to_string_lossy(),
        })
    }

    pub(super) fn agents_table(&self) -> TextTable {
        let figure = |worth: f64| self.scale.figure(worth);
        let row = |agent: &AgentReview| {
            let interval =
                agent.interval.map(|it| format!(" ({}, {})", figure(it.low), figure(it.high)));
            let counts = [agent.games, agent.decisions, agent.mistakes].map(|it| it.to_string());
            let loss = figure(agent.loss_per_game) + &interval.unwrap_or_default();
            let luck = agent.luck_per_game.map(figure).unwrap_or_default();
            [&[agent.agent.clone()][..], &counts, &[loss, luck]].concat()
        };
        let header = vec!["agent", "games", "decisions", "mistakes", "loss a game", "luck a game"];
        TextTable { name_columns: 1, header, rows: self.agents.iter().map(row).collect() }
    }

    pub(super) fn legend(&self) -> String {
        let points = if self.scale.is_chance() { "points of " } else { "" };
        format!(
            "Loss is what {}'s moves are worth beyond those played, in {points}{}. Luck is the rest\n\
             of the result: the deals, and the others' moves. Brackets hold 95% intervals.",
            self.adviser, self.scale.unit
        )
    }

    /// The kinds of mistake that cost most, if any was made.
    pub(super) fn kinds_table(&self, agent: &AgentReview) -> Option<TextTable> {
        let costly = || agent.kinds.iter().filter(|kind| kind.mistakes > 0 && kind.loss > 0.0);
        let whole: f64 = costly().map(|kind| kind.loss).sum();
        let row = |KindOfMistake { kind, mistakes, loss }: &KindOfMistake| {
            let per_game = self.scale.figure(agent.loss_per_game * loss / whole);
            vec![
                kind.clone(),
                mistakes.to_string(),
                per_game,
                format!("{:.0}%", 100.0 * loss / whole),
            ]
        };
        let rows: Vec<_> = costly().take(SHOWN_KINDS).map(row).collect();
        let header = vec!["kind of mistake", "times", "loss a game", "share"];
        (!rows.is_empty()).then_some(TextTable { name_columns: 1, header, rows })
    }

    /// A line for each tip, and one on how far they were tested.
    pub(super) fn tips(&self, agent: &AgentReview) -> Vec<String> {
        let gain = |gain: Estimate| match self.aim {
            Aim::Wins => format!("Gains {} points of win rate.", percent(gain)),
            Aim::Payoff => format!("Gains {} a game.", payoff(gain)),
        };
        let line = |(rank, (rule, tried)): (usize, &(_, Option<Estimate>))| {
            format!("{}. {rule} {}", rank + 1, tried.map_or("(untested)".to_owned(), gain))
        };
        let note = match (agent.tried_games, agent.dropped_tips) {
            (0, _) if agent.tips.is_empty() => "No short rule is found that would help.".to_owned(),
            (0, _) => "An untested tip may do harm: --try plays each, and measures it.".to_owned(),
            (games, 0) => format!("Each tip was tried alone, on {games} fresh deals."),
            (games, dropped) => format!(
                "Each tip was tried alone, on {games} fresh deals. Dropped for no clear gain: {dropped}."
            ),
        };
        agent.tips.iter().enumerate().map(line).chain([note]).collect()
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
            if let Some(kinds) = self.kinds_table(agent) {
                write!(formatter, "\nWhat {} should change:\n{kinds}", agent.agent)?;
                self.tips(agent).iter().try_for_each(|line| writeln!(formatter, "{line}"))?;
            }
            if let Some((_, luck)) = agent.worst_game.as_ref().filter(|_| agent.games == 1) {
                writeln!(formatter, "\n{}\n{}", luck.sparkline(), luck.sentence())?;
            }
        }
        if self.agents.len() == 1 {
            let mut worst = self.mistakes.iter().take(SHOWN_MISTAKES);
            worst.try_for_each(|mistake| writeln!(formatter, "\n{mistake}"))?;
        }
        write!(
            formatter,
            "\nmistakes.csv, decisions.csv and report.html are in {}",
            self.out.display()
        )
    }
}
