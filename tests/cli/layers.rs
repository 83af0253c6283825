//! Imports run one way, as docs/architecture.md says.

use std::path::Path;

use crate::support::repository;

const LAYERS: &[&[&str]] = &[
    &["base", "stats"],
    &["game", "agent", "report"],
    &["search", "solve", "nn", "protocol"],
    &["lobby"],
    &["arena", "conformance"],
    &["train"],
    &["registry"],
    &["scout"],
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
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The top-level modules that `code` names, by any path from `crate::`, however it is grouped.
fn imported(code: &str) -> Vec<&str> {
    let first_word =
        |path| str::trim_start(path).split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let mut modules = Vec::new();
    for path in code.split("crate::").skip(1) {
        modules.extend(first_word(path));
        let mut depth = 0;
        for (index, character) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') => modules.extend(first_word(&path[index + 1..])),
                _ => {}
            }
        }
    }
    modules.retain(|module| !module.is_empty());
    modules
}

#[test]
fn every_form_of_import_is_seen() {
    assert_eq!(imported("use crate::report;"), ["report"]);
    assert_eq!(imported("let x = crate::train::run(a, b);"), ["train"]);
    assert_eq!(
        imported("use crate::{\n    base::{job, rng},\n    cli,\n};\nuse std::{a, b};"),
        ["base", "cli"]
    );
}

#[test]
fn no_module_imports_from_a_later_layer() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        for module in *layer {
            let code = code(&repository(&format!("engine/src/{module}")));
            assert!(!code.is_empty(), "{module} has moved");
            let later = LAYERS[depth + 1..].concat();
            let wrong: Vec<_> =
                imported(&code).into_iter().filter(|name| later.contains(name)).collect();
            assert!(wrong.is_empty(), "{module} imports {wrong:?}");
        }
    }
}

#[test]
fn every_module_has_a_layer() {
    for entry in repository("engine/src").read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let is_placed = LAYERS.concat().contains(&name.as_str());
        assert!(is_placed || ["lib.rs", "testing.rs"].contains(&name.as_str()), "{name}");
    }
}
