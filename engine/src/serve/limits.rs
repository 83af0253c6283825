//! The limits that docs/browser.md states.

use std::time::Duration;

pub(super) const BODY_BYTES: usize = 8 << 10;
pub(super) const CONNECTIONS: usize = 256;
/// Tables in memory. Idle ones make room, and come back from their files.
pub(super) const OPEN_TABLES: usize = 100;
/// Moves and chance outcomes at one table.
pub(super) const STEPS: usize = 20_000;
pub(super) const NAME_CHARACTERS: usize = 20;
/// Hints and reviews that may wait for the coach.
pub(super) const COACH_QUEUE: usize = 8;
pub(super) const FRAMES_AN_ANSWER: usize = 12;
pub(super) const GAMES_AN_ANSWER: usize = 10;

/// The time to send a request's head, and again its body.
pub(super) const REQUEST_TIME: Duration = Duration::from_secs(30);
/// How long a request for the next frame is held before it is answered with none.
pub(super) const WAIT_FOR_NEWS: Duration = Duration::from_secs(20);
/// How often a waiting request looks at the clock, and at who is there.
pub(super) const TICK: Duration = Duration::from_secs(1);
/// A person is away once their page has been silent for this long.
pub(super) const AWAY: Duration = Duration::from_secs(6);
/// An agent that thinks for longer than this waits among the other slow ones.
pub(super) const QUICK_MOVE: Duration = Duration::from_millis(40);
/// As much as a main thread has, for deep searches.
pub(super) const STACK_BYTES: usize = 8 << 20;
