//! Which differences between variants are real.

use super::figures::Measure;
use super::statistics::corrected;
use super::summary::Summary;

const SIGNIFICANCE: f64 = 0.05;

/// Two variants, by one measure.
pub(super) struct Difference<'a> {
    pub measure: Measure<'a>,
    pub better: String,
    pub worse: String,
    /// The distance between their means.
    pub size: f64,
    /// Corrected for the number of differences in the sweep.
    pub p_value: f64,
}

impl Difference<'_> {
    pub fn is_real(&self) -> bool {
        self.p_value <= SIGNIFICANCE
    }
}

/// Every pair of variants by every measure, the surest difference first.
pub(super) fn differences(summary: &Summary) -> Vec<Difference<'_>> {
    let mut differences = Vec::new();
    for measure in summary.measures() {
        let variants = summary.plan.variants.iter().enumerate();
        let mut ranked: Vec<_> = variants
            .filter_map(|(index, variant)| Some((variant.name(), summary.sample(index, measure)?)))
            .collect();
        ranked.sort_by(|(_, a), (_, b)| a.mean.total_cmp(&b.mean));
        if measure != Measure::Exploitability {
            ranked.reverse();
        }
        for (rank, (better, first)) in ranked.iter().enumerate() {
            differences.extend(ranked[rank + 1..].iter().map(|(worse, second)| Difference {
                measure,
                better: better.clone(),
                worse: worse.clone(),
                size: (first.mean - second.mean).abs(),
                p_value: first.p_value(*second),
            }));
        }
    }
    differences.sort_by(|a, b| a.p_value.total_cmp(&b.p_value));
    let alone: Vec<f64> = differences.iter().map(|difference| difference.p_value).collect();
    for (difference, p_value) in differences.iter_mut().zip(corrected(&alone)) {
        difference.p_value = p_value;
    }
    differences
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
