/* What the debugger shows of threads and their variables. */
#include <glib/gi18n.h>

#include "blocks/tree/cb-walk.h"
#include "runtime/sim/debug/cb-debugger-private.h"
#include "runtime/sim/machine/cb-access.h"
#include "runtime/sim/machine/cb-fault.h"

#define MAX_ITEMS 8
#define MAX_TEXT 400

/* A variable's bytes, whether it lives in memory or in registers. */
typedef struct {
  const guint8 *bytes, *written; /* `written` is NULL if all are */
  guint8 own_bytes[CB_MAX_PARTS * 2 * sizeof(CbWord)];
  guint8 own_written[CB_MAX_PARTS * 2 * sizeof(CbWord)];
} Contents;

static const CbGroup *find_group(const CbGroup *groups, guint count, guint thread) {
  for (guint i = 0; i < count; i++)
    if (cb_mask_has(&groups[i].mask, thread))
      return &groups[i];
  return NULL;
}

CbThreadState cb_debugger_thread_state(const CbDebugger *debugger, guint thread) {
  const CbMachine *machine = debugger->machine;
  const CbGrid *grid = machine->grid;
  if (machine->state != CB_MACHINE_PAUSED || thread >= debugger->position.n_threads)
    return CB_THREAD_FINISHED;
  if (!machine->on_device || cb_mask_has(&grid->marked, thread))
    return CB_THREAD_ACTIVE;
  if (find_group(grid->blocked, grid->n_blocked, thread) != NULL)
    return CB_THREAD_WAITING;
  return cb_mask_has(&grid->alive, thread) ? CB_THREAD_MASKED : CB_THREAD_FINISHED;
}

static const CbVariable *variable_at(const CbMachine *machine, int key) {
  return &g_array_index(cb_machine_unit(machine)->variables, CbVariable, key);
}

static gboolean is_within_reach(const CbMachine *machine, const CbVariable *variable) {
  if (cb_block_is(variable->declaration, CB_OP_SETTING) ||
      cb_block_enclosing(variable->declaration, CB_OP_GLOBALS) == NULL)
    return TRUE;
  CbSpace space = cb_block_space(variable->declaration);
  return !machine->on_device || (space != CB_SPACE_LOCAL && space != CB_SPACE_STATIC);
}

GArray *cb_debugger_variables(const CbDebugger *debugger) {
  const CbMachine *machine = debugger->machine;
  GArray *variables = g_array_new(FALSE, FALSE, sizeof(CbDebugVariable));
  int key = machine->state == CB_MACHINE_PAUSED ? machine->mark->x : -1;
  for (; key >= 0; key = variable_at(machine, key)->outer) {
    const CbBlock *declaration = variable_at(machine, key)->declaration;
    CbDebugVariable variable = {cb_block_name(declaration), variable_at(machine, key)->type,
                                declaration->id,
                                cb_block_enclosing(declaration, CB_OP_GLOBALS) != NULL, key};
    if (is_within_reach(machine, variable_at(machine, key)))
      g_array_prepend_val(variables, variable);
  }
  return variables;
}

/* A thread that has gone another way has the variables of the last statement that it ran here. */
static gboolean is_in_scope(const CbMachine *machine, int key) {
  const CbUnit *unit = cb_machine_unit(machine);
  const CbGrid *grid = machine->grid;
  if (!machine->on_device || cb_mask_has(&grid->marked, machine->lane))
    return TRUE;
  const CbRoutine *routine =
      cb_unit_routine_at(unit, (guint)(machine->mark - cb_unit_instruction(unit, 0)));
  const CbGroup *group = find_group(grid->ready, grid->n_ready, machine->lane);
  guint last = *cb_rows_narrow(&grid->rows, machine->mark->d, machine->lane) - 1;
  if (last < routine->start || last >= routine->end || (group != NULL && group->pc >= routine->end))
    return FALSE;
  int known = cb_unit_instruction(unit, last)->x;
  while (known > key)
    known = variable_at(machine, known)->outer;
  return known == key;
}

static CbAddress address_of(const CbMachine *machine, const CbVariable *variable) {
  return cb_thread_get(machine, variable->first, CB_SCALAR_U64).bits + (guint64)variable->offset;
}

static const guint8 *written_of(const CbSpan *span) {
  return span->allocation->n_unwritten > 0 ? span->allocation->written + span->at : NULL;
}

static void read_registers(const CbMachine *machine, const CbVariable *variable,
                           Contents *contents) {
  CbParts layout = cb_parts_of(variable->type);
  *contents = (Contents){.bytes = contents->own_bytes, .written = contents->own_written};
  for (CbRegister i = 0; i < (CbRegister)layout.count; i++) {
    const CbPart *part = &layout.parts[i];
    CbScalar scalar = cb_scalar_in_memory(part->type);
    gboolean is_set = variable->flags == 0 ||
                      cb_thread_get(machine, variable->flags + i, CB_SCALAR_I32).bits != 0;
    cb_word_store(cb_thread_get(machine, variable->first + i, scalar), scalar,
                  contents->own_bytes + part->offset);
    contents->own_written[part->offset] = (guint8)is_set;
  }
}

/* Makes `thread` the acting one, which a paused machine does not mind. */
static gboolean act_as(const CbDebugger *debugger, guint thread, int key) {
  CbMachine *machine = debugger->machine;
  if (thread >= debugger->position.n_threads)
    return FALSE;
  machine->lane = machine->on_device ? thread : CB_HOST_LANE;
  return is_in_scope(machine, key);
}

static gboolean read_variable(const CbDebugger *debugger, int key, guint thread,
                              Contents *contents) {
  const CbMachine *machine = debugger->machine;
  const CbVariable *variable = variable_at(machine, key);
  if (!act_as(debugger, thread, key))
    return FALSE;
  if (!variable->in_memory) {
    read_registers(machine, variable, contents);
    return TRUE;
  }
  CbSpan span = cb_machine_span(machine, address_of(machine, variable), variable->type->size);
  if (span.allocation->data == NULL || !cb_span_fits(&span))
    return FALSE;
  contents->bytes = span.allocation->data + span.at;
  contents->written = written_of(&span);
  return TRUE;
}

static gboolean has_value(const Contents *contents, gsize offset) {
  return contents->written == NULL || contents->written[offset] != 0;
}

gboolean cb_debugger_number(const CbDebugger *debugger, const CbDebugVariable *variable,
                            guint thread, CbValue *value) {
  Contents contents;
  if (!cb_type_is_number(variable->type) ||
      !read_variable(debugger, variable->key, thread, &contents) || !has_value(&contents, 0))
    return FALSE;
  *value = cb_word_to_value(cb_word_load(cb_scalar_in_memory(variable->type), contents.bytes),
                            variable->type);
  return TRUE;
}

static void append_pointer(GString *text, const CbMachine *machine, const CbType *type,
                           CbAddress address) {
  CbSpan span = cb_machine_span(machine, address, 0);
  if (address == 0)
    g_string_append(text, "NULL");
  else if (span.number == 0)
    g_string_append_printf(text, "%#lx", address);
  else
    g_string_append_printf(text, span.allocation->is_freed ? _("&%s[%ld] (freed)") : "&%s[%ld]",
                           cb_allocation_name(span.allocation),
                           (gint64)span.offset / (gint64)MAX(type->target->size, 1));
}

static void append_scalar(GString *text, const CbMachine *machine, const CbType *type,
                          const guint8 *bytes) {
  CbWord word = cb_word_load(cb_scalar_in_memory(type), bytes);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (type->kind == CB_TYPE_POINTER)
    append_pointer(text, machine, type, word.bits);
  else if (type->kind == CB_TYPE_BOOL)
    g_string_append(text, word.bits != 0 ? "true" : "false");
  else if (cb_type_is_floating(type))
    g_string_append(text, g_ascii_formatd(digits, sizeof digits,
                                          type->kind == CB_TYPE_FLOAT ? "%.7g" : "%.15g",
                                          cb_word_to_value(word, type).real));
  else
    g_string_append_printf(text, cb_type_is_unsigned(type) ? "%lu" : "%ld", word.integer);
}

static void append_value(GString *text, const CbMachine *machine, const Contents *contents,
                         const CbType *type, gsize offset) {
  gboolean is_array = type->kind == CB_TYPE_ARRAY;
  if (!is_array && type->kind != CB_TYPE_STRUCT) {
    if (has_value(contents, offset))
      append_scalar(text, machine, type, contents->bytes + offset);
    else
      g_string_append_c(text, '?');
    return;
  }
  gsize count = is_array ? type->length : type->n_members, i = 0;
  g_string_append_c(text, '{');
  for (; i < MIN(count, MAX_ITEMS) && text->len < MAX_TEXT; i++) {
    g_string_append(text, i > 0 ? ", " : "");
    if (!is_array)
      g_string_append_printf(text, "%s: ", type->members[i].name);
    append_value(text, machine, contents, is_array ? type->target : type->members[i].type,
                 offset + (is_array ? i * type->target->size : type->members[i].offset));
  }
  g_string_append(text, i < count ? ", …}" : count == 0 ? "…}" : "}");
}

char *cb_debugger_format(const CbDebugger *debugger, const CbDebugVariable *variable,
                         guint thread) {
  gboolean is_scalar =
      variable->type->kind != CB_TYPE_ARRAY && variable->type->kind != CB_TYPE_STRUCT;
  Contents contents;
  if (!read_variable(debugger, variable->key, thread, &contents) ||
      (is_scalar && !has_value(&contents, 0)))
    return NULL;
  GString *text = g_string_new(NULL);
  append_value(text, debugger->machine, &contents, variable->type, 0);
  return g_string_free(text, FALSE);
}

/* The start of the memory that a variable is or points into; 0 if there is none to show. */
static CbAddress array_of(const CbDebugger *debugger, const CbDebugVariable *shown, guint thread) {
  const CbMachine *machine = debugger->machine;
  const CbVariable *variable = variable_at(machine, shown->key);
  Contents contents;
  if (!read_variable(debugger, shown->key, thread, &contents))
    return 0;
  if (shown->type->kind == CB_TYPE_POINTER)
    return has_value(&contents, 0)
               ? cb_address_of(cb_memory_number(&machine->memory,
                                                cb_word_load(CB_SCALAR_U64, contents.bytes).bits))
               : 0;
  gboolean is_shared = cb_space_is_shared(cb_block_space(variable->declaration));
  return shown->type->kind == CB_TYPE_ARRAY || is_shared ? address_of(machine, variable) : 0;
}

static CbDebugArray describe_array(const CbDebugVariable *variable, const CbSpan *span) {
  gboolean is_pointer = variable->type->kind == CB_TYPE_POINTER;
  const CbType *whole = is_pointer ? variable->type->target : variable->type;
  const CbType *element = cb_type_element(whole), *row = whole;
  gsize size = is_pointer || whole->size == 0 ? span->allocation->size : whole->size;
  while (row->kind == CB_TYPE_ARRAY && row->target != element)
    row = row->target;
  gboolean has_rows = row->kind == CB_TYPE_ARRAY && (is_pointer || row != whole);
  return (CbDebugArray){span->number,
                        variable->name,
                        variable->declaration,
                        span->allocation->space,
                        element->unqualified,
                        size / MAX(element->size, 1),
                        has_rows ? row->length : 0,
                        span->allocation->data + span->at,
                        written_of(span)};
}

GArray *cb_debugger_arrays(const CbDebugger *debugger, guint thread) {
  g_autoptr(GArray) variables = cb_debugger_variables(debugger);
  GArray *arrays = g_array_new(FALSE, FALSE, sizeof(CbDebugArray));
  for (guint i = 0; i < variables->len; i++) {
    const CbDebugVariable *variable = &g_array_index(variables, CbDebugVariable, i);
    CbSpan span = cb_machine_span(debugger->machine, array_of(debugger, variable, thread), 0);
    if (span.allocation->data == NULL)
      continue;
    CbDebugArray array = describe_array(variable, &span);
    if (array.type->kind != CB_TYPE_VOID)
      g_array_append_val(arrays, array);
  }
  return arrays;
}
