//! Which method is scored.

use clap::{Args, ValueEnum};
use vmrp::method::{Adaptive, Lean};

use crate::case::{Case, start};
use crate::referee::{Verdict, judge};

#[derive(Args, Clone, Copy, Default)]
pub struct Choice {
    /// Lean takes no limits, so it skips the rigs that have one
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// Score Adaptive<K>, which remembers K points for each parameter
    #[arg(long, value_enum, value_name = "K", conflicts_with = "method")]
    memory: Option<Memory>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Method {
    #[default]
    Adaptive,
    Lean,
}

#[derive(Clone, Copy, ValueEnum)]
enum Memory {
    #[value(name = "2")]
    Two,
    #[value(name = "3")]
    Three,
    #[value(name = "7")]
    Seven,
}

impl Choice {
    pub fn can_run(self, case: &Case) -> bool {
        self.method == Method::Adaptive || !case.has_limit()
    }

    pub fn verdict(self, case: Case) -> Verdict {
        match (self.method, self.memory) {
            (Method::Lean, _) => judge(case, start::<Lean, 0>(&case.setup())),
            (_, Some(Memory::Two)) => adaptive::<2>(case),
            (_, Some(Memory::Three) | None) => adaptive::<3>(case),
            (_, Some(Memory::Seven)) => adaptive::<7>(case),
        }
    }
}

fn adaptive<const K: usize>(case: Case) -> Verdict {
    if case.has_limit() {
        judge(case, start::<Adaptive<K>, 1>(&case.setup()))
    } else {
        judge(case, start::<Adaptive<K>, 0>(&case.setup()))
    }
}
