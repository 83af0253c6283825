//! Who may ask, and for what.

use serde_json::json;

use super::client::{JSON, Server, order, seats_in};
use crate::support::{Sandbox, repository};

#[test]
fn other_sites_are_refused() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test:80", ""] {
        server.send("GET /", &[&format!("Host: {host}")], "").assert_refused(403, "host name");
    }
    assert_eq!(server.send("GET /", &["Host: localhost:9"], "").status, 200);

    let body = order("kuhn", &["person", "random"]).to_string();
    let from =
        |origin| server.send("POST /api/tables", &[JSON, &format!("Origin: {origin}")], &body);
    for origin in ["http://other.test", "null", "http://127.0.0.1:1"] {
        from(origin).assert_refused(403, "other sites");
    }
    // A form can be posted across sites, but not as JSON.
    assert_eq!(server.send("POST /api/tables", &["Content-Type: text/plain"], &body).status, 415);
    assert!(!sandbox.path("runs").exists());
    from(server.url.split_once("/#").unwrap().0).json();
}

#[test]
fn a_guest_reaches_only_their_own_seat() {
    for flags in ["", "--host 0.0.0.0"] {
        let sandbox = Sandbox::new();
        check_guest(&Server::start(&sandbox, flags));
    }
}

#[test]
fn the_hosts_key_is_the_users_own_and_outlives_the_server() {
    let (own, other) = (Sandbox::new(), Sandbox::new());
    let key = |sandbox| Server::start(sandbox, "").key().to_owned();
    assert_eq!(key(&own), key(&own));
    assert_ne!(key(&own), key(&other));
}

fn check_guest(server: &Server) {
    let (host, guest) =
        (format!("Authorization: Bearer {}", server.key()), "Authorization: Bearer ");
    let body = order("kuhn", &["person", "person"]).to_string();
    let seats = seats_in(&server.send("POST /api/tables", &[JSON, &host], &body));
    server.send("GET /api/runs", &[&host], "").json();
    // Every port of this computer would be sent a cookie.
    let cookie = format!("Cookie: parlor={}", server.key());
    server.send("GET /api/runs", &[guest, &cookie], "").assert_refused(403, "only the host");

    let get = |path: &str| server.send(&format!("GET {path}"), &[guest], "").json();
    assert_eq!(get(&seats[1])["table"]["seat"], 1);
    assert_eq!(get("/api/games"), json!({"games": [], "is_host": false}));
    assert!(get(&format!("{}/links", seats[1])).is_null());
    for change in [r#"{"hand_over":0}"#, r#"{"take_back":0}"#, r#"{"clock":1}"#] {
        let request = format!("POST {}/arrangement", seats[1]);
        server.send(&request, &[JSON, guest], change).assert_refused(403, "only the host");
    }
    let hosts_own = [
        "POST /api/tables",
        "GET /api/games/kuhn",
        "GET /api/runs",
        "GET /api/runs/a/report?key=0",
        "GET /api/tables",
        "DELETE /api/tables/0",
    ];
    for request in hosts_own {
        server.send(request, &[JSON, guest], &body).assert_refused(403, "only the host");
        server
            .send(request, &[JSON, "Authorization: Bearer 0"], &body)
            .assert_refused(403, "only the host");
    }
    let table = seats[1].split_once('-').unwrap().0;
    for wrong in [table, &format!("{table}-0"), "/api/seats/0-0", "/api/seats/..%2Fa-0"] {
        server.get(wrong).assert_refused(404, "no seat");
    }
}

#[test]
fn a_request_names_no_command_file_or_budget() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let agents = [
        "exec:touch made",
        "a=exec:touch made",
        " exec:touch made",
        "exec",
        "model:x",
        "solver:iterations=9",
    ];
    for agent in agents {
        let reply = server.post("/api/tables", &order("kuhn", &["person", agent]));
        reply.assert_refused(400, "by its name alone");
    }
    assert!(!sandbox.path("made").exists());
}

#[test]
fn nothing_outside_runs_is_reached() {
    let sandbox = Sandbox::new();
    let trained = repository("tests/fixtures/training/v1-advantage");
    for folder in ["outside", "runs/a=b", "runs/linking"] {
        std::fs::create_dir_all(sandbox.path(folder)).unwrap();
        for file in ["config.toml", "model.safetensors"] {
            std::fs::copy(trained.join(file), sandbox.path(folder).join(file)).unwrap();
        }
    }
    sandbox.write("outside/report.html", "private");
    #[cfg(unix)]
    for (target, link) in
        [("outside", "runs/linked"), ("outside/report.html", "runs/linking/report.html")]
    {
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap();
    }
    let server = Server::start(&sandbox, "");
    let against = |model: &str| {
        let mut order = order("coyote:players=2", &["person", "random"]);
        order["seats"][1]["occupant"] = json!({"model": model});
        server.post("/api/tables", &order)
    };
    assert_eq!(server.get("/api/games/coyote").json()["models"], json!(["a=b"]));
    assert!(!server.play_out(&seats_in(&against("a=b"))[0], 0).is_empty());

    let absolute = sandbox.path("outside").display().to_string();
    for name in ["../outside", &absolute, "linked", "linking", ".tables"] {
        against(name).assert_refused(400, "model");
        let report = server.get(&format!("/api/runs/{}/report", name.replace('/', "%2F")));
        report.assert_refused(404, "no such run");
    }
    server.get("/../outside/report.html").assert_refused(404, "no such page");
}
