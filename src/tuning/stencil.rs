//! Stencils. A pair of probes gives a tilt, (f₊ − f₋)/2, and a bend, f₊ + f₋ − 2f₀, which should be
//! c₀h². The noise of a tilt is 0.7 σ, and that of a bend 2.4 σ.

use super::space::Span;

// Probes

/// On a grid the next cell will do, since both sides are probed.
pub const PAIR_SPAN: Span = Span { roundings: 4.0, cells: 1.0 };
/// A side with less than this share of the probe's room tells too little, and both go on the other.
pub const SHORTEST_SIDE: f32 = 0.3;
/// A probe off a bound that rises by this many σ more than its bend needs no second.
pub const PINNED: f32 = 3.0;
/// A failed probe counts as this many times the usual rise, which steers away but not far.
pub const FAILURE_RISE: f32 = 3.0;
/// The noise of a bend from two probes on one side is about this many σ.
pub const ONE_SIDED_ERROR: f32 = 20.0;
/// This many errors of a limit's bend are put down to noise: a false bend would cost margin.
pub const BEND_ERRORS: f32 = 3.0;
/// This share of a limit's bend outlasts a round, since only the largest is kept.
pub const BEND_KEPT: f32 = 0.7;

// Their width

/// The bend to aim at, in σ. Wider probes lose less to noise, and more to a lopsided cost.
pub const WANTED_BEND: f32 = 3.0;
/// At full gain it is this many σ more, since few rounds have been averaged yet.
pub const EARLY_BEND: f32 = 10.0;
/// While tracking it is only this, since every probe costs the plant.
pub const TRACKING_BEND: f32 = 2.0;
/// While tracking, probes are at least this many steps, or a slow drift would hide in rounding.
pub const WATCH_STEPS: f32 = 1e-3;
/// Probes are at least this many times a step along one column, to see as far as the search goes.
pub const WIDTH_OF_STEP: f32 = 1.5;
/// h changes by this power of the factor wanted: slowly outward, since a low bend is often luck...
pub const WIDENING: f32 = 0.2;
pub const NARROWING: f32 = 0.5;
/// ...and that factor is within these, so that one odd round does no harm.
pub const FASTEST_GROWTH: f32 = 4.0;
pub const FASTEST_SHRINK: f32 = 0.1;
/// After a searched step that fell short of the probes, h falls to no less than this share.
pub const AFTER_SHORT_STEP: f32 = 0.5;
/// After a round that was undone, h falls to this share. The cause may have been luck.
pub const RETREAT: f32 = 0.8;
/// No probe moves a parameter by more than this many steps, which the user said make a difference...
pub const WIDEST: f32 = 1.5;
/// ...or this share of the way come so far, which shows that they were too short.
pub const WIDEST_OF_TRAVEL: f32 = 0.25;
/// A round saw something if its signal is this many σ above the √N that noise gives.
pub const SIGNAL: f32 = 2.0;
/// After this many rounds that saw nothing, each allows this many steps more, up to this many.
pub const BLIND_ROUNDS: u8 = 4;
pub const BLIND_GROWTH: f32 = 0.25;
pub const WIDEST_BLIND: f32 = 16.0;
/// A direction that is too wide shrinks to no less than this share in a round...
pub const FASTEST_NARROWING: f32 = 0.5;
/// ...and meanwhile may be this many times too wide, so that the others need not narrow with it.
pub const OVERWIDTH: f32 = 1.5;

// Learning

/// A rise counts as at most this many times the median.
pub const STEEPEST: f32 = 6.0;
/// A bend of this many σ is half believed.
pub const BELIEVED_BEND: f32 = 4.0;
/// c₀ follows at least this share of each round's mean, or a low one would never recover.
pub const SLOWEST_LEARNING: f32 = 0.2;
/// The bend counts as at least this many σ, and this share of the median rise: on a straight slope
/// it would be 0.
pub const FLATTEST_BEND: f32 = 0.2;
pub const FLATTEST_OF_RISE: f32 = 0.05;
/// In a step it counts as at least this many σ, about its error.
pub const LEAST_BEND: f32 = 2.0;
/// A column shrinks by this power of its bend over the mean. One half would believe it fully.
pub const SHAPE_POWER: f32 = 0.3;
/// A move teaches the metric if it is this many times its own error, and this share of the probes.
pub const SECANT_SIGNAL: f32 = 5.0;
pub const SECANT_WIDTHS: f32 = 0.5;

// Steps

/// A step is searched if its square is this many times what noise gives, and this many times h².
pub const STRONG_STEP: f32 = 30.0;
pub const STRONG_WIDTHS: f32 = 4.0;
/// An unseen step is at most this many times h√N, which is as far as the probes have looked...
pub const LONGEST_BLIND: f32 = 1.0;
/// ...and a searched one begins this many times further out.
pub const LONGEST_SEARCH: f32 = 2.0;
/// The gain is 1/(1 + this·idle rounds). It falls slower than a mean's, in case c₀ is too high.
pub const GAIN_FALL: f32 = 0.5;
/// The path remembers this many rounds, and one more for each idle one.
pub const PATH_ROUNDS: f32 = 3.0;
/// A step is not noise if its square is this many times what noise gives, and it follows the path...
pub const CLEAR_STEP: f32 = 9.0;
/// ...or if the path's square is this many times that of a random walk.
pub const AGREEMENT: f32 = 2.0;
/// Such a step leaves this share of the idle rounds, so that one false alarm undoes little.
pub const IDLE_KEPT: f32 = 0.7;
/// While tracking no more idle rounds count than this, so that the gain stays above one half.
pub const TRACKING_IDLE: f32 = 1.5;

// Drift

/// The first round looks for drift if the value is above this many σ; below, none could show.
pub const WARY_ABOVE: f32 = 4.0;
/// So does one after a loss of this many σ, or such a gain after this many idle rounds.
pub const SURPRISE: f32 = 3.0;
pub const STILL_ROUNDS: f32 = 2.0;
/// A change of the centre by this many σ over a round is drift.
pub const DRIFT_SIGNAL: f32 = 2.5;
/// This share of it outlasts a round, to bridge the turn of a slow wave...
pub const DRIFT_KEPT: f32 = 0.8;
/// ...until it is below this share of what chance gives.
pub const LEAST_DRIFT: f32 = 0.1;
/// It is taken to go on for this share of a round, until the step has been checked.
pub const DRIFT_AHEAD: f32 = 0.5;
/// This share of it is unsteady, and counts as noise.
pub const NOISE_OF_DRIFT: f32 = 0.1;
/// A change of this many times the drift and noise so far is a jump...
pub const JUMP: f32 = 50.0;
/// ...after which the bend aims at this share of it, since the optimum may have gone as far.
pub const JUMP_BEND: f32 = 0.05;

// Error bars

/// There are none before this many idle rounds: the centre is still on its way.
pub const SETTLED_ROUNDS: f32 = 3.0;
/// They are widened by this much for the error of c₀ and of σ.
pub const ERROR_ALLOWANCE: f32 = 1.2;
/// A parameter whose probes have grown past this many steps has shown no bend...
pub const UNSEEN_WIDTH: f32 = 1.0;
/// ...and its error is this many times the widest probe.
pub const UNSEEN_ERROR: f32 = 10.0;
