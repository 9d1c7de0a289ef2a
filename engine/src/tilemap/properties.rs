use common::{Color, Vec2};
use display::Texture;
use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

/// The value of a custom property in Tiled, or of a field in LDtk.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    /// A boolean.
    Bool(bool),
    /// An integer, or an enum that is saved as a number.
    Int(i64),
    /// A floating-point number.
    Float(f64),
    /// A string, or an enum that is saved as one.
    Text(String),
    /// A colour. One that is not set is transparent.
    Color(Color),
    /// A path in the map's [`Assets`](crate::Assets). One that is not set is empty.
    File(PathBuf),
    /// The [id](super::MapObject::id) of an object or entity, or 0 for none.
    Object(u32),
    /// The members of a class.
    Class(Properties),
    /// The items of a list or an array.
    List(Vec<Property>),
    /// The centre of the cell that an LDtk `Point` field selects, in map pixels.
    Point(Vec2),
    /// The region of a tileset that an LDtk `Tile` field selects.
    Texture(Texture),
}

/// Sorted by name, with no duplicates.
type Table = Arc<[(String, Property)]>;

/// Custom properties by name. Collect them from pairs of a name and a [`Property`].
///
/// An object inherits from its template and its tile, and a layer from its groups. Class defaults apply last.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties {
    own: Option<Table>,
    /// In order of precedence.
    inherited: Vec<Table>,
    /// Not passed on by `inherit`, because the heir may be of another class.
    class_defaults: Option<Arc<[Table]>>,
}

impl Properties {
    /// Returns a property of any type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.list_tables().find_map(|table| Some(&table[table.binary_search_by(|entry| (*entry.0).cmp(name)).ok()?].1))
    }

    /// Returns whether the property is `true`, as a boolean or as text.
    #[doc(alias = "get_bool")]
    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&Property::Bool(true))
            || self.text(name).is_some_and(|text| text.trim().eq_ignore_ascii_case("true"))
    }

    /// Returns an integer, a float, or text that is a finite number: `string` is the default type in Tiled.
    #[doc(alias = "get_number")]
    pub fn number(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Int(number) => Some(*number as f32),
            Property::Float(number) => Some(*number as f32),
            Property::Text(text) => text.trim().parse().ok().filter(|number: &f32| number.is_finite()),
            _ => None,
        }
    }

    /// Returns a string.
    #[doc(alias = "get_string")]
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// Returns a colour.
    #[doc(alias = "get_color")]
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Property::Color(color) = self.get(name)? { Some(*color) } else { None }
    }

    /// Returns every property, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        let entries = self.list_tables().rev().flat_map(|table| table.iter());
        entries.map(|(name, value)| (name.as_str(), value)).collect::<BTreeMap<_, _>>().into_iter()
    }

    pub(super) fn from_entries(mut entries: Vec<(String, Property)>) -> Self {
        entries.reverse();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|a, b| a.0 == b.0);
        Self { own: (!entries.is_empty()).then(|| entries.into()), ..Self::default() }
    }

    fn list_tables(&self) -> impl DoubleEndedIterator<Item = &Table> {
        self.own.iter().chain(&self.inherited).chain(self.class_defaults.iter().flat_map(|tables| tables.iter()))
    }

    pub(super) fn inherit(&mut self, parent: &Self) {
        for table in parent.own.iter().chain(&parent.inherited) {
            if self.own.is_none() { self.own = Some(table.clone()) } else { self.inherited.push(table.clone()) }
        }
    }

    pub(super) fn set_class_defaults(&mut self, defaults: &Self) {
        self.class_defaults = Some(defaults.list_tables().cloned().collect());
    }

    /// Makes the class defaults ordinary inherited values, which `inherit` passes on.
    pub(super) fn fix_class_defaults(&mut self) {
        self.inherited.extend(self.class_defaults.take().iter().flat_map(|tables| tables.iter().cloned()));
    }
}

/// Of two properties with one name, the last is kept.
impl<S: Into<String>> FromIterator<(S, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (S, Property)>>(properties: I) -> Self {
        Self::from_entries(properties.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}
