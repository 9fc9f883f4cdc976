/* NVRTC reads no other letters than ASCII's, nor does nvcc in the name of a kernel. */
#pragma once

#include <glib.h>

/* A C name that starts with a letter. Latin, Greek and Cyrillic letters are transliterated, and
 * others are given by number: 合計 is u5408u8a08. */
char *cb_name_to_ascii(const char *name);
/* Whether that needs no numbers. */
gboolean cb_name_transliterates(const char *name);
