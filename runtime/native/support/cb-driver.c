/* Loads NVIDIA's driver. */
#include "cb-driver.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cb-events.h"

CbDriver cb_driver;

static void *find(void *library, const char *name) {
  void *function = library != NULL ? dlsym(library, name) : NULL;
  if (function == NULL) {
    cb_event("%s", library == NULL ? "no-driver" : "old-driver");
    _exit(1);
  }
  return function;
}

void cb_driver_open(void) {
  void *library = dlopen("libcuda.so.1", RTLD_LAZY);
#define CB_DRIVER_FIND(name, version, parameters) cb_driver.name = find(library, #name version);
  CB_DRIVER_CALLS(CB_DRIVER_FIND)
  cb_driver_require(cb_driver.cuInit(0));
}

/* A cluster says which GPUs are ours through the same variable, so choose among those. */
static void hide_other_devices(const char *chosen) {
  const char *visible = getenv("CUDA_VISIBLE_DEVICES");
  for (long skip = strtol(chosen, NULL, 10); visible != NULL && skip > 0; skip--) {
    const char *comma = strchr(visible, ',');
    visible = comma != NULL ? comma + 1 : "";
  }
  const char *list = visible != NULL ? visible : chosen;
  char first[128];
  snprintf(first, sizeof first, "%.*s", (int)strcspn(list, ","), list);
  setenv("CUDA_VISIBLE_DEVICES", first, 1);
}

void cb_driver_choose(void) {
  const char *chosen = getenv("CB_DEVICE");
  hide_other_devices(chosen != NULL ? chosen : "0");
  setenv("CUDA_MODULE_LOADING", "EAGER", 1); /* or a first launch would pay for it */
}

void cb_driver_require(int error) {
  if (error == 0)
    return;
  cb_event("no-gpu\t%s", cb_driver_explain(error));
  _exit(1);
}

int cb_driver_attribute(int device, int attribute) {
  int value = 0;
  cb_driver.cuDeviceGetAttribute(&value, attribute, device);
  return value;
}

const char *cb_driver_explain(int error) {
  const char *text = NULL;
  cb_driver.cuGetErrorString(error, &text);
  return text != NULL ? text : "unrecognized error code";
}
