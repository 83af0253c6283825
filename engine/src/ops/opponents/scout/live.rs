//! Games that are played in order to be watched.

use std::collections::HashMap;
use std::ops::Range;

use crate::agent::Forfeit;
use crate::base::error::{Error, Result};
use crate::base::job;
use crate::base::rng::{Rng, one_way};
use crate::base::spec::Spec;
use crate::game::Turn;
use crate::protocol::BotSettings;
use crate::registry::{AnyAgent, AnyGame, Player, Registry};
use crate::scout::{Config, Examples, Watched, WatchedStep};

const WATCHING_STREAM: u64 = 0;

pub(super) struct Live<'a> {
    config: &'a Config,
    variants: Vec<Variant>,
    /// Whether outside code plays, whose seed must not give the deal away.
    is_external: bool,
}

/// The game with one set of options.
struct Variant {
    game: AnyGame,
    /// The config's agents, and then its watchers.
    agents: Vec<AnyAgent>,
}

/// Which copy of which agent: a bot's process is kept from game to game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PlayerKey {
    variant: usize,
    agent: usize,
    copy: usize,
}

impl<'a> Live<'a> {
    /// Resolves every name, so that a wrong one is refused before any work.
    pub fn new(games: &Registry, config: &'a Config, bots: &BotSettings) -> Result<Self> {
        let usual = games.open(&config.game)?;
        let shape = |game: &AnyGame| {
            let trainable = game.trainable()?;
            let shape = trainable.encoder(trainable.imitation_encodings()[0])?.shape();
            Ok::<_, Error>([shape.inputs, shape.outputs])
        };
        let variant = |changes: &String| {
            let game = games.open(&Spec::plain(&config.game).with_changes(changes))?;
            if shape(&game)? != shape(&usual)? {
                return Err(Error::usage("the tables need networks of different sizes"));
            }
            let agents =
                config.players().map(|name| game.inner.agent(name, bots)).collect::<Result<_>>()?;
            Ok(Variant { game, agents })
        };
        let unchanged = [String::new()];
        let tables = if config.tables.is_empty() { &unchanged } else { &config.tables[..] };
        let is_external = config.players().any(|name| games.is_external(name));
        Ok(Self {
            config,
            variants: tables.iter().map(variant).collect::<Result<_>>()?,
            is_external,
        })
    }

    pub fn examples(&self, encoding: &str, numbers: Range<u64>) -> Result<Vec<Examples>> {
        let mut players = HashMap::new();
        let examples = |number| {
            let mut rng = Rng::stream(self.config.seed, &[WATCHING_STREAM, number]);
            let variant = rng.below(self.variants.len());
            let watched = self.watch(variant, &mut players, &mut rng)?;
            Examples::of(&self.variants[variant].game, encoding, &[watched])
        };
        numbers.map(examples).collect()
    }

    fn watch(
        &self,
        variant: usize,
        players: &mut HashMap<PlayerKey, Player>,
        rng: &mut Rng,
    ) -> Result<Watched> {
        let (config, Variant { game, agents }) = (self.config, &self.variants[variant]);
        let (watcher, is_alike) = (rng.below(game.seats()), rng.chance(config.alike));
        let draw = |rng: &mut Rng| (rng.below(config.agents.len()), rng.bits());
        let (shared, mut keys) = (draw(rng), Vec::<PlayerKey>::new());
        for seat in 0..game.seats() {
            let (agent, seed) = match seat == watcher {
                true => (config.agents.len() + rng.below(config.watchers.len()), rng.bits()),
                false if is_alike => shared,
                false => draw(rng),
            };
            let copy = keys.iter().filter(|key| key.agent == agent).count();
            keys.push(PlayerKey { variant, agent, copy });
            let player = players.entry(keys[seat]).or_insert_with(|| agents[agent].player());
            let seed = if self.is_external { one_way(seed) } else { seed };
            player.start(seat, seed).map_err(|forfeit| gave_up(&agents[agent], &forfeit))?;
        }

        let (mut play, mut steps) = (game.start(rng.bits())?, Vec::new());
        while play.turn() != Turn::Over {
            job::check()?;
            let action = match play.position() {
                Some(position) => {
                    let key = keys[position.seat()];
                    let player = players.get_mut(&key).expect("every seat has a player");
                    player.act(&position).map_err(|it| gave_up(&agents[key.agent], &it))?
                }
                None => play.draw()?,
            };
            steps.push(WatchedStep { action, is_imitated: play.turn() != Turn::Seat(watcher) });
            play.play(action)?;
        }
        let payoffs: Vec<_> = play.finishes().into_iter().flatten().map(|it| it.payoff).collect();
        for key in &keys {
            players.get_mut(key).expect("every seat has a player").end(&payoffs);
        }
        Ok(Watched { steps, watcher: Some(watcher) })
    }
}

fn gave_up(agent: &AnyAgent, forfeit: &Forfeit) -> Error {
    Error::failure(format!(
        "{} forfeited a game ({forfeit}): `parlor check-bot` finds what is wrong with a bot",
        agent.label()
    ))
}
