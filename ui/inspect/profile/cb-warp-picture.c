/* Global memory is drawn as the sectors that were fetched, with the bytes that were wanted filled
 * in. Shared memory is drawn as its banks, each with a pile of the words that queue for it. */
#include "ui/inspect/profile/cb-warp-picture.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/common/cb-widgets.h"
#include "ui/inspect/cb-tints.h"
#include "ui/paint/cb-theme.h"
#include "ui/window/timings/cb-plot.h"

#define LANE_HEIGHT 14
#define WIRE_HEIGHT 30
#define MEMORY_TOP (LANE_HEIGHT + WIRE_HEIGHT)
#define MEMORY_HEIGHT 36
/* A thread moves at most 16 bytes, which may lie across two sectors. */
#define MAX_SECTORS (2 * CB_WARP_SIZE)

typedef struct {
  GtkWidget *widget;
  cairo_t *cr;
  const CbWarpSample *sample;
  double width;
} Picture;

static gboolean is_active(const CbWarpSample *sample, guint lane) {
  return (sample->active >> lane & 1) != 0;
}

static void fill_box(const Picture *picture, double x, double y, double width, double height,
                     gboolean is_used) {
  if (is_used)
    cb_color_use(picture->cr, picture->sample->store ? CB_TINT_WRITE : CB_TINT_READ, 1);
  else
    cb_plot_use_color(picture->cr, picture->widget, CB_COLOR_TEXT, 0.14);
  cairo_rectangle(picture->cr, x, y, fmax(width, 1), fmax(height, 1));
  cairo_fill(picture->cr);
}

static void draw_wire(const Picture *picture, guint lane, double x) {
  cb_plot_use_color(picture->cr, picture->widget, CB_COLOR_TEXT, 0.45);
  cairo_move_to(picture->cr, (lane + 0.5) * picture->width / CB_WARP_SIZE, LANE_HEIGHT);
  cairo_line_to(picture->cr, x, MEMORY_TOP);
  cairo_stroke(picture->cr);
}

/* Adds `value` to a sorted set, and returns its place. */
static guint place_in(guint32 *set, guint *count, guint32 value) {
  guint place = 0;
  while (place < *count && set[place] < value)
    place++;
  if (place == *count || set[place] != value) {
    memmove(set + place + 1, set + place, ((*count)++ - place) * sizeof *set);
    set[place] = value;
  }
  return place;
}

static void draw_sectors(const Picture *picture) {
  const CbWarpSample *sample = picture->sample;
  guint32 sectors[MAX_SECTORS];
  guint count = 0;
  for (guint lane = 0; lane < CB_WARP_SIZE; lane++) {
    if (is_active(sample, lane)) {
      place_in(sectors, &count, sample->offsets[lane] / CB_SECTOR_BYTES);
      place_in(sectors, &count,
               (sample->offsets[lane] + MIN(sample->bytes, CB_SECTOR_BYTES) - 1) / CB_SECTOR_BYTES);
    }
  }
  double pitch = picture->width / MAX(count, 4), byte = (pitch - 3) / CB_SECTOR_BYTES;
  for (guint i = 0; i < count; i++)
    fill_box(picture, i * pitch, MEMORY_TOP, pitch - 3, MEMORY_HEIGHT, FALSE);
  for (guint lane = 0; lane < CB_WARP_SIZE; lane++) {
    if (!is_active(sample, lane))
      continue;
    guint32 offset = sample->offsets[lane];
    double x = place_in(sectors, &count, offset / CB_SECTOR_BYTES) * pitch +
               offset % CB_SECTOR_BYTES * byte;
    fill_box(picture, x, MEMORY_TOP, sample->bytes * byte - (byte > 1), MEMORY_HEIGHT, TRUE);
    draw_wire(picture, lane, x + sample->bytes * byte / 2);
  }
}

static void draw_banks(const Picture *picture) {
  const CbWarpSample *sample = picture->sample;
  guint32 words[CB_N_BANKS][CB_WARP_SIZE];
  guint counts[CB_N_BANKS] = {0}, tallest = 4;
  double pitch = picture->width / CB_N_BANKS;
  for (guint lane = 0; lane < CB_WARP_SIZE; lane++) {
    guint32 first = sample->offsets[lane] / CB_BANK_BYTES;
    guint32 end = first + MIN((sample->bytes + CB_BANK_BYTES - 1) / CB_BANK_BYTES, CB_N_BANKS);
    for (guint32 word = first; word < end && is_active(sample, lane); word++) {
      place_in(words[word % CB_N_BANKS], &counts[word % CB_N_BANKS], word);
      tallest = MAX(tallest, counts[word % CB_N_BANKS]);
    }
    if (is_active(sample, lane))
      draw_wire(picture, lane, (first % CB_N_BANKS + 0.5) * pitch);
  }
  double storey = (double)MEMORY_HEIGHT / tallest;
  for (guint bank = 0; bank < CB_N_BANKS; bank++) {
    fill_box(picture, bank * pitch, MEMORY_TOP, pitch - 2, MEMORY_HEIGHT, FALSE);
    for (guint i = 0; i < counts[bank]; i++)
      fill_box(picture, bank * pitch, MEMORY_TOP + i * storey, pitch - 2, storey - (storey > 3),
               TRUE);
  }
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, G_GNUC_UNUSED int height,
                 gpointer sample) {
  const Picture picture = {GTK_WIDGET(area), cr, sample, width};
  double pitch = (double)width / CB_WARP_SIZE;
  cairo_set_line_width(cr, 1);
  for (guint lane = 0; lane < CB_WARP_SIZE; lane++) {
    cb_color_use(cr, CB_TINT_ACTIVE, is_active(sample, lane) ? 0.8 : 0.15);
    cairo_rectangle(cr, lane * pitch, 0, pitch - 2, LANE_HEIGHT);
    cairo_fill(cr);
  }
  (picture.sample->shared ? draw_banks : draw_sectors)(&picture);
}

GtkWidget *cb_warp_picture_new(const CbWarpSample *sample) {
  GtkWidget *area =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", MEMORY_TOP + MEMORY_HEIGHT,
                   "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, g_memdup2(sample, sizeof *sample),
                                 g_free);
  g_autofree char *caption = g_strdup_printf(
      sample->shared
          ? _("The 32 threads of one warp, and the banks of %s. A bank serves one word at a time, so this takes %u turns; the least would be %u.")
          : _("The 32 threads of one warp, and the 32-byte sectors of %s that they move. Grey bytes are wasted: this takes %u sectors; the least would be %u."),
      sample->array, sample->cost, sample->ideal);
  gtk_accessible_update_property(GTK_ACCESSIBLE(area), GTK_ACCESSIBLE_PROPERTY_LABEL, caption, -1);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  gtk_box_append(GTK_BOX(box), area);
  gtk_box_append(GTK_BOX(box), cb_paragraph_new(caption, "detail"));
  return box;
}
