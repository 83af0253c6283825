//! `parlor sweep`.

use std::fs;

use super::{model, number, rows, stderr, with_tiny};
use crate::support::Sandbox;

const GRID: &str = "sweep leduc --config tiny.toml --iterations 3 \
                    --vary network.hidden=[4],[8,8] --vary learner=advantage,policy-gradient";
const FILES: [&str; 5] =
    ["runs.csv", "summary.csv", "differences.csv", "effects.csv", "report.html"];

#[test]
fn a_sweep_is_its_single_runs_and_its_intervals_are_over_their_closing_gauntlets() {
    let sandbox = with_tiny("", "");
    sandbox.ok(&format!("{GRID} --seeds 3 --seed 7 --set evaluation.closing_games=400 --out s"));
    let header = "network.hidden,learner,opponent,seeds,win_rate,win_rate_low,win_rate_high,";
    assert!(sandbox.read("s/summary.csv").starts_with(header));
    let (summary, runs) = (rows(&sandbox, "s/summary.csv"), rows(&sandbox, "s/runs.csv"));
    assert_eq!((summary.len(), runs.len()), (4, 12));
    assert_eq!([&summary[2]["network.hidden"], &summary[2]["learner"]], ["[8,8]", "advantage"]);

    let rates = [7, 8, 9].map(|seed| {
        let single = sandbox.json(&format!(
            "train leduc --config tiny.toml --iterations 3 --seed {seed} --out {seed} --set \
             learner=advantage --set network.hidden=[8,8] --set evaluation.closing_games=400"
        ));
        let (rate, run) = (single["gauntlet"][0]["win_rate"].as_f64().unwrap(), &runs[seed - 1]);
        assert!(
            model(&sandbox, &seed.to_string()) == model(&sandbox, &format!("s/{}", run["folder"]))
        );
        assert_eq!(number(run, "win_rate_random"), rate);
        rate
    });
    let mean = rates.iter().sum::<f64>() / 3.0;
    let error = (rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / 6.0).sqrt();
    assert!(error > 0.0 && (number(&summary[2], "win_rate") - mean).abs() < 1e-9);
    assert!((number(&summary[2], "win_rate_high") - mean - 4.3027 * error).abs() < 1e-6);
    let plot = sandbox.read("s/plots/exploitability.svg");
    assert_eq!(plot.matches("network.hidden=").count(), 4);
}

#[test]
fn a_stopped_sweep_given_more_seeds_trains_only_what_it_lacks() {
    let sandbox = with_tiny("", "");
    sandbox.ok(&format!("{GRID} --seeds 2 --out whole --threads 1"));
    sandbox.ok(&format!("{GRID} --seeds 1 --out s"));
    fs::remove_file(sandbox.path("s/variant-2-seed-0/summary.json")).unwrap();
    fs::remove_dir_all(sandbox.path("s/variant-4-seed-0")).unwrap();
    sandbox.refused(&format!("{GRID} --out s"), "not empty");
    assert_eq!(
        stderr(&sandbox, "sweep leduc --resume --seeds 2 --out s").matches("Run ").count(),
        6
    );
    assert_eq!(stderr(&sandbox, &format!("{GRID} --resume --out s")), "");
    for file in FILES {
        assert!(
            sandbox.read(&format!("s/{file}")) == sandbox.read(&format!("whole/{file}")),
            "{file}"
        );
    }
    for (flags, cause) in [
        ("--seeds 1", "has 2 seeds"),
        ("--vary samples=10,20", "leave out --vary"),
        ("--set samples=10", "200 as its 'samples', not 10"),
        ("--iterations 4", "length of 3 iterations"),
    ] {
        sandbox.refused(&format!("sweep leduc --resume --out s {flags}"), cause);
    }
    sandbox.ok("train leduc --resume --out s/variant-1-seed-0 --iterations 4");
    sandbox.refused("sweep leduc --resume --out s", "variant-1-seed-0");
}

#[test]
fn a_useful_rate_beats_none_and_a_tiny_change_is_luck() {
    let sandbox = with_tiny("", "");
    let line = "sweep kuhn --config tiny.toml --iterations 30 --seeds 4";
    let text = sandbox.ok(&format!("{line} --vary optimizer.learning_rate=0,0.02"));
    let finding = "Real: optimizer.learning_rate=0.02 beats optimizer.learning_rate=0 by";
    assert!(text.contains(finding), "{text}");
    let text = sandbox.ok(&format!("{line} --vary optimizer.learning_rate=0.02,0.0201"));
    assert!(text.contains("No difference") && !text.contains("Real"), "{text}");
}

#[test]
fn presets_configs_and_games_can_be_varied() {
    let sandbox = with_tiny("", "");
    sandbox.ok(
        "sweep leduc --vary config=tiny.toml --vary game=kuhn --iterations 1 --seeds 1 --out s \
         --vary preset=small-deep-cfr,small-advantage",
    );
    for (variant, learner) in [(1, "deep-cfr"), (2, "advantage")] {
        let config = sandbox.read(&format!("s/variant-{variant}-seed-0/config.toml"));
        let config: toml::Table = config.parse().unwrap();
        assert_eq!(
            [&config["game"], &config["learner"]].map(|x| x.as_str()),
            ["kuhn", learner].map(Some)
        );
        assert_eq!(config["samples"].as_integer(), Some(200));
    }
}

#[test]
fn a_run_that_diverges_is_reported_and_the_others_go_on() {
    let sandbox = with_tiny("", "");
    let output = sandbox.run(
        "sweep coyote --config tiny.toml --iterations 20 --seeds 1 --out s \
         --vary optimizer.learning_rate=1e8,0.001",
    );
    assert_eq!(output.status.code(), Some(1));
    assert!(sandbox.read("s/report.html").contains("diverged"));
    let summary = rows(&sandbox, "s/summary.csv");
    assert_eq!(
        [&summary[0]["seeds"], &summary[0]["win_rate"], &summary[1]["seeds"]],
        ["0", "", "1"]
    );
}

#[test]
fn a_wrong_grid_is_refused_before_any_training() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--vary sample=1,2", "did you mean 'samples'?"),
        ("--vary samples=100,0", "out of range"),
        ("--vary evaluation.opponents=random,solvr", "did you mean 'solver'?"),
        ("--vary samples=5,5", "twice"),
        ("--vary samples=5 --vary samples=6", "twice"),
        ("--vary samples=,", "list of values"),
        ("--vary seed=1,2", "--seeds"),
        ("--vary iterations=1,2 --minutes 1", "keep one"),
        ("--vary game=kuhn,coyote", "sweep them apart"),
        ("--vary samples=5,6 --set network.hidden=2049", "from 1 to 2048"),
        ("--seeds 0", "out of range"),
        ("--resume", "no sweep"),
    ] {
        sandbox.refused(&format!("sweep kuhn {flags}"), cause);
    }
    assert!(!sandbox.path("runs").exists());
}

#[test]
fn equal_runs_are_not_compared() {
    let sandbox = with_tiny("", "");
    sandbox.write("whole.toml", sandbox.ok("config kuhn"));
    for flags in [
        "kuhn --vary deep_cfr.steps=1,50",
        "kuhn --vary checkpoint_seconds=1,2",
        "kuhn --vary league.alone=0,1 --set league.share=1 --set league.opponents=random",
        "kuhn --vary iterations=1,2 --vary minutes=1",
        "kuhn --vary preset=small-deep-cfr,small-advantage --config whole.toml",
        "coyote --vary reward.fade=0,0.5 --set reward.shaping=0",
        "coyote --vary game=coyote,coyote:players=6",
        "coyote --vary game=coyote:players=3,coyote:players=4 --preset champion",
    ] {
        sandbox.refused(&format!("sweep {flags}"), "train equal models");
    }
    assert!(!sandbox.path("runs").exists());

    let text = sandbox.ok("sweep kuhn --config tiny.toml --iterations 2 --seeds 1 --out s \
                           --vary learner=advantage,deep-cfr --vary deep_cfr.steps=1,2");
    assert!(model(&sandbox, "s/variant-1-seed-0") == model(&sandbox, "s/variant-2-seed-0"));
    assert!(text.contains("learner=advantage deep_cfr.steps=2 trains just as"), "{text}");
    // Five of the six pairs, by payoff and by exploitability.
    assert_eq!(rows(&sandbox, "s/differences.csv").len(), 10);
}

#[test]
fn another_par_is_no_gain() {
    let sandbox = Sandbox::new();
    let text = sandbox.ok(
        "sweep coyote --vary game=coyote:players=2,coyote:players=6 --init learned --iterations 1 \
         --set optimizer.learning_rate=0 --set samples=20 --set evaluation.opponents=learned \
         --set evaluation.games=6 --set evaluation.closing_games=120 --seeds 4 --out s",
    );
    assert!(text.contains("No difference"), "{text}");
    for (row, par) in rows(&sandbox, "s/summary.csv").iter().zip([1.0 / 2.0, 1.0 / 6.0]) {
        assert!((number(row, "win_rate") - number(row, "lead") - par).abs() < 1e-8, "{row:?}");
        assert_eq!(row["trained_against"], "false");
    }
}

#[test]
fn two_keys_each_get_their_effect_paired_by_seed() {
    let sandbox = with_tiny("", "");
    let text = sandbox.ok("sweep kuhn --config tiny.toml --iterations 30 --seeds 4 --out s \
                           --vary optimizer.learning_rate=0.0001,0.02 --vary samples=200,201");
    assert!(text.contains("Each key's own effect"), "{text}");
    let runs = rows(&sandbox, "s/runs.csv");
    let gaps = [0, 1, 2, 3].map(|seed| {
        let of = |variant: usize| number(&runs[4 * variant + seed], "exploitability");
        (of(0) + of(1) - of(2) - of(3)) / 2.0
    });
    let mean = gaps.iter().sum::<f64>() / 4.0;
    let error = (gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / 12.0).sqrt();
    let mut effects = rows(&sandbox, "s/effects.csv");
    effects.retain(|row| row["measure"] == "exploitability");
    let [rate, samples] = &effects[..] else { panic!("{effects:?}") };
    assert_eq!([&rate["better"], &rate["real"], &samples["real"]], ["0.02", "true", "false"]);
    assert!((number(rate, "difference") - mean).abs() < 1e-8);
    assert!((number(rate, "difference_high") - mean - 3.1824 * error).abs() < 1e-5);
}

#[test]
fn a_resumed_sweep_needs_its_first_model_only_for_new_runs_and_then_unchanged() {
    let sandbox = with_tiny("", "");
    sandbox.ok("sweep kuhn --config tiny.toml --iterations 1 --seeds 2 --out models");
    sandbox.write("first", model(&sandbox, "models/variant-1-seed-0"));
    sandbox.write("other.toml", sandbox.read("tiny.toml").replace("200", "100"));
    sandbox.ok("sweep kuhn --vary config=tiny.toml,other.toml --iterations 1 --seeds 1 --out s \
                --init model:first");
    sandbox.write("first", model(&sandbox, "models/variant-1-seed-1"));
    sandbox.refused("sweep kuhn --resume --out s --seeds 2", "first has changed");
    for file in ["first", "other.toml"] {
        fs::remove_file(sandbox.path(file)).unwrap();
    }
    sandbox.ok("sweep kuhn --resume --out s");
}

#[test]
fn deep_nesting_is_refused() {
    let (brackets, dots) = ("[".repeat(20_000) + &"]".repeat(20_000), "a.".repeat(20_000));
    for flag in ["--vary", "--set"] {
        Sandbox::new().refused(&format!("sweep kuhn {flag} samples={brackets}"), "limit of 8");
        Sandbox::new().refused(&format!("sweep kuhn {flag} {dots}a=1"), "from 1 to 8");
    }
}

#[test]
fn a_variant_that_has_lost_a_run_is_not_called_better() {
    let sandbox = with_tiny("", "");
    let line = "sweep kuhn --config tiny.toml --iterations 30 --vary optimizer.learning_rate=0,0.02 --out s";
    assert!(
        sandbox.ok(&format!("{line} --seeds 4")).contains("Real: optimizer.learning_rate=0.02")
    );
    // This run will fail, as it cannot write its checkpoint.
    fs::create_dir_all(sandbox.path("s/variant-2-seed-4/checkpoint.safetensors.partial")).unwrap();
    sandbox.write("s/variant-2-seed-4/config.toml", "");
    let text =
        String::from_utf8(sandbox.run(&format!("{line} --seeds 5 --resume")).stdout).unwrap();
    assert!(
        text.contains("has lost a run") && !text.contains("Real: optimizer.learning_rate=0.02"),
        "{text}"
    );
}

#[test]
fn a_sweep_of_shaping_says_if_that_fades() {
    let sandbox = with_tiny("", "");
    let line = "sweep coyote --config tiny.toml --iterations 1 --seeds 1 --vary reward.shaping=0,1";
    assert!(sandbox.ok(line).contains("gone after 10% of each run"));
    assert!(!sandbox.ok(&format!("{line} --set reward.fade=0")).contains("gone after"));
}
