//! A game as a series of frames, for one seat or for someone who may see everything.
//!
//! Frames are not kept. They are made by playing the game again, which takes about a millisecond.

use console::strip_ansi_codes;
use serde_json::Value;

use super::frame::{Beat, Frame, Participant, SeatResult, Setting, Sitting, Story};
use super::limits;
use crate::base::error::Result;
use crate::base::spec::Spec;
use crate::game::{Aim, Seat, Turn};
use crate::lobby::Description;
use crate::ops::record::{GameRecord, PERSON, Seated, Step};
use crate::registry::{AnyGame, AnyMatch};

/// Who is looking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Viewer {
    /// A player, who learns only what that seat may know.
    Seated(Seat),
    /// Someone who looks back on a finished game, over a seat's shoulder or from the side.
    AllSeeing(Option<Seat>),
}

pub(super) struct Playback<'a> {
    game: &'a AnyGame,
    played: &'a GameRecord,
    names: Vec<String>,
    viewer: Viewer,
    /// Those not yet played.
    steps: &'a [Step],
    position: AnyMatch,
    beats_shown: usize,
}

impl<'a> Playback<'a> {
    pub fn new(game: &'a AnyGame, played: &'a GameRecord, viewer: Viewer) -> Result<Self> {
        // The steps hold every chance outcome, so the seed is never used.
        let (position, names) = (game.start(0)?, played.names());
        Ok(Self { game, played, names, viewer, steps: &played.steps, position, beats_shown: 0 })
    }

    /// The next few frames, from the one numbered `from`.
    pub fn frames(mut self, from: usize) -> Result<Vec<Frame>> {
        let mut frames = Vec::new();
        while frames.len() < limits::FRAMES_AN_ANSWER
            && let Some(beat) = self.next_shown()?
        {
            if self.beats_shown > from {
                frames.push(self.frame(beat.lines));
            }
        }
        Ok(frames)
    }

    pub fn latest_frame_number(mut self) -> Result<usize> {
        while self.next_shown()?.is_some() {}
        Ok(self.beats_shown - 1)
    }

    pub fn sitting(mut self) -> Result<Sitting> {
        let (mut earlier, mut latest) = (Vec::new(), Vec::new());
        while let Some(beat) = self.next_shown()? {
            earlier.append(&mut latest);
            latest = beat.lines;
        }
        Ok(Sitting { table: self.setting()?, earlier, frame: self.frame(latest) })
    }

    pub fn story(mut self) -> Result<Story> {
        let steps = std::iter::from_fn(|| self.next_shown().transpose()).collect::<Result<_>>()?;
        Ok(Story { table: self.setting()?, steps })
    }

    /// Plays on to the next beat that the viewer notices. Even the number of the others is hidden.
    fn next_shown(&mut self) -> Result<Option<Beat>> {
        while self.beats_shown == 0 || !self.steps.is_empty() {
            let was_choosing = self.is_choosing();
            let beat = self.beat()?;
            let is_noticed = match self.viewer {
                Viewer::AllSeeing(_) => true,
                Viewer::Seated(seat) => {
                    let calls_on_viewer =
                        self.turn() == Turn::Over || (self.is_choosing() && !was_choosing);
                    calls_on_viewer || !beat.lines.is_empty() || beat.seat == Some(seat)
                }
            };
            if is_noticed || self.beats_shown == 0 {
                self.beats_shown += 1;
                return Ok(Some(beat));
            }
        }
        Ok(None)
    }

    fn beat(&mut self) -> Result<Beat> {
        let mut beat = Beat::default();
        if self.beats_shown > 0 {
            self.take_step(&mut beat)?;
        }
        while self.turn() == Turn::Chance && !self.steps.is_empty() {
            self.take_step(&mut beat)?;
        }
        Ok(beat)
    }

    fn take_step(&mut self, beat: &mut Beat) -> Result<()> {
        let listener = match self.viewer {
            Viewer::Seated(seat) => Some(seat),
            Viewer::AllSeeing(_) => None,
        };
        let Some(step) = self.steps.split_off_first() else { return Ok(()) };
        let Step::Action { action, belief } = step else {
            // Only a tournament's games have forfeits.
            beat.lines.extend(self.played.tell(self.game, &self.position, step));
            return Ok(());
        };
        // A log may be damaged, and only a legal action can be narrated.
        let before = self.position.clone();
        self.position.play(*action)?;
        let told = before.narrate(*action, listener, &self.names).unwrap_or_default();
        beat.lines.extend(strip_ansi_codes(&told).lines().map(str::to_owned));
        if let Turn::Seat(seat) = before.turn() {
            beat.seat = Some(seat);
            beat.action = Some(self.game.action_name(*action));
            beat.thought.clone_from(belief);
        }
        Ok(())
    }

    fn is_choosing(&self) -> bool {
        matches!(self.viewer, Viewer::Seated(seat) if self.position.choosers().contains(&seat))
    }

    fn turn(&self) -> Turn {
        self.position.turn()
    }

    fn seat(&self) -> Option<Seat> {
        match self.viewer {
            Viewer::Seated(seat) => Some(seat),
            Viewer::AllSeeing(seat) => seat,
        }
    }

    fn frame(&self, lines: Vec<String>) -> Frame {
        let (position, seat) = (&self.position, self.seat().unwrap_or(0));
        let is_playing = self.viewer == Viewer::Seated(seat) && self.turn() != Turn::Over;
        let legal = if is_playing { position.choices_of(seat) } else { Vec::new() };
        let shown_seats = if is_playing { 0 } else { self.game.seats() };
        let results =
            position.finishes().map(|all| all.into_iter().map(SeatResult::from).collect());
        Frame {
            number: self.beats_shown - 1,
            lines,
            view: position.view(seat),
            scene: position.scene(seat),
            text: strip_ansi_codes(&position.render(seat, &self.names)).into_owned(),
            legal: legal.iter().map(|&action| self.game.action_name(action)).collect(),
            views: (0..shown_seats).map(|seat| position.view(seat)).collect(),
            results,
        }
    }

    fn setting(&self) -> Result<Setting> {
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let Description { options, agents, .. } = self.game.describe()?;
        let participant = |Seated { name, player }: &Seated| Participant {
            name: name.clone(),
            agent: (player != PERSON).then(|| player.clone()),
            summary: agents.iter().find(|it| it.name == *player).map(|it| it.summary.clone()),
        };
        Ok(Setting {
            game: Spec::plain(&self.game.spec()).name.to_owned(),
            is_for_points: self.game.aim() == Aim::Payoff,
            options: options.into_iter().map(|option| (option.key, text(option.value))).collect(),
            rules: strip_ansi_codes(&self.game.rules()).into_owned(),
            players: self.played.seats.iter().map(participant).collect(),
            seat: self.seat(),
        })
    }
}
