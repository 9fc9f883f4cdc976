/* Matches old parameters to new ones, and rearranges each call's arguments to suit. */
#include "blocks/edit/cb-signature.h"

#include "blocks/edit/cb-position.h"
#include "blocks/edit/cb-uses.h"

struct CbSignature {
  guint count;
  struct {
    CbBlockId id;
    const char *name;
  } parameters[];
};

CbSignature *cb_signature_new(const CbBlock *function) {
  const CbSlot *list = cb_block_slot(function, CB_ROLE_PARAMETERS);
  CbSignature *signature =
      g_malloc(sizeof *signature + list->count * sizeof *signature->parameters);
  signature->count = list->count;
  for (guint i = 0; i < list->count; i++) {
    signature->parameters[i].id = list->blocks[i]->id;
    signature->parameters[i].name = cb_block_name(list->blocks[i]);
  }
  return signature;
}

void cb_signature_free(CbSignature *signature) { g_free(signature); }

/* Where `parameter` was, or -1. A parameter that was retyped is known by its name alone. */
static int old_index(const CbSignature *before, CbDocument *document, const CbBlock *parameter) {
  for (guint i = 0; i < before->count; i++)
    if (before->parameters[i].id == parameter->id)
      return i;
  for (guint i = 0; i < before->count; i++)
    if (before->parameters[i].name == cb_block_name(parameter) &&
        cb_document_find(document, before->parameters[i].id) == NULL)
      return i;
  return -1;
}

static void update_call(const CbSignature *before, CbDocument *document, const CbSlot *parameters,
                        CbBlock *call) {
  const CbSlot *arguments = cb_block_slot(call, CB_ROLE_ARGUMENTS);
  guint n_old = arguments->count;
  g_autofree CbBlock **old = g_memdup2(cb_slot_begin(arguments), n_old * sizeof *old);
  CbPosition next = {call, cb_block_role(call, CB_ROLE_ARGUMENTS), 0};
  for (; next.index < parameters->count; next.index++) {
    int from = old_index(before, document, parameters->blocks[next.index]);
    CbBlock *argument = from >= 0 && (guint)from < n_old ? g_steal_pointer(&old[from]) : NULL;
    if (argument == NULL)
      cb_document_insert(document, next, cb_block_new_hole());
    else if (argument != cb_position_block(next))
      cb_document_move(document, cb_block_position(argument), 1, next);
  }
  cb_document_remove(document, next, arguments->count - next.index);
}

static gboolean is_unchanged(const CbSignature *before, CbDocument *document,
                             const CbSlot *parameters) {
  for (guint i = 0; i < parameters->count; i++)
    if (old_index(before, document, parameters->blocks[i]) != (int)i)
      return FALSE;
  return parameters->count == before->count;
}

void cb_signature_update_calls(const CbSignature *before, CbDocument *document,
                               const CbBlock *function) {
  const CbSlot *parameters = cb_block_slot(function, CB_ROLE_PARAMETERS);
  if (is_unchanged(before, document, parameters))
    return;
  g_autoptr(GPtrArray) uses = cb_declaration_list_uses(function);
  /* Inner calls first, as an outer one may drop the argument that holds them. */
  for (guint i = uses->len; i-- > 0;) {
    CbBlock *call = uses->pdata[i];
    if (call->genus->role_slots[CB_ROLE_ARGUMENTS] >= 0)
      update_call(before, document, parameters, call);
  }
}
