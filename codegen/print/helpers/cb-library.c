/* Cuts the helper files into pieces, once for each dialect. cb-helpers.h has the rules. */
#include "codegen/print/helpers/cb-library.h"

#include <string.h>

#include "codegen/print/helpers/cb-cuda-in-c.h"
#include "codegen/print/text/cb-literal.h"

#define LIST_MARK "// For:"

/* Where two files define a word, the later one's stands. */
static const char *const files[CB_N_DIALECTS][8] = {
    [CB_DIALECT_CUDA] = {"headers.h", "cuda-headers.h", "device.cuh", "host.cuh"},
    [CB_DIALECT_NVRTC] = {"device.cuh"},
    [CB_DIALECT_C] = {"c-headers.h", "headers.h", "plain.c"},
    [CB_DIALECT_OPENCL_HOST] = {"c-headers.h", "headers.h", "plain.c", "opencl-device.c",
                                "opencl-memory.c", "opencl-launch.c", "opencl-queries.c"},
    [CB_DIALECT_OPENCL] = {"kernels.cl"},
};

typedef struct {
  GHashTable *by_word;
  GPtrArray *pieces;
} Library;

static const char *skip_string(const char *text) {
  for (text++; *text != '"'; text++)
    text += *text == '\\';
  return text + 1;
}

const char *cb_next_word(const char *text, gsize *length) {
  while (*text != '\0' && !cb_is_word_character(*text)) {
    if (text[0] == '/' && text[1] == '/')
      text = strchrnul(text, '\n');
    else
      text = *text == '"' ? skip_string(text) : text + 1;
  }
  for (*length = 0; cb_is_word_character(text[*length]);)
    ++*length;
  return *length > 0 ? text : NULL;
}

/* The name of a macro, or else the word before the first bracket, `=` or `;`. */
static char *defined_name(const char *text) {
  gboolean is_macro = FALSE;
  gsize length;
  for (const char *word = text; (word = cb_next_word(word, &length)) != NULL; word += length) {
    const char *after = word + length + strspn(word + length, " ");
    if (is_macro || (*after != '\0' && strchr("([{=;", *after) != NULL))
      return g_strndup(word, length);
    is_macro = g_str_has_prefix(word, "define ");
  }
  return NULL;
}

static CbPiece *add_piece(Library *library, const char *text) {
  CbPiece *piece = g_new(CbPiece, 1);
  *piece = (CbPiece){g_strdup(text), library->pieces->len, FALSE};
  g_ptr_array_add(library->pieces, piece);
  return piece;
}

static void add_listed_piece(Library *library, const char *text, gboolean is_header) {
  g_autoptr(GString) list = g_string_new(NULL);
  while (g_str_has_prefix(text, LIST_MARK)) {
    const char *end = strchr(text, '\n');
    g_string_append_len(list, text + strlen(LIST_MARK), end - text - strlen(LIST_MARK));
    text = end + 1;
  }
  CbPiece *piece = add_piece(library, text);
  piece->is_header = is_header;
  for (char *rest = list->str, *word; (word = strtok_r(rest, " ", &rest)) != NULL;)
    g_hash_table_insert(library->by_word, g_strdup(word), piece);
}

static void read_piece(Library *library, const char *text, gboolean in_headers) {
  if (g_str_has_prefix(text, LIST_MARK)) {
    add_listed_piece(library, text, in_headers);
    return;
  }
  /* A file opens with a block comment, and with what lets it be compiled by itself. */
  char *name = g_str_has_prefix(text, "/*") ? NULL : defined_name(text);
  if (name != NULL)
    g_hash_table_insert(library->by_word, name, add_piece(library, text));
}

static const char *piece_end(const char *text) {
  for (const char *end = text; (end = strstr(end, "\n\n")) != NULL; end += 2) {
    if (end[2] != ' ')
      return end + 1;
  }
  return text + strlen(text);
}

static void read_pieces(Library *library, const char *text, gboolean are_headers) {
  while (*text != '\0') {
    const char *end = piece_end(text);
    g_autofree char *piece = g_strndup(text, end - text);
    read_piece(library, piece, are_headers);
    text = end + strspn(end, "\n");
  }
}

static Library *read_library(CbDialect dialect) {
  Library *library = g_new(Library, 1);
  library->by_word = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  library->pieces = g_ptr_array_new();
  if (!cb_dialect_is_cuda(dialect)) {
    g_autofree char *types = cb_cuda_in_c(dialect);
    read_pieces(library, types, FALSE);
  }
  for (const char *const *file = files[dialect]; *file != NULL; file++) {
    g_autofree char *path = g_strconcat("helpers/code/", *file, NULL);
    read_pieces(library, cb_dialect_resource(path), g_str_has_suffix(*file, "headers.h"));
  }
  return library;
}

const CbPiece *cb_library_find(CbDialect dialect, const char *word) {
  static Library *libraries[CB_N_DIALECTS];
  if (g_once_init_enter(&libraries[dialect]))
    g_once_init_leave(&libraries[dialect], read_library(dialect));
  return g_hash_table_lookup(libraries[dialect]->by_word, word);
}
