/* The layout of one stack: a tree of boxes, kept flat and in painting order. It points at the
 * blocks, so it holds until they change.
 *
 *   LINE ┬ ARM ─ words, fields and values      ┌──────────────┐ ARM
 *        ├ MOUTH ─ more LINEs                  │ ┌────────────┘ MOUTH
 *        └ ARM                                 └─┴──────┘       ARM */
#pragma once

#include "ui/paint/cb-rect.h"
#include "ui/paint/cb-text.h"
#include "ui/paint/cb-theme.h"

#define CB_SPINE_WIDTH 14
#define CB_ICON_SIZE 12
#define CB_LINE_WIDTH 780

typedef enum {
  CB_BOX_CARD,  /* behind a hat; the root of loose blocks is a MOUTH */
  CB_BOX_LINE,  /* a hat or a statement, with all that it holds */
  CB_BOX_ARM,   /* a row of a LINE; its slot is the stack above it, or -1 */
  CB_BOX_MOUTH, /* a stack */
  CB_BOX_VALUE,
  CB_BOX_CHAIN, /* the a + b of a + b + c, which shares its parent's outline */
  CB_BOX_HOLE,
  CB_BOX_FIELD,
  CB_BOX_WORD,
  CB_BOX_ADD, /* the button at the end of a list */
  CB_BOX_NOTE,
  CB_BOX_FOLD, /* stands for the stacks of a collapsed block */
} CbBoxKind;

typedef enum { CB_OUTLINE_NONE, CB_OUTLINE_PILL, CB_OUTLINE_HEXAGON, CB_OUTLINE_TAB } CbOutline;

/* The memory spaces are icons too, by their numbers. */
typedef enum { CB_ICON_NONE, CB_ICON_ARRAY = CB_N_SPACES, CB_ICON_PLUS, CB_ICON_LOCK } CbIcon;

typedef struct {
  CbBlock *block;
  const CbText *text;
  CbRect rect;
  guint32 parent, end; /* indices; `end` is one past the last box inside it */
  gint8 slot;
  guint8 kind, outline, icon, hue, shade;
  guint8 inset;      /* from its left edge to its icon or text */
  guint8 muted : 1;  /* it is disabled */
  guint8 sunken : 1; /* it is filled with its ink's inset colour */
  guint8 has_menu : 1;
} CbBox;

typedef struct {
  guint count;
  CbBox boxes[];
} CbLayout;

typedef struct {
  int width;            /* at which lines wrap */
  GHashTable *spaces;   /* from cb_layout_list_spaces(), or NULL */
  GHashTable *revealed; /* the ids of optional holes that show, or NULL */
} CbLayoutOptions;

/* Of a block of any kind. Free it with g_free(). */
CbLayout *cb_layout_new(const CbBlock *block, const CbLayoutOptions *options);
/* Where the arrays among `declarations` live, by name. */
GHashTable *cb_layout_list_spaces(const GPtrArray *declarations);

static inline CbRect cb_layout_bounds(const CbLayout *layout) { return layout->boxes[0].rect; }

#define CB_BOX_FOR_EACH(child, layout, box)                                                        \
  for (const CbBox *child = (box) + 1; (child) < (layout)->boxes + (box)->end;                     \
       (child) = (layout)->boxes + (child)->end)

/* Visits, in painting order, the boxes that reach into `area`. */
#define CB_LAYOUT_FOR_EACH(box, layout, area)                                                      \
  for (const CbBox *box = cb_layout_seek(layout, 0, area); (box) != NULL;                          \
       (box) = cb_layout_seek(layout, (box) - (layout)->boxes + 1, area))

const CbBox *cb_layout_seek(const CbLayout *layout, guint from, CbRect area);
/* The topmost box that is drawn at a point, or NULL. */
const CbBox *cb_layout_pick(const CbLayout *layout, int x, int y);
/* With `slot` -1, whether it is its block's own box. Else whether it is that slot's: a field, a
 * list's button, or the arm below a stack. */
gboolean cb_box_stands_for(const CbBox *box, int slot);
/* NULL if it does not show. */
const CbBox *cb_layout_locate(const CbLayout *layout, const CbBlock *block, int slot);
