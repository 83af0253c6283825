//! Games as arrays, for learners outside Parlor.
