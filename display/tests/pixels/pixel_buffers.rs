//! Drawing into a caller's memory.

use crate::support::*;
use display::{AlphaMode, Canvas, ChannelOrder, Color, CpuRenderer, Error, PixelBuffer};

#[test]
fn every_format_is_drawn_at_any_stride_and_alignment() {
    const WIDTH: usize = 11;
    const STRIDE: usize = 4 * WIDTH + 3;
    let (mut renderer, mut canvas) = (CpuRenderer::new(), Canvas::new((WIDTH as u32, 3)));
    canvas.rect([1.0, 1.0, 99.0, 99.0], Color::rgba(255, 0, 0, 51));
    // The old pixel is (10, 20, 200, 100), and 0.8 of it remains under (51, 0, 0, 51).
    for (alpha, untouched_alpha, expected) in [
        (AlphaMode::Opaque, 255, [59, 16, 160, 255]),
        (AlphaMode::Premultiplied, 100, [59, 16, 160, 131]),
        // Premultiplied it is (4, 8, 78, 100), and the result is (54, 6, 62, 131).
        (AlphaMode::Straight, 100, [105, 12, 121, 131]),
    ] {
        for order in [ChannelOrder::Rgba, ChannelOrder::Bgra] {
            let reorder = |[r, g, b, a]: [u8; 4]| if order == ChannelOrder::Rgba { [r, g, b, a] } else { [b, g, r, a] };
            let row = [reorder([10, 20, 200, 100]).repeat(WIDTH), vec![7; 3]].concat();
            let mut bytes = [vec![7], row.repeat(3)].concat();
            let output = PixelBuffer::new(&mut bytes[1..3 * STRIDE - 2], (WIDTH as u32, 3), STRIDE, order, alpha);
            renderer.render(&canvas, output.unwrap()).unwrap();
            let untouched = reorder([10, 20, 200, untouched_alpha]);
            let drawn_row = [untouched.to_vec(), reorder(expected).repeat(WIDTH - 1), vec![7; 3]].concat();
            assert_eq!(bytes, [vec![7], untouched.repeat(WIDTH), vec![7; 3], drawn_row.repeat(2)].concat());
        }
    }
}

#[test]
fn a_buffer_that_cannot_hold_its_pixels_is_rejected() {
    let wrap = |length: usize, stride| {
        PixelBuffer::new(&mut vec![0; length], (2, 2), stride, ChannelOrder::Rgba, AlphaMode::Opaque).map(drop)
    };
    assert!(wrap(20, 12).is_ok());
    assert_eq!(
        wrap(19, 12).unwrap_err().to_string(),
        "19 bytes with a stride of 12 cannot hold 2 x 2 pixels of 4 bytes"
    );
    assert!([wrap(99, 7), wrap(99, usize::MAX)].iter().all(|result| matches!(result, Err(Error::BufferSize { .. }))));
}

#[test]
fn a_buffer_may_be_smaller_or_larger_than_the_canvas() {
    let mut canvas = Canvas::new((2, 2));
    canvas.clear(WHITE);
    for side in [0, 1, 3] {
        let mut bytes = vec![0; 4 * side * side];
        let output =
            PixelBuffer::new(&mut bytes, (side as u32, side as u32), 4 * side, ChannelOrder::Bgra, AlphaMode::Opaque);
        CpuRenderer::new().render(&canvas, output.unwrap()).unwrap();
        assert_eq!(bytes.iter().filter(|&&byte| byte == 255).count(), 4 * side.min(2).pow(2));
    }
}
