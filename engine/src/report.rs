use common::{Rect, Vec2};
use display::Backend;
use serde::Serialize;
use serde_json::{Map, Value};

/// What scenes tell of themselves in [`Scene::report`](crate::Scene::report).
///
/// Each scene of the stack adds its fields, from the bottom up, so the top one has the last word. Only the top
/// scene's items count, since only it can be clicked.
#[derive(Clone, Debug, Default)]
pub struct Report {
    fields: Map<String, Value>,
    pub(crate) items: Vec<ReportedItem>,
    size: Vec2,
}

/// Something on the screen that a test can find by its label.
#[derive(Clone, Debug, PartialEq)]
pub struct ReportedItem {
    /// The text that the player knows it by.
    pub label: String,
    /// Where it is, in the game's coordinates. A test clicks the middle. It is empty while scrolled out of view.
    pub rect: Rect,
    /// Whether it has the focus.
    pub focused: bool,
    /// Whether it can be used.
    pub enabled: bool,
}

impl Report {
    /// An empty report of a view of this size, for a loop of your own. [`App`](crate::App) makes its own.
    pub fn new(size: impl Into<Vec2>) -> Self {
        Self { size: size.into(), ..Self::default() }
    }

    /// The width and height of the view, in the game's coordinates.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Sets a field of the state's JSON. A value that JSON cannot hold becomes the text of the error.
    pub fn field(&mut self, name: &str, value: impl Serialize) {
        self.fields.insert(name.into(), serde_json::to_value(value).unwrap_or_else(|error| error.to_string().into()));
    }

    /// Sets a field to a point, as `{"x": .., "y": ..}`.
    pub fn point(&mut self, name: &str, point: Vec2) {
        self.field(name, serde_json::json!({ "x": point.x, "y": point.y }));
    }

    /// Adds an item that the scene shows. The label of the focused one is the state's `focus`.
    pub fn item(&mut self, item: ReportedItem) {
        self.items.push(item);
    }

    /// The items added so far.
    pub fn items(&self) -> &[ReportedItem] {
        &self.items
    }

    pub(crate) fn get_focus(&self) -> Option<&str> {
        self.items.iter().rfind(|item| item.focused).map(|item| item.label.as_str())
    }

    pub(crate) fn into_state(mut self, tick_count: u64, backend: Backend) -> Value {
        let focus = self.get_focus().into();
        self.fields.entry("focus").or_insert(focus);
        self.field("ticks", tick_count);
        self.fields.entry("backend").or_insert(backend.to_string().into());
        self.fields.into()
    }
}
