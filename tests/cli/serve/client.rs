//! A server in a scratch folder, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::Sandbox;

/// Killed on drop, without warning.
pub struct Server {
    process: Child,
    pub url: String,
    pub port: u16,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(sandbox: &Sandbox, flags: &str) -> Self {
        let mut command = sandbox.command(&format!("serve --port 0 {flags}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let port = url.split('/').nth(2).unwrap().rsplit(':').next().unwrap().parse().unwrap();
        Self { process, url: url.trim_end().to_owned(), port }
    }

    pub fn key(&self) -> &str {
        self.url.split_once("#/host/").unwrap().1
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// Sends a request, such as `GET /`. Unless `headers` has a `Host` or an `Authorization`, the host's is added.
    pub fn begin(&self, request: &str, headers: &[&str], body: &str) -> TcpStream {
        let mut text = format!("{request} HTTP/1.1\r\nConnection: close\r\n");
        if !headers.iter().any(|header| header.starts_with("Host:")) {
            text += &format!("Host: 127.0.0.1:{}\r\n", self.port);
        }
        if !headers.iter().any(|header| header.starts_with("Authorization:")) {
            text += &format!("Authorization: Bearer {}\r\n", self.key());
        }
        text.extend(headers.iter().map(|header| format!("{header}\r\n")));
        text += &format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let mut stream = self.connect();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    pub fn send(&self, request: &str, headers: &[&str], body: &str) -> Reply {
        Reply::read(self.begin(request, headers, body))
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &[], "")
    }

    pub fn post(&self, path: &str, body: &Value) -> Reply {
        self.send(&format!("POST {path}"), &[JSON], &body.to_string())
    }

    /// Opens a table, and returns the path of each person's seat.
    pub fn seat(&self, game: &str, players: &[&str]) -> Vec<String> {
        seats_in(&self.post("/api/tables", &order(game, players)))
    }

    /// The frames from `from` up to the seat's next turn, or to the end.
    pub fn until_turn(&self, seat: &str, from: u64) -> Vec<Value> {
        let mut frames: Vec<Value> = Vec::new();
        while frames.last().is_none_or(|it| it["legal"] == json!([]) && it["results"].is_null()) {
            let next = from + frames.len() as u64;
            let news = self.get(&format!("{seat}/frames?from={next}")).json();
            frames.extend(news["frames"].as_array().unwrap().iter().cloned());
        }
        frames
    }

    pub fn status(&self, seat: &str) -> Value {
        let next = self.get(seat).json()["frame"]["number"].as_u64().unwrap() + 1;
        self.get(&format!("{seat}/frames?from={next}&seen=")).json()["status"].take()
    }

    /// Waits until the table awaits somebody, and returns who.
    pub fn awaited(&self, seat: &str) -> Vec<usize> {
        let ask = || serde_json::from_value::<Vec<_>>(self.status(seat)["awaited"].take()).unwrap();
        std::iter::repeat_with(ask).find(|seats| !seats.is_empty()).unwrap()
    }

    /// Makes the first legal move, or says that the seat is ready.
    pub fn answer(&self, seat: &str) {
        let frame = self.get(seat).json()["frame"].take();
        self.play(seat, &frame, &frame["legal"][0]).json();
    }

    pub fn play(&self, seat: &str, frame: &Value, action: &Value) -> Reply {
        self.post(&format!("{seat}/moves"), &json!({"frame": frame["number"], "action": action}))
    }

    /// Makes the first legal move at every turn, and returns all the frames from `from` on.
    pub fn play_out(&self, seat: &str, from: u64) -> Vec<Value> {
        let mut frames = self.until_turn(seat, from);
        while let Some(last) = frames.last().filter(|last| last["results"].is_null()) {
            self.play(seat, last, &last["legal"][0]).json();
            frames.extend(self.until_turn(seat, from + frames.len() as u64));
        }
        frames
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Reply {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        // A refusal may be followed by a reset, since the rest of the request is never read.
        let _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, cause: &str) {
        assert!(self.status == status && self.body.contains(cause), "{self:?}");
    }
}

pub const JSON: &str = "Content-Type: application/json";

/// Each of the `players` is `person` or an agent.
pub fn order(game: &str, players: &[&str]) -> Value {
    let booking = |(seat, &player): (usize, &&str)| {
        let occupant = if player == "person" { json!(player) } else { json!({"agent": player}) };
        json!({"name": format!("P{seat}"), "occupant": occupant})
    };
    json!({"game": game, "seats": players.iter().enumerate().map(booking).collect::<Value>()})
}

pub fn seats_in(reply: &Reply) -> Vec<String> {
    let keys = reply.json()["keys"].as_array().unwrap().clone();
    keys.iter().filter_map(Value::as_str).map(|key| format!("/api/seats/{key}")).collect()
}
