//! The `imitation` encoding, for predicting how any player will move.
//!
//! To `compact`'s inputs it adds two dossiers: the mover's own, and that of all the players being
//! watched, who often play alike. Its outputs cover nearly every sensible bid, some in several ways.
//! The last few stand for the mover's *favourite* aims: those that have best fitted its earlier
//! bids. So a network need only learn that players repeat themselves, whatever their habit is.
//!
//! `imitation-all` adds an output for each size of raise, which is open if no other makes that bid.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use parlor::{Action, Encoder, Seat};

use super::compact;
use super::dossier::{self, Dossier, ZONES};
use super::ramp;
use super::sights::Sights;
use crate::aims::{self, Aim, Anchor, Outlook};
use crate::view::History;
use crate::{CALL, Coyote, View, recall};

const RAISES: RangeInclusive<i16> = 1..=8;
const ABOVE_SEEN: RangeInclusive<i16> = -28..=11;
const ABOVE_MEDIAN: RangeInclusive<i16> = -3..=0;
const TWENTIETHS_OF_GAP: [i16; 7] = [4, 6, 8, 10, 12, 14, 16];
const FAVOURITES: usize = 4;
const OUTPUTS: usize = 64;
/// The highest `max_bid`.
const LARGEST_RAISE: usize = 255;

/// The lengths of the one-hots of the last bid less the total in sight, and less the median total.
const STRETCHES: usize = 31;
const EXCESSES: usize = 13;
const FAVOURITE_INPUTS: usize = 4;
/// How many of a player's aims are kept in mind. At any one turn, some are closed or coincide.
const SHORTLIST: usize = 16;

/// An aim, with how often the mover and the whole table have followed it.
#[derive(Clone, Copy)]
struct Favourite {
    aim: Aim,
    own_rate: f32,
    table_rate: f32,
}

type Shortlist = ArrayVec<Favourite, SHORTLIST>;

#[derive(Clone, Default)]
struct Player {
    dossier: Dossier,
    /// By zone, once they have been asked for in this round.
    shortlists: [Option<Shortlist>; ZONES],
}

pub(super) struct Imitation {
    sights: Sights,
    outputs: usize,
    watcher: Option<Seat>,
    /// The rounds that the dossiers cover.
    read: History,
    players: Vec<Player>,
    table: Dossier,
}

impl Imitation {
    pub fn new(game: &Coyote) -> Self {
        Self {
            sights: Sights::default(),
            outputs: OUTPUTS,
            watcher: None,
            read: History::default(),
            players: vec![Player::default(); game.players],
            table: Dossier::default(),
        }
    }

    pub fn of_all_bids(game: &Coyote) -> Self {
        Self { outputs: OUTPUTS + LARGEST_RAISE, ..Self::new(game) }
    }

    fn forget(&mut self) {
        self.players.fill(Player::default());
        (self.read, self.table) = Default::default();
    }

    #[inline]
    fn catch_up(&mut self, game: &Coyote, view: &View) {
        let unread = match view.history.rounds_since(&self.read) {
            Some(0) => return,
            Some(rounds) => rounds,
            None => {
                self.forget();
                usize::MAX
            }
        };
        for seen in recall::moves(game, view, unread) {
            if Some(seen.seat) != self.watcher {
                let odds = seen.view.odds(game);
                let dossiers = &mut [&mut self.players[seen.seat].dossier, &mut self.table];
                Dossier::note(dossiers, &Outlook::new(&seen.view, &odds), seen.action);
            }
        }
        self.read = view.history.clone();
        self.players.iter_mut().for_each(|player| player.shortlists = Default::default());
    }
}

fn shortlist(own: &Dossier, table: &Dossier, zone: usize) -> Shortlist {
    let (own_rates, table_rates) = (own.hit_rates(zone), table.hit_rates(zone));
    let score = |&aim: &usize| own_rates[aim] + table_rates[aim];
    let better = |a: &usize, b: &usize| score(b).total_cmp(&score(a)).then(a.cmp(b));
    let mut best: Vec<usize> = (0..aims::COUNT).filter(|aim| score(aim) > 0.1).collect();
    if best.len() > SHORTLIST {
        best.select_nth_unstable_by(SHORTLIST, better);
        best.truncate(SHORTLIST);
    }
    best.sort_unstable_by(better);
    let favourite = |aim: usize| Favourite {
        aim: aims::ALL[aim],
        own_rate: own_rates[aim],
        table_rate: table_rates[aim],
    };
    best.into_iter().map(favourite).collect()
}

/// The bids of the outputs that mean the same for every player.
#[inline]
fn usual_bids(outlook: &Outlook) -> impl Iterator<Item = i16> {
    let shares = TWENTIETHS_OF_GAP.map(|amount| Aim { anchor: Anchor::ShareOfGap, amount });
    (RAISES.map(|raise| outlook.last + raise))
        .chain(ABOVE_SEEN.map(|excess| outlook.seen + excess))
        .chain(ABOVE_MEDIAN.map(|excess| outlook.median + excess))
        .chain(shares.map(|aim| aim.bid(outlook)))
}

/// Sets the input for `index`, or for the nearer end if that lies outside.
#[inline]
fn one_hot(inputs: &mut [f32], index: i16) {
    inputs[index.clamp(0, inputs.len() as i16 - 1) as usize] = 1.0;
}

impl Encoder<Coyote> for Imitation {
    fn inputs(&self) -> usize {
        let position = compact::INPUTS + STRETCHES + EXCESSES + ZONES;
        position + 2 * dossier::INPUTS + FAVOURITES * FAVOURITE_INPUTS
    }

    fn outputs(&self) -> usize {
        self.outputs
    }

    fn watch_from(&mut self, seat: Seat) {
        self.watcher = Some(seat);
        self.forget();
    }

    fn encode(
        &mut self,
        game: &Coyote,
        view: &View,
        _: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        self.catch_up(game, view);
        let sight = self.sights.of(game, view);
        let outlook = Outlook::knowing(view, &sight.odds, sight.mean, sight.median);
        let Outlook { last, seen, median, .. } = outlook;
        let (zone, doubts) = (dossier::zone(&outlook), dossier::doubts(&outlook));
        let Player { dossier: own, shortlists } = &mut self.players[view.seat];

        let mut rest = features;
        let mut next = |count| rest.split_off_mut(..count).expect("there are as many inputs");
        compact::describe(
            game,
            view,
            sight,
            None,
            next(compact::INPUTS),
            &mut [None; compact::OUTPUTS],
        );
        one_hot(next(STRETCHES), last - seen + 20);
        one_hot(next(EXCESSES), last - median + 8);
        next(ZONES)[zone] = 1.0;
        own.describe(zone, doubts, next(dossier::INPUTS));
        self.table.describe(zone, doubts, next(dossier::INPUTS));

        let open = |bid: i16| (last < bid && bid <= game.max_bid as i16).then_some(bid as Action);
        let (moves, raises) = moves.split_at_mut(OUTPUTS);
        let (usual, favourites) = moves.split_at_mut(OUTPUTS - FAVOURITES);
        usual[0] = (last > 0).then_some(CALL);
        usual[1..].iter_mut().zip(usual_bids(&outlook)).for_each(|(slot, bid)| *slot = open(bid));

        let mut filled = 0;
        let shortlist = shortlists[zone].get_or_insert_with(|| shortlist(own, &self.table, zone));
        for Favourite { aim, own_rate, table_rate } in shortlist {
            let bid = aim.bid(&outlook);
            if bid > last + 1 && open(bid).is_some() && !favourites.contains(&open(bid)) {
                favourites[filled] = open(bid);
                next(FAVOURITE_INPUTS).copy_from_slice(&[
                    3.0 * *own_rate,
                    3.0 * *table_rate,
                    ramp(bid - last, 0, 16, 8.0),
                    ramp(bid - median, -12, 6, 6.0),
                ]);
                filled += 1;
                if filled == FAVOURITES {
                    break;
                }
            }
        }
        for (slot, bid) in raises.iter_mut().zip(last + 1..) {
            *slot = open(bid).filter(|&bid| !moves.contains(&Some(bid)));
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor::{Game, Turn};

    use super::*;

    struct Encoded {
        features: Vec<f32>,
        moves: Vec<Option<Action>>,
        view: View,
    }

    /// Every decision of one game among copies of `agent`.
    fn encode_a_game(game: &Coyote, agent: &str, seed: u64) -> Vec<Encoded> {
        let mut agents: Vec<_> = (0..game.seats()).map(|_| testing::agent(game, agent)).collect();
        let (mut encoder, mut all) = (Imitation::new(game), Vec::new());
        testing::play_out(game, &mut agents, seed, |state, _| {
            if let Turn::Seat(seat) = game.turn(state) {
                let view = game.view(state, seat);
                let (mut features, mut moves) = (vec![0.0; encoder.inputs()], vec![None; OUTPUTS]);
                encoder.encode(game, &view, &[], &mut features, &mut moves);
                all.push(Encoded { features, moves, view });
            }
        });
        all
    }

    #[test]
    fn it_offers_only_legal_moves_and_modest_inputs() {
        for options in ["", "players=2,max_bid=3,deck=-5+1+x2+?", "players=10,max_bid=255"] {
            let game = testing::open::<Coyote>(options);
            for agent in ["random", "persona"] {
                for Encoded { features, moves, view } in encode_a_game(&game, agent, 1) {
                    let mut legal = Vec::new();
                    game.legal_actions(&view, &mut legal);
                    assert!(moves.iter().any(Option::is_some));
                    assert!(moves.iter().flatten().all(|action| legal.contains(action)));
                    assert!(features.iter().all(|input| input.abs() < 10.0));
                }
            }
        }
    }
}
