//! Ctrl-C, SIGTERM and a hang-up.

use super::console::note;
use crate::base::job::Job;

/// From now on the first signal cancels `job`, and a second one ends the process at once.
pub(crate) fn cancel_on_signal(job: &Job) {
    let job = job.clone();
    on_signal(move || {
        if job.is_cancelled() {
            std::process::exit(130);
        }
        // The note comes first, so that it cannot follow the job's last words.
        note("Stopping. Press Ctrl-C again to quit without saving.");
        job.cancel();
    });
}

/// For commands that have nothing to save.
pub(crate) fn exit_on_signal() {
    on_signal(|| std::process::exit(130));
}

fn on_signal(handler: impl FnMut() + Send + 'static) {
    // `nohup` starts us with hang-ups ignored, and they must stay so.
    let outlives_terminal = ignore_hang_ups();
    // This fails only if a handler is set already.
    let _ = ctrlc::set_handler(handler);
    if outlives_terminal {
        ignore_hang_ups();
    }
}

/// Returns whether they were ignored already.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call tells whether a signal is ignored")]
fn ignore_hang_ups() -> bool {
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_ups() -> bool {
    false
}
