/* A greedy line diff: after a difference, the texts fall into step again at the next new line that
 * occurs just once in the rest of the old text. It takes linear time, and any guess is still right.
 */
#include "ui/window/code/cb-text-patch.h"

/* Whole lines, up to `end`. */
typedef struct {
  const char *start, *end;
} Lines;

typedef struct {
  GtkTextBuffer *buffer;
  const char *counted; /* in the new text; the buffer matches it up to here */
  int offset;          /* of `counted`, in characters */
  gsize inserted;
} Patch;

static const char *next_line(const char *line) {
  const char *end = strchrnul(line, '\n');
  return *end != '\0' ? end + 1 : end;
}

static guint line_hash(gconstpointer line) {
  guint hash = 5381;
  for (const guchar *at = line; *at != '\0' && *at != '\n'; at++)
    hash = hash * 33 + *at;
  return hash;
}

static gboolean line_equal(gconstpointer a, gconstpointer b) {
  gsize length = next_line(a) - (const char *)a;
  return next_line(b) == (const char *)b + length && memcmp(a, b, length) == 0;
}

static void skip_common_start(Lines *old, Lines *new) {
  while (old->start < old->end && new->start < new->end && line_equal(old->start, new->start)) {
    old->start = next_line(old->start);
    new->start = next_line(new->start);
  }
}

static void skip_common_end(Lines *old, Lines *new) {
  const char *a = old->end, *b = new->end;
  while (a > old->start && b > new->start &&a[-1] == b[-1]) {
    if (a[-1] == '\n') {
      old->end = a;
      new->end = b;
    }
    a--;
    b--;
  }
  if ((a == old->start || a[-1] == '\n') && (b == new->start || b[-1] == '\n')) {
    old->end = a;
    new->end = b;
  }
}

/* From each line to itself, or to NULL if it occurs again. */
static GHashTable *index_lines(Lines lines) {
  GHashTable *index = g_hash_table_new(line_hash, line_equal);
  for (const char *line = lines.start; line < lines.end; line = next_line(line))
    g_hash_table_insert(index, (char *)line,
                        g_hash_table_contains(index, line) ? NULL : (char *)line);
  return index;
}

static void replace(Patch *patch, Lines old, Lines new) {
  patch->offset += g_utf8_pointer_to_offset(patch->counted, new.start);
  patch->counted = new.start;
  GtkTextIter from, to;
  gtk_text_buffer_get_iter_at_offset(patch->buffer, &from, patch->offset);
  gtk_text_buffer_get_iter_at_offset(patch->buffer, &to,
                                     patch->offset + g_utf8_pointer_to_offset(old.start, old.end));
  gtk_text_buffer_delete(patch->buffer, &from, &to);
  gtk_text_buffer_insert(patch->buffer, &from, new.start, new.end - new.start);
  patch->inserted += new.end - new.start;
}

gsize cb_text_patch(GtkTextBuffer *buffer, const char *before, const char *after) {
  Lines old = {before, strchr(before, '\0')}, new = {after, strchr(after, '\0')};
  Patch patch = {.buffer = buffer, .counted = after};
  skip_common_start(&old, &new);
  skip_common_end(&old, &new);
  g_autoptr(GHashTable) index = index_lines(old);

  for (const char *line = new.start; line < new.end;) {
    const char *twin = g_hash_table_lookup(index, line);
    if (twin == NULL || twin < old.start) {
      line = next_line(line);
      continue;
    }
    replace(&patch, (Lines){old.start, twin}, (Lines){new.start, line});
    old.start = twin;
    new.start = line;
    skip_common_start(&old, &new);
    line = new.start;
  }
  replace(&patch, old, new);
  return patch.inserted;
}
