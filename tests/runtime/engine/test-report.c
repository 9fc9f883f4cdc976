/* The report's totals, medians and JSON. */
#include <json-glib/json-glib.h>

#include "blocks/tree/cb-walk.h"
#include "runtime/engine/cb-report.h"
#include "tests/support/cb-test.h"

/* Two launches and one copy of a megabyte, each of `ms`. */
static CbReport *sample_report(double ms) {
  g_autoptr(CbCompilation) compilation = cb_test_compile("\nkernel k() {}");
  g_autoptr(GPtrArray) kernels = cb_program_list(compilation->core, CB_OP_KERNEL);
  CbReport *report = cb_report_new(compilation);
  CbActivity launch = {.kernel = cb_report_kernel(report, kernels->pdata[0]), .ms = ms};
  cb_report_add_activity(report, &launch);
  cb_report_add_activity(report, &launch);
  cb_report_add_activity(report, &(CbActivity){.bytes = 1000000, .ms = ms});
  cb_kernel_report_count(launch.kernel, "global_load_sectors", 500);
  cb_kernel_report_count(launch.kernel, "global_load_sectors", 12);
  return report;
}

static JsonObject *first_of(JsonNode *root, const char *key) {
  return json_array_get_object_element(
      json_object_get_array_member(json_node_get_object(root), key), 0);
}

CB_TEST(json_has_the_totals) {
  g_autoptr(CbReport) report = sample_report(0.5);
  g_autofree char *text = cb_report_to_json(report);
  g_autoptr(JsonNode) root = json_from_string(text, NULL);
  JsonObject *kernel = first_of(root, "kernels"), *copy = first_of(root, "copies");
  ck_assert_str_eq(json_object_get_string_member(kernel, "name"), "k");
  ck_assert_int_eq(json_object_get_int_member(kernel, "line"), 2);
  ck_assert_int_eq(json_object_get_int_member(kernel, "launches"), 2);
  ck_assert_double_eq(json_object_get_double_member(kernel, "ms"), 1);
  ck_assert_int_eq(json_object_get_int_member(json_object_get_object_member(kernel, "counters"),
                                              "global_load_sectors"),
                   512);
  ck_assert_str_eq(json_object_get_string_member(copy, "direction"), "to-device");
  ck_assert_double_eq(json_object_get_double_member(copy, "gb_per_s"), 2);
}

CB_TEST(what_was_not_measured_has_no_time_and_no_speed_up) {
  g_autoptr(CbReport) simulated = sample_report(NAN);
  g_autoptr(CbReport) cpu = cb_report_new(NULL);
  cpu->loops_ms = 30;
  g_autofree char *text = cb_report_to_json(simulated);
  ck_assert_ptr_null(strstr(text, "\"ms\""));
  ck_assert_double_nan(cb_report_speed_up(cpu, simulated, TRUE));
}

CB_TEST(speed_up_is_given_with_and_without_copies) {
  g_autoptr(CbReport) gpu = sample_report(1);
  g_autoptr(CbReport) cpu = cb_report_new(NULL);
  cpu->loops_ms = 30;
  ck_assert_double_eq(cb_report_speed_up(cpu, gpu, FALSE), 15);
  ck_assert_double_eq(cb_report_speed_up(cpu, gpu, TRUE), 10);
}

CB_TEST(medians_ignore_a_slow_run) {
  CbReport *runs[] = {sample_report(90), sample_report(1), sample_report(2), sample_report(4)};
  cb_report_take_medians(runs, G_N_ELEMENTS(runs));
  ck_assert_uint_eq(runs[0]->repeats, 4);
  ck_assert_double_eq(cb_report_kernel_ms(runs[0]), 6);
  ck_assert_double_eq(cb_report_copy_ms(runs[0]), 3);
  ck_assert_double_eq(g_array_index(runs[0]->timeline, CbActivity, 1).ms, 3);
  for (guint i = 0; i < G_N_ELEMENTS(runs); i++)
    cb_report_unref(runs[i]);
}

CB_TEST(a_full_timeline_keeps_exact_totals) {
  g_autoptr(CbReport) report = cb_report_new(NULL);
  for (guint i = 0; i < CB_MAX_ACTIVITIES + 5; i++)
    cb_report_add_activity(report, &(CbActivity){.bytes = 4, .ms = 1});
  ck_assert_uint_eq(report->timeline->len, CB_MAX_ACTIVITIES);
  ck_assert_double_eq(cb_report_copy_ms(report), CB_MAX_ACTIVITIES + 5);
}
