//! Makes the output of a project from its annotations.

use corefkit::{Diagnostic, Id, Result};

use super::Project;
use super::saving::{OutputWriter, Saving};
use super::source::{DocumentKey, Sources};
use crate::annotation::{Tables, export};
use crate::storage::{Delivery, OnForeignFiles, Output};

pub struct ProjectWriter<'a> {
    pub output: Output<'a>,
    pub sources: &'a Sources<'a>,
}

impl<'a> OutputWriter for ProjectWriter<'a> {
    type Work = Project<'a>;
    type Copy = Tables;

    fn saving<'w>(project: &'w mut Project<'a>) -> &'w mut Saving {
        &mut project.saving
    }

    fn copy(project: &Project, key: DocumentKey) -> Tables {
        project.work[key].annotation.tables().clone()
    }

    fn deliver(
        &mut self,
        copies: Vec<(DocumentKey, Tables)>,
        on_foreign_files: OnForeignFiles,
    ) -> Result<(Delivery, Option<Diagnostic>)> {
        for (key, tables) in copies {
            let source = &self.sources[key];
            self.output.corpus.documents[key.index()] = export(&tables, source.document, &source.prose)?;
        }
        let (written, loss) = self.output.render()?;
        Ok((self.output.deliver(written, on_foreign_files)?, loss))
    }
}
