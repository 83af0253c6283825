//! The runs in `runs/`.
//!
//! A request's name is only ever compared with the folders that are there, and a folder that is or
//! holds a symbolic link is left out. So no request reaches a file elsewhere.

use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::Serialize;
use serde_json::{Value, json};

use super::playback::{Playback, Viewer};
use super::{Answer, Refusal, limits};
use crate::base::error::Result;
use crate::base::run_folder::{CONFIG_FILE, LOCK_FILE, RUNS, RunFolder, Underway};
use crate::base::{files, settings, spec::Spec};
use crate::ops::tournament::logged::{LoggedGames, report_so_far};
use crate::registry::{AnyGame, Registry};
use crate::report::Page;

const MODEL_FILE: &str = "model.safetensors";
const REPORT_FILE: &str = "report.html";

/// Each kind of run, what marks it (a key of its config, a file, or its task), and its last file.
const KINDS: [(&str, &[&str], &str); 10] = [
    ("tournament", &["labels"], REPORT_FILE),
    ("training", &["learner"], "summary.json"),
    ("exploit", &["method"], CONFIG_FILE),
    ("playtest", &["vary"], REPORT_FILE),
    ("solve", &["algorithm"], "convergence.csv"),
    ("scout", &["watchers", "scouting"], CONFIG_FILE),
    ("sweep", &["sweep.json"], REPORT_FILE),
    ("review", &["mistakes.csv", "reviewing"], REPORT_FILE),
    ("game", &["transcript.txt"], "game.json"),
    ("run", &[LOCK_FILE], REPORT_FILE),
];

#[derive(Serialize)]
pub(super) struct ListedRun {
    name: String,
    kind: &'static str,
    /// Empty if the folder does not say.
    game: String,
    /// When a file of it was last written, in milliseconds since 1970.
    changed: u64,
    is_live: bool,
    /// When a live one should end, in milliseconds since 1970.
    ends: Option<u64>,
    is_finished: bool,
    /// The name of the game that its model plays, if it has one.
    model_of: Option<String>,
    has_games: bool,
    #[serde(skip)]
    folder: PathBuf,
}

struct Folder {
    /// Its path from `runs/`.
    name: String,
    path: PathBuf,
}

/// The latest first.
pub(super) fn all() -> Vec<ListedRun> {
    let mut runs: Vec<ListedRun> = folders().filter_map(ListedRun::read).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.changed));
    runs
}

pub(super) fn find(name: &str) -> Answer<ListedRun> {
    let run = folders().find(|folder| folder.name == name).and_then(ListedRun::read);
    run.ok_or_else(|| Refusal::not_found("there is no such run in runs/"))
}

pub(super) fn model_file(name: &str) -> Option<PathBuf> {
    find(name).ok()?.model()
}

/// The names of the runs that hold a model of `game`.
pub(super) fn with_model_of(game: &AnyGame) -> Vec<String> {
    let spec = game.spec();
    let fits = |run: &ListedRun| run.model_of.as_deref() == Some(Spec::plain(&spec).name);
    all().into_iter().filter(fits).map(|run| run.name).collect()
}

/// The folders in `runs/`, and those in them, where a sweep keeps its trainings.
fn folders() -> impl Iterator<Item = Folder> {
    Folder::all_in(Path::new(RUNS), "").into_iter().flat_map(|outer| {
        let inner = Folder::all_in(&outer.path, &format!("{}/", outer.name));
        std::iter::once(outer).chain(inner)
    })
}

impl Folder {
    fn all_in(parent: &Path, prefix: &str) -> Vec<Self> {
        let folder = |entry: DirEntry| {
            let name = format!("{prefix}{}", entry.file_name().to_str()?);
            entry.file_type().ok()?.is_dir().then(|| Self { name, path: entry.path() })
        };
        fs::read_dir(parent).into_iter().flatten().flatten().filter_map(folder).collect()
    }
}

impl ListedRun {
    fn read(Folder { name, path: folder }: Folder) -> Option<Self> {
        let mut changed = UNIX_EPOCH;
        // A file may vanish meanwhile, as a running job replaces it.
        for file in fs::read_dir(&folder).ok()?.flatten().flat_map(|file| file.metadata()) {
            if file.is_symlink() {
                return None;
            }
            changed = changed.max(file.modified().ok()?);
        }
        let config_file = Some(folder.join(CONFIG_FILE)).filter(|path| path.is_file());
        let config = config_file.and_then(|path| settings::read(&path).ok()).unwrap_or_default();
        let (task, ends) = Underway::read(&folder).map(|it| (it.task, it.ends)).unzip();
        let has = |mark: &&str| {
            config.contains_key(*mark)
                || task.as_deref() == Some(mark)
                || folder.join(mark).is_file()
        };
        let (kind, _, last_file) = KINDS.into_iter().find(|(_, marks, _)| marks.iter().any(has))?;
        let is_live = RunFolder::is_in_use(&folder);
        let game = config.get("game").and_then(|it| it.as_str()).unwrap_or_default();
        Some(Self {
            name,
            kind,
            game: game.to_owned(),
            changed: changed.duration_since(UNIX_EPOCH).ok()?.as_millis() as u64,
            is_live,
            ends: ends.flatten().filter(|_| is_live),
            is_finished: !is_live && task.is_none() && has(&last_file),
            model_of: has(&MODEL_FILE).then(|| Spec::plain(game).name.to_owned()),
            has_games: has(&"games.csv"),
            folder,
        })
    }

    fn model(&self) -> Option<PathBuf> {
        Some(self.folder.join(MODEL_FILE)).filter(|path| path.is_file())
    }

    /// The report that the run left, or else one of what it has logged so far.
    pub fn report(&self, games: &Registry) -> Result<String> {
        let left = self.folder.join(REPORT_FILE);
        match self.kind {
            _ if !self.is_live && left.is_file() => files::read_text(&left, "report"),
            "tournament" => report_so_far(games, &self.folder),
            #[cfg(feature = "train")]
            "training" => Ok(crate::train::report::so_far(&self.folder, &self.game)?.into_html()),
            _ if left.is_file() => files::read_text(&left, "report"),
            _ => Ok(self.plain_report().into_html()),
        }
    }

    /// For a run that writes no report, or has yet to.
    fn plain_report(&self) -> Page {
        let mut page = Page::new(&self.name);
        page.paragraph(&format!("Its files are in {}.", self.folder.display()));
        for name in ["convergence.csv", "standings.csv", "transcript.txt", CONFIG_FILE] {
            if let Ok(text) = files::read_text(&self.folder.join(name), name) {
                page.section(name, "");
                page.preformatted(&text);
            }
        }
        page
    }

    /// Who played in a few games of the log, after the first `skipped`.
    pub fn games(&self, games: &Registry, skipped: usize) -> Answer<Value> {
        let mut log = LoggedGames::open(games, &self.folder)?.skip(skipped);
        let mut listed = Vec::new();
        for game in log.by_ref().take(limits::GAMES_AN_ANSWER) {
            let game = game?;
            let seats = game
                .players()
                .zip(&game.results)
                .map(|(label, seat)| json!({"label": label, "outcome": seat.outcome.name()}));
            listed.push(json!({"number": game.number, "seats": seats.collect::<Value>()}));
        }
        Ok(json!({"games": listed, "has_more": log.next().is_some()}))
    }

    /// Lets `look` see the logged game with this `number`.
    pub fn show<T>(
        &self,
        games: &Registry,
        number: u64,
        look: impl FnOnce(Playback) -> Result<T>,
    ) -> Answer<T> {
        let mut log = LoggedGames::open(games, &self.folder)?;
        let logged = log.numbered(number)?;
        Ok(look(Playback::new(&log.game, &logged, Viewer::AllSeeing(None))?)?)
    }
}
