//! The content of Tiled's files as plain data, in the shape of the JSON format. The XML parser fills the same records.

use super::{
    super::ReadResult,
    json::{self, deserialize_nullable},
    scalar::{deserialize_scalar, parse_scalar},
};
use common::{Color, Vec2};
use serde::Deserialize;
use std::{borrow::Cow, collections::BTreeMap};

/// A record whose scalar fields have the same names in both formats.
pub trait Record: Default {
    /// Sets the field for an XML attribute. Unknown attributes are ignored.
    fn set_attribute(&mut self, name: &str, value: &str) -> ReadResult<()>;
}

/// Declares a record: first its scalar fields, each with its name in the file, and then any others.
macro_rules! declare_record {
    (
        $record:ident $(<$lifetime:lifetime>)? { $($field:ident = $name:literal: $type:ty,)* }
        $($(#[$attribute:meta])* $child:ident: $child_type:ty,)*
    ) => {
        #[derive(Default, Deserialize)]
        #[serde(default, expecting = "an object")]
        pub struct $record $(<$lifetime>)? {
            $(#[serde(rename = $name, deserialize_with = "deserialize_scalar")] pub $field: Option<$type>,)*
            $($(#[$attribute])* pub $child: $child_type,)*
        }

        impl $(<$lifetime>)? Record for $record $(<$lifetime>)? {
            #[inline]
            fn set_attribute(&mut self, name: &str, value: &str) -> ReadResult<()> {
                match name {
                    $($name => self.$field = Some(parse_scalar(name, value)?),)*
                    _ => {}
                }
                Ok(())
            }
        }
    };
}

declare_record! {
    MapRecord<'a> {
        class = "class": String,
        orientation = "orientation": String,
        render_order = "renderorder": String,
        column_count = "width": u32,
        row_count = "height": u32,
        tile_width = "tilewidth": u32,
        tile_height = "tileheight": u32,
        hex_side_length = "hexsidelength": u32,
        stagger_axis = "staggeraxis": String,
        stagger_index = "staggerindex": String,
        parallax_origin_x = "parallaxoriginx": f32,
        parallax_origin_y = "parallaxoriginy": f32,
        background = "backgroundcolor": String,
        is_infinite = "infinite": bool,
        kind = "type": String,
    }
    properties: PropertyValue,
    #[serde(rename = "propertytypes")]
    property_types: PropertyValue,
    tilesets: Vec<TilesetRecord>,
    #[serde(borrow, deserialize_with = "deserialize_nullable")]
    layers: Vec<LayerRecord<'a>>,
}

declare_record! {
    LayerRecord<'a> {
        kind = "type": String,
        name = "name": String,
        class = "class": String,
        is_visible = "visible": bool,
        opacity = "opacity": f32,
        tint = "tintcolor": String,
        blend_mode = "mode": String,
        offset_x = "offsetx": f32,
        offset_y = "offsety": f32,
        parallax_x = "parallaxx": f32,
        parallax_y = "parallaxy": f32,
        x = "x": f32,
        y = "y": f32,
        start_column = "startx": i32,
        start_row = "starty": i32,
        column_count = "width": u32,
        row_count = "height": u32,
        encoding = "encoding": String,
        compression = "compression": String,
        draw_order = "draworder": String,
        repeats_x = "repeatx": bool,
        repeats_y = "repeaty": bool,
        color_key = "transparentcolor": Color,
    }
    properties: PropertyValue,
    #[serde(rename = "propertytypes")]
    property_types: PropertyValue,
    #[serde(borrow)]
    data: CellData<'a>,
    #[serde(borrow, deserialize_with = "deserialize_nullable")]
    chunks: Vec<ChunkRecord<'a>>,
    #[serde(deserialize_with = "deserialize_nullable")]
    objects: Vec<ObjectRecord>,
    #[serde(deserialize_with = "json::deserialize_image")]
    image: ImageRecord,
    #[serde(borrow, deserialize_with = "deserialize_nullable")]
    layers: Vec<LayerRecord<'a>>,
}

declare_record! {
    ChunkRecord<'a> {
        column = "x": i32,
        row = "y": i32,
        column_count = "width": u32,
        row_count = "height": u32,
    }
    #[serde(borrow)]
    data: CellData<'a>,
}

/// The cells of a layer or chunk, still encoded.
#[derive(Default)]
pub enum CellData<'a> {
    #[default]
    Absent,
    /// Comma-separated numbers, or Base64 if the layer's `encoding` says so.
    Text(Cow<'a, str>),
    /// The ids of XML `<tile>` elements.
    Ids(Vec<u32>),
}

declare_record! {
    ImageRecord {
        source = "source": String,
        color_key = "trans": Color,
    }
    /// The Base64 of an embedded file.
    #[serde(skip)]
    data: Option<String>,
}

declare_record! {
    ObjectRecord {
        id = "id": u32,
        name = "name": String,
        legacy_class = "type": String,
        class = "class": String,
        x = "x": f32,
        y = "y": f32,
        width = "width": f32,
        height = "height": f32,
        rotation = "rotation": f32,
        opacity = "opacity": f32,
        is_visible = "visible": bool,
        gid = "gid": u32,
        template = "template": String,
    }
    properties: PropertyValue,
    #[serde(rename = "propertytypes")]
    property_types: PropertyValue,
    #[serde(deserialize_with = "deserialize_nullable")]
    ellipse: bool,
    #[serde(deserialize_with = "deserialize_nullable")]
    capsule: bool,
    #[serde(deserialize_with = "deserialize_nullable")]
    point: bool,
    polygon: Option<Vec<PointRecord>>,
    polyline: Option<Vec<PointRecord>>,
    text: Option<TextRecord>,
}

declare_record! {
    PointRecord {
        x = "x": f32,
        y = "y": f32,
    }
}

declare_record! {
    TextRecord {
        text = "text": String,
    }
}

declare_record! {
    TemplateRecord {
        kind = "type": String,
    }
    tileset: Option<TilesetRecord>,
    object: Option<ObjectRecord>,
}

declare_record! {
    TilesetRecord {
        kind = "type": String,
        first_gid = "firstgid": u32,
        source = "source": String,
        name = "name": String,
        class = "class": String,
        tile_width = "tilewidth": u32,
        tile_height = "tileheight": u32,
        margin = "margin": u32,
        spacing = "spacing": u32,
        tile_count = "tilecount": u32,
        object_alignment = "objectalignment": String,
        render_size = "tilerendersize": String,
        fill_mode = "fillmode": String,
        color_key = "transparentcolor": Color,
    }
    properties: PropertyValue,
    #[serde(rename = "propertytypes")]
    property_types: PropertyValue,
    #[serde(deserialize_with = "json::deserialize_image")]
    image: ImageRecord,
    #[serde(rename = "tileoffset", deserialize_with = "deserialize_nullable")]
    offset: PointRecord,
    #[serde(deserialize_with = "deserialize_nullable")]
    grid: GridRecord,
    #[serde(deserialize_with = "deserialize_nullable")]
    transformations: TransformationsRecord,
    #[serde(deserialize_with = "json::deserialize_tiles")]
    tiles: Vec<TileRecord>,
    /// Before JSON version 1.2, the properties of tiles were kept apart, by tile id.
    #[serde(rename = "tileproperties", deserialize_with = "deserialize_nullable")]
    tile_properties: BTreeMap<u32, PropertyValue>,
    #[serde(rename = "tilepropertytypes", deserialize_with = "deserialize_nullable")]
    tile_property_types: BTreeMap<u32, PropertyValue>,
    #[serde(rename = "wangsets", deserialize_with = "deserialize_nullable")]
    wang_sets: Vec<WangSetRecord>,
    /// Before Tiled 1.5, the colours of the only corner set.
    #[serde(deserialize_with = "deserialize_nullable")]
    terrains: Vec<NameRecord>,
}

declare_record! {
    GridRecord {
        orientation = "orientation": String,
        width = "width": f32,
        height = "height": f32,
    }
}

declare_record! {
    TransformationsRecord {
        allows_flip_x = "hflip": bool,
        allows_flip_y = "vflip": bool,
        allows_rotation = "rotate": bool,
    }
}

declare_record! {
    TileRecord {
        id = "id": u32,
        legacy_class = "type": String,
        class = "class": String,
        probability = "probability": f32,
        x = "x": u32,
        y = "y": u32,
        width = "width": u32,
        height = "height": u32,
    }
    properties: PropertyValue,
    #[serde(deserialize_with = "json::deserialize_image")]
    image: ImageRecord,
    #[serde(rename = "objectgroup")]
    shapes: Option<ShapesRecord>,
    #[serde(deserialize_with = "deserialize_nullable")]
    animation: Vec<FrameRecord>,
    /// Indices into the tileset's `terrains`: top left, top right, bottom left, bottom right. -1 is none.
    terrain: Option<[i32; 4]>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ShapesRecord {
    pub objects: Vec<ObjectRecord>,
}

declare_record! {
    FrameRecord {
        tile_id = "tileid": u32,
        duration = "duration": u32,
    }
}

declare_record! {
    WangSetRecord {
        name = "name": String,
        kind = "type": String,
    }
    colors: Vec<NameRecord>,
    /// Before Tiled 1.5, edges and corners numbered their colours separately.
    #[serde(rename = "edgecolors")]
    edge_colors: Vec<NameRecord>,
    #[serde(rename = "cornercolors")]
    corner_colors: Vec<NameRecord>,
    #[serde(rename = "wangtiles")]
    tiles: Vec<WangTileRecord>,
}

declare_record! {
    NameRecord {
        name = "name": String,
    }
}

declare_record! {
    WangTileRecord {
        tile_id = "tileid": u32,
        is_flipped_x = "hflip": bool,
        is_flipped_y = "vflip": bool,
        is_flipped_diagonally = "dflip": bool,
    }
    #[serde(rename = "wangid")]
    wang_id: [u8; 8],
}

/// A custom property, a class member or a list item.
#[derive(Default)]
pub struct PropertyRecord {
    pub name: String,
    /// `None` where the file does not say, as for the members of a class in JSON.
    pub kind: Option<PropertyKind>,
    /// The name of its class or enum.
    pub custom_type: Option<String>,
    pub value: PropertyValue,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PropertyKind {
    Bool,
    Int,
    Float,
    Text,
    Color,
    File,
    Object,
    Class,
    List,
}

#[derive(Default, Deserialize)]
#[serde(from = "serde_json::Value")]
pub enum PropertyValue {
    #[default]
    Absent,
    /// The text of a scalar, and the type that its JSON syntax implies.
    Scalar(String, PropertyKind),
    /// Named members, or the items of a list, and the type that the syntax implies.
    Children(Vec<PropertyRecord>, PropertyKind),
}

impl PropertyKind {
    pub fn from_name(name: &str) -> Self {
        match name {
            "bool" => Self::Bool,
            "int" => Self::Int,
            "float" => Self::Float,
            "color" => Self::Color,
            "file" => Self::File,
            "object" => Self::Object,
            "class" => Self::Class,
            "list" => Self::List,
            _ => Self::Text,
        }
    }
}

impl PropertyValue {
    pub fn into_children(self) -> Vec<PropertyRecord> {
        if let Self::Children(children, _) = self { children } else { Vec::new() }
    }
}

impl PointRecord {
    pub fn get_position(&self) -> Vec2 {
        Vec2::new(self.x.unwrap_or(0.0), self.y.unwrap_or(0.0))
    }
}
