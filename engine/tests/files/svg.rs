use crate::support::{BLUE, GREEN, RED, assert_close, assert_refused, assets, damage, render, sample};
use engine::{
    Color, Rect, Result, Svg, Transform,
    display::{Canvas, Image},
    vec2,
};

fn load_text(text: &str) -> Result<Svg> {
    Svg::load(&assets(&[("a.svg", text)], &[]), "a.svg")
}

/// A page of 40 x 40 pixels whose own units are half a pixel.
fn document(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
        width="40" height="40" viewBox="0 0 80 80">{body}</svg>"#
    )
}

fn load(body: &str) -> Result<Svg> {
    load_text(&document(body))
}

fn picture(body: &str) -> Image {
    let svg = load(body).unwrap();
    assert_eq!(svg.warnings(), [""; 0]);
    render(40, 40, |canvas| svg.draw(canvas, [0.0, 0.0]))
}

const LAYERS: &str = include_str!("samples/svg/layers.svg");

#[test]
fn top_level_groups_are_layers_with_their_names() {
    let svg = load_text(LAYERS).unwrap();
    let names: Vec<_> = svg.layers().iter().map(|layer| (layer.id(), layer.label())).collect();
    assert_eq!(names, [("", ""), ("layer1", "Far hills"), ("", "Mist"), ("", "")]);
    assert_eq!(svg.size(), vec2(40.0, 40.0));
    assert_eq!(svg.layer("layer1").unwrap().mesh().bounds(), Rect::new(10.0, 5.0, 10.0, 15.0));
    assert_refused(svg.layer("sketch"), &["a.svg", "sketch", "Far hills"]);

    let lone = load(r#"<g id="only"><g id="inner"><rect width="1" height="1"/></g></g>"#).unwrap();
    assert_eq!(lone.layers()[0].label(), "only");
}

#[test]
fn a_layer_becomes_a_picture_with_straight_alpha_in_its_place() {
    let svg = load_text(LAYERS).unwrap();
    let (hills, mist) = (svg.layer("Far hills").unwrap(), svg.layer("Mist").unwrap());
    let page = hills.image(2.0).unwrap();
    assert_eq!((page.width(), page.pixel(20, 10), page.pixel(19, 10)), (80, RED, Color::TRANSPARENT));
    let red_in =
        |area: Rect| {
            Image::from_fn(40, 40, |x, y| {
                if area.contains([x as f32 + 0.5, y as f32 + 0.5]) { RED } else { Color::TRANSPARENT }
            })
        };
    assert_eq!(hills.bounds(), Rect::new(10.0, 5.0, 10.0, 15.0));
    assert_eq!(hills.image(1.0).unwrap(), red_in(hills.bounds()).unwrap());
    assert_close(mist.image(1.0).unwrap().pixel(30, 30), GREEN.faded(0.5), 1);
    assert_eq!(svg.image(1.0).unwrap().pixel(0, 0), BLUE);
    let line = load(r#"<path d="M0 4H8" stroke="red" stroke-width="4"/>"#).unwrap().layers()[0].clone();
    assert_eq!(line.image(1.0).unwrap(), red_in(Rect::new(0.0, 1.0, 4.0, 2.0)).unwrap());
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY, 1e4] {
        assert_refused(svg.image(scale), &["a.svg", "limit"]);
    }
}

#[test]
fn layers_become_mountains_that_repeat_and_scroll_slower_with_distance() {
    let far = r#"<g><rect width="8" height="40" fill="red"/></g>"#;
    let svg = load(&format!(r#"{far}<g><rect y="40" width="8" height="40" fill="blue"/></g>"#)).unwrap();
    let drawn = render(40, 40, |canvas| svg.backdrop().draw(canvas, [20.0, 99.0]));
    assert_eq!([drawn.pixel(32, 10), drawn.pixel(22, 30)], [RED, BLUE]);
    assert_eq!([drawn.pixel(22, 10), drawn.pixel(32, 30)], [Color::BLACK; 2]);
}

#[test]
fn both_fill_rules_are_followed() {
    let rings = |rule| format!(r#"<path fill="red" fill-rule="{rule}" d="M0 0H80V80H0Z M20 20H60V60H20Z"/>"#);
    assert_eq!(["nonzero", "evenodd"].map(|rule| picture(&rings(rule)).pixel(20, 20)), [RED, Color::BLACK]);
}

#[test]
fn a_stroke_is_scaled_and_stretched_with_its_shape() {
    let square = |transform| {
        picture(&format!(
            r#"<path transform="{transform}" d="M5 5H15V15H5Z" fill="none" stroke="red" stroke-width="2"/>"#
        ))
    };
    let lit = |image: &Image, across: bool| {
        (0..20).filter(|&at| RED == if across { image.pixel(at, 20) } else { image.pixel(10, at) }).collect::<Vec<_>>()
    };
    assert_eq!(lit(&square("scale(4)"), true), [8, 9, 10, 11]);
    let stretched = square("scale(2 4)");
    assert_eq!((lit(&stretched, true), lit(&stretched, false)), (vec![4, 5, 14, 15], vec![8, 9, 10, 11]));
}

#[test]
fn gradients_follow_their_transform_and_spread() {
    let red_at = |attributes: &str, x, y| {
        let stops = r#"<stop stop-color="black"/><stop offset="1" stop-color="red"/>"#;
        let gradient = format!(r#"<linearGradient id="g" {attributes}>{stops}</linearGradient>"#);
        picture(&(gradient + r#"<rect width="80" height="80" fill="url(#g)"/>"#)).pixel(x, y)
    };
    let shade = |share: f32| Color::BLACK.lerp(RED, share);
    assert_close(red_at("", 10, 30), shade(10.5 / 40.0), 2);
    assert_close(red_at(r#"gradientTransform="skewX(45)""#, 24, 16), shade(8.0 / 40.0), 2);
    assert_close(red_at(r#"x2="0.25""#, 12, 5), RED, 2);
    assert_close(red_at(r#"x2="0.25" spreadMethod="repeat""#, 22, 5), shade(0.25), 3);
    assert_close(red_at(r#"x2="0.25" spreadMethod="reflect""#, 17, 5), shade(0.25), 3);
}

#[test]
fn a_curve_stays_round_when_zoomed() {
    let svg = load(r#"<circle r="2" fill="red"/>"#).unwrap();
    let drawn = render(200, 200, |canvas| {
        canvas.with_transform(Transform::scaling([190.0; 2]), |canvas| svg.draw(canvas, [0.0, 0.0]));
    });
    for angle in (1..30).map(|step| step as f32 * 0.05) {
        let at = |radius: f32| drawn.pixel((radius * angle.cos()) as u32, (radius * angle.sin()) as u32);
        assert_eq!([at(188.0), at(192.0)], [RED, Color::BLACK]);
    }
}

#[test]
fn what_a_mesh_cannot_show_is_named() {
    let shape = |attribute: &str| format!(r#"<rect id="r" width="80" height="80" {attribute}/>"#);
    let (dot, stops) = (r#"<circle r="9" fill="white"/>"#, r#"<stop/><stop offset="1" stop-color="red"/>"#);
    for (body, word) in [
        ("<text>Hi</text><text>Ho</text>".to_owned(), "<text> on line 2 and 1 more"),
        (r#"<image href="a.png" width="9" height="9"/>"#.into(), "bitmap"),
        (r#"<use href="b.svg#x"/>"#.into(), "another file"),
        ("<foreignObject/>".into(), "foreignObject"),
        ("<g><animateTransform/></g>".into(), "animation"),
        (shape(r#"fill="url(#gone)""#), "does not exist"),
        (shape(r#"fill="url(#x)""#) + &format!(r#"<radialGradient id="x">{stops}</radialGradient>"#), "radial"),
        (shape(r#"fill="url(#x)""#) + &format!(r#"<pattern id="x" width="1" height="1">{dot}</pattern>"#), "pattern"),
        (
            shape(r#"clip-path="url(#x)""#) + &format!(r#"<clipPath id="x">{dot}</clipPath>"#),
            "clip path is ignored: at #r",
        ),
        (shape(r#"mask="url(#x)""#) + &format!(r#"<mask id="x">{dot}</mask>"#), "mask"),
        (shape(r#"filter="blur(2)""#), "filter"),
        (shape(r#"stroke="red" stroke-dasharray="0.07""#), "2000 dashes"),
        (shape(r#"style="mix-blend-mode:multiply""#), "blend mode"),
        (format!(r#"<g opacity="0.5">{dot}{dot}</g>"#), "translucent group"),
    ] {
        let svg = load(&body).unwrap();
        assert!(matches!(svg.warnings(), [warning] if warning.contains(word)), "{word}: {:?}", svg.warnings());
    }
    let page_clip = format!(r#"<clipPath id="x">{}</clipPath><g clip-path="url(#x)">{dot}</g>"#, shape(""));
    assert_eq!(picture(&page_clip).pixel(1, 1), Color::WHITE);
}

#[test]
fn drawings_past_a_limit_are_refused_by_name() {
    assert_refused(load(&("<g>".repeat(50_000) + &"</g>".repeat(50_000))), &["a.svg", "limit of 128 deep"]);
    let doubling = (1..40).map(|n| format!(r##"<g id="n{n}"><use href="#n{0}"/><use href="#n{0}"/></g>"##, n - 1));
    assert_refused(load(&format!(r#"<g id="n0"/>{}"#, doubling.collect::<String>())), &["limit of 64 MiB"]);
    let chain = (0..5000).map(|n| format!(r#"<clipPath id="c{}" clip-path="url(#c{n})"/>"#, n + 1));
    assert_refused(load(&chain.collect::<String>()), &["limit of 128 deep"]);
    assert_refused(load(r##"<g id="a"><use href="#b"/></g><use id="b" href="#a"/>"##), &["refers to itself"]);
    let swelling = format!(r#"<!DOCTYPE svg [<!ENTITY a "{}">]>{}"#, "x".repeat(99_999), document(&"&a;".repeat(9999)));
    assert_refused(load_text(&swelling), &["limit of 64 MiB"]);
    assert_refused(load(r#"<path d="M0 0L9 1e9L40 9"/>"#).unwrap().image(1.0), &["limit of 1000000 px"]);
    assert_refused(load(r#"<path d="M1 2A9 1e38 0 1 0 30 40"/>"#), &["arc", "limit"]);
    let pattern =
        r#"<pattern id="p" width="9999" height="9999"><circle r="1"/></pattern><circle r="9" fill="url(#p)"/>"#;
    assert_refused(load(pattern).unwrap().image(1.0), &["limit", "4096 px"]);
    assert_refused(load_text("<html/>"), &["not SVG"]);
}

#[test]
fn a_damaged_drawing_gives_an_error_or_a_picture() {
    let mut canvas = Canvas::new((40, 40));
    for file in ["svg/layers.svg", "svg/strokes.svg", "svg/effects.svg"] {
        damage(&sample(file), |file| {
            let svg = Svg::load(&assets(&[], &[("a.svg", file)]), "a.svg")?;
            canvas.begin((40, 40));
            svg.draw(&mut canvas, [0.0, 0.0]);
            svg.image(40.0 / svg.size().max())
        });
    }
}

#[test]
fn markers_within_markers_are_counted_however_they_are_attached() {
    let corners = "M0 0".to_owned() + &"l1 1".repeat(50);
    let ways: [fn(u32, &str) -> String; 3] = [
        |n, corners| format!(r#"<path d="{corners}" marker-mid="url(#m{n})"/>"#),
        |n, corners| format!(r#"<style>.c{n} {{ marker-mid: url(#m{n}) }}</style><path class="c{n}" d="{corners}"/>"#),
        |n, _| format!(r##"<use href="#line" style="marker:url(#m{n})"/>"##),
    ];
    for marked in ways {
        let nested = |depth| {
            let markers = (0..depth).map(|n| format!(r#"<marker id="m{}">{}</marker>"#, n + 1, marked(n, &corners)));
            let (markers, top) = (markers.collect::<String>(), marked(depth, &corners));
            load(&format!(r#"<path id="line" d="{corners}"/><marker id="m0"><circle r="1"/></marker>{markers}{top}"#))
        };
        nested(0).unwrap();
        assert_refused(nested(3), &["limit of 64 MiB"]);
    }
    let arrows = r#"<style>path { marker-end: url(#tip) }</style><marker id="tip"><path d="M0 0H3V3"/></marker>"#;
    load(&format!(r#"{arrows}<path d="M0 0H9"/>"#)).expect("a rule may meet its own marker");
}

#[test]
fn modern_css_gives_its_color_wherever_it_is_written() {
    let create_rect = |attributes: &str| format!(r#"<rect class="a" width="80" height="80" {attributes}/>"#);
    for body in [
        create_rect(r#"style="fill:var(--leaf, red)""#),
        create_rect(r#"fill="blue" style="fill:blue;fill:color(srgb 1 0 0)""#),
        create_rect(r#"fill="light-dark(rgb(255, 0, 0), blue)""#),
        create_rect("") + "<style>:root { --a: red } /* } */ .a { --b: var(--a); fill: var(--b) }</style>",
        create_rect(r#"style="fill:blue""#) + "<style>.a { fill: hwb(0 0% 0%) !important }</style>",
        create_rect(r#"fill="url(#g)""#)
            + r#"<linearGradient id="g" style="--c:red"><stop stop-color="var(--c)"/><stop offset="1" stop-color="hsl(0deg 100% 50%)"/></linearGradient>"#,
    ] {
        assert_eq!(picture(&body).pixel(20, 20), RED, "{body}");
    }
}

#[test]
fn what_usvg_would_drop_in_silence_is_reported() {
    for (body, word) in [
        (r#"<rect width="80" height="80" fill="red" style="fill:reddish"/>"#, "value of fill"),
        (r#"<rect width="calc(1px)" height="80"/>"#, "value of width"),
        (r#"<path d="M0 0H9V9L"/>"#, "syntax error"),
        ("<style>@media print { rect { fill: red } }</style>", "@media print"),
    ] {
        assert!(matches!(load(body).unwrap().warnings(), [warning] if warning.contains(word)), "{word}");
    }
    assert_eq!(
        load(r#"<rect width="80" height="80" fill="red" style="fill:reddish"/>"#)
            .unwrap()
            .image(1.0)
            .unwrap()
            .pixel(5, 5),
        RED
    );
}

#[test]
fn a_non_scaling_stroke_and_a_transform_box_are_applied() {
    let line = picture(
        r#"<path d="M0 5H10" transform="scale(8)" stroke="red" stroke-width="4" vector-effect="non-scaling-stroke"/>"#,
    );
    assert_eq!(Vec::from_iter((0..40).filter(|&y| line.pixel(5, y) == RED)), [18, 19, 20, 21]);
    let style = "transform-box:fill-box;transform-origin:center;transform:rotate(90deg)";
    let rect = r#"x="8" y="16" width="24" height="8""#;
    for body in [format!(r#"<rect {rect} style="{style}"/>"#), format!(r#"<g style="{style}"><rect {rect}/></g>"#)] {
        let bounds = load(&body).unwrap().layers()[0].mesh().bounds();
        assert!((bounds.min() - vec2(8.0, 4.0)).norm() + (bounds.size() - vec2(4.0, 12.0)).norm() < 1e-3, "{bounds:?}");
    }
}

#[test]
fn layers_have_the_names_that_illustrator_and_affinity_show() {
    let list_labels = |body: &str| {
        let svg = load(&body.replace("SHAPE", r#"<rect width="9" height="9"/>"#)).unwrap();
        assert_eq!(svg.warnings(), [""; 0]);
        Vec::from_iter(svg.layers().iter().map(|layer| layer.label().to_owned()))
    };
    let illustrator = r#"<switch><foreignObject requiredExtensions="x"/><g><g id="Far_hills">SHAPE</g><g id="_x32_nd_1_">SHAPE</g></g></switch>"#;
    assert_eq!(list_labels(illustrator), ["Far hills", "2nd"]);
    let affinity = r#"<g xmlns:serif="http://www.serif.com/" serif:id="Far hills" id="Far-hills">SHAPE</g><g transform="scale(2)"><g id="near_hills">SHAPE</g></g>"#;
    assert_eq!(list_labels(affinity), ["Far hills", "near_hills"]);
}
