//! `parlor bots`.
