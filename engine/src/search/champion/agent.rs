//! The search as an agent: which moves it weighs, and how it spends its rollouts on them.

use super::belief::{Belief, Inference};
use super::choice::Candidate;
use super::lookahead::{Lookahead, Node};
use super::rollout::Rollouts;
use super::{Greed, SearchConfig};
use crate::agent::{Advice, Agent, AgentKind, Forfeit, MoveValue, Policy};
use crate::base::{job, rng::Rng};
use crate::game::{Action, Game, Seat};
use crate::nn::{Evaluation, Evaluator};
use crate::search::{Determinize, Outlook};

/// The rollouts are spent in this many independent passes, whose spread gives the error.
const PASSES: usize = 4;
/// How far luck is taken to sway one rollout's value against another move's, as a share of half
/// the range of payoffs. Both meet the same world, so most of the luck cancels.
const LUCK: f64 = 0.35;
/// A move is dropped between passes if, even with luck, it is this much less likely than the best.
const HOPELESS: f64 = 0.05;
/// With so few legal moves, it weighs even those that it never plays by its prior.
const FEW_MOVES: usize = 8;
const FACTS_EXPLAINED: usize = 5;

pub(super) struct Champion<G: Game> {
    prior: Evaluator<G>,
    inference: Inference<G>,
    width: usize,
    rollouts: f64,
    greed: Greed,
    /// What it made of its last move.
    thought: Option<String>,
}

/// One decision in the making.
struct Search<'a, G: Game> {
    game: &'a G,
    view: &'a G::View,
    candidates: Vec<Candidate>,
    /// One belief if it is exact, and otherwise one for each pass.
    beliefs: Vec<Belief<G>>,
    /// Where the game has an outlook, all worlds are searched at once, in this tree.
    tree: Option<(Outlook<G>, Node<G>)>,
}

impl<G: Determinize> Champion<G> {
    pub fn new(config: &SearchConfig<G>) -> Self {
        Self {
            prior: config.prior.make(),
            inference: Inference::new(&config.models, config.prior.make()),
            width: config.width,
            rollouts: config.rollouts,
            greed: config.greed,
            thought: None,
        }
    }

    fn is_exact(&self) -> bool {
        G::LISTS_WORLDS && self.rollouts.is_infinite()
    }

    fn passes(&self) -> usize {
        if self.is_exact() { 1 } else { PASSES }
    }

    fn believe(&mut self, game: &G, view: &G::View, rng: &mut Rng) -> Belief<G> {
        let count = (self.rollouts / PASSES as f64).ceil() as usize;
        self.inference.believe(game, view, game.worlds(view, count, rng))
    }

    /// Forms a belief, and picks the moves to weigh: the likeliest by its prior, any that cost nothing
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
        let outlook = game.outlook(view, self.inference.edges(belief.searcher));
        let tree = outlook.map(|outlook| (outlook, Node::root(&belief)));
        let mut prior = Evaluation::default();
        self.prior.evaluate_into(view, &mut prior);
        let mut likeliest = prior.moves.clone();
        likeliest_first(&mut likeliest);
        likeliest.truncate(self.width);
        let is_weighed = |&action: &Action| {
            also.contains(&action)
                || legal.len() <= FEW_MOVES.min(self.width)
                || likeliest.iter().any(|likely| likely.0 == action)
                || tree
                    .as_ref()
                    .is_some_and(|(outlook, root)| root.settled(action, outlook).is_some())
        };
        let candidate =
            |action| Candidate { action, usual: prior.probability(action), estimates: Vec::new() };
        let candidates = legal.iter().copied().filter(is_weighed).map(candidate).collect();
        Search { game, view, candidates, beliefs: vec![belief], tree }
    }

    /// Adds an estimate of every candidate's value.
    fn pass(&mut self, search: &mut Search<G>, rng: &mut Rng) {
        let Search { game, view, candidates, beliefs, tree } = search;
        if !G::LISTS_WORLDS && tree.is_none() && !candidates[0].estimates.is_empty() {
            beliefs.push(self.believe(game, view, rng));
        }
        let belief = &beliefs[beliefs.len() - 1];
        let moves: Vec<_> = candidates.iter().map(|candidate| candidate.action).collect();
        let (opponents, rollouts) = (&mut self.inference.opponents, self.rollouts / PASSES as f64);
        let (game, prior, greed) = (*game, &mut self.prior, self.greed);
        let values = match tree {
            Some((outlook, root)) => {
                Lookahead { game, belief, opponents, prior, outlook, greed, rollouts }
                    .values(root, &moves, rng)
            }
            None => Rollouts::new(game, belief.searcher, opponents, prior, rollouts)
                .values(belief, &moves, rng),
        };
        for (candidate, value) in candidates.iter_mut().zip(values) {
            candidate.estimates.push(value);
        }
    }

    /// Takes out the candidates that would hardly be played even if they had been unlucky so far.
    fn drop_the_hopeless(&self, search: &mut Search<G>, kept: &[Action]) -> Vec<Candidate> {
        let (least, most) = search.game.payoff_range();
        let rollouts = self.rollouts * search.candidates[0].estimates.len() as f64 / PASSES as f64;
        let luck = LUCK * (most - least) / 2.0 / rollouts.sqrt();
        let probabilities = self.greed.probabilities(&search.candidates);
        let best = probabilities.iter().copied().fold(0.0, f64::max);
        let hopeless = HOPELESS * best * libm::exp(-self.greed.weight * luck);
        let mut probabilities = probabilities.into_iter();
        let is_dropped = |it: &mut Candidate| {
            probabilities.next() < Some(hopeless) && !kept.contains(&it.action)
        };
        search.candidates.extract_if(.., is_dropped).collect()
    }
}

impl<G: Determinize> Search<'_, G> {
    /// The chance of each hidden fact, the likeliest first.
    fn facts(&self) -> Vec<(String, f64)> {
        let mut facts: Vec<(String, f64)> = Vec::new();
        for world in self.beliefs.iter().flat_map(|belief| &belief.possibilities) {
            let chance = world.chance / self.beliefs.len() as f64;
            for name in self.game.facts(self.view, &world.state) {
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

impl<G: Determinize> Agent<G> for Champion<G> {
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
                self.drop_the_hopeless(&mut search, &[]);
            }
            if search.candidates.len() == 1 {
                break;
            }
        }
        let chosen =
            &search.candidates[rng.weighted(&self.greed.probabilities(&search.candidates))];
        self.thought = Some(thought(G::BELIEVES, &search.facts(), chosen.payoff()));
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
        // Without greed it keeps to its prior, which is then a solution of the game.
        let is_equilibrium = self.greed.weight == 0.0;
        let mut dropped = Vec::new();
        for done in 0..self.passes() {
            // Every move gets the two passes that it takes to state an error.
            if done >= 2 && !is_equilibrium {
                dropped.extend(self.drop_the_hopeless(&mut search, also));
            }
            self.pass(&mut search, rng);
            // A tree keeps its sample of worlds, whose luck would then be missing from the error.
            if let Some((_, root)) = &mut search.tree {
                *root = Node::root(&search.beliefs[0]);
            }
        }
        search.candidates.extend(dropped);
        search.candidates.sort_by_key(|it| legal.iter().position(|&action| action == it.action));
        let probabilities = self.greed.probabilities(&search.candidates);
        let moves = search.candidates.iter().zip(probabilities).map(|(it, probability)| {
            MoveValue::new(it.action, probability, it.payoff(), it.payoff_error())
        });
        Some(Advice { is_equilibrium, ..Advice::new(moves.collect(), search.facts()) })
    }
}

impl<G: Determinize> Policy<G> for Champion<G> {
    fn probabilities(&mut self, game: &G, view: &G::View, legal: &[Action], chances: &mut [f64]) {
        // An exact search makes no use of its random numbers.
        let advice = self.advise(game, view, legal, legal, &mut Rng::new(0)).unwrap_or_default();
        for (chance, weighed) in chances.iter_mut().zip(advice.moves) {
            *chance = weighed.probability;
        }
    }
}
