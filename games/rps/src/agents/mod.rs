//! The agents of rock-paper-scissors.

mod bluffer;
mod markov;
mod meta;
#[cfg(test)]
mod tests;

use parlor::Kit;

use super::{Rps, Throw};

static LEARNED: &[u8] = include_bytes!("../../models/rps.safetensors");

pub(super) fn add_to(kit: Kit<Rps>) -> Kit<Rps> {
    kit.agent(
        "bluffer",
        "expects the most frequent throw, and announces the one that loses to it",
        |_, options| {
            let help = "the weight added to the announced throw";
            Ok(bluffer::Bluffer::new(options.number("blend", 0.5, 0.0..=10.0, help)?))
        },
    )
    .agent(
        "markov",
        "beats the throw that has most often followed the opponent's last ones",
        |_, options| {
            let help = "how many last throws it looks at";
            Ok(markov::Markov::new(options.number("order", 1, 0..=8, help)?))
        },
    )
    .model(
        "learned",
        "the shipped model, trained by policy gradient against bluffer and markov",
        LEARNED,
    )
    .factory(
        "meta",
        "an ensemble of predictors that second-guesses, and reads announcements",
        meta::Meta::agents,
    )
    .field(&["random", "bluffer", "markov", "meta", "learned"])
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
