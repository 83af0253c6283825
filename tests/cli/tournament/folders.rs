//! A run's folder: links in it, and runs that start together.

use std::os::unix::fs::symlink;
use std::process::Stdio;

use super::BOT;
use crate::support::Sandbox;

#[test]
fn nothing_is_written_through_a_link() {
    let files = [".lock", "games.csv", "bot-bot.log", "report.html", "standings.csv.partial"];
    for name in files.into_iter().chain(["config.toml.partial"]) {
        for is_symbolic in [true, false] {
            let sandbox = Sandbox::new();
            sandbox.write("bot.py", format!("import sys; print('hi', file=sys.stderr){BOT}"));
            sandbox.ok("tournament kuhn 'bot=exec:python3 bot.py 0 -1' random --games 2 --out run");
            // A log, so that it passes for any of the files.
            let mine = sandbox.read("run/games.csv");
            sandbox.write("mine", &mine);
            let link = sandbox.path(&format!("run/{name}"));
            let _ = std::fs::remove_file(&link);
            match is_symbolic {
                true => symlink("../mine", link).unwrap(),
                false => std::fs::hard_link(sandbox.path("mine"), link).unwrap(),
            }
            let output = sandbox.run("tournament --extend --games 4 --out run");
            let is_refused = String::from_utf8_lossy(&output.stderr).contains("is a link");
            assert!(output.status.success() || is_symbolic && is_refused, "{name}: {output:?}");
            assert_eq!(sandbox.read("mine"), mine, "{name}");
        }
    }
}

#[test]
fn a_linked_subfolder_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament '{kuhn,leduc}' random random --games 2 --out run");
    std::fs::rename(sandbox.path("run/1-kuhn"), sandbox.path("mine")).unwrap();
    symlink("../mine", sandbox.path("run/1-kuhn")).unwrap();
    sandbox.refused("tournament --extend --games 4 --out run", "run/1-kuhn is a link");
}

#[test]
fn runs_that_start_together_each_get_a_folder_and_a_refused_one_leaves_none() {
    let sandbox = Sandbox::new();
    sandbox.refused("tournament kuhn randon random", "did you mean");
    assert!(!sandbox.path("runs").exists());
    for line in ["tournament kuhn solver random --games 2", "solve kuhn --iterations 10"] {
        let start = |_| sandbox.command(line).stdout(Stdio::null()).spawn().unwrap();
        let runs: Vec<_> = (0..6).map(start).collect();
        assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()), "{line}");
    }
    assert_eq!(sandbox.path("runs").read_dir().unwrap().count(), 12);
}

#[test]
fn merging_keeps_few_files_open() {
    let sandbox = Sandbox::new();
    let line = "tournament kuhn random raiser --games 60";
    sandbox.ok(&format!("{line} --out whole"));
    for shard in 1..=24 {
        sandbox.ok(&format!("{line} --shard {shard}/24 --threads 1 --out shard-{shard}"));
    }
    let mut merge = std::process::Command::new("sh");
    let script = "ulimit -n 16; exec \"$0\" merge shard-* --out joined";
    merge.args(["-c", script, env!("CARGO_BIN_EXE_parlor")]).current_dir(sandbox.path(""));
    assert!(merge.output().unwrap().status.success());
    assert_eq!(sandbox.read("joined/games.csv"), sandbox.read("whole/games.csv"));
}
