//! Finds the input that takes the hero to an entity, by trying it on copies of the world.
//!
//! The search is best-first. A state's cost is its distance from the target through open cells, plus a penalty for the
//! number of states that have been in its cell, so that a dead end fills up and the search continues around it.

use crate::run::{Keys, Run};
use engine::{Rect, Result, Segment, Surface, vec2};
use game::rules::{Block, Course, Kind, TILE};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

const MAX_NODE_COUNT: usize = 300_000;

pub type DistanceField = HashMap<(i32, i32), u32>;

/// Plays from `run` until the entity at `target_index` is triggered and the hero can stand safely.
/// Returns the final state and the input, or else a description of the closest approach.
pub fn find_route(course: &mut Course, run: Run, target_index: usize) -> Result<Result<(Run, Vec<Keys>), String>> {
    let target = course.entities[target_index].clone();
    let target_distances = compute_distances(course, target.area);
    let goal_area = course.find_entities(Kind::Goal).next().map_or(target.area, |(_, goal)| goal.area);
    let goal_distances = compute_distances(course, goal_area);
    // Reaching the target is worth much, but not so much that a fatal jump at it is retried indefinitely.
    let target_bonus =
        i64::from(goal_distances.get(&course.blocks.find_cell(target.anchor - vec2(0.0, 20.0))).copied().unwrap_or(0))
            + 10;

    let mut closest = (u32::MAX, run.world.hero.get_position());
    let mut parents = vec![(0, Keys::default())];
    let mut open_runs = HashMap::from([(0, run)]);
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let (mut visited_states, mut visit_penalties) = (HashSet::new(), HashMap::new());
    while let Some(Reverse((_, node))) = queue.pop().filter(|_| parents.len() < MAX_NODE_COUNT) {
        let Some(run) = open_runs.remove(&node) else { continue };
        for keys in run.list_choices() {
            let Some(next) = run.hold_keys(course, keys)? else { continue };
            let (world, body) = (&next.world, next.world.hero.get_body());
            let (feet, has_target) = (body.feet(), world.get_trigger_age(target_index).is_some());
            let motion = [feet.x / 16.0, feet.y / 16.0, body.velocity.x / 90.0, body.velocity.y / 140.0]
                .map(|value| value as i32);
            let state = (motion, keys.jump, has_target, world.hero.has_charge(), world.tick / 18 % 48);
            if (world.finish_tick.is_some() && !has_target) || !visited_states.insert(state) {
                continue;
            }
            parents.push((node, keys));
            if has_target && (world.finish_tick.is_some() || next.can_rest(course)?) {
                let ancestors = std::iter::successors(Some(parents.len() - 1), |&index| Some(parents[index].0));
                let mut route: Vec<_> =
                    ancestors.take_while(|&index| index > 0).map(|index| parents[index].1).collect();
                route.reverse();
                return Ok(Ok((next, route)));
            }
            let cell = find_hero_cell(course, &next);
            let distance =
                if has_target { &goal_distances } else { &target_distances }.get(&cell).copied().unwrap_or(1000);
            if !has_target && distance < closest.0 {
                closest = (distance, feet);
            }
            let input_cost = 16 * i64::from(keys.jump) + 3 * i64::from(keys != run.keys);
            let speed_bonus = (body.velocity.x.abs().max(330.0) / 4.0) as i64;
            let remaining_cost = (i64::from(distance) - if has_target { target_bonus } else { 0 }) * 30;
            let penalty = visit_penalties
                .entry((cell, has_target, body.is_on_ground(), world.hero.has_charge(), speed_bonus / 40))
                .or_insert(0);
            // Waiting on the ground is often the solution, and there are far more ways to fall than to stand.
            *penalty += if body.is_on_ground() { 2 } else { 20 };
            let cost = remaining_cost + i64::from(world.tick) * 2 + input_cost - speed_bonus + *penalty;
            open_runs.insert(parents.len() - 1, next);
            queue.push(Reverse((cost, parents.len() - 1)));
        }
    }
    let (from, to) = (closest.1 / TILE, target.anchor / TILE);
    Ok(Err(format!("the closest approach to column {:.0}, row {:.0} was {:.0}, {:.0}", to.x, to.y, from.x, from.y)))
}

/// Returns the cell of the hero's legs, or the nearest one in its column.
pub fn find_hero_cell(course: &Course, run: &Run) -> (i32, i32) {
    let (column, row) = course.blocks.find_cell(run.world.hero.get_position() - vec2(0.0, TILE / 2.0));
    (column, row.clamp(0, course.blocks.get_cell_counts()[1] - 1))
}

/// Returns the number of open cells between each cell and the base of `area`.
pub fn compute_distances(course: &Course, area: Rect) -> DistanceField {
    let get_center = |(column, row): (i32, i32)| course.blocks.get_cell_rect(column, row).center();
    let start = course.blocks.find_cell(vec2(area.center().x, area.bottom() - 26.0));
    let (mut distances, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(cell) = queue.pop_front() {
        for next in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| (cell.0 + x, cell.1 + y)) {
            let block = course.blocks.get_block(next.0, next.1);
            let is_open = course.get_bounds().contains(get_center(next)) && !block.is_solid() && block != Block::Thorns;
            if is_open && !distances.contains_key(&next) {
                let ray = Segment::new(get_center(cell), get_center(next));
                let is_under_ridge = matches!(course.terrain.cast(ray), Some((_, Surface::Ground(_))));
                distances.insert(next, distances[&cell] + 1);
                queue.extend((!is_under_ridge).then_some(next));
            }
        }
    }
    distances
}
