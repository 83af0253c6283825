//! Games that are named by a Python file or from OpenSpiel, and which files may be run.
//!
//! Importing a file runs it. So a name that the user typed may import one, and a name from a stored
//! run or a request may not.

use std::{ffi::OsStr, sync::Arc};

use super::{AnyGame, Kit, Opener, Registry};
use crate::base::error::{Error, Result};
use crate::base::{fingerprints::Fingerprints, job, spec::Spec, text::one_line};
use crate::game::Game;
use crate::lobby::JsonAgent;

/// Imports the game of the first name, and calls it by the second.
pub(super) type Importer = Arc<dyn Fn(&str, &str) -> Result<Opener> + Send + Sync>;

/// What a registry that reads stored names does about files.
#[derive(Clone)]
pub(super) struct Seal {
    /// The file that the user named as the rules.
    rules: Option<String>,
    /// What to type before a file's name, to have it run.
    command: String,
}

impl Registry {
    /// Lets `game` make the games that are named `FILE.py[::Class]` or `openspiel:NAME`, and `agent`
    /// the agents `py:FILE.py:NAME`, from what follows `py:`. The Python package calls this.
    #[doc(hidden)]
    pub fn importing<G: Game, A: JsonAgent + Clone + Sync + 'static>(
        mut self,
        game: impl Fn(&str) -> Result<Kit<G>> + Send + Sync + 'static,
        agent: impl Fn(&str) -> Result<A> + Send + Sync + 'static,
    ) -> Self {
        self.importer =
            Some(Arc::new(move |name, shown| Ok(game(name)?.named(shown).into_opener().1)));
        self.json_agents.importer = Some(Arc::new(move |name| {
            let agent = agent(name)?;
            Ok(Arc::new(move || Box::new(agent.clone())))
        }));
        self
    }

    /// Opens the game of a stored run. That imports no file, but for the one of [`Self::reading`].
    pub(crate) fn open_stored(&self, spec: &str) -> Result<AnyGame> {
        match self.seal {
            Some(_) => self.open(spec),
            None => self.sealed(None, "parlor review DIR --rules".to_owned()).open(spec),
        }
    }

    /// For the command of these `words`, which reads runs. It imports only the file of `--rules`.
    pub(crate) fn reading(&self, rules: Option<&str>, words: &[&dyn AsRef<OsStr>]) -> Self {
        let words = words.iter().map(|word| word.as_ref().to_string_lossy());
        self.sealed(rules, format!("parlor {} --rules", shell_words::join(words)))
    }

    /// Imports only `rules`, in place of any file. To refuse one, it tells the `command` to type.
    pub(crate) fn sealed(&self, rules: Option<&str>, command: String) -> Self {
        Self { seal: Some(Seal { rules: rules.map(str::to_owned), command }), ..self.clone() }
    }

    /// For the server: also lists the `named` games, with their options as the defaults, and then
    /// imports nothing more.
    pub(crate) fn offering(&self, named: &[String]) -> Result<Self> {
        let mut games = Self { games: Vec::new(), importer: None, ..self.clone() };
        for text in named {
            let (all, usual) = (self.clone(), self.open(text)?.spec());
            let name = Spec::plain(&usual).name.to_owned();
            if games.names().contains(&&*name) {
                return Err(Error::usage(format!(
                    "{name} is named twice: name it once, and change its options in the browser"
                )));
            }
            let open =
                move |options: &str, _: &_| all.open(&Spec::plain(&usual).with_changes(options));
            games.games.push((name, Arc::new(open)));
        }
        let others = self.games.iter().filter(|game| !games.names().contains(&&*game.0));
        games.games.extend(Vec::from_iter(others.cloned()));
        Ok(games.sealed(None, "parlor serve".to_owned()))
    }

    /// Warns if the file that stands for the stored `game` is not the one that it was played with.
    pub(crate) fn compare_rules(&self, game: &str, recorded: &Fingerprints) -> Result<()> {
        let then = Spec::plain(game).python_file().and_then(|file| recorded.0.get(file));
        if let (Some(then), Some(rules)) = (then, self.stand_in().map(Spec::plain))
            && let Some(file) = rules.python_file()
            && Fingerprints::of(rules.code())?.0.get(file) != Some(then)
        {
            job::warn(format!("{file} differs from the file that these games were played with"));
        }
        Ok(())
    }

    pub(super) fn stand_in(&self) -> Option<&str> {
        self.seal.as_ref()?.rules.as_deref()
    }

    /// Opens a game that is not listed.
    pub(super) fn import(&self, spec: &Spec) -> Result<AnyGame> {
        let command = self.seal.as_ref().map(|seal| &seal.command);
        match (command, spec.python_file(), &self.importer) {
            (Some(command), Some(file), _) => Err(Error::usage(one_line(&format!(
                "the rules of this game are the code in {file}, which is run only if you name it; \
                 if you trust it, type `{command} {}`",
                shell_words::quote(spec.name)
            )))),
            (Some(command), None, None) if !command.ends_with("--rules") => {
                let name = shell_words::quote(spec.name);
                Err(Error::usage(one_line(&format!(
                    "{name} is not offered: type `{command} {name}`"
                ))))
            }
            _ => self.import_as(spec.name, spec),
        }
    }

    /// Opens the `stored` game from the file of `rules`, which may give the class and options too.
    pub(super) fn import_instead(&self, rules: &Spec, stored: &Spec) -> Result<AnyGame> {
        if rules.python_file().is_none() {
            let name = rules.name;
            return Err(Error::usage(format!("--rules names a Python file, which {name} is not")));
        }
        let Some(file) = stored.python_file() else {
            // A run of `Game(MyRules())` has only the game's name.
            let game = self.import_as(rules.name, rules)?;
            return (game.name() == stored.name).then_some(game).ok_or_else(|| {
                let (stored, rules) = (one_line(stored.name), rules.name);
                Error::usage(format!("this run is of {stored}, which is not the game in {rules}"))
            });
        };
        let class = if rules.name.contains("::") { "" } else { &stored.name[file.len()..] };
        self.import_as(&format!("{}{class}", rules.name), stored)
    }

    fn import_as(&self, name: &str, shown: &Spec) -> Result<AnyGame> {
        let import = self.importer.as_ref().ok_or_else(|| Error::needs_python(name))?;
        import(name, shown.name)?(shown.argument, &self.json_agents)
    }
}
