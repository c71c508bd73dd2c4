//! A sound snapshot of another optimizer is refused, with the difference.

use vmrp::SnapshotError::*;
use vmrp::method::*;
use vmrp::{Config, Optimizer, Param};

use crate::job::{N, Tuner, config, fresh, params, refusal, save, start, under_way};
use crate::kind::Real;
use crate::layout::Layout;
use crate::seal::seal;

/// Each setting changed, added and taken away, with the index of its parameter.
pub fn edits<T: Real>() -> Vec<(usize, Param<T>)> {
    let (x, [bounded, fixed, logarithmic, stepped, free]) = (T::narrow, params());
    vec![
        (0, bounded.bounds(x(0.0), x(2.0))),
        (0, bounded.bounds(x(-1.0), x(4.0))),
        (0, bounded.bounds(x(1.0), x(1.0))),
        (0, Param::new(x(1.0))),
        (1, fixed.bounds(x(0.0), x(1.0))),
        (1, Param::new(x(0.75)).bounds(x(0.75), x(0.75))),
        (2, Param::new(x(5.0)).bounds(x(0.1), x(f64::INFINITY))),
        (2, logarithmic.resolution(x(1.0))),
        (3, stepped.resolution(x(0.5))),
        (3, stepped.max_move(x(1.0))),
        (4, Param::new(x(3.0)).step(x(1.0))),
        (4, Param::new(x(2.0)).resolution(x(1.0))),
        (4, free.step(x(2.0))),
        (4, free.max_move(x(1.0))),
        (4, free.log_scale()),
    ]
}

for_every_kind!(
    fn a_changed_parameter_is_named<T, M>() {
        let bytes = save(&under_way::<T, M>());
        for (edited, param) in edits::<T>() {
            let mut params = params();
            params[edited] = param;
            let cause = refusal(Optimizer::new(Config::new(params).method::<M>()).unwrap(), &bytes);
            let is_named = matches!(cause, ParamChanged { index, .. } if index == edited);
            assert!(is_named, "{param:?}: {cause}");
        }
    }

    fn reordered_parameters_are_refused<T, M>() {
        let mut params = params::<T>();
        params.swap(2, 4);
        let optimizer = Optimizer::new(Config::new(params).method::<M>()).unwrap();
        let cause = refusal(optimizer, &save(&under_way::<T, M>()));
        assert!(matches!(cause, ParamChanged { index: 2, .. }), "{cause}");
    }

    fn narrowed_bounds_hold_even_if_the_fingerprints_collide<T, M>() {
        let mut params = params::<T>();
        params[4] = params[4].bounds(T::narrow(1.999), T::narrow(2.001));
        let narrowed = Optimizer::new(Config::new(params).method::<M>()).unwrap();
        let fingerprints = Layout::of::<T, M>().range("fingerprints");
        let mut bytes = save(&under_way::<T, M>());
        bytes[fingerprints.clone()].copy_from_slice(&save(&narrowed)[fingerprints]);
        seal(&mut bytes);
        assert_eq!(refusal(narrowed, &bytes), InvalidState);
    }

    fn the_other_goal_is_refused<T, M>() {
        let (minimizing, maximizing) = (under_way::<T, M>(), start::<T, M>(config().maximize()));
        assert_eq!(refusal(minimizing.clone(), &save(&maximizing)), OtherGoal);
        assert_eq!(refusal(maximizing, &save(&minimizing)), OtherGoal);
    }

    fn every_other_method_is_refused<T, M>() {
        fn other<T: Real, M: Kind, Other: Kind>() {
            if M::NUMBER != Other::NUMBER {
                assert_eq!(refusal(fresh::<T, M>(), &save(&fresh::<T, Other>())), OtherMethod);
            }
        }
        other::<T, M, Adaptive>();
        other::<T, M, OnePlusOneEs>();
        other::<T, M, RandomPursuit>();
        other::<T, M, FixedMetric>();
        other::<T, M, VariableMetric>();
    }

    fn the_other_width_is_refused<T, M>() {
        let [single, double] = [save(&under_way::<f32, M>()), save(&under_way::<f64, M>())];
        let other = if size_of::<T>() == 4 { double } else { single };
        assert_eq!(refusal(fresh::<T, M>(), &other), OtherFloat);
    }

    fn a_newer_version_is_refused<T, M>() {
        let (layout, bytes) = (Layout::of::<T, M>(), save(&under_way::<T, M>()));
        for version in [layout.number(&bytes, "version") as u16 + 1, u16::MAX] {
            let newer = layout.forge(&bytes, "version", 0, &version.to_le_bytes());
            assert_eq!(refusal(fresh::<T, M>(), &newer), NewerVersion);
        }
    }

    fn an_empty_optimizer_neither_saves_nor_restores<T, M>() {
        let mut bytes = save(&under_way::<T, M>());
        assert_eq!(refusal(Tuner::<T, M>::empty(), &bytes), NotConfigured);
        assert_eq!(Tuner::<T, M>::empty().save(&mut bytes), Err(NotConfigured));
    }
);

#[test]
fn another_number_of_parameters_is_refused() {
    let mut fewer = Optimizer::<f32, { N - 4 }>::new(Config::new([params()[0]])).unwrap();
    let mut page = [0; 4096];
    fewer.save(&mut page).unwrap();
    assert_eq!(refusal(fresh::<f32, Adaptive>(), &page), OtherDimension);
    assert_eq!(fewer.restore(&save(&under_way::<f32, Adaptive>())), Err(OtherDimension));
}
