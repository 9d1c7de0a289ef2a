use roxmltree::Node;
use std::collections::BTreeMap;

/// What is left out of a drawing or simplified: for each description, the count and the first location.
#[derive(Clone, Default)]
pub struct Omissions(BTreeMap<String, (usize, String)>);

impl Omissions {
    pub fn add(&mut self, description: &str, get_location: impl FnOnce() -> String) {
        self.0.entry(description.into()).or_insert_with(|| (0, get_location())).0 += 1;
    }

    pub fn add_element(&mut self, description: &str, element: Node) {
        let get_line = || element.document().text_pos_at(element.range().start).row;
        self.add(description, || format!("<{}> on line {}", element.tag_name().name(), get_line()));
    }

    pub fn into_messages(self) -> Vec<String> {
        let format_message = |(description, (count, location))| match count {
            1 => format!("{description}: {location}"),
            _ => format!("{description}: {location} and {} more", count - 1),
        };
        self.0.into_iter().map(format_message).collect()
    }
}
