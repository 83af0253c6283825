//! Listing a whole game.

use std::collections::{HashMap, hash_map::Entry};
use std::ops::Range;

use super::evaluation::Evaluation;
use super::sequence_form::{EMPTY_SEQUENCE, InformationSet, SequenceForm};
use super::size::{ROUGHNESS, estimate_nodes};
use crate::agent::Policy;
use crate::base::error::{Error, Result};
use crate::base::{job, settings::check_range};
use crate::game::{Action, Game, MAX_SEATS, Seat, Turn, Wire, faults};

/// The largest tree that is built. Solving one of this size takes up to about 2 GB.
const MAX_NODES: usize = 5_000_000;

/// Every way that a game can go, and every view in which a seat must move.
pub(crate) struct Tree<G: Game> {
    pub(super) game: G,
    pub form: SequenceForm,
    /// Each view with its row, in the order of a profile.
    views: Vec<(G::View, Range<usize>)>,
    /// The move that each place in a profile stands for.
    actions: Vec<Action>,
    nodes: usize,
    /// The nodes at which a seat moves.
    turns: usize,
}

/// A [`Tree`] whose game's type is hidden.
pub(crate) struct AnyTree {
    pub form: SequenceForm,
    pub nodes: usize,
    pub information_states: usize,
    pub(super) actions: Vec<Action>,
    /// The name and the row of the information state with this index.
    pub(super) state: Box<dyn Fn(usize) -> (String, Range<usize>)>,
}

/// A view in which a seat must move.
pub(super) struct Decision<'a, G: Game> {
    pub view: &'a G::View,
    pub legal: &'a [Action],
    pub row: Range<usize>,
}

impl<G: Game> Tree<G> {
    /// Lists `game`, or quickly refuses one that would not fit in memory.
    pub fn build(game: &G) -> Result<Self> {
        Self::build_within(game, MAX_NODES)
    }

    /// Lists `game`, or quickly refuses one of more than `max_nodes` nodes.
    pub fn build_within(game: &G, max_nodes: usize) -> Result<Self> {
        let max_nodes = max_nodes.min(MAX_NODES);
        // The estimate is rough, so near the limit the true count decides.
        Self::build_unless(game, ROUGHNESS * max_nodes as f64, max_nodes)
    }

    /// Lists `game` if it seems to have at most `nodes`. The estimate alone decides, which is quick.
    pub fn build_if_small(game: &G, nodes: usize) -> Result<Self> {
        Self::build_unless(game, nodes as f64, MAX_NODES)
    }

    fn build_unless(game: &G, too_many: f64, max_nodes: usize) -> Result<Self> {
        check_range("seats", game.seats(), 1..=MAX_SEATS)?;
        let fits = estimate_nodes(game, too_many)? <= too_many;
        let tree = if fits { Builder::new(game).walk(max_nodes)? } else { None };
        tree.ok_or_else(|| {
            Error::usage(format!(
                "the tree of {} is too large: it has more than the limit of {max_nodes} nodes; \
                 make the game smaller with its options",
                game.name()
            ))
        })
    }

    /// The number of nodes: chance turns, moves to make, and endings.
    pub fn nodes(&self) -> usize {
        self.nodes
    }

    /// The number of different views in which a seat must move.
    pub fn information_states(&self) -> usize {
        self.views.len()
    }

    /// Hides the game's type, and names the information states as `wire` does.
    pub fn keyed(self, wire: &Wire<G>) -> AnyTree {
        let (nodes, information_states) = (self.nodes(), self.information_states());
        let (Self { game, form, views, actions, .. }, key) = (self, wire.information_state);
        let state = move |index: usize| (key(&game, &views[index].0), views[index].1.clone());
        AnyTree { form, nodes, information_states, actions, state: Box::new(state) }
    }

    /// Whether a seat that must move always knows exactly where in the tree it is.
    pub(super) fn hides_nothing(&self) -> bool {
        self.turns == self.form.sets.iter().map(Vec::len).sum::<usize>()
    }

    /// Evaluates a policy exactly. It is asked once about each view.
    pub fn evaluate(&self, policy: &mut dyn Policy<G>) -> Result<Evaluation> {
        let profile = self.profile(policy)?;
        for Decision { view, row, .. } in self.decisions() {
            let (row, view) = (&profile[row], || faults::brief(view));
            if !(row.iter().all(|&p| p >= 0.0) && (row.iter().sum::<f64>() - 1.0).abs() < 1e-3) {
                return Err(Error::failure(format!(
                    "the agent's probabilities in {} are {row:?}: make them sum to 1",
                    view()
                )));
            }
        }
        Ok(Evaluation::of(&self.form, &profile))
    }

    pub(super) fn decisions(&self) -> impl Iterator<Item = Decision<'_, G>> {
        self.views.iter().map(|(view, row)| Decision {
            view,
            legal: &self.actions[row.clone()],
            row: row.clone(),
        })
    }

    /// Asks `policy` once about every view.
    pub(super) fn profile(&self, policy: &mut dyn Policy<G>) -> Result<Vec<f64>> {
        let mut profile = vec![0.0; self.form.profile_len];
        for Decision { view, legal, row } in self.decisions() {
            policy.probabilities(&self.game, view, legal, &mut profile[row]);
            // Afterwards, since a search that was cancelled answers anyhow.
            job::check()?;
        }
        Ok(profile)
    }
}

/// A node that is yet to be visited.
struct Pending<S> {
    state: S,
    chance: f64,
    sequences: [u32; MAX_SEATS],
}

struct Builder<'a, G: Game> {
    game: &'a G,
    form: SequenceForm,
    actions: Vec<Action>,
    /// The first set in which each view was met, and whose it is.
    first_sets: HashMap<G::View, (Seat, InformationSet)>,
    /// The other sets, by row, seat and parent. A game with perfect recall has none.
    later_sets: HashMap<(u32, Seat, u32), InformationSet>,
}

impl<'a, G: Game> Builder<'a, G> {
    fn new(game: &'a G) -> Self {
        Self {
            game,
            form: SequenceForm::new(game.seats()),
            actions: Vec::new(),
            first_sets: HashMap::new(),
            later_sets: HashMap::new(),
        }
    }

    /// Walks depth first, on a stack of its own so that a long game cannot overflow the thread's.
    fn walk(mut self, max_nodes: usize) -> Result<Option<Tree<G>>> {
        let game = self.game;
        let sequences = [EMPTY_SEQUENCE; MAX_SEATS];
        let mut stack = vec![Pending { state: game.start(), chance: 1.0, sequences }];
        let (mut nodes, mut turns, mut outcomes) = (0, 0, Vec::new());
        while let Some(Pending { state, chance, mut sequences }) = stack.pop() {
            nodes += 1;
            if nodes > max_nodes {
                return Ok(None);
            }
            job::check()?;
            let after = |action| {
                let mut state = state.clone();
                game.apply(&mut state, action);
                state
            };
            match game.turn(&state) {
                Turn::Over => {
                    self.form.leaf_chances.push(chance);
                    self.form.leaf_sequences.extend(&sequences[..game.seats()]);
                    for (seat, payoffs) in self.form.leaf_payoffs.iter_mut().enumerate() {
                        payoffs.push(chance * game.payoff(&state, seat));
                    }
                }
                Turn::Chance => {
                    game.chance_outcomes(&state, &mut outcomes);
                    let total: f64 = outcomes.iter().map(|outcome| f64::from(outcome.1)).sum();
                    if total == 0.0 {
                        return Err(faults::no_chance(game, &state));
                    }
                    for (outcome, weight) in outcomes.drain(..).rev() {
                        let chance = chance * f64::from(weight) / total;
                        stack.push(Pending { state: after(outcome), chance, sequences });
                    }
                }
                Turn::Seat(seat) if seat >= game.seats() => {
                    return Err(faults::no_such_seat(game, seat));
                }
                Turn::Seat(seat) => {
                    turns += 1;
                    let set = self.set_of(game.view(&state, seat), seat, sequences[seat]);
                    if set.moves == 0 {
                        return Err(faults::no_legal_move(game, &game.view(&state, seat)));
                    }
                    for (sequence, &action) in set.sequences().zip(&self.actions[set.row()]).rev() {
                        sequences[seat] = sequence as u32;
                        stack.push(Pending { state: after(action), chance, sequences });
                    }
                }
            }
        }
        let mut views: Vec<_> =
            self.first_sets.into_iter().map(|(view, (_, set))| (view, set.row())).collect();
        views.sort_unstable_by_key(|(_, row)| row.start);
        Ok(Some(Tree {
            game: game.clone(),
            form: self.form,
            views,
            actions: self.actions,
            nodes,
            turns,
        }))
    }

    fn set_of(&mut self, view: G::View, seat: Seat, parent: u32) -> InformationSet {
        let form = &mut self.form;
        match self.first_sets.entry(view) {
            Entry::Vacant(entry) => {
                self.game.legal_actions(entry.key(), &mut self.actions);
                let row = form.profile_len..self.actions.len();
                form.profile_len = row.end;
                form.rows[seat].push(row.clone());
                entry.insert((seat, add_set(form, seat, parent, row))).1
            }
            Entry::Occupied(entry) => match *entry.get() {
                (owner, first) if (owner, first.parent) == (seat, parent) => first,
                (_, first) => *(self.later_sets.entry((first.row_start, seat, parent)))
                    .or_insert_with(|| add_set(form, seat, parent, first.row())),
            },
        }
    }
}

fn add_set(form: &mut SequenceForm, seat: Seat, parent: u32, row: Range<usize>) -> InformationSet {
    let set = InformationSet {
        parent,
        first_sequence: form.sequences as u32,
        row_start: row.start as u32,
        moves: row.len() as u32,
    };
    form.sequences += row.len();
    form.sets[seat].push(set);
    set
}
