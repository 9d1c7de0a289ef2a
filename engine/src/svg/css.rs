//! Splits CSS into rules and declarations. `simplecss` matches the selectors, but its own parser stops at a custom
//! property and cannot keep a fallback declaration.

use super::omissions::Omissions;
use roxmltree::Node;
use simplecss::{AttributeOperator, PseudoClass, Selector};

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_important: bool,
}

pub struct Rule<'a> {
    selector: Selector<'a>,
    pub declarations: std::rc::Rc<[Declaration<'a>]>,
}

impl Rule<'_> {
    pub fn matches(&self, element: Node) -> bool {
        self.selector.matches(&SelectorTarget(element))
    }
}

/// Returns the text of all `<style>` elements, without comments.
pub fn collect_style_text(root: Node) -> String {
    let styles = root.descendants().filter(|node| node.has_tag_name("style"));
    let css_styles = styles.filter(|style| style.attribute("type").is_none_or(|kind| kind == "text/css"));
    let text: String = css_styles.flat_map(|style| style.children()).filter_map(|child| child.text()).collect();
    strip_comments(&text).replace("svg:root", "svg").replace(":root", "svg")
}

pub fn strip_comments(text: &str) -> String {
    let (mut result, mut rest) = (String::new(), text);
    while let Some((before, comment)) = rest.split_once("/*") {
        result += before;
        rest = comment.split_once("*/").map_or("", |parts| parts.1);
    }
    result + rest
}

/// Splits at each `separator` that is outside quotes and brackets.
pub fn split_top_level(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote) = (0_usize, None);
    text.split(move |character| {
        match (character, quote) {
            (_, Some(open)) => quote = quote.filter(|_| character != open),
            ('"' | '\'', _) => quote = Some(character),
            ('(' | '[' | '{', _) => depth += 1,
            (')' | ']' | '}', _) => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == separator && depth == 0 && quote.is_none()
    })
}

pub fn parse_declarations(text: &str) -> impl Iterator<Item = Declaration<'_>> {
    split_top_level(text, ';').filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        let plain_value =
            value.trim_end().strip_suffix("important").and_then(|value| value.trim_end().strip_suffix('!'));
        Some(Declaration {
            name: name.trim(),
            value: plain_value.unwrap_or(value).trim(),
            is_important: plain_value.is_some(),
        })
    })
}

/// Returns the rules in ascending order of precedence.
pub fn parse_rules<'a>(text: &'a str, omissions: &mut Omissions) -> Vec<Rule<'a>> {
    let mut rules = Vec::new();
    for (prelude, body) in split_top_level(text, '}').filter_map(|block| block.split_once('{')) {
        // A statement such as `@import` has no block, and so precedes the next rule's selector.
        for statement in split_top_level(prelude, ';').map(str::trim) {
            if statement.starts_with('@') {
                let is_irrelevant = statement.starts_with("@font-face")
                    || statement.starts_with("@charset")
                    || statement.contains("dark");
                if !is_irrelevant {
                    omissions.add("a CSS at-rule is ignored", || statement.chars().take(60).collect());
                }
                continue;
            }
            let declarations: std::rc::Rc<[_]> = parse_declarations(body).collect();
            for text in split_top_level(statement, ',').map(str::trim) {
                match Selector::parse(text) {
                    Some(selector) => rules.push(Rule { selector, declarations: declarations.clone() }),
                    None => omissions.add("a CSS selector is not supported", || text.chars().take(60).collect()),
                }
            }
        }
    }
    rules.sort_by_cached_key(|rule| rule.selector.specificity());
    rules
}

struct SelectorTarget<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for SelectorTarget<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
