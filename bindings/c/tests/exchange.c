// The C side of peer/src/exchange.rs. It saves a job for Rust, and goes on with Rust's snapshot.
#include "files.h"
#include "jobs.h"

// As in peer/src/transcript.rs.
enum { SAVED_AT = 12, LAST = 90 };

static const Job *job;
static FILE *transcript;

static void print(const char *name, const float *values, size_t count) {
  fputs(name, transcript);
  for (size_t i = 0; i < count; i++) fprintf(transcript, " %08" PRIx32, bits_of(values[i]));
  fputc('\n', transcript);
}

#define PRINT_NUMBER(name) (GIVES(NONE, vmrp_##name(tuner, &value)), print(#name, &value, 1))
#define PRINT_ARRAY(name, count) \
  (GIVES(NONE, vmrp_##name(tuner, point, count)), print(#name, point, count))

static void print_results(void) {
  static char report[2048];
  float metric[JOB_PARAMS * JOB_PARAMS];
  fprintf(transcript, "status %s\n", vmrp_status_text(status()));
  GIVES(NONE, vmrp_solution(tuner, point, JOB_PARAMS, &value));
  print("solution", point, JOB_PARAMS);
  print("value", &value, 1);
  PRINT_NUMBER(std_error);
  GIVES(NONE, vmrp_best_sample(tuner, point, JOB_PARAMS, &value));
  print("best", point, JOB_PARAMS);
  print("best_value", &value, 1);
  PRINT_NUMBER(noise);
  PRINT_ARRAY(residuals, job->residual_count);
  PRINT_ARRAY(limits, job->limit_count);
  PRINT_ARRAY(prices, job->limit_count);
  PRINT_ARRAY(sensitivity, JOB_PARAMS);
  GIVES(NONE, vmrp_metric(tuner, metric, JOB_PARAMS * JOB_PARAMS));
  for (size_t i = 0; i < JOB_PARAMS; i++) print("metric", metric + i * JOB_PARAMS, JOB_PARAMS);
  GIVES(NONE, vmrp_report(tuner, report, sizeof report, &written));
  fprintf(transcript, "%s\n", report);
#ifndef VMRP_LEAN
  float prediction[2];
  PRINT_ARRAY(uncertainty, JOB_PARAMS);
  PRINT_NUMBER(remaining_gain);
  GIVES(NONE, vmrp_solution(tuner, point, JOB_PARAMS, &value));
  GIVES(NONE, vmrp_predict(tuner, point, JOB_PARAMS, &prediction[0], &prediction[1]));
  print("prediction", prediction, 2);
#endif
}

static void save_for_rust(void) {
  // A tuner never uses an id again, so only a new one has Rust's.
  GIVES(NONE, vmrp_init(storage, sizeof *storage, &tuner));
  config = job_config(job);
  GIVES(NONE, reset());
  while (evaluations() < SAVED_AT && !failures) {
    GIVES(NONE, vmrp_ask(tuner, point, JOB_PARAMS, &id));
    GIVES(NONE, job_reply(job, tuner, id, point));
  }
  GIVES(NONE, vmrp_save(tuner, bytes, sizeof bytes, &written));
  FILE *file = open_file("from-c.bin", "wb");
  EXPECT(fwrite(bytes, 1, written, file) == written);
  fclose(file);
}

static void go_on_from_rust(void) {
  config = job_config(job);
  config.seed = 0;
  GIVES(NONE, reset());
  GIVES(NONE, restore(read_file("from-rust.bin", bytes, sizeof bytes)));
  transcript = open_file("transcript.txt", "wb");
  while (status() == VMRP_STATUS_RUNNING && evaluations() < LAST && !failures) {
    VmrpPurpose purpose;
    GIVES(NONE, vmrp_ask(tuner, point, JOB_PARAMS, &id));
    GIVES(NONE, vmrp_purpose(tuner, &purpose));
    fprintf(transcript, "id %lu, %s\n", (unsigned long)id, vmrp_purpose_text(purpose));
    print("query", point, JOB_PARAMS);
    GIVES(NONE, job_reply(job, tuner, id, point));
  }
  print_results();
  fclose(transcript);
}

int main(void) {
  char name[32] = {0};
  read_file("job.txt", name, sizeof name - 1);
  for (job = JOBS; job < JOBS_END; job++) {
    if (strcmp(job->name, name) == 0) return RUN_CHECKS(save_for_rust, go_on_from_rust);
  }
  return EXIT_FAILURE;
}
