//! How one seat's prospects went through a game, and how much of that was its own play.

use serde::Serialize;

use super::{Judgement, trial::score};
use crate::base::error::Result;
use crate::game::Seat;
use crate::ops::{analysis::Scale, record::GameRecord};
use crate::registry::AnyGame;
use crate::report::{LineChart, Series};

/// Its figures are chances of winning, or else payoffs. `result` is `start + play + luck`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Luck {
    /// What the first decision was worth.
    pub start: f64,
    /// Minus the sum of the [`costs`].
    pub play: f64,
    /// All the rest: the cards, and the others' moves.
    pub luck: f64,
    pub result: f64,
    /// Each decision's number, worth and loss.
    #[serde(skip)]
    pub(super) decisions: Vec<(usize, f64, f64)>,
    #[serde(skip)]
    costs: Vec<f64>,
    #[serde(skip)]
    scale: Scale,
}

/// What each decision cost, with luck taken out. Payoffs add, so there that is its loss. But luck
/// multiplies a chance: a move that gives up half of it costs half of what earlier moves had left of
/// the first chance. A plain sum would count luck's gifts as well, and favour whoever goes out early.
pub(super) fn costs(judgements: &[Judgement]) -> Vec<f64> {
    let mut left = judgements.first().map_or(0.0, |first| first.worth);
    let cost = |&Judgement { worth, loss, ref analysis, .. }: &Judgement| {
        if !analysis.scale.is_chance() {
            return loss;
        }
        let share = if worth > 0.0 { (loss / worth).clamp(-1.0, 1.0) } else { 0.0 };
        let cost = (left * share).max(left - 1.0);
        left -= cost;
        cost
    };
    judgements.iter().map(cost).collect()
}

impl Luck {
    /// `None` unless the game was finished, and the `judgements` of `seat` look to its end.
    pub fn of(
        game: &AnyGame,
        played: &GameRecord,
        seat: Seat,
        judgements: &[Judgement],
    ) -> Result<Option<Self>> {
        let first = judgements.first().filter(|first| first.analysis.scale.covers_game);
        let finishes = played.replay(game, |_, _, _| Ok(()))?.finishes();
        Ok(first.zip(finishes).map(|(first, finishes)| {
            let (start, scale, finish) = (first.worth, first.analysis.scale, finishes[seat]);
            let result = if scale.is_chance() { score(finish.outcome) } else { finish.payoff };
            let costs = costs(judgements);
            let play = 0.0 - costs.iter().sum::<f64>();
            let decisions = judgements.iter().map(|it| (it.number, it.worth, it.loss)).collect();
            Self { start, play, luck: result - start - play, result, decisions, costs, scale }
        }))
    }

    pub fn sentence(&self) -> String {
        let [start, play, luck, result] =
            [self.start, self.play, self.luck, self.result].map(|it| self.scale.figure(it));
        let signed = |it: String| if it.starts_with('-') { it } else { format!("+{it}") };
        let (heading, play, luck) = (self.scale.heading(), signed(play), signed(luck));
        format!(
            "From {start} to {result} ({heading}): {play} by play, and {luck} by luck and the others' moves."
        )
    }

    /// The prospects at each decision, as a line of bars.
    pub fn sparkline(&self) -> String {
        const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        const WIDTH: usize = 70;
        let shown = self.decisions.iter().step_by(self.decisions.len().div_ceil(WIDTH));
        let worths: Vec<f64> = shown.map(|it| it.1).chain([self.result]).collect();
        let (low, high) = worths.iter().fold((0f64, 1e-9f64), |(a, b), &it| (a.min(it), b.max(it)));
        worths.iter().map(|it| BARS[(7.0 * (it - low) / (high - low)).round() as usize]).collect()
    }

    pub(super) fn chart(&self, title: &str) -> Result<String> {
        let factor = if self.scale.is_chance() { 100.0 } else { 1.0 };
        let mut series = ["as it went", "with luck taken out"]
            .map(|name| Series { name: name.to_owned(), ..Series::default() });
        let end = self.decisions.last().map(|last| (last.0 + 1, self.result, 0.0));
        let mut left = self.start;
        for (index, (number, worth, _)) in self.decisions.iter().copied().chain(end).enumerate() {
            series[0].points.push((number as f64, factor * worth));
            series[1].points.push((number as f64, factor * left));
            left -= self.costs.get(index).unwrap_or(&0.0);
        }
        let (x_label, y_label) = ("move", self.scale.heading());
        LineChart { title, x_label, y_label, series: series.into(), ..LineChart::default() }
            .into_svg()
    }
}
