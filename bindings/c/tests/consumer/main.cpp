#include <vmrp.h>

#include <string>

int main() {
  static VmrpStorage storage;
  VmrpTuner *tuner;
  VmrpStatus status;
  return vmrp_init(&storage, sizeof storage, &tuner) || vmrp_status(tuner, &status) ||
         std::string(vmrp_status_text(status)) != "not configured";
}
