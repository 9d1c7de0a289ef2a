//! Writes the document again for `usvg`, with the CSS cascade resolved into plain attributes.

use super::{
    css::{self, Declaration, Rule},
    limits,
    measure::{Measurements, get_node_id, needs_measurement},
    omissions::Omissions,
    references::References,
    values::{is_truncated_outline, normalize_value, substitute_variables},
};
use roxmltree::{Node, NodeId};
use std::{borrow::Cow, collections::HashSet};

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const XLINK_NAMESPACE: &str = "http://www.w3.org/1999/xlink";
/// `usvg` reads these properties only from a `style` attribute.
const STYLE_ONLY_PROPERTIES: [&str; 2] = ["mix-blend-mode", "isolation"];
/// Attributes that are not CSS properties, and that the limits on references and arcs have been checked against.
const ATTRIBUTE_ONLY_NAMES: [&str; 11] =
    ["id", "href", "xmlns", "style", "d", "points", "r", "rx", "ry", "offset", "class"];

/// The attributes of an element, with no duplicate names.
#[derive(Default)]
pub struct Attributes<'a>(Vec<(&'a str, Cow<'a, str>)>);

impl<'a> Attributes<'a> {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|entry| entry.0 == name).map(|entry| &*entry.1)
    }

    pub fn set(&mut self, name: &'a str, value: impl Into<Cow<'a, str>>) {
        self.0.retain(|entry| entry.0 != name);
        self.0.push((name, value.into()));
    }
}

pub struct Normalizer<'a> {
    pub rules: &'a [Rule<'a>],
    pub references: &'a References<'a, 'a>,
    /// These groups get an id if they have none, so that they can be found in `usvg`'s tree.
    pub layers: &'a HashSet<NodeId>,
    /// From a first pass. Without them, elements that need measuring get an id instead.
    pub measurements: Option<&'a Measurements>,
}

#[derive(Default)]
pub struct Output {
    pub text: String,
    pub omissions: Omissions,
    /// Whether a second pass with measurements is needed.
    pub needs_measurements: bool,
    /// The custom properties in scope, from the outermost.
    variables: Vec<(String, String)>,
}

impl Output {
    pub fn new(omissions: Omissions) -> Self {
        Self { omissions, ..Self::default() }
    }
}

impl Normalizer<'_> {
    /// The caller has limited the depth of `element`.
    pub fn write_element(&self, element: Node, output: &mut Output) -> Result<(), String> {
        let name = element.tag_name().name();
        if self.references.has_dangling_reference(element) {
            output.omissions.add_element("a reference to an id that does not exist is left out", element);
        }
        if let Some(omission) = describe_unsupported_element(element) {
            output.omissions.add_element(omission, element);
            return Ok(());
        }
        let inline_style = css::strip_comments(element.attribute("style").unwrap_or_default());
        let outer_variable_count = output.variables.len();
        let mut attributes = self.compute_attributes(element, &inline_style, output)?;
        if self.layers.contains(&element.id()) {
            attributes.set("id", get_node_id(element));
        }
        match self.measurements {
            _ if !needs_measurement(element, &attributes) => {}
            Some(measurements) => measurements.apply(element, &mut attributes, &mut output.omissions),
            None => {
                attributes.set("id", get_node_id(element));
                output.needs_measurements = true;
            }
        }
        if element.parent_element().is_none() {
            attributes.set("xmlns", SVG_NAMESPACE);
        }
        write_start_tag(name, &attributes, &mut output.text);
        if output.text.len() > limits::MAX_BYTES {
            return Err(limits::describe_size_limit());
        }
        for child in element.children().filter(is_rendered) {
            self.write_element(child, output)?;
        }
        output.text.extend(["</", name, ">"]);
        output.variables.truncate(outer_variable_count);
        Ok(())
    }

    /// Applies attributes, rules and the inline style in order of precedence. An invalid value leaves the previous one.
    fn compute_attributes<'e>(
        &'e self,
        element: Node<'e, '_>,
        inline_style: &'e str,
        output: &mut Output,
    ) -> Result<Attributes<'e>, String> {
        let matching_rules = self.rules.iter().filter(|rule| rule.matches(element));
        let mut declarations: Vec<_> = matching_rules
            .flat_map(|rule| rule.declarations.iter().copied())
            .chain(css::parse_declarations(inline_style))
            .collect();
        if declarations.len() + element.attributes().len() > limits::MAX_PROPERTIES {
            return Err(format!(
                "an element is over the limit of {} attributes and declarations",
                limits::MAX_PROPERTIES
            ));
        }
        declarations.sort_by_key(|declaration| declaration.is_important);
        for variable in declarations.iter().filter(|declaration| declaration.name.starts_with("--")) {
            output.variables.push((variable.name.into(), variable.value.into()));
            if element.has_tag_name("use") {
                output.omissions.add_element("a CSS variable does not reach the content of a <use>", element);
            }
        }
        let mut attributes = Attributes::default();
        // An `href` with no prefix takes precedence over `xlink:href`, so it is applied later.
        let links = element
            .attributes()
            .filter(|attribute| attribute.namespace() == Some(XLINK_NAMESPACE) && attribute.name() == "href");
        let plain =
            element.attributes().filter(|attribute| attribute.namespace().is_none() && attribute.name() != "style");
        for attribute in links.chain(plain).filter(|attribute| !STYLE_ONLY_PROPERTIES.contains(&attribute.name())) {
            if is_truncated_outline(attribute.name(), attribute.value()) {
                output.omissions.add_element("an outline ends at a syntax error", element);
            }
            self.apply_value(element, attribute.name(), attribute.value(), &mut attributes, output);
        }
        for Declaration { name, value, .. } in declarations {
            let is_xml_name = name.starts_with(|first: char| first.is_ascii_lowercase())
                && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
            match name {
                "marker" => {
                    for name in ["marker-start", "marker-mid", "marker-end"] {
                        self.apply_value(element, name, value, &mut attributes, output);
                    }
                }
                "d" | "r" | "rx" | "ry" | "rotate" | "scale" | "translate" => {
                    output.omissions.add_element(&format!("the CSS property {name} is ignored"), element);
                }
                // A page's CSS size is its place in a web page, not its size as a drawing.
                "width" | "height" if element.has_tag_name("svg") => {}
                _ if is_xml_name && !ATTRIBUTE_ONLY_NAMES.contains(&name) => {
                    self.apply_value(element, name, value, &mut attributes, output)
                }
                _ => {}
            }
        }
        Ok(attributes)
    }

    fn apply_value<'e>(
        &self,
        element: Node,
        name: &'e str,
        value: &'e str,
        attributes: &mut Attributes<'e>,
        output: &mut Output,
    ) {
        let normalized = if value.contains("var(") {
            let find_variable =
                |name: &str| output.variables.iter().rfind(|entry| entry.0 == name).map(|entry| entry.1.as_str());
            // The limits do not follow variables, so one may not bring in anything that is copied.
            let substituted = substitute_variables(value, find_variable)
                .filter(|value| name != "href" && !self.references.refers_to_copied_element(value));
            substituted.and_then(|value| normalize_value(name, &value).map(|value| value.into_owned().into()))
        } else {
            normalize_value(name, value)
        };
        match normalized {
            Some(value) => attributes.set(name, value),
            None => output.omissions.add_element(&format!("an unsupported value of {name} is ignored"), element),
        }
    }
}

/// Illustrator keeps its private data in foreign elements, and in a `<switch>` branch that requires its own extension.
pub fn is_rendered(node: &Node) -> bool {
    node.is_element()
        && node.tag_name().namespace().is_none_or(|namespace| namespace == SVG_NAMESPACE)
        && !node.has_attribute("requiredExtensions")
        && !["style", "metadata", "title", "desc"].contains(&node.tag_name().name())
}

fn describe_unsupported_element(element: Node) -> Option<&'static str> {
    let is_external = |link: roxmltree::Attribute| link.name() == "href" && !link.value().trim().starts_with('#');
    Some(match element.tag_name().name() {
        "text" | "flowRoot" => "text is not drawn (convert it to paths)",
        "image" | "feImage" if element.attributes().any(is_external) => "a bitmap is not drawn",
        "use" if element.attributes().any(is_external) => "a part of another file is not drawn",
        "foreignObject" | "video" | "audio" | "canvas" | "iframe" => "foreign content is not drawn",
        "meshgradient" | "meshGradient" | "hatch" | "solidcolor" | "solidColor" => "an SVG 2 paint is not drawn",
        "animate" | "animateColor" | "animateMotion" | "animateTransform" | "set" | "script" => {
            "an animation or script is not played"
        }
        _ => return None,
    })
}

fn write_start_tag(name: &str, attributes: &Attributes, text: &mut String) {
    let mut style = String::new();
    text.extend(["<", name]);
    for (name, value) in &attributes.0 {
        if STYLE_ONLY_PROPERTIES.contains(name) {
            style.extend([name, ":", value, ";"]);
        } else {
            write_attribute(name, value, text);
        }
    }
    if !style.is_empty() {
        write_attribute("style", &style, text);
    }
    text.push('>');
}

fn write_attribute(name: &str, value: &str, text: &mut String) {
    text.extend([" ", name, "=\""]);
    if value.bytes().any(|byte| matches!(byte, b'&' | b'<' | b'"')) {
        text.push_str(&value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;"));
    } else {
        text.push_str(value);
    }
    text.push('"');
}
