/* Looking things up in a listing's spans. */
#include "codegen/print/cb-listing.h"

void cb_listing_free(CbListing *listing) {
  g_free(listing->text);
  g_array_unref(listing->spans);
  g_array_unref(listing->kernels);
  g_array_unref(listing->symbols);
  g_free(listing);
}

static const CbSpan *span_at(const CbListing *listing, guint index) {
  return &g_array_index(listing->spans, CbSpan, index);
}

GArray *cb_listing_spans_of(const CbListing *listing, CbBlockId block) {
  GArray *spans = g_array_new(FALSE, FALSE, sizeof(CbSpan));
  for (guint i = 0; i < listing->spans->len; i++) {
    if (span_at(listing, i)->block == block)
      g_array_append_vals(spans, span_at(listing, i), 1);
  }
  return spans;
}

CbBlockId cb_listing_block_at_line(const CbListing *listing, guint line) {
  CbBlockId around = 0;
  for (guint i = 0; i < listing->spans->len && span_at(listing, i)->first_line <= line; i++) {
    if (span_at(listing, i)->first_line == line)
      return span_at(listing, i)->block;
    if (span_at(listing, i)->last_line >= line)
      around = span_at(listing, i)->block;
  }
  return around;
}

CbBlockId cb_listing_block_at_offset(const CbListing *listing, guint offset) {
  CbBlockId around = 0;
  for (guint i = 0; i < listing->spans->len && span_at(listing, i)->start <= offset; i++) {
    if (span_at(listing, i)->end > offset)
      around = span_at(listing, i)->block;
  }
  return around;
}
