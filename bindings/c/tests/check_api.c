// Checks that each setting takes effect, and that each mistake gets its code.
#include <math.h>
#include <string.h>

#include "harness.h"

// Runs to the end on a bowl around 7.25, and returns the longest move of the first parameter.
static float run(float sign) {
  float last = params[0].start, longest = 0.0f;
  GIVES(NONE, reset());
  while (status() == VMRP_STATUS_RUNNING && !failures) {
    GIVES(NONE, vmrp_ask(tuner, point, VMRP_MAX_PARAMS, &id));
    GIVES(NONE, vmrp_tell(tuner, id, sign * bowl(point, config.param_count, &(float){7.25f})));
    longest = fmaxf(longest, fabsf(point[0] - last));
    last = point[0];
  }
  GIVES(NONE, vmrp_solution(tuner, point, VMRP_MAX_PARAMS, &value));
  return longest;
}

static void null_pointers(void) {
  uint64_t count;
  GIVES(NULL_POINTER, vmrp_init(NULL, sizeof *storage, &tuner));
  GIVES(NULL_POINTER, vmrp_init(storage, sizeof *storage, NULL));
  GIVES(NULL_POINTER, vmrp_reset(NULL, &config, &culprit));
  GIVES(NULL_POINTER, vmrp_reset(tuner, NULL, &culprit));
  GIVES(NULL_POINTER, vmrp_reset(tuner, &config, NULL));
  GIVES(NULL_POINTER, vmrp_reset(tuner, &(VmrpConfig){.param_count = 1}, &culprit));
  GIVES(NULL_POINTER, vmrp_ask(NULL, point, 2, &id));
  GIVES(NULL_POINTER, vmrp_ask(tuner, NULL, 2, &id));
  GIVES(NULL_POINTER, vmrp_ask(tuner, point, 2, NULL));
  GIVES(NULL_POINTER, vmrp_tell(NULL, id, 0.0f));
  GIVES(NULL_POINTER, vmrp_status(NULL, &(VmrpStatus){0}));
  GIVES(NULL_POINTER, vmrp_status(tuner, NULL));
  GIVES(NULL_POINTER, vmrp_solution(NULL, point, 2, &value));
  GIVES(NULL_POINTER, vmrp_solution(tuner, NULL, 2, &value));
  GIVES(NULL_POINTER, vmrp_solution(tuner, point, 2, NULL));
  GIVES(NULL_POINTER, vmrp_evaluations(NULL, &count));
  GIVES(NULL_POINTER, vmrp_evaluations(tuner, NULL));
  GIVES(NULL_POINTER, vmrp_set_budget(NULL, 1));
  GIVES(NULL_POINTER, vmrp_save(NULL, bytes, sizeof bytes, &written));
  GIVES(NULL_POINTER, vmrp_save(tuner, NULL, sizeof bytes, &written));
  GIVES(NULL_POINTER, vmrp_save(tuner, bytes, sizeof bytes, NULL));
  GIVES(NULL_POINTER, vmrp_restore(NULL, bytes, sizeof bytes, &culprit));
  GIVES(NULL_POINTER, vmrp_restore(tuner, NULL, sizeof bytes, &culprit));
  GIVES(NULL_POINTER, vmrp_restore(tuner, bytes, sizeof bytes, NULL));
  EXPECT(status() == VMRP_STATUS_RUNNING);
}

// The other calls share their checks with those above.
#define NEEDS_A_TUNER(call, ...) GIVES(NULL_POINTER, call(NULL, __VA_ARGS__))

static void null_tuners(void) {
  NEEDS_A_TUNER(vmrp_reconfigure, &config, &culprit);
  NEEDS_A_TUNER(vmrp_run, bowl, &value);
  NEEDS_A_TUNER(vmrp_open_query, 0, point, 2, &id, &(VmrpPurpose){0});
  NEEDS_A_TUNER(vmrp_start, point, 2, &value);
  NEEDS_A_TUNER(vmrp_metric, point, VMRP_MAX_PARAMS);
  NEEDS_A_TUNER(vmrp_report, (char *)bytes, sizeof bytes, &written);
  NEEDS_A_TUNER(vmrp_findings, &(VmrpFinding){0}, 1, &written);
#ifndef VMRP_HAS_RESIDUALS
  NEEDS_A_TUNER(vmrp_set_metric, point, 1);
#endif
#ifndef VMRP_LEAN
  NEEDS_A_TUNER(vmrp_ask_another, point, 2, &id, &(VmrpPurpose){0});
  NEEDS_A_TUNER(vmrp_withdraw, id);
  NEEDS_A_TUNER(vmrp_predict, point, 2, &value, &(float){0});
#endif
}

static void buffers(void) {
  GIVES(BUFFER_TOO_SMALL, vmrp_init(storage, sizeof *storage / 2, &tuner));
  GIVES(MISALIGNED, vmrp_init((char *)storage + 1, sizeof *storage, &tuner));
  GIVES(BUFFER_TOO_SMALL, vmrp_ask(tuner, point, 1, &id));
  GIVES(BUFFER_TOO_SMALL, vmrp_solution(tuner, point, 1, &value));
  GIVES(BUFFER_TOO_SMALL, vmrp_save(tuner, bytes, sizeof bytes - 1, &written));
  float roomy[3] = {-1.0f, -1.0f, -1.0f};
  GIVES(NONE, vmrp_solution(tuner, roomy, 3, &value));
  EXPECT(roomy[1] == 1.0f && roomy[2] == -1.0f && isnan(value));
}

static void before_reset(void) {
  GIVES(NONE, vmrp_init(storage, sizeof *storage, &tuner));
  EXPECT(status() == VMRP_STATUS_NOT_CONFIGURED);
  GIVES(NOT_CONFIGURED, vmrp_ask(tuner, point, 2, &id));
  GIVES(NOT_CONFIGURED, vmrp_tell(tuner, id, 0.0f));
  GIVES(NOT_CONFIGURED, vmrp_solution(tuner, point, 2, &value));
  GIVES(NOT_CONFIGURED, vmrp_set_budget(tuner, 1));
  GIVES(NOT_CONFIGURED, vmrp_save(tuner, bytes, sizeof bytes, &written));
  GIVES(NOT_CONFIGURED, restore(sizeof bytes));
}

#define BAD_CONFIG(error, ...) \
  GIVES(error, vmrp_reset(tuner, &(VmrpConfig){.params = params, __VA_ARGS__}, &culprit))
#define BAD_PARAM(error, ...) \
  (params[1] = (VmrpParam){__VA_ARGS__}, culprit = 0, GIVES(error, reset()), EXPECT(culprit == 1))

static void wrong_declarations(void) {
  BAD_CONFIG(NO_PARAMS, .param_count = 0);
  BAD_CONFIG(TOO_MANY_PARAMS, .param_count = VMRP_MAX_PARAMS + 1);
  BAD_CONFIG(TOO_MANY_RESIDUALS, .param_count = 1, .residual_count = VMRP_MAX_RESIDUALS + 1);
  BAD_CONFIG(TOO_MANY_LIMITS, .param_count = 1, .limit_count = VMRP_MAX_LIMITS + 1);
  BAD_CONFIG(INVALID_TARGET, .param_count = 1, .has_target = true, .target = NAN);
  BAD_CONFIG(INVALID_NOISE, .param_count = 1, .noise = -1.0f);
  BAD_CONFIG(INVALID_STALL, .param_count = 1, .on_stall = 99);
#ifdef VMRP_LEAN
  BAD_CONFIG(TOLERANCE_WITH_LEAN, .param_count = 1, .tolerance = 1.0f);
#endif
  BAD_PARAM(START_NOT_FINITE, .start = NAN, WIDE);
  BAD_PARAM(START_OUT_OF_BOUNDS, .start = 101.0f, WIDE);
  BAD_PARAM(START_OFF_GRID, .start = 0.5f, WIDE, .resolution = 1.0f);
  BAD_PARAM(INVALID_STEP, WIDE, .step = -1.0f);
  BAD_PARAM(INVALID_BOUNDS, .lower = 1.0f, .upper = -1.0f);
  BAD_PARAM(LOG_SCALE_REACHES_ZERO, .start = 1.0f, WIDE, .log_scale = true);
  BAD_PARAM(INVALID_RESOLUTION, WIDE, .resolution = -1.0f);
  BAD_PARAM(INVALID_MAX_MOVE, WIDE, .max_move = -1.0f);
  BAD_PARAM(MAX_MOVE_TOO_SMALL, WIDE, .resolution = 1.0f, .max_move = 0.5f);
  // The run of two parameters goes on.
  GIVES(BUFFER_TOO_SMALL, vmrp_ask(tuner, point, 1, &id));
}

static void plain_parameters(void) {
  const VmrpParam refined[] = {{.start = 1.0f, .lower = 0.5f, .upper = 2.0f, .log_scale = true},
                               {WIDE, .resolution = 1.0f},
                               {WIDE, .max_move = 1.0f}};
  params[0].upper = params[1].upper = 5.0f;
  GIVES(NONE, vmrp_reset_plain(tuner, &config, &culprit));
  for (size_t i = 0; i < sizeof refined / sizeof *refined; i++) {
    params[1] = refined[i];
    culprit = 0;
    GIVES(NOT_PLAIN, vmrp_reset_plain(tuner, &config, &culprit));
    EXPECT(culprit == 1);
  }
  run_to(7.25f);
  EXPECT(is_solution_near(5.0f));
}

static void bounds_left_out(void) {
  BAD_PARAM(BOUNDS_MISSING, .start = 0.0f);
  BAD_PARAM(BOUNDS_MISSING, .start = 1.0f, .step = 0.5f);
  for (float start = 0.0f; start <= 3.0f; start += 3.0f) {
    params[1] = (VmrpParam){.start = start, .fixed = true};
    run(1.0f);
    EXPECT(fabsf(point[0] - 7.25f) < 0.1f && point[1] == start);
  }
}

static void replies(void) {
  GIVES(NONE, vmrp_ask(tuner, point, 2, &id));
  GIVES(NONE, vmrp_tell(tuner, id, 1.0f));
  GIVES(STALE, vmrp_tell(tuner, id, 1.0f));
  GIVES(NONE, vmrp_set_budget(tuner, 1));
  EXPECT(status() == VMRP_STATUS_BUDGET_SPENT);
  GIVES(DONE, vmrp_tell(tuner, id, 1.0f));
  GIVES(NONE, vmrp_set_budget(tuner, 0));
  EXPECT(status() == VMRP_STATUS_RUNNING);
}

static void start(void) {
  GIVES(NONE, vmrp_start(tuner, point, 2, &value));
  EXPECT(point[1] == 1.0f && isnan(value));
  run_to(3.0f);
  GIVES(NONE, vmrp_start(tuner, point, 2, &value));
  EXPECT(point[1] == 1.0f && value == 8.0f);
}

static void snapshots(void) {
  memset(bytes, 0xFF, sizeof bytes);
  GIVES(ERASED, restore(sizeof bytes));
  memset(bytes, 'x', sizeof bytes);
  GIVES(NOT_A_SNAPSHOT, restore(sizeof bytes));
  GIVES(NONE, vmrp_save(tuner, bytes, sizeof bytes, &written));
  GIVES(TRUNCATED, restore(written / 2));
  GIVES(TRUNCATED, restore(10));
  bytes[1] ^= 1;
  GIVES(NOT_A_SNAPSHOT, restore(written));
  bytes[1] ^= 1;
  bytes[written / 2] ^= 1;
  GIVES(DAMAGED, restore(written));
  bytes[written / 2] ^= 1;
  GIVES(NONE, restore(written));

  config.param_count = 3;
  GIVES(NONE, reset());
  GIVES(PARAM_CHANGED, restore(written));
  EXPECT(culprit == 2);
}

static void maximizing(void) {
  GIVES(NONE, vmrp_save(tuner, bytes, sizeof bytes, &written));
  config.maximize = true;
  if (VMRP_MAX_RESIDUALS > 0) {
    BAD_CONFIG(MAXIMIZE_WITH_RESIDUALS, .param_count = 1, .residual_count = 1, .maximize = true);
  }
  run(-1.0f);
  EXPECT(fabsf(point[0] - 7.25f) < 0.1f);
  GIVES(OTHER_GOAL, restore(written));
}

static void unasked_points(void) {
  const VmrpReadings best = {.cost = 0.0f};
  params[1].resolution = 1.0f;
  GIVES(NONE, reset());
  GIVES(NULL_POINTER, vmrp_tell_at(NULL, point, 2, &best, &culprit));
  GIVES(NULL_POINTER, vmrp_tell_at(tuner, NULL, 2, &best, &culprit));
  GIVES(NULL_POINTER, vmrp_tell_at(tuner, point, 2, NULL, &culprit));
  GIVES(NULL_POINTER, vmrp_tell_at(tuner, point, 2, &best, NULL));
  GIVES(WRONG_PARAM_COUNT, vmrp_tell_at(tuner, point, 1, &best, &culprit));
  GIVES(POINT_NOT_FINITE, vmrp_tell_at(tuner, (float[]){0.0f, NAN}, 2, &best, &culprit));
  EXPECT(culprit == 1);
  GIVES(POINT_OUT_OF_BOUNDS, vmrp_tell_at(tuner, (float[]){101.0f, 0.0f}, 2, &best, &culprit));
  EXPECT(culprit == 0);
  GIVES(POINT_OFF_GRID, vmrp_tell_at(tuner, (float[]){0.0f, 0.5f}, 2, &best, &culprit));
  EXPECT(culprit == 1);

  // A pit in a plain, which no search would find.
  GIVES(NONE, vmrp_tell_at(tuner, (float[]){31.5f, -17.0f}, 2, &best, &culprit));
  while (status() == VMRP_STATUS_RUNNING && !failures) {
    GIVES(NONE, vmrp_ask(tuner, point, 2, &id));
    GIVES(NONE, vmrp_tell(tuner, id, fminf(fabsf(point[0] - 31.5f) + fabsf(point[1] + 17.0f), 0.5f)));
  }
  GIVES(NONE, vmrp_solution(tuner, point, 2, &value));
  EXPECT(value < 0.01f);
}

static void any_number_of_parameters(void) {
  config.has_target = true;
  config.target = 1e-2f;
  for (config.param_count = 1; config.param_count <= VMRP_MAX_PARAMS; config.param_count++) {
    run(1.0f);
    EXPECT(status() == VMRP_STATUS_TARGET_REACHED);
    EXPECT(fabsf(point[config.param_count - 1] - 7.25f) <= 0.1f);
  }
}

static void settings(void) {
  params[0] = (VmrpParam){.start = 1.0f, WIDE, .resolution = 1.0f, .max_move = 2.0f};
  params[1] = (VmrpParam){.start = 1.0f, .lower = -INFINITY, .upper = INFINITY, .log_scale = true};
  EXPECT(run(1.0f) <= 2.0f);
  EXPECT(status() == VMRP_STATUS_CONVERGED && point[0] == 7.0f && fabsf(point[1] - 7.25f) < 0.1f);
  for (config.on_stall = VMRP_STALL_RESTART; config.on_stall <= VMRP_STALL_TRACK; config.on_stall++) {
    run(1.0f);
    EXPECT(status() == VMRP_STATUS_BUDGET_SPENT);
  }
}

int main(void) {
  return RUN_CHECKS(null_pointers, null_tuners, buffers, bounds_left_out, before_reset,
                    wrong_declarations, replies, start, snapshots, settings, maximizing,
                    unasked_points, any_number_of_parameters, plain_parameters);
}
