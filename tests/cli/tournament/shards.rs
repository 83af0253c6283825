//! `--shard` and `parlor merge`.

use super::assert_same_files;
use crate::support::Sandbox;

#[test]
fn merged_shards_equal_a_single_run() {
    for line in [
        "tournament coyote:players=4 random '+a,b=sampler' margin --games 90",
        "tournament werewolf random logic random --format gauntlet --games 40",
        "tournament kuhn random raiser --games 2",
    ] {
        let sandbox = Sandbox::new();
        let whole = sandbox.ok(&format!("{line} --out whole"));
        for shard in 1..=3 {
            sandbox.ok(&format!("{line} --shard {shard}/3 --out s{shard}"));
        }
        assert_eq!(sandbox.ok("merge s3 s1 s2 --out joined"), whole.replace("whole", "joined"));
        assert_same_files(&sandbox, "whole", "joined");
    }
}

#[test]
fn gaps_duplicates_and_mismatches_are_refused() {
    let sandbox = Sandbox::new();
    for flags in ["1/2 --out a", "2/2 --out b", "2/2 --seed 1 --out seed", "2/3 --out third"] {
        sandbox.ok(&format!("tournament kuhn random raiser --games 20 --shard {flags}"));
    }
    sandbox.refused("merge a --out all", "shard 2/2 is missing");
    sandbox.refused("merge a b a --out all", "shard 1/2 is given twice");
    sandbox.refused("merge a seed --out all", "seed is 1 instead of 0");
    sandbox.refused("merge a third --out all", "one of 3 instead of 2");
    sandbox.refused("merge a nowhere --out all", "no tournament in nowhere");
    sandbox.refused("merge a b --out a", "not empty");
    let log = sandbox.read("b/games.csv");
    sandbox.write("b/games.csv", &log[..log.len() - 2]);
    sandbox.refused("merge a b --out all", "unfinished");
    sandbox.ok("tournament --resume --out b");
    sandbox.ok("merge a b --out all");
    sandbox.ok("replay b 3");
    sandbox.refused("replay b 5", "another shard");
}

#[test]
fn shards_of_two_releases_are_joined_only_if_the_agents_play_alike() {
    let sandbox = Sandbox::new();
    let line = "tournament coyote:players=2 a=minimax random --games 8";
    sandbox.ok(&format!("{line} --shard 1/2 --out new"));
    sandbox.ok(&format!("{line} --shard 2/2 --out old"));
    let config = sandbox.read("old/config.toml").replace(env!("CARGO_PKG_VERSION"), "0.0.1");
    let config = config.replace("minimax:depth=8,", "minimax:");
    sandbox.write("old/config.toml", &config);
    let said = sandbox.run("merge old new");
    assert!(said.status.success() && String::from_utf8_lossy(&said.stderr).contains("0.0.1"));

    // As if that release's `minimax` had played at random.
    sandbox.ok(&format!("{} --shard 2/2 --out other", line.replace("minimax", "random")));
    sandbox.write("other/config.toml", &config);
    sandbox.refused("merge new other", "release 0.0.1: a now plays differently");
}
