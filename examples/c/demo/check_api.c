// Checks that each setting takes effect, and that each mistake gets its code.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "vmrp.h"

static int failures;

#define EXPECT(condition) \
  ((condition) ? (void)0 : (void)(failures++, printf("line %d: %s\n", __LINE__, #condition)))
#define GIVES(error, call) EXPECT((call) == VMRP_ERROR_##error)
#define WIDE .lower = -100.0f, .upper = 100.0f

// The second is room to misalign the first.
static VmrpStorage storage[2];
static VmrpTuner *tuner;
static VmrpParam params[VMRP_MAX_PARAMS + 1];
static VmrpConfig config;
static uint8_t bytes[VMRP_SNAPSHOT_SIZE];
static float point[VMRP_MAX_PARAMS], value;
static size_t culprit, written;
static uint64_t id, count;

static VmrpError reset(void) { return vmrp_reset(tuner, &config, &culprit); }
static VmrpError restore(size_t size) { return vmrp_restore(tuner, bytes, size, &culprit); }

static VmrpStatus status(void) {
  VmrpStatus status = VMRP_STATUS_OTHER;
  GIVES(NONE, vmrp_status(tuner, &status));
  return status;
}

static void begin(void) {
  for (size_t i = 0; i <= VMRP_MAX_PARAMS; i++) params[i] = (VmrpParam){.start = 1.0f, WIDE};
  config = (VmrpConfig){.params = params, .param_count = 2, .budget = 2000};
  GIVES(NONE, vmrp_init(storage, sizeof *storage, &tuner));
  GIVES(NONE, reset());
}

// Runs to the end on a bowl around 7.25, and returns the longest move of the first parameter.
static float run(float sign) {
  float last = params[0].start, longest = 0.0f;
  GIVES(NONE, reset());
  while (status() == VMRP_STATUS_RUNNING && !failures) {
    GIVES(NONE, vmrp_ask(tuner, point, VMRP_MAX_PARAMS, &id));
    float cost = 0.0f;
    for (size_t i = 0; i < config.param_count; i++) cost += (point[i] - 7.25f) * (point[i] - 7.25f);
    GIVES(NONE, vmrp_tell(tuner, id, sign * cost));
    longest = fmaxf(longest, fabsf(point[0] - last));
    last = point[0];
  }
  GIVES(NONE, vmrp_solution(tuner, point, VMRP_MAX_PARAMS, &value));
  return longest;
}

static void null_pointers(void) {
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
  BAD_CONFIG(INVALID_TARGET, .param_count = 1, .has_target = true, .target = NAN);
  BAD_CONFIG(INVALID_NOISE, .param_count = 1, .noise = -1.0f);
  BAD_CONFIG(INVALID_STALL, .param_count = 1, .on_stall = 99);
  BAD_PARAM(START_NOT_FINITE, .start = NAN, WIDE);
  BAD_PARAM(START_OUT_OF_BOUNDS, .start = 1.0f);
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

static void snapshots(void) {
  memset(bytes, 0xFF, sizeof bytes);
  GIVES(ERASED, restore(sizeof bytes));
  memset(bytes, 'x', sizeof bytes);
  GIVES(NOT_A_SNAPSHOT, restore(sizeof bytes));
  GIVES(NONE, vmrp_save(tuner, bytes, sizeof bytes, &written));
  GIVES(TRUNCATED, restore(written - 1));
  bytes[written / 2] ^= 1;
  GIVES(DAMAGED, restore(written));
  bytes[written / 2] ^= 1;
  GIVES(NONE, restore(written));

  config.maximize = true;
  GIVES(NONE, reset());
  GIVES(OTHER_GOAL, restore(written));
  config.maximize = false;
  config.param_count = 3;
  GIVES(NONE, reset());
  GIVES(PARAM_CHANGED, restore(written));
  EXPECT(culprit == 2);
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
  config.maximize = true;
  EXPECT(run(-1.0f) <= 2.0f);
  EXPECT(status() == VMRP_STATUS_CONVERGED && point[0] == 7.0f && fabsf(point[1] - 7.25f) < 0.1f);
  for (config.on_stall = VMRP_STALL_RESTART; config.on_stall <= VMRP_STALL_TRACK; config.on_stall++) {
    run(-1.0f);
    EXPECT(status() == VMRP_STATUS_BUDGET_SPENT);
  }
}

int main(void) {
  void (*const checks[])(void) = {null_pointers, buffers,   before_reset, wrong_declarations,
                                  replies,       snapshots, settings,     any_number_of_parameters};
  for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
    begin();
    checks[i]();
  }
  printf("%d checks failed\n", failures);
  return failures != 0;
}
