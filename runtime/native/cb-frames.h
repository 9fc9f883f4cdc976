/* Separates the events of support/cb-events.h from what else is on a child's standard error. */
#pragma once

#include <glib.h>

typedef struct {
  void (*text)(const char *bytes, gsize length, gpointer data); /* or NULL */
  void (*event)(const char *name, const char *rest, gpointer data);
  gpointer data;
  GString *held; /* what may be the start of an event; NULL at first */
} CbFrames;

/* The bytes may be cut anywhere. */
void cb_frames_feed(CbFrames *frames, const char *bytes, gsize length);
/* Hands on what is held, unless it is an event that was cut short, and frees it. */
void cb_frames_finish(CbFrames *frames);
