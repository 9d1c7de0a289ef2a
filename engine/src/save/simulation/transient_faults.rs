//! Single faults with a known outcome, and the behaviour of the worker thread.

use super::{
    Stamp,
    disk::{OperationKind, SimulatedDisk},
};
use crate::{Profiles, SaveError};
use std::{io, sync::mpsc, thread};

const STAMP: Stamp = Stamp { owner: 1, serial: 7 };

fn fail_operations(disk: &SimulatedDisk, failing_kind: OperationKind) {
    let inject_fault = move |kind| (kind == failing_kind).then(|| io::ErrorKind::StorageFull.into());
    disk.lock_state().fault_injector = Some(Box::new(inject_fault));
}

fn load_stamp(disk: &SimulatedDisk, name: &str) -> Stamp {
    let bytes = disk.lock_state().get_files().remove(&format!("{name}.toml"));
    bytes.map(|bytes| crate::save::format::decode(&bytes).unwrap().value).unwrap_or_default()
}

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let is_met = (0..6000).any(|_| {
        thread::sleep(common::ms(10));
        condition()
    });
    assert!(is_met, "timed out");
}

/// Saves `STAMP` on a full disk, waits for the error, and frees the space.
fn fail_one_save(disk: &SimulatedDisk, profiles: &mut Profiles<Stamp>) {
    fail_operations(disk, OperationKind::Write);
    profiles.progress = STAMP;
    profiles.save_progress();
    wait_until(|| matches!(profiles.take_problems()[..], [SaveError::Unwritable { .. }]));
    assert!(!profiles.flush_writes() && profiles.take_problems().is_empty(), "a retry is not reported again");
    disk.lock_state().fault_injector = None;
}

#[test]
fn a_failed_save_is_retried_on_a_timer() {
    let disk = SimulatedDisk::new_blocking();
    let mut profiles = Profiles::open(disk.open_saves(), "Player");
    fail_one_save(&disk, &mut profiles);
    wait_until(|| load_stamp(&disk, "progress-1") == STAMP);
}

#[test]
fn a_save_that_first_fails_in_a_flush_is_retried_on_a_timer() {
    let disk = SimulatedDisk::new_blocking();
    let mut profiles = Profiles::<Stamp>::open(disk.open_saves(), "Player");
    // The thread pauses after this batch, so the flush is the first to attempt the next save.
    profiles.save_shared("first", &STAMP);
    wait_until(|| load_stamp(&disk, "first") == STAMP);
    fail_operations(&disk, OperationKind::Write);
    profiles.save_shared("second", &STAMP);
    assert!(!profiles.flush_writes());
    disk.lock_state().fault_injector = None;
    wait_until(|| load_stamp(&disk, "second") == STAMP);
}

#[test]
fn a_failed_save_is_retried_on_a_profile_switch_and_at_exit() {
    let disk = SimulatedDisk::default();
    let mut profiles = Profiles::open(disk.open_saves(), "Player");
    profiles.create("Second");
    fail_one_save(&disk, &mut profiles);
    assert_eq!(load_stamp(&disk, "progress-2"), Stamp::default());
    profiles.switch_to(0);
    assert_eq!(load_stamp(&disk, "progress-2"), STAMP);

    fail_one_save(&disk, &mut profiles);
    assert_eq!(load_stamp(&disk, "progress-1"), Stamp::default());
    drop(profiles);
    assert_eq!(load_stamp(&disk, "progress-1"), STAMP);
}

#[test]
fn no_call_waits_for_a_stalled_disk_and_repeated_writes_coalesce() {
    let disk = SimulatedDisk::new_blocking();
    let mut profiles = Profiles::<Stamp>::open(disk.open_saves(), "Player");
    let (resume_sender, resume_receiver) = mpsc::channel::<()>();
    disk.lock_state().operation_log.clear();
    // Every operation blocks until the sender is dropped.
    disk.lock_state().fault_injector = Some(Box::new(move |_| {
        let result = resume_receiver.recv_timeout(common::ms(60_000));
        assert_eq!(result, Err(mpsc::RecvTimeoutError::Disconnected), "the game thread waited for the disk");
        None
    }));
    (1..=100).for_each(|serial| profiles.save_shared("settings", &Stamp { owner: 0, serial }));
    profiles.save_own("ghost", &STAMP);
    profiles.create("Second");
    profiles.rename("Renamed");
    profiles.switch_to(0);
    profiles.delete(1);
    assert_eq!((profiles.load_own("ghost"), profiles.take_problems().len()), (STAMP, 0));
    drop(resume_sender);

    wait_until(|| load_stamp(&disk, "settings").serial == 100 && load_stamp(&disk, "ghost-1") == STAMP);
    let log = disk.lock_state().operation_log.clone();
    assert!(log.iter().all(|&(_, thread_id)| thread_id != thread::current().id()));
    // At most two batches, of five saves with two files each.
    assert!(log.iter().filter(|(kind, _)| *kind == OperationKind::Write).count() <= 2 * 5 * 2);
}

#[cfg(unix)]
#[test]
fn a_file_system_without_sync_still_saves() {
    for error_code in [libc::ENOTSUP, libc::EOPNOTSUPP, libc::EINVAL] {
        let disk = SimulatedDisk::default();
        disk.lock_state().fault_injector = Some(Box::new(move |kind| {
            matches!(kind, OperationKind::SyncFile | OperationKind::SyncDirectory)
                .then(|| io::Error::from_raw_os_error(error_code))
        }));
        disk.open_saves().save("progress", &STAMP).unwrap();
        assert_eq!(load_stamp(&disk, "progress"), STAMP);
    }
}

#[test]
fn a_failed_sync_is_an_error_even_if_the_next_save_is_unchanged() {
    for kind in [OperationKind::SyncFile, OperationKind::SyncDirectory] {
        let disk = SimulatedDisk::default();
        let mut saves = disk.open_saves();
        fail_operations(&disk, kind);
        for _ in 0..2 {
            assert!(matches!(saves.save("progress", &STAMP), Err(SaveError::Unwritable { .. })));
        }
    }
}

#[test]
fn a_rename_or_a_read_that_fails_once_is_retried() {
    for failing_kind in [OperationKind::Rename, OperationKind::Read] {
        let (disk, mut has_failed) = (SimulatedDisk::default(), false);
        disk.lock_state().fault_injector = Some(Box::new(move |kind| {
            has_failed ^= kind == failing_kind;
            (kind == failing_kind && has_failed).then(|| io::ErrorKind::PermissionDenied.into())
        }));
        disk.open_saves().save("progress", &STAMP).unwrap();
        assert_eq!(load_stamp(&disk, "progress"), STAMP);
    }
}

#[test]
fn a_storage_that_was_unreadable_at_open_is_never_modified() {
    let disk = SimulatedDisk::default();
    disk.open_saves().save("progress-1", &STAMP).unwrap();
    let expected_files = disk.lock_state().get_files();
    fail_operations(&disk, OperationKind::Read);
    let mut profiles = Profiles::<Stamp>::open(disk.open_saves(), "Player");
    disk.lock_state().fault_injector = None;
    profiles.save_progress();
    profiles.create("Second");
    profiles.delete(0);
    assert!(matches!(profiles.take_problems()[..], [SaveError::Unreadable { .. }, ..]));
    drop(profiles);
    assert_eq!(disk.lock_state().get_files(), expected_files);
}
