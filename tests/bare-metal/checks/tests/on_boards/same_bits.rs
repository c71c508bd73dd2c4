//! Each target's transcript against runs on the host, made now.

use std::str::Lines;
use std::sync::LazyLock;
use std::thread;

use rig::{Program, Target};
use workloads::{Check, Job, Transcript, Workload, check_all};

use crate::FIRMWARE;

static TRANSCRIPTS: LazyLock<Vec<(Target, String)>> = LazyLock::new(|| {
    let programs = FIRMWARE.programs(&Target::ALL, &["transcript"]).unwrap();
    let run = |program: Program| thread::spawn(move || (program.target, program.run().unwrap()));
    let runs: Vec<_> = programs.into_iter().map(run).collect();
    runs.into_iter().map(|run| run.join().unwrap()).collect()
});

fn fields(line: &str) -> [&str; 4] {
    line.split('\t').collect::<Vec<_>>().try_into().expect("four fields")
}

#[test]
fn every_target_asks_the_same_queries_as_the_host() {
    let mut host = Transcript(String::new());
    check_all(&mut host);
    let digests = |line| {
        let [name, first_half, _snapshot, second_half] = fields(line);
        [name, first_half, second_half]
    };
    for (target, transcript) in TRANSCRIPTS.iter() {
        assert_eq!(transcript.lines().count(), host.0.lines().count(), "{target:?}");
        for (line, expected) in transcript.lines().zip(host.0.lines()) {
            assert_eq!(digests(line), digests(expected), "{target:?}");
        }
    }
}

/// Restores each line's snapshot, and runs the second half.
struct Resume<'a>(Target, Lines<'a>);

impl Check for Resume<'_> {
    fn check<W: Workload>(&mut self, job: Job) {
        let Self(target, lines) = self;
        let [name, _, snapshot, second_half] = fields(lines.next().expect("a line"));
        let mut run = W::new(job);
        assert_eq!(run.restore(&hex::decode(snapshot).unwrap()), Ok(()), "{name}, from {target:?}");
        assert_eq!(format!("{:016x}", run.half(1)), second_half, "{name}, from {target:?}");
    }
}

#[test]
fn a_snapshot_from_any_target_goes_on_alike_on_the_host() {
    for (target, transcript) in TRANSCRIPTS.iter() {
        check_all(&mut Resume(*target, transcript.lines()));
    }
}
