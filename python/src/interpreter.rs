//! Living with the interpreter: its threads, its forks and its exit.

use std::cell::OnceCell;
use std::mem;
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};
use std::time::{Duration, Instant};

#[cfg(not(unix))]
use pyo3::ffi::PyObject_CallObject;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{BoundObject, ffi};

/// How long the exit waits for threads that are freeing their `threading.local` values.
const EXIT_WAIT: Duration = Duration::from_secs(2);

/// Handing the GIL over costs as much as several calls. So a thread naps, for up to a turn, while
/// another makes `BUSY_CALLS` within a `MOMENT`.
const NAP: Duration = Duration::from_millis(2);
const NAPS_A_TURN: usize = 10;
const MOMENT: Duration = Duration::from_micros(30);
const BUSY_CALLS: usize = 2;

/// The last caller's `ThreadState`, and the calls of all threads.
static LAST_CALLER: AtomicUsize = AtomicUsize::new(0);
static CALLS: AtomicUsize = AtomicUsize::new(0);
static IS_EXITING: AtomicBool = AtomicBool::new(false);
static THREADS_LEAVING: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static THREAD_STATE: OnceCell<ThreadState> = const { OnceCell::new() };
}

#[cfg(unix)]
unsafe extern "C-unwind" {
    fn PyObject_CallObject(
        callable: *mut ffi::PyObject,
        arguments: *mut ffi::PyObject,
    ) -> *mut ffi::PyObject;
}

/// Calls code that is written in Python. Use this, and not PyO3's `call`.
///
/// Before 3.14, an exiting interpreter ends its other threads by unwinding their stacks, which
/// aborts the process at a Rust frame. Such a thread sleeps here instead, as it would in 3.14.
pub fn call<'py>(
    callable: &Bound<'py, PyAny>,
    arguments: impl IntoPyObject<'py, Target = PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
    struct SleepForEver;
    impl Drop for SleepForEver {
        fn drop(&mut self) {
            loop {
                std::thread::park();
            }
        }
    }
    let py = callable.py();
    let arguments = arguments.into_pyobject(py).map_err(Into::into)?.into_bound();
    let guard = SleepForEver;
    // SAFETY: this thread is attached, and both objects are alive.
    let returned = unsafe { PyObject_CallObject(callable.as_ptr(), arguments.as_ptr()) };
    mem::forget(guard);
    // SAFETY: the call gave a new reference, or else null and an exception.
    unsafe { Bound::from_owned_ptr_or_err(py, returned) }
}

/// Does `work` with the GIL, unless the interpreter is shutting down.
///
/// Python would take one of Parlor's threads for a new one each time, and forget its
/// `threading.local` values. So the thread keeps its state until it ends.
pub fn attach<T>(work: impl FnOnce(Python) -> T) -> Option<T> {
    let _ = THREAD_STATE.try_with(|state| state.get().map(ThreadState::wait_for_turn));
    // SAFETY: this may be called without the GIL.
    let is_new = unsafe { ffi::PyGILState_GetThisThreadState() }.is_null();
    Python::try_attach(|py| {
        if is_new {
            let _ = THREAD_STATE.try_with(|state| _ = state.get_or_init(|| ThreadState::keep(py)));
        }
        work(py)
    })
}

/// For `atexit`. From now on, a thread that ends leaves its state for the interpreter to free.
#[pyfunction]
pub fn prepare_exit(py: Python) {
    IS_EXITING.store(true, SeqCst);
    let began = Instant::now();
    py.detach(|| {
        while THREADS_LEAVING.load(SeqCst) > 0 && began.elapsed() < EXIT_WAIT {
            std::thread::sleep(Duration::from_millis(1));
        }
    });
}

/// One more claim on this thread's state, which Python frees when the last claim is released.
struct ThreadState(*mut ffi::PyThreadState);

impl ThreadState {
    /// This is no lock, so a thread that waits for something else holds nobody up.
    fn wait_for_turn(&self) {
        if LAST_CALLER.load(Relaxed) != self.0 as usize {
            for _ in 0..NAPS_A_TURN {
                if !is_python_busy() {
                    break;
                }
                std::thread::sleep(NAP);
            }
            LAST_CALLER.store(self.0 as usize, Relaxed);
        }
        CALLS.fetch_add(1, Relaxed);
    }

    fn keep(_: Python) -> Self {
        // SAFETY: the thread is attached already, so this only counts. `drop` undoes it.
        unsafe {
            ffi::PyGILState_Ensure();
            Self(ffi::PyGILState_GetThisThreadState())
        }
    }
}

/// Whether another thread calls Python again within moments.
fn is_python_busy() -> bool {
    let (calls, began) = (CALLS.load(Relaxed), Instant::now());
    while began.elapsed() < MOMENT {
        if CALLS.load(Relaxed).wrapping_sub(calls) >= BUSY_CALLS {
            return true;
        }
        std::hint::spin_loop();
    }
    false
}

impl Drop for ThreadState {
    fn drop(&mut self) {
        THREADS_LEAVING.fetch_add(1, SeqCst);
        // SAFETY: the release matches the claim in `keep`, on the same state, and keeps the GIL.
        unsafe {
            if !IS_EXITING.load(SeqCst) && ffi::PyGILState_GetThisThreadState() == self.0 {
                let release = ffi::PyGILState_STATE::PyGILState_LOCKED;
                Python::try_attach(|_| ffi::PyGILState_Release(release));
            }
        }
        THREADS_LEAVING.fetch_sub(1, SeqCst);
    }
}

/// A value that only the process that made it drops. After a fork, its threads are missing in the
/// child, and its bots still play for the parent.
pub struct ProcessOwned<T> {
    value: Option<T>,
    owner: u32,
}

impl<T> ProcessOwned<T> {
    pub fn new(value: T) -> Self {
        Self { value: Some(value), owner: std::process::id() }
    }
}

impl<T> Deref for ProcessOwned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.as_ref().expect("only `drop` takes it")
    }
}

impl<T> Drop for ProcessOwned<T> {
    fn drop(&mut self) {
        if self.owner != std::process::id() {
            mem::forget(self.value.take());
        }
    }
}
