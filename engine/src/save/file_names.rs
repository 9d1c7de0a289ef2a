//! The names of a save's files. Saves are located by them, so they can never change.

/// Replaced by every write. The directory lock makes one name enough, so crashes do not accumulate files.
pub(super) const TEMPORARY_FILE: &str = ".draft";

const MAX_PLAIN_LENGTH: usize = 64;

pub(super) struct FileNames {
    pub main: String,
    pub backup: String,
    /// The next backup, from before the main file is replaced until it is renamed.
    pub pending_backup: String,
}

impl FileNames {
    pub fn new(save_name: &str) -> Self {
        let stem = encode_stem(save_name);
        let [main, backup, pending_backup] =
            ["toml", "backup.toml", "pending"].map(|suffix| format!("{stem}.{suffix}"));
        Self { main, backup, pending_backup }
    }
}

/// Returns `progress.damaged-1.toml` for `progress.toml`, the label `damaged` and the number 1.
pub(super) fn format_archive_name(file_name: &str, label: &str, number: u32) -> String {
    format!("{}.{label}-{number}.toml", file_name.trim_end_matches(".toml"))
}

/// Whether `file_name` can be the main file, the backup or an archived copy of a save.
pub(super) fn is_save_file(file_name: &str) -> bool {
    file_name.ends_with(".toml")
}

/// Returns the part of `file_name` before any hash or extension.
pub(super) fn get_plain_prefix(file_name: &str) -> &str {
    file_name.split(['+', '.']).next().unwrap_or_default()
}

/// Returns the name of the save whose main file or backup is `file_name`, unless that name was hashed.
pub(super) fn parse_save_name(file_name: &str) -> Option<&str> {
    let save_name = get_plain_prefix(file_name);
    let names = FileNames::new(save_name);
    (file_name == names.main || file_name == names.backup).then_some(save_name)
}

/// Returns a plain `save_name` unchanged, and any other as its plain characters and a hash. The result is valid on
/// every file system, including case-insensitive ones and those where `con` is a device.
fn encode_stem(save_name: &str) -> String {
    let is_plain = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '-' | '_');
    let plain: String = save_name.to_ascii_lowercase().chars().filter(is_plain).take(MAX_PLAIN_LENGTH).collect();
    let is_device =
        matches!(save_name.trim_end_matches(char::is_numeric), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    if plain == save_name && !save_name.is_empty() && !is_device {
        return plain;
    }
    let fnv1a_hash = save_name
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{plain}+{fnv1a_hash:016x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_name_is_its_own_stem() {
        assert_eq!(encode_stem("ghost-first_light-2"), "ghost-first_light-2");
        // The 64-bit FNV-1a offset basis, which is the hash of no bytes.
        assert_eq!(encode_stem(""), "+cbf29ce484222325");
        for (save_name, expected_prefix) in [("../X", "x+"), ("com1", "com1+"), ("a.backup", "abackup+")] {
            assert!(encode_stem(save_name).starts_with(expected_prefix), "{save_name}");
        }
    }

    #[test]
    fn archived_and_hashed_files_have_no_save_name() {
        let file_names = ["a-2.toml", "a-2.backup.toml", "a-2.damaged-1.toml", "a-2+0123456789abcdef.toml"];
        assert_eq!(file_names.map(parse_save_name), [Some("a-2"), Some("a-2"), None, None]);
        assert_eq!(file_names.map(get_plain_prefix), ["a-2"; 4]);
    }
}
