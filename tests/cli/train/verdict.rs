//! What a finished training says of its model.

use parlor::{Error, Event, Job, Registry, ops::training};

use super::{log, number, rows, with_tiny};
use crate::support::Sandbox;

#[test]
fn every_output_tells_strangers_from_opponents_that_were_trained_against() {
    let sandbox = Sandbox::new();
    let line =
        "train coyote --iterations 1 --set evaluation.games=6 --set evaluation.closing_games=6";
    let summary = sandbox.json(&format!("{line} --out a"));
    let marks = summary["gauntlet"].as_array().unwrap().iter();
    let marks: Vec<_> =
        marks.map(|row| format!("{} {}", row["opponent"], row["trained_against"])).collect();
    assert!(marks[..3].iter().all(|mark| mark.ends_with("true")), "{marks:?}");
    assert_eq!(marks[5], "\"trapper\" false");

    // The same agent under another name is no stranger, and its other options are.
    let others = "--set evaluation.opponents=[same=margin:margin=5,other=margin:margin=9]";
    let text = sandbox.ok(&format!("{line} {others} --out b"));
    let starts: Vec<Vec<_>> =
        text.lines().map(|line| line.split_whitespace().take(2).collect()).collect();
    assert!(
        starts.contains(&vec!["same", "yes"]) && starts.contains(&vec!["other", "no"]),
        "{text}"
    );
    let sheet = rows(&sandbox, "b/gauntlet.csv");
    assert_eq!([&sheet[0]["trained_against"], &sheet[1]["trained_against"]], ["true", "false"]);
    let report = sandbox.read("b/report.html");
    assert!(report.contains("same (trained against)") && !report.contains("other (trained"));
}

#[test]
fn a_model_below_par_is_called_so() {
    let sandbox = with_tiny("", "");
    let line = "train coyote --config tiny.toml --iterations 1 --set evaluation.opponents=counter \
                --set evaluation.closing_games=120";
    let text = sandbox.ok(&format!("{line} --out a"));
    assert!(text.contains("below par against counter") && text.contains("par is 16.7%"), "{text}");
    assert!(!text.contains("Play it as") && sandbox.read("a/report.html").contains("below par"));
    let row = &rows(&sandbox, "a/gauntlet.csv")[0];
    assert!((number(row, "lead") - number(row, "win_rate") + 1.0 / 6.0).abs() < 1e-8);

    let text = sandbox.ok("train coyote --init learned --iterations 1 --set samples=20 \
         --set optimizer.learning_rate=0 --set evaluation.opponents=sampler \
         --set evaluation.games=6 --set evaluation.closing_games=120");
    assert!(text.contains("Play it as") && !text.contains("below par"), "{text}");
}

#[test]
fn two_opponents_with_one_label_are_kept_apart() {
    let sandbox = with_tiny("", "");
    let line = "train leduc --config tiny.toml --iterations 1 --set evaluation.games=200";
    sandbox
        .ok(&format!("{line} --out a --set evaluation.opponents=[x=random,x=raiser,model=caller]"));
    sandbox.ok(&format!("{line} --out b --set evaluation.opponents=[random,raiser,caller]"));
    let (same, apart) = (log(&sandbox, "a"), log(&sandbox, "b"));
    assert!(same[0].join(",").contains("win_rate_x,win_rate_x#2,win_rate_model#2"), "{same:?}");
    assert_eq!(same[1], apart[1]);
}

#[test]
fn a_stop_just_after_the_closing_gauntlet_stores_no_result() {
    let sandbox = with_tiny("", "");
    let mut settings = training::Settings::new("leduc");
    (settings.config, settings.out) = (Some(sandbox.path("tiny.toml")), Some(sandbox.path("a")));
    settings.iterations = Some(1);
    let job = Job::new().observer(|event| {
        if matches!(event, Event::Finished(progress) if progress.task == "playing") {
            Job::current().cancel();
        }
    });
    let outcome = training::run(&Registry::built_in(), &settings, &job);
    assert!(matches!(outcome, Err(Error::Interrupted(_))), "{outcome:?}");
    assert!(!sandbox.path("a/summary.json").exists() && !sandbox.path("a/standings.csv").exists());
    let exact = sandbox.json("exploit leduc model:a/model.safetensors")["exploitability"].clone();
    assert_eq!(sandbox.json("train leduc --resume --out a")["exploitability"], exact);
}

#[test]
fn the_closing_report_adds_the_search_and_a_command_that_plays() {
    let sandbox = with_tiny("", "");
    let line = "train coyote:players=2,lives=1 --config tiny.toml --iterations 1 \
                --set evaluation.opponents='[\"counter\",\"margin\"]' --set evaluation.closing_games=200";
    let text = sandbox.ok(&format!("{line} --out a"));
    assert!(text.contains("with search, score %") && text.contains("all of them"), "{text}");
    assert!(sandbox.read("a/report.html").contains("With search"));
    assert_eq!(rows(&sandbox, "a/with_search.csv")[0]["opponent"], "counter");
    let command = text.lines().find_map(|line| line.strip_prefix("Play against it: parlor play "));
    let players = command.unwrap().replace('\'', "");
    assert!(players.ends_with(" champion:model=a/model.safetensors"), "{players}");
    sandbox.ok(&format!("tournament {players} counter --games 2 --out b"));

    // No search takes a model of rock-paper-scissors.
    let text = sandbox.ok("train rps --iterations 1 --set samples=20 --set evaluation.games=2 \
         --set evaluation.closing_games=60 --out c");
    assert!(!text.contains("search") && text.contains(" model:c/model.safetensors"), "{text}");
}
