/* An editor alone in a window of the test's desktop. */
#pragma once

#include "tests/blocks/edit/cb-test-edit.h"
#include "tests/ui/desktop/cb-desktop.h"
#include "ui/canvas/cb-editor.h"

CbEditor *cb_test_editor_new(const char *formula);
/* Near the left end of the block that cb_test_pick() gives. */
CbScreenPoint cb_test_editor_point(CbEditor *editor, const char *start);
/* The same for a block of the palette, by its words. */
CbScreenPoint cb_test_editor_offer(CbEditor *editor, const char *title);
void cb_test_editor_assert(CbEditor *editor, const char *formula);

static inline CbScreenPoint cb_test_beside(CbScreenPoint point, int dx, int dy) {
  return (CbScreenPoint){point.x + dx, point.y + dy};
}
