/* Names of any script, in ASCII. */
#include "codegen/print/names/cb-ascii.h"

#include <string.h>

#include "codegen/print/text/cb-literal.h"

/* In a program, a Greek letter is nearly always a symbol, so it is given by its name. */
static const char *const greek[] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "sigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};
static const char *const cyrillic[] = {
    "a", "b", "v", "g", "d", "e",  "zh", "z",  "i",  "j",    "k", "l", "m", "n", "o",  "p",
    "r", "s", "t", "u", "f", "kh", "ts", "ch", "sh", "shch", "",  "y", "",  "e", "yu", "ya"};

/* The letter in ASCII, or NULL. */
static char *transliterate(gunichar c) {
  gunichar small = g_unichar_tolower(c);
  gunichar from_alpha = small - U'α', from_a = small - U'а';
  const char *known = from_alpha < G_N_ELEMENTS(greek)  ? greek[from_alpha]
                      : from_a < G_N_ELEMENTS(cyrillic) ? cyrillic[from_a]
                                                        : NULL;
  char letter[8] = {0};
  g_unichar_to_utf8(c, letter);
  g_autofree char *ascii = known != NULL ? g_strdup(known) : g_str_to_ascii(letter, "C");
  if (small != c)
    ascii[0] = g_ascii_toupper(ascii[0]);
  for (const char *next = ascii; *next != '\0'; next++) {
    if (!cb_is_word_character(*next))
      return NULL;
  }
  return g_steal_pointer(&ascii);
}

static gboolean append_ascii(GString *ascii, const char *name) {
  gboolean transliterated = TRUE;
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  for (const char *next = valid; *next != '\0'; next = g_utf8_next_char(next)) {
    g_autofree char *letter = transliterate(g_utf8_get_char(next));
    if (letter != NULL)
      g_string_append(ascii, letter);
    else
      g_string_append_printf(ascii, "u%04x", g_utf8_get_char(next));
    transliterated &= letter != NULL;
  }
  return transliterated;
}

char *cb_name_to_ascii(const char *name) {
  GString *ascii = g_string_new(NULL);
  append_ascii(ascii, name);
  g_string_erase(ascii, 0, (gssize)strspn(ascii->str, "_"));
  if (!g_ascii_isalpha(ascii->str[0]))
    g_string_prepend_c(ascii, 'x');
  return g_string_free(ascii, FALSE);
}

gboolean cb_name_transliterates(const char *name) {
  if (g_str_is_ascii(name))
    return TRUE;
  g_autoptr(GString) ascii = g_string_new(NULL);
  return append_ascii(ascii, name);
}
