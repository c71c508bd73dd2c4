// Checks the calls that tune by comparisons.
#include <string.h>

#include "harness.h"

static VmrpDuelStorage duel_storage;
static VmrpDuel *duel;
static float first[3], second[3];

static VmrpError reset_duel(void) { return vmrp_duel_reset(duel, &config, &culprit); }
static VmrpError ask(void) { return vmrp_duel_ask(duel, first, second, 3, &id); }

static void start(void) {
  params[0] = params[1] = (VmrpParam){.start = 1.0f, .lower = 0.0f, .upper = 10.0f};
  GIVES(NONE, vmrp_duel_init(&duel_storage, sizeof duel_storage, &duel));
  GIVES(NONE, reset_duel());
}

static VmrpStatus duel_status(void) {
  VmrpStatus status = VMRP_STATUS_OTHER;
  GIVES(NONE, vmrp_duel_status(duel, &status));
  return status;
}

// Prefers what is nearer to `centre` until `budget` choices are made, and returns the cost left.
static float choose(float centre, uint64_t budget) {
  GIVES(NONE, vmrp_duel_set_budget(duel, budget));
  while (duel_status() == VMRP_STATUS_RUNNING && !failures) {
    GIVES(NONE, ask());
    bool is_first = bowl(first, 2, &centre) < bowl(second, 2, &centre);
    GIVES(NONE, vmrp_duel_tell(duel, id, is_first ? VMRP_WINNER_FIRST : VMRP_WINNER_SECOND));
  }
  GIVES(NONE, vmrp_duel_solution(duel, point, 2));
  return bowl(point, 2, &centre);
}

static void finds_the_best(void) {
  start();
  first[2] = second[2] = -1.0f;
  EXPECT(choose(4.0f, 80) < 0.2f);
  EXPECT(first[2] == -1.0f && second[2] == -1.0f);
  GIVES(DONE, vmrp_duel_tell(duel, id, VMRP_WINNER_FIRST));
}

static void replies(void) {
  uint64_t choices;
  start();
  GIVES(NONE, ask());
  GIVES(INVALID_WINNER, vmrp_duel_tell(duel, id, 3));
  GIVES(NONE, vmrp_duel_tell(duel, id, VMRP_WINNER_NEITHER));
  GIVES(STALE, vmrp_duel_tell(duel, id, VMRP_WINNER_FIRST));
  GIVES(NONE, vmrp_duel_choices(duel, &choices));
  EXPECT(choices == 1);
}

static void snapshots(void) {
  static uint8_t saved[VMRP_DUEL_SNAPSHOT_SIZE];
  float unbroken[2];
  size_t size;
  start();
  choose(4.0f, 10);
  GIVES(BUFFER_TOO_SMALL, vmrp_duel_save(duel, saved, sizeof saved - 1, &size));
  GIVES(NONE, vmrp_duel_save(duel, saved, sizeof saved, &size));
  choose(4.0f, 20);
  memcpy(unbroken, point, sizeof unbroken);

  config.seed = 9;
  start();
  GIVES(NONE, vmrp_duel_restore(duel, saved, size, &culprit));
  choose(4.0f, 20);
  EXPECT(memcmp(unbroken, point, sizeof unbroken) == 0);

  params[1].upper = 9.0f;
  GIVES(NONE, reset_duel());
  GIVES(PARAM_CHANGED, vmrp_duel_restore(duel, saved, size, &culprit));
  EXPECT(culprit == 1);
  GIVES(OTHER_METHOD, vmrp_restore(tuner, saved, size, &culprit));
}

#define REFUSES(error, ...) \
  GIVES(error, vmrp_duel_reset(duel, &(VmrpConfig){.params = params, .param_count = 2, __VA_ARGS__}, &culprit))

static void wrong_declarations(void) {
  start();
  REFUSES(DUEL_WITH_TARGET, .has_target = true);
  REFUSES(DUEL_WITH_NOISE, .noise = 1.0f);
  REFUSES(DUEL_WITH_TOLERANCE, .tolerance = 1.0f);
  REFUSES(DUEL_WITH_MAXIMIZE, .maximize = true);
  REFUSES(DUEL_WITH_RESTART, .on_stall = VMRP_STALL_RESTART);
  REFUSES(DUEL_WITH_READINGS, .residual_count = 1);
  REFUSES(DUEL_WITH_READINGS, .limit_count = 1);
  REFUSES(NONE, .on_stall = VMRP_STALL_TRACK);
  params[1].max_move = 1.0f;
  GIVES(MAX_MOVE_IN_DUEL, reset_duel());
  EXPECT(culprit == 1);
}

static void wrong_arguments(void) {
  start();
  GIVES(BUFFER_TOO_SMALL, vmrp_duel_init(&duel_storage, sizeof duel_storage / 2, &duel));
  GIVES(BUFFER_TOO_SMALL, vmrp_duel_ask(duel, first, second, 1, &id));
  GIVES(BUFFER_TOO_SMALL, vmrp_duel_solution(duel, point, 1));
  GIVES(NULL_POINTER, vmrp_duel_ask(NULL, first, second, 2, &id));
  GIVES(NULL_POINTER, vmrp_duel_ask(duel, first, NULL, 2, &id));
  GIVES(NULL_POINTER, vmrp_duel_tell(NULL, id, VMRP_WINNER_FIRST));
  GIVES(NULL_POINTER, vmrp_duel_reset(duel, NULL, &culprit));
  GIVES(NULL_POINTER, vmrp_duel_restore(duel, NULL, 1, &culprit));

  GIVES(NONE, vmrp_duel_init(&duel_storage, sizeof duel_storage, &duel));
  EXPECT(duel_status() == VMRP_STATUS_NOT_CONFIGURED);
  GIVES(NOT_CONFIGURED, ask());
  GIVES(NOT_CONFIGURED, vmrp_duel_tell(duel, id, VMRP_WINNER_FIRST));
}

int main(void) {
  return RUN_CHECKS(finds_the_best, replies, snapshots, wrong_declarations, wrong_arguments);
}
