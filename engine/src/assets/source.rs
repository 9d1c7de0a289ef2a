use super::watch::WatchedFile;
use crate::{Error, Result};
use display::{Font, Image, Texture};
use std::{
    borrow::Cow,
    collections::BTreeMap,
    fmt, fs, io,
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, Weak},
};

/// A source of files: a directory on disk, or bytes inside the program. Every loader reads through one, and resolves
/// references to other files (a map's tilesets, a sheet's image) in the same source. Clones are cheap.
///
/// ```
/// use engine::Assets;
///
/// let on_disk = Assets::folder("assets");
/// let embedded = engine::embed_assets!("$CARGO_MANIFEST_DIR/src");
/// let listed = Assets::from_iter([("story/intro.txt", b"Once upon a time")]);
/// assert_eq!(listed.text("story/intro.txt")?, "Once upon a time");
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Assets {
    source: Source,
    /// The files requested so far, while a `Live` value is being loaded.
    reads: Weak<Mutex<Vec<WatchedFile>>>,
}

#[derive(Clone)]
enum Source {
    Directory(PathBuf),
    Memory(Arc<BTreeMap<PathBuf, Cow<'static, [u8]>>>),
}

/// Embeds a whole directory in the program, and returns its [`Assets`].
///
/// The path is absolute, and may start with `$CARGO_MANIFEST_DIR`. Cargo rebuilds when an embedded file changes. For
/// it to notice *new* files too, print `cargo::rerun-if-changed=DIRECTORY` from a build script.
#[macro_export]
macro_rules! embed_assets {
    ($directory:tt) => {{
        use $crate::include_dir;
        static DIRECTORY: include_dir::Dir<'static> = include_dir::include_dir!($directory);
        $crate::Assets::embedded(&DIRECTORY)
    }};
}

impl Assets {
    /// The size of the largest file that is read: 1 GiB.
    pub const MAX_FILE_SIZE: u64 = 1 << 30;

    /// Reads the files under `root`, which may be relative to the working directory. Absolute paths, and paths that
    /// leave `root` with `..`, work too.
    #[doc(alias = "from_directory")]
    pub fn folder(root: impl Into<PathBuf>) -> Self {
        Self { source: Source::Directory(root.into()), reads: Weak::new() }
    }

    /// The implementation of [`embed_assets!`](crate::embed_assets).
    #[doc(hidden)]
    pub fn embedded(root: &'static include_dir::Dir<'static>) -> Self {
        let (mut directories, mut files) = (vec![root], Vec::new());
        while let Some(directory) = directories.pop() {
            directories.extend(directory.dirs());
            files.extend(directory.files().map(|file| (file.path(), file.contents())));
        }
        files.into_iter().collect()
    }

    /// Returns a file's bytes.
    ///
    /// # Errors
    /// If it is missing, unreadable, not a regular file, or larger than [`MAX_FILE_SIZE`](Self::MAX_FILE_SIZE).
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Cow<'_, [u8]>> {
        self.read_with_limit(path.as_ref(), Self::MAX_FILE_SIZE)
    }

    fn read_with_limit(&self, path: &Path, limit: u64) -> Result<Cow<'_, [u8]>> {
        let bytes = match &self.source {
            Source::Directory(_) => read_regular_file(&self.watch(path), limit).map(Cow::Owned),
            Source::Memory(files) => match files.get(&normalize_path(path)) {
                Some(bytes) => check_size(bytes.len() as u64, limit).map(|()| Cow::Borrowed(&**bytes)),
                None => Err(io::Error::new(io::ErrorKind::NotFound, "no such file among the embedded assets")),
            },
        };
        bytes.map_err(|cause| {
            // Only the absolute path reveals a wrong working directory.
            let (file, is_on_disk) = (self.locate(path), matches!(self.source, Source::Directory(_)));
            Error::Io { file: std::path::absolute(&file).ok().filter(|_| is_on_disk).unwrap_or(file), cause }
        })
    }

    /// Returns a UTF-8 file's text, without a byte order mark.
    ///
    /// # Errors
    /// As [`read`](Self::read), or if it is not UTF-8.
    #[doc(alias = "read_to_string")]
    pub fn text(&self, path: impl AsRef<Path>) -> Result<String> {
        self.read_text_with_limit(path.as_ref(), Self::MAX_FILE_SIZE).map(Cow::into_owned)
    }

    /// As `text`, with a `limit` in bytes, and without copying an embedded file.
    pub(crate) fn read_text_with_limit(&self, path: &Path, limit: u64) -> Result<Cow<'_, str>> {
        const BYTE_ORDER_MARK: char = '\u{feff}';
        let text = match self.read_with_limit(path, limit)? {
            Cow::Borrowed(bytes) => str::from_utf8(bytes).map(|text| text.trim_start_matches(BYTE_ORDER_MARK).into()),
            Cow::Owned(bytes) => String::from_utf8(bytes).map_err(|error| error.utf8_error()).map(|mut text| {
                text.drain(..text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len());
                text.into()
            }),
        };
        text.map_err(|cause| self.invalid(path, format!("this is not UTF-8 text ({cause}): save it as UTF-8")))
    }

    /// Decodes an image file. For a colour key, call [`Image::keyed`] on the result.
    ///
    /// # Errors
    /// As [`read`](Self::read) and [`Image::decode`].
    #[doc(alias = "load_image")]
    pub fn image(&self, path: impl AsRef<Path>) -> Result<Image> {
        Ok(Image::decode(self.locate(path.as_ref()), &self.read(path)?)?)
    }

    /// Decodes an image file as a texture. The result is not cached.
    ///
    /// # Errors
    /// As [`image`](Self::image).
    #[doc(alias = "load_texture")]
    pub fn texture(&self, path: impl AsRef<Path>) -> Result<Texture> {
        self.image(path).map(Texture::from)
    }

    /// Loads a TTF or OTF file, or a BMFont file with the images beside it.
    ///
    /// # Errors
    /// If a file cannot be read or decoded.
    pub fn load_font(&self, path: impl AsRef<Path>) -> Result<Font> {
        let (path, mut page_error) = (path.as_ref(), None);
        let font = Font::decode_with_pages(self.locate(path), self.read(path)?.into_owned(), |name| {
            let page = self.image(self.resolve_case(&Self::beside(path, name), &mut Vec::new()));
            page.map_err(|error| display::Error::System(page_error.insert(error).to_string()))
        });
        page_error.map_or(Ok(()), Err)?;
        Ok(font?)
    }

    /// Returns whether a file exists at `path`.
    pub fn contains(&self, path: impl AsRef<Path>) -> bool {
        match &self.source {
            Source::Directory(_) => self.watch(path.as_ref()).is_file(),
            Source::Memory(files) => files.contains_key(&normalize_path(path.as_ref())),
        }
    }

    /// Returns the sorted names of the files and directories in `directory`, or none if it cannot be read.
    pub(crate) fn list_directory(&self, directory: &Path) -> Vec<String> {
        let mut names: Vec<String> = match &self.source {
            Source::Directory(_) => {
                let entries = fs::read_dir(Path::new(".").join(self.locate(directory))).into_iter().flatten().flatten();
                entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
            }
            Source::Memory(files) => {
                let directory = normalize_path(directory);
                let paths = files.range(directory.clone()..).map_while(|(path, _)| path.strip_prefix(&directory).ok());
                paths.filter_map(|path| path.iter().next()?.to_str().map(String::from)).collect()
            }
        };
        names.sort();
        names.dedup();
        names
    }

    /// Returns the directory that contains `file`, and then each directory above it.
    #[cfg(feature = "tiled")]
    pub(crate) fn list_ancestors(&self, file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let full_path = match &self.source {
            Source::Directory(_) => std::path::absolute(self.locate(file)).unwrap_or_default(),
            Source::Memory(_) => file.into(),
        };
        let get_parent = |path: &PathBuf| Some(normalize_path(&path.join("..")));
        std::iter::successors(Some(file.into()), get_parent)
            .take(normalize_path(&full_path).ancestors().count())
            .skip(1)
    }

    /// Creates the error for a malformed file at `path`, for a loader of your own.
    #[doc(alias = "create_error")]
    pub fn invalid(&self, path: impl AsRef<Path>, cause: impl fmt::Display) -> Error {
        Error::Invalid { file: self.locate(path.as_ref()), cause: cause.to_string() }
    }

    /// Resolves `name`, a reference in `file`, against that file's directory. It may use either kind of slash.
    #[doc(alias = "resolve_relative")]
    pub fn beside(file: impl AsRef<Path>, name: &str) -> PathBuf {
        normalize_path(&file.as_ref().with_file_name(name.replace('\\', "/")))
    }

    /// Runs `load`, and also returns the files on disk that it requested, including missing ones.
    pub(super) fn record_reads<T>(&self, load: impl FnOnce(&Self) -> T) -> (T, Vec<WatchedFile>) {
        let reads = Arc::default();
        let loaded = load(&Self { source: self.source.clone(), reads: Arc::downgrade(&reads) });
        let files = std::mem::take(&mut *reads.lock().unwrap_or_else(PoisonError::into_inner));
        (loaded, files)
    }

    /// Returns the path on disk, or the embedded name.
    fn locate(&self, path: &Path) -> PathBuf {
        match &self.source {
            Source::Directory(root) => root.join(path),
            Source::Memory(_) => path.into(),
        }
    }

    /// Locates a file or directory and records its version. Call it before reading, so that a write during the read
    /// counts as a change.
    pub(crate) fn watch(&self, path: &Path) -> PathBuf {
        let file = self.locate(path);
        if let Some(reads) = self.reads.upgrade() {
            reads.lock().unwrap_or_else(PoisonError::into_inner).push(WatchedFile::new(file.clone()));
        }
        file
    }
}

/// Reads from the working directory.
impl Default for Assets {
    fn default() -> Self {
        Self::folder("")
    }
}

/// Collects paths and their bytes, such as those of `include_bytes!`.
impl<P: AsRef<Path>, B: Into<Cow<'static, [u8]>>> FromIterator<(P, B)> for Assets {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (normalize_path(path.as_ref()), bytes.into()));
        Self { source: Source::Memory(Arc::new(files.collect())), reads: Weak::new() }
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Source::Directory(root) => f.debug_tuple("Assets").field(root).finish(),
            Source::Memory(files) => f.debug_tuple("Assets").field(&files.keys()).finish(),
        }
    }
}

/// A file may refer to any path, and reading a pipe or a device might never end.
fn read_regular_file(file: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(file)?;
    if !metadata.is_file() {
        return Err(io::Error::other("this is not a regular file"));
    }
    check_size(metadata.len(), limit)?;
    fs::read(file)
}

fn check_size(bytes: u64, limit: u64) -> io::Result<()> {
    let create_error = || io::Error::other(format!("the file is over the limit of {} MiB", limit >> 20));
    if bytes > limit { Err(create_error()) } else { Ok(()) }
}

/// Removes `.` and, where it follows a name, `..`, so that one file has one path.
fn normalize_path(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normalized.file_name().is_some() => _ = normalized.pop(),
            component => normalized.push(component),
        }
    }
    normalized
}
