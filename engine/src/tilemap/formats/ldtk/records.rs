//! LDtk's JSON. Fields that were added after version 0.6 are optional.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub struct ProjectRecord {
    pub defs: Definitions,
    pub default_grid_size: Option<u32>,
    pub world_layout: Option<String>,
    #[serde(default)]
    pub levels: Vec<LevelRecord>,
    #[serde(default)]
    pub worlds: Vec<WorldRecord>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub parallax_factor_x: f32,
    #[serde(default)]
    pub parallax_factor_y: f32,
    #[serde(default)]
    pub parallax_scaling: bool,
    #[serde(default)]
    pub tile_pivot_x: f32,
    #[serde(default)]
    pub tile_pivot_y: f32,
}

#[derive(Deserialize)]
pub struct IntGridValue {
    /// Before version 0.8 it is the index plus 1.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: u32,
    #[serde(default)]
    pub spacing: u32,
    #[serde(default)]
    pub padding: u32,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WorldRecord {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<LevelRecord>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk level")]
pub struct LevelRecord {
    pub identifier: String,
    #[serde(default)]
    pub world_x: f32,
    #[serde(default)]
    pub world_y: f32,
    #[serde(default)]
    pub world_depth: i32,
    #[serde(rename = "pxWid")]
    pub width: u32,
    #[serde(rename = "pxHei")]
    pub height: u32,
    #[serde(rename = "__bgColor")]
    pub background_color: Option<String>,
    #[serde(rename = "bgRelPath")]
    pub background_path: Option<String>,
    #[serde(rename = "bgPos")]
    pub background_mode: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_placement: Option<BackgroundPlacement>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<FieldRecord>,
    /// From front to back. `None` if the level is in an external file.
    pub layer_instances: Option<Vec<LayerRecord>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlacement {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerRecord {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub column_count: u32,
    #[serde(rename = "__cHei")]
    pub row_count: u32,
    #[serde(rename = "__gridSize")]
    pub cell_size: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<u32>>,
    /// The sparse form from before version 0.8.
    pub int_grid: Option<Vec<SparseValue>>,
    #[serde(default)]
    pub grid_tiles: Vec<TileRecord>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<TileRecord>,
    #[serde(default)]
    pub entity_instances: Vec<EntityRecord>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
pub struct SparseValue {
    #[serde(rename = "coordId")]
    pub cell_index: usize,
    /// The value minus 1.
    #[serde(rename = "v")]
    pub value_index: i32,
}

#[derive(Deserialize)]
pub struct TileRecord {
    #[serde(rename = "px")]
    pub position: [f32; 2],
    #[serde(rename = "src")]
    pub source: [f32; 2],
    /// Bit 0 flips x, and bit 1 flips y.
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a")]
    pub opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityRecord {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(rename = "px")]
    pub position: [f32; 2],
    #[serde(rename = "__pivot", default)]
    pub pivot: [f32; 2],
    #[serde(default)]
    pub width: f32,
    #[serde(default)]
    pub height: f32,
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile", default)]
    pub tile: Option<TileRegion>,
    #[serde(default)]
    pub field_instances: Vec<FieldRecord>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TileRegion {
    pub tileset_uid: i64,
    pub x: u32,
    pub y: u32,
    #[serde(rename = "w")]
    pub width: u32,
    #[serde(rename = "h")]
    pub height: u32,
    /// Replaces the four fields above before version 1.0.
    pub src_rect: Option<[u32; 4]>,
}

#[derive(Deserialize)]
pub struct FieldRecord {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
