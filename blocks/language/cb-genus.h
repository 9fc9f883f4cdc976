/* A genus is one kind of block, as the spec describes it. Genera are immutable and never freed.
 * Labels and help are in English; whoever shows them passes them through gettext. */
#pragma once

#include "blocks/language/cb-op.h"

typedef enum {
  CB_GENUS_HAT,     /* stands on the canvas by itself */
  CB_GENUS_COMMAND, /* stands in a stack, or inline in a list of its category */
  CB_GENUS_VALUE,   /* stands in a socket or list */
  CB_GENUS_ACTION,  /* either, like an assignment or a call; its place gives its shape */
} CbGenusKind;

typedef enum {
  CB_CONNECTOR_FIELD,  /* text */
  CB_CONNECTOR_SOCKET, /* exactly one block, which may be a hole */
  CB_CONNECTOR_LIST,   /* any number of sockets */
  CB_CONNECTOR_STACK,  /* any number of statements, and no holes */
} CbConnectorKind;

typedef enum {
  CB_FIELD_TEXT,
  CB_FIELD_NUMBER,
  CB_FIELD_CHOICE,
  CB_FIELD_TYPE,
  CB_FIELD_NEW_NAME, /* declares a name */
  CB_FIELD_NAME,     /* uses one; the operation says what it may name */
} CbFieldKind;

/* What a socket takes, or a block gives. */
typedef enum {
  CB_SORT_ANY,
  CB_SORT_NUMBER,
  CB_SORT_INTEGER,
  CB_SORT_CONDITION,
  CB_SORT_TEXT,
  CB_SORT_PLACE,      /* something that can be changed: a variable, an element, a member */
  CB_SORT_ARRAY,      /* an array or a pointer */
  CB_SORT_HOST_ARRAY, /* an array of numbers, of known size, that the host can read */
} CbSort;

typedef enum {
  CB_LIST_COMMAS,   /* a, b */
  CB_LIST_BRACKETS, /* [a][b] */
  CB_LIST_TIMES,    /* a × b */
  CB_LIST_SPACES,   /* a b */
} CbListStyle;

typedef struct {
  const char *value, *label;
} CbChoice;

typedef struct {
  const char *name;
  const char *description; /* a noun phrase for messages and screen readers: "the condition" */
  CbConnectorKind kind;
  CbFieldKind field;
  CbSort sort;
  CbListStyle style;
  const char *category; /* what a stack or list holds, such as "statement"; NULL for values */
  const char *initial;  /* a field's default; the formula that an empty optional socket means */
  const CbChoice *choices;
  guint n_choices;
  guint min, max;    /* of a list's length */
  gboolean optional; /* the socket, or an item of the list, may stay empty */
  gboolean written;  /* the block writes into the array in this socket */
  gboolean repeated; /* an expansion uses this socket more than once */
  gboolean open;     /* names declared in this stack live on after the block */
} CbConnector;

/* One meaning of a composite block. The first whose conditions hold is used. */
typedef struct {
  const char *formula;
  const char *if_empty, *if_integer; /* names of sockets, or NULL */
  guint if_rank;                     /* of the array in the generic socket, or 0 */
  gboolean folds;                    /* code of this shape is recognised as the block */
  gboolean fold_only;                /* another way to write it, which is never generated */
} CbExpansion;

typedef struct CbDrawer CbDrawer;

typedef struct {
  const char *name;
  /* Words with `{slot}` placeholders. `[words {slot}]` is an optional part, shown only while one of
   * its slots is in use. A stack's placeholder ends a row, and a slot that is not named is hidden.
   */
  const char *label;
  const char *help;
  const char *opencl;            /* OpenCL's word for it, or NULL */
  const char *family;            /* genera of one family can be swapped in place, or NULL */
  const char *const *categories; /* the stacks and lists that take it; NULL-terminated */
  const CbDrawer *drawer;        /* gives its colour */
  CbOp op;
  CbGenusKind kind;
  CbSide side;
  CbSort sort;          /* of the value that it gives */
  const char *result;   /* a composite value's type; NULL leaves that to its expansion */
  const char *generic;  /* the socket whose type, or element type, is `$T` in expansions */
  const char *declares; /* the type of its new name: a type, or `$slot` for that type field's */
  gboolean is_scope;    /* names declared in it end with it */
  gboolean is_loop;     /* break and continue may stand in it */
  gboolean is_terminator;
  const CbConnector *connectors;
  guint n_connectors;
  const CbExpansion *expansions;
  guint n_expansions;
  gint8 role_slots[CB_N_ROLES]; /* -1 where it has no slot in that role */
} CbGenus;

/* One ready-made block of the palette. */
typedef struct {
  const char *formula; /* for cb_formula_parse_entry() */
  gboolean more;       /* a beginner does not need it */
} CbDrawerEntry;

struct CbDrawer {
  const char *name, *label;
  guint32 color;   /* 0xRRGGBB */
  GArray *entries; /* of CbDrawerEntry */
};

/* The index of the slot called `name`, or -1. */
int cb_genus_find_slot(const CbGenus *genus, const char *name);
gboolean cb_genus_has_stack(const CbGenus *genus);
gboolean cb_genus_has_category(const CbGenus *genus, const char *category);
/* Whether a block of `genus` can stand in `connector` at all: a value in a socket, and so on. */
gboolean cb_genus_belongs(const CbGenus *genus, const CbConnector *connector);
/* Whether it also has the right shape: no text where a number goes. The checker judges types. */
gboolean cb_genus_fits(const CbGenus *genus, const CbConnector *connector);
const CbChoice *cb_connector_find_choice(const CbConnector *connector, const char *value);
