//! References can make a tiny drawing enormous or endless, so it is measured before it is expanded.

use super::references::{References, Target};
use roxmltree::{Node, NodeId};
use std::collections::HashMap;
use svgtypes::{Length, PathParser, PathSegment};

/// The most bytes of a drawing, with each reference replaced by its target.
pub const MAX_BYTES: usize = 64 << 20;
/// How deep elements and references may nest.
pub const MAX_DEPTH: usize = 128;
/// The most attributes and CSS declarations that apply to one element.
pub const MAX_PROPERTIES: usize = 4096;
/// The largest radius or reach of an arc. The larger one is, the more curves it is cut into.
const MAX_ARC: f64 = 1e9;
/// What an element counts for, besides its attributes.
const ELEMENT_BYTES: usize = 128;

pub fn describe_size_limit() -> String {
    format!("with its references expanded, it is over the limit of {} MiB", MAX_BYTES >> 20)
}

/// Illustrator declares XML entities, so they are allowed. The parser lets each use of one pull in 255 others.
pub fn check_text(text: &str) -> Result<(), String> {
    let values = text.split("<!ENTITY").skip(1).filter_map(|declaration| {
        let value = &declaration[declaration.find(['"', '\''])?..];
        value[1..].split(&value[..1]).next()
    });
    let (longest, nests) =
        values.fold((0, false), |(longest, nests), value| (value.len().max(longest), nests || value.contains('&')));
    let expanded = longest.saturating_mul(text.matches('&').count()).saturating_mul(if nests { 256 } else { 1 });
    if expanded > MAX_BYTES { Err(describe_size_limit()) } else { Ok(()) }
}

pub fn check_references(root: Node, references: &References) -> Result<(), String> {
    CostEstimator { references, cache: HashMap::new() }.estimate_cost(root, 0).map(drop)
}

/// The cost of an element with its descendants and the elements that it refers to.
#[derive(Clone, Copy)]
struct Cost {
    bytes: usize,
    height: usize,
    /// About how many vertices its shapes have: a marker is copied to each.
    vertex_count: usize,
}

impl Cost {
    fn add(&mut self, part: Self, copies: usize) {
        self.bytes = self.bytes.saturating_add(part.bytes.saturating_mul(copies));
        self.height = self.height.max(part.height + 1);
    }
}

struct CostEstimator<'a, 'input> {
    references: &'a References<'a, 'input>,
    /// Of each element that is referred to. `None` while it is being estimated.
    cache: HashMap<NodeId, Option<Cost>>,
}

impl CostEstimator<'_, '_> {
    fn estimate_cost(&mut self, element: Node, depth: usize) -> Result<Cost, String> {
        let describe_depth_limit = || format!("its elements and references nest over the limit of {MAX_DEPTH} deep");
        if depth > MAX_DEPTH {
            return Err(describe_depth_limit());
        }
        if has_huge_arc(element) {
            let name = element.tag_name().name();
            return Err(format!("an arc or radius of a <{name}> is over the limit of {MAX_ARC} units"));
        }
        let bytes = ELEMENT_BYTES + element.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
        // A vertex takes about four bytes to write.
        let vertex_count =
            element.attribute("d").or(element.attribute("points")).map_or(4, |outline| outline.len() / 4);
        let (mut cost, mut markers) = (Cost { bytes, height: 0, vertex_count }, Vec::new());
        for child in element.children().filter(Node::is_element) {
            let child = self.estimate_cost(child, depth + 1)?;
            cost.add(child, 1);
            cost.vertex_count = cost.vertex_count.saturating_add(child.vertex_count);
        }
        for Target { element: target, by_rule } in self.references.list_targets(element) {
            let part = match self.estimate_cached(target, depth + 1)? {
                Some(part) => part,
                // A rule that marks every path also meets the marker's own, and `usvg` passes over that.
                None if by_rule => continue,
                None => {
                    let id = target.attribute("id").unwrap_or_default();
                    return Err(format!("#{id} refers to itself, directly or through other elements"));
                }
            };
            match target.tag_name().name() {
                "linearGradient" | "radialGradient" => cost.add(part, 0),
                "marker" => markers.push(part),
                "clipPath" | "mask" | "pattern" | "filter" => cost.add(part, 1),
                _ => {
                    cost.add(part, 1);
                    cost.vertex_count = cost.vertex_count.saturating_add(part.vertex_count);
                }
            }
        }
        markers.into_iter().for_each(|marker| cost.add(marker, cost.vertex_count));
        match (cost.bytes > MAX_BYTES, depth + cost.height > MAX_DEPTH) {
            (true, _) => Err(describe_size_limit()),
            (_, true) => Err(describe_depth_limit()),
            _ => Ok(cost),
        }
    }

    /// `None` for an element that is still being estimated.
    fn estimate_cached(&mut self, target: Node, depth: usize) -> Result<Option<Cost>, String> {
        if let Some(&cached) = self.cache.get(&target.id()) {
            return Ok(cached);
        }
        self.cache.insert(target.id(), None);
        let cost = Some(self.estimate_cost(target, depth)?);
        self.cache.insert(target.id(), cost);
        Ok(cost)
    }
}

fn has_huge_arc(element: Node) -> bool {
    let radii = ["r", "rx", "ry"].into_iter().filter_map(|name| element.attribute(name)?.parse::<Length>().ok());
    let data = element.attribute("d").filter(|data| data.contains(['a', 'A'])).unwrap_or_default();
    let arcs = PathParser::from(data).map_while(Result::ok).flat_map(|segment| match segment {
        PathSegment::EllipticalArc { rx, ry, x, y, .. } => [rx, ry, x, y],
        PathSegment::MoveTo { x, y, .. } | PathSegment::LineTo { x, y, .. } => [x, y, 0.0, 0.0],
        _ => [0.0; 4],
    });
    radii.map(|radius| radius.number).chain(arcs).any(|number| number.abs() > MAX_ARC)
}
