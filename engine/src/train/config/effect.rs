//! Which settings have an effect, given the others.

use toml::Table;

use super::{Config, Method, Rule, Targets};

/// What a game has that some settings need.
#[derive(Clone, Copy)]
pub(crate) struct Abilities {
    /// More than two.
    pub many_seats: bool,
    pub hidden_inputs: bool,
    pub shaped_reward: bool,
}

impl Config {
    /// The settings that shape the model, but for the seed.
    pub fn in_effect(&self, game: Abilities) -> Table {
        let Self { learner, reward, advantage, league, .. } = self;
        let idle: &[(bool, &[&str])] = &[
            // These say how the model is judged or stored.
            (true, &["version", "game", "seed", "evaluation"]),
            (true, &["checkpoint_seconds", "move_time", "start_time"]),
            (*learner != Method::Advantage, &["advantage"]),
            (*learner != Method::DeepCfr, &["deep_cfr"]),
            (*learner != Method::PolicyGradient, &["policy_gradient"]),
            (*learner != Method::Search, &["search"]),
            (*learner == Method::Search || reward.shaping == 0.0, &["reward"]),
            (!game.shaped_reward, &["reward"]),
            (advantage.targets == Targets::Played, &["advantage.long_shot"]),
            (
                advantage.targets == Targets::Played || advantage.long_shot == 0.0,
                &["advantage.long_shot_share"],
            ),
            (advantage.rule != Rule::Shifted, &["advantage.sharpness"]),
            (!game.hidden_inputs, &["policy_gradient.belief"]),
            (league.share == 0.0, &["league.opponents", "league.past_share"]),
            (league.share == 0.0 || !game.many_seats, &["league.alone", "league.mixed"]),
            (
                league.share == 0.0 || league.past_share == 0.0,
                &["league.past_every", "league.past_kept"],
            ),
            (league.share == 1.0, &["league.exploiter_share"]),
            (league.share == 1.0 || league.exploiter_share == 0.0, &["league.exploiter_restart"]),
        ];
        let mut settings = Table::try_from(self).unwrap_or_default();
        for key in idle.iter().filter(|(is_idle, _)| *is_idle).flat_map(|(_, keys)| *keys) {
            match key.split_once('.') {
                Some((section, key)) => {
                    settings.get_mut(section).and_then(|keys| keys.as_table_mut()?.remove(key))
                }
                None => settings.remove(*key),
            };
        }
        settings
    }
}
