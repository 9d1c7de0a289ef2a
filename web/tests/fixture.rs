//! A game for the browser tests. It declines to close, and S makes it use GLSL, P panic and Q quit.

use engine::{App, Canvas, CloseResponse, Color, Frame, Key, Report, Result, Scene, Tick, display::Shader};

#[derive(Default)]
struct Fixture {
    shader: Option<Shader>,
    has_exited: bool,
}

impl Scene for Fixture {
    fn update(&mut self, tick: &mut Tick) -> Result<()> {
        assert!(!tick.input.pressed(Key::P), "the fixture panicked");
        if tick.input.pressed(Key::S) {
            self.shader = Some(Shader::new("vec4 effect(vec4 tint, vec2 uv) { return tint; }"));
        } else if tick.input.pressed(Key::Q) {
            tick.quit();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        canvas.clear(Color::rgb(10, 120, 230));
        if let Some(shader) = &self.shader {
            canvas.with_shader(shader, &[], |canvas| _ = canvas.rect([0.0, 0.0, 8.0, 8.0], Color::WHITE));
        }
    }

    fn handle_close_request(&mut self, _: &mut Tick) -> Result<CloseResponse> {
        Ok(CloseResponse::Decline)
    }

    fn exit(&mut self, _: &mut Tick) -> Result<()> {
        self.has_exited = true;
        Ok(())
    }

    fn report(&self, _: &(), report: &mut Report) {
        report.field("has_exited", self.has_exited);
    }
}

fn main() -> Result<()> {
    App::new("Fixture", [160, 90]).run(Fixture::default())
}
