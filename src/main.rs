//! The `parlor` command.

fn main() -> std::process::ExitCode {
    parlor::App::from(parlor::Registry::built_in()).run()
}
