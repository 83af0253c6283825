//! Studying an opponent.
