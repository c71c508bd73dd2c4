//! Lends one rig to a peer in another language, over standard input and output.

use std::error::Error;
use std::io::stdin;

use crate::case::Case;
use crate::rig::Rig;

/// Prints the step, the bounds, the spread of a reading at the optimum, and the start. Then answers
/// each line of coordinates with a reading and the true cost.
pub fn serve(case: Case) -> Result<(), Box<dyn Error>> {
    let spread = Rig::new(case).spread(0.0);
    let mut rig = Rig::new(case);
    let start: Vec<_> = rig.land.start.iter().map(f64::to_string).collect();
    let (lower, upper) = rig.land.bounds;
    println!("{} {lower} {upper} {spread} {}", rig.land.step, start.join(" "));
    for line in stdin().lines() {
        let point: Vec<f64> = line?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        if point.len() != case.n || !rig.land.contains(&point) {
            return Err(format!("expected {} numbers within the bounds: {point:?}", case.n).into());
        }
        println!("{} {}", rig.measure(&point).cost, rig.cost(&point));
    }
    Ok(())
}
