/* Keeps layouts in step with a document, and answers for all of them at once. */
#include "ui/paint/cb-scene.h"

#include "blocks/tree/cb-walk.h"
#include "ui/paint/cb-arrange.h"
#include "ui/paint/cb-shape.h"

static void free_stack(gpointer stack) {
  g_free(((CbStack *)stack)->layout);
  g_free(stack);
}

CbScene *cb_scene_new(CbDocument *document) {
  CbScene *scene = g_new0(CbScene, 1);
  scene->document = g_object_ref(document);
  scene->stacks = g_ptr_array_new();
  scene->by_id = g_hash_table_new_full(NULL, NULL, NULL, free_stack);
  scene->options =
      (CbLayoutOptions){CB_LINE_WIDTH, g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
  cb_scene_update(scene);
  cb_scene_arrange_if_new(scene);
  return scene;
}

void cb_scene_free(CbScene *scene) {
  g_ptr_array_unref(scene->stacks);
  g_hash_table_unref(scene->by_id);
  g_hash_table_unref(scene->options.spaces);
  g_hash_table_unref(scene->options.revealed);
  g_object_unref(scene->document);
  g_free(scene);
}

static gboolean differs(gpointer name, gpointer space, gpointer others) {
  return g_hash_table_lookup(others, name) != space;
}

/* Global arrays colour their names in every stack. Returns whether they have changed. */
static gboolean update_globals(CbScene *scene) {
  g_autoptr(GPtrArray) globals =
      cb_program_list(cb_document_get_program(scene->document), CB_OP_DECLARE);
  g_autoptr(GHashTable) old = scene->options.spaces;
  scene->options.spaces = cb_layout_list_spaces(globals);
  return g_hash_table_size(old) != g_hash_table_size(scene->options.spaces) ||
         g_hash_table_find(old, differs, scene->options.spaces) != NULL;
}

static void lay_out(CbScene *scene, CbStack *stack) {
  g_free(stack->layout);
  stack->layout = cb_layout_new(stack->top, &scene->options);
  stack->is_new = TRUE;
}

static CbStack *update_stack(CbScene *scene, CbBlock *top, gboolean is_stale) {
  CbStack *stack = g_hash_table_lookup(scene->by_id, GUINT_TO_POINTER(top->id));
  if (stack == NULL) {
    stack = g_new0(CbStack, 1);
    g_hash_table_insert(scene->by_id, GUINT_TO_POINTER(top->id), stack);
  }
  guint stamp = cb_document_get_stamp(scene->document, top);
  if (is_stale || stack->top != top || stack->stamp != stamp) {
    stack->top = top;
    stack->stamp = stamp;
    lay_out(scene, stack);
  }
  stack->seen = scene->n_updates;
  return stack;
}

static gboolean is_gone(G_GNUC_UNUSED gpointer id, gpointer stack, gpointer scene) {
  return ((CbStack *)stack)->seen != ((CbScene *)scene)->n_updates;
}

void cb_scene_update(CbScene *scene) {
  gboolean is_stale = update_globals(scene);
  scene->n_updates++;
  g_ptr_array_set_size(scene->stacks, 0);
  CB_FOR_EACH (top, cb_block_slot(cb_document_get_program(scene->document), CB_ROLE_BODY))
    g_ptr_array_add(scene->stacks, update_stack(scene, top, is_stale));
  if (g_hash_table_size(scene->by_id) > scene->stacks->len)
    g_hash_table_foreach_remove(scene->by_id, is_gone, scene);
}

CbStack *cb_scene_stack_of(const CbScene *scene, const CbBlock *block) {
  if (block->parent == NULL)
    return NULL;
  return g_hash_table_lookup(scene->by_id, GUINT_TO_POINTER(cb_block_top(block)->id));
}

void cb_scene_reveal(CbScene *scene, const CbBlock *hole) {
  CbStack *stack = cb_scene_stack_of(scene, hole);
  if (cb_block_connector(hole)->optional &&
      g_hash_table_add(scene->options.revealed, GUINT_TO_POINTER(hole->id)) && stack != NULL &&
      stack->top == cb_block_top(hole))
    lay_out(scene, stack);
}

gboolean cb_scene_reaches(const CbScene *scene, const CbStack *stack, CbRect area, CbRect *local) {
  *local = cb_rect_move(area, -stack->top->x, -stack->top->y);
  return cb_rect_meets(cb_rect_grow(cb_layout_bounds(stack->layout), CB_SHAPE_OVERHANG), *local) &&
         stack->top->id != scene->lifted;
}

CbRect cb_scene_bounds(const CbScene *scene) {
  CbRect bounds = {0};
  for (guint i = 0; i < scene->stacks->len; i++) {
    const CbStack *stack = scene->stacks->pdata[i];
    if (stack->top->id != scene->lifted)
      bounds = cb_rect_join(bounds, cb_stack_bounds(stack));
  }
  return bounds;
}

CbSpot cb_scene_pick(const CbScene *scene, int x, int y) {
  for (guint i = scene->stacks->len; i-- > 0;) {
    CbSpot spot = {scene->stacks->pdata[i], NULL};
    CbRect local;
    if (cb_scene_reaches(scene, spot.stack, (CbRect){x, y, 1, 1}, &local) &&
        (spot.box = cb_layout_pick(spot.stack->layout, local.x, local.y)) != NULL)
      return spot;
  }
  return (CbSpot){NULL, NULL};
}

CbSpot cb_scene_find(const CbScene *scene, const CbBlock *block, int slot) {
  const CbStack *stack = block != NULL ? cb_scene_stack_of(scene, block) : NULL;
  if (stack == NULL)
    return (CbSpot){NULL, NULL};
  const CbBox *box = slot >= 0 ? cb_layout_locate(stack->layout, block, slot) : NULL;
  for (; box == NULL && block->parent != NULL; block = block->parent)
    box = cb_layout_locate(stack->layout, block, -1);
  return (CbSpot){stack, box != NULL ? box : stack->layout->boxes};
}

void cb_scene_paint(const CbScene *scene, cairo_t *cr, CbRect area, CbTheme theme, double scale) {
  for (guint i = 0; i < scene->stacks->len; i++) {
    const CbStack *stack = scene->stacks->pdata[i];
    CbRect local;
    if (!cb_scene_reaches(scene, stack, area, &local))
      continue;
    cairo_save(cr);
    cairo_translate(cr, stack->top->x, stack->top->y);
    cb_layout_paint(stack->layout, cr, local,
                    (CbPaintStyle){theme, cb_block_is(stack->top, CB_OP_LOOSE), scale});
    cairo_restore(cr);
  }
}

guint64 cb_scene_fingerprint(const CbScene *scene, CbRect area) {
  guint64 hash = 0;
  for (guint i = 0; i < scene->stacks->len; i++) {
    const CbStack *stack = scene->stacks->pdata[i];
    CbRect local;
    if (cb_scene_reaches(scene, stack, area, &local))
      hash =
          cb_hash_add(hash + cb_block_op(stack->top), cb_layout_fingerprint(stack->layout, local));
  }
  return hash;
}
