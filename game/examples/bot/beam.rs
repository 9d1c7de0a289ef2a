//! Finds a fast route to a lantern or the goal by beam search. It extends the most advanced runs of each step together, so a run
//! that gains speed later can overtake one that is ahead now.

use crate::run::{Keys, Run};
use crate::search::{compute_distances, find_hero_cell};
use engine::{Error, Result, Surface};
use game::rules::Course;
use std::collections::{HashMap, HashSet};

/// How many airborne, fast, running and resting runs survive each step. Each group is a fallback for those ahead of it.
const BEAM_WIDTHS: [usize; 4] = [30, 16, 14, 12];
/// Runs that are about to fall into one chasm must not fill a group, so each stretch of four columns has a quota.
const MAX_RUNS_PER_STRETCH: u32 = 10;
const MAX_STEP_COUNT: usize = 800;
/// The cost of holding jump, in each attempt. A beam is greedy, so different costs fail at different obstacles.
const JUMP_COSTS: [i64; 3] = [6, 24, 60];

/// Returns the fastest route of all attempts or, unless `is_exhaustive`, the first one.
pub fn find_fast_route(course: &mut Course, run: &Run, target_index: usize, is_exhaustive: bool) -> Result<Vec<Keys>> {
    let mut best = search_beam(course, run.clone(), target_index, JUMP_COSTS[0], MAX_STEP_COUNT);
    for jump_cost in &JUMP_COSTS[1..] {
        if is_exhaustive || best.is_err() {
            let max_step_count = best.as_ref().map_or(MAX_STEP_COUNT, Vec::len);
            best = search_beam(course, run.clone(), target_index, *jump_cost, max_step_count).or(best);
        }
    }
    best
}

fn search_beam(
    course: &mut Course,
    run: Run,
    target_index: usize,
    jump_cost: i64,
    max_step_count: usize,
) -> Result<Vec<Keys>> {
    let distances = compute_distances(course, course.entities[target_index].area);
    let (mut beam, mut visit_counts) = (vec![(run, Vec::new())], HashMap::<_, i64>::new());
    let mut last_position = course.start;
    for _ in 0..max_step_count {
        let mut candidates = Vec::new();
        for (index, (run, route)) in beam.iter().enumerate() {
            for keys in run.list_choices() {
                let Some(next) = run.hold_keys(course, keys)? else { continue };
                if next.world.get_trigger_age(target_index).is_some() {
                    return Ok([&route[..], &[keys]].concat());
                }
                let (body, cell) = (next.world.hero.get_body(), find_hero_cell(course, &next));
                let is_on_platform =
                    body.contacts().ground.is_some_and(|ground| matches!(ground.surface, Surface::Platform(_)));
                let group = match body.velocity.x.abs() {
                    _ if !body.is_on_ground() && !next.world.hero.controller.is_gliding() => 0,
                    600.0.. => 1,
                    speed if speed > 200.0 || is_on_platform || !body.is_on_ground() => 2,
                    _ => 3,
                };
                // Cells that many runs have visited cost more, so a dead end fills up.
                let crowding = visit_counts.get(&(cell, group)).copied().unwrap_or(0) * [3, 3, 3, 1][group];
                let distance = i64::from(distances.get(&cell).copied().unwrap_or(1000));
                let cost = 30 * distance - (body.velocity.x / 3.0) as i64
                    + crowding
                    + jump_cost * i64::from(keys.jump)
                    + i64::from(keys != run.keys);
                let state = (
                    cell,
                    (body.velocity.x / 120.0) as i32,
                    (body.velocity.y / 300.0) as i32,
                    next.world.hero.has_charge(),
                    keys.jump,
                );
                candidates.push((cost, group, state, index, next));
            }
        }
        candidates.sort_by_key(|candidate| candidate.0);
        let (mut states, mut free_slots, mut next_beam) = (HashSet::new(), BEAM_WIDTHS, Vec::new());
        let mut stretch_counts = HashMap::new();
        for (_, group, state, index, run) in candidates {
            let stretch_count = stretch_counts.entry((group, state.0.0 / 4)).or_insert(0);
            if free_slots[group] > 0 && *stretch_count < MAX_RUNS_PER_STRETCH && states.insert((group, state)) {
                *stretch_count += 1;
                free_slots[group] -= 1;
                *visit_counts.entry((state.0, group)).or_default() += 1;
                let route = [&beam[index].1[..], &[run.keys]].concat();
                next_beam.push((run, route));
            }
        }
        last_position = next_beam.first().map_or(last_position, |(run, _)| run.world.hero.get_position());
        beam = next_beam;
    }
    Err(Error::other(format!("no fast route passes cell {:?}", course.blocks.find_cell(last_position))))
}
