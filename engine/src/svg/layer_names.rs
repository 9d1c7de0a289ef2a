//! Finds a drawing's layers, and the name that its editor shows for each.

use super::normalize::is_rendered;
use roxmltree::Node;

/// The namespace and name of the attributes in which Inkscape, Affinity and Linearity keep a layer's name.
const LABEL_ATTRIBUTES: [(&str, &str); 3] = [
    ("http://www.inkscape.org/namespaces/inkscape", "label"),
    ("http://www.serif.com/", "id"),
    ("http://vectornator.io", "layerName"),
];

#[derive(Clone, Default)]
pub struct LayerNames {
    pub id: String,
    pub label: String,
}

/// Returns each top-level group with its names.
pub fn find_layers<'a, 'input>(root: Node<'a, 'input>) -> Vec<(Node<'a, 'input>, LayerNames)> {
    // With "Preserve Illustrator Editing Capabilities", the layers are in one group in a `<switch>`.
    let wrapper = find_only_child(root, "switch").and_then(|switch| find_only_child(switch, "g"));
    let mentions_illustrator =
        |node: Node| node.is_comment() && node.text().is_some_and(|text| text.contains("Illustrator"));
    let is_from_illustrator =
        wrapper.is_some() || root.prev_siblings().chain(root.children()).any(mentions_illustrator);
    // Newer versions keep the name in `data-name`, wherever it differs from the id.
    let has_encoded_ids = is_from_illustrator && !root.descendants().any(|node| node.has_attribute("data-name"));
    let read_label = |group: Node| {
        let label = LABEL_ATTRIBUTES.iter().find_map(|&name| group.attribute(name)).or(group.attribute("data-name"));
        label.map(String::from).or_else(|| Some(decode_id(get_plain_id(group)?, has_encoded_ids)))
    };
    let groups = wrapper.unwrap_or(root).children().filter(|node| node.has_tag_name("g"));
    let read_names = |group| {
        // Affinity puts a layer's transform on an unnamed group around it.
        let label = read_label(group).or_else(|| read_label(find_only_child(group, "g")?));
        (group, LayerNames { id: get_plain_id(group).unwrap_or_default().into(), label: label.unwrap_or_default() })
    };
    groups.map(read_names).collect()
}

/// `Node::attribute` would also match `serif:id`.
pub fn get_plain_id<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    element
        .attributes()
        .find(|attribute| attribute.name() == "id" && attribute.namespace().is_none())
        .map(|id| id.value())
}

fn find_only_child<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    let mut children = parent.children().filter(|child| is_rendered(child) && !child.has_tag_name("defs"));
    children.next().filter(|child| child.has_tag_name(name) && children.next().is_none())
}

/// Illustrator writes `_x31_` for a character that an id cannot have, `_` for a space, and `_2_` after a duplicate.
fn decode_id(id: &str, is_from_illustrator: bool) -> String {
    let (mut label, mut rest) = (String::new(), id);
    while let Some((before, after)) = rest.split_once('_') {
        label += before;
        let code = after
            .strip_prefix('x')
            .and_then(|code| code.split_once('_'))
            .filter(|code| (2..=6).contains(&code.0.len()));
        let escape =
            code.and_then(|(digits, rest)| Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest)));
        let is_duplicate_suffix = after
            .strip_suffix('_')
            .is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()));
        if is_from_illustrator && is_duplicate_suffix {
            return label;
        }
        let character;
        (character, rest) = escape.unwrap_or((if is_from_illustrator { ' ' } else { '_' }, after));
        label.push(character);
    }
    label + rest
}

#[cfg(test)]
mod tests {
    use super::decode_id;

    #[test]
    fn illustrator_ids_are_decoded() {
        let ids = ["Layer_1", "_x32_nd_hill", "far_x5F_hills", "sky_1_", "sky_00000123456789_"];
        assert_eq!(ids.map(|id| decode_id(id, true)), ["Layer 1", "2nd hill", "far_hills", "sky", "sky"]);
        assert_eq!(["far_hills_1_", "_x32_nd"].map(|id| decode_id(id, false)), ["far_hills_1_", "2nd"]);
    }
}
