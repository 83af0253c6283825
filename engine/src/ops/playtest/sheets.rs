//! A variant's figures as rows, for JSON and the CSVs, and the games that show its findings.

use serde_json::{Value, json};

use super::findings::{Finding, Judge, Standing};
use super::moves::{compulsory, forbidden};
use super::schedule;
use super::tally::{Example, Sort, Usage};
use super::variant::Table;
use crate::arena::moves::{self, Event};
use crate::arena::{log, record::Record};
use crate::base::error::{Error, Result};
use crate::game::Action;
use crate::ops::record::{GameRecord, Step};
use crate::ops::tournament::logged::seated;
use crate::report::sheet::{Sheet, number};
use crate::stats::Estimate;

/// The columns of these estimates.
fn columns(names: &[&str]) -> String {
    names.iter().map(|name| format!(",{name},{name}_low,{name}_high")).collect()
}

fn row(mut cells: Vec<Value>, estimates: &[Estimate]) -> Vec<Value> {
    cells.extend(estimates.iter().flat_map(|x| [x.value, x.low, x.high]).map(number));
    cells
}

fn sheet(
    name: &'static str,
    header: &str,
    estimates: &[&str],
    rows: Vec<Vec<Value>>,
) -> Sheet<'static> {
    Sheet::new(name, &(header.to_owned() + &columns(estimates)), rows.into_iter())
}

impl Judge<'_> {
    /// One row, of the figures that a variant has once.
    pub fn overview(&self) -> Sheet<'static> {
        let (variant, tally) = (self.variant, self.tally);
        let cells = vec![
            variant.game.spec().into(),
            variant.strongest().label().into(),
            tally.games.into(),
            number(self.gap()),
            number(tally.mean_length()),
            tally.length_at(0.5).into(),
            tally.length_at(0.95).into(),
        ];
        let means = [tally.draws, tally.forced, tally.lead_changes, tally.settled];
        sheet(
            "variants",
            "game,player,games,gap,moves_per_game,median_moves,moves_95",
            &["draw_rate", "forced_rate", "lead_changes", "settled"],
            vec![row(cells, &means.map(|mean| mean.estimate()))],
        )
    }

    pub fn sheets(&self) -> Vec<Sheet<'static>> {
        let (variant, tally) = (self.variant, self.tally);
        let side = |key: Value, Standing { side, merit, .. }: Standing| {
            let payoff = if variant.is_for_points() { merit } else { side.payoff.estimate() };
            row(vec![key], &[side.score.estimate(), payoff])
        };
        let seats = self.seats().into_iter().enumerate().map(|(seat, x)| side(seat.into(), x));
        let roles = self.roles().into_iter().map(|role| side(role.name.clone().into(), role));
        let step = |table| {
            let (contest, [agent, among]) = (tally.contest(table), variant.labels_at(table));
            let games = contest.rounds * variant.games_a_round(table);
            let cells = vec![agent.into(), among.into(), games.into()];
            row(cells, &[contest.merit.estimate(), contest.gain.estimate()])
        };
        let usage = |(&action, usage): (&Action, &Usage)| {
            let gain = |table| tally.contest(table).gain.estimate();
            let chance = number(usage.by_chance.estimate().value);
            row(
                vec![variant.move_name(action).into(), usage.chosen.count().into(), chance],
                &[usage.chosen.estimate(), gain(forbidden(action)), gain(compulsory(action))],
            )
        };
        let finding = |finding: &Finding| {
            let Finding { kind, action, text, .. } = finding;
            vec![kind.name().into(), json!(action), self.number_of(finding).into(), json!(text)]
        };
        let merit = if variant.is_for_points() { "mean_payoff" } else { "score" };
        let (results, trials) =
            (["score", "mean_payoff"], ["rate", "forbidden_gain", "compulsory_gain"]);
        vec![
            sheet("seats", "seat", &results, seats.collect()),
            sheet("roles", "role", &results, roles.collect()),
            sheet(
                "ladder",
                "agent,opponent,games",
                &[merit, "gain"],
                self.ladder().into_iter().map(step).collect(),
            ),
            sheet(
                "moves",
                "action,offered,by_chance",
                &trials,
                tally.moves.iter().map(usage).collect(),
            ),
            sheet(
                "findings",
                "kind,move,game_number,text",
                &[],
                self.findings.iter().map(finding).collect(),
            ),
        ]
    }

    /// The ladder's tables, and then the top among random players.
    pub fn ladder(&self) -> Vec<Table> {
        let mut tables: Vec<Table> = schedule::ladder(self.variant).collect();
        tables.push(schedule::skill(self.variant));
        tables.dedup();
        tables
    }

    /// The first game, and then one for each finding.
    fn examples(&self) -> impl Iterator<Item = &Example> {
        let sorts = std::iter::once(&Sort::Any).chain(self.findings.iter().map(|x| &x.shown_by));
        sorts.filter_map(|sort| self.tally.example(sort))
    }

    /// The number in `games.csv` of the game that shows one of the findings.
    pub fn number_of(&self, finding: &Finding) -> usize {
        2 + self.findings.iter().take_while(|other| !std::ptr::eq(*other, finding)).count()
    }

    /// `games.csv`, as a tournament's, so that whatever replays those replays these.
    pub fn games(&self) -> Result<Sheet<'static>> {
        let (mut referee, mut rows) = (self.variant.game.inner.referees(&[])?()?, Vec::new());
        for (number, Example { labels, moves }) in (1..).zip(self.examples()) {
            let mut record = Record { moves: moves.clone().into_bytes(), ..Record::default() };
            let damaged = |_| Error::usage("a stored game breaks the rules: start a new run");
            referee.rescore(&mut record, None).map_err(damaged)?;
            let seats = record.seats.iter().zip(labels).flat_map(|(seat, label)| {
                let (role, outcome) = (json!(seat.role), json!(seat.outcome_name()));
                [json!(label), role, json!(seat.payoff), json!(seat.place), Value::Null, outcome]
            });
            let leading = [number, 1, number].map(Value::from);
            rows.push(leading.into_iter().chain(seats).chain([json!(moves)]).collect());
        }
        Ok(sheet("games", log::header(self.variant.game.seats()).trim_end(), &[], rows))
    }

    /// The game that shows `finding`, in words.
    pub fn transcript(&self, finding: &Finding) -> Result<String> {
        let Some(Example { labels, moves }) = self.tally.example(&finding.shown_by) else {
            return Ok(String::new());
        };
        let game = &self.variant.game;
        let mut record = GameRecord::new(game.spec(), self.variant.seed, seated(labels));
        for event in moves::events(moves.as_bytes()) {
            if let Some(Event::Action(action)) = event {
                record.steps.push(Step::Action { action, belief: None });
            }
        }
        let transcript = record.transcript(game)?;
        Ok(transcript.split_once("\n\n").map_or("", |(_, story)| story).to_owned())
    }
}
