//! The parsed messages of every language.

use super::{
    Argument,
    source_file::{ParsedFile, SourceFile, create_line_error, parse_language_tag},
    validation::{MAX_FRACTION_DIGITS, list_patterns, validate_entries},
};
use crate::{Assets, Error, Result};
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use fluent_langneg::negotiate::{NegotiationStrategy, filter_matches};
use fluent_syntax::ast::{Entry, Pattern};
use rustc_hash::FxHashSet;
use std::sync::Arc;
use unic_langid::LanguageIdentifier;

/// The messages of one language.
pub(super) struct Catalog {
    pub language: LanguageIdentifier,
    bundle: FluentBundle<Arc<FluentResource>>,
    files: Vec<ParsedFile>,
}

/// Parses and validates `files`, and returns a catalog for each language.
pub(super) fn build_catalogs(assets: &Assets, files: Vec<SourceFile>) -> Result<Vec<Catalog>> {
    let mut catalogs: Vec<Catalog> = Vec::new();
    for file in files {
        let index = catalogs.iter().position(|catalog| catalog.language == file.language).unwrap_or_else(|| {
            catalogs.push(Catalog::new(file.language.clone()));
            catalogs.len() - 1
        });
        catalogs[index].add_file(assets, ParsedFile::parse(assets, file)?)?;
    }
    for catalog in &catalogs {
        validate_entries(catalog.list_entries())
            .map_err(|(token, cause)| catalog.create_error(assets, token, cause))?;
    }
    Ok(catalogs)
}

/// Returns the indices of the catalogs that match the first available tag of `locale`, the best match first.
pub(super) fn negotiate_language(catalogs: &[Catalog], locale: &str) -> Vec<usize> {
    let available: Vec<&LanguageIdentifier> = catalogs.iter().map(|catalog| &catalog.language).collect();
    let requested = locale.split(',').filter_map(parse_language_tag);
    let mut matches = requested.map(|tag| filter_matches(&[tag], &available, NegotiationStrategy::Filtering));
    let best_matches = matches.find(|matches| !matches.is_empty()).unwrap_or_default();
    best_matches.into_iter().filter_map(|language| available.iter().position(|other| other == language)).collect()
}

impl Catalog {
    fn new(language: LanguageIdentifier) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![language.clone()]);
        // A font may draw isolation marks as boxes, and they would reach labels, saves and the clipboard.
        bundle.set_use_isolating(false);
        bundle.add_function("NUMBER", format_number).expect("a new bundle has no entries");
        Self { language, bundle, files: Vec::new() }
    }

    fn add_file(&mut self, assets: &Assets, file: ParsedFile) -> Result<()> {
        let result = self.bundle.add_resource(file.resource.clone());
        self.files.push(file);
        result.map_err(|_| {
            let mut ids = FxHashSet::from_iter(["NUMBER"]);
            let duplicate = self.list_entries().filter_map(list_patterns).map(|(id, _)| id).find(|id| !ids.insert(id));
            let id = duplicate.unwrap_or_default();
            self.create_error(assets, id, format!("`{id}` is defined twice"))
        })
    }

    fn list_entries(&self) -> impl Iterator<Item = &Entry<&str>> + Clone {
        self.files.iter().flat_map(|file| (0..).map_while(|index| file.resource.get_entry(index)))
    }

    /// Creates an error for the line that contains `token`, a slice of one of its files.
    fn create_error(&self, assets: &Assets, token: &str, cause: String) -> Error {
        match self.files.iter().find_map(|file| Some((file, file.find_offset(token)?))) {
            Some((file, offset)) => create_line_error(assets, &file.path, file.resource.source(), offset, cause),
            None => Error::other(cause),
        }
    }

    /// Creates an error for the line that defines the message `id`.
    pub fn create_message_error(&self, assets: &Assets, id: &str, cause: String) -> Error {
        let mut ids = self.list_entries().filter_map(list_patterns).map(|(id, _)| id);
        let token = ids.find(|&other| Some(other) == id.split('.').next());
        self.create_error(assets, token.unwrap_or_default(), cause)
    }

    /// Returns the id of each message value, and `id.attribute` for each attribute.
    pub fn list_ids(&self) -> impl Iterator<Item = String> {
        let messages = self.list_entries().filter(|entry| matches!(entry, Entry::Message(_))).filter_map(list_patterns);
        messages.flat_map(|(id, patterns)| {
            patterns.map(move |(attribute, _)| attribute.map_or_else(|| id.into(), |name| format!("{id}.{name}")))
        })
    }

    pub fn count_patterns(&self) -> usize {
        self.list_entries().filter_map(list_patterns).map(|(_, patterns)| patterns.count()).sum()
    }

    pub fn has_sources<'a>(&self, files: impl Iterator<Item = &'a SourceFile>) -> bool {
        let own_files = self.files.iter().map(|file| (&file.path, file.resource.source()));
        own_files.eq(files.filter(|file| file.language == self.language).map(|file| (&file.path, &*file.source)))
    }

    pub fn find_pattern(&self, id: &str) -> Option<&Pattern<&str>> {
        match id.split_once('.') {
            Some((id, attribute)) => Some(self.bundle.get_message(id)?.get_attribute(attribute)?.value()),
            None => self.bundle.get_message(id)?.value(),
        }
    }

    /// Returns the formatted message `id`, if it has one, and the cause if an argument was missing.
    pub fn format_message(&self, id: &str, arguments: &[(&str, Argument)]) -> Option<(String, Option<String>)> {
        let pattern = self.find_pattern(id)?;
        let values: FluentArgs = arguments.iter().map(|(name, value)| (*name, value.to_fluent_value())).collect();
        let mut errors = Vec::new();
        let string = self.bundle.format_pattern(pattern, Some(&values), &mut errors).into_owned();
        let cause = errors.first().map(|error| match error {
            fluent_bundle::FluentError::ResolverError(cause) => format!("cannot format `{id}`: {cause}"),
            other => other.to_string(),
        });
        Some((string, cause))
    }
}

/// Fluent's `NUMBER`. The built-in one ignores `maximumFractionDigits`, and does not limit `minimumFractionDigits`.
fn format_number<'a>(positional: &[FluentValue<'a>], named: &FluentArgs) -> FluentValue<'a> {
    let mut number = match positional.first() {
        Some(FluentValue::Number(number)) => number.clone(),
        other => return other.cloned().unwrap_or(FluentValue::Error),
    };
    let options = &mut number.options;
    options.merge(named);
    if let Some(digit_count) = options.maximum_fraction_digits {
        let scale = (0..digit_count.min(MAX_FRACTION_DIGITS)).fold(1.0, |scale, _| scale * 10.0);
        // Adding zero removes the sign of a negative zero.
        number.value = (number.value * scale).round() / scale + 0.0;
    }
    options.minimum_fraction_digits =
        options.minimum_fraction_digits.filter(|&count| count > 0).map(|count| count.min(MAX_FRACTION_DIGITS));
    FluentValue::Number(number)
}
