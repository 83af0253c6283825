//! Bad input is refused in one line, before any work.

use super::{model, with_tiny};
use crate::support::Sandbox;

#[test]
fn bad_names_and_flags_are_refused() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("train coyot", "did you mean 'coyote'?"),
        ("train coyote:playrs=3", "did you mean 'players'?"),
        ("train coyote:players=11", "from 2 to 10"),
        ("train coyote:deck=1+2+3", "too small"),
        ("train coyote --preset clasic", "did you mean 'classic'?"),
        ("train coyote:players=7 --preset classic", "up to 6 players"),
        ("train coyote --iterations 0", "iterations = 0 is out of range"),
        ("train coyote --minutes -1", "out of range"),
        ("train coyote --minutes nan", "out of range"),
        ("train coyote --config absent.toml", "cannot read the config absent.toml"),
    ] {
        sandbox.refused(line, cause);
    }
    assert!(!sandbox.path("runs").exists());
}

#[test]
fn bad_configs_are_refused() {
    let sandbox = Sandbox::new();
    for (config, cause) in [
        ("sample = 10", "did you mean 'samples'?"),
        ("[advantage]\nsharpnes = 2", "did you mean 'sharpness'?"),
        ("advantage.sharpness = 'high'", "a number, or [start, end]"),
        ("learner = 'deepcfr'", "did you mean 'deep-cfr'?"),
        ("encoding = 'reeder'", "did you mean 'reader'?"),
        ("network.dropout = 1.5", "from 0 to 0.9"),
        ("network.hidden = [1000000]", "from 1 to 2048"),
        ("advantage.buffer = 100000000", "GiB"),
        ("league.opponents = ['margn']", "did you mean 'margin'?"),
        ("league.opponents = []", "no opponents"),
        ("tables = ['players=1']", "tables"),
        ("iterations = 5\nminutes = 5", "keep one"),
        ("version = 2", "upgrade parlor"),
        ("samples = ", "line 1"),
    ] {
        sandbox.write("bad.toml", config);
        sandbox.refused("train coyote --config bad.toml", cause);
    }
    assert!(!sandbox.path("runs").exists());
}

#[test]
fn taken_folders_and_bad_models_are_refused() {
    let sandbox = with_tiny("", "");
    let line = "train kuhn --config tiny.toml --iterations 1";
    sandbox.ok(&format!("{line} --out a"));
    sandbox.refused(&format!("{line} --out a"), "not empty");
    sandbox.refused(&format!("{line} --out tiny.toml/a"), "cannot write");
    sandbox.write("cut.safetensors", &model(&sandbox, "a")[..700]);
    for (game, file, cause) in [
        ("kuhn", "absent.safetensors", "cannot read the model"),
        ("kuhn", "cut.safetensors", "cut off"),
        ("kuhn", "a/checkpoint.safetensors", "not a Parlor model"),
        ("coyote", "a/model.safetensors", "plays kuhn, not coyote"),
        ("rps", "a/model.safetensors", "plays kuhn, not rps"),
    ] {
        sandbox.refused(&format!("tournament {game} model:{file} random"), cause);
    }
}
