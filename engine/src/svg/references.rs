//! Finds the elements that an element refers to, in its attributes or through a style sheet.

use super::{css::Rule, layer_names::get_plain_id};
use roxmltree::Node;
use std::collections::HashMap;

pub struct References<'a, 'input> {
    elements_by_id: HashMap<&'a str, Node<'a, 'input>>,
    /// Each rule that refers to copied elements, with their ids.
    rules: Vec<(&'a Rule<'a>, Vec<&'a str>)>,
}

pub struct Target<'a, 'input> {
    pub element: Node<'a, 'input>,
    /// Whether the reference is in a style sheet.
    pub by_rule: bool,
}

impl<'a, 'input> References<'a, 'input> {
    pub fn new(root: Node<'a, 'input>, rules: &'a [Rule<'a>]) -> Self {
        // Of two elements with one id, the first counts.
        let elements_by_id = root.descendants().rev().filter_map(|node| Some((get_plain_id(node)?, node))).collect();
        let mut references = Self { elements_by_id, rules: Vec::new() };
        // Each rule is tested on each element, so those that refer only to gradients are left out.
        for rule in rules {
            let ids = rule.declarations.iter().flat_map(|declaration| list_url_ids(declaration.value));
            let ids: Vec<_> = ids.filter(|id| references.is_copied(id)).collect();
            references.rules.extend((!ids.is_empty()).then_some((rule, ids)));
        }
        references
    }

    /// A gradient is shared by its users. Anything else is copied for each.
    fn is_copied(&self, id: &str) -> bool {
        self.elements_by_id.get(id).is_some_and(|node| !node.tag_name().name().ends_with("Gradient"))
    }

    pub fn refers_to_copied_element(&self, value: &str) -> bool {
        list_url_ids(value).any(|id| self.is_copied(id))
    }

    pub fn list_targets<'e>(&'e self, element: Node<'e, '_>) -> impl Iterator<Item = Target<'a, 'input>> {
        let rules = self.rules.iter().filter(move |rule| rule.0.matches(element));
        let rule_ids = rules.flat_map(|rule| &rule.1).map(|&id| (id, true));
        let ids = list_attribute_ids(element).map(|id| (id, false)).chain(rule_ids);
        ids.filter_map(|(id, by_rule)| Some(Target { element: *self.elements_by_id.get(id)?, by_rule }))
    }

    /// Returns whether an attribute refers to an id that no element has.
    pub fn has_dangling_reference(&self, element: Node) -> bool {
        list_attribute_ids(element).any(|id| !self.elements_by_id.contains_key(id))
    }
}

fn list_attribute_ids<'a>(element: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let is_hyperlink = element.has_tag_name("a");
    element.attributes().flat_map(move |attribute| {
        let href = (attribute.name() == "href" && !is_hyperlink).then(|| attribute.value().trim());
        href.and_then(|href| href.strip_prefix('#')).into_iter().chain(list_url_ids(attribute.value()))
    })
}

/// Returns the id in each `url(#id)`.
fn list_url_ids(value: &str) -> impl Iterator<Item = &str> {
    let urls = value.split("url(").skip(1).filter_map(|url| url.split(')').next());
    urls.filter_map(|url| url.trim_matches([' ', '"', '\'']).strip_prefix('#'))
}
