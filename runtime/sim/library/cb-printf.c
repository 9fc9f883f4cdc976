/* printf() and its kin. Each conversion is checked, then handed to the real C library. */
#include "runtime/sim/library/cb-call.h"
#include "runtime/sim/machine/cb-fault.h"

#define STEPS_A_CONVERSION 100
/* No double has more significant digits. */
#define MAX_DIGITS 800
#define STDERR_HANDLE 2

typedef struct {
  const CbCall *call;
  guint next; /* argument */
  const char *at;
  GString *text;
} Formatter;

typedef struct {
  char flags[8];
  int width, precision; /* the precision is negative when there is none */
  guint bits;
  char letter;
} Conversion;

/* Counts it against the cap on output. */
static void print(CbMachine *machine, CbStream stream, const char *bytes, gsize length) {
  CbLibraryState *library = &machine->library;
  gsize fits = MIN(length, machine->limits.output - library->n_printed);
  library->n_printed += fits;
  machine->steps += fits;
  if (machine->on_device)
    g_string_append_len(library->device_output, bytes, (gssize)fits);
  else
    cb_machine_show_output(machine, stream, bytes, fits);
  if (fits < length)
    cb_fault_out_of_output(machine);
}

static CbWord take(Formatter *formatter) {
  return cb_call_word(formatter->call, formatter->next++);
}

static int read_number(Formatter *formatter) {
  char *end = (char *)formatter->at;
  gint64 number = 0;
  if (*end == '*')
    number = (int)take(formatter).integer, end++;
  else if (g_ascii_isdigit(*end))
    number = g_ascii_strtoll(formatter->at, &end, 10);
  formatter->at = end;
  return (int)CLAMP(number, -G_MAXINT, G_MAXINT);
}

static Conversion read_conversion(Formatter *formatter) {
  Conversion conversion = {.precision = -1, .bits = 32};
  gsize n_flags = strspn(formatter->at, "-+ #0'");
  memcpy(conversion.flags, formatter->at, MIN(n_flags, sizeof conversion.flags - 1));
  formatter->at += n_flags;
  conversion.width = read_number(formatter);
  if (*formatter->at == '.') {
    formatter->at++;
    conversion.precision = read_number(formatter);
  }
  for (; *formatter->at != '\0' && strchr("hlzjtL", *formatter->at) != NULL; formatter->at++)
    conversion.bits = *formatter->at == 'h' ? MAX(conversion.bits / 2, 8) : 64;
  conversion.letter = *formatter->at;
  formatter->at += conversion.letter != '\0';
  /* %g would work out all the zeros only to drop them, and so never meet the cap on output. */
  if (g_ascii_tolower(conversion.letter) == 'g' && strchr(conversion.flags, '#') == NULL)
    conversion.precision = MIN(conversion.precision, MAX_DIGITS);
  return conversion;
}

static void append(Formatter *formatter, const Conversion *conversion, const char *middle, ...) {
  char format[24];
  va_list arguments;
  g_snprintf(format, sizeof format, "%%%s*%s%c", conversion->flags, middle, conversion->letter);
  va_start(arguments, middle);
  g_string_append_vprintf(formatter->text, format, arguments);
  va_end(arguments);
}

static void append_text(Formatter *formatter, const Conversion *conversion, CbAddress address) {
  gsize length = 0, most = conversion->precision < 0 ? G_MAXSIZE : (gsize)conversion->precision;
  const char *text = cb_machine_read_text(formatter->call->machine, address, most, &length);
  if (text != NULL)
    append(formatter, conversion, ".*", conversion->width, (int)MIN(length, G_MAXINT / 2), text);
}

static void append_value(Formatter *formatter, Conversion *c, CbWord value) {
  guint unused = 64 - c->bits;
  if (c->letter == 's') {
    append_text(formatter, c, value.bits);
  } else if (c->letter == 'c') {
    append(formatter, c, "", c->width, (int)value.integer);
  } else if (c->letter == 'p') {
    append(formatter, c, "", c->width, (gpointer)value.bits); // NOLINT(performance-no-int-to-ptr)
  } else if (strchr("di", c->letter) != NULL) {
    append(formatter, c, ".*ll", c->width, c->precision,
           (long long)(value.bits << unused) >> unused);
  } else if (strchr("ouxX", c->letter) != NULL) {
    append(formatter, c, ".*ll", c->width, c->precision,
           (unsigned long long)value.bits << unused >> unused);
  } else if (strchr("fFeEgGaA", c->letter) != NULL) {
    append(formatter, c, ".*", c->width, c->precision, value.f64);
  }
}

/* The text of the format at argument `first`. */
static GString *format_text(const CbCall *call, guint first) {
  CbMachine *machine = call->machine;
  gsize length = 0;
  Formatter formatter = {call, first + 1, cb_call_text(call, first, &length), g_string_new(NULL)};
  guint64 room = MIN(machine->limits.output, G_MAXINT / 2);
  while (machine->state != CB_MACHINE_ENDED && formatter.at != NULL && *formatter.at != '\0') {
    gsize plain = strcspn(formatter.at, "%");
    g_string_append_len(formatter.text, formatter.at, (gssize)plain);
    formatter.at += plain;
    if (*formatter.at == '\0')
      break;
    formatter.at++;
    Conversion conversion = read_conversion(&formatter);
    machine->steps += STEPS_A_CONVERSION;
    if (formatter.text->len + (guint)MAX(ABS(conversion.width), conversion.precision) > room)
      cb_fault_out_of_output(machine);
    else if (conversion.letter == '%')
      g_string_append_c(formatter.text, '%');
    else if (conversion.letter != '\0')
      append_value(&formatter, &conversion, take(&formatter));
  }
  return formatter.text;
}

static gint64 print_formatted(const CbCall *call, CbStream stream, guint first) {
  g_autoptr(GString) text = format_text(call, first);
  if (call->machine->state != CB_MACHINE_ENDED)
    print(call->machine, stream, text->str, text->len);
  /* On a GPU the result is the number of values. */
  return call->machine->on_device ? call->count - 1 : (gint64)text->len;
}

static gint64 call_printf(const CbCall *call) { return print_formatted(call, CB_STREAM_OUT, 0); }

static gint64 call_fprintf(const CbCall *call) {
  return print_formatted(
      call, cb_call_integer(call, 0) == STDERR_HANDLE ? CB_STREAM_ERR : CB_STREAM_OUT, 1);
}

static gint64 print_into(const CbCall *call, gsize room, guint first) {
  g_autoptr(GString) text = format_text(call, first);
  gsize length = text->len;
  if (room > 0) {
    g_string_truncate(text, MIN(length, room - 1));
    cb_machine_write(call->machine, cb_call_address(call, 0), text->str, text->len + 1);
  }
  call->machine->steps += length;
  return (gint64)length;
}

static gint64 call_sprintf(const CbCall *call) { return print_into(call, G_MAXSIZE, 1); }

static gint64 call_snprintf(const CbCall *call) {
  return print_into(call, cb_call_size(call, 1), 2);
}

static gint64 call_puts(const CbCall *call) {
  gsize length = 0;
  const char *text = cb_call_text(call, 0, &length);
  if (text == NULL)
    return 0;
  print(call->machine, CB_STREAM_OUT, text, length);
  print(call->machine, CB_STREAM_OUT, "\n", 1);
  return (gint32)(length + 1);
}

static gint64 call_putchar(const CbCall *call) {
  guint8 byte = (guint8)cb_call_integer(call, 0);
  print(call->machine, CB_STREAM_OUT, (const char *)&byte, 1);
  return byte;
}

/* Output is passed on many times a second anyway. */
static gint64 call_fflush(G_GNUC_UNUSED const CbCall *call) { return 0; }

CbBuiltinTable cb_print_functions = {
    [CB_BUILTIN_PRINTF] = call_printf,   [CB_BUILTIN_FPRINTF] = call_fprintf,
    [CB_BUILTIN_SPRINTF] = call_sprintf, [CB_BUILTIN_SNPRINTF] = call_snprintf,
    [CB_BUILTIN_PUTS] = call_puts,       [CB_BUILTIN_PUTCHAR] = call_putchar,
    [CB_BUILTIN_FFLUSH] = call_fflush,
};
