//! The lines that a referee writes, and what it makes of a bot's.

use serde::Serialize;
use serde_json::{Map, Value};

use super::VERSION;
use super::fault::{Fault, excerpt};
use crate::base::options::Declared;
use crate::game::Seat;

/// A message from the referee.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Request<'a> {
    Hello {
        protocol: u64,
        game: String,
        options: Map<String, Value>,
    },
    Start {
        seat: Seat,
        seed: u64,
    },
    Act {
        id: u64,
        view: &'a Value,
        legal: &'a [&'a str],
    },
    End {
        payoffs: Vec<Value>,
    },
    /// A type that no bot knows, to check that it is ignored.
    #[serde(rename = "x-unknown")]
    Unknown,
}

impl<'a> Request<'a> {
    pub fn hello(game: &str, options: &[Declared]) -> Self {
        let options = options.iter().map(|option| (option.key.clone(), option.json())).collect();
        Self::Hello { protocol: VERSION, game: game.to_owned(), options }
    }

    /// Keeps 31 bits of `seed`, which any JSON reader holds exactly and any generator accepts.
    pub fn start(seat: Seat, seed: u64) -> Self {
        Self::Start { seat, seed: seed & 0x7FFF_FFFF }
    }

    /// Whole payoffs are written without a fraction.
    pub fn end(payoffs: &[f64]) -> Self {
        let number = |&payoff: &f64| match payoff as i64 {
            whole if whole as f64 == payoff => Value::from(whole),
            _ => Value::from(payoff),
        };
        Self::End { payoffs: payoffs.iter().map(number).collect() }
    }

    /// Replaces the content of `line` with this message.
    pub fn write(&self, line: &mut Vec<u8>) {
        line.clear();
        serde_json::to_writer(&mut *line, self).expect("every key is a string");
        line.push(b'\n');
    }
}

/// A line from a bot.
#[derive(Debug, PartialEq)]
pub(super) enum Reply {
    Blank,
    /// A message with a `type`, of which a referee knows only `ready`.
    Typed(String),
    Move {
        id: Value,
        action: String,
    },
}

impl Reply {
    pub fn parse(line: &[u8]) -> Result<Self, Fault> {
        let line = trimmed(line);
        if line.is_empty() {
            return Ok(Self::Blank);
        }
        let garbage =
            |problem| Fault::Garbage { problem, line: excerpt(&String::from_utf8_lossy(line), 80) };
        let mut fields = match serde_json::from_slice(line) {
            Ok(Value::Object(fields)) => fields,
            Ok(_) => return Err(garbage("not a JSON object")),
            Err(_) if std::str::from_utf8(line).is_err() => return Err(garbage("not UTF-8")),
            Err(_) => return Err(garbage("not valid JSON")),
        };
        let mut take = |key: &str| fields.get_mut(key).map(Value::take).unwrap_or_default();
        match (take("type"), take("action")) {
            (Value::String(kind), _) => Ok(Self::Typed(kind)),
            (_, Value::String(action)) => Ok(Self::Move { id: take("id"), action }),
            (_, Value::Null) => Err(garbage("neither a type nor an action")),
            (_, action) => Err(Fault::Illegal(format!(
                "{}: an action must be a string",
                excerpt(&action.to_string(), 40)
            ))),
        }
    }
}

/// A line without its ending, outer spaces or byte-order mark.
pub(super) fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::options::Options;

    fn text(request: &Request) -> String {
        let mut line = Vec::new();
        request.write(&mut line);
        String::from_utf8(line).unwrap()
    }

    #[test]
    fn requests_are_written_as_specified() {
        let (_, options) = Options::build("players=3,deck=5", |options| {
            options.number("players", 6, 2..=10, "")?;
            Ok(options.text("deck", "standard", ""))
        })
        .unwrap();
        let view = serde_json::json!({"seat": 0});
        let requests = [
            Request::hello("coyote", &options),
            Request::start(0, 81 + (1 << 60)),
            Request::Act { id: 1, view: &view, legal: &["coyote", "8"] },
            Request::end(&[1.0, -0.5, -0.0]),
        ];
        let expected = r#"{"type":"hello","protocol":1,"game":"coyote","options":{"players":3,"deck":"5"}}
{"type":"start","seat":0,"seed":81}
{"type":"act","id":1,"view":{"seat":0},"legal":["coyote","8"]}
{"type":"end","payoffs":[1,-0.5,0]}
"#;
        assert_eq!(requests.iter().map(text).collect::<String>(), expected);
    }

    #[test]
    fn replies_may_carry_what_we_do_not_know() {
        let parse = |line: &str| Reply::parse(line.as_bytes()).unwrap();
        let eight = Reply::Move { id: 1.into(), action: "8".into() };
        assert_eq!(parse("\u{feff}{\"id\":1,\"action\":\"8\",\"why\":[]}\r"), eight);
        assert_eq!(parse(r#"{"type":"info","id":1}"#), Reply::Typed("info".into()));
        assert_eq!(parse(" \r"), Reply::Blank);
    }

    #[test]
    fn garbage_is_named() {
        for (line, problem) in [
            (&b"thinking\x1b..."[..], "not valid JSON: thinking ..."),
            (b"[1]", "not a JSON object"),
            (b"\"\xff\"", "not UTF-8"),
            (b"{\"id\":1}", "neither"),
            (b"{\"id\":1,\"action\":8}", "must be a string"),
        ] {
            let message = Reply::parse(line).unwrap_err().to_string();
            assert!(message.contains(problem), "{message}");
        }
    }
}
