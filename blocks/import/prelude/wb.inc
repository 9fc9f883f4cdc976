// libwb, which the handouts of several GPU courses use. A program gets its files as libwb's do:
//   -i INPUT,INPUT,... -e EXPECTED [-o OUTPUT] [-t TYPE]
#pragma once
#include <cassert>
#include <iostream>
using namespace std;

// Only the names of these matter.
enum { cb_type_int, cb_type_unsigned_int, cb_type_float };
enum { cb_size_values, cb_size_rows, cb_size_columns, cb_size_channels };
int cb_file_size(const char *, int);
void cb_load(const char *, void *, int, size_t, size_t, size_t);
CB_BLOCK(load) void cb_load_block(const void *, const char *);
CB_BLOCK(save) void cb_save_block(const void *, const char *);
CB_BLOCK(show) void cb_show_block(const void *, const char *);
CB_BLOCK(compare) void cb_compare_block(const void *, const void *, double, double);
template <class... T> CB_BLOCK(print) void cb_print_block(T...) {}

#define wbLog(level, ...) cb_print_block(__VA_ARGS__)
#define wbCheck(...) (__VA_ARGS__)
#define wbAssert(condition) assert(condition)

// A pair of these in one stack becomes the time block.
#define wbTime_start(kind, title, ...) wb_time_start(title)
#define wbTime_stop(kind, title, ...) wb_time_stop(title)
double cb_milliseconds();
double wb_started[16];
int wb_timers = 0;

inline void wb_time_start(const char *title) {
  wb_started[wb_timers % 16] = cb_milliseconds();
  wb_timers++;
}

inline void wb_time_stop(const char *title) {
  if (wb_timers > 0)
    printf("%s: %.3f ms\n", title, cb_milliseconds() - wb_started[--wb_timers % 16]);
}

struct wbArg_t {
  char *inputs[16];
  int count;
  char *expected, *output;
};

inline wbArg_t wbArg_read(int argc, char **argv) {
  wbArg_t args = {};
  for (int i = 1; i + 1 < argc; i += 2) {
    if (strcmp(argv[i], "-e") == 0)
      args.expected = argv[i + 1];
    if (strcmp(argv[i], "-o") == 0)
      args.output = argv[i + 1];
    for (char *name = argv[i + 1]; strcmp(argv[i], "-i") == 0 && *name != '\0' && args.count < 16;) {
      args.inputs[args.count++] = name;
      while (*name != '\0' && *name != ',')
        name++;
      if (*name == ',')
        *name++ = '\0';
    }
  }
  return args;
}

inline int wbArg_getInputCount(wbArg_t args) { return args.count; }

inline char *wbArg_getInputFile(wbArg_t args, int i) {
  if (i >= args.count) {
    fprintf(stderr, "Input %d is missing. Give the arguments -i INPUT,INPUT,... -e EXPECTED\n", i + 1);
    exit(1);
  }
  return args.inputs[i];
}

template <class T> T *wb_import(const char *file, int *length) {
  int count = cb_file_size(file, cb_size_values);
  T *values = (T *)malloc(count * sizeof(T));
  cb_load(file, values, __is_same(T, int) ? cb_type_int : cb_type_float, count, 0, 0);
  *length = count;
  return values;
}

template <class T> T *wb_import_matrix(const char *file, int *height, int *width) {
  int rows = cb_file_size(file, cb_size_rows);
  int columns = cb_file_size(file, cb_size_columns);
  T *values = (T *)malloc(rows * columns * sizeof(T));
  cb_load(file, values, __is_same(T, int) ? cb_type_int : cb_type_float, rows, columns, 0);
  *height = rows;
  *width = columns;
  return values;
}

#define CB_IF_TYPE(letter) __attribute__((enable_if(type[0] == letter, "blocks load numbers only")))
inline void *wbImport(const char *file, int *length) { return wb_import<float>(file, length); }
inline void *wbImport(const char *file, int *length, const char *type) CB_IF_TYPE('R') { return wb_import<float>(file, length); }
inline void *wbImport(const char *file, int *length, const char *type) CB_IF_TYPE('I') { return wb_import<int>(file, length); }
inline void *wbImport(const char *file, int *rows, int *columns) { return wb_import_matrix<float>(file, rows, columns); }
inline void *wbImport(const char *file, int *rows, int *columns, const char *type) CB_IF_TYPE('R') { return wb_import_matrix<float>(file, rows, columns); }
inline void *wbImport(const char *file, int *rows, int *columns, const char *type) CB_IF_TYPE('I') { return wb_import_matrix<int>(file, rows, columns); }

inline int wbImport_flag(const char *file) {
  int flag = 0;
  cb_load(file, &flag, cb_type_int, 1, 0, 0);
  return flag;
}

struct wbImage {
  int width, height, channels;
  float *data;
};
typedef wbImage *wbImage_t;

inline int wbImage_getWidth(wbImage_t image) { return image->width; }
inline int wbImage_getHeight(wbImage_t image) { return image->height; }
inline int wbImage_getChannels(wbImage_t image) { return image->channels; }
inline float *wbImage_getData(wbImage_t image) { return image->data; }
inline void wbImage_setData(wbImage_t image, float *data) { image->data = data; }

inline wbImage_t wbImage_new(int width, int height, int channels = 3) {
  wbImage_t image = (wbImage_t)malloc(sizeof(wbImage));
  image->width = width;
  image->height = height;
  image->channels = channels;
  image->data = (float *)calloc(height * width * channels, sizeof(float));
  return image;
}

inline void wbImage_delete(wbImage_t image) {
  free(image->data);
  free(image);
}

inline wbImage_t wbImport(const char *file) {
  int height = cb_file_size(file, cb_size_rows);
  int width = cb_file_size(file, cb_size_columns);
  int channels = cb_file_size(file, cb_size_channels);
  float pixels[height][width][channels];
  cb_load_block(pixels, file);
  cb_show_block(pixels, "input");
  wbImage_t image = wbImage_new(width, height, channels);
  memcpy(image->data, pixels, height * width * channels * sizeof(float));
  return image;
}

inline wbImage_t wbPPM_import(const char *file) { return wbImport(file); }

// The expected files have few digits. libwb itself accepts an error of 0.2.
template <class T> void wbSolution(wbArg_t args, const T *data, int rows, int columns) {
  T solution[rows][columns];
  memcpy(solution, data, rows * columns * sizeof(T));
  if (args.output != NULL)
    cb_save_block(solution, args.output);
  if (args.expected != NULL) {
    T expected[rows][columns];
    cb_load_block(expected, args.expected);
    cb_compare_block(solution, expected, 0.01, 0.001);
  }
}

template <class T> void wbSolution(wbArg_t args, const T *data, int length) {
  T solution[length];
  memcpy(solution, data, length * sizeof(T));
  if (args.output != NULL)
    cb_save_block(solution, args.output);
  if (args.expected != NULL) {
    T expected[cb_file_size(args.expected, cb_size_values)];
    cb_load_block(expected, args.expected);
    cb_compare_block(solution, expected, 0.01, 0.001);
  }
}

// Rounding one grey level the other way moves an equalised pixel by up to 6 levels of 255.
inline void wbSolution(wbArg_t args, wbImage_t image) {
  int height = image->height, width = image->width, channels = image->channels;
  float solution[height][width][channels];
  for (int row = 0; row < height; row++) {
    for (int column = 0; column < width; column++) {
      for (int i = 0; i < channels; i++)
        solution[row][column][i] = min(max(image->data[(row * width + column) * channels + i], 0.0f), 1.0f);
    }
  }
  cb_show_block(solution, "solution");
  if (args.output != NULL)
    cb_save_block(solution, args.output);
  if (args.expected != NULL) {
    float expected[height][width][channels];
    cb_load_block(expected, args.expected);
    cb_compare_block(solution, expected, 0.03, 0);
  }
}
