// The common helpers of the toolkit's samples: helper_cuda.h and its kin.
#pragma once
#include <cassert>
#include <iostream>

// Generated code checks every call and launch.
#define checkCudaErrors(...) (__VA_ARGS__)
#define getLastCudaError(message) ((void)0)

#define EXIT_WAIVED 2
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

inline int gpuGetMaxGflopsDeviceId() { return 0; }

// The text after the name of the last option such as -name or --name=value, or NULL.
inline const char *find_option(int argc, const char **argv, const char *name) {
  const char *found = NULL;
  size_t length = strlen(name);
  for (int i = 1; i < argc; i++) {
    const char *option = argv[i];
    while (*option == '-')
      option++;
    if (strncmp(option, name, length) == 0 && (option[length] == '=' || option[length] == '\0'))
      found = option + length;
  }
  return found;
}

inline bool checkCmdLineFlag(int argc, const char **argv, const char *name) {
  return find_option(argc, argv, name) != NULL;
}

inline int getCmdLineArgumentInt(int argc, const char **argv, const char *name) {
  const char *rest = find_option(argc, argv, name);
  return rest != NULL && *rest == '=' ? atoi(rest + 1) : 0;
}

inline float getCmdLineArgumentFloat(int argc, const char **argv, const char *name) {
  const char *rest = find_option(argc, argv, name);
  return rest != NULL && *rest == '=' ? atof(rest + 1) : 0;
}

inline int findCudaDevice(int argc, const char **argv) {
  int device = getCmdLineArgumentInt(argc, argv, "device");
  cudaDeviceProp properties;
  cudaSetDevice(device);
  cudaGetDeviceProperties(&properties, device);
  printf("GPU Device %d: \"%s\" with compute capability %d.%d\n\n", device, properties.name,
         properties.major, properties.minor);
  return device;
}

struct StopWatchInterface {
  long long started, total;
  int rounds;
  bool running;
};

inline void sdkCreateTimer(StopWatchInterface **timer) {
  *timer = (StopWatchInterface *)calloc(1, sizeof(StopWatchInterface));
}

inline void sdkDeleteTimer(StopWatchInterface **timer) { free(*timer); }

inline void sdkStartTimer(StopWatchInterface **timer) {
  (*timer)->running = true;
  (*timer)->started = clock_nanoseconds();
}

inline void sdkStopTimer(StopWatchInterface **timer) {
  (*timer)->total += clock_nanoseconds() - (*timer)->started;
  (*timer)->rounds++;
  (*timer)->running = false;
}

inline void sdkResetTimer(StopWatchInterface **timer) {
  (*timer)->total = 0;
  (*timer)->rounds = 0;
  (*timer)->started = clock_nanoseconds();
}

inline float sdkGetTimerValue(StopWatchInterface **timer) {
  long long current = (*timer)->running ? clock_nanoseconds() - (*timer)->started : 0;
  return ((*timer)->total + current) / 1e6;
}

inline float sdkGetAverageTimerValue(StopWatchInterface **timer) {
  int rounds = (*timer)->rounds;
  return rounds > 0 ? (*timer)->total / 1e6 / rounds : 0;
}
