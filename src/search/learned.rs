//! Alpha-beta search with a learned value.
