/* Names and notes that a careless printer would trip over. */
#include "blocks/tree/cb-walk.h"
#include "tests/support/random/cb-random.h"

/* The names of built-in functions go to variables alone, where blocks let them. */
static const char *const names[] = {"class",
                                    "new",
                                    "template",
                                    "this",
                                    "operator",
                                    "and",
                                    "xor",
                                    "typeof",
                                    "asm",
                                    "restrict",
                                    "global",
                                    "local",
                                    "kernel",
                                    "half",
                                    "pipe",
                                    "uint",
                                    "barrier",
                                    "get_global_id",
                                    "step",
                                    "mix",
                                    "as_float",
                                    "M_PI_F",
                                    "y0",
                                    "y1",
                                    "j1",
                                    "index",
                                    "gamma",
                                    "div",
                                    "read",
                                    "signal",
                                    "select",
                                    "std",
                                    "errno",
                                    "stdin",
                                    "EOF",
                                    "BUFSIZ",
                                    "linux",
                                    "unix",
                                    "SIGINT",
                                    "si_pid",
                                    "M_PI_2",
                                    "__x",
                                    "_Y",
                                    "_z",
                                    "__global__",
                                    "__LINE__",
                                    "_",
                                    "__",
                                    "class_",
                                    "index_",
                                    "x_",
                                    "CUDA_CHECK",
                                    "GPU_CHECK",
                                    "cb_launch",
                                    "cb_grid",
                                    "cb_kernel",
                                    "cb_block",
                                    "cb_check_cuda",
                                    "CB_AT",
                                    "cb_min_int",
                                    "gpu_queue",
                                    "gpu_free",
                                    "gpu_source",
                                    "cl_mem",
                                    "clFinish",
                                    "cudaStatus",
                                    "cudaMallocPitch",
                                    "cudaHostRegisterDefault",
                                    "make_int2",
                                    "größe",
                                    "grosse",
                                    "сумма",
                                    "summa",
                                    "Δx",
                                    "合計",
                                    "u5408u8a08",
                                    "مجموع",
                                    "योग",
                                    "ь",
                                    "ª",
                                    "min",
                                    "max",
                                    "abs",
                                    "fmod",
                                    "fmodf",
                                    "floorf",
                                    "fabsf",
                                    "printf",
                                    "malloc",
                                    "free",
                                    "exit",
                                    "cudaMemcpy",
                                    "atomicAdd",
                                    "__syncthreads"};

static const char *const notes[] = {"ends in a backslash \\",
                                    "a trigraph ?\?/",
                                    "two\nlines",
                                    "*/ int x; /*",
                                    "\\ \t",
                                    "return\rexit(1);",
                                    "#error no",
                                    "%s %n \"",
                                    "\342\200\256reversed",
                                    " ",
                                    "日本語",
                                    "a\\\nb\\\n"};

typedef struct {
  GRand *rand;
  GHashTable *renamed, *taken;
} Renaming;

static void choose_name(Renaming *renaming, const CbBlock *declaration) {
  const char *old = cb_block_name(declaration);
  const char *name =
      g_intern_string(names[g_rand_int_range(renaming->rand, 0, G_N_ELEMENTS(names))]);
  gboolean is_variable =
      cb_block_is(declaration, CB_OP_DECLARE) || cb_block_is(declaration, CB_OP_PARAMETER);
  if (!g_hash_table_contains(renaming->renamed, old) &&
      (is_variable || cb_builtin_find(name) == NULL) &&
      g_hash_table_add(renaming->taken, (char *)name))
    g_hash_table_insert(renaming->renamed, (char *)old, (char *)name);
}

static gboolean rename_word(const GMatchInfo *match, GString *result, gpointer renamed) {
  g_autofree char *word = g_match_info_fetch(match, 0);
  const char *name = g_hash_table_lookup(renamed, g_intern_string(word));
  g_string_append(result, name != NULL ? name : word);
  return FALSE;
}

static void rename_fields(const Renaming *renaming, const GRegex *word, CbBlock *block) {
  for (guint slot = 0; slot < block->genus->n_connectors; slot++) {
    const CbConnector *connector = &block->genus->connectors[slot];
    if (connector->kind != CB_CONNECTOR_FIELD || connector->field < CB_FIELD_TYPE)
      continue;
    g_autofree char *text = g_regex_replace_eval(word, block->slots[slot].text, -1, 0, 0,
                                                 rename_word, renaming->renamed, NULL);
    cb_block_set_field(block, slot, text);
  }
}

static gboolean declares(const CbBlock *block) {
  int slot = (int)block->genus->role_slots[CB_ROLE_NAME];
  /* x, y, z and w are also the parts of vectors. */
  return slot >= 0 && block->genus->connectors[slot].field == CB_FIELD_NEW_NAME &&
         strstr("x y z w", cb_block_name(block)) == NULL;
}

void cb_random_make_hostile(CbBlock *program, guint32 seed) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  g_autoptr(GHashTable) renamed = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
  g_autoptr(GRegex) word = g_regex_new("\\w+", 0, 0, NULL);
  Renaming renaming = {rand, renamed, taken};
  CB_WALK (walk, program)
    g_hash_table_add(taken, (char *)cb_block_name(walk.block));
  CB_WALK (walk, program) {
    if (declares(walk.block))
      choose_name(&renaming, walk.block);
  }
  CB_WALK (walk, program) {
    rename_fields(&renaming, word, walk.block);
    if (g_rand_int_range(rand, 0, 60) == 0 && !cb_block_is_hole(walk.block))
      walk.block->note = g_intern_string(notes[g_rand_int_range(rand, 0, G_N_ELEMENTS(notes))]);
  }
}
