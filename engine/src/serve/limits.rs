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
/// As much as a main thread has, for deep searches.
pub(super) const STACK_BYTES: usize = 8 << 20;
