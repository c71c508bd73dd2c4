//! Claims that are counted over seeds.

use std::thread;

/// Fails one seed of [`assert_passes`], and shows the values that follow the condition.
macro_rules! require {
    ($condition:expr $(, $shown:expr)* $(,)?) => {
        let holds: bool = $condition;
        if !holds {
            let shown: &[String] = &[$(format!("{} = {:?}", stringify!($shown), $shown)),*];
            return Err(format!("not {}; {}", stringify!($condition), shown.join(", ")));
        }
    };
}

/// Requires `check` to pass for at least `needed` of 100 seeds.
#[track_caller]
pub fn assert_passes(needed: usize, check: impl Fn(u64) -> Result<(), String>) {
    count_passes(needed, &check);
}

/// Not generic, so that it is compiled once.
#[track_caller]
fn count_passes(needed: usize, check: &dyn Fn(u64) -> Result<(), String>) {
    let describe = |seed| check(seed).err().map(|why| format!("seed {seed}: {why}"));
    let failures: Vec<_> = (0..100).filter_map(describe).collect();
    let passed = 100 - failures.len();
    let test = thread::current();
    println!("{}: {passed} of 100 seeds pass, {needed} must", test.name().unwrap_or_default());
    assert!(passed >= needed, "{passed} pass\n{}", failures[..failures.len().min(3)].join("\n"));
}

pub fn median<T: PartialOrd + Copy>(values: impl IntoIterator<Item = T>) -> T {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap());
    values[values.len() / 2]
}
