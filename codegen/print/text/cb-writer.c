/* Lines are written unbroken. Where to break them is only noted, and the breaks go in all at once
 * at the end, so no offset moves while blocks are still being written. */
#include "codegen/print/text/cb-writer.h"

#include <string.h>

#include "codegen/print/text/cb-literal.h"

enum {
  WIDTH = 100,
  INDENT = 4,
  MAX_ALIGNMENT = 56, /* a bracket further right leaves too little room under it */
  MIN_GAIN = 8,       /* the columns that a break must win */
  RANKS_PER_DEPTH = 16,
};

typedef struct {
  guint offset, rank;
  guint bracket; /* the offset just inside the nearest open bracket, or 0 */
} Gap;

/* Text that goes in after the byte at `offset`. */
typedef struct {
  guint offset;
  guint length, total; /* of this one, and of all so far */
} Insertion;

struct CbWriter {
  GString *text;
  GArray *spans;
  GArray *gaps;     /* of Gap, in this line */
  GArray *brackets; /* of guint: the open ones */
  GArray *breaks;   /* of Insertion: a line end and indentation, at a gap */
  guint line_start, indent;
  CbBlockId block;
};

CbWriter *cb_writer_new(void) {
  CbWriter *writer = g_new0(CbWriter, 1);
  writer->text = g_string_new(NULL);
  writer->spans = g_array_new(FALSE, FALSE, sizeof(CbSpan));
  writer->gaps = g_array_new(FALSE, FALSE, sizeof(Gap));
  writer->brackets = g_array_new(FALSE, FALSE, sizeof(guint));
  writer->breaks = g_array_new(FALSE, FALSE, sizeof(Insertion));
  return writer;
}

void cb_writer_free(CbWriter *writer) {
  g_string_free(writer->text, TRUE);
  g_array_unref(writer->spans);
  g_array_unref(writer->gaps);
  g_array_unref(writer->brackets);
  g_array_unref(writer->breaks);
  g_free(writer);
}

/* Insertions */

static void add_insertion(GArray *insertions, guint offset, guint length) {
  guint before =
      insertions->len > 0 ? g_array_index(insertions, Insertion, insertions->len - 1).total : 0;
  Insertion insertion = {offset, length, before + length};
  g_array_append_val(insertions, insertion);
}

static const Insertion *insertion_before(const GArray *insertions, guint offset) {
  guint low = 0;
  for (guint high = insertions->len; low < high;) {
    guint middle = (low + high) / 2;
    if (g_array_index(insertions, Insertion, middle).offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low > 0 ? &g_array_index(insertions, Insertion, low - 1) : NULL;
}

static guint shifted(const GArray *insertions, guint offset) {
  const Insertion *insertion = insertion_before(insertions, offset);
  return insertion != NULL ? offset + insertion->total : offset;
}

static void adopt_spans(CbWriter *writer, const GArray *spans, guint base,
                        const GArray *insertions) {
  guint first = writer->spans->len;
  g_array_append_vals(writer->spans, spans->data, spans->len);
  for (guint i = first; i < writer->spans->len; i++) {
    CbSpan *span = &g_array_index(writer->spans, CbSpan, i);
    span->start = base + shifted(insertions, span->start);
    span->end = base + shifted(insertions, span->end);
  }
}

/* Breaking lines */

/* Any other gap is a space, which the line end replaces. */
static guint is_seam(const CbWriter *writer, guint gap) { return writer->text->str[gap] != ' '; }

static guint column_of(const CbWriter *writer, guint offset) {
  const Insertion *last = insertion_before(writer->breaks, offset);
  if (last == NULL || last->offset < writer->line_start)
    return offset - writer->line_start;
  return last->length - is_seam(writer, last->offset) + offset - last->offset - 1;
}

static guint continuation_column(const CbWriter *writer, const Gap *gap) {
  if (gap->bracket != 0 && column_of(writer, gap->bracket) <= MAX_ALIGNMENT)
    return column_of(writer, gap->bracket);
  return (writer->indent + 2) * INDENT;
}

/* The last gap of the lowest rank that fits, or else the first that does not; -1 if none helps. */
static int choose_gap(const CbWriter *writer, guint first) {
  const Gap *gaps = (const Gap *)writer->gaps->data;
  int best = -1;
  for (guint i = first; i < writer->gaps->len; i++) {
    guint column = column_of(writer, gaps[i].offset);
    if (column > WIDTH && best >= 0)
      break;
    if (column >= continuation_column(writer, &gaps[i]) + MIN_GAIN &&
        (best < 0 || gaps[i].rank <= gaps[best].rank))
      best = (int)i;
  }
  return best;
}

static void break_line(CbWriter *writer) {
  for (int next = 0; column_of(writer, writer->text->len) > WIDTH; next++) {
    next = choose_gap(writer, next);
    if (next < 0)
      return;
    const Gap *gap = &g_array_index(writer->gaps, Gap, next);
    add_insertion(writer->breaks, gap->offset,
                  continuation_column(writer, gap) + is_seam(writer, gap->offset));
  }
}

/* Writing */

static void append_spaces(GString *text, guint count) {
  g_string_set_size(text, text->len + count);
  memset(text->str + text->len - count, ' ', count);
}

static void start_line(CbWriter *writer) {
  if (writer->text->len == writer->line_start)
    append_spaces(writer->text, writer->indent * INDENT);
}

void cb_write(CbWriter *writer, const char *text) {
  start_line(writer);
  /* The pieces are a few bytes long, and this append is inline. */
  for (; *text != '\0'; text++)
    g_string_append_c(writer->text, *text);
}

void cb_write_format(CbWriter *writer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  start_line(writer);
  g_string_append_vprintf(writer->text, format, arguments);
  va_end(arguments);
}

void cb_write_word(CbWriter *writer, const char *text) {
  if (writer->text->len > 0 && cb_is_word_character(writer->text->str[writer->text->len - 1]))
    g_string_append_c(writer->text, ' ');
  cb_write(writer, text);
}

void cb_write_verbatim(CbWriter *writer, const char *lines) {
  g_string_append(writer->text, lines);
  writer->line_start = writer->text->len;
}

void cb_write_line(CbWriter *writer, const char *text) {
  cb_write(writer, text);
  if (writer->text->len - writer->line_start > WIDTH)
    break_line(writer);
  g_array_set_size(writer->gaps, 0);
  cb_write_verbatim(writer, "\n");
}

void cb_write_blank_line(CbWriter *writer) {
  if (writer->text->len > 1 && writer->text->str[writer->text->len - 2] != '\n')
    cb_write_verbatim(writer, "\n");
}

void cb_writer_indent(CbWriter *writer, int levels) { writer->indent += levels; }

void cb_write_gap(CbWriter *writer, guint rank) {
  guint depth = writer->brackets->len;
  Gap gap = {writer->text->len, depth * RANKS_PER_DEPTH + rank,
             depth > 0 ? g_array_index(writer->brackets, guint, depth - 1) : 0};
  g_array_append_val(writer->gaps, gap);
  g_string_append_c(writer->text, ' ');
}

void cb_write_seam(CbWriter *writer) {
  Gap gap = {.offset = writer->text->len - 1};
  g_array_append_val(writer->gaps, gap);
}

void cb_write_comma(CbWriter *writer) {
  cb_write(writer, ",");
  cb_write_gap(writer, 0);
}

void cb_write_open(CbWriter *writer, const char *bracket) {
  cb_write(writer, bracket);
  guint inside = writer->text->len;
  g_array_append_val(writer->brackets, inside);
}

void cb_write_close(CbWriter *writer, const char *bracket) {
  g_array_remove_index_fast(writer->brackets, writer->brackets->len - 1);
  cb_write(writer, bracket);
}

/* Spans */

CbSpanMark cb_writer_begin_span(CbWriter *writer, const CbBlock *block) {
  if (block->id == 0 || block->id == writer->block)
    return (CbSpanMark){-1, writer->block};
  CbSpanMark mark = {(int)writer->spans->len, writer->block};
  start_line(writer);
  CbSpan span = {.block = block->id, .start = writer->text->len};
  g_array_append_val(writer->spans, span);
  writer->block = block->id;
  return mark;
}

void cb_writer_end_span(CbWriter *writer, CbSpanMark mark) {
  if (mark.span < 0)
    return;
  CbSpan *span = &g_array_index(writer->spans, CbSpan, mark.span);
  span->end = writer->text->len;
  while (span->end > span->start && writer->text->str[span->end - 1] == '\n')
    span->end--;
  writer->block = mark.outer;
}

/* Joining parts */

void cb_write_part(CbWriter *writer, CbWriter *part) {
  adopt_spans(writer, part->spans, writer->text->len, part->breaks);
  guint done = 0;
  for (guint i = 0; i < part->breaks->len; i++) {
    const Insertion *line_break = &g_array_index(part->breaks, Insertion, i);
    guint kept = is_seam(part, line_break->offset);
    g_string_append_len(writer->text, part->text->str + done, line_break->offset + kept - done);
    g_string_append_c(writer->text, '\n');
    append_spaces(writer->text, line_break->length - kept);
    done = line_break->offset + 1;
  }
  cb_write_verbatim(writer, part->text->str + done);
  cb_writer_free(part);
}

void cb_write_part_quoted(CbWriter *writer, CbWriter *part) {
  g_autoptr(CbWriter) plain = cb_writer_new();
  cb_write_part(plain, part);
  g_autoptr(GArray) insertions = g_array_new(FALSE, FALSE, sizeof(Insertion));
  cb_write(writer, "\"");
  guint base = writer->text->len;
  for (guint i = 0; i < plain->text->len; i++) {
    guint before = writer->text->len;
    cb_append_escaped(writer->text, plain->text->str, i);
    if (plain->text->str[i] == '\n' && i + 1 < plain->text->len) {
      cb_write_verbatim(writer, "\"\n");
      cb_write(writer, "\"");
    }
    if (writer->text->len - before > 1)
      add_insertion(insertions, i, writer->text->len - before - 1);
  }
  cb_write_verbatim(writer, "\";\n");
  adopt_spans(writer, plain->spans, base, insertions);
}

static const char *line_end(const GString *text, const char *from) {
  const char *end = strchr(from, '\n');
  return end != NULL ? end : text->str + text->len;
}

static void number_lines(const GString *text, GArray *spans) {
  guint line = 1;
  const char *end = line_end(text, text->str);
  for (guint i = 0; i < spans->len; i++) {
    CbSpan *span = &g_array_index(spans, CbSpan, i);
    for (; end < text->str + span->start; line++)
      end = line_end(text, end + 1);
    span->first_line = span->last_line = line;
    for (const char *last = end; last < text->str + span->end; span->last_line++)
      last = line_end(text, last + 1);
  }
}

CbListing *cb_writer_finish(CbWriter *writer) {
  g_autoptr(CbWriter) whole = cb_writer_new();
  cb_write_part(whole, writer);
  number_lines(whole->text, whole->spans);
  CbListing *listing = g_new(CbListing, 1);
  *listing = (CbListing){.text = g_strndup(whole->text->str, whole->text->len),
                         .length = whole->text->len,
                         .spans = g_array_ref(whole->spans),
                         .kernels = g_array_new(FALSE, FALSE, sizeof(CbEntity)),
                         .symbols = g_array_new(FALSE, FALSE, sizeof(CbEntity))};
  return listing;
}
