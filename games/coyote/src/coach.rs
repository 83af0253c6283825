//! What the coach says of Coyote: its reasons, and the terms of its tips.

use parlor::{Action, Seat, how_often};

use super::odds::Odds;
use super::{CALL, Card, Coyote, View};

/// The bids are said to tell of one's card if they move the expected total by this much.
const TELLING: f32 = 1.5;

/// Weighs the last bid, or the advised one, by the adviser's `belief` about the viewer's card.
pub(super) fn reason(
    game: &Coyote,
    view: &View,
    action: Action,
    belief: &[(String, f64)],
) -> String {
    let (visible, unseen, counted) = (view.visible(), view.unseen(game), view.odds(game));
    let world = |(name, chance): &(String, f64)| {
        let own = Card::parse(name).ok().filter(|&own| unseen.count(own) > 0)?;
        Some((Odds::of_table(visible.with(own), &unseen.without(own)), *chance))
    };
    let mut worlds: Vec<_> = belief.iter().filter_map(world).collect();
    if worlds.is_empty() {
        worlds.push((counted.clone(), 1.0));
    }
    let mean = |figure: &dyn Fn(&Odds) -> f32| -> f64 {
        worlds.iter().map(|(odds, chance)| chance * f64::from(figure(odds))).sum()
    };
    let (last, holds) = (view.last_bid(), |bid| mean(&|odds| odds.holds(bid)));
    let clue = match mean(&Odds::mean) as f32 - counted.mean() {
        shift if shift <= -TELLING => ", and the bids suggest that yours is low",
        shift if shift >= TELLING => ", and the bids suggest that yours is high",
        _ => "",
    };
    let conclusion = match action {
        CALL if holds(last) < 0.5 => format!("{last} is too high {}", how_often(1.0 - holds(last))),
        CALL if last == game.max_bid => format!("{last} holds {}", how_often(holds(last))),
        CALL => format!("{last} holds {}, but a raise fares no better", how_often(holds(last))),
        bid if holds(bid) >= 0.5 => format!("{bid} holds {}", how_often(holds(bid))),
        bid if last == 0 => format!("{bid} is a bluff, too high {}", how_often(1.0 - holds(bid))),
        bid => format!("a call would fail {}, and {bid} is a bluff", how_often(holds(last))),
    };
    let draw = if visible.has(Card::MYSTERY) { " before the draw for ?" } else { "" };
    format!("The cards you see make {}{draw}{clue}, so {conclusion}", visible.total())
}

/// Bids count only against the cards, since a rule on their bare size would suit just one field.
pub(super) fn quantities(view: &View) -> Vec<(&'static str, f64)> {
    let last = f64::from(view.last_bid());
    let above_sight = last - f64::from(view.visible_total());
    let mut quantities = vec![
        ("the number of players left", view.bidding.living.count() as f64),
        ("the last bid minus the total of the cards you see", above_sight),
    ];
    // A bidder cannot see its own card, so with that added its bid says more of the total.
    let with_card =
        |(seat, bid): (Seat, u16)| Some(bid as i16 + view.card(seat)?.number().unwrap_or(0));
    if let Some(highest) = view.bids().filter_map(with_card).max() {
        let name = "the highest sum of another player's bid this round and that player's card (a special one as 0), minus the last bid,";
        quantities.push((name, f64::from(highest) - last));
    }
    quantities
}
