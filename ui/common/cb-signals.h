/* The two ways in which our objects use signals. */
#pragma once

#include <glib-object.h>

/* A signal that only tells. After its name come the number of its arguments, and their types. */
#define CB_SIGNAL_NEW_WITH(klass, name, ...)                                                       \
  g_signal_new(name, G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,             \
               G_TYPE_NONE, __VA_ARGS__)
#define CB_SIGNAL_NEW(klass, name) CB_SIGNAL_NEW_WITH(klass, name, 0)

/* Calls `method` with the object `self` and the signal's arguments, for as long as `self` lives. */
#define CB_CONNECT(source, signal, method, self)                                                   \
  g_signal_connect_object(source, signal, G_CALLBACK(method), self, G_CONNECT_SWAPPED)
