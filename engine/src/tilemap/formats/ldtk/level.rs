use super::{
    super::{ReadResult, add_context},
    Reader, parse_color, parse_json,
    records::{BackgroundPlacement, LayerKind, LevelRecord},
};
use crate::{
    Assets,
    tilemap::{
        GridLayout, MapLayer, Orientation, TileMap,
        layer::{Content, LayerImage},
    },
};
use common::{Rect, Vec2, vec2};
use display::Texture;

impl Reader<'_> {
    pub(super) fn convert_level(&mut self, mut record: LevelRecord) -> ReadResult<TileMap> {
        if let Some(name) = record.external_rel_path.as_ref().filter(|_| record.layer_instances.is_none()) {
            let path = Assets::beside(self.path, name);
            let text = self.loader.read_text(&path).map_err(|error| error.to_string())?;
            record = parse_json(&text).map_err(|cause| self.loader.assets.invalid(path, cause).to_string())?;
        }
        let layers = record.layer_instances.ok_or("it has neither layers nor an external file")?;
        // The map's own grid is the one that gameplay most likely uses.
        let main_layer = layers.iter().find(|layer| layer.kind == LayerKind::IntGrid).or(layers.first());
        let cell_size = main_layer.map_or(self.default_cell_size, |layer| layer.cell_size);
        let cell_counts = [record.width, record.height].map(|length| length.div_ceil(cell_size.max(1)));
        let mut map =
            TileMap::new(Orientation::Orthogonal, [cell_size; 2], cell_counts).map_err(|error| error.to_string())?;
        map.bounds = Rect::at([0.0, 0.0], vec2(record.width as f32, record.height as f32));
        map.parallax_origin = map.bounds.center();
        map.background = record.background_color.as_deref().map(parse_color).transpose()?;
        let default_layout =
            GridLayout::new(Orientation::Orthogonal, [self.default_cell_size; 2], [0, 0]).unwrap_or(map.layout);
        map.properties = self.convert_fields(record.field_instances, &default_layout)?.into_iter().collect();
        if let Some(name) = &record.background_path {
            // LDtk saves no placement if it cannot find the image itself, and then draws nothing.
            match record.background_placement {
                Some(placement) => {
                    let is_repeated = record.background_mode.as_deref() == Some("Repeat");
                    let layer =
                        create_background(self.load_background(name)?, &placement, is_repeated.then_some(map.bounds));
                    map.add_layer(layer);
                }
                None => self.loader.add_warning(add_context(
                    "background",
                    name,
                    "it has no saved position, and is left out",
                )),
            }
        }
        let mut first_gids = Default::default();
        for layer in layers.into_iter().rev() {
            let name = layer.identifier.clone();
            self.add_layer(&mut map, &mut first_gids, layer).map_err(|cause| add_context("layer", &name, cause))?;
        }
        map.warnings = std::mem::take(&mut self.loader.warnings);
        Ok(map)
    }
}

/// The crop may cut through pixels, so the whole image is drawn and clipped. A repeated one fills `repeat_area`.
fn create_background(texture: Texture, placement: &BackgroundPlacement, repeat_area: Option<Rect>) -> MapLayer {
    let (scale, crop, corner) =
        (Vec2::from(placement.scale), Rect::from(placement.crop_rect), Vec2::from(placement.top_left_px));
    let offset = corner - crop.min().component_mul(&scale);
    let clip = repeat_area.unwrap_or(Rect::at(corner, crop.size().component_mul(&scale))).offset(-offset);
    let (size, repeats) = (texture.size().component_mul(&scale), [repeat_area.is_some(); 2]);
    let image = LayerImage { image: texture.into(), size, repeats, clip: Some(clip) };
    MapLayer { offset, ..MapLayer::new("background image", Content::Image(image)) }
}
