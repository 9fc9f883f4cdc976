/* Events are found however the stream is cut, and all else passes through untouched. */
#include "runtime/native/cb-frames.h"
#include "runtime/native/support/cb-events.h"
#include "tests/support/cb-test.h"

static void on_text(const char *bytes, gsize length, gpointer seen) {
  g_string_append_len(seen, bytes, length);
}

static void on_event(const char *name, const char *rest, gpointer seen) {
  g_string_append_printf(seen, "<%s|%s>", name, rest);
}

static char *split(const char *stream, gsize piece) {
  GString *seen = g_string_new(NULL);
  CbFrames frames = {.text = on_text, .event = on_event, .data = seen};
  for (gsize at = 0; at < strlen(stream); at += piece)
    cb_frames_feed(&frames, stream + at, MIN(piece, strlen(stream) - at));
  cb_frames_finish(&frames);
  return g_string_free(seen, FALSE);
}

CB_LOOP_TEST(any_cut_gives_the_same_events, 40) {
  g_autofree char *seen =
      split("half a line" CB_FRAME "start\n\036\036cub\n" CB_FRAME "copy\t1\t2\nend\036cu", _i + 1);
  ck_assert_str_eq(seen, "half a line<start|>\036\036cub\n<copy|1\t2>end\036cu");
}

CB_TEST(an_event_cut_short_is_dropped) {
  g_autofree char *seen = split("text" CB_FRAME "launch\t4", 5);
  ck_assert_str_eq(seen, "text");
}
