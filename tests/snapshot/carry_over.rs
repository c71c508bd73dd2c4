//! A snapshot opens under other declarations.

use vmrp::SnapshotError::*;
use vmrp::{Config, Optimizer, Status};

use crate::continuation::assert_same_future;
use crate::job::{assert_converges, config, evaluate, fresh, params, save, under_way};
use crate::kind;
use crate::layout::Layout;
use crate::mismatch::edits;
use crate::record::{Record, report};

for_every_kind!(
    fn it_is_restore_and_then_reconfigure<T, M>() {
        let saved = under_way::<T, M>();
        for (index, param) in edits::<T>() {
            let mut params = params();
            params[index] = param;
            let config = Config::new(params).method::<M>().budget(500);
            let (mut carried, mut edited) = (Optimizer::new(config).unwrap(), saved.clone());
            carried.carry_over(&save(&saved)).unwrap();
            edited.reconfigure(&config).unwrap();
            assert_same_future(carried, edited);
        }
    }

    fn the_budget_is_the_new_firmware_s<T, M>() {
        let old = Record::new("1.1", &kind::name::<T, M>()).bytes();
        for bytes in [save(&under_way::<T, M>()), old] {
            let mut optimizer = Optimizer::new(config::<T, M>().budget(55)).unwrap();
            optimizer.carry_over(&bytes).unwrap();
            evaluate(&mut optimizer, 10);
            assert_eq!((optimizer.status(), optimizer.evaluations()), (Status::BudgetSpent, 55));
        }
    }

    fn a_refused_snapshot_changes_nothing<T, M>() {
        let (layout, bytes) = (Layout::of::<T, M>(), save(&under_way::<T, M>()));
        let redeclared = layout.forge(&bytes, "fingerprints", 0, &[0; 4]);
        for (name, byte) in [("index", 9), ("log_scale", 2), ("trust", 3), ("learning", 2)] {
            let mut optimizer = fresh::<T, M>();
            let result = optimizer.carry_over(&layout.forge(&redeclared, name, 0, &[byte]));
            assert_eq!(result, Err(InvalidState), "{name}");
            assert_eq!(format!("{optimizer:?}"), format!("{:?}", fresh::<T, M>()));
        }
    }

    fn format_1_gives_its_results_and_counters_but_no_metric<T, M>() {
        let (record, mut params) = (Record::new("1.1", &kind::name::<T, M>()), params::<T>());
        params[0] = params[0].bounds(T::narrow(-1.0), T::narrow(8.0));
        let config = Config::new(params).method::<M>();
        let mut optimizer = Optimizer::new(config).unwrap();
        assert!(matches!(optimizer.restore(&record.bytes()), Err(ParamChanged { index: 0, .. })));
        optimizer.carry_over(&record.bytes()).unwrap();
        let (now, (then, _)) = (report(&optimizer), record.recorded());
        assert_eq!((&now[..2], &now[3..]), (&then[..2], &then[3..]));
        assert!(optimizer.ask().id().to_bits() > record.open(fresh::<T, M>()).ask().id().to_bits());
        assert_eq!(M::learned_metric(&optimizer), None);
        assert_converges(optimizer);

        let mut maximizing = Optimizer::new(config.maximize()).unwrap();
        assert_eq!(maximizing.carry_over(&record.bytes()), Err(OtherGoal));
    }

    fn a_solution_of_format_1_outside_the_new_bounds_loses_its_value<T, M>() {
        let mut params = params::<T>();
        params[0] = params[0].bounds(T::narrow(0.0), T::narrow(1.0));
        let mut optimizer = Optimizer::new(Config::new(params).method::<M>()).unwrap();
        optimizer.carry_over(&Record::new("1.1", &kind::name::<T, M>()).bytes()).unwrap();
        let solution = optimizer.solution();
        assert_eq!((solution.point()[0].into(), solution.value()), (1.0, None));
        assert!(optimizer.ask().point()[0].into() <= 1.0);
    }
);
