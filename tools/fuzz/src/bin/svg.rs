#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(svg) = engine::Svg::load(&fuzz::assets("t.svg", input), "t.svg") {
        svg.draw(&mut fuzz::canvas(), [0.0, 0.0]);
        svg.layers().iter().for_each(|layer| _ = std::hint::black_box(layer.bounds()));
        _ = svg.image(32.0 / svg.size().max());
    }
});
