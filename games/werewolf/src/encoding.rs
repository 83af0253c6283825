//! Werewolf for networks.
//!
//! Seats mean nothing in this game, so the other living players are sorted into slots, the most
//! obvious target first: the likeliest wolf to a villager, the likeliest prophet to a wolf. Inputs
//! describe slots and outputs name them, so a lesson learned about one seat holds for all.

use arrayvec::ArrayVec;
use parlor::{Action, Encoder, Encoding, Features, Game, MAX_SEATS, Seat};

use super::knowledge::{Knowledge, Models};
use super::moves::{Kind, Move};
use super::seats::Seats;
use super::view::{Phase, Role, View, by_seat};
use super::{State, Werewolf};

const SLOTS: usize = MAX_SEATS - 1;
const SLOT_INPUTS: usize = 17;
const TABLE_INPUTS: usize = 29;
/// Kill, check, vote, accuse and clear have an output for each slot; citizen and abstain have one.
const AIMED_OUTPUTS: usize = 5 * SLOTS;

impl Features for Werewolf {
    fn encodings() -> &'static [Encoding<Self>] {
        &[Encoding { name: "slots", build: |_| Ok(Box::new(Slots)) }]
    }

    fn hidden_inputs(&self) -> usize {
        2 * SLOTS
    }

    /// The true role of the player in each slot.
    fn encode_hidden(&self, state: &State, seat: Seat, features: &mut [f32]) {
        let view = self.view(state, seat);
        let slots = Reading::new(self, &view).slots();
        for (pair, other) in features.chunks_exact_mut(2).zip(slots) {
            pair[0] = (state.role(other) == Role::Wolf).into();
            pair[1] = (state.role(other) == Role::Prophet).into();
        }
    }
}

struct Slots;

impl Encoder<Werewolf> for Slots {
    fn inputs(&self) -> usize {
        TABLE_INPUTS + (1 + SLOTS) * SLOT_INPUTS
    }

    fn outputs(&self) -> usize {
        AIMED_OUTPUTS + 2
    }

    fn input_range(&self) -> (f32, f32) {
        (0.0, 6.0)
    }

    fn encode(
        &mut self,
        game: &Werewolf,
        view: &View,
        legal: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        let reading = Reading::new(game, view);
        let slots = reading.slots();
        let (table, players) = features.split_at_mut(TABLE_INPUTS);
        table.copy_from_slice(&reading.table());
        let seats = std::iter::once(view.seat).chain(slots.iter().copied());
        for (inputs, seat) in players.chunks_exact_mut(SLOT_INPUTS).zip(seats) {
            inputs.copy_from_slice(&reading.player(seat));
        }
        let mut slot_of = [0; MAX_SEATS];
        slots.iter().enumerate().for_each(|(slot, &seat)| slot_of[seat] = slot);
        for &action in legal {
            let made = Move::of(action);
            let output = match made.target() {
                Some(seat) => made.kind as usize * SLOTS + slot_of[seat],
                None => AIMED_OUTPUTS + usize::from(made.kind == Kind::Abstain),
            };
            moves[output] = Some(action);
        }
    }
}

/// A player's past votes, counted by what the viewer now knows of their targets.
#[derive(Clone, Copy, Default)]
struct Votes {
    abstained: i8,
    against_village: i8,
    against_wolves: i8,
    /// Against a player who has claimed to be a prophet, and is not known to be a wolf.
    against_claimants: i8,
}

impl Votes {
    fn suspicion(self) -> i8 {
        self.against_village + 2 * (self.against_claimants - self.against_wolves - self.abstained)
    }
}

/// What the inputs are made from.
struct Reading<'a> {
    game: &'a Werewolf,
    view: &'a View,
    certain: Models,
    believed: Models,
    /// What a spectator who reasons as `logic` does would believe.
    public: Models,
    votes: [Votes; MAX_SEATS],
    /// Those named by a claimant whom a spectator can still believe.
    accused: Seats,
    cleared: Seats,
    /// Claimants who, as the viewer knows, are not truthful prophets.
    liars: Seats,
}

impl<'a> Reading<'a> {
    fn new(game: &'a Werewolf, view: &'a View) -> Self {
        let table = &view.record.table;
        let (known, public) = (Knowledge::certain(game, view), Knowledge::public(game, table));
        let certain = Models::of_truths(game, known);
        let (mut accused, mut cleared, mut liars) = Default::default();
        for claimant in table.claimants.iter() {
            if known.and_claims(table, claimant).models(game).is_none() {
                liars |= Seats::one(claimant);
            }
            if public.and_claims(table, claimant).models(game).is_some() {
                accused |= table.accused_by[claimant];
                cleared |= table.cleared_by[claimant];
            }
        }
        let wolves = known.known.with(Role::Wolf);
        let village: Seats = (0..game.players).filter(|&seat| certain.wolf(seat) == 0.0).collect();
        let mut votes = [Votes::default(); MAX_SEATS];
        for day in &view.record.days[..view.record.day] {
            for (voter, vote) in by_seat(&day.votes) {
                let (votes, target) = (&mut votes[voter], vote.target().into_iter().collect());
                let among = |seats: Seats| i8::from(!(seats & target).is_empty());
                votes.abstained += i8::from(vote == Move::ABSTAIN);
                votes.against_village += among(village);
                votes.against_wolves += among(wolves);
                votes.against_claimants += among(table.claimants - wolves);
            }
        }
        let believed = Models::of_truths(game, known.believing(game, table));
        let public = Models::of_truths(game, public.believing(game, table));
        Self { game, view, certain, believed, public, votes, accused, cleared, liars }
    }

    fn slots(&self) -> ArrayVec<Seat, SLOTS> {
        let (view, record) = (self.view, &self.view.record);
        let mut keys: ArrayVec<_, SLOTS> = ArrayVec::new();
        for seat in view.others().iter() {
            let claims = f64::from(record.table.claimants.has(seat));
            let suspicion = self.votes[seat].suspicion();
            let (likelihood, votes) = if view.role == Role::Wolf {
                let ally = f64::from(view.known_wolves.has(seat));
                (self.believed.prophet(seat) + claims - 4.0 * ally, -suspicion)
            } else {
                let wolf = self.certain.wolf(seat);
                let exposed = if wolf > 0.0 { f64::from(self.liars.has(seat)) } else { -1.0 };
                (self.believed.wolf(seat) + exposed + claims / 32.0, suspicion)
            };
            keys.push((-(likelihood * 1024.0) as i16, -votes, record.distance(seat) as u8, seat));
        }
        keys.sort_unstable();
        keys.into_iter().map(|key| key.3).collect()
    }

    fn table(&self) -> [f32; TABLE_INPUTS] {
        let (game, view, record) = (self.game, self.view, &self.view.record);
        let (table, others) = (&record.table, view.others());
        let (found, rivals) = (view.checked() & others, table.claimants & others);
        let is = |role| view.role == role;
        let flags = [
            is(Role::Citizen),
            is(Role::Wolf),
            is(Role::Prophet),
            record.phase == Phase::Kill,
            record.phase == Phase::Check,
            record.phase == Phase::Speak,
            record.phase == Phase::Vote,
            record.day == 0,
            record.day == 1,
            record.day >= 2,
            game.trusted,
            table.left(game, Role::Prophet) > 0,
            table.left(game, Role::Wolf) > 1,
            table.margin(game) <= 2,
            table.margin(game) % 2 == 1,
            !(found & view.known_wolves).is_empty(),
            !(found - view.known_wolves).is_empty(),
            !(rivals - view.known_wolves).is_empty(),
            !(rivals & view.known_wolves).is_empty(),
            (table.claimants & table.living).len() > 1,
            !(self.accused & view.known_wolves & table.living).is_empty(),
            self.believed.count() < self.certain.count(),
        ];
        let to_speak = if record.phase == Phase::Speak { others } else { Seats::NONE };
        let counts = [
            (table.living.len(), 8.0),
            (table.margin(game), 4.0),
            (table.left(game, Role::Wolf), 2.0),
            (table.left(game, Role::Prophet), 2.0),
            ((found - view.known_wolves).len(), 2.0),
            ((self.cleared & table.living).len(), 2.0),
            ((to_speak - Seats::below(view.seat)).len(), 6.0),
        ];
        std::array::from_fn(|input| match flags.get(input) {
            Some(&flag) => flag.into(),
            None => counts[input - flags.len()].0 as f32 / counts[input - flags.len()].1,
        })
    }

    fn player(&self, seat: Seat) -> [f32; SLOT_INPUTS] {
        let (view, table, votes) = (self.view, &self.view.record.table, self.votes[seat]);
        let half = |count: i8| f32::from(count) / 2.0;
        [
            1.0,
            self.believed.wolf(seat) as f32,
            self.believed.prophet(seat) as f32,
            self.public.wolf(seat) as f32,
            view.known_wolves.has(seat).into(),
            (view.checked() - view.known_wolves).has(seat).into(),
            table.claimants.has(seat).into(),
            self.liars.has(seat).into(),
            self.accused.has(seat).into(),
            self.cleared.has(seat).into(),
            (!table.accused_by[seat].is_empty()).into(),
            (table.accused_by[view.seat] | table.cleared_by[view.seat]).has(seat).into(),
            (view.record.phase == Phase::Speak && seat > view.seat).into(),
            half(votes.abstained),
            half(votes.against_village),
            half(votes.against_wolves),
            half(votes.against_claimants),
        ]
    }
}
