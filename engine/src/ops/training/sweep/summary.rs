//! What a finished sweep reports.

use std::fmt;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::figures::{Figures, Measure};
use super::plan::{SweepPlan, SweepRun};
use super::statistics::Sample;
use super::{comparison, sheets, tables};
use crate::base::error::Result;
use crate::train::INHERITANCE;

/// The real differences that the terminal lists.
const MOST_FINDINGS: usize = 10;

/// How the variants of a sweep compare.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The sweep's folder.
    pub out: PathBuf,
    /// Each run that failed, and why. The figures leave these out.
    pub failures: Vec<String>,
    pub(super) plan: SweepPlan,
    /// Variant by variant, and then seed by seed.
    pub(super) finished: Vec<(SweepRun, Figures)>,
}

impl Summary {
    pub(super) fn new(plan: SweepPlan, out: &Path, failures: Vec<String>) -> Result<Self> {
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
            let name = sheet.name;
            summary[name] = sheet.into_json();
        }
        summary["failures"] = json!(self.failures);
        summary["out"] = self.out.display().to_string().into();
        summary
    }

    /// The game, with its options unless those are varied.
    pub(super) fn game(&self) -> String {
        let game = &self.plan.variants[0].game;
        if self.plan.varies_game() { game.name().to_owned() } else { game.spec() }
    }

    pub(super) fn runs_of(&self, variant: usize) -> impl Iterator<Item = &(SweepRun, Figures)> {
        self.finished.iter().filter(move |(run, _)| run.variant == variant)
    }

    /// Whether some runs of `variant` failed. The rest flatter it, so it is never called better.
    pub(super) fn has_lost_runs(&self, variant: usize) -> bool {
        (self.runs_of(variant).count() as u64) < self.plan.seeds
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

    /// What the variants are compared by: what players try to raise against each opponent, and the
    /// exploitability if known. Games that differ have different pars, so there it is the lead.
    pub(super) fn measures(&self) -> Vec<Measure<'_>> {
        let merit = |opponent| match self.plan.varies_game() {
            true => Measure::Lead(opponent, self.plan.aim()),
            false => Measure::merit(self.plan.aim(), opponent),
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

    /// What a reader must know to trust the table.
    pub(super) fn caveats(&self) -> Vec<String> {
        let mut caveats = self.failures.clone();
        if !self.failures.is_empty() {
            caveats.push("A variant that has lost a run is not called better than any.".to_owned());
        }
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
        let variants = &self.plan.variants;
        for (index, variant) in variants.iter().enumerate() {
            if let Some(equal) = (0..index).find(|&other| self.plan.are_equal([other, index])) {
                let [this, that] = [variant.name(), variants[equal].name()];
                caveats
                    .push(format!("{this} trains just as {that} does, so they are not compared."));
            }
        }
        if variants.iter().any(|variant| variant.config().init.is_some()) {
            caveats.push(INHERITANCE.to_owned());
        }
        caveats.extend(self.fading());
        caveats
    }

    /// A sentence, if the sweep asks about a shaped reward that all its runs let fade.
    fn fading(&self) -> Option<String> {
        let is_varied = self.plan.vary.keys().any(|key| key.starts_with("reward"));
        let rewards = || self.plan.variants.iter().map(|variant| &variant.config().reward);
        let longest = rewards().map(|reward| reward.fade).fold(0.0, f64::max);
        (is_varied && rewards().all(|reward| reward.fade > 0.0)).then(|| {
            format!(
                "Shaping is gone after {:.0}% of each run, so this tests only that start: \
                 --set reward.fade=0 keeps it.",
                100.0 * longest
            )
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}: {}\n", self.game(), self.headline())?;
        tables::results(self).iter().try_for_each(|table| writeln!(formatter, "{table}"))?;
        writeln!(formatter, "{}", tables::RESULTS_LEGEND)?;
        if let Some(effects) = tables::effects(self) {
            writeln!(formatter, "\n{effects}\n{}\n", tables::EFFECTS_LEGEND)?;
        }
        let findings = comparison::findings(&comparison::differences(self), MOST_FINDINGS);
        for line in self.caveats().into_iter().chain(findings) {
            writeln!(formatter, "{line}")?;
        }
        writeln!(formatter, "Curves and tables: {}", self.out.join("report.html").display())
    }
}
