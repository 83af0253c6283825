//! What a finished sweep reports.

use std::fmt;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::figures::{Figures, Measure};
use super::plan::{Plan, Run, as_typed};
use super::statistics::Sample;
use super::{comparison, sheets};
use crate::base::error::Result;
use crate::game::Aim;
use crate::report::TextTable;
use crate::stats::Estimate;
use crate::train::familiarity;

/// The real differences that the terminal lists.
const MOST_FINDINGS: usize = 10;
pub(super) const LEGEND: &str =
    "Each figure is a mean of finished models. Brackets hold 95% intervals over their seeds.";

/// How the variants of a sweep compare.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The sweep's folder.
    pub out: PathBuf,
    /// Each run that failed, and why. The figures leave these out.
    pub failures: Vec<String>,
    pub(super) plan: Plan,
    /// Variant by variant, and then seed by seed.
    pub(super) finished: Vec<(Run, Figures)>,
}

impl Summary {
    pub(super) fn new(plan: Plan, out: &Path, failures: Vec<String>) -> Result<Self> {
        let mut finished = Vec::new();
        for run in plan.runs() {
            finished.extend(Figures::read(&plan, run, out)?.map(|figures| (run, figures)));
        }
        finished.sort_by_key(|(run, _)| run.variant);
        Ok(Self { out: out.to_owned(), failures, plan, finished })
    }

    /// What `--json` prints: the rows of each CSV, under its name.
    pub fn to_json(&self) -> Value {
        let mut summary = json!({ "game": self.game(), "seeds": self.plan.seeds });
        for sheet in sheets::all(self) {
            summary[sheet.name] = sheet.to_json();
        }
        summary["failures"] = json!(self.failures);
        summary["out"] = self.out.display().to_string().into();
        summary
    }

    /// The game, with its options unless those are varied.
    pub(super) fn game(&self) -> String {
        let game = &self.plan.variants[0].game;
        if self.plan.vary.contains_key("game") { game.name().to_owned() } else { game.spec() }
    }

    pub(super) fn runs_of(&self, variant: usize) -> impl Iterator<Item = &(Run, Figures)> {
        self.finished.iter().filter(move |(run, _)| run.variant == variant)
    }

    /// The labels of all that any run met in its closing gauntlet.
    pub(super) fn opponents(&self) -> Vec<&str> {
        let mut labels = Vec::new();
        for label in self.finished.iter().flat_map(|(_, figures)| figures.opponents()) {
            if !labels.contains(&label) {
                labels.push(label);
            }
        }
        labels
    }

    /// What the game's players try to raise, against each opponent, and the exploitability if known.
    pub(super) fn measures(&self) -> Vec<Measure<'_>> {
        let merit = match self.plan.variants[0].game.aim() {
            Aim::Wins => Measure::WinRate,
            Aim::Payoff => Measure::MeanPayoff,
        };
        let exact = Measure::Exploitability;
        let is_known = self.finished.iter().any(|(_, figures)| figures.get(exact).is_some());
        self.opponents().into_iter().map(merit).chain(is_known.then_some(exact)).collect()
    }

    pub(super) fn sample(&self, variant: usize, measure: Measure) -> Option<Sample> {
        let runs = self.runs_of(variant).filter_map(|(_, figures)| figures.get(measure));
        Sample::new(&runs.collect::<Vec<_>>())
    }

    pub(super) fn headline(&self) -> String {
        let (variants, seeds) = (self.plan.variants.len(), self.plan.seeds);
        let plural = |is_one: bool| if is_one { "" } else { "s" };
        format!(
            "{variants} variant{} with {seeds} seed{}",
            plural(variants == 1),
            plural(seeds == 1)
        )
    }

    /// A row for each variant, and a column for each measure.
    pub(super) fn table(&self) -> TextTable<String> {
        let measures = self.measures();
        let cell = |variant: usize, measure: Measure| {
            let Some(sample) = self.sample(variant, measure) else { return "-".to_owned() };
            let Estimate { value, low, high } = measure.bounded(sample.estimate());
            let [value, low, high] = [value, low, high].map(|figure| measure.show(figure));
            if sample.seeds == 1 { value } else { format!("{value} ({low}, {high})") }
        };
        let mut rows = Vec::new();
        for (index, variant) in self.plan.variants.iter().enumerate() {
            let mut row: Vec<String> = variant.values.values().map(as_typed).collect();
            row.push(self.runs_of(index).count().to_string());
            row.extend(measures.iter().map(|&measure| cell(index, measure)));
            rows.push(row);
        }
        let keys = self.plan.vary.keys().cloned().chain(["seeds".to_owned()]);
        let header = keys.chain(measures.iter().map(Measure::to_string)).collect();
        TextTable { name_columns: self.plan.vary.len(), header, rows }
    }

    /// What a reader must know to trust the table.
    pub(super) fn caveats(&self) -> Vec<String> {
        let mut caveats = self.failures.clone();
        for opponent in self.opponents() {
            let met =
                self.finished.iter().filter(|(_, run)| run.opponents().any(|o| o == opponent));
            let spoilt =
                met.filter(|(_, run)| run.get(Measure::WinRate(opponent)).is_none()).count();
            if spoilt > 0 {
                caveats.push(format!(
                    "{opponent} forfeited in {spoilt} of the runs, which have no result against it."
                ));
            }
        }
        let identities = || self.plan.variants.iter().map(|variant| &variant.identity);
        let mut familiar = self.opponents();
        familiar.retain(|label| identities().any(|run| run.familiar_opponents().contains(label)));
        caveats.extend(familiarity(&familiar));
        caveats
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}: {}\n\n{}\n{LEGEND}", self.game(), self.headline(), self.table())?;
        let findings = comparison::findings(&comparison::differences(self), MOST_FINDINGS);
        for line in self.caveats().into_iter().chain(findings) {
            writeln!(formatter, "{line}")?;
        }
        writeln!(formatter, "Curves and tables: {}", self.out.join("report.html").display())
    }
}
