//! The native half of the Python package. `parlor/_parlor.pyi` describes it, and the typed Python
//! around it is what users call.

mod abilities;
mod agent;
mod arrays;
mod batch;
mod encoded;
mod errors;
mod files;
mod game;
mod interpreter;
mod json;
mod objects;
mod operations;
mod player;
#[cfg(unix)]
mod processes;
mod registry;
mod rules;
mod waiting;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `parlor` command, and returns its exit status.
#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>, importer: Py<PyAny>) -> u8 {
    errors::print_tracebacks();
    let games = files::importing(parlor::Registry::built_in(), importer);
    py.detach(|| parlor::App::from(games).run_with(arguments))
}

#[pymodule]
fn _parlor(module: &Bound<PyModule>) -> PyResult<()> {
    #[cfg(unix)]
    processes::FORKER.install();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_function(wrap_pyfunction!(interpreter::prepare_exit, module)?)?;
    module.add_function(wrap_pyfunction!(operations::is_switch, module)?)?;
    module.add_function(wrap_pyfunction!(objects::copy::deep_copy, module)?)?;
    module.add_function(wrap_pyfunction!(objects::copy::is_value, module)?)?;
    module.add_function(wrap_pyfunction!(objects::text::to_json, module)?)?;
    module.add_class::<registry::Registry>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<game::Match>()?;
    module.add_class::<player::Player>()?;
    module.add_class::<encoded::Encoding>()?;
    module.add_class::<encoded::Environment>()?;
    module.add_class::<batch::Batch>()
}
