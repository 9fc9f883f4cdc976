/* What the load, save and show helpers share. These files are copied into generated programs, and
 * the simulator includes them too, so they are C and C++ at once. */

// The types that an array's elements may have.
#define CB_ELEMENT_TYPES(X) \
    X(bool, bool) X(char, char) X(signed_char, signed char) X(unsigned_char, unsigned char) \
    X(short, short) X(unsigned_short, unsigned short) X(int, int) X(unsigned_int, unsigned int) \
    X(long, long) X(unsigned_long, unsigned long) X(long_long, long long) \
    X(unsigned_long_long, unsigned long long) X(float, float) X(double, double)

enum {
    cb_type_bool,
    cb_type_char,
    cb_type_signed_char,
    cb_type_unsigned_char,
    cb_type_short,
    cb_type_unsigned_short,
    cb_type_int,
    cb_type_unsigned_int,
    cb_type_long,
    cb_type_unsigned_long,
    cb_type_long_long,
    cb_type_unsigned_long_long,
    cb_type_float,
    cb_type_double
};

// An array of up to three dimensions. The sizes of those that it lacks are 0.
typedef struct {
    void *elements;
    int type;
    size_t rows, columns, channels;
} cb_array;

static size_t cb_array_length(cb_array array) {
    return array.rows * (array.columns ? array.columns : 1) * (array.channels ? array.channels : 1);
}

static long double cb_array_get(cb_array array, size_t i) {
    switch (array.type) {
#define CB_GET(name, T)                                                                            \
    case cb_type_##name:                                                                           \
        return ((const T *)array.elements)[i];
        CB_ELEMENT_TYPES(CB_GET)
    }
    return 0;
}

// Whether the name ends in one of the endings, such as ".raw.dat", in either case.
static bool cb_has_ending(const char *name, const char *endings) {
    const char *ending = strrchr(name, '.');
    size_t length = ending ? strlen(ending) : 0;
    for (const char *at = endings; length > 1 && at != NULL; at = strchr(at + 1, '.'))
        if (strncasecmp(at, ending, length) == 0 && (at[length] == '.' || at[length] == '\0'))
            return true;
    return false;
}

static bool cb_is_image(const char *name) {
    return cb_has_ending(name, ".png.jpg.jpeg.ppm.pgm.pnm");
}

// The name as one file's, so that it leads nowhere outside its folder.
static void cb_flat_path(char *path, size_t size, const char *folder, const char *name,
                         const char *ending) {
    snprintf(path, size, "%s/%s%s", folder, name, ending);
    for (char *at = path + strlen(folder) + 1; *at != '\0'; at++)
        if (*at == '/' || *at == '\\')
            *at = '_';
}
