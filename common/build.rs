//! Adds Homebrew's library directory, where SDL is installed on Apple silicon, to the linker's search path.
//!
//! Cargo passes it on to every dependent, whereas `cargo install --git` and other projects ignore this repository's
//! `.cargo/config.toml`. It is in this crate because both crates that link SDL depend on it.

use std::env;

fn main() {
    println!("cargo::rerun-if-env-changed=HOMEBREW_PREFIX");
    if env::var("TARGET").is_ok_and(|target| target == "aarch64-apple-darwin") {
        let prefix = env::var("HOMEBREW_PREFIX").unwrap_or_else(|_| "/opt/homebrew".into());
        println!("cargo::rustc-link-search=native={prefix}/lib");
    }
}
