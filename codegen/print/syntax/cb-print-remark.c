/* Comments. A block's remarks are those of all that shares its line. */
#include "codegen/print/names/cb-ascii.h"
#include "codegen/print/syntax/cb-printer.h"
#include "codegen/print/text/cb-literal.h"

static gboolean needs_explaining(const CbBlock *block) {
  int slot = (int)block->genus->role_slots[CB_ROLE_NAME];
  return slot >= 0 && block->genus->connectors[slot].field == CB_FIELD_NEW_NAME &&
         !cb_name_transliterates(cb_block_name(block));
}

static void gather_remarks(CbPrinter *printer, const CbBlock *block, GString *remarks) {
  if (block->note != NULL)
    g_string_append_printf(remarks, "%s\n", block->note);
  if (needs_explaining(block))
    g_string_append_printf(remarks, "%s: %s\n", cb_printer_spell(printer, block),
                           cb_block_name(block));
  for (guint slot = 0; slot < block->genus->n_connectors; slot++) {
    if (block->genus->connectors[slot].kind == CB_CONNECTOR_STACK)
      continue;
    CB_FOR_EACH (part, &block->slots[slot])
      gather_remarks(printer, part, remarks);
  }
}

/* NULL when there are none. */
static char *remarks_of(CbPrinter *printer, const CbBlock *block) {
  if (!cb_usage_may_have_remarks(printer->usage))
    return NULL;
  GString *remarks = g_string_new(NULL);
  gather_remarks(printer, block, remarks);
  return g_string_free(remarks, *g_strchomp(remarks->str) == '\0');
}

gboolean cb_printer_has_remarks(CbPrinter *printer, const CbBlock *block) {
  g_autofree char *remarks = remarks_of(printer, block);
  return remarks != NULL;
}

void cb_print_remarks(CbPrinter *printer, const CbBlock *block) {
  g_autofree char *remarks = remarks_of(printer, block);
  if (remarks != NULL)
    cb_write_comment(printer->out, remarks);
}

void cb_print_comment(CbPrinter *printer, const CbBlock *comment) {
  cb_write_comment(printer->out, cb_block_text(comment, CB_ROLE_TEXT));
}
