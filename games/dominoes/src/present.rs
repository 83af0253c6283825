//! Dominoes at the terminal.

use console::style;
use parlor::{Action, Game, Presentable, Seat};

use super::rules::Phase;
use super::table::{DRAW, LEFT, RIGHT, STOCK, laid_by, lay};
use super::tiles::{Tile, Tiles};
use super::{Dominoes, State, View};

/// Tiles on a line, so that it fits in 80 columns.
const PER_LINE: usize = 10;

const HOW_TO_MOVE: &str = "type 2 or -2 to lay your second tile right or left, or 0 to draw";

const RULES: &str = "\
Be the first to lay all your tiles.

Each player gets seven tiles, and the highest double starts the snake. On your
turn, lay a tile on an end that shows one of its numbers, or draw a tile, which
ends your turn. You may draw even when a tile fits. With an empty stock, a draw
is a pass. The game is drawn when both ends show a number that appears eight
times in the snake, or after two passes in a row.

  2     lays your second tile on the right    (or name it: 3-5 right)
  -2    lays it on the left                   (3-5 left)
  0     draws or passes                       (draw)";

fn face([a, b]: [u8; 2]) -> String {
    format!("[{a}|{b}]")
}

fn faces(tiles: Tiles) -> String {
    tiles.iter().map(|tile| face(tile.numbers())).collect::<Vec<_>>().join(" ")
}

fn side(end: usize) -> &'static str {
    if end == LEFT { "left" } else { "right" }
}

fn draw_snake(view: &View) -> String {
    let snake: Vec<_> = view.snake().collect();
    let shown = |(index, &[a, b]): (usize, &[u8; 2])| {
        let number = |number: u8, is_end| match is_end {
            true => style(number).yellow().bold().to_string(),
            false => number.to_string(),
        };
        format!("[{}|{}]", number(a, index == 0), number(b, index == snake.len() - 1))
    };
    let tiles: Vec<_> = snake.iter().enumerate().map(shown).collect();
    let lines: Vec<_> = tiles.chunks(PER_LINE).map(|line| format!("  {}", line.concat())).collect();
    lines.join(" ...\n")
}

/// The hand, with each tile's place under it.
fn hand_lines(view: &View) -> Vec<String> {
    let hand: Vec<_> = (1..).zip(view.hand.iter()).collect();
    let mut lines = Vec::new();
    for line in hand.chunks(PER_LINE) {
        let (mut tiles, mut labels) = (String::from(" "), String::from(" "));
        for &(place, tile) in line {
            let fits = Tiles::fitting(view.table.ends).contains(tile);
            let paint = |text| if fits { style(text).green().bold() } else { style(text).dim() };
            tiles += &format!(" {}", paint(face(tile.numbers())));
            labels += &format!(" {}", paint(format!("{place:^5}")));
        }
        lines.extend([tiles, labels]);
    }
    lines
}

/// Reads a place in the hand, such as `2` or `-2`.
fn by_place(view: &View, typed: &str) -> Option<Result<(Tile, usize), String>> {
    let (digits, end) = match typed.strip_prefix('-') {
        Some(digits) => (digits, LEFT),
        None => (typed.strip_prefix('+').unwrap_or(typed), RIGHT),
    };
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let index = digits.parse::<usize>().ok().and_then(|place| place.checked_sub(1));
    let tile = index.and_then(|index| view.hand.iter().nth(index));
    let missing = || format!("you have no tile {digits}: yours are 1 to {}", view.hand.len());
    Some(tile.map(|tile| (tile, end)).ok_or_else(missing))
}

/// Reads a tile's name, such as `3-5:left`. Without a side, the tile goes where it fits.
fn by_name(view: &View, typed: &str) -> Result<(Tile, usize), String> {
    let name = typed.replace(['[', ']'], "").replace('|', "-");
    let (name, wanted) = name.split_at_checked(3).ok_or(HOW_TO_MOVE)?;
    let tile = Tile::parse(name).ok_or(HOW_TO_MOVE)?;
    if !view.hand.contains(tile) {
        return Err(format!("you do not hold {}", face(tile.numbers())));
    }
    let ends = view.table.ends;
    let end = match (wanted.trim_start_matches(':'), ends.map(|n| tile.numbers().contains(&n))) {
        ("left" | "l", _) | ("", [true, false]) => LEFT,
        ("", [true, true]) if ends[LEFT] != ends[RIGHT] => {
            return Err(format!("it fits both ends: type {tile} left or {tile} right"));
        }
        ("right" | "r" | "", _) => RIGHT,
        _ => return Err(HOW_TO_MOVE.into()),
    };
    Ok((tile, end))
}

fn narrate_deal(
    before: &State,
    last: Tile,
    after: &State,
    viewer: Option<Seat>,
    names: &[String],
) -> String {
    if after.phase == Phase::Deal {
        return "Nobody holds a double, so the tiles are dealt again.".into();
    }
    let hands = [before.hands[0], before.hands[1].with(last)];
    let seats = (0..2).filter(|&seat| viewer.is_none_or(|viewer| viewer == seat));
    let dealt = seats.map(|seat| format!("{} is dealt {}.\n", names[seat], faces(hands[seat])));
    let (opener, double) = (&names[after.table.opener()], face(after.table.opening.numbers()));
    format!("{}{opener} opens with the highest double, {double}.", dealt.collect::<String>())
}

fn narrate_move(before: &State, action: Action, after: &State, name: &str) -> Option<String> {
    let Some((tile, end)) = laid_by(action) else {
        return match after.table.passes {
            0 => None,
            1 => Some(format!("{name} passes.")),
            _ => Some(format!("{name} passes too, and two passes in a row are a draw.")),
        };
    };
    let [inner, outer] = [before.table.ends[end], tile.other(before.table.ends[end])];
    let lying = face(if end == LEFT { [outer, inner] } else { [inner, outer] });
    let ending = match after.table.winner() {
        Some(_) => " That was their last tile.".into(),
        None if after.table.is_closed() => {
            format!(" All eight {outer}s are down, so no tile can follow: a draw.")
        }
        None => String::new(),
    };
    Some(format!("{name} lays {lying} on the {}.{ending}", side(end)))
}

impl Presentable for Dominoes {
    fn rules(&self) -> String {
        RULES.into()
    }

    fn render(&self, view: &View, names: &[String]) -> String {
        let [left, right] = view.table.ends.map(|number| style(number).yellow().bold());
        let (other, tiles) = (&names[1 - view.seat], view.opponent_tiles());
        let noun = if tiles == 1 { "tile" } else { "tiles" };
        let mut lines = vec![
            format!("{other} holds {tiles} {noun}. The stock has {}.", view.stock()),
            String::new(),
            format!("Snake (left end {left}, right end {right}):"),
            draw_snake(view),
        ];
        if !view.hand.is_empty() {
            lines.extend([String::new(), "Your tiles:".into()]);
            lines.extend(hand_lines(view));
        }
        lines.join("\n")
    }

    fn prompt(&self, view: &View) -> String {
        let mut choices = Vec::new();
        for (end, sign) in [(LEFT, "-"), (RIGHT, "")] {
            let fitting = Tiles::showing(view.table.ends[end]);
            let tiles = (1..).zip(view.hand.iter()).filter(|&(_, tile)| fitting.contains(tile));
            let places: Vec<_> = tiles.map(|(place, _)| format!("{sign}{place}")).collect();
            if !places.is_empty() {
                choices.push(format!("{} {}", side(end), places.join(" ")));
            }
        }
        choices.push(if view.stock() == 0 { "pass 0" } else { "draw 0" }.into());
        format!("Your move ({})", choices.join(", "))
    }

    fn parse_move(&self, view: &View, typed: &str) -> Result<Action, String> {
        // Spaces mean nothing, unless dropping them would join two numbers into one.
        let words: Vec<_> = typed.split(' ').collect();
        let is_digit = |c: char| c.is_ascii_digit();
        if words.windows(2).any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit))
        {
            return Err(HOW_TO_MOVE.into());
        }
        let typed = words.concat();
        match typed.as_str() {
            "pass" | "p" if view.stock() > 0 => {
                return Err("you can pass only when the stock is empty: type 0 to draw".into());
            }
            "0" | "draw" | "d" | "pass" | "p" => return Ok(DRAW),
            _ => {}
        }
        let (tile, end) = by_place(view, &typed).unwrap_or_else(|| by_name(view, &typed))?;
        let fits = |end: usize| tile.numbers().contains(&view.table.ends[end]);
        let (shown, [left, right]) = (face(tile.numbers()), view.table.ends);
        match (fits(end), fits(1 - end)) {
            (true, _) => Ok(lay(tile, end)),
            (false, false) => {
                Err(format!("{shown} fits neither end: they show {left} and {right}"))
            }
            (false, true) => {
                let place = view.hand.iter().take_while(|&held| held <= tile).count();
                let sign = if end == RIGHT { "-" } else { "" };
                Err(format!("{shown} fits only on the {}: type {sign}{place}", side(1 - end)))
            }
        }
    }

    fn narrate(
        &self,
        before: &State,
        action: Action,
        viewer: Option<Seat>,
        names: &[String],
    ) -> Option<String> {
        let (mut after, mover, tile) = (*before, before.table.mover(), Tile(action as u8));
        self.apply(&mut after, action);
        match before.phase {
            Phase::Deal => (before.stock.len() == usize::from(STOCK) + 1)
                .then(|| narrate_deal(before, tile, &after, viewer, names)),
            Phase::Draw if viewer == Some(mover) => {
                Some(format!("{} draws a tile.", names[1 - mover]))
            }
            Phase::Draw => Some(format!("{} draws {}.", names[1 - mover], face(tile.numbers()))),
            Phase::Play => narrate_move(before, action, &after, &names[mover]),
        }
    }

    fn move_words(&self, _: &View, action: Action) -> String {
        match laid_by(action) {
            Some((tile, LEFT)) => format!("{tile} on the left"),
            Some((tile, _)) => format!("{tile} on the right"),
            None => "draw".to_owned(),
        }
    }

    fn mistake_kind(&self, _: &View, played: Action, best: Action) -> String {
        match (laid_by(played), laid_by(best)) {
            (None, _) => "drew with a tile to lay",
            (_, None) => "should have drawn",
            (Some((tile, _)), Some((better, _))) if tile == better => "wrong end",
            _ => "wrong tile",
        }
        .to_owned()
    }
}
