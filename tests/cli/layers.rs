//! Imports run one way, as docs/architecture.md says.

use std::path::Path;

use crate::support::repository;

const LAYERS: &[&[&str]] = &[
    &["base", "stats"],
    &["game", "agent", "report"],
    &["search", "solve", "nn", "protocol"],
    &["games", "lobby"],
    &["arena"],
    &["train"],
    &["scout", "encoded"],
    &["registry"],
    &["ops"],
    &["play"],
    &["cli", "serve", "workloads"],
];

/// The code under `path`, without its tests, which may use any game.
fn code(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return String::new();
    }
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()
}

#[test]
fn no_module_imports_from_a_later_layer() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        for module in *layer {
            let code = code(&repository(&format!("src/{module}")));
            assert!(!code.is_empty(), "{module} has moved");
            for later in LAYERS[depth + 1..].concat() {
                assert!(!code.contains(&format!("crate::{later}::")), "{module} imports {later}");
            }
        }
    }
}
