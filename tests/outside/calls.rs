//! Operations as library calls: each has its own progress, and is cancelled by its own handle.

use std::sync::{Arc, Mutex};

use parlor::ops::{solve, tournament, training};
use parlor::{Error, Event, Job, Registry};

/// A job that cancels itself at its first report of progress, and the tasks that it was told of.
fn impatient() -> (Job, Arc<Mutex<Vec<&'static str>>>) {
    let (handle, tasks) = (Job::new().threads(1), Arc::new(Mutex::new(Vec::new())));
    let told = tasks.clone();
    let job = handle.clone().observer(move |event| {
        if let Event::Progress(progress) = event {
            told.lock().unwrap().push(progress.task);
            handle.cancel();
        }
    });
    (job, tasks)
}

#[test]
fn cancelling_one_call_leaves_the_others_and_its_own_resume_alone() {
    let (games, folder) = (Registry::built_in(), tempfile::tempdir().unwrap());
    let meeting = |name: &str, resume| {
        let mut settings = tournament::Settings::new("kuhn");
        (settings.games, settings.resume) = (Some(200), resume);
        settings.out = Some(folder.path().join(name));
        settings
    };
    let mut endless_training = training::Settings::new("kuhn");
    (endless_training.minutes, endless_training.out) =
        (Some(1000.0), Some(folder.path().join("trained")));
    let mut endless_solving = solve::Settings::new("leduc");
    (endless_solving.iterations, endless_solving.out) =
        (Some(1_000_000_000), Some(folder.path().join("solved")));

    let [playing, learning, solving] = [(); 3].map(|()| impatient());
    std::thread::scope(|threads| {
        let whole =
            threads.spawn(|| tournament::run(&games, &meeting("whole", false), &Job::new()));
        let stopped = [
            tournament::run(&games, &meeting("stopped", false), &playing.0).err(),
            training::run(&games, &endless_training, &learning.0).err(),
            solve::run(&games, &endless_solving, &solving.0).err(),
        ];
        assert!(
            stopped.iter().all(|error| matches!(error, Some(Error::Interrupted(_)))),
            "{stopped:?}"
        );
        whole.join().unwrap().unwrap();
    });
    let first_tasks = [playing, learning, solving].map(|(_, tasks)| tasks.lock().unwrap()[0]);
    assert_eq!(first_tasks, ["playing", "training", "solving"]);

    tournament::run(&games, &meeting("stopped", true), &Job::new()).unwrap();
    let log = |name: &str| std::fs::read(folder.path().join(name).join("games.csv")).unwrap();
    assert_eq!(log("stopped"), log("whole"));
}
