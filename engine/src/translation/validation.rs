//! Checks references and expansion when files are loaded, so that formatting cannot fail or panic later.

use fluent_syntax::ast::{Attribute, Entry, Expression, InlineExpression, Pattern, PatternElement};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::iter;

/// `fluent-bundle` stops after this many placeables in one message, and can panic when it does.
const MAX_EXPRESSION_COUNT: usize = 100;
/// Plural rules hold a number's fraction in a `u64`.
pub(super) const MAX_FRACTION_DIGITS: usize = 15;

/// A slice of the source, which gives the position, and the cause.
pub(super) type Violation<'a> = (&'a str, String);

/// A pattern, with its name if it is an attribute.
type NamedPattern<'a> = (Option<&'a str>, &'a Pattern<&'a str>);

/// A message or term, and one of its attributes or else its value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PatternKey<'a> {
    is_term: bool,
    id: &'a str,
    attribute: Option<&'a str>,
}

#[derive(Clone, Copy)]
enum Cost {
    Unknown,
    InProgress,
    /// The largest number of expressions that formatting evaluates.
    Known(usize),
}

/// Returns the id and the patterns of a message or term.
pub(super) fn list_patterns<'a>(
    entry: &'a Entry<&'a str>,
) -> Option<(&'a str, impl Iterator<Item = NamedPattern<'a>>)> {
    let (id, value, attributes) = match entry {
        Entry::Message(message) => (message.id.name, message.value.as_ref(), &message.attributes),
        Entry::Term(term) => (term.id.name, Some(&term.value), &term.attributes),
        _ => return None,
    };
    let attributes = attributes.iter().map(|Attribute { id, value }| (Some(id.name), value));
    Some((id, value.map(|value| (None, value)).into_iter().chain(attributes)))
}

/// Checks all `entries` of one language, whose ids are distinct.
pub(super) fn validate_entries<'a>(
    entries: impl Iterator<Item = &'a Entry<&'a str>> + Clone,
) -> Result<(), Violation<'a>> {
    let patterns = FxHashMap::with_capacity_and_hasher(entries.clone().count(), FxBuildHasher);
    let (mut validator, mut keys) = (Validator { patterns }, Vec::new());
    for entry in entries {
        let Some((id, patterns)) = list_patterns(entry) else { continue };
        for (attribute, pattern) in patterns {
            let key = PatternKey { is_term: matches!(entry, Entry::Term(_)), id, attribute };
            if let (Some(name), Some(_)) = (attribute, validator.patterns.insert(key, (pattern, Cost::Unknown))) {
                return Err((name, format!("`{id}.{name}` is defined twice")));
            }
            if pattern.elements.iter().any(|element| matches!(element, PatternElement::Placeable { .. })) {
                keys.push(key);
            }
        }
    }
    keys.into_iter().try_for_each(|key| validator.measure_reference(key, 0).map(drop))
}

struct Validator<'a> {
    patterns: FxHashMap<PatternKey<'a>, (&'a Pattern<&'a str>, Cost)>,
}

/// Each method returns a cost. `depth` counts the enclosing expressions, across references.
impl<'a> Validator<'a> {
    fn measure_reference(&mut self, key: PatternKey<'a>, depth: usize) -> Result<usize, Violation<'a>> {
        let create_violation = |cause: &str| {
            let (prefix, separator) = (if key.is_term { "-" } else { "" }, key.attribute.map_or("", |_| "."));
            (key.id, format!("`{prefix}{}{separator}{}` {cause}", key.id, key.attribute.unwrap_or_default()))
        };
        let (pattern, cost) =
            self.patterns.get_mut(&key).ok_or_else(|| create_violation("is not defined in this language"))?;
        let pattern = match std::mem::replace(cost, Cost::InProgress) {
            Cost::Unknown => *pattern,
            Cost::InProgress => return Err(create_violation("refers to itself")),
            Cost::Known(known) => {
                *cost = Cost::Known(known);
                return Ok(known);
            }
        };
        let cost = self.measure_pattern(pattern, depth)?;
        if cost > MAX_EXPRESSION_COUNT {
            return Err(create_violation(&format!("exceeds the limit of {MAX_EXPRESSION_COUNT} expressions")));
        }
        self.patterns.insert(key, (pattern, Cost::Known(cost)));
        Ok(cost)
    }

    fn measure_pattern(&mut self, pattern: &'a Pattern<&'a str>, depth: usize) -> Result<usize, Violation<'a>> {
        let costs = pattern.elements.iter().map(|element| match element {
            PatternElement::TextElement { .. } => Ok(0),
            PatternElement::Placeable { expression } => self.measure_expression(expression, depth),
        });
        costs.sum()
    }

    fn measure_expression(
        &mut self,
        expression: &'a Expression<&'a str>,
        depth: usize,
    ) -> Result<usize, Violation<'a>> {
        match expression {
            Expression::Inline(inline) => self.measure_inline(inline, depth),
            Expression::Select { selector, variants } => {
                let variant_cost = variants.iter().try_fold(0, |cost, variant| {
                    self.measure_pattern(&variant.value, depth + 1).map(|variant_cost| variant_cost.max(cost))
                })?;
                Ok(variant_cost + self.measure_inline(selector, depth)?)
            }
        }
    }

    fn measure_inline(&mut self, inline: &'a InlineExpression<&'a str>, depth: usize) -> Result<usize, Violation<'a>> {
        if depth > MAX_EXPRESSION_COUNT {
            return Ok(depth);
        }
        let (reference, arguments) = match inline {
            InlineExpression::NumberLiteral { value }
                if value.split_once('.').is_some_and(|(_, fraction)| fraction.len() > MAX_FRACTION_DIGITS) =>
            {
                return Err((value, format!("a number has more than {MAX_FRACTION_DIGITS} fraction digits")));
            }
            InlineExpression::FunctionReference { id, .. } if id.name != "NUMBER" => {
                return Err((id.name, format!("the function `{}` is not defined: only `NUMBER` is", id.name)));
            }
            InlineExpression::FunctionReference { arguments, .. } => (None, Some(arguments)),
            InlineExpression::MessageReference { id, attribute } => (Some((false, id, attribute)), None),
            InlineExpression::TermReference { id, attribute, arguments } => {
                (Some((true, id, attribute)), arguments.as_ref())
            }
            InlineExpression::Placeable { expression } => {
                return Ok(1 + self.measure_expression(expression, depth + 1)?);
            }
            _ => (None, None),
        };
        let reference_cost = reference.map_or(Ok(0), |(is_term, id, attribute)| {
            let attribute = attribute.as_ref().map(|attribute| attribute.name);
            self.measure_reference(PatternKey { is_term, id: id.name, attribute }, depth + 1)
        })?;
        let values = arguments
            .into_iter()
            .flat_map(|call| call.positional.iter().chain(call.named.iter().map(|named| &named.value)));
        iter::once(Ok(1 + reference_cost)).chain(values.map(|value| self.measure_inline(value, depth + 1))).sum()
    }
}
