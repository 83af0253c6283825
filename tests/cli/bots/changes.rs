//! A run pools no two programs or models under one label.

use super::secrets::{FIRST, with_first_bot};
use crate::support::{Sandbox, repository};

#[test]
fn a_changed_program_is_refused_unless_the_user_vouches_for_it() {
    let sandbox = with_first_bot();
    let line = format!("tournament kuhn {FIRST} random --games 4 --seed 1");
    sandbox.ok(&format!("{line} --out run"));
    sandbox.ok(&format!("{line} --shard 1/2 --out a"));
    sandbox.write("first.py", sandbox.read("first.py") + "# A comment.\n");
    for words in ["--resume", "--extend --games 8"] {
        sandbox.refused(&format!("tournament {words} --out run"), "first.py has changed");
    }
    sandbox.ok("tournament --extend --games 8 --accept-changes --out run");
    sandbox.ok("tournament --extend --games 12 --out run");
    sandbox.ok(&format!("{line} --shard 2/2 --out b"));
    sandbox.refused("merge a b", "another first.py");
    sandbox.ok("merge a b --accept-changes");
}

#[test]
fn a_file_that_the_bot_makes_is_no_part_of_it() {
    let sandbox = with_first_bot();
    sandbox.ok("tournament kuhn 'exec:python3 first.py --log=seeds' random --games 2 --out run");
    for games in [4, 6] {
        sandbox.ok(&format!("tournament --extend --games {games} --out run"));
    }
}

#[test]
fn a_model_in_an_option_counts_too() {
    let sandbox = Sandbox::new();
    let line = "tournament alchemize learned:nodes=5,model=now.safetensors random --games 4";
    let mut model = std::fs::read(repository("models/alchemize.safetensors")).unwrap();
    sandbox.write("now.safetensors", &model);
    sandbox.ok(&format!("{line} --shard 1/2 --out a"));
    model.push(0);
    sandbox.write("now.safetensors", model);
    sandbox.refused("tournament --resume --out a", "now.safetensors has changed");
}
