//! A method, and then a snapshot. It is built only for its flash.

/// The program for one method, which opens its snapshot by the call `$restore`.
#[macro_export]
macro_rules! saving_program {
    ($method:ty, $restore:ident) => {
        use core::hint::black_box;

        struct Saving($crate::library::Library<$method>);

        impl $crate::Contender for Saving {
            fn minimize(&mut self, objective: &mut $crate::Objective) {
                self.0.minimize(objective);
                // The errors are kept, so that the code which tells them apart is counted.
                black_box(&self.0.optimizer.save(black_box(&mut [][..])));
                black_box(&self.0.optimizer.$restore(black_box(&[][..])));
            }
        }

        $crate::library_program!($method, $crate::library::config($crate::BUDGET), Saving);
    };
}
