//! `parlor advise` and `parlor review`.

mod advise;
mod review;
