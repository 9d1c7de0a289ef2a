use super::{
    super::{ReadResult, add_context, truncate_text},
    cells,
    map::MapBuilder,
    objects::project_isometric,
    records::{LayerRecord, ObjectRecord},
    scalar::{parse_scalar, select_keyword},
};
use crate::tilemap::{
    MapLayer, MapObject, ObjectShape, Orientation, TileRef,
    layer::{Content, LayerImage},
};
use common::vec2;
use std::{mem::take, sync::Arc};

impl MapBuilder<'_, '_> {
    /// Adds the layers of the map, or of `group`.
    pub fn add_layers(&mut self, records: Vec<LayerRecord>, group: &MapLayer) -> ReadResult<()> {
        for mut record in records {
            let mut layer = MapLayer::new(record.name.take().unwrap_or_default(), Content::Empty);
            self.convert_layer(&mut layer, &mut record, group)
                .map_err(|cause| add_context("layer", &layer.name, cause))?;
            if record.kind.as_deref() == Some("group") {
                layer.groups.push(layer.name.as_str().into());
                layer.properties.fix_class_defaults();
                self.add_layers(record.layers, &layer)?;
            } else {
                self.map.add_layer(layer);
            }
        }
        Ok(())
    }

    fn convert_layer(&mut self, layer: &mut MapLayer, record: &mut LayerRecord, group: &MapLayer) -> ReadResult<()> {
        self.apply_attributes(layer, record, group)?;
        match record.kind.as_deref().unwrap_or("tilelayer") {
            "tilelayer" => {
                let grid = cells::decode_layer(record, self.is_infinite)?;
                self.check_gids(layer, layer.is_drawn(), grid.list_gids_above(self.find_valid_gid_limit()))?;
                layer.content = Content::Cells(grid);
            }
            "objectgroup" => layer.content = self.convert_objects(layer, record)?,
            "imagelayer" => {
                // Before layers had offsets, an image layer had a position in pixels.
                layer.offset += vec2(record.x.unwrap_or(0.0), record.y.unwrap_or(0.0));
                let repeats = [record.repeats_x, record.repeats_y].map(|repeats| repeats == Some(true));
                match self.reader.load_image(&record.image, record.color_key, self.file).transpose() {
                    Ok(Some(image)) => {
                        layer.content =
                            Content::Image(LayerImage { size: image.texture.size(), image, repeats, clip: None })
                    }
                    Ok(None) => {}
                    Err(cause) if layer.is_drawn() => return Err(cause),
                    Err(cause) => self.add_warning(layer, format!("its hidden image is left out: {cause}")),
                }
            }
            "group" => {}
            other => self.add_warning(layer, format!("its type {:?} is unknown, so it is empty", truncate_text(other))),
        }
        Ok(())
    }

    fn apply_attributes(&mut self, layer: &mut MapLayer, record: &mut LayerRecord, group: &MapLayer) -> ReadResult<()> {
        // Each group adds a name and a table of properties.
        self.reader
            .loader
            .reserve_record_bytes(size_of::<MapLayer>() + group.groups.len() * 3 * size_of::<Arc<str>>())?;
        match record.blend_mode.as_deref() {
            None | Some("normal") => {}
            Some("add") => layer.is_additive = true,
            Some(mode) => {
                self.add_warning(layer, format!("it is drawn without its blend mode, {}", truncate_text(mode)))
            }
        }
        layer.tint = group.tint;
        match record.tint.as_deref() {
            Some(tint) if tint.starts_with('#') => layer.tint = group.tint.tinted(parse_scalar("tintcolor", tint)?),
            // Tiled ignores such a tint too.
            Some(_) => self.add_warning(layer, "its tintcolor is ignored, as it has no leading #".into()),
            None => {}
        }
        layer.class = record.class.take().unwrap_or_default();
        layer.properties = self.reader.convert_properties(
            take(&mut record.properties),
            take(&mut record.property_types),
            &layer.class,
            self.file,
        )?;
        layer.properties.inherit(&group.properties);
        layer.visible = group.visible && record.is_visible.unwrap_or(true);
        layer.opacity = group.opacity * record.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
        layer.parallax =
            group.parallax.component_mul(&vec2(record.parallax_x.unwrap_or(1.0), record.parallax_y.unwrap_or(1.0)));
        layer.offset = group.offset + vec2(record.offset_x.unwrap_or(0.0), record.offset_y.unwrap_or(0.0));
        layer.groups.clone_from(&group.groups);
        Ok(())
    }

    fn convert_objects(&mut self, layer: &MapLayer, record: &mut LayerRecord) -> ReadResult<Content> {
        let mut objects = Vec::with_capacity(record.objects.len());
        for record in take(&mut record.objects) {
            let id = record.id.unwrap_or(0);
            objects.push(self.convert_object(record, layer).map_err(|cause| format!("object {id}: {cause}"))?);
        }
        let limit = self.find_valid_gid_limit();
        for is_visible in [true, false] {
            let gids =
                objects.iter().filter(|object| object.visible == is_visible).filter_map(|object| match object.shape {
                    ObjectShape::Tile(tile) if tile.gid() > limit => Some(tile.gid()),
                    _ => None,
                });
            self.check_gids(layer, is_visible && layer.is_drawn(), gids)?;
        }
        let is_sorted_by_y =
            select_keyword("draworder", record.draw_order.as_deref(), &[("topdown", true), ("index", false)])?;
        Ok(Content::from_objects(objects, is_sorted_by_y))
    }

    fn convert_object(&mut self, mut record: ObjectRecord, layer: &MapLayer) -> ReadResult<MapObject> {
        let template = match self.reader.find_template(&record, self.file) {
            Err(cause) if !layer.visible || record.is_visible == Some(false) => {
                self.add_warning(layer, format!("a hidden object lacks its template: {cause}"));
                None
            }
            result => result?,
        };
        // A template has global ids of its own.
        if let Some(template) = template.as_deref().filter(|_| record.gid.is_none())
            && let (Some((path, id)), ObjectShape::Tile(tile)) = (&template.tile, &template.object.shape)
        {
            record.gid = Some(tile.with_gid(self.resolve_gid(path, *id)?).0);
        }
        let tile = record.gid.and_then(TileRef::new).and_then(|tile| self.map.resolve_tile(tile));
        let template_object = template.as_ref().map(|template| &template.object);
        let mut object = self.reader.convert_object(record, template_object, tile.map(|(_, tile)| tile), self.file)?;
        let layout = &self.map.layout;
        let is_isometric = layout.get_orientation() == Orientation::Isometric;
        if let Some((tileset, _)) = tile {
            object.pivot = tileset.object_pivot.unwrap_or(vec2(if is_isometric { 0.5 } else { 0.0 }, 1.0));
        }
        if is_isometric {
            project_isometric(&mut object, layout.tile_size, layout.origin);
        }
        object.position += layer.offset;
        Ok(object)
    }

    fn add_warning(&mut self, layer: &MapLayer, message: String) {
        self.reader.loader.add_warning(add_context("layer", &layer.name, message));
    }
}
