// Tunes as many parameters as the build has room for.
#include <vmrp.h>

enum { COUNT = VMRP_MAX_PARAMS };

static VmrpStorage storage;

// Stands for your experiment.
static float measure(const float x[COUNT]) {
  float cost = 0.0f;
  for (int i = 0; i < COUNT; i++) cost += (x[i] - 3.0f) * (x[i] - 3.0f);
  return cost;
}

// The tuner keeps no pointer to the declarations, so they may leave the stack.
__attribute__((noinline)) static VmrpError begin(VmrpTuner **tuner) {
  VmrpParam params[COUNT];
  for (int i = 0; i < COUNT; i++) params[i] = (VmrpParam){.start = 1.0f, .lower = 0.0f, .upper = 10.0f};
  const VmrpConfig config = {.params = params, .param_count = COUNT, .budget = 8 * COUNT};
  size_t culprit;
  VmrpError error = vmrp_init(&storage, sizeof storage, tuner);
  return error ? error : vmrp_reset_plain(*tuner, &config, &culprit);
}

int main(void) {
  VmrpTuner *tuner;
  if (begin(&tuner)) return 1;

  VmrpStatus status;
  float x[COUNT], value;
  uint64_t id;
  while (!vmrp_status(tuner, &status) && status == VMRP_STATUS_RUNNING) {
    if (vmrp_ask(tuner, x, COUNT, &id) || vmrp_tell(tuner, id, measure(x))) return 1;
  }
  return vmrp_solution(tuner, x, COUNT, &value) || !(value < 0.01f);
}
