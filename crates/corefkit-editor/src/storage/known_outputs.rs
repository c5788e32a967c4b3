//! What the editor has written to the output, by which it tells its own files from someone else's.

use std::collections::BTreeMap;

use corefkit_commands::files::receipt::Checksums;

/// The checksums of the files that one writing changes. None stands for a file that goes.
///
/// An output may be a folder of thousands of files, of which an edit changes one.
pub type ChecksumChanges = BTreeMap<String, Option<String>>;

#[derive(Default)]
pub struct KnownOutputs {
    /// Of the last writing that is known to have ended. None before the first.
    written: Option<Checksums>,
    /// The writings that were begun since, each as it differs from the one before.
    begun: Vec<ChecksumChanges>,
}

impl KnownOutputs {
    /// Whether no writing was ever begun.
    pub fn is_empty(&self) -> bool {
        self.written.is_none() && self.begun.is_empty()
    }

    pub fn is_writing(&self) -> bool {
        !self.begun.is_empty()
    }

    /// The output has one of these, unless another program changed it. The last is the latest.
    pub fn candidates(&self) -> Vec<Checksums> {
        let mut checksums = self.written.clone().unwrap_or_default();
        let mut candidates = vec![checksums.clone()];
        for changes in &self.begun {
            apply(changes, &mut checksums);
            candidates.push(checksums.clone());
        }
        candidates
    }

    /// How `new` differs from the latest.
    pub fn changes_to(&self, new: &Checksums) -> ChecksumChanges {
        let latest = self.candidates().pop().expect("there is a candidate");
        let gone = latest.keys().filter(|name| !new.contains_key(*name)).map(|name| (name.clone(), None));
        let changed = new.iter().filter(|&(name, checksum)| latest.get(name) != Some(checksum));
        gone.chain(changed.map(|(name, checksum)| (name.clone(), Some(checksum.clone())))).collect()
    }

    pub fn begin_writing(&mut self, changes: ChecksumChanges) {
        self.begun.push(changes);
    }

    pub fn end_writing(&mut self) {
        let written = self.written.get_or_insert_default();
        for changes in self.begun.drain(..) {
            apply(&changes, written);
        }
    }
}

fn apply(changes: &ChecksumChanges, checksums: &mut Checksums) {
    for (name, checksum) in changes {
        match checksum {
            Some(checksum) => checksums.insert(name.clone(), checksum.clone()),
            None => checksums.remove(name),
        };
    }
}
