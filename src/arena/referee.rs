//! Playing one game: seating agents, checking their moves, and settling forfeits.

use arrayvec::ArrayVec;

use super::plan::Plan;
use super::record::{Record, SeatResult};
use super::schedule::Block;
use super::{labels, moves};
use crate::agent::{Agent, Factory, Forfeit};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::game::{Action, Dealer, Game, MAX_SEATS, Outcome, Seat, Turn};

/// Stops a game with faulty rules before its log exhausts memory.
const MAX_MOVES: usize = 100_000_000;
/// Agents kept for later tables. Each may be a process, so not all can be.
const MAX_IDLE_AGENTS: usize = 8;
const MAX_REASON_CHARS: usize = 300;

/// One worker's agents and buffers.
pub(super) struct Referee<'a, G: Game> {
    game: &'a G,
    plan: &'a Plan,
    factories: &'a [Factory<G>],
    /// By entry of the block's line-up.
    seated: Vec<(u16, Box<dyn Agent<G>>)>,
    /// The longest idle come first.
    idle: Vec<(u16, Box<dyn Agent<G>>)>,
    legal: Vec<Action>,
}

/// A seat at which an agent was started.
struct Player {
    rng: Rng,
    forfeit: Option<Forfeit>,
}

type Players = ArrayVec<Player, MAX_SEATS>;

impl<'a, G: Game> Referee<'a, G> {
    pub fn new(game: &'a G, plan: &'a Plan, factories: &'a [Factory<G>]) -> Self {
        Self { game, plan, factories, seated: Vec::new(), idle: Vec::new(), legal: Vec::new() }
    }

    /// Gets an agent ready for each entry of the block's line-up.
    pub fn seat(&mut self, block: &Block) {
        self.idle.append(&mut self.seated);
        for &agent in &block.line_up {
            self.seated.push(match self.idle.iter().rposition(|idle| idle.0 == agent) {
                Some(position) => self.idle.remove(position),
                None => (agent, self.factories[usize::from(agent)]()),
            });
        }
        self.idle.drain(..self.idle.len().saturating_sub(MAX_IDLE_AGENTS));
    }

    /// Plays a game of the seated block into `record`. Returns false if `stop` cut it short.
    pub fn play(
        &mut self,
        block: &Block,
        rotation: usize,
        record: &mut Record,
        stop: impl Fn() -> bool,
    ) -> Result<bool> {
        record.moves.clear();
        let mut players = Players::new();
        let end = self.play_out(block, rotation, &mut players, &mut record.moves, stop);
        let mut payoffs = [0.0; MAX_SEATS];
        if let Ok(Some(state)) = &end {
            self.settle(state, &players, record);
            payoffs.iter_mut().zip(&record.seats).for_each(|(payoff, seat)| *payoff = seat.payoff);
        }
        for seat in 0..players.len() {
            self.seated[block.entry(rotation, seat)].1.end(&payoffs[..block.line_up.len()]);
        }
        let is_finished = end?.is_some();
        if is_finished {
            record.seats.iter().try_for_each(|seat| self.check_payoff(seat.payoff))?;
        }
        Ok(is_finished)
    }

    /// The state in which the game ended, by its rules or by a forfeit.
    fn play_out(
        &mut self,
        block: &Block,
        rotation: usize,
        players: &mut Players,
        moves: &mut Vec<u8>,
        stop: impl Fn() -> bool,
    ) -> Result<Option<G::State>> {
        let (game, seats) = (self.game, block.line_up.len());
        let mut state = game.start();
        for seat in 0..seats {
            if stop() {
                return Ok(None);
            }
            let seed = block.agent_seed(rotation, seat);
            let forfeit = self.seated[block.entry(rotation, seat)].1.start(seat, seed).err();
            players.push(Player { rng: Rng::new(seed), forfeit });
            if players[seat].forfeit.is_some() {
                moves::push_forfeit(moves, seat);
                if seats == 2 {
                    return Ok(Some(state));
                }
            }
        }
        let mut dealer = Dealer::new(block.chance_seed(rotation));
        for _ in 0..MAX_MOVES {
            let action = match game.turn(&state) {
                Turn::Over => return Ok(Some(state)),
                Turn::Chance => dealer.draw(game, &state),
                Turn::Seat(_) if stop() => return Ok(None),
                Turn::Seat(seat) => {
                    let player = &mut players[seat];
                    match self.ask(&state, seat, block.entry(rotation, seat), player) {
                        Ok(action) => action,
                        Err(forfeit) => {
                            player.forfeit = Some(forfeit);
                            moves::push_forfeit(moves, seat);
                            if seats == 2 {
                                return Ok(Some(state));
                            }
                            continue;
                        }
                    }
                }
            };
            moves::push_action(moves, action);
            game.apply(&mut state, action);
        }
        Err(Error::failure(format!("a game of {} passed the limit of {MAX_MOVES} moves", G::NAME)))
    }

    /// A legal move from the seat's agent, or a random one if it has forfeited.
    #[inline]
    fn ask(
        &mut self,
        state: &G::State,
        seat: Seat,
        entry: usize,
        player: &mut Player,
    ) -> Result<Action, Forfeit> {
        let view = self.game.view(state, seat);
        self.legal.clear();
        self.game.legal_actions(&view, &mut self.legal);
        if player.forfeit.is_some() {
            return Ok(player.rng.choose(&self.legal));
        }
        let action = self.seated[entry].1.act(self.game, &view, &self.legal, &mut player.rng)?;
        if self.legal.contains(&action) {
            Ok(action)
        } else {
            // Not by name: a game need not have one for a number that is no move.
            Err(Forfeit::new(format!("illegal move: action {action}")))
        }
    }

    fn settle(&self, state: &G::State, players: &Players, record: &mut Record) {
        let (game, seats) = (self.game, self.game.seats());
        let (least, most) = game.payoff_range();
        let is_walkover = seats == 2 && players.iter().any(|player| player.forfeit.is_some());
        record.seats.clear();
        record.seats.extend((0..seats).map(|seat| {
            let forfeit = players.get(seat).and_then(|player| player.forfeit.as_ref());
            let (payoff, place, outcome) = match forfeit {
                Some(_) => (least, seats, Outcome::Loss),
                None if is_walkover => (most, 1, Outcome::Win),
                None => {
                    (game.payoff(state, seat), game.place(state, seat), game.outcome(state, seat))
                }
            };
            let (role, forfeit) = (game.role(state, seat).into(), forfeit.map(reason));
            SeatResult { role, payoff, place: place as u8, outcome, forfeit }
        }));
    }

    fn check_payoff(&self, payoff: f64) -> Result<()> {
        let (least, most) = self.game.payoff_range();
        if self.plan.allows_payoff(payoff) {
            return Ok(());
        }
        Err(Error::failure(format!(
            "{} gave a payoff of {payoff}, outside {least} to {most}: correct its Game::payoff_range",
            G::NAME
        )))
    }
}

fn reason(forfeit: &Forfeit) -> String {
    match labels::one_line(&forfeit.to_string()).trim() {
        "" => "no reason given".to_owned(),
        reason => reason.chars().take(MAX_REASON_CHARS).collect(),
    }
}
