//! The limits of docs/browser.md.

use serde_json::json;

use super::client::{JSON, Reply, Server, order};
use crate::support::Sandbox;

#[test]
fn a_bad_order_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let mut long_name = order("kuhn", &["person", "random"]);
    long_name["seats"][0]["name"] = json!("é".repeat(21));
    for (order, cause) in [
        (order("chess", &[]), "chess"),
        (order("coyote:players=11", &[]), "from 2 to 10"),
        (order("kuhn", &["person"]), "2 seats"),
        (order("kuhn", &["random", "random"]), "needs a person"),
        (order("kuhn", &["person", "honets"]), "honest"),
        (long_name, "at most 20 characters"),
    ] {
        server.post("/api/tables", &order).assert_refused(400, cause);
    }
    assert_eq!(server.send("POST /api/tables", &[JSON], "{").status, 400);
    server.send("POST /api/tables", &[JSON], &" ".repeat(8193)).assert_refused(413, "8192 bytes");
    assert!(!sandbox.path("runs").exists());
}

#[test]
fn idle_tables_make_room_and_come_back() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let open = || server.seat("kuhn", &["person", "person"]).remove(0);
    let first = open();
    let before = server.get(&first).json();
    (0..150).for_each(|_| drop(open()));
    assert_eq!(server.get(&first).json(), before);
}

#[test]
fn a_table_past_the_limit_is_refused_while_all_are_in_play() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let kuhn = order("kuhn", &["person", "person"]);
    let mut waiting = Vec::new();
    // A table counts as in play only once its page's request has arrived, so a few more may fit.
    let refusal = (0..200).find_map(|_| {
        let reply = server.post("/api/tables", &kuhn);
        if reply.status != 200 {
            return Some(reply);
        }
        let seat = &super::client::seats_in(&reply)[0];
        waiting.push(server.begin(&format!("GET {seat}/frames?from=1"), &[], ""));
        None
    });
    refusal.unwrap().assert_refused(503, "100 tables");
}

#[test]
fn a_connection_past_the_limit_is_told_so() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let mut held: Vec<_> = (0..256).map(|_| server.connect()).collect();
    server.get("/").assert_refused(503, "256 connections");

    // Once the server has answered and closed one of them, there is room again.
    let mut last = held.pop().unwrap();
    let request = b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    std::io::Write::write_all(&mut last, request).unwrap();
    assert_eq!(Reply::read(last).status, 200);
    assert_eq!(server.get("/").status, 200);
}

/// Each poll has a stray line end after it, as some clients send.
#[test]
fn a_poll_whose_client_has_gone_is_dropped() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let seat = server.seat("kuhn", &["person", "person"]).remove(0);
    let mut poll = server.connect();
    let request = format!("GET {seat}/frames?from=1 HTTP/1.1\r\nHost: localhost\r\n\r\n\r\n");
    std::io::Write::write_all(&mut poll, request.as_bytes()).unwrap();
    poll.shutdown(std::net::Shutdown::Write).unwrap();
    // A poll that was kept would be answered in the end.
    assert_eq!(std::io::read_to_string(poll).unwrap(), "");
}
