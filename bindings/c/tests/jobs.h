// Runs that are saved and opened elsewhere. The fixtures hold them, so they must not change.
// peer/src/jobs.rs has the same in Rust.
#ifndef JOBS_H
#define JOBS_H

#include <math.h>

#include "vmrp.h"

enum { JOB_PARAMS = 4, JOB_RESIDUALS = 3 };

typedef struct {
  const char *name;
  size_t residual_count, limit_count;
  float noise;
  bool maximize;
} Job;

static const Job JOBS[] = {
    {"exact", 0, 0, 0.0f, false},
    {"noisy", 0, 0, 0.01f, false},
    {"peak", 0, 0, 0.0f, true},
    {"limit", 0, 1, 0.0f, false},
    {"fit", JOB_RESIDUALS, 0, 0.0f, false},
    {"noisy-fit-limit", JOB_RESIDUALS, 1, 0.01f, false},
};
static const Job *const JOBS_END = JOBS + sizeof JOBS / sizeof *JOBS;

static const VmrpParam PARAMS_OF_JOBS[JOB_PARAMS] = {
    {.start = 0.5f, .lower = -4.0f, .upper = 4.0f, .step = 0.5f},
    {.start = 0.0f, .fixed = true},
    {.start = 1.0f, .lower = -INFINITY, .upper = INFINITY, .log_scale = true},
    {.start = 2.0f, .lower = 0.0f, .upper = 20.0f, .resolution = 0.25f},
};

static inline bool job_fits(const Job *job) {
  return job->residual_count <= VMRP_MAX_RESIDUALS && job->limit_count <= VMRP_MAX_LIMITS;
}

static inline VmrpConfig job_config(const Job *job) {
  return (VmrpConfig){.params = PARAMS_OF_JOBS,
                      .param_count = JOB_PARAMS,
                      .residual_count = job->residual_count,
                      .limit_count = job->limit_count,
                      .seed = 7,
                      .budget = 400,
                      .maximize = job->maximize};
}

// The total is least at (2, 0, 3, 5), where it is 0. The limit holds the first parameter to 1.5.
static inline VmrpError job_reply(const Job *job, VmrpTuner *tuner, uint64_t id, const float *x) {
  uint64_t count;
  VmrpError error = vmrp_evaluations(tuner, &count);
  if (error) return error;
  uint32_t hash = (uint32_t)count * 0x9e3779b9u;
  hash = (hash ^ (hash >> 16)) * 0x85ebca6bu;
  float noise = job->noise * ((float)(hash >> 24) / 128.0f - 1.0f);

  float errors[JOB_RESIDUALS] = {x[0] - 2.0f, x[0] * x[2] - 6.0f, x[3] - x[2] - 2.0f};
  float squares = errors[0] * errors[0] + errors[1] * errors[1] + errors[2] * errors[2];
  float cost = (job->residual_count ? 0.0f : squares) + noise, limit = x[0] - 1.5f;
  VmrpReadings readings = {job->maximize ? -cost : cost, errors, job->residual_count, &limit,
                           job->limit_count};
  return vmrp_tell_readings(tuner, id, &readings);
}

#endif
