/* Writing things other than the program: its code, its picture, and a sweep's table. */
#include "blocks/cb-error.h"
#include "blocks/file/cb-file.h"
#include "runtime/data/cb-data.h"
#include "ui/paint/cb-picture.h"
#include "ui/window/cb-window-private.h"
#include "ui/window/session/cb-preferences.h"

static gboolean spares_the_program(CbWindow *self, const char *path, GError **error) {
  const char *own = cb_session_get_origin(self->session)->path;
  if (own == NULL || !cb_file_same(own, path))
    return TRUE;
  g_set_error_literal(error, CB_ERROR, CB_ERROR_INVALID,
                      _("That is the program's own file. Choose another name."));
  return FALSE;
}

static void report_outcome(CbWindow *self, const char *path, const GError *error) {
  g_autofree char *name = g_filename_display_basename(path);
  if (error != NULL)
    cb_dialog_tell(GTK_WIDGET(self), _("Nothing Was Exported"), error->message, NULL);
  else
    cb_session_tell(self->session, _("Wrote %s"), name);
}

static gboolean write_text(CbWindow *self, const char *path, const char *text, GError **error) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  return spares_the_program(self, path, error) && cb_file_write(path, bytes, error);
}

/* The chooser asks before it replaces any file, and the source is not even suggested. */
static void choose_file(CbWindow *self, const char *title, const char *const *suffixes,
                        CbAnswerFunc chosen) {
  const CbOrigin *origin = cb_session_get_origin(self->session);
  g_autofree char *folder = cb_window_get_folder(self);
  g_autofree char *name = cb_origin_get_name(origin);
  gboolean like_source = origin->source != NULL && g_str_has_suffix(origin->source, suffixes[0]);
  g_autofree char *suggested = g_strconcat(name, like_source ? "-blocks" : "", NULL);
  cb_dialog_save_file(GTK_WIDGET(self),
                      &(CbFileRequest){title, folder, .suffixes = suffixes, .name = suggested},
                      chosen);
}

/* Code */

/* NULL, after saying why, where the code would not compile. */
static CbTranslation *translate_for_export(CbWindow *self) {
  g_autoptr(CbBlock) program = cb_session_copy_program(self->session);
  g_autoptr(CbTranslation) translation = cb_translation_new(program, self->export_target);
  if (cb_diagnostics_have_errors(translation->compilation->diagnostics)) {
    cb_panels_show(self->panels, "problems");
    cb_window_toast(self, _("Fix the program's mistakes first: its code would not compile."), NULL,
                    NULL);
    return NULL;
  }
  if (translation->refusals->len > 0) {
    const CbDiagnostic *first = translation->refusals->pdata[0];
    g_autofree char *why = cb_translation_describe_refusal(translation);
    cb_session_show_block(self->session, first->block);
    cb_dialog_tell(GTK_WIDGET(self), _("Nothing Was Exported"), why, NULL);
    return NULL;
  }
  return g_steal_pointer(&translation);
}

/* A notebook carries the program's inputs inside it, and other code has them beside it. */
static gboolean write_with_inputs(CbWindow *self, const CbTranslation *translation,
                                  const char *path, GError **error) {
  g_autofree char *folder = cb_origin_get_folder(cb_session_get_origin(self->session));
  if (self->export_target != CB_TARGET_NOTEBOOK)
    return cb_data_export(translation->compilation, folder, path, error) &&
           write_text(self, path, translation->listing->text, error);
  g_autofree char *notebook = cb_data_export_notebook(translation->compilation, folder, error);
  return notebook != NULL && write_text(self, path, notebook, error);
}

static void write_code(GtkWidget *owner, const char *path) {
  CbWindow *self = CB_WINDOW(owner);
  g_autoptr(CbTranslation) translation = translate_for_export(self);
  if (translation == NULL)
    return;
  g_autoptr(GError) error = NULL;
  write_with_inputs(self, translation, path, &error);
  report_outcome(self, path, error);
}

static void export_code(CbWindow *self, CbTarget target) {
  cb_window_finish_typing(self);
  self->export_target = target;
  g_autoptr(CbTranslation) translation = translate_for_export(self);
  if (translation != NULL)
    choose_file(self, _("Export the Code"), CB_SUFFIXES(cb_target_suffix(target)), write_code);
}

static void export_shown_code(CbWindow *self) {
  export_code(self, g_settings_get_enum(cb_preferences(), "code-target"));
}

static void export_named_code(CbWindow *self, GVariant *name) {
  CbTarget target;
  if (cb_target_find(g_variant_get_string(name, NULL), &target))
    export_code(self, target);
}

/* Pictures */

static void write_picture(GtkWidget *owner, const char *path) {
  CbWindow *self = CB_WINDOW(owner);
  const CbBlock *block = cb_document_find(cb_session_get_document(self->session), self->pictured);
  g_autoptr(GError) error = NULL;
  if (spares_the_program(self, path, &error))
    cb_picture_save(block != NULL ? block : cb_session_get_program(self->session),
                    cb_editor_get_theme(self->editor), path, &error);
  report_outcome(self, path, error);
}

static void export_picture(CbWindow *self, CbBlockId block, const char *suffix) {
  self->pictured = block;
  choose_file(self, _("Export a Picture"), CB_SUFFIXES(suffix, ".png", ".svg", ".pdf"),
              write_picture);
}

static void picture_program(CbWindow *self, GVariant *suffix) {
  export_picture(self, 0, g_variant_get_string(suffix, NULL));
}

static void picture_stack(CbWindow *self, CbBlockId block) { export_picture(self, block, ".png"); }

/* Sweeps */

static void write_sweep(GtkWidget *owner, const char *path) {
  CbWindow *self = CB_WINDOW(owner);
  g_autofree char *csv = cb_sweep_to_csv(cb_runner_get_sweep(self->runner));
  g_autoptr(GError) error = NULL;
  write_text(self, path, csv, &error);
  report_outcome(self, path, error);
}

static void export_sweep(CbWindow *self) {
  choose_file(self, _("Save the Table"), CB_SUFFIXES(".csv"), write_sweep);
}

void cb_window_init_exporting(CbWindow *self) {
  CB_WINDOW_ADD_ACTION(self, "export", NULL, export_shown_code);
  CB_WINDOW_ADD_ACTION(self, "export-as", "s", export_named_code);
  CB_WINDOW_ADD_ACTION(self, "export-picture", "s", picture_program);
  CB_WINDOW_ADD_ACTION(self, "save-sweep", NULL, export_sweep);
  CB_CONNECT(self->editor, "save-picture", picture_stack, self);
}
