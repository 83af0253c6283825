//! `parlor tournament`.
