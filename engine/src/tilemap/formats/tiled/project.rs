//! Reads the default values of classes from the nearest `.tiled-project` file in or above a map's directory.

use super::{
    super::{ReadResult, add_context, has_extension},
    MAX_DEPTH, Reader, json,
    properties::PropertyConverter,
    records::{NameRecord, PropertyRecord, PropertyValue},
    xml_parser,
};
use crate::{Assets, tilemap::Properties};
use serde::Deserialize;
use std::{
    collections::{HashMap, HashSet},
    path::Path,
    rc::Rc,
};

/// The default values of each class, by its name.
pub type Classes = HashMap<String, Properties>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ProjectRecord {
    property_types: Vec<ClassRecord>,
    /// Before Tiled 1.9, the classes of objects were in a file of their own.
    object_types_file: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ClassRecord {
    name: String,
    #[serde(alias = "properties")]
    members: PropertyValue,
}

impl Reader<'_> {
    pub(super) fn load_classes(&mut self) -> Rc<Classes> {
        if let Some(classes) = &self.map_classes {
            return classes.clone();
        }
        let directory = self.map_path.with_file_name("");
        let classes = self.classes.get(&directory).cloned().unwrap_or_else(|| self.read_nearest_project().into());
        self.classes.insert(directory, classes.clone());
        self.map_classes.insert(classes).clone()
    }

    fn read_nearest_project(&mut self) -> Classes {
        let assets = self.loader.assets;
        let find_projects = |directory: std::path::PathBuf| {
            let mut paths: Vec<_> =
                assets.list_directory(&directory).into_iter().map(|name| directory.join(name)).collect();
            paths.retain(|path| has_extension(path, "tiled-project"));
            (!paths.is_empty()).then_some(paths)
        };
        let mut classes = Classes::new();
        let Some(paths) = assets.list_ancestors(&self.map_path).find_map(find_projects) else { return classes };
        if let [first, second, ..] = &paths[..] {
            self.loader.warnings.push(format!(
                "class defaults are read from {}, not {}",
                first.display(),
                second.display()
            ));
        }
        if let Err(cause) = self.read_project(&paths[0], &mut classes) {
            self.loader.warnings.push(format!("class defaults are not applied: {cause}"));
        }
        classes
    }

    fn read_project(&mut self, path: &Path, classes: &mut Classes) -> ReadResult<()> {
        let object_types_file = self.read_file(path, |_, text| {
            let project: ProjectRecord = json::parse(text)?;
            add_classes(project.property_types, path, classes)?;
            Ok(project.object_types_file)
        })?;
        if object_types_file.is_empty() {
            return Ok(());
        }
        let path = Assets::beside(path, &object_types_file);
        self.read_file(&path, |_, text| add_classes(parse_object_types(text)?, &path, classes))
    }
}

fn parse_object_types(text: &str) -> ReadResult<Vec<ClassRecord>> {
    if let Some(text) = json::find_json(text) {
        return json::parse(text);
    }
    xml_parser::parse(text, "objecttypes", |parser, root| {
        parser.read_list(root, "objecttype", |parser, element| {
            let name = parser.read_attributes::<NameRecord>(&element)?.name.unwrap_or_default();
            let mut members = PropertyValue::Absent;
            parser.read_properties(element, &mut members, 0)?;
            Ok(ClassRecord { name, members })
        })
    })
}

/// A member may be of a class that is declared later, so classes are converted in order of dependency.
fn add_classes(records: Vec<ClassRecord>, file: &Path, classes: &mut Classes) -> ReadResult<()> {
    let mut pending: Vec<_> = records.into_iter().map(|record| (record.name, record.members.into_children())).collect();
    for _ in 0..MAX_DEPTH {
        let pending_names: HashSet<_> = pending.iter().map(|(name, _)| name.clone()).collect();
        let is_ready =
            |member: &PropertyRecord| member.custom_type.as_ref().is_none_or(|name| !pending_names.contains(name));
        for (name, members) in pending.extract_if(.., |(_, members)| members.iter().all(is_ready)) {
            let defaults = PropertyConverter { file, classes: Some(classes) }.convert_members(members, None);
            let defaults = defaults.map_err(|cause| add_context("class", &name, cause))?;
            classes.entry(name).or_insert(defaults);
        }
    }
    let describe_error = |name| add_context("class", name, format!("it nests over the limit of {MAX_DEPTH} deep"));
    pending.first().map_or(Ok(()), |(name, _)| Err(describe_error(name)))
}
