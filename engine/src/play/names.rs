//! What the players are called at the table.

use crate::base::text::one_line;

const MAX_WIDTH: usize = 20;

/// A short name for each seat's label. Seats with the same label are told apart by their numbers.
pub(crate) fn for_seats(labels: &[&str]) -> Vec<String> {
    let short = |label: &&str| {
        let function = label.strip_prefix("py:").and_then(|name| name.rsplit(':').next());
        let name = one_line(function.unwrap_or(label));
        console::truncate_str(name.trim(), MAX_WIDTH, "...").into_owned()
    };
    let mut names: Vec<String> = labels.iter().map(short).collect();
    // Numbering can meet a label that already ends in that number, hence the loop.
    loop {
        let is_shared = |name: &String| names.iter().filter(|other| *other == name).count() > 1;
        let unclear: Vec<_> = (0..names.len())
            .filter(|&seat| names[seat].is_empty() || is_shared(&names[seat]))
            .collect();
        if unclear.is_empty() {
            return names;
        }
        for seat in unclear {
            names[seat] += &format!("#{seat}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seat_gets_its_own_short_name() {
        let names = for_seats(&["Human", "a", "a", "a#1", "", "exec:python3\nbots/my_best_bot.py"]);
        assert_eq!(names, ["Human", "a#1#1", "a#2", "a#1#3", "#4", "exec:python3 bots..."]);
    }
}
