//! Werewolf at the terminal.

use console::{Alignment, measure_text_width, pad_str, style};
use parlor::{Action, Game, Presentable, Seat};

use super::moves::{Kind, Move};
use super::view::{Phase, Role, View, by_seat};
use super::{State, Werewolf};

impl Presentable for Werewolf {
    fn rules(&self) -> String {
        let claims = if self.trusted {
            "Only a prophet can claim to be one, and only truthfully."
        } else {
            "Anyone may lie, and a prophet may hide."
        };
        format!(
            "Werewolf, with {}. Wolves know each other.\n\
             Night:    the wolves kill a villager. A prophet learns if one player is a wolf.\n\
             Speeches: each says \"I am a citizen\" or \"I am the prophet, X is (not) a wolf\".\n\
             \x20         {claims}\n\
             Vote:     all vote at once. Whoever has most votes leaves; a tie goes by lot.\n\
             Whoever dies or leaves shows their role. The village wins when no wolf is left.\n\
             The wolves win as soon as they are half of the living.\n\n\
             To kill, check or vote, type a seat's number, such as 2. To abstain, type a.\n\
             To speak, type citizen (or c), accuse 2 (2 is a wolf) or clear 2 (2 is not).",
            head_count(|role| self.dealt(role))
        )
    }

    fn render(&self, view: &View, names: &[String]) -> String {
        let record = &view.record;
        let time = if matches!(record.phase, Phase::Kill | Phase::Check) { "Night" } else { "Day" };
        let mut lines = vec![format!(
            "{}  You are a {}. Alive: {}.",
            style(format!("{time} {}", record.day + 1)).bold(),
            coloured(view.role),
            head_count(|role| record.table.left(self, role))
        )];
        let mut rows = vec![["seat", "player", "role", "as prophet", "voted"].map(dim)];
        rows.extend((0..self.players).map(|seat| row(view, seat, &names[seat])));
        let widths: [usize; 5] = std::array::from_fn(|column| {
            rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0)
        });
        for row in &rows {
            let cells = row.iter().zip(widths);
            let cells: Vec<_> =
                cells.map(|(cell, width)| pad_str(cell, width, Alignment::Left, None)).collect();
            lines.push(format!("  {}", cells.join("  ").trim_end()));
        }
        lines.join("\n")
    }

    fn prompt(&self, view: &View) -> String {
        match view.record.phase {
            Phase::Kill => "Kill a player (type their seat)",
            Phase::Check => "Check a player (type their seat)",
            Phase::Speak if self.trusted && view.role != Role::Prophet => "Say citizen (c)",
            Phase::Speak => "Say citizen (c), or as the prophet: accuse SEAT or clear SEAT",
            _ => "Vote for a player (type their seat), or abstain (a)",
        }
        .to_owned()
    }

    fn parse_move(&self, view: &View, typed: &str) -> Result<Action, String> {
        let phase = view.record.phase;
        let unclear = || format!("that is not a move now. {}", self.prompt(view));
        let (word, number) = typed.split_at(typed.find(char::is_numeric).unwrap_or(typed.len()));
        let kind = match (phase, word.trim_end()) {
            (Phase::Kill, "" | "k" | "kill") => Kind::Kill,
            (Phase::Check, "" | "c" | "check") => Kind::Check,
            (Phase::Speak, "c" | "citizen" | "i am a citizen") if number.is_empty() => {
                return Ok(Move::CITIZEN.action());
            }
            (Phase::Speak, "a" | "accuse" | "w" | "wolf") => Kind::Accuse,
            (Phase::Speak, "clear" | "not" | "not wolf") => Kind::Clear,
            (Phase::Vote, "a" | "abstain" | "pass") if number.is_empty() => {
                return Ok(Move::ABSTAIN.action());
            }
            (Phase::Vote, "" | "v" | "vote" | "vote for") => Kind::Vote,
            _ => return Err(unclear()),
        };
        let seat: Seat = number.parse().map_err(|_| unclear())?;
        if seat >= self.players {
            return Err(format!(
                "there is no seat {seat}: seats go from 0 to {}",
                self.players - 1
            ));
        }
        let (action, mut legal) = (kind.at(seat).action(), Vec::new());
        self.legal_actions(view, &mut legal);
        match phase {
            _ if legal.contains(&action) => Ok(action),
            _ if seat == view.seat => Err(format!("seat {seat} is you: name another player")),
            _ if !view.is_alive(seat) => Err(format!("seat {seat} is out: name a living player")),
            Phase::Kill => Err(format!("seat {seat} is a wolf too: name a villager")),
            _ => Err("claims are trusted: only a prophet may make one, of what it found".into()),
        }
    }

    fn narrate(
        &self,
        before: &State,
        action: Action,
        viewer: Option<Seat>,
        names: &[String],
    ) -> Option<String> {
        let mut after = before.clone();
        self.apply(&mut after, action);
        let (mover, day) = (before.mover, before.record.day);
        let (made, today) = (Move::of(action), &after.record.days[day]);
        let target = made.target().unwrap_or(0);
        let who = |seat: Seat| numbered(&names[seat], seat);
        let unmasked = |seat: Seat| format!("{}, a {}", who(seat), coloured(after.role(seat)));
        let mut lines = Vec::new();
        match before.record.phase {
            Phase::Deal if after.record.phase == Phase::Kill => {
                let view = viewer.map(|seat| self.view(&after, seat));
                let shown = |&seat: &Seat| view.as_ref().is_none_or(|v| v.role_of(seat).is_some());
                let roles: Vec<_> = (0..self.players).filter(shown).map(unmasked).collect();
                lines.push(format!("Roles are dealt: {}.", roles.join("; ")));
            }
            Phase::Kill => {
                lines.push(format!("Night {}: the wolves kill {}.", day + 1, unmasked(target)));
            }
            Phase::Check if viewer.is_none_or(|seat| seat == mover) => {
                let verdict = verdict(after.role(target) == Role::Wolf);
                lines.push(format!("{} checks {}: {verdict}.", who(mover), who(target)));
            }
            Phase::Speak if made == Move::CITIZEN => {
                lines.push(format!("{}: \"I am a citizen.\"", who(mover)));
            }
            Phase::Speak => {
                let (speaker, verdict) = (who(mover), verdict(made.kind == Kind::Accuse));
                let prophet = coloured(Role::Prophet);
                let named = who(target);
                lines.push(format!("{speaker}: \"I am the {prophet}, and {named} is {verdict}.\""));
            }
            Phase::Vote if today.votes[mover].is_some() => {
                lines.push(format!("Day {} vote:", day + 1));
                for choice in (0..self.players).map(Some).chain([None]) {
                    let voters = by_seat(&today.votes).filter(|(_, vote)| vote.target() == choice);
                    let voters: Vec<_> = voters.map(|(voter, _)| who(voter)).collect();
                    let choice = choice.map_or("abstaining".into(), |s| format!("for {}", who(s)));
                    if !voters.is_empty() {
                        lines.push(format!("  {} {choice}: {}", voters.len(), voters.join(", ")));
                    }
                }
                lines.push(match today.voted_out {
                    Some(seat) => format!("Voted out: {}.", unmasked(seat.into())),
                    None if after.record.phase == Phase::Lot => "The vote is tied.".to_owned(),
                    None => "Nobody leaves.".to_owned(),
                });
            }
            Phase::Lot => lines.push(format!("Out by lot: {}.", unmasked(action.into()))),
            _ => return None,
        }
        if after.record.phase == Phase::Over {
            let village_won = after.living(Role::Wolf).is_empty();
            let result = if village_won {
                "The village wins: no wolf is left."
            } else {
                "The wolves win: they are half of the living."
            };
            let pack: Vec<_> = after.cast.with(Role::Wolf).iter().map(who).collect();
            lines.push(format!("{} The pack: {}.", style(result).bold(), pack.join(", ")));
        }
        Some(lines.join("\n"))
    }

    fn move_words(&self, _: &View, action: Action) -> String {
        match Move::of(action) {
            Move::CITIZEN => "say citizen".to_owned(),
            made => made.to_string().replace(' ', " #").replace("vote", "vote for"),
        }
    }

    fn mistake_kind(&self, view: &View, _: Action, _: Action) -> String {
        match view.record.phase {
            Phase::Kill => "wrong kill",
            Phase::Check => "wrong check",
            Phase::Speak => "wrong speech",
            _ => "wrong vote",
        }
        .to_owned()
    }
}

/// A name with the seat that moves and beliefs refer to, unless it already ends in that.
fn numbered(name: &str, seat: Seat) -> String {
    let suffix = format!("#{seat}");
    format!("{}{suffix}", name.strip_suffix(&suffix).unwrap_or(name))
}

/// A player's line of the table. Claims and votes are listed from the first day on.
fn row(view: &View, seat: Seat, name: &str) -> [String; 5] {
    let days = view.record.days();
    let mut role = match view.role_of(seat) {
        Some(role) => coloured(role),
        None if view.checked().has(seat) => verdict(false),
        None => dim("?"),
    };
    let name = if view.is_alive(seat) {
        style(name).bold().to_string()
    } else {
        let killed = days.iter().any(|day| day.killed == Some(seat as u8));
        role += &dim(if killed { ", killed" } else { ", voted out" });
        dim(name)
    };
    let claims = days.iter().filter_map(|day| {
        let claim = day.speeches[seat]?;
        Some(format!("{} is {}", claim.target()?, verdict(claim.kind == Kind::Accuse)))
    });
    let votes = days.iter().filter_map(|day| day.votes[seat]);
    let votes = votes.map(|vote| vote.target().map_or("-".to_owned(), |seat| seat.to_string()));
    let marker = if seat == view.seat { '>' } else { ' ' };
    let (claims, votes) = (claims.collect::<Vec<_>>(), votes.collect::<Vec<_>>());
    [format!("{marker}{seat:>3}"), name, role, claims.join(", "), votes.join(" ")]
}

fn head_count(count: impl Fn(Role) -> usize) -> String {
    let counted = |role: Role| match (count(role), role) {
        (1, _) => format!("1 {}", role.name()),
        (many, Role::Wolf) => format!("{many} wolves"),
        (many, _) => format!("{many} {}s", role.name()),
    };
    Role::ALL.map(counted).join(", ")
}

fn coloured(role: Role) -> String {
    let name = style(role.name());
    match role {
        Role::Citizen => name.green(),
        Role::Wolf => name.red(),
        Role::Prophet => name.cyan(),
    }
    .to_string()
}

fn verdict(is_wolf: bool) -> String {
    if is_wolf { style("a wolf").red() } else { style("not a wolf").green() }.to_string()
}

fn dim(text: &str) -> String {
    style(text).dim().to_string()
}
