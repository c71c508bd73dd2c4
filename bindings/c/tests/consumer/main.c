#include <math.h>
#include <vmrp.h>

uint32_t neighbour_divide(uint32_t dividend, uint32_t divisor);

static float cost(const float *point, size_t count, void *context) {
  return fabsf(sqrtf(point[count - 1]) - *(const float *)context);
}

int main(void) {
  static VmrpStorage storage;
  const VmrpParam param = {.start = 1.0f, .lower = 0.0f, .upper = 20.0f};
  const VmrpConfig config = {.params = &param, .param_count = 1, .budget = 100};
  VmrpTuner *tuner;
  size_t culprit;
  float root = (float)neighbour_divide(6, 2), best, value;
  return vmrp_init(&storage, sizeof storage, &tuner) || vmrp_reset(tuner, &config, &culprit) ||
         vmrp_run(tuner, cost, &root) || vmrp_solution(tuner, &best, 1, &value) ||
         !(fabsf(best - 9.0f) < 0.01f) || neighbour_divide(1, 0) != 0;
}
