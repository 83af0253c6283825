//! Results as CSV files and as JSON, which have the same rows and columns.

use std::path::Path;

use serde_json::{Value, json};

use super::Format;
use super::results::Results;
use super::standing::{Keyed, Standing};
use crate::base::error::Result;
use crate::game::Aim;
use crate::report::sheet::{Sheet, number};
use crate::stats::{Estimate, SprtDecision};

const JSON_VERSION: u32 = 1;
const COLUMNS: &str = "games,wins,draws,losses,win_rate,win_rate_low,win_rate_high,\
    mean_payoff,mean_payoff_low,mean_payoff_high,score,score_low,score_high,forfeits";
const BALANCE_COLUMNS: &str = "games,wins,draws,losses,score,score_low,score_high,\
    mean_payoff,mean_payoff_low,mean_payoff_high";

/// A row for each standing, with a `key` column after the agent's.
fn sheet_by<'a, K: Clone + Into<Value>>(
    name: &'static str,
    key: &str,
    rows: &'a [Keyed<K>],
) -> Sheet<'a> {
    let row = |Keyed { key, standing }: &Keyed<K>| {
        let names = vec![standing.agent().into(), key.clone().into()];
        [names, columns(standing), vec![number(standing.par())]].concat()
    };
    Sheet::new(name, &format!("agent,{key},{COLUMNS},par"), rows.iter().map(row))
}

/// A row for each seat or role, over all agents.
fn balance_sheet<'a, K: Clone + Into<Value>>(
    name: &'static str,
    key: &str,
    rows: &'a [Keyed<K>],
) -> Sheet<'a> {
    let row = |Keyed { key, standing }: &Keyed<K>| {
        let estimates = [standing.score(), standing.mean_payoff()].map(|x| ends(x, 1e10));
        [&[key.clone().into()], &counts(standing)[..], estimates.as_flattened()].concat()
    };
    Sheet::new(name, &format!("{key},{BALANCE_COLUMNS}"), rows.iter().map(row))
}

/// A game without roles or figures gets no sheets of them.
pub(super) fn write(sheet: Sheet, folder: &Path) -> Result<()> {
    let mut rows = sheet.rows.peekable();
    if rows.peek().is_none() && (sheet.name.starts_with("role") || sheet.name == "figures") {
        return Ok(());
    }
    Sheet { rows: Box::new(rows), ..sheet }.write_derived(folder)
}

fn counts(row: &Standing) -> [Value; 4] {
    [row.games(), row.wins(), row.draws(), row.losses()].map(Value::from)
}

fn columns(row: &Standing) -> Vec<Value> {
    let estimates = [row.win_rate(), row.mean_payoff(), row.score()].map(|x| ends(x, 1e10));
    [&counts(row), estimates.as_flattened(), &[row.forfeits().into()]].concat()
}

/// The value and its bounds, rounded to multiples of `1 / scale`.
fn ends(estimate: Estimate, scale: f64) -> [Value; 3] {
    // Adding 0 turns -0 into 0.
    [estimate.value, estimate.low, estimate.high]
        .map(|x| ((x * scale).round() / scale + 0.0).into())
}

impl Results {
    pub(super) fn sheets(&self) -> Vec<Sheet<'_>> {
        let standing = |row: &Standing| {
            let agent = self.plan.labels.iter().position(|label| label == row.agent());
            let kind = agent.and_then(|agent| self.plan.kinds.get(agent)).map(|kind| kind.name());
            let context = vec![self.plan.name.as_str().into(), kind.into(), number(row.par())];
            [vec![row.agent().into()], columns(row), ends(row.elo(), 1e3).into(), context].concat()
        };
        let figure = |Keyed { key, standing }: &Keyed<&str>| {
            let counts = [standing.wins(), standing.games()].map(Value::from);
            let names = [standing.agent(), key].map(Value::from);
            [&names[..], &counts, &ends(standing.win_rate(), 1e10)].concat()
        };
        let meeting = |Keyed { key, standing }: &Keyed<String>| {
            let names = [standing.agent(), key].map(Value::from);
            [&names[..], &counts(standing), &ends(standing.score(), 1e10)].concat()
        };
        let step = |([own, next], &chance): (&[Standing; 2], &Option<f64>)| {
            vec![own.agent().into(), next.agent().into(), chance.into()]
        };
        vec![
            Sheet::new(
                "standings",
                &format!("agent,{COLUMNS},elo,elo_low,elo_high,game,kind,par"),
                self.standings().iter().map(standing),
            ),
            self.matchups_sheet(),
            Sheet::new(
                "crosstable",
                "agent,opponent,meetings,ahead,level,behind,score,score_low,score_high",
                self.crosstable.iter().map(meeting),
            ),
            sheet_by("seats", "seat", &self.places.seats),
            sheet_by("roles", "role", &self.places.roles),
            Sheet::new(
                "ranking",
                "agent,next,chance_better",
                self.standings().array_windows().zip(&self.chances).map(step),
            ),
            balance_sheet("balance", "seat", &self.balance.places.seats),
            balance_sheet("role_balance", "role", &self.balance.places.roles),
            Sheet::new(
                "figures",
                "agent,figure,count,out_of,rate,rate_low,rate_high",
                self.places.figures.iter().map(figure),
            ),
        ]
    }

    /// Where more than two agents share a table, a row's results are against them all. So each row
    /// says if that is so, and adds how the two did against each other.
    fn matchups_sheet(&self) -> Sheet<'_> {
        let mut sheet = sheet_by("matchups", "opponent", &self.matchups);
        let schedule = &self.plan.schedule;
        let is_shared =
            schedule.format == Format::RoundRobin && schedule.seats.min(self.plan.labels.len()) > 2;
        let added = ["shared_table", "head_to_head", "head_to_head_low", "head_to_head_high"];
        sheet.header.extend(added.map(str::to_owned));
        let row = move |(mut row, meetings): (Vec<Value>, &Keyed<String>)| {
            row.push(is_shared.into());
            row.extend(ends(meetings.standing.score(), 1e10));
            row
        };
        Sheet { rows: Box::new(sheet.rows.zip(&self.crosstable).map(row)), ..sheet }
    }

    pub(super) fn write_sheets(&self, folder: &Path) -> Result<()> {
        self.sheets().into_iter().try_for_each(|sheet| write(sheet, folder))
    }

    /// The summary that `--json` prints.
    pub(crate) fn to_json(&self) -> Value {
        let balance = &self.balance;
        let mut summary = json!({
            "version": JSON_VERSION,
            "game": self.plan.game,
            "format": self.plan.schedule.format,
            "seed": self.plan.schedule.seed,
            "games": self.games,
            "ranked_by": if self.plan.aim == Aim::Payoff { "mean_payoff" } else { "score" },
            "head_to_head": self.is_ranked_by_leads,
            "distinct_games": balance.distinct_games,
            "draw_rate": balance.draw_rate,
            "moves_per_game": {
                "mean": balance.mean_moves,
                "min": balance.fewest_moves,
                "max": balance.most_moves,
            },
        });
        for sheet in self.sheets() {
            let name = sheet.name;
            summary[name] = sheet.into_json();
        }
        summary["unranked"] = json!(self.unranked);
        summary["cycles"] = json!(self.cycles);
        summary["forfeits"] = json!(self.forfeits);
        summary["remarks"] = json!(self.remarks());
        if let Some(sprt) = &self.sprt {
            summary["sprt"] = json!({
                "verdict": match sprt.verdict() {
                    Some(SprtDecision::Better) => "better",
                    Some(SprtDecision::NotBetter) => "not better",
                    Some(SprtDecision::Repetitive) | None => "undecided",
                },
                "llr": sprt.log_likelihood_ratio(),
                "llr_low": sprt.bounds.0,
                "llr_high": sprt.bounds.1,
                "blocks": sprt.blocks,
            });
        }
        summary
    }
}
