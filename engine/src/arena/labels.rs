//! Labels that tell the agents apart.

use std::collections::HashSet;

use crate::base::text::{inert, one_line};

/// The labels on one line each, with `#2`, `#3`, ... after those that repeat.
pub(crate) fn distinct(labels: &[String]) -> Vec<String> {
    let mut taken = HashSet::new();
    let free = |label: &String| {
        let label = one_line(label);
        let copies = (2..).map(|copy| format!("{label}#{copy}"));
        std::iter::once(label.clone()).chain(copies).find(|name| taken.insert(inert(name)))
    };
    labels.iter().filter_map(free).collect()
}
