//! The checks of the traits that a game may opt into.

use std::collections::{BTreeSet, HashMap};

use serde_json::json;

use super::{Decision, Playthrough, require};
use crate::base::{error::Result, job::Job, rng::Rng};
use crate::game::faults::{self, brief};
use crate::game::{Presentable, Protocol, Turn};
use crate::nn::{self, Features};
use crate::search::Determinize;

/// The games that get the slower checks.
const FEW: usize = 4;

pub(super) fn check_features<G: Features>(game: &G, games: &[Playthrough<G>]) -> Result<()> {
    let mut encoder = nn::encoder(game, G::encodings()[0].name)?;
    for played in games {
        encoder.reset();
        for Decision { view, legal, .. } in played.decisions(game) {
            let (mut inputs, mut moves) =
                (vec![0.0; encoder.inputs()], vec![None; encoder.outputs()]);
            // The plain encoding tells its faults to the job.
            Job::new().enter(|| {
                encoder.encode(game, &view, &legal, &mut inputs, &mut moves);
                Ok(())
            })?;
            let (moves, place) = (Vec::from_iter(moves.into_iter().flatten()), brief(&view));
            require!(
                game,
                inputs.iter().all(|input| input.is_finite()),
                "an input is not finite in {place}",
                "give only finite numbers, and look for a division by zero"
            );
            require!(
                game,
                !moves.is_empty() && moves.iter().all(|action| legal.contains(action)),
                "the outputs stand for {moves:?} in {place}",
                "give at least one output a move, and only legal ones"
            );
        }
    }
    Ok(())
}

pub(super) fn check_protocol<G: Protocol>(game: &G, games: &[Playthrough<G>]) -> Result<()> {
    require!(
        game,
        game.view_from_json(&json!({}), None).is_err(),
        "view_from_json accepts an empty object",
        "refuse what the rules cannot produce"
    );
    let mut keys = HashMap::new();
    for played in &games[..FEW] {
        let mut previous = vec![None; game.seats()];
        for Decision { seat, view, .. } in played.decisions(game) {
            let json = game.view_to_json(&view);
            let read = game.view_from_json(&json, previous[seat].as_ref());
            let found = brief(&read);
            require!(
                game,
                read.as_ref().ok() == Some(&view),
                "the view {json} is read back as {found}",
                "make view_from_json undo view_to_json"
            );
            previous[seat] = read.ok();
            let key = game.information_state(&view);
            require!(
                game,
                *keys.entry(key.clone()).or_insert_with(|| view.clone()) == view,
                "two views share the information state {key}",
                "put all of a view into information_state"
            );
        }
    }
    Ok(())
}

/// `parse_move` is written apart from `legal_actions`, so each checks the other.
pub(super) fn check_screen<G: Presentable>(game: &G, games: &[Playthrough<G>]) -> Result<()> {
    let names: Vec<_> = (0..game.seats()).map(|seat| format!("P{seat}")).collect();
    let decisions = || games[..FEW].iter().flat_map(|played| played.decisions(game));
    let every_move: BTreeSet<_> = decisions().flat_map(|at| at.legal).collect();
    for Decision { view, legal, .. } in decisions() {
        let place = brief(&view);
        require!(
            game,
            !game.render(&view, &names).is_empty(),
            "render shows nothing for {place}",
            "draw the table"
        );
        for &action in &every_move {
            let typed = game.action_name(action).to_lowercase();
            let parsed = game.parse_move(&view, &typed);
            require!(
                game,
                parsed == Ok(action) || !legal.contains(&action),
                "the legal move '{typed}' is read as {parsed:?} in {place}",
                "accept every legal move's name in parse_move"
            );
            require!(
                game,
                parsed.map_or(true, |action| legal.contains(&action)),
                "parse_move accepts '{typed}', which is not legal in {place}",
                "refuse it, and say why"
            );
        }
    }
    Ok(())
}

pub(super) fn check_sampled_states<G: Determinize>(
    game: &G,
    games: &[Playthrough<G>],
) -> Result<()> {
    if !game.has_sampler() {
        return Ok(());
    }
    let mut rng = Rng::new(3);
    for Decision { seat, view, .. } in
        games[..FEW].iter().flat_map(|played| played.decisions(game).take(80))
    {
        let (guess, place) = (game.sample_state(&view, &mut rng), brief(&view));
        require!(
            game,
            game.turn(&guess) == Turn::Seat(seat) && game.view(&guess, seat) == view,
            "a state that was guessed from {place} shows its mover another view",
            "change only hidden parts in sample_state"
        );
        play_on(game, guess, &mut rng)?;
    }
    Ok(())
}

/// A guess must be a state from which the game can be played to its end.
fn play_on<G: Determinize>(game: &G, mut state: G::State, rng: &mut Rng) -> Result<()> {
    for _ in 0..=game.max_moves() {
        match crate::game::branches(game, &state)[..] {
            [] if game.turn(&state) == Turn::Over => return Ok(()),
            [] => {
                return Err(faults::broken(
                    game,
                    "a guessed state leads to no move",
                    "correct sample_state",
                ));
            }
            ref actions => game.apply(&mut state, rng.choose(actions)),
        }
    }
    Err(faults::never_ends(game, game.max_moves()))
}
