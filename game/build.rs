//! Selects the assets to embed, and gives a Windows program its icon.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

/// A web build downloads the audio later, and has no use for the replays.
const DIRECTORIES_OMITTED_ON_WEB: [&str; 3] = ["music", "replays", "sounds"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../assets");
    println!("cargo::rerun-if-changed=icon/icon.png");
    let output_directory = PathBuf::from(env::var("OUT_DIR")?);
    let mut assets_directory = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../assets");
    if env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32" {
        let copy_path = output_directory.join("assets");
        _ = fs::remove_dir_all(&copy_path);
        copy_directory(&assets_directory, &copy_path)?;
        DIRECTORIES_OMITTED_ON_WEB.iter().try_for_each(|name| fs::remove_dir_all(copy_path.join(name)))?;
        assets_directory = copy_path;
    }
    println!("cargo::rustc-env=EMBEDDED_ASSETS_DIRECTORY={}", assets_directory.display());
    if env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        let (icon_path, script_path) = (output_directory.join("icon.ico"), output_directory.join("icon.rc"));
        fs::write(&icon_path, wrap_png_in_ico(&fs::read("icon/icon.png")?))?;
        // SDL gives its windows the program's first icon.
        fs::write(&script_path, "1 ICON \"icon.ico\"\n")?;
        // With no resource compiler, as when linting from another platform, there is no icon.
        embed_resource::compile(&script_path, embed_resource::NONE).manifest_optional()?;
    }
    Ok(())
}

fn copy_directory(source: &Path, destination: &Path) -> io::Result<()> {
    fs::create_dir_all(destination)?;
    fs::read_dir(source)?.try_for_each(|entry| {
        let name = entry?.file_name();
        let (source, destination) = (source.join(&name), destination.join(&name));
        if source.is_dir() { copy_directory(&source, &destination) } else { fs::copy(source, destination).map(drop) }
    })
}

/// Returns an ICO file whose one image is `png`, of 256 x 256 pixels.
fn wrap_png_in_ico(png: &[u8]) -> Vec<u8> {
    // Reserved, type 1, one image; a width and height of 0, meaning 256; no palette, one plane, 32 bits a pixel.
    const HEADER: [u8; 14] = [0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0];
    const IMAGE_OFFSET: u32 = 22;
    [&HEADER[..], &(png.len() as u32).to_le_bytes(), &IMAGE_OFFSET.to_le_bytes(), png].concat()
}
