/* The show helpers of a native run; an exported program has none. Each array goes into a file of
 * the folder `shown`, which exists only when somebody is looking. */

// The title, the elements and any expected elements follow it in the file.
typedef struct {
    unsigned long long order, type, rows, columns, channels, title_length, has_expected;
    double absolute, relative;
} cb_shown_header;

static size_t cb_array_bytes(cb_array array) {
    switch (array.type) {
#define CB_BYTES(name, T)                                                                          \
    case cb_type_##name:                                                                           \
        return cb_array_length(array) * sizeof(T);
        CB_ELEMENT_TYPES(CB_BYTES)
    }
    return 0;
}

static void cb_write_shown(const char *title, cb_array array, const void *expected, double absolute,
                           double relative) {
    static unsigned long long order;
    unsigned long long hash = 14695981039346656037ull;
    for (const char *at = title; *at != '\0'; at++)
        hash = (hash ^ (unsigned char)*at) * 1099511628211ull;
    char path[32];
    snprintf(path, sizeof path, "shown/%016llx", hash);
    FILE *file = fopen(path, "wb");
    if (file == NULL)
        return;
    cb_shown_header header = {order++,          (unsigned long long)array.type,
                              array.rows,       array.columns,
                              array.channels,   strlen(title),
                              expected != NULL, absolute,
                              relative};
    fwrite(&header, sizeof header, 1, file);
    fputs(title, file);
    fwrite(array.elements, 1, cb_array_bytes(array), file);
    if (expected != NULL)
        fwrite(expected, 1, cb_array_bytes(array), file);
    fclose(file);
}

static void cb_show(const char *title, const void *elements, int type, size_t rows, size_t columns,
                    size_t channels) {
    cb_array array = {(void *)elements, type, rows, columns, channels};
    cb_write_shown(title, array, NULL, 0, 0);
}

static void cb_show_difference(const char *title, const void *actual, const void *expected,
                               int type, size_t length, size_t columns, double absolute,
                               double relative) {
    cb_array array = {(void *)actual, type, columns ? length / columns : length, columns, 0};
    cb_write_shown(title, array, expected, absolute, relative);
}
