/* Builds a listing: indents, breaks long lines, and keeps track of which block wrote what. */
#pragma once

#include "codegen/print/cb-listing.h"

typedef struct CbWriter CbWriter;

CbWriter *cb_writer_new(void);
void cb_writer_free(CbWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbWriter, cb_writer_free)

/* `text` holds no line end. */
void cb_write(CbWriter *writer, const char *text);
void cb_write_format(CbWriter *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* With a space first, if a word has just ended. */
void cb_write_word(CbWriter *writer, const char *text);
/* Ends the line with `text`. */
void cb_write_line(CbWriter *writer, const char *text);
/* Whole lines, as they are. */
void cb_write_verbatim(CbWriter *writer, const char *lines);
/* Never first, nor twice in a row. */
void cb_write_blank_line(CbWriter *writer);
void cb_writer_indent(CbWriter *writer, int levels);

/* A space at which a long line may break. Within one pair of brackets, the lowest rank goes first,
 * and the next line starts under the opening bracket. */
void cb_write_gap(CbWriter *writer, guint rank);
/* A long line breaks here if it can, though there is no space. */
void cb_write_seam(CbWriter *writer);
void cb_write_comma(CbWriter *writer);
void cb_write_open(CbWriter *writer, const char *bracket);
void cb_write_close(CbWriter *writer, const char *bracket);

typedef struct {
  int span; /* -1 if none was begun */
  CbBlockId outer;
} CbSpanMark;

/* What is written between these two belongs to `block`. */
CbSpanMark cb_writer_begin_span(CbWriter *writer, const CbBlock *block);
void cb_writer_end_span(CbWriter *writer, CbSpanMark mark);

/* These take over `part`. The second writes each of its lines as a string literal. */
void cb_write_part(CbWriter *writer, CbWriter *part);
void cb_write_part_quoted(CbWriter *writer, CbWriter *part);

/* Takes over the writer. The listing has no kernels or symbols yet. */
CbListing *cb_writer_finish(CbWriter *writer);
