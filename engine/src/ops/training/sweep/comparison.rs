//! Which differences between variants are real.

use super::figures::Measure;
use super::grid::Contrast;
use super::statistics::{Sample, corrected, mean_gap};
use super::summary::Summary;
use crate::report::sheet::as_typed;

const SIGNIFICANCE: f64 = 0.05;

/// Two variants, or two values of one key, by one measure.
pub(super) struct Difference<'a> {
    pub measure: Measure<'a>,
    pub better: String,
    pub worse: String,
    /// The distance between their means.
    pub size: f64,
    /// Corrected for the number of differences in the sweep.
    pub p_value: f64,
}

/// What one key does, on average over the values of the others.
pub(super) struct Effect<'a> {
    pub key: &'a str,
    pub difference: Difference<'a>,
    /// The better value's advantage at each seed.
    pub by_seed: Sample,
}

impl Difference<'_> {
    pub fn is_real(&self) -> bool {
        self.p_value <= SIGNIFICANCE
    }
}

/// Every pair of unequal variants by every measure, the surest difference first.
pub(super) fn differences(summary: &Summary) -> Vec<Difference<'_>> {
    let (mut differences, variants) = (Vec::new(), &summary.plan.variants);
    for measure in summary.measures() {
        let sample = |index| Some((index, summary.sample(index, measure)?));
        let mut ranked: Vec<_> = (0..variants.len()).filter_map(sample).collect();
        ranked.sort_by(|(_, a), (_, b)| a.mean.total_cmp(&b.mean));
        if measure != Measure::Exploitability {
            ranked.reverse();
        }
        for (rank, &(better, first)) in ranked.iter().enumerate() {
            let rest = ranked[rank + 1..].iter();
            let rest = rest.filter(|(worse, _)| !summary.plan.are_equal([better, *worse]));
            differences.extend(rest.map(|&(worse, second)| Difference {
                measure,
                better: variants[better].name(),
                worse: variants[worse].name(),
                size: (first.mean - second.mean).abs(),
                p_value: if summary.has_lost_runs(better) { 1.0 } else { first.p_value(second) },
            }));
        }
    }
    differences.sort_by(|a, b| a.p_value.total_cmp(&b.p_value));
    correct(summary, differences.iter_mut().collect());
    differences
}

/// Each key's own effect by every measure, if more than one key is varied.
pub(super) fn effects(summary: &Summary) -> Vec<Effect<'_>> {
    let mut effects = Vec::new();
    for contrast in summary.plan.contrasts().iter().filter(|_| has_effects(summary)) {
        effects
            .extend(summary.measures().into_iter().filter_map(|by| effect(summary, contrast, by)));
    }
    correct(summary, effects.iter_mut().map(|effect| &mut effect.difference).collect());
    effects
}

/// With one key, its effect is the difference between the variants.
fn has_effects(summary: &Summary) -> bool {
    let lists = summary.plan.vary.values().filter_map(|values| values.as_array());
    lists.filter(|values| values.len() > 1).count() > 1
}

/// Each seed at which all the contrast's runs have a figure is one observation.
fn effect<'a>(
    summary: &Summary,
    contrast: &Contrast<'a>,
    measure: Measure<'a>,
) -> Option<Effect<'a>> {
    let by_seed = |order: [usize; 2]| {
        let gap = |repeat: u64| {
            let figure = |variant: usize| {
                summary.runs_of(variant).find(|(run, _)| run.repeat == repeat)?.1.get(measure)
            };
            let both = |pair: &[usize; 2]| Some([figure(pair[order[0]])?, figure(pair[order[1]])?]);
            Some(mean_gap(&contrast.pairs.iter().map(both).collect::<Option<Vec<_>>>()?))
        };
        Sample::new(&(0..summary.plan.seeds).filter_map(gap).collect::<Vec<_>>())
    };
    let [higher, lower] = if by_seed([0, 1])?.mean >= 0.0 { [0, 1] } else { [1, 0] };
    let by_seed = by_seed([higher, lower])?;
    let ranked = if measure == Measure::Exploitability { [lower, higher] } else { [higher, lower] };
    let [better, worse] = ranked.map(|side| as_typed(contrast.values[side]));
    let is_flattered = contrast.pairs.iter().any(|pair| summary.has_lost_runs(pair[ranked[0]]));
    let p_value = if is_flattered { 1.0 } else { by_seed.p_value_of_zero() };
    let difference = Difference { measure, better, worse, size: by_seed.mean, p_value };
    Some(Effect { key: contrast.key, difference, by_seed })
}

/// Allows for the size of a `family` of tests. The effects and the pairs of variants each get half
/// of the sweep's chance of an error.
fn correct(summary: &Summary, family: Vec<&mut Difference>) {
    let families = if has_effects(summary) { 2.0 } else { 1.0 };
    let alone: Vec<f64> = family.iter().map(|difference| families * difference.p_value).collect();
    for (difference, p_value) in family.into_iter().zip(corrected(&alone)) {
        difference.p_value = p_value;
    }
}

/// What `differences` show, in sentences, of which at most `most` name a real one.
pub(super) fn findings(differences: &[Difference], most: usize) -> Vec<String> {
    let real = differences.iter().filter(|difference| difference.is_real());
    let sentence = |Difference { measure, better, worse, size, p_value }: &Difference| {
        let (size, p_value) = (measure.show(*size), p_value.max(0.001));
        let sign = if p_value > 0.001 { "=" } else { "<" };
        format!("Real: {better} beats {worse} by {size} in {measure} (p {sign} {p_value:.3}).")
    };
    let mut findings: Vec<String> = real.clone().take(most).map(sentence).collect();
    let real = real.count();
    if real > most {
        findings.push(format!("{} more are real: see differences.csv.", real - most));
    }
    if real < differences.len() {
        let which = if real == 0 { "No difference" } else { "No other difference" };
        findings
            .push(format!("{which} is larger than luck could explain. More --seeds may show one."));
    }
    findings
}
