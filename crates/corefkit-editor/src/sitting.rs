//! One run of `annotate`, from reading the inputs until it is ended.

use std::sync::Mutex;
use std::thread;

use corefkit::{Diagnostic, Input, Monitor, Result};
use corefkit_commands::AnnotateOptions;

use crate::project::{self, Project, Saver, lock};
use crate::server::{Page, Server, TICK};
use crate::storage::Lock;

/// Serves the editor for `inputs` on `port`, or on any free one if that is 0, until the `monitor` cancels.
///
/// Once it listens, `announce` is given its address and the warnings. From then on the `monitor` is told that saving
/// goes on, so that it lets the editor end by itself, with the output up to date.
pub fn annotate(
    job: &AnnotateOptions,
    inputs: &[Input],
    port: u16,
    monitor: &dyn Monitor,
    announce: impl FnOnce(&str, &[Diagnostic]) -> Result<()>,
) -> Result<()> {
    let read = job.read(inputs, monitor)?;
    let _lock = Lock::take(&job.gold.destination.output)?;
    let server = Server::bind(port)?;
    let start = |warnings: &[Diagnostic]| {
        monitor.saving(true);
        announce(&server.url(), warnings)
    };
    if read.corpora.len() > 1 {
        return Err(corefkit::Error::usage("the editor cannot adjudicate yet", "use a sheet"));
    } else {
        project::open(&job.gold, read, monitor, |project, saver| {
            start(&project.warnings())?;
            serve_project(project, saver, &server, monitor)
        })?;
    }
    monitor.saving(false);
    Ok(())
}

fn serve_project(project: Project, mut saver: Saver, server: &Server, monitor: &dyn Monitor) -> Result<()> {
    let project = Mutex::new(project);
    thread::scope(|scope| {
        let serving = scope.spawn(|| server.serve(Page::EDITOR, monitor, |call| Ok(lock(&project).reply(call))));
        while !serving.is_finished() {
            saver.write_if_due(&project);
            thread::sleep(TICK);
        }
    });
    saver.finish(&project)
}
