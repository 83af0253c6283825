//! How a game of werewolf proceeds.

use parlor::{Action, Game, MAX_SEATS, Rng, Seat, Turn};

use super::Werewolf;
use super::moves::{Kind, Move};
use super::seats::Seats;
use super::view::{Cast, Checks, Phase, Record, Role, View, Village, checked};

/// A game of werewolf in progress.
#[derive(Clone, Debug)]
pub struct State {
    pub(super) record: Record,
    pub(super) cast: Cast,
    /// The seat to move, or to be dealt a role.
    pub(super) mover: Seat,
    pub(super) checks: [Checks; MAX_SEATS],
    /// Today's votes, until all are cast.
    pub(super) ballots: [Option<Move>; MAX_SEATS],
}

impl State {
    pub(super) fn role(&self, seat: Seat) -> Role {
        self.cast.role(seat).unwrap_or(Role::Citizen)
    }

    pub(super) fn living(&self, role: Role) -> Seats {
        self.cast.with(role) & self.record.table.living
    }

    /// Those who move in `phase`, in seat order.
    fn movers(&self, phase: Phase) -> Seats {
        match phase {
            Phase::Kill => self.living(Role::Wolf),
            Phase::Check => self.living(Role::Prophet),
            _ => self.record.table.living,
        }
    }

    fn begin(&mut self, phase: Phase) {
        match self.movers(phase).first() {
            Some(mover) => (self.record.phase, self.mover) = (phase, mover),
            None => self.begin(Phase::Speak),
        }
    }

    /// Hands the turn on within this phase, unless the mover was the last.
    fn pass_turn(&mut self) -> bool {
        self.movers(self.record.phase).after(self.mover).map(|next| self.mover = next).is_some()
    }
}

impl Werewolf {
    /// Takes `seat` out of the game, and returns whether the game goes on.
    fn remove(&self, state: &mut State, seat: Seat) -> bool {
        state.record.table.remove(seat, state.role(seat));
        let table = &state.record.table;
        if table.left(self, Role::Wolf) == 0 || table.margin(self) == 0 {
            state.record.phase = Phase::Over;
        }
        state.record.phase != Phase::Over
    }

    fn end_day(&self, state: &mut State, voted_out: Option<Seat>) {
        state.record.days[state.record.day].voted_out = voted_out.map(|seat| seat as u8);
        if voted_out.is_none_or(|seat| self.remove(state, seat)) {
            state.record.day += 1;
            state.begin(Phase::Kill);
        }
    }

    fn count_votes(&self, state: &mut State) {
        state.record.days[state.record.day].votes = std::mem::take(&mut state.ballots);
        match state.record.today().most_voted() {
            tied if tied.len() > 1 => state.record.phase = Phase::Lot,
            most => self.end_day(state, most.first()),
        }
    }

    fn undealt(&self, state: &State) -> [u32; 3] {
        Role::ALL.map(|role| (self.dealt(role) - state.cast.with(role).len()) as u32)
    }
}

impl Game for Werewolf {
    const NAME: &'static str = "werewolf";
    type State = State;
    type View = View;

    fn seats(&self) -> usize {
        self.players
    }

    fn start(&self) -> State {
        let table = Village::new(self);
        State {
            record: Record { phase: Phase::Deal, day: 0, days: Default::default(), table },
            cast: Cast::default(),
            mover: 0,
            checks: Default::default(),
            ballots: Default::default(),
        }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match state.record.phase {
            Phase::Deal | Phase::Lot => Turn::Chance,
            Phase::Over => Turn::Over,
            _ => Turn::Seat(state.mover),
        }
    }

    #[inline]
    fn view(&self, state: &State, seat: Seat) -> View {
        let (role, checks, pack) =
            (state.role(seat), state.checks[seat], state.cast.with(Role::Wolf));
        let known_wolves = if role == Role::Wolf { pack } else { pack & checked(&checks) };
        View { seat, role, known_wolves, checks, record: state.record }
    }

    #[inline]
    fn legal_actions(&self, view: &View, actions: &mut Vec<Action>) {
        let others = view.others();
        let each = |kind: Kind, seats: Seats| seats.iter().map(move |seat| kind.at(seat).action());
        match view.record.phase {
            Phase::Kill => actions.extend(each(Kind::Kill, others - view.known_wolves)),
            Phase::Check => actions.extend(each(Kind::Check, others)),
            Phase::Speak => {
                let (accusable, clearable) = if self.trusted {
                    let checked = others & view.checked();
                    (checked & view.known_wolves, checked - view.known_wolves)
                } else {
                    (others, others)
                };
                actions.extend(each(Kind::Accuse, accusable));
                actions.extend(each(Kind::Clear, clearable));
                actions.push(Move::CITIZEN.action());
            }
            Phase::Vote => {
                actions.extend(each(Kind::Vote, others));
                actions.push(Move::ABSTAIN.action());
            }
            Phase::Deal | Phase::Lot | Phase::Over => {}
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action) {
        let (made, mover, day) = (Move::of(action), state.mover, state.record.day);
        let target = made.target().unwrap_or(0);
        match state.record.phase {
            Phase::Deal => {
                state.cast.add(Role::ALL[usize::from(action)], Seats::one(mover));
                if !state.pass_turn() {
                    state.begin(Phase::Kill);
                }
            }
            Phase::Kill => {
                state.record.days[day].killed = Some(target as u8);
                if self.remove(state, target) {
                    state.begin(Phase::Check);
                }
            }
            Phase::Check => {
                state.checks[mover][day] = Some(target as u8);
                if !state.pass_turn() {
                    state.begin(Phase::Speak);
                }
            }
            Phase::Speak => {
                state.record.days[day].speeches[mover] = Some(made);
                state.record.table.hear(mover, made);
                if !state.pass_turn() {
                    state.begin(Phase::Vote);
                }
            }
            Phase::Vote => {
                state.ballots[mover] = Some(made);
                if !state.pass_turn() {
                    self.count_votes(state);
                }
            }
            Phase::Lot => self.end_day(state, Some(action.into())),
            Phase::Over => {}
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        let village_won = state.living(Role::Wolf).is_empty();
        if village_won == (state.role(seat) == Role::Wolf) { -1.0 } else { 1.0 }
    }

    fn role(&self, state: &State, seat: Seat) -> &'static str {
        state.cast.role(seat).map_or("", Role::name)
    }

    fn simultaneous(&self, state: &State) -> Vec<Seat> {
        match state.record.phase {
            phase @ (Phase::Check | Phase::Vote) => {
                state.movers(phase).iter().filter(|&seat| seat > state.mover).collect()
            }
            _ => Vec::new(),
        }
    }

    fn possible_movers(&self, state: &State) -> Option<Vec<Seat>> {
        let is_night = matches!(state.record.phase, Phase::Kill | Phase::Check);
        is_night.then(|| state.record.table.living.iter().collect())
    }

    fn action_name(&self, action: Action) -> String {
        Move::of(action).to_string()
    }

    fn chance_outcomes(&self, state: &State, outcomes: &mut Vec<(Action, u32)>) {
        if state.record.phase == Phase::Deal {
            outcomes.extend((0..).zip(self.undealt(state)).filter(|outcome| outcome.1 > 0));
        } else {
            let tied = state.record.today().most_voted();
            outcomes.extend(tied.iter().map(|seat| (seat as Action, 1)));
        }
    }

    #[inline]
    fn sample_chance(&self, state: &State, rng: &mut Rng) -> Action {
        match state.record.phase {
            Phase::Deal => rng.weighted(&self.undealt(state)) as Action,
            _ => state.record.today().most_voted().choose(rng) as Action,
        }
    }

    #[inline]
    fn chance_key(&self, state: &State) -> u64 {
        state.record.day as u64
    }
}
