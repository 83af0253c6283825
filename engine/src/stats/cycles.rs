//! Cycles in a relation such as "beats", which no rating can express.

use std::collections::VecDeque;

/// Shortest cycles among `count` agents, enough to name every agent that is in one.
/// Each agent in a cycle beats the next, and the last beats the first.
pub(crate) fn find_cycles(count: usize, beats: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let beaten: Vec<Vec<usize>> =
        (0..count).map(|a| (0..count).filter(|&b| a != b && beats(a, b)).collect()).collect();
    let mut cycles: Vec<Vec<usize>> = Vec::new();
    for start in 0..count {
        if !cycles.iter().any(|cycle| cycle.contains(&start)) {
            cycles.extend(shortest_cycle(&beaten, start));
        }
    }
    cycles
}

fn shortest_cycle(beaten: &[Vec<usize>], start: usize) -> Option<Vec<usize>> {
    let mut reached_from = vec![None; beaten.len()];
    let mut queue = VecDeque::from([start]);
    while let Some(agent) = queue.pop_front() {
        for &next in &beaten[agent] {
            if next == start {
                let mut cycle: Vec<_> =
                    std::iter::successors(Some(agent), |&step| reached_from[step]).collect();
                cycle.reverse();
                return Some(cycle);
            }
            if reached_from[next].is_none() {
                reached_from[next] = Some(agent);
                queue.push_back(next);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_true_cycle_is_found() {
        assert!(find_cycles(5, |a, b| a < b).is_empty());
        let ring = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 1)];
        assert_eq!(find_cycles(5, |a, b| ring.contains(&(a, b))), [[1, 2, 3, 4]]);
    }
}
