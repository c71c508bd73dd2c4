//! A state that has a right checksum and breaks an invariant is refused, and no other does harm.

use vmrp::SnapshotError::InvalidState;

use crate::job::N;
use crate::kind::{ADAPTIVE, Kind, LEAN, VARIABLE, WITH_BOTH, all, each, singles};
use crate::layout::Layout;
use crate::record::Record;
use crate::run::Run;
use crate::seal::{CHECKSUM_SIZE, seal};

/// Forges snapshots of one run, and sees them refused.
struct Forger {
    layout: Layout,
    run: Run,
}

impl Forger {
    fn new(kind: Kind) -> Self {
        Self { layout: Layout::of(&kind.under_way()), run: kind.fresh() }
    }

    #[track_caller]
    fn assert_refused(&mut self, name: &str, index: usize, bytes: &[u8]) {
        let forged = self.layout.forge_at(self.layout.ranges(name)[index].start, bytes);
        assert_eq!(self.run.restore(&forged), Err(InvalidState), "`{name}`[{index}] = {bytes:?}");
    }

    #[track_caller]
    fn assert_float_refused(&mut self, name: &str, index: usize, number: f64) {
        self.assert_refused(name, index, &self.run.kind.float(number));
    }
}

#[test]
fn every_field_is_checked_as_its_type_on_the_page_says() {
    for kind in singles() {
        let (layout, mut run) = (Layout::of(&kind.under_way()), kind.fresh());
        let [nan, up, down, negative] =
            [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -1.0].map(|number| kind.float(number));
        for field in &layout.fields {
            let wrong: &[&[u8]] = match field.entry {
                "bool" => &[&[2]],
                "finite" | "setting" => &[&nan, &up, &down],
                "size" => &[&nan, &up, &negative],
                _ => &[],
            };
            for bytes in wrong {
                let result = run.restore(&layout.forge_at(field.range.start, bytes));
                assert_eq!(result, Err(InvalidState), "`{}` = {bytes:?}", field.name);
            }
        }
        assert!(run.state() == kind.fresh().state());
    }
}

#[test]
fn points_must_be_allowed() {
    let (out_of_bounds, unfixed, off_the_scale, off_the_grid) = (4.5, 0.75, 0.0, 10.1);
    for mut forger in singles().map(Forger::new) {
        let settings = forger.layout.fields.iter().filter(|field| field.entry == "setting");
        let names: Vec<_> = settings.step_by(N).map(|field| field.name.clone()).collect();
        assert!(names.len() >= 5, "{names:?}");
        for name in names {
            let numbers = [out_of_bounds, unfixed, off_the_scale, off_the_grid];
            for (index, number) in numbers.into_iter().enumerate() {
                forger.assert_float_refused(&name, index, number);
            }
        }
    }
}

#[test]
fn tags_counts_and_sizes_must_be_in_range() {
    for mut forger in all().map(Forger::new) {
        forger.assert_refused("status", 0, &[7]);
        forger.assert_refused("on_stall", 0, &[3]);
        forger.assert_refused("failures", 0, &1000_u64.to_le_bytes());
        forger.assert_refused("open_count", 0, &[9]);
        // A run that has converged has no query open.
        forger.assert_refused("status", 0, &[1]);
        forger.assert_float_refused("reach", 0, 0.0);
        forger.assert_float_refused("position", 0, 1e30);
        if forger.run.kind.method == "Adaptive" {
            forger.assert_refused("memory.count", 0, &[3 * 4 + 16 + 1]);
            forger.assert_refused("memory.centre", 0, &[100]);
        }
    }
}

#[test]
fn the_declarations_must_be_those_of_the_fingerprints() {
    for mut forger in all().map(Forger::new) {
        for name in ["start", "lower", "upper", "resolution", "max_move"] {
            forger.assert_float_refused(&format!("declared.{name}"), 0, 0.5);
        }
        forger.assert_refused("declared.index", 0, &[1]);
        forger.assert_refused("declared.log_scale", 0, &[1]);
        forger.assert_float_refused("declared.unit", 0, 0.0);
        // The fixed parameter comes last, and has no step.
        forger.assert_float_refused("declared.unit", N - 1, 1.0);
    }
}

#[test]
fn the_search_recovers_from_a_factor_that_has_overflowed_or_vanished() {
    for kind in each([ADAPTIVE, LEAN]) {
        let layout = Layout::of(&kind.under_way());
        for number in [f64::NAN, f64::INFINITY, 1e38, 0.0] {
            println!("  {number}");
            let factor = kind.float(number).repeat(N * N);
            kind.restored(&layout.forge("factor", &factor)).assert_converges();
        }
    }
}

/// If `forged` opens, what the run says and asks must be sound, and its next snapshot must open.
fn harm(fresh: &Run, forged: &[u8]) -> Option<String> {
    let mut run = fresh.clone();
    run.restore(forged).ok()?;
    for _ in 0..4 {
        let (query, solution, prices) = (run.ask(), run.solution(), &run.readings()[2]);
        let numbers = query.point.into_iter().chain(solution.point).chain(solution.value);
        let sizes = prices.iter().copied().chain(solution.std_error).chain([run.noise()]);
        let is_sound = numbers.chain(run.metric()).all(f64::is_finite)
            && sizes.into_iter().all(|size| size >= 0.0 && size.is_finite())
            && (0.0..=4.0).contains(&query.point[0]);
        if !is_sound {
            return Some(run.answers());
        }
        run.evaluate(1);
    }
    let again = fresh.clone().restore(&run.save());
    again.err().map(|error| format!("its next snapshot is refused: {error}"))
}

/// At every offset, so also in the work section, whose fields the page does not give.
#[test]
fn no_forged_number_does_harm() {
    let mut harms = Vec::new();
    for kind in each([WITH_BOTH, LEAN, VARIABLE]) {
        let (layout, fresh) = (Layout::of(&kind.under_way()), kind.fresh());
        // The remembered experiments are all alike, so the last stands for them.
        let spots = layout.ranges("memory.spots.point");
        let alike = spots.first().map_or(0..0, |first| first.start..spots[spots.len() - N].start);
        let starts = layout.fields.iter().map(|field| (field.range.start, &*field.name));
        let content = &layout.bytes[..layout.bytes.len() - CHECKSUM_SIZE];
        let work = layout.end()..content.iter().rposition(|&byte| byte != 0).unwrap();
        for (offset, name) in starts.chain(work.map(|offset| (offset, "the work"))) {
            let floats = [f64::NAN, f64::INFINITY, 3e38, -1.0, 0.0].map(|n| kind.float(n));
            let forgeries = floats.into_iter().chain([vec![0xFF; 4], vec![2]]);
            for bytes in forgeries.filter(|_| !alike.contains(&offset)) {
                let harm = harm(&fresh, &layout.forge_at(offset, &bytes));
                harms.extend(harm.map(|harm| format!("{bytes:?} at {offset}, in {name}: {harm}")));
            }
        }
    }
    assert!(harms.is_empty(), "{}", harms.join("\n"));
}

#[test]
fn nor_does_one_in_an_earlier_format() {
    for (kind, format) in each([ADAPTIVE, WITH_BOTH]).zip(["1.1", "2.1"]) {
        let (bytes, fresh) = (Record::of(kind, format).bytes(), kind.fresh());
        for offset in 0..bytes.len() - 2 * CHECKSUM_SIZE {
            let number = [f64::NAN, 3e38, -1.0][offset % 3];
            let mut forged = bytes.clone();
            forged[offset..][..kind.width].copy_from_slice(&kind.float(number));
            seal(&mut forged);
            assert_eq!(harm(&fresh, &forged), None, "{number} at {offset}");
        }
    }
}

#[test]
fn a_body_that_is_cut_short_is_refused() {
    for kind in singles() {
        let (layout, mut run) = (Layout::of(&kind.under_way()), kind.fresh());
        for length in layout.range("parameters").end..=layout.end() {
            let mut cut = layout.bytes[..length + CHECKSUM_SIZE].to_vec();
            seal(&mut cut);
            assert_eq!(run.restore(&cut), Err(InvalidState), "{length} bytes");
        }
        assert!(run.state() == kind.fresh().state());
    }
}
