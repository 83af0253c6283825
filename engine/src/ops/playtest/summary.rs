//! What a playtest found: as text, as JSON, and as the files in its folder.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use serde_json::{Value, json};

use super::config::Config;
use super::findings::{Finding, Judge, Kind};
use super::page;
use crate::base::error::{Error, Result};
use crate::base::{run_folder::subfolder, text::one_line};
use crate::ops::tournament::variants::folder_name;
use crate::report::sheet::Sheet;

/// What a playtest found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The output folder.
    pub out: PathBuf,
    json: Value,
    text: String,
}

impl Summary {
    /// What `--json` prints.
    pub fn to_json(&self) -> Value {
        self.json.clone()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}\nReport: {}", self.text, self.out.join("report.html").display())
    }
}

/// Writes the CSVs and the reports. Each of several variants has a folder for its games.
pub(super) fn write(config: &Config, judges: &[Judge], out: &Path) -> Result<Summary> {
    let (mut variants, mut folders) = (Vec::new(), Vec::new());
    for (index, judge) in judges.iter().enumerate() {
        let mut folder = out.to_owned();
        if judges.len() > 1 {
            folder = subfolder(out, &folder_name(index, &judge.variant.name))?;
            fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, &cause))?;
            config.of_variant(judge.variant).write(&folder)?;
            page::of(std::slice::from_ref(judge), std::slice::from_ref(&folder))?.write(&folder)?;
        }
        judge.games()?.write_derived(&folder)?;
        variants.push(judge.to_json(&folder));
        folders.push(folder);
    }
    page::of(judges, &folders)?.write(out)?;
    write_sheets(judges, out)?;
    let json = json!({
        "game": config.game,
        "seed": config.seed,
        "simulations": config.simulations,
        "fairest": fairest(judges).map(|judge| &judge.variant.name),
        "variants": variants,
        "out": out.to_string_lossy(),
    });
    Ok(Summary { out: out.to_owned(), json, text: text(judges) })
}

/// Each CSV has the rows of all variants.
fn write_sheets(judges: &[Judge], out: &Path) -> Result<()> {
    let mut joined: Vec<Sheet> = Vec::new();
    for judge in judges {
        for (index, sheet) in judge.sheets().into_iter().chain([judge.overview()]).enumerate() {
            if index == joined.len() {
                let header = format!("variant,{}", sheet.header.join(","));
                joined.push(Sheet::new(sheet.name, &header, std::iter::empty()));
            }
            let rows = sheet.rows.map(|row| [vec![json!(judge.variant.name)], row].concat());
            let earlier = std::mem::replace(&mut joined[index].rows, Box::new(std::iter::empty()));
            joined[index].rows = Box::new(earlier.chain(rows));
        }
    }
    joined.into_iter().try_for_each(|sheet| sheet.write_derived(out))
}

fn text(judges: &[Judge]) -> String {
    let mut lines = Vec::new();
    for judge in judges {
        lines.push(format!("{}: {}", judge.variant.name, judge.players()));
        lines.extend(judge.findings.iter().map(|x| format!("  {}: {}", x.kind.name(), x.text)));
        lines.extend(judge.remainder().map(|remainder| format!("  {remainder}")));
        lines.push(String::new());
    }
    lines.extend(comparison(judges).into_iter().flat_map(|text| [text, String::new()]));
    let lines: Vec<String> = lines.iter().map(|line| one_line(line)).collect();
    let overview = page::overview(judges).to_string();
    format!("{}\n{overview}", lines.join("\n"))
}

fn fairest<'a>(judges: &'a [Judge<'a>]) -> Option<&'a Judge<'a>> {
    judges.iter().filter(|_| judges.len() > 1).min_by(|a, b| a.gap().total_cmp(&b.gap()))
}

/// Which of several variants is the fairest, and which others may be.
pub(super) fn comparison(judges: &[Judge]) -> Option<String> {
    let best = fairest(judges)?;
    let is_close = |other: &&Judge| {
        !std::ptr::eq(*other, best)
            && other.gap() - best.gap() < other.gap_error().hypot(best.gap_error())
    };
    let close: Vec<&str> = judges.iter().filter(is_close).map(|x| &*x.variant.name).collect();
    let mut text = format!("The fairest variant is {}.", best.variant.name);
    if best.findings.iter().any(|finding| finding.kind == Kind::SeatAdvantage) {
        text += " Even that one favours a side.";
    }
    if !close.is_empty() {
        text += &format!(" There are not enough games to tell it from {}.", close.join(" or "));
    }
    Some(text)
}

impl Judge<'_> {
    /// Who played how much, and how well.
    pub fn players(&self) -> String {
        let (games, player) = (self.tally.games, self.variant.strongest().label());
        let plural = if games == 1 { "" } else { "s" };
        format!("{games} game{plural} with {player} in every seat. {}", self.strength())
    }

    /// What is to be said beside the findings.
    pub fn remainder(&self) -> Option<String> {
        let topic = |Finding { kind, action, .. }: &Finding| match action {
            Some(action) => format!("{} ('{action}')", kind.name()),
            None => kind.name().to_owned(),
        };
        let mut topics: Vec<String> = self.undecided().map(topic).collect();
        topics.dedup();
        match topics.is_empty() {
            true => self.findings.is_empty().then(|| "No flaw was found.".to_owned()),
            false => Some(format!("There are not enough games to tell: {}.", topics.join(", "))),
        }
    }

    fn undecided(&self) -> impl Iterator<Item = &Finding> {
        let is_found =
            |x: &Finding| self.findings.iter().any(|y| (y.kind, &y.action) == (x.kind, &x.action));
        self.unsure.iter().filter(move |finding| !is_found(finding))
    }

    fn to_json(&self, folder: &Path) -> Value {
        let mut json = self.overview().into_json()[0].take();
        json["variant"] = json!(self.variant.name);
        json["folder"] = json!(folder.to_string_lossy());
        for sheet in self.sheets() {
            let name = sheet.name;
            json[name] = sheet.into_json();
        }
        let mut undecided: Vec<Value> =
            self.undecided().map(|x| json!({"kind": x.kind.name(), "move": x.action})).collect();
        undecided.dedup();
        json["undecided"] = undecided.into();
        for list in ["findings", "undecided"] {
            let findings = json[list].as_array_mut().into_iter().flatten();
            findings.filter_map(Value::as_object_mut).for_each(|x| x.retain(|_, x| !x.is_null()));
        }
        json
    }
}
