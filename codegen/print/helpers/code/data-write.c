/* Writes an array in the plain format that suits a file's name. */

static void cb_write_image(FILE *file, cb_array array) {
    size_t step = array.channels ? array.channels : 1, channels = step < 3 ? 1 : 3;
    long double scale = array.type >= cb_type_float || array.type == cb_type_bool ? 255 : 1;
    fprintf(file, "P%d\n%zu %zu\n255\n", channels == 1 ? 5 : 6, array.columns, array.rows);
    for (size_t pixel = 0; pixel < array.rows * array.columns; pixel++) {
        for (size_t channel = 0; channel < channels; channel++) {
            long double sample = cb_array_get(array, pixel * step + channel) * scale + 0.5;
            putc(sample > 255 ? 255 : sample > 0 ? (int)sample : 0, file);
        }
    }
}

static void cb_write_table(FILE *file, cb_array array, bool is_csv) {
    size_t length = cb_array_length(array), columns = array.rows ? length / array.rows : 1;
    int digits = array.type == cb_type_float ? 9 : array.type == cb_type_double ? 17 : 20;
    if (!is_csv && array.columns == 0)
        fprintf(file, "%zu\n", array.rows);
    else if (!is_csv)
        fprintf(file, "%zu %zu\n", array.rows, columns);
    for (size_t i = 0; i < length; i++)
        fprintf(file, "%.*Lg%c", digits, cb_array_get(array, i),
                (i + 1) % columns == 0 ? '\n'
                : is_csv               ? ','
                                       : ' ');
}

// Returns why the array cannot be saved under this name, or NULL.
static const char *cb_refuse_to_save(const char *name, cb_array array) {
    if (!cb_is_image(name))
        return cb_has_ending(name, ".csv.raw.dat")
                   ? NULL
                   : "its name must end in .png, .jpg, .ppm, .pgm, .csv, .raw or .dat";
    return array.rows > 0 && array.columns > 0 && array.channels != 2 && array.channels <= 4
               ? NULL
               : "an image needs rows, columns, and 1, 3 or 4 channels";
}

static void cb_write_array(FILE *file, const char *name, cb_array array) {
    if (cb_is_image(name))
        cb_write_image(file, array);
    else
        cb_write_table(file, array, cb_has_ending(name, ".csv"));
}
