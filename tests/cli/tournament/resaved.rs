//! A `games.csv` that a spreadsheet saved again, or that someone edited.

use super::assert_same_files;
use crate::support::Sandbox;

/// A finished run in `whole` and in `run`, whose payoffs include -1/3. Returns its log.
fn played(sandbox: &Sandbox) -> String {
    let line = "tournament coyote:players=4 random é=sampler --games 12";
    for folder in ["whole", "run"] {
        sandbox.ok(&format!("{line} --out {folder}"));
    }
    sandbox.read("whole/games.csv")
}

#[test]
fn other_line_ends_quotes_and_rounding_read_the_same() {
    let sandbox = Sandbox::new();
    let log = played(&sandbox);
    let half: String = log.split_inclusive('\n').take(7).collect();
    let ways: [fn(&str) -> String; 9] = [
        |log| log.replace('\n', "\r\n"),
        |log| log.replace('\n', "\r"),
        |log| log.trim_end().to_owned(),
        |log| format!("\u{feff}{}", log.trim_end().replace('\n', "\r\n")),
        |log| log.to_owned() + ",,,\n\n",
        |log| log.replace('\n', ",\n"),
        |log| log.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect(),
        |log| log.replace("-0.3333333333333333", "-0.333333333333333"),
        |log| log.replace("-0.3333333333333333", "-0.33"),
    ];
    for (index, resave) in ways.into_iter().enumerate() {
        assert_ne!(resave(&log), log);
        sandbox.write("run/games.csv", resave(&log));
        assert_eq!(sandbox.ok("replay run 12"), sandbox.ok("replay whole 12"));
        let merge = sandbox.run(&format!("merge run --out merged-{index}"));
        assert_eq!(String::from_utf8_lossy(&merge.stderr).contains("rounded"), index == 8);
        assert_same_files(&sandbox, "whole", &format!("merged-{index}"));
        sandbox.write("run/games.csv", resave(&half));
        sandbox.ok("tournament --resume --out run");
        let ends_alike = |log: &str| log.replace('\r', "\n");
        assert_eq!(ends_alike(&sandbox.read("run/games.csv")), log, "way {index}");
    }
}

#[test]
fn any_other_change_is_named_and_the_file_is_left_alone() {
    let sandbox = Sandbox::new();
    let log = played(&sandbox);
    let lines: Vec<&str> = log.split_inclusive('\n').collect();
    let latin: Vec<u8> = log.chars().map(|c| c as u8).collect();
    let utf16: Vec<u8> = log.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        (log.replace(',', ";"), "separated by semicolons"),
        (log.replace(',', "\t"), "separated by tabs"),
        (log.replace('\n', ",note\n"), "extra column, 'note'"),
        (format!("My games\n{log}"), "first line is not the header"),
        (log.clone() + "checked by Ann", "line 14 of"),
        (log.replace("loss", "win"), "is 'win' and should be 'loss', by its moves"),
        (log.replace("-0.3333333333333333", "-0.5"), "is '-0.5' and should be -0.333"),
        (log.replace(",,loss", ",oops,loss"), "is 'oops' and should be empty"),
        (log.replace("random", "randy"), "is 'randy' and should be 'random'"),
        ([&lines[..3], &lines[4..]].concat().concat(), "game 4 where game 3 is due"),
    ];
    let texts = texts.into_iter().map(|(text, cause)| (text.into_bytes(), cause));
    for (changed, cause) in texts.chain([(latin, "not UTF-8"), (utf16, "not UTF-8")]) {
        sandbox.write("run/games.csv", &changed);
        sandbox.refused("tournament --resume --out run", cause);
        assert_eq!(std::fs::read(sandbox.path("run/games.csv")).unwrap(), changed);
    }
    sandbox.write("run/games.csv", log.replace("loss", "win"));
    sandbox.refused("merge run --out merged", "by its moves");
    sandbox.refused("replay run 1", "by its moves");
}
