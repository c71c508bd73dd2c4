//! One test for each float type or method, and the verdict on one seed.

/// Declares each topic twice. In it, `super::support::Real` is the float type under test.
macro_rules! in_both_floats {
    ($($topic:ident),* $(,)?) => {
        #[path = "."]
        mod in_f32 {
            use crate::in_f32::support;
            $(mod $topic;)*
        }

        #[path = "."]
        mod in_f64 {
            use crate::in_f64::support;
            $(mod $topic;)*
        }
    };
}

/// Makes a test for each method out of a function that is generic over the method.
macro_rules! with_every_method {
    ($($name:ident),* $(,)?) => {$(
        with_methods!($name: adaptive Adaptive, lean Lean, es OnePlusOneEs,
            random_pursuit RandomPursuit, fixed_metric FixedMetric, variable_metric VariableMetric);
    )*};
}

/// The same, without the published methods.
macro_rules! with_both_methods {
    ($($name:ident),* $(,)?) => {$(with_methods!($name: adaptive Adaptive, lean Lean);)*};
}

macro_rules! with_methods {
    ($name:ident: $($test:ident $method:ident),*) => {
        mod $name {$(
            #[test]
            fn $test() {
                super::$name::<vmrp::method::$method>();
            }
        )*}
    };
}

/// Fails one seed of `assert_passes`, and shows the values that follow the condition.
macro_rules! require {
    ($condition:expr $(, $shown:expr)* $(,)?) => {
        let holds: bool = $condition;
        if !holds {
            let shown: &[String] = &[$(format!("{} = {:?}", stringify!($shown), $shown)),*];
            return Err(format!("not {}; {}", stringify!($condition), shown.join(", ")));
        }
    };
}
