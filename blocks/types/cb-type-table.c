/* The types that C and CUDA define. */
#include "blocks/types/cb-type-private.h"

#define BASIC(id, spelling, bytes)                                                                 \
  [CB_TYPE_##id] = {.kind = CB_TYPE_##id,                                                          \
                    .name = (spelling),                                                            \
                    .unqualified = &basics[CB_TYPE_##id],                                          \
                    .canonical = &basics[CB_TYPE_##id],                                            \
                    .size = (bytes),                                                               \
                    .align = (bytes)}

static CbType basics[] = {
    BASIC(ERROR, "?", 0),           BASIC(VOID, "void", 0),
    BASIC(BOOL, "bool", 1),         BASIC(CHAR, "char", 1),
    BASIC(SCHAR, "signed char", 1), BASIC(UCHAR, "unsigned char", 1),
    BASIC(SHORT, "short", 2),       BASIC(USHORT, "unsigned short", 2),
    BASIC(INT, "int", 4),           BASIC(UINT, "unsigned int", 4),
    BASIC(LONG, "long", 8),         BASIC(ULONG, "unsigned long", 8),
    BASIC(LLONG, "long long", 8),   BASIC(ULLONG, "unsigned long long", 8),
    BASIC(FLOAT, "float", 4),       BASIC(DOUBLE, "double", 8),
};

/* Names must be interned before any other spelling of them is. */
__attribute__((constructor)) static void intern_basic_names(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(basics); i++)
    basics[i].name = g_intern_static_string(basics[i].name);
}

typedef struct {
  const char *name;
  CbTypeKind kind;
} Named;

static const CbTypeKind common_first[] = {
    CB_TYPE_INT,    CB_TYPE_FLOAT, CB_TYPE_DOUBLE, CB_TYPE_BOOL,  CB_TYPE_UINT,
    CB_TYPE_UCHAR,  CB_TYPE_LLONG, CB_TYPE_ULLONG, CB_TYPE_CHAR,  CB_TYPE_VOID,
    CB_TYPE_USHORT, CB_TYPE_SHORT, CB_TYPE_LONG,   CB_TYPE_ULONG, CB_TYPE_SCHAR};

static const Named aliases[] = {
    {"size_t", CB_TYPE_ULONG},   {"ptrdiff_t", CB_TYPE_LONG}, {"int8_t", CB_TYPE_SCHAR},
    {"uint8_t", CB_TYPE_UCHAR},  {"int16_t", CB_TYPE_SHORT},  {"uint16_t", CB_TYPE_USHORT},
    {"int32_t", CB_TYPE_INT},    {"uint32_t", CB_TYPE_UINT},  {"int64_t", CB_TYPE_LONG},
    {"uint64_t", CB_TYPE_ULONG}, {"clock_t", CB_TYPE_LONG},   {"time_t", CB_TYPE_LONG}};

static const Named vectors[] = {{"float", CB_TYPE_FLOAT},   {"int", CB_TYPE_INT},
                                {"uint", CB_TYPE_UINT},     {"uchar", CB_TYPE_UCHAR},
                                {"double", CB_TYPE_DOUBLE}, {"char", CB_TYPE_SCHAR},
                                {"short", CB_TYPE_SHORT},   {"ushort", CB_TYPE_USHORT}};

typedef struct {
  const char *name;
  CbTypeKind kind;
  gsize length; /* 0 for no array */
} Part;

static const Part dim3_parts[] = {
    {"x", CB_TYPE_UINT, 0}, {"y", CB_TYPE_UINT, 0}, {"z", CB_TYPE_UINT, 0}};
static const Part timeval_parts[] = {{"tv_sec", CB_TYPE_LONG, 0}, {"tv_usec", CB_TYPE_LONG, 0}};
static const Part timespec_parts[] = {{"tv_sec", CB_TYPE_LONG, 0}, {"tv_nsec", CB_TYPE_LONG, 0}};

/* Those that CUDA 11 to 13 all have. The layout is ours, so no engine may rely on it. */
static const Part device_parts[] = {
    {"name", CB_TYPE_CHAR, 256},
    {"totalGlobalMem", CB_TYPE_ULONG, 0},
    {"sharedMemPerBlock", CB_TYPE_ULONG, 0},
    {"regsPerBlock", CB_TYPE_INT, 0},
    {"warpSize", CB_TYPE_INT, 0},
    {"memPitch", CB_TYPE_ULONG, 0},
    {"maxThreadsPerBlock", CB_TYPE_INT, 0},
    {"maxThreadsDim", CB_TYPE_INT, 3},
    {"maxGridSize", CB_TYPE_INT, 3},
    {"totalConstMem", CB_TYPE_ULONG, 0},
    {"major", CB_TYPE_INT, 0},
    {"minor", CB_TYPE_INT, 0},
    {"textureAlignment", CB_TYPE_ULONG, 0},
    {"multiProcessorCount", CB_TYPE_INT, 0},
    {"integrated", CB_TYPE_INT, 0},
    {"canMapHostMemory", CB_TYPE_INT, 0},
    {"concurrentKernels", CB_TYPE_INT, 0},
    {"ECCEnabled", CB_TYPE_INT, 0},
    {"pciBusID", CB_TYPE_INT, 0},
    {"pciDeviceID", CB_TYPE_INT, 0},
    {"asyncEngineCount", CB_TYPE_INT, 0},
    {"unifiedAddressing", CB_TYPE_INT, 0},
    {"memoryBusWidth", CB_TYPE_INT, 0},
    {"l2CacheSize", CB_TYPE_INT, 0},
    {"maxThreadsPerMultiProcessor", CB_TYPE_INT, 0},
    {"sharedMemPerMultiprocessor", CB_TYPE_ULONG, 0},
    {"regsPerMultiprocessor", CB_TYPE_INT, 0},
    {"managedMemory", CB_TYPE_INT, 0},
    {"concurrentManagedAccess", CB_TYPE_INT, 0},
    {"cooperativeLaunch", CB_TYPE_INT, 0},
    {"maxBlocksPerMultiProcessor", CB_TYPE_INT, 0},
};

typedef struct {
  GHashTable *by_name;
  GPtrArray *names;
  const CbType *size_type;
} Table;

static void add(Table *table, const CbType *type) {
  g_hash_table_insert(table->by_name, (gpointer)type->name, (gpointer)type);
  g_ptr_array_add(table->names, (gpointer)type->name);
}

static CbType *add_new(Table *table, const char *name, CbType model) {
  CbType *type = g_memdup2(&model, sizeof model);
  type->name = g_intern_string(name);
  type->unqualified = type->canonical = type;
  add(table, type);
  return type;
}

static CbType *add_struct(Table *table, const char *name, gsize align, const Part *parts, guint n) {
  CbMember *members = g_new(CbMember, n);
  for (guint i = 0; i < n; i++) {
    const CbType *type = &basics[parts[i].kind];
    members[i].name = g_intern_static_string(parts[i].name);
    members[i].type = parts[i].length > 0 ? cb_type_array(type, parts[i].length) : type;
  }
  CbType *type =
      add_new(table, name, (CbType){.kind = CB_TYPE_STRUCT, .align = align, .is_builtin = TRUE});
  cb_type_lay_out(type, members, n);
  return type;
}

static void add_vectors(Table *table, const Named *base) {
  const Part parts[] = {
      {"x", base->kind, 0}, {"y", base->kind, 0}, {"z", base->kind, 0}, {"w", base->kind, 0}};
  gsize size = basics[base->kind].size;
  for (guint n = 2; n <= 4; n++) {
    g_autofree char *name = g_strdup_printf("%s%u", base->name, n);
    gsize align = n == 3 ? size : MIN(n * size, 16);
    add_struct(table, name, align, parts, n)->is_vector = TRUE;
  }
}

static void fill(Table *table) {
  for (gsize i = 0; i < G_N_ELEMENTS(common_first); i++)
    add(table, &basics[common_first[i]]);
  for (gsize i = 0; i < G_N_ELEMENTS(aliases); i++)
    add_new(table, aliases[i].name, basics[aliases[i].kind])->canonical = &basics[aliases[i].kind];
  for (gsize i = 0; i < G_N_ELEMENTS(vectors); i++)
    add_vectors(table, &vectors[i]);
  add_struct(table, "dim3", 0, dim3_parts, G_N_ELEMENTS(dim3_parts));
  add_struct(table, "cudaDeviceProp", 0, device_parts, G_N_ELEMENTS(device_parts));
  add_struct(table, "struct timeval", 0, timeval_parts, G_N_ELEMENTS(timeval_parts));
  add_struct(table, "struct timespec", 0, timespec_parts, G_N_ELEMENTS(timespec_parts));

  const CbType handle = {.kind = CB_TYPE_HANDLE, .size = 8, .align = 8};
  add_new(table, "cudaStream_t", handle);
  add_new(table, "cudaEvent_t", handle);
  add_new(table, "FILE *", handle);
  add_new(table, "cudaError_t", basics[CB_TYPE_INT])->is_enum = TRUE;
  add_new(table, "cudaMemcpyKind", basics[CB_TYPE_INT])->is_enum = TRUE;
  add_new(table, "cudaDeviceAttr", basics[CB_TYPE_INT])->is_enum = TRUE;
}

static const Table *get_table(void) {
  static Table table;
  static gsize filled;
  if (g_once_init_enter(&filled)) {
    table.by_name = g_hash_table_new(g_str_hash, g_str_equal);
    table.names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    fill(&table);
    table.size_type = g_hash_table_lookup(table.by_name, "size_t");
    g_once_init_leave(&filled, TRUE);
  }
  return &table;
}

const CbType *cb_type_basic(CbTypeKind kind) {
  g_assert(kind <= CB_TYPE_DOUBLE);
  return &basics[kind];
}

const CbType *cb_type_size_t(void) { return get_table()->size_type; }

const CbType *cb_type_find(const char *name) {
  return g_hash_table_lookup(get_table()->by_name, name);
}

const char *const *cb_type_names(void) { return (const char *const *)get_table()->names->pdata; }
