//! The renderer inside someone else's context, which is set up here with raw SDL and GL.
#![allow(unsafe_code)]

use display::{Canvas, Color, Error, Font, Gradient, Image, Mesh, Path, Renderer, Shader, Target, Texture};
use gl::types::{GLenum, GLuint};
use sdl2::video::{GLContext, GLProfile, Window};
use std::sync::{Mutex, MutexGuard, PoisonError};

const SIZE: (u32, u32) = (96, 64);

static SDL: Mutex<()> = Mutex::new(());

struct Host {
    context: GLContext,
    window: Window,
    _lock: MutexGuard<'static, ()>,
}

impl Host {
    fn new(profile: GLProfile) -> Self {
        let lock = SDL.lock().unwrap_or_else(PoisonError::into_inner);
        let video = sdl2::init().unwrap().video().unwrap();
        let attributes = video.gl_attr();
        attributes.set_context_profile(profile);
        attributes.set_context_version(3, 3);
        attributes.set_stencil_size(8);
        attributes.set_red_size(8);
        attributes.set_green_size(8);
        attributes.set_blue_size(8);
        let window = video.window("host", SIZE.0, SIZE.1).opengl().hidden().build().unwrap();
        let context = window.gl_create_context().expect("an OpenGL 3.3 context");
        gl::load_with(|name| video.gl_get_proc_address(name).cast());
        Self { context, window, _lock: lock }
    }

    fn renderer(&self) -> Renderer {
        Renderer::for_sdl(self.window.subsystem()).unwrap()
    }
}

/// Uses every part of a new renderer, uploads included, and returns what the window then shows.
fn draw_all_features(renderer: &mut Renderer) -> Image {
    let sheet = Texture::from(Image::from_fn(13, 9, |x, y| Color::rgba(x as u8 * 19, y as u8 * 28, 77, 200)).unwrap());
    let (target, mut canvas) = (Target::new(13, 9).unwrap(), Canvas::new((13, 9)));
    canvas.draw(&sheet, [0.0, 0.0]);
    renderer.render_to(&canvas, &target).unwrap();

    let gradient = Gradient::down(&[(0.0, Color::hex(0xff8000)), (1.0, Color::hex(0x0080ff))]);
    let mesh = Mesh::builder().fill(&Path::polygon([[0.0, 0.0], [30.0, 5.0], [9.0, 28.0]]), &gradient).build();
    canvas.begin(SIZE);
    canvas.clear(Color::hex(0x203040));
    canvas.draw(&sheet, [2.0, 2.0]).scale([3.0, 3.0]);
    canvas.draw(target.texture(), [50.0, 2.0]).flip(true, false);
    // Two pages are bound at once.
    for x in 0..20u8 {
        canvas.draw([&sheet, target.texture()][usize::from(x % 2)], [f32::from(x) * 4.0, 56.0]);
    }
    canvas.mesh(&mesh, [60.0, 30.0]);
    canvas.with_clip([4.0, 34.0, 30.0, 20.0], |canvas| drop(canvas.text(&Font::default(), "Host", [2.0, 34.0])));
    let shader = Shader::new("vec4 effect(vec4 tint, vec2 uv) { return tint.bgra; }");
    canvas.with_shader(&shader, &[], |canvas| drop(canvas.circle([48.0, 44.0], 9.0, Color::hex(0xff0000))));
    renderer.render(&canvas).unwrap();
    renderer.read_frame(SIZE).unwrap()
}

const CAPABILITIES: [GLenum; 13] = [
    gl::SCISSOR_TEST,
    gl::CULL_FACE,
    gl::DEPTH_TEST,
    gl::STENCIL_TEST,
    gl::BLEND,
    gl::COLOR_LOGIC_OP,
    gl::FRAMEBUFFER_SRGB,
    gl::PRIMITIVE_RESTART,
    gl::RASTERIZER_DISCARD,
    gl::CLIP_DISTANCE2,
    gl::POLYGON_SMOOTH,
    gl::MULTISAMPLE,
    gl::DITHER,
];

/// Sets every state that a host might.
fn set_unusual_state() {
    let generate = |generate: unsafe fn(i32, *mut GLuint)| {
        let mut id = 0;
        // SAFETY: the context is current, and there is room for one name.
        unsafe { generate(1, &mut id) };
        id
    };
    // SAFETY: the context is current, and no call is given memory.
    unsafe {
        CAPABILITIES.into_iter().for_each(|capability| gl::Enable(capability));
        for target in [gl::PIXEL_UNPACK_BUFFER, gl::PIXEL_PACK_BUFFER, gl::ARRAY_BUFFER, gl::TEXTURE_BUFFER] {
            gl::BindBuffer(target, generate(gl::GenBuffers));
        }
        gl::BindVertexArray(generate(gl::GenVertexArrays));
        gl::BindBuffer(gl::ELEMENT_ARRAY_BUFFER, generate(gl::GenBuffers));
        gl::BindFramebuffer(gl::READ_FRAMEBUFFER, generate(gl::GenFramebuffers));
        for name in [
            gl::UNPACK_ROW_LENGTH,
            gl::UNPACK_SKIP_ROWS,
            gl::UNPACK_SKIP_PIXELS,
            gl::PACK_ROW_LENGTH,
            gl::PACK_SKIP_ROWS,
        ] {
            gl::PixelStorei(name, 512);
        }
        gl::PixelStorei(gl::UNPACK_ALIGNMENT, 8);
        for unit in 0..4 {
            gl::ActiveTexture(gl::TEXTURE0 + unit);
            gl::BindTexture(gl::TEXTURE_2D, generate(gl::GenTextures));
            gl::BindTexture(gl::TEXTURE_BUFFER, generate(gl::GenTextures));
            let sampler = generate(gl::GenSamplers);
            gl::SamplerParameteri(sampler, gl::TEXTURE_MIN_FILTER, gl::LINEAR_MIPMAP_LINEAR as i32);
            gl::BindSampler(unit, sampler);
        }
        gl::Viewport(3, 4, 20, 10);
        gl::Scissor(1, 2, 3, 4);
        gl::CullFace(gl::FRONT_AND_BACK);
        gl::DepthFunc(gl::NEVER);
        gl::StencilFunc(gl::NEVER, 0, 0);
        gl::LogicOp(gl::XOR);
        gl::PrimitiveRestartIndex(2);
        gl::ColorMask(1, 0, 0, 1);
        gl::ClearColor(0.25, 0.5, 0.75, 1.0);
        gl::BlendFuncSeparate(gl::DST_COLOR, gl::SRC_ALPHA, gl::ZERO, gl::ONE);
        gl::BlendEquationSeparate(gl::FUNC_SUBTRACT, gl::MAX);
        gl::PolygonMode(gl::FRONT_AND_BACK, gl::LINE);
        gl::ProvokingVertex(gl::FIRST_VERTEX_CONVENTION);
    }
}

/// Every value that `set_unusual_state` sets, and that the renderer might.
fn read_state() -> Vec<(GLenum, [f32; 4])> {
    use gl::*;
    let read = |name| {
        let mut values = [0.0; 4];
        // SAFETY: the context is current, and none of these has more than four values.
        unsafe { GetFloatv(name, values.as_mut_ptr()) };
        (name, values)
    };
    let groups: [&[GLenum]; 7] = [
        &CAPABILITIES,
        &[PIXEL_UNPACK_BUFFER_BINDING, PIXEL_PACK_BUFFER_BINDING, ARRAY_BUFFER_BINDING, TEXTURE_BUFFER],
        &[VERTEX_ARRAY_BINDING, ELEMENT_ARRAY_BUFFER_BINDING, READ_FRAMEBUFFER_BINDING, DRAW_FRAMEBUFFER_BINDING],
        &[UNPACK_ROW_LENGTH, UNPACK_SKIP_ROWS, UNPACK_SKIP_PIXELS, UNPACK_ALIGNMENT, PACK_ROW_LENGTH, PACK_SKIP_ROWS],
        &[VIEWPORT, SCISSOR_BOX, COLOR_WRITEMASK, COLOR_CLEAR_VALUE, POLYGON_MODE, CURRENT_PROGRAM, ACTIVE_TEXTURE],
        &[BLEND_SRC_RGB, BLEND_DST_RGB, BLEND_SRC_ALPHA, BLEND_DST_ALPHA, BLEND_EQUATION_RGB, BLEND_EQUATION_ALPHA],
        &[CULL_FACE_MODE, DEPTH_FUNC, STENCIL_FUNC, LOGIC_OP_MODE, PROVOKING_VERTEX],
    ];
    let mut state: Vec<_> = groups.concat().into_iter().map(read).collect();
    for unit in [0, 1, 2, 3, read(ACTIVE_TEXTURE).1[0] as GLenum - TEXTURE0] {
        // SAFETY: the context is current.
        unsafe { ActiveTexture(TEXTURE0 + unit) };
        state.extend([TEXTURE_BINDING_2D, TEXTURE_BINDING_BUFFER, SAMPLER_BINDING].map(read));
    }
    state
}

fn get_gl_error() -> GLenum {
    // SAFETY: the context is current.
    unsafe { gl::GetError() }
}

#[test]
fn the_hosts_state_changes_nothing_and_is_left_as_it_was() {
    for profile in [GLProfile::Core, GLProfile::Compatibility] {
        let host = Host::new(profile);
        let untouched = read_state();
        let expected = draw_all_features(&mut host.renderer());
        assert_eq!(read_state(), untouched);
        assert_eq!([expected.pixel(95, 0), expected.pixel(48, 44)], [Color::hex(0x203040), Color::hex(0x0000ff)]);

        // SAFETY: the context is current.
        unsafe { gl::Clear(gl::COLOR_BUFFER_BIT) };
        set_unusual_state();
        if profile == GLProfile::Compatibility {
            // SAFETY: the context is current, and this profile has a back face's polygon mode.
            unsafe { gl::PolygonMode(gl::BACK, gl::POINT) };
        }
        let host_state = read_state();
        let mut renderer = host.renderer();
        assert_eq!(draw_all_features(&mut renderer), expected);
        assert_eq!(read_state(), host_state);
        drop(renderer);
        assert_eq!(read_state(), host_state);
        assert_eq!(get_gl_error(), gl::NO_ERROR);
    }
}

#[test]
fn a_canvas_that_is_not_cleared_draws_over_the_hosts_frame() {
    let host = Host::new(GLProfile::Core);
    // SAFETY: the context is current for the renderer's whole life, and these are its functions.
    let renderer = unsafe { Renderer::from_loader(|name| host.window.subsystem().gl_get_proc_address(name).cast()) };
    let mut renderer = renderer.unwrap();
    // SAFETY: the context is current.
    unsafe {
        gl::ClearColor(0.0, 0.0, 1.0, 1.0);
        gl::Clear(gl::COLOR_BUFFER_BIT);
    }
    let mut canvas = Canvas::new(SIZE);
    canvas.rect([0.0, 0.0, 8.0, 8.0], Color::rgba(255, 0, 0, 51));
    renderer.render(&canvas).unwrap();
    let image = renderer.read_frame(SIZE).unwrap();
    assert_eq!([image.pixel(4, 4), image.pixel(9, 9)], [Color::rgb(51, 0, 204), Color::rgb(0, 0, 255)]);
}

#[test]
fn a_texture_lives_beside_its_renderer_and_either_may_go_first() {
    struct Graphics {
        renderer: Renderer,
        texture: Texture,
    }
    let host = Host::new(GLProfile::Core);
    for renderer_first in [true, false] {
        let texture = Image::from_fn(2, 2, |_, _| Color::WHITE).unwrap().into();
        let mut graphics = Graphics { renderer: host.renderer(), texture };
        let mut canvas = Canvas::new(SIZE);
        canvas.draw(&graphics.texture, [0.0, 0.0]);
        assert_eq!(graphics.renderer.capture(&canvas).unwrap().pixel(1, 1), Color::WHITE);
        drop(canvas);
        if renderer_first {
            drop((graphics.renderer, graphics.texture))
        } else {
            drop((graphics.texture, graphics.renderer))
        }
        // SAFETY: the context is current.
        assert!((1..20).all(|name| unsafe { gl::IsTexture(name) + gl::IsBuffer(name) + gl::IsProgram(name) } == 0));
    }
}

#[test]
fn a_renderer_makes_no_call_without_its_own_context() {
    let Host { context, window, _lock } = Host::new(GLProfile::Core);
    let mut stale_renderer = Renderer::for_sdl(window.subsystem()).unwrap();
    draw_all_features(&mut stale_renderer);

    // Objects in a second context have the same names as those of the first.
    let second = window.gl_create_context().unwrap();
    let mut renderer = Renderer::for_sdl(window.subsystem()).unwrap();
    let expected = draw_all_features(&mut renderer);
    assert!(matches!(stale_renderer.render(&Canvas::new(SIZE)), Err(Error::ContextNotCurrent)));
    drop(stale_renderer);
    assert_eq!(draw_all_features(&mut renderer), expected);
    assert_eq!(get_gl_error(), gl::NO_ERROR);

    drop((context, second));
    assert!(matches!(renderer.finish(), Err(Error::ContextNotCurrent)));
    assert!(matches!(Renderer::for_sdl(window.subsystem()), Err(Error::NoOpenGl(_))));
    drop((renderer, window));
}

#[test]
fn a_renderer_detects_a_new_context_at_its_old_ones_address() {
    let Host { mut context, window, _lock } = Host::new(GLProfile::Core);
    // An allocator soon reuses the address.
    for _ in 0..8 {
        let mut stale_renderer = Renderer::for_sdl(window.subsystem()).unwrap();
        drop(context);
        context = window.gl_create_context().unwrap();
        let mut renderer = Renderer::for_sdl(window.subsystem()).unwrap();
        assert!(matches!(stale_renderer.finish(), Err(Error::ContextNotCurrent)));
        drop(stale_renderer);
        assert_eq!(draw_all_features(&mut renderer).pixel(95, 0), Color::hex(0x203040));
        assert_eq!(get_gl_error(), gl::NO_ERROR);
    }
    drop((context, window));
}

#[test]
fn a_gl_error_fails_a_capture_in_our_own_window_and_is_left_to_a_host() {
    // SAFETY: a context is current, and GL only notes that there is no such switch.
    let raise_gl_error = || unsafe { gl::Enable(0) };
    let host = Host::new(GLProfile::Core);
    let mut renderer = host.renderer();
    raise_gl_error();
    renderer.capture(&Canvas::new(SIZE)).unwrap();
    assert_eq!(get_gl_error(), gl::INVALID_ENUM);
    drop((renderer, host));

    let _lock = SDL.lock().unwrap_or_else(PoisonError::into_inner);
    let options = display::WindowOptions { hidden: true, ..display::WindowOptions::new("", [1, 1]) };
    let mut window =
        display::Window::open(&display::WindowOptions { backend: Some(display::Backend::Gl), ..options }).unwrap();
    raise_gl_error();
    assert_eq!(window.capture(&Canvas::new(SIZE)).unwrap_err().to_string(), "OpenGL reported the error 0x0500");
    window.capture(&Canvas::new(SIZE)).unwrap();
}
