//! A state that has a right checksum and breaks an invariant is refused.

use vmrp::SnapshotError::InvalidState;

use crate::job::{N, assert_converges, fresh, refusal, restored, save, under_way};
use crate::kind::{Kind, Real};
use crate::layout::Layout;
use crate::seal::seal;

#[track_caller]
fn assert_refused<T: Real, M: Kind>(name: &str, offset: usize, bytes: &[u8]) {
    println!("  `{name}` with {bytes:?} at {offset}");
    let forged = Layout::of::<T, M>().forge(&save(&under_way::<T, M>()), name, offset, bytes);
    assert_eq!(refusal(fresh::<T, M>(), &forged), InvalidState);
}

#[track_caller]
fn assert_entry_refused<T: Real, M: Kind>(name: &str, index: usize, number: f64) {
    assert_refused::<T, M>(name, index * size_of::<T>(), &T::narrow(number).to_bytes());
}

for_every_kind!(
    fn no_float_may_be_nan_or_infinite_unless_the_page_says_so<T, M>() {
        let layout = Layout::of::<T, M>();
        for number in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            let float = T::narrow(number).to_bytes();
            for field in &layout.fields {
                let first = field.range.start - layout.range(field.name).start;
                match (field.name, field.entry) {
                    ("factor", _) => {}
                    ("max_move", _) if number == f64::INFINITY => {}
                    ("low" | "high", _) if number.is_infinite() => {}
                    (name, "T") => (first..first + field.range.len())
                        .step_by(float.len())
                        .for_each(|offset| assert_refused::<T, M>(name, offset, &float)),
                    (name, "option") => assert_refused::<T, M>(name, 0, &[&[1], &*float].concat()),
                    _ => {}
                }
            }
        }
    }

    fn the_search_recovers_from_a_factor_that_has_overflowed_or_vanished<T, M>() {
        let (layout, bytes) = (Layout::of::<T, M>(), save(&under_way::<T, M>()));
        let huge = if size_of::<T>() == 4 { 1e38 } else { 1e308 };
        if M::NAME == "Adaptive" {
            for number in [f64::NAN, f64::INFINITY, huge, 0.0] {
                println!("  {number}");
                let factor = T::narrow(number).to_bytes().repeat(N * N);
                assert_converges(restored::<T, M>(&layout.forge(&bytes, "factor", 0, &factor)));
            }
        }
    }

    fn tags_must_be_known<T, M>() {
        for field in Layout::of::<T, M>().fields {
            if ["bool", "option"].contains(&field.entry) {
                assert_refused::<T, M>(field.name, 0, &[2]);
            }
        }
        assert_refused::<T, M>("status", 0, &[7]);
        assert_refused::<T, M>("trust", 0, &[3]);
        assert_refused::<T, M>("on_stall", 0, &[3]);
    }

    fn points_must_be_allowed<T, M>() {
        let (out_of_bounds, unfixed, off_the_scale, off_the_grid) = (4.5, 0.75, 0.0, 10.1);
        for name in ["query", "best_point", "answer_point"] {
            let numbers = [out_of_bounds, unfixed, off_the_scale, off_the_grid];
            for (index, number) in numbers.into_iter().enumerate() {
                assert_entry_refused::<T, M>(name, index, number);
            }
        }
    }

    fn sizes_must_be_in_range<T, M>() {
        assert_entry_refused::<T, M>("unit", 0, 0.0);
        assert_entry_refused::<T, M>("unit", 0, -1.0);
        assert_entry_refused::<T, M>("reach", 0, 0.0);
        for name in ["noise", "noise_hint", "noise_level", "answer_weight", "curvature"] {
            assert_entry_refused::<T, M>(name, 0, -1.0);
        }
        assert_entry_refused::<T, M>("position", 0, 1e30);
    }

    fn a_fixed_parameter_has_no_step<T, M>() {
        let units = Layout::of::<T, M>().ranges("unit");
        let offset = units[N - 1].start - units[0].start;
        assert_refused::<T, M>("unit", offset, &T::narrow(1.0).to_bytes());
    }

    fn the_declarations_must_be_those_of_the_fingerprints<T, M>() {
        for name in ["start", "lower", "upper", "resolution", "max_move"] {
            assert_entry_refused::<T, M>(name, 0, 0.5);
        }
        assert_refused::<T, M>("index", 0, &[1]);
        assert_refused::<T, M>("log_scale", 0, &[1]);
    }

    fn counters_must_agree<T, M>() {
        assert_refused::<T, M>("failures", 0, &1000_u64.to_le_bytes());
    }

    fn the_body_must_have_its_length<T, M>() {
        let bytes = save(&under_way::<T, M>());
        for length in (Layout::of::<T, M>().range("parameters").end + 4..bytes.len() + 9)
            .filter(|&length| length != bytes.len())
        {
            let mut resized = bytes.clone();
            resized.resize(length, 0);
            seal(&mut resized);
            assert_eq!(refusal(fresh::<T, M>(), &resized), InvalidState, "{length} bytes");
        }
    }
);
