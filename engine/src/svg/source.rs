//! Converts SVG text to a `usvg` tree, with what only the XML tells: the names of layers, and what is left out.

use super::{
    catch_panic, css,
    layer_names::{LayerNames, find_layers},
    limits,
    measure::{Measurements, get_node_id},
    normalize::{Normalizer, Output},
    omissions::Omissions,
    references::References,
};
use resvg::usvg::{self, ImageHrefResolver, Resolvers, Tree};
use roxmltree::{Document, ParsingOptions};
use std::collections::HashMap;

pub struct Source {
    pub tree: Tree,
    /// Keyed by the id that each group has in the tree.
    pub layers: HashMap<String, LayerNames>,
    pub omissions: Omissions,
}

pub fn parse_source(text: &str) -> Result<Source, String> {
    limits::check_text(text)?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 2_000_000, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|cause| match cause {
        roxmltree::Error::NodesLimitReached => limits::describe_size_limit(),
        cause => format!("this is not well-formed XML: {cause}"),
    })?;
    let root = document.root_element();
    if !root.has_tag_name("svg") {
        return Err(format!("this is not SVG: its root is <{}>", root.tag_name().name()));
    }
    let (style_text, mut omissions) = (css::collect_style_text(root), Omissions::default());
    let rules = css::parse_rules(&style_text, &mut omissions);
    let references = References::new(root, &rules);
    limits::check_references(root, &references)?;

    let layers = find_layers(root);
    let layer_nodes = layers.iter().map(|(group, _)| group.id()).collect();
    let convert = |measurements| {
        let mut output = Output::new(omissions.clone());
        Normalizer { rules: &rules, references: &references, layers: &layer_nodes, measurements }
            .write_element(root, &mut output)?;
        create_tree(&output.text).map(|tree| (tree, output))
    };
    let (mut tree, mut output) = convert(None)?;
    let measurements = output.needs_measurements.then(|| Measurements::new(&tree));
    if measurements.is_some() {
        (tree, output) = convert(measurements.as_ref())?;
    }
    // Of two groups with one id, the first gives the names.
    let layers = layers.into_iter().rev().map(|(group, names)| (get_node_id(group), names)).collect();
    Ok(Source { tree, layers, omissions: output.omissions })
}

fn create_tree(text: &str) -> Result<Tree, String> {
    // The default resolver would read any file that the drawing names.
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let options = usvg::Options { max_depth: 2 * limits::MAX_DEPTH as u32, ..usvg::Options::default() };
    #[allow(clippy::needless_update, reason = "it has another field where a program turns on usvg's text feature")]
    let resolvers = Resolvers { image_href, ..Resolvers::default() };
    catch_panic(|| Tree::from_str(text, &options, &resolvers))?.map_err(|cause| cause.to_string())
}
