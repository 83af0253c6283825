//! Fitting rules to the decisions at which the adviser would have done better.
//!
//! A rule's merit is what its move would have gained, summed over all the decisions at which it
//! holds, the well played ones included. That is one step of policy improvement.

use std::{collections::BTreeMap, mem::discriminant};

use serde_json::Value;

use super::rule::{Condition, Facts, Rule, Test};
use crate::ops::record::rounded;

const MOST_TIPS: usize = 3;
/// The most facts that are tested, and the most values that they are tested against, in all.
const MOST_FACTS: usize = 100;
const MOST_VALUES: usize = 1000;
/// How many first conditions are tried with a second.
const BEAM: usize = 12;
/// Many rules are tried, so one must stand this many standard errors clear of no gain.
const CLEARANCE: f64 = 3.0;
/// A rule is preferred to one with a condition more, unless that gains this many times as much.
const SIMPLICITY: f64 = 1.5;
/// A tip that gains less than this share of the first is not worth typing.
const LEAST_SHARE: f64 = 0.05;
/// A fact is taken to decide an agent's move if it tells this much of it (Youden's J).
const DECISIVE: f64 = 0.8;
/// A fact with fewer bounds than this to choose from has been seen in all its values.
const FEW_BOUNDS: usize = 16;

/// One decision, as a rule sees it.
#[derive(Clone, Debug, Default)]
pub(super) struct Example {
    pub facts: Facts,
    /// What each move that a rule may order is worth beyond the one played.
    pub gains: Vec<(String, f64)>,
}

/// The gain of one order at each example where it matters, by the example's index.
type Gains = Vec<(usize, f64)>;
/// A condition, and whether it holds at each example.
type Column = (Condition, Vec<bool>);

/// The best rules, the best first. Each is for decisions that the earlier ones leave alone.
pub(super) fn fit(examples: &[&Example]) -> Vec<Rule> {
    let columns = columns(examples);
    let mut by_order = BTreeMap::<&str, Gains>::new();
    for (index, example) in examples.iter().enumerate() {
        for (order, gain) in example.gains.iter().filter(|(_, gain)| *gain != 0.0) {
            by_order.entry(order).or_default().push((index, *gain));
        }
    }
    let (mut rules, mut least) = (Vec::new(), 0.0);
    while rules.len() < MOST_TIPS {
        let each = by_order.iter().map(|(order, gains)| (order, best_conditions(gains, &columns)));
        let best = each.max_by(|a, b| a.1.0.total_cmp(&b.1.0)).filter(|best| best.1.0 > least);
        let Some((order, (merit, conditions))) = best else { break };
        let mut rule = Rule { conditions, order: (*order).to_owned() };
        rule.conditions.extend(limit(&rule, examples, &columns));
        let is_covered = |example: &Example| {
            rule.holds(&example.facts) && example.gains.iter().any(|it| it.0 == rule.order)
        };
        for (index, gain) in by_order.values_mut().flatten() {
            *gain = if is_covered(examples[*index]) { gain.min(0.0) } else { *gain };
        }
        least = f64::max(least, LEAST_SHARE * merit);
        rules.push(rule);
    }
    rules
}

/// A condition that keeps `rule` among the positions that were met. An agent that stops at some
/// figure shows nothing of what lies beyond, so one that stops too soon would be told never to stop.
fn limit(rule: &Rule, examples: &[&Example], columns: &[Column]) -> Option<Condition> {
    let gain = |index: usize| examples[index].gains.iter().find(|it| it.0 == rule.order);
    let open = (0..examples.len()).filter_map(|index| Some((index, gain(index)?.1)));
    let (obeying, differing): (Gains, Gains) = open.partition(|&(_, gain)| gain == 0.0);
    let share = |of: &Gains, holds: &[bool]| {
        of.iter().filter(|it| holds[it.0]).count() as f64 / of.len().max(1) as f64
    };
    let telling = |(_, holds): &Column| share(&differing, holds) - share(&obeying, holds);
    let stop = columns.iter().max_by(|a, b| telling(a).total_cmp(&telling(b)))?;
    let bounds = columns.iter().filter(|it| it.0.fact == stop.0.fact).count();
    let is_opposite = |it: &Condition| {
        it.fact == stop.0.fact && discriminant(&it.test) != discriminant(&stop.0.test)
    };
    if obeying.is_empty()
        || telling(stop) < DECISIVE
        || bounds < FEW_BOUNDS
        || rule.conditions.iter().any(is_opposite)
    {
        return None;
    }
    let changed = differing.iter().map(|it| &examples[it.0].facts).filter(|it| rule.holds(it));
    let met = changed.flatten().filter(|it| it.0 == stop.0.fact).filter_map(|it| it.1.as_f64());
    let test = match stop.0.test {
        Test::AtLeast(_) => Test::AtMost(rounded(met.reduce(f64::max)?)),
        Test::AtMost(_) => Test::AtLeast(rounded(met.reduce(f64::min)?)),
        Test::Is(_) => return None,
    };
    Some(Condition { fact: stop.0.fact.clone(), test })
}

/// The sum of the `gains`, less what luck could have added to it.
fn merit<'a>(gains: impl Iterator<Item = &'a (usize, f64)>) -> f64 {
    let add = |(sum, squares), (_, gain): &(usize, f64)| (sum + gain, squares + gain * gain);
    let (sum, squares): (f64, f64) = gains.fold((0.0, 0.0), add);
    sum - CLEARANCE * squares.sqrt()
}

/// Up to two conditions under which an order gains most, with its merit.
fn best_conditions(gains: &Gains, columns: &[Column]) -> (f64, Vec<Condition>) {
    let within = |gains: &Gains, (_, holds): &Column| -> Gains {
        gains.iter().copied().filter(|&(index, _)| holds[index]).collect()
    };
    let mut best = (merit(gains.iter()), Vec::new());
    let mut consider = |merit: f64, conditions: &[&Column]| {
        let merit = merit / SIMPLICITY.powi(conditions.len() as i32);
        if merit > best.0.max(0.0) {
            best = (merit, conditions.iter().map(|column| column.0.clone()).collect());
        }
    };
    let mut promising = Vec::new();
    for column in columns {
        let kept = within(gains, column);
        consider(merit(kept.iter()), &[column]);
        // A second condition may yet shut out most of the losses.
        promising.push((kept.iter().map(|it| it.1.max(it.1 / 4.0)).sum::<f64>(), column));
    }
    promising.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, first) in promising.into_iter().take(BEAM) {
        let kept = within(gains, first);
        for second in columns {
            consider(merit(kept.iter().filter(|&&(index, _)| second.1[index])), &[first, second]);
        }
    }
    best
}

/// The conditions to choose from. The shortest names come first, and so win a tie.
fn columns(examples: &[&Example]) -> Vec<Column> {
    let mut by_fact = BTreeMap::<(usize, &str), Vec<Option<&Value>>>::new();
    for (index, example) in examples.iter().enumerate() {
        for (name, value) in &example.facts {
            let values = by_fact.entry((name.len(), name));
            values.or_insert_with(|| vec![None; examples.len()])[index] = Some(value);
        }
    }
    let mut columns = Vec::new();
    by_fact.retain(|_, values| values.iter().any(|value| *value != values[0]));
    let most = MOST_VALUES / by_fact.len().clamp(1, MOST_FACTS);
    for ((_, fact), values) in by_fact.into_iter().take(MOST_FACTS) {
        for test in tests(values.iter().flatten().copied(), most) {
            let passes = |value: &Option<&Value>| value.is_some_and(|value| test.passes(value));
            let holds: Vec<bool> = values.iter().map(passes).collect();
            columns.push((Condition { fact: fact.to_owned(), test }, holds));
        }
    }
    columns
}

/// Bounds at up to `most` of the numbers, evenly spaced, and the commonest of the other `values`.
fn tests<'a>(values: impl Iterator<Item = &'a Value>, most: usize) -> Vec<Test> {
    let (mut numbers, mut others) = (Vec::new(), BTreeMap::new());
    for value in values {
        match value.as_f64() {
            Some(number) => numbers.push(rounded(number)),
            None => others.entry(value.to_string()).or_insert((0, value)).0 += 1,
        }
    }
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    let bounds = numbers.iter().copied().step_by(numbers.len() / most + 1);
    let mut others: Vec<_> = others.into_values().collect();
    others.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let equal = others.into_iter().take(most).map(|(_, value)| Test::Is(value.clone()));
    bounds.flat_map(|it| [Test::AtLeast(it), Test::AtMost(it)]).chain(equal).collect()
}
