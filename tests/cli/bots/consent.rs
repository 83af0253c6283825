//! A stored command runs only if this user typed it, or agrees to it.

use super::secrets::{FIRST, with_first_bot};
use crate::support::Sandbox;

/// A finished run in `run`, whose bot this user never typed. It leaves `ran` if it is started.
fn with_a_strangers_run(game: &str) -> Sandbox {
    let sandbox = with_first_bot();
    sandbox.write("theirs.py", format!("open('ran', 'w')\n{}", sandbox.read("first.py")));
    let line = format!("tournament {game} 'exec:python3 theirs.py' random --games 2 --out run");
    let output = sandbox.command(&line).env("XDG_STATE_HOME", sandbox.path("stranger")).output();
    assert!(output.unwrap().status.success());
    std::fs::remove_file(sandbox.path("ran")).unwrap();
    sandbox
}

#[test]
fn a_strangers_command_is_shown_and_runs_only_with_consent() {
    for game in ["kuhn", "'{kuhn,leduc}'"] {
        let sandbox = with_a_strangers_run(game);
        for words in [
            "--resume --out run".to_owned(),
            "--resume --accept-changes --out run".to_owned(),
            "--extend --games 4 --out run".to_owned(),
            format!("--extend --add {FIRST} --out run"),
            "--config run/config.toml".to_owned(),
        ] {
            let advice = "`python3 theirs.py`; if you trust that, add --trust";
            sandbox.refused(&format!("tournament {words}"), advice);
        }
        if game == "kuhn" {
            sandbox.ok("replay run 1");
            sandbox.ok("merge run --out merged");
        }
        assert!(!sandbox.path("ran").exists());
        sandbox.ok("tournament --extend --games 4 --out run --trust");
        sandbox.ok("tournament --extend --games 6 --out run");
        assert!(sandbox.path("ran").exists());
    }
}

#[test]
fn consent_does_not_cover_another_folder_or_other_files() {
    let sandbox = with_first_bot();
    sandbox.ok(&format!("tournament kuhn {FIRST} random --games 2 --out run"));
    std::fs::create_dir(sandbox.path("theirs")).unwrap();
    sandbox.write("theirs/first.py", sandbox.read("first.py"));
    let mut elsewhere = sandbox.command("tournament --resume --out ../run");
    let said = elsewhere.current_dir(sandbox.path("theirs")).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&said).contains("add --trust"));
    sandbox.write("first.py", "print('another program')");
    sandbox.refused("tournament --config run/config.toml", "whose files have changed");
}

#[test]
fn a_config_that_the_user_wrote_counts_as_typed_and_a_stored_one_hides_nothing() {
    let sandbox = with_first_bot();
    sandbox.write(
        "mine.toml",
        "game = 'kuhn'\ngames = 2\nagents = ['exec:python3 first.py', 'random']",
    );
    sandbox.ok("tournament --config mine.toml --out run");
    sandbox.ok("tournament --config mine.toml --resume --out run");
    sandbox.ok("tournament --resume --out run");
    sandbox
        .write("run/config.toml", "game = 'kuhn'\nagents = [\"a={exec,x}:\\u001b[2Kb\", 'random']");
    sandbox.refused("tournament --config run/config.toml", r"`\u{1b}[2Kb`");
}

#[test]
fn at_a_terminal_the_user_is_asked() {
    const TYPIST: &str = "
import os, pty, subprocess, sys
ours, theirs = pty.openpty()
child = subprocess.Popen(sys.argv[2:], stdin=theirs, stderr=theirs, stdout=subprocess.DEVNULL)
os.close(theirs)
seen = b''
while b'[y/N]' not in seen:
    seen += os.read(ours, 1000)
os.write(ours, sys.argv[1].encode() + b'\\n')
print(seen.decode())
sys.exit(child.wait())";
    let sandbox = with_a_strangers_run("kuhn");
    for (answer, status) in [("", 2), ("y", 0)] {
        let parlor = sandbox.command("tournament --resume --out run");
        let mut typist = std::process::Command::new("python3");
        typist.args(["-c", TYPIST, answer]).arg(parlor.get_program()).args(parlor.get_args());
        typist.current_dir(sandbox.path("")).env("XDG_STATE_HOME", sandbox.path("state"));
        let output = typist.output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("python3 theirs.py"));
        assert_eq!(
            (output.status.code(), sandbox.path("ran").exists()),
            (Some(status), status == 0)
        );
    }
}
