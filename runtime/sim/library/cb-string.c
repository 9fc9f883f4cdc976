/* The functions of string.h, and those that read numbers from text. */
#include "runtime/sim/library/cb-call.h"

static gint64 call_memmove(const CbCall *call) {
  cb_machine_move(call->machine, cb_call_address(call, 0), cb_call_address(call, 1),
                  cb_call_size(call, 2));
  return cb_call_integer(call, 0);
}

static gint64 call_memset(const CbCall *call) {
  cb_machine_fill(call->machine, cb_call_address(call, 0), (guint8)cb_call_integer(call, 1),
                  cb_call_size(call, 2));
  return cb_call_integer(call, 0);
}

static gint64 call_memcmp(const CbCall *call) {
  gsize size = cb_call_size(call, 2);
  const guint8 *a =
      size > 0 ? cb_machine_read(call->machine, cb_call_address(call, 0), size) : NULL;
  const guint8 *b =
      a != NULL ? cb_machine_read(call->machine, cb_call_address(call, 1), size) : NULL;
  return b != NULL ? memcmp(a, b, size) : 0;
}

static gint64 call_strlen(const CbCall *call) {
  gsize length = 0;
  cb_call_text(call, 0, &length);
  return (gint64)length;
}

static gsize most_bytes(const CbCall *call) {
  return call->count > 2 ? cb_call_size(call, 2) : G_MAXINT64;
}

/* With or without a limit. */
static gint64 call_strcmp(const CbCall *call) {
  gsize length = 0, most = most_bytes(call);
  const char *a = cb_machine_read_text(call->machine, cb_call_address(call, 0), most, &length);
  const char *b = cb_machine_read_text(call->machine, cb_call_address(call, 1), most, &length);
  return a != NULL && b != NULL ? strncmp(a, b, most) : 0;
}

static void copy_text(const CbCall *call, CbAddress to) {
  gsize length = 0;
  const char *text = cb_call_text(call, 1, &length);
  if (text != NULL)
    cb_machine_write(call->machine, to, text, length + 1);
}

static gint64 call_strcpy(const CbCall *call) {
  copy_text(call, cb_call_address(call, 0));
  return cb_call_integer(call, 0);
}

static gint64 call_strcat(const CbCall *call) {
  copy_text(call, cb_call_address(call, 0) + (gsize)call_strlen(call));
  return cb_call_integer(call, 0);
}

static gint64 call_strncpy(const CbCall *call) {
  CbAddress to = cb_call_address(call, 0), from = cb_call_address(call, 1);
  gsize length = 0, size = cb_call_size(call, 2);
  cb_machine_read_text(call->machine, from, size, &length);
  cb_machine_move(call->machine, to, from, length);
  cb_machine_fill(call->machine, to + length, 0, size - length);
  return (gint64)to;
}

/* Also atol(), whose missing arguments are zero. */
static gint64 call_strtol(const CbCall *call) {
  gsize length = 0;
  const char *text = cb_call_text(call, 0, &length);
  int base = call->count > 2 ? (int)cb_call_integer(call, 2) : 10;
  char *end = (char *)text;
  gint64 number = text != NULL ? strtol(text, &end, base) : 0;
  if (text != NULL && cb_call_address(call, 1) != 0)
    cb_call_give(call, 1, CB_SCALAR_U64,
                 (CbWord){.bits = cb_call_address(call, 0) + (gsize)(end - text)});
  return number;
}

static gint64 call_atoi(const CbCall *call) { return (gint32)call_strtol(call); }

static gint64 call_atof(const CbCall *call) {
  gsize length = 0;
  const char *text = cb_call_text(call, 0, &length);
  return cb_real(text != NULL ? g_ascii_strtod(text, NULL) : 0);
}

CbBuiltinTable cb_string_functions = {
    [CB_BUILTIN_MEMCPY] = call_memmove, [CB_BUILTIN_MEMMOVE] = call_memmove,
    [CB_BUILTIN_MEMSET] = call_memset,  [CB_BUILTIN_MEMCMP] = call_memcmp,
    [CB_BUILTIN_STRLEN] = call_strlen,  [CB_BUILTIN_STRCMP] = call_strcmp,
    [CB_BUILTIN_STRNCMP] = call_strcmp, [CB_BUILTIN_STRCPY] = call_strcpy,
    [CB_BUILTIN_STRCAT] = call_strcat,  [CB_BUILTIN_STRNCPY] = call_strncpy,
    [CB_BUILTIN_STRTOL] = call_strtol,  [CB_BUILTIN_ATOL] = call_strtol,
    [CB_BUILTIN_ATOI] = call_atoi,      [CB_BUILTIN_ATOF] = call_atof,
};
