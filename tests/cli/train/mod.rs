//! `parlor train`.
