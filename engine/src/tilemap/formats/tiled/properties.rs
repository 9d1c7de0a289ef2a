use super::{
    super::{ReadResult, add_context},
    Reader,
    project::Classes,
    records::{PropertyKind, PropertyRecord, PropertyValue},
    scalar::{Scalar, parse_scalar},
};
use crate::{
    Assets,
    tilemap::{Properties, Property},
};
use common::Color;
use std::{collections::HashMap, path::Path};

impl Reader<'_> {
    /// Converts the properties of an item of `class` in `file`. `types` is the separate table of old JSON.
    pub(super) fn convert_properties(
        &mut self,
        properties: PropertyValue,
        types: PropertyValue,
        class: &str,
        file: &Path,
    ) -> ReadResult<Properties> {
        let mut records = properties.into_children();
        if let PropertyValue::Children(types, _) = types {
            let types: HashMap<_, _> = types.into_iter().map(|record| (record.name, record.value)).collect();
            for record in &mut records {
                if let Some(PropertyValue::Scalar(name, _)) = types.get(&record.name) {
                    record.kind = Some(PropertyKind::from_name(name));
                }
            }
        }
        // The project file is only searched for when something could depend on it.
        let is_compound =
            |record: &PropertyRecord| matches!(record.kind, Some(PropertyKind::Class | PropertyKind::List));
        let classes = (!class.is_empty() || records.iter().any(is_compound)).then(|| self.load_classes());
        let converter = PropertyConverter { file, classes: classes.as_deref() };
        converter.convert_members(records, converter.find_class(class))
    }
}

pub struct PropertyConverter<'a> {
    /// The file that `file` properties are relative to.
    pub file: &'a Path,
    pub classes: Option<&'a Classes>,
}

impl PropertyConverter<'_> {
    fn find_class(&self, name: &str) -> Option<&Properties> {
        self.classes?.get(name)
    }

    pub fn convert_members(
        &self,
        records: Vec<PropertyRecord>,
        defaults: Option<&Properties>,
    ) -> ReadResult<Properties> {
        let convert_member = |mut record: PropertyRecord| {
            let name = std::mem::take(&mut record.name);
            match self.convert_value(record, defaults.and_then(|defaults| defaults.get(&name))) {
                Ok(value) => Ok((name, value)),
                Err(cause) => Err(add_context("property", &name, cause)),
            }
        };
        let mut properties =
            Properties::from_entries(records.into_iter().map(convert_member).collect::<ReadResult<_>>()?);
        defaults.into_iter().for_each(|defaults| properties.set_class_defaults(defaults));
        Ok(properties)
    }

    /// `default` is the value that the owner's class gives this property.
    fn convert_value(&self, record: PropertyRecord, default: Option<&Property>) -> ReadResult<Property> {
        let (text, children, implied_kind) = match record.value {
            PropertyValue::Absent => (String::new(), Vec::new(), PropertyKind::Text),
            PropertyValue::Scalar(text, kind) => (text, Vec::new(), kind),
            PropertyValue::Children(children, kind) => (String::new(), children, kind),
        };
        // JSON stores no types for the members of a class, so those that its syntax cannot express come from the class.
        let kind = record.kind.unwrap_or(match (implied_kind, default) {
            (PropertyKind::Text, Some(Property::Color(_))) => PropertyKind::Color,
            (PropertyKind::Text, Some(Property::File(_))) => PropertyKind::File,
            (PropertyKind::Int, Some(Property::Object(_))) => PropertyKind::Object,
            (PropertyKind::Int, Some(Property::Float(_))) => PropertyKind::Float,
            _ => implied_kind,
        });
        Ok(match kind {
            PropertyKind::Text => Property::Text(text),
            PropertyKind::Bool => Property::Bool(parse_or_default(&text)?),
            PropertyKind::Int => Property::Int(parse_or_default(&text)?),
            PropertyKind::Float => Property::Float(parse_or_default(&text)?),
            PropertyKind::Color => Property::Color(parse_or_default::<Color>(&text)?),
            PropertyKind::Object => Property::Object(parse_or_default(&text)?),
            PropertyKind::File if text.is_empty() => Property::File(Default::default()),
            PropertyKind::File => Property::File(Assets::beside(self.file, &text)),
            PropertyKind::List => Property::List(
                children.into_iter().map(|item| self.convert_value(item, None)).collect::<ReadResult<_>>()?,
            ),
            PropertyKind::Class => {
                let inherited = if let Some(Property::Class(members)) = default { Some(members) } else { None };
                let class = record.custom_type.and_then(|name| self.find_class(&name));
                Property::Class(self.convert_members(children, inherited.or(class))?)
            }
        })
    }
}

fn parse_or_default<T: Scalar + Default>(text: &str) -> ReadResult<T> {
    if text.is_empty() { Ok(T::default()) } else { parse_scalar("its value", text) }
}
