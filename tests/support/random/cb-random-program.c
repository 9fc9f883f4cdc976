/* The frame of a random program: globals, functions, a kernel and main. */
#include "blocks/formula/cb-formula.h"
#include "tests/support/random/cb-generator.h"

#define TEXT(...) cb_generator_text(generator, __VA_ARGS__)
#define WRITE(...) g_string_append_printf(generator->out, __VA_ARGS__)

/* A block is two warps, as 16 x 4 threads. */
#define THREADS 64

const char *cb_generator_text(CbGenerator *generator, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return g_string_chunk_insert(generator->texts, text);
}

static void add_readable(CbGenerator *generator, const char *text, const CbType *type) {
  cb_generator_add_place(generator, (CbPlace){text, type, FALSE, FALSE});
}

static const char *literal_row(CbGenerator *generator, const CbType *type) {
  const char *values = cb_random_literal(generator, type);
  for (int i = 1; i < CB_RANDOM_LENGTH; i++)
    values = TEXT("%s, %s", values, cb_random_literal(generator, type));
  return TEXT("{%s}", values);
}

static void write_globals(CbGenerator *generator) {
  const CbType *type = cb_random_type(generator);
  WRITE("setting int length = %d;\nenum Few { ZERO, ONE, NINE = 9 };\n", CB_RANDOM_LENGTH);
  WRITE("setting %s knob = %s;\n", type->name, cb_random_literal(generator, type));
  add_readable(generator, "knob", type);
  add_readable(generator, "NINE", cb_type_basic(CB_TYPE_INT));
  for (guint i = 0; i < G_N_ELEMENTS(generator->members); i++)
    generator->members[i] = cb_random_type(generator);
  WRITE("struct Thing { %s a; %s b[length]; %s c; };\n", generator->members[0]->name,
        generator->members[1]->name, generator->members[2]->name);
}

static void write_function(CbGenerator *generator, const CbType *pointee) {
  CbCallable callable = {.name = TEXT("f%u", ++generator->names), .pointee = pointee};
  callable.result = cb_random_type(generator);
  callable.parameters[0] = cb_random_type(generator);
  callable.parameters[1] = cb_random_type(generator);
  WRITE("%s%s %s(const %s *row, %s p, %s q) {\nunsigned long long sum = 1;\n",
        generator->flags & CB_RANDOM_KERNELS ? "both " : "", callable.result->name, callable.name,
        pointee->name, callable.parameters[0]->name, callable.parameters[1]->name);
  guint outer = generator->places->len;
  add_readable(generator, "row[#]", pointee);
  cb_generator_add_place(generator, (CbPlace){"p", callable.parameters[0], TRUE, TRUE});
  cb_generator_add_place(generator, (CbPlace){"q", callable.parameters[1], TRUE, TRUE});
  generator->result = callable.result;
  cb_random_statements(generator, 3, 1);
  cb_random_sum_places(generator, outer);
  WRITE("return sum%s;\n}\n", cb_type_is_floating(callable.result) ? " % 500" : "");
  generator->result = NULL;
  g_array_set_size(generator->places, outer);
  g_array_append_val(generator->callables, callable);
}

/* The kernel */

static void write_exchange(CbGenerator *generator, const CbType *type) {
  WRITE("tile[rank] = %s;\n__syncthreads();\n", cb_random_value_for(generator, type));
  const char *name = TEXT("v%u", ++generator->names);
  WRITE("%s %s = tile[%s & %d];\n", type->name, name, cb_random_integer(generator, 2).text,
        THREADS - 1);
  WRITE("%s\n", CB_PICK(generator, "__syncthreads();", "sum += __syncthreads_count(sum & 1);"));
  cb_generator_add_place(generator, (CbPlace){name, type, TRUE, TRUE});
}

static void write_warp_step(CbGenerator *generator) {
  const char *shuffle =
      CB_PICK(generator, "__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync");
  WRITE("sum += %s(0xffffffff, sum, %d);\n", shuffle, cb_roll(generator, 32));
  const char *vote = CB_PICK(generator, "__ballot_sync", "__any_sync", "__all_sync");
  WRITE("sum += %s(0xffffffff, %s);\n", vote, cb_random_condition(generator, 2));
}

/* Each total has one operation, so the order of the threads does not show. */
static void write_atomic(CbGenerator *generator) {
  static const char *const atomics[] = {"atomicAdd", "atomicMax", "atomicXor", "atomicOr"};
  int which = cb_roll(generator, G_N_ELEMENTS(atomics));
  WRITE("%s(&totals[%d], %s);\n", atomics[which], which, cb_random_integer(generator, 2).text);
}

static void write_kernel(CbGenerator *generator, const CbType *type, const CbType *total) {
  static const char *const indices[] = {"i",          "threadIdx.x", "threadIdx.y", "blockIdx.x",
                                        "blockDim.x", "gridDim.x",   "threadIdx.z"};
  const CbType *shared = cb_random_type(generator);
  WRITE("constant %s table[length] = %s;\n", type->name, literal_row(generator, type));
  WRITE("kernel work(const %s *input, unsigned long long *sums, %s *totals, int count) {\n"
        "shared %s tile[%d];\nint rank = threadIdx.y * blockDim.x + threadIdx.x;\n"
        "int i = blockIdx.x * %d + rank;\nunsigned long long sum = i;\n",
        type->name, total->name, shared->name, THREADS, THREADS);
  guint outer = generator->places->len;
  for (guint i = 0; i < G_N_ELEMENTS(indices); i++)
    add_readable(generator, indices[i], cb_type_basic(CB_TYPE_INT));
  add_readable(generator, "input[#]", type);
  add_readable(generator, "table[#]", type);
  for (int phase = 0; phase < 2; phase++) {
    cb_random_statements(generator, 5, 2);
    write_exchange(generator, shared);
    write_atomic(generator);
    if (generator->flags & CB_RANDOM_WARPS)
      write_warp_step(generator);
  }
  cb_random_sum_places(generator, outer);
  WRITE("if (i < count) { sums[i] = sum; }\n}\n");
  g_array_set_size(generator->places, outer);
}

static void write_launch(CbGenerator *generator, const CbType *type, const CbType *total) {
  int count = THREADS + cb_roll(generator, 2 * THREADS);
  WRITE("device %s d_input[length];\n@copy(to_device, d_input, data);\n"
        "host unsigned long long sums[%d];\ndevice unsigned long long d_sums[%d];\n"
        "host %s totals[4];\ndevice %s d_totals[4];\n@clear(d_totals);\n",
        type->name, count, count, total->name, total->name);
  WRITE("work<<<%d, (16, %d)>>>(d_input, d_sums, d_totals, %d);\n", (count + THREADS - 1) / THREADS,
        THREADS / 16, count);
  WRITE("@copy(to_host, sums, d_sums);\n@copy(to_host, totals, d_totals);\nsum = 0;\n"
        "for (int i = 0; i < %d; i++) { sum = sum * 31 + sums[i]; }\n"
        "@print(\"device \", sum, \" \", totals[0], \" \", totals[1], \" \", totals[2], \" \", "
        "totals[3]);\n@free(d_input);\n@free(d_sums);\n@free(d_totals);\n@free(sums);\n"
        "@free(totals);\n",
        count);
}

static void write_program(CbGenerator *generator) {
  gboolean has_kernel = generator->flags & CB_RANDOM_KERNELS;
  const CbType *type = cb_random_type(generator);
  const CbType *total = cb_type_basic(cb_roll(generator, 2) ? CB_TYPE_UINT : CB_TYPE_ULLONG);
  write_globals(generator);
  for (int i = 0; i < 2; i++)
    write_function(generator, type);
  if (has_kernel)
    write_kernel(generator, type, total);
  guint outer = generator->places->len;
  WRITE("main {\nunsigned long long sum = 0;\n%s data[length] = %s;\n", type->name,
        literal_row(generator, type));
  cb_generator_add_place(generator, (CbPlace){"data[#]", type, TRUE, TRUE});
  for (int round = has_kernel ? 1 : 3; round > 0; round--) {
    cb_random_statements(generator, 6, 3);
    cb_random_sum_places(generator, outer);
    WRITE("@print(\"host \", sum);\n");
  }
  if (has_kernel)
    write_launch(generator, type, total);
  WRITE("if (%s) { goto done; }\n@print(\"no jump\");\ndone:\n@print(\"end\");\n}\n",
        cb_random_condition(generator, 1));
}

char *cb_random_formula(guint32 seed, CbRandomFlags flags) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(CbPlace));
  g_autoptr(GArray) callables = g_array_new(FALSE, FALSE, sizeof(CbCallable));
  CbGenerator generator = {.rand = rand,
                           .texts = texts,
                           .out = g_string_new(NULL),
                           .flags = flags & CB_RANDOM_WARPS ? flags | CB_RANDOM_KERNELS : flags,
                           .places = places,
                           .callables = callables};
  write_program(&generator);
  return g_string_free(generator.out, FALSE);
}

CbBlock *cb_random_program(guint32 seed, CbRandomFlags flags) {
  g_autofree char *formula = cb_random_formula(seed, flags);
  g_autoptr(GError) error = NULL;
  CbBlock *program = cb_formula_parse_program(formula, &error);
  if (program == NULL)
    g_error("seed %u: %s", seed, error->message);
  if (flags & CB_RANDOM_HOSTILE)
    cb_random_make_hostile(program, seed);
  return program;
}
