//! Coyote at the terminal and in the browser.

use console::{Alignment, measure_text_width, pad_str, style};
use parlor::{Action, Game, Presentable, Seat};
use serde_json::{Value, json};

use super::cards::Pile;
use super::rules::Phase;
use super::{CALL, Card, Coyote, State, View, coach};

impl Presentable for Coyote {
    fn rules(&self) -> String {
        let Self { lives, max_bid, deck, .. } = self;
        format!(
            "Everyone holds one card, and sees every card but their own.\n\
             In turn, bid on the total of all cards (1 to {max_bid}, above the last bid),\n\
             or call coyote if you think that the last bid is too high. After a call the\n\
             bidder loses a life if the bid is above the total, and otherwise the caller.\n\
             The loser opens the next round. Lives at the start: {lives}. The last alive wins.\n\
             \n\
             Special cards count 0, and apply in this order:\n  \
             ?      is replaced by a card from the pile\n  \
             max0   turns the highest number card into 0\n  \
             x2     doubles the total\n  \
             night  has all cards shuffled back after the round\n\
             {}\n\
             \n\
             Type a number to bid it, + to raise by one, or c to call coyote.",
            listing("The deck:", deck)
        )
    }

    fn render(&self, view: &View, names: &[String]) -> String {
        let width = names.iter().map(|name| measure_text_width(name)).max().unwrap_or(0);
        let is_over = view.bidding.living.count() == 1;
        let hearts = usize::from(self.lives).max("lives".len());
        let heading = format!("  {:width$}  {:hearts$}  {:>6}  last bid", "", "lives", "card");
        let mut lines = vec![style(heading).dim().to_string()];
        for (seat, name) in names.iter().enumerate() {
            let card = match view.card(seat) {
                Some(card) => coloured(card),
                None if view.lives(seat) == 0 => style("out").dim().to_string(),
                None if is_over => style("wins").green().to_string(),
                None => style("hidden").dim().to_string(),
            };
            let bid = match view.bidding.latest(seat) {
                0 => String::new(),
                bid if bid == view.last_bid() => style(format!("{bid:>8}")).bold().to_string(),
                bid => format!("{bid:>8}"),
            };
            let line = format!(
                "{} {}  {}  {}  {bid}",
                if seat == view.bidding.mover() && !is_over { ">" } else { " " },
                pad_str(name, width, Alignment::Left, None),
                style(format!("{:hearts$}", "♥".repeat(view.lives(seat)))).red(),
                pad_str(&card, 6, Alignment::Right, None),
            );
            lines.push(line.trim_end().to_owned());
        }
        if is_over || view.lives(view.seat) == 0 {
            return lines.join("\n");
        }
        let draw = if view.visible().has(Card::MYSTERY) { ", before the draw for ?" } else { "" };
        let total = style(view.visible_total()).bold();
        lines.push(format!("Round {}. The cards that you see total {total}{draw}.", view.round));
        lines.push(listing("Yours is one of:", &view.unseen(self)));
        lines.join("\n")
    }

    fn prompt(&self, view: &View) -> String {
        match view.last_bid() {
            0 => format!("Open with a bid from 1 to {}", self.max_bid),
            last if last == self.max_bid => "No bid is higher: c calls coyote".to_owned(),
            last => format!("Bid more than {last}, or c to call coyote"),
        }
    }

    fn parse_move(&self, view: &View, typed: &str) -> Result<Action, String> {
        let (last, most) = (view.last_bid(), self.max_bid);
        if matches!(typed.trim_end_matches('!'), "c" | "call" | "coyote" | "call coyote") {
            return if last > 0 { Ok(CALL) } else { Err("there is no bid to call yet".into()) };
        }
        let (base, digits) = match typed.strip_prefix('+').map(str::trim_start) {
            Some("") => (last, "1"),
            Some(raise) => (last, raise),
            None => (0, typed.strip_prefix("bid").unwrap_or(typed).trim_start()),
        };
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err("type a whole number above 0 to bid it, or c to call coyote".into());
        }
        match digits.parse().unwrap_or(u16::MAX).saturating_add(base) {
            bid if bid > most => Err(format!("the highest bid is {most}")),
            bid if bid <= last => Err(format!("a bid must be more than {last}")),
            bid => Ok(bid),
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
        let mover = &names[before.bidding.mover()];
        let event = match before.phase {
            Phase::Deal(_) if after.phase == Phase::Bid => {
                let title = style(format!("Round {}", after.round)).bold();
                match viewer {
                    None => format!("{title}: {}. {mover} opens.", hands(&after.cards, names)),
                    Some(_) => format!("{title}: {mover} opens."),
                }
            }
            Phase::Bid if action == CALL => format!("{mover} calls {}", style("coyote!").bold()),
            Phase::Bid => format!("{mover} bids {action}."),
            Phase::DrawForMystery => {
                format!("The ? is replaced by {}.", coloured(Card::of_index(action.into())))
            }
            Phase::DrawOpener | Phase::Deal(_) | Phase::Over => return None,
        };
        let showdown = if after.round > before.round { showdown(&after, names) } else { None };
        Some(event + &showdown.unwrap_or_default())
    }

    fn scene(&self, view: &View) -> Value {
        let kind = |(card, copies): (Card, _)| json!({"card": card.to_string(), "copies": copies});
        json!({
            "mover": view.bidding.mover(),
            "visible_total": view.visible_total(),
            "last_total": view.history.latest().map(|round| round.total),
            "unseen": view.unseen(self).kinds().map(kind).collect::<Vec<_>>(),
        })
    }

    fn move_words(&self, _: &View, action: Action) -> String {
        if action == CALL { "call coyote".to_owned() } else { format!("bid {action}") }
    }

    fn reason(&self, view: &View, action: Action, belief: &[(String, f64)]) -> Option<String> {
        Some(coach::reason(self, view, action, belief))
    }

    fn quantities(&self, view: &View) -> Vec<(&'static str, f64)> {
        coach::quantities(view)
    }

    fn tip_moves(&self, view: &View) -> Vec<(&'static str, Action)> {
        vec![("call coyote", CALL), ("raise by 1", view.last_bid() + 1)]
    }

    fn mistake_kind(&self, _: &View, played: Action, best: Action) -> String {
        match (played, best) {
            (CALL, _) => "called too early",
            (_, CALL) => "failed to call",
            _ if played > best => "bid too high",
            _ => "bid too low",
        }
        .to_owned()
    }
}

/// The end of the latest round, all of which is public.
fn showdown(state: &State, names: &[String]) -> Option<String> {
    let round = state.history.latest()?;
    let (bid, loser) = (round.bidding.last(), &names[round.loser]);
    let verdict = if round.loser == round.bidding.mover() { "stands" } else { "is too high" };
    let loss = match state.lives[round.loser] {
        0 => format!("{loser} is out."),
        left => format!("{loser} loses a life ({left} left)."),
    };
    let shuffled = state.discards.len() == 0 && state.phase != Phase::Over;
    Some(format!(
        "\nThe cards: {}.\nThe total is {}, so {bid} {verdict}. {}{}",
        hands(&round.cards, names),
        style(round.total).bold(),
        style(loss).red(),
        if shuffled { "\nAll cards are shuffled back." } else { "" }
    ))
}

fn hands(cards: &[Option<Card>], names: &[String]) -> String {
    let held = names.iter().zip(cards);
    let held = held.filter_map(|(name, &card)| Some(format!("{name} [{}]", coloured(card?))));
    held.collect::<Vec<_>>().join(", ")
}

/// Each kind of card in `pile`, over its number of copies.
fn listing(title: &str, pile: &Pile) -> String {
    let (mut cards, mut counts) = (title.to_owned(), format!("{:>1$}", "copies:", title.len()));
    for (card, copies) in pile.kinds() {
        let width = card.to_string().len().max(copies.to_string().len()) + 2;
        cards += &pad_str(&coloured(card), width, Alignment::Right, None);
        counts += &format!("{copies:>width$}");
    }
    format!("{cards}\n{}", style(counts).dim())
}

fn coloured(card: Card) -> String {
    match card.number() {
        None => style(card).magenta(),
        Some(..0) => style(card).cyan(),
        Some(_) => style(card).yellow(),
    }
    .to_string()
}

#[cfg(test)]
mod tests {
    use super::super::tests::after;
    use super::*;

    fn names() -> [String; 3] {
        ["Ann", "Bo", "私"].map(str::to_owned)
    }

    #[test]
    fn golden_playthrough() {
        let game = testing::open::<Coyote>("players=3,lives=2,max_bid=20");
        insta::assert_snapshot!(testing::playthrough(&game, &["random"; 3], 1));
    }

    #[test]
    fn golden_table() {
        let (game, state) = after("players=3", "@0 10 -5 3 b2 b9 ! 1 x2 ? b4 b7");
        let table = game.render(&game.view(&state, 0), &names());
        insta::assert_snapshot!(console::strip_ansi_codes(&table));
    }

    #[test]
    fn a_player_is_not_told_its_own_card() {
        let (game, state) = after("players=3", "@0 10 -5");
        let told = |card, viewer| game.narrate(&state, card, viewer, &names());
        assert_eq!(told(3, Some(2)), told(4, Some(2)));
        assert_ne!(told(3, None), told(4, None));
    }

    #[test]
    fn moves_are_read_as_people_type_them() {
        let (game, state) = after("players=3", "@0 1 2 3 b7");
        let parse = |typed| game.parse_move(&game.view(&state, 1), typed);
        for (typed, action) in [("c", CALL), ("coyote!", CALL), ("bid 9", 9), ("+", 8), ("+ 3", 10)]
        {
            assert_eq!(parse(typed), Ok(action));
        }
        for (typed, reason) in [
            ("7", "more than 7"),
            ("0", "more than 7"),
            ("141", "highest bid is 140"),
            ("+99999999999999999999", "highest bid is 140"),
            ("++1", "whole number"),
            ("8.5", "whole number"),
        ] {
            assert!(parse(typed).unwrap_err().contains(reason), "{typed}");
        }
        let (game, state) = after("players=3", "@0 1 2 3");
        assert!(game.parse_move(&game.view(&state, 0), "c").unwrap_err().contains("no bid"));
    }
}
