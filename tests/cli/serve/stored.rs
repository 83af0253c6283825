//! Tables outlive the server.

use std::io::Write;
use std::path::PathBuf;

use super::client::Server;
use crate::support::{Sandbox, repository};

fn table_file(sandbox: &Sandbox) -> PathBuf {
    sandbox.path("runs/.tables").read_dir().unwrap().next().unwrap().unwrap().path()
}

#[test]
fn a_game_killed_at_every_turn_goes_as_an_unbroken_one_does() {
    let (game, players) = ("coyote:players=3,lives=2", ["person", "margin", "counter"]);
    let calm = Sandbox::new();
    let server = Server::start(&calm, "--seed 4");
    let unbroken = server.play_out(&server.seat(game, &players)[0], 0);

    let sandbox = Sandbox::new();
    let seat = Server::start(&sandbox, "--seed 4").seat(game, &players).remove(0);
    let mut frames = Vec::new();
    loop {
        let server = Server::start(&sandbox, "");
        frames.extend(server.until_turn(&seat, frames.len() as u64));
        let last = frames.last().unwrap();
        if !last["results"].is_null() {
            break;
        }
        server.play(&seat, last, &last["legal"][0]).json();
        drop(server);
        // As if the kill had cut a line short.
        let mut file = std::fs::File::options().append(true).open(table_file(&sandbox)).unwrap();
        file.write_all(b"[{\"action\":1").unwrap();
    }
    assert!(frames.len() > 10);
    assert_eq!(frames, unbroken);
}

#[test]
fn two_servers_do_not_share_a_table() {
    let sandbox = Sandbox::new();
    let (first, second) = (Server::start(&sandbox, ""), Server::start(&sandbox, ""));
    let seat = first.seat("kuhn", &["person", "random"]).remove(0);
    second.get(&seat).assert_refused(400, "another `parlor serve`");
}

#[test]
fn a_table_of_version_1_opens_and_a_later_or_damaged_one_is_named() {
    let stored = std::fs::read_to_string(repository("tests/fixtures/table/v1.jsonl")).unwrap();
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("runs/.tables")).unwrap();
    let versions = [
        stored.clone(),
        stored.replace("\"version\":1", "\"version\":3"),
        stored.replace("[{", "[["),
    ];
    for (table, text) in versions.iter().enumerate() {
        sandbox.write(&format!("runs/.tables/{table:016x}.jsonl"), text);
    }
    let server = Server::start(&sandbox, "");
    let seat = |table: u8| format!("/api/seats/{table}-0123456789abcdef0123456789abcdef");
    server.get(&seat(1)).assert_refused(500, "upgrade Parlor");
    server.get(&seat(2)).assert_refused(500, "damaged");

    let sitting = server.get(&seat(0)).json();
    assert_eq!(sitting["frame"]["view"]["score"], serde_json::json!([1, 0]));
    server.play_out(&seat(0), sitting["frame"]["number"].as_u64().unwrap());
    let transcript = server.get(&format!("{}/transcript", seat(0))).body;
    for part in ["format 1", "seat 1: Zoë (a person)", "predicted frequencies", "result: finished"]
    {
        assert!(transcript.contains(part), "{transcript}");
    }
    let migrated = sandbox.read("runs/.tables/0000000000000000.jsonl");
    assert!(migrated.starts_with(&stored.replace("\"version\":1", "\"version\":2")));
    let listed = server.get("/api/tables").json();
    let broken = listed.as_array().unwrap().iter().filter(|table| table["fault"].is_string());
    assert_eq!(broken.count(), 2);
}

#[test]
fn a_table_of_version_2_keeps_its_clock_and_an_early_answer() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("runs/.tables")).unwrap();
    let stored = std::fs::read_to_string(repository("tests/fixtures/table/v2.jsonl")).unwrap();
    sandbox.write("runs/.tables/0000000000000000.jsonl", &stored);
    let server = Server::start(&sandbox, "");
    let seat = "/api/seats/0-0123456789abcdef0123456789abcdef";
    assert_eq!(server.status(seat)["clock"], 3600);
    assert_eq!(server.awaited(seat), [0]);
    server.answer(seat);
    server.awaited(seat);
    // Rock has met the paper that was stored.
    assert_eq!(server.get(seat).json()["frame"]["view"]["score"], serde_json::json!([1, 1]));
}
