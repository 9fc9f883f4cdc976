/* What the translator needs to know of a function or loop before it reaches its parts. */
#pragma once

#include "blocks/tree/cb-block.h"

/* Sets of declarations. */
typedef struct {
  GHashTable *addressed; /* a pointer is made to the variable itself, or to a member */
  GHashTable *assigned;
  GHashTable *swapped; /* atomicCAS() works on what it leads to */
} CbUses;

void cb_uses_init(CbUses *uses, const CbBlock *function);
void cb_uses_clear(CbUses *uses);

/* The variable that `place` is, or is a member of; NULL if a pointer or index leads to it. */
const CbBlock *cb_place_variable(const CbBlock *place);
/* A variable that each call and each thread has afresh. */
gboolean cb_declaration_is_automatic(const CbBlock *declaration);
gboolean cb_type_is_volatile(const CbType *type);

/* Whether reading `place` is the usual look before an atomic, or polls a volatile flag. */
gboolean cb_place_is_peek(const CbBlock *place, const CbUses *uses);
/* Whether a thread in it may be waiting for what another thread will do. */
gboolean cb_loop_may_wait(const CbBlock *loop);
/* Whether, once its condition has held, nothing can change it or leave the loop. */
gboolean cb_loop_is_endless(const CbBlock *loop, const CbUses *uses);
