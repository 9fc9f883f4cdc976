/* The table of measures, and their numbers as text. */
#include "ui/window/timings/cb-measure.h"

#include <glib/gi18n.h>

#include "runtime/sim/cb-profile.h"

#define COUNT(name) ((guint64)1 << CB_COUNT_##name)

static double loops_ms(const CbReport *report) { return report->loops_ms; }

static const CbMeasure measures[] = {
    {N_("Kernels"), .ms = cb_report_kernel_ms},
    {N_("Copies"), .ms = cb_report_copy_ms},
    {N_("Loops on the CPU"), .ms = loops_ms},
    {N_("Global sectors"), .counts = COUNT(GLOBAL_LOAD_SECTORS) | COUNT(GLOBAL_STORE_SECTORS)},
    {N_("Shared wavefronts"),
     .counts = COUNT(SHARED_LOAD_WAVEFRONTS) | COUNT(SHARED_STORE_WAVEFRONTS)},
    {N_("Divergent branches"), .counts = COUNT(DIVERGENT_BRANCHES)},
    {N_("Global atomics"), .counts = COUNT(GLOBAL_ATOMICS)},
};

double cb_measure_kernel(const CbMeasure *measure, const CbKernelReport *kernel) {
  if (measure->counts == 0 || kernel->counters->len == 0)
    return NAN;
  double sum = 0;
  for (CbCount count = 0; count < CB_N_COUNTS; count++)
    if (measure->counts >> count & 1)
      sum += cb_kernel_report_counter(kernel, cb_count_name(count));
  return sum;
}

double cb_measure_report(const CbMeasure *measure, const CbReport *report) {
  if (measure->ms != NULL)
    return report->engine != CB_ENGINE_SIM ? measure->ms(report) : NAN;
  double sum = report->kernels->len > 0 ? 0 : NAN;
  for (guint i = 0; i < report->kernels->len; i++)
    sum += cb_measure_kernel(measure, report->kernels->pdata[i]);
  return sum;
}

double cb_measure_most(const CbMeasure *measure, const GPtrArray *reports) {
  double most = 0;
  for (guint i = 0; i < reports->len; i++)
    most = fmax(most, cb_measure_report(measure, reports->pdata[i]));
  return most;
}

GPtrArray *cb_measures_for(const GPtrArray *reports) {
  GPtrArray *found = g_ptr_array_new();
  for (gsize i = 0; i < G_N_ELEMENTS(measures); i++)
    if (cb_measure_most(&measures[i], reports) > 0)
      g_ptr_array_add(found, (gpointer)&measures[i]);
  return found;
}

/* Three significant digits, with no exponent. */
static char *format_in_unit(double value, const char *unit) {
  return g_strdup_printf("%.*f %s", value >= 100 ? 0 : value >= 10 ? 1 : 2, value, unit);
}

char *cb_format_ms(double ms) {
  if (isnan(ms))
    return g_strdup("–");
  if (ms == 0)
    return g_strdup("0");
  if (ms < 1)
    return format_in_unit(ms * 1000, "µs");
  return ms < 1000 ? format_in_unit(ms, "ms") : format_in_unit(ms / 1000, "s");
}

/* In groups of three, as SI has it in every language. */
static char *format_count(double count) {
  GString *digits = g_string_new(NULL);
  g_string_printf(digits, "%.0f", count);
  for (gssize at = (gssize)digits->len - 3; at > 0; at -= 3)
    g_string_insert(digits, at, "\u202f");
  return g_string_free(digits, FALSE);
}

char *cb_measure_format(const CbMeasure *measure, double value) {
  return measure->ms != NULL || isnan(value) ? cb_format_ms(value) : format_count(value);
}
