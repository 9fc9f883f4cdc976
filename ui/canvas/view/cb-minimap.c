/* The picture is painted a moment after edits stop, so that it never delays one. */
#include "ui/canvas/view/cb-minimap.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/canvas/view/cb-tiles.h"
#include "ui/common/cb-widgets.h"

#define MAX_WIDTH 132
#define MAX_HEIGHT 150
#define MIN_SIDE 40
#define DELAY_MS 250

struct _CbMinimap {
  GtkWidget parent_instance;
  CbCanvas *canvas;
  GskRenderNode *picture;
  CbRect area; /* of the canvas, in the picture */
  double scale;
  guint timeout;
};

G_DEFINE_FINAL_TYPE(CbMinimap, cb_minimap, GTK_TYPE_WIDGET)

/* What of the canvas lies under the minimap. */
static CbRect find_corner(CbMinimap *self, CbRect view) {
  GtkRequisition size;
  gtk_widget_get_preferred_size(GTK_WIDGET(self), &size, NULL);
  double zoom = (double)MAX(gtk_widget_get_width(GTK_WIDGET(self->canvas)), 1) / MAX(view.width, 1);
  int width = size.width / zoom;
  return (CbRect){cb_rect_right(view) - width, view.y, width, size.height / zoom};
}

static gboolean has_blocks_in(const CbScene *scene, CbRect area) {
  for (guint i = 0; i < scene->stacks->len; i++) {
    const CbStack *stack = scene->stacks->pdata[i];
    CbRect local;
    if (!cb_scene_reaches(scene, stack, area, &local))
      continue;
    CB_LAYOUT_FOR_EACH (box, stack->layout, local)
      if (box->kind == CB_BOX_ARM || box->kind == CB_BOX_NOTE)
        return TRUE;
  }
  return FALSE;
}

static void on_view_changed(CbMinimap *self) {
  CbRect view = cb_canvas_get_view(self->canvas);
  const CbScene *scene = cb_canvas_get_board(self->canvas)->scene;
  CbRect bounds = cb_scene_bounds(scene);
  gboolean is_needed = self->picture != NULL && bounds.width > 0 &&
                       (bounds.width > 1.5 * view.width || bounds.height > 1.5 * view.height ||
                        !cb_rect_meets(bounds, view));
  if (is_needed != gtk_widget_get_child_visible(GTK_WIDGET(self)))
    gtk_widget_queue_draw(gtk_widget_get_parent(GTK_WIDGET(self)));
  gtk_widget_set_child_visible(GTK_WIDGET(self), is_needed);
  cb_widget_set_style(GTK_WIDGET(self), "covering",
                      is_needed && has_blocks_in(scene, find_corner(self, view)));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void frame_program(CbMinimap *self, CbRect bounds) {
  bounds = cb_rect_grow(bounds, 40);
  self->scale = MIN((double)MAX_WIDTH / bounds.width, (double)MAX_HEIGHT / bounds.height);
  int width = MAX(bounds.width, MIN_SIDE / self->scale),
      height = MAX(bounds.height, MIN_SIDE / self->scale);
  self->area = (CbRect){bounds.x - (width - bounds.width) / 2,
                        bounds.y - (height - bounds.height) / 2, width, height};
}

static gboolean repaint(gpointer minimap) {
  CbMinimap *self = minimap;
  const CbBoard *board = cb_canvas_get_board(self->canvas);
  frame_program(self, cb_scene_bounds(board->scene));
  int width = ceil(self->area.width * self->scale), height = ceil(self->area.height * self->scale);
  /* Twice as fine as the screen, which smooths lines that are thinner than a pixel. */
  int density = 2 * gtk_widget_get_scale_factor(minimap);
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width * density, height * density);
  cairo_surface_set_device_scale(image, density, density);
  cairo_t *cr = cairo_create(image);
  cairo_scale(cr, self->scale, self->scale);
  cairo_translate(cr, -self->area.x, -self->area.y);
  cb_scene_paint(board->scene, cr, self->area, board->theme, 0);
  cairo_destroy(cr);
  g_clear_pointer(&self->picture, gsk_render_node_unref);
  self->picture = cb_image_node_new(image, 0, 0);
  cairo_surface_destroy(image);
  gtk_widget_queue_resize(minimap);
  self->timeout = 0;
  on_view_changed(self);
  return G_SOURCE_REMOVE;
}

static void on_changed(CbMinimap *self) {
  g_clear_handle_id(&self->timeout, g_source_remove);
  self->timeout = g_timeout_add(DELAY_MS, repaint, self);
}

static void on_dragged(CbMinimap *self, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                       GtkGesture *gesture) {
  double at_x, at_y;
  if (gtk_gesture_get_point(gesture,
                            gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture)),
                            &at_x, &at_y))
    cb_canvas_center_on(self->canvas, self->area.x + CLAMP(at_x / self->scale, 0, self->area.width),
                        self->area.y + CLAMP(at_y / self->scale, 0, self->area.height));
}

static void cb_minimap_measure(GtkWidget *widget, GtkOrientation orientation,
                               G_GNUC_UNUSED int for_size, int *minimum, int *natural,
                               G_GNUC_UNUSED int *minimum_baseline,
                               G_GNUC_UNUSED int *natural_baseline) {
  CbMinimap *self = CB_MINIMAP(widget);
  *minimum = *natural =
      ceil(self->scale *
           (orientation == GTK_ORIENTATION_HORIZONTAL ? self->area.width : self->area.height));
}

static void cb_minimap_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  CbMinimap *self = CB_MINIMAP(widget);
  CbRect view = cb_canvas_get_view(self->canvas);
  if (self->picture == NULL)
    return;
  gtk_snapshot_append_node(snapshot, self->picture);
  if (!cb_rect_meets(view, self->area))
    return;
  view = cb_rect_move(cb_rect_overlap(view, self->area), -self->area.x, -self->area.y);
  GskRoundedRect frame = GSK_ROUNDED_RECT_INIT(
      round(view.x * self->scale), round(view.y * self->scale),
      MAX(4, round(view.width * self->scale)), MAX(4, round(view.height * self->scale)));
  GdkRGBA edge;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &edge);
  gtk_snapshot_append_color(snapshot, &(GdkRGBA){edge.red, edge.green, edge.blue, 0.12},
                            &frame.bounds);
  gtk_snapshot_append_border(snapshot, &frame, (float[]){1, 1, 1, 1},
                             (GdkRGBA[]){edge, edge, edge, edge});
}

static void cb_minimap_dispose(GObject *object) {
  CbMinimap *self = CB_MINIMAP(object);
  g_clear_handle_id(&self->timeout, g_source_remove);
  g_clear_pointer(&self->picture, gsk_render_node_unref);
  G_OBJECT_CLASS(cb_minimap_parent_class)->dispose(object);
}

static void cb_minimap_class_init(CbMinimapClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = cb_minimap_dispose;
  GTK_WIDGET_CLASS(klass)->measure = cb_minimap_measure;
  GTK_WIDGET_CLASS(klass)->snapshot = cb_minimap_snapshot;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "minimap");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void cb_minimap_init(CbMinimap *self) {
  GtkGesture *drag = gtk_gesture_drag_new();
  CB_CONNECT(drag, "drag-begin", on_dragged, self);
  CB_CONNECT(drag, "drag-update", on_dragged, self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Minimap"),
                                 -1);
}

GtkWidget *cb_minimap_new(CbCanvas *canvas) {
  CbMinimap *self =
      g_object_new(CB_TYPE_MINIMAP, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
  self->canvas = canvas;
  CB_CONNECT(canvas, "view-changed", on_view_changed, self);
  CB_CONNECT(cb_canvas_get_board(canvas), "changed", on_changed, self);
  return GTK_WIDGET(self);
}
