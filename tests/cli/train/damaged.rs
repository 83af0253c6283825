//! A folder that a kill, a clean-up or an editor has left incomplete loses nothing more.

use std::fs;

use serde_json::{Value, json};

use super::stored::with_run;
use super::{model, with_tiny};
use crate::support::Sandbox;

const CHECKPOINT: &str = "run/checkpoint.safetensors";

fn change_header(sandbox: &Sandbox, change: impl Fn(&mut Value)) {
    let bytes = fs::read(sandbox.path(CHECKPOINT)).unwrap();
    let end = 8 + u64::from_le_bytes(bytes[..8].try_into().unwrap()) as usize;
    let mut header = serde_json::from_slice(&bytes[8..end]).unwrap();
    change(&mut header);
    let header = header.to_string().into_bytes();
    sandbox.write(CHECKPOINT, [&header.len().to_le_bytes()[..], &header, &bytes[end..]].concat());
}

#[test]
fn without_its_checkpoint_a_trained_run_is_refused_and_untouched() {
    let sandbox = with_tiny("", "");
    sandbox.ok("train kuhn --config tiny.toml --iterations 2 --out run");
    let before = (model(&sandbox, "run"), sandbox.read("run/training.csv"));
    fs::remove_file(sandbox.path(CHECKPOINT)).unwrap();
    sandbox.refused("train kuhn --resume --out run", "--init model:run/model.safetensors");
    assert!(before == (model(&sandbox, "run"), sandbox.read("run/training.csv")));
    fs::remove_file(sandbox.path("run/model.safetensors")).unwrap();
    sandbox.refused("train kuhn --resume --out run", "checkpoint.safetensors is missing");
    assert_eq!(sandbox.read("run/training.csv"), before.1);
}

#[test]
fn a_run_killed_at_any_step_of_its_start_resumes_to_the_same_model() {
    let sandbox = with_tiny("", "");
    let line = "train kuhn --config tiny.toml --iterations 2";
    sandbox.ok(&format!("{line} --out whole"));
    let (config, log) = (sandbox.read("whole/config.toml"), sandbox.read("whole/training.csv"));
    let steps = [
        (".lock", ""),
        ("config.toml.partial", &config[..40]),
        ("config.toml", &config),
        ("training.csv", log.split_inclusive('\n').next().unwrap()),
        ("checkpoint.safetensors.partial", "half"),
    ];
    for done in 0..=steps.len() {
        fs::create_dir(sandbox.path(&done.to_string())).unwrap();
        steps[..done]
            .iter()
            .for_each(|(name, text)| sandbox.write(&format!("{done}/{name}"), text));
        sandbox.ok(&format!("{line} --resume --out {done}"));
        assert!(model(&sandbox, &done.to_string()) == model(&sandbox, "whole"), "{done}");
    }
}

#[test]
fn any_changed_byte_of_a_checkpoint_is_refused() {
    let sandbox = with_tiny("", "");
    sandbox.ok("train kuhn --config tiny.toml --iterations 2 --out run");
    let whole = fs::read(sandbox.path(CHECKPOINT)).unwrap();
    for position in (0..whole.len()).step_by(whole.len() / 40) {
        let mut changed = whole.clone();
        changed[position] ^= 1;
        sandbox.write(CHECKPOINT, changed);
        sandbox.refused("train kuhn --resume --out run", "checkpoint.safetensors");
    }
    sandbox.write(CHECKPOINT, &whole[..whole.len() - 1]);
    sandbox.refused("train kuhn --resume --out run", "cut off");
    // Other inputs stop at 1 GiB, but a checkpoint is judged by its header alone.
    let file = fs::File::options().write(true).open(sandbox.path(CHECKPOINT)).unwrap();
    file.set_len(3 << 29).unwrap();
    sandbox.refused("train kuhn --resume --out run", &format!("should have {}", whole.len()));
}

/// Version 1 has no checksum, so each part must be checked for itself.
#[test]
fn an_old_checkpoint_with_impossible_parts_is_refused() {
    let line = "train coyote --resume --out run --iterations 3";
    for (key, value) in [
        ("seconds", "NaN"),
        ("games", "18446744073709551615"),
        ("iterations", "-1"),
        ("unlogged", "2,=1+1"),
        ("past", "1000000000000"),
    ] {
        let sandbox = with_run("v1-advantage");
        change_header(&sandbox, |header| header["__metadata__"][key] = value.into());
        sandbox.refused(line, "damaged");
    }
    let sandbox = with_run("v1-policy-gradient");
    change_header(&sandbox, |header| {
        // Without its last layer it is still a network, but of another shape.
        for name in ["averaged.1.weight", "averaged.1.bias"] {
            let tensor = header.as_object_mut().unwrap().remove(name).unwrap();
            header[format!("unused.{name}")] = json!(tensor);
        }
    });
    sandbox.refused(line, "'averaged.1.weight' is missing or has the wrong shape");
}
