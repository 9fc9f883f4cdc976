/* The maps between blocks and text. */
#include "blocks/tree/cb-walk.h"
#include "tests/codegen/print/cb-print-test.h"
#include "tests/support/random/cb-random.h"

static const char program_text[] = "kernel twice(float a[]) {\n"
                                   "  int i = @global-index(x);\n"
                                   "  if (i < 5) { a[i] *= 2; }\n"
                                   "}\n"
                                   "main { device float a[5]; twice<<<1, 32>>>(a); }";

static const CbBlock *first_of(const CbBlock *program, const char *genus) {
  CB_WALK (walk, program) {
    if (g_str_equal(walk.block->genus->name, genus))
      return walk.block;
  }
  ck_abort_msg("no %s", genus);
}

static char *text_of(const CbListing *listing, const CbBlock *block) {
  g_autoptr(GArray) spans = cb_listing_spans_of(listing, block->id);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < spans->len; i++) {
    const CbSpan *span = &g_array_index(spans, CbSpan, i);
    g_string_append_printf(text, "[%.*s]", (int)(span->end - span->start),
                           listing->text + span->start);
  }
  return g_string_free(text, FALSE);
}

static guint line_at(const CbListing *listing, const char *place) {
  guint line = 1;
  for (const char *c = listing->text; c < place; c++)
    line += *c == '\n';
  return line;
}

CB_TEST(block_leads_to_its_text) {
  g_autoptr(CbBlock) program = cb_test_program(program_text);
  g_autoptr(CbCompilation) compilation = cb_compile(program, NULL, NULL);
  g_autoptr(CbListing) cuda = cb_print(compilation, CB_TARGET_CUDA);
  g_autoptr(CbListing) opencl = cb_print(compilation, CB_TARGET_OPENCL);
  g_autofree char *index = text_of(cuda, first_of(program, "global-index"));
  g_autofree char *array = text_of(cuda, first_of(program, "array"));
  g_autofree char *quoted_index = text_of(opencl, first_of(program, "global-index"));
  ck_assert_str_eq(index, "[blockIdx.x * blockDim.x + threadIdx.x]");
  ck_assert_str_eq(array, "[float *a;][CUDA_CHECK(cudaMalloc(&a, 5 * sizeof(float)));]");
  ck_assert_str_eq(quoted_index, "[get_global_id(0)]");
}

CB_TEST(text_leads_to_its_block) {
  g_autoptr(CbBlock) program = cb_test_program(program_text);
  g_autoptr(CbCompilation) compilation = cb_compile(program, NULL, NULL);
  g_autoptr(CbListing) cuda = cb_print(compilation, CB_TARGET_CUDA);
  const char *test = strstr(cuda->text, "< 5");
  guint line = line_at(cuda, test);
  ck_assert_uint_eq(cb_listing_block_at_line(cuda, line), first_of(program, "if")->id);
  ck_assert_uint_eq(cb_listing_block_at_line(cuda, line + 1), first_of(program, "assign")->id);
  ck_assert_uint_eq(cb_listing_block_at_line(cuda, line + 2), first_of(program, "if")->id);
  ck_assert_uint_eq(cb_listing_block_at_line(cuda, 1), 0);
  ck_assert_uint_eq(cb_listing_block_at_offset(cuda, test - cuda->text),
                    first_of(program, "comparison")->id);
}

/* Random programs have long lines, so this shows that breaking and quoting them moves the spans. */
CB_LOOP_TEST(spans_hold_their_names_and_know_their_lines, 2) {
  g_autoptr(CbBlock) program = cb_random_program(1, CB_RANDOM_KERNELS);
  g_autoptr(CbCompilation) compilation = cb_compile(program, NULL, NULL);
  g_autoptr(CbListing) listing = cb_print(compilation, _i ? CB_TARGET_OPENCL : CB_TARGET_CUDA);
  guint names = 0, wrong = 0;
  for (guint i = 0; i < listing->spans->len; i++) {
    const CbSpan *span = &g_array_index(listing->spans, CbSpan, i);
    const CbBlock *block = cb_block_find(program, span->block);
    g_autofree char *text = g_strndup(listing->text + span->start, span->end - span->start);
    wrong += span->first_line != line_at(listing, listing->text + span->start) ||
             span->last_line != line_at(listing, listing->text + span->end);
    if (block != NULL && cb_block_is(block, CB_OP_NAME) && cb_block_name(block)[0] == 'v') {
      names++;
      wrong += !g_str_equal(text, cb_block_name(block));
    }
  }
  ck_assert_uint_gt(names, 20);
  ck_assert_uint_eq(wrong, 0);
}
