//! Sharing between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks `mutex`, even if its last holder panicked: one broken game must not stop the others.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
