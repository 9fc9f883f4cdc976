/* The kernels, functions and globals that a program gains. They wait here until all are made, so
 * that the names inside one kernel do not crowd out those of the next. */
#pragma once

#include "codegen/parallel/cb-syntax.h"

typedef struct CbAdditions CbAdditions;

CbAdditions *cb_additions_new(CbBlock *program);
void cb_additions_free(CbAdditions *additions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbAdditions, cb_additions_free)

/* A new name for something global, and the one last given for the interned `wish`, or NULL. */
const char *cb_additions_reserve(CbAdditions *additions, const char *wish);
const char *cb_additions_find(const CbAdditions *additions, const char *wish);
/* Takes a declaration for the globals, or a function to stand before the one that holds `user`. */
void cb_additions_add(CbAdditions *additions, CbBlock *block, const CbBlock *user);
void cb_additions_commit(CbAdditions *additions);
