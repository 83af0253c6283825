//! `parlor serve`, over HTTP. The page itself is tested in `web/tests`.

mod client;
mod friends;
mod guards;
mod limits;
mod secrets;
mod stored;

use std::path::Path;

use serde_json::json;

use crate::support::{Sandbox, repository};
use client::Server;

#[test]
fn it_listens_on_loopback_and_says_when_its_port_is_taken() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    assert_eq!(server.url, format!("http://127.0.0.1:{}/#/host/{}", server.port, server.key()));
    let page = server.get("/");
    assert!(page.body.contains("<title>Parlor</title>"));
    assert!(page.head.contains("content-security-policy: default-src 'self'"));
    sandbox.refused(&format!("serve --port {}", server.port), "choose another --port");
}

#[test]
fn every_file_of_the_page_is_embedded() {
    fn check(server: &Server, folder: &Path, prefix: &str) {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let path = format!("{prefix}/{}", entry.file_name().display());
            if entry.path().is_dir() {
                check(server, &entry.path(), &path);
            } else if !path.ends_with(".d.ts") {
                let text = std::fs::read_to_string(entry.path()).unwrap();
                assert_eq!(server.get(&path).body, text, "add {path} to src/serve/assets.rs");
            }
        }
    }
    let sandbox = Sandbox::new();
    check(&Server::start(&sandbox, ""), &repository("engine/page"), "");
}

#[test]
fn every_shipped_game_brings_its_page() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let styles = server.get("/styles/games.css").body;
    for game in parlor::Registry::built_in().names() {
        let page = repository(&format!("games/{game}/page/{game}"));
        let read = |extension| std::fs::read_to_string(page.with_extension(extension));
        assert_eq!(server.get(&format!("/games/{game}")).body, read("js").unwrap());
        if let Ok(style) = read("css") {
            assert!(styles.contains(&style), "the style of {game} is not served");
        }
    }
    assert_eq!(server.get("/games/chess").status, 404);
}

#[test]
fn a_repeated_stale_or_illegal_move_changes_nothing() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let seats = server.seat("rps", &["person", "person"]);
    let (first, rock) = (&server.until_turn(&seats[0], 0)[0], &json!("rock"));
    server.play(&seats[1], first, rock).assert_refused(409, "not your turn");
    server.play(&seats[0], first, &json!("lizard")).assert_refused(400, "not a legal move");
    server.play(&seats[0], first, rock).json();

    // The announcer throws next, so rock is legal again.
    let announced = server.get(&seats[0]).json();
    assert_eq!(announced["frame"]["legal"][0], *rock);
    server.play(&seats[0], first, rock).assert_refused(409, "moved on");
    assert_eq!(server.get(&seats[0]).json(), announced);
}

#[test]
fn a_review_points_at_the_move_that_it_judges() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--seed 1");
    // Folding a king to a bet gives up 3 chips, whatever the opponent holds.
    let mut tables = (0..50).map(|_| server.seat("kuhn", &["raiser", "person"]).remove(0));
    let seat = tables.find(|seat| server.get(seat).json()["frame"]["view"]["card"] == "K").unwrap();
    let turn = server.until_turn(&seat, 0).pop().unwrap();
    let hint = server.get(&format!("{seat}/hint")).json();
    assert_eq!(hint["moves"][0]["action"], "bet");
    server.play(&seat, &turn, &json!("pass")).json();

    let verdict = &server.get(&format!("{seat}/review")).json()["verdicts"][0];
    assert!(verdict["mistake"].is_string() && verdict["best"] == "bet", "{verdict}");
    assert!((verdict["loss"].as_f64().unwrap() - 3.0).abs() < 1e-6, "{verdict}");
    let story = server.get(&format!("{seat}/replay")).json();
    let step = &story["steps"][verdict["step"].as_u64().unwrap() as usize];
    assert_eq!((&step["seat"], &step["action"]), (&json!(1), &json!("pass")));
}

#[test]
fn a_tournament_game_is_told_as_replay_tells_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament coyote:players=3 margin counter sampler --games 30 --out runs/all/cup");
    let server = Server::start(&sandbox, "");
    let run = &server.get("/api/runs").json()[0];
    assert_eq!((&run["name"], &run["is_live"]), (&json!("all/cup"), &json!(false)));
    assert_eq!(server.get("/api/runs/all%2Fcup/games?from=10").json()["games"][0]["number"], 11);

    let story = server.get("/api/runs/all%2Fcup/games/11").json();
    let steps = story["steps"].as_array().unwrap();
    let lines = steps.iter().flat_map(|step| step["lines"].as_array().unwrap());
    let told: Vec<&str> = lines.map(|line| line.as_str().unwrap()).collect();
    assert!(told.len() > 20 && sandbox.ok("replay runs/all/cup 11").contains(&told.join("\n")));
}
