//! Random sequences of profile operations, checked against a model while each storage operation fails in turn.
//!
//! A change is acknowledged once `flush_writes` has returned `true` after it and no error has refused it.

use super::{
    Stamp,
    disk::{OperationKind, SimulatedDisk},
};
use crate::{Profiles, SaveError};
use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

const SEED_COUNT: u64 = 12;
const STEP_COUNT: usize = 20;
/// A profile's saves: its progress, an own save with a plain name, and one whose file name is hashed.
const OWN_NAMES: [Option<&str>; 3] = [None, Some("ghost"), Some("Ghost!")];
const NEWER_CONTENTS: &[u8] = b"version = 2\n[data]\nmedals = 3\n# end of save";

#[derive(Clone, Copy, Debug)]
enum Fault {
    /// This many consecutive operations fail.
    Errors(usize),
    /// No further operation succeeds, and unsynced changes may be lost.
    PowerCut,
}

#[derive(Default)]
struct ProfileModel {
    /// For each of `OWN_NAMES`: the last acknowledged value, followed by every value saved since.
    histories: [Vec<Stamp>; 3],
    /// Whether it must exist after a restart: it is acknowledged, and its deletion has not been requested.
    is_durable: bool,
    is_deleted: bool,
    has_saved: bool,
}

struct Simulation {
    disk: SimulatedDisk,
    random: fastrand::Rng,
    is_power_cut: Arc<AtomicBool>,
    /// By profile id, which is also the `owner` of each stamp that the profile saves.
    models: BTreeMap<u32, ProfileModel>,
    /// Files from a newer version, which must never change.
    newer_files: BTreeSet<String>,
    last_serial: u32,
}

impl Simulation {
    /// Runs the sequence of `seed`, with `fault` starting at the modifying operation of that index. Returns the number
    /// of modifying operations.
    fn run_sequence(seed: u64, fault: Option<(usize, Fault)>) -> usize {
        let (disk, is_power_cut) = (SimulatedDisk::default(), Arc::new(AtomicBool::new(false)));
        if let Some((first_index, fault)) = fault {
            let (is_power_cut, mut indices) = (is_power_cut.clone(), 0usize..);
            disk.lock_state().fault_injector = Some(Box::new(move |kind| {
                let offset = (kind != OperationKind::Read).then(|| indices.next())??.checked_sub(first_index)?;
                is_power_cut.fetch_or(offset == 0 && matches!(fault, Fault::PowerCut), Relaxed);
                let should_fail = is_power_cut.load(Relaxed) || matches!(fault, Fault::Errors(count) if offset < count);
                should_fail.then(|| io::Error::other("injected fault"))
            }));
        }
        let (random, (models, newer_files, last_serial)) = (fastrand::Rng::with_seed(seed), Default::default());
        let mut simulation = Self { disk, random, is_power_cut, models, newer_files, last_serial };
        let mut profiles = simulation.open_and_verify();
        for _ in 0..STEP_COUNT {
            if simulation.is_power_cut.load(Relaxed) || simulation.random.u8(..6) == 0 {
                profiles = simulation.restart_game(profiles);
            }
            simulation.run_step(&mut profiles);
        }
        drop(simulation.restart_game(profiles));
        simulation.disk.lock_state().operation_log.iter().filter(|(kind, _)| *kind != OperationKind::Read).count()
    }

    fn run_step(&mut self, profiles: &mut Profiles<Stamp>) {
        let index = self.random.usize(..profiles.names().len());
        match self.random.u8(..10) {
            0..5 => self.save_stamp(profiles),
            5..7 => {
                profiles.create("New");
                self.register_new_profile(profiles);
            }
            7..9 => {
                profiles.switch_to(index);
                self.verify_current_profile(profiles, false);
            }
            _ => {
                let id = profiles.list_ids()[index];
                profiles.delete(index);
                if !profiles.list_ids().contains(&id) {
                    let model = self.models.get_mut(&id).unwrap();
                    (model.is_deleted, model.is_durable) = (true, false);
                    // An interrupted deletion may leave the profile with any subset of its saves.
                    model.histories.iter_mut().for_each(|history| history.push(Stamp::default()));
                }
                if self.models.get(&get_current_id(profiles)).is_none_or(|model| model.is_deleted) {
                    self.register_new_profile(profiles);
                }
            }
        }
        if self.random.bool() && profiles.flush_writes() {
            for model in self.models.values_mut() {
                model.histories.iter_mut().for_each(|history| drop(history.drain(..history.len() - 1)));
                model.is_durable |= model.has_saved && !model.is_deleted;
            }
        }
    }

    fn save_stamp(&mut self, profiles: &mut Profiles<Stamp>) {
        self.last_serial += 1;
        let (stamp, slot) =
            (Stamp { owner: get_current_id(profiles), serial: self.last_serial }, self.random.usize(..3));
        profiles.take_problems();
        match OWN_NAMES[slot] {
            Some(name) => profiles.save_own(name, &stamp),
            None => {
                let previous = std::mem::replace(&mut profiles.progress, stamp);
                profiles.save_progress();
                if self.is_refused(profiles) {
                    profiles.progress = previous;
                    return;
                }
            }
        }
        let model = self.models.get_mut(&stamp.owner).unwrap();
        model.histories[slot].push(stamp);
        model.has_saved = true;
    }

    /// Whether the last `save_progress` was refused, which only a file from a newer version justifies.
    fn is_refused(&self, profiles: &mut Profiles<Stamp>) -> bool {
        let is_refused = profiles.take_problems().iter().any(|error| matches!(error, SaveError::Newer { .. }));
        assert_eq!(is_refused, self.newer_files.contains(&format!("progress-{}.toml", get_current_id(profiles))));
        is_refused
    }

    fn register_new_profile(&mut self, profiles: &mut Profiles<Stamp>) {
        assert_eq!(load_stamps(profiles), [Stamp::default(); 3], "a new profile starts empty");
        let model = ProfileModel { histories: [(); 3].map(|()| vec![Stamp::default()]), ..ProfileModel::default() };
        let replaced = self.models.insert(get_current_id(profiles), model);
        assert!(replaced.is_none_or(|model| !model.is_durable), "the id of an existing profile is reused");
    }

    /// Checks that each save holds its latest value or, after a restart, any value since the acknowledged one.
    fn verify_current_profile(&mut self, profiles: &mut Profiles<Stamp>, is_after_restart: bool) {
        let (id, stamps) = (get_current_id(profiles), load_stamps(profiles));
        for (history, stamp) in self.models[&id].histories.iter().zip(stamps) {
            let allowed = if is_after_restart { &history[..] } else { &history[history.len() - 1..] };
            assert!(allowed.contains(&stamp), "profile {id} has {stamp:?}, and not one of {allowed:?}");
        }
    }

    fn restart_game(&mut self, profiles: Profiles<Stamp>) -> Profiles<Stamp> {
        drop(profiles);
        // Power is also cut after an orderly exit, to check that nothing acknowledged depends on a later sync.
        self.disk.lock_state().cut_power(&mut self.random);
        self.is_power_cut.store(false, Relaxed);
        self.tamper_with_files();
        self.open_and_verify()
    }

    /// Loses or damages the list or one copy of a save, or upgrades a file to a newer version.
    fn tamper_with_files(&mut self) {
        let mut disk = self.disk.lock_state();
        let files = disk.get_files();
        for name in &self.newer_files {
            assert_eq!(files[name], NEWER_CONTENTS, "{name} is from a newer version");
        }
        let is_duplicated = |name: &&String| files.get(&name.replace(".toml", ".backup.toml")) == Some(&files[*name]);
        let main_files: Vec<_> = files.keys().filter(|name| name.ends_with(".toml")).filter(is_duplicated).collect();
        let Some(main_file) = self.random.choice(main_files) else { return };
        let contents = self.random.bool().then_some(&b"version = 1\n[da"[..]);
        match self.random.u8(..6) {
            0 => disk.set_file(main_file, contents),
            1 => disk.set_file(&main_file.replace(".toml", ".backup.toml"), contents),
            2 if !self.newer_files.contains("profiles.toml") => {
                ["profiles.toml", "profiles.backup.toml"].into_iter().for_each(|name| disk.set_file(name, contents));
            }
            3 if main_file.starts_with("pro") => {
                disk.set_file(main_file, Some(NEWER_CONTENTS));
                self.newer_files.insert(main_file.clone());
                let id = main_file.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u32>();
                if let Some(model) = id.ok().and_then(|id| self.models.get_mut(&id)) {
                    model.histories[0] = vec![Stamp::default()];
                }
            }
            _ => {}
        }
    }

    /// Opens the profiles, checks every one against its model, and makes what was found the model's state.
    fn open_and_verify(&mut self) -> Profiles<Stamp> {
        // A read-only instance is verified, so that its recovery writes do not hide what the disk held.
        let copy = SimulatedDisk::default();
        self.disk
            .lock_state()
            .get_files()
            .iter()
            .for_each(|(name, bytes)| copy.lock_state().set_file(name, Some(bytes)));
        let mut inspected = Profiles::open(copy.open_saves(), "Player");
        let ids = inspected.list_ids();
        for (id, model) in &self.models {
            assert!(!model.is_durable || ids.contains(id), "profile {id} is lost");
        }
        self.models.retain(|id, _| ids.contains(id));
        for (index, id) in ids.iter().enumerate() {
            inspected.switch_to(index);
            let stamps = load_stamps(&mut inspected);
            if self.models.get(id).is_none_or(|model| !model.is_durable && stamps == [Stamp::default(); 3]) {
                self.register_new_profile(&mut inspected);
            }
            self.verify_current_profile(&mut inspected, true);
            let model = self.models.get_mut(id).unwrap();
            // An older acknowledged value may return if an unacknowledged write reached only one copy.
            model.histories.iter_mut().zip(stamps).for_each(|(history, stamp)| history.push(stamp));
            (model.is_deleted, model.has_saved) = (false, false);
        }
        Profiles::open(self.disk.open_saves(), "Player")
    }
}

fn get_current_id(profiles: &Profiles<Stamp>) -> u32 {
    profiles.list_ids()[profiles.current()]
}

fn load_stamps(profiles: &mut Profiles<Stamp>) -> [Stamp; 3] {
    OWN_NAMES.map(|name| name.map_or(profiles.progress, |name| profiles.load_own(name)))
}

/// Runs each sequence once for every modifying operation in it, with `fault` starting at that operation.
fn inject_at_every_operation(fault: Fault) {
    let mut run_count = 0;
    for seed in 0..SEED_COUNT {
        for index in 0..Simulation::run_sequence(seed, None) {
            let result = std::panic::catch_unwind(|| Simulation::run_sequence(seed, Some((index, fault))));
            assert!(result.is_ok(), "seed {seed} fails with {fault:?} at operation {index}");
            run_count += 1;
        }
    }
    println!("{run_count} runs with {fault:?}");
    assert!(run_count > SEED_COUNT as usize * STEP_COUNT, "each step modifies the storage several times on average");
}

#[test]
fn acknowledged_saves_survive_a_power_cut_at_any_operation() {
    inject_at_every_operation(Fault::PowerCut);
}

#[test]
fn acknowledged_saves_survive_one_error_at_any_operation() {
    inject_at_every_operation(Fault::Errors(1));
}

#[test]
fn acknowledged_saves_survive_errors_that_outlast_the_retries() {
    inject_at_every_operation(Fault::Errors(25));
}
