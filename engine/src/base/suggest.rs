//! Errors for names that we don't know.

use super::error::Error;

/// An error for an unknown `kind` of thing (game, agent, option), which offers the nearest name.
pub(super) fn among(kind: &str, name: &str, known: &[String]) -> Error {
    let typed = name.to_lowercase();
    let nearest = known
        .iter()
        .map(|candidate| (strsim::jaro_winkler(&typed, candidate), candidate))
        .filter(|(similarity, _)| *similarity > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let choices = known.join(", ");
    Error::usage(match nearest {
        _ if known.is_empty() => format!("unknown {kind} '{name}': there are none to set"),
        Some((_, nearest)) => {
            format!("unknown {kind} '{name}': did you mean '{nearest}'? (known: {choices})")
        }
        None => format!("unknown {kind} '{name}': choose from {choices}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_offered() {
        let message = |name| Error::unknown("game", name, ["coyote", "rps"]).to_string();
        assert!(message("Cyote").contains("did you mean 'coyote'?"));
        assert_eq!(message("go"), "unknown game 'go': choose from coyote, rps");
    }
}
