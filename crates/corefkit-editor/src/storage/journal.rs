//! The file beside an output to which each edit is appended, as a line of JSON: `story.jsonl.journal`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use corefkit::{Code, Diagnostic, Error, Place, Result};
use corefkit_commands::files::cannot_write;

use super::record::{Record, VERSION};
use super::replay::Replayed;

pub struct Journal {
    path: PathBuf,
    /// Edits and the writing of the output append from two threads.
    end: Mutex<End>,
}

struct End {
    /// The bytes of all whole records.
    length: u64,
    /// Whether the last of them lacks its line end.
    is_line_open: bool,
    /// Whether part of a line may follow, after a crash or a failed write. It was never acknowledged.
    is_torn: bool,
}

impl Journal {
    pub fn path_for(output: &Path) -> PathBuf {
        // A folder may be named with a slash at its end.
        output.components().as_path().with_added_extension("journal")
    }

    /// The journal of an output that differs from `output` only in its extension, if there is one.
    pub fn path_for_other_format(output: &Path) -> Option<PathBuf> {
        let entries = output.with_file_name(".").read_dir().ok()?.flatten();
        let mut paths = entries.map(|entry| output.with_file_name(entry.file_name()));
        paths.find(|path| {
            let is_journal = path.extension().is_some_and(|extension| extension == "journal");
            is_journal && *path != Self::path_for(output) && path.with_extension("").file_stem() == output.file_stem()
        })
    }

    /// Reads the journal of `output`. If there is none, the first record makes it.
    pub fn open(output: &Path) -> Result<(Self, Replayed)> {
        let path = Self::path_for(output);
        let place = Place::file(path.display().to_string());
        let bytes = match fs::read(&path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            Err(error) => return Err(Diagnostic::new(Code::Io, format!("cannot read it: {error}")).at(place).into()),
        };
        let length = length_of_whole_records(&bytes);
        let mut replayed = Replayed::default();
        for (number, line) in (1..).zip(bytes[..length].split_inclusive(|&byte| byte == b'\n')) {
            read_line(line, number, &mut replayed).map_err(|problem| problem.at(place.on_line(number)))?;
        }
        let is_line_open = bytes[..length].last().is_some_and(|&last| last != b'\n');
        let end = End { length: length as u64, is_line_open, is_torn: length < bytes.len() };
        Ok((Self { path, end: Mutex::new(end) }, replayed))
    }

    /// When this returns, `record` and all before it would outlast a power cut. If it fails, the record does not count.
    pub fn append(&self, record: &Record) -> Result<()> {
        self.append_line(record, true)
    }

    /// For a record that is not worth waiting for the disk. It still outlasts the process.
    pub fn append_lightly(&self, record: &Record) -> Result<()> {
        self.append_line(record, false)
    }

    fn append_line(&self, record: &Record, waits_for_disk: bool) -> Result<()> {
        let mut end = self.end.lock().expect("no thread panics while it appends");
        let mut lines = Vec::new();
        if end.length == 0 {
            push_line(&Record::CorefkitJournal { version: VERSION }, &mut lines);
        } else if end.is_line_open {
            lines.push(b'\n');
        }
        push_line(record, &mut lines);

        let mut file = self.open_at_end(&end)?;
        end.is_torn = true;
        let written = file.write_all(&lines).and_then(|()| if waits_for_disk { file.sync_data() } else { Ok(()) });
        if let Err(error) = written {
            // Should this fail too, the next record tries again.
            _ = file.set_len(end.length);
            return Err(cannot_write(&self.path, &error));
        }
        if end.length == 0 {
            sync_folder_of(&self.path);
        }
        *end = End { length: end.length + lines.len() as u64, is_line_open: false, is_torn: false };
        Ok(())
    }

    /// It is opened anew for each record, since writing to a file that was deleted or replaced would seem to work.
    fn open_at_end(&self, end: &End) -> Result<File> {
        let failed = |error: io::Error| cannot_write(&self.path, &error);
        let file = File::options().create(end.length == 0).append(true).open(&self.path).map_err(failed)?;
        let length = file.metadata().map_err(failed)?.len();
        if end.is_torn && length > end.length {
            file.set_len(end.length).map_err(failed)?;
        } else if length != end.length {
            let message = format!("another program has changed `{}`", self.path.display());
            return Err(Error::usage(message, "end the editor, and start it again"));
        }
        Ok(file)
    }
}

/// A crash may have cut the last line short. If it can be read, only its line end is missing.
fn length_of_whole_records(bytes: &[u8]) -> usize {
    let after_line_ends = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
    let is_rest_whole = serde_json::from_slice::<Record>(&bytes[after_line_ends..]).is_ok();
    if is_rest_whole { bytes.len() } else { after_line_ends }
}

fn push_line(record: &Record, lines: &mut Vec<u8>) {
    serde_json::to_writer(&mut *lines, record).expect("a record has only strings, numbers and lists");
    lines.push(b'\n');
}

/// A new file outlasts a power cut only once its folder is on the disk too. Not every system can be asked for that.
fn sync_folder_of(path: &Path) {
    if let Ok(folder) = File::open(path.with_file_name(".")) {
        _ = folder.sync_all();
    }
}

/// The error for a journal that cannot be trusted.
pub fn damaged(reason: &str) -> Diagnostic {
    let remedy = "restore it from a backup; or give the output as the input, and choose a new output";
    Diagnostic::new(Code::Syntax, format!("the journal is damaged: {reason}")).remedy(remedy)
}

fn read_line(line: &[u8], number: u32, replayed: &mut Replayed) -> Result<(), Diagnostic> {
    match serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)) {
        Ok(Record::CorefkitJournal { version }) if version > VERSION => {
            Err(Diagnostic::new(Code::Syntax, "a later version of corefkit wrote this").remedy("upgrade corefkit"))
        }
        Ok(Record::CorefkitJournal { .. }) if number == 1 => Ok(()),
        Ok(_) if number == 1 => Err(damaged("its first line is missing")),
        Ok(record) => replayed.add(record).ok_or_else(|| damaged("this line does not follow from those before it")),
        Err(_) => Err(damaged("this line cannot be read")),
    }
}
