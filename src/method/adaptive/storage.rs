//! Room for K·N + 16 points, a length that stable Rust cannot name.

use super::*;

/// The points that are remembered beside `K` for each parameter.
pub const BASE: usize = 16;

/// Four numbers that are worked on side by side. A host vectorizes that and a chip keeps them in
/// registers, with the same bits.
pub type Lanes<T> = [T; 4];

/// One item for each point, in two parts.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Pile<P, const N: usize, const K: usize> {
    base: [P; BASE],
    rest: [[P; N]; K],
}

impl<P: Empty, const N: usize, const K: usize> Empty for Pile<P, N, K> {
    const EMPTY: Self = Self { base: Empty::EMPTY, rest: Empty::EMPTY };
}

impl<P, const N: usize, const K: usize> Pile<P, N, K> {
    /// An index past the end gives the last.
    #[inline(always)]
    pub fn at(&self, index: usize) -> &P {
        match index.checked_sub(BASE) {
            None => &self.base[index],
            Some(index) => &self.rest.as_flattened()[index.min(K * N - 1)],
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn at_mut(&mut self, index: usize) -> &mut P {
        match index.checked_sub(BASE) {
            None => &mut self.base[index],
            Some(index) => &mut self.rest.as_flattened_mut()[index.min(K * N - 1)],
        }
    }
}

/// Declares flat scratch. An enum is as large as its largest variant, so it stands for a maximum:
/// of arrays that each suffice for some range of x = K·N.
macro_rules! flat {
    ($(#[$doc:meta])* $name:ident of $item:ty {
        $($variant:ident($array:ty) up to $most:expr, $($flatten:ident)*;)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        #[repr(u32)]
        pub enum $name<T, const N: usize, const K: usize> {
            Unused,
            $($variant($array),)*
        }

        impl<T: Float, const N: usize, const K: usize> Empty for $name<T, N, K> {
            const EMPTY: Self = Self::Unused;
        }

        impl<T: Float, const N: usize, const K: usize> $name<T, N, K> {
            /// Before its first use. With its alignment hidden, a chip links one `memclr` less.
            #[inline(never)]
            pub fn prepare(&mut self) {
                if matches!(self, Self::Unused) {
                    $(if K * N <= $most {
                        return *core::hint::black_box(self) = Self::$variant(Empty::EMPTY);
                    })*
                }
            }

            #[inline(always)]
            pub fn items(&mut self) -> &mut [$item] {
                $(if K * N <= $most {
                    return match self {
                        Self::$variant(items) => items$(.$flatten())*,
                        _ => &mut [],
                    };
                })*
                &mut []
            }
        }
    };
}

flat! {
    /// At least x + 16 lanes.
    Panel of Lanes<T> {
        Few([Lanes<T>; 2 * BASE]) up to BASE, ;
        Many([[[Lanes<T>; N]; K]; 2]) up to usize::MAX / 2, as_flattened_mut as_flattened_mut;
    }
}

flat! {
    /// At least (x + 16)(x + 17)/2 numbers.
    Triangle of T {
        Few([T; 276]) up to 7, ;
        Some([[[T; N]; K]; 40]) up to 39, as_flattened_mut as_flattened_mut;
        Many([[[[T; N]; K]; N]; K]) up to usize::MAX / 2,
            as_flattened_mut as_flattened_mut as_flattened_mut;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds<const N: usize, const K: usize>() -> bool {
        let (mut panel, mut rows) = (Panel::<f32, N, K>::EMPTY, Triangle::<f32, N, K>::EMPTY);
        let (points, (), ()) = (BASE + K * N, panel.prepare(), rows.prepare());
        panel.items().len() >= points && rows.items().len() >= points * (points + 1) / 2
    }

    #[test]
    fn each_variant_suffices_at_both_ends_of_its_range() {
        assert!(holds::<7, 1>() && holds::<4, 2>() && holds::<16, 1>() && holds::<17, 1>());
        assert!(holds::<13, 3>() && holds::<20, 2>());
    }
}
