/* The .cublocks format. docs/file-formats.md describes it. */
#pragma once

#include <libxml/tree.h>

#include "blocks/tree/cb-block.h"

#define CB_FORMAT_VERSION 1

typedef enum {
  CB_WRITE_PLAIN = 0,
  CB_WRITE_LINES = 1, /* keep each block's source line, as the importer hands a program over */
} CbWriteFlags;

/* `name` is for messages. A failed load never yields half a program. */
CbBlock *cb_program_read(const char *name, GBytes *bytes, GError **error);
CbBlock *cb_program_load(const char *path, GError **error);
/* From a <cublocks> element inside another file. */
CbBlock *cb_program_from_xml(const xmlNode *element, GError **error);

GBytes *cb_program_write(const CbBlock *program, CbWriteFlags flags);
/* Appends the <cublocks> element alone. */
void cb_program_append_xml(GString *xml, const CbBlock *program, CbWriteFlags flags);
gboolean cb_program_save(const CbBlock *program, const char *path, GError **error);
