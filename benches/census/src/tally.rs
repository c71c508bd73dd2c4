//! Runs jobs, and counts what they break.

use std::ops::Range;
use std::panic::catch_unwind;

use kit::parallel;
use kit::summary::{distinct, mean, percent};
use kit::table::Table;

use crate::job::Job;
use crate::kind::Kind;
use crate::referee::{Referee, Verdict};
use crate::{run, truth};

pub const TOTALS: [&str; 3] = ["broken/100", "digits", "rounds"];

/// One job, judged.
pub struct Entry {
    tags: Vec<&'static str>,
    verdicts: Vec<Verdict>,
    /// The digits gained and the rounds of n + 1 experiments, unless the job has nothing to gain.
    effort: Option<[f64; 2]>,
}

/// Names each job that breaks a promise, on standard error. A single one is traced.
pub fn survey(kind: Kind, is_lean: bool, seeds: Range<u64>) -> Vec<Entry> {
    let seeds = Vec::from_iter(seeds);
    parallel::map(&seeds, |&seed| {
        Entry::new(Job::new(seed, kind, is_lean), is_lean, seeds.len() == 1)
    })
}

impl Entry {
    fn new(job: Job, is_lean: bool, trace: bool) -> Self {
        let optimum = truth::optimum(&job);
        let Ok(out) = catch_unwind(|| run::run(&job, optimum.1, is_lean, trace)) else {
            eprintln!("{:?} {} panicked", job.kind, job.seed);
            return Self { tags: job.tags, verdicts: vec![("panic", Some(true))], effort: None };
        };
        let referee = Referee::new(&job, &out, optimum);
        let verdicts = [vec![("panic", Some(false))], referee.verdicts()].concat();
        let broken = Vec::from_iter(
            verdicts.iter().filter_map(|&(name, is_broken)| is_broken?.then_some(name)),
        );
        if trace {
            println!("{job:?}\n{out:?}\noptimum: {optimum:?}");
        }
        if trace || !broken.is_empty() {
            let (Job { kind, seed, n, .. }, tags) = (&job, job.tags[1..].join("+"));
            eprintln!("{kind:?} {seed} {broken:?} n={n} {tags}: {}", referee.summary());
        }
        let digits = -(job.cost(&out.answer) - optimum.1).abs().clamp(1e-5, 10.0).log10();
        let rounds = out.evaluations as f64 / (job.n + 1) as f64;
        Self { effort: (job.shape != "dead").then_some([digits, rounds]), tags: job.tags, verdicts }
    }
}

/// For each job to which a `promise` applies, whether it was broken.
pub fn judged(entries: &[Entry], promise: &str) -> Vec<bool> {
    let verdicts = entries.iter().flat_map(|entry| &entry.verdicts);
    verdicts.filter(|verdict| verdict.0 == promise).filter_map(|verdict| verdict.1).collect()
}

/// The [`TOTALS`]. That of the rounds is a geometric mean.
pub fn totals<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> [f64; TOTALS.len()] {
    let entries = Vec::from_iter(entries);
    let broken = |entry: &&Entry| {
        entry.verdicts.iter().filter(|verdict| verdict.1 == Some(true)).count() as f64
    };
    let efforts = Vec::from_iter(entries.iter().filter_map(|entry| entry.effort));
    [
        100.0 * mean(entries.iter().map(broken)),
        mean(efforts.iter().map(|[digits, _]| *digits)),
        mean(efforts.iter().map(|[_, rounds]| rounds.ln())).exp(),
    ]
}

/// A column for each kind: the share of each promise that was broken, and the totals.
pub fn by_promise(surveys: &[(Kind, Vec<Entry>)]) -> Table {
    let entries = surveys.iter().flat_map(|(_, entries)| entries);
    let promises = distinct(entries.flat_map(|entry| &entry.verdicts).map(|verdict| verdict.0));
    let row = |name: &str, figure: &dyn Fn(&[Entry]) -> f64| {
        (name.to_owned(), surveys.iter().map(|(_, entries)| figure(entries)).collect())
    };
    let rates = promises
        .into_iter()
        .map(|name| row(name, &|entries| percent(judged(entries, name).into_iter())));
    let sums = TOTALS.iter().enumerate().map(|(k, name)| row(name, &|entries| totals(entries)[k]));
    Table {
        title: "% broken".to_owned(),
        columns: surveys.iter().map(|(kind, _)| format!("{kind:?}")).collect(),
        rows: rates.chain(sums).collect(),
    }
}

pub fn by_feature(kind: Kind, entries: &[Entry]) -> Table {
    let mut tags = distinct(entries.iter().flat_map(|entry| &entry.tags));
    tags.sort();
    let row = |tag: &&str| {
        (tag.to_string(), totals(entries.iter().filter(|entry| entry.tags.contains(tag))).into())
    };
    Table {
        title: format!("{kind:?}"),
        columns: TOTALS.map(String::from).into(),
        rows: tags.into_iter().map(row).collect(),
    }
}
