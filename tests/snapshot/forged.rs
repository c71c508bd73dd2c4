//! A state that has a right checksum and breaks an invariant is refused.

use vmrp::SnapshotError::InvalidState;

use crate::job::{N, fresh, refusal, save, under_way};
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
    fn no_float_may_be_nan_or_infinite<T, M>() {
        for number in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            let float = T::narrow(number).to_bytes();
            for field in Layout::of::<T, M>().fields {
                match field.entry {
                    "T" => (0..field.range.len())
                        .step_by(float.len())
                        .for_each(|offset| assert_refused::<T, M>(field.name, offset, &float)),
                    "option" => assert_refused::<T, M>(field.name, 0, &[&[1], &*float].concat()),
                    _ => {}
                }
            }
        }
    }

    fn tags_must_be_known<T, M>() {
        for field in Layout::of::<T, M>().fields {
            if ["bool", "option"].contains(&field.entry) {
                assert_refused::<T, M>(field.name, 0, &[2]);
            }
        }
        assert_refused::<T, M>("status", 0, &[5]);
        assert_refused::<T, M>("on_stall", 0, &[3]);
    }

    fn points_must_be_allowed<T, M>() {
        let (out_of_bounds, unfixed, off_the_scale, off_the_grid) = (4.5, 0.75, 0.0, 10.1);
        for name in ["query", "best_point", "estimate_point"] {
            let numbers = [out_of_bounds, unfixed, off_the_scale, off_the_grid];
            for (index, number) in numbers.into_iter().enumerate() {
                assert_entry_refused::<T, M>(name, index, number);
            }
        }
    }

    fn sizes_must_be_in_range<T, M>() {
        assert_entry_refused::<T, M>("units", 0, 0.0);
        assert_entry_refused::<T, M>("units", 0, -1.0);
        assert_entry_refused::<T, M>("reach", 0, 0.0);
        assert_entry_refused::<T, M>("noise", 0, -1.0);
        assert_entry_refused::<T, M>("position", 0, 1e30);
    }

    fn a_fixed_parameter_has_no_coordinate<T, M>() {
        assert_entry_refused::<T, M>("position", N - 1, 1.0);
        assert_entry_refused::<T, M>("units", N - 1, 1.0);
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
