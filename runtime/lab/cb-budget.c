/* What a budget can measure, in the simulator's counts. */
#include "runtime/lab/cb-budget.h"

#include <glib/gi18n.h>

static const CbGauge gauges[] = {
    {"bank-conflicts", N_("Bank conflicts"), CB_COUNT_BANK_CONFLICTS, CB_AMOUNT_ONE},
    {"reads-per-thread", N_("Global reads a thread"), CB_COUNT_GLOBAL_LOADS, CB_COUNT_THREADS},
    {"reads-per-result", N_("Global reads a result"), CB_COUNT_GLOBAL_LOADS, CB_AMOUNT_RESULTS},
    {"writes-per-result", N_("Global writes a result"), CB_COUNT_GLOBAL_STORES, CB_AMOUNT_RESULTS},
    {"sectors-per-read", N_("Sectors a warp's read"), CB_COUNT_GLOBAL_LOAD_SECTORS,
     CB_COUNT_GLOBAL_LOAD_REQUESTS},
    {"sectors-per-write", N_("Sectors a warp's write"), CB_COUNT_GLOBAL_STORE_SECTORS,
     CB_COUNT_GLOBAL_STORE_REQUESTS},
    {"global-atomics", N_("Global atomics"), CB_COUNT_GLOBAL_ATOMICS, CB_AMOUNT_ONE},
    {"shared-reads", N_("Shared reads"), CB_COUNT_SHARED_LOADS, CB_AMOUNT_ONE},
    {"divergent-branches", N_("Divergent branches"), CB_COUNT_DIVERGENT_BRANCHES, CB_AMOUNT_ONE},
    {"warp-statements", N_("Statements run by warps"), CB_COUNT_WARP_EXECUTIONS, CB_AMOUNT_ONE},
    {"barriers", N_("Barriers"), CB_COUNT_BARRIERS, CB_AMOUNT_ONE},
    {"shuffles", N_("Shuffles"), CB_COUNT_SHUFFLES, CB_AMOUNT_ONE},
    {"threads", N_("Threads"), CB_COUNT_THREADS, CB_AMOUNT_ONE},
    {"launches", N_("Launches"), CB_AMOUNT_LAUNCHES, CB_AMOUNT_ONE},
    {"copies", N_("Copies"), CB_AMOUNT_COPIES, CB_AMOUNT_ONE},
};

const CbGauge *cb_gauges(guint *count) {
  *count = G_N_ELEMENTS(gauges);
  return gauges;
}

const CbGauge *cb_gauge_find(const char *name) {
  for (guint i = 0; i < G_N_ELEMENTS(gauges); i++)
    if (g_str_equal(gauges[i].name, name))
      return &gauges[i];
  return NULL;
}

static double read_amount(guint amount, const CbReport *report, gsize n_results) {
  if (amount == CB_AMOUNT_ONE || amount == CB_AMOUNT_RESULTS)
    return amount == CB_AMOUNT_ONE ? 1 : (double)n_results;
  guint64 sum = 0;
  if (amount == CB_AMOUNT_COPIES) {
    for (guint i = 0; i < report->copies->len; i++)
      sum += g_array_index(report->copies, CbCopyReport, i).count;
    return (double)sum;
  }
  for (guint i = 0; i < report->kernels->len; i++) {
    const CbKernelReport *kernel = report->kernels->pdata[i];
    sum += amount == CB_AMOUNT_LAUNCHES ? kernel->launches
                                        : cb_kernel_report_counter(kernel, cb_count_name(amount));
  }
  return (double)sum;
}

double cb_gauge_read(const CbGauge *gauge, const CbReport *report, gsize n_results) {
  double per = read_amount(gauge->per, report, n_results);
  return read_amount(gauge->amount, report, n_results) / MAX(per, 1);
}

const CbBlockProfile *cb_gauge_find_costliest(const CbGauge *gauge, const CbReport *report) {
  if (gauge->amount >= CB_N_COUNTS || report->profile == NULL)
    return NULL;
  const CbBlockProfile *costliest = NULL;
  for (guint i = 0; i < report->profile->len; i++) {
    const CbBlockProfile *block = &g_array_index(report->profile, CbBlockProfile, i);
    if (block->counts[gauge->amount] > (costliest != NULL ? costliest->counts[gauge->amount] : 0))
      costliest = block;
  }
  return costliest;
}
