/* Generated code, with the maps between its text and the blocks that it came from. */
#pragma once

#include "blocks/tree/cb-block.h"

/* Offsets are in bytes, and `end` is one past the last. Lines count from 1. */
typedef struct {
  CbBlockId block;
  guint start, end;
  guint first_line, last_line;
} CbSpan;

/* A kernel, or a variable in the device's memory, by the name that the generated code gives it. */
typedef struct {
  const char *name;
  const CbBlock *block; /* in the compilation, which must outlive this pointer */
} CbEntity;

typedef struct {
  char *text;
  gsize length;
  /* Of CbSpan, by their starts, outer ones first. A block that was lowered to several statements
   * has several; one that lies inside a span of the same block is left out. */
  GArray *spans;
  GArray *kernels, *symbols; /* of CbEntity, in the program's order */
} CbListing;

void cb_listing_free(CbListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbListing, cb_listing_free)

/* The spans of one block, in order. The caller frees the array. */
GArray *cb_listing_spans_of(const CbListing *listing, CbBlockId block);
/* The outermost block that starts on `line`, or else the innermost one around it; 0 if none. */
CbBlockId cb_listing_block_at_line(const CbListing *listing, guint line);
/* The innermost block around a byte, or 0. */
CbBlockId cb_listing_block_at_offset(const CbListing *listing, guint offset);
