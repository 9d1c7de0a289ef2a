//! Fills the records from Tiled's XML.

use super::{
    super::{ReadResult, truncate_text},
    MAX_DEPTH,
    records::*,
    scalar::{Scalar, parse_scalar},
    xml_parser::{Element, Parser},
};

impl Record for PropertyRecord {
    #[inline]
    fn set_attribute(&mut self, name: &str, value: &str) -> ReadResult<()> {
        match name {
            "name" => self.name = value.into(),
            "type" => self.kind = Some(PropertyKind::from_name(value)),
            "propertytype" => self.custom_type = Some(value.into()),
            // An object types file calls it `default`.
            "value" | "default" => self.value = PropertyValue::Scalar(value.into(), PropertyKind::Text),
            _ => {}
        }
        Ok(())
    }
}

impl<'a> Parser<'a> {
    pub fn read_map(&mut self, mut element: Element<'a>) -> ReadResult<MapRecord<'a>> {
        let mut map: MapRecord = self.read_attributes(&element)?;
        while let Some(child) = self.next_child(&mut element)? {
            match child.get_name() {
                "properties" => self.read_properties(child, &mut map.properties, 0)?,
                "tileset" => map.tilesets.push(self.read_tileset(child)?),
                _ => map.layers.extend(self.read_layer(child, 0)?),
            }
        }
        Ok(map)
    }

    /// Returns `None` if `element` is not a layer.
    fn read_layer(&mut self, mut element: Element<'a>, depth: usize) -> ReadResult<Option<LayerRecord<'a>>> {
        let kind = match element.get_name() {
            "layer" => "tilelayer",
            name @ ("objectgroup" | "imagelayer" | "group") => name,
            _ => return Ok(None),
        };
        if depth > MAX_DEPTH {
            return Err(format!("groups nest over the limit of {MAX_DEPTH} deep"));
        }
        let mut layer = LayerRecord { kind: Some(kind.into()), ..self.read_attributes(&element)? };
        while let Some(child) = self.next_child(&mut element)? {
            match child.get_name() {
                "object" => layer.objects.push(self.read_object(child)?),
                "properties" => self.read_properties(child, &mut layer.properties, 0)?,
                "image" => layer.image = self.read_image(child)?,
                "data" => {
                    layer.encoding = self.find_attribute(&child, "encoding")?.map(String::from);
                    layer.compression = self.find_attribute(&child, "compression")?.map(String::from);
                    layer.data = self.read_cells(child, Some(&mut layer.chunks))?;
                }
                _ => layer.layers.extend(self.read_layer(child, depth + 1)?),
            }
        }
        Ok(Some(layer))
    }

    /// Reads a `<data>` element, whose chunks go to `chunks`, or one `<chunk>`.
    fn read_cells(
        &mut self,
        mut element: Element<'a>,
        mut chunks: Option<&mut Vec<ChunkRecord<'a>>>,
    ) -> ReadResult<CellData<'a>> {
        let mut ids = Vec::new();
        while let Some(child) = self.next_child(&mut element)? {
            match (child.get_name(), &mut chunks) {
                ("tile", _) => {
                    let mut gid = 0;
                    self.visit_attributes(&child, |name, value| {
                        gid = if name == "gid" { parse_scalar(name, value)? } else { gid };
                        Ok(())
                    })?;
                    ids.push(gid);
                }
                ("chunk", Some(chunks)) => {
                    let chunk = self.read_attributes(&child)?;
                    chunks.push(ChunkRecord { data: self.read_cells(child, None)?, ..chunk });
                }
                _ => {}
            }
        }
        Ok(if ids.is_empty() { CellData::Text(element.text) } else { CellData::Ids(ids) })
    }

    fn read_image(&mut self, mut element: Element<'a>) -> ReadResult<ImageRecord> {
        let mut image: ImageRecord = self.read_attributes(&element)?;
        while let Some(child) = self.next_child(&mut element)? {
            if child.get_name() == "data" {
                image.data = Some(self.read_text(child)?.into());
            }
        }
        Ok(image)
    }

    fn read_object(&mut self, mut element: Element<'a>) -> ReadResult<ObjectRecord> {
        let mut object: ObjectRecord = self.read_attributes(&element)?;
        while let Some(child) = self.next_child(&mut element)? {
            match child.get_name() {
                "properties" => self.read_properties(child, &mut object.properties, 0)?,
                "ellipse" => object.ellipse = true,
                "capsule" => object.capsule = true,
                "point" => object.point = true,
                "polygon" => object.polygon = Some(read_points(self, &child)?),
                "polyline" => object.polyline = Some(read_points(self, &child)?),
                "text" => object.text = Some(TextRecord { text: Some(self.read_text(child)?.into()) }),
                _ => {}
            }
        }
        Ok(object)
    }

    /// Appends the `<property>` children of `element` to `properties`.
    pub fn read_properties(
        &mut self,
        mut element: Element<'a>,
        properties: &mut PropertyValue,
        depth: usize,
    ) -> ReadResult<()> {
        let mut records = std::mem::take(properties).into_children();
        // Most objects have few properties, and a vector would grow to four at once.
        if records.is_empty() {
            records.reserve_exact(1);
        }
        while let Some(child) = self.next_child(&mut element)? {
            if child.get_name() == "property" {
                records.push(self.read_property(child, depth)?);
            }
        }
        *properties = PropertyValue::Children(records, PropertyKind::Class);
        Ok(())
    }

    fn read_property(&mut self, mut element: Element<'a>, depth: usize) -> ReadResult<PropertyRecord> {
        if depth >= MAX_DEPTH {
            return Err(format!("properties nest over the limit of {MAX_DEPTH} deep"));
        }
        let (mut property, mut items) = (self.read_attributes::<PropertyRecord>(&element)?, Vec::new());
        element.preserves_whitespace = true;
        while let Some(child) = self.next_child(&mut element)? {
            match child.get_name() {
                "properties" => self.read_properties(child, &mut property.value, depth + 1)?,
                "item" => items.push(self.read_property(child, depth + 1)?),
                _ => {}
            }
        }
        let kind = *property.kind.get_or_insert(PropertyKind::Text);
        if kind == PropertyKind::List {
            property.value = PropertyValue::Children(items, kind);
        } else if matches!(property.value, PropertyValue::Absent) && !element.text.trim().is_empty() {
            // A string of several lines is the element's content.
            property.value = PropertyValue::Scalar(element.text.into(), PropertyKind::Text);
        }
        Ok(property)
    }

    pub fn read_template(&mut self, mut element: Element<'a>) -> ReadResult<TemplateRecord> {
        let mut template = TemplateRecord::default();
        while let Some(child) = self.next_child(&mut element)? {
            match child.get_name() {
                "tileset" => template.tileset = Some(self.read_tileset(child)?),
                "object" => template.object = Some(self.read_object(child)?),
                _ => {}
            }
        }
        Ok(template)
    }

    pub fn read_tileset(&mut self, mut element: Element<'a>) -> ReadResult<TilesetRecord> {
        let mut tileset: TilesetRecord = self.read_attributes(&element)?;
        while let Some(child) = self.next_child(&mut element)? {
            match child.get_name() {
                "tile" => tileset.tiles.push(self.read_tile(child)?),
                "properties" => self.read_properties(child, &mut tileset.properties, 0)?,
                "image" => tileset.image = self.read_image(child)?,
                "tileoffset" => tileset.offset = self.read_attributes(&child)?,
                "grid" => tileset.grid = self.read_attributes(&child)?,
                "transformations" => tileset.transformations = self.read_attributes(&child)?,
                "wangsets" => tileset.wang_sets = self.read_list(child, "wangset", Self::read_wang_set)?,
                "terraintypes" => {
                    tileset.terrains =
                        self.read_list(child, "terrain", |parser, child| parser.read_attributes(&child))?
                }
                _ => {}
            }
        }
        Ok(tileset)
    }

    fn read_tile(&mut self, mut element: Element<'a>) -> ReadResult<TileRecord> {
        let mut tile: TileRecord = self.read_attributes(&element)?;
        if let Some(corners) = self.find_attribute(&element, "terrain")? {
            let mut indices = corners.split(',').map(|index| i32::parse(index).unwrap_or(-1));
            tile.terrain = Some(std::array::from_fn(|_| indices.next().unwrap_or(-1)));
        }
        while let Some(child) = self.next_child(&mut element)? {
            match child.get_name() {
                "properties" => self.read_properties(child, &mut tile.properties, 0)?,
                "image" => tile.image = self.read_image(child)?,
                "objectgroup" => {
                    tile.shapes = Some(ShapesRecord { objects: self.read_list(child, "object", Self::read_object)? })
                }
                "animation" => {
                    tile.animation = self.read_list(child, "frame", |parser, child| parser.read_attributes(&child))?
                }
                _ => {}
            }
        }
        Ok(tile)
    }

    fn read_wang_set(&mut self, mut element: Element<'a>) -> ReadResult<WangSetRecord> {
        let mut set: WangSetRecord = self.read_attributes(&element)?;
        while let Some(child) = self.next_child(&mut element)? {
            match child.get_name() {
                "wangcolor" => set.colors.push(self.read_attributes(&child)?),
                "wangedgecolor" => set.edge_colors.push(self.read_attributes(&child)?),
                "wangcornercolor" => set.corner_colors.push(self.read_attributes(&child)?),
                "wangtile" => {
                    let text = self.find_attribute(&child, "wangid")?.unwrap_or_default();
                    let describe_error = || format!("wangid is {:?}, which is not 8 colours", truncate_text(&text));
                    let wang_id = parse_wang_id(&text).ok_or_else(describe_error)?;
                    set.tiles.push(WangTileRecord { wang_id, ..self.read_attributes(&child)? });
                }
                _ => {}
            }
        }
        Ok(set)
    }

    /// Reads each child of `element` that is named `name`.
    pub fn read_list<T>(
        &mut self,
        mut element: Element<'a>,
        name: &str,
        read_item: impl Fn(&mut Self, Element<'a>) -> ReadResult<T>,
    ) -> ReadResult<Vec<T>> {
        let mut items = Vec::new();
        while let Some(child) = self.next_child(&mut element)? {
            if child.get_name() == name {
                items.push(read_item(self, child)?);
            }
        }
        Ok(items)
    }
}

fn read_points(parser: &Parser, element: &Element) -> ReadResult<Vec<PointRecord>> {
    let parse_point = |text: &str| {
        let point = text.split_once(',').and_then(|(x, y)| f32::parse(x).zip(f32::parse(y)));
        let (x, y) = point.ok_or_else(|| format!("{:?} is not a point, written X,Y", truncate_text(text)))?;
        Ok(PointRecord { x: Some(x), y: Some(y) })
    };
    parser.find_attribute(element, "points")?.unwrap_or_default().split_ascii_whitespace().map(parse_point).collect()
}

/// Before Tiled 1.5 an id was a hexadecimal number, with the top edge in its lowest digit.
fn parse_wang_id(text: &str) -> Option<[u8; 8]> {
    if let Some(digits) = text.strip_prefix("0x") {
        let bits = u32::from_str_radix(digits, 16).ok()?;
        return Some(std::array::from_fn(|index| (bits >> (4 * index) & 15) as u8));
    }
    text.split(',').map(|color| color.trim().parse().ok()).collect::<Option<Vec<u8>>>()?.try_into().ok()
}
