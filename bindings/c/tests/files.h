// Files, which semihosting gives a board too.
#ifndef FILES_H
#define FILES_H

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

static inline FILE *open_file(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (!file) {
    perror(path);
    exit(EXIT_FAILURE);
  }
  return file;
}

static inline size_t read_file(const char *path, void *buffer, size_t size) {
  FILE *file = open_file(path, "rb");
  size_t length = fread(buffer, 1, size, file);
  fclose(file);
  return length;
}

static inline uint32_t bits_of(float number) {
  uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

#endif
