//! The methods of S. U. Stich, C. L. Müller and B. Gärtner, *Variable Metric Random Pursuit*, 2012.

mod directions;
mod evolution;
mod hessian;
mod pursuit;
mod walker;

pub use self::directions::{Fixed, Uniform};
pub use self::{evolution::Evolution, hessian::Hessian, pursuit::Pursuit};
