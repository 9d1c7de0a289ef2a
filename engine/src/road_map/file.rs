//! Reading and checking a road map's TOML.

use super::graph::{Exit, Graph, LevelStatus, MapLevel, Road};
use super::spline::flatten_spline;
use common::{Polyline, Vec2};
use serde::Deserialize;
use toml::Spanned;

const MAX_BYTES: usize = 1 << 20;
const MAX_COORDINATE: f32 = 1e6;
const MIN_LEG: f32 = 1e-3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    level: Vec<NodeEntry>,
    #[serde(default)]
    junction: Vec<NodeEntry>,
    #[serde(default)]
    road: Vec<RoadEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NodeEntry {
    name: Spanned<String>,
    title: Option<String>,
    at: Spanned<Vec<f32>>,
    min_score: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RoadEntry {
    from: Spanned<String>,
    to: Spanned<String>,
    #[serde(default)]
    via: Vec<Spanned<Vec<f32>>>,
    #[serde(default)]
    curved: bool,
}

/// What is wrong, and at which byte.
struct Fault(usize, String);

fn fault<T, U>(place: &Spanned<T>, cause: String) -> Result<U, Fault> {
    Err(Fault(place.span().start, cause))
}

/// The error is the cause, with its line.
pub(super) fn parse(text: &str) -> Result<Graph, String> {
    if text.len() > MAX_BYTES {
        return Err(format!("a road map of {} bytes is past the limit of {MAX_BYTES}", text.len()));
    }
    let file: File = toml::from_str(text).map_err(|error| error.to_string())?;
    if file.level.is_empty() {
        return Err("a road map needs at least one [[level]]".into());
    }
    build(&file).map_err(|Fault(at, cause)| format!("line {}: {cause}", text[..at].split('\n').count()))
}

fn build(file: &File) -> Result<Graph, Fault> {
    let mut graph = Graph::default();
    let nodes = || file.level.iter().chain(&file.junction).enumerate();
    for (node, entry) in nodes() {
        let (name, position) = (entry.name.get_ref(), point(&entry.at)?);
        if graph.names.insert(name.clone(), node).is_some() {
            return fault(&entry.name, format!("two levels or junctions are named {name:?}"));
        }
        if node < file.level.len() {
            let title = entry.title.as_ref().unwrap_or(name).clone();
            let min_score = entry.min_score.as_ref().map_or(0, |score| *score.get_ref());
            graph.levels.push(MapLevel { name: name.clone(), title, position, status: LevelStatus::Locked, min_score });
        } else if let Some(score) = &entry.min_score {
            return fault(score, format!("junction {name:?} has a `min_score`, which only a level can have"));
        }
        graph.positions.push(position);
        graph.exits.push(Vec::new());
    }
    file.road.iter().try_for_each(|entry| add_road(&mut graph, entry))?;

    let reached = graph.reach(0..1, 0);
    let leads_to_level = graph.reach(0..graph.levels.len(), 1);
    for (node, NodeEntry { name, .. }) in nodes() {
        let (kind, start) = (if graph.is_level(node) { "level" } else { "junction" }, &graph.levels[0].name);
        if !reached[node] {
            let why = format!("no roads lead there from {start:?}, the first level, going by their `from` and `to`");
            return fault(name, format!("{kind} {:?} cannot be reached: {why}", name.get_ref()));
        }
        if !leads_to_level[node] {
            return fault(
                name,
                format!("the road to junction {:?} leads nowhere: no level lies beyond it", name.get_ref()),
            );
        }
    }
    graph.open(0);
    Ok(graph)
}

fn add_road(graph: &mut Graph, entry: &RoadEntry) -> Result<(), Fault> {
    let names = [&entry.from, &entry.to];
    let this = format!("the road from {:?} to {:?}", entry.from.get_ref(), entry.to.get_ref());
    let [from, to] = names.map(|name| match graph.names.get(name.get_ref()) {
        Some(&node) => Ok(node),
        None => fault(name, format!("{this} leads nowhere: no level or junction is named {:?}", name.get_ref())),
    });
    let ends = [from?, to?];
    let mut points = vec![graph.positions[ends[0]]];
    for bend in &entry.via {
        points.push(point(bend)?);
    }
    points.push(graph.positions[ends[1]]);
    points.dedup_by(|next, kept| (*next - *kept).amax() < MIN_LEG);
    let line = if entry.curved { flatten_spline(&points) } else { Polyline::new(points) };
    if let Some(leg) = line.segments().find(|leg| !entry.curved && (leg.to - leg.from).amin() >= MIN_LEG) {
        let ([x, y], [to_x, to_y]) = (<[f32; 2]>::from(leg.from), <[f32; 2]>::from(leg.to));
        let cause = format!(
            "{this} is diagonal from [{x}, {y}] to [{to_x}, {to_y}]: add a bend such as [{to_x}, {y}] to `via`, or set `curved = true`"
        );
        return fault(&entry.from, cause);
    }
    if ends[0] == ends[1] || line.points().len() < 2 {
        return fault(&entry.from, format!("{this} ends where it starts"));
    }

    let (road, length) = (graph.roads.len(), line.segments().map(|leg| leg.length()).sum());
    graph.roads.push(Road { line, open: false, ends, length, is_curved: entry.curved });
    for (end, node) in ends.into_iter().enumerate() {
        // A direction could choose only one of two such roads.
        let direction = graph.roads[road].get_exit_direction(end);
        if graph.exits[node].iter().any(|other| graph.roads[other.road].get_exit_direction(other.end) == direction) {
            let name = names[end].get_ref();
            let cause =
                format!("{this} meets {name:?} on the same side as another road: put a [[junction]] where they part");
            return fault(names[end], cause);
        }
        graph.exits[node].push(Exit { road, end });
    }
    Ok(())
}

fn point(entry: &Spanned<Vec<f32>>) -> Result<Vec2, Fault> {
    match entry.get_ref()[..] {
        [x, y] if x.abs() <= MAX_COORDINATE && y.abs() <= MAX_COORDINATE => Ok(Vec2::new(x, y)),
        ref other => fault(entry, format!("{other:?} is not a point: write [x, y], each within {MAX_COORDINATE} of 0")),
    }
}
