/* XML as every cuBlocks format reads it: no network, no entities, and errors with their line. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* `name` is for messages. */
xmlDoc *cb_xml_parse(const char *name, GBytes *bytes, GError **error);
/* Against a RELAX NG schema. */
gboolean cb_xml_validate(xmlDoc *document, GBytes *schema, GError **error);

#define CB_XML_FOR_EACH(child, parent)                                                             \
  for (const xmlNode *child = xmlFirstElementChild((xmlNode *)(parent)); (child) != NULL;          \
       (child) = xmlNextElementSibling((xmlNode *)(child)))

gboolean cb_xml_is(const xmlNode *element, const char *name);
const char *cb_xml_file(const xmlNode *element);
guint cb_xml_line(const xmlNode *element);
const char *cb_xml_value(const xmlAttr *attribute);
/* These are interned. An absent attribute gives `fallback`. */
const char *cb_xml_attribute(const xmlNode *element, const char *name, const char *fallback);
const char *cb_xml_text(const xmlNode *element);
/* Whether the attribute is "yes". */
gboolean cb_xml_flag(const xmlNode *element, const char *name);
/* Sets "FILE:LINE: message" as a CB_ERROR_INVALID, and returns FALSE. */
gboolean cb_xml_fail(const xmlNode *element, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
