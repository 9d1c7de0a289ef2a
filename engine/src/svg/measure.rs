//! `usvg` ignores `transform-box` and `vector-effect`. Both can be rewritten as plain attributes, given each element's
//! bounding box and scale from a first conversion.

use super::{layer_names::get_plain_id, normalize::Attributes, omissions::Omissions};
use resvg::usvg::{self, Group, Tree};
use roxmltree::Node;
use std::{collections::HashMap, str::FromStr};
use svgtypes::{Length, LengthUnit, TransformOrigin};

/// The nodes of the first conversion, by id.
pub struct Measurements(HashMap<String, Measurement>);

struct Measurement {
    fill_box: Option<usvg::Rect>,
    stroke_box: Option<usvg::Rect>,
    to_page: usvg::Transform,
    stroke: Option<usvg::Stroke>,
}

/// Returns the element's own id, or else one that no XML id can equal.
pub fn get_node_id(element: Node) -> String {
    get_plain_id(element)
        .filter(|id| !id.is_empty())
        .map_or_else(|| format!("unnamed {}", element.id().get()), String::from)
}

pub fn needs_measurement(element: Node, attributes: &Attributes) -> bool {
    has_own_transform_box(attributes) || has_non_scaling_stroke(element, attributes)
}

fn has_own_transform_box(attributes: &Attributes) -> bool {
    attributes.get("transform-box").is_some_and(|value| value != "view-box") && attributes.get("transform").is_some()
}

/// The property is not inherited, so it has no effect on a group.
fn has_non_scaling_stroke(element: Node, attributes: &Attributes) -> bool {
    attributes.get("vector-effect") == Some("non-scaling-stroke") && !element.has_tag_name("g")
}

impl Measurements {
    pub fn new(tree: &Tree) -> Self {
        let (mut measurements, mut pending): (_, Vec<&Group>) = (HashMap::new(), vec![tree.root()]);
        while let Some(group) = pending.pop() {
            for node in group.children() {
                let (stroke, inner_group) = match node {
                    usvg::Node::Path(path) => (path.stroke(), None),
                    usvg::Node::Group(group) => (None, Some(&**group)),
                    _ => (None, None),
                };
                pending.extend(inner_group);
                measurements.entry(node.id().into()).or_insert_with(|| Measurement {
                    fill_box: node.bounding_box(),
                    stroke_box: node.stroke_bounding_box(),
                    to_page: node.abs_transform(),
                    stroke: stroke.cloned(),
                });
            }
        }
        Self(measurements)
    }

    pub fn apply(&self, element: Node, attributes: &mut Attributes, omissions: &mut Omissions) {
        let measurement = self.0.get(&get_node_id(element));
        if has_own_transform_box(attributes) {
            match measurement.and_then(|measurement| measurement.compute_origin(attributes)) {
                Some(origin) => attributes.set("transform-origin", origin),
                None => omissions.add_element("a transform-box is ignored", element),
            }
        }
        if has_non_scaling_stroke(element, attributes) {
            let Some(measurement) = measurement else {
                return omissions.add_element("a non-scaling stroke in reused content is scaled", element);
            };
            let Some(stroke) = &measurement.stroke else { return };
            let (scale_x, scale_y) = measurement.to_page.get_scale();
            if (scale_x - scale_y).abs() > 0.01 * scale_x {
                omissions.add_element("a non-scaling stroke is stretched with its shape", element);
            }
            let unscale = |length: f32| (length / (scale_x * scale_y).sqrt()).to_string();
            attributes.set("stroke-width", unscale(stroke.width().get()));
            if let Some(dashes) = stroke.dasharray() {
                attributes.set("stroke-dasharray", dashes.iter().copied().map(unscale).collect::<Vec<_>>().join(" "));
                attributes.set("stroke-dashoffset", unscale(stroke.dashoffset()));
            }
        }
    }
}

impl Measurement {
    /// Returns the transform origin in user units.
    fn compute_origin(&self, attributes: &Attributes) -> Option<String> {
        let is_fill_box = matches!(attributes.get("transform-box"), Some("fill-box" | "content-box"));
        let bounds = if is_fill_box { self.fill_box } else { self.stroke_box }?;
        let origin = TransformOrigin::from_str(attributes.get("transform-origin").unwrap_or("0 0")).ok()?;
        let resolve = |offset: Length, start: f32, length: f32| match offset.unit {
            LengthUnit::Percent => Some(start + offset.number as f32 / 100.0 * length),
            LengthUnit::None | LengthUnit::Px => Some(start + offset.number as f32),
            _ => None,
        };
        let (x, y) = (
            resolve(origin.x_offset, bounds.x(), bounds.width())?,
            resolve(origin.y_offset, bounds.y(), bounds.height())?,
        );
        Some(format!("{x} {y}"))
    }
}
