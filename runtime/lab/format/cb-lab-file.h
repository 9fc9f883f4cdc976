/* The .cblab format. */
#pragma once

#include "runtime/lab/cb-lab.h"

#define CB_LAB_SUFFIX ".cblab"
#define CB_LAB_VERSION 1

/* The elements for marks, by CbMarkKind. */
static const char *const cb_mark_names[CB_N_MARKS] = {"lock", "open", "gap"};

gboolean cb_path_is_lab(const char *path);

/* `name` is for messages. */
CbLab *cb_lab_read(const char *name, GBytes *bytes, GError **error);
CbLab *cb_lab_load(const char *path, GError **error);

GBytes *cb_lab_write(const CbLab *lab);
/* Whether both would be saved alike. */
gboolean cb_lab_equal(const CbLab *a, const CbLab *b);
gboolean cb_lab_save(const CbLab *lab, const char *path, GError **error);
