//! The time to start, and each bot's time for a move.

use super::with_unruly_bot;

/// The games that each of two bots forfeited.
fn forfeits(way: &str, flags: &str) -> [u64; 2] {
    let bots = format!("'a=exec:sh unruly.sh {way}' 'b=exec:sh unruly.sh {way}'");
    let line = format!("tournament rps:target=2,rounds=2 {bots} --games 2 --threads 1 {flags}");
    let summary = with_unruly_bot().json(&line);
    let standings = summary["standings"].as_array().unwrap();
    let row = |label: &str| standings.iter().find(|row| row["agent"] == label).unwrap();
    ["a", "b"].map(|label| row(label)["forfeits"].as_u64().unwrap())
}

#[test]
fn the_start_time_covers_a_process_s_first_move_and_no_other() {
    assert_eq!(forfeits("lazy", "--move-time 0.5"), [0, 0]);
    assert_eq!(forfeits("lazy", "--move-time 0.5 --start-time 0.2"), [1, 1]);
    assert_eq!(forfeits("slow", "--move-time 0.3").iter().sum::<u64>(), 2);
}

#[test]
fn a_bot_can_have_a_move_time_of_its_own() {
    assert_eq!(forfeits("slow", "--move-time 0.3 --move-time b=30"), [2, 0]);
}
