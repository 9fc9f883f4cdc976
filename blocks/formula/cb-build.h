/* Builds trees from formulas in our own code, where a mistake in the formula is a bug:
 *
 *   CB_BUILD_VALUE(origin, "$0 * $1 + $2", CB_TAKE(row), CB_COPY(width), CB_NAME("col"))
 *
 * New blocks get the id and line of `origin`, which may be NULL for new ids. Nothing is folded. */
#pragma once

#include "blocks/tree/cb-block.h"

typedef enum {
  CB_ARGUMENT_TAKE,
  CB_ARGUMENT_COPY,
  CB_ARGUMENT_BLOCKS,
  CB_ARGUMENT_WORD,
  CB_ARGUMENT_TYPE,
  CB_ARGUMENT_STRING,
  CB_ARGUMENT_INTEGER,
} CbArgumentKind;

typedef struct {
  CbArgumentKind kind;
  const char *name; /* for `$name`; `$0` counts positions */
  union {
    CbBlock *taken;
    const CbBlock *copied;
    const CbSlot *blocks;
    const char *text;
    gint64 integer;
  };
} CbArgument;

/* A block that the result takes over; further uses are copies. A loose block, where a statement
 * goes, stands for its statements. */
#define CB_TAKE(block)                                                                             \
  { .kind = CB_ARGUMENT_TAKE, .taken = (block) }
#define CB_COPY(block)                                                                             \
  { .kind = CB_ARGUMENT_COPY, .copied = (block) }
/* Copies of a stack's statements or a list's items. */
#define CB_BLOCKS(slot)                                                                            \
  { .kind = CB_ARGUMENT_BLOCKS, .blocks = (slot) }
/* A name, a choice or the text of a number. */
#define CB_NAME(word)                                                                              \
  { .kind = CB_ARGUMENT_WORD, .text = (word) }
#define CB_TYPE(name)                                                                              \
  { .kind = CB_ARGUMENT_TYPE, .text = (name) }
#define CB_STRING(string)                                                                          \
  { .kind = CB_ARGUMENT_STRING, .text = (string) }
#define CB_INTEGER(number)                                                                         \
  { .kind = CB_ARGUMENT_INTEGER, .integer = (number) }

typedef enum {
  CB_BUILD_AS_VALUE,
  CB_BUILD_AS_STATEMENTS, /* gives a loose block that holds them */
  CB_BUILD_AS_ENTRY,      /* exactly one function or statement */
} CbBuildKind;

/* For formulas from a file. With no `error`, a mistake aborts. */
CbBlock *cb_build(CbBuildKind kind, const CbBlock *origin, const char *formula,
                  const CbArgument *arguments, guint n_arguments, GError **error);

#define CB_BUILD(kind, origin, formula, ...)                                                       \
  cb_build(kind, origin, formula, (const CbArgument[]){__VA_ARGS__},                               \
           sizeof((const CbArgument[]){__VA_ARGS__}) / sizeof(CbArgument), NULL)
#define CB_BUILD_VALUE(...) CB_BUILD(CB_BUILD_AS_VALUE, __VA_ARGS__)
#define CB_BUILD_STATEMENTS(...) CB_BUILD(CB_BUILD_AS_STATEMENTS, __VA_ARGS__)
#define CB_BUILD_ENTRY(...) CB_BUILD(CB_BUILD_AS_ENTRY, __VA_ARGS__)
