//! `parlor play` and `parlor list`.

mod list;

use crate::bots::{games, run_with_input};
use crate::support::{Sandbox, repository};

/// Plays with `input` typed, and returns the screen and the transcript.
fn play(sandbox: &Sandbox, arguments: &str, input: impl AsRef<[u8]>) -> (String, String) {
    let output = run_with_input(sandbox, &format!("play {arguments} --out game"), input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let transcript = sandbox.read("game/transcript.txt");
    std::fs::remove_dir_all(sandbox.path("game")).unwrap();
    (String::from_utf8(output.stdout).unwrap(), transcript)
}

/// In Coyote: calls whenever it can, and otherwise opens with 1.
fn always_calling() -> String {
    "c\n1\n".repeat(100)
}

#[test]
fn a_seed_gives_the_stored_transcript_whatever_else_is_typed() {
    let stored = std::fs::read_to_string(repository("tests/fixtures/transcript/v1.txt")).unwrap();
    let arguments = "coyote:players=3,lives=1,max_bid=20 random --seed 3 --seat 1";
    for input in [always_calling(), "hint\r\nHELP\n\nshow\n  C \r\n1\n".repeat(5)] {
        assert_eq!(play(&Sandbox::new(), arguments, input).1, stored);
    }
}

#[test]
fn every_game_has_help_gives_reasons_and_can_be_left() {
    let sandbox = Sandbox::new();
    for game in games(&sandbox) {
        for last in [&b" Quit \n--1\n"[..], b""] {
            let input = [b"help\n--1\n\xff\xfe\n", last].concat();
            let (screen, transcript) = play(&sandbox, &format!("{game} random --seed 2"), input);
            assert_eq!(screen.matches("Try again: ").count(), 2, "{screen}");
            assert!(screen.contains("not UTF-8") && screen.contains("You left"), "{screen}");
            assert!(!screen.contains('\x1b'), "a pipe gets no colours");
            assert!(transcript.ends_with("result: left early\n"), "{transcript}");
        }
    }
}

#[test]
fn a_hint_is_steady_and_can_be_typed() {
    let (sandbox, arguments) = (Sandbox::new(), "kuhn random --seed 1");
    let (screen, _) = play(&sandbox, arguments, "hint\nhint\n");
    let hints: Vec<_> = screen.lines().filter_map(|line| line.split_once("would play ")).collect();
    assert!(hints.len() == 2 && hints[0] == hints[1], "{screen}");
    assert!(!play(&sandbox, arguments, hints[0].1).0.contains("Try again"));
}

#[test]
fn the_own_card_and_the_seed_stay_off_the_screen_until_the_end() {
    let (screen, transcript) = play(&Sandbox::new(), "coyote random --seed 987654", "show\n");
    let (during, after) = screen.split_once("You left").unwrap();
    assert!(transcript.contains("Round 1: Human [") && !during.contains("Round 1: Human ["));
    assert!(after.contains("987654") && !during.contains("987654"));
}

#[test]
fn agents_repeat_round_the_table_and_play_on_without_the_person() {
    let arguments = "coyote:players=5,lives=1 a=random b=random --seat 2 --name Kim --seed 1";
    let (screen, transcript) = play(&Sandbox::new(), arguments, "140\nc\n".repeat(9));
    assert!(screen.contains("You are Kim, in seat 2.\nAt the table: a#0, b#1, Kim, a#3, b#4."));
    let (_, without_kim) = screen.split_once("Kim is out.").unwrap();
    assert!(without_kim.contains(" bids ") && without_kim.contains("You lose, in place"));
    assert!(transcript.contains("result: finished"));
}

#[test]
fn beliefs_are_saved_and_shown_only_on_request_after_the_game() {
    let (sandbox, arguments) = (Sandbox::new(), "rps:rounds=3 bluffer --seed 1");
    let (plain, transcript) = play(&sandbox, arguments, "r\n".repeat(3));
    let (explained, _) = play(&sandbox, &format!("{arguments} --explain"), "r\n".repeat(3));
    let (during, after) = explained.split_once("What the agents believed").unwrap();
    let beliefs: Vec<_> = transcript.lines().filter(|line| line.contains("[bluffer: ")).collect();
    assert!(beliefs.len() >= 3 && beliefs.iter().all(|belief| after.contains(belief)));
    assert!(beliefs[0].contains("predicted frequencies") && transcript.contains("Bluff rate"));
    assert!(!plain.contains("[bluffer: ") && !during.contains("[bluffer: "));
}

#[test]
fn bad_requests_are_refused_before_a_folder_is_made() {
    let sandbox = Sandbox::new();
    sandbox.refused("play kuhn --seat 2", "from 0 to 1");
    sandbox.refused("play kuhn random random", "at most 1");
    sandbox.refused("play kuhn randon", "did you mean 'random'?");
    assert!(!sandbox.path("runs").exists());
    sandbox.ok("play kuhn random --out game");
    sandbox.refused("play kuhn random --out game", "not empty");
}

#[cfg(unix)]
#[test]
fn a_forfeit_ends_a_game_for_two_and_is_told_after_a_larger_one() {
    let (sandbox, bot) = (crate::bots::with_unruly_bot(), "'bot=exec:sh unruly.sh illegal'");
    let (screen, _) = play(&sandbox, &format!("kuhn {bot} --seat 1"), "");
    assert!(screen.contains("bot forfeits: illegal move") && screen.contains("You win by forfeit"));
    let arguments = format!("coyote:players=3 {bot} random --seat 2 --seed 1");
    let (screen, transcript) = play(&sandbox, &arguments, always_calling());
    assert!(screen.find("bot forfeits").unwrap() > screen.rfind("is out").unwrap());
    assert!(transcript.find("bot forfeits").unwrap() < transcript.find("is out").unwrap());
}

#[cfg(unix)]
#[test]
fn ctrl_c_at_the_prompt_saves_the_game() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    let mut command = sandbox.command("play kuhn random --out game");
    let screen = std::fs::File::create(sandbox.path("screen")).unwrap();
    command.stdin(Stdio::piped()).stdout(screen).stderr(Stdio::null());
    let mut game = command.spawn().unwrap();
    let _keyboard = game.stdin.take();
    crate::bots::wait_until("the prompt shows", || sandbox.read("screen").ends_with("> "));
    let files = std::fs::read_dir(sandbox.path("game")).unwrap();
    let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert_eq!(bytes, 0, "nothing can be read of a game that is on");
    kill_process(Pid::from_child(&game), Signal::INT).unwrap();
    assert_eq!(game.wait().unwrap().code(), Some(130));
    assert!(sandbox.read("game/transcript.txt").ends_with("result: left early\n"));
}
