/* Puts a runner's state into words. */
#include "ui/window/panels/cb-run-status.h"

#include <glib/gi18n.h>

#include "ui/common/cb-widgets.h"

struct _CbRunStatus {
  GtkBox parent_instance;
  CbRunner *runner;
  GtkWidget *spinner, *icon, *words, *progress, *stale, *check;
};
G_DEFINE_FINAL_TYPE(CbRunStatus, cb_run_status, GTK_TYPE_BOX)

static void say(CbRunStatus *self, const char *text) {
  g_autofree char *first_line = g_strndup(text, strcspn(text, "\n"));
  gtk_label_set_text(GTK_LABEL(self->words), first_line);
  gtk_widget_set_tooltip_text(self->words, text);
}

static void on_progress(CbRunStatus *self) {
  double fraction;
  say(self, cb_runner_get_status(self->runner, &fraction));
  gtk_widget_set_visible(self->progress, !isnan(fraction));
  if (!isnan(fraction))
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), fraction);
}

static char *describe_report(const CbReport *report) {
  if (report->stopped)
    return g_strdup(_("The run was stopped."));
  if (report->device == NULL)
    return g_strdup(_("The program has mistakes, so it did not run."));
  if (cb_diagnostics_have_errors(report->faults))
    return g_strdup(_("The run found a fault."));
  if (report->exit != 0)
    return g_strdup_printf(_("Failed with exit status %d."), report->exit);
  return g_strdup(_("Finished."));
}

static gboolean is_unchecked(const CbResult *result) {
  return result != NULL && result->report->device != NULL && !result->report->checked &&
         !result->report->stopped;
}

/* The device comes last, as the part that a narrow window can spare. */
static char *describe_result(const CbResult *result) {
  g_autofree char *outcome = describe_report(result->report);
  GString *text = g_string_new(outcome);
  if (is_unchecked(result))
    g_string_append_printf(text, " %s", _("Races and overruns were not checked."));
  if (result->report->device != NULL)
    g_string_append_printf(text, " (%s)", result->report->device);
  return g_string_free(text, FALSE);
}

static guint count_failures(const CbSweep *sweep) {
  guint failures = 0;
  for (guint i = 0; i < sweep->reports->len; i++)
    failures += cb_report_failed(sweep->reports->pdata[i]);
  return failures;
}

static char *describe_sweep(const CbSweep *sweep) {
  guint failures = count_failures(sweep), runs = sweep->reports->len;
  if (failures > 0)
    return g_strdup_printf(ngettext("%u run failed.", "%u runs failed.", failures), failures);
  return g_strdup_printf(ngettext("%u run finished.", "%u runs finished.", runs), runs);
}

/* NULL before the first job. */
static char *describe_outcome(CbRunner *runner, gboolean *failed) {
  const CbResult *result = cb_runner_get_result(runner);
  const CbSweep *sweep = cb_runner_get_sweep(runner);
  *failed = cb_runner_get_failure(runner) != NULL ||
            (result != NULL && !result->report->stopped && cb_report_failed(result->report)) ||
            (sweep != NULL && count_failures(sweep) > 0);
  if (cb_runner_get_failure(runner) != NULL)
    return g_strdup(cb_runner_get_failure(runner));
  if (result != NULL)
    return describe_result(result);
  if (sweep != NULL)
    return describe_sweep(sweep);
  return cb_runner_get_kind(runner) == CB_JOB_TUNE ? g_strdup(_("Tuning finished.")) : NULL;
}

static void on_changed(CbRunStatus *self) {
  gboolean busy = cb_runner_is_busy(self->runner), stale = cb_runner_is_stale(self->runner), failed;
  g_autofree char *outcome = describe_outcome(self->runner, &failed);
  const CbResult *result = cb_runner_get_result(self->runner);
  gboolean stopped = result != NULL && result->report->stopped;
  g_object_set(self->spinner, "visible", busy, "spinning", busy, NULL);
  gtk_widget_set_visible(self->icon, !busy && outcome != NULL && !stopped);
  gtk_widget_set_visible(self->stale, stale);
  gtk_widget_set_visible(self->check, !busy && is_unchecked(result));
  if (busy)
    return;
  gtk_widget_set_visible(self->progress, FALSE);
  say(self, outcome != NULL ? outcome : "");
  gtk_image_set_from_icon_name(GTK_IMAGE(self->icon),
                               failed ? "dialog-error-symbolic" : "emblem-ok-symbolic");
  cb_widget_set_style(self->icon, "error", failed);
  cb_widget_set_style(self->icon, "success", !failed);
  cb_widget_set_style(self->check, "suggested-action", failed);
}

GtkWidget *cb_run_status_new(CbRunner *runner) {
  CbRunStatus *self = g_object_new(CB_TYPE_RUN_STATUS, "spacing", 8, NULL);
  self->runner = runner;
  CB_CONNECT(runner, "progress", on_progress, self);
  CB_CONNECT(runner, "changed", on_changed, self);
  on_changed(self);
  return GTK_WIDGET(self);
}

static void cb_run_status_class_init(CbRunStatusClass *klass) {
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_STATUS);
}

static GtkWidget *add(CbRunStatus *self, GtkWidget *child) {
  gtk_widget_set_valign(child, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(self), child);
  return child;
}

static void cb_run_status_init(CbRunStatus *self) {
  self->stale = add(self, cb_label_new(_("Out of date"), "stale"));
  gtk_widget_set_tooltip_text(self->stale, _("The program has been edited since this run began."));
  self->spinner = add(self, gtk_spinner_new());
  self->icon = add(self, gtk_image_new());
  self->words = add(self, g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  self->progress = add(self, gtk_progress_bar_new());
  self->check = add(self, g_object_new(GTK_TYPE_BUTTON, "label", _("Check in the Simulator"),
                                       "action-name", "win.check", NULL));
}
