use super::{
    catch_panic,
    layer_names::LayerNames,
    limits, raster,
    shapes::{self, Inherited, Painter},
    source::{Source, parse_source},
};
use crate::{Assets, Error, Result};
use common::{Rect, Transform, Vec2, vec2};
use display::{Canvas, Filter, Image, Mesh, Texture};
use resvg::usvg::{Group, Node, Tree};
use std::{
    fmt,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, Once},
};

/// A vector drawing. Its top-level groups, which are Inkscape's layers, are its [`layers`](Self::layers).
///
/// Its coordinates are the pixels of its page, from the top left corner, whatever its `viewBox` and units.
///
/// ```no_run
/// # fn draw(canvas: &mut engine::display::Canvas) -> engine::Result<()> {
/// use engine::{Assets, Svg};
///
/// let art = Svg::load(&Assets::folder("assets"), "valley.svg")?;
/// canvas.mesh(art.layer("hills")?.mesh(), [0.0, 0.0]);
/// let bird = art.layer("bird")?.texture(2.0)?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Svg {
    document: Arc<Document>,
    layers: Vec<SvgLayer>,
}

/// A top-level group of an [`Svg`], or a run of shapes that lie outside any group. Clones are cheap.
#[derive(Clone, Debug)]
pub struct SvgLayer {
    id: String,
    label: String,
    mesh: Mesh,
    document: Arc<Document>,
    /// Among the children of the group that holds the layers.
    nodes: Range<usize>,
}

struct Document {
    file: PathBuf,
    tree: Tree,
    /// How many groups `usvg` wrapped the layers in, for the `viewBox` and the root's own style.
    wrapper_count: usize,
    warnings: Vec<String>,
    /// A drawing that only becomes images loses nothing, so the warnings wait until a mesh is used.
    warned: Once,
}

impl Svg {
    /// Loads a drawing. What its meshes cannot show is listed in [`warnings`](Self::warnings), and logged when one
    /// is first used.
    ///
    /// # Errors
    /// If the file is missing, is not SVG, has no size, or is past a limit.
    pub fn load(assets: &Assets, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let source = read_source(assets, path)?;
        catch_panic(|| Self::build(path, source)).map_err(|cause| assets.invalid(path, cause))
    }

    fn build(file: &Path, Source { tree, layers: names, mut omissions }: Source) -> Self {
        let find_names = |node: &Node| names.get(node.id()).filter(|_| matches!(node, Node::Group(_)));
        let wrapper_count =
            list_single_child_groups(tree.root()).skip(1).take_while(|group| !names.contains_key(group.id())).count();
        let mut document =
            Document { file: file.into(), tree, wrapper_count, warnings: Vec::new(), warned: Once::new() };
        let mut painter = Painter { mesh: Mesh::builder(), omissions: &mut omissions, page: document.get_page() };
        let page = Inherited { transform: Transform::IDENTITY, opacity: 1.0, id: "" };
        let groups = list_single_child_groups(document.tree.root()).take(wrapper_count + 1);
        let inherited = groups.fold(page, |outer, group| painter.enter(group, outer));

        let (mut parts, mut start) = (Vec::new(), 0);
        for run in
            document.get_layer_parent().children().chunk_by(|a, b| find_names(a).is_none() && find_names(b).is_none())
        {
            painter.nodes(run, inherited);
            parts.push((
                find_names(&run[0]).cloned().unwrap_or_default(),
                painter.mesh.build(),
                start..start + run.len(),
            ));
            start += run.len();
        }
        document.warnings = omissions.into_messages();
        let document = Arc::new(document);
        let layer =
            |(LayerNames { id, label }, mesh, nodes)| SvgLayer { id, label, mesh, document: document.clone(), nodes };
        Self { layers: parts.into_iter().map(layer).collect(), document }
    }

    /// The width and height of its page.
    pub fn size(&self) -> Vec2 {
        self.document.get_page().size()
    }

    /// Its layers, from back to front. Hidden ones are left out.
    pub fn layers(&self) -> &[SvgLayer] {
        &self.layers
    }

    /// The first layer with this label or id.
    ///
    /// # Errors
    /// If there is none.
    pub fn layer(&self, name: &str) -> Result<&SvgLayer> {
        self.layers.iter().find(|layer| layer.label == name || layer.id == name).ok_or_else(|| {
            let labels: Vec<_> = self.layers.iter().map(SvgLayer::label).collect();
            self.document.create_error(format!("it has no visible layer called {name:?}; its layers are {labels:?}"))
        })
    }

    /// Draws every layer's mesh, with the page's top left corner at `at`. What lies beyond the page is drawn too.
    pub fn draw(&self, canvas: &mut Canvas, at: impl Into<Vec2>) {
        let at = at.into();
        self.document.log_warnings();
        for layer in &self.layers {
            canvas.mesh(&layer.mesh, at);
        }
    }

    /// An image of its page at `scale` pixels a unit, made with no GL.
    ///
    /// Unlike a mesh, an image shows radial gradients, patterns, clips, masks, filters and blend modes.
    ///
    /// # Errors
    /// If a side would be 0 or past [`Image::MAX_SIDE`], or a shape or a pattern is far too large.
    pub fn image(&self, scale: f32) -> Result<Image> {
        raster::render_tree(&self.document.tree, scale).map_err(|cause| self.document.create_error(cause))
    }

    /// Its [`image`](Self::image), ready to draw with the linear filter. It is `scale` times as large as the page.
    ///
    /// # Errors
    /// As [`image`](Self::image).
    pub fn texture(&self, scale: f32) -> Result<Texture> {
        self.image(scale).map(create_linear_texture)
    }

    /// Each kind of thing in the file that its meshes leave out or simplify, with where it first occurs.
    pub fn warnings(&self) -> &[String] {
        &self.document.warnings
    }
}

impl SvgLayer {
    /// Its `id`, or nothing.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name that the editor shows for it, or else its id.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its shapes, which are sharp at any zoom.
    pub fn mesh(&self) -> &Mesh {
        self.document.log_warnings();
        &self.mesh
    }

    /// The smallest rectangle of whole units that holds all it paints.
    pub fn bounds(&self) -> Rect {
        let areas = self.get_nodes().iter().filter_map(|node| match node {
            Node::Group(group) => group.abs_layer_bounding_box().map(|area| area.to_rect()),
            shape => shape.abs_stroke_bounding_box(),
        });
        let area = areas.map(shapes::rect).reduce(Rect::union).unwrap_or_default();
        Rect::around([area.min().map(f32::floor), area.max().map(f32::ceil)])
    }

    /// As [`Svg::image`], with only this layer on the page. The images of all layers line up, as frames must.
    ///
    /// # Errors
    /// If a side would be 0 or past [`Image::MAX_SIDE`], or a shape or a pattern is far too large.
    pub fn image(&self, scale: f32) -> Result<Image> {
        let to_page = self.document.get_layer_parent().abs_transform();
        let image = raster::render_image(self.get_nodes(), to_page, self.get_page(), scale, |transform, pixmap| {
            self.get_nodes().iter().for_each(|node| raster::paint_node(node, transform, pixmap));
        });
        image.map_err(|cause| self.document.create_error(cause))
    }

    /// As [`Svg::texture`], with only this layer on the page.
    ///
    /// # Errors
    /// As [`image`](Self::image).
    pub fn texture(&self, scale: f32) -> Result<Texture> {
        self.image(scale).map(create_linear_texture)
    }

    pub(super) fn get_page(&self) -> Rect {
        self.document.get_page()
    }

    fn get_nodes(&self) -> &[Node] {
        &self.document.get_layer_parent().children()[self.nodes.clone()]
    }
}

impl Document {
    fn get_page(&self) -> Rect {
        Rect::at([0.0, 0.0], vec2(self.tree.size().width(), self.tree.size().height()))
    }

    /// The group whose children are the layers.
    fn get_layer_parent(&self) -> &Group {
        list_single_child_groups(self.tree.root()).nth(self.wrapper_count).unwrap_or(self.tree.root())
    }

    fn log_warnings(&self) {
        let log = |warning| log::warn!("{}: {warning}", self.file.display());
        self.warned.call_once(|| self.warnings.iter().for_each(log));
    }

    fn create_error(&self, cause: String) -> Error {
        Error::Invalid { file: self.file.clone(), cause }
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.fmt(f)
    }
}

fn read_source(assets: &Assets, path: &Path) -> Result<Source> {
    let text = assets.read_text_with_limit(path, limits::MAX_BYTES as u64)?;
    parse_source(&text).map_err(|cause| assets.invalid(path, cause))
}

/// Renders a file at its own size, without building meshes. What the image leaves out is added to `warnings`.
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub fn rasterize_file(assets: &Assets, path: &Path, warnings: &mut Vec<String>) -> Result<Image> {
    let Source { tree, omissions, .. } = read_source(assets, path)?;
    warnings.extend(omissions.into_messages().into_iter().map(|message| format!("{}: {message}", path.display())));
    raster::render_tree(&tree, 1.0).map_err(|cause| assets.invalid(path, cause))
}

fn create_linear_texture(image: Image) -> Texture {
    Texture::from(image).with_filter(Filter::Linear)
}

/// A group, then its only child if that is a group, and so on.
fn list_single_child_groups(root: &Group) -> impl Iterator<Item = &Group> {
    std::iter::successors(
        Some(root),
        |group| if let [Node::Group(only)] = group.children() { Some(only) } else { None },
    )
}
