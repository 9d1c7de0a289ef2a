//! Defines two `cfg` names: `web` for the browser, and `sdl` where the feature `sdl2` applies, which is elsewhere.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(sdl, web)");
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        println!("cargo::rustc-cfg=web");
    } else if env::var_os("CARGO_FEATURE_SDL2").is_some() {
        println!("cargo::rustc-cfg=sdl");
    }
}
