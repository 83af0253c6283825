//! One agent's judged games, summed up: its loss, its kinds of mistake and its tips.

use serde::Serialize;

use super::tips::{self, Example};
use super::trial::{self, Trial};
use super::{Judgement, Luck, luck, rule::Rule, source::Case};
use crate::base::error::Result;
use crate::ops::analysis::Scale;
use crate::stats::Estimate;

/// One seat's game, without the decisions that nothing more is said of.
pub(super) struct Judged {
    pub scale: Option<Scale>,
    decisions: usize,
    /// The sum of the [`luck::costs`].
    cost: f64,
    /// The kind and the loss of each decision at which the adviser preferred another move.
    losses: Vec<(String, f64)>,
    pub mistakes: Vec<Judgement>,
    examples: Vec<Example>,
    pub luck: Option<Luck>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct AgentReview {
    pub agent: String,
    pub games: usize,
    pub decisions: usize,
    pub mistakes: usize,
    pub loss_per_game: f64,
    /// With two games or more.
    #[serde(skip)]
    pub interval: Option<Estimate>,
    /// The loss per game, if that is a chance of winning.
    win_chance_lost: Option<f64>,
    /// The mean over the finished games.
    pub luck_per_game: Option<f64>,
    loss_per_decision: f64,
    /// Its standard error over games, if there are two or more.
    loss_error: Option<f64>,
    /// The greatest loss first.
    pub kinds: Vec<KindOfMistake>,
    /// The game that it played worst, by number.
    #[serde(skip)]
    pub worst_game: Option<(u64, Luck)>,
    /// The best first, each with its gain if it was tried.
    #[serde(skip)]
    pub tips: Vec<(Rule, Option<Estimate>)>,
    /// The deals on which each tip was tried.
    pub tried_games: u64,
    /// How many tips showed no gain in those.
    pub dropped_tips: usize,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct KindOfMistake {
    pub kind: String,
    pub mistakes: usize,
    /// In all the reviewed games.
    pub loss: f64,
}

impl Judged {
    /// Keeps up to `most_examples` for the tips, evenly spaced.
    pub fn new(mut judgements: Vec<Judgement>, luck: Option<Luck>, most_examples: usize) -> Self {
        let (decisions, scale) = (judgements.len(), judgements.first().map(|it| it.analysis.scale));
        let examples = judgements.iter_mut().map(|it| std::mem::take(&mut it.example));
        let examples = examples.step_by(decisions.div_ceil(most_examples).max(1)).collect();
        let cost = luck::costs(&judgements).iter().sum();
        let losses = judgements.iter().filter_map(|it| Some((it.kind.clone()?, it.loss))).collect();
        judgements.retain(Judgement::is_mistake);
        Self { scale, decisions, cost, losses, mistakes: judgements, examples, luck }
    }
}

impl AgentReview {
    /// Sums up one agent's `cases`, which were `judged`.
    pub fn new(cases: &[Case], judged: &[Judged]) -> Self {
        let (count, decisions) = (judged.len() as f64, judged.iter().map(|it| it.decisions).sum());
        let losses: Vec<f64> =
            judged.iter().map(|it| it.losses.iter().map(|it| it.1).sum()).collect();
        let total = losses.iter().sum::<f64>() + 0.0;
        let costs: Vec<f64> = judged.iter().map(|game| game.cost).collect();
        let cost = costs.iter().sum::<f64>() / count + 0.0;
        let per_decision = |total: f64| total / usize::max(decisions, 1) as f64;
        // Decisions within a game are not independent, so the error comes from whole games.
        let residual =
            |(loss, game): (&f64, &Judged)| loss - per_decision(total) * game.decisions as f64;
        let squares: f64 = losses.iter().zip(judged).map(|game| residual(game).powi(2)).sum();
        let lucks = || {
            cases.iter().zip(judged).filter_map(|(case, it)| Some((case.number, it.luck.as_ref()?)))
        };
        let worst = lucks().min_by(|a, b| a.1.play.total_cmp(&b.1.play));
        let is_chance = judged.iter().filter_map(|it| it.scale).any(Scale::is_chance);
        let examples: Vec<_> = judged.iter().flat_map(|game| &game.examples).collect();
        let mistakes = judged.iter().map(|game| game.mistakes.len()).sum();
        let rules = if mistakes > 0 { tips::fit(&examples) } else { Vec::new() };
        Self {
            agent: cases[0].agent.clone(),
            games: judged.len(),
            decisions,
            mistakes,
            loss_per_game: cost,
            interval: (count > 1.0).then(|| trial::mean(&costs)),
            win_chance_lost: is_chance.then_some(cost),
            luck_per_game: worst
                .map(|_| lucks().map(|it| it.1.luck).sum::<f64>() / lucks().count() as f64),
            loss_per_decision: per_decision(total),
            loss_error: (count > 1.0)
                .then(|| per_decision((squares * count / (count - 1.0)).sqrt())),
            kinds: kinds(judged),
            worst_game: worst.map(|(number, luck)| (number, luck.clone())),
            tips: rules.into_iter().map(|rule| (rule, None)).collect(),
            tried_games: 0,
            dropped_tips: 0,
        }
    }

    /// Keeps the tips that are shown to help, in the order of their gains.
    pub fn try_tips(&mut self, trial: &Trial, cases: &[Case]) -> Result<()> {
        let rules: Vec<_> = self.tips.iter().map(|tip| &tip.0).collect();
        if rules.is_empty() {
            return Ok(());
        }
        let (games, gains) = trial.gains(cases, &rules)?;
        let mut kept: Vec<_> = rules.into_iter().zip(gains).filter(|tip| tip.1.low > 0.0).collect();
        kept.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        (self.tried_games, self.dropped_tips) = (games, self.tips.len() - kept.len());
        self.tips = kept.into_iter().map(|(rule, gain)| (rule.clone(), Some(gain))).collect();
        Ok(())
    }
}

fn kinds(judged: &[Judged]) -> Vec<KindOfMistake> {
    let mut kinds: Vec<KindOfMistake> = Vec::new();
    for (kind, loss) in judged.iter().flat_map(|game| &game.losses) {
        match kinds.iter_mut().find(|known| known.kind == *kind) {
            Some(known) => known.loss += loss,
            None => kinds.push(KindOfMistake { kind: kind.clone(), mistakes: 0, loss: *loss }),
        }
    }
    for KindOfMistake { kind, mistakes, .. } in &mut kinds {
        let all = judged.iter().flat_map(|game| &game.mistakes);
        *mistakes = all.filter(|it| it.kind.as_ref() == Some(kind)).count();
    }
    kinds.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    kinds
}
