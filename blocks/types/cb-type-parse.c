/* Reads the text of a type field: qualifiers and a base, then any stars and brackets. */
#include <string.h>

#include "blocks/types/cb-type.h"

#define MAX_LEVELS 8

static const char *skip_spaces(const char *text) { return text + strspn(text, " \t"); }

static gsize word_length(const char *text) { return strcspn(text, " \t*["); }

static gboolean take_word(const char **text, const char *word) {
  gsize length = strlen(word);
  if (word_length(*text) != length || strncmp(*text, word, length) != 0)
    return FALSE;
  *text = skip_spaces(*text + length);
  return TRUE;
}

static CbQualifiers take_qualifiers(const char **text) {
  CbQualifiers qualifiers = 0;
  for (;;) {
    if (take_word(text, "const"))
      qualifiers |= CB_QUALIFIER_CONST;
    else if (take_word(text, "volatile"))
      qualifiers |= CB_QUALIFIER_VOLATILE;
    else
      return qualifiers;
  }
}

/* C spells one integer type in many ways, such as "long unsigned int". */
static const CbType *take_integer(const char **text) {
  enum { UNSIGNED, SIGNED, CHAR, SHORT, LONG, INT, N_WORDS };
  static const char *const words[] = {"unsigned", "signed", "char", "short", "long", "int"};
  guint seen[N_WORDS] = {0};
  const char *start = *text;
  for (guint i = 0; i < N_WORDS;) {
    gboolean taken = take_word(text, words[i]);
    seen[i] += taken;
    i = taken ? 0 : i + 1;
  }
  if (*text == start)
    return NULL;
  if (seen[CHAR])
    return cb_type_basic(seen[UNSIGNED] ? CB_TYPE_UCHAR
                         : seen[SIGNED] ? CB_TYPE_SCHAR
                                        : CB_TYPE_CHAR);
  CbTypeKind kind = seen[SHORT]      ? CB_TYPE_SHORT
                    : seen[LONG] > 1 ? CB_TYPE_LLONG
                    : seen[LONG]     ? CB_TYPE_LONG
                                     : CB_TYPE_INT;
  return cb_type_basic(seen[UNSIGNED] ? kind + 1 : kind);
}

static const CbType *take_named(const char **text, GHashTable *structs) {
  take_word(text, "struct");
  g_autofree char *word = g_strndup(*text, word_length(*text));
  *text = skip_spaces(*text + strlen(word));
  const CbType *type = cb_type_find(word);
  if (type == NULL && structs != NULL)
    type = g_hash_table_lookup(structs, g_intern_string(word));
  if (type != NULL)
    return type;
  g_autofree char *tagged = g_strconcat("struct ", word, NULL);
  return cb_type_find(tagged);
}

/* In `[3][4]` the first length is the outermost. */
static const CbType *take_brackets(const char **text, const CbType *element, guint levels) {
  if (**text != '[')
    return element;
  char *end = NULL;
  guint64 length = g_ascii_strtoull(*text + 1, &end, 10);
  if (*end != ']' || length > G_MAXINT32 || levels > MAX_LEVELS || element->kind == CB_TYPE_VOID)
    return NULL;
  *text = skip_spaces(end + 1);
  const CbType *inner = take_brackets(text, element, levels + 1);
  return inner != NULL ? cb_type_array(inner, length) : NULL;
}

const CbType *cb_type_parse(const char *text, GHashTable *structs) {
  const CbType *type = cb_type_find(text);
  if (type != NULL)
    return type;
  text = skip_spaces(text);
  CbQualifiers qualifiers = take_qualifiers(&text);
  type = take_integer(&text);
  if (type == NULL)
    type = take_named(&text, structs);
  for (guint levels = 0; type != NULL && levels < MAX_LEVELS; levels++) {
    type = cb_type_qualify(type, qualifiers | take_qualifiers(&text));
    qualifiers = 0;
    if (*text == '\0')
      return type;
    if (*text == '[') {
      type = take_brackets(&text, type, 0);
    } else if (*text == '*') {
      text = skip_spaces(text + 1);
      type = cb_type_pointer(type);
    } else {
      return NULL;
    }
  }
  return NULL;
}
