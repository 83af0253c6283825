//! The agents of rock-paper-scissors.

mod bluffer;
mod markov;
mod meta;
#[cfg(test)]
mod tests;

use super::{Rps, Throw};
use crate::agent::{Catalog, Entry, copies};
use crate::nn;

pub(super) fn catalog() -> Catalog<Rps> {
    Catalog {
        agents: vec![
            Entry {
                name: "bluffer",
                summary: "expects the most frequent throw, and announces the one that loses to it",
                build: |_, options| {
                    let help = "the weight added to the announced throw";
                    Ok(copies(bluffer::Bluffer::new(options.number(
                        "blend",
                        0.5,
                        0.0..=10.0,
                        help,
                    )?)))
                },
            },
            Entry {
                name: "markov",
                summary: "beats the throw that has most often followed the opponent's last ones",
                build: |_, options| {
                    let help = "how many last throws it looks at";
                    Ok(copies(markov::Markov::new(options.number("order", 1, 0..=8, help)?)))
                },
            },
            Entry {
                name: "meta",
                summary: "an ensemble of predictors that second-guesses, and reads announcements",
                build: |_, options| meta::Meta::from_options(options).map(copies),
            },
            Entry {
                name: "learned",
                summary: "the shipped model, trained by policy gradient against bluffer and markov",
                build: |game, _| {
                    nn::load_model(game, include_bytes!("../../../../models/rps.safetensors"))
                },
            },
        ],
        field: &["random", "bluffer", "markov", "meta", "learned"],
        opponents: &["meta"],
    }
}

/// What lay behind a throw, for transcripts.
fn reasons<W: Into<f64>>(predicted: [W; 3], weights: [W; 3]) -> String {
    let list = |values: [W; 3]| {
        let named = Throw::ALL.into_iter().zip(values);
        let named = named.map(|(throw, value)| format!("{} {:.2}", throw.name(), value.into()));
        named.collect::<Vec<_>>().join(", ")
    };
    format!("predicted frequencies: {}; weights: {}", list(predicted), list(weights))
}

/// Counts as shares of their total, or a third each if there are none.
fn frequencies(counts: [u32; 3]) -> [f64; 3] {
    match counts.iter().sum::<u32>() {
        0 => [1.0 / 3.0; 3],
        total => counts.map(|count| f64::from(count) / f64::from(total)),
    }
}
