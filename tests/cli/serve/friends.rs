//! A game can always be finished, and played again.

use std::fs;

use serde_json::json;

use super::client::{Server, order, seats_in};
use crate::support::{Sandbox, repository};

/// A hand of Kuhn poker between two people, played to its end.
fn finished_hand(server: &Server) -> Vec<String> {
    let seats = server.seat("kuhn", &["person", "person"]);
    seats.iter().for_each(|seat| server.answer(seat));
    seats
}

#[test]
fn the_clock_takes_the_move_of_one_who_is_late() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let seats = server.seat("kuhn", &["person", "person"]);
    server.post(&format!("{}/arrangement", seats[0]), &json!({"clock": 1})).json();
    while server.get(&seats[0]).json()["frame"]["results"].is_null() {
        let next = server.get(&seats[0]).json()["frame"]["number"].as_u64().unwrap() + 1;
        server.get(&format!("{}/frames?from={next}", seats[0])).json();
    }
    assert_eq!(server.status(&seats[1])["was_late"], true);
    let transcript = server.get(&format!("{}/transcript", seats[0])).body;
    assert!(transcript.contains("champion made this move in their place"), "{transcript}");
}

#[test]
fn the_last_person_cannot_be_handed_over() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let seats = server.seat("kuhn", &["person", "person"]);
    let hand_over =
        |seat| server.post(&format!("{}/arrangement", seats[0]), &json!({"hand_over": seat}));
    hand_over(1).json();
    hand_over(0).assert_refused(400, "needs a person");
    server.play_out(&seats[0], 0);
}

#[test]
fn many_who_ask_for_a_rematch_at_once_get_the_same_one() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let seats = finished_hand(&server);
    let press = |seat: &String| server.post(&format!("{seat}/rematch"), &json!({})).json();
    let keys: Vec<_> = std::thread::scope(|scope| {
        let presses =
            Vec::from_iter(seats.iter().cycle().take(8).map(|it| scope.spawn(|| press(it))));
        presses.into_iter().map(|press| press.join().unwrap()).collect()
    });
    for (seat, key) in seats.iter().cycle().zip(keys) {
        assert_eq!(server.status(seat)["rematch"], key);
    }
    assert_eq!(sandbox.path("runs/.tables").read_dir().unwrap().count(), 2);
}

#[test]
fn a_rematch_that_could_not_be_stored_can_be_asked_for_again() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let seat = finished_hand(&server).remove(0);
    let id = u64::from_str_radix(&seat["/api/seats/".len()..][..16], 16).unwrap();
    let next = sandbox.path(&format!("runs/.tables/{:016x}.jsonl", id.wrapping_add(1)));
    let press = || server.post(&format!("{seat}/rematch"), &json!({}));
    fs::create_dir(&next).unwrap();
    assert_ne!(press().status, 200);
    fs::remove_dir(&next).unwrap();
    // This is what a full disk leaves.
    fs::write(&next, "").unwrap();
    assert!(server.status(&seat)["rematch"].is_null());
    server.get(&format!("/api/seats/{}", press().json().as_str().unwrap())).json();
}

#[test]
fn a_table_goes_on_without_its_model_and_says_so() {
    let trained = repository("tests/fixtures/training/v1-advantage");
    for (is_renamed, notice) in [(true, "no longer in runs/"), (false, "broke down")] {
        let sandbox = Sandbox::new();
        fs::create_dir_all(sandbox.path("runs/mine")).unwrap();
        for file in ["config.toml", "model.safetensors"] {
            fs::copy(trained.join(file), sandbox.path("runs/mine").join(file)).unwrap();
        }
        let mut order = order("coyote:players=2,lives=2", &["person", "random"]);
        order["seats"][1]["occupant"] = json!({"model": "mine"});
        let seat = seats_in(&Server::start(&sandbox, "").post("/api/tables", &order)).remove(0);
        match is_renamed {
            true => fs::rename(sandbox.path("runs/mine"), sandbox.path("runs/best")).unwrap(),
            false => sandbox.write("runs/mine/model.safetensors", "cut"),
        }
        let server = Server::start(&sandbox, "");
        server.play_out(&seat, 0);
        assert!(server.status(&seat)["notices"].to_string().contains(notice));
    }
}
