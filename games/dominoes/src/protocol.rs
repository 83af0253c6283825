//! The view in the bot protocol.

use parlor::{Error, Game, Protocol, Result, Seat, from_json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::belief::Belief;
use super::table::{DRAW, Layout, laid_by};
use super::tiles::{Tile, Tiles};
use super::{Dominoes, View};

/// The fields that the rest of a view follows from.
#[derive(Deserialize)]
struct Given {
    seat: Seat,
    hand: Vec<String>,
    opening: Opening,
    moves: Vec<Move>,
}

#[derive(Deserialize)]
struct Opening {
    seat: Seat,
    tile: String,
}

#[derive(Deserialize)]
struct Move {
    seat: Seat,
    action: String,
}

fn tile(name: &str) -> Result<Tile, String> {
    Tile::parse(name).ok_or_else(|| format!("{name:?} is no tile: write 0-0 to 6-6"))
}

fn replay(opening: &Opening, moves: &[Move]) -> Result<Layout, String> {
    let double = tile(&opening.tile)?;
    if opening.seat > 1 || !Tiles::DOUBLES.contains(double) {
        return Err("the opening must be a double, laid by seat 0 or 1".into());
    }
    let mut table = Layout::opened(opening.seat, double);
    for Move { seat, action: name } in moves {
        let fits = |(tile, end): (Tile, usize)| {
            (Tiles::showing(table.ends[end]) - table.laid).contains(tile)
        };
        let action = (0..=DRAW)
            .filter(|&action| laid_by(action).is_none_or(fits))
            .find(|&action| Dominoes.action_name(action) == *name)
            .filter(|_| *seat == table.mover() && !table.is_over())
            .ok_or_else(|| format!("seat {seat} cannot have played {name:?} where it is listed"))?;
        table.play(action);
    }
    Ok(table)
}

fn read(json: &Value) -> Result<View, String> {
    let given = from_json::<Given>(json).map_err(|cause| cause.to_string())?;
    let (seat, table) = (given.seat, replay(&given.opening, &given.moves)?);
    if table.is_over() || seat != table.mover() {
        return Err(format!("it is not the turn of seat {seat}"));
    }
    let mut hand = Tiles::NONE;
    for name in &given.hand {
        hand = hand.with(tile(name)?);
    }
    let size = usize::from(table.hand_sizes[seat]);
    if given.hand.len() != size || (hand - table.laid).len() != size {
        return Err(format!("the hand must be {size} different tiles that are not on the table"));
    }
    let view = View { seat, hand, table };
    let is_possible = |(seat, pool)| Belief::read(&table, seat, pool, false).is_some();
    if ![(seat, hand), (1 - seat, view.unseen())].into_iter().all(is_possible) {
        return Err("the opening was not the highest double dealt".into());
    }
    Ok(view)
}

impl Protocol for Dominoes {
    fn view_to_json(&self, view: &View) -> Value {
        let table = &view.table;
        let moves = table
            .moves()
            .map(|(seat, action)| json!({"seat": seat, "action": self.action_name(action)}));
        json!({
            "seat": view.seat,
            "hand": view.hand.iter().map(|tile| tile.to_string()).collect::<Vec<_>>(),
            "snake": view.snake().map(|[a, b]| format!("{a}-{b}")).collect::<Vec<_>>(),
            "ends": table.ends,
            "hand_sizes": table.hand_sizes,
            "stock": table.stock,
            "opening": {"seat": table.opener(), "tile": table.opening.to_string()},
            "moves": moves.collect::<Vec<_>>(),
        })
    }

    fn view_from_json(&self, json: &Value, _: Option<&View>) -> Result<View> {
        read(json).map_err(|cause| Error::usage(format!("not a dominoes view: {cause}")))
    }
}
