TARGET := $(or $(CARGO_TARGET_DIR),target)
PEERS := --manifest-path tools/peers/Cargo.toml
WINDOW_CANVAS := --manifest-path examples/window_canvas/Cargo.toml
SDL_0_35 := --manifest-path examples/sdl_0_35/Cargo.toml
FUZZ := --manifest-path tools/fuzz/Cargo.toml
HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)$(filter Darwin,$(shell uname -s))

.PHONY: run test lint lint-extended test-hosts dist web test-web compare

## Plays the game. With no display, plays its tour off screen and saves a screenshot of each screen.
run:
	@.ci/setup run
ifneq ($(HAS_DISPLAY),)
	cargo run -p game
else
	@echo "There is no display, so the game will play its tour off screen."
	cargo run -p game -- --headless --replay assets/replays/tour.replay --shots "$(TARGET)/tour"
	@echo "A screenshot of each screen is saved:" && ls -1 "$(TARGET)"/tour/*.png
endif

## The lints and every test. Mesa is held to OpenGL 3.3, so that a call from a later version fails.
test: lint
	MESA_GL_VERSION_OVERRIDE=3.3 cargo test --locked --workspace

lint:
	@.ci/setup test
	cargo fmt --all --check
	cargo fmt $(PEERS) --check
	cargo fmt $(WINDOW_CANVAS) --check
	cargo fmt $(SDL_0_35) --check
	cargo fmt $(FUZZ) --check
	cargo fmt --manifest-path tools/tiled-peer/Cargo.toml --check
	shellcheck .ci/* web/build web/tests/run
	cargo clippy --locked --workspace --all-targets -- -D warnings

## The slower lints: crates outside the workspace, rustdoc, each feature, the oldest sdl2, platforms and dependencies.
lint-extended:
	@.ci/setup test
	cargo clippy --locked $(PEERS) --all-targets --features cpu,sdl,macroquad,tetra -- -D warnings
	cargo clippy $(WINDOW_CANVAS) --all-targets --target-dir "$(TARGET)" -- -D warnings
	cargo clippy $(SDL_0_35) --target-dir "$(TARGET)" -- -D warnings
	cargo clippy --locked $(FUZZ) --no-default-features --target-dir "$(TARGET)" -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --workspace --no-deps
	.ci/features
	.ci/oldest-sdl
	.ci/platforms
	.ci/deny

## Tests the overlay on SDL's own renderers, which this workspace's version of sdl2 cannot link.
test-hosts:
	@.ci/setup test
	xvfb-run -a -s "-screen 0 1280x720x24" cargo test $(WINDOW_CANVAS) --target-dir "$(TARGET)"

## Packs the game, with SDL linked in, for a machine that has none.
dist:
	@.ci/setup dist
	.ci/dist

## Builds the game as a static site and a zip. The audio is not embedded, so that the title does not wait for it.
web:
	rm -rf "$(TARGET)/web"
	.ci/licences "$(TARGET)/web" --locked -p game --target wasm32-unknown-unknown
	cp -R assets/music assets/sounds game/icon/icon.svg "$(TARGET)/web"
	web/build "$(TARGET)/web" --locked -p game --config web/game-profile.toml

## Lints the page's JavaScript, and tests the game and the tutorial in headless Chromium.
test-web: web
	@.ci/setup test-web
	web/tests/run

## Times the renderer beside its peers, on Linux. `make compare SCENES="mixed shapes"` picks scenes.
compare:
	@.ci/setup compare
	cargo build --release -p engine --no-default-features --example bench
	cargo build --release $(PEERS) --features cpu --bin cpu
	cargo build --release $(PEERS) --features sdl,bundled --bin sdl
	cargo build --release $(PEERS) --features macroquad --bin macroquad
	CMAKE_TOOLCHAIN_FILE="$(CURDIR)/tools/peers/sdl3.cmake" cargo build --release $(PEERS) --features tetra,bundled --bin tetra
	$(if $(DISPLAY),,xvfb-run -a -s "-noreset -screen 0 1280x720x24") \
		cargo run --release $(PEERS) --bin compare -- "$(TARGET)/release/examples/bench" $(SCENES)
