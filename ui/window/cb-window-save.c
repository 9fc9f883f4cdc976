/* Saving, and the questions that keep work from being lost. */
#include "runtime/lab/format/cb-lab-file.h"
#include "ui/window/cb-window-private.h"
#include "ui/window/session/cb-preferences.h"

static void choose_and_save(CbWindow *self);

static void go_on(CbWindow *self) {
  CbWindowFunc next = self->after_saving;
  self->after_saving = NULL;
  if (next != NULL)
    next(self);
}

static void on_failure_answered(GtkWidget *self, G_GNUC_UNUSED const char *answer) {
  choose_and_save(CB_WINDOW(self));
}

static void save_to(GtkWidget *owner, const char *path) {
  CbWindow *self = CB_WINDOW(owner);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) work = cb_window_write_work(self, &error);
  if (work == NULL) {
    cb_dialog_tell(owner, _("The Lab Was Not Saved"), error->message, NULL);
    return;
  }
  if (cb_session_save(self->session, work, path, &error)) {
    cb_preferences_add_recent(cb_session_get_origin(self->session)->path);
    go_on(self);
    return;
  }
  g_autofree char *body = g_strdup_printf("%s\n\n%s", error->message,
                                          _("Your edits are still here, and no file has changed."));
  cb_dialog_ask(owner, _("The Program Was Not Saved"), body,
                CB_RESPONSES({"elsewhere", _("Save _Elsewhere…"), ADW_RESPONSE_SUGGESTED}),
                on_failure_answered);
}

static void choose_and_save(CbWindow *self) {
  g_autofree char *folder = cb_window_get_folder(self);
  g_autofree char *name = cb_origin_get_name(cb_session_get_origin(self->session));
  const CbFileRequest program = {_("Save the Program"), folder, _("cuBlocks programs"),
                                 CB_SUFFIXES(".cublocks"), name};
  const CbFileRequest lab = {_("Save the Teacher's Copy"), folder, _("cuBlocks labs"),
                             CB_SUFFIXES(CB_LAB_SUFFIX), name};
  cb_dialog_save_file(GTK_WIDGET(self), cb_window_makes_lab(self) ? &lab : &program, save_to);
}

static void on_conflict_answered(GtkWidget *owner, const char *answer) {
  CbWindow *self = CB_WINDOW(owner);
  if (g_str_equal(answer, "replace"))
    save_to(owner, cb_session_get_origin(self->session)->path);
  else
    choose_and_save(self);
}

static void save_in_place(CbWindow *self) {
  const CbOrigin *origin = cb_session_get_origin(self->session);
  if (origin->path == NULL)
    choose_and_save(self);
  else if (!cb_origin_changed_on_disk(origin))
    save_to(GTK_WIDGET(self), origin->path);
  else
    cb_dialog_ask(
        GTK_WIDGET(self), _("The File Has Changed on Disk"),
        _("Something else has written it since you opened it. If you replace it, those changes are lost."),
        CB_RESPONSES({"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE},
                     {"elsewhere", _("Save _As…"), ADW_RESPONSE_SUGGESTED}),
        on_conflict_answered);
}

static void on_unsaved_answered(GtkWidget *self, const char *answer) {
  if (g_str_equal(answer, "save"))
    save_in_place(CB_WINDOW(self));
  else
    go_on(CB_WINDOW(self));
}

void cb_window_when_saved(CbWindow *self, CbWindowFunc next) {
  cb_window_finish_typing(self);
  self->after_saving = next;
  if (!cb_session_is_modified(self->session)) {
    go_on(self);
    return;
  }
  g_autofree char *name = cb_origin_get_name(cb_session_get_origin(self->session));
  g_autofree char *body = g_strdup_printf(
      _("“%s” has changes that are not saved. If you discard them, they are gone for good."), name);
  cb_dialog_ask(GTK_WIDGET(self), _("Save the Changes?"), body,
                CB_RESPONSES({"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                             {"save", _("_Save"), ADW_RESPONSE_SUGGESTED}),
                on_unsaved_answered);
}

/* These two drop the next step of a question that the user has cancelled. */
static void save(CbWindow *self) {
  cb_window_finish_typing(self);
  self->after_saving = NULL;
  save_in_place(self);
}

static void save_as(CbWindow *self) {
  cb_window_finish_typing(self);
  self->after_saving = NULL;
  choose_and_save(self);
}

void cb_window_init_saving(CbWindow *self) {
  CB_WINDOW_ADD_ACTION(self, "save", NULL, save);
  CB_WINDOW_ADD_ACTION(self, "save-as", NULL, save_as);
}
