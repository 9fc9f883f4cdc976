/* The document: steps grouped into changes, the history of those, and an index of block ids. */
#include "blocks/edit/cb-document.h"

#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "blocks/edit/cb-position.h"
#include "blocks/edit/cb-signature.h"
#include "blocks/edit/cb-step.h"
#include "blocks/edit/cb-uses.h"
#include "blocks/tree/cb-walk.h"

#define NEVER_SAVED G_MAXUINT

struct _CbDocument {
  GObject parent_instance;
  CbBlock *program;
  GHashTable *blocks; /* id → the block, for all that the program holds now */
  guint n_holes;
  GHashTable *stamps; /* id of a top-level block → the clock at its last change */
  guint clock;
  CbBlockId touched;

  GPtrArray *history; /* of arrays of steps */
  guint n_done, n_saved;

  GArray *pending;        /* the steps of the open change */
  GArray *beginnings;     /* for each level of it, the number of steps before */
  GHashTable *signatures; /* id of a function → its CbSignature before the open change */
  char *refusal;
  guint refused_level;
};

G_DEFINE_FINAL_TYPE(CbDocument, cb_document, G_TYPE_OBJECT)

typedef enum { PROP_MODIFIED = 1, PROP_CAN_UNDO, PROP_CAN_REDO, N_PROPERTIES } Property;
static GParamSpec *properties[N_PROPERTIES];
static guint changed_signal, finishing_signal;

/* The index */

CbBlock *cb_document_find(CbDocument *self, CbBlockId id) {
  return g_hash_table_lookup(self->blocks, GUINT_TO_POINTER(id));
}

/* Blocks that an expansion made share their origin's id, and need their own. */
static void add_to_index(CbDocument *self, CbBlock *root) {
  CB_WALK (walk, root) {
    if (walk.block->id == 0 || cb_document_find(self, walk.block->id) != NULL)
      walk.block->id = cb_block_next_id();
    g_hash_table_insert(self->blocks, GUINT_TO_POINTER(walk.block->id), walk.block);
    self->n_holes += cb_block_is_hole(walk.block);
  }
}

static void remove_from_index(CbDocument *self, CbBlock *root) {
  CB_WALK (walk, root) {
    g_hash_table_remove(self->blocks, GUINT_TO_POINTER(walk.block->id));
    self->n_holes -= cb_block_is_hole(walk.block);
  }
}

guint cb_document_get_stamp(CbDocument *self, const CbBlock *top) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(self->stamps, GUINT_TO_POINTER(top->id)));
}

static void stamp(CbDocument *self, const CbBlock *block) {
  while (block != NULL && block->parent != self->program)
    block = block->parent;
  if (block != NULL)
    g_hash_table_insert(self->stamps, GUINT_TO_POINTER(block->id), GUINT_TO_POINTER(++self->clock));
}

/* Steps */

static void index_held_blocks(CbDocument *self, const CbStep *step, CbBlock *const *entered,
                              guint n_entered) {
  CB_FOR_EACH (left, cb_block_slot(step->holder, CB_ROLE_BODY))
    remove_from_index(self, left);
  for (guint i = 0; i < n_entered; i++) {
    add_to_index(self, entered[i]);
    stamp(self, entered[i]);
  }
}

CbBlock *cb_document_get_touched(CbDocument *self) { return cb_document_find(self, self->touched); }

/* The block that came, or the neighbour of those that went. */
static const CbBlock *find_trace(const CbStep *step) {
  if (!cb_step_moves_blocks(step))
    return step->block;
  CbPosition place = step->from.parent != step->holder ? step->from : step->to;
  place.index -= cb_position_block(place) == NULL;
  return cb_position_block(place) != NULL ? cb_position_block(place) : place.parent;
}

static void toggle(CbDocument *self, CbStep *step) {
  if (step->holder != NULL) {
    const CbSlot *held = cb_block_slot(step->holder, CB_ROLE_BODY);
    guint count = held->count;
    g_autofree CbBlock **entering = g_memdup2(cb_slot_begin(held), count * sizeof *entering);
    cb_step_toggle(step);
    index_held_blocks(self, step, entering, count);
  } else {
    cb_step_toggle(step);
  }
  if (cb_step_moves_blocks(step)) {
    stamp(self, step->from.parent);
    stamp(self, step->to.parent);
  } else if (step->kind != CB_STEP_PLACE) {
    stamp(self, step->block);
  }
  const CbBlock *trace = find_trace(step);
  if (trace->parent != NULL && trace->parent != self->program &&
      !cb_block_is(trace->parent, CB_OP_LOOSE))
    self->touched = trace->id;
}

static void remember_signature(CbDocument *self, const CbBlock *function) {
  gpointer id = GUINT_TO_POINTER(function->id);
  if (cb_declaration_is_callable(function) && !g_hash_table_contains(self->signatures, id))
    g_hash_table_insert(self->signatures, id, cb_signature_new(function));
}

static void perform(CbDocument *self, CbStep step) {
  g_assert(self->beginnings->len > 0);
  if (cb_step_moves_blocks(&step)) {
    remember_signature(self, step.from.parent);
    remember_signature(self, step.to.parent);
  }
  toggle(self, &step);
  g_array_append_val(self->pending, step);
  g_autofree char *objection = cb_step_find_objection(&step);
  if (objection != NULL)
    cb_document_refuse(self, "%s", objection);
}

/* The start of a new loose block that holds `block`, or nothing. */
static CbPosition hold(CbBlock *block) {
  CbPosition position = cb_position_end(cb_block_new_named("loose"));
  if (block != NULL)
    cb_block_append(position.parent, CB_ROLE_BODY, block);
  return position;
}

void cb_document_insert(CbDocument *self, CbPosition position, CbBlock *block) {
  CbPosition held = hold(block);
  perform(self, (CbStep){CB_STEP_MOVE, held.parent, .from = held, .to = position, .count = 1});
}

void cb_document_remove(CbDocument *self, CbPosition position, guint count) {
  if (count == 0)
    return;
  CbPosition held = hold(NULL);
  perform(self, (CbStep){CB_STEP_MOVE, held.parent, .from = position, .to = held, .count = count});
}

void cb_document_move(CbDocument *self, CbPosition from, guint count, CbPosition to) {
  if (count > 0)
    perform(self, (CbStep){CB_STEP_MOVE, .from = from, .to = to, .count = count});
}

void cb_document_replace(CbDocument *self, CbBlock *block, CbBlock *replacement) {
  CbPosition held = hold(replacement);
  remember_signature(self, block);
  perform(self,
          (CbStep){CB_STEP_EXCHANGE, held.parent, .from = held, .to = cb_block_position(block)});
}

void cb_document_exchange(CbDocument *self, CbBlock *a, CbBlock *b) {
  perform(self,
          (CbStep){CB_STEP_EXCHANGE, .from = cb_block_position(a), .to = cb_block_position(b)});
}

void cb_document_set_field(CbDocument *self, CbBlock *block, guint slot, const char *text) {
  text = g_intern_string(text);
  if (text != block->slots[slot].text)
    perform(self, (CbStep){CB_STEP_FIELD, .block = block, .slot = slot, .text = text});
}

void cb_document_set_note(CbDocument *self, CbBlock *block, const char *note) {
  note = note != NULL && *note != '\0' ? g_intern_string(note) : NULL;
  if (note != block->note)
    perform(self, (CbStep){CB_STEP_NOTE, .block = block, .text = note});
}

void cb_document_set_flag(CbDocument *self, CbBlock *block, CbBlockFlags flag, gboolean on) {
  if (!(block->flags & flag) != !on)
    perform(self, (CbStep){CB_STEP_FLAG, .block = block, .flag = flag});
}

void cb_document_place(CbDocument *self, CbBlock *top, int x, int y) {
  if (top->x != x || top->y != y)
    perform(self, (CbStep){CB_STEP_PLACE, .block = top, .x = x, .y = y});
}

/* Changes */

static void announce(CbDocument *self, const GArray *steps) {
  gboolean meaning = FALSE;
  for (guint i = 0; i < steps->len && !meaning; i++)
    meaning = cb_step_has_meaning(&g_array_index(steps, CbStep, i));
  g_signal_emit(self, changed_signal, 0, meaning);
  for (Property property = PROP_MODIFIED; property < N_PROPERTIES; property++)
    g_object_notify_by_pspec(G_OBJECT(self), properties[property]);
}

void cb_document_begin(CbDocument *self) {
  g_array_append_val(self->beginnings, self->pending->len);
}

void cb_document_refuse(CbDocument *self, const char *format, ...) {
  if (self->refusal != NULL)
    return;
  va_list arguments;
  va_start(arguments, format);
  self->refusal = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  self->refused_level = self->beginnings->len;
}

static void close_level(CbDocument *self) {
  if (self->refused_level == self->beginnings->len)
    g_clear_pointer(&self->refusal, g_free);
  g_array_set_size(self->beginnings, self->beginnings->len - 1);
  if (self->beginnings->len == 0)
    g_hash_table_remove_all(self->signatures);
}

void cb_document_cancel(CbDocument *self) {
  guint beginning = g_array_index(self->beginnings, guint, self->beginnings->len - 1);
  for (guint i = self->pending->len; i-- > beginning;)
    toggle(self, &g_array_index(self->pending, CbStep, i));
  g_array_set_size(self->pending, beginning);
  close_level(self);
}

static void update_calls(CbDocument *self) {
  g_autoptr(GList) ids = g_hash_table_get_keys(self->signatures);
  for (const GList *id = ids; id != NULL; id = id->next) {
    const CbBlock *function = cb_document_find(self, GPOINTER_TO_UINT(id->data));
    if (function != NULL && cb_declaration_is_callable(function))
      cb_signature_update_calls(g_hash_table_lookup(self->signatures, id->data), self, function);
  }
}

static void remove_empty_stacks(CbDocument *self) {
  for (CbPosition position = cb_position_end(self->program); position.index-- > 0;) {
    const CbBlock *top = cb_position_block(position);
    if (cb_block_is(top, CB_OP_LOOSE) && cb_block_slot(top, CB_ROLE_BODY)->count == 0)
      cb_document_remove(self, position, 1);
  }
}

static void finish(CbDocument *self) {
  update_calls(self);
  remove_empty_stacks(self);
  if (g_hash_table_size(self->blocks) - self->n_holes > CB_MAX_BLOCKS)
    cb_document_refuse(self, _("A program can hold at most %d blocks."), CB_MAX_BLOCKS);
  if (self->refusal == NULL)
    g_signal_emit(self, finishing_signal, 0);
}

static void commit(CbDocument *self) {
  g_autoptr(GArray) steps = self->pending;
  self->pending = cb_steps_new();
  if (self->n_saved > self->n_done)
    self->n_saved = NEVER_SAVED;
  g_ptr_array_set_size(self->history, self->n_done++);
  g_ptr_array_add(self->history, g_array_ref(steps));
  announce(self, steps);
}

gboolean cb_document_end(CbDocument *self, GError **error) {
  gboolean is_whole = self->beginnings->len == 1 && self->pending->len > 0;
  if (is_whole && self->refusal == NULL)
    finish(self);
  if (self->refusal != NULL) {
    g_set_error_literal(error, CB_ERROR, CB_ERROR_INVALID, self->refusal);
    cb_document_cancel(self);
    return FALSE;
  }
  close_level(self);
  if (is_whole)
    commit(self);
  return TRUE;
}

/* History */

gboolean cb_document_can_undo(CbDocument *self) { return self->n_done > 0; }

gboolean cb_document_can_redo(CbDocument *self) { return self->n_done < self->history->len; }

void cb_document_undo(CbDocument *self) {
  if (!cb_document_can_undo(self) || self->beginnings->len > 0)
    return;
  GArray *steps = self->history->pdata[--self->n_done];
  self->touched = 0;
  for (guint i = steps->len; i-- > 0;)
    toggle(self, &g_array_index(steps, CbStep, i));
  announce(self, steps);
}

void cb_document_redo(CbDocument *self) {
  if (!cb_document_can_redo(self) || self->beginnings->len > 0)
    return;
  GArray *steps = self->history->pdata[self->n_done++];
  self->touched = 0;
  for (guint i = 0; i < steps->len; i++)
    toggle(self, &g_array_index(steps, CbStep, i));
  announce(self, steps);
}

gboolean cb_document_get_modified(CbDocument *self) { return self->n_done != self->n_saved; }

void cb_document_set_modified(CbDocument *self, gboolean modified) {
  /* What is saved in the middle of a drag is no state that the history has. */
  self->n_saved = modified || self->pending->len > 0 ? NEVER_SAVED : self->n_done;
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MODIFIED]);
}

/* The object */

CbBlock *cb_document_get_program(CbDocument *self) { return self->program; }

CbDocument *cb_document_new(CbBlock *program) {
  CbDocument *self = g_object_new(CB_TYPE_DOCUMENT, NULL);
  self->program = program != NULL ? program : cb_block_new_named("program");
  add_to_index(self, self->program);
  return self;
}

static void cb_document_get_property(GObject *object, guint id, GValue *value,
                                     G_GNUC_UNUSED GParamSpec *spec) {
  static gboolean (*const getters[N_PROPERTIES])(CbDocument *) = {
      [PROP_MODIFIED] = cb_document_get_modified,
      [PROP_CAN_UNDO] = cb_document_can_undo,
      [PROP_CAN_REDO] = cb_document_can_redo,
  };
  g_value_set_boolean(value, getters[id](CB_DOCUMENT(object)));
}

static void cb_document_finalize(GObject *object) {
  CbDocument *self = CB_DOCUMENT(object);
  cb_block_free(self->program);
  g_hash_table_unref(self->blocks);
  g_hash_table_unref(self->stamps);
  g_hash_table_unref(self->signatures);
  g_ptr_array_unref(self->history);
  g_array_unref(self->pending);
  g_array_unref(self->beginnings);
  g_free(self->refusal);
  G_OBJECT_CLASS(cb_document_parent_class)->finalize(object);
}

static GParamSpec *state_property(const char *name) {
  return g_param_spec_boolean(name, NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
}

static void cb_document_class_init(CbDocumentClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = cb_document_get_property;
  object_class->finalize = cb_document_finalize;
  properties[PROP_MODIFIED] = state_property("modified");
  properties[PROP_CAN_UNDO] = state_property("can-undo");
  properties[PROP_CAN_REDO] = state_property("can-redo");
  g_object_class_install_properties(object_class, N_PROPERTIES, properties);
  finishing_signal = g_signal_new("finishing", CB_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  changed_signal = g_signal_new("changed", CB_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void cb_document_init(CbDocument *self) {
  self->blocks = g_hash_table_new(NULL, NULL);
  self->stamps = g_hash_table_new(NULL, NULL);
  self->signatures = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cb_signature_free);
  self->history = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  self->pending = cb_steps_new();
  self->beginnings = g_array_new(FALSE, FALSE, sizeof(guint));
}
