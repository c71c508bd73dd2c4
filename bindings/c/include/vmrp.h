// Tunes parameters without derivatives. Written by cbindgen from src/: do not edit.
//
// Every function returns VMRP_ERROR_NONE, which is 0, or else changes nothing and names the cause.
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
  // `maximize` is set in a build with residuals, whose squares can only be minimized.
  VMRP_ERROR_MAXIMIZE_WITH_RESIDUALS = 17,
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
  // The reply is late or repeated.
  VMRP_ERROR_STALE = 50,
  // The run is done, so no query is open.
  VMRP_ERROR_DONE = 51,
  // The reply has another number of residuals than the configuration.
  VMRP_ERROR_WRONG_RESIDUAL_COUNT = 52,
  // The reply has another number of limits than the configuration.
  VMRP_ERROR_WRONG_LIMIT_COUNT = 53,
  // The point has another number of parameters than the configuration.
  VMRP_ERROR_WRONG_PARAM_COUNT = 54,
  // The point's culprit is NaN or infinite.
  VMRP_ERROR_POINT_NOT_FINITE = 55,
  // The point's culprit is outside its bounds, or off its log scale.
  VMRP_ERROR_POINT_OUT_OF_BOUNDS = 56,
  // The point's culprit is not a multiple of its resolution.
  VMRP_ERROR_POINT_OFF_GRID = 57,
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
  // The snapshot is of a build with another VMRP_MAX_PARAMS.
  VMRP_ERROR_OTHER_CAPACITY = 66,
  // The snapshot is of another method.
  VMRP_ERROR_OTHER_METHOD = 67,
  // One run minimizes and the other maximizes.
  VMRP_ERROR_OTHER_GOAL = 68,
  // The culprit was declared differently, or not at all, when the snapshot was saved.
  VMRP_ERROR_PARAM_CHANGED = 69,
  // The checksum is right, but no tuner could have been in this state.
  VMRP_ERROR_INVALID_STATE = 70,
  // The snapshot has another count of residuals or limits, or another capacity for them.
  VMRP_ERROR_OTHER_READINGS = 71,
  // The snapshot is of format 1, which only Rust programs wrote and only they can open.
  VMRP_ERROR_OLDER_VERSION = 72,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum VmrpError VmrpError;
#else
typedef int32_t VmrpError;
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

// A run, in the storage given to `vmrp_init`.
typedef struct VmrpTuner VmrpTuner;

// One parameter to tune, in your own units.
typedef struct {
  // The first value asked.
  float start;
  // The bounds always hold, so give both: -INFINITY and INFINITY for none.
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
  // Seeks the highest value instead of the lowest. VMRP_MAX_RESIDUALS must be 0.
  bool maximize;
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

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a tuner in `storage`, such as a static `VmrpStorage`, which must then stay in place.
// There is nothing to free.
VmrpError vmrp_init(void *storage, size_t size, VmrpTuner **tuner);

// Starts a new run. If a parameter is wrong, `culprit` gets its index.
VmrpError vmrp_reset(VmrpTuner *tuner, const VmrpConfig *config, size_t *culprit);

// Gives the experiment to run, the same until the next reply; once the run is done, the solution.
// `point` has room for `count` floats, and gets one for each parameter.
VmrpError vmrp_ask(const VmrpTuner *tuner, float *point, size_t count, uint64_t *id);

// Takes the cost of the query `id`. NaN or an infinity means that the experiment failed.
// With residuals or limits, use `vmrp_tell_readings`.
VmrpError vmrp_tell(VmrpTuner *tuner, uint64_t id, float cost);

// Takes all that the experiment of the query `id` gave.
VmrpError vmrp_tell_readings(VmrpTuner *tuner, uint64_t id, const VmrpReadings *readings);

// Takes an experiment that was not asked for, at a `point` of `count` parameters. The open query
// stays open. If a parameter could not have been asked for, `culprit` gets its index.
VmrpError vmrp_tell_at(VmrpTuner *tuner,
                       const float *point,
                       size_t count,
                       const VmrpReadings *readings,
                       size_t *culprit);

// Gives whether the run goes on, or why it stopped.
VmrpError vmrp_status(const VmrpTuner *tuner, VmrpStatus *status);

// Gives the parameters to use, at any time, in the manner of `vmrp_ask`. Their `value` is NaN
// until an experiment has succeeded.
VmrpError vmrp_solution(const VmrpTuner *tuner, float *point, size_t count, float *value);

// Gives the residuals at the solution: NaN while it has no value. `residuals` has room for `count`.
VmrpError vmrp_residuals(const VmrpTuner *tuner, float *residuals, size_t count);

// Gives the limits' readings at the solution, in the manner of `vmrp_residuals`.
VmrpError vmrp_limits(const VmrpTuner *tuner, float *limits, size_t count);

// Gives, for each limit, how much better the cost could be for each unit by which it were eased:
// 0 if it is not in the way, and NaN until the solution meets every limit.
VmrpError vmrp_prices(const VmrpTuner *tuner, float *prices, size_t count);

// Gives the number of replies in this run, failed experiments included.
VmrpError vmrp_evaluations(const VmrpTuner *tuner, uint64_t *evaluations);

// Changes the budget, which counts from the start of the run. 0 for no limit.
VmrpError vmrp_set_budget(VmrpTuner *tuner, uint64_t evaluations);

// Writes the whole run to `bytes`, whose `size` must be at least VMRP_SNAPSHOT_SIZE.
VmrpError vmrp_save(const VmrpTuner *tuner, uint8_t *bytes, size_t size, size_t *written);

// Goes on with a saved run, bit for bit. Call `vmrp_reset` first, with the same parameters and
// counts. If a parameter has changed, `culprit` gets its index.
VmrpError vmrp_restore(VmrpTuner *tuner, const uint8_t *bytes, size_t size, size_t *culprit);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* VMRP_H */
