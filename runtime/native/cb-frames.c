/* Finds events in a stream of bytes. */
#include "runtime/native/cb-frames.h"

#include "runtime/native/support/cb-events.h"

#define FRAME_LENGTH (sizeof CB_FRAME - 1)
#define MAX_EVENT_LENGTH (1 << 16)

static void hand_on_text(const CbFrames *frames, const char *bytes, gsize length) {
  if (frames->text != NULL)
    frames->text(bytes, length, frames->data);
}

static void hand_on_event(const CbFrames *frames, char *rest) {
  const char *name = strsep(&rest, "\t");
  frames->event(name, rest != NULL ? rest : "", frames->data);
}

/* Deals with the start of `bytes`, and returns how many that took; 0 to wait for more. */
static gsize consume(const CbFrames *frames, char *bytes, gsize length) {
  if (memcmp(bytes, CB_FRAME, MIN(length, FRAME_LENGTH)) == 0) {
    char *end = memchr(bytes, '\n', length);
    if (end != NULL) {
      *end = '\0';
      hand_on_event(frames, bytes + FRAME_LENGTH);
      return end + 1 - bytes;
    }
    if (length < MAX_EVENT_LENGTH)
      return 0;
  }
  const char *next = memchr(bytes + 1, CB_FRAME[0], length - 1);
  gsize plain = next != NULL ? (gsize)(next - bytes) : length;
  hand_on_text(frames, bytes, plain);
  return plain;
}

void cb_frames_feed(CbFrames *frames, const char *bytes, gsize length) {
  if (frames->held == NULL)
    frames->held = g_string_new(NULL);
  GString *held = g_string_append_len(frames->held, bytes, length);
  gsize done = 0;
  for (gsize taken = 1; done < held->len && taken > 0; done += taken)
    taken = consume(frames, held->str + done, held->len - done);
  g_string_erase(held, 0, done);
}

void cb_frames_finish(CbFrames *frames) {
  g_autoptr(GString) held = g_steal_pointer(&frames->held);
  if (held != NULL && held->len > 0 && held->len < FRAME_LENGTH)
    hand_on_text(frames, held->str, held->len);
}
