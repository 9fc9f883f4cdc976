/* Where blank lines go in a stack. It depends on the statements alone, so that a program which was
 * imported from an export gets the same ones. */
#pragma once

#include "blocks/tree/cb-block.h"

typedef enum {
  CB_TOPIC_NONE,
  CB_TOPIC_COMMENT,
  CB_TOPIC_PLAIN,
  CB_TOPIC_COMPOUND, /* it has statements inside */
  CB_TOPIC_COPY,
  CB_TOPIC_LAUNCH,
  CB_TOPIC_LAUNCH_CHECK,
  CB_TOPIC_WAIT,
  CB_TOPIC_RELEASE,
} CbTopic;

typedef struct {
  gboolean has_steps; /* the stack is a function's body, or as long as one */
  CbTopic previous;
  guint length; /* of the paragraph so far */
} CbParagraphs;

CbParagraphs cb_paragraphs_start(const CbSlot *stack, gboolean is_function_body);
CbTopic cb_statement_topic(const CbBlock *statement);
/* Takes the next statement's topic, and says whether a blank line goes before it. */
gboolean cb_paragraphs_next(CbParagraphs *paragraphs, CbTopic topic);
