/* Edits that keep every block in a place of its shape, and care for nothing else. */
#include "blocks/formula/cb-formula.h"
#include "blocks/tree/cb-walk.h"
#include "tests/support/random/cb-random.h"

typedef struct {
  GRand *rand;
  GPtrArray *blocks; /* all but the program itself */
} Mutation;

static guint roll(const Mutation *mutation, guint count) {
  return g_rand_int_range(mutation->rand, 0, (gint32)count);
}

static CbBlock *any_block(const Mutation *mutation) {
  return mutation->blocks->pdata[roll(mutation, mutation->blocks->len)];
}

static const char *any_name(const Mutation *mutation, const CbBlock *block) {
  guint count;
  const CbConstant *constants = cb_constants(&count);
  if (cb_block_is(block, CB_OP_CALL) && roll(mutation, 4) > 0)
    return cb_builtin_get(roll(mutation, CB_N_BUILTINS))->name;
  if (cb_block_is(block, CB_OP_NAME) && roll(mutation, 4) == 0)
    return constants[roll(mutation, count)].name;
  const char *name = "";
  for (int tries = 0; tries < 50 && *name == '\0'; tries++)
    name = cb_block_name(any_block(mutation));
  return name;
}

static char *any_type(const Mutation *mutation) {
  static const char *const before[] = {"", "", "", "", "const ", "volatile "};
  static const char *const after[] = {"", "", "", "", " *", " *", " **", " *const", "[4] *"};
  const char *const *names = cb_type_names();
  const char *name = names[roll(mutation, g_strv_length((char **)names))];
  const char *qualifier = before[roll(mutation, G_N_ELEMENTS(before))];
  return g_strconcat(qualifier, name, after[roll(mutation, G_N_ELEMENTS(after))], NULL);
}

static char *any_text(const Mutation *mutation, const CbBlock *block, const CbConnector *field) {
  static const char *const numbers[] = {"0",          "-1",    "0.5",   "1e30f",
                                        "4294967296", "'\\n'", "0u",    "-2147483648",
                                        "1025",       "077",   "1e300", "0x1p3"};
  static const char *const texts[] = {"", "%d", "%s %f", "a?\?/\\", "%", "\"\n"};
  switch (field->field) {
  case CB_FIELD_CHOICE:
    return g_strdup(field->choices[roll(mutation, field->n_choices)].value);
  case CB_FIELD_TYPE:
    return any_type(mutation);
  case CB_FIELD_NUMBER:
    return g_strdup(numbers[roll(mutation, G_N_ELEMENTS(numbers))]);
  case CB_FIELD_TEXT:
    return g_strdup(texts[roll(mutation, G_N_ELEMENTS(texts))]);
  default:
    return g_strdup(any_name(mutation, block));
  }
}

static gboolean change_field(const Mutation *mutation, CbBlock *block) {
  guint slot = roll(mutation, block->genus->n_connectors + 1);
  if (slot == block->genus->n_connectors ||
      block->genus->connectors[slot].kind != CB_CONNECTOR_FIELD)
    return FALSE;
  g_autofree char *text = any_text(mutation, block, &block->genus->connectors[slot]);
  cb_block_set_field(block, slot, text);
  return TRUE;
}

/* A block from the palette, with some of its empty sockets filled from the program. */
static CbBlock *from_palette(const Mutation *mutation) {
  const GPtrArray *drawers = cb_language_drawers();
  const CbDrawer *drawer = drawers->pdata[roll(mutation, drawers->len)];
  if (drawer->entries->len == 0)
    return cb_block_new_hole();
  guint entry = roll(mutation, drawer->entries->len);
  CbBlock *block =
      cb_formula_parse_entry(g_array_index(drawer->entries, CbDrawerEntry, entry).formula, NULL);
  for (guint slot = 0; slot < block->genus->n_connectors; slot++) {
    const CbConnector *connector = &block->genus->connectors[slot];
    for (guint i = 0; i < block->slots[slot].count && !connector->optional; i++) {
      const CbBlock *value = any_block(mutation);
      if (cb_block_is_hole(block->slots[slot].blocks[i]) && cb_genus_fits(value->genus, connector))
        cb_block_free(cb_block_exchange(block, slot, i, cb_block_clone(value)));
    }
  }
  return block;
}

static gboolean put_block(const Mutation *mutation, CbBlock *place) {
  g_autoptr(CbBlock) block =
      roll(mutation, 3) > 0 ? cb_block_clone(any_block(mutation)) : from_palette(mutation);
  const CbConnector *connector = cb_block_connector(place);
  CbPosition position = cb_block_position(place);
  if (cb_block_is_hole(block) || !cb_genus_fits(block->genus, connector))
    return FALSE;
  gboolean has_room = connector->kind == CB_CONNECTOR_STACK ||
                      (connector->kind == CB_CONNECTOR_LIST && roll(mutation, 3) == 0 &&
                       position.parent->slots[position.slot].count < connector->max);
  if (has_room)
    cb_block_insert(position.parent, position.slot, position.index, g_steal_pointer(&block));
  else
    cb_block_free(cb_block_replace(place, g_steal_pointer(&block)));
  return TRUE;
}

static gboolean delete_block(CbBlock *block) {
  const CbConnector *connector = cb_block_connector(block);
  CbPosition position = cb_block_position(block);
  if (connector->kind == CB_CONNECTOR_SOCKET ||
      position.parent->slots[position.slot].count <= connector->min)
    cb_block_free(cb_block_replace(block, cb_block_new_hole()));
  else
    cb_block_free(cb_block_remove(position.parent, position.slot, position.index));
  return TRUE;
}

static gboolean try_mutation(const Mutation *mutation) {
  CbBlock *block = any_block(mutation);
  guint kind = roll(mutation, 24);
  return kind == 0   ? delete_block(block)
         : kind < 12 ? change_field(mutation, block)
                     : put_block(mutation, block);
}

void cb_random_mutate(CbBlock *program, guint32 seed) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  g_autoptr(GPtrArray) blocks = g_ptr_array_new();
  CB_WALK (walk, program) {
    if (walk.block != program)
      g_ptr_array_add(blocks, walk.block);
  }
  Mutation mutation = {rand, blocks};
  while (blocks->len > 0 && !try_mutation(&mutation))
    continue;
}
