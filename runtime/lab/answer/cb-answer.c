/* Starting an answer, and grafting one onto its lab. The program's tag reads "LAB#SERIAL". */
#include "runtime/lab/answer/cb-answer.h"

#include "blocks/tree/cb-walk.h"

CbBlock *cb_answer_new(const CbLab *lab) {
  CbBlock *answer = cb_block_clone(lab->starter);
  g_autofree char *tag = g_strdup_printf("%s#%08x%08x", lab->id, g_random_int(), g_random_int());
  answer->tag = g_intern_string(tag);
  return answer;
}

const char *cb_answer_get_lab(const CbBlock *answer) {
  g_autofree char *id =
      answer->tag != NULL ? g_strndup(answer->tag, strcspn(answer->tag, "#")) : NULL;
  return g_intern_string(id);
}

const char *cb_answer_get_serial(const CbBlock *answer) {
  const char *sign = answer->tag != NULL ? strchr(answer->tag, '#') : NULL;
  return sign != NULL ? g_intern_string(sign + 1) : NULL;
}

/* Each from a tag to its block. */
typedef struct {
  GHashTable *ours, *theirs;
} Graft;

static GHashTable *index_tags(const CbBlock *program) {
  GHashTable *blocks = g_hash_table_new(NULL, NULL);
  CB_WALK (walk, program)
    if (walk.block->tag != NULL && !g_hash_table_contains(blocks, walk.block->tag))
      g_hash_table_insert(blocks, (char *)walk.block->tag, walk.block);
  return blocks;
}

static gboolean is_locked(const CbBlock *block) { return (block->flags & CB_BLOCK_LOCKED) != 0; }

static CbBlock *copy_unlocked(const CbBlock *block) {
  CbBlock *copy = cb_block_copy(block);
  CB_WALK (walk, copy)
    walk.block->flags &= ~CB_BLOCK_LOCKED;
  return copy;
}

/* The child of `theirs`, which may be NULL, in the place where `child` stands in its own parent. */
static const CbBlock *counterpart(const CbBlock *child, const CbBlock *theirs) {
  CbPosition at = cb_block_position(child);
  if (theirs == NULL || theirs->genus != at.parent->genus ||
      at.index >= theirs->slots[at.slot].count)
    return NULL;
  return theirs->slots[at.slot].blocks[at.index];
}

static void graft_block(const Graft *graft, CbBlock *ours, const CbBlock *theirs);

/* Each of the student's statements stays behind the locked one that it followed. */
static void graft_stack(const Graft *graft, CbBlock *ours, guint slot, const CbSlot *theirs) {
  for (guint i = ours->slots[slot].count; i-- > 0;)
    if (!is_locked(ours->slots[slot].blocks[i]))
      cb_block_free(cb_block_remove(ours, slot, i));
  g_autoptr(GHashTable) anchors = g_hash_table_new(NULL, NULL);
  CB_FOR_EACH (anchor, &ours->slots[slot])
    g_hash_table_insert(anchors, (char *)anchor->tag, anchor);
  guint next = 0;
  CB_FOR_EACH (statement, theirs) {
    const CbBlock *anchor = g_hash_table_lookup(anchors, statement->tag);
    const CbBlock *known = g_hash_table_lookup(graft->ours, statement->tag);
    if (anchor != NULL && statement->tag != NULL)
      next = cb_block_position(anchor).index + 1;
    else if (!is_locked(known != NULL ? known : statement))
      cb_block_insert(ours, slot, next++, copy_unlocked(statement));
  }
}

static void graft_slot(const Graft *graft, CbBlock *ours, guint slot, const CbBlock *theirs) {
  gboolean is_stack = ours->genus->connectors[slot].kind == CB_CONNECTOR_STACK;
  CB_FOR_EACH (child, &ours->slots[slot]) {
    const CbBlock *match = is_stack ? NULL : counterpart(child, theirs);
    if (is_locked(child))
      graft_block(graft, child,
                  child->tag != NULL ? g_hash_table_lookup(graft->theirs, child->tag) : match);
    else if (match != NULL)
      cb_block_free(cb_block_replace(child, copy_unlocked(match)));
  }
  int their_slot =
      theirs != NULL ? cb_genus_find_slot(theirs->genus, ours->genus->connectors[slot].name) : -1;
  if (is_stack && their_slot >= 0)
    graft_stack(graft, ours, slot, &theirs->slots[their_slot]);
}

/* `theirs` is NULL where the answer lacks this locked block. */
static void graft_block(const Graft *graft, CbBlock *ours, const CbBlock *theirs) {
  ours->line = theirs != NULL ? theirs->line : 0;
  if (theirs != NULL) {
    ours->id = theirs->id;
    ours->x = theirs->x;
    ours->y = theirs->y;
    ours->flags = (ours->flags & ~CB_BLOCK_COLLAPSED) | (theirs->flags & CB_BLOCK_COLLAPSED);
  }
  for (guint slot = 0; slot < ours->genus->n_connectors; slot++)
    graft_slot(graft, ours, slot, theirs);
}

CbBlock *cb_answer_graft(const CbLab *lab, const CbBlock *answer, GError **error) {
  g_autoptr(GHashTable) ours = index_tags(lab->starter);
  g_autoptr(GHashTable) theirs = index_tags(answer);
  g_autoptr(CbBlock) program = cb_block_clone(lab->starter);
  graft_block(&(Graft){ours, theirs}, program, answer);
  program->tag = answer->tag;
  const CbBlock *culprit;
  return cb_block_check_shape(program, &culprit, error) ? g_steal_pointer(&program) : NULL;
}
