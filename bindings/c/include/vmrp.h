// Tunes parameters without derivatives. Written by cbindgen from src/: do not edit.
//
// A function that returns a VmrpError gives VMRP_ERROR_NONE, which is 0, or else changes nothing and
// names the cause. Make structs with an initializer: a setting that it leaves out has its default.
// A pointer must be valid for its type and count, or else null, which is an error unless its comment
// allows it. The arguments of a call must not overlap, and a tuner takes one call at a time.

#ifndef VMRP_H
#define VMRP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "vmrp_sizes.h"

// Why a call was refused. The culprit is the parameter whose index the call gave back.
enum VmrpError
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The call succeeded.
  VMRP_ERROR_NONE = 0,
  // A pointer is null.
  VMRP_ERROR_NULL_POINTER = 1,
  // A pointer is not aligned for its type, or the storage is not aligned as `VmrpStorage` is.
  VMRP_ERROR_MISALIGNED = 2,
  // The storage, or a buffer for a point, readings or a snapshot, is too short.
  VMRP_ERROR_BUFFER_TOO_SMALL = 3,
  // The tuner waits for `vmrp_reset`.
  VMRP_ERROR_NOT_CONFIGURED = 4,
  // A cause that has no code of its own.
  VMRP_ERROR_OTHER = 5,
  // `param_count` is 0.
  VMRP_ERROR_NO_PARAMS = 10,
  // `param_count` is over VMRP_MAX_PARAMS.
  VMRP_ERROR_TOO_MANY_PARAMS = 11,
  // The target is not finite.
  VMRP_ERROR_INVALID_TARGET = 12,
  // The noise hint is negative or not finite.
  VMRP_ERROR_INVALID_NOISE = 13,
  // `on_stall` is not a `VmrpStall`.
  VMRP_ERROR_INVALID_STALL = 14,
  // `residual_count` is over VMRP_MAX_RESIDUALS.
  VMRP_ERROR_TOO_MANY_RESIDUALS = 15,
  // `limit_count` is over VMRP_MAX_LIMITS.
  VMRP_ERROR_TOO_MANY_LIMITS = 16,
  // `maximize` is set with residuals, whose squares can only be minimized.
  VMRP_ERROR_MAXIMIZE_WITH_RESIDUALS = 17,
  // The tolerance is negative or not finite.
  VMRP_ERROR_INVALID_TOLERANCE = 18,
  // A tolerance is set in a build of Lean, which has none.
  VMRP_ERROR_TOLERANCE_WITH_LEAN = 19,
  // A duel has no cost, so it takes no target.
  VMRP_ERROR_DUEL_WITH_TARGET = 20,
  // A duel takes no noise hint.
  VMRP_ERROR_DUEL_WITH_NOISE = 21,
  // A duel takes no tolerance.
  VMRP_ERROR_DUEL_WITH_TOLERANCE = 22,
  // A duel has nothing to maximize: it follows the winners.
  VMRP_ERROR_DUEL_WITH_MAXIMIZE = 23,
  // A duel does not restart.
  VMRP_ERROR_DUEL_WITH_RESTART = 24,
  // A duel takes no residuals or limits.
  VMRP_ERROR_DUEL_WITH_READINGS = 25,
  // The culprit's start is NaN or infinite.
  VMRP_ERROR_START_NOT_FINITE = 30,
  // The culprit's start lies outside its bounds.
  VMRP_ERROR_START_OUT_OF_BOUNDS = 31,
  // The culprit's start is not a multiple of its resolution.
  VMRP_ERROR_START_OFF_GRID = 32,
  // The culprit's step is negative or not finite.
  VMRP_ERROR_INVALID_STEP = 33,
  // A bound of the culprit is NaN, or the lower is above the upper.
  VMRP_ERROR_INVALID_BOUNDS = 34,
  // The culprit has a log scale, and a start or lower bound that is not positive.
  VMRP_ERROR_LOG_SCALE_REACHES_ZERO = 35,
  // The culprit's resolution is negative or not finite.
  VMRP_ERROR_INVALID_RESOLUTION = 36,
  // The culprit's move cap is negative or NaN.
  VMRP_ERROR_INVALID_MAX_MOVE = 37,
  // The culprit's move cap is below its resolution, or is lost in rounding.
  VMRP_ERROR_MAX_MOVE_TOO_SMALL = 38,
  // Both bounds of the culprit are 0, as they are if its initializer leaves them out.
  VMRP_ERROR_BOUNDS_MISSING = 39,
  // The culprit has a move cap, which a duel does not take.
  VMRP_ERROR_MAX_MOVE_IN_DUEL = 40,
  // The culprit has a log scale, a resolution or a move cap, which `vmrp_reset_plain` does not take.
  VMRP_ERROR_NOT_PLAIN = 41,
  // The reply is late or repeated.
  VMRP_ERROR_STALE = 50,
  // The run is done, so no query is open.
  VMRP_ERROR_DONE = 51,
  // There is another number of residuals than in the configuration.
  VMRP_ERROR_WRONG_RESIDUAL_COUNT = 52,
  // There is another number of limits than in the configuration.
  VMRP_ERROR_WRONG_LIMIT_COUNT = 53,
  // There is another number of parameters than in the configuration.
  VMRP_ERROR_WRONG_PARAM_COUNT = 54,
  // The point's culprit is NaN or infinite.
  VMRP_ERROR_POINT_NOT_FINITE = 55,
  // The point's culprit is outside its bounds, or off its log scale.
  VMRP_ERROR_POINT_OUT_OF_BOUNDS = 56,
  // The point's culprit is not a multiple of its resolution.
  VMRP_ERROR_POINT_OFF_GRID = 57,
  // No more queries are open, or can be: there are 8, the budget has no room, or a move cap is
  // declared.
  VMRP_ERROR_NO_MORE_QUERIES = 58,
  // The winner is not a `VmrpWinner`.
  VMRP_ERROR_INVALID_WINNER = 59,
  // The bytes are erased flash.
  VMRP_ERROR_ERASED = 60,
  // The bytes do not begin as a snapshot does.
  VMRP_ERROR_NOT_A_SNAPSHOT = 61,
  // The bytes end before the snapshot does.
  VMRP_ERROR_TRUNCATED = 62,
  // The snapshot's checksum does not match.
  VMRP_ERROR_DAMAGED = 63,
  // The snapshot's format is newer than this release.
  VMRP_ERROR_NEWER_VERSION = 64,
  // The snapshot is of doubles.
  VMRP_ERROR_OTHER_FLOAT = 65,
  // The snapshot has more parameters than fit, or is from 0.1 with another VMRP_MAX_PARAMS.
  VMRP_ERROR_OTHER_CAPACITY = 66,
  // The snapshot is of another method.
  VMRP_ERROR_OTHER_METHOD = 67,
  // One run minimizes and the other maximizes.
  VMRP_ERROR_OTHER_GOAL = 68,
  // The culprit was declared differently, or not at all, when the snapshot was saved.
  VMRP_ERROR_PARAM_CHANGED = 69,
  // The checksum is right, but no tuner could have been in this state.
  VMRP_ERROR_INVALID_STATE = 70,
  // The snapshot has another count of residuals or limits, or is from 0.1 with other capacities.
  VMRP_ERROR_OTHER_READINGS = 71,
  // The snapshot is from an earlier release, which `vmrp_restore_current` leaves to `vmrp_restore`.
  VMRP_ERROR_OLDER_VERSION = 72,
  // An entry of the metric is NaN or infinite, or overflows when measured in steps.
  VMRP_ERROR_METRIC_NOT_FINITE = 80,
  // The metric is not symmetric.
  VMRP_ERROR_METRIC_NOT_SYMMETRIC = 81,
  // The metric is singular or indefinite.
  VMRP_ERROR_METRIC_NOT_POSITIVE_DEFINITE = 82,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum VmrpError VmrpError;
#else
typedef int32_t VmrpError;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a point is asked for.
enum VmrpPurpose
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is one of a few points along a line.
  VMRP_PURPOSE_LINE = 0,
  // It is expected to be better.
  VMRP_PURPOSE_STEP = 1,
  // It is for learning how the cost behaves.
  VMRP_PURPOSE_PROBE = 2,
  // It is the start or has been run before, and is measured to be sure.
  VMRP_PURPOSE_REPEAT = 3,
  // It is a stop on the way to a point beyond the move caps.
  VMRP_PURPOSE_ON_THE_WAY = 4,
  // A purpose that has no code of its own.
  VMRP_PURPOSE_OTHER = -1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum VmrpPurpose VmrpPurpose;
#else
typedef int32_t VmrpPurpose;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether the run goes on, or why it stopped.
enum VmrpStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A query is waiting for its value. Every other status means that the run is done.
  VMRP_STATUS_RUNNING = 0,
  // The tuner waits for `vmrp_reset`.
  VMRP_STATUS_NOT_CONFIGURED = 1,
  // The solution's value reached the target.
  VMRP_STATUS_TARGET_REACHED = 2,
  // The budget is used up. `vmrp_set_budget` lets the run go on.
  VMRP_STATUS_BUDGET_SPENT = 3,
  // Nothing nearby is better, as far as rounding, the grid or noise can tell.
  VMRP_STATUS_CONVERGED = 4,
  // The cost does not respond. Check that the parameters are applied.
  VMRP_STATUS_FLAT = 5,
  // The cost keeps improving as something runs off. Add bounds.
  VMRP_STATUS_DIVERGING = 6,
  // Experiments keep failing.
  VMRP_STATUS_NOTHING_MEASURED = 7,
  // The run ended with no point that met every limit. The solution is the one of least excess.
  VMRP_STATUS_LIMITS_NOT_MET = 8,
  // A reason that has no code of its own.
  VMRP_STATUS_OTHER = -1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum VmrpStatus VmrpStatus;
#else
typedef int32_t VmrpStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a report has noticed.
enum VmrpFindingKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The parameter `index` has no effect on the cost.
  VMRP_FINDING_KIND_NO_EFFECT = 0,
  // The parameter `index` is on a bound.
  VMRP_FINDING_KIND_ON_BOUND = 1,
  // The limit `index` holds the cost back, or is not met.
  VMRP_FINDING_KIND_LIMIT_IN_THE_WAY = 2,
  // Readings depend on the experiment before.
  VMRP_FINDING_KIND_LAG = 3,
  // Readings drift with time.
  VMRP_FINDING_KIND_DRIFT = 4,
  // The readings have stopped changing.
  VMRP_FINDING_KIND_FROZEN = 5,
  // The target is out of reach.
  VMRP_FINDING_KIND_TARGET_OUT_OF_REACH = 6,
  // No experiment has read otherwise than the others, beyond noise.
  VMRP_FINDING_KIND_NO_SIGNAL = 7,
  // The readings do not fix the parameter `index`: its error bar is more than a step.
  VMRP_FINDING_KIND_UNRESOLVED = 8,
  // A few residuals are far off the rest, and pull the fit. The largest is `index`.
  VMRP_FINDING_KIND_WILD_RESIDUALS = 9,
  // A finding that has no code of its own.
  VMRP_FINDING_KIND_OTHER = -1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum VmrpFindingKind VmrpFindingKind;
#else
typedef int32_t VmrpFindingKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What to do when the search makes no more progress.
enum VmrpStall
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // End the run.
  VMRP_STALL_STOP = 0,
  // Search again, and keep the best solution.
  VMRP_STALL_RESTART = 1,
  // Follow the optimum when it moves.
  VMRP_STALL_TRACK = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum VmrpStall VmrpStall;
#else
typedef uint32_t VmrpStall;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which setting of a pair was better.
enum VmrpWinner
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The first.
  VMRP_WINNER_FIRST = 0,
  // The second.
  VMRP_WINNER_SECOND = 1,
  // A draw, or "can't tell": the pair was too close.
  VMRP_WINNER_NEITHER = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum VmrpWinner VmrpWinner;
#else
typedef uint32_t VmrpWinner;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A run by comparisons, in the storage given to `vmrp_duel_init`.
typedef struct VmrpDuel VmrpDuel;

// A run, in the storage given to `vmrp_init`.
typedef struct VmrpTuner VmrpTuner;

// One parameter to tune, in your own units.
typedef struct {
  // The first value asked.
  float start;
  // The bounds always hold, so give both: -INFINITY and INFINITY for none. One that is left out
  // is 0. Two zeros are refused as missing: to hold a parameter at 0, use `fixed`.
  float lower;
  // Equal to `lower`, it fixes the parameter.
  float upper;
  // A change that should make a clear difference to the cost. 0 for the default.
  float step;
  // The parameter stays on whole multiples of this. 0 for continuous.
  float resolution;
  // The longest move from one experiment to the next. 0 for no limit.
  float max_move;
  // Searches by factors instead of differences.
  bool log_scale;
  // Holds the parameter at its start. The bounds are then not read.
  bool fixed;
} VmrpParam;

// The parameters and settings of a run. `vmrp_reset` keeps no pointer to it.
typedef struct {
  // An array of `param_count` parameters.
  const VmrpParam *params;
  // From 1 to VMRP_MAX_PARAMS.
  size_t param_count;
  // The residuals that each experiment gives, from 0 to VMRP_MAX_RESIDUALS.
  size_t residual_count;
  // The limits that each experiment measures, from 0 to VMRP_MAX_LIMITS. The solution meets
  // them, but some experiments on the way do not.
  size_t limit_count;
  // The same seed and the same costs give the same queries.
  uint64_t seed;
  // The most evaluations, failed ones included. 0 for no limit.
  uint64_t budget;
  // With `has_target`, the run stops at a value this good.
  float target;
  // A hint: the standard deviation of repeated measurements. 0 for unknown.
  float noise;
  // A `VmrpStall`.
  uint32_t on_stall;
  // Whether `target` counts.
  bool has_target;
  // Seeks the highest value instead of the lowest. `residual_count` must be 0.
  bool maximize;
  // A gain smaller than this is not worth an experiment. 0 for none, which Lean requires.
  float tolerance;
} VmrpConfig;

// What one experiment gave. If any number is NaN or infinite, it failed.
typedef struct {
  // The total to minimize is this plus the squares of the residuals.
  float cost;
  // An array of `residual_count` floats. It may be null if that is 0.
  const float *residuals;
  // As in the configuration.
  size_t residual_count;
  // An array of `limit_count` floats, each met at 0 or below. It may be null if that is 0.
  const float *limits;
  // As in the configuration.
  size_t limit_count;
} VmrpReadings;

// An experiment, for `vmrp_run`.
typedef float (*VmrpCost)(const float *point, size_t count, void *context);

// One finding of a report.
typedef struct {
  // What it is.
  VmrpFindingKind kind;
  // The parameter, limit or residual that it is about, or else 0.
  size_t index;
} VmrpFinding;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a tuner in `storage`, such as a static `VmrpStorage`, which must then stay in place.
// There is nothing to free.
VmrpError vmrp_init(void *storage, size_t size, VmrpTuner **tuner);

// Starts a new run. If a parameter is wrong, `culprit` gets its index.
VmrpError vmrp_reset(VmrpTuner *tuner, const VmrpConfig *config, size_t *culprit);

// `vmrp_reset` in less flash, for parameters that have no log scale, resolution or move cap.
VmrpError vmrp_reset_plain(VmrpTuner *tuner, const VmrpConfig *config, size_t *culprit);

// Gives the experiment to run: the oldest open query, the same until its reply. Once the run is
// done, it is the solution; with move caps, the next stop on the way there. Answer each stop once,
// with any numbers. The last is the solution, whose reply is noted and gets VMRP_ERROR_DONE.
// `point` has room for `count` floats, and gets one for each parameter.
VmrpError vmrp_ask(const VmrpTuner *tuner, float *point, size_t count, uint64_t *id);

// Gives why the query of `vmrp_ask` is asked.
VmrpError vmrp_purpose(const VmrpTuner *tuner, VmrpPurpose *purpose);

// Gives the open query at `index`, from 0 for the oldest, in the manner of `vmrp_ask`: for example,
// those that a restored run still waits for. Past the last, it gives VMRP_ERROR_NO_MORE_QUERIES.
VmrpError vmrp_open_query(const VmrpTuner *tuner,
                          size_t index,
                          float *point,
                          size_t count,
                          uint64_t *id,
                          VmrpPurpose *purpose);

#if !defined(VMRP_LEAN)
// Opens one more query, for another bench, in the manner of `vmrp_ask`. Replies may come in any
// order. Up to 8 may be open, and only one under a move cap.
VmrpError vmrp_ask_another(VmrpTuner *tuner,
                           float *point,
                           size_t count,
                           uint64_t *id,
                           VmrpPurpose *purpose);
#endif

#if !defined(VMRP_LEAN)
// Closes the query `id`, whose reply will never come. If it was the last, a new one opens.
VmrpError vmrp_withdraw(VmrpTuner *tuner, uint64_t id);
#endif

// Takes the cost of the query `id`. NaN or an infinity means that the experiment failed.
// With residuals or limits, use `vmrp_tell_readings`.
VmrpError vmrp_tell(VmrpTuner *tuner, uint64_t id, float cost);

// Takes all that the experiment of the query `id` gave.
VmrpError vmrp_tell_readings(VmrpTuner *tuner, uint64_t id, const VmrpReadings *readings);

// Takes an experiment that was not asked for, at a `point` of `count` parameters. Open queries stay
// open. If a parameter could not have been asked for, `culprit` gets its index.
VmrpError vmrp_tell_at(VmrpTuner *tuner,
                       const float *point,
                       size_t count,
                       const VmrpReadings *readings,
                       size_t *culprit);

// Asks and tells until a run with no residuals or limits is done. `cost` gets each point, its count
// and `context`, which may be null; it must not use the tuner. To restart or track, set a budget.
VmrpError vmrp_run(VmrpTuner *tuner, VmrpCost cost, void *context);

// Gives whether the run goes on, or why it stopped.
VmrpError vmrp_status(const VmrpTuner *tuner, VmrpStatus *status);

// Gives the parameters to use, at any time, in the manner of `vmrp_ask`. Their `value` is NaN
// until an experiment has succeeded.
VmrpError vmrp_solution(const VmrpTuner *tuner, float *point, size_t count, float *value);

// Gives the standard error of the solution's value, or NaN if it has none.
VmrpError vmrp_std_error(const VmrpTuner *tuner, float *std_error);

// Gives the best value told and its point, in the manner of `vmrp_solution`. Under noise it is
// lucky: prefer the solution.
VmrpError vmrp_best_sample(const VmrpTuner *tuner, float *point, size_t count, float *value);

// Gives the run's first point and its value, in the manner of `vmrp_solution`.
VmrpError vmrp_start(const VmrpTuner *tuner, float *point, size_t count, float *value);

// Gives the residuals at the solution: NaN while it has no value. `residuals` has room for `count`.
VmrpError vmrp_residuals(const VmrpTuner *tuner, float *residuals, size_t count);

// Gives the limits' readings at the solution, in the manner of `vmrp_residuals`.
VmrpError vmrp_limits(const VmrpTuner *tuner, float *limits, size_t count);

// Gives, for each limit, how much better the cost could be for each unit by which it were eased:
// 0 if it is not in the way, and NaN until the solution meets every limit.
VmrpError vmrp_prices(const VmrpTuner *tuner, float *prices, size_t count);

// Gives the standard deviation of a measurement near the search; 0 if none has been noticed.
VmrpError vmrp_noise(const VmrpTuner *tuner, float *noise);

// Gives the number of replies in this run, failed experiments included.
VmrpError vmrp_evaluations(const VmrpTuner *tuner, uint64_t *evaluations);

// Gives the number of failed experiments in this run.
VmrpError vmrp_failures(const VmrpTuner *tuner, uint64_t *failures);

// Gives how often VMRP_STALL_RESTART has begun again in this run.
VmrpError vmrp_restarts(const VmrpTuner *tuner, uint64_t *restarts);

// Writes the whole run to `bytes`, whose `size` must be at least VMRP_SNAPSHOT_SIZE. Rust, Python
// and builds of other capacities open it as it is.
VmrpError vmrp_save(const VmrpTuner *tuner, uint8_t *bytes, size_t size, size_t *written);

// Goes on with a saved run, bit for bit. Call `vmrp_reset` first, with the same parameters and
// counts. If a parameter has changed, `culprit` gets its index.
VmrpError vmrp_restore(VmrpTuner *tuner, const uint8_t *bytes, size_t size, size_t *culprit);

// `vmrp_restore` in less flash, for firmware that has no snapshots of earlier releases.
VmrpError vmrp_restore_current(VmrpTuner *tuner,
                               const uint8_t *bytes,
                               size_t size,
                               size_t *culprit);

// Goes on with a run that was saved under other declarations, as after a firmware update. It is
// `vmrp_restore`, and then `vmrp_reconfigure` with this tuner's configuration. If residuals or limits
// have been added, the solution has no value until it is measured with them.
VmrpError vmrp_carry_over(VmrpTuner *tuner,
                          const uint8_t *bytes,
                          size_t size);

// Changes the budget, which counts from the start of the run. 0 for no limit.
VmrpError vmrp_set_budget(VmrpTuner *tuner, uint64_t evaluations);

// Goes on under another configuration with the same counts, and keeps what still holds. The seed is
// not used. Any change makes the open queries stale. `culprit` is as for `vmrp_reset`.
VmrpError vmrp_reconfigure(VmrpTuner *tuner, const VmrpConfig *config, size_t *culprit);

// Says that the values so far are stale, as when the load was swapped. The search keeps its place
// and its metric, and measures again. A finished run goes on, if its budget allows.
VmrpError vmrp_plant_changed(VmrpTuner *tuner);

#if !defined(VMRP_LEAN)
// Begins on another unit of the same design, with what the earlier ones taught. The evaluations
// count from 0 again.
VmrpError vmrp_next_unit(VmrpTuner *tuner);
#endif

// Gives the learned metric, an estimate of the inverse Hessian in your units: n rows of n floats, for
// n parameters. They are NaN until a curvature is known. `metric` has room for `count` floats.
VmrpError vmrp_metric(const VmrpTuner *tuner,
                      float *metric,
                      size_t count);

// Gives, for each parameter, roughly how much worse the cost gets if it alone moves one step from the
// optimum. They are NaN while the metric is. `sensitivity` has room for `count`.
VmrpError vmrp_sensitivity(const VmrpTuner *tuner,
                           float *sensitivity,
                           size_t count);

#if !defined(VMRP_HAS_RESIDUALS)
// Starts warm from a `metric` as `vmrp_metric` gives it, of `count` = n * n floats. It must be
// symmetric and positive definite, but for the rows and columns of fixed parameters.
VmrpError vmrp_set_metric(VmrpTuner *tuner, const float *metric, size_t count);
#endif

#if !defined(VMRP_HAS_RESIDUALS)
// Freezes the shape of the metric, or lets it learn again, as it does at first.
VmrpError vmrp_set_learning(VmrpTuner *tuner, bool learning);
#endif

#if !defined(VMRP_LEAN)
// Gives, for each parameter, the standard error of the solution as an estimate of the optimum, or NaN
// while that is unknown. `errors` has room for `count`.
VmrpError vmrp_uncertainty(const VmrpTuner *tuner,
                           float *errors,
                           size_t count);
#endif

#if !defined(VMRP_LEAN)
// Gives how much better the model expects that the cost could get, or NaN while it cannot say.
VmrpError vmrp_remaining_gain(const VmrpTuner *tuner, float *gain);
#endif

#if !defined(VMRP_LEAN)
// Gives the total that the model expects at a `point` of `count` parameters, and its standard error.
// Both are NaN if it cannot say.
VmrpError vmrp_predict(const VmrpTuner *tuner,
                       const float *point,
                       size_t count,
                       float *value,
                       float *std_error);
#endif

// Writes a few lines about the run for a log. As with `snprintf`, the text is cut to fit
// `size`, which must be at least 1, and ends in a zero byte; `length` gets that of the whole text.
VmrpError vmrp_report(const VmrpTuner *tuner, char *text, size_t size, size_t *length);

// Gives what the report has noticed. `count` gets how many findings there are, and `findings` gets
// as many of them as it has `room` for.
VmrpError vmrp_findings(const VmrpTuner *tuner, VmrpFinding *findings, size_t room, size_t *count);

// Gives the library's version, which should be the header's VMRP_VERSION.
const char *vmrp_version(void);

// Describes a `VmrpError`, in a string that lasts. It is never null.
const char *vmrp_error_text(int32_t code);

// Describes a `VmrpStatus`, in a string that lasts. It is never null.
const char *vmrp_status_text(int32_t code);

// Describes a `VmrpPurpose`, in a string that lasts. It is never null.
const char *vmrp_purpose_text(int32_t code);

// Describes a `VmrpFindingKind`, in a string that lasts. It is never null.
const char *vmrp_finding_text(int32_t code);

// Makes a duel in `storage`, such as a static `VmrpDuelStorage`, in the manner of `vmrp_init`. A duel
// tunes by asking which of two settings is better: for a taste, or for matches.
VmrpError vmrp_duel_init(void *storage,
                         size_t size,
                         VmrpDuel **duel);

// Starts a new run, in the manner of `vmrp_reset`. It takes parameters without move caps, the seed,
// a budget of choices and VMRP_STALL_TRACK, and refuses every other setting.
VmrpError vmrp_duel_reset(VmrpDuel *duel, const VmrpConfig *config, size_t *culprit);

// Gives the pair to compare, the same until its reply. Once the run is done, both are the solution.
// `first` and `second` each have room for `count` floats.
VmrpError vmrp_duel_ask(const VmrpDuel *duel,
                        float *first,
                        float *second,
                        size_t count,
                        uint64_t *id);

// Takes the `VmrpWinner` of the pair `id`.
VmrpError vmrp_duel_tell(VmrpDuel *duel, uint64_t id, uint32_t winner);

// Gives whether the run goes on, or why it stopped.
VmrpError vmrp_duel_status(const VmrpDuel *duel, VmrpStatus *status);

// Gives the best estimate, which need not have been played. `point` has room for `count` floats.
VmrpError vmrp_duel_solution(const VmrpDuel *duel, float *point, size_t count);

// Gives the number of replies in this run.
VmrpError vmrp_duel_choices(const VmrpDuel *duel, uint64_t *choices);

// Changes the budget, which counts from the start of the run. 0 for no limit.
VmrpError vmrp_duel_set_budget(VmrpDuel *duel, uint64_t choices);

// Writes the whole run to `bytes`, whose `size` must be at least VMRP_DUEL_SNAPSHOT_SIZE.
VmrpError vmrp_duel_save(const VmrpDuel *duel, uint8_t *bytes, size_t size, size_t *written);

// Goes on with a saved run, in the manner of `vmrp_restore`.
VmrpError vmrp_duel_restore(VmrpDuel *duel, const uint8_t *bytes, size_t size, size_t *culprit);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* VMRP_H */
