//! `parlor scout`, `parlor exploit --method search`, and `champion`'s options.

mod scout;
mod search;
