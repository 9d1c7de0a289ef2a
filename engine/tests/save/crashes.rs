use crate::{Progress, child, create_progress, create_saved_directory, list_files, load_without_error};
use engine::{SaveError, Saves};
use std::{
    io::{BufRead, BufReader},
    process::Stdio,
    time::Duration,
};

#[test]
fn two_hundred_kills_lose_nothing_that_was_reported_saved() {
    if let Some(directory) = child::folder() {
        let mut saves = Saves::in_folder(directory);
        for coins in load_without_error::<Progress>(&mut saves, "progress").coins + 1.. {
            saves.save("progress", &create_progress(coins)).unwrap();
            println!("saved {coins}");
        }
    }
    let (directory, _) = create_saved_directory();
    let mut random = fastrand::Rng::with_seed(200);
    for _ in 0..200 {
        let mut game = child::command(directory.path()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut reports = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u64>().ok());
        let first = reports.next().expect("the lock of a killed game is free");
        std::thread::sleep(Duration::from_micros(random.u64(..5_000)));
        game.kill().and_then(|()| game.wait()).unwrap();
        let reported = reports.last().unwrap_or(first);

        let found = load_without_error::<Progress>(&mut Saves::in_folder(directory.path()), "progress");
        assert!(
            found == create_progress(reported) || found == create_progress(reported + 1),
            "{found:?} after {reported}"
        );
    }
    assert!(list_files(directory.path()).len() <= 4, "kills do not accumulate files");
}

/// A limit on the size of files fails a write half way, as a full disk does.
#[cfg(unix)]
#[test]
fn when_a_write_fails_the_old_save_is_unchanged() {
    if let Some(directory) = child::folder() {
        let large = Progress { name: "x".repeat(10_000), ..create_progress(8) };
        return assert!(matches!(
            Saves::in_folder(directory).save("progress", &large),
            Err(SaveError::Unwritable { .. })
        ));
    }
    let (directory, _) = create_saved_directory();
    let game = child::command(directory.path());
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$@\""]).arg(game.get_program()).args(game.get_args());
    let output = limited.envs(game.get_envs().map(|(name, value)| (name, value.unwrap()))).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(load_without_error::<Progress>(&mut Saves::in_folder(directory.path()), "progress"), create_progress(7));
    assert_eq!(list_files(directory.path()), [".lock", "progress.backup.toml", "progress.toml"]);
}
