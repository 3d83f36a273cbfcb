// What Sys, Random and Float need from the system and the C library. Strings come back in the text
// buffer, and so does the reason for a failure, which is a result of -1.
#include <dirent.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "runtime.h"
#include "text.h"

long mincc_argument_count(void) { return mincc_argc; }
void mincc_put_argument(long index) { text_add_string(mincc_argv[index]); }

/// Whether the variable is set.
long mincc_put_environment_variable(const char* name) {
  const char* value = mincc_is_system_name(name) ? getenv(name) : NULL;
  if (value) text_add_string(value);
  return value != NULL;
}

double mincc_processor_time(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

long mincc_random_seed(void) {
  long seed = 0;
  if (getrandom(&seed, sizeof seed, 0) == sizeof seed) return seed;
  struct timespec time;
  clock_gettime(CLOCK_REALTIME, &time);
  return time.tv_nsec ^ (time.tv_sec << 30) ^ getpid();
}

long mincc_run_command(const char* command) {
  const int status = mincc_is_system_name(command) ? system(command) : -1;
  if (status < 0) return mincc_system_error(command);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 255;
}

// ---- Files and directories

static long outcome(int succeeded, const char* path) { return succeeded ? 0 : mincc_system_error(path); }

/// 0 for a regular file, 1 for a directory, 2 for anything else.
long mincc_file_kind(const char* path) {
  struct stat facts;
  if (!mincc_is_system_name(path) || stat(path, &facts) < 0) return mincc_system_error(path);
  return S_ISREG(facts.st_mode) ? 0 : S_ISDIR(facts.st_mode) ? 1 : 2;
}

long mincc_remove_file(const char* path) {
  return outcome(mincc_is_system_name(path) && unlink(path) == 0, path);
}
long mincc_remove_directory(const char* path) {
  return outcome(mincc_is_system_name(path) && rmdir(path) == 0, path);
}
long mincc_change_directory(const char* path) {
  return outcome(mincc_is_system_name(path) && chdir(path) == 0, path);
}

long mincc_make_directory(const char* path, long permissions) {
  return outcome(mincc_is_system_name(path) && mkdir(path, (mode_t)permissions) == 0, path);
}

long mincc_rename_file(const char* from, const char* to) {
  return outcome(mincc_is_system_name(from) && mincc_is_system_name(to) && rename(from, to) == 0, NULL);
}

long mincc_put_current_directory(void) {
  char path[PATH_MAX];
  if (!getcwd(path, sizeof path)) return mincc_system_error(NULL);
  text_add_string(path);
  return 0;
}

/// Each name comes after a slash.
long mincc_put_directory_entries(const char* path) {
  DIR* directory = mincc_is_system_name(path) ? opendir(path) : NULL;
  if (!directory) return mincc_system_error(path);
  for (const struct dirent* entry; (entry = readdir(directory));) {
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
    text_add_char('/');
    text_add_string(entry->d_name);
  }
  closedir(directory);
  return 0;
}

// ---- Floats, where the C library's types are not ones that ML passes

double mincc_ldexp(double x, long exponent) {
  return ldexp(x, (int)(exponent > INT_MAX ? INT_MAX : exponent < INT_MIN ? INT_MIN : exponent));
}

long mincc_binary_exponent(double x) {
  int exponent;
  frexp(x, &exponent);
  return exponent;
}

int64_t mincc_single_bits(double x) {
  const float single = (float)x;
  int32_t bits;
  memcpy(&bits, &single, sizeof bits);
  return bits;
}

double mincc_single_of_bits(int64_t wide_bits) {
  const int32_t bits = (int32_t)wide_bits;
  float single;
  memcpy(&single, &bits, sizeof single);
  return single;
}
