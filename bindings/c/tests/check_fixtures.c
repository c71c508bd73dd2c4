// Opens the snapshots that releases 0.1 and 0.2 wrote. Beside each is what that release said of the
// run. They are frozen.
#include "files.h"
#include "jobs.h"

static const char *const RELEASES[] = {FIXTURES};
static const char *release;

static const char *path_of(const Job *job, const char *extension) {
  static char path[1024];
  snprintf(path, sizeof path, "%s-%s.%s", release, job->name, extension);
  return path;
}

// Those releases could not maximize in a build with residuals.
static bool was_saved(const Job *job) {
  return job_fits(job) && !(job->maximize && VMRP_MAX_RESIDUALS > 0);
}

static size_t load(const Job *job) {
  config = job_config(job);
  GIVES(NONE, reset());
  return read_file(path_of(job, "bin"), bytes, sizeof bytes);
}

#define POINT " %08" PRIx32 " %08" PRIx32 " %08" PRIx32 " %08" PRIx32 "\n"
#define BITS(x) bits_of(x[0]), bits_of(x[1]), bits_of(x[2]), bits_of(x[3])

static void expect_saved_state(const Job *job) {
  char saved[256] = {0}, opened[256];
  float query[JOB_PARAMS];
  read_file(path_of(job, "txt"), saved, sizeof saved - 1);
  GIVES(NONE, vmrp_ask(tuner, query, JOB_PARAMS, &id));
  GIVES(NONE, vmrp_solution(tuner, point, JOB_PARAMS, &value));
  snprintf(opened, sizeof opened,
           "evaluations %lu\nid %lu\nquery" POINT "solution" POINT "value %08" PRIx32 "\n",
           (unsigned long)evaluations(), (unsigned long)id, BITS(query), BITS(point), bits_of(value));
  EXPECT(strcmp(opened, saved) == 0);
}

static void open_and_go_on(void) {
  for (const Job *job = JOBS; job < JOBS_END; job++) {
    if (!was_saved(job)) continue;
    GIVES(NONE, restore(load(job)));
    expect_saved_state(job);
    GIVES(NONE, vmrp_save(tuner, bytes, sizeof bytes, &written));
    GIVES(NONE, reset());
    GIVES(NONE, vmrp_restore_current(tuner, bytes, written, &culprit));
    while (status() == VMRP_STATUS_RUNNING && !failures) {
      GIVES(NONE, vmrp_ask(tuner, point, JOB_PARAMS, &id));
      GIVES(NONE, job_reply(job, tuner, id, point));
    }
    GIVES(NONE, vmrp_solution(tuner, point, JOB_PARAMS, &value));
    printf("%s: %g after %lu evaluations\n", job->name, value, (unsigned long)evaluations());
    // Each was saved at least 0.39 above the least total.
    EXPECT(fabsf(value) < (job->limit_count ? 0.25f : 0.0f) + 0.1f);
  }
}

static void carry_over(void) {
  GIVES(NONE, vmrp_carry_over(tuner, bytes, load(JOBS)));
  expect_saved_state(JOBS);
}

static void refusals(void) {
  size_t size = load(JOBS);
  GIVES(OLDER_VERSION, vmrp_restore_current(tuner, bytes, size, &culprit));
  GIVES(TRUNCATED, restore(size / 2));
  if (VMRP_MAX_LIMITS > 0) {
    config.limit_count = 1;
    GIVES(NONE, reset());
    GIVES(OTHER_READINGS, restore(size));
    GIVES(OTHER_READINGS, vmrp_carry_over(tuner, bytes, size));
  }
  EXPECT(evaluations() == 0);
}

int main(void) {
  int failed = 0;
  for (size_t i = 0; i < sizeof RELEASES / sizeof *RELEASES; i++) {
    puts(release = RELEASES[i]);
    failed |= RUN_CHECKS(open_and_go_on, carry_over, refusals);
  }
  return failed;
}
