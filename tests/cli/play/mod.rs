//! `parlor play`.
