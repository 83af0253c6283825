//! Nothing that a seat may not see is sent to it.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::client::Server;
use crate::support::Sandbox;

#[test]
fn a_coyote_player_gets_neither_their_card_nor_the_seed_nor_another_key() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let seats = server.seat("coyote:players=2", &["person", "person"]);
    let file = sandbox.path("runs/.tables").read_dir().unwrap().next().unwrap().unwrap().path();
    let stored = std::fs::read_to_string(file).unwrap();
    let heading: Value = serde_json::from_str(stored.lines().next().unwrap()).unwrap();

    for (seat, path) in seats.iter().enumerate() {
        let reply = server.get(path);
        let frame = &reply.json()["frame"];
        assert!(frame["view"]["cards"][seat].is_null() && frame["views"] == json!([]));
        assert!(frame["view"]["cards"][1 - seat].is_string());
        assert!(!reply.body.contains(&heading["seed"].to_string()));
        assert!(!reply.body.contains(heading["seats"][1 - seat]["secret"].as_str().unwrap()));
        for part in ["replay", "replay/frames?from=0", "review", "transcript"] {
            server.get(&format!("{path}/{part}")).assert_refused(409, "finish the game first");
        }
    }
}

/// Tables that differ only in what a seat cannot see must look the same to it, byte for byte.
#[test]
fn what_a_seat_is_sent_follows_from_its_view() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--seed 1");
    let games = [("werewolf", 5), ("coyote:players=2,deck=1+2+3+x2", 2), ("leduc", 2)];
    for (game, players) in games {
        let mut sent_for_view = HashMap::new();
        let mut deals = HashSet::new();
        for _ in 0..30 {
            let seats = server.seat(game, &vec!["person"; players]);
            let sent: Vec<Value> = seats.iter().map(|seat| server.get(seat).json()).collect();
            let (own, frame) = (&sent[1], &sent[1]["frame"]);
            deals.insert(sent.iter().map(|it| it["frame"]["view"].to_string()).collect::<String>());
            let known = format!("{}{}", frame["view"], frame["legal"]);
            assert_eq!(sent_for_view.entry(known).or_insert_with(|| own.clone()), own);
        }
        assert!(deals.len() > sent_for_view.len(), "no two deals of {game} looked alike");
    }
}

/// Everybody answers in turn from the last seat down, so roles and seat order can play no part.
#[test]
fn the_waiting_shows_neither_a_role_nor_a_vote() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let seats = server.seat("werewolf:citizens=3,prophets=2", &["person"; 6]);
    let sittings = || seats.iter().map(|seat| server.get(seat).json()).collect::<Vec<_>>();
    for phase in ["kill", "check", "vote"] {
        let mut awaited = server.awaited(&seats[0]);
        while sittings()[0]["frame"]["view"]["phase"] == "speak" {
            server.answer(&seats[awaited[0]]);
            awaited = server.awaited(&seats[0]);
        }
        let before = sittings();
        let view = &before[0]["frame"]["view"];
        assert_eq!(view["phase"], phase);
        assert_eq!(awaited, Vec::from_iter((0..6).filter(|&seat| view["alive"][seat] == true)));
        while let Some(last) = awaited.pop() {
            assert_eq!(sittings(), before);
            server.answer(&seats[last]);
            for seat in seats.iter().filter(|_| !awaited.is_empty()) {
                assert_eq!(server.awaited(seat), awaited);
            }
        }
    }
}
