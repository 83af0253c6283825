use std::collections::{BTreeMap, BTreeSet};

use super::*;

fn schedule(format: Format, agents: usize, seats: usize, games: u64) -> Schedule {
    Schedule::new(format, &[Size { agents, games }], seats, 0).unwrap()
}

fn blocks(schedule: &Schedule) -> impl Iterator<Item = Block> {
    (0..schedule.legs()).flat_map(move |leg| {
        (0..schedule.blocks_below(leg, u64::MAX)).map(move |position| schedule.block(leg, position))
    })
}

#[test]
fn a_round_robin_has_a_table_for_each_combination() {
    let schedule = schedule(Format::RoundRobin, 7, 3, 1);
    let table = |block: Block| block.line_up.into_iter().collect::<BTreeSet<_>>();
    let tables: BTreeSet<_> = blocks(&schedule).map(table).collect();
    assert_eq!((blocks(&schedule).count(), tables.len()), (35, 35));
    assert!(tables.iter().all(|table| table.len() == 3));
}

#[test]
fn seats_spare_seats_and_neighbours_are_balanced() {
    let schedule = schedule(Format::RoundRobin, 4, 6, 6 * 4000);
    let (mut seats, mut neighbours) = (BTreeMap::<_, i32>::new(), BTreeMap::<_, i32>::new());
    for block in blocks(&schedule) {
        for seat in 0..6 {
            (0..6).for_each(|turn| *seats.entry((block.agent(turn, seat), seat)).or_default() += 1);
            let pair = (block.agent(0, seat), block.agent(1, seat));
            *neighbours.entry(pair).or_default() += i32::from(pair.0 != pair.1);
        }
    }
    assert!(seats.len() == 24 && seats.values().all(|&games| games == 6000));
    // 13 of the 15 pairs of seats hold different agents, and 12 ordered pairs of agents share them.
    let expected = 24_000 * 13 / 15 / 12;
    for ((a, b), count) in neighbours {
        assert!(a == b || (count - expected).abs() < 150, "{a} before {b}: {count}");
    }
}

#[test]
fn spare_seats_stay_even_however_short_the_run() {
    for seats in 3..=12 {
        for agents in 2..seats {
            let schedule = schedule(Format::RoundRobin, agents, seats, 2000);
            let mut counts = vec![0; agents];
            for block in blocks(&schedule) {
                block.line_up.iter().for_each(|&agent| counts[usize::from(agent)] += 1);
                let spread = counts.iter().max().unwrap() - counts.iter().min().unwrap();
                assert!(spread <= 1, "{agents} agents at {seats} seats: {counts:?}");
            }
        }
    }
}

#[test]
fn shards_share_out_every_block_once_and_an_extension_renumbers_none() {
    let sizes = [(3, 10), (3, 14), (5, 18)].map(|(agents, games)| Size { agents, games });
    let key = |block: Block| (block.index, block.line_up.clone(), block.chance_seed(0));
    let mut extended = Schedule::new(Format::RoundRobin, &sizes, 2, 0).unwrap();
    let first = schedule(Format::RoundRobin, 3, 2, 10);
    assert!(blocks(&extended).take(15).map(key).eq(blocks(&first).map(key)));
    let deals: BTreeSet<_> = blocks(&extended).map(|block| block.chance_seed(0)).collect();
    assert_eq!((extended.tables(), deals.len()), (10, 90));
    for count in [2, 4, 100] {
        let mut indices = Vec::new();
        for number in 1..=count {
            extended.shard = Shard { number, count };
            for block in blocks(&extended) {
                let place = extended.place(block.game_number(1)).unwrap();
                assert_eq!(extended.block(place.leg, place.position).index, block.index);
                indices.push(block.index);
            }
        }
        indices.sort_unstable();
        assert!(indices.into_iter().eq(0..90));
    }
}
