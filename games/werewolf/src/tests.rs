use parlor::{Features, Game, Presentable, Protocol, Rng, Seat, Turn};
use serde_json::json;
use testing::Conformance;

use super::knowledge::{Knowledge, Models};
use super::moves::{Kind, Move};
use super::seats::Seats;
use super::view::Phase;
use super::*;

pub(super) const NINE: &str = "citizens=6,wolves=2";
const TABLES: [&str; 6] = [
    "",
    NINE,
    "citizens=6,wolves=3,prophets=3,claims=trusted",
    "citizens=11,prophets=0",
    "citizens=0,wolves=2,prophets=5",
    "citizens=1",
];

/// Plays a script: the roles' initials by seat, and then moves by name, or `lot SEAT`.
pub(super) fn after(options: &str, script: &str) -> (Werewolf, State) {
    let game = testing::open::<Werewolf>(options);
    let (mut state, mut words) = (game.start(), script.split(", "));
    let deal = words.next().unwrap().chars().map(|role| "cwp".find(role).unwrap() as u16);
    let moves = words.map(|word| match word.strip_prefix("lot ") {
        Some(seat) => seat.parse().unwrap(),
        None => Move::named(word).unwrap().action(),
    });
    deal.chain(moves).for_each(|action| game.play(&mut state, action).unwrap());
    (game, state)
}

/// Deals the roles that `seat` doesn't know again, and changes others' checks, votes and turn.
fn scramble(game: &Werewolf, state: &State, seat: Seat, rng: &mut Rng) -> State {
    let mut other = state.clone();
    other.cast = Models::certain(game, &game.view(state, seat)).sample(rng);
    let living = state.record.table.living;
    other.mover = living.choose(rng);
    for player in Seats::below(game.players).without(seat).iter() {
        other.checks[player][0] = Some(living.choose(rng) as u8);
        other.ballots[player] = Some(Kind::Vote.at(living.choose(rng)));
    }
    other
}

/// Calls `check` at every move of a few random games at each table.
fn at_every_move(mut check: impl FnMut(&Werewolf, &State, Seat)) {
    for game in TABLES.map(testing::open::<Werewolf>) {
        let mut agents: Vec<_> =
            (0..game.players).map(|_| testing::agent(&game, "random")).collect();
        for seed in 0..4 {
            testing::play_out(&game, &mut agents, seed, |state, _| {
                if let Turn::Seat(seat) = game.turn(state) {
                    check(&game, state, seat);
                }
            });
        }
    }
}

#[test]
fn conforms() {
    for game in TABLES.map(testing::open::<Werewolf>) {
        Conformance::new(&game)
            .hiding(scramble)
            .agents(&["logic", "bayes", "ismcts:simulations=8", "champion:effort=0.05"])
            .run();
        testing::check_sampled_states(&game);
        testing::check_protocol(&game);
    }
}

#[test]
fn golden_playthrough() {
    let agents = ["bayes", "logic", "bayes"].repeat(3);
    insta::assert_snapshot!(testing::playthrough(&testing::open::<Werewolf>(NINE), &agents, 1));
}

#[test]
fn the_longest_game_ends_although_all_abstain() {
    let mut script = "wccccccccccc".to_owned();
    for living in (3..12).rev() {
        script += &format!(", kill {living}");
        script += &(", citizen".repeat(living) + &", abstain".repeat(living));
    }
    let (game, state) = after("citizens=11,prophets=0", &(script + ", kill 2"));
    assert_eq!(game.turn(&state), Turn::Over);
    assert_eq!([0, 1, 11].map(|seat| game.payoff(&state, seat)), [1.0, -1.0, -1.0]);
}

#[test]
fn a_tie_goes_by_lot_and_the_dead_share_the_win() {
    let script =
        "cpwcc, kill 1, citizen, citizen, citizen, citizen, vote 2, vote 3, abstain, abstain";
    let (game, mut state) = after("", script);
    let mut outcomes = Vec::new();
    game.chance_outcomes(&state, &mut outcomes);
    assert_eq!(outcomes, [(2, 1), (3, 1)]);
    game.play(&mut state, 2).unwrap();
    assert_eq!([0, 1, 2].map(|seat| game.payoff(&state, seat)), [1.0, 1.0, -1.0]);
}

#[test]
fn trusted_claims_are_a_prophets_true_findings() {
    let legal = |script| {
        let (game, state) = after("claims=trusted", script);
        let mut legal = Vec::new();
        game.legal_actions(&game.view(&state, state.mover), &mut legal);
        legal.into_iter().map(|action| game.action_name(action)).collect::<Vec<_>>()
    };
    assert_eq!(legal("pwccc, kill 4, check 2"), ["clear 2", "citizen"]);
    assert_eq!(legal("pwccc, kill 4, check 2, citizen"), ["citizen"]);
}

#[test]
fn exact_values_with_five_players() {
    let game = testing::open::<Werewolf>("");
    assert_eq!(Knowledge::default().models(&game).unwrap().count(), 20);
    let believed = |script, seat| {
        let (game, state) = after("claims=trusted", script);
        Models::believed(&game, &game.view(&state, seat))
    };
    let wolves = |models: Models| [0, 1, 2, 3, 4].map(|seat| models.wolf(seat));
    assert_eq!([1, 2, 3, 4].map(|seat| believed("wpccc", 0).prophet(seat)), [0.25; 4]);
    let third = 1.0 / 3.0;
    assert_eq!(wolves(believed("pwccc, kill 4", 0)), [0.0, third, third, third, 0.0]);
    let cleared = "pwccc, kill 4, check 2, clear 2";
    assert_eq!(wolves(believed(cleared, 3)), [0.0, 1.0, 0.0, 0.0, 0.0]);
    assert_eq!(wolves(believed(cleared, 2)), [0.0, 0.5, 0.0, 0.5, 0.0]);
}

#[test]
fn counting_equals_a_visit_to_every_assignment() {
    let mut rng = Rng::new(5);
    for game in ["", "citizens=2,wolves=2,prophets=2", "prophets=0"].map(testing::open::<Werewolf>)
    {
        let seats = 0..game.players;
        let all = (0..3usize.pow(game.players as u32)).map(|code| -> Vec<Role> {
            seats.clone().map(|seat| Role::ALL[code / 3usize.pow(seat as u32) % 3]).collect()
        });
        let dealt = |roles: &Vec<Role>| {
            Role::ALL.iter().all(|r| roles.iter().filter(|&x| x == r).count() == game.dealt(*r))
        };
        let deals: Vec<_> = all.filter(dealt).collect();
        for _ in 0..400 {
            let (mut knowledge, mut fitting) = (Knowledge::default(), deals.clone());
            for _ in 0..rng.below(6) {
                let seat = rng.below(game.players);
                if let Some(&role) = Role::ALL.get(rng.below(5)) {
                    knowledge = knowledge.and(role, seat);
                    fitting.retain(|roles| roles[seat] == role);
                } else {
                    knowledge.not_wolves |= Seats::one(seat);
                    fitting.retain(|roles| roles[seat] != Role::Wolf);
                }
            }
            let models = knowledge.models(&game);
            assert_eq!(models.map_or(0, |models| models.count() as usize), fitting.len());
            let Some(models) = models else { continue };
            let mut visited = 0;
            models.each_pack(|pack| models.each_prophets(pack, |_| visited += 1));
            assert_eq!(visited, fitting.len());
            for seat in seats.clone() {
                let share = |role| {
                    fitting.iter().filter(|roles| roles[seat] == role).count() as f64
                        / fitting.len() as f64
                };
                assert!((models.wolf(seat) - share(Role::Wolf)).abs() < 1e-12);
                assert!((models.prophet(seat) - share(Role::Prophet)).abs() < 1e-12);
            }
        }
    }
}

#[test]
fn narration_keeps_secrets() {
    let names: Vec<_> = (0..12).map(|seat| format!("P{seat}")).collect();
    at_every_move(|game, state, mover| {
        let mut legal = Vec::new();
        game.legal_actions(&game.view(state, mover), &mut legal);
        let told = |viewer| game.narrate(state, legal[0], Some(viewer), &names);
        let others = Seats::below(game.players).without(mover);
        let more_votes = state.record.table.living.after(mover).is_some();
        for text in others.iter().map(told) {
            match state.record.phase {
                Phase::Check => assert_eq!(text, None),
                Phase::Vote => assert_eq!(text.is_none(), more_votes),
                Phase::Kill => {
                    assert!(!text.unwrap().lines().next().unwrap().contains(&format!("P{mover}#")));
                }
                _ => {}
            }
        }
    });
}

#[test]
fn the_table_shows_what_the_prophet_knows() {
    let script = "pwccc, kill 4, check 2, clear 2, accuse 0, citizen, citizen";
    let (game, state) = after("", script);
    let names = ["you", "Ann", "Bo", "Cy", "Di"].map(String::from);
    let table = game.render(&game.view(&state, 0), &names);
    insta::assert_snapshot!(console::strip_ansi_codes(&table));
}

#[test]
fn typed_moves_are_understood_or_refused_with_a_reason() {
    let typed = |script, text| {
        let (game, state) = after("", script);
        let parsed = game.parse_move(&game.view(&state, state.mover), text);
        parsed.map_or_else(|reason| reason, |action| game.action_name(action))
    };
    assert_eq!(typed("wpccc", "3"), "kill 3");
    assert_eq!(typed("wpccc, kill 1", "c"), "citizen");
    assert_eq!(typed("wpccc, kill 1", "wolf2"), "accuse 2");
    for (text, reason) in [("clear 0", "is you"), ("clear 1", "is out"), ("clear 70", "no seat")] {
        assert!(typed("wpccc, kill 1", text).contains(reason));
    }
    assert!(typed("wpccc", "-2").contains("not a move"));
}

#[test]
fn the_protocol_view_is_as_documented_and_impossible_ones_are_refused() {
    let (game, state) = after("", "cpwcc, kill 4, check 2, citizen");
    let nobody = [(); 5];
    let view = json!({"seat": 1, "phase": "speak", "alive": [true, true, true, true, false],
        "roles": [null, "prophet", "wolf", null, "citizen"], "checks": [{"seat": 2, "wolf": true}],
        "days": [{"killed": 4, "speeches": ["citizen", null, null, null, null], "votes": nobody,
            "voted_out": null}]});
    assert_eq!(game.view_to_json(&game.view(&state, 1)), view);
    for (path, value) in [
        ("/seat", json!(99)),
        ("/phase", json!("vote")),
        ("/roles/0", json!("wolf")),
        ("/roles/4", json!(null)),
        ("/checks/0/seat", json!(1000)),
        ("/checks/0/wolf", json!(false)),
        ("/days/0/killed", json!(2)),
        ("/days/0/killed", json!(260)),
        ("/days/0/speeches/0", json!("accuse 11")),
        ("/days/0/speeches/0", json!("kill 3")),
        ("/days", json!([])),
    ] {
        let mut broken = view.clone();
        *broken.pointer_mut(path).unwrap() = value;
        assert!(game.view_from_json(&broken, None).is_err(), "{broken}");
    }
}

#[test]
fn the_encoding_offers_every_legal_move_once() {
    at_every_move(|game, state, seat| {
        let mut encoder = (Werewolf::encodings()[0].build)(game).unwrap();
        let (view, mut legal) = (game.view(state, seat), Vec::new());
        game.legal_actions(&view, &mut legal);
        let (mut inputs, mut moves) = (vec![0.0; encoder.inputs()], vec![None; encoder.outputs()]);
        encoder.encode(game, &view, &legal, &mut inputs, &mut moves);
        assert!(inputs.iter().all(|input| (0.0..=5.0).contains(input)), "{inputs:?}");
        let mut offered: Vec<_> = moves.into_iter().flatten().collect();
        offered.sort_unstable();
        assert_eq!(offered, legal);
        let mut hidden = vec![0.0; game.hidden_inputs()];
        game.encode_hidden(state, seat, &mut hidden);
        let special = (state.living(Role::Wolf) | state.living(Role::Prophet)).without(seat);
        assert_eq!(hidden.iter().sum::<f32>(), special.len() as f32);
    });
}

#[test]
fn impossible_tables_are_refused() {
    for (options, cause) in [("citizens=11", "at most 12"), ("wolves=4", "already won")] {
        let message = <Werewolf as parlor::BuiltIn>::open(options).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
