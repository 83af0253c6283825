//! `parlor solve`.
