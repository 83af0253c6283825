//! Rayon behind `dyn`, so that its large generic code is compiled once, and not for every game.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::base::sync::lock;

/// `work(index)` for each index below `count`, in order. Each is a task of its own.
pub(super) fn each<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    run_each(count, &|index| *lock(&results[index]) = Some(work(index)));
    results.iter().filter_map(|result| lock(result).take()).collect()
}

fn run_each(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}

/// As [`rayon::join`].
pub(super) fn both<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    let (mut one, mut other) = (None, None);
    run_both(Box::new(|| one = Some(first())), Box::new(|| other = Some(second())));
    one.zip(other).expect("both have run")
}

type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

fn run_both(first: Task, second: Task) {
    rayon::join(first, second);
}
