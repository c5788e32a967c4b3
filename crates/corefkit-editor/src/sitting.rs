//! One run of `annotate`, from reading the inputs until it is ended.

use std::sync::Mutex;
use std::thread;

use corefkit::{Diagnostic, Input, Monitor, Result};
use corefkit_commands::AnnotateOptions;

use crate::adjudication::{self, Gold};
use crate::project::messages::{Call, Reply};
use crate::project::{self, OutputWriter, Project, Saver, lock};
use crate::server::{Server, TICK};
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
        adjudication::open(&job.gold, &read, monitor, |gold, saver| {
            start(&gold.warnings)?;
            serve(gold, Gold::reply, saver, &server, monitor)
        })?;
    } else {
        project::open(&job.gold, read, monitor, |project, saver| {
            start(&project.warnings())?;
            serve(project, Project::reply, saver, &server, monitor)
        })?;
    }
    monitor.saving(false);
    Ok(())
}

fn serve<Writer: OutputWriter<Work: Send>>(
    work: Writer::Work,
    reply: fn(&mut Writer::Work, Call) -> Reply,
    mut saver: Saver<Writer>,
    server: &Server,
    monitor: &dyn Monitor,
) -> Result<()> {
    let work = Mutex::new(work);
    thread::scope(|scope| {
        let serving = scope.spawn(|| server.serve(monitor, |call| reply(&mut lock(&work), call)));
        while !serving.is_finished() {
            saver.write_if_due(&work);
            thread::sleep(TICK);
        }
    });
    saver.finish(&work)
}
