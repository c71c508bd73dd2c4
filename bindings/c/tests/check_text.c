// Checks the version, the words for the codes, and the report.
#include <string.h>

#include "harness.h"

static void version(void) {
  char numbers[32];
  snprintf(numbers, sizeof numbers, "%d.%d.%d", VMRP_VERSION_MAJOR, VMRP_VERSION_MINOR,
           VMRP_VERSION_PATCH);
  EXPECT(strcmp(vmrp_version(), VMRP_VERSION) == 0);
  EXPECT(strcmp(vmrp_version(), numbers) == 0);
  EXPECT(strcmp(vmrp_version(), PACKAGE_VERSION) == 0);
}

static void words(void) {
  const char *(*const texts[])(int32_t) = {vmrp_error_text, vmrp_status_text, vmrp_purpose_text,
                                           vmrp_finding_text};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    const char *unknown = texts[i](INT32_MIN);
    EXPECT(strcmp(unknown, "an unknown code") == 0 && strcmp(texts[i](0), unknown) != 0);
    for (int32_t code = -1; code < 100; code++) {
      if (strcmp(texts[i](code), unknown) == 0) continue;
      for (int32_t other = -1; other < code; other++) EXPECT(strcmp(texts[i](code), texts[i](other)));
    }
  }
  EXPECT(strstr(vmrp_error_text(VMRP_ERROR_BOUNDS_MISSING), "bounds are missing"));
}

static void report_cut_to_fit(void) {
  static char whole[2048], cut[2048];
  size_t length;
  run_to(7.25f);
  GIVES(NULL_POINTER, vmrp_report(tuner, NULL, 1, &length));
  GIVES(NULL_POINTER, vmrp_report(tuner, whole, 1, NULL));
  GIVES(BUFFER_TOO_SMALL, vmrp_report(tuner, whole, 0, &length));
  GIVES(NONE, vmrp_report(tuner, whole, sizeof whole, &length));
  EXPECT(length == strlen(whole) && strstr(whole, "converged"));

  for (size_t size = 1; size <= length + 1 && !failures; size++) {
    memset(cut, '#', sizeof cut - 1);
    GIVES(NONE, vmrp_report(tuner, cut, size, &written));
    EXPECT(written == length && strlen(cut) == size - 1 && cut[size] == '#');
    EXPECT(memcmp(cut, whole, size - 1) == 0);
  }
}

static void findings(void) {
  VmrpFinding found[2] = {{VMRP_FINDING_KIND_OTHER, 0}, {VMRP_FINDING_KIND_OTHER, 0}};
  size_t count;
  params[1].upper = 5.0f;
  GIVES(NONE, reset());
  run_to(7.25f);
  GIVES(NULL_POINTER, vmrp_findings(tuner, NULL, 2, &count));
  GIVES(NULL_POINTER, vmrp_findings(tuner, found, 2, NULL));
  GIVES(NONE, vmrp_findings(tuner, found, 0, &count));
  EXPECT(count == 1 && found[0].kind == VMRP_FINDING_KIND_OTHER);
  // Padding is fixed and has no effect, but is no finding.
  GIVES(NONE, vmrp_findings(tuner, found, 2, &count));
  EXPECT(count == 1 && found[0].kind == VMRP_FINDING_KIND_ON_BOUND && found[0].index == 1);
  EXPECT(found[1].kind == VMRP_FINDING_KIND_OTHER);
}

int main(void) { return RUN_CHECKS(version, words, report_cut_to_fit, findings); }
