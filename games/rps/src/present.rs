//! Rock-paper-scissors at the terminal and in the browser.

use console::{Alignment, measure_text_width, pad_str, style};
use parlor::{Action, Game, Presentable, Seat};
use serde_json::{Value, json};

use super::view::{Phase, Record, Round, View};
use super::{Rps, State, Throw};

/// How many of the latest throws the table shows.
const RECENT: usize = 15;

impl Rps {
    fn ending(&self) -> String {
        match self.target {
            0 => format!("most points in {} rounds", self.rounds),
            target => format!("first to {target} points, in at most {} rounds", self.rounds),
        }
    }
}

impl Presentable for Rps {
    fn rules(&self) -> String {
        let announcing = [
            "Nobody announces.",
            "Each round the first seat announces a throw, truthfully or not.",
            "Each round both announce a throw at once, truthfully or not.",
        ][self.announcers];
        let bluffs = match self.announcers {
            0 => "",
            _ => "A bluff works when the opponent makes the throw that beats the announced one.\n",
        };
        format!(
            "Rock beats scissors, scissors beats paper, and paper beats rock.\n{announcing}\n\
             Both throw at once, and the winner scores a point.\n\
             The winner of the game: {}.\n{bluffs}\n\
             Type r, p or s, or the whole word.",
            self.ending()
        )
    }

    fn render(&self, view: &View, names: &[String]) -> String {
        let record = &view.record;
        let width = names.iter().map(|name| measure_text_width(name)).max().unwrap_or(0);
        let round = style(if self.is_over(record) {
            format!("After round {}", record.round - 1)
        } else {
            format!("Round {}", record.round)
        })
        .bold();
        let announces = if self.announcers > 0 { "announces  " } else { "" };
        let heading = format!("  {:width$}  points  {announces}throws, latest last", "");
        let mut lines =
            vec![format!("{round}: {}", self.ending()), style(heading).dim().to_string()];
        let recent = record.history.after(record.history.len().saturating_sub(RECENT));
        for (seat, name) in names.iter().enumerate() {
            let throws = recent.iter().map(|round| {
                let throw = round.thrown[seat];
                let initial = &throw.name()[..1];
                let won = round.winner() == Some(seat);
                paint(throw, &if won { initial.to_uppercase() } else { initial.to_owned() })
            });
            let line = format!(
                "{} {}  {:>6}  {}{}",
                if seat == view.seat { '>' } else { ' ' },
                pad_str(name, width, Alignment::Left, None),
                record.score[seat],
                pad_str(
                    &record.announced[seat].map(coloured).unwrap_or_default(),
                    announces.len(),
                    Alignment::Left,
                    None
                ),
                throws.collect::<Vec<_>>().join(" ")
            );
            lines.push(line.trim_end().to_owned());
        }
        lines.join("\n")
    }

    fn prompt(&self, view: &View) -> String {
        let verb = if view.is_announcing() { "Announce" } else { "Throw" };
        format!("{verb} rock, paper or scissors (r, p, s)")
    }

    fn parse_move(&self, _: &View, typed: &str) -> Result<Action, String> {
        let meant = |throw: &Throw| !typed.is_empty() && throw.name().starts_with(typed);
        let throw = Throw::ALL.into_iter().find(meant);
        throw.map(Throw::action).ok_or_else(|| "type r, p or s for rock, paper or scissors".into())
    }

    fn narrate(
        &self,
        before: &State,
        action: Action,
        _: Option<Seat>,
        names: &[String],
    ) -> Option<String> {
        let mut after = before.clone();
        // With the history shared, `apply` would copy it at every move of a long game.
        after.record.history = Default::default();
        self.apply(&mut after, action);
        if after.waiting.is_some() {
            return None;
        }
        let (record, number) = (&after.record, before.record.round);
        if before.record.phase == Phase::Announce {
            return Some(format!("Round {number} announced: {}.", moves(record.announced, names)));
        }
        let round = *record.history.rounds.last()?;
        let result =
            round.winner().map_or("A tie".into(), |seat| format!("Point to {}", names[seat]));
        let ([first, second], thrown) = (record.score, moves(round.thrown.map(Some), names));
        let mut text = format!("Round {number} thrown: {thrown}. {result}, {first}-{second}.");
        for (seat, name) in names.iter().enumerate() {
            if round.announced[seat] == Some(round.thrown[seat]) {
                text += &format!(" {name} told the truth.");
            } else if let Some(worked) = round.bluff_worked(seat) {
                text += &format!(" Bluff by {name} {}.", if worked { "worked" } else { "failed" });
            }
        }
        if self.is_over(record) {
            let mut end = before.clone();
            self.apply(&mut end, action);
            (0..self.announcers)
                .for_each(|seat| text += &bluff_rate(&end.record, seat, &names[seat]));
        }
        Some(text)
    }

    fn scene(&self, view: &View) -> Value {
        let history = &view.record.history;
        let recent = history.after(history.len().saturating_sub(RECENT)).iter().map(|round| {
            json!({
                "announced": round.announced,
                "thrown": round.thrown,
                "winner": round.winner(),
                "bluff_worked": [round.bluff_worked(0), round.bluff_worked(1)],
            })
        });
        json!({"recent": recent.collect::<Vec<_>>()})
    }

    /// With one announcer, the game's point is that the computer bluffs.
    fn usual_seat(&self) -> Seat {
        usize::from(self.announcers == 1)
    }
}

fn moves(throws: [Option<Throw>; 2], names: &[String]) -> String {
    let named = names.iter().zip(throws);
    let named = named.filter_map(|(name, throw)| Some(format!("{name} {}", coloured(throw?))));
    named.collect::<Vec<_>>().join(", ")
}

fn bluff_rate(record: &Record, seat: Seat, name: &str) -> String {
    let rounds = &record.history.rounds;
    let is_believed = |round: &&Round| round.bluff_worked(seat) == Some(true);
    let bluffs = || rounds.iter().filter(|round| round.announced[seat] != Some(round.thrown[seat]));
    let (believed, total) = (rounds.iter().filter(is_believed).count(), rounds.len());
    let (lied, worked) = (bluffs().count(), bluffs().filter(is_believed).count());
    let rate = 100.0 * believed as f64 / total as f64;
    format!(
        "\nBluff rate of {name}: believed in {believed} of {total} rounds ({rate:.0}%). Bluffs: {lied}, of which {worked} worked."
    )
}

fn coloured(throw: Throw) -> String {
    paint(throw, throw.name())
}

fn paint(throw: Throw, text: &str) -> String {
    match throw {
        Throw::Rock => style(text).yellow(),
        Throw::Paper => style(text).cyan(),
        Throw::Scissors => style(text).magenta(),
    }
    .to_string()
}
