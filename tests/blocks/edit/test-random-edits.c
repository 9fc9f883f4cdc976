/* Seeded sequences of every kind of edit, sensible or not, on random programs. */
#include "blocks/edit/cb-clip.h"
#include "blocks/edit/cb-uses.h"
#include "blocks/file/cb-program-file.h"
#include "tests/blocks/edit/cb-test-edit.h"
#include "tests/support/random/cb-random.h"

#define N_SEEDS 10
#define N_EDITS 120

typedef struct {
  CbDocument *document;
  GRand *random;
} Session;

static guint below(Session *session, guint count) {
  return g_rand_int_range(session->random, 0, count);
}

/* Half of the time a line, as most blocks are values. */
static CbBlock *any_block(Session *session) {
  g_autoptr(GPtrArray) blocks = g_ptr_array_new();
  CB_WALK (walk, cb_document_get_program(session->document))
    if (walk.block->parent != NULL && !cb_block_is(walk.block, CB_OP_LOOSE))
      g_ptr_array_add(blocks, walk.block);
  CbBlock *block = blocks->pdata[below(session, blocks->len)];
  return below(session, 2) ? block : cb_block_line(block);
}

static CbBlock *any_offer(Session *session) {
  const CbDrawer *drawer = cb_language_drawers()->pdata[below(session, cb_language_drawers()->len)];
  return cb_formula_parse_entry(
      g_array_index(drawer->entries, CbDrawerEntry, below(session, drawer->entries->len)).formula,
      NULL);
}

static GPtrArray *alone(CbBlock *block) {
  GPtrArray *blocks = g_ptr_array_new();
  g_ptr_array_add(blocks, block);
  return blocks;
}

static void drop_anywhere(Session *session, CbBlock *loose) {
  for (int try = 0; cb_block_is(loose, CB_OP_LOOSE) && try < 4; try++) {
    CbDrop drop = {below(session, CB_DROP_WRAP + 1), cb_block_position(any_block(session))};
    if (cb_edit_can_drop(loose, drop)) {
      cb_edit_drop(session->document, loose, drop);
      return;
    }
  }
}

static void add(Session *session, CbBlock *block) {
  CbBlock *new =
      below(session, 2) || cb_block_is_hole(block) ? any_offer(session) : cb_block_duplicate(block);
  drop_anywhere(session, cb_edit_add(session->document, new, 7, 7));
}

static void drag(Session *session, CbBlock *block) {
  g_autoptr(GPtrArray) blocks = alone(block);
  drop_anywhere(session,
                cb_edit_lift(session->document, blocks, below(session, 900), below(session, 900)));
}

static void delete (Session *session, CbBlock *block) {
  g_autoptr(GPtrArray) blocks = alone(block);
  if (block->genus->kind != CB_GENUS_HAT)
    cb_edit_delete(session->document, blocks);
}

static void shift(Session *session, CbBlock *block) {
  cb_edit_shift(session->document, cb_block_position(block), 1, below(session, 2));
}

static void swap(Session *session, CbBlock *block) {
  g_autoptr(GPtrArray) relatives = cb_block_list_relatives(block);
  if (relatives->len > 0)
    cb_edit_swap(session->document, block, relatives->pdata[below(session, relatives->len)]);
  else if (block->genus->kind == CB_GENUS_COMMAND)
    cb_edit_rewrite(session->document, block, any_offer(session));
}

static void change_slot(Session *session, CbBlock *block) {
  static const char *const words[] = {"a", "i", "größe", "float", "<&\"\n>", "", " x "};
  if (block->genus->n_connectors == 0)
    return;
  guint slot = below(session, block->genus->n_connectors);
  const CbConnector *connector = &block->genus->connectors[slot];
  if (connector->kind == CB_CONNECTOR_LIST)
    cb_edit_extend_list(session->document,
                        (CbPosition){block, slot, below(session, block->slots[slot].count + 1)});
  else if (connector->n_choices > 0)
    cb_edit_set_field(session->document, block, slot,
                      connector->choices[below(session, connector->n_choices)].value);
  else if (connector->kind == CB_CONNECTOR_FIELD)
    cb_edit_set_field(session->document, block, slot, words[below(session, G_N_ELEMENTS(words))]);
  else if (connector->kind == CB_CONNECTOR_STACK && block->genus->kind != CB_GENUS_HAT)
    cb_edit_unwrap(session->document, block);
}

static void annotate(Session *session, CbBlock *block) {
  block = cb_block_line(block);
  cb_document_set_note(session->document, block, below(session, 2) ? "a\t<note>\n" : NULL);
  cb_document_set_flag(session->document, block,
                       below(session, 2) ? CB_BLOCK_DISABLED : CB_BLOCK_COLLAPSED,
                       below(session, 2));
}

static GBytes *write_document(CbDocument *document) {
  return cb_program_write(cb_document_get_program(document), CB_WRITE_PLAIN);
}

static void assert_bytes(CbDocument *document, GBytes *expected) {
  g_autoptr(GBytes) actual = write_document(document);
  ck_assert(g_bytes_equal(actual, expected));
}

static void assert_valid(CbDocument *document) {
  const CbBlock *program = cb_document_get_program(document), *culprit;
  g_autoptr(GError) error = NULL;
  cb_block_check_shape(program, &culprit, &error);
  CB_ASSERT_NO_ERROR(error);
  guint n_lost = 0;
  CB_WALK (walk, program)
    n_lost +=
        cb_document_find(document, walk.block->id) != walk.block ||
        (walk.block != program && cb_position_block(cb_block_position(walk.block)) != walk.block);
  ck_assert_uint_eq(n_lost, 0);
}

static void assert_survives_loading(GBytes *bytes) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CbDocument) loaded = cb_document_new(cb_program_read("edited", bytes, &error));
  CB_ASSERT_NO_ERROR(error);
  assert_bytes(loaded, bytes);
}

static void count_change(guint *count) { ++*count; }

CB_LOOP_TEST(random_edits_keep_the_tree_valid_and_undo_to_the_same_bytes, N_SEEDS) {
  static void (*const edits[])(Session *, CbBlock *) = {add,   drag, drag,        delete,
                                                        shift, swap, change_slot, annotate};
  g_autoptr(CbDocument) document = cb_document_new(cb_random_program(_i, CB_RANDOM_KERNELS));
  g_autoptr(GRand) random = g_rand_new_with_seed(_i);
  g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  Session session = {document, random};
  any_block(&session)->flags |= CB_BLOCK_LOCKED;
  g_ptr_array_add(states, write_document(document));
  guint n_changes = 0;
  g_signal_connect_swapped(document, "changed", G_CALLBACK(count_change), &n_changes);

  for (int i = 0; i < N_EDITS; i++) {
    cb_document_begin(document);
    edits[below(&session, G_N_ELEMENTS(edits))](&session, any_block(&session));
    cb_document_end(document, NULL);
    assert_valid(document);
    if (n_changes == states->len)
      g_ptr_array_add(states, write_document(document));
    else
      assert_bytes(document, states->pdata[n_changes]);
    if (i % 20 == 19)
      assert_survives_loading(states->pdata[n_changes]);
  }
  ck_assert_uint_gt(states->len, N_EDITS / 3);
  for (guint i = states->len - 1; i-- > 0;) {
    cb_document_undo(document);
    assert_bytes(document, states->pdata[i]);
  }
  assert_valid(document);
  while (cb_document_can_redo(document))
    cb_document_redo(document);
  assert_bytes(document, states->pdata[states->len - 1]);
}
