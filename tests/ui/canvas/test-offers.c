/* The palette's blocks, their search and their help. */
#include "tests/blocks/edit/cb-test-edit.h"
#include "ui/canvas/model/cb-catalog.h"
#include "ui/canvas/model/cb-example.h"

static const char *const searches[][3] = {
    {"syncthreads", "sync threads", "__syncthreads();"},
    {"global index", "global index x", "blockIdx.x * blockDim.x + threadIdx.x"},
    {"memcpy to host", "memcpy to host … ← …",
     "cudaMemcpy(a, d_a, n * sizeof(float), cudaMemcpyDeviceToHost)"},
    {"device array", "device array float d_a[…]", "cudaMalloc"},
    {"launch", "launch my_kernel(…) to cover … in blocks of 256", "<<<(n + 255) / 256, 256>>>"},
    {"atomicMax", "atomic add … with 1", "atomicAdd(&"},
    {"%", "… % …", "x % y"},
};

CB_TEST(a_search_finds_a_block_whose_help_shows_its_cuda) {
  g_autoptr(CbBoard) board = cb_board_new();
  for (guint i = 0; i < G_N_ELEMENTS(searches); i++) {
    g_autoptr(GPtrArray) offers = cb_catalog_list(board, (CbPosition){0}, searches[i][0]);
    ck_assert_msg(offers->len > 0, "nothing for %s", searches[i][0]);
    const CbOffer *first = offers->pdata[0];
    g_autofree char *code = cb_example_write_cuda(first->block);
    ck_assert_str_eq(first->title, searches[i][1]);
    CB_ASSERT_CONTAINS(code, searches[i][2]);
  }
}

CB_TEST(every_block_that_a_beginner_is_offered_has_cuda_to_show) {
  g_autoptr(CbBoard) board = cb_board_new();
  g_autoptr(GPtrArray) offers = cb_catalog_list(board, (CbPosition){0}, NULL);
  for (guint i = 0; i < offers->len; i++) {
    const CbOffer *offer = offers->pdata[i];
    const CbGenus *genus = offer->block->genus;
    g_autofree char *code = cb_example_write_cuda(offer->block);
    gboolean is_silent = cb_genus_has_category(genus, "optimisation") ||
                         genus->op == CB_OP_GLOBALS || g_str_equal(genus->name, "show");
    ck_assert_msg(code != NULL || is_silent || offer->kind == CB_OFFER_MORE, "%s", offer->title);
  }
}

CB_TEST(a_lab_limits_the_palette_but_not_the_names_in_scope) {
  g_autoptr(CbBoard) board = cb_board_new();
  g_autoptr(CbDocument) document = cb_test_document("kernel k(int n) {}");
  cb_board_set_document(board, document);
  cb_board_set_genera(board, (const char *[]){"sync-threads", NULL});
  g_autoptr(GPtrArray) offers =
      cb_catalog_list(board, cb_position_end(cb_test_pick(document, "kernel")), NULL);
  ck_assert_uint_eq(offers->len, 2);
  ck_assert_str_eq(((CbOffer *)offers->pdata[0])->title, "n");
  ck_assert_str_eq(((CbOffer *)offers->pdata[1])->title, "sync threads");
}
