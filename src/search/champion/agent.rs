//! The search as an agent: which moves it weighs, and how it spends its rollouts on them.

use std::marker::PhantomData;

use super::belief::{Belief, Reader};
use super::choice::Candidate;
use super::rollout::{Rollouts, settled_value};
use super::{Imagination, Lean, Recipe};
use crate::agent::{Advice, Agent, AgentKind, Forfeit, MoveValue, Policy};
use crate::base::{job, rng::Rng};
use crate::game::{Action, Game, Seat};
use crate::nn::{Evaluation, Evaluator};

/// The rollouts are spent in this many independent passes, whose spread gives the error.
const PASSES: usize = 4;
/// How far luck is taken to sway one rollout's value against another move's, as a share of half
/// the range of payoffs. Both meet the same world, so most of the luck cancels.
const LUCK: f64 = 0.35;
/// A move is dropped between passes if, even with luck, it is this much less likely than the best.
const HOPELESS: f64 = 0.05;
/// With so few legal moves, it weighs even those that it never plays by habit.
const FEW_MOVES: usize = 8;
const FACTS_EXPLAINED: usize = 5;

pub(super) struct Champion<G: Game, I> {
    habit: Evaluator<G>,
    reader: Reader<G>,
    width: usize,
    rollouts: f64,
    lean: Lean,
    /// What it made of its last move.
    thought: Option<String>,
    imagination: PhantomData<fn() -> I>,
}

/// One decision in the making.
struct Search<'a, G: Game> {
    game: &'a G,
    view: &'a G::View,
    candidates: Vec<Candidate>,
    /// One belief if it is exact, and otherwise one for each pass.
    beliefs: Vec<Belief<G>>,
}

impl<G: Game, I: Imagination<G>> Champion<G, I> {
    pub fn new(recipe: &Recipe<G>) -> Self {
        Self {
            habit: recipe.habit.make(),
            reader: Reader::new(&recipe.portraits),
            width: recipe.width,
            rollouts: recipe.rollouts,
            lean: recipe.lean,
            thought: None,
            imagination: PhantomData,
        }
    }

    fn is_exact(&self) -> bool {
        I::LISTS_ALL && self.rollouts.is_infinite()
    }

    fn passes(&self) -> usize {
        if self.is_exact() { 1 } else { PASSES }
    }

    fn believe(&mut self, game: &G, view: &G::View, rng: &mut Rng) -> Belief<G> {
        let count = (self.rollouts / PASSES as f64).ceil() as usize;
        self.reader.believe::<I>(game, view, I::imagine(game, view, count, rng))
    }

    /// Forms a belief, and picks the moves to weigh: the likeliest by habit, any that cost nothing
    /// to value, and those in `also`.
    fn begin<'a>(
        &mut self,
        game: &'a G,
        view: &'a G::View,
        legal: &[Action],
        also: &[Action],
        rng: &mut Rng,
    ) -> Search<'a, G> {
        let belief = self.believe(game, view, rng);
        let mut habit = Evaluation::default();
        self.habit.evaluate_into(view, &mut habit);
        let mut likeliest = habit.moves.clone();
        likeliest_first(&mut likeliest);
        likeliest.truncate(self.width);
        let is_weighed = |&action: &Action| {
            also.contains(&action)
                || legal.len() <= FEW_MOVES.min(self.width)
                || likeliest.iter().any(|likely| likely.0 == action)
                || settled_value::<G, I>(game, &belief, action).is_some()
        };
        let candidate =
            |action| Candidate { action, usual: habit.probability(action), estimates: Vec::new() };
        let candidates = legal.iter().copied().filter(is_weighed).map(candidate).collect();
        Search { game, view, candidates, beliefs: vec![belief] }
    }

    /// Adds an estimate of every candidate's value.
    fn pass(&mut self, search: &mut Search<G>, rng: &mut Rng) {
        let Search { game, view, candidates, beliefs } = search;
        if !I::LISTS_ALL && !candidates[0].estimates.is_empty() {
            beliefs.push(self.believe(game, view, rng));
        }
        let belief = &beliefs[beliefs.len() - 1];
        let moves: Vec<_> = candidates.iter().map(|candidate| candidate.action).collect();
        let (gallery, count) = (&mut self.reader.gallery, self.rollouts / PASSES as f64);
        let mut rollouts = Rollouts::new(*game, belief.searcher, gallery, &mut self.habit, count);
        for (candidate, value) in
            candidates.iter_mut().zip(rollouts.values::<I>(belief, &moves, rng))
        {
            candidate.estimates.push(value);
        }
    }

    /// Drops the candidates that would hardly be played even if they had been unlucky so far.
    fn drop_the_hopeless(&self, search: &mut Search<G>) {
        let (least, most) = search.game.payoff_range();
        let rollouts = self.rollouts * search.candidates[0].estimates.len() as f64 / PASSES as f64;
        let luck = LUCK * (most - least) / 2.0 / rollouts.sqrt();
        let probabilities = self.lean.probabilities(&search.candidates);
        let best = probabilities.iter().copied().fold(0.0, f64::max);
        let hopeless = HOPELESS * best * libm::exp(-self.lean.greed * luck);
        let mut probabilities = probabilities.into_iter();
        search.candidates.retain(|_| probabilities.next() >= Some(hopeless));
    }
}

impl<G: Game> Search<'_, G> {
    /// The chance of each hidden fact, the likeliest first.
    fn facts<I: Imagination<G>>(&self) -> Vec<(String, f64)> {
        let mut facts: Vec<(String, f64)> = Vec::new();
        for world in self.beliefs.iter().flat_map(|belief| &belief.possibilities) {
            let chance = world.chance / self.beliefs.len() as f64;
            for name in I::facts(self.game, self.view, &world.state) {
                match facts.iter_mut().find(|fact| fact.0 == name) {
                    Some(fact) => fact.1 += chance,
                    None => facts.push((name, chance)),
                }
            }
        }
        likeliest_first(&mut facts);
        facts
    }
}

fn likeliest_first<T>(chances: &mut [(T, f64)]) {
    chances.sort_by(|a, b| b.1.total_cmp(&a.1));
}

/// A move's explanation: what it expects, and the likeliest `facts` after the words `guess`.
fn thought(guess: &str, facts: &[(String, f64)], value: f64) -> String {
    let likeliest = facts.iter().take(FACTS_EXPLAINED).filter(|(_, chance)| *chance >= 0.05);
    let named: Vec<_> =
        likeliest.map(|(fact, chance)| format!("{fact} ({:.0}%)", 100.0 * chance)).collect();
    match named.is_empty() {
        true => format!("expects {value:+.2}"),
        false => format!("expects {value:+.2}; {guess} {}", named.join(", ")),
    }
}

impl<G: Game, I: Imagination<G>> Agent<G> for Champion<G, I> {
    fn kind(&self) -> AgentKind {
        AgentKind::Search
    }

    fn start(&mut self, _: Seat, _: u64) -> Result<(), Forfeit> {
        self.thought = None;
        Ok(())
    }

    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        self.thought = None;
        if legal.len() == 1 || job::cancelled() {
            return Ok(legal[0]);
        }
        let mut search = self.begin(game, view, legal, &[], rng);
        for pass in 1..=self.passes() {
            self.pass(&mut search, rng);
            if pass < self.passes() {
                self.drop_the_hopeless(&mut search);
            }
            if search.candidates.len() == 1 {
                break;
            }
        }
        let chosen = &search.candidates[rng.weighted(&self.lean.probabilities(&search.candidates))];
        self.thought = Some(thought(I::GUESS, &search.facts::<I>(), chosen.value()));
        Ok(chosen.action)
    }

    fn explain(&self) -> Option<String> {
        self.thought.clone()
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<G>> {
        if self.is_exact() { Some(self) } else { None }
    }

    fn advise(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        also: &[Action],
        rng: &mut Rng,
    ) -> Option<Advice> {
        let mut search = self.begin(game, view, legal, also, rng);
        (0..self.passes()).for_each(|_| self.pass(&mut search, rng));
        let probabilities = self.lean.probabilities(&search.candidates);
        let moves = search.candidates.iter().zip(probabilities).map(|(it, probability)| {
            MoveValue::new(it.action, probability, it.value(), it.value_error())
        });
        Some(Advice::new(moves.collect(), search.facts::<I>()))
    }
}

impl<G: Game, I: Imagination<G>> Policy<G> for Champion<G, I> {
    fn probabilities(&mut self, game: &G, view: &G::View, legal: &[Action], chances: &mut [f64]) {
        // An exact search makes no use of its random numbers.
        let advice = self.advise(game, view, legal, legal, &mut Rng::new(0)).unwrap_or_default();
        for (chance, weighed) in chances.iter_mut().zip(advice.moves) {
            *chance = weighed.probability;
        }
    }
}
